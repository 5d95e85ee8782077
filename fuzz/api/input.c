/* Values from the fuzzer's bytes. */
#include "host.h"

#include <math.h>

unsigned take(host *h, unsigned count) {
    if (!h->bytes_left)
        return 0;
    h->bytes_left--;
    return *h->bytes++ % count;
}

double take_number(host *h) {
    static const double rare[] = {NAN, INFINITY, -1e300, 1e30, 1e9, 1e-9, -1e-30, 1e-300};
    unsigned code = take(h, 256);
    if (code >= 248)
        return rare[code - 248];
    code %= 62;
    return code > 32 ? (32.0 - code) / 8 : code / 8.0;
}

detent_vec2 take_pixel(host *h) {
    double x = 200 + 50 * take_number(h);
    return (detent_vec2){x, 150 + 40 * take_number(h)};
}

detent_vec3 take_vec3(host *h) {
    double x = take_number(h);
    double y = take_number(h);
    return (detent_vec3){x, y, take_number(h)};
}

detent_transform take_transform(host *h) {
    detent_transform transform = detent_transform_identity();
    unsigned parts = take(h, 4);
    transform.translation = take_vec3(h);
    if (parts & 1) {
        detent_vec3 axis = take_vec3(h);
        transform.rotation = (detent_quat){axis.x, axis.y, axis.z, take_number(h)};
    }
    if (parts & 2)
        transform.scale = take_vec3(h);
    return transform;
}

detent_mat4 take_matrix(host *h) {
    detent_mat4 matrix = detent_mat4_from_transform(take_transform(h));
    unsigned place = take(h, 16);
    matrix.m[place] += take_number(h);
    return matrix;
}

detent_object take_object(host *h) {
    return h->objects[take(h, SLOTS)];
}

static bool accept_even(void *user, detent_object object, uint64_t host_id) {
    (void)user;
    (void)object;
    return host_id % 2 == 0;
}

detent_filter take_filter(host *h) {
    static const uint32_t vertices[] = {0,  5,  5,  UINT32_MAX, 9,  10, 11, 12, 13,
                                        14, 15, 16, 17,         18, 19, 20, 21};
    unsigned parts = take(h, 128);
    h->edited =
        (detent_vertex_list){h->meshes[0], vertices, parts & 64 ? sizeof vertices / sizeof *vertices : 4};
    return DETENT_DESC(detent_filter, .layers = parts & 1, .ignore = h->objects, .ignore_count = parts & 2,
                       .only = &h->objects[2], .only_count = parts & 4,
                       .accept = parts & 8 ? accept_even : NULL, .non_targets = parts & 16,
                       .ignore_vertices = &h->edited, .ignore_vertices_count = parts >> 5 & 1);
}

bool all_finite(const void *doubles, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof(double); i++) {
        if (!isfinite(((const double *)doubles)[i]))
            return false;
    }
    return true;
}
