/* Drop to floor and slide to touch where the selection starts sunk in something, and on large selections. */
#include "support/probing.h"
#include "support/shapes.h"

#include <string.h>

static void drop(rig *r, const detent_object *objects, size_t count) {
    rig_begin(r, (detent_drag_desc){.operation = DETENT_DROP, .objects = objects, .object_count = count});
    rig_commit(r);
}

static detent_box bounds_of(const rig *r, detent_object object) {
    detent_box box;
    assert_ok(detent_objects_bounds(r->scene, &object, 1, &box));
    return box;
}

/* How far a slide along X gets of the 8 units, either way, that the pointer asks for. */
static double slide(rig *r, detent_object object, double sign) {
    detent_vec3 pivot;
    assert_ok(detent_drag_pivot(
        r->context, &DETENT_DESC(detent_drag_desc, .objects = &object, .object_count = 1), &pivot, NULL));
    rig_look_from(r, dt_vec3(0, 15, 30));
    rig_elements(r, 0);
    rig_flag(r, "slide_to_touch", true);
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, object, pivot);
    rig_point_at(r, pivot.x + 8 * sign, pivot.y, pivot.z);
    double way = rig_status(r).translation.x;
    rig_cancel(r);
    return way * sign;
}

static void what_is_sunk_ends_where_it_would_have_fallen_to(void **state) {
    rig *r = *state;
    test_random random = {5};
    rig_show(r, rig_take_mesh(r, mesh_terrain(40, 20, 1.5)), pose_at(0, 3, 0));
    rig_floor(r);
    const detent_mesh meshes[] = {r->cube, rig_take_mesh(r, mesh_rock(8))};
    for (int i = 0; i < 60; i++) {
        detent_vec3 at = random_vec3(&random, -6, 6);
        detent_transform pose = pose_turned(pose_at(at.x, 12, at.z), dt_axis(1), 7.0 * i);
        detent_object piece = rig_show(r, meshes[i % 2], pose_scaled(pose, i % 3 ? 1 : 3, 1, 1));
        drop(r, &piece, 1);
        pose = rig_pose(r, 0).after;
        double rested = pose.translation.y;
        assert_true(rested > 1 && rested < 9);
        pose.translation.y -= i % 4 ? random_between(&random, 0, 0.4) : 1e-4;
        assert_ok(detent_object_set_transform(r->scene, piece, &pose));
        drop(r, &piece, 1);
        assert_near(rig_translation(r).y, rested, 1e-9);
        assert_ok(detent_object_remove(r->scene, piece));
    }
}

static void a_finely_cut_plate_falls_as_far_as_a_plain_one(void **state) {
    rig *r = *state;
    test_random random = {9};
    rig_show(r, rig_take_mesh(r, mesh_terrain(80, 20, 3)), pose_at(0, 0, 0));
    const detent_mesh plates[] = {rig_take_mesh(r, mesh_terrain(1, 4, 0)),
                                  rig_take_mesh(r, mesh_terrain(48, 4, 0))};
    for (int i = 0; i < 24; i++) {
        detent_vec3 at = random_vec3(&random, -6, 6);
        detent_transform pose =
            pose_turned(pose_at(at.x, 6, at.z), dt_normalize(dt_vec3(0.1, 1, 0)), 15.0 * i);
        double heights[2];
        for (int k = 0; k < 2; k++) {
            detent_object plate = rig_show(r, plates[k], pose);
            drop(r, &plate, 1);
            heights[k] = rig_translation(r).y;
            assert_ok(detent_object_remove(r->scene, plate));
        }
        assert_true(heights[0] < 4);
        assert_near(heights[1], heights[0], 1e-5);
    }
}

static void only_what_bears_it_lifts_it(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_cube(r, pose_scaled(pose_at(0, 2.9, 0), 4, 0.2, 4));
    rig_cube(r, pose_scaled(pose_at(10, 3, 0), 1, 6, 8));
    const double cases[][3] = {
        {0, 3.49, 3.5},   /* In the slab's top. */
        {0, 2.35, 0.5},   /* Its head in the slab's underside. */
        {9.1, 3, 0.5},    /* Sideways in a wall. */
        {9.1, 0.45, 0.5}, /* In the wall and the floor. */
    };
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        detent_object crate = rig_cube(r, pose_at(cases[i][0], cases[i][1], 0));
        drop(r, &crate, 1);
        assert_near(rig_translation(r).y, cases[i][2], 1e-7);
        assert_ok(detent_object_remove(r->scene, crate));
    }
}

static void pieces_that_fall_one_by_one_stack_in_any_order(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_flag(r, "project_individual", true);
    detent_object crates[45];
    for (size_t i = 0; i < DT_COUNT(crates);
         i++) { /* The second storey of each stack starts sunk in the first. */
        size_t storey = i * 7 % DT_COUNT(crates) / 3;
        double height = storey < 2 ? 1 + 0.9 * (double)storey : 2.0 * (double)storey;
        crates[i] = rig_cube(r, pose_at(2.0 * (double)(i * 7 % 3) + 0.01 * (double)storey, height, 0));
    }
    drop(r, crates, DT_COUNT(crates));
    for (size_t i = 0; i < DT_COUNT(crates); i++) {
        size_t storey = i * 7 % DT_COUNT(crates) / 3;
        assert_near(rig_pose(r, i).after.translation.y, 0.5 + (double)storey, 1e-9);
    }
}

static void a_crowd_falls_as_far_as_the_first_of_it_to_touch(void **state) {
    rig *r = *state;
    test_random random = {9};
    rig_show(r, rig_take_mesh(r, mesh_terrain(30, 20, 1.5)), pose_at(0, 3, 0));
    detent_mesh rock = rig_take_mesh(r, mesh_rock(4));
    for (int round = 0; round < 5; round++) {
        detent_object crowd[60];
        double least = HUGE_VAL;
        for (size_t i = 0; i < DT_COUNT(crowd); i++) {
            detent_vec3 at = random_vec3(&random, -8, 8);
            detent_transform pose = pose_scaled(pose_at(at.x, 9 + at.y / 20, at.z), 0.3, 0.3, 0.3);
            pose.rotation = random_rotation(&random);
            crowd[i] = rig_show(r, rock, pose);
            rig_begin(r, (detent_drag_desc){
                             .operation = DETENT_DROP,
                             .objects = &crowd[i],
                             .object_count = 1,
                             .filter = &DETENT_DESC(detent_filter, .ignore = crowd, .ignore_count = i)});
            least = dt_min(least, -rig_status(r).translation.y);
            rig_cancel(r);
        }
        drop(r, crowd, DT_COUNT(crowd));
        assert_near(-rig_status(r).translation.y, least, 1e-9);
        assert_ok(detent_objects_remove(r->scene, crowd, DT_COUNT(crowd)));
    }
}

/* Stood up by a turn that is not exact, the sheet's upright sides are a rounding error long as seen from
 * above. */
static void a_crate_lands_on_the_edge_of_a_sheet_that_was_stood_up(void **state) {
    rig *r = *state;
    test_random random = {13};
    oracle_mesh quad = mesh_terrain(1, 1, 0);
    mesh_put_triangle(&quad, 0, 1, 0, 2); /* Neither begins on its upright side. */
    mesh_put_triangle(&quad, 1, 2, 3, 1);
    detent_mesh sheet = rig_take_mesh(r, quad);
    for (int i = 0; i < 600; i++) {
        double height = random_between(&random, 2, 20);
        detent_transform pose =
            pose_scaled(pose_at(0, height / 2, 0), random_between(&random, 7, 20), 1, height);
        detent_quat yaw = detent__quat_from_axis(dt_axis(1), random_between(&random, 0, 360));
        pose.rotation = dt_quat_multiply(yaw, (detent_quat){sin(DT_PI / 4), 0, 0, cos(DT_PI / 4)});
        detent_vec3 at =
            detent__quat_rotate(yaw, dt_vec3(random_between(&random, -3, 3), height + 1.1, 0.02));
        const detent_object objects[2] = {rig_cube(r, pose_scaled(pose_at(at.x, at.y, at.z), 0.2, 0.2, 0.2)),
                                          rig_show(r, sheet, pose)};
        drop(r, objects, 1);
        assert_near(rig_status(r).translation.y, -1, 1e-9);
        assert_ok(detent_objects_remove(r->scene, objects, 2));
    }
}

/* Too many obstacles for one list, and a selection whose box is mostly empty. Some of it starts sunk. */
static void scattered_pieces_stop_where_the_first_of_them_would(void **state) {
    rig *r = *state;
    test_random random = {10};
    detent_mesh rock = rig_take_mesh(r, mesh_rock(4));
    for (int i = 0; i < 400; i++) {
        int row = i / 20;
        rig_cube(r,
                 pose_scaled(pose_at(3 * (i % 20 - 10), random_between(&random, -0.1, 0.1), 3 * (row - 10)),
                             3, 1, 3));
        rig_show(r, rock, pose_at(random_between(&random, -30, 30), 6, random_between(&random, -30, 30)));
    }
    int risen = 0;
    for (int round = 0; round < 12; round++) {
        detent_object group = rig_child(r, (detent_object){0}, (detent_mesh){0}, pose_at(0, 0, 0));
        detent_object pieces[20];
        bool slides = round % 3 == 2;
        double least = HUGE_VAL;
        for (size_t i = 0; i < DT_COUNT(pieces); i++) {
            detent_vec3 at = {random_between(&random, -25, 25), 0.9 + round % 3, 2.5 * (double)i - 25};
            at = slides ? dt_vec3(at.x / 10 - 35, 6.1, at.z) : at;
            pieces[i] = rig_show(r, rock, pose_scaled(pose_at(at.x, at.y, at.z), 0.4, 0.4, 0.4));
            if (slides) {
                least = dt_min(least, slide(r, pieces[i], 1));
            } else {
                rig_begin(r, (detent_drag_desc){
                                 .operation = DETENT_DROP, .objects = &pieces[i], .object_count = 1});
                least = dt_min(least, -rig_status(r).translation.y);
                rig_cancel(r);
            }
            assert_ok(detent_object_set_parent(r->scene, pieces[i], group));
        }
        if (slides) {
            assert_true(least < 8);
            assert_near(slide(r, group, 1), least, 1e-9);
        } else {
            drop(r, pieces, DT_COUNT(pieces));
            assert_near(-rig_status(r).translation.y, least, 1e-9);
            risen += least < 0;
        }
        assert_ok(detent_object_remove(r->scene, group));
    }
    assert_true(risen > 2);
}

/* Two legs under a top, as one mesh: a copy's hind leg would meet the original's fore leg. */
static detent_mesh add_table(rig *r) {
    const float outline[][2] = {{-1, 0},   {-0.8f, 0}, {-0.8f, 0.8f}, {0.8f, 0.8f},
                                {0.8f, 0}, {1, 0},     {1, 1},        {-1, 1}};
    float positions[16][3];
    uint32_t indices[48];
    uint32_t sizes[10] = {8, 8, 4, 4, 4, 4, 4, 4, 4, 4};
    for (uint32_t i = 0; i < 16; i++) {
        positions[i][0] = outline[i % 8][0];
        positions[i][1] = outline[i % 8][1];
        positions[i][2] = i < 8 ? 0.5f : -0.5f;
        indices[i] = i < 8 ? i : 23 - i;
    }
    for (uint32_t i = 0; i < 8; i++) {
        memcpy(&indices[16 + 4 * i], (uint32_t[]){i, i + 8, (i + 1) % 8 + 8, (i + 1) % 8},
               4 * sizeof *indices);
    }
    return rig_add_mesh(r, DETENT_DESC(detent_mesh_desc, .topology = DETENT_POLYGONS,
                                       .positions = positions[0], .vertex_count = 16, .indices = indices,
                                       .index_count = 48, .polygon_sizes = sizes, .polygon_count = 10));
}

static void a_duplicate_comes_out_of_its_original_and_stops_at_the_next_thing(void **state) {
    rig *r = *state;
    rig_cube(r, pose_scaled(pose_at(6.5, 0, 0), 1, 9, 9));
    const detent_mesh meshes[] = {r->cube, add_table(r), rig_take_mesh(r, mesh_rock(6))};
    for (size_t i = 0; i < 2 * DT_COUNT(meshes); i++) {
        detent_object pair[2] = {rig_show(r, meshes[i / 2], pose_at(0, 0, 0)),
                                 rig_show(r, meshes[i / 2], pose_at(i % 2 ? 0.1 : 0, 0, 0))};
        assert_near(slide(r, pair[1], 1), 6 - bounds_of(r, pair[1]).max.x, 1e-9);
        assert_near(slide(r, pair[0], -1), 8, 1e-9);
        assert_ok(detent_objects_remove(r->scene, pair, 2));
    }
}

static void it_leaves_a_larger_piece_but_not_its_room(void **state) {
    rig *r = *state;
    rig_cube(r, pose_scaled(pose_at(0, 3, 0), 6, 6, 6));
    assert_near(slide(r, rig_cube(r, pose_at(0, 6, 0)), 1), 8, 1e-9);
    assert_near(slide(r, rig_cube(r, pose_at(0, 0.5, 0)), 1), 2.5, 1e-9);
}

static void it_glides_over_the_grooves_of_its_floor(void **state) {
    rig *r = *state;
    for (int i = -2; i < 12; i++) { /* Stones with gaps, each a little higher or lower than the last. */
        rig_cube(r, pose_scaled(pose_at(0.7 * i, -0.5, 0), 0.6, 1 - 0.01 * (i & 1), 3));
    }
    rig_cube(r, pose_scaled(pose_at(5.5, 0.1, 0), 1, 0.2, 3)); /* A kerb. */
    for (int i = 0; i < 3; i++) {
        detent_object crate = rig_cube(r, pose_at(0, 0.5 - 0.05 * i, 0));
        assert_near(slide(r, crate, 1), 4.5, 1e-9);
        assert_ok(detent_object_remove(r->scene, crate));
    }
}

static void a_neighbor_that_it_grazes_neither_lifts_it_nor_counts_as_its_floor(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_cube(r, pose_scaled(pose_at(-0.99, 0.4, 0), 1, 0.8, 1));
    rig_cube(r, pose_scaled(pose_at(6, 0.25, 0), 1, 0.5, 1));
    const double heights[] = {1, 0.9, 1.5}; /* Standing, sunk in the floor too, and above it. */
    for (size_t i = 0; i < DT_COUNT(heights); i++) {
        detent_object crate = rig_cube(r, pose_scaled(pose_at(0, heights[i], 0), 1, 2, 1));
        drop(r, &crate, 1);
        assert_near(rig_translation(r).y, 1, 1e-7);
        assert_ok(detent_object_remove(r->scene, crate));
    }
    assert_near(slide(r, rig_cube(r, pose_scaled(pose_at(0, 1, 0), 1, 2, 1)), 1), 5, 1e-7);
}

static void thin_things_rise_out_of_what_bears_them(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_cube(r, pose_scaled(pose_at(0, 2.9, 0), 8, 0.2, 8));
    rig_cube(r, pose_scaled(pose_at(9, 2.5, 0), 0.1, 1, 8));
    const struct {
        detent_transform pose;
        double rests;
    } cases[] = {{pose_scaled(pose_at(0, 2.995, 0), 2, 0.02, 2), 3.01}, /* A rug, sunk past its middle. */
                 {pose_scaled(pose_at(9, 3.6, 0), 0.05, 2, 0.05), 4},   /* A post in a narrow beam. */
                 {pose_scaled(pose_at(0, 2.9, 0), 2, 0.2, 2), 2.9}};    /* A tile set into the slab. */
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        detent_object piece = rig_cube(r, cases[i].pose);
        drop(r, &piece, 1);
        assert_near(rig_translation(r).y, cases[i].rests, 1e-7);
        assert_ok(detent_object_remove(r->scene, piece));
    }
}

/* A tray of side 2 with its foot at 0, each of its five faces cut into so many cells along each edge. */
static oracle_mesh cut_tray(size_t cells) {
    oracle_mesh tray = {0};
    for (int side = 1; side < 6; side++) {
        oracle_mesh face = mesh_terrain(cells, 2, 0);
        transform_mesh(&face, pose_at(0, 1, 0));
        transform_mesh(&face, pose_turned(pose_at(0, 1, 0), dt_axis(side < 4 ? 0 : 2),
                                          side < 4 ? 90 * side : 180 * side - 630));
        append_mesh(&tray, face);
    }
    return tray;
}

/* Trees are refined only where a search goes, so their memory tells how much of the tray was looked at. */
static void assert_light_drop(rig *r, detent_transform pose, double falls) {
    detent_object tray = rig_show(r, rig_take_mesh(r, cut_tray(150)), pose);
    size_t before = detent_scene_memory(r->scene);
    drop(r, &tray, 1);
    assert_near(-rig_status(r).translation.y, falls, 1e-7);
    assert_in_range(detent_scene_memory(r->scene) - before, 0, 400000);
}

static void show_baked(rig *r, oracle_mesh mesh, detent_transform pose) {
    transform_mesh(&mesh, pose);
    rig_show(r, rig_take_mesh(r, mesh), pose_at(0, 0, 0));
}

static void a_dense_piece_lands_on_a_slope_without_comparing_all_of_its_foot(void **state) {
    rig *r = *state;
    detent_transform slope = pose_turned(pose_at(0, 0, 0), dt_normalize(dt_vec3(3, 0, 1)), 12);
    show_baked(r, mesh_terrain(1, 20, 0), slope);
    slope.translation.y = 1;
    assert_light_drop(r, slope, 1);
}

static void a_dense_piece_stays_in_a_sloping_corner_without_comparing_all_of_its_sides(void **state) {
    rig *r = *state;
    detent_transform slope = pose_turned(pose_at(0, 0, 0), dt_normalize(dt_vec3(1, 0, -3)), 12);
    const detent_transform walls[] = {pose_scaled(pose_at(-1.5, 3, 0), 1, 6, 12),
                                      pose_scaled(pose_at(0, 3, 1.5), 12, 6, 1)};
    show_baked(r, mesh_terrain(1, 20, 0), slope);
    for (size_t i = 0; i < DT_COUNT(walls); i++) {
        oracle_mesh wall = cut_tray(20);
        transform_mesh(&wall, pose_scaled(pose_at(0, -0.5, 0), 0.5, 0.5, 0.5));
        transform_mesh(&wall, walls[i]);
        show_baked(r, wall, slope);
    }
    assert_light_drop(r, slope, 0);
}

static void a_crate_on_the_grid_rises_out_of_cells_of_its_own_size(void **state) {
    rig *r = *state;
    rig_show(r, rig_take_mesh(r, mesh_terrain(4, 4, 0)), pose_at(0, 0, 0));
    rig_cube(r, pose_at(8.5, -0.5, 0.5));
    for (int i = 0; i < 2; i++) {
        detent_object crate = rig_cube(r, pose_at(0.5 + 8 * i, 0.3, 0.5));
        drop(r, &crate, 1);
        assert_near(rig_translation(r).y, 0.5, 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(what_is_sunk_ends_where_it_would_have_fallen_to),
        RIG_TEST(a_finely_cut_plate_falls_as_far_as_a_plain_one),
        RIG_TEST(only_what_bears_it_lifts_it),
        RIG_TEST(pieces_that_fall_one_by_one_stack_in_any_order),
        RIG_TEST(a_crowd_falls_as_far_as_the_first_of_it_to_touch),
        RIG_TEST(a_crate_lands_on_the_edge_of_a_sheet_that_was_stood_up),
        RIG_TEST(scattered_pieces_stop_where_the_first_of_them_would),
        RIG_TEST(a_duplicate_comes_out_of_its_original_and_stops_at_the_next_thing),
        RIG_TEST(it_leaves_a_larger_piece_but_not_its_room),
        RIG_TEST(it_glides_over_the_grooves_of_its_floor),
        RIG_TEST(a_neighbor_that_it_grazes_neither_lifts_it_nor_counts_as_its_floor),
        RIG_TEST(thin_things_rise_out_of_what_bears_them),
        RIG_TEST(a_dense_piece_lands_on_a_slope_without_comparing_all_of_its_foot),
        RIG_TEST(a_dense_piece_stays_in_a_sloping_corner_without_comparing_all_of_its_sides),
        RIG_TEST(a_crate_on_the_grid_rises_out_of_cells_of_its_own_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
