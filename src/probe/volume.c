/* The middle of the solid under the pointer. Its candidate is where the line of sight enters that solid. */
#include "geometry/beam.h"
#include "probe/search.h"

typedef struct exit_search {
    dt_nearby near;
    dt_beam beam;
    double least, nearest; /* Distances along the beam. */
} exit_search;

static bool note_exit(dt_nearby *near, uint32_t number, dt_corners corners) {
    (void)number;
    exit_search *search = (exit_search *)near;
    detent_vec3 at[3];
    double distance;
    if (dt_corners_read(corners, at) && detent__beam_meets(&search->beam, at, &distance) &&
        distance > search->least) {
        search->nearest = dt_min(search->nearest, distance);
    }
    return true;
}

bool detent__volume_middle(const dt_search *search, const dt_candidate *entry, detent_vec3 *middle) {
    const dt_object *object = dt_object_at(search->probe->scene, entry->object);
    dt_mesh *mesh = dt_probed_mesh(search->probe, entry->object);
    detent_vec3 direction = detent__view_ray(search->probe->view, search->probe->aim).direction;
    detent_vec3 from = dt_affine_vector(&object->inverse, dt_sub(entry->point, object->world.origin));
    detent_vec3 along = dt_affine_vector(&object->inverse, direction);
    double speed = dt_length(along);
    if (object->flat || !(speed > 1e-200 && speed < 1e200)) {
        return false;
    }
    /* What is welded to the surface of entry, such as the back of a two-sided sheet, is no way out. */
    double slack = 0x1p-36 * mesh->tree.magnitude + 0x1p-50 * object->reach * object->shrink;
    exit_search exit = {.near = {&(dt_lookup){.mesh = mesh}, note_exit},
                        .least = (4 * mesh->weld + 0x1p-22 * mesh->tree.magnitude + slack) / speed,
                        .nearest = HUGE_VAL};
    detent__beam_init(&exit.beam, from, along, mesh->tree.magnitude, slack);
    /* The search goes on in stretches that double, since the way out is mostly near. */
    double across = 1.01 * dt_distance(mesh->tree.box.min, mesh->tree.box.max) / speed;
    for (double done = 0; done < across && exit.nearest > done;) {
        double next = dt_max(2 * done, across / 64);
        detent__visit_along(&exit.near, dt_add_scaled(from, along, done), dt_add_scaled(from, along, next),
                            4 * slack);
        done = next;
    }
    *middle = dt_add_scaled(entry->point, direction, exit.nearest / 2);
    return exit.nearest < HUGE_VAL &&
           dt_view_keeps(search->probe->view, dt_add_scaled(entry->point, direction, exit.nearest));
}
