#include "scene/scene.h"

#include "base/sized.h"

detent_result detent_scene_create(const detent_scene_desc *desc, detent_scene **scene) {
    detent_scene_desc given = DETENT_INIT(detent_scene_desc);
    dt_memory memory;
    DT_TRY(scene ? DETENT_OK : DETENT_ERROR_NULL);
    DT_TRY(desc ? dt_read_sized(&given, sizeof given, desc) : DETENT_OK);
    DT_TRY(detent__memory_init(&memory, given.allocator));
    detent_scene *made = DT_NEW(&memory, detent_scene, 1);
    if (!made) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    made->memory = memory;
    made->kernels = detent__kernels();
    made->meshes = dt_pool_empty(DT_POOL_MESH, sizeof(dt_mesh_entry));
    made->objects = dt_pool_empty(DT_POOL_OBJECT, sizeof(dt_object));
    made->index = (dt_index){.objects = &made->objects, .berth_offset = offsetof(dt_object, berth)};
    made->run_tasks = given.run_tasks;
    made->task_user = given.task_user;
    *scene = made;
    return DETENT_OK;
}

void detent_scene_destroy(detent_scene *scene) {
    if (!scene) {
        return;
    }
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        if (dt_pool_is_live(&scene->objects, i)) {
            detent__object_clear(scene, dt_object_at(scene, i));
        }
    }
    for (uint32_t i = 0; i < scene->meshes.count; i++) {
        if (dt_pool_is_live(&scene->meshes, i)) {
            detent__mesh_destroy(dt_mesh_entry_at(scene, i)->mesh);
            detent__sockets_destroy(dt_mesh_entry_at(scene, i)->sockets, &scene->memory);
        }
    }
    detent__index_destroy(&scene->index, &scene->memory);
    detent__pool_destroy(&scene->objects, &scene->memory);
    detent__pool_destroy(&scene->meshes, &scene->memory);
    DT_RELEASE(&scene->memory, scene, 1);
}

size_t detent_scene_memory(const detent_scene *scene) {
    return scene ? dt_add_size((size_t *)&scene->memory.used, 0) : 0;
}

void detent_scene_trim(detent_scene *scene) {
    for (uint32_t i = 0; scene && i < scene->meshes.count; i++) {
        if (dt_pool_is_live(&scene->meshes, i)) {
            detent__mesh_trim(dt_mesh_entry_at(scene, i)->mesh);
        }
    }
}

static detent_result find_in_pool(const dt_pool *pool, uint64_t id, bool optional, uint32_t *index) {
    *index = dt_pool_find(pool, id);
    return *index != DT_NONE || (optional && id == 0) ? DETENT_OK : DETENT_ERROR_STALE_HANDLE;
}

detent_result detent__find_object(const detent_scene *scene, detent_object handle, bool optional,
                                  uint32_t *index) {
    return scene ? find_in_pool(&scene->objects, handle.id, optional, index) : DETENT_ERROR_NULL;
}

detent_result detent__find_mesh(const detent_scene *scene, detent_mesh handle, bool optional,
                                uint32_t *index) {
    return scene ? find_in_pool(&scene->meshes, handle.id, optional, index) : DETENT_ERROR_NULL;
}
