/* Edits of the scene, and queries whose answers must not depend on the state of its trees. */
#include "host.h"

#include <stdlib.h>

/* Arrays have their exact size, so that a sanitizer sees a read past the end. */
static float *take_floats(host *h, size_t count) {
    float *floats = malloc(count * sizeof *floats + !count);
    for (size_t i = 0; i < count; i++)
        floats[i] = i < 24 ? (float)take_number(h) : floats[i % 23] + (float)(i * i % 17) / 8;
    return floats;
}

static detent_result set_mesh(host *h, const detent_mesh_desc *desc) {
    unsigned slot = take(h, SLOTS);
    detent_result result = take(h, 2) ? detent_mesh_add(h->scene, desc, &h->meshes[slot])
                                      : detent_mesh_update(h->scene, h->meshes[slot], desc);
    if (result == DETENT_OK)
        h->vertex_counts[slot] = desc->borrow ? 0 : desc->vertex_count;
    return result;
}

static void set_indexed_mesh(host *h) {
    uint32_t sizes[] = {1, 2, 3, 6, 0};
    uint16_t indices[12];
    detent_mesh_desc desc =
        DETENT_DESC(detent_mesh_desc, .topology = (detent_topology)take(h, 4), .indices = indices,
                    .index_count = 12, .index_size = 2, .polygon_sizes = sizes);
    desc.polygon_count = 4 + (take(h, 8) == 7);
    desc.vertex_count = 8 - (take(h, 8) == 7);
    for (size_t i = 0; i < 12; i++)
        indices[i] = (uint16_t)take(h, 8);
    float *positions = take_floats(h, 3 * desc.vertex_count);
    desc.positions = positions;
    detent_mesh_desc part = desc;
    part.topology = DETENT_TRIANGLES;
    desc.next = take(h, 2) ? &part : NULL;
    set_mesh(h, &desc);
    free(positions);
}

static void set_soup(host *h) {
    detent_mesh_desc desc = DETENT_DESC(detent_mesh_desc, .vertex_count = 3 * (size_t)take(h, 256));
    float *positions = take_floats(h, 3 * desc.vertex_count);
    desc.positions = desc.user = positions;
    desc.borrow = take(h, 2);
    desc.release = desc.borrow ? free : NULL;
    if (set_mesh(h, &desc) != DETENT_OK || !desc.borrow)
        free(positions);
}

static void set_field(host *h) {
    detent_mesh_desc desc =
        DETENT_DESC(detent_mesh_desc, .topology = take(h, 2) ? DETENT_VOXELS : DETENT_HEIGHT_FIELD);
    for (int i = 0; i < 3; i++) {
        desc.counts[i] = take(h, i == 1 ? 3 : 12);
        desc.spacing[i] = (float)take_number(h);
    }
    size_t area = (size_t)desc.counts[0] * desc.counts[2];
    float *values = take_floats(h, desc.topology == DETENT_VOXELS ? (area * desc.counts[1] + 3) / 4 : area);
    desc.heights = values;
    desc.voxels = (const uint8_t *)values;
    set_mesh(h, &desc);
    free(values);
}

/* A borrowing mesh would keep the array, so its slot has the count 0, which it refuses. */
static void deform(host *h) {
    unsigned slot = take(h, SLOTS);
    if (!h->vertex_counts[slot])
        return;
    float *positions = take_floats(h, 3 * h->vertex_counts[slot]);
    detent_mesh_deform(h->scene, h->meshes[slot], positions, h->vertex_counts[slot], 0);
    free(positions);
}

static void remove_mesh(host *h) {
    detent_mesh_remove(h->scene, h->meshes[take(h, SLOTS)]);
}

static void inspect_mesh(host *h) {
    detent_mesh mesh = h->meshes[take(h, SLOTS)];
    detent_mesh_info info = DETENT_INIT(detent_mesh_info);
    uint32_t primitives[2];
    size_t count;
    detent_mesh_measure(h->scene, mesh, &info);
    detent_mesh_face(h->scene, mesh, take(h, 16), primitives, 2, &count);
}

static void add_object(host *h) {
    detent_transform transform = take_transform(h);
    detent_object_desc desc = DETENT_DESC(detent_object_desc, .transform = &transform, .host_id = take(h, 4));
    desc.mesh = h->meshes[take(h, SLOTS)];
    if (take(h, 2))
        desc.parent = take_object(h);
    detent_object_add(h->scene, &desc, &h->objects[take(h, SLOTS)]);
}

static void remove_objects(host *h) {
    unsigned first = take(h, SLOTS - 1);
    detent_objects_remove(h->scene, &h->objects[first], 1 + take(h, 2));
}

static void move_object(host *h) {
    detent_object object = take_object(h);
    if (take(h, 2)) {
        detent_mat4 matrix = take_matrix(h);
        detent_object_set_matrix(h->scene, object, &matrix);
    } else {
        detent_transform transform = take_transform(h);
        detent_object_set_transform(h->scene, object, &transform);
    }
}

static void change_object(host *h) {
    detent_object object = take_object(h);
    unsigned value = take(h, SLOTS);
    switch (take(h, 4)) {
    case 0:
        detent_object_set_parent(h->scene, object, h->objects[value]);
        break;
    case 1:
        detent_object_set_mesh(h->scene, object, h->meshes[value], h->meshes[take(h, SLOTS)]);
        break;
    case 2:
        detent_object_set_flags(h->scene, object, value);
        break;
    default:
        detent_object_set_layers(h->scene, object, value);
    }
}

static void set_instances(host *h) {
    detent_transform transforms[40];
    transforms[0] = take_transform(h);
    for (int i = 1; i < 40; i++) {
        transforms[i] = transforms[i - 1];
        transforms[i].translation.x += i % 3;
    }
    detent_object object = take_object(h);
    detent_object_set_instances(h->scene, object, transforms, take(h, 41));
    size_t index = take(h, 8);
    detent_object_instance(h->scene, object, index, &h->objects[take(h, SLOTS)]);
}

static void set_sockets(host *h) {
    detent_transform pose = take_transform(h);
    detent_socket socket = {"socket", pose.translation, pose.rotation};
    size_t count = take(h, 2);
    if (take(h, 2))
        detent_mesh_set_sockets(h->scene, h->meshes[take(h, SLOTS)], &socket, count);
    else
        detent_object_set_sockets(h->scene, take_object(h), &socket, count);
}

static void change_trees(host *h) {
    if (take(h, 2))
        detent_scene_trim(h->scene);
    else
        detent_scene_prepare(h->scene, take(h, 256), NULL);
}

static bool same_point(detent_vec3 a, detent_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void count_winner(void *winners, const detent_hit *hit, detent_verdict verdict) {
    (void)hit;
    *(int *)winners += verdict == DETENT_VERDICT_WON;
}

static void probe(host *h) {
    detent_filter filter = take_filter(h);
    detent_probe_desc desc = DETENT_DESC(detent_probe_desc, .view = &h->view, .filter = &filter,
                                         .settings = detent_context_settings(h->context));
    desc.aim = take_pixel(h);
    desc.base = take_vec3(h);
    detent_hit hit = DETENT_INIT(detent_hit), again = hit;
    if (detent_probe(h->scene, h->scratch, &desc, &hit) != DETENT_OK)
        return;
    PROMISE(all_finite(&hit.point, sizeof hit.point) && all_finite(&hit.normal, sizeof hit.normal));
    change_trees(h);
    detent_result result = detent_probe(h->scene, h->scratch, &desc, &again);
    uint32_t centers = DETENT_ELEMENT_FACE_CENTER | DETENT_ELEMENT_CIRCLE_CENTER | DETENT_ELEMENT_ARC_CENTER |
                       DETENT_ELEMENT_TANGENT | DETENT_ELEMENT_INTERSECTION;
    bool whole_edges = false;
    PROMISE(detent_settings_get_bool(desc.settings, "whole_edges", &whole_edges) == DETENT_OK);
    centers |= whole_edges ? DETENT_ELEMENT_EDGE_CENTER : 0;
    if (result == DETENT_ERROR_OUT_OF_MEMORY && detent_settings_get_elements(desc.settings) & centers)
        return;
    PROMISE(result == DETENT_OK);
    if (hit.provisional || again.provisional)
        return;
    PROMISE(again.element == hit.element && again.object.id == hit.object.id &&
            same_point(again.point, hit.point));
    int winners = 0;
    if (detent_probe_explain(h->scene, h->scratch, &desc, count_winner, &winners) == DETENT_OK)
        PROMISE(winners == (hit.element != DETENT_ELEMENT_NONE));
    detent_overlay_hit(h->overlay, &h->view, &hit);
}

static void cast(host *h) {
    detent_ray ray = {.origin = take_vec3(h)};
    ray.direction = take_vec3(h);
    ray.max_distance = take_number(h);
    detent_filter filter = take_filter(h);
    detent_ray_hit hit = DETENT_INIT(detent_ray_hit);
    bool blocked;
    if (detent_ray_closest(h->scene, h->scratch, &ray, &filter, &hit) != DETENT_OK)
        return;
    PROMISE(detent_ray_any(h->scene, h->scratch, &ray, &filter, &blocked) == DETENT_OK);
    PROMISE(blocked == (hit.object.id != 0) && all_finite(&hit.normal, sizeof hit.normal));
}

static void pick(host *h) {
    detent_pick_desc desc = DETENT_DESC(detent_pick_desc, .view = &h->view, .object = take_object(h));
    desc.pointer = take_pixel(h);
    desc.through = take(h, 2);
    detent_hit hit = DETENT_INIT(detent_hit);
    detent_object_info info = DETENT_INIT(detent_object_info);
    detent_box bounds;
    if (detent_pick(h->scene, h->scratch, &desc, &hit) == DETENT_OK && hit.element)
        PROMISE(detent_object_get(h->scene, hit.object, &info) == DETENT_OK);
    detent_objects_bounds(h->scene, &desc.object, 1, &bounds);
}

const host_call scene_calls[] = {set_indexed_mesh, set_soup,      set_field,     deform,
                                 remove_mesh,      inspect_mesh,  add_object,    remove_objects,
                                 move_object,      change_object, set_instances, set_sockets,
                                 change_trees,     probe,         cast,          pick};
const unsigned scene_call_count = sizeof scene_calls / sizeof *scene_calls;
