/*
 * Whether the piece passes through something. Outlines decide first, which lets branches and handles
 * overhang. Where outlines cannot tell, as for a truck within its track's box, the triangles do.
 */
#include "fit/search.h"

#define JOINT_SLACK 0.035 /* Of the smaller piece's size: a stove's back may be a little in the wall. */
#define OTHER_SLACK 0.01
#define SINKING_SLACK 0.05
#define FULL_DECK 0.97
#define SHELL_SIZE 8    /* Times the piece's. What is seen inside anything larger is in a room, not buried. */
#define MOST_SHAPES 256 /* A larger selection is not tested. */

typedef struct clash_walk {
    dt_walk walk;
    dt_fit *fit;
    const dt_fit_pose *pose;
    dt_affine frame;
    dt_affine carry; /* From where the piece began to the pose. */
    dt_fit_body body;
    detent_box box; /* In the world. */
    dt_witness witness;
    bool is_seen, blocked;
    detent_box *parts; /* The box of each shape, in the world. */
} clash_walk;

/* How far two outlines must part, by their separating axes. */
static double outline_depth(const dt_fit_body *a, const dt_fit_body *b) {
    double least = HUGE_VAL;
    for (size_t i = 0; i < a->corner_count + b->corner_count && least > 0; i++) {
        const dt_fit_body *owner = i < a->corner_count ? a : b;
        size_t k = i < a->corner_count ? i : i - a->corner_count;
        detent_vec2 axis =
            dt_left(dt_unit2(dt_sub2(owner->corners[(k + 1) % owner->corner_count], owner->corners[k])));
        dt_range of_a = dt_body_range(a, axis);
        dt_range of_b = dt_body_range(b, axis);
        least = dt_min(least, dt_min(of_a.high - of_b.low, of_b.high - of_a.low));
    }
    return least;
}

/* Two floors in one place: they may be too thin for any face to cross another. */
static bool floors_coincide(const dt_fit_body *a, const dt_fit_body *b, double size) {
    dt_range slab_a = {a->height.low, a->deck};
    dt_range slab_b = {b->height.low, b->deck};
    double thinner = dt_min(dt_range_length(slab_a), dt_range_length(slab_b));
    return dt_body_is_floor(a) && dt_body_is_floor(b) &&
           (fabs(a->deck - b->deck) <= 1e-4 * size ||
            dt_range_shared(slab_a, slab_b) > 0.5 * thinner + 1e-4 * size);
}

/* A wall on a floor may pass through the rocks and trees on it. */
static dt_range height_against(const dt_fit_body *body, const dt_fit_body *other, bool is_joint) {
    bool is_bare = is_joint && dt_body_is_floor(body) && dt_body_is_thin(other);
    return (dt_range){body->sole, is_bare ? body->deck : body->height.high};
}

static dt_placed_mesh posed_shape(const clash_walk *w, size_t index) {
    const dt_shape_span *shapes = &w->fit->query.shapes;
    dt_placed_mesh part = {dt_mesh_if_any(shapes->scene, shapes->items[index].snapped),
                           shapes->items[index].world};
    part.world.origin = dt_sub(part.world.origin, w->fit->query.model.origin);
    part.world = detent__affine_multiply(&w->carry, &part.world);
    return part;
}

static detent_box box_of_placed(const dt_placed_mesh *placed) {
    return placed->mesh ? detent__affine_box(&placed->world, placed->mesh->tree.box) : dt_box_empty();
}

static bool meets_after_nudge(clash_walk *w, const dt_object *object, detent_vec3 nudge) {
    const dt_placed_mesh other = {object->snapped, object->world};
    detent_box box = box_of_placed(&other);
    detent_vec3 shift = dt_affine_vector(&w->frame, nudge);
    for (size_t i = 0; i < w->fit->query.shapes.count; i++) {
        if (!dt_boxes_near(w->parts[i], box, dt_largest(shift) + 1e-5 * object->size)) {
            continue;
        }
        dt_placed_mesh part = posed_shape(w, i);
        if (object->side >= 0 && (!w->is_seen || object->size < SHELL_SIZE * w->body.size) &&
            detent__mesh_is_buried(&part, &other, shift)) {
            return true;
        }
        if (detent__meshes_still_meet(&part, &other, shift, &w->witness)) {
            return true;
        }
    }
    return false;
}

static bool triangles_clash(clash_walk *w, const dt_object *object, double slack, double lift) {
    detent_vec2 aside = dt_scale2(w->body.axis, slack);
    if (!meets_after_nudge(w, object, dt_vec3(0, 0, lift)) ||
        !meets_after_nudge(w, object, dt_vec3(0, 0, 0))) {
        return false;
    }
    /* Along each axis and each diagonal, since it may be in a corner. */
    for (int i = 0; i < 8; i++, aside = dt_left(aside)) {
        detent_vec2 nudge = i < 4 ? aside : dt_add2(aside, dt_left(aside));
        if (!meets_after_nudge(w, object, dt_raised(nudge, lift))) {
            return false;
        }
    }
    return meets_after_nudge(w, object, dt_vec3(0, 0, -lift));
}

static bool clashes_with(clash_walk *w, uint32_t index) {
    const dt_object *object = dt_object_at(w->fit->query.scene, index);
    const dt_fit_body *piece = &w->body;
    bool is_joint = w->pose->kind <= DETENT_FIT_JOINT;
    dt_fit_body other;
    bool has_body = detent__fit_place_mesh(w->fit, &w->frame, index, &other);
    double size = dt_min(piece->size, has_body ? other.size : object->size);
    double slack = (is_joint ? JOINT_SLACK : OTHER_SLACK) * size;
    double lift = SINKING_SLACK * size;
    if (!has_body) {
        return triangles_clash(w, object, slack, lift);
    }
    if (is_joint) {
        slack = dt_max(slack, dt_corner_overlap(piece, &other));
    }
    /* A tree that is a node of a tile overhangs as it would in one mesh. */
    dt_fit_body model;
    if (outline_depth(piece, &other) <= slack ||
        (detent__fit_place_family(w->fit, &w->frame, index, &model) &&
         outline_depth(piece, &model) <= slack)) {
        return false;
    }
    bool may_have_notch = dt_min(piece->deck_share, other.deck_share) < FULL_DECK;
    if (floors_coincide(piece, &other, size) && (!may_have_notch || triangles_clash(w, object, slack, 0))) {
        return true;
    }
    dt_range ours = height_against(piece, &other, is_joint);
    dt_range theirs = height_against(&other, piece, is_joint);
    double depth = dt_min(ours.high - theirs.low, theirs.high - ours.low);
    return depth > lift && triangles_clash(w, object, slack, lift);
}

static double reaches_pose(dt_walk *walk, detent_box box) {
    const clash_walk *w = (const clash_walk *)walk;
    if (!dt_boxes_near(w->box, box, 0)) {
        return HUGE_VAL;
    }
    bool reaches = w->body.deck_share >= FULL_DECK; /* Only then can outlines alone block it. */
    for (size_t i = 0; i < w->fit->query.shapes.count && !reaches; i++) {
        reaches = dt_boxes_near(w->parts[i], box, 1e-5 * w->body.size);
    }
    return reaches ? 0 : HUGE_VAL;
}

static void test_obstacle(dt_walk *walk, uint32_t index) {
    clash_walk *w = (clash_walk *)walk;
    const dt_fit_query *query = &w->fit->query;
    const dt_mesh *mesh = dt_object_at(query->scene, index)->snapped;
    /* What hangs on a wall may pass through that wall's bricks and mouldings. */
    bool is_its_wall = w->pose->kind == DETENT_FIT_HANG && w->pose->neighbor == index && w->pose->is_firm;
    if (mesh && mesh->tree.soup.has_faces && !is_its_wall &&
        dt_selector_sees(query->scene, query->scratch, &query->selector, index) && clashes_with(w, index)) {
        w->blocked = true;
        walk->limit = -1;
    }
}

bool detent__fit_is_blocked(dt_fit *fit, const dt_fit_pose *pose, bool is_seen) {
    clash_walk w = {.is_seen = is_seen,
                    .walk = {reaches_pose, test_obstacle, 0},
                    .fit = fit,
                    .pose = pose,
                    .box = dt_box_empty()};
    w.frame = detent__fit_frame(pose->up);
    w.carry = detent__affine_from_transform(&(detent_transform){pose->origin, pose->turn, {1, 1, 1}});
    dt_fit_body at_zero;
    dt_affine shift = dt_identity;
    shift.origin = dt_affine_pull(&w.frame, pose->origin);
    if (fit->query.shapes.count > MOST_SHAPES ||
        !detent__fit_place_piece(fit, &w.frame, pose->turn, &at_zero)) {
        return false;
    }
    detent__body_place(&at_zero, &shift, &w.body);
    for (size_t i = 0; i < 2 * w.body.corner_count; i++) {
        detent_vec3 corner = dt_raised(w.body.corners[i / 2], i % 2 ? w.body.height.high : w.body.height.low);
        w.box = dt_box_with(w.box, dt_affine_point(&w.frame, corner));
    }
    detent_box parts[MOST_SHAPES];
    w.parts = parts;
    for (size_t i = 0; i < fit->query.shapes.count; i++) {
        dt_placed_mesh part = posed_shape(&w, i);
        parts[i] = box_of_placed(&part);
    }
    detent__walk(NULL, &fit->query.scene->index.root, &w.walk);
    return w.blocked;
}
