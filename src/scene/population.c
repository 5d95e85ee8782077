/* Adding and removing objects and instances. Everything is checked and reserved before anything changes. */
#include "base/sized.h"
#include "scene/scene.h"

static detent_result check_transforms(const detent_transform *transforms, size_t count) {
    DT_TRY(transforms || !count ? DETENT_OK : DETENT_ERROR_NULL);
    DT_TRY(count <= DETENT_MAX_OBJECTS ? DETENT_OK : DETENT_ERROR_LIMIT);
    for (size_t i = 0; i < count; i++) {
        DT_TRY(detent__transform_check(&transforms[i]));
    }
    return DETENT_OK;
}

/* A description with its handles looked up. */
typedef struct newcomer {
    detent_object_desc desc;
    uint32_t parent, mesh, proxy;
} newcomer;

static detent_result read_newcomer(const detent_scene *scene, const detent_object_desc *descs, size_t i,
                                   newcomer *n) {
    const detent_object_desc *given = (const void *)((const char *)descs + i * descs->size);
    DT_TRY(given->size == descs->size ? dt_read_sized(&n->desc, sizeof n->desc, given)
                                      : DETENT_ERROR_STRUCT_SIZE);
    DT_TRY(detent__find_object(scene, n->desc.parent, true, &n->parent));
    DT_TRY(detent__find_mesh(scene, n->desc.mesh, true, &n->mesh));
    return detent__find_mesh(scene, n->desc.proxy, true, &n->proxy);
}

static detent_result check_newcomer(const detent_scene *scene, const newcomer *n) {
    const detent_object_desc *desc = &n->desc;
    if (!dt_flags_are_valid(desc->flags) || (desc->transform && desc->matrix)) {
        return DETENT_ERROR_VALUE;
    }
    DT_TRY(n->parent == DT_NONE || dt_object_at(scene, n->parent)->instance == DT_NONE
               ? DETENT_OK
               : DETENT_ERROR_INSTANCE);
    DT_TRY(!desc->matrix || detent__mat4_finite(desc->matrix) ? DETENT_OK : DETENT_ERROR_NOT_FINITE);
    DT_TRY(check_transforms(desc->transform, desc->transform != NULL));
    return check_transforms(desc->instances, desc->instance_count);
}

static detent_result make_room(detent_scene *scene, uint64_t count) {
    DT_TRY(count <= DETENT_MAX_OBJECTS - scene->objects.live ? DETENT_OK : DETENT_ERROR_LIMIT);
    DT_TRY(detent__pool_reserve(&scene->objects, &scene->memory, (size_t)count));
    bool room = detent__index_reserve(&scene->index, &scene->memory, scene->objects.live + (size_t)count);
    return room ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY;
}

static uint32_t take_object(detent_scene *scene, uint32_t parent, uint32_t mesh, uint32_t proxy) {
    uint32_t index = detent__pool_take(&scene->objects);
    dt_object *object = dt_object_at(scene, index);
    object->first_child = object->instance = object->uses[DT_DRAWN].mesh = object->uses[DT_PROXY].mesh =
        DT_NONE;
    detent__object_link(scene, index, parent);
    detent__object_use(scene, index, DT_DRAWN, mesh);
    detent__object_use(scene, index, DT_PROXY, proxy);
    return index;
}

/* For many objects at once it is quicker, and gives a better tree, to build the tree afresh afterwards. */
static bool is_crowd(const detent_scene *scene, uint64_t count) {
    return count > DT_LANES && count > scene->objects.live / 4;
}

static void enter_object(detent_scene *scene, uint32_t index, bool crowd) {
    detent__object_refresh(scene, index);
    if (!crowd) {
        detent__index_insert(&scene->index, index);
    }
}

static void add_instance(detent_scene *scene, uint32_t owner_index, const detent_transform *transform,
                         bool crowd) {
    dt_object *owner = dt_object_at(scene, owner_index);
    uint32_t index = take_object(scene, owner_index, owner->uses[DT_DRAWN].mesh, owner->uses[DT_PROXY].mesh);
    dt_object *instance = dt_object_at(scene, index);
    instance->instance = (uint32_t)owner->instance_count;
    instance->layers = owner->layers;
    instance->host_id = owner->host_id;
    instance->local.transform = *transform;
    owner->instances[owner->instance_count++] = index;
    enter_object(scene, index, crowd);
}

static uint32_t add_newcomer(detent_scene *scene, const newcomer *n, uint32_t *instances, bool crowd) {
    const detent_object_desc *desc = &n->desc;
    uint32_t index = take_object(scene, n->parent, n->mesh, n->proxy);
    dt_object *object = dt_object_at(scene, index);
    object->flags = desc->flags;
    object->layers = desc->layers ? desc->layers : 1;
    object->host_id = desc->host_id;
    object->instanced = desc->instance_count > 0;
    object->instances = instances;
    object->instance_capacity = desc->instance_count;
    object->has_matrix = desc->matrix != NULL;
    if (desc->matrix) {
        object->local.matrix = detent__affine_from_mat4(desc->matrix);
    } else {
        object->local.transform = desc->transform ? *desc->transform : detent_transform_identity();
    }
    enter_object(scene, index, crowd);
    for (size_t i = 0; i < desc->instance_count; i++) {
        add_instance(scene, index, &desc->instances[i], crowd);
    }
    return index;
}

/* The lists of instances that a batch will need, in its order. */
typedef struct instance_lists {
    struct instance_list {
        uint32_t *items;
        size_t count;
    } * lists;
    size_t count, capacity;
} instance_lists;

static detent_result check_batch(detent_scene *scene, const detent_object_desc *descs, size_t count,
                                 instance_lists *lists, uint64_t *total) {
    for (size_t i = 0; i < count; i++) {
        newcomer n;
        DT_TRY(read_newcomer(scene, descs, i, &n));
        DT_TRY(check_newcomer(scene, &n));
        size_t instances = n.desc.instance_count;
        *total += 1 + instances;
        DT_TRY(*total <= DETENT_MAX_OBJECTS ? DETENT_OK : DETENT_ERROR_LIMIT);
        if (instances > 0) {
            bool room = DT_RESERVE(&scene->memory, lists->lists, lists->capacity, lists->count + 1);
            uint32_t *items = room ? DT_NEW(&scene->memory, uint32_t, instances) : NULL;
            DT_TRY(items ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY);
            lists->lists[lists->count++] = (struct instance_list){items, instances};
        }
    }
    return make_room(scene, *total);
}

detent_result detent_objects_add(detent_scene *scene, const detent_object_desc *descs, size_t count,
                                 detent_object *objects) {
    DT_TRY(!scene ? DETENT_ERROR_NULL : count ? dt_check_sized(descs) : DETENT_OK);
    DT_TRY(count <= DETENT_MAX_OBJECTS ? DETENT_OK : DETENT_ERROR_LIMIT);
    instance_lists lists = {0};
    uint64_t total = 0;
    detent_result result = check_batch(scene, descs, count, &lists, &total);
    bool crowd = result == DETENT_OK && is_crowd(scene, total);
    size_t used = 0;
    newcomer n;
    for (size_t i = 0; i < count && result == DETENT_OK && read_newcomer(scene, descs, i, &n) == DETENT_OK;
         i++) {
        bool listed = n.desc.instance_count > 0 && used < lists.count;
        uint32_t index = add_newcomer(scene, &n, listed ? lists.lists[used++].items : NULL, crowd);
        if (objects) {
            objects[i] = dt_object_handle(scene, index);
        }
    }
    if (crowd) {
        detent__index_rebuild(&scene->index);
    }
    for (; used < lists.count; used++) {
        DT_RELEASE(&scene->memory, lists.lists[used].items, lists.lists[used].count);
    }
    DT_RELEASE(&scene->memory, lists.lists, lists.capacity);
    return result;
}

detent_result detent_object_add(detent_scene *scene, const detent_object_desc *desc, detent_object *object) {
    return detent_objects_add(scene, desc, 1, object);
}

void detent__object_clear(detent_scene *scene, dt_object *object) {
    detent__sockets_destroy(object->sockets, &scene->memory);
    DT_RELEASE(&scene->memory, object->instances, object->instance_capacity);
}

static void remove_childless(detent_scene *scene, uint32_t index) {
    dt_object *object = dt_object_at(scene, index);
    if (object->instance != DT_NONE) {
        dt_object *owner = dt_object_at(scene, object->parent);
        uint32_t last = owner->instances[--owner->instance_count];
        owner->instances[object->instance] = last;
        dt_object_at(scene, last)->instance = object->instance;
    }
    detent__index_remove(&scene->index, index);
    detent__object_unlink(scene, index);
    detent__object_use(scene, index, DT_DRAWN, DT_NONE);
    detent__object_use(scene, index, DT_PROXY, DT_NONE);
    detent__object_clear(scene, object);
    detent__pool_give_back(&scene->objects, index);
}

static void remove_subtree(detent_scene *scene, uint32_t root) {
    for (uint32_t at = root; at != DT_NONE;) {
        const dt_object *object = dt_object_at(scene, at);
        if (object->first_child != DT_NONE) {
            at = object->first_child;
            continue;
        }
        uint32_t parent = at == root ? DT_NONE : object->parent;
        remove_childless(scene, at);
        at = parent;
    }
}

detent_result detent_objects_remove(detent_scene *scene, const detent_object *objects, size_t count) {
    DT_TRY(detent__check_objects(scene, objects, count));
    for (size_t i = 0; i < count; i++) {
        remove_subtree(scene, dt_pool_find(&scene->objects, objects[i].id));
    }
    return DETENT_OK;
}

detent_result detent_object_remove(detent_scene *scene, detent_object object) {
    return detent_objects_remove(scene, &object, 1);
}

detent_result detent_object_set_instances(detent_scene *scene, detent_object object,
                                          const detent_transform *transforms, size_t count) {
    uint32_t index;
    DT_TRY(detent__find_owner(scene, object, &index));
    DT_TRY(check_transforms(transforms, count));
    size_t had = dt_object_at(scene, index)->instance_count;
    size_t more = count > had ? count - had : 0;
    DT_TRY(make_room(scene, more));
    dt_object *owner = dt_object_at(scene, index);
    if (!DT_RESERVE(&scene->memory, owner->instances, owner->instance_capacity, count)) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    owner->instanced = true;
    detent__object_refresh(scene, index);
    while (owner->instance_count > count) {
        remove_childless(scene, owner->instances[owner->instance_count - 1]);
    }
    for (size_t i = 0; i < owner->instance_count; i++) {
        dt_object *instance = dt_object_at(scene, owner->instances[i]);
        instance->has_matrix = false;
        instance->local.transform = transforms[i];
        detent__object_refresh(scene, owner->instances[i]);
    }
    bool crowd = is_crowd(scene, more);
    while (owner->instance_count < count) {
        add_instance(scene, index, &transforms[owner->instance_count], crowd);
    }
    if (crowd) {
        detent__index_rebuild(&scene->index);
    }
    return DETENT_OK;
}
