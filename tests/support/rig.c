#include "support/rig.h"

#include <stdlib.h>
#include <string.h>

static detent_mesh add_cube_mesh(detent_scene *scene) {
    static const uint32_t sides[24] = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4,
                                       2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6};
    static const uint32_t sizes[6] = {4, 4, 4, 4, 4, 4};
    float corners[8][3];
    for (int i = 0; i < 8; i++) {
        for (int axis = 0; axis < 3; axis++) {
            corners[i][axis] = i >> axis & 1 ? 0.5f : -0.5f;
        }
    }
    detent_mesh_desc desc =
        DETENT_DESC(detent_mesh_desc, .topology = DETENT_POLYGONS, .positions = corners, .vertex_count = 8,
                    .indices = sides, .index_count = 24, .polygon_sizes = sizes, .polygon_count = 6);
    detent_mesh mesh;
    assert_ok(detent_mesh_add(scene, &desc, &mesh));
    return mesh;
}

void rig_init(rig *r, const detent_allocator *allocator) {
    assert_ok(detent_scene_create(&DETENT_DESC(detent_scene_desc, .allocator = allocator), &r->scene));
    assert_ok(detent_context_create(&DETENT_DESC(detent_context_desc, .scene = r->scene), &r->context));
    r->settings = detent_context_settings(r->context);
    r->cube = add_cube_mesh(r->scene);
    rig_flag(r, "enabled", true);
    rig_look_from(r, dt_vec3(4, 5, 9));
}

void rig_destroy(rig *r) {
    detent_context_destroy(r->context);
    detent_scene_destroy(r->scene);
}

int rig_setup(void **state) {
    rig *r = malloc(sizeof *r);
    if (r) {
        rig_init(r, NULL);
    }
    *state = r;
    return r ? 0 : -1;
}

int rig_teardown(void **state) {
    rig_destroy(*state);
    free(*state);
    return 0;
}

static void look_through(rig *r, const detent_camera *camera) {
    r->view = DETENT_INIT(detent_view);
    assert_ok(detent_view_from_camera(camera, &r->view));
}

void rig_look_from(rig *r, detent_vec3 eye) {
    look_through(r, &DETENT_DESC(detent_camera, .eye = eye, .fov_y = 50, .width = 1200, .height = 800));
}

void rig_look_front(rig *r) {
    look_through(
        r, &DETENT_DESC(detent_camera, .eye = {0, 0, 10}, .ortho_height = 20, .width = 1000, .height = 1000));
}

detent_vec2 rig_pixel(const rig *r, detent_vec3 point) {
    detent_vec2 pixel;
    assert_ok(detent_view_project(&r->view, point, &pixel, NULL));
    return pixel;
}

detent_transform pose_at(double x, double y, double z) {
    return (detent_transform){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}};
}

detent_transform pose_turned(detent_transform pose, detent_vec3 axis, double degrees) {
    pose.rotation = detent__quat_from_axis(axis, degrees);
    return pose;
}

detent_transform pose_scaled(detent_transform pose, double x, double y, double z) {
    pose.scale = dt_vec3(x, y, z);
    return pose;
}

detent_object rig_child(rig *r, detent_object parent, detent_mesh mesh, detent_transform pose) {
    detent_object object;
    assert_ok(detent_object_add(
        r->scene, &DETENT_DESC(detent_object_desc, .mesh = mesh, .parent = parent, .transform = &pose),
        &object));
    return object;
}

detent_object rig_cube(rig *r, detent_transform pose) {
    return rig_child(r, (detent_object){0}, r->cube, pose);
}

detent_object rig_quad(rig *r, const float corners[12]) {
    static const uint32_t indices[6] = {0, 1, 2, 0, 2, 3};
    detent_mesh_desc desc = DETENT_DESC(detent_mesh_desc, .positions = corners, .vertex_count = 4,
                                        .indices = indices, .index_count = 6);
    detent_mesh mesh;
    assert_ok(detent_mesh_add(r->scene, &desc, &mesh));
    return rig_child(r, (detent_object){0}, mesh, pose_at(0, 0, 0));
}

detent_object rig_floor(rig *r) {
    return rig_quad(r, (const float[]){-20, 0, -20, -20, 0, 20, 20, 0, 20, 20, 0, -20});
}

detent_object rig_ramp(rig *r) {
    return rig_quad(r, (const float[]){2, 0, -3, 2, 0, 3, -2, 4, 3, -2, 4, -3});
}

void rig_elements(rig *r, uint32_t elements) {
    assert_ok(detent_settings_set_elements(r->settings, elements));
}

void rig_flag(rig *r, const char *name, bool value) {
    assert_ok(detent_settings_set_bool(r->settings, name, value));
}

void rig_number(rig *r, const char *name, double value) {
    assert_ok(detent_settings_set_number(r->settings, name, value));
}

void rig_choice(rig *r, const char *name, const char *value) {
    assert_ok(detent_settings_set_choice(r->settings, name, value));
}

void rig_grid(rig *r, double spacing, detent_transform pose) {
    detent_grid grid;
    detent_grid_desc desc =
        DETENT_DESC(detent_grid_desc, .spacing = {spacing, spacing, spacing}, .transform = pose);
    assert_ok(detent_grid_add(r->context, &desc, &grid));
    assert_ok(detent_grid_activate(r->context, grid));
}

void rig_begin(rig *r, detent_drag_desc desc) {
    desc.size = sizeof desc;
    desc.view = &r->view;
    assert_ok(detent_drag_begin(r->context, &desc));
    assert_ok(detent_drag_apply(r->context));
}

void rig_drag(rig *r, detent_operation operation, detent_constraint constraint, detent_object object,
              detent_vec3 pressed) {
    rig_begin(r, (detent_drag_desc){.operation = operation,
                                    .constraint = constraint,
                                    .pointer = rig_pixel(r, pressed),
                                    .objects = &object,
                                    .object_count = 1});
}

void rig_update(rig *r, detent_vec2 pixel) {
    assert_ok(detent_drag_update(r->context, pixel));
    assert_ok(detent_drag_apply(r->context));
}

void rig_point_at(rig *r, double x, double y, double z) {
    rig_update(r, rig_pixel(r, dt_vec3(x, y, z)));
}

void rig_by(rig *r, double x, double y) {
    assert_ok(detent_drag_update_by(r->context, dt_vec2(x, y)));
    assert_ok(detent_drag_apply(r->context));
}

detent_action rig_keys(rig *r, const char *chords) {
    detent_action action = DETENT_ACTION_NONE;
    while (*chords) {
        char text[DETENT_CHORD_TEXT_SIZE] = "";
        size_t length = strcspn(chords, " ");
        assert_true(length < sizeof text);
        memcpy(text, chords, length);
        chords += length + (chords[length] == ' ');
        detent_chord chord;
        assert_ok(detent_chord_parse(text, &chord));
        assert_ok(detent_key_press(r->context, chord, &action));
        assert_ok(detent_drag_apply(r->context));
    }
    return action;
}

void rig_cancel(rig *r) {
    assert_ok(detent_drag_cancel(r->context));
    assert_ok(detent_drag_apply(r->context));
}

bool rig_commit(rig *r) {
    bool changed;
    assert_ok(detent_drag_commit(r->context, &changed));
    return changed;
}

detent_drag_status rig_status(const rig *r) {
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    assert_ok(detent_drag_get_status(r->context, &status));
    return status;
}

detent_pose rig_pose(const rig *r, size_t index) {
    detent_pose pose = DETENT_INIT(detent_pose);
    assert_ok(detent_drag_pose(r->context, index, &pose));
    return pose;
}

detent_vec3 rig_translation(const rig *r) {
    return rig_pose(r, 0).after.translation;
}

detent_vec3 rig_world_axis(const rig *r, int axis) {
    detent_mat4 matrix = rig_pose(r, 0).world;
    dt_affine world = detent__affine_from_mat4(&matrix);
    return axis == 3 ? world.origin : dt_normalize(world.axis[axis]);
}
