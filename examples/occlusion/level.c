#include "level.h"

const level_piece level_pieces[LEVEL_PIECES] = {
    {"floor", {{0, -0.25, 0}, {12, 0, 4}}, false},   {"glass", {{3.9375, 0, 0}, {4.0625, 3, 4}}, true},
    {"wall", {{7.875, 0, 0}, {8.125, 3, 4}}, false}, {"crate", {{0.25, 0, 0.25}, {0.75, 0.5, 0.75}}, false},
    {"table", {{5.5, 0, 1}, {6.5, 0.75, 3}}, false}, {"safe", {{11, 0, 3}, {11.75, 1, 3.75}}, false},
};

const detent_box level_cells[LEVEL_CELLS] = {
    {{0, 1, 0}, {4, 2, 4}}, {{4, 1, 0}, {8, 2, 4}}, {{8, 1, 0}, {12, 2, 4}}};

static detent_result add_unit_cube(detent_scene *scene, detent_mesh *mesh) {
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1};
    static const uint32_t sides[] = {0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4, 2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5};
    static const uint32_t sizes[] = {4, 4, 4, 4, 4, 4};
    detent_mesh_desc desc =
        DETENT_DESC(detent_mesh_desc, .topology = DETENT_POLYGONS, .positions = corners, .vertex_count = 8,
                    .indices = sides, .index_count = 24, .polygon_sizes = sizes, .polygon_count = 6);
    return detent_mesh_add(scene, &desc, mesh);
}

detent_result level_build(detent_scene *scene, detent_object *objects) {
    detent_object_desc desc = DETENT_INIT(detent_object_desc);
    detent_result result = add_unit_cube(scene, &desc.mesh);
    for (size_t i = 0; i < LEVEL_PIECES && result == DETENT_OK; i++) {
        detent_box box = level_pieces[i].box;
        detent_transform transform = {
            box.min, {0, 0, 0, 1}, {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z}};
        desc.transform = &transform;
        desc.host_id = i;
        result = detent_object_add(scene, &desc, &objects[i]);
    }
    return result;
}
