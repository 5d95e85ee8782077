/* The calls that need no view. The aim of their search is where the piece already is. */
#include "fit/fit.h"

#include "base/sized.h"
#include "scene/scratch.h"

#define DEFAULT_ANGLE 30
#define DEFAULT_REACH 0.1

/* Leaves out the piece's own subtree, beside what the host's filter does. */
typedef struct other_objects {
    const detent_scene *scene;
    detent_scratch *scratch;
    dt_selector filter;
    uint32_t root;
} other_objects;

static bool is_another(void *user, detent_object object, uint64_t host_id) {
    const other_objects *others = user;
    uint32_t index = dt_pool_find(&others->scene->objects, object.id);
    return !detent__subtree_has(others->scene, others->scratch, others->root, index) &&
           (!others->filter.accept || others->filter.accept(others->filter.user, object, host_id));
}

static detent_result check_fit_desc(const detent_fit_desc *desc) {
    if (!isfinite(desc->reach) || !isfinite(desc->angle) || !dt_finite(desc->up)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    return desc->reach < 0 || desc->angle < 0 || desc->angle > 180 ? DETENT_ERROR_VALUE : DETENT_OK;
}

static dt_fit_query query_in_place(const detent_fit_desc *desc, dt_shape_span shapes,
                                   const dt_affine *world) {
    detent_box box = detent__shapes_bounds(shapes, dt_identity.origin, dt_identity.axis);
    dt_fit_query query = {.scene = shapes.scene, .shapes = shapes, .model = *world, .held = world->origin};
    if (!dt_box_is_empty(box)) {
        query.held = dt_box_center(box);
        query.reach = DEFAULT_REACH * dt_largest(dt_sub(box.max, box.min));
    }
    query.reach = desc->reach > 0 ? desc->reach : query.reach;
    query.angle = desc->angle > 0 ? desc->angle : DEFAULT_ANGLE;
    query.up =
        dt_largest(desc->up) > 0 ? dt_normalize(dt_scale(desc->up, 1 / dt_largest(desc->up))) : dt_axis(1);
    return query;
}

static detent_result take_best(dt_fit *fit, const dt_fit_query *query, detent_fit_result *result) {
    DT_TRY(detent__fit_search(fit, query));
    dt_fit_poses poses = detent__fit_poses(fit);
    for (dt_fit_pose *pose = poses.items; pose < poses.items + poses.count; pose++) {
        if (detent__fit_test(fit, pose) == DT_FIT_GOOD) {
            dt_affine world = {.origin = pose->origin};
            for (int i = 0; i < 3; i++) {
                world.axis[i] = detent__quat_rotate(pose->turn, query->model.axis[i]);
            }
            *result = DETENT_DESC(detent_fit_result, .kind = pose->kind,
                                  .neighbor = dt_object_handle(query->scene, pose->neighbor),
                                  .distance = pose->distance, .world = detent__affine_to_mat4(&world));
            break;
        }
    }
    return detent__fit_failed(fit) ? DETENT_ERROR_OUT_OF_MEMORY : DETENT_OK;
}

detent_result detent_fit_nearest(const detent_scene *scene, detent_scratch *scratch,
                                 const detent_fit_desc *desc, detent_fit_result *result) {
    detent_fit_desc given;
    other_objects others = {.scene = scene, .scratch = scratch};
    DT_TRY(scene && scratch ? dt_check_sized(result) : DETENT_ERROR_NULL);
    DT_TRY(dt_read_sized(&given, sizeof given, desc));
    DT_TRY(check_fit_desc(&given));
    DT_TRY(detent__find_object(scene, given.object, false, &others.root));
    DT_TRY(detent__selector_init(&others.filter, given.filter, scratch));
    dt_selector selector = others.filter;
    selector.accept = is_another;
    selector.user = &others;

    const dt_object *object = dt_object_at(scene, others.root);
    dt_affine pose = dt_object_pose(object);
    detent_fit_result found = DETENT_DESC(detent_fit_result, .world = detent__affine_to_mat4(&pose));
    dt_shapes shapes = {0};
    dt_fit *fit = detent__scratch_fit(scratch);
    detent_result outcome = fit ? detent__shapes_add(&shapes, &scratch->memory, scene, given.object, NULL)
                                : DETENT_ERROR_OUT_OF_MEMORY;
    if (outcome == DETENT_OK && !(object->shut & DT_OBJECT_UNUSABLE)) {
        dt_fit_query query =
            query_in_place(&given, (dt_shape_span){scene, shapes.items, shapes.count}, &pose);
        query.scratch = scratch;
        query.selector = selector;
        outcome = query.reach > 0 ? take_best(fit, &query, &found) : DETENT_OK;
    }
    detent__shapes_destroy(&shapes, &scratch->memory);
    if (outcome == DETENT_OK) {
        dt_write_sized(result, &found, sizeof found);
    }
    return outcome;
}

detent_result detent_fit_get_repeat(const detent_scene *scene, detent_scratch *scratch,
                                    const detent_fit_desc *desc, detent_fit_repeat *repeat) {
    detent_fit_desc given;
    uint32_t root;
    DT_TRY(scene && scratch ? dt_check_sized(repeat) : DETENT_ERROR_NULL);
    DT_TRY(dt_read_sized(&given, sizeof given, desc));
    DT_TRY(check_fit_desc(&given));
    DT_TRY(detent__find_object(scene, given.object, false, &root));
    dt_shapes shapes = {0};
    detent_fit_repeat found;
    dt_fit *fit = detent__scratch_fit(scratch);
    detent_result outcome = fit ? detent__shapes_add(&shapes, &scratch->memory, scene, given.object, NULL)
                                : DETENT_ERROR_OUT_OF_MEMORY;
    if (outcome == DETENT_OK) {
        dt_shape_span span = {scene, shapes.items, shapes.count};
        dt_affine pose = dt_object_pose(dt_object_at(scene, root));
        dt_fit_query query = query_in_place(&given, span, &pose);
        query.scratch = scratch;
        outcome = detent__fit_repeat(fit, &query, &found);
    }
    detent__shapes_destroy(&shapes, &scratch->memory);
    if (outcome == DETENT_OK) {
        dt_write_sized(repeat, &found, sizeof found);
    }
    return outcome;
}
