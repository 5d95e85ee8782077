/* The sources that end a move where the selection touches something: slide to touch, and drop to floor. */
#include "base/exact.h"
#include "scene/facts.h"
#include "solve/move.h"

/* How far shapes, moved by `offset`, can go; HUGE_VAL without end. Without geometry, how far `origin` can. */
static double clearance_of(const dt_query *query, dt_shape_span shapes, detent_vec3 origin,
                           detent_vec3 offset, detent_vec3 direction) {
    if (!query->scene) {
        return HUGE_VAL;
    }
    dt_selector others = dt_selection_targets(query->selection, false);
    double distance;
    if (detent__shapes_lowest(shapes, origin, direction, &distance)) {
        bool blocked =
            detent__shapes_sweep(shapes, query->scratch, &others, offset, direction, HUGE_VAL, &distance);
        return blocked ? distance : HUGE_VAL;
    }
    dt_ray ray = {dt_add(origin, offset), direction, 0};
    dt_target found;
    bool blocked = detent__probe_ray(query->scene, query->scratch, &others, &ray, HUGE_VAL, &found);
    return blocked ? dt_distance(found.hit.point, ray.origin) : HUGE_VAL;
}

static double clearance_from_start(const dt_query *query, struct dt_clearance *known, detent_vec3 direction) {
    uint64_t revision = detent__scene_revision(query->scene);
    if (!dt_equal(known->direction, direction) || known->scene_revision != revision) {
        double distance = clearance_of(query, detent__query_shapes(query, NULL), query->setup->pivot,
                                       dt_vec3(0, 0, 0), direction);
        *known = (struct dt_clearance){direction, distance, revision};
    }
    return known->distance;
}

/* It wins if the proposal below would take the selection through something. */
static detent_verdict stop_at_touch(const dt_query *query, dt_proposal *proposal) {
    detent_vec3 axis = query->constraint.direction;
    double wanted = dt_dot(dt_total_translation(&proposal->total), axis);
    if (!query->active || !query->settings->slide_to_touch || query->constraint.freedom != 1 || wanted == 0) {
        return DT_REFUSED;
    }
    detent_vec3 direction = wanted < 0 ? dt_negate(axis) : axis;
    double clear = clearance_from_start(query, &query->workspace->clearance[wanted < 0], direction);
    if (!(clear < fabs(wanted))) {
        return DT_REFUSED;
    }
    detent__proposal_reset(proposal, proposal->base);
    proposal->total = dt_total_shift(dt_scale(direction, clear));
    proposal->touching = true;
    return DT_ACCEPTED;
}

/* How far down the active grid's plane is; 0 if it is not below. */
static double height_above_grid(const dt_query *query, dt_shape_span shapes, detent_vec3 origin,
                                detent_vec3 offset) {
    const dt_affine *grid = &query->grid.frame;
    double rate = dt_dot(grid->axis[1], dt_query_up(query));
    detent_vec3 normal = rate < 0 ? dt_negate(grid->axis[1]) : grid->axis[1];
    double level;
    if (!detent__shapes_lowest(shapes, grid->origin, normal, &level)) {
        level = dt_dot(dt_sub(origin, grid->origin), normal);
    }
    return fabs(rate) < DT_PARALLEL ? 0 : dt_max(0, (level + dt_dot(offset, normal)) / fabs(rate));
}

/* Takes `total`, a translation, on down to what is below a member or all. False if that is only the grid. */
static bool fall(const dt_query *query, const dt_member *member, dt_total *total) {
    dt_shape_span shapes = detent__query_shapes(query, member);
    detent_vec3 origin = member ? member->origin : query->setup->pivot;
    detent_vec3 down = dt_negate(dt_query_up(query));
    detent_vec3 offset = dt_total_translation(total);
    double distance = clearance_of(query, shapes, origin, offset, down);
    bool touches = isfinite(distance);
    total->to =
        dt_add_scaled(total->to, down, touches ? distance : height_above_grid(query, shapes, origin, offset));
    return touches;
}

static detent_verdict drop_to_floor(const dt_query *query, dt_proposal *proposal) {
    if (!query->settings->project_individual) {
        proposal->touching |= fall(query, NULL, &proposal->total);
        return DT_ACCEPTED;
    }
    dt_total *totals = query->workspace->totals;
    for (size_t i = 0; i < query->selection->count; i++) {
        const dt_member *member = &query->selection->members[i];
        totals[i] = proposal->total;
        proposal->touching |= !member->carried && fall(query, member, &totals[i]);
    }
    proposal->each = totals;
    return DT_ACCEPTED;
}

/* End in a move. What has landed on a face or been turned by a socket has its place already. */
static detent_verdict keep_on_floor(const dt_query *query, dt_proposal *proposal) {
    bool landed = (proposal->element == DETENT_ELEMENT_FACE && dt_query_is_free(query)) ||
                  !dt_quat_is_identity(proposal->total.rotation);
    if (!query->input->dropped || dt_query_is_typed(query) || landed) {
        return DT_REFUSED;
    }
    return drop_to_floor(query, proposal);
}

const dt_source detent__touch_source = {.build_on = stop_at_touch};
const dt_source detent__drop_source = {.build_on = keep_on_floor};

static const dt_source drop_alone = {.propose = drop_to_floor};
static const dt_source *const drop_sources[] = {&drop_alone, NULL};
const dt_solver detent__drop_solver = {NULL, drop_sources};
