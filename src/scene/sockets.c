#include "base/sized.h"
#include "scene/scene.h"

static const char *name_of_socket(const detent_socket *socket) {
    return socket->name ? socket->name : "";
}

static detent_result measure_sockets(const detent_socket *items, size_t count, size_t *bytes) {
    DT_TRY(items || !count ? DETENT_OK : DETENT_ERROR_NULL);
    *bytes = sizeof(dt_sockets);
    for (size_t i = 0; i < count; i++) {
        DT_TRY(dt_finite(items[i].position) ? detent__quat_check(items[i].rotation)
                                            : DETENT_ERROR_NOT_FINITE);
        *bytes += sizeof *items + strlen(name_of_socket(&items[i])) + 1;
    }
    return DETENT_OK;
}

detent_result detent__sockets_replace(dt_sockets **sockets, dt_memory *memory, const detent_socket *items,
                                      size_t count) {
    size_t bytes;
    DT_TRY(measure_sockets(items, count, &bytes));
    dt_sockets *made = NULL;
    if (count) {
        made = detent__allocate(memory, bytes, 1);
        if (!made) {
            return DETENT_ERROR_OUT_OF_MEMORY;
        }
        made->bytes = bytes;
        made->count = count;
        char *names = (char *)(made->items + count);
        for (size_t i = 0; i < count; i++) {
            size_t length = strlen(name_of_socket(&items[i])) + 1;
            made->items[i] = items[i];
            made->items[i].name = memcpy(names, name_of_socket(&items[i]), length);
            names += length;
        }
    }
    detent__sockets_destroy(*sockets, memory);
    *sockets = made;
    return DETENT_OK;
}

void detent__sockets_destroy(dt_sockets *sockets, dt_memory *memory) {
    detent__release(memory, sockets, sockets ? sockets->bytes : 0, 1);
}

const detent_socket *detent__socket_at(const detent_scene *scene, uint32_t mesh, uint32_t object, size_t i) {
    const dt_sockets *shared = mesh != DT_NONE ? dt_mesh_entry_at(scene, mesh)->sockets : NULL;
    if (shared && i < shared->count) {
        return &shared->items[i];
    }
    i -= shared ? shared->count : 0;
    const dt_object *owner = object != DT_NONE ? dt_object_at(scene, object) : NULL;
    owner = owner && owner->instance != DT_NONE ? dt_object_at(scene, owner->parent) : owner;
    return owner && owner->sockets && i < owner->sockets->count ? &owner->sockets->items[i] : NULL;
}

detent_quat detent__socket_rotation(const detent_socket *socket, const dt_affine *world) {
    detent_vec3 unit[3] = {
        {0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}; /* Right-handed, with what matters most first. */
    for (int i = 0; i < 3; i++) {
        unit[i] = dt_normalize(dt_affine_vector(world, detent__quat_rotate(socket->rotation, unit[i])));
    }
    detent__orthonormalize(unit);
    return detent__quat_from_axes(dt_sub(dt_vec3(0, 0, 0), unit[2]), unit[1], unit[0]);
}
