#include "solve/new_grid.h"

#include "base/exact.h"
#include "solve/landing.h"
#include "solve/seat.h"

enum {
    DT_GROOVE_SAMPLES = 24,
    DT_ORIGIN_REACH = 8 /* In cells. A farther origin only lends its lattice. */
};

static bool object_frame(const dt_query *query, detent_object object, dt_affine *frame) {
    detent_object_info info = DETENT_INIT(detent_object_info);
    if (!object.id || detent_object_get(query->scene, object, &info) != DETENT_OK) {
        return false;
    }
    *frame = detent__affine_from_mat4(&info.world);
    detent__orthonormalize(frame->axis);
    return true;
}

/* A grid has no size, so its allowance comes from the object that it is laid on. */
static double groove_allowance(const dt_query *query, const detent_hit *surface) {
    dt_affine frame;
    detent_box box;
    double reach = DT_PARALLEL * dt_view_pixel_size(&query->setup->view, surface->point);
    bool known = query->settings->seat_tolerance > 0 && object_frame(query, surface->object, &frame) &&
                 detent__box_under_hit(query, surface, &frame, reach, &box);
    return known ? dt_largest(dt_sub(box.max, box.min)) * query->settings->seat_tolerance : 0;
}

/* Looks at the object on two circles around the hit, as the viewer does. Returns how many rays met it. */
static int sample_around(const dt_query *query, const detent_hit *surface, double radius,
                         detent_hit *samples) {
    detent_vec3 back = dt_view_toward_viewer(&query->setup->view, surface->point);
    detent_vec3 right = dt_normalize(dt_perpendicular(back)), up = dt_cross(back, right);
    dt_selector object = dt_selection_targets(query->selection, false);
    object.only = (dt_subtrees){.list = &surface->object, .count = 1};
    int count = 0;
    for (int i = 0; i < DT_GROOVE_SAMPLES; i++) {
        double sine, cosine;
        detent__sincos_degrees(i * 360.0 / DT_GROOVE_SAMPLES, &sine, &cosine);
        detent_vec3 aside =
            dt_scale(dt_add(dt_scale(right, cosine), dt_scale(up, sine)), radius / (1 + i % 2));
        dt_ray ray = {dt_add_scaled(dt_add(surface->point, aside), back, 8 * radius), dt_negate(back), 0};
        dt_target found;
        if (detent__probe_ray(query->scene, query->scratch, &object, &ray, 16 * radius, &found)) {
            samples[count++] = found.hit;
        }
    }
    return count;
}

static int samples_in_plane(const detent_hit *plane, const detent_hit *samples, int count, double allowance) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        found += dt_dot(samples[i].normal, plane->normal) > 1 - DT_PARALLEL &&
                 fabs(dt_dot(dt_sub(samples[i].point, plane->point), plane->normal)) < allowance / 20;
    }
    return found;
}

void detent__overlook_groove(const dt_query *query, detent_hit *surface) {
    if (query->setup->operation != DETENT_PLACE_GRID || surface->element != DETENT_ELEMENT_FACE) {
        return;
    }
    double allowance = groove_allowance(query, surface);
    detent_hit samples[DT_GROOVE_SAMPLES];
    int count = allowance > 0 ? sample_around(query, surface, 4 * allowance, samples) : 0;
    /* A face that makes up a quarter of its surroundings is no groove. */
    if (4 * samples_in_plane(surface, samples, count, allowance) >= count) {
        return;
    }
    const detent_hit *flat = NULL;
    int most = count / 3;
    for (int i = 0; i < count; i++) {
        int votes = samples_in_plane(&samples[i], samples, count, allowance);
        if (votes > most &&
            fabs(dt_dot(dt_sub(samples[i].point, surface->point), samples[i].normal)) <= allowance) {
            flat = &samples[i];
            most = votes;
        }
    }
    if (flat) {
        surface->normal = detent__normal_cleaned(flat->normal);
        surface->point = dt_add(flat->point, dt_reject(dt_sub(surface->point, flat->point), surface->normal));
    }
}

/* The object's own axes, turned the least way that lays one of them along the normal. */
static dt_affine frame_on_object(const dt_affine *object, detent_vec3 normal) {
    int across = dt_largest_axis(dt_affine_pull(object, normal));
    detent_vec3 x = dt_normalize(dt_reject(object->axis[across == 0 ? 2 : 0], normal));
    return detent__frame_cleaned((dt_affine){{x, normal, dt_cross(x, normal)}, object->origin});
}

bool detent__adopt_origin(const dt_query *query, const detent_hit *surface, dt_placement *place) {
    dt_affine object;
    if (query->setup->operation != DETENT_PLACE_GRID || !query->settings->align_to_grid || !query->active ||
        !object_frame(query, surface->object, &object)) {
        return false;
    }
    dt_grid lattice = query->grid;
    lattice.frame = frame_on_object(&object, surface->normal);
    /* A floor tile's origin is often just below its top, and that is where the next tile's belongs. */
    double height = dt_grid_local(&lattice, surface->point).y;
    if (fabs(height) > groove_allowance(query, surface)) {
        lattice.frame.origin = dt_add_scaled(object.origin, surface->normal, height);
    }
    *place = (dt_placement){.point = lattice.frame.origin, .normal = surface->normal};
    if (dt_distance(place->point, surface->point) > DT_ORIGIN_REACH * dt_grid_cell(&lattice)) {
        place->point = surface->point;
        detent__grid_snap(&lattice, DETENT_GRID_SURFACE_CONTACT, &place->point);
    }
    return true;
}

/* The turn is the one after which the grid's plane, stretched by its parents, lies across the normal. */
dt_total detent__new_grid_total(const dt_query *query, const dt_placement *place, const detent_hit *surface) {
    const dt_member *grid = query->selection->members;
    bool known = dt_dot(place->normal, place->normal) > 0;
    detent_vec3 normal = known ? place->normal : query->grid.frame.axis[1];
    normal = detent__unstretched_normal(grid, normal);
    dt_total total = dt_total_between(query->setup->pivot, place->point);
    total.rotation = detent__shortest_arc(grid->axes.axis[1], normal, grid->axes.axis[2]);
    dt_affine model = query->grid.frame; /* On no object, it keeps the heading of the active grid. */
    if (query->settings->align_to_grid) {
        (void)object_frame(query, surface->object, &model);
        detent_vec3 x = detent__quat_rotate(total.rotation, grid->axes.axis[0]);
        double degrees = dt_angle_about(normal, x, frame_on_object(&model, normal).axis[0]);
        total.rotation =
            detent__quat_cleaned(dt_quat_multiply(detent__quat_from_axis(normal, degrees), total.rotation));
    }
    return total;
}
