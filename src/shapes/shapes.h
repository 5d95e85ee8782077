/* The geometry of a selection as it stood when a drag began. Only detent__shapes_add allocates. */
#ifndef DT_SHAPES_H
#define DT_SHAPES_H

#include "base/math.h"
#include "scene/selector.h"

/* One object of the selection. One whose mesh has since been removed has no geometry. */
typedef struct dt_shape {
    detent_object object;    /* May be none. */
    detent_mesh mesh;        /* Its own. */
    detent_mesh snapped;     /* Its proxy if it has one, else its own. */
    dt_affine world;         /* From its mesh's floats. */
    detent_vec3 mesh_origin; /* Where those are measured from, in the object's space. */
    uint32_t owner;          /* Which selected thing it is part of. Those of one are consecutive. */
} dt_shape;

/* A point of the object's own space, such as a socket, in the world. */
static inline detent_vec3 dt_shape_point(const dt_shape *shape, detent_vec3 point) {
    return dt_affine_point(&shape->world, dt_sub(point, shape->mesh_origin));
}

/* Zero is empty; set `count` to 0 to use it again. */
typedef struct dt_shapes {
    dt_shape *items;
    size_t count;
    size_t capacity;
} dt_shapes;

/* The shape of a mesh that stands at `pose`. A mesh that is not in the scene has no geometry. */
dt_shape detent__shape_of_mesh(const detent_scene *scene, detent_mesh mesh, dt_affine pose);

/* Consecutive shapes: those of one selected object, or all. */
typedef struct dt_shape_span {
    const detent_scene *scene;
    const dt_shape *items;
    size_t count;
} dt_shape_span;

/*
 * Appends what has geometry or sockets in an object's subtree, but for what is hidden below it, or marked as
 * no target below it. The object is taken to stand at `world`, or if that is null where it does. Errors:
 * DETENT_ERROR_STALE_HANDLE, _OUT_OF_MEMORY.
 */
detent_result detent__shapes_add(dt_shapes *shapes, dt_memory *memory, const detent_scene *scene,
                                 detent_object object, const dt_affine *world);
/* Appends a mesh that is no object yet. Errors: as above. */
detent_result detent__shapes_add_mesh(dt_shapes *shapes, dt_memory *memory, const detent_scene *scene,
                                      detent_mesh mesh, const dt_affine *world);
void detent__shapes_destroy(dt_shapes *shapes, dt_memory *memory);

/* Each of these returns false, or an empty box, if the shapes have no such point. Points are in the world. */

/* Among those whose squared distance is less than `square`. */
bool detent__shapes_nearest_vertex(dt_shape_span shapes, detent_vec3 to, double square, detent_vec3 *vertex);
/* Among the corners and side centres of each shape's own box. */
bool detent__shapes_nearest_bounds_point(dt_shape_span shapes, detent_vec3 to, detent_vec3 *point);
bool detent__shapes_nearest_socket(dt_shape_span shapes, detent_vec3 to, detent_vec3 *position,
                                   detent_quat *rotation);
/* The least dot(direction, vertex - from). */
bool detent__shapes_lowest(dt_shape_span shapes, detent_vec3 from, detent_vec3 direction, double *level);
/* The exact range of dot(axes[i], vertex - from), in coordinate i. */
detent_box detent__shapes_bounds(dt_shape_span shapes, detent_vec3 from, const detent_vec3 axes[3]);
/* Widens such a range by the shapes that detent__shapes_add would append. Errors: DETENT_ERROR_STALE_HANDLE.
 */
detent_result detent__shapes_widen(const detent_scene *scene, detent_object object, const dt_affine *world,
                                   detent_vec3 from, const detent_vec3 axes[3], detent_box *range);

/*
 * Receives a target with geometry, the range of its own box's corners as in detent__shapes_bounds, and the
 * square of its gap. Returns the greatest such square that is still wanted.
 */
typedef double (*dt_neighbor_callback)(void *user, detent_object object, detent_box range, double square);

/* Calls back, roughly the nearest first, for the targets that are within `margin` of `around` along all
 * `axes`. */
void detent__shapes_neighbors(const detent_scene *scene, detent_scratch *scratch, const dt_selector *selector,
                              detent_vec3 from, const detent_vec3 axes[3], detent_box around, double margin,
                              dt_neighbor_callback report, void *user);

#endif
