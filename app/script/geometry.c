/* The meshes that a script spells out. */
#include "script/player.h"

#include "base/points.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_VOXELS = 1 << 24
};

static void *allocate(player *p, size_t count, size_t size) {
    void *items = p->failed ? NULL : calloc(count + 1, size);
    if (!items)
        fail(p, "out of memory");
    return items;
}

static void failed_in_row(player *p, const char *key, size_t row) {
    p->failed = true;
    document_fail_in(&p->error, "\"%s\"[%zu]", key, row);
}

static bool read_float(const json_t *value, float *number, document_error *error) {
    if (!json_is_number(value) || fabs(json_number_value(value)) > FLT_MAX)
        return value_expected(error, "a number that fits a float", value);
    *number = (float)json_number_value(value);
    return true;
}

static bool read_index(const json_t *value, size_t count, uint32_t *index, document_error *error) {
    double number = json_is_number(value) ? json_number_value(value) : -1;
    if (number >= 0 && number < (double)count && number == floor(number)) {
        *index = (uint32_t)number;
        return true;
    }
    char what[64];
    (void)snprintf(what, sizeof what, "a whole number from 0 and below %zu", count);
    return value_expected(error, what, value);
}

/* The number of items in all rows, each of which has from `least` to `most`. */
static size_t count_items(player *p, const json_t *rows, const char *key, size_t least, size_t most) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(rows) && !p->failed; i++) {
        const json_t *row = json_array_get(rows, i);
        count += json_array_size(row);
        if (json_array_size(row) >= least && json_array_size(row) <= most)
            continue;
        char what[64];
        (void)snprintf(what, sizeof what, "a list of %zu%s numbers", least, most > least ? " or more" : "");
        value_expected(&p->error, what, row);
        failed_in_row(p, key, i);
    }
    return count;
}

static float *read_float_rows(player *p, const json_t *rows, const char *key, size_t width) {
    float *numbers = allocate(p, count_items(p, rows, key, width, width), sizeof(float));
    for (size_t i = 0; numbers && !p->failed && i < json_array_size(rows) * width; i++)
        if (!read_float(json_array_get(json_array_get(rows, i / width), i % width), &numbers[i], &p->error))
            failed_in_row(p, key, i / width);
    return numbers;
}

/* `count` is that of all rows' items together. */
static uint32_t *read_index_rows(player *p, const json_t *rows, const char *key, size_t count, size_t limit) {
    uint32_t *indices = allocate(p, count, sizeof(uint32_t)), *next = indices;
    for (size_t i = 0; indices && i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        for (size_t k = 0; k < json_array_size(row) && !p->failed; k++)
            if (!read_index(json_array_get(row, k), limit, next++, &p->error))
                failed_in_row(p, key, i);
    }
    return indices;
}

static document_mesh made(player *p, document_mesh mesh) {
    did_document(p, mesh != 0);
    return mesh;
}

static detent_vec3 exact_point(const json_t *points, size_t index) {
    const json_t *row = json_array_get(points, index);
    return (detent_vec3){json_number_value(json_array_get(row, 0)), json_number_value(json_array_get(row, 1)),
                         json_number_value(json_array_get(row, 2))};
}

/* Where rounding `points` to `positions` lost too much, measures those from their middle instead. */
static void keep_digits(player *p, const json_t *points, float *positions, detent_vec3 *origin) {
    detent_box box = box_empty();
    double loss = 0;
    for (size_t i = 0; i < json_array_size(points); i++) {
        box_include(&box, exact_point(points, i));
        loss = fmax(loss, vec_length(vec_sub(exact_point(points, i), vec_at(positions, i))));
    }
    if (!box_feels_loss(box, loss))
        return;
    if (origin) {
        *origin = vec_scale(vec_add(box.min, box.max), 0.5);
        for (size_t i = 0; i < json_array_size(points); i++)
            vec_store(positions, i, vec_sub(exact_point(points, i), *origin));
    } else if (p->options->remark) {
        char text[256];
        (void)snprintf(
            text, sizeof text,
            "\"positions\" near [%.9g, %.9g, %.9g] are rounded by up to %.2g: with \"instances\" or a "
            "\"proxy\" they are floats. Give them near zero, with a \"translation\"",
            box.min.x, box.min.y, box.min.z, loss);
        p->options->remark(p->options->user, text);
    }
}

static document_mesh read_faces(player *p, const json_t *json, detent_vec3 *origin) {
    bool polygons = member(json, "polygons");
    const char *key = polygons ? "polygons" : "triangles";
    if (!member(json, "positions") || polygons == (member(json, "triangles") != NULL))
        fail(p, "\"positions\" go with either \"triangles\" or \"polygons\"");
    const json_t *points = read_list(p, json, "positions"), *faces = read_list(p, json, key);
    document_geometry geometry = {.vertex_count = json_array_size(points),
                                  .index_count = count_items(p, faces, key, 3, polygons ? SIZE_MAX : 3),
                                  .polygon_count = polygons ? json_array_size(faces) : 0};
    float *positions = read_float_rows(p, points, "positions", 3);
    uint32_t *indices = read_index_rows(p, faces, key, geometry.index_count, geometry.vertex_count);
    uint32_t *sizes = polygons ? allocate(p, geometry.polygon_count, sizeof(uint32_t)) : NULL;
    for (size_t i = 0; sizes && i < geometry.polygon_count; i++)
        sizes[i] = (uint32_t)json_array_size(json_array_get(faces, i));
    if (positions && !p->failed && geometry.index_count)
        keep_digits(p, points, positions, origin);
    geometry.positions = positions;
    geometry.indices = indices;
    geometry.polygon_sizes = sizes;
    document_mesh mesh =
        p->failed || !geometry.index_count ? 0 : made(p, document_make_mesh(p->doc, &geometry));
    free(positions);
    free(indices);
    free(sizes);
    return mesh;
}

static document_mesh read_terrain(player *p, json_t *json) {
    read_keys(p, json, "heights! spacing", "");
    const json_t *rows = read_list(p, json, "heights");
    size_t columns = json_array_size(json_array_get(rows, 0));
    double both = json_is_array(member(json, "spacing")) ? 1 : read_positive(p, json, "spacing", 1);
    detent_vec2 spacing = {both, both};
    if (json_is_array(member(json, "spacing")))
        spacing = read_vec2(p, json, "spacing", spacing);
    if (columns < 2 || json_array_size(rows) < 2)
        fail(p, "\"heights\": expected 2 or more rows of 2 or more numbers");
    float *heights = read_float_rows(p, rows, "heights", columns);
    document_terrain terrain = {.columns = (uint32_t)columns,
                                .rows = (uint32_t)json_array_size(rows),
                                .spacing_x = spacing.x,
                                .spacing_z = spacing.y,
                                .heights = heights};
    document_mesh mesh = p->failed ? 0 : made(p, document_make_terrain(p->doc, &terrain));
    free(heights);
    checked(p, "terrain", !p->failed);
    return mesh;
}

/* Sizes the volume to hold the solid cells, which are given as x, y and z in turn. */
static uint8_t *fill_volume(player *p, const uint32_t *solid, size_t count, uint32_t size[3]) {
    for (size_t i = 0; i < count; i++)
        if (solid[i] >= size[i % 3])
            size[i % 3] = solid[i] + 1;
    if ((double)size[0] * size[1] * size[2] > MOST_VOXELS)
        fail(p, "\"cells\": the volume around them has more than %d cells", MOST_VOXELS);
    uint8_t *cells = allocate(p, (size_t)size[0] * size[1] * size[2], 1);
    for (size_t i = 0; cells && i < count; i += 3)
        cells[((size_t)solid[i + 2] * size[1] + solid[i + 1]) * size[0] + solid[i]] = 1;
    return cells;
}

static document_mesh read_voxels(player *p, json_t *json) {
    read_keys(p, json, "cells! cell_size", "");
    const json_t *rows = read_list(p, json, "cells");
    document_voxels voxels = {.size = {1, 1, 1}, .cell_size = read_positive(p, json, "cell_size", 1)};
    size_t count = count_items(p, rows, "cells", 3, 3);
    uint32_t *solid = read_index_rows(p, rows, "cells", count, MOST_VOXELS);
    uint8_t *cells = solid && !p->failed ? fill_volume(p, solid, count, voxels.size) : NULL;
    voxels.cells = cells;
    document_mesh mesh = p->failed ? 0 : made(p, document_make_voxels(p->doc, &voxels));
    free(solid);
    free(cells);
    checked(p, "voxels", !p->failed);
    return mesh;
}

document_shape read_shape(player *p, const json_t *json) {
    const char *names[DOCUMENT_SHAPE_COUNT];
    for (size_t i = 0; i < DOCUMENT_SHAPE_COUNT; i++)
        names[i] = document_shape_name((document_shape)i);
    return (document_shape)read_word(p, json, "shape", &(word_list){names, DOCUMENT_SHAPE_COUNT}, 0);
}

static bool has_faces(const json_t *json) {
    return member(json, "positions") || member(json, "triangles") || member(json, "polygons");
}

static bool check_one_geometry(player *p, const json_t *json) {
    static const char *const keys[] = {"shape", "terrain", "voxels", "model", "widget", "grid"};
    const char *first = has_faces(json) ? "positions" : NULL;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (member(json, keys[i]) && first)
            return fail(p, "an object has \"%s\" or \"%s\", not both", first, keys[i]);
        first = member(json, keys[i]) ? keys[i] : first;
    }
    return true;
}

document_mesh read_mesh(player *p, json_t *json, detent_vec3 *origin) {
    if (p->failed || !check_one_geometry(p, json))
        return 0;
    if (member(json, "shape")) {
        document_shape shape = read_shape(p, json);
        return p->failed ? 0 : made(p, document_make_shape(p->doc, shape, NULL));
    }
    if (member(json, "terrain"))
        return read_terrain(p, member(json, "terrain"));
    if (member(json, "voxels"))
        return read_voxels(p, member(json, "voxels"));
    return has_faces(json) ? read_faces(p, json, origin) : 0;
}
