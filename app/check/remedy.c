/* Where fit would put a piece that has a flaw. */
#include "check/survey.h"

/* The piece that is to be moved. */
typedef struct misplaced {
    const document *doc;
    detent_scratch *scratch;
    detent_vec3 up;
    document_node node;
    double size;
} misplaced;

/* False if the pose is the one that the piece has. */
static bool motion_to(const misplaced *p, const detent_fit_result *pose, detent_mat4 *motion) {
    detent_mat4 world = document_world(p->doc, p->node), back;
    bool turns = false;
    for (int i = 0; i < 12; i++)
        turns |= fabs(pose->world.m[i] - world.m[i]) > 1e-9 * fabs(world.m[i]) + 1e-12;
    *motion = detent_mat4_from_transform(detent_transform_identity());
    for (int i = 12; i < 15; i++)
        motion->m[i] = pose->world.m[i] - world.m[i];
    if (!turns)
        return pose->distance > CHECK_EXACT / 10 * p->size;
    if (detent_mat4_invert(world, &back) != DETENT_OK)
        return false;
    *motion = detent_mat4_multiply(pose->world, back);
    return true;
}

static bool fit_within(const misplaced *p, double reach, detent_fit_result *pose) {
    detent_fit_desc desc =
        DETENT_DESC(detent_fit_desc, .object = document_object(p->doc, p->node), .reach = reach, .up = p->up);
    *pose = DETENT_INIT(detent_fit_result);
    return detent_fit_nearest(document_scene(p->doc), p->scratch, &desc, pose) == DETENT_OK &&
           pose->kind != DETENT_FIT_NONE;
}

/* Fit prefers a joint to any nearer pose, so the reach starts small and grows. */
static bool fit_nearby(const misplaced *p, double first_reach, detent_fit_result *pose) {
    double reach = first_reach;
    while (!fit_within(p, reach, pose)) {
        if (reach > p->size)
            return false;
        reach *= 2;
    }
    return true;
}

static detent_mat4 rise(const misplaced *p, double distance) {
    detent_transform shift = detent_transform_identity();
    shift.translation = vec_scale(p->up, distance);
    return detent_mat4_from_transform(shift);
}

/* How far some objects fall before they touch something, or `most` if that is less. 0 after a failure. */
static double fall_within(const misplaced *p, const detent_object *objects, size_t count, double most) {
    detent_drag_desc drop =
        DETENT_DESC(detent_drag_desc, .operation = DETENT_DROP, .objects = objects, .object_count = count);
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    detent_context *context = NULL;
    const char *up = p->up.x != 0 ? "x" : p->up.y != 0 ? "y" : "z";
    bool done = detent_context_create(&DETENT_DESC(detent_context_desc, .scene = document_scene(p->doc)),
                                      &context) == DETENT_OK &&
                detent_settings_set_choice(detent_context_settings(context), "up_axis", up) == DETENT_OK &&
                detent_drag_begin(context, &drop) == DETENT_OK &&
                detent_drag_get_status(context, &status) == DETENT_OK;
    detent_context_destroy(context);
    return !done ? 0 : status.touching ? fmin(-vec_dot(status.translation, p->up), most) : most;
}

/* What is below may have been mended since the flaw was found, so this measures afresh. The piece's foot goes
 * no lower than what is under its middle: a tile with no underside would sink right onto its like. */
static double measure_fall(const misplaced *p, const document_node *members, const flaw *found, double foot) {
    detent_object objects[CHECK_MOST_FLOATING];
    for (size_t i = 0; i < found->member_count; i++)
        objects[i] = document_object(p->doc, members[i]);
    detent_filter others = DETENT_DESC(detent_filter, .ignore = objects, .ignore_count = found->member_count);
    detent_ray down = {found->position, vec_scale(p->up, -1), 0};
    detent_ray_hit hit = DETENT_INIT(detent_ray_hit);
    bool is_above =
        detent_ray_closest(document_scene(p->doc), p->scratch, &down, &others, &hit) == DETENT_OK &&
        hit.object.id;
    return fall_within(p, objects, found->member_count,
                       is_above ? foot - vec_dot(hit.point, p->up) : found->distance);
}

/* A piece on its own hangs on a wall that is near, or rests where fit says. Else it comes straight down. */
static bool set_down(const misplaced *p, const flaw *found, double fall, detent_mat4 *motion) {
    detent_fit_result pose;
    bool alone = found->member_count == 1;
    if (alone && fit_within(p, fmin(0.5 * p->size, 0.5 * fall), &pose) && pose.kind == DETENT_FIT_HANG)
        return motion_to(p, &pose, motion);
    if (alone && fit_within(p, 1.2 * fall, &pose) && pose.kind == DETENT_FIT_REST)
        return motion_to(p, &pose, motion);
    *motion = rise(p, -fall);
    return true;
}

/* A piece that is sunk too deep for fit to see the surface comes straight up onto it. */
static bool lift_out(const misplaced *p, detent_box box, document_node other, detent_mat4 *motion) {
    detent_object only = document_object(p->doc, other);
    detent_filter filter = DETENT_DESC(detent_filter, .only = &only, .only_count = 1);
    double height = fabs(vec_dot(vec_sub(box.max, box.min), p->up));
    detent_vec3 top = vec_add(vec_scale(vec_add(box.min, box.max), 0.5), vec_scale(p->up, height / 2));
    detent_ray down = {top, vec_scale(p->up, -1), 0};
    detent_ray_hit hit = DETENT_INIT(detent_ray_hit);
    if (detent_ray_closest(document_scene(p->doc), p->scratch, &down, &filter, &hit) != DETENT_OK ||
        !hit.object.id || height - hit.distance <= CHECK_EXACT * p->size)
        return false;
    *motion = rise(p, height - hit.distance);
    return true;
}

bool flaw_remedy(const document *doc, detent_scratch *scratch, detent_vec3 up, const level_report *report,
                 const flaw *found, detent_mat4 *motion) {
    detent_vec3 low, high;
    if (found->kind == FLAW_DUPLICATE || !document_bounds(doc, found->piece, false, &low, &high))
        return false;
    misplaced p = {doc, scratch, up, found->piece,
                   fmax(high.x - low.x, fmax(high.y - low.y, high.z - low.z))};
    if (found->kind == FLAW_FLOATING) {
        double fall = measure_fall(&p, report->members.items + found->first_member, found, vec_dot(low, up));
        return fall > 0 && set_down(&p, found, fall, motion);
    }
    detent_fit_result pose;
    double reach = fmax(1.5 * found->distance, 0.02 * p.size);
    bool fits = found->member_count > 1
                    ? contact_joint(doc, scratch, up, found->piece, found->other, reach, &pose)
                    : fit_nearby(&p, reach, &pose);
    if (fits && motion_to(&p, &pose, motion))
        return true;
    return found->kind == FLAW_OVERLAP && found->distance == 0 &&
           lift_out(&p, (detent_box){low, high}, found->other, motion);
}
