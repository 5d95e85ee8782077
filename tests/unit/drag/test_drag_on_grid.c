/* What a drag takes from the active grid: its axes, its heading, a pivot; and what a new grid takes from an
 * object. */
#include "support/random.h"
#include "support/rig.h"

static void turn_by_pointer(rig *r, detent_object object, detent_space space, detent_vec3 axis,
                            double degrees) {
    detent_vec3 spoke = dt_scale(dt_normalize(dt_cross(axis, dt_axis(2))), 3);
    rig_begin(r, (detent_drag_desc){.operation = DETENT_ROTATE,
                                    .constraint = DETENT_AXIS_Y,
                                    .space = space,
                                    .pointer = rig_pixel(r, spoke),
                                    .objects = &object,
                                    .object_count = 1});
    rig_update(r, rig_pixel(r, detent__quat_rotate(detent__quat_from_axis(axis, degrees), spoke)));
}

static void absolute_angles_end_on_the_nearest_multiple(void **state) {
    rig *r = *state;
    test_random random = {1};
    rig_flag(r, "absolute_angles", true);
    for (int round = 0; round < 120; round++) {
        double grid = random_between(&random, -180, 180), start = random_between(&random, -180, 180);
        double swept = random_between(&random, -170, 170), tilt = round % 3 * 90;
        detent_space space = round % 2 ? DETENT_GRID_SPACE : DETENT_WORLD;
        rig_grid(r, 1, pose_turned(pose_at(3, 0, 1), dt_axis(1), grid));
        detent_transform pose = pose_at(0, 0, 0);
        pose.rotation = dt_quat_multiply(detent__quat_from_axis(dt_axis(1), start),
                                         detent__quat_from_axis(dt_axis(0), tilt));
        turn_by_pointer(r, rig_cube(r, pose), space, dt_axis(1), swept);
        double zero = space == DETENT_GRID_SPACE ? grid : 0, best = HUGE_VAL;
        for (int step = -48; step <= 48; step++) {
            double turn = zero + 15 * step - start;
            best = fabs(turn - swept) < fabs(best - swept) ? turn : best;
        }
        assert_near(rig_status(r).angle, best, 1e-9);
        rig_cancel(r);
    }
}

static void a_quarter_turn_about_the_grid_pivot_keeps_pieces_on_the_grid(void **state) {
    rig *r = *state;
    test_random random = {2};
    rig_choice(r, "pivot", "grid");
    for (int round = 0; round < 40; round++) {
        detent_transform pose = pose_at(0, 0, 0);
        pose.translation = random_vec3(&random, -2, 2);
        pose.rotation = random_rotation(&random);
        dt_affine frame = detent__affine_from_transform(&pose);
        rig_grid(r, 0.5, pose);
        detent_object pieces[3];
        detent_vec3 mean = {0, 0, 0};
        for (int i = 0; i < 3; i++) {
            detent_vec3 cell = detent_round_vec3(random_vec3(&random, -2, 2), dt_vec3(0.5, 0, 0.5));
            detent_vec3 at = dt_affine_point(&frame, cell);
            pieces[i] = rig_cube(r, pose_at(at.x, at.y, at.z));
            mean = dt_add_scaled(mean, cell, 1.0 / 3);
        }
        rig_begin(r, (detent_drag_desc){.operation = DETENT_ROTATE,
                                        .constraint = DETENT_AXIS_Y,
                                        .space = DETENT_GRID_SPACE,
                                        .objects = pieces,
                                        .object_count = 3});
        rig_keys(r, "9 0");
        detent_vec3 off =
            dt_abs(dt_sub(dt_affine_pull(&frame, dt_sub(rig_status(r).pivot, frame.origin)), mean));
        assert_true(off.x <= 0.25 && off.y < 1e-9 && off.z <= 0.25);
        for (size_t i = 0; i < 3; i++) {
            detent_vec3 cell = dt_affine_pull(&frame, dt_sub(rig_pose(r, i).after.translation, frame.origin));
            assert_near(fabs(remainder(cell.x, 0.5)) + fabs(remainder(cell.z, 0.5)), 0, 1e-9);
        }
        rig_cancel(r);
    }
}

static void on_the_ground_grid_space_is_the_world_whichever_way_is_up(void **state) {
    rig *r = *state;
    const char *const ups[] = {"x", "y", "z"};
    for (int i = 0; i < 3; i++) {
        rig_choice(r, "up_axis", ups[i]);
        detent_quat frame;
        assert_ok(detent_drag_pivot(
            r->context,
            &DETENT_DESC(detent_drag_desc, .space = DETENT_GRID_SPACE, .point = &(detent_vec3){0}), NULL,
            &frame));
        assert_near(frame.w, 1, 0);
    }
}

static void a_placed_pivot_serves_turns_and_scales_only(void **state) {
    rig *r = *state;
    detent_vec3 own = {1, 2, 3}, placed = {4, 5, 6}, pivot;
    detent_drag_desc desc = DETENT_DESC(detent_drag_desc, .point = &own);
    assert_int_equal(detent_context_place_pivot(r->context, &(detent_vec3){NAN, 0, 0}),
                     DETENT_ERROR_NOT_FINITE);
    assert_false(detent_context_placed_pivot(r->context, NULL));
    assert_ok(detent_context_place_pivot(r->context, &placed));
    for (desc.operation = DETENT_MOVE; desc.operation <= DETENT_PLACE; desc.operation++) {
        assert_ok(detent_drag_pivot(r->context, &desc, &pivot, NULL));
        assert_near3(pivot, desc.operation == DETENT_ROTATE || desc.operation == DETENT_SCALE ? placed : own,
                     0);
    }
}

static void an_aligned_asset_rests_as_if_turned_first_and_cancels_exactly(void **state) {
    rig *r = *state;
    test_random random = {3};
    rig_ramp(r);
    rig_choice(r, "base", "contact");
    for (int round = 0; round < 40; round++) {
        double heading = random_between(&random, -180, 180);
        detent_transform given = random_transform(&random, 3), turned = given;
        turned.rotation = dt_quat_multiply(detent__quat_from_axis(dt_axis(1), heading), given.rotation);
        detent_mat4 matrix = detent_mat4_from_transform(given), results[2];
        rig_grid(r, 1, pose_turned(pose_at(0, -1, 0), dt_axis(1), heading));
        rig_flag(r, "align_to_target", round % 4 == 0);
        detent_vec2 pointer = rig_pixel(r, random_vec3(&random, -2, 2));
        for (int aligns = 0; aligns < 2; aligns++) {
            bool by_matrix = aligns && round % 2;
            detent_drag_item asset =
                DETENT_DESC(detent_drag_item, .mesh = r->cube, .matrix = by_matrix ? &matrix : NULL);
            asset.transform = by_matrix ? NULL : aligns ? &given : &turned;
            rig_flag(r, "align_to_grid", aligns);
            rig_begin(r,
                      (detent_drag_desc){
                          .operation = DETENT_PLACE, .pointer = pointer, .items = &asset, .item_count = 1});
            results[aligns] = rig_pose(r, 0).world;
            rig_cancel(r);
        }
        for (int i = 0; i < 16; i++) {
            assert_near(results[1].m[i], results[0].m[i], 1e-9);
            assert_near(rig_pose(r, 0).matrix.m[i], matrix.m[i], 0);
        }
    }
}

/* 4 by 4 with its top at 0.05, and three V-shaped grooves along Z. */
static detent_mesh grooved_tile(rig *r) {
    static const float xs[] = {-2, -1.08F, -1, -0.92F, -0.08F, 0, 0.08F, 0.92F, 1, 1.08F, 2};
    float corners[22][3];
    uint32_t indices[60];
    for (uint32_t i = 0; i < 22; i++) {
        corners[i][0] = xs[i / 2];
        corners[i][1] = i / 2 % 3 == 2 ? 0 : 0.05F;
        corners[i][2] = i % 2 ? 2 : -2;
    }
    for (uint32_t i = 0; i < 60; i++) {
        indices[i] = i / 3 + i % 3;
    }
    detent_mesh mesh;
    assert_ok(detent_mesh_add(r->scene,
                              &DETENT_DESC(detent_mesh_desc, .positions = corners, .vertex_count = 22,
                                           .indices = indices, .index_count = 60),
                              &mesh));
    return mesh;
}

static void lay_grid_at(rig *r, detent_vec3 at) {
    rig_begin(r, (detent_drag_desc){.operation = DETENT_PLACE_GRID,
                                    .pointer = rig_pixel(r, at),
                                    .point = &(detent_vec3){0}});
}

static void a_new_grid_lies_flat_on_a_grooved_tile_and_can_take_its_frame(void **state) {
    rig *r = *state;
    test_random random = {4};
    detent_transform pose = pose_turned(pose_at(0.3, 1, 0.2), dt_axis(1), 37);
    dt_affine tile = detent__affine_from_transform(&pose);
    rig_child(r, (detent_object){0}, grooved_tile(r), pose);
    assert_ok(detent_settings_reset(r->settings, DETENT_PRESET_LAYOUT));
    for (int round = 0; round < 60; round++) {
        double x = round % 3 - 1 + random_between(&random, -0.1, 0.1);
        detent_vec3 at = dt_affine_point(&tile, dt_vec3(x, 0.03, random_between(&random, -1.9, 1.9)));
        rig_flag(r, "align_to_grid", round % 2);
        lay_grid_at(r, at);
        assert_near3(rig_world_axis(r, 1), dt_axis(1), 1e-9);
        assert_near3(rig_world_axis(r, 0), round % 2 ? tile.axis[0] : dt_axis(0), 1e-9);
        assert_near(rig_translation(r).y, round % 2 ? 1 : 1.05, 1e-6);
        assert_true(round % 2 == 0 || dt_distance(rig_translation(r), pose.translation) < 1e-9);
        rig_cancel(r);
    }
    rig_number(r, "seat_tolerance", 0);
    lay_grid_at(r, dt_affine_point(&tile, dt_vec3(-0.04, 0.025, 0)));
    assert_true(rig_world_axis(r, 1).y < 0.9);
}

static void a_slope_is_no_groove(void **state) {
    rig *r = *state;
    rig_ramp(r);
    assert_ok(detent_settings_reset(r->settings, DETENT_PRESET_LAYOUT));
    lay_grid_at(r, dt_vec3(-1.9, 3.9, 1));
    assert_axis(r, 1, HALF_ROOT_2, HALF_ROOT_2, 0);
}

typedef struct heard {
    size_t count;
    detent_hit hits[8];
    detent_verdict verdicts[8];
} heard;

static void hear(void *user, const detent_hit *hit, detent_verdict verdict) {
    heard *list = user;
    assert_true(list->count < 8);
    list->hits[list->count] = *hit;
    list->verdicts[list->count++] = verdict;
}

static void guides_are_explained_only_on_request(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_GUIDE);
    detent_object nearer = rig_cube(r, pose_at(3, 3, 0)), farther = rig_cube(r, pose_at(3.3, -3, 0));
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, rig_cube(r, pose_at(0, 0, 0)), dt_vec3(0, 0, 0));
    rig_point_at(r, 3.1, 0, 0);
    heard list = {0};
    assert_ok(detent_drag_explain(r->context, hear, &list));
    assert_int_equal(list.count, 0);
    assert_ok(detent_drag_explain_guides(r->context, hear, &list));
    assert_int_equal(list.count, 2);
    assert_true(list.hits[0].object.id == nearer.id && list.verdicts[0] == DETENT_VERDICT_WON);
    assert_true(list.hits[1].object.id == farther.id && list.verdicts[1] == DETENT_VERDICT_FARTHER);
    assert_near(list.hits[0].distance, 5, 1e-6);
    assert_near(list.hits[1].distance, 10, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(absolute_angles_end_on_the_nearest_multiple),
        RIG_TEST(a_quarter_turn_about_the_grid_pivot_keeps_pieces_on_the_grid),
        RIG_TEST(on_the_ground_grid_space_is_the_world_whichever_way_is_up),
        RIG_TEST(a_placed_pivot_serves_turns_and_scales_only),
        RIG_TEST(an_aligned_asset_rests_as_if_turned_first_and_cancels_exactly),
        RIG_TEST(a_new_grid_lies_flat_on_a_grooved_tile_and_can_take_its_frame),
        RIG_TEST(a_slope_is_no_groove),
        RIG_TEST(guides_are_explained_only_on_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
