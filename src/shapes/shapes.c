#include "shapes/shapes.h"

#include "base/sized.h"
#include "geometry/extremes.h"
#include "geometry/nearest.h"
#include "scene/scratch.h"

static detent_result append_shape(dt_shapes *shapes, dt_memory *memory, dt_shape shape) {
    if (!DT_RESERVE(memory, shapes->items, shapes->capacity, shapes->count + 1)) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    shapes->items[shapes->count] = shape;
    shapes->count += dt_affine_finite(&shape.world);
    return DETENT_OK;
}

dt_shape detent__shape_of_mesh(const detent_scene *scene, detent_mesh mesh, dt_affine pose) {
    const dt_mesh *found = dt_mesh_if_any(scene, mesh);
    return (dt_shape){.mesh = mesh,
                      .snapped = mesh,
                      .world = dt_mesh_world(found, pose),
                      .mesh_origin = found ? found->tree.soup.origin : dt_vec3(0, 0, 0)};
}

typedef detent_result (*dt_shape_visitor)(void *user, dt_shape shape);

static detent_result visit_object(const detent_scene *scene, uint32_t index, dt_affine pose,
                                  dt_shape_visitor visit, void *user) {
    const dt_object *object = dt_object_at(scene, index);
    if (!object->snapped && !dt_object_socket(scene, index, 0)) {
        return DETENT_OK;
    }
    uint32_t own = object->uses[DT_DRAWN].mesh;
    uint32_t snapped = object->snapped != object->drawn ? object->uses[DT_PROXY].mesh : own;
    dt_shape shape = detent__shape_of_mesh(scene, dt_mesh_handle(scene, snapped), pose);
    shape.object = dt_object_handle(scene, index);
    shape.mesh = dt_mesh_handle(scene, own);
    return visit(user, shape);
}

static detent_result visit_shapes(const detent_scene *scene, detent_object object, const dt_affine *world,
                                  dt_shape_visitor visit, void *user) {
    uint32_t root;
    DT_TRY(detent__find_object(scene, object, false, &root));
    const dt_object *top = dt_object_at(scene, root);
    dt_affine pose = dt_object_pose(top);
    dt_affine inverse = dt_object_unpose(top);
    bool elsewhere = world && !(top->shut & DT_OBJECT_UNUSABLE) && !dt_affine_equal(world, &pose);
    dt_affine carry = elsewhere ? detent__affine_multiply(world, &inverse) : dt_identity;
    DT_TRY(visit_object(scene, root, world ? *world : pose, visit, user));
    for (uint32_t at = dt_subtree_next(scene, root, root, true); at != DT_NONE;) {
        const dt_object *below = dt_object_at(scene, at);
        dt_object_prefetch(scene, at + DT_AHEAD, 0, offsetof(dt_object, berth));
        dt_object_prefetch(scene, at - DT_AHEAD, 0, offsetof(dt_object, berth));
        if (!(below->flags & DT_SUBTREE_FLAGS)) {
            pose = dt_object_pose(below);
            DT_TRY(visit_object(scene, at, elsewhere ? detent__affine_multiply(&carry, &pose) : pose, visit,
                                user));
        }
        at = dt_subtree_next(scene, root, at, !(below->flags & DT_SUBTREE_FLAGS));
    }
    return DETENT_OK;
}

typedef struct dt_shape_list {
    dt_shapes *shapes;
    dt_memory *memory;
} dt_shape_list;

static detent_result list_shape(void *user, dt_shape shape) {
    const dt_shape_list *list = user;
    return append_shape(list->shapes, list->memory, shape);
}

detent_result detent__shapes_add(dt_shapes *shapes, dt_memory *memory, const detent_scene *scene,
                                 detent_object object, const dt_affine *world) {
    return visit_shapes(scene, object, world, list_shape, &(dt_shape_list){shapes, memory});
}

typedef struct dt_shape_range {
    const detent_scene *scene;
    detent_vec3 from;
    const detent_vec3 *axes;
    detent_box *range;
} dt_shape_range;

static detent_result widen_by_shape(void *user, dt_shape shape) {
    const dt_shape_range *measure = user;
    dt_mesh *mesh = dt_mesh_if_any(measure->scene, shape.snapped);
    if (mesh && dt_affine_finite(&shape.world)) {
        detent__mesh_range(mesh, &shape.world, measure->from, measure->axes, measure->range);
    }
    return DETENT_OK;
}

detent_result detent__shapes_widen(const detent_scene *scene, detent_object object, const dt_affine *world,
                                   detent_vec3 from, const detent_vec3 axes[3], detent_box *range) {
    return visit_shapes(scene, object, world, widen_by_shape, &(dt_shape_range){scene, from, axes, range});
}

detent_result detent__shapes_add_mesh(dt_shapes *shapes, dt_memory *memory, const detent_scene *scene,
                                      detent_mesh mesh, const dt_affine *world) {
    uint32_t index;
    DT_TRY(detent__find_mesh(scene, mesh, false, &index));
    return append_shape(shapes, memory, detent__shape_of_mesh(scene, mesh, *world));
}

void detent__shapes_destroy(dt_shapes *shapes, dt_memory *memory) {
    DT_RELEASE(memory, shapes->items, shapes->capacity);
    *shapes = (dt_shapes){0};
}

bool detent__shapes_nearest_vertex(dt_shape_span shapes, detent_vec3 to, double square, detent_vec3 *vertex) {
    dt_nearest nearest = {to, to, square};
    for (size_t i = 0; i < shapes.count; i++) {
        dt_mesh *mesh = dt_mesh_if_any(shapes.scene, shapes.items[i].snapped);
        if (mesh) {
            detent__mesh_nearest_vertex(mesh, &shapes.items[i].world, &nearest);
        }
    }
    *vertex = nearest.square < square ? nearest.point : *vertex;
    return nearest.square < square;
}

bool detent__shapes_nearest_bounds_point(dt_shape_span shapes, detent_vec3 to, detent_vec3 *point) {
    dt_nearest nearest = {to, to, HUGE_VAL};
    for (size_t i = 0; i < shapes.count; i++) {
        const dt_mesh *mesh = dt_mesh_if_any(shapes.scene, shapes.items[i].snapped);
        for (uint32_t k = 0; mesh && k < DT_BOUNDS_POINTS; k++) {
            detent__nearest_offer(
                &nearest, dt_affine_point(&shapes.items[i].world, dt_bounds_point(mesh->tree.box, k)));
        }
    }
    *point = nearest.square < HUGE_VAL ? nearest.point : *point;
    return nearest.square < HUGE_VAL;
}

bool detent__shapes_nearest_socket(dt_shape_span shapes, detent_vec3 to, detent_vec3 *position,
                                   detent_quat *rotation) {
    dt_nearest nearest = {to, to, HUGE_VAL};
    for (size_t i = 0; i < shapes.count; i++) {
        const dt_shape *shape = &shapes.items[i];
        uint32_t mesh = dt_pool_find(&shapes.scene->meshes, shape->mesh.id);
        uint32_t object = dt_pool_find(&shapes.scene->objects, shape->object.id);
        const detent_socket *socket;
        for (size_t k = 0; (socket = detent__socket_at(shapes.scene, mesh, object, k)) != NULL; k++) {
            if (detent__nearest_offer(&nearest, dt_shape_point(shape, socket->position))) {
                *position = nearest.point;
                *rotation = detent__socket_rotation(socket, &shape->world);
            }
        }
    }
    return nearest.square < HUGE_VAL;
}

bool detent__shapes_lowest(dt_shape_span shapes, detent_vec3 from, detent_vec3 direction, double *level) {
    double least = HUGE_VAL;
    for (size_t i = 0; i < shapes.count; i++) {
        dt_mesh *mesh = dt_mesh_if_any(shapes.scene, shapes.items[i].snapped);
        if (mesh) {
            detent__mesh_lowest(mesh, &shapes.items[i].world, from, direction, &least);
        }
    }
    *level = least < HUGE_VAL ? least : *level;
    return least < HUGE_VAL;
}

detent_box detent__shapes_bounds(dt_shape_span shapes, detent_vec3 from, const detent_vec3 axes[3]) {
    detent_box range = dt_box_empty();
    for (size_t i = 0; i < shapes.count; i++) {
        dt_mesh *mesh = dt_mesh_if_any(shapes.scene, shapes.items[i].snapped);
        if (mesh) {
            detent__mesh_range(mesh, &shapes.items[i].world, from, axes, &range);
        }
    }
    return range;
}

typedef struct neighbor_walk {
    dt_walk walk;
    const detent_scene *scene;
    detent_scratch *scratch;
    const dt_selector *selector;
    dt_affine measure; /* From the world to the coordinates along the axes. */
    detent_box around;
    double margin;
    dt_neighbor_callback report;
    void *user;
} neighbor_walk;

static double squared_gap(const neighbor_walk *w, detent_box range) {
    detent_vec3 below = dt_sub(w->around.min, range.max);
    detent_vec3 above = dt_sub(range.min, w->around.max);
    detent_vec3 gap = {dt_max(dt_max(below.x, above.x), 0), dt_max(dt_max(below.y, above.y), 0),
                       dt_max(dt_max(below.z, above.z), 0)};
    return dt_largest(gap) <= w->margin ? dt_dot(gap, gap) : HUGE_VAL;
}

static double gap_to_box(dt_walk *walk, detent_box box) {
    const neighbor_walk *w = (const neighbor_walk *)walk;
    return squared_gap(w, detent__affine_box(&w->measure, box));
}

static void report_neighbor(dt_walk *walk, uint32_t index) {
    const neighbor_walk *w = (const neighbor_walk *)walk;
    const dt_object *object = dt_object_at(w->scene, index);
    if (object->snapped && dt_selector_sees(w->scene, w->scratch, w->selector, index)) {
        dt_affine measure = detent__affine_multiply(&w->measure, &object->world);
        detent_box range = detent__affine_box(&measure, object->snapped->tree.box);
        double square = squared_gap(w, range);
        if (square < HUGE_VAL && square <= walk->limit) {
            walk->limit = w->report(w->user, dt_object_handle(w->scene, index), range, square);
        }
    }
}

void detent__shapes_neighbors(const detent_scene *scene, detent_scratch *scratch, const dt_selector *selector,
                              detent_vec3 from, const detent_vec3 axes[3], detent_box around, double margin,
                              dt_neighbor_callback report, void *user) {
    neighbor_walk w = {{gap_to_box, report_neighbor, HUGE_VAL},
                       scene,
                       scratch,
                       selector,
                       dt_affine_measuring(from, axes),
                       around,
                       margin,
                       report,
                       user};
    scratch->query++;
    if (scene) {
        detent__walk(NULL, &scene->index.root, &w.walk);
    }
}
