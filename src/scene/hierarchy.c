/* The links between objects and to meshes, and what an object inherits through them. */
#include "scene/scene.h"

void detent__object_link(detent_scene *scene, uint32_t index, uint32_t parent) {
    dt_object *object = dt_object_at(scene, index);
    scene->revision++;
    object->parent = parent;
    object->previous = object->next = DT_NONE;
    if (parent == DT_NONE) {
        return;
    }
    object->next = dt_object_at(scene, parent)->first_child;
    dt_object_at(scene, parent)->first_child = index;
    if (object->next != DT_NONE) {
        dt_object_at(scene, object->next)->previous = index;
    }
}

void detent__object_unlink(detent_scene *scene, uint32_t index) {
    const dt_object *object = dt_object_at(scene, index);
    if (object->previous != DT_NONE) {
        dt_object_at(scene, object->previous)->next = object->next;
    } else if (object->parent != DT_NONE) {
        dt_object_at(scene, object->parent)->first_child = object->next;
    }
    if (object->next != DT_NONE) {
        dt_object_at(scene, object->next)->previous = object->previous;
    }
}

static dt_use *use_at(const detent_scene *scene, uint32_t use) {
    return &dt_object_at(scene, use / 2)->uses[use % 2];
}

void detent__object_use(detent_scene *scene, uint32_t index, unsigned role, uint32_t mesh) {
    uint32_t number = 2 * index + role;
    scene->revision++;
    dt_use *use = use_at(scene, number);
    if (use->mesh != DT_NONE) {
        *(use->previous != DT_NONE ? &use_at(scene, use->previous)->next
                                   : &dt_mesh_entry_at(scene, use->mesh)->first_use) = use->next;
        if (use->next != DT_NONE) {
            use_at(scene, use->next)->previous = use->previous;
        }
    }
    *use = (dt_use){mesh, DT_NONE, mesh != DT_NONE ? dt_mesh_entry_at(scene, mesh)->first_use : DT_NONE};
    if (mesh != DT_NONE) {
        dt_mesh_entry_at(scene, mesh)->first_use = number;
    }
    if (use->next != DT_NONE) {
        use_at(scene, use->next)->previous = number;
    }
}

static dt_mesh *mesh_in_role(const detent_scene *scene, const dt_object *object, unsigned role) {
    uint32_t mesh = object->uses[role].mesh;
    return mesh == DT_NONE || object->instanced ? NULL : dt_mesh_entry_at(scene, mesh)->mesh;
}

/* The margin also covers what is lost in the doubles, which is relative to the largest coordinate. */
static dt_bounds bounds_around(detent_box box) {
    float noise = (float)(0x1p-40 * dt_max(dt_largest(box.min), dt_largest(box.max)));
    dt_f4 min = dt_make4((float)box.min.x, (float)box.min.y, (float)box.min.z, 0);
    dt_f4 max = dt_make4((float)box.max.x, (float)box.max.y, (float)box.max.z, 0);
    return dt_bounds_widened((dt_bounds){dt_sub4(min, dt_splat4(noise)), dt_add4(max, dt_splat4(noise))});
}

static double world_size(const dt_object *object) {
    if (!object->snapped || dt_box_is_empty(object->snapped->tree.box)) {
        return 0;
    }
    detent_vec3 sides = dt_sub(object->snapped->tree.box.max, object->snapped->tree.box.min);
    double square = 0;
    for (int i = 0; i < 3; i++) {
        detent_vec3 side = dt_scale(object->world.axis[i], dt_component(sides, i));
        square += dt_dot(side, side);
    }
    return sqrt(square);
}

/*
 * An object that is scaled flat is still a target. Its inverse is that of a matrix with the lost direction
 * put back along the normal, which is right for points in its plane. False if it has shrunk to a line or a
 * point.
 */
static bool invert_world(dt_object *object, double magnitude) {
    dt_affine full = object->world;
    detent_vec3 crosses[3];
    detent_vec3 areas = {0, 0, 0};
    double longest = 0;
    for (int i = 0; i < 3; i++) {
        crosses[i] = dt_cross(full.axis[(i + 1) % 3], full.axis[(i + 2) % 3]);
        areas = dt_with_component(areas, i, dt_largest(crosses[i]));
        longest = dt_max(longest, dt_largest(full.axis[i]));
    }
    double area = dt_largest(areas);
    double volume = fabs(dt_dot(full.axis[0], crosses[0]));
    object->flat = volume * longest <= 1e-7 * area * area && volume * magnitude <= 1e-7 * area * object->size;
    if (object->flat) {
        detent_vec3 normal = object->normal = dt_normalize(crosses[dt_largest_axis(areas)]);
        object->lost = dt_normalize(
            dt_vec3(dt_dot(crosses[0], normal), dt_dot(crosses[1], normal), dt_dot(crosses[2], normal)));
        for (int i = 0; i < 3; i++) {
            full.axis[i] = dt_add_scaled(full.axis[i], normal, sqrt(area) * dt_component(object->lost, i));
        }
    }
    return area > 1e-14 * longest * longest && detent__affine_invert(&full, &object->inverse);
}

/* False if the object is of no use as a target. */
static bool measure_object(const detent_scene *scene, uint32_t index, dt_extent *extent) {
    dt_object *object = dt_object_at(scene, index);
    object->size = world_size(object);
    dt_affine moved = dt_identity;
    moved.origin = object->world.origin;
    object->only_moved = dt_affine_equal(&moved, &object->world);
    if (!dt_affine_finite(&object->world) ||
        !invert_world(object, object->snapped ? object->snapped->tree.magnitude : 0)) {
        return false;
    }
    detent_box own = object->drawn ? object->drawn->tree.box : dt_box_empty();
    own = object->snapped ? dt_box_union(own, object->snapped->tree.box) : own;
    detent_box marks = {object->origin, object->origin};
    detent_box solid = dt_box_is_empty(own) ? marks : detent__affine_box(&object->world, own);
    const detent_socket *socket;
    bool in_range = dt_in_range(solid.min) && dt_in_range(solid.max) && dt_in_range(marks.min);
    for (size_t i = 0; (socket = dt_object_socket(scene, index, i)) != NULL; i++) {
        detent_vec3 point = dt_object_point(object, socket->position);
        marks = dt_in_range(point) ? dt_box_with(marks, point) : marks;
    }
    if (!in_range) {
        return false;
    }
    const detent_vec3 *inverse = object->inverse.axis;
    object->reach =
        dt_max(dt_max(dt_largest(solid.min), dt_largest(solid.max)), dt_largest(object->world.origin));
    object->shrink = dt_largest(inverse[0]) + dt_largest(inverse[1]) + dt_largest(inverse[2]);
    *extent = (dt_extent){bounds_around(solid), bounds_around(marks)};
    return true;
}

/* An instance without a side of its own has its object's. */
static int8_t side_shown(const dt_object *object, const dt_object *parent) {
    if (object->flags & DT_SIDE_FLAGS) {
        return object->flags & DETENT_OBJECT_FRONT_ONLY ? 1 : -1;
    }
    return (int8_t)(parent && object->instance != DT_NONE ? parent->side : 0);
}

dt_extent detent__object_derive(detent_scene *scene, uint32_t index) {
    dt_object *object = dt_object_at(scene, index);
    const dt_object *parent = object->parent != DT_NONE ? dt_object_at(scene, object->parent) : NULL;
    dt_affine local = dt_object_local(object);
    dt_affine pose = parent ? dt_object_pose(parent) : local;
    pose = parent ? detent__affine_multiply(&pose, &local) : pose;
    object->shut = (object->flags | (parent ? parent->shut : 0)) & DT_SUBTREE_FLAGS;
    object->side = side_shown(object, parent);
    object->depth = parent ? parent->depth + 1 : 0;
    object->stale = false;
    object->drawn = mesh_in_role(scene, object, DT_DRAWN);
    object->snapped = mesh_in_role(scene, object, DT_PROXY);
    /* Both meshes share one matrix, so a proxy must have the same origin. */
    if (!object->snapped ||
        (object->drawn && !dt_equal(object->drawn->tree.soup.origin, object->snapped->tree.soup.origin))) {
        object->snapped = object->drawn;
    }
    object->origin = pose.origin;
    object->world = dt_mesh_world(object->snapped, pose);
    dt_extent extent = {dt_bounds_empty(), dt_bounds_empty()};
    if (!measure_object(scene, index, &extent)) {
        object->shut |= DT_OBJECT_UNUSABLE;
    }
    scene->largest = dt_max(object->size, scene->largest);
    return extent;
}

void detent__object_refresh(detent_scene *scene, uint32_t index) {
    detent__index_move(&scene->index, index, detent__object_derive(scene, index));
}

void detent__subtree_refresh(detent_scene *scene, uint32_t root) {
    for (uint32_t at = root; at != DT_NONE; at = dt_subtree_next(scene, root, at, true)) {
        detent__object_refresh(scene, at);
    }
}
