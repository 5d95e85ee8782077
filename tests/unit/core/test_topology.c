/* Faces, circles and edges that are found outward from the pointer: against known places and whole surveys.
 */
#include "support/probing.h"
#include "support/ration.h"
#include "support/shapes.h"

#include <string.h>

static void a_t_junction_is_no_edge_and_keeps_the_wall_whole(void **state) {
    rig *r = *state;
    rig_look_front(r);
    oracle_mesh wall = {0};
    add_rectangle(&wall, 0, 0, 1, 2, 0);
    add_rectangle(&wall, 1, 0, 4, 1, 0);
    add_rectangle(&wall, 1, 1, 4, 2, 0);
    detent_mesh mesh = rig_take_mesh(r, wall);
    rig_show(r, mesh, pose_at(0, 0, 0));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_EDGE, 1, 0.55, 0));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_EDGE_CENTER, 1, 1, 0));
    assert_offers(r, DETENT_ELEMENT_FACE_CENTER, 2, 1, 0);
    assert_int_equal(rig_count(r, mesh).edges, 7);
    size_t count;
    assert_ok(detent_mesh_face(r->scene, mesh, 3, NULL, 0, &count));
    assert_int_equal(count, 6);
    rig_flag(r, "flat_edges", true);
    assert_int_equal(rig_probe(r, DETENT_ELEMENT_EDGE, 1, 0.55, 0).element, DETENT_ELEMENT_EDGE);
}

static void a_door_jamb_is_an_edge_only_below_the_lintel(void **state) {
    rig *r = *state;
    rig_look_front(r);
    oracle_mesh wall = {0};
    add_rectangle(&wall, -4, 0, -1, 6, 0);
    add_rectangle(&wall, 1, 0, 4, 6, 0);
    add_rectangle(&wall, -1, 4, 1, 6, 0);
    rig_show(r, rig_take_mesh(r, wall), pose_at(0, 0, 0));
    assert_near(rig_probe(r, DETENT_ELEMENT_EDGE, 1, 3, 0).point.x, 1, 0);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_EDGE, 1, 5, 0));
    /* (36 * 3 + 4 * 5) / 40, which is in the doorway. */
    assert_offers(r, DETENT_ELEMENT_FACE_CENTER, 0, 3.2, 0);
    rig_flag(r, "whole_edges", true);
    assert_offers(r, DETENT_ELEMENT_EDGE_CENTER, 1, 2, 0);
    assert_offers(r, DETENT_ELEMENT_EDGE_CENTER, 0, 6, 0);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_EDGE_CENTER, 2.5, 6, 0));
}

/* Rows of bricks of random widths, tilted and moved so that no vertex is exactly on its neighbour's edge. */
static void a_wall_of_staggered_bricks_is_one_face(void **state) {
    rig *r = *state;
    test_random random = {11};
    rig_flag(r, "occlusion", false);
    for (int round = 0; round < 20; round++) {
        oracle_mesh wall = {0};
        size_t outline = 2 * 8;
        for (int row = 0; row < 8; row++) {
            for (double x = -4, next; x < 4; x = next) {
                next = x > 2 ? 4 : x + random_between(&random, 0.3, 1.5);
                add_rectangle(&wall, x, row - 4, next, row - 3, 0);
                outline += row == 0 || row == 7;
            }
        }
        detent_vec3 center = dt_scale(random_direction(&random), round * 10);
        transform_mesh(&wall,
                       pose_turned(pose_at(center.x, center.y, center.z), random_direction(&random), 30));
        mesh_shuffle(&wall, &random);
        detent_mesh mesh = rig_take_mesh(r, wall);
        detent_object object = rig_show(r, mesh, pose_at(-center.x, -center.y, -center.z));
        assert_int_equal(rig_count(r, mesh).edges, outline);
        assert_near3(rig_probe(r, DETENT_ELEMENT_FACE_CENTER, 0, 0, 0).point, dt_vec3(0, 0, 0), 1e-4);
        assert_int_equal(rig_probe(r, DETENT_ELEMENT_FACE_CENTER | DETENT_ELEMENT_EDGE, 0, 0, 0).element,
                         DETENT_ELEMENT_FACE_CENTER);
        assert_no_hit(rig_probe(r, DETENT_ELEMENT_EDGE, 1, 1, 0));
        assert_ok(detent_object_remove(r->scene, object));
    }
}

/* A fin on its diagonal parts a card in two, and adds two edges of its own. */
static void loose_cards_that_overlap_keep_their_own_edges(void **state) {
    rig *r = *state;
    test_random random = {13};
    oracle_mesh cards = {0};
    size_t edges = 0;
    for (int i = 0; i < 200; i++) {
        oracle_mesh card = mesh_allocate(5, i % 3 ? 2 : 3);
        const detent_vec3 corners[5] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0.5, 0.5, 0.5}};
        for (size_t k = 0; k < 5; k++) {
            mesh_put_vertex(&card, k, corners[k]);
        }
        for (size_t k = 0; k < card.triangle_count; k++) {
            mesh_put_triangle(&card, k, 0, 2, k == 0 ? 1 : 2 + k);
        }
        edges += i % 3 ? 4 : 7;
        transform_mesh(&card, random_transform(&random, 3));
        append_mesh(&cards, card);
    }
    assert_int_equal(rig_count(r, rig_add_mesh(r, mesh_desc(&cards, false))).edges, edges);
    mesh_shuffle(&cards, &random);
    assert_int_equal(rig_count(r, rig_take_mesh(r, cards)).edges, edges);
}

static void thin_fans_far_from_the_origin_stay_flat(void **state) {
    rig *r = *state;
    test_random random = {12};
    rig_look_front(r);
    rig_flag(r, "occlusion", false);
    for (int round = 0; round < 30; round++) {
        detent_vec3 end = dt_scale(random_direction(&random), 100);
        oracle_mesh pipe = {0};
        add_tube(&pipe, end, dt_add(end, random_direction(&random)), 0.05, 128);
        detent_mesh mesh = rig_take_mesh(r, pipe);
        detent_object object =
            rig_show(r, mesh, pose_scaled(pose_at(-50 * end.x, -50 * end.y, -50 * end.z), 50, 50, 50));
        assert_int_equal(rig_count(r, mesh).edges, 3 * 128);
        const uint32_t kinds[] = {DETENT_ELEMENT_FACE_CENTER, DETENT_ELEMENT_CIRCLE_CENTER};
        for (size_t i = 0; i < DT_COUNT(kinds); i++) {
            detent_hit hit = rig_probe(r, kinds[i], 0, 0, 0);
            assert_int_equal(hit.element, kinds[i]);
            assert_near3(hit.point, dt_vec3(0, 0, 0), 1e-3);
        }
        assert_ok(detent_object_remove(r->scene, object));
    }
}

/* Each edge of the octagon is also the middle of a straighter, symmetric chain, as in low-polygon props. */
static void a_rim_is_not_led_astray_by_symmetric_edges(void **state) {
    rig *r = *state;
    float lines[8][6][3];
    for (int i = 0; i < 8; i++) {
        detent_quat turn = detent__quat_from_axis(dt_axis(2), 45 * i);
        const detent_vec3 first = {cos(DT_PI / 8), -sin(DT_PI / 8), 0};
        const detent_vec3 second = {first.x, -first.y, 0};
        const detent_vec3 points[6] = {
            first, second, first, {first.x, -0.9, 0.2}, second, {first.x, 0.9, 0.2}};
        for (int k = 0; k < 6; k++) {
            detent_vec3 p = detent__quat_rotate(turn, points[k]);
            memcpy(lines[i][k], (const float[3]){(float)p.x, (float)p.y, (float)p.z}, sizeof lines[i][k]);
        }
    }
    rig_show(
        r,
        rig_add_mesh(r, (detent_mesh_desc){.topology = DETENT_LINES, .positions = lines, .vertex_count = 48}),
        pose_at(0, 0, 0));
    assert_offers(r, DETENT_ELEMENT_CIRCLE_CENTER, 0, 0, 0);
}

#define RINGS 12

/* Rough ground, with flat rings and half rings in the air above it. Their centres are on no triangle. */
static oracle_mesh ground_with_rings(test_random *random, detent_vec3 centers[RINGS]) {
    oracle_mesh mesh = mesh_terrain(95, 12, 1);
    for (int i = 0; i < RINGS; i++) {
        oracle_mesh ring = {0};
        centers[i] = dt_vec3(random_between(random, -3, 3), random_between(random, 2, 4),
                             random_between(random, -3, 3));
        double radius = random_between(random, 0.05, 2);
        add_ring(&ring, radius, radius * 1.03, 48, i % 3 ? 48 : 24);
        transform_mesh(&ring, pose_turned(pose_at(centers[i].x, centers[i].y, centers[i].z),
                                          random_direction(random), 70));
        append_mesh(&mesh, ring);
    }
    add_rectangle(&mesh, -7, 6, -6, 7, 0);
    return mesh;
}

/* Two spurs at one vertex of a rough ring lead its chain away at both ends, so it begins where it ends. */
static void an_open_arc_that_goes_all_round_is_the_same_both_ways(void **state) {
    enum {
        COUNT = 200
    };
    rig *r = *state;
    test_random random = {14};
    float positions[COUNT + 2][3] = {[COUNT] = {2, 0.063f, 0}, {2, -0.063f, 0}};
    uint32_t lines[2][2 * COUNT + 4] = {{[2 * COUNT] = 0, COUNT, 0, COUNT + 1},
                                        {[2 * COUNT] = 0, COUNT, 0, COUNT + 1}};
    for (uint32_t i = 0; i < COUNT; i++) {
        double radius = 2 + (i > 0) * random_between(&random, -0.002, 0);
        positions[i][0] = (float)(radius * cos(2 * DT_PI * i / COUNT));
        positions[i][1] = (float)(radius * sin(2 * DT_PI * i / COUNT));
        lines[0][2 * (size_t)i] = lines[1][2 * (size_t)i + 1] = i;
        lines[0][2 * (size_t)i + 1] = lines[1][2 * (size_t)i] = (i + 1) % COUNT;
    }
    detent_hit hits[2];
    for (int way = 0; way < 2; way++) {
        detent_mesh mesh =
            rig_add_mesh(r, DETENT_DESC(detent_mesh_desc, .topology = DETENT_LINES, .positions = positions,
                                        .vertex_count = COUNT + 2, .indices = lines[way],
                                        .index_count = DT_COUNT(lines[way])));
        detent_object object = rig_show(r, mesh, pose_at(0, 0, 0));
        hits[way] = rig_probe(r, DETENT_ELEMENT_ARC_CENTER, -2, 0, 0);
        assert_int_equal(hits[way].element, DETENT_ELEMENT_ARC_CENTER);
        assert_ok(detent_object_remove(r->scene, object));
    }
    assert_near3(hits[0].point, dt_vec3(0, 0, 0), 0.01);
    assert_near3(hits[1].point, hits[0].point, 0);
}

static void a_centre_is_found_however_far_its_rim_is(void **state) {
    rig *r = *state;
    test_random random = {13};
    detent_vec3 centers[RINGS];
    rig_show(r, rig_take_mesh(r, ground_with_rings(&random, centers)), pose_at(0, 0, 0));
    rig_flag(r, "occlusion", false);
    rig_number(r, "radius", 4);
    for (int i = 0; i < RINGS; i++) {
        const detent_element kinds[] = {DETENT_ELEMENT_ARC_CENTER, DETENT_ELEMENT_CIRCLE_CENTER,
                                        DETENT_ELEMENT_FACE_CENTER};
        for (int k = 0; k < 3; k++) {
            rig_look_from(r, dt_scale(random_direction(&random), 15));
            rig_flag(r, "project_from_view", random_below(&random, 3) > 0);
            detent_scene_trim(r->scene);
            rig_elements(r, kinds[k]);
            detent_hit hit =
                rig_probe_with(r, (detent_probe_desc){.aim = rig_pixel(r, centers[i]), .base = centers[i]});
            /* In a mesh this large, half a ring answers from its rim only. */
            assert_true((hit.element == kinds[k] && dt_distance(hit.point, centers[i]) < 1e-4) ==
                        (i % 3 > 0));
        }
    }
}

static void assert_same_hit(detent_hit a, detent_hit b) {
    assert_int_equal(a.element, b.element);
    assert_near3(a.point, b.point, 0);
    assert_int_equal(a.primitive, b.primitive);
}

static const detent_element surveyed_kinds[] = {DETENT_ELEMENT_FACE_CENTER, DETENT_ELEMENT_CIRCLE_CENTER,
                                                DETENT_ELEMENT_ARC_CENTER,  DETENT_ELEMENT_TANGENT,
                                                DETENT_ELEMENT_EDGE_CENTER, DETENT_ELEMENT_INTERSECTION,
                                                DETENT_ELEMENT_EDGE};

/* Asks two scenes the same, and returns whether there was an answer. */
static bool ask_both(rig *one, rig *other, detent_element kind, detent_vec3 near, test_random *random) {
    rig_look_from(one, dt_add(dt_scale(random_direction(random), 9), dt_vec3(0, 10, 0)));
    rig_elements(one, kind);
    rig_flag(one, "project_from_view", random_below(random, 4) > 0);
    rig_flag(one, "whole_edges", true);
    detent_probe_desc desc = {.aim = rig_pixel(one, near),
                              .base = dt_add_scaled(near, random_direction(random), 0.1)};
    rig second = *one;
    second.scene = other->scene;
    detent_hit hit = rig_probe_with(one, desc);
    assert_same_hit(hit, rig_probe_with(&second, desc));
    return hit.element != DETENT_ELEMENT_NONE;
}

static void no_answer_depends_on_what_was_surveyed_before(void **state) {
    rig *cold = *state;
    rig prepared;
    rig_init(&prepared, NULL);
    test_random random = {14};
    detent_vec3 centers[RINGS];
    oracle_mesh mesh = ground_with_rings(&random, centers);
    rig_show(cold, rig_add_mesh(cold, mesh_desc(&mesh, false)), pose_at(0, 0, 0));
    rig_show(&prepared, rig_take_mesh(&prepared, mesh), pose_at(0, 0, 0));
    assert_ok(detent_scene_prepare(prepared.scene, 0, NULL));
    size_t held = detent_scene_memory(prepared.scene);
    int answers = 0;
    for (size_t i = 0; i < 210; i++) {
        if (i == 40) {
            assert_int_equal(detent_scene_memory(prepared.scene), held); /* Preparing left nothing to find. */
        }
        if (i % 3 == 0) {
            detent_scene_trim(cold->scene);
        }
        detent_vec3 near = dt_add_scaled(centers[random_below(&random, RINGS)], random_direction(&random),
                                         0.1 * (double)random_below(&random, 5));
        answers += ask_both(cold, &prepared, surveyed_kinds[i % (i < 40 ? 4 : DT_COUNT(surveyed_kinds))],
                            near, &random);
    }
    assert_true(answers > 60);
    rig_destroy(&prepared);
}

/* A probe that runs out of memory says so or answers rightly, and leaves nothing behind that misleads the
 * next. */
static void a_survey_recovers_from_a_failed_allocation(void **state) {
    (void)state;
    ration budget = {.refuse_at = SIZE_MAX};
    rig r;
    rig_init(&r,
             &(detent_allocator){.allocate = ration_allocate, .release = ration_release, .user = &budget});
    oracle_mesh mesh = mesh_terrain(33, 12, 0);
    add_ring(&mesh, 1, 1.2, 24, 24);
    /* A rounded arc can be fitted in several ways, and a failure must not settle for a later one. */
    size_t first = 3 * mesh.vertex_count;
    add_ring(&mesh, 2, 2.5, 60, 30);
    for (size_t i = first; i < 3 * mesh.vertex_count; i++) {
        mesh.positions[i] = roundf(mesh.positions[i] * 512) / 512;
    }
    rig_show(&r, rig_take_mesh(&r, mesh), pose_at(0, 0, 0));
    rig_flag(&r, "whole_edges", true);
    const detent_vec3 places[] = {{0, 0, 0}, {0, 0, 0}, {0, 2.5, 0}, {0.84, 0.84, 0}, {0, 0, 6}};
    detent_scratch *scratch;
    assert_ok(detent_scratch_create(NULL, &scratch));
    for (size_t i = 0; i < DT_COUNT(places); i++) {
        rig_elements(&r, surveyed_kinds[i]);
        detent_probe_desc desc = DETENT_DESC(detent_probe_desc, .view = &r.view, .settings = r.settings,
                                             .aim = rig_pixel(&r, places[i]), .base = {1.7, 0, 0});
        detent_hit right = rig_probe_with(&r, desc);
        assert_int_equal(right.element, surveyed_kinds[i]);
        for (size_t refused = 0, calls = 1; refused < calls; refused++) {
            detent_hit hit = DETENT_INIT(detent_hit);
            detent_scene_trim(r.scene);
            budget = (ration){.refuse_at = refused, .held = budget.held};
            detent_result result = detent_probe(r.scene, scratch, &desc, &hit);
            calls = budget.calls;
            budget.refuse_at = SIZE_MAX;
            assert_true(result == DETENT_ERROR_OUT_OF_MEMORY || dt_equal(hit.point, right.point));
            assert_same_hit(rig_probe_with(&r, desc), right);
        }
    }
    detent_scratch_destroy(scratch);
    rig_destroy(&r);
    assert_int_equal(budget.held, 0);
}

static void move_vertices_and_compare(rig *moved, bool borrow) {
    rig fresh;
    rig_init(&fresh, NULL);
    test_random random = {15};
    oracle_mesh mesh = mesh_terrain(60, 12, 0);
    add_tube(&mesh, dt_vec3(-6, -1, 0), dt_vec3(0, 1, 6), 0.1, 64);
    detent_mesh handle = rig_add_mesh(moved, mesh_desc(&mesh, borrow));
    detent_mesh twin = rig_add_mesh(&fresh, mesh_desc(&mesh, false));
    rig_show(moved, handle, pose_at(0, 0, 0));
    rig_show(&fresh, twin, pose_at(0, 0, 0));
    int answers = 0;
    for (size_t round = 0; round < 24; round++) {
        uint32_t vertex =
            (uint32_t)(round % 4 ? random_below(&random, mesh.vertex_count) : mesh.vertex_count - 1 - round);
        float *at = &mesh.positions[3 * (size_t)vertex];
        const detent_vec3 was = {at[0], at[1], at[2]};
        ask_both(moved, &fresh, DETENT_ELEMENT_EDGE, was, &random); /* Now its edges are known to be flat. */
        detent_vec3 now = dt_add_scaled(was, random_direction(&random), round % 6 ? 0.5 : 5);
        mesh_put_vertex(&mesh, vertex, now);
        assert_ok(detent_mesh_move_vertices(moved->scene, handle, mesh.positions, 0, &vertex, 1));
        detent_mesh_desc desc = mesh_desc(&mesh, false);
        assert_ok(detent_mesh_update(fresh.scene, twin, &desc));
        answers += ask_both(moved, &fresh, DETENT_ELEMENT_VERTEX, now, &random);
        ask_both(moved, &fresh, DETENT_ELEMENT_EDGE, dt_add_scaled(was, random_direction(&random), 0.1),
                 &random);
        ask_both(moved, &fresh, DETENT_ELEMENT_EDGE, now, &random);
        ask_both(moved, &fresh, surveyed_kinds[round % DT_COUNT(surveyed_kinds)], now, &random);
    }
    assert_true(answers > 15);
    assert_near3(rig_count(moved, handle).bounds.max, rig_count(&fresh, twin).bounds.max, 0);
    assert_near3(rig_count(moved, handle).bounds.min, rig_count(&fresh, twin).bounds.min, 0);
    assert_int_equal(detent_mesh_move_vertices(moved->scene, handle, mesh.positions, 0,
                                               &(uint32_t){(uint32_t)mesh.vertex_count}, 1),
                     DETENT_ERROR_INDEX);
    assert_int_equal(detent_mesh_move_vertices(moved->scene, handle, mesh.positions, 0, NULL, 1),
                     DETENT_ERROR_NULL);
    assert_int_equal(detent_mesh_move_vertices(moved->scene, handle, mesh.positions, 8, NULL, 0),
                     DETENT_ERROR_VALUE);
    assert_ok(detent_mesh_remove(moved->scene, handle));
    oracle_mesh_free(&mesh);
    rig_destroy(&fresh);
}

static void moving_some_vertices_answers_as_a_new_mesh_would(void **state) {
    move_vertices_and_compare(*state, false);
    move_vertices_and_compare(*state, true);
}

static void a_bump_that_is_flattened_leaves_no_edges(void **state) {
    rig *r = *state;
    oracle_mesh mesh = mesh_terrain(40, 40, 0);
    add_rectangle(&mesh, 19, -1, 20, 1, 20); /* So that a bump does not change the bounds. */
    detent_mesh handle = rig_add_mesh(r, mesh_desc(&mesh, false));
    rig_show(r, handle, pose_at(0, 0, 0));
    rig_look_from(r, dt_vec3(0, 30, 1));
    for (uint32_t vertex = 41 * 18 + 16; vertex < 41 * 18 + 24; vertex++) {
        float *at = &mesh.positions[3 * (size_t)vertex];
        for (int lifted = 1; lifted >= 0; lifted--) {
            at[1] = 0.5f * (float)lifted;
            assert_ok(detent_mesh_move_vertices(r->scene, handle, mesh.positions, 0, &vertex, 1));
            for (int side = 0; side < 12; side++) {
                detent_hit hit = rig_probe(r, DETENT_ELEMENT_EDGE, at[0] + cos(DT_PI * side / 6), 0,
                                           at[2] + sin(DT_PI * side / 6));
                assert_int_equal(hit.element, lifted ? DETENT_ELEMENT_EDGE : DETENT_ELEMENT_NONE);
            }
        }
    }
    oracle_mesh_free(&mesh);
}

/* Four tiles of 2 by 2 that meet at the origin, with their tops at 0, turned about the vertical. */
static void lay_tiles(rig *r, double degrees, detent_object tiles[4]) {
    detent_transform turn = pose_turned(pose_at(0, 0, 0), dt_axis(1), degrees);
    for (int i = 0; i < 4; i++) {
        turn.translation = detent__quat_rotate(turn.rotation, dt_vec3(i % 2 ? 1 : -1, -0.25, i / 2 ? 1 : -1));
        tiles[i] = rig_cube(r, pose_scaled(turn, 2, 0.5, 2));
    }
}

static void a_buried_side_never_answers_on_a_seam(void **state) {
    rig *r = *state;
    test_random random = {16};
    for (int round = 0; round < 300; round++) {
        double degrees = round % 2 ? random_between(&random, 0, 90) : 0;
        detent_object tiles[4];
        lay_tiles(r, degrees, tiles);
        detent_vec3 along =
            dt_scale(dt_axis(round % 4 < 2 ? 0 : 2), round % 5 ? random_between(&random, -1.9, 1.9) : 0);
        detent_vec3 seam = detent__quat_rotate(detent__quat_from_axis(dt_axis(1), degrees), along);
        detent_vec3 eye = {random_between(&random, -9, 9), random_between(&random, 1, 9),
                           random_between(&random, -9, 9)};
        rig_look_from(r, eye);
        rig_elements(r, DETENT_ELEMENT_FACE);
        rig_flag(r, "project_from_view", degrees != 0 || round % 3 > 0);
        detent_hit hit = rig_probe_with(
            r, (detent_probe_desc){.aim = rig_pixel(r, seam), .base = dt_add(seam, dt_vec3(0, 0.01, 0))});
        assert_near3(hit.normal, dt_axis(1), 1e-9);
        assert_near3(hit.point, seam, 1e-6);
        assert_near3(rig_cast(r, eye, dt_sub(seam, eye), NULL).normal, dt_axis(1), 1e-9);
        for (int i = 0; i < 4; i++) {
            assert_ok(detent_object_remove(r->scene, tiles[i]));
        }
    }
}

static void a_side_that_shows_still_answers_at_its_border(void **state) {
    rig *r = *state;
    rig_cube(r, pose_at(0, -0.5, 0));
    rig_cube(r, pose_at(-1, 0, 0));
    detent_vec3 eye = {5, 3, 0};
    assert_near3(rig_cast(r, eye, dt_sub(dt_vec3(-0.5, 1e-6, 0.2), eye), NULL).normal, dt_axis(0), 0);
    assert_near3(rig_cast(r, eye, dt_sub(dt_vec3(0.5, -1e-6, 0.2), eye), NULL).normal, dt_axis(0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_t_junction_is_no_edge_and_keeps_the_wall_whole),
        RIG_TEST(a_door_jamb_is_an_edge_only_below_the_lintel),
        RIG_TEST(a_wall_of_staggered_bricks_is_one_face),
        RIG_TEST(loose_cards_that_overlap_keep_their_own_edges),
        RIG_TEST(thin_fans_far_from_the_origin_stay_flat),
        RIG_TEST(a_rim_is_not_led_astray_by_symmetric_edges),
        RIG_TEST(an_open_arc_that_goes_all_round_is_the_same_both_ways),
        RIG_TEST(a_centre_is_found_however_far_its_rim_is),
        RIG_TEST(no_answer_depends_on_what_was_surveyed_before),
        cmocka_unit_test(a_survey_recovers_from_a_failed_allocation),
        RIG_TEST(moving_some_vertices_answers_as_a_new_mesh_would),
        RIG_TEST(a_bump_that_is_flattened_leaves_no_edges),
        RIG_TEST(a_buried_side_never_answers_on_a_seam),
        RIG_TEST(a_side_that_shows_still_answers_at_its_border),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
