/*
 * The data of a mesh as numbered triangles, whatever it came as. A polygon is cut into pieces, a line is the
 * triangle (a, b, b) and a point is (a, a, a). Edge k of a triangle goes from its corner k to the next.
 */
#ifndef DT_SOUP_H
#define DT_SOUP_H

#include "base/math.h"
#include "base/memory.h"
#include "base/simd.h"
#include "detent/mesh.h"

/* A coordinate beyond this counts as not finite, so that a product of two fits a float. */
#define DT_MAX_COORDINATE 1e18f

/* The traits of a triangle. None: one of the host's own, whose edges depend on its neighbours. */
enum {
    DT_TRAIT_EDGES = 7, /* With DT_TRAIT_GIVEN: which of its edges are edges. */
    DT_TRAIT_GIVEN = 8, /* A piece of a polygon, a line or a point: it needs no area. */
    DT_TRAIT_VOID = 16  /* A piece of a polygon that is skipped. */
};

typedef struct dt_position_format {
    detent_vec3 shift; /* Added to each, to measure it from the soup's origin. */
    bool doubles;
} dt_position_format;

static inline size_t dt_packed_stride(dt_position_format format) {
    return format.doubles ? 3 * sizeof(double) : 3 * sizeof(float);
}

typedef struct dt_soup {
    const unsigned char *positions;
    size_t stride;
    const void *indices;
    uint32_t index_size; /* 2 or 4. Without indices 0, or DT_POINT_CLOUD. */
    uint32_t vertex_count;
    uint32_t count;
    bool has_faces, has_lines;
    bool owned;         /* Else the positions and indices are the host's. */
    uint8_t *traits;    /* Null: all none. */
    uint32_t *sources;  /* The host's primitive number of each triangle, ascending. Null: its own number. */
    detent_vec3 origin; /* Where the positions are measured from, in the space that the host knows. */
    dt_position_format given; /* How the host gives them, when it gives new ones. */
} dt_soup;

/* Triangle i is the point i. */
#define DT_POINT_CLOUD 1u

DT_INLINE void dt_soup_corners(const dt_soup *soup, uint32_t triangle, uint32_t corners[3]) {
    size_t first = 3 * (size_t)triangle;
    if (soup->index_size == 4) {
        memcpy(corners, (const char *)soup->indices + 4 * first, 12);
    } else if (soup->index_size == 2) {
        uint16_t narrow[3];
        memcpy(narrow, (const char *)soup->indices + 2 * first, sizeof narrow);
        corners[0] = narrow[0];
        corners[1] = narrow[1];
        corners[2] = narrow[2];
    } else {
        uint32_t step = soup->index_size != DT_POINT_CLOUD;
        corners[0] = step ? 3 * triangle : triangle;
        corners[1] = corners[0] + step;
        corners[2] = corners[1] + step;
    }
}

static inline bool dt_corners_fit(const dt_soup *soup, const uint32_t corners[3]) {
    return corners[0] < soup->vertex_count && corners[1] < soup->vertex_count &&
           corners[2] < soup->vertex_count;
}

DT_INLINE dt_f4 dt_soup_load(const dt_soup *soup, uint32_t vertex) {
    return dt_load3(soup->positions + vertex * soup->stride);
}

DT_INLINE detent_vec3 dt_read_position(const void *floats) {
    const unsigned char *from = floats;
    float x, y, z;
    memcpy(&x, from, sizeof x);
    memcpy(&y, from + sizeof x, sizeof y);
    memcpy(&z, from + 2 * sizeof x, sizeof z);
    return dt_vec3((double)x, (double)y, (double)z);
}

DT_INLINE detent_vec3 dt_soup_position(const dt_soup *soup, uint32_t vertex) {
    return dt_read_position(soup->positions + vertex * soup->stride);
}

static inline unsigned dt_soup_traits(const dt_soup *soup, uint32_t triangle) {
    return soup->traits ? soup->traits[triangle] : 0;
}

static inline uint32_t dt_soup_source(const dt_soup *soup, uint32_t triangle) {
    return soup->sources ? soup->sources[triangle] : triangle;
}

static inline bool dt_in_range(detent_vec3 p) {
    const double most = (double)DT_MAX_COORDINATE;
    return fabs(p.x) <= most && fabs(p.y) <= most && fabs(p.z) <= most;
}

typedef struct dt_triangle {
    detent_vec3 at[3];
    uint32_t vertices[3];
} dt_triangle;

/* Where the positions of a triangle's corners are. */
typedef struct dt_corners {
    const unsigned char *at[3];
} dt_corners;

DT_INLINE dt_corners dt_soup_corners_at(const dt_soup *soup, const uint32_t vertices[3]) {
    const unsigned char *first = soup->positions;
    return (dt_corners){{first + vertices[0] * soup->stride, first + vertices[1] * soup->stride,
                         first + vertices[2] * soup->stride}};
}

DT_INLINE dt_corners dt_soup_locate(const dt_soup *soup, uint32_t triangle) {
    uint32_t vertices[3];
    dt_soup_corners(soup, triangle, vertices);
    return dt_soup_corners_at(soup, vertices);
}

/* False if a corner is not finite. */
DT_INLINE bool dt_corners_read(dt_corners corners, detent_vec3 at[3]) {
    unsigned finite = 15;
    DT_UNROLL for (int k = 0; k < 3; k++) {
        finite &= dt_at_most4(dt_abs4(dt_load3(corners.at[k])), dt_splat4(DT_MAX_COORDINATE));
        at[k] = dt_read_position(corners.at[k]);
    }
    return finite == 15;
}

/* False if a corner is not finite. */
DT_INLINE bool dt_soup_triangle(const dt_soup *soup, uint32_t number, dt_triangle *triangle) {
    dt_soup_corners(soup, number, triangle->vertices);
    return dt_corners_read(dt_soup_corners_at(soup, triangle->vertices), triangle->at);
}

static inline detent_box dt_triangle_box(const detent_vec3 at[3]) {
    return dt_box_with(dt_box_with((detent_box){at[0], at[0]}, at[1]), at[2]);
}

/* Twice the area, along the normal. */
static inline detent_vec3 dt_triangle_cross(const detent_vec3 at[3]) {
    return dt_cross(dt_sub(at[1], at[0]), dt_sub(at[2], at[0]));
}

/*
 * Checks a description and makes its soup. The indices of plain triangles are left for the pass that sorts
 * them to check. Errors: as detent_mesh_add().
 */
detent_result detent__soup_init(dt_soup *soup, dt_memory *memory, const detent_mesh_desc *desc);
void detent__soup_destroy(dt_soup *soup, dt_memory *memory);

/* Overwrites positions of a soup that owns them, from `first` on. */
void detent__soup_set_positions(dt_soup *soup, size_t first, const void *positions, size_t count,
                                size_t stride);

/* The same for positions as the host gives them. */
void detent__soup_convert(dt_soup *soup, size_t first, const void *positions, size_t count, size_t stride,
                          dt_position_format format);
/* A round point among positions in doubles that are far from zero. Else zero. */
detent_vec3 detent__origin_for_doubles(const void *positions, size_t count, size_t stride);

/* Allocates the arrays of a soup, with 32-bit indices; with `mixed`, its traits too. */
detent_result detent__soup_allocate(dt_soup *soup, dt_memory *memory, uint64_t vertices, uint64_t triangles,
                                    bool mixed);

static inline void dt_soup_put(dt_soup *soup, uint32_t triangle, uint32_t a, uint32_t b, uint32_t c,
                               unsigned traits, uint32_t source) {
    uint32_t *corners = (uint32_t *)soup->indices + 3 * (size_t)triangle;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    if (soup->traits) {
        soup->traits[triangle] = (uint8_t)traits;
        soup->sources[triangle] = source;
    }
}

/* One corner of a polygon that is being cut. */
typedef struct dt_polygon_corner {
    uint32_t vertex;
    uint32_t previous, next;
    bool outline; /* The edge to the next corner is one of the polygon's. */
    detent_vec2 at;
} dt_polygon_corner;

/* Writes the `count - 2` pieces of a polygon, whose corners have their vertices, from triangle `first` on. */
detent_result detent__polygon_cut(dt_soup *soup, uint32_t first, uint32_t source, dt_polygon_corner *corners,
                                  uint32_t count);

detent_result detent__soup_from_heights(dt_soup *soup, dt_memory *memory, const detent_mesh_desc *desc);
detent_result detent__soup_from_voxels(dt_soup *soup, dt_memory *memory, const detent_mesh_desc *desc);

#endif
