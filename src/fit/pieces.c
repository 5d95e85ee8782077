/* The bodies of the piece in hand and of its neighbours. One of several meshes is kept in a small cache. */
#include "fit/search.h"

#include "base/exact.h"

#define DETAILED_TRIANGLES 65536u /* Beyond so many in many meshes, each mesh counts as its box. */
#define FEW_MESHES 8u
#define BOXED_MESHES 2048u /* Beyond so many meshes, all count as one box. */

/* The meshes of a piece, each with its matrix into the piece's plan. */
typedef struct mesh_list {
    size_t count;
    bool (*read)(const struct mesh_list *list, size_t index, dt_placed_mesh *mesh);
    dt_affine to_plan;
    const dt_fit_query *query;
    const dt_placed_mesh *items;
    detent_vec3 unit;
} mesh_list;

dt_affine detent__fit_frame(detent_vec3 up) {
    detent_vec3 first = dt_normalize(dt_reject(dt_axis((dt_largest_axis(up) + 1) % 3), up));
    return (dt_affine){{first, dt_cross(up, first), up}, {0, 0, 0}};
}

static uint64_t mix_vector(uint64_t hash, detent_vec3 v) {
    uint64_t bits[3];
    memcpy(bits, &v, sizeof bits);
    return dt_mix(dt_mix(dt_mix(hash, bits[0]), bits[1]), bits[2]);
}

static bool sample_list(dt_fit *fit, const mesh_list *list, uint64_t triangles) {
    bool detailed = list->count <= FEW_MESHES || triangles <= DETAILED_TRIANGLES;
    bool sampled = true;
    detent_box all = dt_box_empty();
    fit->sample.count = 0;
    for (size_t i = 0; i < list->count && sampled; i++) {
        dt_placed_mesh part;
        if (!list->read(list, i, &part)) {
            continue;
        }
        if (detailed) {
            sampled = detent__sample_mesh(&fit->sample, fit->memory, &part);
        } else if (list->count <= BOXED_MESHES) {
            sampled = detent__sample_box(&fit->sample, fit->memory, part.mesh->tree.box, &part.world);
        } else {
            all = dt_box_union(all, detent__affine_box(&part.world, part.mesh->tree.box));
        }
    }
    return sampled &&
           (dt_box_is_empty(all) || detent__sample_box(&fit->sample, fit->memory, all, &dt_identity));
}

/* Copies of one model share a body, since its key is made of their meshes and local matrices alone. */
static const dt_fit_body *body_of_list(dt_fit *fit, const mesh_list *list) {
    uint64_t key = mix_vector(0, list->unit);
    uint64_t triangles = 0;
    for (size_t i = 0; i < list->count; i++) {
        dt_placed_mesh part;
        if (list->read(list, i, &part)) {
            key = dt_mix(dt_mix(dt_mix(key, (uintptr_t)part.mesh), part.mesh->revision),
                         part.mesh->tree.soup.count);
            key = mix_vector(mix_vector(mix_vector(key, part.mesh->tree.box.min), part.mesh->tree.box.max),
                             part.world.origin);
            key = mix_vector(mix_vector(mix_vector(key, part.world.axis[0]), part.world.axis[1]),
                             part.world.axis[2]);
            triangles += part.mesh->tree.soup.count;
        }
    }
    dt_group_body *entry = fit->groups;
    for (dt_group_body *other = entry; other < fit->groups + DT_GROUP_BODIES && entry->key != (key | 1);
         other++) {
        entry = other->key == (key | 1) || other->used < entry->used ? other : entry;
    }
    if (entry->key != (key | 1)) {
        entry->key = 0;
        if (!sample_list(fit, list, triangles) ||
            !detent__body_find(&fit->sample, list->unit, fit->memory, &entry->body)) {
            fit->failed = true;
            return NULL;
        }
        entry->key = key | 1;
    }
    entry->used = ++fit->clock;
    return triangles > 0 ? &entry->body : NULL;
}

static bool read_shape(const mesh_list *list, size_t index, dt_placed_mesh *mesh) {
    const dt_shape *shape = &list->query->shapes.items[index];
    dt_affine from_origin = shape->world;
    from_origin.origin = dt_sub(from_origin.origin, list->query->model.origin);
    *mesh = (dt_placed_mesh){dt_mesh_if_any(list->query->scene, shape->snapped),
                             detent__affine_multiply(&list->to_plan, &from_origin)};
    return mesh->mesh != NULL;
}

static bool read_item(const mesh_list *list, size_t index, dt_placed_mesh *mesh) {
    *mesh = list->items[index];
    return true;
}

/* A piece of one mesh that stands along one of its axes has that mesh's body. */
static bool borrow_mesh_body(dt_fit *fit, const dt_shape *shape, const dt_affine *to_plan, detent_vec3 up) {
    dt_mesh *mesh = dt_mesh_if_any(fit->query.scene, shape->snapped);
    detent_vec3 own_up;
    dt_upright upright = detent__upright_of(&shape->world, up, &own_up);
    if (!mesh || dt_dot(own_up, up) < DT_ONE_DIRECTION) {
        return false;
    }
    const dt_fit_body *body = detent__mesh_body(mesh, upright);
    fit->failed |= !body;
    dt_affine map = detent__model_from_plan(upright);
    dt_affine world = shape->world;
    world.origin = dt_sub(world.origin, fit->query.model.origin);
    map = detent__affine_multiply(&world, &map);
    map = detent__affine_multiply(to_plan, &map);
    return body && detent__body_place(body, &map, &fit->piece);
}

bool detent__fit_measure_piece(dt_fit *fit, detent_vec3 up) {
    const dt_fit_query *query = &fit->query;
    detent_vec3 own_up;
    int level_axis = (int)(detent__upright_of(&query->model, up, &own_up) + 1) % 3;
    detent_vec3 first = dt_normalize(dt_reject(query->model.axis[level_axis], up));
    fit->piece_to_world = detent__fit_frame(up);
    if (dt_largest(first) > 0) {
        fit->piece_to_world = (dt_affine){{first, dt_cross(up, first), up}, {0, 0, 0}};
    }
    mesh_list list = {.count = query->shapes.count,
                      .read = read_shape,
                      .to_plan = dt_affine_measuring(dt_vec3(0, 0, 0), fit->piece_to_world.axis),
                      .query = query,
                      .unit = {dt_length(query->model.axis[level_axis]),
                               dt_length(query->model.axis[(level_axis + 1) % 3]),
                               dt_length(query->model.axis[(level_axis + 2) % 3])}};
    if (list.count != 1 || !borrow_mesh_body(fit, query->shapes.items, &list.to_plan, up)) {
        /* Without geometry it is a point, which can rest. */
        static const dt_fit_body point = {.axis = {1, 0}, .corner_count = 1};
        const dt_fit_body *body = body_of_list(fit, &list);
        detent__body_place(body ? body : &point, &dt_identity, &fit->piece);
    }
    fit->piece.origin = dt_vec3(0, 0, 0);
    return !fit->failed;
}

bool detent__fit_place_piece(const dt_fit *fit, const dt_affine *frame, detent_quat turn,
                             dt_fit_body *placed) {
    dt_affine map = {0};
    for (int i = 0; i < 3; i++) {
        map.axis[i] = dt_affine_pull(frame, detent__quat_rotate(turn, fit->piece_to_world.axis[i]));
    }
    return detent__body_place(&fit->piece, &map, placed);
}

static bool place_in_frame(const dt_fit_body *body, dt_upright upright, const dt_affine *frame,
                           const dt_affine *world, dt_fit_body *placed) {
    dt_affine map = detent__model_from_plan(upright);
    map = detent__affine_multiply(world, &map);
    for (int i = 0; i < 3; i++) {
        map.axis[i] = dt_affine_pull(frame, map.axis[i]);
    }
    map.origin = dt_affine_pull(frame, map.origin);
    return body && detent__body_place(body, &map, placed);
}

static bool place_upright(dt_fit *fit, const dt_affine *frame, dt_mesh *mesh, const dt_affine *world,
                          dt_fit_body *placed) {
    detent_vec3 own_up;
    dt_upright upright = detent__upright_of(world, frame->axis[2], &own_up);
    if (dt_dot(own_up, frame->axis[2]) < DT_ONE_DIRECTION) {
        return false;
    }
    const dt_fit_body *body = detent__mesh_body(mesh, upright);
    fit->failed |= !body;
    return place_in_frame(body, upright, frame, world, placed);
}

bool detent__fit_place_part(dt_fit *fit, const dt_shape *shape, dt_heading *part) {
    dt_mesh *mesh = dt_mesh_if_any(fit->query.scene, shape->snapped);
    dt_affine world = {0};
    for (int i = 0; i < 3; i++) {
        world.axis[i] = detent__quat_rotate(fit->stance, shape->world.axis[i]);
    }
    detent_vec3 back = dt_sub(fit->query.model.origin, shape->world.origin);
    part->anchor = dt_affine_pull(&fit->frame, detent__quat_rotate(fit->stance, back));
    return mesh && !dt_box_is_empty(mesh->tree.box) &&
           place_upright(fit, &fit->frame, mesh, &world, &part->body);
}

bool detent__fit_place_mesh(dt_fit *fit, const dt_affine *frame, uint32_t index, dt_fit_body *placed) {
    const dt_object *object = dt_object_at(fit->query.scene, index);
    return place_upright(fit, frame, object->snapped, &object->world, placed);
}

/* The product of the local matrices from an object up to, but without, `root`. */
static dt_affine matrix_below(const detent_scene *scene, uint32_t root, uint32_t index) {
    dt_affine matrix = dt_identity;
    for (; index != root; index = dt_object_at(scene, index)->parent) {
        const dt_object *object = dt_object_at(scene, index);
        dt_affine local = object->has_matrix ? object->local.matrix
                                             : detent__affine_from_transform(&object->local.transform);
        matrix = detent__affine_multiply(&local, &matrix);
    }
    return matrix;
}

bool detent__fit_place_group(dt_fit *fit, const dt_affine *frame, uint32_t root, dt_fit_body *placed) {
    const dt_fit_query *query = &fit->query;
    dt_affine pose = dt_object_pose(dt_object_at(query->scene, root));
    detent_vec3 own_up;
    dt_upright upright = detent__upright_of(&pose, frame->axis[2], &own_up);
    if (dt_dot(own_up, frame->axis[2]) < DT_ONE_DIRECTION) {
        return false;
    }
    dt_placed_mesh parts[DT_GROUP_OBJECTS];
    mesh_list list = {0, read_item, detent__plan_from_model(upright), query, parts, {1, 1, 1}};
    for (uint32_t at = root; at != DT_NONE && list.count < DT_GROUP_OBJECTS;
         at = dt_subtree_next(query->scene, root, at, true)) {
        dt_mesh *mesh = dt_object_at(query->scene, at)->snapped;
        if (mesh && dt_selector_sees(query->scene, query->scratch, &query->selector, at)) {
            dt_affine below = dt_mesh_world(mesh, matrix_below(query->scene, root, at));
            parts[list.count++] = (dt_placed_mesh){mesh, detent__affine_multiply(&list.to_plan, &below)};
        }
    }
    return place_in_frame(body_of_list(fit, &list), upright, frame, &pose, placed);
}
