/* Intersections, arcs, tangents, volumes and whole edges: at known places, and against brute force. */
#include "support/probing.h"
#include "support/shapes.h"

#include <string.h>

static void edges_cross_each_other_and_pass_through_faces(void **state) {
    rig *r = *state;
    rig_cube(r, pose_scaled(pose_at(0, 0, 0), 8, 1, 0.5));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_INTERSECTION, 4, 0.5, 0.25));
    detent_object beam = rig_cube(r, pose_scaled(pose_at(0.75, 0, 0), 0.5, 1, 8));
    assert_offers(r, DETENT_ELEMENT_INTERSECTION, 1, 0.5, 0.25);
    rig_cube(r, pose_scaled(pose_at(-2, 0, 0), 0.2, 4, 0.2));
    assert_offers(r, DETENT_ELEMENT_INTERSECTION, -1.9, 0.5, 0.1);
    assert_ok(detent_object_remove(r->scene, beam));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_INTERSECTION, 1, 0.5, 0.25));
}

/* Of two lines that a scale of zero puts in one place, only one crosses the third, which is too short to
 * count. */
static void a_copy_that_is_scaled_flat_does_not_spoil_the_crossings_of_its_mesh(void **state) {
    rig *r = *state;
    for (int first = 0; first < 2; first++) {
        float z = (float)first;
        const float ends[] = {-2, 0, z, 2, 0, z, -2, 0, 1 - z, 2, 0, 1 - z, 0, -0.02f, 0, 0, 0.02f, 0};
        detent_mesh mesh = rig_add_mesh(
            r, (detent_mesh_desc){.topology = DETENT_LINES, .positions = ends, .vertex_count = 6});
        detent_object object = rig_show(r, mesh, pose_scaled(pose_at(0, 0, 0), 1, 1, 0));
        assert_offers(r, DETENT_ELEMENT_INTERSECTION, 0, 0, 0);
        detent_transform whole = pose_at(0, 0, 0);
        assert_ok(detent_object_set_transform(r->scene, object, &whole));
        assert_offers(r, DETENT_ELEMENT_INTERSECTION, 0, 0, 0);
        assert_ok(detent_object_remove(r->scene, object));
    }
}

/* Floats so far from their origin give the long line a tolerance of 0.1, which is far more than its box's
 * margin. */
static void a_short_edge_meets_a_long_one_within_the_long_ones_tolerance(void **state) {
    rig *r = *state;
    const float far[] = {0, 0, 995000, 0, 0, 1005000};
    const float near[] = {-1, 0.06f, 0, 1, 0.06f, 0};
    detent_mesh_desc desc = {.topology = DETENT_LINES, .positions = far, .vertex_count = 2};
    detent_object long_one = rig_show(r, rig_add_mesh(r, desc), pose_at(0, 0, -1e6));
    rig_show_lines(r, near, 2);
    assert_offers(r, DETENT_ELEMENT_INTERSECTION, 0, 0.06, 0);
    assert_ok(detent_object_remove(r->scene, long_one));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_INTERSECTION, 0, 0.06, 0));
}

#define BODIES 3

typedef struct tangle {
    oracle_mesh meshes[BODIES];
    oracle_body bodies[BODIES];
    detent_object objects[BODIES];
} tangle;

static void make_tangle(rig *r, tangle *t, test_random *random) {
    for (size_t i = 0; i < BODIES; i++) {
        t->meshes[i] = mesh_soup(random, 25, i ? 0.8 : 0.3);
        detent_transform pose = random_transform(random, 0.5);
        dt_affine world = detent__affine_from_transform(&pose);
        t->bodies[i] = (oracle_body){&t->meshes[i], detent__affine_to_mat4(&world)};
        t->objects[i] = rig_show(r, rig_add_mesh(r, mesh_desc(&t->meshes[i], false)), pose);
    }
}

static void clear_tangle(rig *r, tangle *t) {
    for (size_t i = 0; i < BODIES; i++) {
        assert_ok(detent_object_remove(r->scene, t->objects[i]));
        oracle_mesh_free(&t->meshes[i]);
    }
}

static void tangle_triangle(const tangle *t, size_t number, detent_vec3 at[3]) {
    for (size_t k = 0; k < 3; k++) {
        at[k] = oracle_corner(&t->bodies[number / 25], number % 25, k);
    }
}

typedef struct piercing {
    detent_vec3 point;
    bool visible;
} piercing;

/* Every edge against every triangle. An edge must be 8 pixels long, were it to face the viewer. */
static size_t list_piercings(const rig *r, const tangle *t, detent_vec3 eye, piercing *found) {
    size_t count = 0;
    detent_vec3 aside = dt_perpendicular(eye);
    for (size_t edge = 0; edge < (size_t)3 * 25 * BODIES; edge++) {
        detent_vec3 own[3];
        tangle_triangle(t, edge / 3, own);
        detent_vec3 along = dt_sub(own[(edge + 1) % 3], own[edge % 3]);
        for (size_t face = 0; face < (size_t)25 * BODIES; face++) {
            detent_vec3 at[3];
            double share;
            tangle_triangle(t, face, at);
            if (face == edge / 3 || !oracle_meets(own[edge % 3], along, at, &share) || share <= 0 ||
                share >= 1) {
                continue;
            }
            detent_vec3 point = dt_add_scaled(own[edge % 3], along, share);
            detent_vec2 span =
                dt_sub2(rig_pixel(r, dt_add_scaled(point, aside, dt_length(along))), rig_pixel(r, point));
            detent_ray sight = {.origin = eye, .direction = dt_sub(point, eye)};
            found[count] =
                (piercing){point, oracle_ray(t->bodies, BODIES, &sight, &(oracle_answer){0}) > 1 - 1e-6};
            count += dt_length2(span) >= 8;
        }
    }
    return count;
}

static void intersections_agree_with_brute_force(void **state) {
    rig *r = *state;
    test_random random = {21};
    static piercing found[(size_t)3 * 25 * BODIES * 25 * BODIES];
    int answers = 0;
    rig_elements(r, DETENT_ELEMENT_INTERSECTION);
    for (int round = 0; round < 12; round++) {
        tangle t;
        make_tangle(r, &t, &random);
        detent_vec3 eye = dt_scale(random_direction(&random), round % 4 ? 8 : 40);
        rig_look_from(r, eye);
        rig_flag(r, "occlusion", round % 2);
        rig_flag(r, "flat_edges", round % 3 == 0);
        size_t count = list_piercings(r, &t, eye, found);
        for (int ask = 0; ask < 60; ask++) {
            detent_vec2 aim = rig_pixel(r, random_vec3(&random, -1, 1));
            const piercing *best = NULL;
            double least = 16;
            for (const piercing *p = found; p < found + count; p++) {
                double distance = dt_length2(dt_sub2(rig_pixel(r, p->point), aim));
                if (distance <= least && (p->visible || round % 2 == 0)) {
                    least = distance;
                    best = p;
                }
            }
            rig_number(r, "radius", 16);
            detent_hit hit = rig_probe_with(r, (detent_probe_desc){.aim = aim});
            assert_int_equal(hit.element, best ? DETENT_ELEMENT_INTERSECTION : DETENT_ELEMENT_NONE);
            const piercing *same = found;
            while (best && same < found + count && dt_distance(same->point, hit.point) > 1e-9) {
                same++;
            }
            assert_true(!best || same < found + count);
            assert_near(hit.distance, best ? least : 0, 0.001); /* Within that, depth decides. */
            answers += best != NULL;
        }
        clear_tangle(r, &t);
    }
    assert_true(answers > 200);
}

static void volumes_agree_with_brute_force(void **state) {
    rig *r = *state;
    test_random random = {22};
    int answers = 0;
    rig_elements(r, DETENT_ELEMENT_VOLUME);
    for (int round = 0; round < 8; round++) {
        tangle t;
        make_tangle(r, &t, &random);
        rig_look_from(r, dt_scale(random_direction(&random), 8));
        for (int ask = 0; ask < 60; ask++) {
            detent_vec2 aim = rig_pixel(r, random_vec3(&random, -1, 1));
            detent_ray ray;
            oracle_answer in;
            oracle_answer out = {0};
            assert_ok(detent_view_ray(&r->view, aim, &ray));
            if (oracle_ray(t.bodies, BODIES, &ray, &in) < HUGE_VAL) {
                ray.origin = dt_add_scaled(in.point, ray.direction, 1e-6);
                oracle_ray(&t.bodies[in.body], 1, &ray, &out);
            }
            detent_hit hit = rig_probe_with(r, (detent_probe_desc){.aim = aim});
            assert_int_equal(hit.element, out.element ? DETENT_ELEMENT_VOLUME : DETENT_ELEMENT_NONE);
            assert_near3(hit.point, out.element ? dt_lerp(in.point, out.point, 0.5) : dt_vec3(0, 0, 0), 1e-9);
            answers += out.element != DETENT_ELEMENT_NONE;
        }
        clear_tangle(r, &t);
    }
    assert_true(answers > 60);
}

static void a_volume_beats_the_face_of_a_solid_but_not_of_a_sheet(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_cube(r, pose_scaled(pose_at(0, 0, 1), 2, 2, 3));
    rig_quad(r, (const float[12]){2, -1, 0, 4, -1, 0, 4, 1, 0, 2, 1, 0});
    assert_hit(rig_probe(r, DETENT_ELEMENT_VOLUME | DETENT_ELEMENT_FACE, 0.5, 0.2, 0), DETENT_ELEMENT_VOLUME,
               0.5, 0.2, 1);
    assert_hit(rig_probe(r, DETENT_ELEMENT_VOLUME | DETENT_ELEMENT_FACE, 3, 0.2, 0), DETENT_ELEMENT_FACE, 3,
               0.2, 0);
}

/* A polygon of 8 by 4 whose corners are rounded with radius 1, in `steps` edges each. */
static detent_object show_rounded_plate(rig *r, uint32_t steps) {
    oracle_mesh mesh = mesh_allocate(4 * (steps + (size_t)1), 0);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        size_t corner = i / (steps + 1);
        double turn = DT_PI / 2 * ((double)corner + (double)(i % (steps + 1)) / steps);
        mesh_put_vertex(&mesh, i,
                        dt_vec3((corner % 3 ? -3 : 3) + cos(turn), (corner < 2 ? 1 : -1) + sin(turn), 0));
    }
    detent_mesh plate = rig_add_mesh(r, (detent_mesh_desc){.topology = DETENT_POLYGONS,
                                                           .positions = mesh.positions,
                                                           .vertex_count = mesh.vertex_count,
                                                           .polygon_sizes = &(uint32_t){4 * (steps + 1)},
                                                           .polygon_count = 1});
    oracle_mesh_free(&mesh);
    return rig_show(r, plate, pose_at(0, 0, 0));
}

static void a_rounded_corner_has_a_centre_and_a_chamfer_has_none(void **state) {
    rig *r = *state;
    rig_look_front(r);
    const uint32_t steps[] = {1, 2, 3, 4, 16, 64};
    for (size_t i = 0; i < DT_COUNT(steps); i++) {
        detent_object plate = show_rounded_plate(r, steps[i]);
        if (steps[i] >= 3) {
            assert_offers(r, DETENT_ELEMENT_ARC_CENTER, -3, 1, 0);
            assert_hit(rig_probe(r, DETENT_ELEMENT_ARC_CENTER, 3.7, -1.7, 0), DETENT_ELEMENT_ARC_CENTER, 3,
                       -1, 0);
        } else {
            assert_no_hit(rig_probe(r, DETENT_ELEMENT_ARC_CENTER, 3.6, -1.6, 0));
        }
        assert_no_hit(rig_probe(r, DETENT_ELEMENT_ARC_CENTER, 0, 2, 0));
        assert_no_hit(rig_probe(r, DETENT_ELEMENT_CIRCLE_CENTER, 3, 1, 0));
        assert_ok(detent_object_remove(r->scene, plate));
    }
}

/* The distance in pixels from a point to the nearest edge of a ring's two rims. */
static double pixels_to_rims(const rig *r, const oracle_body *ring, detent_vec2 aim) {
    double least = HUGE_VAL;
    for (size_t t = 0; t < ring->mesh->triangle_count; t++) {
        detent_vec2 a = rig_pixel(r, oracle_corner(ring, t, t % 2 ? 0 : 1));
        detent_vec2 along = dt_sub2(rig_pixel(r, oracle_corner(ring, t, 2)), a);
        double share = dt_clamp(dt_dot2(dt_sub2(aim, a), along) / dt_dot2(along, along), 0, 1);
        least = dt_min(least, dt_length2(dt_sub2(dt_add2(a, dt_scale2(along, share)), aim)));
    }
    return least;
}

/* Tries the circle's points one by one for where the line from the base turns from one side to the other. */
static void assert_tangents(rig *r, const dt_affine *world, size_t kept, detent_vec3 own_base) {
    detent_vec3 base = dt_affine_point(world, own_base);
    double before = 0;
    rig_elements(r, DETENT_ELEMENT_TANGENT);
    for (size_t step = 0; step <= 4000; step++) {
        double turn = 2 * DT_PI * (double)step / 4000;
        detent_vec3 point = {cos(turn), sin(turn), 0};
        double side = dt_dot(dt_sub(own_base, point), point);
        double sides_on = 40 * (double)step / 4000;
        if (side * before < 0 && fabs(sides_on - (double)kept) > 0.02 && step > 2) {
            detent_vec3 expected = dt_affine_point(world, point);
            detent_hit hit =
                rig_probe_with(r, (detent_probe_desc){.aim = rig_pixel(r, expected), .base = base});
            assert_true((hit.element && dt_distance(hit.point, expected) < 0.004) ==
                        (sides_on < (double)kept));
        }
        before = side;
    }
}

static void arcs_and_tangents_agree_with_the_rings_that_made_them(void **state) {
    rig *r = *state;
    test_random random = {23};
    int answers = 0;
    rig_number(r, "radius", 16);
    for (int round = 0; round < 40; round++) {
        oracle_mesh ring = {0};
        size_t kept = round % 4 ? 3 + random_below(&random, 36) : 40;
        add_ring(&ring, 0.6, 1, 40, kept);
        add_rectangle(&ring, -0.01, -0.01, 0.01, 0.01, 0); /* So that the centre is within the bounds. */
        detent_transform pose = random_transform(&random, 1);
        dt_affine world = detent__affine_from_transform(&pose);
        detent_object object = rig_show(r, rig_add_mesh(r, mesh_desc(&ring, false)), pose);
        ring.triangle_count -= 2;
        for (int ask = 0; ask < 20; ask++) {
            detent_vec2 aim = rig_pixel(r, dt_add(pose.translation, random_vec3(&random, -1, 1)));
            double least =
                dt_min(pixels_to_rims(r, &(oracle_body){&ring, detent__affine_to_mat4(&world)}, aim),
                       dt_length2(dt_sub2(rig_pixel(r, pose.translation), aim)));
            rig_elements(r, DETENT_ELEMENT_ARC_CENTER);
            detent_hit hit = rig_probe_with(r, (detent_probe_desc){.aim = aim});
            assert_int_equal(hit.element, least <= 16 ? DETENT_ELEMENT_ARC_CENTER : DETENT_ELEMENT_NONE);
            if (hit.element) {
                assert_near3(hit.point, pose.translation, 1e-4);
                assert_near(hit.distance, least, 0.01);
                answers++;
            }
        }
        double heading = random_between(&random, 0, 2 * DT_PI);
        assert_tangents(r, &world, kept,
                        dt_scale(dt_vec3(cos(heading), sin(heading), 0), random_between(&random, 1.2, 5)));
        assert_ok(detent_object_remove(r->scene, object));
        oracle_mesh_free(&ring);
    }
    assert_true(answers > 150);
}

static void a_tangent_is_exact_and_needs_a_base_outside(void **state) {
    rig *r = *state;
    rig_look_front(r);
    oracle_mesh ring = {0};
    add_ring(&ring, 0.5, 3, 16, 16);
    rig_show(r, rig_take_mesh(r, ring), pose_at(0, 0, 0));
    rig_elements(r, DETENT_ELEMENT_TANGENT);
    detent_probe_desc desc = {.aim = rig_pixel(r, dt_vec3(1.85, 2.4, 0)), .base = {5, 0, 7}};
    assert_hit(rig_probe_with(r, desc), DETENT_ELEMENT_TANGENT, 1.8, 2.4, 0);
    desc.base.x = 2.9;
    assert_no_hit(rig_probe_with(r, desc));
}

static void a_rough_surface_has_no_arcs(void **state) {
    rig *r = *state;
    test_random random = {24};
    oracle_mesh rough = mesh_terrain(60, 6, 0);
    for (size_t i = 0; i < 3 * rough.vertex_count; i++) {
        rough.positions[i] += (float)random_between(&random, -0.015, 0.015);
    }
    rig_show(r, rig_take_mesh(r, rough), pose_at(0, 0, 0));
    rig_number(r, "radius", 1000);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_ARC_CENTER | DETENT_ELEMENT_CIRCLE_CENTER, 0, 0, 0));
}

/* A flat sheet of many cells has four middles with the setting and one for each piece without. */
static void a_cut_edge_has_one_middle(void **state) {
    rig *r = *state;
    test_random random = {25};
    for (int round = 0; round < 6; round++) {
        oracle_mesh sheet = mesh_terrain(round % 2 ? 40 : 5, 4, 0);
        detent_transform turn = pose_turned(pose_at(0, 0, 0), random_direction(&random), 20 * round);
        transform_mesh(&sheet, turn);
        mesh_shuffle(&sheet, &random);
        detent_object object = rig_show(r, rig_take_mesh(r, sheet), pose_at(0, 0, 0));
        for (int step = -4; step <= 4; step += 2) {
            detent_vec3 point = detent__quat_rotate(turn.rotation, dt_vec3(2, 0, 0.4 * step));
            rig_flag(r, "whole_edges", false);
            assert_int_equal(rig_probe(r, DETENT_ELEMENT_EDGE_CENTER, point.x, point.y, point.z).element,
                             DETENT_ELEMENT_EDGE_CENTER);
            rig_flag(r, "whole_edges", true);
            detent_hit hit = rig_probe(r, DETENT_ELEMENT_EDGE_CENTER, point.x, point.y, point.z);
            assert_int_equal(hit.element, step == 0 ? DETENT_ELEMENT_EDGE_CENTER : DETENT_ELEMENT_NONE);
            if (step == 0) {
                assert_near3(hit.point, point, 1e-6);
                assert_near(dt_distance(hit.edge[0], hit.edge[1]), 4, 1e-6);
            }
        }
        assert_ok(detent_object_remove(r->scene, object));
    }
}

static void a_drag_keeps_an_intersection_and_an_arc(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_show_lines(r, (const float[]){-2, 4, 0, 2, 4, 0, 0, 3, 0, 0, 5, 0, 0.2f, 3, 0, 0.2f, 5, 0}, 6);
    show_rounded_plate(r, 8);
    rig_elements(r, DETENT_ELEMENT_INTERSECTION | DETENT_ELEMENT_ARC_CENTER);
    rig_choice(r, "base", "origin");
    rig_number(r, "stickiness", 6);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_at(-6, -6, 0)), dt_vec3(-6, -6, 0));
    rig_point_at(r, 0, 4, 0);
    rig_point_at(r, 0.13, 4, 0);
    assert_at(r, 0, 4, 0);
    rig_point_at(r, 0.19, 4, 0);
    assert_near3(rig_translation(r), dt_vec3(0.2, 4, 0), 1e-6);
    rig_point_at(r, 3.7, 1.7, 0);
    rig_point_at(r, 3.9, 1.4, 0);
    assert_element(r, DETENT_ELEMENT_ARC_CENTER);
    assert_near3(rig_translation(r), dt_vec3(3, 1, 0), 1e-6);
}

static void what_the_host_does_not_show_has_no_precision_elements(void **state) {
    rig *r = *state;
    rig_look_front(r);
    oracle_mesh mesh = {0};
    add_rectangle(&mesh, -4, -1, 0, 1, 0);
    add_rectangle(&mesh, 0, -1, 4, 1, 0);
    add_rectangle(&mesh, 2, 0, 3, 4, 0);
    detent_mesh handle = rig_take_mesh(r, mesh);
    detent_object sheet = rig_show(r, handle, pose_at(0, 0, 0));
    rig_flag(r, "whole_edges", true);
    assert_offers(r, DETENT_ELEMENT_INTERSECTION, 2, 1, 0);
    assert_offers(r, DETENT_ELEMENT_EDGE_CENTER, 0, -1, 0);

    const uint32_t moving[] = {0, 10}; /* An end of the long edge, and one of the edge that crosses. */
    detent_filter filter =
        DETENT_DESC(detent_filter, .ignore_vertices = &(detent_vertex_list){handle, moving, 2},
                    .ignore_vertices_count = 1);
    rig_elements(r, DETENT_ELEMENT_INTERSECTION | DETENT_ELEMENT_EDGE_CENTER);
    assert_no_hit(
        rig_probe_with(r, (detent_probe_desc){.aim = rig_pixel(r, dt_vec3(2, 1, 0)), .filter = &filter}));
    assert_no_hit(
        rig_probe_with(r, (detent_probe_desc){.aim = rig_pixel(r, dt_vec3(0, -1, 0)), .filter = &filter}));

    assert_ok(detent_object_set_flags(r->scene, sheet, DETENT_OBJECT_FRONT_ONLY));
    assert_offers(r, DETENT_ELEMENT_INTERSECTION, 2, 1, 0);
    assert_offers(r, DETENT_ELEMENT_EDGE_CENTER, 0, -1, 0);
    assert_ok(detent_object_set_flags(r->scene, sheet, DETENT_OBJECT_BACK_ONLY));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_INTERSECTION, 2, 1, 0));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_EDGE_CENTER, 0, -1, 0));

    assert_ok(detent_object_set_flags(r->scene, sheet, 0));
    memcpy(r->view.clip_planes[0], (const double[4]){-1, 0, 0, 1}, sizeof r->view.clip_planes[0]);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_INTERSECTION, 2, 1, 0));
    assert_offers(r, DETENT_ELEMENT_EDGE_CENTER, 1, 0, 0); /* That of the cut. */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(edges_cross_each_other_and_pass_through_faces),
        RIG_TEST(a_copy_that_is_scaled_flat_does_not_spoil_the_crossings_of_its_mesh),
        RIG_TEST(a_short_edge_meets_a_long_one_within_the_long_ones_tolerance),
        RIG_TEST(intersections_agree_with_brute_force),
        RIG_TEST(volumes_agree_with_brute_force),
        RIG_TEST(a_volume_beats_the_face_of_a_solid_but_not_of_a_sheet),
        RIG_TEST(a_rounded_corner_has_a_centre_and_a_chamfer_has_none),
        RIG_TEST(arcs_and_tangents_agree_with_the_rings_that_made_them),
        RIG_TEST(a_tangent_is_exact_and_needs_a_base_outside),
        RIG_TEST(a_rough_surface_has_no_arcs),
        RIG_TEST(a_cut_edge_has_one_middle),
        RIG_TEST(what_the_host_does_not_show_has_no_precision_elements),
        RIG_TEST(a_drag_keeps_an_intersection_and_an_arc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
