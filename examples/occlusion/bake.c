#include "bake.h"

enum {
    SAMPLES = 27
};

/* One of 3 by 3 by 3 points spread through a box. */
static detent_vec3 sample(detent_box box, int index) {
    static const double shares[] = {0.1, 0.5, 0.9};
    return (detent_vec3){box.min.x + (box.max.x - box.min.x) * shares[index % 3],
                         box.min.y + (box.max.y - box.min.y) * shares[index / 3 % 3],
                         box.min.z + (box.max.z - box.min.z) * shares[index / 9]};
}

/* Rays pass through what is see-through, unless that is what they look for. */
static bool stops_rays(void *user, detent_object object, uint64_t host_id) {
    const detent_object *wanted = user;
    return object.id == wanted->id || !level_pieces[host_id].see_through;
}

static detent_result look_for(const detent_scene *scene, detent_scratch *scratch, detent_box cell,
                              detent_object wanted, bool *seen) {
    detent_filter filter = DETENT_DESC(detent_filter, .accept = stops_rays, .user = &wanted);
    detent_ray_hit hit = DETENT_INIT(detent_ray_hit);
    detent_box bounds;
    detent_result result = detent_objects_bounds(scene, &wanted, 1, &bounds);
    *seen = false;
    for (int i = 0; i < SAMPLES * SAMPLES && !*seen && result == DETENT_OK; i++) {
        detent_vec3 from = sample(cell, i / SAMPLES);
        detent_vec3 to = sample(bounds, i % SAMPLES);
        detent_ray ray = {from, {to.x - from.x, to.y - from.y, to.z - from.z}, 0};
        result = detent_ray_closest(scene, scratch, &ray, &filter, &hit);
        *seen = hit.object.id == wanted.id;
    }
    return result;
}

detent_result bake(const detent_scene *scene, const detent_object *objects, visibility *table) {
    detent_scratch *scratch = NULL;
    detent_result result = detent_scratch_create(NULL, &scratch);
    for (size_t cell = 0; cell < LEVEL_CELLS; cell++) {
        for (size_t piece = 0; piece < LEVEL_PIECES && result == DETENT_OK; piece++) {
            result = look_for(scene, scratch, level_cells[cell], objects[piece], &table->seen[cell][piece]);
        }
    }
    detent_scratch_destroy(scratch);
    return result;
}
