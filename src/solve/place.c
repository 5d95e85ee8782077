#include "solve/place.h"

#include "base/exact.h"
#include "base/sized.h"
#include "solve/landing.h"
#include "solve/targets.h"

#define DT_SPACINGS_INTO_VOID 10

static detent_result probe_for_place(const detent_context *context, uint32_t elements, detent_vec2 pixel,
                                     dt_target *found) {
    dt_aimed_probe search;
    detent__search_init(&search, context, elements, pixel, context->drag.setup.pivot);
    DT_TRY(detent__probe(&search.probe, found));
    bool is_grid = context->drag.setup.operation == DETENT_PLACE_GRID;
    if (found->hit.element == DETENT_ELEMENT_FACE && !is_grid &&
        !detent__may_land_on(context, context->drag.selection.members, found->hit.normal)) {
        *found = (dt_target){.item = 0};
    }
    return DETENT_OK;
}

static void place_without_surface(const dt_view *view, const dt_grid *grid, detent_vec2 pixel,
                                  dt_placement *place) {
    dt_ray ray = detent__view_ray(view, pixel);
    detent_vec3 normal = grid->frame.axis[1];
    double rate = dt_dot(ray.direction, normal);
    double reach = dt_dot(dt_sub(grid->frame.origin, ray.origin), normal) / rate;
    if (fabs(rate) >= DT_PARALLEL && reach >= ray.start) {
        place->point = dt_add_scaled(ray.origin, ray.direction, reach);
        place->point = detent__grid_into_plane(grid, place->point, grid->frame.origin, normal);
        place->normal = normal;
        return;
    }
    reach = DT_SPACINGS_INTO_VOID * dt_grid_cell(grid);
    place->point = dt_add_scaled(ray.origin, ray.direction, reach > ray.start ? reach : ray.start + reach);
}

/* Rounding across a wall would bury what mounts on it. */
static bool keeps_to_surface(const detent_context *context, const dt_grid *grid, const dt_placement *place) {
    const detent_hit *hit = &place->target.hit;
    bool mounts = place->element == DETENT_ELEMENT_NONE &&
                  context->drag.selection.members->alignment == DETENT_ALIGN_WALL &&
                  dt_grid_axis_along(grid, hit->normal) != 1;
    return hit->element == DETENT_ELEMENT_FACE && (context->settings.grid_on_surface || mounts);
}

static void round_placement(const detent_context *context, const dt_grid *grid, dt_placement *place) {
    detent_grid_policy policy = (detent_grid_policy)context->settings.placement_policy;
    detent_hit *hit = &place->target.hit;
    if (keeps_to_surface(context, grid, place)) {
        place->rounded = place->on_surface = detent__round_on_surface(context, hit);
        place->point = hit->point;
        place->normal = hit->normal;
    } else if (place->element == DETENT_ELEMENT_NONE) {
        place->rounded = detent__grid_snap(grid, policy, &place->point);
        place->normal = policy == DETENT_GRID_SURFACE_CONTACT ? grid->frame.axis[1] : place->normal;
        detent__seat(context, grid, place);
    }
    if (place->rounded && place->element == DETENT_ELEMENT_NONE) {
        place->element = DETENT_ELEMENT_GRID;
    }
}

detent_result detent__placement_at(const detent_context *context, detent_vec2 pixel, dt_placement *place) {
    *place = (dt_placement){.element = DETENT_ELEMENT_NONE};
    bool active = detent_context_active(context);
    uint32_t snapping = active ? context->settings.elements : 0;
    DT_TRY(probe_for_place(context, snapping | DETENT_ELEMENT_FACE, pixel, &place->target));
    const detent_hit *hit = &place->target.hit;
    dt_grid grid = detent__context_grid(context);
    if (hit->element == DETENT_ELEMENT_NONE) {
        place_without_surface(&context->drag.setup.view, &grid, pixel, place);
    } else {
        place->element = snapping & (uint32_t)hit->element ? hit->element : DETENT_ELEMENT_NONE;
        place->point = hit->point;
        place->normal = hit->normal;
    }
    if (snapping & DETENT_ELEMENT_GRID) {
        round_placement(context, &grid, place);
    }
    return DETENT_OK;
}

/* The turn is the one after which the grid's plane, stretched by its parents, lies across the normal. */
static dt_total grid_total(const detent_context *context, const dt_placement *place) {
    const dt_member *grid = context->drag.selection.members;
    bool known = dt_dot(place->normal, place->normal) > 0;
    detent_vec3 normal = known ? place->normal : detent__context_grid(context).frame.axis[1];
    normal = dt_affine_vector(&grid->parent_axes, dt_normalize(dt_affine_pull(&grid->parent, normal)));
    dt_total total = dt_total_between(context->drag.setup.pivot, place->point);
    total.rotation = detent__shortest_arc(grid->axes.axis[1], normal, grid->axes.axis[2]);
    return total;
}

dt_total detent__placement_total(const detent_context *context, const dt_placement *place) {
    const dt_drag *drag = &context->drag;
    if (drag->setup.operation == DETENT_PLACE_GRID) {
        return grid_total(context, place);
    }
    if (dt_dot(place->normal, place->normal) > 0) {
        dt_lander lander = {drag->selection.members, detent__drag_shapes(context, NULL), drag->setup.pivot,
                            detent__base_rests(context) && !place->seated, true};
        return detent__land_on_face(context, &lander, place->point, place->normal);
    }
    /* Of several sockets, the one on the side that already looks at the target needs the least turning. */
    const detent_hit *hit = &place->target.hit;
    detent_vec3 facing = detent__quat_rotate(hit->rotation, dt_axis(2));
    double far_off = dt_distance(place->point, drag->setup.view.eye);
    dt_total total = dt_total_between(drag->setup.pivot, place->point);
    detent__land_on_socket(context, hit, dt_add_scaled(drag->setup.pivot, facing, -far_off), true, &total);
    return total;
}

detent_result detent__solve_place(detent_context *context) {
    dt_drag_outcome *now = &context->drag.now;
    dt_placement place;
    now->aim = context->drag.input.pointer.now;
    DT_TRY(detent__placement_at(context, now->aim, &place));
    now->total = detent__placement_total(context, &place);
    now->base_start = now->total.from;
    now->element = place.element;
    now->normal = place.normal;
    if (place.element == place.target.hit.element) {
        now->target = place.target;
    }
    return DETENT_OK;
}
