/* In a mesh of slivers, a cut passes over most quads and long edges. It must find what a whole survey does.
 */
#include "base/sized.h"
#include "support/probing.h"
#include "support/shapes.h"

#define TRIALS 30
#define SIDES 128

/* A thin open tube of `count` straight lengths. It turns by `turn` at each joint, about the origin if at all.
 */
static oracle_mesh make_hose(size_t count, double turn) {
    oracle_mesh hose = mesh_allocate((count + 1) * SIDES, 2 * count * SIDES);
    for (size_t joint = 0; joint <= count; joint++) {
        detent_vec3 out = dt_vec3(cos(turn * (double)joint), sin(turn * (double)joint), 0);
        detent_vec3 middle = turn > 0 ? dt_scale(out, 2) : dt_vec3(0, (double)joint - 2, 0);
        for (size_t side = 0; side < SIDES; side++) {
            double around = 2 * DT_PI * (double)side / SIDES;
            size_t here = joint * SIDES + side;
            size_t next = joint * SIDES + (side + 1) % SIDES;
            detent_vec3 point = dt_add_scaled(middle, out, 0.05 * cos(around));
            mesh_put_vertex(&hose, here, dt_add(point, dt_vec3(0, 0, 0.05 * sin(around))));
            if (joint < count) {
                mesh_put_triangle(&hose, 2 * here, here, next, here + SIDES);
                mesh_put_triangle(&hose, 2 * here + 1, next, next + SIDES, here + SIDES);
            }
        }
    }
    return hose;
}

/* A flat quad whose sides all bend down. With `fin`, a third triangle stands on its diagonal. */
static oracle_mesh make_hill(const detent_vec2 corners[4], bool fin) {
    oracle_mesh hill = mesh_allocate(6, 6 + (size_t)fin);
    for (size_t i = 0; i < 4; i++) {
        mesh_put_vertex(&hill, i, dt_vec3(corners[i].x, corners[i].y, 0));
        mesh_put_triangle(&hill, 2 + i, (i + 1) % 4, i, 4);
    }
    mesh_put_vertex(&hill, 4, dt_vec3(0.3, 0.2, -9));
    mesh_put_vertex(&hill, 5, dt_vec3(0, 0, 9));
    mesh_put_triangle(&hill, 0, 0, 1, 2);
    mesh_put_triangle(&hill, 1, 0, 2, 3);
    if (fin) {
        mesh_put_triangle(&hill, 6, 0, 2, 5);
    }
    return hill;
}

static detent_hit probe_at(rig *r, detent_vec2 aim, double radius) {
    rig_number(r, "radius", radius);
    return rig_probe_with(r, (detent_probe_desc){.aim = aim});
}

/* An arc answers from its rim, so that aim is on a triangle. Any other is beside an answer. */
static detent_vec2 choose_aim(rig *r, const oracle_mesh *shape, test_random *random) {
    detent_vec3 middle = {0, 0, 0};
    const uint32_t *corners = &shape->indices[3 * (size_t)random_below(random, shape->triangle_count)];
    for (int k = 0; k < 3; k++) {
        const float *at = &shape->positions[3 * (size_t)corners[k]];
        middle = dt_add_scaled(middle, dt_vec3((double)at[0], (double)at[1], (double)at[2]), 1.0 / 3);
    }
    detent_hit near = probe_at(r, rig_pixel(r, middle), 400);
    return dt_add2(rig_pixel(r, near.element == DETENT_ELEMENT_ARC_CENTER ? middle : near.point),
                   dt_vec2(1, -2));
}

/* Alone, the shape is surveyed whole. Beside a pile of pipes that is out of sight, it is cut. Returns whether
 * the first aim had an answer. */
static bool compare_with_whole(rig *r, oracle_mesh shape, test_random *random) {
    transform_mesh(&shape,
                   pose_turned(pose_at(0, 0, 0), random_direction(random), random_below(random, 180)));
    detent_vec3 toward = random_direction(random);
    rig_look_from(r, dt_scale(toward, 12));
    detent_vec2 aims[4];
    detent_hit expected[DT_COUNT(aims)];
    for (int beside_pipes = 0; beside_pipes < 2; beside_pipes++) {
        for (int pipe = 0; pipe < 34 * beside_pipes; pipe++) {
            detent_vec3 middle = dt_add_scaled(random_vec3(random, -1, 1), toward, 17);
            detent_vec3 half = dt_scale(random_direction(random), 2);
            add_tube(&shape, dt_sub(middle, half), dt_add(middle, half), 0.1, SIDES);
        }
        detent_mesh mesh = rig_add_mesh(r, mesh_desc(&shape, true));
        detent_object object = rig_show(r, mesh, pose_at(0, 0, 0));
        assert_ok(beside_pipes ? DETENT_OK : detent_scene_prepare(r->scene, 0, NULL));
        for (size_t i = 0; i < DT_COUNT(aims); i++) {
            if (!beside_pipes) {
                aims[i] = choose_aim(r, &shape, random);
                expected[i] = probe_at(r, aims[i], 5);
            } else { /* What a cut elsewhere leaves behind must not get in the way. */
                probe_at(r, rig_pixel(r, random_vec3(random, -1, 1)), 5);
            }
            detent_hit hit = probe_at(r, aims[i], 5);
            assert_int_equal(hit.element, expected[i].element);
            assert_near(hit.distance, expected[i].distance, 1e-3);
        }
        assert_ok(detent_object_remove(r->scene, object));
        assert_ok(detent_mesh_remove(r->scene, mesh));
    }
    oracle_mesh_free(&shape);
    return expected[0].element != DETENT_ELEMENT_NONE;
}

static void assert_cuts_find(rig *r, detent_element element, oracle_mesh (*make)(int trial)) {
    test_random random = {6};
    rig_elements(r, element);
    rig_flag(r, "occlusion", false);
    int found = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        found += compare_with_whole(r, make(trial), &random);
    }
    assert_true(found > TRIALS / 2);
}

/* One pipe, or four lengths of one, whose sides then go on across the joints. */
static oracle_mesh make_pipe(int trial) {
    oracle_mesh pipe = trial % 2 ? make_hose(4, 0) : (oracle_mesh){0};
    if (trial % 2 == 0) {
        add_tube(&pipe, dt_vec3(0, -2, 0), dt_vec3(0, 2, 0), 0.05, SIDES);
    }
    return pipe;
}

static void the_sides_of_a_pipe_have_their_centres(void **state) {
    assert_cuts_find(*state, DETENT_ELEMENT_FACE_CENTER, make_pipe);
}

/* A dart, whose centre is not on it, or a quad that is far from a parallelogram. */
static oracle_mesh make_odd_quad(int trial) {
    const detent_vec2 dart[4] = {{0, 1.6}, {-2, -2}, {0, 2}, {2, -2}};
    const detent_vec2 lopsided[4] = {{-2, 0}, {-1.9, -0.3}, {2, 0}, {-1.5, 3}};
    return make_hill(trial % 2 ? dart : lopsided, trial % 4 > 1);
}

static void a_quad_has_its_centre_whatever_its_shape(void **state) {
    assert_cuts_find(*state, DETENT_ELEMENT_FACE_CENTER, make_odd_quad);
}

static oracle_mesh make_hoop(int trial) {
    size_t count = 8 + (size_t)trial % 2;
    return make_hose(count, 2 * DT_PI / (double)count);
}

static void long_edges_that_go_on_make_a_circle(void **state) {
    assert_cuts_find(*state, DETENT_ELEMENT_CIRCLE_CENTER, make_hoop);
}

static oracle_mesh make_bend(int trial) {
    return make_hose(5 + (size_t)trial % 2, 0.8);
}

static void the_last_length_of_a_bend_is_part_of_its_arcs(void **state) {
    assert_cuts_find(*state, DETENT_ELEMENT_ARC_CENTER, make_bend);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_sides_of_a_pipe_have_their_centres),
        RIG_TEST(a_quad_has_its_centre_whatever_its_shape),
        RIG_TEST(long_edges_that_go_on_make_a_circle),
        RIG_TEST(the_last_length_of_a_bend_is_part_of_its_arcs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
