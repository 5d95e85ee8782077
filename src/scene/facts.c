#include "scene/facts.h"

#include "base/sized.h"
#include "geometry/extremes.h"
#include "scene/scene.h"
#include "scene/selector.h"

const detent_allocator *detent__scene_allocator(const detent_scene *scene) {
    return &scene->memory.allocator;
}

uint64_t detent__scene_revision(const detent_scene *scene) {
    return scene ? scene->revision : 0;
}

const char *detent__socket_name(const detent_scene *scene, detent_object object, size_t i) {
    uint32_t index = dt_pool_find(&scene->objects, object.id);
    const detent_socket *socket = index != DT_NONE ? dt_object_socket(scene, index, i) : NULL;
    return socket ? socket->name : "";
}

/* Passes over the subtrees of other `roots`, which have their own turn. */
static void bound_subtree(const detent_scene *scene, uint32_t root, const dt_object_set *roots,
                          detent_box *bounds) {
    for (uint32_t at = root; at != DT_NONE;) {
        const dt_object *object = dt_object_at(scene, at);
        bool ours = at == root || !detent__set_has(roots, dt_object_handle(scene, at).id);
        if (ours && object->drawn && !(object->shut & (DETENT_OBJECT_HIDDEN | DT_OBJECT_UNUSABLE))) {
            detent__mesh_range(object->drawn, &object->world, dt_identity.origin, dt_identity.axis, bounds);
        }
        at = dt_subtree_next(scene, root, at, ours);
    }
}

detent_result detent_objects_bounds(const detent_scene *scene, const detent_object *objects, size_t count,
                                    detent_box *bounds) {
    DT_TRY(bounds ? detent__check_objects(scene, objects, count) : DETENT_ERROR_NULL);
    dt_memory *memory = (dt_memory *)&scene->memory;
    dt_object_set roots = {0};
    if (count > 1) {
        (void)detent__set_add(&roots, memory, objects,
                              count); /* Without it, nested subtrees only cost more. */
    }
    *bounds = dt_box_empty();
    for (size_t i = 0; i < count; i++) {
        bound_subtree(scene, dt_pool_find(&scene->objects, objects[i].id), &roots, bounds);
    }
    detent__set_destroy(&roots, memory);
    return DETENT_OK;
}
