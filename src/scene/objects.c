/* Reading and changing the objects that there are. */
#include "base/sized.h"
#include "scene/scene.h"

/* The fewest moved objects for which the whole tree is fitted at once. */
#define CROWD 64u

detent_result detent__check_objects(const detent_scene *scene, const detent_object *objects, size_t count) {
    DT_TRY(scene && (objects || !count) ? DETENT_OK : DETENT_ERROR_NULL);
    for (size_t i = 0; i < count; i++) {
        uint32_t index;
        DT_TRY(detent__find_object(scene, objects[i], false, &index));
    }
    return DETENT_OK;
}

detent_result detent__find_owner(const detent_scene *scene, detent_object handle, uint32_t *index) {
    DT_TRY(detent__find_object(scene, handle, false, index));
    return dt_object_at(scene, *index)->instance == DT_NONE ? DETENT_OK : DETENT_ERROR_INSTANCE;
}

/* Gives the first of `count` objects, with its subtree marked as stale. Adds how many that has marked. */
static dt_object *begin_move(const detent_scene *scene, const detent_object *objects, size_t count,
                             size_t *stale) {
    uint32_t root = dt_pool_find(&scene->objects, objects->id);
    if (count > 2 * DT_AHEAD) {
        uint64_t ahead = objects[2 * DT_AHEAD].id; /* Only the lines that are written. */
        dt_object_prefetch(scene, ahead, offsetof(dt_object, stale), offsetof(dt_object, shut));
        dt_object_prefetch(scene, ahead, offsetof(dt_object, has_matrix), offsetof(dt_object, uses));
    }
    for (uint32_t at = root; at != DT_NONE;) {
        bool was_stale = dt_object_at(scene, at)->stale;
        dt_object_at(scene, at)->stale = true;
        *stale += !was_stale;
        at = dt_subtree_next(scene, root, at, !was_stale);
    }
    return dt_object_at(scene, root);
}

static bool heads_stale_subtree(const detent_scene *scene, uint32_t index) {
    const dt_object *object = dt_object_at(scene, index);
    return object->stale && (object->parent == DT_NONE || !dt_object_at(scene, object->parent)->stale);
}

/* Much of the scene is taken in the order of its memory, and its tree is fitted once. */
static void refresh_crowd(detent_scene *scene, size_t stale) {
    for (uint32_t root = 0; stale > 0 && root < scene->objects.count; root++) {
        dt_object_prefetch(scene, root + 2 * DT_AHEAD, 0, 1);
        if (!dt_pool_is_live(&scene->objects, root) || !heads_stale_subtree(scene, root)) {
            continue;
        }
        for (uint32_t at = root; at != DT_NONE;
             at = --stale ? dt_subtree_next(scene, root, at, true) : DT_NONE) {
            dt_object_prefetch(scene, at + DT_AHEAD, 0, sizeof(dt_object));
            dt_object_prefetch(scene, at - DT_AHEAD, 0, sizeof(dt_object));
            detent__index_note(&scene->index, at, detent__object_derive(scene, at));
        }
    }
    detent__index_refit(&scene->index);
}

/* Visits each object once, however the subtrees contain each other. `stale` is how many those hold. */
static void refresh_subtrees(detent_scene *scene, const detent_object *objects, size_t count, size_t stale) {
    if (stale > CROWD && stale > scene->objects.count / 8) {
        refresh_crowd(scene, stale);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t index = dt_pool_find(&scene->objects, objects[i].id);
        if (heads_stale_subtree(scene, index)) {
            detent__subtree_refresh(scene, index);
        }
    }
}

detent_result detent_objects_set_transforms(detent_scene *scene, const detent_object *objects,
                                            const detent_transform *transforms, size_t count) {
    DT_TRY(transforms || !count ? detent__check_objects(scene, objects, count) : DETENT_ERROR_NULL);
    for (size_t i = 0; i < count; i++) {
        DT_TRY(detent__transform_check(&transforms[i]));
    }
    size_t stale = 0;
    for (size_t i = 0; i < count; i++) {
        dt_object *object = begin_move(scene, objects + i, count - i, &stale);
        object->has_matrix = false;
        object->local.transform = transforms[i];
    }
    refresh_subtrees(scene, objects, count, stale);
    return DETENT_OK;
}

detent_result detent_object_set_transform(detent_scene *scene, detent_object object,
                                          const detent_transform *transform) {
    return detent_objects_set_transforms(scene, &object, transform, 1);
}

detent_result detent_objects_set_matrices(detent_scene *scene, const detent_object *objects,
                                          const detent_mat4 *matrices, size_t count) {
    DT_TRY(matrices || !count ? detent__check_objects(scene, objects, count) : DETENT_ERROR_NULL);
    for (size_t i = 0; i < count; i++) {
        DT_TRY(detent__mat4_finite(&matrices[i]) ? DETENT_OK : DETENT_ERROR_NOT_FINITE);
    }
    size_t stale = 0;
    for (size_t i = 0; i < count; i++) {
        dt_object *object = begin_move(scene, objects + i, count - i, &stale);
        object->has_matrix = true;
        object->local.matrix = detent__affine_from_mat4(&matrices[i]);
    }
    refresh_subtrees(scene, objects, count, stale);
    return DETENT_OK;
}

detent_result detent_object_set_matrix(detent_scene *scene, detent_object object, const detent_mat4 *matrix) {
    return detent_objects_set_matrices(scene, &object, matrix, 1);
}

/* The way up is no longer than the subtree is large, so a walk through that sets the limit. Moving the
 * subtree costs as much anyway. */
static bool lies_below(const detent_scene *scene, uint32_t index, uint32_t root) {
    uint32_t depth = dt_object_at(scene, root)->depth;
    for (uint32_t at = root; at != DT_NONE && dt_object_at(scene, index)->depth > depth;
         at = dt_subtree_next(scene, root, at, true)) {
        index = dt_object_at(scene, index)->parent;
    }
    return index == root;
}

detent_result detent_object_set_parent(detent_scene *scene, detent_object object, detent_object parent) {
    uint32_t index;
    uint32_t above = DT_NONE;
    DT_TRY(detent__find_owner(scene, object, &index));
    DT_TRY(parent.id ? detent__find_owner(scene, parent, &above) : DETENT_OK);
    DT_TRY(above != DT_NONE && lies_below(scene, above, index) ? DETENT_ERROR_CYCLE : DETENT_OK);
    detent__object_unlink(scene, index);
    detent__object_link(scene, index, above);
    detent__subtree_refresh(scene, index);
    return DETENT_OK;
}

/* Number 0 is the object itself, and the others are its instances. */
static uint32_t member_of(const detent_scene *scene, uint32_t owner, size_t number) {
    const dt_object *object = dt_object_at(scene, owner);
    return number == 0 ? owner : number <= object->instance_count ? object->instances[number - 1] : DT_NONE;
}

detent_result detent_object_set_mesh(detent_scene *scene, detent_object object, detent_mesh mesh,
                                     detent_mesh proxy) {
    uint32_t owner;
    uint32_t meshes[2];
    DT_TRY(detent__find_owner(scene, object, &owner));
    DT_TRY(detent__find_mesh(scene, mesh, true, &meshes[DT_DRAWN]));
    DT_TRY(detent__find_mesh(scene, proxy, true, &meshes[DT_PROXY]));
    for (uint32_t i = 0, member; (member = member_of(scene, owner, i)) != DT_NONE; i++) {
        detent__object_use(scene, member, DT_DRAWN, meshes[DT_DRAWN]);
        detent__object_use(scene, member, DT_PROXY, meshes[DT_PROXY]);
        detent__object_refresh(scene, member);
    }
    return DETENT_OK;
}

detent_result detent_object_set_layers(detent_scene *scene, detent_object object, uint32_t layers) {
    uint32_t owner;
    DT_TRY(detent__find_owner(scene, object, &owner));
    for (uint32_t i = 0, member; (member = member_of(scene, owner, i)) != DT_NONE; i++) {
        dt_object_at(scene, member)->layers = layers ? layers : 1;
    }
    scene->revision++;
    return DETENT_OK;
}

detent_result detent_object_set_sockets(detent_scene *scene, detent_object object,
                                        const detent_socket *sockets, size_t count) {
    uint32_t owner;
    DT_TRY(detent__find_owner(scene, object, &owner));
    DT_TRY(detent__sockets_replace(&dt_object_at(scene, owner)->sockets, &scene->memory, sockets, count));
    for (uint32_t i = 0, member; (member = member_of(scene, owner, i)) != DT_NONE; i++) {
        detent__object_refresh(scene, member);
    }
    return DETENT_OK;
}

/* Stops at an object that they make no difference to. */
static void pass_flags_down(detent_scene *scene, uint32_t root) {
    for (uint32_t at = root; at != DT_NONE;) {
        const dt_object *object = dt_object_at(scene, at);
        uint32_t shut = object->shut;
        int8_t side = object->side;
        detent__object_refresh(scene, at);
        at = dt_subtree_next(scene, root, at, object->shut != shut || object->side != side);
    }
}

detent_result detent_object_set_flags(detent_scene *scene, detent_object object, uint32_t flags) {
    uint32_t index;
    DT_TRY(detent__find_object(scene, object, false, &index));
    DT_TRY(dt_flags_are_valid(flags) ? DETENT_OK : DETENT_ERROR_VALUE);
    if (dt_object_at(scene, index)->flags != flags) {
        dt_object_at(scene, index)->flags = flags;
        scene->revision++;
        pass_flags_down(scene, index);
    }
    return DETENT_OK;
}

detent_result detent_object_instance(const detent_scene *scene, detent_object object, size_t index,
                                     detent_object *instance) {
    uint32_t owner;
    DT_TRY(instance ? detent__find_object(scene, object, false, &owner) : DETENT_ERROR_NULL);
    DT_TRY(index < dt_object_at(scene, owner)->instance_count ? DETENT_OK : DETENT_ERROR_INDEX);
    *instance = dt_object_handle(scene, dt_object_at(scene, owner)->instances[index]);
    return DETENT_OK;
}

detent_result detent_object_get(const detent_scene *scene, detent_object object, detent_object_info *info) {
    uint32_t index;
    DT_TRY(detent__find_object(scene, object, false, &index));
    DT_TRY(dt_check_sized(info));
    const dt_object *o = dt_object_at(scene, index);
    dt_object_prefetch(scene, index + DT_AHEAD, 0, offsetof(dt_object, berth));
    dt_affine pose = dt_object_pose(o);
    detent_object_info found =
        DETENT_DESC(detent_object_info, .flags = o->flags, .layers = o->layers, .instance = o->instance,
                    .instance_count = o->instance_count, .host_id = o->host_id,
                    .mesh = dt_mesh_handle(scene, o->uses[DT_DRAWN].mesh),
                    .proxy = dt_mesh_handle(scene, o->uses[DT_PROXY].mesh),
                    .parent = dt_object_handle(scene, o->parent), .world = detent__affine_to_mat4(&pose));
    found.transform = o->has_matrix ? detent__affine_to_transform(&o->local.matrix) : o->local.transform;
    dt_write_sized(info, &found, sizeof found);
    return DETENT_OK;
}
