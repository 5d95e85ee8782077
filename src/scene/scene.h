/* The scene's meshes and objects. World matrices and boxes are brought up to date by each change, never
 * later. */
#ifndef DT_SCENE_H
#define DT_SCENE_H

#include "detent/scene.h"
#include "geometry/kernels.h"
#include "scene/index.h"
#include "topology/survey.h"

/* One block: the sockets, then their names. */
typedef struct dt_sockets {
    size_t bytes, count;
    detent_socket items[];
} dt_sockets;

/* An object uses a mesh in one of two roles. A use is the object's index times two, plus the role. */
enum {
    DT_DRAWN,
    DT_PROXY
};

typedef struct dt_mesh_entry {
    dt_slot slot;
    dt_mesh *mesh;
    dt_sockets *sockets;
    uint32_t first_use;
} dt_mesh_entry;

typedef struct dt_use {
    uint32_t mesh, previous, next;
} dt_use;

#define DT_SUBTREE_FLAGS ((uint32_t)(DETENT_OBJECT_HIDDEN | DETENT_OBJECT_NO_TARGET))
#define DT_SIDE_FLAGS ((uint32_t)(DETENT_OBJECT_FRONT_ONLY | DETENT_OBJECT_BACK_ONLY))
/* Beside the public flags: its world matrix leaves it no area, or puts it out of range. */
#define DT_OBJECT_UNUSABLE (1u << 31)

/* What a walk of the hierarchy reads comes first, within one cache line. */
typedef struct dt_object {
    dt_slot slot;
    uint32_t parent, first_child, next;
    uint32_t depth;
    bool stale;
    uint32_t shut; /* Its own subtree flags and those of its ancestors. */
    uint32_t layers;
    dt_mesh *drawn;   /* Null for an object that has instances. */
    dt_mesh *snapped; /* Its proxy, or else `drawn`. */
    uint64_t host_id;
    uint32_t instance;
    bool flat;       /* Its matrix takes the direction `lost` to nothing, and all else into the plane across
                        `normal`. */
    bool only_moved; /* Its matrix neither turns nor scales. */
    int8_t side;     /* 1 if only the fronts of its faces show, -1 if only their backs, else 0. */
    /* From its mesh's floats, which are measured from that mesh's origin. See also dt_object_pose(). */
    dt_affine world;
    dt_affine inverse;
    double reach;  /* The largest world coordinate of its origin and its meshes. */
    double shrink; /* No step in the world is longer in its own space than so many times. */
    double size;   /* The diagonal of `snapped` in the world. */
    detent_vec3 lost, normal;
    detent_vec3 origin; /* Its own, in the world. */

    uint32_t previous;
    uint32_t flags;
    bool instanced, has_matrix;
    union {
        detent_transform transform;
        dt_affine matrix;
    } local;
    dt_use uses[2];
    dt_sockets *sockets;
    uint32_t *instances;
    size_t instance_count, instance_capacity;
    dt_berth berth;
} dt_object;

struct detent_scene {
    dt_memory memory;
    const dt_kernels *kernels;
    dt_pool meshes;
    dt_pool objects;
    dt_index index;
    double largest;    /* The greatest size that any of its objects has had. */
    uint64_t revision; /* Rises with every change but a move. */
    void (*run_tasks)(void *user, detent_task task, void *work, size_t count);
    void *task_user;
    dt_object *const
        *overrides; /* Only in a snapshot's view: by index, null or what stands for the object. */
};

static inline dt_object *dt_object_at(const detent_scene *scene, uint32_t index) {
    if (scene->overrides && scene->overrides[index]) {
        return scene->overrides[index];
    }
    return (dt_object *)scene->objects.items + index;
}

/* Objects are too large for the processor to see a pass over them coming, so passes look this far ahead. */
#define DT_AHEAD 6

/* Starts loading those bytes of an object. `slot` is an index, or a handle's id. It need not be in use. */
DT_INLINE void dt_object_prefetch(const detent_scene *scene, uint64_t slot, size_t from, size_t to) {
    dt_prefetch_item(scene->objects.items, slot & ((1u << DT_POOL_INDEX_BITS) - 1), sizeof(dt_object), from,
                     to);
}

/* The same for its head and its pose in its parent's space. */
DT_INLINE void dt_object_prefetch_local(const detent_scene *scene, uint64_t slot) {
    dt_object_prefetch(scene, slot, 0, 1);
    dt_object_prefetch(scene, slot, offsetof(dt_object, flags), offsetof(dt_object, berth));
}

static inline bool dt_flags_are_valid(uint32_t flags) {
    return !(flags & ~(DT_SUBTREE_FLAGS | DT_SIDE_FLAGS)) && (flags & DT_SIDE_FLAGS) != DT_SIDE_FLAGS;
}

/* Its pose in its parent's space. */
static inline dt_affine dt_object_local(const dt_object *object) {
    return object->has_matrix ? object->local.matrix
                              : detent__affine_from_transform(&object->local.transform);
}

/* From an object's own space to the world: that of its children, its sockets and its host. */
static inline dt_affine dt_object_pose(const dt_object *object) {
    return (dt_affine){{object->world.axis[0], object->world.axis[1], object->world.axis[2]}, object->origin};
}

static inline detent_vec3 dt_object_point(const dt_object *object, detent_vec3 point) {
    return dt_add(dt_affine_vector(&object->world, point), object->origin);
}

/* A line of sight in an object's space, to tell which side of a triangle it meets. A flat object is seen
 * along the direction that it has lost. */
static inline detent_vec3 dt_sight_in_object(const dt_object *object, detent_vec3 sight) {
    return object->flat ? dt_scale(object->lost, dt_dot(object->normal, sight))
                        : dt_affine_vector(&object->inverse, sight);
}

/* From a mesh's floats to the world, where it stands at `pose`. The mesh may be null. */
static inline dt_affine dt_mesh_world(const dt_mesh *mesh, dt_affine pose) {
    if (mesh && dt_largest(mesh->tree.soup.origin) > 0) {
        pose.origin = dt_affine_point(&pose, mesh->tree.soup.origin);
    }
    return pose;
}

/* The inverse of dt_object_pose(). */
static inline dt_affine dt_object_unpose(const dt_object *object) {
    dt_affine inverse = object->inverse;
    if (object->snapped && dt_largest(object->snapped->tree.soup.origin) > 0) {
        inverse.origin = dt_negate(dt_affine_vector(&inverse, object->origin));
    }
    return inverse;
}

static inline dt_mesh_entry *dt_mesh_entry_at(const detent_scene *scene, uint32_t index) {
    return (dt_mesh_entry *)scene->meshes.items + index;
}

static inline detent_object dt_object_handle(const detent_scene *scene, uint32_t index) {
    return (detent_object){dt_pool_id(&scene->objects, index)};
}

static inline detent_mesh dt_mesh_handle(const detent_scene *scene, uint32_t index) {
    return (detent_mesh){dt_pool_id(&scene->meshes, index)};
}

/* Null if the mesh was removed, or has nothing finite. */
static inline dt_mesh *dt_mesh_if_any(const detent_scene *scene, detent_mesh handle) {
    uint32_t index = dt_pool_find(&scene->meshes, handle.id);
    dt_mesh *mesh = index != DT_NONE ? dt_mesh_entry_at(scene, index)->mesh : NULL;
    return mesh && !dt_box_is_empty(mesh->tree.box) ? mesh : NULL;
}

/* Each gives DETENT_ERROR_NULL or _STALE_HANDLE. With `optional`, an empty handle is DT_NONE. */
detent_result detent__find_object(const detent_scene *scene, detent_object handle, bool optional,
                                  uint32_t *index);
detent_result detent__find_mesh(const detent_scene *scene, detent_mesh handle, bool optional,
                                uint32_t *index);

/* As detent__find_object, and DETENT_ERROR_INSTANCE for an instance. */
detent_result detent__find_owner(const detent_scene *scene, detent_object handle, uint32_t *index);
detent_result detent__check_objects(const detent_scene *scene, const detent_object *objects, size_t count);

/* The object after `at` in the subtree of `root`, parents first; without `descend`, after the subtree of
 * `at`. */
static inline uint32_t dt_subtree_next(const detent_scene *scene, uint32_t root, uint32_t at, bool descend) {
    const dt_object *object = dt_object_at(scene, at);
    if (at != root) { /* Relatives were mostly added one after the other, and a walk meets them either way. */
        dt_object_prefetch(scene, at + 4 * DT_AHEAD, 0, 1);
        dt_object_prefetch(scene, at - 4 * DT_AHEAD, 0, 1);
    }
    if (descend && object->first_child != DT_NONE) {
        return object->first_child;
    }
    for (; at != root; at = object->parent, object = dt_object_at(scene, at)) {
        if (object->next != DT_NONE) {
            return object->next;
        }
        dt_object_prefetch(scene, at - 4 * DT_AHEAD, 0, 1);
    }
    return DT_NONE;
}

/* A fixed order of objects, by what the host knows of them before where the scene keeps them. */
static inline bool dt_object_before(const detent_scene *scene, uint32_t a, uint32_t b) {
    const dt_object *one = dt_object_at(scene, a);
    const dt_object *other = dt_object_at(scene, b);
    if (one->host_id != other->host_id) {
        return one->host_id < other->host_id;
    }
    return one->instance != other->instance ? one->instance < other->instance : a < b;
}

void detent__object_link(detent_scene *scene, uint32_t index, uint32_t parent);
void detent__object_unlink(detent_scene *scene, uint32_t index);
/* `mesh` may be DT_NONE. */
void detent__object_use(detent_scene *scene, uint32_t index, unsigned role, uint32_t mesh);
/* Works out all that follows from one object's own fields and its parent, and returns its boxes. */
dt_extent detent__object_derive(detent_scene *scene, uint32_t index);
/* The same, and the scene's tree follows. */
void detent__object_refresh(detent_scene *scene, uint32_t index);
void detent__subtree_refresh(detent_scene *scene, uint32_t root);
/* Frees what an object holds. */
void detent__object_clear(detent_scene *scene, dt_object *object);

/* Errors: DETENT_ERROR_NULL, _NOT_FINITE, _VALUE, _OUT_OF_MEMORY. */
detent_result detent__sockets_replace(dt_sockets **sockets, dt_memory *memory, const detent_socket *items,
                                      size_t count);
void detent__sockets_destroy(dt_sockets *sockets, dt_memory *memory);
/* Socket i of those of a mesh and then an object, either of which may be DT_NONE; null after the last. */
const detent_socket *detent__socket_at(const detent_scene *scene, uint32_t mesh, uint32_t object, size_t i);
/* A socket's orientation under a world matrix: it keeps the way it faces, also in a mirror. */
detent_quat detent__socket_rotation(const detent_socket *socket, const dt_affine *world);

static inline const detent_socket *dt_object_socket(const detent_scene *scene, uint32_t index, size_t i) {
    const dt_object *object = dt_object_at(scene, index);
    return object->instanced ? NULL : detent__socket_at(scene, object->uses[DT_DRAWN].mesh, index, i);
}

#endif
