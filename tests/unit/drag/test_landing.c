/* A drag that reports a snap has its base on the target, under any hierarchy. All is read from the poses. */
#include "base/exact.h"
#include "support/random.h"
#include "support/rig.h"

enum {
    ROUNDS = 500
};

static const detent_socket side_socket = {"side", {0.5, 0.1, 0.2}, {0.1, 0.7, 0.1, 0.7}};

typedef struct trial {
    rig rig;
    test_random random;
    detent_object selected[2];
    size_t count;
    detent_object target;
} trial;

static detent_vec3 cube_corner(int corner) {
    return dt_box_corner((detent_box){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}, corner);
}

static dt_affine world_of(const trial *t, detent_object object) {
    detent_object_info info = DETENT_INIT(detent_object_info);
    assert_ok(detent_object_get(t->rig.scene, object, &info));
    return detent__affine_from_mat4(&info.world);
}

/* Cubes under up to three turned, stretched and mirrored parents each, and a large turned cube to land on. */
static void trial_init(trial *t, uint64_t seed) {
    rig *r = &t->rig;
    t->random.state = seed;
    rig_init(r, NULL);
    rig_look_from(r, dt_vec3(9, 12, 25));
    assert_ok(detent_mesh_set_sockets(r->scene, r->cube, &side_socket, 1));
    t->count = 1 + seed % 2;
    for (size_t i = 0; i < t->count; i++) {
        detent_object parent = {0};
        for (uint32_t depth = random_below(&t->random, 4); depth > 0; depth--) {
            parent = rig_child(r, parent, (detent_mesh){0}, random_transform(&t->random, 1));
        }
        t->selected[i] = rig_child(r, parent, r->cube, random_transform(&t->random, 1));
    }
    detent_transform pose = pose_scaled(pose_at(7, 1, -3), 4, 4, 4);
    pose.rotation = random_rotation(&t->random);
    t->target = rig_cube(r, pose);
    rig_flag(r, "occlusion", false);
    rig_flag(r, "rotate_scale_to_target", true);
}

/* Grabs a corner of the last selected cube, and drags to a point of the target. False unless it holds that
 * and snaps. */
static bool drag_to(trial *t, detent_operation operation, detent_constraint constraint, detent_vec3 on_target,
                    detent_vec3 *grabbed) {
    rig *r = &t->rig;
    dt_affine world = world_of(t, t->selected[t->count - 1]);
    *grabbed = cube_corner((int)random_below(&t->random, 8));
    detent_vec3 pressed = dt_affine_point(&world, *grabbed);
    rig_begin(r, (detent_drag_desc){.operation = operation,
                                    .constraint = constraint,
                                    .objects = t->selected,
                                    .object_count = t->count,
                                    .pointer = rig_pixel(r, pressed)});
    detent_vec3 held = rig_status(r).base;
    world = world_of(t, t->target);
    rig_update(r, rig_pixel(r, dt_affine_point(&world, on_target)));
    return dt_distance(held, pressed) < 1e-12 &&
           (rig_status(r).element & ~(uint32_t)DETENT_ELEMENT_INCREMENT);
}

static detent_hit hit_of(const trial *t) {
    detent_hit hit = DETENT_INIT(detent_hit);
    assert_ok(detent_drag_get_hit(t->rig.context, &hit));
    return hit;
}

static detent_vec3 last_cube_point(const trial *t, detent_vec3 own) {
    dt_affine world = world_of(t, t->selected[t->count - 1]);
    return dt_affine_point(&world, own);
}

static void a_held_corner_ends_on_the_face_that_it_stands_on(void **state) {
    (void)state;
    int snapped = 0;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        trial t;
        detent_vec3 grabbed;
        trial_init(&t, seed);
        rig_elements(&t.rig, DETENT_ELEMENT_FACE);
        rig_choice(&t.rig, "base", "pointer");
        if (drag_to(&t, DETENT_MOVE, DETENT_FREE, dt_vec3(0, 0, 0), &grabbed)) {
            assert_near3(last_cube_point(&t, grabbed), hit_of(&t).point, 1e-9);
            assert_near3(rig_status(&t.rig).base, hit_of(&t).point, 1e-9);
            snapped++;
        }
        rig_destroy(&t.rig);
    }
    assert_true(snapped > ROUNDS / 4);
}

static void what_rests_touches_the_face_and_lies_flat_on_it(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        trial t;
        detent_vec3 grabbed;
        trial_init(&t, seed);
        rig_elements(&t.rig, DETENT_ELEMENT_FACE);
        rig_choice(&t.rig, "base", "contact");
        drag_to(&t, seed % 3 ? DETENT_MOVE : DETENT_PLACE, DETENT_FREE, dt_vec3(0, 0, 0), &grabbed);
        detent_hit hit = hit_of(&t);
        double lowest = HUGE_VAL;
        assert_int_equal(hit.element, DETENT_ELEMENT_FACE);
        for (size_t i = 0; i < 8 * t.count; i++) {
            dt_affine world = world_of(&t, t.selected[i / 8]);
            detent_vec3 corner = dt_affine_point(&world, cube_corner((int)(i % 8)));
            lowest = dt_min(lowest, dt_dot(dt_sub(corner, hit.point), hit.normal));
        }
        assert_near(lowest, 0, 1e-5);
        dt_affine active = world_of(&t, t.selected[0]);
        assert_near(dt_dot(dt_normalize(active.axis[0]), hit.normal), 0, 1e-5);
        assert_near(dt_dot(dt_normalize(active.axis[2]), hit.normal), 0, 1e-5);
        rig_destroy(&t.rig);
    }
}

static void sockets_meet_face_to_face(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        trial t;
        detent_vec3 grabbed;
        trial_init(&t, seed);
        rig_elements(&t.rig, DETENT_ELEMENT_SOCKET);
        drag_to(&t, seed % 3 ? DETENT_MOVE : DETENT_PLACE, DETENT_FREE, side_socket.position, &grabbed);
        detent_hit hit = hit_of(&t);
        int mated = 0;
        for (size_t i = 0; i < t.count; i++) {
            dt_affine world = world_of(&t, t.selected[i]);
            detent_vec3 facing =
                dt_affine_vector(&world, detent__quat_rotate(side_socket.rotation, dt_axis(2)));
            mated += dt_distance(dt_affine_point(&world, side_socket.position), hit.point) < 1e-9 &&
                     dt_dot(dt_normalize(facing), detent__quat_rotate(hit.rotation, dt_axis(2))) < -1 + 1e-12;
        }
        assert_int_equal(mated, 1);
        rig_destroy(&t.rig);
    }
}

static void a_turn_points_at_the_target_and_a_stretch_reaches_it(void **state) {
    (void)state;
    int snapped[2] = {0, 0};
    for (uint64_t seed = 0; seed < 2 * ROUNDS; seed++) {
        trial t;
        detent_vec3 grabbed;
        bool turns = seed % 4 < 2;
        int axis = (int)(seed % 3);
        trial_init(&t, seed);
        rig_elements(&t.rig, DETENT_ELEMENT_VERTEX);
        rig_choice(&t.rig, "base", "pointer");
        rig_choice(&t.rig, "pivot", seed % 5 ? "median" : "individual");
        if (drag_to(&t, turns ? DETENT_ROTATE : DETENT_SCALE, (detent_constraint)(1 << axis), cube_corner(3),
                    &grabbed)) {
            detent_vec3 center = seed % 5 ? rig_status(&t.rig).pivot : last_cube_point(&t, dt_vec3(0, 0, 0));
            detent_vec3 base = dt_sub(last_cube_point(&t, grabbed), center);
            detent_vec3 target = dt_sub(hit_of(&t).point, center);
            assert_near3(rig_status(&t.rig).base, dt_add(base, center), 1e-9);
            assert_near(turns ? dt_angle_about(dt_axis(axis), base, target)
                              : dt_component(dt_sub(base, target), axis),
                        0, 1e-7);
            snapped[turns]++;
        }
        rig_destroy(&t.rig);
    }
    assert_true(snapped[0] > ROUNDS / 4 && snapped[1] > ROUNDS / 4);
}

static void a_factor_of_minus_one_gives_a_true_mirror_image(void **state) {
    rig *r = *state;
    test_random random = {4};
    for (int i = 0; i < 120; i++) {
        detent_transform even = pose_scaled(pose_at(1, 2, 3), i % 5 ? 2 : -2, 2, 2);
        even.rotation = random_rotation(&random);
        detent_object parent =
            i % 2 ? rig_child(r, (detent_object){0}, (detent_mesh){0}, even) : (detent_object){0};
        detent_object pieces[2] = {rig_child(r, parent, r->cube, random_transform(&random, 3)),
                                   rig_cube(r, random_transform(&random, 3))};
        unsigned axes = 1 + (unsigned)i / 2 % 6;
        rig_begin(r, (detent_drag_desc){.operation = DETENT_SCALE,
                                        .constraint = (detent_constraint)axes,
                                        .objects = pieces,
                                        .object_count = 2});
        detent_pose before[2] = {rig_pose(r, 0), rig_pose(r, 1)};
        detent_vec3 pivot = rig_status(r).pivot;
        detent_vec3 signs = {axes & 1 ? -1 : 1, axes & 2 ? -1 : 1, axes & 4 ? -1 : 1};
        rig_keys(r, "- 1");
        for (size_t k = 0; k < 16; k++) {
            detent_vec3 was = detent_mat4_point(before[k / 8].world, cube_corner((int)(k % 8)));
            assert_near3(detent_mat4_point(rig_pose(r, k / 8).world, cube_corner((int)(k % 8))),
                         dt_add(pivot, dt_mul(dt_sub(was, pivot), signs)), 1e-9);
        }
        rig_cancel(r);
    }
}

static void place_cube_at(rig *r, detent_vec2 pixel) {
    rig_begin(r, (detent_drag_desc){.operation = DETENT_PLACE,
                                    .items = &DETENT_DESC(detent_drag_item, .mesh = r->cube),
                                    .item_count = 1,
                                    .pointer = pixel});
    rig_commit(r);
}

static void a_slightly_tilted_ceiling_tilts_the_piece_as_slightly(void **state) {
    rig *r = *state;
    rig_elements(r, DETENT_ELEMENT_FACE);
    rig_look_from(r, dt_vec3(1, -9, 2));
    for (int i = 0; i < 48; i++) {
        double tilt = (double[]){0.001, 0.01, 1, 20}[i % 4];
        detent_vec3 hinge = detent__quat_rotate(detent__quat_from_axis(dt_axis(1), 7.5 * i), dt_axis(0));
        detent_object ceiling =
            rig_cube(r, pose_turned(pose_scaled(pose_at(0, 0, 0), 9, 0.1, 9), hinge, tilt));
        place_cube_at(r, rig_pixel(r, dt_vec3(0, 0, 0)));
        assert_true(dt_distance(rig_world_axis(r, 2), dt_axis(2)) <= tilt * DT_PI / 180 + 1e-6);
        assert_true(rig_world_axis(r, 1).y < -0.9);
        assert_ok(detent_object_remove(r->scene, ceiling));
    }
}

static void on_a_slope_an_upright_piece_is_on_the_grid_and_touches(void **state) {
    rig *r = *state;
    test_random random = {6};
    assert_ok(detent_settings_reset(r->settings, DETENT_PRESET_LAYOUT));
    rig_look_from(r, dt_vec3(0.1, 20, 1));
    for (int i = 0; i < 80; i++) {
        detent_vec3 hinge = detent__quat_rotate(detent__quat_from_axis(dt_axis(1), 11.0 * i), dt_axis(0));
        detent_transform pose =
            pose_turned(pose_scaled(pose_at(0, 0, 0), 60, 1, 60), hinge, i % 2 ? 5 + 0.7 * i : 30);
        detent_object slope = rig_cube(r, pose);
        detent_vec3 normal = detent__quat_rotate(pose.rotation, dt_axis(1));
        rig_flag(r, "grid_on_surface", i % 4 == 0);
        place_cube_at(r, rig_pixel(r, random_vec3(&random, -2, 2)));
        detent_vec3 at = rig_translation(r);
        assert_near3(dt_vec3(at.x, 0, at.z), dt_vec3(round(at.x), 0, round(at.z)), 1e-9);
        assert_near(dt_dot(at, normal) - dt_dot(dt_abs(normal), dt_vec3(0.5, 0.5, 0.5)), 0.5, 1e-6);
        assert_ok(detent_object_remove(r->scene, slope));
    }
}

static void a_front_view_neither_invents_a_depth_nor_changes_one(void **state) {
    rig *r = *state;
    assert_ok(detent_settings_reset(r->settings, DETENT_PRESET_LAYOUT));
    rig_look_front(r);
    place_cube_at(r, rig_pixel(r, dt_vec3(2.2, 3, 0)));
    assert_exactly_at(r, 2, 3, 0);
    detent_object picture = rig_cube(r, pose_at(0, 2, 0.37));
    rig_cube(r, pose_at(5, 2, 0.4));
    for (int i = 0; i < 8; i++) {
        rig_elements(r, DETENT_ELEMENT_GRID | (i & 1 ? DETENT_ELEMENT_GUIDE : 0));
        rig_choice(r, "free_move", i & 2 ? "view" : "grid_plane");
        rig_drag(r, DETENT_MOVE, i & 4 ? DETENT_PLANE_XZ : DETENT_FREE, picture, dt_vec3(0, 2, 0.37));
        rig_point_at(r, 2.3, 2, 0);
        assert_exactly_at(r, 2, 2, 0.37);
        rig_cancel(r);
    }
}

static void toward_the_horizon_a_placement_stops_on_the_grid(void **state) {
    rig *r = *state;
    detent_camera camera =
        DETENT_DESC(detent_camera, .eye = {0, 1.7, 0}, .target = {0, 1.7, -1}, .width = 1000, .height = 1000);
    assert_ok(detent_view_from_camera(&camera, &r->view));
    rig_flag(r, "enabled", false);
    place_cube_at(r, dt_vec2(500, 501));
    assert_near3(rig_translation(r), dt_vec3(0, 0, -64), 1e-3);
    place_cube_at(r, rig_pixel(r, dt_vec3(3, 0, -60)));
    assert_at(r, 3, 0, -60);
}

static void a_front_view_of_a_distant_level_places_at_its_depth(void **state) {
    rig *r = *state;
    assert_ok(detent_settings_reset(r->settings, DETENT_PRESET_LAYOUT));
    rig_cube(r, pose_at(-2, 0, -1000.2));
    rig_look_front(r);
    place_cube_at(r, rig_pixel(r, dt_vec3(2.2, 3, 0)));
    assert_exactly_at(r, 2, 3, -1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_corner_ends_on_the_face_that_it_stands_on),
        cmocka_unit_test(what_rests_touches_the_face_and_lies_flat_on_it),
        cmocka_unit_test(sockets_meet_face_to_face),
        cmocka_unit_test(a_turn_points_at_the_target_and_a_stretch_reaches_it),
        RIG_TEST(a_factor_of_minus_one_gives_a_true_mirror_image),
        RIG_TEST(a_slightly_tilted_ceiling_tilts_the_piece_as_slightly),
        RIG_TEST(on_a_slope_an_upright_piece_is_on_the_grid_and_touches),
        RIG_TEST(a_front_view_neither_invents_a_depth_nor_changes_one),
        RIG_TEST(toward_the_horizon_a_placement_stops_on_the_grid),
        RIG_TEST(a_front_view_of_a_distant_level_places_at_its_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
