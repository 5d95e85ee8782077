#include "support/meshes.h"

#include <string.h>

oracle_mesh mesh_allocate(size_t vertex_count, size_t triangle_count) {
    /* The spare vertex is for Embree, which reads 16 bytes of each. */
    return (oracle_mesh){.positions = must_allocate(vertex_count + 1, 3 * sizeof(float)),
                         .indices = must_allocate(triangle_count, 3 * sizeof(uint32_t)),
                         .vertex_count = vertex_count,
                         .triangle_count = triangle_count};
}

void mesh_put_vertex(oracle_mesh *mesh, size_t vertex, detent_vec3 position) {
    for (size_t axis = 0; axis < 3; axis++) {
        mesh->positions[3 * vertex + axis] = (float)dt_component(position, (int)axis);
    }
}

void mesh_put_triangle(oracle_mesh *mesh, size_t triangle, size_t a, size_t b, size_t c) {
    memcpy(&mesh->indices[3 * triangle], (const uint32_t[3]){(uint32_t)a, (uint32_t)b, (uint32_t)c}, 12);
}

oracle_mesh mesh_terrain(size_t cells, double side, double relief) {
    size_t row = cells + 1;
    oracle_mesh mesh = mesh_allocate(row * row, 2 * cells * cells);
    test_random random = {cells};
    for (size_t vertex = 0, triangle = 0; vertex < row * row; vertex++) {
        size_t line = vertex / row;
        double x = (double)(vertex % row) / (double)cells - 0.5;
        double z = (double)line / (double)cells - 0.5;
        double hills = 0.03 * sin(17 * x) * cos(13 * z) + 0.006 * sin(83 * x + 1) * sin(71 * z);
        double rough = random_between(&random, -0.15, 0.15) / (double)cells;
        mesh_put_vertex(&mesh, vertex, dt_scale(dt_vec3(x, relief * (hills + rough), z), side));
        if (vertex % row < cells && line < cells) {
            mesh_put_triangle(&mesh, triangle++, vertex, vertex + row, vertex + 1);
            mesh_put_triangle(&mesh, triangle++, vertex + 1, vertex + row, vertex + row + 1);
        }
    }
    oracle_mesh_measure(&mesh);
    return mesh;
}

oracle_mesh mesh_rock(size_t rings) {
    size_t around = 2 * rings;
    oracle_mesh mesh = mesh_allocate((rings + 1) * around, 2 * around * (rings - 1));
    for (size_t vertex = 0, triangle = 0; vertex < mesh.vertex_count; vertex++) {
        size_t ring = vertex / around;
        double down = DT_PI * (double)ring / (double)rings;
        double turn = 2 * DT_PI * (double)(vertex % around) / (double)around;
        detent_vec3 p = {sin(down) * cos(turn), cos(down), sin(down) * sin(turn)};
        mesh_put_vertex(&mesh, vertex,
                        dt_scale(p, 1 + 0.12 * sin(5 * p.x + 1) * sin(4 * p.y + 2) * sin(6 * p.z + 3)));
        size_t beside = ring * around + (vertex + 1) % around;
        if (ring > 0 && ring < rings) {
            mesh_put_triangle(&mesh, triangle++, vertex, beside, beside + around);
            mesh_put_triangle(&mesh, triangle++, vertex, vertex - around, beside);
        }
    }
    oracle_mesh_measure(&mesh);
    return mesh;
}

oracle_mesh mesh_cube(void) {
    oracle_mesh mesh = mesh_allocate(24, 12);
    for (size_t side = 0; side < 6; side++) {
        int axis = (int)side / 2;
        double out = side % 2 ? 0.5 : -0.5;
        for (size_t k = 0; k < 4; k++) {
            detent_vec3 p = dt_add_scaled(dt_scale(dt_axis(axis), out), dt_axis((axis + 1) % 3),
                                          k == 1 || k == 2 ? out : -out);
            mesh_put_vertex(&mesh, 4 * side + k,
                            dt_add_scaled(p, dt_axis((axis + 2) % 3), k >= 2 ? 0.5 : -0.5));
        }
        mesh_put_triangle(&mesh, 2 * side, 4 * side, 4 * side + 1, 4 * side + 2);
        mesh_put_triangle(&mesh, 2 * side + 1, 4 * side, 4 * side + 2, 4 * side + 3);
    }
    oracle_mesh_measure(&mesh);
    return mesh;
}

oracle_mesh mesh_soup(test_random *random, size_t count, double size) {
    oracle_mesh mesh = mesh_allocate(3 * count, count);
    for (size_t t = 0; t < count; t++) {
        detent_vec3 center = random_vec3(random, -1, 1);
        for (size_t k = 0; k < 3; k++) {
            mesh_put_vertex(&mesh, 3 * t + k, dt_add(center, random_vec3(random, -size, size)));
        }
        mesh_put_triangle(&mesh, t, 3 * t, 3 * t + 1, 3 * t + 2);
    }
    oracle_mesh_measure(&mesh);
    return mesh;
}

void mesh_shuffle(oracle_mesh *mesh, test_random *random) {
    for (size_t t = mesh->triangle_count; t-- > 1;) {
        size_t other = random_below(random, t + 1);
        uint32_t kept[3];
        memcpy(kept, &mesh->indices[3 * t], sizeof kept);
        memmove(&mesh->indices[3 * t], &mesh->indices[3 * other], sizeof kept);
        memcpy(&mesh->indices[3 * other], kept, sizeof kept);
    }
}

detent_mesh_desc mesh_desc(const oracle_mesh *mesh, bool borrow) {
    return DETENT_DESC(detent_mesh_desc, .positions = mesh->positions, .vertex_count = mesh->vertex_count,
                       .indices = mesh->indices, .index_count = 3 * mesh->triangle_count, .borrow = borrow);
}
