/* What the host does not show: clip planes, one-sided objects and ignored vertices. */
#include "support/probing.h"
#include "support/random_world.h"
#include "support/shapes.h"

#include <string.h>

#ifndef WORLDS
#define WORLDS 10
#endif

static void set_clip(detent_view *view, int i, detent_vec3 normal, double offset) {
    memcpy(view->clip_planes[i], (const double[4]){normal.x, normal.y, normal.z, offset},
           sizeof view->clip_planes[i]);
}

/* One to six planes that pass near the base, in any rows, some of them across an axis. */
static void cut_near_base(oracle_query *query, test_random *random) {
    for (uint32_t left = 1 + random_below(random, 2) * random_below(random, 6); left > 0; left--) {
        detent_vec3 normal = random_vec3(random, -3, 3);
        normal = left % 3 ? normal : dt_mul(normal, dt_axis((int)random_below(random, 3)));
        double offset = dt_length(normal) * random_between(random, -0.05, 0.15) - dt_dot(normal, query->base);
        set_clip(&query->view, (int)random_below(random, DETENT_MAX_CLIP_PLANES), normal, offset);
    }
    query->elements &=
        ~(uint32_t)DETENT_ELEMENT_EDGE_CENTER; /* Brute force does not join an outline's pieces. */
    query->elements |= query->elements ? 0 : DETENT_ELEMENT_VERTEX;
}

static detent_hit assert_agrees(const random_world *world, const oracle_query *query,
                                const detent_filter *filter) {
    detent_hit hit;
    assert_ok(random_world_probe(world, query, NULL, filter, &hit));
    oracle_answer expected = oracle_probe(query);
    assert_int_equal(hit.element, expected.element);
    assert_near3(hit.point, expected.point, 1e-8);
    return hit;
}

static bool differs_from_plain(const random_world *world, const oracle_query *plain, const detent_hit *hit) {
    detent_hit other;
    assert_ok(random_world_probe(world, plain, NULL, NULL, &other));
    return !dt_equal(other.point, hit->point);
}

static void sections_are_brute_force(void **state) {
    (void)state;
    uint32_t on_outline = 0;
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        test_random random = {seed + 500000};
        random_world world;
        assert_ok(random_world_create(&world, &random, dt_vec3(20, -7, 0), NULL));
        for (int i = 0; i < 50; i++) {
            oracle_query query = random_world_query(&world, &random);
            cut_near_base(&query, &random);
            detent_hit hit = assert_agrees(&world, &query, NULL);
            on_outline |= hit.vertices[0] == DETENT_NO_INDEX ? hit.element : 0;
        }
        random_world_destroy(&world);
    }
    uint32_t kinds = DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_EDGE | DETENT_ELEMENT_PERPENDICULAR;
    assert_int_equal(on_outline & kinds, kinds);
}

static void sides_are_brute_force(void **state) {
    (void)state;
    static const uint32_t flags[] = {DETENT_OBJECT_BACK_ONLY, 0, DETENT_OBJECT_FRONT_ONLY};
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        test_random random = {seed + 600000};
        random_world world;
        assert_ok(random_world_create(&world, &random, dt_vec3(0, 0, 0), NULL));
        int sides[WORLD_BODIES];
        for (size_t b = 0; b < world.body_count; b++) {
            /* The oracle's own cutting of polygons need not keep their winding. */
            sides[b] = world.bodies[b].mesh->kinds ? 0 : (int)random_below(&random, 3) - 1;
            assert_ok(detent_object_set_flags(world.scene, world.objects[b], flags[sides[b] + 1]));
        }
        for (int i = 0; i < 40; i++) {
            oracle_query query = random_world_query(&world, &random);
            query.sides = sides;
            if (i % 4 == 0) {
                cut_near_base(&query, &random);
            }
            assert_agrees(&world, &query, NULL);
        }
        random_world_destroy(&world);
    }
}

static void ignored_vertices_are_brute_force(void **state) {
    (void)state;
    int changed = 0;
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        test_random random = {seed + 700000};
        random_world world;
        assert_ok(random_world_create(&world, &random, dt_vec3(0, 0, 0), NULL));
        for (int i = 0; i < 30; i++) {
            oracle_query plain = random_world_query(&world, &random);
            oracle_query query = plain;
            uint32_t vertices[200];
            size_t mesh = random_below(&random, 5); /* Those of plain triangles. */
            size_t count = i % 2 ? 5 : DT_COUNT(vertices);
            for (size_t k = 0; k < count; k++) {
                vertices[k] = random_below(&random, world.meshes[mesh].vertex_count);
            }
            detent_vertex_list list = {world.handles[mesh], vertices, count};
            query.edited = &world.meshes[mesh];
            query.ignored = list;
            detent_hit hit = assert_agrees(
                &world, &query,
                &DETENT_DESC(detent_filter, .ignore_vertices = &list, .ignore_vertices_count = 1));
            changed += differs_from_plain(&world, &plain, &hit);
        }
        random_world_destroy(&world);
    }
    assert_true(changed > 0);
}

/* The cube's sides are two triangles each, so the cut crosses a flat edge in every one. */
static void a_cut_cube_has_four_corners_and_four_edges(void **state) {
    rig *r = *state;
    rig_cube(r, pose_scaled(pose_at(0, 0, 0), 4, 4, 4));
    set_clip(&r->view, 5, dt_vec3(0, -2, 0), 1.4);
    detent_hit corner = rig_probe(r, DETENT_ELEMENT_VERTEX, 2, 0.7, 2);
    assert_near3(corner.point, dt_vec3(2, 0.7, 2), 0);
    assert_offers(r, DETENT_ELEMENT_VERTEX, -2, 0.7, -2);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_VERTEX, 0.7, 0.7, 2));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_VERTEX, -0.7, 0.7, 2));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_VERTEX, -2, 2, 2));
    assert_offers(r, DETENT_ELEMENT_EDGE_CENTER, 0, 0.7, 2);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_EDGE_CENTER, 1.35, 0.7, 2));
    assert_offers(r, DETENT_ELEMENT_EDGE_CENTER, 2, 0, 2);
    detent_hit edge = rig_probe(r, DETENT_ELEMENT_EDGE, 1.5, 0.7, 2);
    assert_near3(edge.edge[0], dt_vec3(-2, 0.7, 2), 0);
    assert_near3(edge.edge[1], dt_vec3(2, 0.7, 2), 0);
    assert_offers(r, DETENT_ELEMENT_FACE, 0, 0, -2); /* The cut is open. */
}

static void a_cut_across_a_finely_cut_floor_is_one_edge(void **state) {
    rig *r = *state;
    rig_show(r, rig_take_mesh(r, mesh_terrain(64, 8, 0)), pose_at(0, 0, 0));
    set_clip(&r->view, 0, dt_vec3(-1, 0, 0), 1.03);
    assert_offers(r, DETENT_ELEMENT_EDGE_CENTER, 1.03, 0, 0);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_EDGE_CENTER, 1.03, 0, 1));
    set_clip(&r->view, 0, dt_vec3(-1, 0, 0), 1); /* Exactly along a row of flat edges. */
    assert_offers(r, DETENT_ELEMENT_EDGE, 1, 0, 0.3);
}

static void a_cut_runs_on_across_t_junctions(void **state) {
    rig *r = *state;
    oracle_mesh wall = {0};
    add_rectangle(&wall, -4, -1, -1, 1, 0);
    add_rectangle(&wall, -1, -1, 2, 0.2, 0);
    add_rectangle(&wall, -1, 0.2, 2, 1, 0);
    add_rectangle(&wall, 2, -1, 3, 1, 0);
    rig_show(r, rig_take_mesh(r, wall), pose_at(0, 0, 0));
    set_clip(&r->view, 0, dt_vec3(0, -1, 0), 0.5);
    assert_offers(r, DETENT_ELEMENT_EDGE_CENTER, -0.5, 0.5, 0);
}

/* Near the end of a long strip, its diagonal is within the welding distance of the next strip. */
static void a_cut_near_the_end_of_long_strips_stops_at_each_crease(void **state) {
    rig *r = *state;
    enum {
        STRIPS = 12
    };
    oracle_mesh mesh = mesh_allocate(2 * (STRIPS + 1), 2 * STRIPS);
    for (size_t i = 0; i <= STRIPS; i++) {
        mesh_put_vertex(&mesh, 2 * i, dt_vec3(0.5 * (double)i - 3, 0, 0.01 * (double)(i * i)));
        mesh_put_vertex(&mesh, 2 * i + 1, dt_vec3(0.5 * (double)i - 3, -2000, 0.01 * (double)(i * i)));
    }
    for (size_t i = 0; i < STRIPS; i++) {
        mesh_put_triangle(&mesh, 2 * i, 2 * i + 1, 2 * i + 3, 2 * i);
        mesh_put_triangle(&mesh, 2 * i + 1, 2 * i, 2 * i + 3, 2 * i + 2);
    }
    rig_show(r, rig_take_mesh(r, mesh), pose_at(0, 0, 0));
    rig_look_front(r);
    set_clip(&r->view, 0, dt_vec3(0, -1, 0), -1);
    for (int i = 0; i < STRIPS; i++) {
        assert_offers(r, DETENT_ELEMENT_EDGE_CENTER, 0.5 * i - 2.75, -1, 0.01 * (i * i + i + 0.5));
    }
}

static void each_of_many_long_cuts_in_reach_has_its_own_centre(void **state) {
    rig *r = *state;
    oracle_mesh floors = {0};
    for (int i = 0; i < 8; i++) {
        oracle_mesh floor = mesh_terrain(100, 2, 0);
        transform_mesh(&floor, pose_at(0, 0.01 * i, 0.013 * i));
        append_mesh(&floors, floor);
    }
    rig_show(r, rig_take_mesh(r, floors), pose_at(0, 0, 0));
    rig_flag(r, "occlusion", false);
    rig_elements(r, DETENT_ELEMENT_EDGE_CENTER);
    set_clip(&r->view, 0, dt_vec3(-1, 0, 0), 0.507);
    for (int i = 0; i < 8; i++) {
        detent_probe_desc desc = {.aim = rig_pixel(r, dt_vec3(0.507, 0.01 * i, 0.013 * i))};
        assert_hit(rig_probe_with(r, desc), DETENT_ELEMENT_EDGE_CENTER, 0.507, 0.01 * i, 0.013 * i);
    }
}

static void a_face_in_a_clip_plane_is_kept(void **state) {
    rig *r = *state;
    rig_floor(r);
    for (int sign = -1; sign <= 1; sign += 2) {
        set_clip(&r->view, 0, dt_vec3(0, sign, 0), 0);
        for (int i = 0; i < 20; i++) {
            assert_offers(r, DETENT_ELEMENT_FACE, 0.1 * i, 0, 0.07 * i);
        }
    }
}

static void a_views_ray_is_what_the_planes_leave(void **state) {
    rig *r = *state;
    detent_ray ray;
    rig_look_front(r);
    set_clip(&r->view, 0, dt_vec3(0, 0, -1), 1);
    set_clip(&r->view, 1, dt_vec3(0, 0, 1), 2);
    set_clip(&r->view, 2, dt_vec3(1, 0, 0), 3);
    assert_ok(detent_view_ray(&r->view, dt_vec2(500, 500), &ray));
    assert_near3(ray.origin, dt_vec3(0, 0, 1), 1e-9);
    assert_near(ray.max_distance, 3, 1e-9);
    assert_ok(detent_view_ray(&r->view, dt_vec2(100, 500), &ray));
    assert_true(ray.max_distance > 0 && ray.max_distance < 1e-300);
    set_clip(&r->view, 7, dt_vec3(0, NAN, 0), 0);
    assert_int_equal(detent_view_ray(&r->view, dt_vec2(0, 0), &ray), DETENT_ERROR_NOT_FINITE);
    set_clip(&r->view, 7, dt_vec3(0, 0, 0), 1);
    assert_int_equal(detent_view_ray(&r->view, dt_vec2(0, 0), &ray), DETENT_ERROR_VALUE);
}

static void a_side_holds_for_instances_rays_and_mirrors_but_not_children(void **state) {
    rig *r = *state;
    detent_object room;
    const detent_transform mirrored = pose_scaled(pose_at(0, 0, 0), -4, 4, 4);
    assert_ok(
        detent_object_add(r->scene,
                          &DETENT_DESC(detent_object_desc, .mesh = r->cube, .flags = DETENT_OBJECT_BACK_ONLY,
                                       .instances = &mirrored, .instance_count = 1),
                          &room));
    rig_child(r, room, r->cube, pose_at(0, 0, 0));
    assert_near(rig_cast(r, dt_vec3(1, 9, 1), dt_vec3(0, -1, 0), NULL).point.y, -2, 0);
    assert_near(rig_cast(r, dt_vec3(0.1, 9, 0.2), dt_vec3(0, -1, 0), NULL).point.y, 0.5, 0);
    assert_offers(r, DETENT_ELEMENT_FACE_CENTER, 0, -2, 0);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_FACE_CENTER, 0, 2, 0));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_VERTEX, 2, 2, 2));
    assert_ok(detent_object_set_flags(r->scene, room, DETENT_OBJECT_FRONT_ONLY));
    assert_near(rig_cast(r, dt_vec3(1, 9, 1), dt_vec3(0, -1, 0), NULL).point.y, 2, 0);
    assert_int_equal(
        detent_object_set_flags(r->scene, room, DETENT_OBJECT_FRONT_ONLY | DETENT_OBJECT_BACK_ONLY),
        DETENT_ERROR_VALUE);
}

/* Two squares side by side. The host moves vertex 0 to wherever the drag says, as a vertex editor does. */
/* However steep its triangles were, all of them then face up. */
static void a_terrain_that_is_scaled_flat_shows_all_of_its_front(void **state) {
    rig *r = *state;
    oracle_mesh hills = mesh_terrain(8, 4, 5);
    detent_object object = rig_show(r, rig_take_mesh(r, hills), pose_scaled(pose_at(0, 0, 0), 1, 0, 1));
    assert_ok(detent_object_set_flags(r->scene, object, DETENT_OBJECT_FRONT_ONLY));
    test_random random = {3};
    for (int i = 0; i < 40; i++) {
        detent_vec3 point = dt_with_component(random_vec3(&random, -1.9, 1.9), 1, 0);
        double rise = i % 2 ? 0.01 : -0.01;
        detent_vec3 back = {1, rise, 0.3};
        detent_ray_hit hit = rig_cast(r, dt_add(point, back), dt_negate(back), NULL);
        assert_int_equal(hit.object.id, rise > 0 ? object.id : 0);
    }
}

static void a_dragged_vertex_snaps_to_the_rest_of_its_mesh(void **state) {
    rig *r = *state;
    float positions[] = {0, 0, 0, 2, 0, 0, 4, 0, 0, 0, 2, 0, 2, 2, 0, 4, 2, 0};
    static const uint32_t indices[] = {0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4};
    detent_mesh mesh = rig_add_mesh(
        r,
        (detent_mesh_desc){.positions = positions, .vertex_count = 6, .indices = indices, .index_count = 12});
    rig_show(r, mesh, pose_at(0, 0, 0));
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_BOUNDS | DETENT_ELEMENT_FACE_CENTER |
                        DETENT_ELEMENT_EDGE);
    detent_vertex_list moving = {mesh, (const uint32_t[]){0}, 1};
    detent_filter filter = DETENT_DESC(detent_filter, .ignore_vertices = &moving, .ignore_vertices_count = 1);
    rig_begin(r, (detent_drag_desc){.point = &(detent_vec3){0, 0, 0},
                                    .pointer = rig_pixel(r, dt_vec3(0, 0, 0)),
                                    .filter = &filter});
    for (int step = 1; step <= 20; step++) {
        rig_point_at(r, -0.05 * step, -0.03 * step, 0);
        assert_element(r, DETENT_ELEMENT_NONE);
        positions[0] = (float)rig_status(r).translation.x;
        positions[1] = (float)rig_status(r).translation.y;
        assert_near((double)positions[0], -0.05 * step, 1e-6);
        assert_ok(detent_mesh_deform(r->scene, mesh, positions, 6, 0));
    }
    rig_point_at(r, 1.9, 0.1, 0);
    assert_near3(rig_status(r).translation, dt_vec3(2, 0, 0), 0);
}

static void only_faces_that_stay_offer_their_centres(void **state) {
    rig *r = *state;
    rig_cube(r, pose_scaled(pose_at(0, 0, 0), 4, 4, 4));
    rig_elements(r, DETENT_ELEMENT_FACE_CENTER);
    detent_probe_desc top = {.aim = rig_pixel(r, dt_vec3(0, 2, 0))};
    detent_probe_desc front = {.aim = rig_pixel(r, dt_vec3(0, 0, 2))};
    int top_lost = 0;
    int front_lost = 0;
    for (uint32_t vertex = 0; vertex < 24; vertex++) {
        detent_vertex_list moving = {r->cube, &vertex, 1};
        top.filter = front.filter =
            &DETENT_DESC(detent_filter, .ignore_vertices = &moving, .ignore_vertices_count = 1);
        top_lost += !dt_equal(rig_probe_with(r, top).point, dt_vec3(0, 2, 0));
        front_lost += !dt_equal(rig_probe_with(r, front).point, dt_vec3(0, 0, 2));
    }
    assert_true(top_lost == 4 && front_lost == 4);
}

static void what_is_cut_away_gives_no_guides(void **state) {
    rig *r = *state;
    detent_object moved = rig_cube(r, pose_at(0, 0, 0));
    rig_cube(r, pose_at(3, 3, 0));
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_GUIDE);
    for (int cut = 0; cut < 2; cut++) {
        set_clip(&r->view, 0, dt_vec3(0, -1, 0), cut ? 2.4 : 2.6);
        rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, moved, dt_vec3(0, 0, 0));
        rig_point_at(r, 2.9, 0, 0);
        assert_at(r, cut ? 2.9 : 3, 0, 0);
        rig_cancel(r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_are_brute_force),
        cmocka_unit_test(sides_are_brute_force),
        cmocka_unit_test(ignored_vertices_are_brute_force),
        RIG_TEST(a_cut_cube_has_four_corners_and_four_edges),
        RIG_TEST(a_cut_across_a_finely_cut_floor_is_one_edge),
        RIG_TEST(a_cut_runs_on_across_t_junctions),
        RIG_TEST(a_cut_near_the_end_of_long_strips_stops_at_each_crease),
        RIG_TEST(each_of_many_long_cuts_in_reach_has_its_own_centre),
        RIG_TEST(a_face_in_a_clip_plane_is_kept),
        RIG_TEST(a_views_ray_is_what_the_planes_leave),
        RIG_TEST(a_side_holds_for_instances_rays_and_mirrors_but_not_children),
        RIG_TEST(a_terrain_that_is_scaled_flat_shows_all_of_its_front),
        RIG_TEST(a_dragged_vertex_snaps_to_the_rest_of_its_mesh),
        RIG_TEST(what_is_cut_away_gives_no_guides),
        RIG_TEST(only_faces_that_stay_offer_their_centres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
