/* The oracle's meshes and rays. */
#include "support/oracle.h"

#include "base/math.h"

#include <stdlib.h>

void *must_allocate(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) {
        abort();
    }
    return block;
}

void *must_grow(void *block, size_t count, size_t size) {
    void *grown = realloc(block, (count + 1) * size);
    if (!grown) {
        abort();
    }
    return grown;
}

static detent_vec3 local_corner(const oracle_mesh *mesh, size_t triangle, size_t k) {
    const float *p = &mesh->positions[3 * (size_t)mesh->indices[3 * triangle + k]];
    return dt_vec3(p[0], p[1], p[2]);
}

void oracle_mesh_measure(oracle_mesh *mesh) {
    mesh->box = dt_box_empty();
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        detent_vec3 a = local_corner(mesh, t, 0);
        detent_vec3 b = local_corner(mesh, t, 1);
        detent_vec3 c = local_corner(mesh, t, 2);
        if (dt_finite(a) && dt_finite(b) && dt_finite(c)) {
            mesh->box = dt_box_with(dt_box_with(dt_box_with(mesh->box, a), b), c);
        }
    }
}

void oracle_mesh_free(oracle_mesh *mesh) {
    free(mesh->positions);
    free(mesh->indices);
    free(mesh->kinds);
    *mesh = (oracle_mesh){0};
}

detent_vec3 oracle_corner(const oracle_body *body, size_t triangle, size_t k) {
    detent_vec3 p = local_corner(body->mesh, triangle, k);
    const double *m = body->world.m;
    return dt_vec3(m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12], m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                   m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]);
}

bool oracle_meets(detent_vec3 origin, detent_vec3 direction, const detent_vec3 at[3], double *distance) {
    detent_vec3 u = dt_sub(at[1], at[0]);
    detent_vec3 v = dt_sub(at[2], at[0]);
    detent_vec3 normal = dt_cross(u, v);
    double facing = dt_dot(normal, direction);
    if (!(fabs(facing) > 1e-9 * dt_length(u) * dt_length(v) * dt_length(direction))) {
        return false;
    }
    *distance = dt_dot(normal, dt_sub(at[0], origin)) / facing;
    detent_vec3 p = dt_add_scaled(dt_sub(origin, at[0]), direction, *distance);
    double s = dt_dot(dt_cross(p, v), normal) / dt_dot(normal, normal);
    double t = dt_dot(dt_cross(u, p), normal) / dt_dot(normal, normal);
    return s >= -1e-9 && t >= -1e-9 && s + t <= 1 + 1e-9;
}

double oracle_ray(const oracle_body *bodies, size_t count, const detent_ray *ray, oracle_answer *answer) {
    double nearest = ray->max_distance > 0 ? ray->max_distance : HUGE_VAL;
    *answer = (oracle_answer){0};
    for (size_t b = 0; b < count; b++) {
        for (size_t t = 0; t < bodies[b].mesh->triangle_count; t++) {
            const detent_vec3 at[3] = {oracle_corner(&bodies[b], t, 0), oracle_corner(&bodies[b], t, 1),
                                       oracle_corner(&bodies[b], t, 2)};
            double distance;
            if (oracle_meets(ray->origin, ray->direction, at, &distance) && distance >= 0 &&
                distance < nearest) {
                detent_vec3 normal = dt_normalize(dt_cross(dt_sub(at[1], at[0]), dt_sub(at[2], at[0])));
                nearest = distance;
                *answer =
                    (oracle_answer){DETENT_ELEMENT_FACE, dt_add_scaled(ray->origin, ray->direction, distance),
                                    dt_dot(normal, ray->direction) > 0 ? dt_negate(normal) : normal, b, t};
            }
        }
    }
    return answer->element ? nearest : HUGE_VAL;
}
