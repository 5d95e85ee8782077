/* Height fields and voxel volumes as soups. */
#include "base/sized.h"
#include "geometry/soup.h"

static detent_result read_spacing(const detent_mesh_desc *desc, float spacing[3]) {
    for (int axis = 0; axis < 3; axis++) {
        if (!isfinite(desc->spacing[axis]) || desc->spacing[axis] < 0) {
            return DETENT_ERROR_VALUE;
        }
        spacing[axis] = desc->spacing[axis] > 0 ? desc->spacing[axis] : 1;
    }
    return DETENT_OK;
}

static void put_position(dt_soup *soup, uint32_t vertex, const float at[3], const float spacing[3]) {
    const float position[3] = {at[0] * spacing[0], at[1] * spacing[1], at[2] * spacing[2]};
    detent__soup_set_positions(soup, vertex, position, 1, sizeof position);
}

detent_result detent__soup_from_heights(dt_soup *soup, dt_memory *memory, const detent_mesh_desc *desc) {
    uint32_t columns = desc->counts[0];
    uint32_t rows = desc->counts[2];
    float spacing[3];
    DT_TRY(read_spacing(desc, spacing));
    DT_TRY(columns < 2 || rows < 2 ? DETENT_ERROR_VALUE : desc->heights ? DETENT_OK : DETENT_ERROR_NULL);
    uint64_t cells = (uint64_t)(columns - 1) * (rows - 1);
    DT_TRY(detent__soup_allocate(soup, memory, (uint64_t)columns * rows, 2 * cells, false));
    soup->has_faces = true;
    for (uint32_t z = 0, vertex = 0, triangle = 0; z < rows; z++) {
        for (uint32_t x = 0; x < columns; x++, vertex++) {
            put_position(soup, vertex, (const float[3]){(float)x, desc->heights[vertex], (float)z}, spacing);
            if (x + 1 < columns && z + 1 < rows) {
                dt_soup_put(soup, triangle++, vertex, vertex + columns, vertex + 1, 0, 0);
                dt_soup_put(soup, triangle++, vertex + 1, vertex + columns, vertex + columns + 1, 0, 0);
            }
        }
    }
    return DETENT_OK;
}

/* One bit for each side of a cell that is solid within and empty without. */
static unsigned outer_sides(const detent_mesh_desc *desc, uint32_t cell, const uint32_t at[3]) {
    unsigned sides = 0;
    uint32_t step = 1;
    for (int axis = 0; axis < 3 && desc->voxels[cell]; axis++) {
        sides |= (unsigned)(at[axis] == 0 || !desc->voxels[cell - step]) << 2 * axis;
        sides |= (unsigned)(at[axis] + 1 == desc->counts[axis] || !desc->voxels[cell + step])
                 << (2 * axis + 1);
        step *= desc->counts[axis];
    }
    return sides;
}

static void put_voxel_side(dt_soup *soup, uint32_t face, uint32_t source, const uint32_t at[3],
                           const float spacing[3]) {
    uint32_t axis = source % 6 / 2;
    uint32_t high = source % 2;
    for (uint32_t k = 0; k < 4; k++) {
        float corner[3] = {(float)at[0], (float)at[1], (float)at[2]};
        corner[axis] += (float)high;
        corner[(axis + 2 - high) % 3] += (float)(k == 1 || k == 2);
        corner[(axis + 1 + high) % 3] += (float)(k >= 2);
        put_position(soup, 4 * face + k, corner, spacing);
    }
    dt_soup_put(soup, 2 * face, 4 * face, 4 * face + 1, 4 * face + 2, DT_TRAIT_GIVEN | 3, source);
    dt_soup_put(soup, 2 * face + 1, 4 * face, 4 * face + 2, 4 * face + 3, DT_TRAIT_GIVEN | 6, source);
}

/* Counts the outer faces, and writes them if there is a soup. */
static uint32_t list_voxel_sides(dt_soup *soup, const detent_mesh_desc *desc, const float spacing[3]) {
    uint32_t faces = 0;
    uint32_t cell = 0;
    uint32_t at[3];
    for (at[2] = 0; at[2] < desc->counts[2]; at[2]++) {
        for (at[1] = 0; at[1] < desc->counts[1]; at[1]++) {
            for (at[0] = 0; at[0] < desc->counts[0]; at[0]++, cell++) {
                for (unsigned sides = outer_sides(desc, cell, at), side = 0; sides; sides >>= 1, side++) {
                    if (soup && (sides & 1)) {
                        put_voxel_side(soup, faces, 6 * cell + side, at, spacing);
                    }
                    faces += sides & 1;
                }
            }
        }
    }
    return faces;
}

detent_result detent__soup_from_voxels(dt_soup *soup, dt_memory *memory, const detent_mesh_desc *desc) {
    float spacing[3];
    DT_TRY(read_spacing(desc, spacing));
    double cells = (double)desc->counts[0] * desc->counts[1] * desc->counts[2];
    DT_TRY(cells == 0 ? DETENT_ERROR_VALUE : desc->voxels ? DETENT_OK : DETENT_ERROR_NULL);
    DT_TRY(cells > DETENT_MAX_MESH_ELEMENTS ? DETENT_ERROR_LIMIT : DETENT_OK);
    uint64_t faces = list_voxel_sides(NULL, desc, spacing);
    DT_TRY(detent__soup_allocate(soup, memory, 4 * faces, 2 * faces, true));
    soup->has_faces = true;
    list_voxel_sides(soup, desc, spacing);
    return DETENT_OK;
}
