/* A height field: its samples in a mesh's extras, and the same surface as triangles for other programs. */
#include "modeling/volume.h"

#include "base/capacity.h"
#include "base/encoding.h"
#include "base/points.h"

#include <stdlib.h>

static bool is_valid(const document_terrain *t) {
    return t->columns >= 2 && t->rows >= 2 && (uint64_t)t->columns * t->rows <= LIMIT_CELLS &&
           isnormal((float)t->spacing_x) && isnormal((float)t->spacing_z) && t->spacing_x > 0 &&
           t->spacing_z > 0;
}

/* In floats, as the library places it. */
static detent_vec3 sample(const document_terrain *t, uint32_t index) {
    uint32_t column = index % t->columns, row = index / t->columns;
    return (detent_vec3){(float)column * (float)t->spacing_x, t->heights[index],
                         (float)row * (float)t->spacing_z};
}

/* The two triangles of each cell, but for those at a hole. */
static void each_triangle(const document_terrain *t,
                          void (*visit)(void *, const document_terrain *, const uint32_t *), void *user) {
    for (uint32_t row = 0; row + 1 < t->rows; row++)
        for (uint32_t i = row * t->columns; i + 1 < (row + 1) * t->columns; i++) {
            const uint32_t pair[2][3] = {{i, i + t->columns, i + 1},
                                         {i + 1, i + t->columns, i + t->columns + 1}};
            for (size_t k = 0; k < 2; k++)
                if (isfinite(t->heights[pair[k][0]]) && isfinite(t->heights[pair[k][1]]) &&
                    isfinite(t->heights[pair[k][2]]))
                    visit(user, t, pair[k]);
        }
}

static void include_triangle(void *user, const document_terrain *t, const uint32_t *corners) {
    for (size_t k = 0; k < 3; k++)
        box_include(user, sample(t, corners[k]));
}

bool terrain_read(const json_t *data, volume *out) {
    double spacing[2] = {0};
    size_t size = 0;
    json_get_numbers(data, "spacing", spacing, 2);
    out->memory = base64_decode(json_get_text(data, "heights"), &size);
    document_terrain t = {.columns = (uint32_t)json_get_index(data, "columns"),
                          .rows = (uint32_t)json_get_index(data, "rows"),
                          .spacing_x = spacing[0],
                          .spacing_z = spacing[1],
                          .heights = out->memory};
    if (!t.heights || !is_valid(&t) || size != (size_t)t.columns * t.rows * sizeof *t.heights)
        return false;
    out->desc =
        DETENT_DESC(detent_mesh_desc, .topology = DETENT_HEIGHT_FIELD, .heights = t.heights,
                    .counts = {t.columns, 1, t.rows}, .spacing = {(float)spacing[0], 1, (float)spacing[1]});
    out->bounds = box_empty();
    each_triangle(&t, include_triangle, &out->bounds);
    return true;
}

/* Each vertex's normal gathers those of its triangles. */
static void add_triangle(void *user, const document_terrain *t, const uint32_t *corners) {
    builder *b = user;
    builder_triangle(b, corners[0], corners[1], corners[2]);
    detent_vec3 normal =
        vec_unit(vec_area(sample(t, corners[0]), sample(t, corners[1]), sample(t, corners[2])));
    for (size_t k = 0; !b->failed && k < 3; k++)
        vec_store(b->normals.items, corners[k], vec_add(vec_at(b->normals.items, corners[k]), normal));
}

json_t *terrain_build(const document_terrain *t, builder *b, document_error *error) {
    if (!t->heights || !is_valid(t)) {
        document_fail(error, "terrain needs from 2 x 2 to %llu heights and a spacing above 0", LIMIT_CELLS);
        return NULL;
    }
    uint32_t count = t->columns * t->rows;
    for (uint32_t i = 0; i < count; i++) {
        detent_vec3 p = sample(t, i);
        b->color = t->colors ? t->colors + 4 * (size_t)i : NULL;
        builder_vertex(b, (detent_vec3){p.x, isfinite(p.y) ? p.y : 0, p.z}, (detent_vec3){0, 1e-6, 0},
                       (detent_vec2){p.x, p.z});
    }
    each_triangle(t, add_triangle, b);
    char *heights = base64_encode("", t->heights, count * sizeof *t->heights);
    json_t *data = json_pack("{sisis[ff]ss}", "columns", (int)t->columns, "rows", (int)t->rows, "spacing",
                             t->spacing_x, t->spacing_z, "heights", heights);
    free(heights);
    if (!data)
        document_fail_memory(error);
    return data;
}
