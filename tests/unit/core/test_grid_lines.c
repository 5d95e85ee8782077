#include "support/check.h"
#include "support/random.h"

static detent_grid_line lines[DETENT_GRID_LINES];

static detent_view view_of(detent_camera camera) {
    detent_view view = DETENT_INIT(detent_view);
    camera.size = sizeof camera;
    camera.width = camera.width > 0 ? camera.width : 1000;
    camera.height = camera.height > 0 ? camera.height : 800;
    assert_ok(detent_view_from_camera(&camera, &view));
    return view;
}

static size_t list(const detent_grid_desc *grid, detent_view view) {
    size_t count = 0;
    assert_ok(detent_grid_lines(grid, &view, lines, DETENT_GRID_LINES, &count));
    return count;
}

static const detent_grid_desc ground = {.size = sizeof ground, .spacing = {1, 1, 1}};

static void from_above_every_line_in_view_is_listed_once(void **state) {
    (void)state;
    detent_camera top = {.eye = {0, 10, 0}, .up = {0, 0, -1}, .ortho_height = 20.4};
    size_t count = list(&ground, view_of(top));
    int along_z[25] = {0};
    assert_int_equal(count, 25 + 21);
    for (size_t i = 0; i < count; i++) {
        const detent_grid_line *line = &lines[i];
        if (line->ends[0].x == line->ends[1].x) {
            int x = (int)line->ends[0].x;
            along_z[x + 12]++;
            assert_near(fabs(line->ends[1].z - line->ends[0].z), 20.4, 1e-9);
            assert_int_equal(line->axis, x == 0 ? DETENT_AXIS_Z : 0);
            assert_int_equal(line->level > 0, x % 10 == 0);
        }
    }
    for (int i = 0; i < 25; i++) {
        assert_int_equal(along_z[i], 1);
    }
}

static void crowded_lines_give_way_to_coarser_ones(void **state) {
    (void)state;
    detent_camera top = {.eye = {0, 10, 0}, .up = {0, 0, -1}, .ortho_height = 404};
    size_t count = list(&ground, view_of(top));
    assert_int_equal(count, 51 + 41);
    for (size_t i = 0; i < count; i++) {
        assert_true(lines[i].level >= 1);
    }
}

static void fine_lines_fade_out_before_coarse_ones(void **state) {
    (void)state;
    size_t count = list(&ground, view_of((detent_camera){.eye = {0.5, 2, 0}, .target = {0.5, 1, -10}}));
    double farthest[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        double *far = &farthest[lines[i].level > 0];
        *far = dt_max(*far, -dt_min(lines[i].ends[0].z, lines[i].ends[1].z));
        assert_true(i == 0 || lines[i].level <= lines[i - 1].level);
        if (lines[i].ends[0].x == 1 && lines[i].ends[1].x == 1) {
            assert_near(lines[i].opacity[0], 0, 1e-6);
            assert_true(lines[i].opacity[1] > 0.9);
        }
    }
    assert_true(farthest[0] > 20 && farthest[1] > 5 * farthest[0]);
}

static void edge_on_or_unruled_only_axes_remain(void **state) {
    (void)state;
    assert_int_equal(list(&ground, view_of((detent_camera){.eye = {0, 0, 10}, .ortho_height = 10})), 1);
    assert_int_equal(lines[0].axis, DETENT_AXIS_X);
    assert_int_equal(list(&DETENT_INIT(detent_grid_desc), view_of((detent_camera){.eye = {3, 4, 5}})), 2);
    assert_int_equal(list(&ground, view_of((detent_camera){.eye = {0, 4, 0}, .target = {0, 9, 1}})), 0);
}

/* A point on a line has one coordinate that snapping leaves alone, so it moves along the line or not at all.
 */
static void assert_snapped_to(const detent_grid_desc *grid, const detent_grid_line *line) {
    detent_vec3 middle = dt_lerp(line->ends[0], line->ends[1], 0.5);
    detent_vec3 direction = dt_normalize(dt_sub(line->ends[1], line->ends[0]));
    detent_vec3 snapped;
    assert_ok(detent_grid_snap(grid, DETENT_GRID_SURFACE_CONTACT, middle, &snapped));
    assert_near(dt_length(dt_cross(dt_sub(snapped, middle), direction)), 0, 1e-4);
}

static void assert_in_view(const detent_view *view, detent_vec3 point) {
    detent_vec2 pixel;
    assert_ok(detent_view_project(view, point, &pixel, NULL));
    assert_near(pixel.x, view->width / 2, view->width / 2 + 0.01);
    assert_near(pixel.y, view->height / 2, view->height / 2 + 0.01);
}

static void the_grid_drawn_is_the_grid_snapped_to(void **state) {
    (void)state;
    test_random random = {11};
    size_t total = 0;
    for (int round = 0; round < 150; round++) {
        detent_grid_desc grid = DETENT_INIT(detent_grid_desc);
        grid.spacing = random_vec3(&random, 0.01, 2);
        grid.transform = random_transform(&random, round % 3 ? 10 : 1e5);
        detent_camera camera = {.width = 3840, .height = 2160, .ortho_height = round % 2 ? 40 : 0};
        camera.target = dt_add(grid.transform.translation, random_vec3(&random, -5, 5));
        camera.eye = dt_add(camera.target, random_vec3(&random, -30, 30));
        detent_view view = view_of(camera);
        size_t count = list(&grid, view);
        assert_true(count < DETENT_GRID_LINES);
        for (size_t i = 0; i < count; i += 3) {
            assert_snapped_to(&grid, &lines[i]);
            assert_in_view(&view, lines[i].ends[0]);
            assert_in_view(&view, lines[i].ends[1]);
        }
        total += count;
    }
    assert_true(total > 20000);
}

static void a_short_list_keeps_the_coarsest_and_misuse_is_refused(void **state) {
    (void)state;
    detent_view view = view_of((detent_camera){.eye = {3, 4, 5}});
    size_t count = 0;
    assert_ok(detent_grid_lines(&ground, &view, lines, 5, &count));
    assert_int_equal(count, 5);
    assert_true(lines[4].level > 0);
    assert_int_equal(detent_grid_lines(&ground, &view, NULL, 5, &count), DETENT_ERROR_NULL);
    assert_int_equal(detent_grid_lines(&ground, &view, lines, 5, NULL), DETENT_ERROR_NULL);
    assert_int_equal(
        detent_grid_lines(&DETENT_DESC(detent_grid_desc, .spacing.x = NAN), &view, lines, 5, &count),
        DETENT_ERROR_NOT_FINITE);
    view.width = 0;
    assert_int_equal(detent_grid_lines(&ground, &view, lines, 5, &count), DETENT_ERROR_VIEWPORT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_above_every_line_in_view_is_listed_once),
        cmocka_unit_test(crowded_lines_give_way_to_coarser_ones),
        cmocka_unit_test(fine_lines_fade_out_before_coarse_ones),
        cmocka_unit_test(edge_on_or_unruled_only_axes_remain),
        cmocka_unit_test(the_grid_drawn_is_the_grid_snapped_to),
        cmocka_unit_test(a_short_list_keeps_the_coarsest_and_misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
