/*
 * A host unlike the editor, written from docs/integration.md: Z up, centimetres, left-handed, reversed depth,
 * float matrices, its own hierarchy and undo, and entities that stream in and out.
 */
#include "support/check.h"

#include <math.h>
#include <string.h>

enum {
    FLOOR,
    CART,
    CRATE,
    PILLAR,
    ENTITIES
};

typedef struct entity {
    int parent; /* Before it in the list; -1 for none. */
    float local[16];
    detent_object object;
} entity;

typedef struct host {
    detent_scene *scene;
    detent_context *context;
    detent_mesh cube;
    detent_view view;
    entity entities[ENTITIES];
    int selected;
    int undo_entries;
    float undo[16];
} host;

static detent_mat4 world_of(const host *app, int index) {
    detent_mat4 world = detent_mat4_from_floats(NULL);
    for (; index >= 0; index = app->entities[index].parent) {
        world = detent_mat4_multiply(detent_mat4_from_floats(app->entities[index].local), world);
    }
    return world;
}

static detent_vec3 world_point(const host *app, int index, detent_vec3 point) {
    return detent_mat4_point(world_of(app, index), point);
}

static void stream_in(host *app, int index) {
    detent_mat4 world = world_of(app, index);
    detent_object_desc desc =
        DETENT_DESC(detent_object_desc, .host_id = (uint64_t)index, .mesh = app->cube, .matrix = &world);
    assert_ok(detent_object_add(app->scene, &desc, &app->entities[index].object));
}

static void stream_out(host *app, int index) {
    assert_ok(detent_object_remove(app->scene, app->entities[index].object));
    app->entities[index].object.id = 0;
}

static void sync_scene(const host *app) {
    for (int i = 0; i < ENTITIES; i++) {
        detent_mat4 world = world_of(app, i);
        if (app->entities[i].object.id) {
            assert_ok(detent_object_set_matrix(app->scene, app->entities[i].object, &world));
        }
    }
}

/* X is forward, Y right and Z up. The eye is at (-900, 0, 1200), looking down at the origin. */
static detent_view make_view(void) {
    static const float view[16] = {0, 0.8F, 0.6F, 0, 1, 0, 0, 0, 0, 0.6F, -0.8F, 0, 0, 0, 1500, 1};
    static const float projection[16] = {1.125F, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0, 10, 0};
    return DETENT_DESC(detent_view, .depth = DETENT_DEPTH_REVERSED, .view = detent_mat4_from_floats(view),
                       .projection = detent_mat4_from_floats(projection), .width = 1920, .height = 1080);
}

static int open_host(void **state) {
    static const float corners[] = {0, 0, 0,   100, 0, 0,   0, 100, 0,   100, 100, 0,
                                    0, 0, 100, 100, 0, 100, 0, 100, 100, 100, 100, 100};
    static const uint16_t triangles[] = {0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7, 0, 5, 1, 0, 4, 5,
                                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 7, 3, 1, 5, 7};
    static const entity entities[ENTITIES] = {
        [FLOOR] = {-1, {20, 0, 0, 0, 0, 20, 0, 0, 0, 0, 1, 0, -1000, -1000, -100, 1}, {0}},
        [CART] = {-1, {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, -300, 0, 1}, {0}},
        [CRATE] = {CART, {0.5F, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, 0.5F, 0, 25, 25, 100, 1}, {0}},
        [PILLAR] = {-1, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 3, 0, 37, 412, 0, 1}, {0}},
    };
    host *app = test_calloc(1, sizeof *app);
    memcpy(app->entities, entities, sizeof entities);
    app->view = make_view();
    assert_ok(detent_scene_create(NULL, &app->scene));
    assert_ok(detent_context_create(
        &DETENT_DESC(detent_context_desc, .scene = app->scene, .preset = DETENT_PRESET_LAYOUT),
        &app->context));
    assert_ok(detent_settings_set_choice(detent_context_settings(app->context), "up_axis", "z"));
    assert_ok(detent_settings_set_number(detent_context_settings(app->context), "move_step", 50));
    assert_ok(detent_mesh_add(app->scene,
                              &DETENT_DESC(detent_mesh_desc, .positions = corners, .vertex_count = 8,
                                           .indices = triangles, .index_count = 36, .index_size = 2),
                              &app->cube));
    for (int i = 0; i < ENTITIES; i++) {
        stream_in(app, i);
    }
    *state = app;
    return 0;
}

static int close_host(void **state) {
    host *app = *state;
    detent_context_destroy(app->context);
    detent_scene_destroy(app->scene);
    test_free(app);
    return 0;
}

static detent_vec2 pixel_of(const host *app, detent_vec3 point) {
    detent_vec2 pixel;
    assert_ok(detent_view_project(&app->view, point, &pixel, NULL));
    return pixel;
}

/* Presses a handle of that operation's gizmo, or else begins the operation by the body. */
static detent_handle press(host *app, int index, detent_operation operation, detent_vec3 at) {
    const entity *self = &app->entities[index];
    detent_mat4 local = detent_mat4_from_floats(self->local);
    detent_mat4 parent = world_of(app, self->parent);
    detent_drag_item item =
        DETENT_DESC(detent_drag_item, .object = self->object, .matrix = &local, .parent = &parent);
    detent_drag_desc drag =
        DETENT_DESC(detent_drag_desc, .operation = operation, .view = &app->view,
                    .pointer = pixel_of(app, at), .items = &item, .item_count = 1,
                    .attached = &app->entities[CRATE].object, .attached_count = index == CART);
    detent_handle handle = DETENT_HANDLE_NONE;
    app->selected = index;
    memcpy(app->undo, self->local, sizeof app->undo);
    assert_ok(detent_gizmo_press(app->context, &DETENT_DESC(detent_gizmo, .drag = &drag), &handle));
    if (handle == DETENT_HANDLE_NONE) {
        assert_ok(detent_drag_begin(app->context, &drag));
    }
    return handle;
}

static void take_pose(host *app) {
    detent_pose pose = DETENT_INIT(detent_pose);
    assert_ok(detent_drag_pose(app->context, 0, &pose));
    detent_mat4_to_floats(pose.matrix, app->entities[app->selected].local);
    sync_scene(app);
}

static detent_element point_at(host *app, detent_vec3 point) {
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    assert_ok(detent_drag_update(app->context, pixel_of(app, point)));
    assert_ok(detent_drag_get_status(app->context, &status));
    take_pose(app);
    return status.element;
}

static void release(host *app) {
    bool changed = false;
    assert_ok(detent_drag_commit(app->context, &changed));
    app->undo_entries += changed;
}

static void snap_to(const host *app, uint32_t elements) {
    assert_ok(detent_settings_set_elements(detent_context_settings(app->context), elements));
}

#define XYZ(x, y, z) ((detent_vec3){x, y, z})

static void a_body_drag_stays_on_the_floor_and_the_grid(void **state) {
    host *app = *state;
    assert_int_equal(press(app, PILLAR, DETENT_MOVE, XYZ(80, 460, 300)), DETENT_HANDLE_NONE);
    assert_int_equal(point_at(app, XYZ(-90, 130, 300)), DETENT_ELEMENT_GRID);
    release(app);
    assert_near3(world_point(app, PILLAR, XYZ(0, 0, 0)), XYZ(-150, 100, 0), 0);
    assert_int_equal(app->undo_entries, 1);
}

static void an_arrow_snaps_a_child_to_what_is_streamed_in(void **state) {
    host *app = *state;
    snap_to(app, DETENT_ELEMENT_VERTEX);
    assert_ok(detent_settings_set_choice(detent_context_settings(app->context), "base", "origin"));
    stream_out(app, PILLAR);
    assert_int_equal(press(app, CRATE, DETENT_MOVE, XYZ(-25, -200, 100)), DETENT_HANDLE_MOVE_Y);
    assert_int_equal(point_at(app, XYZ(37, 415, 300)), DETENT_ELEMENT_NONE);
    stream_in(app, PILLAR);
    assert_int_equal(point_at(app, XYZ(37, 415, 300)), DETENT_ELEMENT_VERTEX);
    assert_near3(world_point(app, CRATE, XYZ(0, 0, 0)), XYZ(-25, 412, 100), 0);
    stream_out(app, PILLAR);
    assert_int_equal(point_at(app, XYZ(37, 415, 300)), DETENT_ELEMENT_NONE);
    assert_ok(detent_drag_cancel(app->context));
    take_pose(app);
    assert_memory_equal(app->entities[CRATE].local, app->undo, sizeof app->undo);
}

static void a_ring_turns_the_way_that_the_pointer_goes(void **state) {
    host *app = *state;
    assert_int_equal(press(app, PILLAR, DETENT_ROTATE, XYZ(37 - 85, 412 + 85, 0)), DETENT_HANDLE_ROTATE_Z);
    point_at(app, XYZ(37 + 80, 412 + 90, 0));
    release(app);
    assert_near3(world_point(app, PILLAR, XYZ(-85, 85, 100)), XYZ(37 + 85, 412 + 85, 300), 0);
}

static void its_own_children_are_no_targets(void **state) {
    host *app = *state;
    snap_to(app, DETENT_ELEMENT_VERTEX);
    press(app, CART, DETENT_MOVE, XYZ(-90, -290, 100));
    assert_int_equal(point_at(app, world_point(app, CRATE, XYZ(100, 100, 100))), DETENT_ELEMENT_NONE);
}

static void a_placement_and_a_drop_know_which_way_is_up(void **state) {
    host *app = *state;
    snap_to(app, DETENT_ELEMENT_GRID);
    press(app, CRATE, DETENT_PLACE, XYZ(90, 460, 300));
    take_pose(app);
    release(app);
    assert_near3(world_point(app, CRATE, XYZ(0, 0, 0)), XYZ(100, 450, 300), 1e-4);
    stream_out(app, PILLAR);
    press(app, CRATE, DETENT_DROP, XYZ(0, 0, 0));
    take_pose(app);
    release(app);
    assert_near3(world_point(app, CRATE, XYZ(0, 0, 0)), XYZ(100, 450, 0), 1e-4);
    assert_int_equal(app->undo_entries, 2);
}

static void the_grid_is_drawn_across_z(void **state) {
    static detent_grid_line lines[DETENT_GRID_LINES];
    host *app = *state;
    detent_grid_desc grid = DETENT_INIT(detent_grid_desc);
    size_t count = 0;
    assert_ok(detent_grid_get(app->context, detent_grid_active(app->context), &grid));
    assert_ok(detent_grid_lines(&grid, &app->view, lines, DETENT_GRID_LINES, &count));
    assert_true(count > 50);
    for (size_t i = 0; i < count; i++) {
        detent_vec3 end = lines[i].ends[0];
        assert_near(end.z, 0, 1e-6);
        assert_near(fmin(fabs(remainder(end.x, 50)), fabs(remainder(end.y, 50))), 0, 1e-6);
    }
}

#define host_test(test) cmocka_unit_test_setup_teardown(test, open_host, close_host)

int main(void) {
    const struct CMUnitTest tests[] = {
        host_test(a_body_drag_stays_on_the_floor_and_the_grid),
        host_test(an_arrow_snaps_a_child_to_what_is_streamed_in),
        host_test(a_ring_turns_the_way_that_the_pointer_goes),
        host_test(its_own_children_are_no_targets),
        host_test(a_placement_and_a_drop_know_which_way_is_up),
        host_test(the_grid_is_drawn_across_z),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
