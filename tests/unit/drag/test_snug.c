/* Drop to floor and slide to touch among concave pieces that fit into each other, against counting cells. */
#include "support/probing.h"
#include "support/shapes.h"

enum {
    SIDE = 5,
    CELLS = SIDE * SIDE * SIDE,
    MOVER = 1,
    FAR = 8 /* How far a slide is asked to go. */
};

/* Which piece fills each cell of a block that stands on the floor, or 0. */
typedef struct block {
    int cells[CELLS];
} block;

static detent_vec3 corner_of(int cell) {
    int row = cell / SIDE;
    int layer = row / SIDE;
    return dt_vec3(cell % SIDE, row % SIDE, layer);
}

/* -1 outside the block. */
static int cell_at(detent_vec3 corner) {
    bool inside = dt_largest(dt_sub(corner, dt_vec3(2, 2, 2))) < 2.5;
    return inside ? (int)lround(corner.x + SIDE * (corner.y + SIDE * corner.z)) : -1;
}

static int piece_at(const block *b, detent_vec3 corner) {
    return cell_at(corner) < 0 ? 0 : b->cells[cell_at(corner)];
}

static void grow_piece(block *b, int piece, test_random *random) {
    int cell;
    do {
        cell = (int)random_below(random, CELLS);
    } while (b->cells[cell]);
    for (int step = 0; step < 40; step++) {
        b->cells[cell] = piece;
        int way = (int)random_below(random, 6);
        int next = cell_at(dt_add_scaled(corner_of(cell), dt_axis(way / 2), way % 2 ? 1 : -1));
        cell = next >= 0 && (b->cells[next] == 0 || b->cells[next] == piece) ? next : cell;
    }
}

/* One quad for each side of a cell that the piece does not go on from. */
static detent_object show_piece(rig *r, const block *b, int piece) {
    oracle_mesh mesh = {0};
    for (int i = 0; i < 6 * CELLS; i++) {
        int side = i % 6;
        detent_vec3 corner = corner_of(i / 6);
        detent_transform pose =
            pose_turned(pose_at(0, 0, 0), dt_axis(side < 4 ? 0 : 2), side < 4 ? 90 * side : 180 * side - 630);
        detent_vec3 out = detent__quat_rotate(pose.rotation, dt_axis(1));
        if (b->cells[i / 6] == piece && piece_at(b, dt_add(corner, out)) != piece) {
            oracle_mesh quad = mesh_terrain(1, 1, 0);
            pose.translation = dt_add_scaled(dt_add(corner, dt_vec3(0.5, 0.5, 0.5)), out, 0.5);
            transform_mesh(&quad, pose);
            append_mesh(&mesh, quad);
        }
    }
    return rig_show(r, rig_take_mesh(r, mesh), pose_at(0, 0, 0));
}

static int free_steps(const block *b, detent_vec3 direction) {
    for (int i = 0; i < FAR * CELLS; i++) {
        int steps = i / CELLS;
        detent_vec3 to = dt_add_scaled(corner_of(i % CELLS), direction, steps + 1);
        if (b->cells[i % CELLS] == MOVER && (piece_at(b, to) > MOVER || to.y < 0)) {
            return steps;
        }
    }
    return FAR;
}

static double drop_by(rig *r, detent_object object) {
    rig_begin(r, (detent_drag_desc){.operation = DETENT_DROP, .objects = &object, .object_count = 1});
    double way = -rig_status(r).translation.y;
    rig_cancel(r);
    return way;
}

static double slide_by(rig *r, detent_object object, double sign) {
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, object, dt_vec3(0, 0, 0));
    rig_point_at(r, FAR * sign, 0, 0);
    double way = rig_status(r).translation.x * sign;
    rig_cancel(r);
    return way;
}

static void pieces_that_only_touch_stop_each_other_and_lift_nothing(void **state) {
    rig *r = *state;
    test_random random = {1};
    rig_floor(r);
    rig_look_front(r);
    rig_elements(r, 0);
    rig_flag(r, "slide_to_touch", true);
    int wrong_drops = 0, wrong_slides = 0;
    for (int round = 0; round < 100; round++) {
        block b = {{0}};
        detent_object pieces[3];
        for (int i = 0; i < 3; i++) {
            grow_piece(&b, MOVER + i, &random);
            pieces[i] = show_piece(r, &b, MOVER + i);
        }
        double sign = round % 2 ? 1 : -1;
        wrong_drops += fabs(drop_by(r, pieces[0]) - free_steps(&b, dt_vec3(0, -1, 0))) > 1e-9;
        wrong_slides += fabs(slide_by(r, pieces[0], sign) - free_steps(&b, dt_vec3(sign, 0, 0))) > 1e-9;
        assert_ok(detent_objects_remove(r->scene, pieces, 3));
    }
    assert_int_equal(wrong_drops, 0);
    assert_int_equal(wrong_slides, 0);
}

/* No triangle of either cuts one of the other. */
static void a_post_is_sunk_in_a_floor_that_it_crosses_along_edges_of_both(void **state) {
    rig *r = *state;
    rig_show(r, rig_take_mesh(r, mesh_terrain(16, 16, 0)), pose_at(0, 1, 0));
    block b = {{0}};
    for (int y = 0; y < 4; y++) {
        b.cells[cell_at(dt_vec3(2, y, 2))] = MOVER;
    }
    assert_near(drop_by(r, show_piece(r, &b, MOVER)), -1, 1e-9);
}

/* `foot` is the middle of its underside. */
static void add_box(oracle_mesh *mesh, detent_vec3 foot, detent_vec3 sides) {
    oracle_mesh box = mesh_cube();
    transform_mesh(&box,
                   pose_scaled(pose_at(foot.x, foot.y + sides.y / 2, foot.z), sides.x, sides.y, sides.z));
    append_mesh(mesh, box);
}

static double share(test_random *random) {
    return (1 + (double)random_below(random, 15)) / 16;
}

static void begin_slides(rig *r) {
    rig_look_front(r);
    rig_elements(r, 0);
    rig_flag(r, "slide_to_touch", true);
}

/* The line through a contact meets two surfaces of it, as it would from its front. */
static void a_piece_of_two_boxes_is_pulled_off_a_wall(void **state) {
    rig *r = *state;
    test_random random = {2};
    begin_slides(r);
    rig_cube(r, pose_scaled(pose_at(-0.5, 0, 0), 1, 9, 9));
    for (int round = 0; round < 20; round++) {
        double depth = share(&random);
        oracle_mesh mesh = {0};
        add_box(&mesh, dt_vec3(depth / 2, 0, 0), dt_vec3(depth, share(&random), share(&random)));
        add_box(&mesh, dt_vec3(depth + 0.5, -1, 0), dt_vec3(1, 3, 3));
        detent_object piece = rig_show(r, rig_take_mesh(r, mesh), pose_at(0, 0, 0));
        assert_near(slide_by(r, piece, 1), FAR, 1e-9);
        assert_near(slide_by(r, piece, -1), 0, 1e-9);
        assert_ok(detent_object_remove(r->scene, piece));
    }
}

/* The post of each goes through the foot of the other. */
static void a_duplicate_is_not_sunk_in_its_original(void **state) {
    rig *r = *state;
    test_random random = {3};
    begin_slides(r);
    rig_floor(r);
    rig_cube(r, pose_scaled(pose_at(3.5, 0.25, 0), 1, 0.5, 9));
    for (int round = 0; round < 20; round++) {
        oracle_mesh mesh = {0};
        add_box(&mesh, dt_vec3(0, 0, 0), dt_vec3(4, share(&random), 4));
        add_box(&mesh, dt_vec3(0, 0, 0), dt_vec3(share(&random), 2, share(&random)));
        detent_mesh shared = rig_take_mesh(r, mesh);
        detent_object pair[2] = {rig_show(r, shared, pose_at(0, 0, 0)),
                                 rig_show(r, shared, pose_at(0, 0, 0))};
        assert_near(drop_by(r, pair[1]), 0, 1e-9);
        assert_near(slide_by(r, pair[1], 1), 1, 1e-9);
        assert_ok(detent_objects_remove(r->scene, pair, 2));
    }
}

/* The floor, the skirting and the load are one mesh. */
static void a_neighbor_does_not_lift_a_piece_that_bears_a_load(void **state) {
    rig *r = *state;
    test_random random = {4};
    detent_object piece = rig_cube(r, pose_at(0, 0.5, 0));
    for (int round = 0; round < 20; round++) {
        oracle_mesh mesh = {0};
        add_box(&mesh, dt_vec3(0, -1, 0), dt_vec3(20, 1, 20));
        add_box(&mesh, dt_vec3(1 - share(&random) / 50, 0, 0), dt_vec3(1, 0.4, 9));
        add_box(&mesh, dt_vec3(0, 1, 0), dt_vec3(share(&random), 2, share(&random)));
        detent_object level = rig_show(r, rig_take_mesh(r, mesh), pose_at(0, 0, 0));
        assert_near(drop_by(r, piece), 0, 1e-6);
        assert_ok(detent_object_remove(r->scene, level));
    }
}

/* Its middle is below the top of the post. */
static void a_tile_without_an_underside_stays_on_a_post(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_cube(r, pose_scaled(pose_at(0, 1, 0), 1, 2, 1));
    oracle_mesh mesh = mesh_terrain(4, 4, 0);
    add_box(&mesh, dt_vec3(2, -0.25, 0), dt_vec3(0.25, 0.25, 4));
    assert_near(drop_by(r, rig_show(r, rig_take_mesh(r, mesh), pose_at(0, 2, 0))), 0, 1e-9);
}

/* The corner is 0.00006 too long, as in a kit that was rounded on export. */
static void a_wall_drops_past_a_ledge_that_is_a_hair_too_long(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_cube(r, pose_scaled(pose_at(-2.99994, 0.25, 0), 2, 0.5, 1));
    assert_near(drop_by(r, rig_cube(r, pose_scaled(pose_at(0, 3, 0), 4, 4, 1))), 1, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(pieces_that_only_touch_stop_each_other_and_lift_nothing),
        RIG_TEST(a_post_is_sunk_in_a_floor_that_it_crosses_along_edges_of_both),
        RIG_TEST(a_piece_of_two_boxes_is_pulled_off_a_wall),
        RIG_TEST(a_duplicate_is_not_sunk_in_its_original),
        RIG_TEST(a_neighbor_does_not_lift_a_piece_that_bears_a_load),
        RIG_TEST(a_wall_drops_past_a_ledge_that_is_a_hair_too_long),
        RIG_TEST(a_tile_without_an_underside_stays_on_a_post),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
