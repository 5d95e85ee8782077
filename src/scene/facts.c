#include "scene/facts.h"

#include "base/sized.h"
#include "geometry/extremes.h"
#include "scene/scene.h"

const detent_allocator *detent__scene_allocator(const detent_scene *scene) {
    return &scene->memory.allocator;
}

uint64_t detent__scene_revision(const detent_scene *scene) {
    return scene ? scene->revision : 0;
}

bool detent__object_matrix(const detent_scene *scene, detent_object object, dt_affine *local) {
    const dt_object *found = dt_object_at(scene, dt_pool_find(&scene->objects, object.id));
    if (found->has_matrix) {
        *local = found->local.matrix;
    }
    return found->has_matrix;
}

detent_result detent_objects_bounds(const detent_scene *scene, const detent_object *objects, size_t count,
                                    detent_box *bounds) {
    DT_TRY(bounds ? detent__check_objects(scene, objects, count) : DETENT_ERROR_NULL);
    const dt_affine axes = dt_affine_identity();
    *bounds = dt_box_empty();
    for (size_t i = 0; i < count; i++) {
        uint32_t root = dt_pool_find(&scene->objects, objects[i].id);
        for (uint32_t at = root; at != DT_NONE; at = dt_subtree_next(scene, root, at, true)) {
            const dt_object *object = dt_object_at(scene, at);
            if (object->drawn && !(object->shut & (DETENT_OBJECT_HIDDEN | DT_OBJECT_UNUSABLE))) {
                detent__mesh_range(object->drawn, &object->world, axes.origin, axes.axis, bounds);
            }
        }
    }
    return DETENT_OK;
}
