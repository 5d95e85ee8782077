/* Edges that only seem to cross, in an orthographic view down -Z, where a pixel is 0.02 long. */
#include "support/probing.h"
#include "support/ration.h"

#define PIXEL 0.02
#define PIECES 50

/* Cubes and cards, each at a depth of its own, so that none really meets another. */
typedef struct heap {
    oracle_mesh cube, card;
    oracle_body bodies[PIECES];
    detent_object objects[PIECES];
} heap;

static void make_heap(rig *r, heap *h, test_random *random, double spread) {
    h->cube = mesh_cube();
    h->card = mesh_soup(random, 1, 1);
    const detent_mesh meshes[2] = {rig_add_mesh(r, mesh_desc(&h->cube, false)),
                                   rig_add_mesh(r, mesh_desc(&h->card, false))};
    for (int i = 0; i < PIECES; i++) {
        detent_transform pose = random_transform(random, spread);
        pose.translation.z = -6 * i;
        pose.scale = random_vec3(random, 0.05, 0.9);
        h->bodies[i] = (oracle_body){i % 3 ? &h->cube : &h->card, detent_mat4_from_transform(pose)};
        h->objects[i] = rig_show(r, meshes[i % 3 == 0], pose);
    }
}

static void clear_heap(rig *r, heap *h) {
    assert_ok(detent_objects_remove(r->scene, h->objects, PIECES));
    oracle_mesh_free(&h->cube);
    oracle_mesh_free(&h->card);
}

typedef struct edge {
    detent_vec3 from, step;
    bool contour;
} edge;

static double turn(detent_vec3 a, detent_vec3 b) {
    return a.x * b.y - a.y * b.x;
}

/* The corner of another triangle of the body that has the edge, or else the edge's own start. */
static detent_vec3 corner_across(const oracle_body *body, size_t own, detent_vec3 from, detent_vec3 to) {
    for (size_t i = 0; i < 3 * body->mesh->triangle_count; i++) {
        if (i / 3 != own && dt_equal(oracle_corner(body, i / 3, i % 3), to) &&
            dt_equal(oracle_corner(body, i / 3, (i + 1) % 3), from)) {
            return oracle_corner(body, i / 3, (i + 2) % 3);
        }
    }
    return from;
}

static size_t list_edges(const heap *h, bool flat_edges, edge *edges) {
    size_t count = 0;
    for (const oracle_body *body = h->bodies; body < h->bodies + PIECES; body++) {
        for (size_t i = 0; i < 3 * body->mesh->triangle_count; i++) {
            detent_vec3 from = oracle_corner(body, i / 3, i % 3);
            detent_vec3 to = oracle_corner(body, i / 3, (i + 1) % 3);
            detent_vec3 step = dt_sub(to, from);
            detent_vec3 own = dt_sub(oracle_corner(body, i / 3, (i + 2) % 3), from);
            detent_vec3 other = dt_sub(corner_across(body, i / 3, from, to), from);
            bool shared = dt_largest(other) > 0;
            bool flat = shared && fabs(dt_dot(dt_cross(step, own), other)) < 1e-12;
            edges[count] = (edge){from, step, !(turn(step, own) * turn(step, other) < 0)};
            count +=
                dt_length(step) >= 8 * PIXEL && (flat_edges || !flat) && (!shared || dt_before(from, to));
        }
    }
    return count;
}

static bool is_visible(const heap *h, detent_vec3 point) {
    detent_ray sight = {.origin = {point.x, point.y, 9}, .direction = {0, 0, -1}};
    return oracle_ray(h->bodies, PIECES, &sight, &(oracle_answer){0}) > (9 - point.z) * (1 - 1e-6);
}

static bool shows_beside(const heap *h, const edge *front, const edge *behind, double share, bool occlusion) {
    double across = fabs(turn(front->step, behind->step)) / hypot(front->step.x, front->step.y);
    double step = PIXEL * fmin(0.25 / across, 1 / hypot(behind->step.x, behind->step.y));
    bool shows = false;
    for (int side = -1; side < 2; side += 2) {
        double beside = share + side * step;
        shows |= beside >= 0 && beside <= 1 &&
                 (!occlusion || is_visible(h, dt_add_scaled(behind->from, behind->step, beside)));
    }
    return shows;
}

/* Every edge against every other. Returns the distance in pixels, or the reach if there is no crossing. */
static double nearest_crossing(const heap *h, const edge *edges, size_t count, detent_vec3 aim,
                               bool occlusion, detent_vec3 *found) {
    double least = 16;
    for (const edge *front = edges; front < edges + count; front++) {
        for (const edge *behind = edges; behind < edges + count && (front->contour || !occlusion); behind++) {
            detent_vec3 apart = dt_sub(behind->from, front->from);
            double own = turn(apart, behind->step) / turn(front->step, behind->step);
            double share = turn(apart, front->step) / turn(front->step, behind->step);
            if (!(own > 1e-9 && own < 1 - 1e-9 && share >= 0 && share <= 1)) {
                continue;
            }
            detent_vec3 point = dt_add_scaled(front->from, front->step, own);
            double distance = hypot(point.x - aim.x, point.y - aim.y) / PIXEL;
            if (distance < least && behind->from.z + share * behind->step.z < point.z - 1e-5 &&
                (!occlusion || is_visible(h, point)) && shows_beside(h, front, behind, share, occlusion)) {
                least = distance;
                *found = point;
            }
        }
    }
    return least;
}

static void apparent_crossings_agree_with_brute_force(void **state) {
    rig *r = *state;
    test_random random = {5};
    static edge edges[36 * PIECES];
    int answers = 0;
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_INTERSECTION);
    for (int round = 0; round < 8; round++) {
        heap h;
        bool occlusion = round % 4 != 0;
        double spread = round % 2 ? 0.4 : 1.5;
        make_heap(r, &h, &random, spread);
        rig_flag(r, "occlusion", occlusion);
        rig_flag(r, "flat_edges", round % 3 == 0);
        size_t count = list_edges(&h, round % 3 == 0, edges);
        for (int ask = 0; ask < 25; ask++) {
            detent_vec3 aim = random_vec3(&random, -spread - 0.5, spread + 0.5);
            detent_vec3 expected;
            bool crosses = nearest_crossing(&h, edges, count, aim, occlusion, &expected) < 16;
            detent_hit hit = rig_probe_with(r, (detent_probe_desc){.aim = rig_pixel(r, aim)});
            assert_int_equal(hit.element, crosses ? DETENT_ELEMENT_INTERSECTION : DETENT_ELEMENT_NONE);
            if (crosses) {
                assert_near3(hit.point, expected, 1e-6);
                answers++;
            }
        }
        clear_heap(r, &h);
    }
    assert_in_range(answers, 100, 190);
}

static void lines_seem_to_cross_only_in_an_orthographic_view(void **state) {
    rig *r = *state;
    rig_show_lines(r, (const float[]){-2, 0, 1, 2, 0, 1, 1, -2, -1, 1, 2, -1, -1, -2, 1, -1, 2, 1}, 6);
    rig_look_from(r, dt_vec3(1, 0, 9));
    assert_offers(r, DETENT_ELEMENT_INTERSECTION, -1, 0, 1);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_INTERSECTION, 1, 0, 1));
    rig_look_front(r);
    assert_offers(r, DETENT_ELEMENT_INTERSECTION, 1, 0, 1);
    /* An outline crosses what comes out from behind it, and not what stays hidden. */
    rig_cube(r, pose_scaled(pose_at(1, 1.5, 0), 1, 0.5, 1));
    assert_offers(r, DETENT_ELEMENT_INTERSECTION, 1, 1.25, 0.5);
    rig_cube(r, pose_scaled(pose_at(1, 1.5, -0.8), 1.5, 2, 0.1));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_INTERSECTION, 1, 1.25, 0.5));
}

static void a_crossing_shows_at_the_end_of_an_edge_that_is_mostly_hidden(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_show_lines(r, (const float[]){-2, 0, 1, 2, 0, 1, 1, -2, -1, 1, 2, -1}, 4);
    for (int side = -1; side < 2; side += 2) {
        /* Its ends are too short to cross anything. */
        detent_object cover = rig_cube(r, pose_scaled(pose_at(1 + 2.05 * side, 0, 3), 4, 0.1, 1));
        rig_elements(r, DETENT_ELEMENT_INTERSECTION);
        detent_probe_desc desc = {.aim = rig_pixel(r, dt_vec3(1 + 0.1 * side, 0, 0))};
        assert_hit(rig_probe_with(r, desc), DETENT_ELEMENT_INTERSECTION, 1, 0, 1);
        assert_ok(detent_object_remove(r->scene, cover));
    }
}

/* The two lines are a quarter of a pixel apart only 25 pixels from where they cross. */
static void at_a_shallow_angle_the_edge_behind_must_show_within_a_pixel(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_show_lines(r, (const float[]){-4, 0, 1, 4, 0, 1, -4, -0.04f, -1, 4, 0.04f, -1}, 4);
    assert_offers(r, DETENT_ELEMENT_INTERSECTION, 0, 0, 1);
    rig_cube(r, pose_scaled(pose_at(0, 0, 0), 0.1, 0.1, 0.1));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_INTERSECTION, 0, 0, 1));
}

static void a_wire_thinner_than_a_pixel_crosses_at_its_outline(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_show_lines(r, (const float[]){-4, 0, -1, 4, 0, -1}, 2);
    rig_cube(r, pose_turned(pose_scaled(pose_at(0, 0, 0), 0.004, 4, 0.004), dt_axis(1), 45));
    rig_elements(r, DETENT_ELEMENT_INTERSECTION);
    detent_hit hit = rig_probe_with(r, (detent_probe_desc){.aim = {500.01, 500}});
    assert_hit(hit, DETENT_ELEMENT_INTERSECTION, 0.004 * HALF_ROOT_2, 0, 0);
}

/* Many hidden lines bring the depth buffer in. All that is within reach of the line behind is hidden. */
static void the_edge_behind_may_show_just_out_of_reach(void **state) {
    rig *r = *state;
    rig_look_front(r);
    for (int i = 0; i < 400; i++) {
        float x = -0.6f + 0.001f * (float)i;
        rig_show_lines(r, (const float[]){x, -2, -3, x, 2, -3}, 2);
    }
    rig_show_lines(r, (const float[]){0, -2, 1, 0, 2, 1, -4, 0, -1, 4, 0, -1}, 4);
    rig_quad(r, (const float[]){-3, -3, 0, 0.0048f, -3, 0, 0.0048f, 3, 0, -3, 3, 0});
    rig_elements(r, DETENT_ELEMENT_INTERSECTION);
    assert_hit(rig_probe_with(r, (detent_probe_desc){.aim = {484.01, 500}}), DETENT_ELEMENT_INTERSECTION, 0,
               0, 1);
}

static void a_line_on_a_flat_edge_is_crossed(void **state) {
    rig *r = *state;
    const float corners[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    detent_mesh_desc line =
        DETENT_DESC(detent_mesh_desc, .topology = DETENT_LINES, .positions = corners, .vertex_count = 4,
                    .indices = (const uint32_t[]){0, 2}, .index_count = 2);
    detent_mesh_desc quad = {.positions = corners,
                             .vertex_count = 4,
                             .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
                             .index_count = 6,
                             .next = &line};
    rig_show(r, rig_add_mesh(r, quad), pose_at(0, 0, 0));
    rig_show_lines(r, (const float[]){-3, 0.25f, 1, 3, 0.25f, 1}, 2);
    rig_look_front(r);
    assert_offers(r, DETENT_ELEMENT_INTERSECTION, 0.25, 0.25, 1);
}

/* The line goes through a triangle, and two pixels on it passes in front of that triangle's first edge. */
static void a_drag_tells_a_piercing_from_an_apparent_crossing(void **state) {
    rig *r = *state;
    rig_look_front(r);
    detent_mesh_desc triangle = {.positions = (const float[]){0, -1, 0, 0, 1, 0, -2, 0, 0},
                                 .vertex_count = 3};
    rig_show(r, rig_add_mesh(r, triangle), pose_at(0, 0, 0));
    rig_show_lines(r, (const float[]){-1.04f, 0, -1, 0.96f, 0, 1}, 2);
    rig_elements(r, DETENT_ELEMENT_INTERSECTION);
    rig_choice(r, "base", "origin");
    detent_object cube = rig_cube(r, pose_at(-6, -6, 0));
    const detent_vec3 crossings[] = {{0, 0, 0.04}, {-0.04, 0, 0}};
    for (int i = 0; i < 2; i++) {
        rig_drag(r, DETENT_MOVE, DETENT_FREE, cube, dt_vec3(-6, -6, 0));
        rig_point_at(r, crossings[i].x, 0, 0);
        rig_point_at(r, crossings[i].x, 0.01, 0);
        assert_near3(rig_translation(r), crossings[i], 1e-6);
        rig_cancel(r);
    }
}

static void a_drag_keeps_an_apparent_crossing(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_show_lines(r, (const float[]){-2, 4, 1, 2, 4, 1}, 2);
    rig_show_lines(r, (const float[]){5, 0, -1, 6, 0, -1, 0, 3, -1, 0, 5, -1}, 4);
    rig_show_lines(r, (const float[]){0.2f, 3, -2, 0.2f, 5, -2}, 2);
    rig_elements(r, DETENT_ELEMENT_INTERSECTION);
    rig_choice(r, "base", "origin");
    rig_number(r, "stickiness", 6);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_at(-6, -6, 0)), dt_vec3(-6, -6, 0));
    rig_point_at(r, 0, 4, 0);
    rig_point_at(r, 0.13, 4, 0);
    assert_at(r, 0, 4, 1);
    rig_point_at(r, 0.19, 4, 0);
    assert_near3(rig_translation(r), dt_vec3(0.2, 4, 1), 1e-6);
}

static void a_scratch_that_cannot_list_the_edges_says_so(void **state) {
    rig *r = *state;
    ration memory = {.refuse_at = SIZE_MAX};
    detent_scratch *scratch;
    assert_ok(detent_scratch_create(
        &(detent_allocator){.allocate = ration_allocate, .release = ration_release, .user = &memory},
        &scratch));
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_INTERSECTION);
    rig_show_lines(r, (const float[]){-2, 0, 1, 2, 0, 1, 0, -2, -1, 0, 2, -1}, 4);
    detent_probe_desc desc =
        DETENT_DESC(detent_probe_desc, .view = &r->view, .settings = r->settings, .aim = {502, 503});
    detent_hit hit = DETENT_INIT(detent_hit);
    memory.refuse_at = memory.calls;
    assert_int_equal(detent_probe(r->scene, scratch, &desc, &hit), DETENT_ERROR_OUT_OF_MEMORY);
    assert_ok(detent_probe(r->scene, scratch, &desc, &hit));
    assert_hit(hit, DETENT_ELEMENT_INTERSECTION, 0, 0, 1);
    detent_scratch_destroy(scratch);
    assert_int_equal(memory.held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(lines_seem_to_cross_only_in_an_orthographic_view),
        RIG_TEST(a_crossing_shows_at_the_end_of_an_edge_that_is_mostly_hidden),
        RIG_TEST(at_a_shallow_angle_the_edge_behind_must_show_within_a_pixel),
        RIG_TEST(a_wire_thinner_than_a_pixel_crosses_at_its_outline),
        RIG_TEST(the_edge_behind_may_show_just_out_of_reach),
        RIG_TEST(apparent_crossings_agree_with_brute_force),
        RIG_TEST(a_line_on_a_flat_edge_is_crossed),
        RIG_TEST(a_drag_tells_a_piercing_from_an_apparent_crossing),
        RIG_TEST(a_drag_keeps_an_apparent_crossing),
        RIG_TEST(a_scratch_that_cannot_list_the_edges_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
