/* Drags when memory runs out, and that an update needs none. */
#include "support/ration.h"
#include "support/rig.h"

typedef struct rationed_rig {
    rig rig;
    ration memory;
    detent_object selection[2];
    detent_object ignored;
} rationed_rig;

static void rationed_init(rationed_rig *t) {
    t->memory = (ration){.refuse_at = SIZE_MAX};
    rig *r = &t->rig;
    rig_init(r, &(detent_allocator){ration_allocate, ration_release, &t->memory});
    detent_object holder = rig_child(r, (detent_object){0}, (detent_mesh){0}, pose_at(0, 0.5, 0));
    t->selection[0] = rig_child(r, holder, r->cube, pose_at(0, 0, 0));
    t->selection[1] = rig_child(r, holder, r->cube, pose_at(-2, 0, 0));
    t->ignored = rig_cube(r, pose_at(0, 4, 0));
    rig_cube(r, pose_at(3, 0.5, 0));
    rig_floor(r);
    rig_choice(r, "base", "auto");
    rig_flag(r, "slide_to_touch", true);
}

/* A call that runs out of memory must succeed when it is tried again with enough. */
#define INSIST(t, call) \
    do { \
        detent_result first_try = (call); \
        if (first_try != DETENT_OK) { \
            assert_int_equal(first_try, DETENT_ERROR_OUT_OF_MEMORY); \
            (t)->memory.refuse_at = SIZE_MAX; \
            assert_ok(call); \
        } \
    } while (0)

static void play_move(rationed_rig *t, detent_context *context) {
    rig *r = &t->rig;
    detent_filter filter = DETENT_DESC(detent_filter, .ignore = &t->ignored, .ignore_count = 1);
    detent_drag_desc desc =
        DETENT_DESC(detent_drag_desc, .view = &r->view, .pointer = rig_pixel(r, dt_vec3(0.5, 1, 0.5)),
                    .objects = t->selection, .object_count = 2, .filter = &filter);
    INSIST(t, detent_drag_begin(context, &desc));
    INSIST(t, detent_context_hold(context, true, false));
    INSIST(t, detent_drag_update(context, rig_pixel(r, dt_vec3(3, 1, 0))));
    INSIST(t, detent_context_hold(context, false, false));
    INSIST(t, detent_key_press(context, (detent_chord){DETENT_KEY_TAB, 0}, NULL));
    INSIST(t, detent_drag_update(context, rig_pixel(r, dt_vec3(3, 0.5, 0.5))));
    detent_pose pose = DETENT_INIT(detent_pose);
    assert_ok(detent_drag_pose(context, 0, &pose));
    assert_near3(pose.after.translation, dt_vec3(2.5, -0.5, 0), 0);
    assert_ok(detent_drag_cancel(context));
}

static void play_stroke(rationed_rig *t, detent_context *context) {
    rig *r = &t->rig;
    detent_drag_item asset = DETENT_DESC(detent_drag_item, .mesh = r->cube);
    detent_drag_desc desc =
        DETENT_DESC(detent_drag_desc, .operation = DETENT_PLACE, .view = &r->view,
                    .pointer = rig_pixel(r, dt_vec3(0, 0, 3)), .items = &asset, .item_count = 1);
    INSIST(t, detent_drag_begin(context, &desc));
    INSIST(t, detent_drag_ignore(context, t->ignored));
    assert_ok(detent_stroke_begin(context, 0.5));
    INSIST(t, detent_drag_update(context, rig_pixel(r, dt_vec3(2.2, 0, 3))));
    detent_pose pose = DETENT_INIT(detent_pose);
    for (bool due = true; due;) {
        INSIST(t, detent_stroke_next(context, &pose, &due));
    }
    assert_near3(pose.after.translation, dt_vec3(2, 0.5, 3), 1e-6);
}

static void play_all(rationed_rig *t) {
    detent_context *context;
    detent_settings *settings;
    detent_grid grid;
    INSIST(t, detent_context_create(&DETENT_DESC(detent_context_desc, .scene = t->rig.scene), &context));
    INSIST(t, detent_settings_create(&(detent_allocator){ration_allocate, ration_release, &t->memory},
                                     &settings));
    INSIST(t, detent_grid_add(context, &DETENT_DESC(detent_grid_desc, .spacing = {1, 1, 1}), &grid));
    rig_elements(&t->rig, DETENT_ELEMENT_FACE_CENTER | DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_CIRCLE_CENTER);
    assert_ok(detent_settings_copy(detent_context_settings(context), t->rig.settings));
    play_move(t, context);
    play_stroke(t, context);
    detent_settings_destroy(settings);
    detent_context_destroy(context);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    size_t calls = 1;
    for (size_t turn = 0; turn < 2 * calls; turn++) {
        rationed_rig t;
        rationed_init(&t);
        size_t before = t.memory.calls;
        t.memory.refuse_at = turn == 0 ? SIZE_MAX : before + (turn - 1) / 2;
        t.memory.lasting = turn % 2;
        play_all(&t);
        calls = turn == 0 ? t.memory.calls - before + 1 : calls;
        rig_destroy(&t.rig);
        assert_int_equal(t.memory.held, 0);
    }
    assert_true(calls > 10);
}

static void sweep_the_view(rig *r) {
    for (int i = 0; i < 200; i++) {
        rig_update(r, dt_vec2(300 + 3 * i, 300 + 37 * i % 200));
        rig_keys(r, i % 10 ? "none" : "tab");
    }
}

static void an_update_on_refined_trees_allocates_nothing(void **state) {
    (void)state;
    rationed_rig t;
    rationed_init(&t);
    rig *r = &t.rig;
    uint32_t all = 0;
    for (size_t i = 0; detent_element_at(i) != DETENT_ELEMENT_NONE; i++) {
        all |= (uint32_t)detent_element_at(i);
    }
    rig_flag(r, "rotate_scale_to_target", true);
    for (unsigned round = 0; round < 16; round++) {
        rig_elements(r, round & 8 ? all & ~(uint32_t)DETENT_ELEMENT_FACE : all);
        rig_drag(r, (detent_operation)(round % 4), round & 4 ? DETENT_AXIS_X : DETENT_FREE, t.selection[0],
                 dt_vec3(1, 1, 0));
        sweep_the_view(r);
        size_t calls = t.memory.calls;
        sweep_the_view(r);
        rig_cancel(r);
        assert_int_equal(t.memory.calls, calls);
    }
    rig_destroy(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(an_update_on_refined_trees_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
