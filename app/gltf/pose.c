#include "gltf/pose.h"

#include "base/points.h"

#include <math.h>
#include <string.h>

bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static detent_vec3 read_vector(const json_t *item, const char *key, double absent) {
    double v[3] = {absent, absent, absent};
    json_get_numbers(item, key, v, 3);
    return (detent_vec3){v[0], v[1], v[2]};
}

detent_transform pose_read(const json_t *item) {
    detent_mat4 matrix;
    if (json_get_numbers(item, "matrix", matrix.m, 16))
        return detent_transform_from_mat4(matrix);
    double q[4] = {0};
    json_get_numbers(item, "rotation", q, 4);
    if (q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0)
        q[3] = 1;
    return (detent_transform){
        read_vector(item, "translation", 0), {q[0], q[1], q[2], q[3]}, read_vector(item, "scale", 1)};
}

bool pose_matrix(const json_t *item, const detent_transform *now, detent_mat4 *matrix) {
    if (!json_get_numbers(item, "matrix", matrix->m, 16))
        return false;
    detent_transform read = pose_read(item);
    matrix->m[12] = now->translation.x;
    matrix->m[13] = now->translation.y;
    matrix->m[14] = now->translation.z;
    return same_bits(&read.rotation, &now->rotation, sizeof now->rotation) &&
           same_bits(&read.scale, &now->scale, sizeof now->scale);
}

detent_quat pose_unit_rotation(detent_quat q) {
    double length = hypot(hypot(q.x, q.y), hypot(q.z, q.w));
    double largest = fmax(fmax(fabs(q.x), fabs(q.y)), fmax(fabs(q.z), fabs(q.w)));
    if (fabs(length - 1) < 1e-6 && largest <= 1)
        return q;
    return (detent_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

static void write_channel(json_t *item, const char *key, const void *was, const void *now, size_t count) {
    double numbers[16];
    memcpy(numbers, now, count * sizeof *numbers);
    if (!same_bits(was, now, count * sizeof *numbers))
        json_put(item, key, json_from_numbers(numbers, count));
}

void pose_write(json_t *item, const detent_transform *transform) {
    detent_mat4 matrix, old;
    if (pose_matrix(item, transform, &matrix) && json_get_numbers(item, "matrix", old.m, 16)) {
        write_channel(item, "matrix", old.m, matrix.m, 16);
        return;
    }
    json_object_del(item, "matrix");
    detent_transform was = pose_read(item), now = *transform;
    if (!same_bits(&was.rotation, &now.rotation, sizeof now.rotation))
        now.rotation = pose_unit_rotation(now.rotation);
    write_channel(item, "translation", &was.translation, &now.translation, 3);
    write_channel(item, "rotation", &was.rotation, &now.rotation, 4);
    write_channel(item, "scale", &was.scale, &now.scale, 3);
}

bool pose_same_shape(const detent_mat4 *a, const detent_mat4 *b) {
    for (size_t axis = 0; axis < 3; axis++)
        if (vec_length(vec_sub(mat_column(a, axis), mat_column(b, axis))) >
            POSE_TOLERANCE * vec_length(mat_column(a, axis)))
            return false;
    return true;
}

detent_transform pose_nearest(detent_mat4 matrix, bool *exact) {
    detent_transform nearest = detent_transform_from_mat4(matrix);
    detent_mat4 kept = detent_mat4_from_transform(nearest);
    *exact = pose_same_shape(&matrix, &kept);
    return nearest;
}
