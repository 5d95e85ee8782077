/* The sources of a placement. Each is a function of the aim alone, so a stroke can ask at any pixel. */
#include "base/exact.h"
#include "solve/fit_source.h"
#include "solve/geometry.h"
#include "solve/landing.h"
#include "solve/new_grid.h"
#include "solve/seat.h"

#define DT_SPACINGS_INTO_VOID 10
/* Toward the horizon a placement stops at so many grid spacings or heights of the eye, whichever is farther.
 */
#define DT_SPACINGS_TO_HORIZON 64
#define DT_HEIGHTS_TO_HORIZON 20
/* The cosine of the steepest slope that a rounded placement follows, 80 degrees. What is steeper is a wall.
 */
#define DT_STEEPEST_SLOPE 0.1736

static bool places_a_grid(const dt_query *query) {
    return query->setup->operation == DETENT_PLACE_GRID;
}

static bool may_place_on(const dt_query *query, const detent_hit *face) {
    if (dt_keeps_to_plane(query)) {
        return false;
    }
    return places_a_grid(query) || detent__may_land_on(query, query->selection->members, face->normal);
}

typedef struct depth_search {
    double square;
    double reach;
} depth_search;

static double note_depth(void *user, detent_object object, detent_box range, double square) {
    depth_search *search = user;
    double reach = dt_box_center(range).z;
    (void)object;
    if (square < search->square || (square == search->square && reach < search->reach)) {
        *search = (depth_search){square, reach};
    }
    return search->square;
}

/*
 * How far along its ray a placement goes in a front or side view, which shows no depth: level with the grid's
 * origin, or if the level is far from that, whole spacings on to the piece that is nearest to the ray.
 */
static double depth_in_flat_view(const dt_query *query, const dt_ray *ray) {
    const dt_view *view = &query->setup->view;
    const detent_vec3 axes[] = {view->right, view->up, ray->direction};
    double cell = dt_grid_cell(&query->grid);
    double reach = dt_dot(dt_sub(query->grid.frame.origin, ray->origin), ray->direction);
    depth_search nearest = {HUGE_VAL, reach};
    dt_selector others = dt_selection_targets(query->selection, false);
    detent__shapes_neighbors(query->scene, query->scratch, &others, ray->origin, axes,
                             (detent_box){{0, 0, ray->start}, {0, 0, HUGE_VAL}},
                             DT_SPACINGS_TO_HORIZON * cell, note_depth, &nearest);
    double more = nearest.reach - reach;
    return fabs(more) > DT_SPACINGS_TO_HORIZON * cell ? reach + detent_round(more, cell) : reach;
}

/* On the active grid's plane, or failing that some way along the ray. */
static dt_placement place_without_surface(const dt_query *query) {
    const dt_grid *grid = &query->grid;
    dt_ray ray = detent__view_ray(&query->setup->view, query->aim.pixel);
    detent_vec3 normal = grid->frame.axis[1];
    double rate = dt_dot(ray.direction, normal);
    double reach = dt_dot(dt_sub(grid->frame.origin, ray.origin), normal) / rate;
    bool grazes = fabs(rate) < 1.0 / DT_HEIGHTS_TO_HORIZON;
    if (query->setup->view.orthographic && grazes) {
        reach = depth_in_flat_view(query, &ray);
        if (reach >= ray.start) {
            detent_vec3 point = dt_add_scaled(ray.origin, ray.direction, reach);
            return (dt_placement){.point = detent__settle(point, grid->frame.origin, fabs(reach))};
        }
    } else if (fabs(rate) >= DT_PARALLEL && reach >= ray.start) {
        double horizon =
            dt_max(DT_SPACINGS_TO_HORIZON * dt_grid_cell(grid), DT_HEIGHTS_TO_HORIZON * reach * fabs(rate));
        detent_vec3 point = dt_add_scaled(ray.origin, ray.direction, grazes ? dt_min(reach, horizon) : reach);
        return (dt_placement){.point = detent__grid_into_plane(grid, point, grid->frame.origin, normal),
                              .normal = normal};
    }
    reach = DT_SPACINGS_INTO_VOID * dt_grid_cell(grid);
    reach += reach > ray.start ? 0 : ray.start;
    return (dt_placement){.point = dt_add_scaled(ray.origin, ray.direction, reach)};
}

/* `rounded`: the hit was rounded within its surface. */
static dt_placement place_at_hit(const dt_query *query, const detent_hit *hit, bool rounded) {
    dt_placement place = {
        .point = hit->point, .normal = hit->normal, .rounded = rounded, .on_surface = rounded};
    if (rounded) {
        place.across = detent__rounding_axis(&query->grid, hit->normal);
    }
    return place;
}

/* Straight above or below a point. */
static dt_placement place_on_plane(const dt_grid *grid, detent_vec3 point) {
    detent_vec3 normal = grid->frame.axis[1];
    return (dt_placement){.point = detent__grid_into_plane(grid, point, grid->frame.origin, normal),
                          .normal = normal};
}

/* Where the pointer is before any snapping, and the surface there, which may be nothing. */
static dt_placement place_under_pointer(const dt_query *query, detent_hit *surface) {
    dt_target face;
    if (detent__geometry_face(query, &query->aim, &face) && may_place_on(query, &face.hit)) {
        *surface = face.hit;
        detent__overlook_groove(query, surface);
        return place_at_hit(query, surface, false);
    }
    *surface = (detent_hit){.element = DETENT_ELEMENT_NONE};
    dt_placement place = place_without_surface(query);
    return dt_keeps_to_plane(query) ? place_on_plane(&query->grid, place.point) : place;
}

static dt_total asset_total(const dt_query *query, const dt_placement *place, const detent_hit *hit) {
    detent_vec3 pivot = query->setup->pivot;
    if (dt_dot(place->normal, place->normal) > 0) {
        dt_body body = {NULL, pivot, query->base.rests && !place->seated, place->across};
        return detent__land_on_face(query, body, place->point, place->normal);
    }
    /* Of several sockets, the one on the side that already looks at the target needs the least turning. */
    detent_vec3 facing = detent__quat_rotate(hit->rotation, dt_axis(2));
    double far_off = dt_distance(place->point, query->setup->view.eye);
    dt_total total = dt_total_between(pivot, place->point);
    detent__land_on_socket(query, hit, dt_add_scaled(pivot, facing, -far_off), &total);
    return total;
}

/* `under` is what the pointer is on, and may be nothing. */
static detent_verdict propose_placement(const dt_query *query, dt_placement place, const detent_hit *under,
                                        dt_proposal *proposal) {
    proposal->placement = place;
    proposal->total = places_a_grid(query) ? detent__new_grid_total(query, &place, under)
                                           : asset_total(query, &place, &proposal->candidate.target.hit);
    proposal->base = proposal->total.from;
    proposal->normal = place.normal;
    return DT_ACCEPTED;
}

static detent_verdict place_on_geometry(const dt_query *query, dt_proposal *proposal) {
    detent_hit *hit = &proposal->candidate.target.hit;
    bool is_face = hit->element == DETENT_ELEMENT_FACE;
    if (is_face && (detent__fit_applies(query) || !may_place_on(query, hit))) {
        return DT_REFUSED;
    }
    if (dt_keeps_to_plane(query)) {
        return propose_placement(query, place_on_plane(&query->grid, hit->point), hit, proposal);
    }
    detent__overlook_groove(query, hit);
    bool rounded = is_face && dt_round_if_asked(query, hit);
    return propose_placement(query, place_at_hit(query, hit, rounded), hit, proposal);
}

/* Rounding across a wall would bury what mounts on it. */
static bool keeps_to_surface(const dt_query *query, const detent_hit *surface) {
    bool mounts = query->selection->members->alignment == DETENT_ALIGN_WALL &&
                  dt_grid_axis_along(&query->grid, surface->normal) != 1;
    return surface->element == DETENT_ELEMENT_FACE && (query->settings->grid_on_surface || mounts);
}

/* Rounding moved the point across the grid. On a slope its height must follow, or it is in the air or the
 * ground. */
static void keep_to_slope(const dt_query *query, detent_hit *surface, dt_placement *place) {
    detent_vec3 up = query->grid.frame.axis[1];
    double cosine = dt_dot(place->normal, up);
    if (surface->element != DETENT_ELEMENT_FACE || fabs(cosine) < DT_STEEPEST_SLOPE ||
        dt_length(dt_cross(place->normal, up)) < 1e-6) {
        return;
    }
    place->across = cosine < 0 ? dt_negate(up) : up;
    if (query->settings->placement_policy == DETENT_GRID_PRESERVE_PLANE_OFFSET &&
        detent__follow_slope(query, place->point, place->across, surface)) {
        place->point = surface->point;
        place->normal = surface->normal;
    }
}

static detent_verdict place_on_grid(const dt_query *query, dt_proposal *proposal) {
    detent_grid_policy policy = (detent_grid_policy)query->settings->placement_policy;
    detent_hit surface;
    dt_placement place = place_under_pointer(query, &surface);
    if (detent__adopt_origin(query, &surface, &place)) {
        return propose_placement(query, place, &surface, proposal);
    }
    if (keeps_to_surface(query, &surface)) {
        bool rounded = detent__round_on_surface(query, &surface);
        place = place_at_hit(query, &surface, rounded);
    } else {
        place.rounded = detent__grid_snap(&query->grid, policy, &place.point);
        if (policy == DETENT_GRID_SURFACE_CONTACT) {
            place.normal = query->grid.frame.axis[1];
        }
        detent__seat(query, &surface, &place);
        if (place.rounded && !place.seated) {
            keep_to_slope(query, &surface, &place);
        }
    }
    proposal->element = place.rounded ? DETENT_ELEMENT_GRID : DETENT_ELEMENT_NONE;
    return propose_placement(query, place, &surface, proposal);
}

static detent_verdict place_unsnapped(const dt_query *query, dt_proposal *proposal) {
    detent_hit surface;
    dt_placement place = place_under_pointer(query, &surface);
    (void)detent__adopt_origin(query, &surface, &place);
    return propose_placement(query, place, &surface, proposal);
}

/* Without `find` it neither sticks nor steps, so a click gives what a drag to the same pixel does. */
static const dt_source place_geometry = {.elements = DT_GEOMETRY_ELEMENTS,
                                         .gather = detent__geometry_gather,
                                         .explain = detent__geometry_explain,
                                         .propose = place_on_geometry};
static const dt_source place_grid = {.elements = DETENT_ELEMENT_GRID, .propose = place_on_grid};
static const dt_source place_raw = {.propose = place_unsnapped};
static const dt_source *const place_sources[] = {&place_geometry, &detent__fit_source, &detent__fit_fallback,
                                                 &place_grid,     &place_raw,          NULL};
const dt_solver detent__place_solver = {NULL, place_sources};
