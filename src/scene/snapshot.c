/*
 * The view is a shallow copy of the scene, so handles, meshes and the order of ties are the scene's own.
 * Moved objects are overridden by copies, and a small tree of those copies stands beside the scene's tree.
 * The leaf where an object is now also leads to its copy, which at worst is then searched twice.
 */
#include "scene/snapshot.h"

#include "base/sized.h"

typedef struct dt_saved_pose {
    detent_object object;
    dt_affine local;
} dt_saved_pose;

typedef struct dt_object_copy {
    dt_object object;
    uint32_t original;
} dt_object_copy;

detent_result detent__snapshot_save(dt_snapshot *snapshot, dt_memory *memory, const detent_scene *scene,
                                    detent_object object) {
    uint32_t index = dt_pool_find(&scene->objects, object.id);
    if (index == DT_NONE) {
        return DETENT_OK;
    }
    if (!DT_RESERVE(memory, snapshot->poses, snapshot->capacity, snapshot->count + 1)) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    snapshot->poses[snapshot->count++] = (dt_saved_pose){object, dt_object_local(dt_object_at(scene, index))};
    return DETENT_OK;
}

static dt_object_copy *copy_at(const dt_snapshot *snapshot, uint32_t slot) {
    return dt_pool_at(&snapshot->copies, slot);
}

/* The index of a saved pose's object, or DT_NONE if that is gone or still has the pose. */
static uint32_t moved_since(const detent_scene *scene, const dt_saved_pose *pose) {
    uint32_t index = dt_pool_find(&scene->objects, pose->object.id);
    if (index == DT_NONE) {
        return DT_NONE;
    }
    dt_affine now = dt_object_local(dt_object_at(scene, index));
    return dt_affine_equal(&now, &pose->local) ? DT_NONE : index;
}

/* The copies move as their pool grows, so until all are made an override only marks its object as copied. */
static detent_result copy_subtree(dt_snapshot *snapshot, dt_memory *memory, const detent_scene *scene,
                                  uint32_t root) {
    size_t known = snapshot->override_capacity;
    if (!detent__reserve(memory, &snapshot->overrides, &snapshot->override_capacity, scene->objects.count,
                         sizeof(dt_object *))) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    memset(snapshot->overrides + known, 0, (snapshot->override_capacity - known) * sizeof(dt_object *));
    for (uint32_t at = root; at != DT_NONE;) {
        bool is_new = !snapshot->overrides[at];
        if (is_new) {
            DT_TRY(detent__pool_reserve(&snapshot->copies, memory, 1));
            snapshot->overrides[at] = dt_object_at(scene, at);
            *copy_at(snapshot, detent__pool_take(&snapshot->copies)) =
                (dt_object_copy){*snapshot->overrides[at], at};
        }
        at = dt_subtree_next(scene, root, at, is_new);
    }
    return DETENT_OK;
}

/* Gives the copies the saved poses, and works out their world matrices and boxes, parents first. */
static void pose_copies(dt_snapshot *snapshot, const detent_scene *scene) {
    for (size_t i = 0; i < snapshot->count; i++) {
        uint32_t index = moved_since(scene, &snapshot->poses[i]);
        if (index != DT_NONE) {
            snapshot->overrides[index]->has_matrix = true;
            snapshot->overrides[index]->local.matrix = snapshot->poses[i].local;
        }
    }
    for (uint32_t slot = 0; slot < snapshot->copies.count; slot++) {
        uint32_t root = copy_at(snapshot, slot)->original;
        uint32_t parent = copy_at(snapshot, slot)->object.parent;
        if (parent != DT_NONE && snapshot->overrides[parent]) {
            continue;
        }
        for (uint32_t at = root; at != DT_NONE; at = dt_subtree_next(scene, root, at, true)) {
            uint32_t own = (uint32_t)((dt_object_copy *)snapshot->overrides[at] - copy_at(snapshot, 0));
            detent__index_move(&snapshot->index, own, detent__object_derive(&snapshot->view, at));
        }
    }
}

detent_result detent__snapshot_view(dt_snapshot *snapshot, dt_memory *memory, const detent_scene *scene,
                                    const detent_scene **view) {
    dt_pool *copies = &snapshot->copies;
    for (uint32_t slot = 0; slot < copies->count; slot++) {
        snapshot->overrides[copy_at(snapshot, slot)->original] = NULL;
    }
    *copies = (dt_pool){copies->items, sizeof(dt_object_copy), copies->capacity, .first_free = DT_NONE};
    for (size_t i = 0; i < snapshot->count; i++) {
        uint32_t index = moved_since(scene, &snapshot->poses[i]);
        DT_TRY(index == DT_NONE ? DETENT_OK : copy_subtree(snapshot, memory, scene, index));
    }
    *view = scene;
    if (copies->count == 0) {
        return DETENT_OK;
    }
    snapshot->index.objects = copies;
    snapshot->index.berth_offset = scene->index.berth_offset;
    /* The spare leaves pay for the branch that joins the two trees. */
    if (!detent__index_reserve(&snapshot->index, memory, copies->count + DT_LANES)) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    for (uint32_t slot = 0; slot < copies->count; slot++) {
        dt_object_copy *copy = copy_at(snapshot, slot);
        copy->object.berth.branch = NULL;
        snapshot->overrides[copy->original] = &copy->object;
    }
    snapshot->view = *scene;
    snapshot->view.overrides = snapshot->overrides;
    pose_copies(snapshot, scene);
    detent__index_rebuild(&snapshot->index);
    for (uint32_t slot = 0; slot < copies->count; slot++) {
        const dt_object_copy *copy = copy_at(snapshot, slot);
        copy->object.berth.branch->node.links[copy->object.berth.lane] = dt_object_link(copy->original);
    }
    detent__index_join(&snapshot->index, &scene->index);
    snapshot->view.index = snapshot->index;
    *view = &snapshot->view;
    return DETENT_OK;
}

void detent__snapshot_destroy(dt_snapshot *snapshot, dt_memory *memory) {
    DT_RELEASE(memory, snapshot->poses, snapshot->capacity);
    detent__release(memory, snapshot->overrides, snapshot->override_capacity, sizeof(dt_object *));
    detent__index_destroy(&snapshot->index, memory);
    detent__pool_destroy(&snapshot->copies, memory);
}
