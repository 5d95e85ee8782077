/* Gathers the triangles that a body is found from. A dense mesh is read once and thinned. */
#include "fit/body.h"

#define WHOLE_TRIANGLES 16384u /* A mesh of up to so many is taken whole. */
#define LARGE_QUOTA 2048u
#define BORDER_QUOTA 256u /* For each side of the box. */
#define SPREAD_QUOTA 2048u
#define LARGE_SHARE (1.0 / 16) /* Of the mesh's size. */

static void put_triangle(dt_triangles *sample, const detent_vec3 at[3], const dt_affine *placed,
                         bool mirrored) {
    for (int k = 0; k < 3; k++) {
        sample->points[sample->count++] = dt_affine_point(placed, at[mirrored ? 2 - k : k]);
    }
}

static bool reserve_triangles(dt_triangles *sample, dt_memory *memory, size_t count) {
    return DT_RESERVE(memory, sample->points, sample->capacity, sample->count + 3 * count);
}

typedef struct thinning {
    dt_f4 min, max, large;
    uint32_t large_left;
    uint32_t border_left[6];
    unsigned open_borders; /* Those with some quota left, one a bit. */
} thinning;

static thinning begin_thinning(detent_box box) {
    thinning t = {.min = dt_make4((float)box.min.x, (float)box.min.y, (float)box.min.z, 0),
                  .max = dt_make4((float)box.max.x, (float)box.max.y, (float)box.max.z, 0),
                  .large = dt_splat4((float)(dt_largest(dt_sub(box.max, box.min)) * LARGE_SHARE)),
                  .large_left = LARGE_QUOTA,
                  .open_borders = 63};
    for (int i = 0; i < 6; i++) {
        t.border_left[i] = BORDER_QUOTA;
    }
    return t;
}

/* Large triangles and those that touch the box shape the sides, however few they are. */
DT_INLINE bool stands_out(thinning *t, dt_corners corners) {
    dt_f4 a = dt_load3(corners.at[0]);
    dt_f4 b = dt_load3(corners.at[1]);
    dt_f4 c = dt_load3(corners.at[2]);
    dt_f4 min = dt_min4(dt_min4(a, b), c);
    dt_f4 max = dt_max4(dt_max4(a, b), c);
    unsigned borders =
        ((dt_at_most4(min, t->min) & 7) | (dt_at_most4(t->max, max) & 7) << 3) & t->open_borders;
    if (borders) {
        int border = dt_lowest_bit(borders);
        t->open_borders &= ~((unsigned)(--t->border_left[border] == 0) << border);
        return true;
    }
    if ((dt_less4(t->large, dt_sub4(max, min)) & 7) && t->large_left > 0) {
        t->large_left--;
        return true;
    }
    return false;
}

bool detent__sample_mesh(dt_triangles *sample, dt_memory *memory, const dt_placed_mesh *placed) {
    const dt_soup *soup = &placed->mesh->tree.soup;
    bool whole = soup->count <= WHOLE_TRIANGLES;
    if (!reserve_triangles(sample, memory,
                           whole ? soup->count : LARGE_QUOTA + 6 * BORDER_QUOTA + SPREAD_QUOTA)) {
        return false;
    }
    bool mirrored = dt_affine_determinant(&placed->world) < 0;
    uint32_t step = whole ? 1 : soup->count / SPREAD_QUOTA + 1;
    thinning t = begin_thinning(placed->mesh->tree.box);
    for (uint32_t number = 0, next = 0; number < soup->count; number++) {
        dt_corners corners = dt_soup_locate(soup, number);
        bool due = number == next;
        next += due ? step : 0;
        detent_vec3 at[3];
        if ((due || stands_out(&t, corners)) && dt_corners_read(corners, at) &&
            !(dt_soup_traits(soup, number) & DT_TRAIT_VOID)) {
            put_triangle(sample, at, &placed->world, mirrored);
        }
    }
    return true;
}

bool detent__sample_box(dt_triangles *sample, dt_memory *memory, detent_box box, const dt_affine *placed) {
    static const int quads[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    if (!reserve_triangles(sample, memory, 12)) {
        return false;
    }
    for (int i = 0; i < 12; i++) {
        const int *quad = quads[i / 2];
        const detent_vec3 at[3] = {dt_box_corner(box, quad[0]), dt_box_corner(box, quad[1 + i % 2]),
                                   dt_box_corner(box, quad[2 + i % 2])};
        put_triangle(sample, at, placed, dt_affine_determinant(placed) < 0);
    }
    return true;
}

void detent__sample_destroy(dt_triangles *sample, dt_memory *memory) {
    DT_RELEASE(memory, sample->points, sample->capacity);
    DT_RELEASE(memory, sample->spare, sample->spare_capacity);
    *sample = (dt_triangles){0};
}
