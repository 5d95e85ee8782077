/* A voxel volume: its cells in a mesh's extras, and its outer faces as triangles for other programs. */
#include "modeling/volume.h"

#include "base/capacity.h"
#include "base/encoding.h"
#include "base/points.h"

#include <stdlib.h>

/* 0 if the volume is invalid. */
static size_t cell_count(const document_voxels *v) {
    double count = (double)v->size[0] * v->size[1] * v->size[2];
    return v->cells && count <= LIMIT_CELLS && isnormal((float)v->cell_size) && v->cell_size > 0
               ? (size_t)count
               : 0;
}

static size_t stride_along(const document_voxels *v, int axis) {
    return axis == 0 ? 1 : axis == 1 ? v->size[0] : (size_t)v->size[0] * v->size[1];
}

static size_t coordinate(const document_voxels *v, size_t cell, int axis) {
    return cell / stride_along(v, axis) % v->size[axis];
}

/* In floats, as the library places it. */
static detent_box cell_box(const document_voxels *v, size_t cell) {
    float side = (float)v->cell_size;
    float x = (float)coordinate(v, cell, 0), y = (float)coordinate(v, cell, 1),
          z = (float)coordinate(v, cell, 2);
    return (detent_box){{x * side, y * side, z * side}, {(x + 1) * side, (y + 1) * side, (z + 1) * side}};
}

static bool is_outer(const document_voxels *v, size_t cell, int side) {
    int axis = side / 2;
    if (side % 2)
        return coordinate(v, cell, axis) + 1 == v->size[axis] || !v->cells[cell + stride_along(v, axis)];
    return coordinate(v, cell, axis) == 0 || !v->cells[cell - stride_along(v, axis)];
}

bool voxels_read(const json_t *data, volume *out) {
    size_t count = 0;
    out->memory = data ? base64_decode(json_get_text(data, "cells"), &count) : NULL;
    document_voxels v = {.cell_size = json_get_number(data, "cell_size", 0), .cells = out->memory};
    for (size_t axis = 0; axis < 3; axis++)
        v.size[axis] = (uint32_t)json_as_index(json_array_get(json_object_get(data, "size"), axis));
    if (!v.cells || !count || count != cell_count(&v))
        return false;
    float side = (float)v.cell_size;
    out->desc = DETENT_DESC(detent_mesh_desc, .topology = DETENT_VOXELS, .voxels = v.cells,
                            .counts = {v.size[0], v.size[1], v.size[2]}, .spacing = {side, side, side});
    out->bounds = box_empty();
    for (size_t cell = 0; cell < count; cell++)
        if (v.cells[cell]) {
            detent_box box = cell_box(&v, cell);
            box_include(&out->bounds, box.min);
            box_include(&out->bounds, box.max);
        }
    return true;
}

json_t *voxels_build(const document_voxels *v, builder *b, document_error *error) {
    size_t count = cell_count(v);
    if (!count) {
        document_fail(error, "voxels need from 1 to %llu cells and a cell size above 0", LIMIT_CELLS);
        return NULL;
    }
    for (size_t cell = 0; cell < count; cell++)
        for (int side = 0; v->cells[cell] && side < 6; side++) {
            b->color = v->palette ? v->palette + 4 * (size_t)v->cells[cell] : NULL;
            if (is_outer(v, cell, side))
                builder_box_side(b, cell_box(v, cell), side);
        }
    char *cells = base64_encode("", v->cells, count);
    json_t *data = json_pack("{s[iii]sfss}", "size", (int)v->size[0], (int)v->size[1], (int)v->size[2],
                             "cell_size", v->cell_size, "cells", cells);
    free(cells);
    if (!data)
        document_fail_memory(error);
    return data;
}
