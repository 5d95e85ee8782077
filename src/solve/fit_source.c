#include "solve/fit_source.h"

#include "base/exact.h"
#include "base/sized.h"
#include "scene/scene.h"
#include "solve/pose.h"
#include "solve/seat.h"

/* With one of these on, it is theirs to say where a piece goes that has nothing to fit. */
#define GRID_ELEMENTS (DETENT_ELEMENT_GUIDE | DETENT_ELEMENT_GRID)

/* How many poses of each kind the judge hears, so that a crowd of blocked joints cannot hide the floor. */
static const struct fit_kind {
    const char *name;
    size_t heard;
} fit_kinds[] = {
    [DETENT_FIT_SOCKET] = {"socket", 4}, [DETENT_FIT_JOINT] = {"joint", 13},
    [DETENT_FIT_FLUSH] = {"flush", 4},   [DETENT_FIT_HANG] = {"hang", 3},
    [DETENT_FIT_REST] = {"rest", 7},     [DETENT_FIT_GROUND] = {"ground", 1},
};

bool detent__fit_applies(const dt_query *query) {
    detent_operation operation = query->setup->operation;
    return (query->settings->elements & DETENT_ELEMENT_FIT) && query->scene &&
           query->selection->shapes.count > 0 && (operation == DETENT_MOVE || operation == DETENT_PLACE);
}

static dt_affine start_of_piece(const dt_query *query) {
    const dt_member *active = query->selection->members;
    dt_affine model = detent__affine_multiply(&active->parent, &active->local);
    model.origin = active->origin;
    return model;
}

/* The middle of the piece's box seen from above, at its foot or else as near its origin's height as the box
 * goes. */
static detent_vec3 carrying_point(const dt_query *query, const dt_fit_query *search, bool at_foot) {
    dt_affine axes = query->selection->members->axes;
    axes.origin = query->setup->pivot;
    detent_box box = detent__query_box(query, &axes);
    detent_vec3 up = dt_affine_pull(&axes, search->up);
    int upright = dt_largest_axis(up);
    detent_vec3 nearest =
        dt_box_nearest(box, dt_affine_pull(&axes, dt_sub(search->model.origin, axes.origin)));
    if (at_foot) {
        nearest = dt_component(up, upright) > 0 ? box.min : box.max;
    }
    return dt_affine_point(&axes,
                           dt_with_component(dt_box_center(box), upright, dt_component(nearest, upright)));
}

/* The point grabbed, or else the middle of the piece. A move keeps the pointer's first offset from it. */
static void hold_piece(const dt_query *query, dt_fit_query *search) {
    const dt_grab *picked = &query->input->picked;
    const dt_grab *grab = picked->element != DETENT_ELEMENT_NONE ? picked : &query->setup->grab;
    search->held_inside = grab->element == DETENT_ELEMENT_NONE;
    search->held = search->held_inside ? carrying_point(query, search, false) : grab->point;
    search->aim = query->aim.pixel;
    if (!dt_query_is_free(query)) {
        search->aim = dt_view_project(search->view, dt_add(search->held, query->raw.shift));
    } else if (query->setup->operation == DETENT_MOVE) {
        detent_vec2 way = dt_sub2(query->input->pointer.now, query->input->start);
        search->aim = dt_add2(dt_view_project(search->view, search->held), way);
    }
    search->aim = dt_add2(search->aim, query->input->fit_lag);
}

static uint64_t id_of_pose(const dt_target *target) {
    return target->hit.element == DETENT_ELEMENT_FIT ? (uint64_t)target->item << 32 | target->part : 0;
}

/* A grid on a wall says nothing of which way is up. */
detent_vec3 detent__fit_up(const dt_query *query) {
    detent_vec3 normal = query->grid.frame.axis[1];
    return dt_dot(normal, dt_query_up(query)) > 0.7 ? normal : dt_query_up(query);
}

static dt_fit_query fit_query_for(const dt_query *query) {
    const detent_settings *settings = query->settings;
    const dt_member *active = query->selection->members;
    const dt_view *view = &query->setup->view;
    dt_fit_query search = {.scene = query->scene,
                           .scratch = query->scratch,
                           .selector = dt_selection_targets(query->selection, false),
                           .shapes = detent__query_shapes(query, NULL),
                           .model = start_of_piece(query),
                           .view = view,
                           .reach = settings->fit_radius * view->ui_scale,
                           .kept = id_of_pose(&query->input->kept.target),
                           .kept_reach = settings->stickiness * view->ui_scale,
                           .up = detent__fit_up(query),
                           .ground_normal = query->grid.frame.axis[1],
                           .has_ground = !(settings->elements & GRID_ELEMENTS),
                           .ground = query->grid.frame.origin,
                           .turned = dt_query_is_free(query) ? query->input->turned : 0,
                           .angle = settings->fit_angle,
                           .every_turn =
                               query->input->lists_all || query->input->pinned.rank > DETENT_FIT_GROUND};
    double sine;
    detent__sincos_degrees(settings->slope_limit, &sine, &search.steepest);
    if (active->alignment == DETENT_ALIGN_WALL) {
        search.back = dt_negate(dt_normalize(search.model.axis[(settings->up_axis + 1) % 3]));
    }
    for (int axis = 0; axis < 3; axis++) {
        if (!(query->constraint.axes >> axis & 1)) {
            search.locks[search.lock_count++] = query->constraint.frame.axis[axis];
        }
    }
    hold_piece(query, &search);
    return search;
}

detent_result detent__fit_searched(const dt_query *query, dt_fit **fit) {
    *fit = detent__scratch_fit(query->scratch);
    if (!*fit) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    dt_fit_query search = fit_query_for(query);
    return detent__fit_is_current(*fit, &search) ? DETENT_OK : detent__fit_search(*fit, &search);
}

detent_result detent__fit_holding(const dt_query *query, detent_vec3 up, dt_fit **fit) {
    *fit = detent__scratch_fit(query->scratch);
    dt_fit_query search = fit_query_for(query);
    return *fit ? detent__fit_take_piece(*fit, &search, up) : DETENT_ERROR_OUT_OF_MEMORY;
}

static dt_snap_candidate candidate_of_pose(const dt_query *query, const dt_fit_pose *pose) {
    detent_hit hit =
        DETENT_DESC(detent_hit, .element = DETENT_ELEMENT_FIT, .point = pose->held, .normal = pose->normal,
                    .instance = DETENT_NO_INDEX, .primitive = DETENT_NO_INDEX,
                    .vertices = {DETENT_NO_INDEX, DETENT_NO_INDEX}, .rotation = dt_quat_identity(),
                    .name = fit_kinds[pose->kind].name, .distance = pose->distance);
    if (pose->neighbor != DT_NONE) {
        const dt_object *neighbor = dt_object_at(query->scene, pose->neighbor);
        hit.object = dt_object_handle(query->scene, pose->neighbor);
        hit.host_id = neighbor->host_id;
        hit.instance = neighbor->instance;
    }
    double reach = query->settings->fit_radius * query->setup->view.ui_scale;
    return (dt_snap_candidate){
        .target = {.hit = hit, .item = (uint32_t)(pose->id >> 32), .part = (uint32_t)pose->id},
        .rank = (uint32_t)pose->kind + (pose->turns_far ? DETENT_FIT_GROUND : 0u),
        .distance = detent__fit_standing(pose) * reach,
        .pixel = query->setup->view.ui_scale,
        .aim = query->aim.pixel};
}

static detent_result gather_poses(const dt_query *query, dt_snap_candidate *candidates, size_t capacity,
                                  size_t *count) {
    size_t heard[DT_COUNT(fit_kinds)] = {0};
    dt_fit *fit;
    *count = 0;
    if (!detent__fit_applies(query)) {
        return DETENT_OK;
    }
    DT_TRY(detent__fit_searched(query, &fit));
    dt_fit_poses found = detent__fit_poses(fit);
    for (const dt_fit_pose *pose = found.items; pose < found.items + found.count && *count < capacity;
         pose++) {
        if (pose->turns_far ? query->input->lists_all : heard[pose->kind]++ < fit_kinds[pose->kind].heard) {
            candidates[(*count)++] = candidate_of_pose(query, pose);
        }
    }
    return DETENT_OK;
}

/* Null if it is not in reach. */
static dt_fit_pose *pose_named(const dt_query *query, const dt_target *target, dt_fit **fit) {
    if (!detent__fit_applies(query) || detent__fit_searched(query, fit) != DETENT_OK) {
        return NULL;
    }
    dt_fit_poses found = detent__fit_poses(*fit);
    for (dt_fit_pose *pose = found.items; pose < found.items + found.count; pose++) {
        if (pose->id == id_of_pose(target)) {
            return pose;
        }
    }
    return NULL;
}

static bool find_pose(const dt_query *query, const dt_snap_candidate *known, dt_snap_candidate *found) {
    dt_fit *fit;
    const dt_fit_pose *pose = pose_named(query, &known->target, &fit);
    if (pose) {
        *found = candidate_of_pose(query, pose);
    }
    return pose != NULL;
}

dt_total detent__fit_total(const dt_query *query, const dt_fit_pose *pose) {
    detent_vec3 from = query->selection->members->origin;
    double magnitude =
        16 * (dt_length(pose->origin) + dt_distance(pose->origin, pose->held) + dt_length(from));
    detent_vec3 to = detent__settle(detent__settle_decimal(pose->origin, magnitude), from, magnitude);
    dt_total total = dt_total_between(from, to);
    total.rotation = detent__quat_cleaned(pose->turn);
    return total;
}

static void take_pose(const dt_query *query, const dt_fit_pose *pose, dt_proposal *proposal) {
    detent_vec3 held = detent__quat_rotate(dt_quat_conjugate(pose->turn), dt_sub(pose->held, pose->origin));
    proposal->total = detent__fit_total(query, pose);
    proposal->base = dt_add(proposal->total.from, held);
    proposal->normal = pose->normal;
    proposal->placement = (dt_placement){.point = pose->held, .normal = pose->normal};
    proposal->fit = *pose;
}

bool detent__fit_warps(const dt_query *query, detent_quat turn) {
    dt_total total = dt_total_shift(dt_vec3(0, 0, 0));
    total.rotation = detent__quat_cleaned(turn);
    dt_affine linear;
    for (size_t i = 0; i < query->selection->count && !dt_quat_is_identity(total.rotation); i++) {
        if (detent__member_warp(&query->selection->members[i], &total, &linear)) {
            return true;
        }
    }
    return false;
}

static detent_verdict verdict_on_pose(const dt_query *query, dt_fit *fit, dt_fit_pose *pose) {
    static const detent_verdict verdicts[] = {[DT_FIT_GOOD] = DT_ACCEPTED,
                                              [DT_FIT_HIDDEN] = DETENT_VERDICT_HIDDEN,
                                              [DT_FIT_BLOCKED] = DETENT_VERDICT_BLOCKED,
                                              [DT_FIT_BEHIND] = DETENT_VERDICT_OUTRANKED};
    return detent__fit_warps(query, pose->turn) ? DT_REFUSED : verdicts[detent__fit_test(fit, pose)];
}

static detent_verdict propose_pose(const dt_query *query, dt_proposal *proposal) {
    dt_fit *fit;
    dt_fit_pose *pose = pose_named(query, &proposal->candidate.target, &fit);
    if (!pose) {
        return DT_REFUSED;
    }
    take_pose(query, pose, proposal);
    if (dt_keeps_to_plane(query) && !detent__seat_is_on_plane(query, pose->origin)) {
        return DT_REFUSED;
    }
    /* What the user steps to is no longer only passing by. */
    bool is_chosen = query->input->lists_all || pose->id == id_of_pose(&query->input->pinned.target);
    detent_verdict verdict = verdict_on_pose(query, fit, pose);
    return is_chosen && verdict == DETENT_VERDICT_OUTRANKED ? DT_ACCEPTED : verdict;
}

static detent_result explain_poses(const dt_query *query, const dt_target *winner,
                                   detent_candidate_callback report, void *user) {
    dt_fit *fit;
    if (!detent__fit_applies(query)) {
        return DETENT_OK;
    }
    DT_TRY(detent__fit_searched(query, &fit));
    dt_fit_poses found = detent__fit_poses(fit);
    const dt_fit_pose *won = pose_named(query, winner, &fit);
    for (size_t i = 0; i < found.count; i++) {
        dt_fit_pose *pose = &found.items[i];
        bool has_won = pose->id == id_of_pose(winner);
        detent_verdict verdict = has_won ? DETENT_VERDICT_WON : verdict_on_pose(query, fit, pose);
        if (verdict == DT_ACCEPTED && !has_won) {
            verdict = won && won->kind == pose->kind ? DETENT_VERDICT_FARTHER : DETENT_VERDICT_OUTRANKED;
            verdict = pose->turns_far ? DETENT_VERDICT_TURNED : verdict;
        }
        if (i + 1 < DT_MOST_CANDIDATES || has_won) {
            dt_snap_candidate candidate = candidate_of_pose(query, pose);
            report(user, &candidate.target.hit, verdict);
        }
    }
    return DETENT_OK;
}

/* The first floor in sight, whatever is in the way there, or else one out of sight. */
static bool take_any_floor(const dt_query *query, dt_fit *fit, dt_proposal *proposal) {
    dt_fit_poses found = detent__fit_poses(fit);
    dt_fit_pose *best = NULL;
    for (dt_fit_pose *pose = found.items; pose < found.items + found.count; pose++) {
        if (pose->kind >= DETENT_FIT_REST && (!best || (detent__fit_test(fit, best) == DT_FIT_HIDDEN &&
                                                        detent__fit_test(fit, pose) != DT_FIT_HIDDEN))) {
            best = pose;
        }
    }
    if (!best || detent__fit_warps(query, best->turn)) {
        return false;
    }
    take_pose(query, best, proposal);
    return true;
}

/* A piece that is held by its middle has no pose while the pointer is on top of something. This holds it by
 * its foot, unless that was in reach of `proposal` all along. */
static void take_by_foot(const dt_query *query, dt_fit *fit, dt_proposal *proposal) {
    dt_fit_query search = fit_query_for(query);
    detent_vec3 foot = carrying_point(query, &search, true);
    double reach = search.reach * dt_view_pixel_size(search.view, proposal->fit.held);
    if (dt_within(search.held, foot, reach)) {
        return;
    }
    search.held = foot;
    dt_fit_poses found = {NULL, 0};
    if (detent__fit_search(fit, &search) == DETENT_OK) {
        found = detent__fit_poses(fit);
    }
    detent__fit_forget(query->scratch);
    for (size_t i = 0; i < found.count; i++) {
        if (!found.items[i].turns_far && verdict_on_pose(query, fit, &found.items[i]) == DT_ACCEPTED) {
            take_pose(query, &found.items[i], proposal);
            return;
        }
    }
}

/* For when no pose is good. Nothing is snapped to. */
static detent_verdict propose_any_floor(const dt_query *query, dt_proposal *proposal) {
    dt_fit *fit;
    if (!detent__fit_applies(query) || !dt_query_is_free(query) || dt_keeps_to_plane(query) ||
        (query->settings->elements & GRID_ELEMENTS) || detent__fit_searched(query, &fit) != DETENT_OK ||
        !take_any_floor(query, fit, proposal)) {
        return DT_REFUSED;
    }
    if (query->setup->operation == DETENT_PLACE) {
        take_by_foot(query, fit, proposal);
    }
    return DT_ACCEPTED;
}

const dt_source detent__fit_source = {.elements = DETENT_ELEMENT_FIT,
                                      .gather = gather_poses,
                                      .runners_up = DT_MOST_CANDIDATES - 1,
                                      .find = find_pose,
                                      .explain = explain_poses,
                                      .propose = propose_pose};
const dt_source detent__fit_fallback = {.elements = DETENT_ELEMENT_FIT, .propose = propose_any_floor};
