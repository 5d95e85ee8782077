/* The elements beyond vertices, edges and faces, at places worked out by hand. */
#include "support/probing.h"

static void a_face_has_the_centre_of_its_area(void **state) {
    rig *r = *state;
    rig_look_front(r);
    /* An L of a 4 by 2 and a 2 by 2 rectangle: (8 * (2, 1) + 4 * (1, 3)) / 12. */
    const float l[] = {0, 0, 0, 4, 0, 0, 4, 2, 0, 2, 2, 0, 2, 4, 0, 0, 4, 0};
    detent_mesh_desc desc = {.topology = DETENT_POLYGONS,
                             .positions = l,
                             .vertex_count = 6,
                             .polygon_sizes = &(uint32_t){6},
                             .polygon_count = 1};
    rig_show(r, rig_add_mesh(r, desc), pose_at(0, 0, 0));
    assert_offers(r, DETENT_ELEMENT_FACE_CENTER, 5.0 / 3, 5.0 / 3, 0);
    desc = (detent_mesh_desc){.positions = l,
                              .vertex_count = 6,
                              .indices = (uint32_t[]){0, 1, 2, 0, 3, 2, 0, 3, 4, 0, 4, 5},
                              .index_count = 12};
    rig_show(r, rig_add_mesh(r, desc), pose_scaled(pose_at(-1, 0, 0), -1, 2, 1));
    assert_offers(r, DETENT_ELEMENT_FACE_CENTER, -1 - 5.0 / 3, 10.0 / 3, 0);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_FACE_CENTER, -1 - 8.0 / 3, 4.0 / 3, 0));
}

static void a_bent_polygon_does_not_hide_its_centre(void **state) {
    rig *r = *state;
    const float saddle[] = {-1, -1, 0.2f, 1, -1, -0.2f, 1, 1, 0.2f, -1, 1, -0.2f};
    rig_show(r,
             rig_add_mesh(r, (detent_mesh_desc){.topology = DETENT_POLYGONS,
                                                .positions = saddle,
                                                .vertex_count = 4,
                                                .polygon_sizes = &(uint32_t){4},
                                                .polygon_count = 1}),
             pose_at(0, 0, 0));
    for (int side = -1; side < 2; side += 2) {
        rig_look_from(r, dt_vec3(0, 0, 9 * side));
        assert_offers(r, DETENT_ELEMENT_FACE_CENTER, 0, 0, 0.2);
    }
}

/* A square plate from -3 to 3 with a hole of radius 1 at (1, 0.5), or an oval one; `uneven` shifts its
 * vertices. */
static detent_mesh plate_with_hole(rig *r, size_t sides, double oval, double uneven) {
    oracle_mesh mesh = mesh_allocate(2 * sides, 2 * sides);
    for (size_t i = 0; i < sides; i++) {
        double turn = 2 * DT_PI * ((double)i + (double)(i % 3) * uneven) / (double)sides;
        detent_vec3 out = {cos(turn), sin(turn), 0};
        size_t next = (i + 1) % sides;
        mesh_put_vertex(&mesh, 2 * i, dt_vec3(1 + out.x, 0.5 + oval * out.y, 0));
        mesh_put_vertex(&mesh, 2 * i + 1, dt_scale(out, 3 / dt_largest(out)));
        mesh_put_triangle(&mesh, 2 * i, 2 * i, 2 * i + 1, 2 * next + 1);
        mesh_put_triangle(&mesh, 2 * i + 1, 2 * i, 2 * next + 1, 2 * next);
    }
    return rig_take_mesh(r, mesh);
}

static void a_round_hole_has_a_centre(void **state) {
    rig *r = *state;
    rig_look_front(r);
    const struct {
        size_t sides;
        double oval, uneven;
        bool round;
    } holes[] = {
        {8, 1, 0, true}, {24, 1, 0.3, true}, {500, 1, 0, true}, {6, 1, 0, false}, {24, 1.15, 0, false}};
    for (size_t i = 0; i < DT_COUNT(holes); i++) {
        detent_object plate =
            rig_show(r, plate_with_hole(r, holes[i].sides, holes[i].oval, holes[i].uneven), pose_at(0, 0, 0));
        if (holes[i].round) {
            assert_offers(r, DETENT_ELEMENT_CIRCLE_CENTER, 1, 0.5, 0);
        } else {
            assert_no_hit(rig_probe(r, DETENT_ELEMENT_CIRCLE_CENTER, 1, 0.5, 0));
        }
        assert_ok(detent_object_remove(r->scene, plate));
    }
}

static void a_cylinder_has_a_centre_on_each_rim(void **state) {
    rig *r = *state;
    enum {
        SIDES = 12
    };
    oracle_mesh mesh = mesh_allocate(2 * (size_t)SIDES, 3 * SIDES - 2);
    for (size_t i = 0; i < SIDES; i++) {
        size_t next = (i + 1) % SIDES;
        mesh_put_vertex(&mesh, i, dt_vec3(cos(DT_PI * (double)i / 6), 1, sin(DT_PI * (double)i / 6)));
        mesh_put_vertex(&mesh, SIDES + i,
                        dt_vec3(cos(DT_PI * (double)i / 6), -1, sin(DT_PI * (double)i / 6)));
        mesh_put_triangle(&mesh, 2 * i, i, next, SIDES + i);
        mesh_put_triangle(&mesh, 2 * i + 1, next, SIDES + next, SIDES + i);
        if (i + 2 < SIDES) {
            mesh_put_triangle(&mesh, 2 * (size_t)SIDES + i, 0, i + 1, i + 2);
        }
    }
    rig_show(r, rig_take_mesh(r, mesh), pose_scaled(pose_at(1, 0, 0), 1, 1, 2));
    assert_offers(r, DETENT_ELEMENT_CIRCLE_CENTER, 1, 1, 0);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_CIRCLE_CENTER, 1, -1, 0));
    rig_flag(r, "occlusion", false);
    assert_offers(r, DETENT_ELEMENT_CIRCLE_CENTER, 1, -1, 0);
}

static void an_origin_shows_through_its_own_subtree_only(void **state) {
    rig *r = *state;
    rig_look_front(r);
    detent_object group = rig_show(r, (detent_mesh){0}, pose_at(2, 1, 0));
    rig_child(r, group, r->cube, pose_scaled(pose_at(0, 1, 2), 4, 4, 1));
    assert_offers(r, DETENT_ELEMENT_ORIGIN, 2, 1, 0);
    assert_offers(r, DETENT_ELEMENT_ORIGIN, 2, 2, 2);
    rig_cube(r, pose_scaled(pose_at(2, -1, 5), 1, 5, 1));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_ORIGIN, 2, 1, 0));
}

static void a_socket_has_a_name_and_faces_the_same_way_in_a_mirror(void **state) {
    rig *r = *state;
    char name[] = "door";
    detent_socket door = {name, {3, 0, 0}, {0, HALF_ROOT_2, 0, HALF_ROOT_2}}; /* It faces +X. */
    detent_object object = rig_cube(r, pose_scaled(pose_at(1, 0, 0), -1, 1, 1));
    assert_ok(detent_mesh_set_sockets(r->scene, r->cube, &door, 1));
    assert_ok(
        detent_object_set_sockets(r->scene, object, &(detent_socket){NULL, {0, 2, 0}, {0, 0, 0, 1}}, 1));
    name[0] = 'x';
    detent_hit hit = rig_probe(r, DETENT_ELEMENT_SOCKET, -2, 0, 0);
    assert_hit(hit, DETENT_ELEMENT_SOCKET, -2, 0, 0);
    assert_string_equal(hit.name, "door");
    assert_near3(detent__quat_rotate(hit.rotation, dt_axis(2)), dt_vec3(-1, 0, 0), 1e-12);
    assert_near3(detent__quat_rotate(hit.rotation, dt_axis(1)), dt_vec3(0, 1, 0), 1e-12);
    assert_string_equal(rig_probe(r, DETENT_ELEMENT_SOCKET, 1, 2, 0).name, "");
    door.position.x = NAN;
    assert_int_equal(detent_mesh_set_sockets(r->scene, r->cube, &door, 1), DETENT_ERROR_NOT_FINITE);
    assert_ok(detent_mesh_set_sockets(r->scene, r->cube, NULL, 0));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_SOCKET, -2, 0, 0));
}

static void a_proxy_stands_in_for_snapping_but_not_for_rays(void **state) {
    rig *r = *state;
    detent_object rock = rig_show(r, rig_take_mesh(r, mesh_rock(8)), pose_at(0, 0, 0));
    detent_object_info info = DETENT_INIT(detent_object_info);
    assert_ok(detent_object_get(r->scene, rock, &info));
    assert_ok(detent_object_set_mesh(r->scene, rock, info.mesh, r->cube));
    assert_offers(r, DETENT_ELEMENT_VERTEX, 0.5, 0.5, 0.5);
    assert_offers(r, DETENT_ELEMENT_BOUNDS, 0, 0.5, 0);
    assert_offers(r, DETENT_ELEMENT_FACE, 0.2, 0.1, 0.5);
    assert_true(rig_cast(r, dt_vec3(0, 5, 0), dt_vec3(0, -1, 0), NULL).point.y > 0.8);
}

static void the_host_offers_candidates_of_its_own(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_cube(r, pose_scaled(pose_at(0, 0, 0), 4, 4, 1));
    const detent_offer offers[] = {{DETENT_ELEMENT_VERTEX, 1, {0, 0, -3}, {0, 0, 0}},
                                   {DETENT_ELEMENT_VERTEX, 2, {NAN, 0, 3}, {0, 0, 0}},
                                   {DETENT_ELEMENT_VERTEX, 3, {0.2, 0, 3}, {0, 0, 0}},
                                   {DETENT_ELEMENT_EDGE, 4, {-1, 0.1, 2}, {1, 0.1, 4}},
                                   {DETENT_ELEMENT_FACE, 5, {0, 0, 1}, {0, 0, -2}}};
    detent_probe_desc desc = {.aim = {500, 500}, .offers = offers, .offer_count = DT_COUNT(offers)};
    rig_elements(r, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_EDGE);
    assert_int_equal(rig_probe_with(r, desc).host_id, 3);
    rig_elements(r, DETENT_ELEMENT_EDGE);
    assert_hit(rig_probe_with(r, desc), DETENT_ELEMENT_EDGE, 0, 0.1, 3);
    rig_elements(r, DETENT_ELEMENT_FACE);
    assert_hit(rig_probe_with(r, desc), DETENT_ELEMENT_FACE, 0, 0, 1);
    assert_near3(rig_probe_with(r, desc).normal, dt_vec3(0, 0, 1), 0);
}

/* Each is within the tie of the next, but the first and last are not: the middle one is the nearest of the
 * tie. */
static void a_tie_is_measured_from_the_nearest_in_any_order(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    const detent_vec3 points[3] = {{5.0000 / 50, 0, 1}, {5.0007 / 50, 0, 2}, {5.0014 / 50, 0, 3}};
    for (size_t order = 0; order < 6; order++) {
        detent_offer offers[3];
        for (size_t i = 0; i < 3; i++) {
            size_t which = (order / 2 + (order % 2 ? 3 - i : i)) % 3;
            offers[i] = (detent_offer){DETENT_ELEMENT_VERTEX, which, points[which], {0, 0, 0}};
        }
        assert_int_equal(
            rig_probe_with(r, (detent_probe_desc){.aim = {500, 500}, .offers = offers, .offer_count = 3})
                .host_id,
            1);
    }
}

static detent_hit pick_at(rig *r, detent_scratch *scratch, detent_object object, detent_vec3 point,
                          bool through) {
    detent_hit hit = DETENT_INIT(detent_hit);
    assert_ok(detent_pick(r->scene, scratch,
                          &DETENT_DESC(detent_pick_desc, .view = &r->view, .object = object,
                                       .pointer = rig_pixel(r, point), .through = through),
                          &hit));
    return hit;
}

static void picking_finds_the_innermost_part_of_one_object(void **state) {
    rig *r = *state;
    detent_scratch *scratch;
    assert_ok(detent_scratch_create(NULL, &scratch));
    detent_object cube = rig_show(r, rig_take_mesh(r, mesh_cube()), pose_scaled(pose_at(0, 0, 0), 2, 2, 2));
    rig_child(r, cube, r->cube, pose_scaled(pose_at(0, 0, 0), 2, 2, 2));
    detent_hit hit = pick_at(r, scratch, cube, dt_vec3(1, 1, 1), false);
    assert_true(hit.element == DETENT_ELEMENT_VERTEX &&
                hit.vertices[0] == 6); /* The first of 6, 14 and 22. */
    hit = pick_at(r, scratch, cube, dt_vec3(1, 0.3, 1), false);
    assert_true(hit.element == DETENT_ELEMENT_EDGE && hit.vertices[0] == 7 && hit.vertices[1] == 6);
    hit = pick_at(r, scratch, cube, dt_vec3(0.5, -0.3, 1), false);
    assert_true(hit.element == DETENT_ELEMENT_FACE && hit.primitive == 10);
    assert_int_equal(pick_at(r, scratch, cube, dt_vec3(-1, -1, -1), false).element, DETENT_ELEMENT_FACE);
    assert_int_equal(pick_at(r, scratch, cube, dt_vec3(-1, -1, -1), true).element, DETENT_ELEMENT_VERTEX);
    assert_int_equal(detent_pick(r->scene, scratch, &DETENT_DESC(detent_pick_desc, .view = &r->view), &hit),
                     DETENT_ERROR_STALE_HANDLE);
    detent_scratch_destroy(scratch);
}

typedef struct verdicts {
    int counts[5];
    int total;
    double won_at;
} verdicts;

static void count_verdict(void *user, const detent_hit *hit, detent_verdict verdict) {
    verdicts *v = user;
    v->counts[verdict]++;
    v->total++;
    v->won_at = verdict == DETENT_VERDICT_WON ? hit->distance : v->won_at;
}

static verdicts explain_at(rig *r, detent_vec2 aim, const detent_filter *filter) {
    detent_scratch *scratch;
    verdicts v = {0};
    assert_ok(detent_scratch_create(NULL, &scratch));
    assert_ok(detent_probe_explain(r->scene, scratch,
                                   &DETENT_DESC(detent_probe_desc, .view = &r->view, .settings = r->settings,
                                                .aim = aim, .filter = filter),
                                   count_verdict, &v));
    detent_scratch_destroy(scratch);
    return v;
}

static void every_candidate_in_reach_gets_its_verdict(void **state) {
    rig *r = *state;
    rig_look_front(r);
    /* Three cubes with one corner each in reach, and behind each of those a second. */
    rig_cube(r, pose_at(-0.54, -0.5, 0));
    rig_cube(r, pose_at(0.6, -0.5, 0));
    detent_object ignored = rig_cube(r, pose_at(0.5, 0.6, 0));
    rig_elements(r, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_EDGE_CENTER | DETENT_ELEMENT_FACE);
    verdicts v =
        explain_at(r, dt_vec2(497, 501), &DETENT_DESC(detent_filter, .ignore = &ignored, .ignore_count = 1));
    assert_memory_equal(v.counts, ((int[]){1, 1, 1, 4, 3}), sizeof v.counts);
    assert_near(v.won_at, sqrt(2), 1e-9);
    rig_show(r, rig_take_mesh(r, mesh_rock(30)), pose_scaled(pose_at(4, 0, 0), 0.3, 0.3, 0.3));
    v = explain_at(r, dt_vec2(700, 500), NULL);
    assert_true(v.counts[DETENT_VERDICT_WON] == 1 && v.total > 40 && v.total <= DETENT_MAX_CANDIDATES);
}

static void a_scratch_notices_each_change_of_the_view(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_elements(r, DETENT_ELEMENT_FACE);
    detent_scratch *scratch;
    assert_ok(detent_scratch_create(NULL, &scratch));
    detent_view blank = {.size = offsetof(detent_view, clip_planes)};
    detent_probe_desc desc =
        DETENT_DESC(detent_probe_desc, .view = &blank, .settings = r->settings, .aim = {500, 500});
    detent_hit hit = DETENT_INIT(detent_hit);
    for (int again = 0; again < 2; again++) {
        assert_int_equal(detent_probe(r->scene, scratch, &desc, &hit), DETENT_ERROR_VIEWPORT);
    }
    desc.view = &r->view;
    for (int change = 0; change < 6; change++) {
        detent_vec3 before = hit.point;
        r->view.view.m[12] += change == 1;
        r->view.projection.m[0] += change == 2;
        r->view.height += change == 3;
        r->view.clip_y_down |= change == 4;
        r->view.clip_planes[DETENT_MAX_CLIP_PLANES - 1][1] =
            r->view.clip_planes[DETENT_MAX_CLIP_PLANES - 1][3] = -(change == 5);
        assert_ok(detent_probe(r->scene, scratch, &desc, &hit));
        assert_near3(hit.point, rig_probe_with(r, desc).point, 0);
        assert_false(dt_equal(hit.point, before));
    }
    detent_scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_face_has_the_centre_of_its_area),
        RIG_TEST(a_bent_polygon_does_not_hide_its_centre),
        RIG_TEST(a_round_hole_has_a_centre),
        RIG_TEST(a_cylinder_has_a_centre_on_each_rim),
        RIG_TEST(an_origin_shows_through_its_own_subtree_only),
        RIG_TEST(a_socket_has_a_name_and_faces_the_same_way_in_a_mirror),
        RIG_TEST(a_proxy_stands_in_for_snapping_but_not_for_rays),
        RIG_TEST(the_host_offers_candidates_of_its_own),
        RIG_TEST(a_tie_is_measured_from_the_nearest_in_any_order),
        RIG_TEST(picking_finds_the_innermost_part_of_one_object),
        RIG_TEST(every_candidate_in_reach_gets_its_verdict),
        RIG_TEST(a_scratch_notices_each_change_of_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
