/* A search for centres surveys only a cut through a large mesh. It must find what a whole survey does. */
#include "support/probing.h"
#include "support/shapes.h"

#define TRIALS 300

/* A long bar with a row of small tiles on each end, which join it only at T-junctions. One row stands on its
 * long side, and the other beside its short side. */
static void add_fork(oracle_mesh *mesh) {
    add_rectangle(mesh, -0.5, -0.25, 0.5, -0.2, 0);
    for (int i = 0; i < 20; i++) {
        add_rectangle(mesh, -0.45, i / 32.0 - 0.2, -0.42, (i + 1) / 32.0 - 0.2, 0);
        add_rectangle(mesh, 0.5, i / 32.0 - 0.24, 0.53, (i + 1) / 32.0 - 0.24, 0);
    }
}

static detent_hit probe_mesh(rig *r, const oracle_mesh *mesh, detent_vec2 aim, double radius) {
    detent_mesh added = rig_add_mesh(r, mesh_desc(mesh, true));
    detent_object object = rig_show(r, added, pose_at(0, 0, 0));
    rig_number(r, "radius", radius);
    detent_hit hit = rig_probe_with(r, (detent_probe_desc){.aim = aim});
    assert_ok(detent_object_remove(r->scene, object));
    assert_ok(detent_mesh_remove(r->scene, added));
    return hit;
}

/* Takes a shape about the origin. Alone it is surveyed whole; beside a large rock that is out of sight, by a
 * cut. The aim has its centre just within reach. False if the view does not show that. */
static bool cut_finds_centre(rig *r, oracle_mesh shape, test_random *random) {
    transform_mesh(&shape,
                   pose_turned(pose_at(0, 0, 0), random_direction(random), random_below(random, 180)));
    /* From close by, a part of the shape is behind the viewer. */
    detent_vec3 toward = random_direction(random);
    rig_look_from(r, dt_scale(toward, random_below(random, 4) ? 12 : 0.7));
    rig_flag(r, "occlusion", false);
    detent_hit whole = probe_mesh(r, &shape, rig_pixel(r, dt_vec3(0, 0, 0)), 100);
    if (whole.element) {
        oracle_mesh rock = mesh_rock(24);
        transform_mesh(&rock, pose_at(15 * toward.x, 15 * toward.y, 15 * toward.z));
        append_mesh(&shape, rock);
        double radius = 2 + random_below(random, 50);
        detent_vec2 aside = {random_below(random, 21) - 10.0, random_below(random, 20) - 9.5};
        aside = dt_scale2(aside, 0.95 * radius / dt_length2(aside));
        detent_hit cut = probe_mesh(r, &shape, dt_add2(rig_pixel(r, whole.point), aside), radius);
        assert_int_equal(cut.element, whole.element);
        assert_near3(cut.point, whole.point, 1e-6);
    }
    oracle_mesh_free(&shape);
    return whole.element;
}

static void assert_cuts_find(rig *r, detent_element element, bool forks) {
    test_random random = {31};
    rig_elements(r, element);
    int found = 0;
    for (int i = 0; i < TRIALS; i++) {
        oracle_mesh shape = {0};
        if (forks) {
            add_fork(&shape);
        } else {
            add_ring(&shape, 0.97, 1, 48,
                     element == DETENT_ELEMENT_FACE_CENTER ? 6 + random_below(&random, 42) : 48);
        }
        found += cut_finds_centre(r, shape, &random);
    }
    assert_true(found > TRIALS / 2);
}

static void a_horseshoe_has_its_centre_whichever_way_it_opens(void **state) {
    assert_cuts_find(*state, DETENT_ELEMENT_FACE_CENTER, false);
}

static void a_face_is_followed_across_junctions_far_from_the_cut(void **state) {
    assert_cuts_find(*state, DETENT_ELEMENT_FACE_CENTER, true);
}

static void a_circle_is_found_from_any_side(void **state) {
    assert_cuts_find(*state, DETENT_ELEMENT_CIRCLE_CENTER, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_horseshoe_has_its_centre_whichever_way_it_opens),
        RIG_TEST(a_face_is_followed_across_junctions_far_from_the_cut),
        RIG_TEST(a_circle_is_found_from_any_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
