/**
 * The scene: an index of snap targets that the host keeps in step with its own world.
 *
 * Calls that take a `const detent_scene *` are queries. Any number may run at once, each with its own
 * scratch, while no other call on that scene does. A query always sees the current transforms.
 */
#ifndef DETENT_SCENE_H
#define DETENT_SCENE_H

#include "detent/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The most objects, instances included, that one scene may have. */
#define DETENT_MAX_OBJECTS (1u << 26)

/** One piece of work for the host's threads. */
typedef void (*detent_task)(void *work, size_t index);

/** How a scene gets memory and threads. */
typedef struct detent_scene_desc {
    uint32_t size;                     /**< Set by DETENT_INIT. */
    const detent_allocator *allocator; /**< Copied. Default: malloc and free. */
    /**
     * Optional, used by detent_scene_prepare() alone. Must call `task(work, i)` once for each i below
     * `count`, on any threads, and return when all have ended.
     */
    void (*run_tasks)(void *user, detent_task task, void *work, size_t count);
    void *task_user; /**< Passed to `run_tasks`. */
} detent_scene_desc;

/** Makes an empty scene. `desc` may be null. Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _VALUE, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_scene_create(const detent_scene_desc *desc, detent_scene **scene);

/** Frees a scene and releases what it borrowed. Null is ignored. */
DETENT_API void detent_scene_destroy(detent_scene *scene);

/**
 * Does ahead of need what queries would do on first use, through the task hook if there is one: it refines
 * the meshes' trees, and then finds their faces, circles and arcs. `budget` is about how many triangles to
 * refine (0: all); finding counts 16 for each, and can stop within a large face. It is a query, so snapping
 * may go on meanwhile. `done`, which may be null, says whether nothing is left. No final hit depends on it.
 * Errors: DETENT_ERROR_NULL, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_scene_prepare(const detent_scene *scene, size_t budget, bool *done);

/** The bytes that a scene holds from its allocator. 0 for null. */
DETENT_API size_t detent_scene_memory(const detent_scene *scene);

/** Frees all that queries have built and can build again. No answer changes. Null is ignored. */
DETENT_API void detent_scene_trim(detent_scene *scene);

/** The working memory of one query at a time. It fits any scene. */
typedef struct detent_scratch detent_scratch;

/** Makes a scratch. `allocator` may be null. Errors: DETENT_ERROR_NULL, _VALUE, _OUT_OF_MEMORY. */
DETENT_API detent_result detent_scratch_create(const detent_allocator *allocator, detent_scratch **scratch);

/** Frees a scratch. Null is ignored. */
DETENT_API void detent_scratch_destroy(detent_scratch *scratch);

/**
 * With either of the first two, an object and its subtree neither answer nor hide anything. With one of the
 * next two, the faces of the object and its instances are there only from one side, as in a renderer that
 * culls. The front of a triangle (a, b, c) is the side toward which (b - a) x (c - a) points, in its mesh's
 * space.
 */
typedef enum detent_object_flag {
    DETENT_OBJECT_HIDDEN = 1 << 0,     /**< Not shown. */
    DETENT_OBJECT_NO_TARGET = 1 << 1,  /**< Shown, but nothing to snap to: a skybox, a shadow mesh. */
    DETENT_OBJECT_FRONT_ONLY = 1 << 2, /**< A face is seen through from behind. */
    DETENT_OBJECT_BACK_ONLY = 1 << 3,  /**< A face is seen through from the front. Not with the one above. */
    DETENT_OBJECT_FLAG_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_object_flag;

/** An object to add. */
typedef struct detent_object_desc {
    uint32_t size;        /**< Set by DETENT_INIT. */
    uint32_t flags;       /**< detent_object_flag bits. */
    uint32_t layers;      /**< The layers it is on, one a bit. Default: the first, 1. */
    uint64_t host_id;     /**< Anything. Hits and filters report it. */
    detent_mesh mesh;     /**< Default: no geometry. */
    detent_mesh proxy;    /**< A simpler mesh that snapping uses in place of `mesh`. Default: none. */
    detent_object parent; /**< Default: none, so the transform is in the world. */
    /** In the parent's space; copied. Default: the identity. With two scales of zero, the object is no
     * target.
     */
    const detent_transform *transform;
    /** In place of `transform`, not beside it: any affine matrix, sheared or not; copied. */
    const detent_mat4 *matrix;
    /**
     * Shows the mesh once for each of these transforms, in the object's space, and not at the object itself;
     * copied. Each instance has a handle of its own, from detent_object_instance().
     */
    const detent_transform *instances;
    size_t instance_count; /**< How many instances. Default: none. */
} detent_object_desc;

/**
 * Adds an object. `object` may be null.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _STALE_HANDLE, _NOT_FINITE, _VALUE, _INSTANCE, _LIMIT,
 * _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_object_add(detent_scene *scene, const detent_object_desc *desc,
                                           detent_object *object);

/**
 * Adds all or none of `count` objects from an array of descriptions, whose stride is the first one's `size`.
 * `objects` may be null. Errors: as detent_object_add().
 */
DETENT_API detent_result detent_objects_add(detent_scene *scene, const detent_object_desc *descs,
                                            size_t count, detent_object *objects);

/**
 * Removes an object with its subtree, or one instance, whose number the last instance then takes.
 * Errors: DETENT_ERROR_NULL, _STALE_HANDLE.
 */
DETENT_API detent_result detent_object_remove(detent_scene *scene, detent_object object);

/** Removes all or none of `count` objects, which may repeat or contain each other. Errors: as for one. */
DETENT_API detent_result detent_objects_remove(detent_scene *scene, const detent_object *objects,
                                               size_t count);

/**
 * Sets a transform in the parent's space; it is kept bit for bit.
 * Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _NOT_FINITE, _VALUE (a zero quaternion).
 */
DETENT_API detent_result detent_object_set_transform(detent_scene *scene, detent_object object,
                                                     const detent_transform *transform);

/** Sets all or none of `count` transforms. Errors: as for one. */
DETENT_API detent_result detent_objects_set_transforms(detent_scene *scene, const detent_object *objects,
                                                       const detent_transform *transforms, size_t count);

/**
 * Sets an affine matrix in the parent's space, which for an object without a parent is the world.
 * Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _NOT_FINITE.
 */
DETENT_API detent_result detent_object_set_matrix(detent_scene *scene, detent_object object,
                                                  const detent_mat4 *matrix);

/** Sets all or none of `count` matrices. Errors: as for one. */
DETENT_API detent_result detent_objects_set_matrices(detent_scene *scene, const detent_object *objects,
                                                     const detent_mat4 *matrices, size_t count);

/**
 * Gives an object another parent, or none. It keeps its transform, now in the new parent's space.
 * Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _CYCLE, _INSTANCE.
 */
DETENT_API detent_result detent_object_set_parent(detent_scene *scene, detent_object object,
                                                  detent_object parent);

/** Sets an object's mesh and proxy; either may be none. Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _INSTANCE.
 */
DETENT_API detent_result detent_object_set_mesh(detent_scene *scene, detent_object object, detent_mesh mesh,
                                                detent_mesh proxy);

/** Sets an object's detent_object_flag bits. Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _VALUE. */
DETENT_API detent_result detent_object_set_flags(detent_scene *scene, detent_object object, uint32_t flags);

/**
 * Sets the layers of an object and its instances, but not of its children. 0 is the first layer.
 * Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _INSTANCE.
 */
DETENT_API detent_result detent_object_set_layers(detent_scene *scene, detent_object object, uint32_t layers);

/**
 * Replaces the sockets that an object, or each of its instances, offers beside those of its mesh. They are
 * copied. Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _NOT_FINITE, _VALUE, _INSTANCE, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_object_set_sockets(detent_scene *scene, detent_object object,
                                                   const detent_socket *sockets, size_t count);

/**
 * Makes an object instanced for good, with these instances; copied. Those it has already keep their handles
 * and flags. With none, its mesh is nowhere.
 * Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _NOT_FINITE, _VALUE, _INSTANCE, _LIMIT, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_object_set_instances(detent_scene *scene, detent_object object,
                                                     const detent_transform *transforms, size_t count);

/**
 * The handle of one instance. It acts as a child of the object: it can be moved, hidden, ignored and dragged.
 * Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _INDEX.
 */
DETENT_API detent_result detent_object_instance(const detent_scene *scene, detent_object object, size_t index,
                                                detent_object *instance);

/** The instance number of something that is no instance, and the number of a primitive or vertex that is
 * none. */
#define DETENT_NO_INDEX 0xffffffffu

/** An object as the scene holds it. */
typedef struct detent_object_info {
    uint32_t size;              /**< Set by DETENT_INIT. */
    uint32_t flags;             /**< Its own detent_object_flag bits. */
    uint32_t layers;            /**< The layers it is on. */
    uint32_t instance;          /**< Its number if it is an instance, else DETENT_NO_INDEX. */
    size_t instance_count;      /**< How many instances it has. */
    uint64_t host_id;           /**< For an instance, that of its object. */
    detent_mesh mesh;           /**< None if it was removed. */
    detent_mesh proxy;          /**< None if it was removed. */
    detent_object parent;       /**< For an instance, its object. */
    detent_transform transform; /**< As it was set, or the nearest to the matrix that was set. */
    detent_mat4 world;          /**< From its own space to the world. */
} detent_object_info;

/** Reads an object. Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _STALE_HANDLE. */
DETENT_API detent_result detent_object_get(const detent_scene *scene, detent_object object,
                                           detent_object_info *info);

/**
 * The exact world bounds of the vertices of some objects and their subtrees: of meshes and not proxies, with
 * what is no target but without what is hidden. They are empty if there is no geometry.
 * Errors: DETENT_ERROR_NULL, _STALE_HANDLE.
 */
DETENT_API detent_result detent_objects_bounds(const detent_scene *scene, const detent_object *objects,
                                               size_t count, detent_box *bounds);

/** Some vertices of a mesh. */
typedef struct detent_vertex_list {
    detent_mesh mesh;         /**< The mesh, in every object that shows it. A stale handle is passed over. */
    const uint32_t *vertices; /**< The host's numbers, in any order. List each copy of a welded vertex. */
    size_t count;             /**< How many. */
} detent_vertex_list;

/** Which objects a query sees. One that it does not see neither answers nor hides anything. */
typedef struct detent_filter {
    uint32_t size;               /**< Set by DETENT_INIT. */
    uint32_t layers;             /**< Only objects on one of these layers. Default: all. */
    const detent_object *ignore; /**< Not these, nor their subtrees. Stale handles are passed over. */
    size_t ignore_count;         /**< How many. */
    const detent_object *only;   /**< If `only_count` is above 0, nothing but these and their subtrees. */
    size_t only_count;           /**< How many. */
    /**
     * Optional: whether one object or instance counts, whatever it says of the parent. It may be asked
     * often, must answer alike throughout a query, and must neither change the scene nor use the scratch.
     */
    bool (*accept)(void *user, detent_object object, uint64_t host_id);
    void *user;       /**< Passed to `accept`. */
    bool non_targets; /**< Also see objects marked DETENT_OBJECT_NO_TARGET, as selection by click would. */
    /**
     * For a host that edits a mesh: the vertices that move. They, their edges and their triangles neither
     * answer nor hide, and the rest of the mesh does.
     */
    const detent_vertex_list *ignore_vertices;
    size_t ignore_vertices_count; /**< How many lists. */
} detent_filter;

#ifdef __cplusplus
}
#endif

#endif
