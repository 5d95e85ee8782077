#include "grid/grid.h"
#include "support/check.h"
#include "support/random.h"

static detent_grid_desc square_grid(double spacing) {
    return DETENT_DESC(detent_grid_desc, .spacing = {spacing, spacing, spacing});
}

static detent_vec3 snapped(const detent_grid_desc *grid, detent_grid_policy policy, detent_vec3 point) {
    assert_ok(detent_grid_snap(grid, policy, point, &point));
    return point;
}

static void halves_round_away_from_zero(void **state) {
    (void)state;
    assert_near(detent_round(2.5, 1), 3, 0);
    assert_near(detent_round(-2.5, 1), -3, 0);
    assert_near(detent_round(0.15, 0.1), 0.2, 0);
    assert_near(detent_round(0.49, 1), 0, 0);
    assert_false(signbit(detent_round(-0.2, 1)));
    assert_near(detent_round_factor(0.75, 0.5), 0.5, 0);
}

static void decimal_steps_give_decimal_results(void **state) {
    (void)state;
    assert_near(detent_round(0.31, 0.1), 0.3, 0);
    assert_near(detent_round_factor(1.68, 0.1), 1.7, 0);
    assert_near(detent_round_factor(1.7, 0.3), 1.6, 1e-15);
    assert_near3(detent_round_vec3(dt_vec3(0.7, 0.7, 7), dt_vec3(0.25, 0, 4)), dt_vec3(0.75, 0.7, 8), 0);
}

static void a_step_that_is_none_leaves_the_value(void **state) {
    (void)state;
    assert_near(detent_round(0.37, 0), 0.37, 0);
    assert_near(detent_round(0.37, -1), 0.37, 0);
    assert_near(detent_round(0.37, NAN), 0.37, 0);
    assert_near(detent_round(0.37, INFINITY), 0.37, 0);
    assert_near(detent_round(1e300, 1e-300), 1e300, 0);
}

static void policies_differ_in_height_alone(void **state) {
    (void)state;
    detent_grid_desc grid = square_grid(2);
    grid.transform.translation = dt_vec3(1, 0.1, 0);
    detent_vec3 point = {2.2, 1.3, -3.1};
    assert_near3(snapped(&grid, DETENT_GRID_PRESERVE_PLANE_OFFSET, point), dt_vec3(3, 1.3, -4), 0);
    assert_near3(snapped(&grid, DETENT_GRID_LATTICE, point), dt_vec3(3, 2.1, -4), 0);
    assert_near3(snapped(&grid, DETENT_GRID_SURFACE_CONTACT, point), dt_vec3(3, 0.1, -4), 0);
}

static void a_wall_grid_written_with_few_digits_is_exact(void **state) {
    (void)state;
    detent_grid_desc grid = square_grid(0.5);
    grid.transform.rotation = (detent_quat){0.707106781186547, 0, 0, 0.707106781186548};
    assert_near3(snapped(&grid, DETENT_GRID_SURFACE_CONTACT, dt_vec3(1.2, 2.1, 7)), dt_vec3(1, 2, 0), 0);
}

static void no_lattice_point_is_nearer(void **state) {
    (void)state;
    test_random random = {11};
    for (int round = 0; round < 300; round++) {
        detent_grid_desc grid = square_grid(random_between(&random, 0.5, 2));
        grid.transform = random_transform(&random, 1);
        detent_mat4 to_world = detent_mat4_from_transform(grid.transform);
        detent_vec3 point = detent_mat4_point(to_world, random_vec3(&random, -1.5, 1.5));
        detent_vec3 best = {HUGE_VAL, 0, 0};
        for (int i = 0; i < 9 * 9 * 9; i++) {
            int cell[3] = {i % 9 - 4, i / 9 % 9 - 4, i / 81 - 4};
            detent_vec3 node =
                detent_mat4_point(to_world, dt_mul(dt_vec3(cell[0], cell[1], cell[2]), grid.spacing));
            best = dt_distance(node, point) < dt_distance(best, point) ? node : best;
        }
        assert_near3(snapped(&grid, DETENT_GRID_LATTICE, point), best, 1e-12);
    }
}

static void on_an_axis_the_nearest_line_of_either_kind_wins(void **state) {
    (void)state;
    dt_grid grid = {dt_identity, {1, 1, 1}, 0, &detent__square_grid};
    detent_vec3 point = {0.3, 5, 0.9};
    assert_true(detent__grid_snap_on_axis(&grid, DETENT_GRID_SURFACE_CONTACT, dt_vec3(0.6, 0, 0.8), &point));
    assert_near3(point, dt_vec3(0.375, 5, 1), 1e-15);
    assert_false(detent__grid_snap_on_axis(&grid, DETENT_GRID_SURFACE_CONTACT, dt_axis(1), &point));
    point.y = 5.4;
    assert_true(detent__grid_snap_on_axis(&grid, DETENT_GRID_LATTICE, dt_axis(1), &point));
    assert_near(point.y, 5, 0);
}

static void in_a_plane_one_coordinate_is_solved(void **state) {
    (void)state;
    dt_grid grid = {dt_identity, {1, 1, 1}, 0, &detent__square_grid};
    detent_vec3 point = {1.4, 1, 2.2};
    assert_true(detent__grid_snap_in_plane(&grid, DETENT_GRID_LATTICE, dt_vec3(0.6, 0.8, 0), &point));
    assert_near3(point, dt_vec3(1, 1.3, 2), 1e-15);
}

static void a_grid_is_laid_on_a_face_raised_and_respaced(void **state) {
    (void)state;
    detent_grid_desc grid = square_grid(1);
    assert_ok(detent_grid_lay_on(&grid, dt_vec3(5, 0.5, 0), dt_vec3(3, 0, 0)));
    assert_ok(detent_grid_offset(&grid, 2));
    assert_ok(detent_grid_respace(&grid, 2));
    assert_near3(snapped(&grid, DETENT_GRID_SURFACE_CONTACT, dt_vec3(0, 2, 3.2)), dt_vec3(7, 2.5, 4), 0);
}

static void a_bad_grid_is_refused_and_left_alone(void **state) {
    (void)state;
    detent_grid_desc grid = square_grid(1);
    detent_vec3 point = {0, 0, 0};
    assert_int_equal(detent_grid_respace(&grid, 0), DETENT_ERROR_VALUE);
    assert_int_equal(detent_grid_respace(&grid, 1e10), DETENT_ERROR_VALUE);
    assert_int_equal(detent_grid_respace(&grid, NAN), DETENT_ERROR_NOT_FINITE);
    assert_int_equal(detent_grid_offset(&grid, INFINITY), DETENT_ERROR_NOT_FINITE);
    assert_int_equal(detent_grid_lay_on(&grid, point, point), DETENT_ERROR_SINGULAR);
    assert_near3(grid.spacing, dt_vec3(1, 1, 1), 0);
    assert_near3(grid.transform.translation, point, 0);
    assert_int_equal(detent_grid_snap(&grid, (detent_grid_policy)3, point, &point), DETENT_ERROR_VALUE);
    assert_int_equal(detent_grid_snap(&grid, 0, dt_vec3(NAN, 0, 0), &point), DETENT_ERROR_NOT_FINITE);
    assert_int_equal(detent_grid_snap(&grid, 0, point, NULL), DETENT_ERROR_NULL);
    grid.transform.scale = dt_vec3(1, 0, 1);
    assert_int_equal(detent_grid_snap(&grid, 0, point, &point), DETENT_ERROR_SINGULAR);
    grid = square_grid(-1);
    assert_int_equal(detent_grid_snap(&grid, 0, point, &point), DETENT_ERROR_VALUE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halves_round_away_from_zero),
        cmocka_unit_test(decimal_steps_give_decimal_results),
        cmocka_unit_test(a_step_that_is_none_leaves_the_value),
        cmocka_unit_test(policies_differ_in_height_alone),
        cmocka_unit_test(a_wall_grid_written_with_few_digits_is_exact),
        cmocka_unit_test(no_lattice_point_is_nearer),
        cmocka_unit_test(on_an_axis_the_nearest_line_of_either_kind_wins),
        cmocka_unit_test(in_a_plane_one_coordinate_is_solved),
        cmocka_unit_test(a_grid_is_laid_on_a_face_raised_and_respaced),
        cmocka_unit_test(a_bad_grid_is_refused_and_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
