/* Positions in doubles: where to put the origin of their floats, and how to tell them from floats. */
#include "geometry/mesh.h"

/* So many vertices are looked at to tell doubles from floats. */
#define SAMPLED_VERTICES 64u

/* A round number near the middle of a range; or zero, if the floats would gain little by it. */
static double origin_of_range(double low, double high, double extent) {
    double middle = (low + high) / 2;
    if (!(fabs(middle) > 4 * extent)) {
        return 0;
    }
    if (extent == 0) {
        return middle;
    }
    double step = 1;
    while (step < extent / 4) {
        step *= 2;
    }
    while (step > extent / 2) {
        step /= 2;
    }
    return floor(middle / step + 0.5) * step;
}

detent_vec3 detent__origin_for_doubles(const void *positions, size_t count, size_t stride) {
    detent_box box = dt_box_empty();
    for (size_t i = 0; i < count; i++) {
        detent_vec3 p;
        memcpy(&p, (const char *)positions + i * stride, sizeof p);
        box = dt_in_range(p) ? dt_box_with(box, p) : box;
    }
    if (dt_box_is_empty(box)) {
        return dt_vec3(0, 0, 0);
    }
    double extent = dt_largest(dt_sub(box.max, box.min));
    return dt_vec3(origin_of_range(box.min.x, box.max.x, extent),
                   origin_of_range(box.min.y, box.max.y, extent),
                   origin_of_range(box.min.z, box.max.z, extent));
}

/* What some bytes look like, read both ways. */
typedef struct double_signs {
    size_t doubles, wild_floats;
    bool implausible;
} double_signs;

/* The low half of a double is noise as a float: often vast, or all but zero. */
static void read_both_ways(const char *bytes, double_signs *signs) {
    double value;
    float halves[2];
    memcpy(&value, bytes, sizeof value);
    memcpy(halves, bytes, sizeof halves);
    signs->doubles++;
    signs->implausible |= value != 0 && !(fabs(value) > 1e-20 && fabs(value) < 1e12);
    for (int i = 0; i < 2; i++) {
        float size = fabsf(halves[i]);
        signs->wild_floats += (size > DT_MAX_COORDINATE && size < 1e38f) || (size > 0 && size < 1e-20f);
    }
}

static bool is_all_flat(const dt_mesh *mesh) {
    dt_triangle triangle;
    for (uint32_t number = 0; number < mesh->tree.soup.count; number++) {
        if (dt_mesh_live(mesh, number, &triangle)) {
            return false;
        }
    }
    return mesh->weld > 0; /* One that is collapsed to a point may be waiting to be deformed. */
}

bool detent__mistaken_for_floats(const dt_mesh *mesh, const detent_mesh_desc *desc) {
    size_t stride = desc->vertex_stride ? desc->vertex_stride : 12;
    size_t vertices = desc->vertex_count < SAMPLED_VERTICES ? desc->vertex_count : SAMPLED_VERTICES;
    const char *bytes = desc->positions;
    double_signs signs = {0, 0, false};
    /* Only what an array of floats would have too is read: of the last vertex, its first twelve bytes. */
    if (stride == 12) {
        for (size_t at = 0; at + sizeof(double) <= 12 * vertices; at += sizeof(double)) {
            read_both_ways(bytes + at, &signs);
        }
    } else if (stride >= sizeof(detent_vec3) && stride % sizeof(double) == 0) {
        for (size_t i = 0; i + 2 < 3 * vertices; i++) {
            read_both_ways(bytes + i / 3 * stride + i % 3 * sizeof(double), &signs);
        }
    }
    if (signs.doubles == 0 || signs.implausible) {
        return false;
    }
    return (signs.wild_floats >= 3 && 8 * signs.wild_floats >= signs.doubles) || is_all_flat(mesh);
}
