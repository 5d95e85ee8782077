/* Tracking, and the host's own targets. */
#include "base/exact.h"
#include "support/random.h"
#include "support/rig.h"

#include <string.h>

static detent_probe_desc aimed(const rig *r, detent_vec3 point, double x, double y) {
    return DETENT_DESC(detent_probe_desc, .view = &r->view, .settings = r->settings,
                       .aim = dt_add2(rig_pixel(r, point), dt_vec2(x, y)),
                       .tracker = detent_context_tracker(r->context));
}

static detent_hit probe(const rig *r, detent_probe_desc desc) {
    detent_scratch *scratch;
    detent_hit hit = DETENT_INIT(detent_hit);
    assert_ok(detent_scratch_create(NULL, &scratch));
    assert_ok(detent_probe(r->scene, scratch, &desc, &hit));
    detent_scratch_destroy(scratch);
    return hit;
}

static void acquire(rig *r, detent_vec3 point) {
    bool acquired = false;
    detent_probe_desc desc = aimed(r, point, 0, 0);
    assert_ok(detent_track_acquire(r->context, &desc, &acquired));
    assert_true(acquired);
}

#define assert_track(hit, kind, x, y, z) \
    do { \
        detent_hit found = (hit); \
        assert_int_equal(found.element, DETENT_ELEMENT_TRACK); \
        assert_string_equal(found.name, kind); \
        assert_near3(found.point, dt_vec3(x, y, z), 1e-9); \
    } while (0)

static void two_points_give_lines_a_crossing_and_a_middle(void **state) {
    rig *r = *state;
    rig_cube(r, pose_at(0, 0, 0));
    rig_cube(r, pose_at(4, 2, 0));
    rig_elements(r, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_TRACK);
    acquire(r, dt_vec3(0.5, 0.5, 0.5));
    acquire(r, dt_vec3(3.5, 2.5, 0.5));
    assert_track(probe(r, aimed(r, dt_vec3(0.5, 2.5, 0.5), 4, 3)), "crossing", 0.5, 2.5, 0.5);
    assert_track(probe(r, aimed(r, dt_vec3(2, 1.5, 0.5), 4, 3)), "middle", 2, 1.5, 0.5);
    assert_track(probe(r, aimed(r, dt_vec3(0.5, 1.6, 0.5), 0, 0)), "line", 0.5, 1.6, 0.5);
    assert_int_equal(probe(r, aimed(r, dt_vec3(4.5, 2.5, 0.5), 3, 0)).element, DETENT_ELEMENT_VERTEX);
    detent_track_clear(r->context);
    assert_int_equal(probe(r, aimed(r, dt_vec3(0.5, 2.5, 0.5), 4, 3)).element, DETENT_ELEMENT_NONE);
}

static void an_edge_gives_its_extension_and_parallels(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_quad(r, (const float[]){0, 0, 0, 2, 1, 0, 2, 3, 0, 0, 3, 0});
    rig_elements(r, DETENT_ELEMENT_TRACK);
    acquire(r, dt_vec3(1, 0.5, 0));
    acquire(r, dt_vec3(0, 3, 0));
    detent_probe_desc desc = aimed(r, dt_vec3(4, 2, 0), 0, 0);
    desc.base = dt_vec3(0, -4, 0);
    assert_track(probe(r, desc), "line", 4, 2, 0);
    desc.aim = rig_pixel(r, dt_vec3(4, 5, 0));
    assert_track(probe(r, desc), "line", 4, 5, 0);
    desc.aim = rig_pixel(r, dt_vec3(4, -2, 0));
    assert_track(probe(r, desc), "line", 4, -2, 0);
    desc.aim = rig_pixel(r, dt_vec3(6.1, 3.1, 0));
    assert_track(probe(r, desc), "crossing", 6, 3, 0);
}

static void a_face_beats_what_does_not_lie_on_it(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_cube(r, pose_at(0, 0.5, 0));
    rig_elements(r, DETENT_ELEMENT_FACE | DETENT_ELEMENT_TRACK);
    acquire(r, dt_vec3(0.5, 0, 0.5));
    acquire(r, dt_vec3(-0.5, 1, 0.5));
    assert_track(probe(r, aimed(r, dt_vec3(3, 0, 0.5), 0, 0)), "line", 3, 0, 0.5);
    assert_int_equal(probe(r, aimed(r, dt_vec3(-3, 1, 0.5), 0, 0)).element, DETENT_ELEMENT_FACE);
}

/* Points on a lattice, so that their lines really meet. The oracle tries every point that two of them share.
 */
static void the_last_seven_answer_as_brute_force_has_it(void **state) {
    rig *r = *state;
    test_random random = {2};
    detent_vec3 points[40];
    int crossings = 0;
    rig_elements(r, DETENT_ELEMENT_TRACK);
    for (int count = 1; count <= 40; count++) {
        detent_vec3 *last = &points[count - 1];
        *last = dt_vec3(count % 7 - 3, random_below(&random, 2), count % 6 - 3);
        detent_probe_desc desc = aimed(r, *last, 0, 0);
        desc.targets = &DETENT_DESC(detent_target, .point = *last);
        desc.target_count = 1;
        assert_ok(detent_track_acquire(r->context, &desc, NULL));
        for (int round = 0; round < 40; round++) {
            desc = aimed(r, detent_round_vec3(random_vec3(&random, -3, 3), dt_vec3(1, 1, 1)), 3.3, -2.1);
            double nearest = HUGE_VAL;
            for (int n = 0, first = count > 7 ? count - 7 : 0; n < 49 * 9; n++) {
                int i = first + n % 7, k = first + n / 7 % 7, along = n / 49 % 3, other = n / 147;
                if (i >= count || k >= count || (i == k && along == other)) {
                    continue;
                }
                detent_vec3 at = dt_with_component(points[i], along, dt_component(points[k], along));
                bool meets = dt_equal(at, dt_with_component(points[k], other, dt_component(at, other)));
                at = along == other ? dt_lerp(points[i], points[k], 0.5) : at;
                if (meets || along == other) {
                    nearest = dt_min(nearest, dt_length2(dt_sub2(rig_pixel(r, at), desc.aim)));
                }
            }
            detent_hit hit = probe(r, desc);
            bool is_point = hit.element && strcmp(hit.name, "line") != 0;
            assert_int_equal(is_point, nearest <= 16);
            assert_true(!is_point || fabs(hit.distance - nearest) < 2e-3);
            crossings += is_point;
        }
    }
    assert_true(crossings > 100);
}

static bool rest(rig *r, double seconds) {
    bool acquired;
    assert_ok(detent_track_rest(r->context, NULL, seconds, &acquired));
    return acquired;
}

static void begin_at_a_point(rig *r, detent_constraint constraint) {
    detent_vec3 point = {-3, -3, 0.5};
    rig_begin(r,
              (detent_drag_desc){.point = &point, .pointer = rig_pixel(r, point), .constraint = constraint});
}

static void resting_acquires_once_and_the_end_of_the_drag_forgets(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_cube(r, pose_at(0, 0, 0));
    rig_elements(r, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_TRACK);
    assert_int_equal(detent_track_rest(r->context, NULL, 0, NULL), DETENT_ERROR_IDLE);
    begin_at_a_point(r, DETENT_FREE);
    rig_point_at(r, -0.5, 0.5, 0);
    assert_false(rest(r, 10));
    rig_point_at(r, 0.5, 0.5, 0);
    assert_false(rest(r, 10.4) || rest(r, 10.8));
    assert_true(rest(r, 10.9));
    assert_false(rest(r, 20));
    rig_point_at(r, 0.6, 4, 0);
    assert_at(r, 0.5, 4, 0.5);
    rig_point_at(r, -0.6, 4, 0);
    assert_element(r, DETENT_ELEMENT_NONE);
    rig_cancel(r);
    begin_at_a_point(r, DETENT_FREE);
    rig_point_at(r, 0.6, 4, 0);
    assert_element(r, DETENT_ELEMENT_NONE);
}

static void a_locked_line_takes_the_pointer_a_target_or_a_typed_distance(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_cube(r, pose_at(0, 0, 0));
    rig_cube(r, pose_at(5, 6, 0));
    rig_elements(r, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_TRACK);
    begin_at_a_point(r, DETENT_FREE);
    assert_int_equal(rig_keys(r, "l"), DETENT_ACTION_NONE);
    acquire(r, dt_vec3(0.5, 0.5, 0.5));
    rig_point_at(r, 0.6, 3, 0);
    assert_int_equal(rig_keys(r, "l"), DETENT_ACTION_LOCK_TRACK);
    rig_point_at(r, 7, 2.25, 0);
    assert_at(r, 0.5, 2.25, 0.5);
    rig_point_at(r, 4.45, 5.6, 0);
    assert_exactly_at(r, 0.5, 5.5, 0.5);
    rig_point_at(r, 3, -4, 0);
    rig_keys(r, "1 . 2");
    assert_exactly_at(r, 0.5, -0.7, 0.5);
    rig_keys(r, "backspace backspace backspace l");
    assert_at(r, 3, -4, 0.5);
}

static void a_typed_distance_goes_toward_the_pointer_on_request(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_elements(r, 0);
    for (int toward = 0; toward < 2; toward++) {
        rig_flag(r, "typed_toward_pointer", toward);
        begin_at_a_point(r, DETENT_FREE);
        rig_point_at(r, 0, 1, 0);
        rig_keys(r, "1 0");
        assert_at(r, toward ? 3 : 7, toward ? 5 : -3, 0.5);
        rig_cancel(r);
    }
}

#define TARGET(kind, ...) DETENT_DESC(detent_target, .shape = DETENT_TARGET_##kind, __VA_ARGS__)

static void each_target_answers_as_its_elements(void **state) {
    rig *r = *state;
    const detent_target targets[] = {
        TARGET(POINT, .host_id = 1, .point = {-3, 0, 0}, .rotation = {0, 2, 0, 0}),
        TARGET(SEGMENT, .host_id = 2, .point = {0, 0, 0}, .direction = {4, 0, 0}),
        TARGET(LINE, .host_id = 3, .point = {3, 9, 0}, .direction = {0, 2, 0}),
        TARGET(CIRCLE, .host_id = 4, .point = {0, 0, 0}, .direction = {0, 0, 3}, .radius = 1),
        TARGET(CIRCLE, .host_id = 5, .point = {0, 1.6, 0}, .direction = {0, 0, -1}, .radius = 1),
        TARGET(PLANE, .host_id = 6, .point = {0, -0.6, 0}, .direction = {0, -1, 0}),
        TARGET(SEGMENT, .host_id = 7, .point = {NAN, 0, 0}, .direction = {1, 0, 0})};
    const struct {
        detent_element element;
        detent_vec3 point;
        uint64_t id;
    } cases[] = {{DETENT_ELEMENT_SOCKET, {-3, 0, 0}, 1},
                 {DETENT_ELEMENT_VERTEX, {4, 0, 0}, 2},
                 {DETENT_ELEMENT_EDGE_CENTER, {2, 0, 0}, 2},
                 {DETENT_ELEMENT_PERPENDICULAR, {3, -1.25, 0}, 3},
                 {DETENT_ELEMENT_CIRCLE_CENTER, {0, 1.6, 0}, 5},
                 {DETENT_ELEMENT_TANGENT, {-0.6, -0.8, 0}, 4},
                 {DETENT_ELEMENT_INTERSECTION, {3, 0, 0}, 2},
                 {DETENT_ELEMENT_INTERSECTION, {1, 0, 0}, 2},
                 {DETENT_ELEMENT_INTERSECTION, {-0.6, 0.8, 0}, 4},
                 {DETENT_ELEMENT_INTERSECTION, {3, -0.6, 0}, 3},
                 {DETENT_ELEMENT_INTERSECTION, {0.8, -0.6, 0}, 4},
                 {DETENT_ELEMENT_EDGE, {-0.8, 2.2, 0}, 5},
                 {DETENT_ELEMENT_FACE, {2, -0.6, 2}, 6}};
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        bool slides = cases[i].element & (DETENT_ELEMENT_EDGE | DETENT_ELEMENT_FACE);
        detent_probe_desc desc = aimed(r, cases[i].point, slides ? 0 : 3, slides ? 0 : -2);
        desc.targets = targets;
        desc.target_count = DT_COUNT(targets);
        desc.base = dt_vec3(0, -1.25, 0);
        rig_elements(r, cases[i].element);
        detent_hit hit = probe(r, desc);
        assert_int_equal(hit.element, cases[i].element);
        assert_int_equal(hit.host_id, cases[i].id);
        assert_near3(hit.point, cases[i].point, 1e-9);
    }
}

static void a_rim_answers_with_its_point_nearest_on_screen(void **state) {
    rig *r = *state;
    test_random random = {7};
    rig_elements(r, DETENT_ELEMENT_EDGE);
    for (int i = 0; i < 60; i++) {
        detent_quat turn = random_rotation(&random);
        detent_target circle =
            TARGET(CIRCLE, .direction = detent__quat_rotate(turn, dt_axis(2)), .radius = 2);
        detent_probe_desc desc = aimed(r, detent__quat_rotate(turn, dt_vec3(2, 0, 0)), 5, -4);
        double nearest = HUGE_VAL;
        for (int k = 0; k < 7200; k++) {
            detent_vec3 spoke = {2 * cos(k * DT_PI / 3600), 2 * sin(k * DT_PI / 3600), 0};
            nearest = dt_min(nearest,
                             dt_length2(dt_sub2(rig_pixel(r, detent__quat_rotate(turn, spoke)), desc.aim)));
        }
        desc.targets = &circle;
        desc.target_count = 1;
        detent_hit hit = probe(r, desc);
        assert_near(dt_length(hit.point), 2, 1e-12);
        assert_near(hit.distance, nearest, 0.1);
    }
}

static void targets_cross_the_scene_hide_behind_it_and_stick(void **state) {
    rig *r = *state;
    rig_cube(r, pose_scaled(pose_at(0, 0, 0), 2, 2, 2));
    const detent_target targets[] = {TARGET(LINE, .point = {0.25, 5, 0.5}, .direction = {0, 1, 0}),
                                     TARGET(PLANE, .point = {-0.5, 0, 0}, .direction = {1, 0, 0})};
    rig_elements(r, DETENT_ELEMENT_INTERSECTION);
    begin_at_a_point(r, DETENT_FREE);
    assert_ok(detent_drag_set_targets(r->context, targets, 2));
    rig_point_at(r, 0.27, 1, 0.52);
    assert_at(r, 0.25, 1, 0.5);
    rig_by(r, 1, 1);
    assert_at(r, 0.25, 1, 0.5);
    rig_point_at(r, -0.52, 1, 1);
    assert_at(r, -0.5, 1, 1);
    rig_point_at(r, 0.25, -1, 0.5);
    assert_element(r, DETENT_ELEMENT_NONE);
    detent_target bad[2] = {targets[0], targets[0]};
    bad[1].size = 0;
    assert_int_equal(detent_drag_set_targets(r->context, bad, 2), DETENT_ERROR_STRUCT_SIZE);
    assert_int_equal(detent_drag_set_targets(r->context, NULL, 1), DETENT_ERROR_NULL);
}

static void a_typed_distance_on_an_extension_counts_from_the_nearer_end(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_cube(r, pose_at(0, 0, 0));
    rig_elements(r, DETENT_ELEMENT_TRACK);
    for (int sign = -1; sign <= 1; sign += 2) {
        begin_at_a_point(r, DETENT_FREE);
        acquire(r, dt_vec3(0, 0.5, 0.5));
        rig_point_at(r, 4 * sign, 0.5, 0.5);
        rig_keys(r, "l 2");
        assert_exactly_at(r, 2.5 * sign, 0.5, 0.5);
        rig_cancel(r);
    }
}

static void a_locked_line_ends_on_a_face_only_near_the_pointer(void **state) {
    rig *r = *state;
    rig_cube(r, pose_at(0, 0, 0));
    rig_cube(r, pose_scaled(pose_at(0, -2.5, 0), 200, 1, 200));
    rig_look_from(r, dt_vec3(4, 9, 9));
    rig_elements(r, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_TRACK);
    begin_at_a_point(r, DETENT_FREE);
    acquire(r, dt_vec3(0.5, 0.5, 0.5));
    rig_point_at(r, 0.5, 3, 0.5);
    assert_int_equal(rig_keys(r, "l"), DETENT_ACTION_LOCK_TRACK);
    rig_elements(r, DETENT_ELEMENT_FACE | DETENT_ELEMENT_TRACK);
    rig_point_at(r, 0.5, 2.5, 0.5);
    assert_near3(rig_translation(r), dt_vec3(0.5, 2.5, 0.5), 1e-6);
    rig_point_at(r, 0.5, -1.95, 0.5);
    assert_exactly_at(r, 0.5, -2, 0.5);
}

static void a_tangent_crosses_its_circle(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_INTERSECTION);
    for (int i = 1; i <= 8; i++) {
        double radius = 0.3 * i + 0.1;
        const detent_target targets[] = {
            TARGET(CIRCLE, .point = {0.1, 0.2, 0}, .direction = {0, 0, 1}, .radius = radius),
            TARGET(LINE, .point = {0, 0.2 + radius, 0}, .direction = {1, 0, 0})};
        detent_probe_desc desc = aimed(r, dt_vec3(0.1, 0.2 + radius, 0), 3, 2);
        desc.targets = targets;
        desc.target_count = DT_COUNT(targets);
        assert_near3(probe(r, desc).point, dt_vec3(0.1, 0.2 + radius, 0), 1e-12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(two_points_give_lines_a_crossing_and_a_middle),
        RIG_TEST(an_edge_gives_its_extension_and_parallels),
        RIG_TEST(a_face_beats_what_does_not_lie_on_it),
        RIG_TEST(the_last_seven_answer_as_brute_force_has_it),
        RIG_TEST(resting_acquires_once_and_the_end_of_the_drag_forgets),
        RIG_TEST(a_locked_line_takes_the_pointer_a_target_or_a_typed_distance),
        RIG_TEST(a_typed_distance_goes_toward_the_pointer_on_request),
        RIG_TEST(each_target_answers_as_its_elements),
        RIG_TEST(a_rim_answers_with_its_point_nearest_on_screen),
        RIG_TEST(targets_cross_the_scene_hide_behind_it_and_stick),
        RIG_TEST(a_typed_distance_on_an_extension_counts_from_the_nearer_end),
        RIG_TEST(a_locked_line_ends_on_a_face_only_near_the_pointer),
        RIG_TEST(a_tangent_crosses_its_circle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
