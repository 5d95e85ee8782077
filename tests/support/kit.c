#include "support/kit.h"

#include <assert.h>

#define MOST_TRIANGLES 512
#define MOST_CORNERS 12

enum {
    OPEN = 0,
    TOP = 1,
    BOTTOM = 2,
    CLOSED = 3
};

/* A convex outline at one height, counter-clockwise from above. */
typedef struct ring {
    size_t count;
    detent_vec3 at[MOST_CORNERS];
} ring;

static void add_triangle(oracle_mesh *mesh, detent_vec3 a, detent_vec3 b, detent_vec3 c) {
    size_t first = mesh->vertex_count;
    assert(mesh->triangle_count < MOST_TRIANGLES);
    mesh_put_vertex(mesh, first, a);
    mesh_put_vertex(mesh, first + 1, b);
    mesh_put_vertex(mesh, first + 2, c);
    mesh_put_triangle(mesh, mesh->triangle_count++, first, first + 1, first + 2);
    mesh->vertex_count += 3;
}

static void add_band(oracle_mesh *mesh, ring low, ring high, int caps) {
    for (size_t i = 0; i < low.count; i++) {
        size_t next = (i + 1) % low.count;
        if (!dt_equal(low.at[i], high.at[i])) {
            add_triangle(mesh, low.at[i], low.at[next], high.at[next]);
            add_triangle(mesh, low.at[i], high.at[next], high.at[i]);
        }
        if (i > 0 && next > 0 && (caps & TOP)) {
            add_triangle(mesh, high.at[0], high.at[i], high.at[next]);
        }
        if (i > 0 && next > 0 && (caps & BOTTOM)) {
            add_triangle(mesh, low.at[0], low.at[next], low.at[i]);
        }
    }
}

static ring rectangle(detent_box box, double y, double inset) {
    detent_vec3 a = dt_add(box.min, dt_vec3(inset, 0, inset));
    detent_vec3 b = dt_sub(box.max, dt_vec3(inset, 0, inset));
    return (ring){4, {{a.x, y, a.z}, {a.x, y, b.z}, {b.x, y, b.z}, {b.x, y, a.z}}};
}

static ring circle(size_t count, detent_vec3 center, double radius, double degrees) {
    ring r = {.count = count};
    for (size_t i = 0; i < count; i++) {
        double sine;
        double cosine;
        detent__sincos_degrees(degrees + 360.0 * (double)i / (double)count, &sine, &cosine);
        r.at[i] = dt_add(center, dt_vec3(radius * sine, 0, radius * cosine));
    }
    return r;
}

static void add_box(oracle_mesh *mesh, detent_vec3 min, detent_vec3 max, double bevel, int caps) {
    detent_box box = {min, max};
    add_band(mesh, rectangle(box, min.y, bevel), rectangle(box, min.y + bevel, 0), caps & BOTTOM);
    add_band(mesh, rectangle(box, min.y + bevel, 0), rectangle(box, max.y - bevel, 0), OPEN);
    add_band(mesh, rectangle(box, max.y - bevel, 0), rectangle(box, max.y, bevel), caps & TOP);
}

static void add_sheet(oracle_mesh *mesh) {
    add_box(mesh, dt_vec3(-2, 0, -2), dt_vec3(2, 0, 2), 0, TOP);
}

static void add_tree(oracle_mesh *mesh, double x, double z) {
    add_band(mesh, circle(5, dt_vec3(x, 0, z), 0.1, 7), circle(5, dt_vec3(x, 0.6, z), 0.1, 7), OPEN);
    add_band(mesh, circle(7, dt_vec3(x, 0.6, z), 0.7, 11), circle(7, dt_vec3(x, 2, z), 0.01, 11), CLOSED);
}

static void add_rock(oracle_mesh *mesh, detent_vec3 foot, double radius, uint64_t seed) {
    test_random random = {seed};
    ring belly = circle(7, dt_add(foot, dt_vec3(0, 0.6 * radius, 0)), radius, 13);
    for (size_t i = 0; i < belly.count; i++) {
        belly.at[i] = dt_add(belly.at[i], random_vec3(&random, -0.15 * radius, 0.15 * radius));
    }
    add_band(mesh, circle(7, foot, 0.4 * radius, 13), belly, BOTTOM);
    add_band(mesh, belly, circle(7, dt_add(foot, dt_vec3(0, 1.3 * radius, 0)), 0.3 * radius, 13), TOP);
}

static void add_finish(oracle_mesh *mesh) {
    add_sheet(mesh);
    for (int side = -1; side <= 1; side += 2) {
        add_box(mesh, dt_vec3(side * 1.8 - 0.1, 0, -2), dt_vec3(side * 1.8 + 0.1, 0.3, 2), 0, TOP);
        add_box(mesh, dt_vec3(side * 2.4 - 0.3, 0, -0.5), dt_vec3(side * 2.4 + 0.3, 2.2, 0.5), 0.05, OPEN);
    }
    add_box(mesh, dt_vec3(-2.7, 2.2, -0.5), dt_vec3(2.7, 2.8, 0.5), 0.05, CLOSED);
}

static void add_tunnel(oracle_mesh *mesh) {
    ring ends[2] = {circle(8, dt_vec3(0, -2, 0), 0.8, 22.5), circle(8, dt_vec3(0, 2, 0), 0.8, 22.5)};
    for (size_t i = 0; i < 16; i++) {
        detent_vec3 *at = &ends[i / 8].at[i % 8];
        *at = dt_vec3(at->y, 0.74 - at->x, at->z);
    }
    add_band(mesh, ends[0], ends[1], OPEN);
}

static void add_wedge(oracle_mesh *mesh) {
    double sine;
    double cosine;
    detent__sincos_degrees(1.8, &sine, &cosine);
    ring rings[2] = {{.count = 4}, {.count = 4}};
    for (size_t i = 0; i < 8; i++) {
        double radius = KIT_RING_RADIUS + (i % 4 == 1 || i % 4 == 2 ? 0.5 : -0.5);
        rings[i / 4].at[i % 4] =
            dt_vec3((i % 4 < 2 ? -sine : sine) * radius, i < 4 ? 0 : 3, cosine * radius - KIT_RING_RADIUS);
    }
    add_band(mesh, rings[0], rings[1], TOP);
}

static void add_hex(oracle_mesh *mesh, double top) {
    double radius = 2 / KIT_HEX_ROW;
    ring rim = circle(6, dt_vec3(0, top - 0.05, 0), radius, 0);
    add_band(mesh, circle(6, dt_vec3(0, -1, 0), radius, 0), rim, BOTTOM);
    add_band(mesh, rim, circle(6, dt_vec3(0, top, 0), 0.95 * radius, 0), TOP);
}

static void add_cliff(oracle_mesh *mesh) {
    add_box(mesh, dt_vec3(-1, 0, -1), dt_vec3(1, 2, 1), 0.06, TOP);
    ring around = circle(4, dt_vec3(0, 0, 0), 0.98, 20);
    for (size_t i = 0; i < around.count; i++) {
        add_rock(mesh, dt_add(around.at[i], dt_vec3(0, 0.3 + 0.3 * (double)i, 0)), 0.25, i);
    }
}

static void add_counter(oracle_mesh *mesh, double back) {
    add_box(mesh, dt_vec3(-1, 0, back), dt_vec3(1, 0.8, 0.95), 0.02, BOTTOM);
    add_box(mesh, dt_vec3(-1, 0.8, back), dt_vec3(1, 1, 1), 0.02, CLOSED);
    add_box(mesh, dt_vec3(-0.3, 0.6, 0.95), dt_vec3(0.3, 0.66, 1.04), 0, CLOSED);
}

static void add_posts(oracle_mesh *mesh, double x, double z, double height) {
    for (int i = 0; i < 4; i++) {
        detent_vec3 foot = {i % 2 ? x : -x, 0, i / 2 ? z : -z};
        add_box(mesh, dt_sub(foot, dt_vec3(0.1, 0, 0.1)), dt_add(foot, dt_vec3(0.1, height, 0.1)), 0, CLOSED);
    }
}

static void add_table(oracle_mesh *mesh) {
    add_posts(mesh, 0.8, 1.3, 0.85);
    for (int i = 0; i < 4; i++) {
        double x = -1 + 0.505 * i;
        add_box(mesh, dt_vec3(x, 0.85, -1.5), dt_vec3(x + 0.485, 1, 1.5), 0.02, CLOSED);
    }
}

static void add_model(oracle_mesh *mesh, kit_model model) {
    switch (model) {
    case KIT_FLOOR:
        add_box(mesh, dt_vec3(-2, -0.1, -2), dt_vec3(2, 0.05, 2), 0.03, TOP);
        break;
    case KIT_SMALL:
        add_box(mesh, dt_vec3(-1, -0.1, -1), dt_vec3(1, 0.05, 1), 0.03, TOP);
        break;
    case KIT_FOREST:
        add_tree(mesh, 1.6, 1);
        add_tree(mesh, 1.5, -1.1);
        add_tree(mesh, -0.7, -1.6);
        add_sheet(mesh);
        break;
    case KIT_FINISH:
        add_finish(mesh);
        break;
    case KIT_WALL:
    case KIT_HALF_WALL:
        add_box(mesh, dt_vec3(model == KIT_WALL ? -2 : 0, 0, -0.25), dt_vec3(2, 4, 0.25), 0.06, TOP);
        break;
    case KIT_CORNER:
        add_box(mesh, dt_vec3(-2, 0, -0.25), dt_vec3(0.25, 4, 0.25), 0.06, TOP);
        add_box(mesh, dt_vec3(-0.25, 0, 0.25), dt_vec3(0.25, 4, 2), 0.06, TOP);
        break;
    case KIT_TUNNEL:
        add_tunnel(mesh);
        break;
    case KIT_WEDGE:
        add_wedge(mesh);
        break;
    case KIT_HEX:
    case KIT_WATER:
        add_hex(mesh, model == KIT_HEX ? 0 : -0.2);
        break;
    case KIT_CLIFF:
        add_cliff(mesh);
        break;
    case KIT_COUNTER:
    case KIT_STOVE:
        add_counter(mesh, model == KIT_COUNTER ? -1 : -1.03);
        break;
    case KIT_CRATE:
        add_posts(mesh, 0.9, 0.9, 0.8);
        add_box(mesh, dt_vec3(-0.95, 0, -0.95), dt_vec3(0.95, 0.1, 0.95), 0, CLOSED);
        add_box(mesh, dt_vec3(-0.95, 0.1, -0.95), dt_vec3(0.95, 0.75, 0.95), 0, OPEN);
        break;
    case KIT_CABINET:
        add_box(mesh, dt_vec3(-1, 2, -1), dt_vec3(1, 3.5, 0), 0.03, CLOSED);
        break;
    case KIT_SHELF:
        add_box(mesh, dt_vec3(-0.8, -0.05, 0), dt_vec3(0.8, 0.05, 0.5), 0.01, CLOSED);
        add_box(mesh, dt_vec3(-0.6, -0.4, 0), dt_vec3(0.6, -0.05, 0.1), 0, CLOSED);
        break;
    case KIT_TABLE:
        add_table(mesh);
        break;
    case KIT_POT:
        add_band(mesh, circle(12, dt_vec3(0, 0, 0), 0.25, 5), circle(12, dt_vec3(0, 0.5, 0), 0.4, 5), CLOSED);
        break;
    case KIT_ROCK:
        add_rock(mesh, dt_vec3(0, 0, 0), 0.5, 9);
        break;
    default:
        add_sheet(mesh);
    }
}

oracle_mesh kit_mesh(kit_model model) {
    oracle_mesh mesh = mesh_allocate(3 * MOST_TRIANGLES, MOST_TRIANGLES);
    mesh.vertex_count = mesh.triangle_count = 0;
    add_model(&mesh, model);
    oracle_mesh_measure(&mesh);
    return mesh;
}
