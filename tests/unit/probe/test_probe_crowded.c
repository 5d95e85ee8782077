/* The probe against brute force where much is hidden or thin, so that the depth buffer and the rods are at
 * work. */
#include "probe/occlusion.h"
#include "support/probing.h"
#include "support/random_world.h"
#include "support/sets.h"

#include <stdlib.h>

#ifndef QUERIES
#define QUERIES 12
#endif

typedef struct crowd {
    test_set set;
    random_world world; /* Only its scene, scratch and settings. */
    detent_object *objects;
    test_random random;
} crowd;

static void begin_crowd(crowd *c, set_kind kind, double share) {
    *c = (crowd){.set = set_create(kind, share), .random = {kind}};
    c->objects = must_allocate(c->set.body_count, sizeof *c->objects);
    assert_ok(set_to_scene(&c->set, NULL, true, c->objects, &c->world.scene));
    assert_ok(detent_scratch_create(NULL, &c->world.scratch));
    assert_ok(detent_settings_create(NULL, &c->world.settings));
}

static void end_crowd(crowd *c) {
    random_world_destroy(&c->world);
    free(c->objects);
    set_destroy(&c->set);
}

/* From about where the set's camera is, toward some vertex, which is most often a hidden one. */
static oracle_query crowded_query(crowd *c) {
    static const uint32_t kinds[] = {
        DETENT_ELEMENT_VERTEX,        DETENT_ELEMENT_VERTEX,
        DETENT_ELEMENT_EDGE,          DETENT_ELEMENT_EDGE_CENTER,
        DETENT_ELEMENT_PERPENDICULAR, DETENT_ELEMENT_BOUNDS | DETENT_ELEMENT_FACE};
    test_random *random = &c->random;
    const oracle_body *body = &c->set.bodies[random_below(random, c->set.body_count)];
    oracle_query query = {
        .bodies = c->set.bodies, .body_count = c->set.body_count, .view = DETENT_INIT(detent_view)};
    query.base = oracle_corner(body, random_below(random, body->mesh->triangle_count), 0);
    query.base = dt_add(query.base, random_vec3(random, -0.1, 0.1));
    detent_camera camera = DETENT_DESC(detent_camera, .width = 900, .height = 600);
    camera.eye = dt_add(c->set.eye, random_vec3(random, -0.4, 0.4));
    double distance = dt_distance(camera.eye, query.base);
    camera.target = dt_add(query.base, random_vec3(random, -0.2 * distance, 0.2 * distance));
    camera.ortho_height = random_below(random, 4) ? 0 : distance;
    camera.near_plane = random_below(random, 4) ? 0.1 : random_between(random, 0.1, 0.8 * distance);
    assert_ok(detent_view_from_camera(&camera, &query.view));
    assert_ok(detent_view_project(&query.view, query.base, &query.aim, NULL));
    query.radius = random_between(random, 3, 12);
    query.elements = kinds[random_below(random, DT_COUNT(kinds))];
    return query;
}

static void assert_crowd_agrees(crowd *c, int queries) {
    int answers = 0;
    for (int i = 0; i < queries || (answers == 0 && i < 4 * queries); i++) {
        oracle_query query = crowded_query(c);
        oracle_answer expected = oracle_probe(&query);
        detent_hit hit;
        assert_ok(random_world_probe(&c->world, &query, NULL, NULL, &hit));
        assert_int_equal(hit.element, expected.element);
        assert_near3(hit.point, expected.point, 1e-7);
        answers += hit.element != DETENT_ELEMENT_NONE;
    }
    assert_true(answers > 0);
}

static void every_set_is_brute_force(void **state) {
    (void)state;
    for (int kind = 0; kind < SET_KINDS; kind++) {
        crowd c;
        begin_crowd(&c, (set_kind)kind, kind == SET_STREET ? 0.002 : 0.01);
        assert_crowd_agrees(&c, QUERIES);
        end_crowd(&c);
    }
}

static void bent_pipes_leave_their_rods(void **state) {
    (void)state;
    crowd c;
    begin_crowd(&c, SET_PIPES, 0.01);
    assert_ok(detent_scene_prepare(c.world.scene, 0, NULL));
    oracle_mesh *mesh = c.set.meshes;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        mesh->positions[3 * v + 1] += 2 * sinf(mesh->positions[3 * v]);
    }
    oracle_mesh_measure(mesh);
    detent_object_info info = DETENT_INIT(detent_object_info);
    assert_ok(detent_object_get(c.world.scene, c.objects[0], &info));
    assert_ok(detent_mesh_deform(c.world.scene, info.mesh, mesh->positions, mesh->vertex_count, 0));
    assert_crowd_agrees(&c, QUERIES);
    end_crowd(&c);
}

/* Points just before and behind the surfaces in reach. Returns how many the buffer hid. */
static int assert_buffer_is_safe(crowd *c, const oracle_query *query) {
    dt_view view;
    assert_ok(detent__view_init(&view, &query->view));
    detent_settings settings = {.radius = query->radius, .occlusion = true, .project_from_view = true};
    dt_probe probe = {c->world.scene, c->world.scratch, &view, &settings, .aim = query->aim};
    dt_sight sight;
    detent__sight_begin(&sight, &probe)->searched = 100000; /* As if it had searched for long. */
    int hidden = 0;
    for (int i = 0; i < 300 && dt_sight_culls(&sight); i++) {
        detent_vec3 draw = random_vec3(&c->random, -1, 1);
        detent_vec2 offset = dt_scale2(dt_vec2(draw.x, draw.y), 0.7 * query->radius);
        dt_ray ray = detent__view_ray(&view, dt_add2(query->aim, offset));
        dt_target first;
        bool hit = detent__probe_ray(probe.scene, probe.scratch, NULL, &ray, HUGE_VAL, &first);
        double distance = hit ? first.hit.distance * (1 + (i % 2 ? -1e-7 : 0.1 * fabs(draw.z))) : 1e4;
        detent_vec3 point = dt_add_scaled(ray.origin, ray.direction, distance);
        if (detent__sight_hides_point(&sight, point, 0, query->radius)) {
            assert_true(detent__sight_hides(&sight, point, 0, DT_NONE));
            hidden++;
        }
    }
    return hidden;
}

/* A clip plane through the first surface under the aim. */
static void cut_in_sight(crowd *c, oracle_query *query) {
    detent_ray ray;
    detent_ray_hit hit = DETENT_INIT(detent_ray_hit);
    assert_ok(detent_view_ray(&query->view, query->aim, &ray));
    assert_ok(detent_ray_closest(c->world.scene, c->world.scratch, &ray, NULL, &hit));
    detent_vec3 normal = random_vec3(&c->random, -1, 1);
    double *row = query->view.clip_planes[0];
    row[0] = normal.x;
    row[1] = normal.y;
    row[2] = normal.z;
    row[3] = -dt_dot(normal, hit.point);
}

static void the_buffer_hides_only_what_a_line_of_sight_does(void **state) {
    (void)state;
    for (int kind = 0; kind < SET_POINTS; kind++) {
        crowd c;
        int hidden = 0;
        begin_crowd(&c, (set_kind)kind, 0.01);
        for (int i = 0; i < 4 * QUERIES; i++) {
            oracle_query query = crowded_query(&c);
            if (i % 3 == 0) {
                cut_in_sight(&c, &query);
            }
            hidden += assert_buffer_is_safe(&c, &query);
        }
        assert_true(hidden > 40 * QUERIES);
        end_crowd(&c);
    }
}

/* Small boxes within 5 cm of the ground, 150 to 300 m away. Returns the share of those under it that it hid.
 */
static double assert_ground_is_safe(rig *r, detent_scratch *scratch, test_random *random, bool orthographic) {
    detent_vec3 target = {random_between(random, -50, 50), 0, random_between(random, -50, 50)};
    detent_vec3 eye = dt_add(target, dt_vec3(random_between(random, -200, 200), 3, 150));
    detent_view host_view = DETENT_INIT(detent_view);
    assert_ok(detent_view_from_camera(&DETENT_DESC(detent_camera, .eye = eye, .target = target, .width = 900,
                                                   .height = 600, .ortho_height = orthographic ? 100 : 0),
                                      &host_view));
    dt_view view;
    assert_ok(detent__view_init(&view, &host_view));
    detent_settings settings = {.radius = 12, .occlusion = true, .project_from_view = true};
    dt_probe probe = {r->scene, scratch, &view, &settings, .aim = {450, 300}};
    dt_sight sight;
    detent__sight_begin(&sight, &probe)->searched = 100000;
    int buried = 0, hidden = 0;
    for (int i = 0; i < 300 && dt_sight_culls(&sight); i++) {
        detent_vec3 point = dt_add(target, dt_mul(random_vec3(random, -1, 1), dt_vec3(1, 0.05, 1)));
        detent_box box = dt_box_grown((detent_box){point, point}, i % 2 ? 0.005 : 0);
        bool is_buried = true;
        for (int corner = 0; corner < 8; corner++) {
            is_buried &= detent__sight_hides(&sight, dt_box_corner(box, corner), 0, DT_NONE);
        }
        bool hides = i % 2 ? detent__sight_hides_box(&sight, box, 0, 12)
                           : detent__sight_hides_point(&sight, point, 0, 12);
        assert_true(is_buried || !hides);
        buried += is_buried;
        hidden += hides;
    }
    return hidden / dt_max(buried, 1);
}

static void what_is_just_under_distant_ground_is_hidden(void **state) {
    rig *r = *state;
    test_random random = {7};
    detent_scratch *scratch;
    assert_ok(detent_scratch_create(NULL, &scratch));
    for (int bumpy = 0; bumpy < 2; bumpy++) {
        detent_object ground = rig_show(
            r, rig_take_mesh(r, mesh_terrain(bumpy ? 40 : 3, 1000, 0.002 * bumpy)), pose_at(0, 0, 0));
        double share = 0;
        for (int i = 0; i < 40; i++) {
            share += assert_ground_is_safe(r, scratch, &random, i % 4 == 0) / 40;
        }
        assert_true(bumpy || share > 0.7);
        assert_ok(detent_object_remove(r->scene, ground));
    }
    detent_scratch_destroy(scratch);
}

/* The wall hides hundreds of origins that are nearer to the aim, but not that of its parent. */
static void a_drawn_surface_spares_the_origins_above_it(void **state) {
    rig *r = *state;
    rig_look_front(r);
    detent_object parent = rig_child(r, (detent_object){0}, (detent_mesh){0}, pose_at(0.15, 0, -3));
    rig_child(r, parent, r->cube, pose_scaled(pose_at(2, 0, 4), 9, 9, 1));
    test_random random = {1};
    for (int i = 0; i < 900; i++) {
        detent_vec3 p = random_vec3(&random, -0.1, 0.1);
        rig_child(r, (detent_object){0}, (detent_mesh){0}, pose_at(p.x, p.y, p.z - 3));
    }
    assert_hit(rig_probe(r, DETENT_ELEMENT_ORIGIN, 0, 0, 0), DETENT_ELEMENT_ORIGIN, 0.15, 0, -3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_set_is_brute_force),
        cmocka_unit_test(bent_pipes_leave_their_rods),
        cmocka_unit_test(the_buffer_hides_only_what_a_line_of_sight_does),
        RIG_TEST(what_is_just_under_distant_ground_is_hidden),
        RIG_TEST(a_drawn_surface_spares_the_origins_above_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
