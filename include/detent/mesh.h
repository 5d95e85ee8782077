/** Meshes: the geometry that objects share. Triangles, polygons, lines, points, terrain and voxels. */
#ifndef DETENT_MESH_H
#define DETENT_MESH_H

#include "detent/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/** An index of snap targets. See scene.h. */
typedef struct detent_scene detent_scene;

/** The most vertices, and the most triangles, lines and points, that one mesh may have. */
#define DETENT_MAX_MESH_ELEMENTS (1u << 28)

/** The most corners that a polygon may have if it is not convex. */
#define DETENT_MAX_CONCAVE_CORNERS 16384u

/** What the data of a mesh describes. */
typedef enum detent_topology {
    DETENT_TRIANGLES = 0, /**< Three corners each. */
    DETENT_POLYGONS = 1,  /**< `polygon_sizes` corners each, convex or not. The edges are their outlines. */
    DETENT_LINES = 2,     /**< Two corners each. They offer vertices and edges, and hide nothing. */
    DETENT_POINTS = 3,    /**< One corner each. They hide nothing. */
    DETENT_HEIGHT_FIELD = 4,              /**< Terrain: `heights` over local X and Z. */
    DETENT_VOXELS = 5,                    /**< The outer faces of `voxels`, each a square polygon. */
    DETENT_TOPOLOGY_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_topology;

/**
 * The data of a mesh, in its own space. Fields that its topology does not name are ignored. A triangle
 * without area is skipped, and so is anything with a coordinate that is not finite or is beyond 1e18.
 */
typedef struct detent_mesh_desc {
    uint32_t size;            /**< Set by DETENT_INIT. */
    detent_topology topology; /**< Default: triangles. */

    const void *positions; /**< The first vertex's x, y and z, as floats or doubles. */
    size_t vertex_count;   /**< How many vertices. */
    size_t vertex_stride;  /**< Bytes from one vertex to the next. Default: three coordinates. */
    const void *indices;   /**< The vertex of each corner. Null: the vertices in order. */
    size_t index_count;    /**< How many indices; a multiple of the corners of one primitive. */
    size_t index_size;     /**< Bytes of one index, 2 or 4. Default: 4. */

    const uint32_t *polygon_sizes; /**< Corners of each polygon; one of 1 is a point, one of 2 a line. */
    size_t polygon_count;          /**< How many polygons. Their sizes must add up to the corners. */

    /**
     * Height field: sample (x, z) is `heights[z * counts[0] + x]` and lies at (x, height, z) times `spacing`;
     * NaN makes a hole. Cell (x, z) is number c = z * (counts[0] - 1) + x. Its triangles, 2c and 2c + 1, are
     * (x, z), (x, z + 1), (x + 1, z) and (x + 1, z), (x, z + 1), (x + 1, z + 1).
     */
    const float *heights;
    /**
     * Voxels: cell (x, y, z) is number c = (z * counts[1] + y) * counts[0] + x, is solid if `voxels[c]` is
     * not 0, and spans from (x, y, z) to (x + 1, y + 1, z + 1) times `spacing`. Its faces are numbered from
     * 6c, in the order -X, +X, -Y, +Y, -Z, +Z.
     */
    const uint8_t *voxels;
    uint32_t counts[3]; /**< Samples or cells along X, Y and Z. A height field ignores counts[1]. */
    float spacing[3];   /**< Along X, Y and Z, above 0. Default: 1. */

    /**
     * Use `positions` and `indices` in place instead of copying them. They must stay unchanged until
     * `release` is called, but for a change that detent_mesh_deform() follows before the next query. Only
     * triangles in one part can be used in place; all else is copied, and released before the call returns.
     */
    bool borrow;
    /** Optional, with `borrow`. Called once when the data is no longer read; not if the call fails. */
    void (*release)(void *user);
    void *user; /**< Passed to `release`. */

    /**
     * Further data of the same mesh, such as the next primitive of a glTF mesh; null for none. Parts may
     * differ in topology (triangles, polygons, lines, points) and layout. They weld together and are always
     * copied; only the first part's `release` is called. Vertices and primitives are numbered on through the
     * parts.
     */
    const struct detent_mesh_desc *next;

    /**
     * Added to every position, in doubles. With it, floats stay precise far from the origin of the mesh's
     * space, as a map tile's must. A proxy is used only if its origin is that of its object's mesh.
     */
    detent_vec3 origin;
    /**
     * Bytes of one coordinate of `positions`: 4 for floats or 8 for doubles. Default: 4. Doubles are always
     * copied, to floats that are measured from `origin`, or if that is zero and they are far from it, from a
     * round point among them. They keep about 1e-7 of the mesh's size, wherever the mesh is. If this is
     * left at 0 and the data is plainly doubles, it is refused with DETENT_ERROR_VALUE.
     */
    uint64_t coordinate_size;
} detent_mesh_desc;

/**
 * Adds a mesh, in one pass over its data; its tree is built later, only where queries go.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _NOT_FINITE, _VALUE, _INDEX, _LIMIT, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_mesh_add(detent_scene *scene, const detent_mesh_desc *desc,
                                         detent_mesh *mesh);

/** Replaces a mesh's data; its objects and sockets stay. Errors: as detent_mesh_add(), and _STALE_HANDLE. */
DETENT_API detent_result detent_mesh_update(detent_scene *scene, detent_mesh mesh,
                                            const detent_mesh_desc *desc);

/**
 * Gives the same vertices new positions and refits the tree instead of building it again. A mesh that borrows
 * its data goes on to borrow `positions`, which may be the same array; any other copies them. They are floats
 * or doubles as in the first part, and `stride` 0 means packed. A height field's vertices are its samples.
 * Polygons keep the triangles that they were cut into, and one that was skipped stays so; for those and for
 * voxels use detent_mesh_update(). Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _VALUE (another count of
 * vertices, or a bad stride).
 */
DETENT_API detent_result detent_mesh_deform(detent_scene *scene, detent_mesh mesh, const void *positions,
                                            size_t vertex_count, size_t stride);

/**
 * As detent_mesh_deform(), when only the `count` vertices listed in `vertices` have moved. `positions` is
 * still the whole array, of which a mesh that copies reads only those vertices. Only the tree around them is
 * refitted, unless the mesh's bounds change, or it is borrowed and a whole triangle has moved. List every
 * copy of a vertex that is to stay welded. Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _INDEX, _VALUE (a bad
 * stride).
 */
DETENT_API detent_result detent_mesh_move_vertices(detent_scene *scene, detent_mesh mesh,
                                                   const void *positions, size_t stride,
                                                   const uint32_t *vertices, size_t count);

/** Removes a mesh. Its objects stay, without geometry. Errors: DETENT_ERROR_NULL, _STALE_HANDLE. */
DETENT_API detent_result detent_mesh_remove(detent_scene *scene, detent_mesh mesh);

/** A mesh as snapping sees it. */
typedef struct detent_mesh_info {
    uint32_t size;     /**< Set by DETENT_INIT. */
    size_t vertices;   /**< Welded: a cube of 24 drawing vertices has 8. */
    size_t edges;      /**< Unique, without those inside a flat region: a cube has 12. */
    size_t triangles;  /**< Those with area. A polygon counts with the triangles it is cut into. */
    detent_box bounds; /**< In the mesh's own space, around all finite triangles, with area or not. */
} detent_mesh_info;

/**
 * Counts a mesh's elements and gives its bounds. This visits all of it.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _STALE_HANDLE, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_mesh_measure(const detent_scene *scene, detent_mesh mesh,
                                             detent_mesh_info *info);

/**
 * Lists the face that a primitive belongs to: the polygon itself, or all triangles joined to that one by flat
 * edges and T-junctions. Writes up to `capacity` of the host's primitive numbers, ascending, and sets `count`
 * to how many there are. Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _INDEX, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_mesh_face(const detent_scene *scene, detent_mesh mesh, uint32_t primitive,
                                          uint32_t *primitives, size_t capacity, size_t *count);

/** A named point with an orientation. It faces along its local +Z; its local +Y is its up. */
typedef struct detent_socket {
    const char *name;     /**< Copied. Null is the empty name. */
    detent_vec3 position; /**< In the space of the mesh or object that has it. */
    detent_quat rotation; /**< In that space too. No turn is (0, 0, 0, 1). */
} detent_socket;

/**
 * Replaces the sockets that every object with this mesh offers. They are copied.
 * Errors: DETENT_ERROR_NULL, _STALE_HANDLE, _NOT_FINITE, _VALUE, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_mesh_set_sockets(detent_scene *scene, detent_mesh mesh,
                                                 const detent_socket *sockets, size_t count);

#ifdef __cplusplus
}
#endif

#endif
