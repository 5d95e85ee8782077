/* A search that is cut short, and goes on: against the same search in one go. */
#include "base/sized.h"
#include "support/probing.h"
#include "support/ration.h"
#include "support/sets.h"
#include "support/shapes.h"

#define LEAST_BUDGET 0.1
#define MOST_TURNS 2000

/* Returns how many answers were provisional. */
static int probe_until_final(const rig *r, detent_vec2 aim, detent_hit *hit) {
    int turns = 0;
    while ((*hit = rig_probe_with(r, (detent_probe_desc){.aim = aim})).provisional) {
        assert_true(++turns < MOST_TURNS);
    }
    return turns;
}

/* One face of 20,000 triangles, whose centre is beside the origin and on no vertex. */
static oracle_mesh lopsided_floor(void) {
    oracle_mesh floor = mesh_terrain(100, 12, 0);
    for (size_t i = 0; i < floor.vertex_count; i++) {
        float *at = &floor.positions[3 * i];
        at[0] *= 1 + at[2] / 1000;
    }
    return floor;
}

static detent_mesh show_floor(rig *r) {
    detent_mesh mesh = rig_take_mesh(r, lopsided_floor());
    rig_show(r, mesh, pose_at(0, 0, 0));
    rig_elements(r, DETENT_ELEMENT_FACE_CENTER);
    rig_number(r, "search_budget", LEAST_BUDGET);
    return mesh;
}

static detent_vec3 exact_center(rig *r) {
    rig_number(r, "search_budget", 0);
    detent_hit hit = rig_probe(r, DETENT_ELEMENT_FACE_CENTER, 0, 0, 0);
    assert_true(hit.element == DETENT_ELEMENT_FACE_CENTER && !hit.provisional);
    rig_number(r, "search_budget", LEAST_BUDGET);
    detent_scene_trim(r->scene);
    return hit.point;
}

typedef struct tally {
    int turns, answers, early_answers;
} tally;

/* `exact` has the same scene once more, and no budget. */
static void compare_at(const rig *sliced, const rig *exact, detent_vec2 aim, tally *seen) {
    detent_probe_desc desc = {.aim = aim, .base = {1, 2, 3}};
    detent_hit right = rig_probe_with(exact, desc);
    detent_hit hit;
    for (int turn = 0; (hit = rig_probe_with(sliced, desc)).provisional; turn++, seen->turns++) {
        assert_true(turn < MOST_TURNS);
        if (hit.element &
            (DETENT_ELEMENT_FACE_CENTER | DETENT_ELEMENT_CIRCLE_CENTER | DETENT_ELEMENT_EDGE_CENTER)) {
            detent_hit there = rig_probe_with(exact, (detent_probe_desc){.aim = rig_pixel(exact, hit.point)});
            assert_true(there.element == hit.element && there.distance < 0.002);
            seen->early_answers++;
        }
        assert_true(!hit.element || (right.element && right.distance <= hit.distance + 0.001));
    }
    assert_int_equal(hit.element, right.element);
    assert_near3(hit.point, right.point, 0);
    assert_int_equal(hit.primitive, right.primitive);
    assert_int_equal(hit.host_id, right.host_id);
    seen->answers += hit.element != DETENT_ELEMENT_NONE;
}

static void compare_on_set(rig *r, set_kind kind, test_random *random, tally *seen) {
    static const detent_element kinds[] = {DETENT_ELEMENT_FACE_CENTER, DETENT_ELEMENT_CIRCLE_CENTER,
                                           DETENT_ELEMENT_ARC_CENTER, DETENT_ELEMENT_TANGENT,
                                           DETENT_ELEMENT_EDGE_CENTER};
    test_set set = set_create(kind, 0.03);
    assert_ok(detent_view_from_camera(
        &DETENT_DESC(detent_camera, .eye = set.eye, .target = set.target, .width = 480, .height = 270),
        &r->view));
    rig sliced = *r;
    rig exact = *r;
    assert_ok(set_to_scene(&set, NULL, true, NULL, &sliced.scene));
    assert_ok(set_to_scene(&set, NULL, true, NULL, &exact.scene));
    assert_ok(detent_settings_create(NULL, &exact.settings));
    for (size_t i = 0; i < 4 * DT_COUNT(kinds); i++) {
        rig_elements(r, kinds[i % DT_COUNT(kinds)]);
        rig_flag(r, "whole_edges", true);
        rig_number(r, "search_budget", random_between(random, LEAST_BUDGET, 0.4));
        assert_ok(detent_settings_copy(exact.settings, r->settings));
        rig_number(&exact, "search_budget", 0);
        if (random_below(random, 3) == 0) {
            detent_scene_trim(sliced.scene);
        }
        double x = random_between(random, 215, 265);
        compare_at(&sliced, &exact, dt_vec2(x, random_between(random, 110, 160)), seen);
    }
    detent_settings_destroy(exact.settings);
    detent_scene_destroy(sliced.scene);
    detent_scene_destroy(exact.scene);
    set_destroy(&set);
}

static void each_answer_is_true_and_the_last_is_the_best(void **state) {
    static const set_kind kinds[] = {SET_ROOMS, SET_FOLIAGE, SET_PIPES, SET_FAR_SCAN, SET_HORIZON, SET_SOUP};
    test_random random = {31};
    tally seen = {0};
    for (size_t i = 0; i < DT_COUNT(kinds); i++) {
        int before = seen.turns;
        compare_on_set(*state, kinds[i], &random, &seen);
        assert_true(seen.turns > before);
    }
    assert_true(seen.answers > 30 && seen.early_answers > 30);
}

static void a_large_face_takes_many_turns_and_has_the_same_centre(void **state) {
    rig *r = *state;
    show_floor(r);
    detent_vec3 center = exact_center(r);
    detent_hit hit;
    assert_in_range(probe_until_final(r, rig_pixel(r, center), &hit), 20, 200);
    assert_near3(hit.point, center, 0);
    assert_int_equal(probe_until_final(r, rig_pixel(r, center), &hit), 0);
}

static void a_budget_below_the_least_takes_no_more_turns(void **state) {
    rig *r = *state;
    show_floor(r);
    detent_hit hit;
    int turns = probe_until_final(r, dt_vec2(600, 400), &hit);
    detent_scene_trim(r->scene);
    rig_number(r, "search_budget", 1e-300);
    assert_in_range(probe_until_final(r, dt_vec2(600, 400), &hit), turns - 3, turns + 3);
}

static void the_hub_of_a_large_fan_does_not_use_up_every_turn(void **state) {
    rig *r = *state;
    oracle_mesh drum = {0};
    add_tube(&drum, dt_vec3(0, -1, 0), dt_vec3(0, 0, 0), 3, 4500);
    rig_show(r, rig_take_mesh(r, drum), pose_at(0, 0, 0));
    rig_elements(r, DETENT_ELEMENT_ARC_CENTER);
    rig_number(r, "search_budget", 1);
    detent_hit hit;
    assert_in_range(probe_until_final(r, rig_pixel(r, dt_vec3(0.5, 0, 0)), &hit), 1, 30);
}

static void a_face_that_is_half_done_goes_with_its_positions(void **state) {
    rig *r = *state;
    detent_mesh mesh = show_floor(r);
    size_t cold = detent_scene_memory(r->scene);
    assert_true(rig_probe(r, DETENT_ELEMENT_FACE_CENTER, 0, 0, 0).provisional);
    detent_scene_trim(r->scene);
    assert_int_equal(detent_scene_memory(r->scene), cold);
    detent_hit hit;
    int turns = probe_until_final(r, dt_vec2(600, 400), &hit);
    detent_scene_trim(r->scene);
    for (int i = 0; i < turns - 5; i++) {
        assert_true(rig_probe_with(r, (detent_probe_desc){.aim = {600, 400}}).provisional);
    }
    oracle_mesh even = mesh_terrain(100, 12, 0);
    assert_ok(detent_mesh_deform(r->scene, mesh, even.positions, even.vertex_count, 0));
    oracle_mesh_free(&even);
    probe_until_final(r, dt_vec2(600, 400), &hit);
    assert_hit(hit, DETENT_ELEMENT_FACE_CENTER, 0, 0, 0);
}

static void a_face_that_another_search_has_finished_is_dropped(void **state) {
    rig *r = *state;
    show_floor(r);
    assert_ok(detent_scene_prepare(r->scene, 0, NULL));
    size_t prepared = detent_scene_memory(r->scene);
    detent_scene_trim(r->scene);
    assert_true(rig_probe(r, DETENT_ELEMENT_FACE_CENTER, 0, 0, 0).provisional);
    rig_number(r, "search_budget", 0);
    assert_int_equal(rig_probe(r, DETENT_ELEMENT_FACE_CENTER, 0, 0, 0).element, DETENT_ELEMENT_FACE_CENTER);
    assert_ok(detent_scene_prepare(r->scene, 0, NULL));
    /* The probes have added a table of two bytes for four triangles, where the face took over four for each.
     */
    assert_in_range(detent_scene_memory(r->scene), prepared, prepared + 20000);
}

static void preparing_stops_within_a_large_face(void **state) {
    rig *r = *state;
    show_floor(r);
    detent_vec3 center = exact_center(r);
    bool done = false;
    for (int call = 0; call < 25; call++) { /* Twenty of these refine the tree. */
        assert_ok(detent_scene_prepare(r->scene, 1000, &done));
    }
    detent_hit hit = rig_probe(r, DETENT_ELEMENT_FACE_CENTER, 0, 0, 0);
    assert_true(hit.provisional && !hit.element);
    while (!done) {
        assert_ok(detent_scene_prepare(r->scene, 1000, &done));
    }
    assert_int_equal(probe_until_final(r, dt_vec2(600, 400), &hit), 0);
    assert_near3(hit.point, center, 0);
}

static void a_failed_allocation_loses_only_time(void **state) {
    (void)state;
    ration memory = {.refuse_at = SIZE_MAX};
    rig r;
    rig_init(&r,
             &(detent_allocator){.allocate = ration_allocate, .release = ration_release, .user = &memory});
    rig_show(&r, rig_take_mesh(&r, mesh_terrain(33, 12, 0)), pose_at(0, 0, 0));
    detent_vec3 center = exact_center(&r);
    detent_scratch *scratch;
    assert_ok(detent_scratch_create(NULL, &scratch));
    detent_probe_desc desc =
        DETENT_DESC(detent_probe_desc, .view = &r.view, .settings = r.settings, .aim = {600, 400});
    int errors = 0;
    for (size_t refused = 0, calls = 1; refused < calls; refused++) {
        detent_scene_trim(r.scene);
        memory = (ration){.refuse_at = refused, .held = memory.held};
        detent_hit hit = DETENT_DESC(detent_hit, .provisional = true);
        for (int turn = 0; hit.provisional; turn++) {
            assert_true(turn < MOST_TURNS);
            if (detent_probe(r.scene, scratch, &desc, &hit) != DETENT_OK) {
                memory.refuse_at = SIZE_MAX;
                errors++;
            }
        }
        assert_hit(hit, DETENT_ELEMENT_FACE_CENTER, center.x, center.y, center.z);
        calls = memory.calls;
    }
    assert_true(errors > 0);
    detent_scratch_destroy(scratch);
    rig_destroy(&r);
    assert_int_equal(memory.held, 0);
}

static bool drag_is_provisional(const rig *r) {
    detent_hit hit = DETENT_INIT(detent_hit);
    assert_ok(detent_drag_get_hit(r->context, &hit));
    return hit.provisional;
}

static void rest_until_final(rig *r) {
    for (int turn = 0; drag_is_provisional(r); turn++) {
        assert_true(turn < MOST_TURNS);
        rig_by(r, 0, 0);
    }
}

static void a_drag_takes_the_next_kind_until_the_centre_is_known(void **state) {
    rig *r = *state;
    show_floor(r);
    detent_vec3 center = exact_center(r);
    rig_elements(r, DETENT_ELEMENT_FACE_CENTER | DETENT_ELEMENT_GRID);
    detent_object cube = rig_cube(r, pose_at(3, 0, 3));
    rig_drag(r, DETENT_MOVE, DETENT_FREE, cube, dt_vec3(3, 0, 3));
    rig_point_at(r, 0, 0, 0);
    assert_true(drag_is_provisional(r));
    assert_element(r, DETENT_ELEMENT_GRID);
    rig_cancel(r);
    assert_false(drag_is_provisional(r));
    rig_drag(r, DETENT_MOVE, DETENT_FREE, cube, dt_vec3(3, 0, 3));
    rig_point_at(r, 0, 0, 0);
    rest_until_final(r);
    assert_element(r, DETENT_ELEMENT_FACE_CENTER);
    assert_at(r, center.x, center.y, center.z);
}

static void a_provisional_target_does_not_stick(void **state) {
    rig *r = *state;
    show_floor(r);
    detent_vec3 center = exact_center(r);
    detent_offer rival = {DETENT_ELEMENT_FACE_CENTER, 1, {0.05, 0, 0}, {0, 0, 0}};
    rig_number(r, "stickiness", 12);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_at(3, 0, 3)), dt_vec3(3, 0, 3));
    assert_ok(detent_drag_offer(r->context, &rival, 1));
    rig_point_at(r, center.x, center.y, center.z);
    assert_at(r, 0.05, 0, 0);
    rest_until_final(r);
    assert_at(r, center.x, center.y, center.z);
}

static void a_provisional_point_is_not_acquired(void **state) {
    rig *r = *state;
    show_floor(r);
    rig_elements(r, DETENT_ELEMENT_FACE_CENTER | DETENT_ELEMENT_TRACK);
    /* An edge ranks below a centre, and no vertex of the floor is in reach. */
    rig_look_from(r, dt_vec3(0, 0.3, 0.01));
    rig_quad(r, (const float[]){-1, 0.001f, 0.06f, 1, 0.001f, 0.06f, 1, 0.001f, 1, -1, 0.001f, 1});
    detent_probe_desc desc =
        DETENT_DESC(detent_probe_desc, .view = &r->view, .aim = rig_pixel(r, dt_vec3(0.06, 0, 0.06)));
    bool acquired;
    assert_ok(detent_track_acquire(r->context, &desc, &acquired));
    assert_false(acquired);
    rig_number(r, "search_budget", 0);
    assert_ok(detent_track_acquire(r->context, &desc, &acquired));
    assert_true(acquired);
}

static void a_stroke_lays_its_pieces_by_the_whole_search(void **state) {
    rig *r = *state;
    show_floor(r);
    detent_vec3 center = exact_center(r);
    detent_object cube = rig_cube(r, pose_at(3, 0, 3));
    rig_begin(r, (detent_drag_desc){
                     .operation = DETENT_PLACE, .objects = &cube, .object_count = 1, .pointer = {600, 400}});
    assert_true(drag_is_provisional(r));
    detent_pose piece = DETENT_INIT(detent_pose);
    bool due;
    assert_ok(detent_stroke_begin(r->context, 0));
    assert_ok(detent_stroke_next(r->context, &piece, &due));
    assert_true(due);
    assert_near(piece.after.translation.z, center.z, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_answer_is_true_and_the_last_is_the_best),
        RIG_TEST(a_large_face_takes_many_turns_and_has_the_same_centre),
        RIG_TEST(a_budget_below_the_least_takes_no_more_turns),
        RIG_TEST(the_hub_of_a_large_fan_does_not_use_up_every_turn),
        RIG_TEST(a_face_that_is_half_done_goes_with_its_positions),
        RIG_TEST(a_face_that_another_search_has_finished_is_dropped),
        RIG_TEST(preparing_stops_within_a_large_face),
        cmocka_unit_test(a_failed_allocation_loses_only_time),
        RIG_TEST(a_drag_takes_the_next_kind_until_the_centre_is_known),
        RIG_TEST(a_provisional_target_does_not_stick),
        RIG_TEST(a_provisional_point_is_not_acquired),
        RIG_TEST(a_stroke_lays_its_pieces_by_the_whole_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
