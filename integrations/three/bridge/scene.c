/* The module's state, and the calls that mirror a three.js tree into its scene. */
#include "bridge.h"

#include <math.h>
#include <stdlib.h>

bridge_state bridge;

detent_mat4 take_matrix(size_t first) {
    detent_mat4 matrix;
    memcpy(matrix.m, &bridge.numbers[first], sizeof matrix.m);
    return matrix;
}

detent_transform take_transform(size_t first) {
    const double *n = &bridge.numbers[first];
    return (detent_transform){{n[0], n[1], n[2]}, {n[3], n[4], n[5], n[6]}, {n[7], n[8], n[9]}};
}

static void leave_handle(uint64_t id) {
    memcpy(bridge.numbers, &id, sizeof id);
}

detent_result bridge_start(void) {
    TRY(detent_scene_create(NULL, &bridge.scene));
    TRY(detent_scratch_create(NULL, &bridge.scratch));
    TRY(detent_overlay_create(NULL, &bridge.overlay));
    return detent_context_create(&DETENT_DESC(detent_context_desc, .scene = bridge.scene), &bridge.context);
}

double *bridge_numbers(void) {
    return bridge.numbers;
}

detent_scene *bridge_scene(void) {
    return bridge.scene;
}

detent_context *bridge_context(void) {
    return bridge.context;
}

detent_result bridge_mesh_add(detent_topology topology, void *block, size_t vertex_count, size_t stride,
                              const void *indices, size_t index_count, size_t index_size) {
    detent_mesh_desc desc =
        DETENT_DESC(detent_mesh_desc, .topology = topology, .positions = block, .vertex_count = vertex_count,
                    .vertex_stride = stride, .indices = indices, .index_count = index_count,
                    .index_size = index_size, .borrow = true, .release = free, .user = block);
    detent_mesh mesh = {0};
    detent_result result = detent_mesh_add(bridge.scene, &desc, &mesh);
    if (result != DETENT_OK)
        free(block);
    leave_handle(mesh.id);
    return result;
}

detent_result bridge_object_add(detent_object parent, uint32_t host_id) {
    detent_object object;
    TRY(detent_object_add(bridge.scene,
                          &DETENT_DESC(detent_object_desc, .parent = parent, .host_id = host_id), &object));
    leave_handle(object.id);
    return DETENT_OK;
}

/* three.js draws nothing for a matrix that is not finite; with a scale of zero it is no target either. */
static detent_mat4 finite_or_flat(detent_mat4 matrix) {
    for (int i = 0; i < 16; i++) {
        if (!isfinite(matrix.m[i]))
            return (detent_mat4){{[15] = 1}};
    }
    return matrix;
}

static detent_result move_instance(detent_object object, size_t index, detent_mat4 matrix) {
    detent_object instance;
    TRY(detent_object_instance(bridge.scene, object, index, &instance));
    matrix = finite_or_flat(matrix);
    return detent_object_set_matrix(bridge.scene, instance, &matrix);
}

detent_result bridge_instance_move(detent_object object, size_t index) {
    return move_instance(object, index, take_matrix(0));
}

detent_result bridge_instances_set(detent_object object, const float *matrices, size_t count) {
    detent_transform *transforms = calloc(count + 1, sizeof *transforms);
    if (!transforms)
        return DETENT_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++)
        transforms[i] =
            detent_transform_from_mat4(finite_or_flat(detent_mat4_from_floats(matrices + 16 * i)));
    detent_result result = detent_object_set_instances(bridge.scene, object, transforms, count);
    free(transforms);
    /* A transform has no shear and is rounded; the matrix is what is drawn. */
    for (size_t i = 0; result == DETENT_OK && i < count; i++)
        result = move_instance(object, i, detent_mat4_from_floats(matrices + 16 * i));
    return result;
}

detent_result bridge_sockets_set(detent_object object, const double *poses, const char *names, size_t count) {
    detent_socket *sockets = calloc(count + 1, sizeof *sockets);
    if (!sockets)
        return DETENT_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++, poses += 7, names += strlen(names) + 1)
        sockets[i] =
            (detent_socket){names, {poses[0], poses[1], poses[2]}, {poses[3], poses[4], poses[5], poses[6]}};
    detent_result result = detent_object_set_sockets(bridge.scene, object, sockets, count);
    free(sockets);
    return result;
}
