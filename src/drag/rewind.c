#include "drag/rewind.h"

#include "base/sized.h"
#include "drag/context.h"
#include "scene/facts.h"

typedef struct dt_other_pose {
    detent_object object;
    bool has_matrix;
    detent_transform transform;
    dt_affine matrix;
} dt_other_pose;

static bool read_scene_pose(const detent_scene *scene, detent_object object, dt_other_pose *pose) {
    detent_object_info info = DETENT_INIT(detent_object_info);
    if (!object.id || detent_object_get(scene, object, &info) != DETENT_OK) {
        return false;
    }
    *pose = (dt_other_pose){.object = object, .transform = info.transform};
    pose->has_matrix = detent__object_matrix(scene, object, &pose->matrix);
    if (!pose->has_matrix) {
        pose->matrix = detent__affine_from_transform(&info.transform);
    }
    return true;
}

/* The scene has held the pose before, so it does not refuse it. */
static void write_scene_pose(detent_scene *scene, const dt_other_pose *pose) {
    detent_mat4 matrix = detent__affine_to_mat4(&pose->matrix);
    (void)(pose->has_matrix ? detent_object_set_matrix(scene, pose->object, &matrix)
                            : detent_object_set_transform(scene, pose->object, &pose->transform));
}

static void note_start_pose(dt_rewind *rewind, const detent_scene *scene, detent_object object) {
    rewind->count += read_scene_pose(scene, object, &rewind->poses[rewind->count]);
}

detent_result detent__rewind_begin(detent_context *context, const detent_object *attached, size_t count) {
    const dt_selection *selection = &context->drag.selection;
    dt_rewind *rewind = &context->drag.rewind;
    if (!context->scene || !dt_drag_transforms(&context->drag)) {
        return DETENT_OK;
    }
    rewind->poses = DT_NEW(&context->memory, dt_other_pose, selection->count + count);
    if (!rewind->poses) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    rewind->capacity = selection->count + count;
    for (size_t i = 0; i < selection->count; i++) {
        note_start_pose(rewind, context->scene, selection->members[i].object);
    }
    for (size_t i = 0; i < count; i++) {
        note_start_pose(rewind, context->scene, attached[i]);
    }
    return DETENT_OK;
}

void detent__rewind_destroy(dt_rewind *rewind, dt_memory *memory) {
    DT_RELEASE(memory, rewind->poses, rewind->capacity);
}

static bool search_sees_selection(const detent_context *context) {
    return context->drag.input.picking ||
           (!context->settings.ignore_self && dt_context_wants(context, DT_GEOMETRY_ELEMENTS));
}

void detent__rewind_swap(detent_context *context) {
    dt_rewind *rewind = &context->drag.rewind;
    for (size_t i = 0; search_sees_selection(context) && i < rewind->count; i++) {
        dt_other_pose *other = &rewind->poses[i];
        dt_other_pose present;
        if (read_scene_pose(context->scene, other->object, &present) &&
            !dt_affine_equal(&present.matrix, &other->matrix)) {
            write_scene_pose(context->scene, other);
            *other = present;
        }
    }
}
