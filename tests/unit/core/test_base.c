/* Angles, rotations, matrices, views, names and structs that grow. */
#include "base/sized.h"
#include "support/check.h"
#include "support/random.h"

static void trigonometry_matches_libm_and_is_exact_where_it_can_be(void **state) {
    (void)state;
    test_random random = {1};
    double sine, cosine;
    for (int i = 0; i < 2000; i++) {
        double degrees = random_between(&random, -720, 720);
        detent__sincos_degrees(degrees, &sine, &cosine);
        assert_near(sine, sin(degrees * DT_PI / 180), 3e-15);
        assert_near(cosine, cos(degrees * DT_PI / 180), 3e-15);
        assert_near(detent__atan2_degrees(sine, cosine), atan2(sine, cosine) * 180 / DT_PI, 1e-13);
    }
    detent__sincos_degrees(-450, &sine, &cosine);
    assert_true(sine == -1 && cosine == 0);
    detent__sincos_degrees(150, &sine, &cosine);
    assert_true(sine == 0.5);
    detent__sincos_degrees(HUGE_VAL, &sine, &cosine);
    assert_true(isnan(sine));
    assert_true(detent__atan2_degrees(-2, -2) == -135 && detent__atan2_degrees(0, 0) == 0);
}

static void a_quarter_turn_is_exact_however_its_quaternion_was_rounded(void **state) {
    (void)state;
    assert_near3(detent__quat_rotate((detent_quat){0, 0.7071068, 0, 0.7071068}, dt_vec3(3, 4, 5)),
                 dt_vec3(5, 4, -3), 0);
}

static void assert_same_matrix(detent_mat4 a, detent_mat4 b, double tolerance) {
    for (int i = 0; i < 16; i++) {
        assert_near(a.m[i], b.m[i], tolerance);
    }
}

static void matrices_come_apart_and_invert(void **state) {
    (void)state;
    test_random random = {2};
    for (int i = 0; i < 300; i++) {
        detent_transform transform = random_transform(&random, 10);
        transform.scale = i % 10 ? transform.scale : dt_with_component(transform.scale, i % 3, 0);
        detent_mat4 matrix = detent_mat4_from_transform(transform);
        assert_same_matrix(detent_mat4_from_transform(detent_transform_from_mat4(matrix)), matrix, 1e-13);
        float narrow[16];
        detent_mat4_to_floats(matrix, narrow);
        assert_same_matrix(detent_mat4_from_floats(narrow), matrix, 1e-6);
        detent_mat4 inverse;
        matrix.m[3] = i % 10 ? 0.01 : 0;
        assert_int_equal(detent_mat4_invert(matrix, &inverse), i % 10 ? DETENT_OK : DETENT_ERROR_SINGULAR);
        if (i % 10) {
            assert_same_matrix(detent_mat4_multiply(inverse, matrix), detent_mat4_from_floats(NULL), 1e-11);
        }
    }
    assert_int_equal(detent_mat4_invert(detent_mat4_from_floats(NULL), NULL), DETENT_ERROR_NULL);
    assert_true(detent_transform_from_mat4((detent_mat4){{0}}).rotation.w == 1);
}

static void a_view_projects_and_casts(void **state) {
    (void)state;
    detent_view view = DETENT_INIT(detent_view);
    assert_ok(detent_view_from_camera(&DETENT_DESC(detent_camera, .eye = {0, 0, 10}, .fov_y = 90,
                                                   .near_plane = 2, .width = 800, .height = 400),
                                      &view));
    detent_vec2 pixel;
    bool in_front;
    assert_ok(detent_view_project(&view, dt_vec3(5, 5, 0), &pixel, &in_front));
    assert_near3(dt_vec3(pixel.x, pixel.y, in_front), dt_vec3(500, 100, 1), 1e-12);
    assert_ok(detent_view_project(&view, dt_vec3(0, 0, 8.5), &pixel, &in_front));
    assert_false(in_front);
    detent_ray ray;
    assert_ok(detent_view_ray(&view, dt_vec2(500, 100), &ray));
    assert_near3(ray.origin, dt_vec3(1, 1, 8), 1e-12);
    assert_near3(ray.direction, dt_normalize(dt_vec3(1, 1, -2)), 1e-12);
    assert_int_equal(detent_view_project(&view, dt_vec3(NAN, 0, 0), &pixel, NULL), DETENT_ERROR_NOT_FINITE);
    assert_int_equal(detent_view_ray(&view, dt_vec2(NAN, 0), &ray), DETENT_ERROR_NOT_FINITE);
}

#define assert_camera_fails(code, ...) \
    assert_int_equal(detent_view_from_camera(&DETENT_DESC(detent_camera, .height = 9, __VA_ARGS__), &view), \
                     code)
#define assert_view_fails(code, change) \
    do { \
        detent_view broken = view; \
        (change); \
        assert_int_equal(detent_view_ray(&broken, dt_vec2(0, 0), &(detent_ray){.max_distance = 0}), code); \
    } while (0)

static void bad_views_are_refused(void **state) {
    (void)state;
    detent_view view = DETENT_INIT(detent_view);
    assert_camera_fails(DETENT_ERROR_VIEWPORT, .eye = {0, 0, 1});
    assert_camera_fails(DETENT_ERROR_NOT_FINITE, .width = 9, .eye = {0, 0, HUGE_VAL});
    assert_camera_fails(DETENT_ERROR_SINGULAR, .width = 9, .eye = {0, 1, 0});
    assert_camera_fails(DETENT_ERROR_VALUE, .width = 9, .eye = {0, 0, 1}, .fov_y = 180);
    assert_camera_fails(DETENT_OK, .width = 9, .eye = {0, 0, 1});
    assert_view_fails(DETENT_ERROR_VIEWPORT, broken.height = 0);
    assert_view_fails(DETENT_ERROR_NOT_FINITE, broken.view.m[5] = NAN);
    assert_view_fails(DETENT_ERROR_VALUE, broken.ui_scale = -1);
    assert_view_fails(DETENT_ERROR_SINGULAR, broken.view.m[0] = 0);
    assert_view_fails(DETENT_ERROR_SINGULAR, broken.projection.m[0] = 0);
    assert_view_fails(DETENT_ERROR_SINGULAR, broken.projection = (detent_mat4){{0}});
    assert_view_fails(DETENT_ERROR_STRUCT_SIZE, broken.size = 0);
}

static void everything_has_a_name(void **state) {
    (void)state;
    for (size_t rank = 0; detent_element_at(rank); rank++) {
        assert_int_equal(detent_element_from_name(detent_element_name(detent_element_at(rank))),
                         detent_element_at(rank));
    }
    assert_null(detent_element_name((detent_element)3));
    assert_int_equal(detent_element_from_name("corner"), DETENT_ELEMENT_NONE);
    for (int code = 0; code <= DETENT_ERROR_NO_SELECTION; code++) {
        assert_string_not_equal(detent_result_message((detent_result)code),
                                detent_result_message(DETENT_RESULT_FORCE_32));
    }
    assert_string_equal(detent_verdict_name(DETENT_VERDICT_IGNORED), "ignored");
    assert_null(detent_verdict_name(DETENT_VERDICT_FORCE_32));
    assert_int_equal(detent_version()[0], '0' + DETENT_VERSION_MAJOR);
}

static void structs_of_other_releases_are_read_and_written(void **state) {
    (void)state;
    uint32_t ours[3] = {9, 9, 9};
    uint32_t older[3] = {8, 1, 77};
    uint32_t newer[4] = {16, 1, 2, 0};
    assert_ok(dt_read_sized(ours, sizeof ours, older));
    assert_memory_equal(ours, ((uint32_t[]){12, 1, 0}), sizeof ours);
    assert_ok(dt_read_sized(ours, sizeof ours, newer));
    newer[3] = 5;
    assert_int_equal(dt_read_sized(ours, sizeof ours, newer), DETENT_ERROR_STRUCT_SIZE);
    dt_write_sized(newer, ours, sizeof ours);
    dt_write_sized(older, ours, sizeof ours);
    assert_memory_equal(newer, ((uint32_t[]){16, 1, 2, 0}), sizeof newer);
    assert_memory_equal(older, ((uint32_t[]){8, 1, 77}), sizeof older);
}

static void functions_do_what_the_initialiser_macro_does(void **state) {
    (void)state;
    uint32_t structs[7] = {9, 9, 9, 9, 9, 9, 9};
    assert_int_equal(detent_struct_init(structs, 10), DETENT_ERROR_STRUCT_SIZE);
    assert_int_equal(detent_struct_init(NULL, 12), DETENT_ERROR_NULL);
    assert_ok(detent_struct_init(structs, 8));
    assert_memory_equal(structs, ((uint32_t[]){8, 0, 9, 9, 9, 9, 9}), sizeof structs);
    assert_ok(detent_structs_init(structs, 12, 2));
    assert_memory_equal(structs, ((uint32_t[]){12, 0, 0, 12, 0, 0, 9}), sizeof structs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_matches_libm_and_is_exact_where_it_can_be),
        cmocka_unit_test(a_quarter_turn_is_exact_however_its_quaternion_was_rounded),
        cmocka_unit_test(matrices_come_apart_and_invert),
        cmocka_unit_test(a_view_projects_and_casts),
        cmocka_unit_test(bad_views_are_refused),
        cmocka_unit_test(everything_has_a_name),
        cmocka_unit_test(structs_of_other_releases_are_read_and_written),
        cmocka_unit_test(functions_do_what_the_initialiser_macro_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
