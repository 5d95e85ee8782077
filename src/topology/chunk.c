/* Welds the triangles of one chunk, and finds what lies across their edges. */
#include "topology/chunk.h"

#include "base/sized.h"

/* Buckets are slabs of space, so many welding distances thick, at a slant that no grid shares. */
#define SLAB_WELDS 12.0

static double slab_of(const dt_chunk *chunk, detent_vec3 point) {
    return dt_dot(chunk->slope, point) + chunk->offset;
}

static size_t bucket_of(const dt_chunk *chunk, double slab) {
    return (size_t)(int64_t)slab % DT_COUNT(chunk->buckets);
}

DT_INLINE uint32_t find_in_bucket(const dt_chunk *chunk, size_t bucket, dt_f4 point) {
    uint32_t v = chunk->buckets[bucket];
    while (v != DT_NO_CORNER && dt_equal4(dt_load3(chunk->vertices[v].at), point) != 15) {
        v = chunk->vertices[v].next;
    }
    return v;
}

uint32_t detent__chunk_find(const dt_chunk *chunk, const dt_mesh *mesh, uint32_t vertex) {
    detent_vec3 at = dt_soup_position(&mesh->tree.soup, vertex);
    for (int side = 0; side < 2; side++) {
        size_t bucket = bucket_of(chunk, slab_of(chunk, at) + (side - 0.5) / SLAB_WELDS);
        for (uint32_t v = chunk->buckets[bucket]; v != DT_NO_CORNER; v = chunk->vertices[v].next) {
            if (dt_within(dt_read_position(chunk->vertices[v].at), at, DT_SURE_WELDS * mesh->weld)) {
                return v;
            }
        }
    }
    return DT_NO_CORNER;
}

/* For a corner in a new place: the vertex that it joins, or DT_NO_CORNER. Sets `unsure` if one is near. */
static uint32_t join_near(dt_chunk *chunk, size_t bucket, detent_vec3 point, double weld, bool *unsure) {
    for (uint32_t v = chunk->buckets[bucket]; v != DT_NO_CORNER; v = chunk->vertices[v].next) {
        dt_chunk_vertex *vertex = &chunk->vertices[v];
        detent_vec3 at = dt_read_position(vertex->at);
        if (dt_within(at, point, DT_SURE_WELDS * weld)) {
            vertex->unsure |= !vertex->inside; /* A corner that is not here might come between them. */
            return v;
        }
        if (dt_within(at, point, DT_UNSURE_WELDS * weld)) {
            *unsure = vertex->unsure = true;
        }
    }
    return DT_NO_CORNER;
}

static uint32_t vertex_at(dt_chunk *chunk, const dt_mesh *mesh, uint32_t index) {
    dt_f4 point = dt_soup_load(&mesh->tree.soup, index);
    detent_vec3 at = dt_soup_position(&mesh->tree.soup, index);
    double slab = slab_of(chunk, at);
    size_t bucket = bucket_of(chunk, slab);
    uint32_t v = find_in_bucket(chunk, bucket, point);
    if (v != DT_NO_CORNER) {
        return v;
    }
    bool unsure = false;
    size_t below = bucket_of(chunk, slab - DT_UNSURE_WELDS / SLAB_WELDS);
    size_t above = bucket_of(chunk, slab + DT_UNSURE_WELDS / SLAB_WELDS);
    v = join_near(chunk, below, at, mesh->weld, &unsure);
    if (v == DT_NO_CORNER && above != below) {
        v = join_near(chunk, above, at, mesh->weld, &unsure);
    }
    if (v == DT_NO_CORNER) {
        v = chunk->vertex_count++;
        chunk->vertices[v] = (dt_chunk_vertex){
            {(float)at.x, (float)at.y, (float)at.z},     index, DT_NO_CORNER, chunk->buckets[bucket],
            dt_bounds_hold(dt_chunk_cube(chunk), point), unsure};
        chunk->buckets[bucket] = (uint16_t)v;
    }
    return v;
}

static void set_normal(dt_chunk *chunk, const dt_mesh *mesh, uint32_t t, const detent_vec3 at[3]) {
    detent_vec3 cross = dt_triangle_cross(at);
    double longest = 0;
    DT_UNROLL for (int k = 0; k < 3; k++) {
        detent_vec3 edge = dt_sub(at[k], at[k == 2 ? 0 : k + 1]);
        longest = dt_max(longest, dt_dot(edge, edge));
    }
    double scale = chunk->triangles[t].given ? 0 : 1 / dt_length(cross);
    chunk->normals[0][t] = (float)(cross.x * scale);
    chunk->normals[1][t] = (float)(cross.y * scale);
    chunk->normals[2][t] = (float)(cross.z * scale);
    /* A shift of a corner tilts it by that over its height. So thin a one may be turned over by welding. */
    double per_height = longest * scale * scale;
    double shift = 0.7 * 0x1p-20 * mesh->tree.magnitude;
    chunk->triangles[t].splinter = longest * per_height > 100 && dt_is_splinter(at);
    bool thin = 16 * mesh->weld * mesh->weld * per_height > 1;
    chunk->normals[3][t] = thin ? 5 : (float)(shift * shift * per_height);
}

/* DT_TWIN_FLAT and _SMOOTH, for two corners that name one edge. Their normals mostly settle both. */
static unsigned bend_between(const dt_chunk *chunk, const dt_mesh *mesh, uint32_t one, uint32_t other) {
    float sign = dt_vertex_of(chunk, one) == dt_vertex_of(chunk, other) ? -1.0f : 1.0f;
    float square = 0;
    DT_UNROLL for (int axis = 0; axis < 3; axis++) {
        float gap = chunk->normals[axis][one / 4] - sign * chunk->normals[axis][other / 4];
        square += gap * gap;
    }
    float doubt = chunk->normals[3][one / 4] + chunk->normals[3][other / 4];
    const float flat = (float)(DT_FLAT_SINE * DT_FLAT_SINE);
    if (square > 1.01f * flat && square > doubt) {
        bool splinter = chunk->triangles[one / 4].splinter | chunk->triangles[other / 4].splinter;
        return square < (float)(1.9 * (1 - DT_CREASE_COSINE)) && !splinter ? DT_TWIN_SMOOTH : 0;
    }
    bool is_flat = (square < 0.99f * flat && doubt < 1) ||
                   detent__half_edges_flat(mesh, dt_half_edge_of(chunk, one), dt_half_edge_of(chunk, other));
    return is_flat ? DT_TWIN_FLAT : 0;
}

static uint16_t *twin_of(dt_chunk *chunk, uint32_t corner) {
    return &chunk->triangles[corner / 4].twins[corner % 4];
}

/* `first` is the first corner that named the edge. Three sharers, or two of unlike kinds, are for the tree.
 */
static void pair_corners(dt_chunk *chunk, const dt_mesh *mesh, uint32_t first, uint32_t corner) {
    unsigned held = dt_twin_of(chunk, first);
    bool given = chunk->triangles[corner / 4].given;
    if (held == DT_TWIN_NOTHING && given == chunk->triangles[first / 4].given) {
        unsigned bend = given ? 0 : bend_between(chunk, mesh, first, corner);
        *twin_of(chunk, first) = (uint16_t)(corner | bend);
        *twin_of(chunk, corner) = (uint16_t)(first | bend);
        return;
    }
    if (held < DT_TWIN_NOTHING) {
        *twin_of(chunk, held & DT_TWIN_CORNER) = DT_TWIN_UNKNOWN;
    }
    *twin_of(chunk, first) = *twin_of(chunk, corner) = DT_TWIN_UNKNOWN;
}

/* Each edge is filed under the later of its vertices, which keeps even a hub's list short. */
static void find_twins(dt_chunk *chunk, const dt_mesh *mesh) {
    uint16_t filed[3 * DT_CHUNK_TRIANGLES];
    struct {
        uint16_t other, next;
    } edges[4 * DT_CHUNK_TRIANGLES];
    memset(filed, 0xff, chunk->vertex_count * sizeof *filed);
    for (uint32_t t = 0; t < chunk->count; t++) {
        dt_chunk_triangle *triangle = &chunk->triangles[t];
        unsigned outline = triangle->given ? dt_soup_traits(&mesh->tree.soup, triangle->number) : 7;
        DT_UNROLL for (uint32_t k = 0; k < 3; k++) {
            uint16_t a = triangle->vertices[k];
            uint16_t b = triangle->vertices[k == 2 ? 0 : k + 1];
            if (!(outline >> k & 1) || a == b) {
                triangle->twins[k] = DT_TWIN_INNER;
                continue;
            }
            /* Either end has all the sharers, if it is inside. */
            if (!(chunk->vertices[a].inside | chunk->vertices[b].inside) | chunk->vertices[a].unsure |
                chunk->vertices[b].unsure) {
                triangle->twins[k] = DT_TWIN_UNKNOWN;
                continue;
            }
            uint16_t *list = &filed[a < b ? b : a];
            uint16_t other = a < b ? a : b;
            uint32_t first = *list;
            while (first != DT_NO_CORNER && edges[first].other != other) {
                first = edges[first].next;
            }
            if (first != DT_NO_CORNER) {
                pair_corners(chunk, mesh, first, 4 * t + k);
                continue;
            }
            triangle->twins[k] = DT_TWIN_NOTHING;
            edges[4 * t + k].other = other;
            edges[4 * t + k].next = *list;
            *list = (uint16_t)(4 * t + k);
        }
    }
}

void detent__chunk_weld(dt_chunk *chunk, const dt_mesh *mesh) {
    chunk->slope =
        dt_scale(dt_vec3(0.4173, 0.5521, 0.7191), mesh->weld > 0 ? 1 / (SLAB_WELDS * mesh->weld) : 0);
    chunk->offset = 1 - dt_dot(chunk->slope, mesh->tree.box.min);
    chunk->vertex_count = 0;
    memset(chunk->buckets, 0xff, sizeof chunk->buckets);
    memset(chunk->by_number, 0xff, sizeof chunk->by_number);
    /* Most corners have the number of one that came just before. */
    struct {
        uint32_t index, vertex;
    } recent[256];
    memset(recent, 0xff, sizeof recent);
    uint32_t count = 0;
    for (uint32_t i = 0; i < chunk->count; i++) {
        dt_triangle triangle;
        if (!dt_mesh_live(mesh, chunk->triangles[i].number, &triangle)) {
            continue;
        }
        dt_chunk_triangle *kept = &chunk->triangles[count];
        kept->number = chunk->triangles[i].number;
        kept->given = dt_soup_traits(&mesh->tree.soup, kept->number) != 0;
        chunk->by_number[dt_place_of_number(chunk, kept->number)] = (uint16_t)count;
        set_normal(chunk, mesh, count, triangle.at);
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t index = triangle.vertices[k];
            uint32_t slot = index * 0x9e3779b1u >> 24;
            if (recent[slot].index != index) {
                recent[slot].index = index;
                recent[slot].vertex = vertex_at(chunk, mesh, index);
            }
            uint32_t v = recent[slot].vertex;
            dt_chunk_vertex *vertex = &chunk->vertices[v];
            kept->vertices[k] = (uint16_t)v;
            kept->next[k] = vertex->first;
            vertex->first = (uint16_t)(4 * count + k);
            vertex->lowest = index < vertex->lowest ? index : vertex->lowest;
        }
        count++;
    }
    chunk->count = count;
    find_twins(chunk, mesh);
}
