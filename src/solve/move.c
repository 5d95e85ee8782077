/* The sources of a move. */
#include "solve/move.h"

#include "base/locus.h"
#include "probe/tracker.h"
#include "solve/fit_source.h"
#include "solve/geometry.h"
#include "solve/landing.h"
#include "solve/motion.h"

detent_vec3 detent__move_direction(const dt_query *query) {
    if (!dt_query_is_free(query)) {
        return query->constraint.direction;
    }
    bool on_grid = query->settings->free_move == DT_FREE_MOVE_GRID_PLANE;
    return on_grid ? query->grid.frame.axis[1] : query->setup->view.forward;
}

static detent_vec3 typed_shift(const dt_query *query) {
    const dt_drag_input *input = query->input;
    if (query->settings->typed_toward_pointer && dt_query_is_free(query) && input->typed.current == 0 &&
        dt_largest(input->heading) > 0) {
        return dt_scale(dt_normalize(input->heading), detent__typed_value(&input->typed, 0, 0));
    }
    detent_vec3 shift = {0, 0, 0};
    for (int axis = 0, field = 0; axis < 3; axis++) {
        if (query->constraint.axes >> axis & 1) {
            double distance = detent__typed_value(&query->input->typed, field++, 0);
            shift = dt_add_scaled(shift, query->constraint.frame.axis[axis], distance);
        }
    }
    return shift;
}

detent_vec3 detent__move_pointer_shift(const dt_query *query) {
    detent_vec3 carried = query->input->carried;
    bool is_carried = dt_largest(carried) > 0; /* Adding nothing would still lose the sign of a zero. */
    dt_motion motion = dt_query_motion(query, dt_add(query->base.anchor, carried));
    detent_vec3 direction = detent__move_direction(query);
    detent_vec3 shift = query->constraint.freedom == 1
                            ? dt_scale(direction, detent__motion_along(&motion, direction))
                            : detent__motion_in_plane(&motion, direction);
    return is_carried ? dt_add(carried, shift) : shift;
}

static void follow_move(dt_query *query) {
    if (dt_query_is_typed(query)) {
        query->raw.shift = typed_shift(query);
    } else if (query->input->moved) {
        query->raw.shift = detent__move_pointer_shift(query);
        detent__query_aim(query, query->base.aiming, dt_add(query->base.aiming, query->raw.shift),
                          query->settings->aim_from_base || query->setup->locked);
    }
}

bool detent__move_constrain(const dt_query *query, const detent_hit *hit, dt_total *total) {
    dt_locus path = {query->constraint.freedom, total->from, query->constraint.direction};
    detent_vec3 goal = total->to;
    if (query->settings->intersect && hit->element == DETENT_ELEMENT_FACE) {
        if (!dt_locus_intersect(path, (dt_locus){2, goal, hit->normal}, &goal)) {
            return false;
        }
    } else if ((query->settings->intersect && hit->element == DETENT_ELEMENT_EDGE) || dt_is_track_line(hit)) {
        /* An edge that is parallel to the constraint is projected, like a point. */
        dt_locus edge = {1, hit->point, dt_normalize(dt_sub(hit->edge[1], hit->edge[0]))};
        dt_locus_intersect(edge, path, &goal);
    }
    detent_vec3 reached =
        dt_add(total->from, detent__constrain(&query->constraint, dt_sub(goal, total->from)));
    total->to = detent__settle(reached, total->to, dt_length(total->from));
    return true;
}

static bool projects_each(const dt_query *query) {
    return query->settings->project_individual && dt_query_is_free(query);
}

static bool move_onto_face(const dt_query *query, detent_hit *hit, dt_total *total) {
    if (projects_each(query) || (dt_query_is_free(query) && detent__fit_applies(query)) ||
        (dt_query_is_free(query) && !detent__may_land_on(query, query->selection->members, hit->normal))) {
        return false;
    }
    dt_body body = {.base = query->setup->pivot, .rests = query->base.rests};
    if (dt_round_if_asked(query, hit)) {
        body.across = detent__rounding_axis(&query->grid, hit->normal);
    }
    if (!body.rests) {
        body.base = detent__base_for(query, hit, dt_sub(hit->point, query->raw.shift));
    }
    *total = detent__land_on_face(query, body, hit->point, hit->normal);
    return true;
}

static void move_onto_point(const dt_query *query, const detent_hit *hit, dt_total *total) {
    detent_vec3 unmoved = dt_sub(hit->point, query->raw.shift);
    if (!detent__land_on_socket(query, hit, query->base.anchored ? query->base.anchor : unmoved, total)) {
        *total = dt_total_between(detent__base_for(query, hit, unmoved), hit->point);
    }
}

static detent_verdict move_to_geometry(const dt_query *query, dt_proposal *proposal) {
    detent_hit *hit = &proposal->candidate.target.hit;
    if (hit->element != DETENT_ELEMENT_FACE) {
        move_onto_point(query, hit, &proposal->total);
    } else if (!move_onto_face(query, hit, &proposal->total)) {
        return DT_REFUSED;
    }
    if (!dt_query_is_free(query) && !detent__move_constrain(query, hit, &proposal->total)) {
        return DT_REFUSED;
    }
    proposal->base = proposal->total.from;
    proposal->normal = hit->normal;
    return DT_ACCEPTED;
}

/* The face that a member's own origin, moved with the rest, lands on. */
static bool face_for_member(const dt_query *query, const dt_member *member, dt_target *face) {
    const dt_view *view = &query->setup->view;
    detent_vec3 origin = dt_add(member->origin, query->raw.shift);
    dt_aim aim = {dt_view_project(view, origin), origin, origin, false};
    return !member->carried && (!query->settings->project_from_view || dt_view_in_front(view, origin)) &&
           detent__geometry_face(query, &aim, face) && detent__may_land_on(query, member, face->hit.normal);
}

/* "project_individual". A member that finds no face goes with the proposal below. */
static detent_verdict move_each_to_a_face(const dt_query *query, dt_proposal *proposal) {
    if (!projects_each(query) || query->input->dropped) {
        return DT_REFUSED;
    }
    dt_total *totals = query->workspace->totals;
    for (size_t i = 0; i < query->selection->count; i++) {
        const dt_member *member = &query->selection->members[i];
        dt_target face;
        totals[i] = proposal->total;
        if (!face_for_member(query, member, &face)) {
            continue;
        }
        dt_body body = {.member = member, .base = member->origin, .rests = query->base.rests};
        if (dt_round_if_asked(query, &face.hit)) {
            body.across = detent__rounding_axis(&query->grid, face.hit.normal);
        }
        totals[i] = detent__land_on_face(query, body, face.hit.point, face.hit.normal);
        if (!proposal->each) { /* The first to land speaks for the drag. */
            proposal->each = totals;
            proposal->element = DETENT_ELEMENT_FACE;
            proposal->candidate.target = face;
            proposal->normal = face.hit.normal;
            proposal->guide_count = 0;
        }
    }
    return proposal->each ? DT_ACCEPTED : DT_REFUSED;
}

bool detent__move_hides_depth(const dt_query *query) {
    const dt_view *view = &query->setup->view;
    double steepness = fabs(dt_dot(view->forward, query->grid.frame.axis[1]));
    bool rounds_height = query->settings->grid_policy == DETENT_GRID_LATTICE;
    return view->orthographic && (steepness < DT_PARALLEL || (steepness > 1 - 1e-8 && rounds_height));
}

/* The constraint, less the line of sight where the grid would change a depth that the user cannot see. */
static dt_locus visible_path(const dt_query *query) {
    dt_locus path = {.dimensions = query->constraint.freedom, .direction = query->constraint.direction};
    detent_vec3 sight = query->setup->view.forward;
    if (!detent__move_hides_depth(query)) {
        return path;
    }
    if (path.dimensions == 3) {
        return (dt_locus){.dimensions = 2, .direction = sight};
    }
    detent_vec3 across = dt_cross(path.direction, sight);
    if (path.dimensions == 2 && fabs(dt_dot(path.direction, sight)) < DT_PARALLEL) {
        return (dt_locus){.dimensions = 1, .direction = dt_normalize(across)};
    }
    path.dimensions -= path.dimensions == 1 && dt_length(across) < DT_PARALLEL;
    return path;
}

static bool snap_within_constraint(const dt_query *query, detent_grid_policy policy, detent_vec3 *point) {
    dt_locus path = visible_path(query);
    switch (path.dimensions) {
    case 0:
        return false;
    case 1:
        return detent__grid_snap_on_axis(&query->grid, policy, path.direction, point);
    case 2:
        return detent__grid_snap_in_plane(&query->grid, policy, path.direction, point);
    default:
        return detent__grid_snap(&query->grid, policy, point);
    }
}

static detent_verdict move_to_grid(const dt_query *query, dt_proposal *proposal) {
    detent_grid_policy policy = (detent_grid_policy)query->settings->grid_policy;
    detent_vec3 point = dt_add(query->base.on_grid, query->raw.shift);
    if (!snap_within_constraint(query, policy, &point)) {
        return DT_REFUSED;
    }
    proposal->element = DETENT_ELEMENT_GRID;
    proposal->base = query->base.on_grid;
    proposal->total = dt_total_between(proposal->base, point);
    if (dt_query_is_free(query) && policy == DETENT_GRID_SURFACE_CONTACT) {
        proposal->normal = query->grid.frame.axis[1];
    }
    return DT_ACCEPTED;
}

static detent_verdict move_by_steps(const dt_query *query, dt_proposal *proposal) {
    const dt_affine *frame = &query->constraint.frame;
    unsigned axes = query->constraint.axes;
    detent_vec3 allowed = dt_vec3(axes & 1, axes >> 1 & 1, axes >> 2);
    if (!(dt_dot(allowed, query->settings->move_step) > 0)) {
        return DT_REFUSED;
    }
    detent_vec3 local = dt_mul(dt_affine_pull(frame, query->raw.shift), allowed);
    proposal->element = DETENT_ELEMENT_INCREMENT;
    proposal->total =
        dt_total_shift(dt_affine_vector(frame, detent_round_vec3(local, query->settings->move_step)));
    return DT_ACCEPTED;
}

static detent_verdict move_unsnapped(const dt_query *query, dt_proposal *proposal) {
    proposal->total = dt_total_shift(query->raw.shift);
    return DT_ACCEPTED;
}

static const dt_source move_geometry = {.elements = DT_GEOMETRY_ELEMENTS,
                                        .gather = detent__geometry_gather,
                                        .find = detent__geometry_find,
                                        .explain = detent__geometry_explain,
                                        .propose = move_to_geometry};
static const dt_source move_each = {.elements = DETENT_ELEMENT_FACE, .build_on = move_each_to_a_face};
static const dt_source move_grid = {.elements = DETENT_ELEMENT_GRID, .propose = move_to_grid};
static const dt_source move_steps = {.elements = DETENT_ELEMENT_INCREMENT, .propose = move_by_steps};
static const dt_source move_raw = {.propose = move_unsnapped};

static const dt_source *const move_sources[] = {&detent__drop_source,
                                                &detent__touch_source,
                                                &detent__track_lock_source,
                                                &move_geometry,
                                                &detent__fit_source,
                                                &detent__fit_fallback,
                                                &move_each,
                                                &detent__guide_source,
                                                &move_grid,
                                                &move_steps,
                                                &move_raw,
                                                NULL};
const dt_solver detent__move_solver = {follow_move, move_sources};
