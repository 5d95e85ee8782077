#include "solve/seat.h"

#include "solve/landing.h"

/* The least and greatest dot(direction, vertex - pivot) of the asset. */
static bool asset_range(const dt_query *query, detent_vec3 direction, double *low, double *high) {
    dt_shape_span shapes = detent__query_shapes(query, NULL);
    detent_vec3 pivot = query->setup->pivot;
    if (!detent__shapes_lowest(shapes, pivot, direction, low) ||
        !detent__shapes_lowest(shapes, pivot, dt_scale(direction, -1), high)) {
        return false;
    }
    *high = -*high;
    return true;
}

static double asset_size(const dt_query *query) {
    double size = 0, low, high;
    for (int axis = 0; axis < 3; axis++) {
        if (asset_range(query, query->selection->members->axes.axis[axis], &low, &high)) {
            size = dt_max(size, high - low);
        }
    }
    return size;
}

bool detent__seat_is_on_plane(const dt_query *query, detent_vec3 pivot) {
    double height = dt_grid_local(&query->grid, pivot).y, low = 0, high;
    double allowance = asset_size(query) * dt_max(query->settings->seat_tolerance, DT_PARALLEL);
    (void)asset_range(query, query->grid.frame.axis[1], &low, &high);
    return dt_min(fabs(height), fabs(height + low)) <= allowance;
}

typedef struct dt_range_search {
    detent_object object;
    detent_box range;
} dt_range_search;

static double note_range(void *user, detent_object object, detent_box range, double square) {
    (void)square;
    dt_range_search *search = user;
    if (object.id == search->object.id) {
        search->range = range;
    }
    return HUGE_VAL;
}

bool detent__box_under_hit(const dt_query *query, const detent_hit *hit, const dt_affine *axes, double reach,
                           detent_box *range) {
    dt_range_search search = {hit->object, dt_box_empty()};
    dt_selector others = dt_selection_targets(query->selection, false);
    detent_box around = {{-reach, -reach, -reach}, {reach, reach, reach}};
    detent__shapes_neighbors(query->scene, query->scratch, &others, hit->point, axes->axis, around, 0,
                             note_range, &search);
    *range = search.range;
    return !dt_box_is_empty(search.range);
}

static void seat_on_top(const dt_query *query, const detent_hit *hit, double allowance, dt_placement *place) {
    const dt_grid *grid = &query->grid;
    detent_vec3 up = grid->frame.axis[1];
    if (hit->object.id == 0 || dt_dot(hit->normal, up) < -DT_PARALLEL) {
        return;
    }
    detent_box range;
    if (detent__box_under_hit(query, hit, &grid->frame, allowance, &range) && range.max.y <= allowance) {
        place->point = dt_add_scaled(place->point, up, range.max.y);
        place->normal = up;
    }
}

/* The asset never sinks by its whole thickness, so a rug stays in sight. */
static void seat_on_plane(const dt_query *query, double allowance, dt_placement *place) {
    const dt_grid *grid = &query->grid;
    detent_vec3 up = grid->frame.axis[1];
    if (dt_dot(place->normal, up) < 1 - DT_PARALLEL) {
        return;
    }
    dt_body body = {.base = query->setup->pivot};
    detent_quat turn = detent__land_on_face(query, body, place->point, place->normal).rotation;
    double low, high;
    if (!asset_range(query, detent__quat_rotate(dt_quat_conjugate(turn), up), &low, &high)) {
        return;
    }
    double height = dt_grid_local(grid, place->point).y - (query->base.rests ? low : 0);
    if (fabs(height) <= allowance && height < high - low) {
        place->point = detent__grid_into_plane(grid, place->point, grid->frame.origin, up);
        place->seated = true;
    }
}

void detent__seat(const dt_query *query, const detent_hit *surface, dt_placement *place) {
    const detent_settings *settings = query->settings;
    if (settings->seat_tolerance == 0 || settings->surface_offset != 0 ||
        query->setup->operation != DETENT_PLACE) {
        return;
    }
    double allowance = asset_size(query) * settings->seat_tolerance;
    if (settings->placement_policy == DETENT_GRID_PRESERVE_PLANE_OFFSET) {
        seat_on_top(query, surface, allowance, place);
    }
    seat_on_plane(query, allowance, place);
}
