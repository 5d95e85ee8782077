/* Input in which things coincide exactly, as they do in modular levels and never in random scenes. */
#include "support/probing.h"

#ifndef ROUNDS
#define ROUNDS 24
#endif
#define SIDE 5

/* Columns of unit blocks along Z, which the frame puts into the world. */
typedef struct blocks {
    int heights[SIDE][SIDE];
    detent_mat4 frame;
    double unit;
} blocks;

static detent_quat quarter_turns(test_random *random) {
    detent_quat turn = dt_quat_identity();
    for (int i = 0; i < 3; i++) {
        turn = dt_quat_multiply(turn,
                                detent__quat_from_axis(dt_axis(i), 90.0 * (double)random_below(random, 4)));
    }
    return turn;
}

static detent_object stack_blocks(rig *r, blocks *b, test_random *random, detent_transform pose) {
    detent_object root = rig_show(r, (detent_mesh){0}, pose);
    b->frame = detent_mat4_from_transform(pose);
    b->unit = pose.scale.x;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        int y = i / SIDE;
        b->heights[x][y] = 1 + (int)random_below(random, 3);
        for (int z = 0; z < b->heights[x][y]; z++) {
            detent_transform block = {{x + 0.5, y + 0.5, z + 0.5}, quarter_turns(random), {1, 1, 1}};
            block.scale.y = random_below(random, 2) ? 1 : -1;
            rig_child(r, root, r->cube, block);
        }
    }
    return root;
}

/* Of the highest column that has the point under it or on its border. */
static double top_at(const blocks *b, double x, double y) {
    int top = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE;
        int row = i / SIDE;
        bool under = x >= column && x <= column + 1 && y >= row && y <= row + 1;
        top = under && b->heights[column][row] > top ? b->heights[column][row] : top;
    }
    return top;
}

static detent_vec3 in_world(const blocks *b, double x, double y, double z) {
    return detent_mat4_point(b->frame, dt_vec3(x, y, z));
}

static detent_vec3 world_axis(const blocks *b, size_t axis) {
    const double *m = &b->frame.m[4 * axis];
    return dt_normalize(dt_vec3(m[0], m[1], m[2]));
}

static void look_down_on(rig *r, const blocks *b) {
    detent_camera camera = DETENT_DESC(
        detent_camera, .eye = in_world(b, 2, 2, 20), .target = in_world(b, 2, 2, 0), .up = world_axis(b, 1),
        .ortho_height = 8 * b->unit, .near_plane = b->unit, .width = 800, .height = 800);
    assert_ok(detent_view_from_camera(&camera, &r->view));
}

static void assert_on_top(rig *r, const blocks *b, detent_element element, double x, double y) {
    detent_vec3 top = in_world(b, x, y, top_at(b, x, y));
    rig_elements(r, element);
    detent_hit hit = rig_probe_with(r, (detent_probe_desc){.aim = rig_pixel(r, top)});
    assert_int_equal(hit.element, element);
    assert_near3(hit.point, top, 1e-6 * b->unit);
    if (element == DETENT_ELEMENT_FACE) {
        assert_near3(hit.normal, world_axis(b, 2), 1e-6);
    }
}

static void blocks_seen_along_an_axis_offer_their_tops(void **state) {
    static const double units[] = {1, 0.1, 1e-9, 3e7};
    rig *r = *state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        test_random random = {seed};
        double unit = units[seed % 4];
        detent_transform pose = {dt_scale(random_vec3(&random, -1, 1), seed / 4 % 2 ? 1e5 * unit : 0),
                                 quarter_turns(&random),
                                 {unit, unit, unit}};
        pose = seed / 8 % 3 == 2 ? pose_turned(pose, dt_normalize(random_vec3(&random, -1, 1)), 37) : pose;
        blocks b;
        detent_object root = stack_blocks(r, &b, &random, pose);
        look_down_on(r, &b);
        for (int i = 0; i < 20; i++) {
            double x = (double)random_below(&random, SIDE + 1);
            double y = (double)random_below(&random, SIDE);
            assert_on_top(r, &b, DETENT_ELEMENT_VERTEX, x, y);
            assert_on_top(r, &b, DETENT_ELEMENT_BOUNDS, x, y);
            assert_on_top(r, &b, DETENT_ELEMENT_EDGE_CENTER, x, y + 0.5);
            assert_on_top(r, &b, DETENT_ELEMENT_EDGE, x, y + 0.25);
            assert_on_top(r, &b, DETENT_ELEMENT_EDGE, x, y);
            assert_on_top(r, &b, DETENT_ELEMENT_FACE, x, y + 0.25);
            assert_on_top(r, &b, DETENT_ELEMENT_FACE, x, y);
        }
        assert_ok(detent_object_remove(r->scene, root));
    }
}

/* The outline of a bar chart, with every whole point on it a corner, and some of them given twice. */
static uint32_t outline_of_bars(test_random *random, const int heights[SIDE], float (*corners)[3]) {
    uint32_t count = 0;
    int y = 0;
    for (int step = 0; step <= 2 * SIDE; step++) {
        int x = step <= SIDE ? step : 2 * SIDE - step;
        int goal = step < SIDE ? heights[step] : 0;
        for (bool arrived = false; !arrived; y += (goal > y) - (goal < y)) {
            arrived = y == goal;
            for (size_t copies = 1 + random_below(random, 2); copies > 0; copies--, count++) {
                corners[count][0] = (float)x;
                corners[count][1] = (float)y;
            }
        }
    }
    return count;
}

static void repeated_and_collinear_corners_do_not_change_a_polygon(void **state) {
    rig *r = *state;
    for (uint64_t seed = 0; seed < 20 * (uint64_t)ROUNDS; seed++) {
        test_random random = {seed};
        int heights[SIDE];
        for (int x = 0; x < SIDE; x++) {
            heights[x] = 1 + (int)random_below(&random, 3);
        }
        float corners[80][3] = {{0}};
        uint32_t indices[80];
        uint32_t count = outline_of_bars(&random, heights, corners);
        for (uint32_t i = 0; i < count; i++) {
            indices[i] = (uint32_t)((seed + (seed % 2 ? i : count - i)) % count);
        }
        detent_mesh mesh = rig_add_mesh(r, (detent_mesh_desc){.topology = DETENT_POLYGONS,
                                                              .positions = corners,
                                                              .vertex_count = count,
                                                              .indices = indices,
                                                              .index_count = count,
                                                              .polygon_sizes = &count,
                                                              .polygon_count = 1});
        detent_object object = rig_show(r, mesh, pose_at(0, 0, 0));
        for (int i = 0; i < 60; i++) {
            detent_vec3 p = {random_between(&random, 0, SIDE), random_between(&random, 0, 3), 1};
            assert_int_equal(rig_cast(r, p, dt_vec3(0, 0, -1), NULL).object.id != 0, p.y < heights[(int)p.x]);
        }
        assert_ok(detent_object_remove(r->scene, object));
    }
}

static void offered_faces_compete_by_depth_anywhere_in_reach(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_FACE);
    const detent_offer offers[] = {{DETENT_ELEMENT_FACE, 1, {0.1, 0, 1}, {0, 0, 1}},
                                   {DETENT_ELEMENT_FACE, 2, {0, 0.1, 2}, {0, 0, 1}},
                                   {DETENT_ELEMENT_FACE, 3, {1, 0, 3}, {0, 0, 1}}};
    detent_probe_desc desc = {.aim = {500, 500}, .offers = offers, .offer_count = DT_COUNT(offers)};
    assert_int_equal(rig_probe_with(r, desc).host_id, 2);
    rig_cube(r, pose_at(0, 0, 0));
    assert_int_equal(rig_probe_with(r, desc).host_id, 2);
}

static void a_mesh_of_nothing_answers_nothing(void **state) {
    rig *r = *state;
    rig_look_front(r);
    const uint8_t air = 0;
    rig_show(r, rig_add_mesh(r, (detent_mesh_desc){0}), pose_at(0, 0, 0));
    rig_show(
        r,
        rig_add_mesh(r, (detent_mesh_desc){.topology = DETENT_VOXELS, .voxels = &air, .counts = {1, 1, 1}}),
        pose_at(0, 0, 0));
    assert_int_equal(rig_cast(r, dt_axis(2), dt_vec3(0, 0, -1), NULL).object.id, 0);
    for (size_t rank = 0; detent_element_at(rank); rank++) {
        detent_element element = detent_element_at(rank);
        assert_int_equal(rig_probe(r, element, 0, 0, 0).element, element & DETENT_ELEMENT_ORIGIN);
    }
}

static void a_socket_keeps_its_rotation_on_an_object_scaled_flat(void **state) {
    rig *r = *state;
    assert_ok(detent_mesh_set_sockets(r->scene, r->cube, &(detent_socket){NULL, {0, 0, 0}, {0, 0, 0, 1}}, 1));
    detent_transform pose = pose_turned(pose_at(0, 0, 0), dt_normalize(dt_vec3(1, 2, 3)), 70);
    detent_object object = rig_cube(r, pose);
    for (int lost = 0; lost < 3; lost++) {
        pose.scale = dt_with_component(dt_vec3(2, 3, 4), lost, 0);
        assert_ok(detent_object_set_transform(r->scene, object, &pose));
        detent_hit hit = rig_probe(r, DETENT_ELEMENT_SOCKET, 0, 0, 0);
        assert_near(fabs(dt_quat_dot(hit.rotation, pose.rotation)), 1, 1e-12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(blocks_seen_along_an_axis_offer_their_tops),
        RIG_TEST(repeated_and_collinear_corners_do_not_change_a_polygon),
        RIG_TEST(offered_faces_compete_by_depth_anywhere_in_reach),
        RIG_TEST(a_mesh_of_nothing_answers_nothing),
        RIG_TEST(a_socket_keeps_its_rotation_on_an_object_scaled_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
