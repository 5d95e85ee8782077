/* What holds for every drag, tried on seeded random scenes, settings and gestures. */
#include "support/random.h"
#include "support/rig.h"

#include <string.h>

enum {
    ROUNDS = 400,
    OBJECTS = 7,
    SELECTED = 2
};

typedef struct trial {
    rig rig;
    test_random random;
    detent_object objects[OBJECTS]; /* The selection comes first. */
    detent_drag_desc desc;
} trial;

static detent_vec2 random_pixel(trial *t) {
    return rig_pixel(&t->rig, random_vec3(&t->random, -3, 3));
}

static void randomize_settings(trial *t) {
    rig *r = &t->rig;
    detent_setting_info info = DETENT_INIT(detent_setting_info);
    for (size_t i = 0; detent_setting_at(i, &info) == DETENT_OK; i++) {
        if (info.type == DETENT_SETTING_BOOL) {
            rig_flag(r, info.name, random_below(&t->random, 2));
        } else if (info.type == DETENT_SETTING_CHOICE) {
            rig_choice(r, info.name, info.choices[random_below(&t->random, info.choice_count)]);
        }
    }
    uint32_t elements = 0;
    for (size_t i = 0; detent_element_at(i) != DETENT_ELEMENT_NONE; i++) {
        elements |= random_below(&t->random, 3) == 0 ? (uint32_t)detent_element_at(i) : 0;
    }
    rig_elements(r, elements);
    rig_flag(r, "enabled", random_below(&t->random, 8) > 0);
    rig_number(r, "stickiness", 0);
    rig_number(r, "radius", 40);
    rig_number(r, "move_step", random_between(&t->random, 0.1, 1));
    if (random_below(&t->random, 2)) {
        detent_transform pose = random_transform(&t->random, 1);
        rig_grid(r, 0.7, pose);
    }
}

/* One view in three looks straight along an axis, where axes point at the viewer and planes are edge-on. */
static void randomize_view(trial *t) {
    detent_camera camera = DETENT_DESC(detent_camera, .width = 1200, .height = 800, .up = {0.1, 1, 0.2});
    camera.eye = dt_scale(dt_normalize(random_vec3(&t->random, -1, 1)), 12);
    if (random_below(&t->random, 3) == 0) {
        camera.eye = dt_scale(dt_axis((int)random_below(&t->random, 3)), 12);
    }
    camera.ortho_height = random_below(&t->random, 2) ? 12 : 0;
    assert_ok(detent_view_from_camera(&camera, &t->rig.view));
}

static void trial_init(trial *t, uint64_t seed, detent_operation operation) {
    t->random.state = seed * 7919 + (uint64_t)operation;
    rig *r = &t->rig;
    rig_init(r, NULL);
    for (size_t i = OBJECTS; i-- > 0;) {
        detent_object parent = {0};
        if (i + 2 < OBJECTS && random_below(&t->random, 3) == 0) {
            parent = t->objects[OBJECTS - 1 - random_below(&t->random, 2)];
        }
        t->objects[i] = rig_child(r, parent, r->cube, random_transform(&t->random, parent.id ? 1 : 2.5));
    }
    detent_socket socket = {"side", {0.5, 0, 0}, random_rotation(&t->random)};
    assert_ok(detent_mesh_set_sockets(r->scene, r->cube, &socket, 1));
    randomize_settings(t);
    randomize_view(t);
    t->desc = (detent_drag_desc){.operation = operation, .objects = t->objects};
    t->desc.object_count = 1 + random_below(&t->random, SELECTED);
    t->desc.constraint = (detent_constraint)(random_below(&t->random, 9) % 7);
    t->desc.space = (detent_space)random_below(&t->random, 2);
    t->desc.alignment = (detent_alignment)random_below(&t->random, 4);
    t->desc.locked = random_below(&t->random, 2);
    t->desc.pointer = random_pixel(t);
}

static void wander(trial *t) {
    for (int i = 0; i < 4; i++) {
        rig_update(&t->rig, random_pixel(t));
    }
}

static void read_poses(const trial *t, detent_transform poses[SELECTED]) {
    memset(poses, 0, SELECTED * sizeof *poses);
    for (size_t i = 0; i < t->desc.object_count; i++) {
        poses[i] = rig_pose(&t->rig, i).after;
    }
}

static void read_scene(const trial *t, detent_transform poses[OBJECTS]) {
    for (size_t i = 0; i < OBJECTS; i++) {
        detent_object_info info = DETENT_INIT(detent_object_info);
        assert_ok(detent_object_get(t->rig.scene, t->objects[i], &info));
        poses[i] = info.transform;
    }
}

static void assert_same_world(const detent_pose *a, const detent_pose *b) {
    for (int i = 0; i < 16; i++) {
        assert_near(a->world.m[i], b->world.m[i], 1e-7);
    }
}

static void any_path_to_one_pixel_ends_alike(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        trial t;
        trial_init(&t, seed, seed % 4 ? DETENT_MOVE : DETENT_PLACE);
        detent_vec2 end = random_pixel(&t);
        detent_transform direct[SELECTED];
        detent_transform winding[SELECTED];
        rig_begin(&t.rig, t.desc);
        rig_update(&t.rig, end);
        read_poses(&t, direct);
        rig_cancel(&t.rig);
        rig_begin(&t.rig, t.desc);
        wander(&t);
        rig_update(&t.rig, end);
        rig_commit(&t.rig);
        read_poses(&t, winding);
        assert_memory_equal(direct, winding, sizeof direct);
        rig_destroy(&t.rig);
    }
}

static void a_click_places_what_a_drag_to_that_pixel_previewed(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS / 2; seed++) {
        trial t;
        trial_init(&t, seed, seed % 3 ? DETENT_PLACE : DETENT_PLACE_GRID);
        rig_number(&t.rig, "stickiness", 30);
        detent_transform previewed[SELECTED];
        detent_transform clicked[SELECTED];
        rig_begin(&t.rig, t.desc);
        wander(&t);
        read_poses(&t, previewed);
        t.desc.pointer = rig_status(&t.rig).pointer;
        rig_cancel(&t.rig);
        rig_begin(&t.rig, t.desc);
        assert_true(rig_commit(&t.rig));
        read_poses(&t, clicked);
        assert_memory_equal(previewed, clicked, sizeof clicked);
        rig_destroy(&t.rig);
    }
}

static void assert_on_constraint(const trial *t, size_t index, detent_vec3 start) {
    detent_pose pose = rig_pose(&t->rig, index);
    detent_vec3 moved = dt_sub(detent_mat4_point(pose.world, dt_vec3(0, 0, 0)), start);
    detent_vec3 local = detent__quat_rotate(dt_quat_conjugate(rig_status(&t->rig).frame), moved);
    for (int axis = 0; axis < 3; axis++) {
        if (!((unsigned)t->desc.constraint >> axis & 1)) {
            assert_near(dt_component(local, axis), 0, 1e-9 * (1 + dt_length(moved)));
        }
    }
    assert_memory_equal(&pose.after.rotation, &pose.before.rotation, sizeof pose.after.rotation);
    assert_memory_equal(&pose.after.scale, &pose.before.scale, sizeof pose.after.scale);
}

static void a_constraint_is_never_left(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        trial t;
        trial_init(&t, seed, DETENT_MOVE);
        t.desc.constraint = (detent_constraint)(1 + seed % 6);
        rig_begin(&t.rig, t.desc);
        size_t last = t.desc.object_count - 1;
        detent_vec3 start = detent_mat4_point(rig_pose(&t.rig, last).world, dt_vec3(0, 0, 0));
        for (int i = 0; i < 6; i++) {
            rig_update(&t.rig, random_pixel(&t));
            assert_on_constraint(&t, last, start);
        }
        rig_destroy(&t.rig);
    }
}

static void cancel_and_undo_are_bit_exact(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        trial t;
        trial_init(&t, seed, (detent_operation)(seed % 6));
        detent_transform before[OBJECTS];
        detent_transform after[OBJECTS];
        read_scene(&t, before);
        rig_begin(&t.rig, t.desc);
        wander(&t);
        rig_cancel(&t.rig);
        read_scene(&t, after);
        assert_memory_equal(before, after, sizeof before);
        rig_begin(&t.rig, t.desc);
        wander(&t);
        rig_commit(&t.rig);
        for (size_t i = 0; i < t.desc.object_count; i++) {
            detent_pose record = rig_pose(&t.rig, i);
            assert_memory_equal(&record.before, &before[i], sizeof before[i]);
        }
        rig_destroy(&t.rig);
    }
}

static void a_drop_and_a_drag_onto_one_face_agree(void **state) {
    (void)state;
    int compared = 0;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        trial t;
        trial_init(&t, seed, DETENT_MOVE);
        rig *r = &t.rig;
        rig_elements(r, DETENT_ELEMENT_FACE | (seed % 2 ? DETENT_ELEMENT_GRID : 0));
        rig_choice(r, "base", seed % 3 == 0 ? "origin" : seed % 3 == 1 ? "contact" : "auto");
        rig_flag(r, "project_from_view", true);
        rig_flag(r, "aim_from_base", false);
        rig_flag(r, "project_individual", false);
        rig_flag(r, "ignore_self", true);    /* A drop never lands on itself. */
        rig_flag(r, "align_to_grid", false); /* These two are for drops alone. */
        rig_flag(r, "grid_plane_only", false);
        t.desc.constraint = DETENT_FREE;
        t.desc.locked = false;
        rig_begin(r, t.desc);
        wander(&t);
        detent_pose dragged = rig_pose(r, 0);
        detent_drag_status status = rig_status(r);
        rig_cancel(r);
        if (status.element == DETENT_ELEMENT_FACE) {
            t.desc.operation = DETENT_PLACE;
            t.desc.pointer = status.pointer;
            rig_begin(r, t.desc);
            detent_pose dropped = rig_pose(r, 0);
            assert_same_world(&dragged, &dropped);
            compared++;
        }
        rig_destroy(r);
    }
    assert_true(compared > ROUNDS / 20);
}

static void a_handle_and_a_locked_cursor_agree_given_one_aim(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        trial t;
        trial_init(&t, seed, (detent_operation)(seed % 3));
        rig_flag(&t.rig, "aim_from_base", true);
        detent_vec2 end = random_pixel(&t);
        detent_transform poses[2][SELECTED];
        for (int locked = 0; locked < 2; locked++) {
            t.desc.locked = locked;
            rig_begin(&t.rig, t.desc);
            rig_update(&t.rig, end);
            read_poses(&t, poses[locked]);
            rig_cancel(&t.rig);
        }
        assert_memory_equal(poses[0], poses[1], sizeof poses[0]);
        rig_destroy(&t.rig);
    }
}

static void assert_sound(const trial *t) {
    detent_drag_status status = rig_status(&t->rig);
    assert_true(dt_finite(status.translation) && dt_finite(status.base) && dt_finite(status.normal));
    assert_true(isfinite(status.angle) && isfinite(status.factor) && fabs(status.factor) > 1e-4);
    assert_near(dt_quat_dot(status.rotation, status.rotation), 1, 1e-12);
    for (size_t i = 0; i < t->desc.object_count; i++) {
        detent_pose pose = rig_pose(&t->rig, i);
        assert_true(detent__mat4_finite(&pose.world));
        assert_near(dt_quat_dot(pose.after.rotation, pose.after.rotation), 1, 1e-12);
        assert_true(pose.after.scale.x * pose.after.scale.y * pose.after.scale.z != 0);
    }
}

/* On the pivot, at the view's centre where axes vanish, anywhere near, or very far outside the viewport. */
static detent_vec2 awkward_pixel(trial *t) {
    uint32_t kind = random_below(&t->random, 5);
    detent_vec3 far_off = random_vec3(&t->random, -1, 1);
    return kind == 0   ? rig_pixel(&t->rig, rig_status(&t->rig).pivot)
           : kind == 1 ? dt_vec2(600, 400)
           : kind == 2 ? random_pixel(t)
                       : dt_scale2(dt_vec2(far_off.x, far_off.y), kind == 3 ? 5e3 : 1e11);
}

static void no_gesture_gives_a_singular_or_infinite_pose(void **state) {
    (void)state;
    static const char *const keys[] = {"x",   "shift+y", "z",         "tab", "b",
                                       "end", "0",       "backspace", "m",   "alt+m"};
    for (uint64_t seed = 0; seed < 3 * ROUNDS; seed++) {
        trial t;
        trial_init(&t, seed, (detent_operation)(seed % 5));
        rig_number(&t.rig, "stickiness", 3);
        if (seed % 3 == 0) { /* At the origin, or at the eye. */
            detent_transform pose = pose_at(0, 0, seed % 2 ? 0 : 12);
            assert_ok(detent_object_set_transform(t.rig.scene, t.objects[0], &pose));
        }
        t.desc.pointer = awkward_pixel(&t);
        rig_begin(&t.rig, t.desc);
        for (int i = 0; i < 8; i++) {
            rig_update(&t.rig, awkward_pixel(&t));
            assert_sound(&t);
            if (random_below(&t.random, 4) == 0) {
                rig_keys(&t.rig, keys[random_below(&t.random, DT_COUNT(keys))]);
            }
        }
        rig_destroy(&t.rig);
    }
}

static void an_unsnapped_anchor_stays_under_the_pointer(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        trial t;
        trial_init(&t, seed, DETENT_MOVE);
        rig *r = &t.rig;
        assert_ok(detent_settings_reset(r->settings, DETENT_PRESET_DEFAULT));
        detent_vec3 pivot;
        detent_quat frame;
        t.desc.size = sizeof t.desc;
        t.desc.constraint = (detent_constraint)(1 + seed % 6);
        t.desc.space = DETENT_LOCAL;
        assert_ok(detent_drag_pivot(r->context, &t.desc, &pivot, &frame));
        unsigned axes = (unsigned)t.desc.constraint;
        detent_vec3 way = dt_mul(random_vec3(&t.random, -2, 2), dt_vec3(axes & 1, axes >> 1 & 1, axes >> 2));
        way = detent__quat_rotate(frame, way);
        t.desc.pointer = rig_pixel(r, pivot);
        rig_begin(r, t.desc);
        rig_update(r, rig_pixel(r, dt_add(pivot, way)));
        assert_near3(rig_status(r).translation, way, 1e-7);
        rig_destroy(r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_path_to_one_pixel_ends_alike),
        cmocka_unit_test(a_click_places_what_a_drag_to_that_pixel_previewed),
        cmocka_unit_test(a_constraint_is_never_left),
        cmocka_unit_test(cancel_and_undo_are_bit_exact),
        cmocka_unit_test(a_drop_and_a_drag_onto_one_face_agree),
        cmocka_unit_test(a_handle_and_a_locked_cursor_agree_given_one_aim),
        cmocka_unit_test(no_gesture_gives_a_singular_or_infinite_pose),
        cmocka_unit_test(an_unsnapped_anchor_stays_under_the_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
