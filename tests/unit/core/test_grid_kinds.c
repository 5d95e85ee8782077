/* Hex, triangle and polar grids, against a plain list of their points and lines. */
#include "grid/grid.h"
#include "support/check.h"
#include "support/random.h"

#define TURN 6.283185307179586

enum {
    REACH = 12 /* The lists go this many spacings from the origin. */
};

static const detent_grid_kind kinds[] = {DETENT_GRID_HEX, DETENT_GRID_TRIANGLE, DETENT_GRID_POLAR};

static detent_grid_desc random_grid(test_random *random, int round) {
    detent_grid_desc desc = DETENT_DESC(detent_grid_desc, .kind = kinds[round % 3]);
    desc.transform = random_transform(random, 50);
    desc.spacing = random_vec3(random, 0.3, 3);
    desc.sectors = 1 + random_below(random, 24);
    return desc;
}

/* The points in the grid's own plane, until it returns false. */
static bool listed_point(const dt_grid *grid, int index, detent_vec3 *point) {
    double step = grid->spacing.x;
    if (grid->kind == &detent__polar_grid) {
        int ring = index / (int)grid->sectors;
        double angle = TURN * (index % (int)grid->sectors) / grid->sectors;
        *point = dt_vec3(ring * step * cos(angle), 0, ring * step * sin(angle));
        return ring <= REACH;
    }
    int column = index % (4 * REACH + 1) - 2 * REACH, row = index / (4 * REACH + 1) - REACH;
    *point = dt_vec3((column + row / 2.0) * step, 0, row * step * sqrt(3) / 2);
    return row <= REACH;
}

static detent_vec3 flat(detent_vec3 v) {
    return dt_vec3(v.x, 0, v.z);
}

/* How far the `rank`-th nearest point is, counting from 0. */
static double distance_to_point(const dt_grid *grid, detent_vec3 local, int rank) {
    double nearest[2] = {HUGE_VAL, HUGE_VAL};
    detent_vec3 point;
    for (int i = 0; listed_point(grid, i, &point); i++) {
        double distance = dt_distance(point, flat(local));
        nearest[1] = dt_min(nearest[1], dt_max(nearest[0], distance));
        nearest[0] = dt_min(nearest[0], distance);
    }
    return nearest[rank];
}

/* To a triangle's side, a ring or a spoke. */
static double distance_to_line(const dt_grid *grid, detent_vec3 local) {
    bool polar = grid->kind == &detent__polar_grid;
    double step = grid->spacing.x, nearest = polar ? fabs(remainder(dt_length(flat(local)), step)) : HUGE_VAL;
    for (uint32_t i = 0; i < (polar ? grid->sectors : 3); i++) {
        double angle = polar ? TURN * i / grid->sectors : TURN * i / 6;
        double along = local.x * cos(angle) + local.z * sin(angle),
               across = local.z * cos(angle) - local.x * sin(angle);
        if (!polar || along >= 0) {
            nearest = dt_min(nearest, fabs(polar ? across : remainder(across, step * sqrt(3) / 2)));
        }
    }
    return nearest;
}

static detent_vec3 random_local(test_random *random, const dt_grid *grid) {
    return random_vec3(random, -5 * grid->spacing.x, 5 * grid->spacing.x);
}

static void a_point_goes_to_the_nearest_of_the_list(void **state) {
    (void)state;
    test_random random = {1};
    for (int round = 0; round < 600; round++) {
        detent_grid_desc desc = random_grid(&random, round);
        dt_grid grid = detent__grid_from_desc(&desc);
        detent_vec3 local = random_local(&random, &grid), snapped, corners[DT_CELL_CORNERS];
        detent_grid_policy policy = (detent_grid_policy)random_below(&random, 3);
        assert_ok(detent_grid_snap(&desc, policy, dt_affine_point(&grid.frame, local), &snapped));
        snapped = dt_grid_local(&grid, snapped);
        double heights[] = {local.y, local.y - remainder(local.y, grid.spacing.y), 0};
        assert_near(snapped.y, heights[policy], 1e-9);
        assert_near(distance_to_point(&grid, snapped, 0), 0, 1e-9);
        assert_near(dt_length(flat(dt_sub(snapped, local))), distance_to_point(&grid, local, 0), 1e-9);

        detent__grid_cell(&grid, local, round / 3 % 3, corners);
        assert_near3(flat(corners[0]), flat(snapped), 1e-9);
        for (int i = 0; i < DT_CELL_CORNERS; i++) {
            assert_near(distance_to_point(&grid, corners[i], 0), 0, 1e-9);
        }
    }
}

static double way_abreast_of_a_centre(const dt_grid *grid, detent_vec3 local, detent_vec3 direction) {
    double nearest = HUGE_VAL;
    detent_vec3 point, plan = flat(direction);
    for (int i = 0; listed_point(grid, i, &point); i++) {
        double way = dt_dot(dt_sub(point, local), plan) / dt_dot(plan, plan);
        if (dt_distance(flat(dt_add_scaled(local, plan, way)), point) <= 0.45 * grid->spacing.x) {
            nearest = dt_min(nearest, fabs(way));
        }
    }
    return nearest;
}

static void an_axis_stops_at_the_first_place_either_way(void **state) {
    (void)state;
    test_random random = {2};
    for (int round = 0; round < 450; round++) {
        detent_grid_desc desc = random_grid(&random, round);
        dt_grid grid = detent__grid_from_desc(&desc);
        detent_vec3 local = random_local(&random, &grid),
                    direction = dt_normalize(random_vec3(&random, -1, 1));
        detent_vec3 point = dt_affine_point(&grid.frame, local);
        assert_true(detent__grid_snap_on_axis(&grid, DETENT_GRID_PRESERVE_PLANE_OFFSET,
                                              dt_affine_vector(&grid.frame, direction), &point));
        double way = dt_dot(dt_sub(dt_grid_local(&grid, point), local), direction);
        assert_near3(dt_grid_local(&grid, point), dt_add_scaled(local, direction, way), 1e-9);
        if (desc.kind == DETENT_GRID_HEX) {
            assert_near(fabs(way), way_abreast_of_a_centre(&grid, local, direction), 1e-9);
            continue;
        }
        assert_near(distance_to_line(&grid, dt_add_scaled(local, direction, way)), 0, 1e-9);
        /* Steps as long as the clear space around them cannot jump a line, so they must not stall sooner. */
        for (int sign = -1; sign <= 1; sign += 2) {
            double walked = 0;
            for (int i = 0; i < 300 && walked < fabs(way); i++) {
                double clear = distance_to_line(&grid, dt_add_scaled(local, direction, sign * walked));
                assert_true(clear > 1e-9 || walked > fabs(way) - 1e-5);
                walked += clear;
            }
        }
    }
}

static void along_its_rows_and_across_them_a_hex_stays_on_centres(void **state) {
    (void)state;
    detent_grid_desc desc = DETENT_DESC(detent_grid_desc, .kind = DETENT_GRID_HEX, .spacing = {2, 2, 2},
                                        .transform = detent_transform_identity());
    dt_grid grid = detent__grid_from_desc(&desc);
    detent_vec3 across = {0, 0, 2}, along = {2.9, 0, 0};
    assert_true(detent__grid_snap_on_axis(&grid, DETENT_GRID_PRESERVE_PLANE_OFFSET, dt_axis(2), &across));
    assert_true(detent__grid_snap_on_axis(&grid, DETENT_GRID_PRESERVE_PLANE_OFFSET, dt_axis(0), &along));
    assert_near3(across, dt_vec3(0, 0, 2 * sqrt(3)), 1e-15);
    assert_near3(along, dt_vec3(2, 0, 0), 0);
    assert_false(detent__grid_snap_on_axis(&grid, DETENT_GRID_PRESERVE_PLANE_OFFSET, dt_axis(1), &along));
}

static detent_grid_line lines[DETENT_GRID_LINES];

static double distance_to_drawing(size_t count, detent_vec3 point) {
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        detent_vec3 way = dt_sub(lines[i].ends[1], lines[i].ends[0]);
        double share = dt_clamp(dt_dot(dt_sub(point, lines[i].ends[0]), way) / dt_dot(way, way), 0, 1);
        nearest = dt_min(nearest, dt_distance(point, dt_add_scaled(lines[i].ends[0], way, share)));
    }
    return nearest;
}

/* A hexagon's walls are where two centres are equally near. */
static double distance_to_pattern(const dt_grid *grid, detent_vec3 local) {
    return grid->kind == &detent__hex_grid
               ? distance_to_point(grid, local, 1) - distance_to_point(grid, local, 0)
               : distance_to_line(grid, local);
}

static void what_is_drawn_is_what_snaps(void **state) {
    (void)state;
    test_random random = {3};
    for (int round = 0; round < 18; round++) {
        detent_grid_desc desc = random_grid(&random, round);
        dt_grid grid = detent__grid_from_desc(&desc);
        double step = grid.spacing.x;
        detent_vec3 middle = flat(random_vec3(&random, -3 * step, 3 * step));
        detent_camera camera =
            DETENT_DESC(detent_camera, .width = 800, .height = 800, .up = grid.frame.axis[2],
                        .target = dt_affine_point(&grid.frame, middle), .fov_y = 40,
                        .ortho_height = round % 2 ? 8 * step : 0);
        camera.eye = dt_affine_point(&grid.frame, dt_add(middle, dt_vec3(step, 10 * step, 0)));
        detent_view view = DETENT_INIT(detent_view);
        size_t count = 0;
        assert_ok(detent_view_from_camera(&camera, &view));
        assert_ok(detent_grid_lines(&desc, &view, lines, DETENT_GRID_LINES, &count));
        for (size_t i = 0; i < count; i += 3) {
            detent_vec3 local = dt_grid_local(&grid, dt_lerp(lines[i].ends[0], lines[i].ends[1], 0.4));
            assert_near(local.y, 0, 1e-9);
            assert_true(lines[i].axis || distance_to_pattern(&grid, local) < 0.011 * step);
        }
        /* And nothing is left out: where an axis stops, or half way to the next centre, there is a line. */
        for (int i = 0; i < 20; i++) {
            detent_vec3 local = dt_add(middle, flat(random_vec3(&random, -1.5 * step, 1.5 * step)));
            detent_vec3 way = dt_vec3(cos(TURN * i / 6), 0, sin(TURN * i / 6));
            local = desc.kind == DETENT_GRID_HEX
                        ? dt_add_scaled(grid.kind->nearest(&grid, local), way, step / 2)
                        : dt_add_scaled(local, way, grid.kind->crossing(&grid, local, way));
            assert_near(distance_to_drawing(count, dt_affine_point(&grid.frame, local)), 0, 0.011 * step);
        }
    }
}

static void the_heading_is_the_turn_less_the_tilt(void **state) {
    (void)state;
    test_random random = {4};
    for (int round = 0; round < 90; round++) {
        uint32_t up_axis = (uint32_t)round % 3;
        detent_vec3 up = dt_axis((int)up_axis), front = dt_axis((int)(up_axis + 1) % 3);
        const detent_quat grounds[] = {detent__quat_from_axis(dt_axis(2), -90), dt_quat_identity(),
                                       detent__quat_from_axis(dt_axis(0), 90)};
        detent_quat turn = detent__quat_from_axis(up, random_between(&random, -180, 180)), heading;
        detent_vec3 hinge = dt_normalize(dt_cross(up, random_vec3(&random, -1, 1)));
        detent_quat tilt = detent__quat_from_axis(hinge, random_between(&random, 0, 170));
        detent_grid_desc desc = DETENT_DESC(detent_grid_desc, .spacing = {1, 1, 1});
        desc.transform.rotation = dt_quat_multiply(tilt, dt_quat_multiply(turn, grounds[up_axis]));
        assert_ok(detent_grid_heading(&desc, up_axis, &heading));
        assert_near3(detent__quat_rotate(heading, front), detent__quat_rotate(turn, front), 1e-9);
    }
    detent_grid_desc ground = DETENT_INIT(detent_grid_desc);
    assert_int_equal(detent_grid_heading(&ground, 3, &(detent_quat){0}), DETENT_ERROR_VALUE);
}

static void what_is_no_pattern_is_refused_or_not_rounded(void **state) {
    (void)state;
    detent_vec3 point = {0.3, 0.4, 0.6}, snapped;
    detent_grid_desc desc = DETENT_DESC(detent_grid_desc, .spacing = {0, 1, 1}, .kind = DETENT_GRID_HEX);
    assert_ok(detent_grid_snap(&desc, DETENT_GRID_LATTICE, point, &snapped));
    assert_near3(snapped, dt_vec3(0.3, 0, 0.6), 0);
    desc.sectors = DETENT_MAX_SECTORS + 1;
    assert_int_equal(detent_grid_snap(&desc, DETENT_GRID_LATTICE, point, &snapped), DETENT_ERROR_VALUE);
    desc = DETENT_DESC(detent_grid_desc, .kind = (detent_grid_kind)4);
    assert_int_equal(detent_grid_snap(&desc, DETENT_GRID_LATTICE, point, &snapped), DETENT_ERROR_VALUE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_goes_to_the_nearest_of_the_list),
        cmocka_unit_test(an_axis_stops_at_the_first_place_either_way),
        cmocka_unit_test(along_its_rows_and_across_them_a_hex_stays_on_centres),
        cmocka_unit_test(what_is_drawn_is_what_snaps),
        cmocka_unit_test(the_heading_is_the_turn_less_the_tilt),
        cmocka_unit_test(what_is_no_pattern_is_refused_or_not_rounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
