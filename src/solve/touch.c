/* The sources that end a move where the selection touches something: slide to touch, and drop to floor. */
#include "base/exact.h"
#include "base/pool.h"
#include "scene/facts.h"
#include "scene/scene.h"
#include "shapes/sweep.h"
#include "solve/move.h"

/* How far a point can go; HUGE_VAL without end. It stands in for a selection without geometry. */
static double point_clearance(const dt_query *query, detent_vec3 point, detent_vec3 direction) {
    dt_selector others = dt_selection_targets(query->selection, false);
    dt_ray ray = {point, direction, 0};
    dt_target found;
    bool blocked = detent__probe_ray(query->scene, query->scratch, &others, &ray, HUGE_VAL, &found);
    return blocked ? dt_distance(found.hit.point, point) : HUGE_VAL;
}

static bool has_geometry(dt_shape_span shapes) {
    for (size_t i = 0; i < shapes.count; i++) {
        if (dt_mesh_if_any(shapes.scene, shapes.items[i].mesh)) {
            return true;
        }
    }
    return false;
}

static double clearance_from_start(const dt_query *query, struct dt_clearance *known, detent_vec3 direction) {
    uint64_t revision = detent__scene_revision(query->scene);
    if (!dt_equal(known->direction, direction) || known->scene_revision != revision) {
        dt_shape_span shapes = detent__query_shapes(query, NULL);
        dt_selector others = dt_selection_targets(query->selection, false);
        dt_sweep sweep = {.pile = &query->workspace->pile, .scratch = query->scratch, .selector = &others};
        double distance = has_geometry(shapes)
                              ? detent__shapes_slide(&sweep, shapes, direction, dt_query_up(query))
                              : point_clearance(query, query->setup->pivot, direction);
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

/* How far a member, or for null the whole selection, falls from where the proposal has it. */
static double fall(const dt_query *query, const dt_member *member, dt_proposal *proposal) {
    dt_shape_span shapes = detent__query_shapes(query, member);
    detent_vec3 origin = member ? member->origin : query->setup->pivot;
    dt_selector others = dt_selection_targets(query->selection, false);
    dt_sweep sweep = {.pile = &query->workspace->pile,
                      .scratch = query->scratch,
                      .selector = &others,
                      .offset = dt_total_translation(&proposal->total),
                      .alone = member != NULL,
                      .first = member ? member->first_shape : 0,
                      .count = shapes.count};
    double distance = has_geometry(shapes) ? detent__shapes_fall(&sweep)
                                           : point_clearance(query, dt_add(origin, sweep.offset),
                                                             dt_negate(dt_query_up(query)));
    proposal->touching |= isfinite(distance);
    return isfinite(distance) ? distance : height_above_grid(query, shapes, origin, sweep.offset);
}

static dt_total lowered(const dt_query *query, dt_total total, double distance) {
    total.to = dt_add_scaled(total.to, dt_negate(dt_query_up(query)), distance);
    return total;
}

/* The lowest falls first, and each is in the way of those after it, so that they stack. */
static void drop_one_by_one(const dt_query *query, dt_proposal *proposal) {
    dt_pile *pile = &query->workspace->pile;
    dt_total *totals = query->workspace->totals;
    for (size_t i = 0; i < query->selection->count; i++) {
        const dt_member *member = &query->selection->members[i];
        bool is_point = !member->carried && !has_geometry(detent__query_shapes(query, member));
        totals[i] =
            is_point ? lowered(query, proposal->total, fall(query, member, proposal)) : proposal->total;
    }
    detent__pile_clear(pile);
    for (size_t i = 0, count = detent__pile_queue(pile); i < count; i++) {
        uint32_t owner = pile->shapes.items[pile->queue[i].id].owner;
        const dt_member *member = owner != DT_NONE ? &query->selection->members[owner] : NULL;
        if (member && !member->carried) {
            double distance = fall(query, member, proposal);
            totals[owner] = lowered(query, proposal->total, distance);
            for (size_t k = 0; k < detent__query_shapes(query, member).count; k++) {
                detent__pile_put(pile, member->first_shape + k, distance);
            }
        }
    }
    proposal->each = totals;
}

static detent_verdict drop_to_floor(const dt_query *query, dt_proposal *proposal) {
    detent__pile_measure(&query->workspace->pile, detent__query_shapes(query, NULL),
                         dt_negate(dt_query_up(query)));
    if (query->settings->project_individual) {
        drop_one_by_one(query, proposal);
    } else {
        proposal->total = lowered(query, proposal->total, fall(query, NULL, proposal));
    }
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
