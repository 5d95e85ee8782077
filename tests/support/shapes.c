#include "support/shapes.h"

#include <string.h>

void append_mesh(oracle_mesh *mesh, oracle_mesh piece) {
    mesh->positions = must_grow(mesh->positions, mesh->vertex_count + piece.vertex_count, 3 * sizeof(float));
    mesh->indices =
        must_grow(mesh->indices, mesh->triangle_count + piece.triangle_count, 3 * sizeof(uint32_t));
    memcpy(mesh->positions + 3 * mesh->vertex_count, piece.positions, 3 * sizeof(float) * piece.vertex_count);
    for (size_t i = 0; i < 3 * piece.triangle_count; i++) {
        mesh->indices[3 * mesh->triangle_count + i] = (uint32_t)mesh->vertex_count + piece.indices[i];
    }
    mesh->vertex_count += piece.vertex_count;
    mesh->triangle_count += piece.triangle_count;
    oracle_mesh_free(&piece);
}

void transform_mesh(oracle_mesh *mesh, detent_transform transform) {
    dt_affine matrix = detent__affine_from_transform(&transform);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *p = &mesh->positions[3 * i];
        mesh_put_vertex(mesh, i, dt_affine_point(&matrix, dt_vec3(p[0], p[1], p[2])));
    }
}

void add_rectangle(oracle_mesh *mesh, double left, double bottom, double right, double top, double z) {
    oracle_mesh piece = mesh_allocate(4, 2);
    for (size_t i = 0; i < 4; i++) {
        mesh_put_vertex(&piece, i, dt_vec3(i % 2 ? right : left, i / 2 ? top : bottom, z));
    }
    mesh_put_triangle(&piece, 0, 0, 1, 3);
    mesh_put_triangle(&piece, 1, 0, 3, 2);
    append_mesh(mesh, piece);
}

static detent_vec3 on_unit_circle(size_t step, size_t steps) {
    double turn = 2 * DT_PI * (double)(step % steps) / (double)steps;
    return dt_vec3(cos(turn), sin(turn), 0);
}

void add_tube(oracle_mesh *mesh, detent_vec3 from, detent_vec3 to, double radius, size_t sides) {
    oracle_mesh piece = mesh_allocate(2 * sides + 2, 4 * sides);
    detent_vec3 x = dt_perpendicular(dt_sub(to, from));
    detent_vec3 y = dt_cross(dt_normalize(dt_sub(to, from)), x);
    mesh_put_vertex(&piece, 2 * sides, from);
    mesh_put_vertex(&piece, 2 * sides + 1, to);
    for (size_t i = 0; i < sides; i++) {
        detent_vec3 round = dt_scale(on_unit_circle(i, sides), radius);
        detent_vec3 out = dt_add_scaled(dt_scale(x, round.x), y, round.y);
        size_t here = 2 * i;
        size_t next = 2 * ((i + 1) % sides);
        mesh_put_vertex(&piece, here, dt_add(from, out));
        mesh_put_vertex(&piece, here + 1, dt_add(to, out));
        mesh_put_triangle(&piece, 4 * i, here, next, here + 1);
        mesh_put_triangle(&piece, 4 * i + 1, next, next + 1, here + 1);
        mesh_put_triangle(&piece, 4 * i + 2, 2 * sides, next, here);
        mesh_put_triangle(&piece, 4 * i + 3, 2 * sides + 1, here + 1, next + 1);
    }
    append_mesh(mesh, piece);
}

void add_ring(oracle_mesh *mesh, double inner, double outer, size_t sides, size_t kept) {
    oracle_mesh piece = mesh_allocate(2 * kept + 2, 2 * kept);
    for (size_t i = 0; i <= kept; i++) {
        mesh_put_vertex(&piece, 2 * i, dt_scale(on_unit_circle(i, sides), inner));
        mesh_put_vertex(&piece, 2 * i + 1, dt_scale(on_unit_circle(i, sides), outer));
    }
    for (size_t i = 0; i < kept; i++) {
        mesh_put_triangle(&piece, 2 * i, 2 * i, 2 * i + 1, 2 * i + 3);
        mesh_put_triangle(&piece, 2 * i + 1, 2 * i, 2 * i + 3, 2 * i + 2);
    }
    append_mesh(mesh, piece);
}
