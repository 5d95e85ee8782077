/* Poses in which a socket of the piece meets a free one of the same name. */
#include "fit/search.h"

#include "base/exact.h"

#define MOST_SOCKETS 256  /* Of all neighbours together. */
#define TAKEN_WITHIN 5e-3 /* Of the piece's size. */
#define MARK_SIZE 0.08

typedef struct world_socket {
    const detent_socket *socket;
    const dt_affine *world;
    detent_vec3 position;
    uint32_t object, number;
} world_socket;

typedef struct socket_list {
    size_t count;
    world_socket items[MOST_SOCKETS];
} socket_list;

static void list_sockets_of(const dt_fit *fit, uint32_t index, socket_list *list) {
    const dt_fit_query *query = &fit->query;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].object == index) {
            return;
        }
    }
    const dt_object *object = dt_object_at(query->scene, index);
    const detent_socket *socket;
    for (uint32_t i = 0;
         list->count < MOST_SOCKETS && (socket = dt_object_socket(query->scene, index, i)) != NULL; i++) {
        if (dt_selector_sees(query->scene, query->scratch, &query->selector, index)) {
            list->items[list->count++] =
                (world_socket){socket, &object->world, dt_object_point(object, socket->position), index, i};
        }
    }
}

/* A model's sockets may be on any of its nodes. */
static void list_sockets(const dt_fit *fit, socket_list *list) {
    list->count = 0;
    for (const dt_neighbor *n = fit->neighbors; n < fit->neighbors + fit->neighbor_count; n++) {
        uint32_t at = n->family;
        for (int i = 0; i < DT_GROUP_OBJECTS && at != DT_NONE; i++) {
            list_sockets_of(fit, at, list);
            at = dt_subtree_next(fit->query.scene, n->family, at, true);
        }
    }
}

static bool is_taken(const dt_fit *fit, const socket_list *list, const world_socket *socket) {
    for (const world_socket *other = list->items; other < list->items + list->count; other++) {
        if (other->object != socket->object &&
            dt_distance(other->position, socket->position) <= TAKEN_WITHIN * fit->piece.size) {
            return true;
        }
    }
    return false;
}

static void mark_socket(const dt_fit *fit, detent_vec3 position, detent_quat rotation, dt_fit_pose *pose) {
    for (int i = 0; i < 4; i++) {
        detent_vec3 corner = {i == 1 || i == 2 ? 1 : -1, i < 2 ? -1 : 1, 0};
        corner = detent__quat_rotate(rotation, dt_scale(corner, MARK_SIZE * fit->piece.size));
        pose->sides[0][i] = pose->sides[1][i] = dt_add(position, corner);
    }
    pose->normal = detent__quat_rotate(rotation, dt_axis(2));
}

static void join_sockets(dt_fit *fit, const world_socket *ours, const world_socket *theirs) {
    const dt_fit_query *query = &fit->query;
    const detent_quat about_face = {0, 1, 0, 0};
    detent_quat rotation = detent__socket_rotation(theirs->socket, theirs->world);
    detent_quat from = detent__socket_rotation(ours->socket, ours->world);
    detent_quat turn = detent__quat_cleaned(
        dt_quat_multiply(dt_quat_multiply(rotation, about_face), dt_quat_conjugate(from)));
    double half_cosine = dt_quat_dot(turn, fit->stance);
    dt_fit_pose pose = {
        .id = dt_mix(dt_mix(dt_mix(theirs->object, theirs->number), ours->object), ours->number),
        .kind = DETENT_FIT_SOCKET,
        .turn = turn,
        .up = detent__quat_rotate(turn, fit->piece_to_world.axis[2]),
        .neighbor = theirs->object,
        .turns_far = 2 * half_cosine * half_cosine - 1 < fit->least_cosine};
    pose.origin =
        dt_add(theirs->position, detent__quat_rotate(turn, dt_sub(query->model.origin, ours->position)));
    pose.held = dt_add(theirs->position, detent__quat_rotate(turn, dt_sub(query->held, ours->position)));
    if (!pose.turns_far || query->every_turn) {
        mark_socket(fit, theirs->position, rotation, &pose);
        detent__fit_list(fit, &pose, DT_EXACT, 0);
    }
}

void detent__fit_sockets(dt_fit *fit) {
    const dt_shape_span *shapes = &fit->query.shapes;
    socket_list list;
    bool listed = false;
    for (uint32_t s = 0; s < shapes->count; s++) {
        const dt_shape *shape = &shapes->items[s];
        uint32_t mesh = dt_pool_find(&shapes->scene->meshes, shape->mesh.id);
        uint32_t object = dt_pool_find(&shapes->scene->objects, shape->object.id);
        const detent_socket *socket;
        for (uint32_t k = 0; (socket = detent__socket_at(shapes->scene, mesh, object, k)) != NULL; k++) {
            if (!listed) {
                list_sockets(fit, &list);
                listed = true;
            }
            world_socket ours = {socket, &shape->world, dt_shape_point(shape, socket->position), s, k};
            for (const world_socket *theirs = list.items; theirs < list.items + list.count; theirs++) {
                if (strcmp(socket->name, theirs->socket->name) == 0 && !is_taken(fit, &list, theirs)) {
                    join_sockets(fit, &ours, theirs);
                }
            }
        }
    }
}
