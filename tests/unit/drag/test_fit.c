/* The element fit, rule by rule. tests/layout measures how often sloppy gestures end right. */
#include "support/fitting.h"
#include "support/kit.h"
#include "support/ration.h"
#include "support/shapes.h"

#include <string.h>

static detent_mesh add_mesh(rig *r, oracle_mesh model) {
    detent_mesh_desc desc = mesh_desc(&model, false);
    detent_mesh mesh;
    assert_ok(detent_mesh_add(r->scene, &desc, &mesh));
    oracle_mesh_free(&model);
    return mesh;
}

static detent_object put(rig *r, kit_model model, detent_transform pose) {
    return rig_child(r, NO_OBJECT, add_mesh(r, kit_mesh(model)), pose);
}

static void a_joint_is_exact_and_needs_its_neighbour(void **state) {
    rig *r = *state;
    detent_object first = put(r, KIT_WALL, pose_at(0.3, 0, 0.1));
    place(r, put(r, KIT_WALL, heading(0, 0, 9, 17)));
    rig_point_at(r, 4.45, 0, 0.2);
    assert_fit(r, "joint");
    assert_exactly_at(r, 4.3, 0, 0.1);
    assert_near3(rig_world_axis(r, 0), dt_axis(0), 0);
    assert_ok(detent_object_remove(r->scene, first));
    rig_point_at(r, 4.45, 0, 0.2);
    assert_fit(r, "ground");
    assert_at(r, 4.45, 0, 0.2);
}

static void the_angle_and_the_reach_are_limits(void **state) {
    rig *r = *state;
    put(r, KIT_WALL, pose_at(0, 0, 0));
    place(r, put(r, KIT_WALL, heading(0, 0, 9, 35)));
    rig_point_at(r, 4, 0, 0);
    assert_string_not_equal(kind_of_fit(r), "joint");
    rig_number(r, "fit_angle", 36);
    rig_point_at(r, 4, 0, 0);
    assert_fit(r, "joint");
    rig_by(r, 34, 0);
    assert_fit(r, "joint"); /* It is kept for 3 pixels more, */
    rig_by(r, 2, 0);
    assert_string_not_equal(kind_of_fit(r), "joint");
    rig_by(r, -2, 0);
    assert_string_not_equal(kind_of_fit(r), "joint"); /* but not taken again until it is in reach. */
    rig_by(r, -3, 0);
    assert_fit(r, "joint");
}

static void a_pot_goes_from_the_floor_onto_the_table(void **state) {
    rig *r = *state;
    rig_floor(r);
    put(r, KIT_TABLE, pose_at(0, 0, 0));
    detent_object pot = put(r, KIT_POT, heading(5, 0, 0, 13));
    rig_drag(r, DETENT_MOVE, DETENT_FREE, pot, dt_vec3(5, 0.5, 0));
    rig_point_at(r, 0, 1.5, 0.2); /* Its middle is over a gap between two planks. */
    assert_fit(r, "rest");
    assert_near3(rig_translation(r), dt_vec3(0, 1, 0.2), 1e-6);
    assert_near(rig_status(r).rotation.w, 1, 0);
}

static void a_trembling_hand_keeps_a_pot_on_one_side_of_a_rim(void **state) {
    rig *r = *state;
    rig_cube(r, pose_scaled(pose_at(0, 1, 0), 4, 2, 4));
    place(r, put(r, KIT_POT, pose_at(9, 0, 0)));
    rig_point_at(r, 0, 2, 0);
    for (int i = 0; i < 2000 && rig_translation(r).y > 1; i++)
        rig_by(r, 0, -1);
    assert_near(rig_translation(r).y, 0, 1e-6);
    for (int i = 0; i < 4; i++) {
        rig_by(r, 0, i % 2 ? -2 : 2);
        rig_by(r, 0, 0);
        assert_near(rig_translation(r).y, 0, 1e-6);
    }
    rig_by(r, 0, 4);
    assert_near(rig_translation(r).y, 2, 1e-6);
}

static void what_has_no_sides_rests(void **state) {
    rig *r = *state;
    const float corners[] = {0, 0.25f, 0, 1, 1, 0, 0, 2, 1, 1, 1, 1};
    rig_cube(r, pose_scaled(pose_at(0, 0.5, 0), 6, 1, 6));
    for (int lines = 0; lines < 2; lines++) {
        detent_mesh mesh;
        assert_ok(detent_mesh_add(r->scene,
                                  &DETENT_DESC(detent_mesh_desc, .positions = corners, .vertex_count = 4,
                                               .topology = lines ? DETENT_LINES : DETENT_POINTS),
                                  &mesh));
        place(r, rig_child(r, NO_OBJECT, mesh, pose_at(9, 0, 0)));
        rig_point_at(r, 0, 1, 0);
        assert_fit(r, "rest");
        assert_near(rig_translation(r).y, 0.75, 1e-9);
        rig_cancel(r);
    }
}

static void a_constraint_is_never_left(void **state) {
    rig *r = *state;
    put(r, KIT_WALL, pose_at(0, 0, 0));
    for (int off_axis = 0; off_axis < 2; off_axis++) {
        double z = off_axis ? 0.1 : 0;
        detent_object wall = put(r, KIT_WALL, pose_at(8, 0, z));
        rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, wall, dt_vec3(8, 0, z));
        rig_point_at(r, 4.2, 0, z);
        assert_fit(r, off_axis ? "flush" : "joint");
        assert_exactly_at(r, 4, 0, z);
        rig_cancel(r);
        assert_ok(detent_object_remove(r->scene, wall));
    }
}

typedef struct verdicts {
    int counts[8];
} verdicts;

static void count_verdict(void *user, const detent_hit *hit, detent_verdict verdict) {
    assert_int_equal(hit->element, DETENT_ELEMENT_FIT);
    ((verdicts *)user)->counts[verdict]++;
}

static void tab_and_explain_reach_the_other_sides(void **state) {
    rig *r = *state;
    put(r, KIT_FLOOR, pose_at(0, 0, 0));
    place(r, put(r, KIT_FOREST, pose_at(0, 0, 9)));
    rig_point_at(r, 4.1, 0, 0);
    verdicts seen = {{0}};
    assert_ok(detent_drag_explain(r->context, count_verdict, &seen));
    assert_int_equal(seen.counts[DETENT_VERDICT_WON], 1);
    assert_true(seen.counts[DETENT_VERDICT_TURNED] >= 3 && seen.counts[DETENT_VERDICT_OUTRANKED] >= 1);
    detent_vec3 sum = rig_world_axis(r, 0);
    int joints = 1;
    for (int i = 0; i < 20 && joints < 4; i++) {
        assert_int_equal(rig_keys(r, "tab"), DETENT_ACTION_NEXT_CANDIDATE);
        rig_by(r, 0.5, 0); /* The choice holds. */
        if (strcmp(kind_of_fit(r), "joint") == 0) {
            assert_at(r, 4, 0, 0);
            sum = dt_add(sum, rig_world_axis(r, 0));
            joints++;
        }
    }
    assert_int_equal(joints, 4);
    assert_near3(sum, dt_vec3(0, 0, 0), 1e-9);
}

static void a_taken_place_is_blocked(void **state) {
    rig *r = *state;
    put(r, KIT_SHEET, pose_at(0, 0, 0));
    put(r, KIT_SHEET, pose_at(4, 0, 0));
    place(r, put(r, KIT_SHEET, pose_at(0, 0, 9)));
    rig_point_at(r, 4.1, 0, 0);
    verdicts seen = {{0}};
    assert_ok(detent_drag_explain(r->context, count_verdict, &seen));
    assert_true(seen.counts[DETENT_VERDICT_BLOCKED] >= 1);
    assert_element(r, DETENT_ELEMENT_NONE);
}

static void the_key_turns_a_tile_in_its_cell(void **state) {
    rig *r = *state;
    put(r, KIT_HEX, pose_at(0, 0, 0));
    detent_object hex = put(r, KIT_HEX, pose_at(6, 0, 0));
    assert_int_equal(rig_keys(r, "t"), DETENT_ACTION_NONE);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, hex, dt_vec3(6.8, 0, 0));
    rig_point_at(r, 2.9, 0, 0);
    assert_int_equal(rig_keys(r, "t"), DETENT_ACTION_TURN_PIECE);
    assert_near3(rig_translation(r), dt_vec3(2, 0, 0), 1e-6);
    assert_axis(r, 0, 0.5, 0, -KIT_HEX_ROW / 2);
}

static void a_selection_a_group_and_an_instance_are_pieces(void **state) {
    rig *r = *state;
    detent_mesh floor = add_mesh(r, kit_mesh(KIT_FLOOR));
    const detent_transform cells[] = {pose_at(-4, 0, 0), pose_at(-4, 0, 4)};
    assert_ok(detent_object_add(
        r->scene, &DETENT_DESC(detent_object_desc, .mesh = floor, .instances = cells, .instance_count = 2),
        NULL));
    const detent_object pair[] = {rig_child(r, NO_OBJECT, floor, pose_at(7, 0, -1)),
                                  rig_child(r, NO_OBJECT, floor, pose_at(7, 0, 3))};
    rig_begin(r, (detent_drag_desc){
                     .objects = pair, .object_count = 2, .pointer = rig_pixel(r, dt_vec3(7, 0.05, 3))});
    rig_point_at(r, 0.1, 0.05, 4.1);
    assert_exactly_at(r, 0, 0, 0);
    assert_near3(rig_pose(r, 1).after.translation, dt_vec3(0, 0, 4), 0);
    rig_commit(r);

    /* A tile of four planks, each a node, with no neighbour but another such. */
    detent_object models[2];
    for (int i = 0; i < 2; i++) {
        models[i] = rig_child(r, NO_OBJECT, (detent_mesh){0}, heading(5 + 9 * i, 0, -6, 10 * i));
        for (int k = 0; k < 4; k++) {
            rig_child(r, models[i], r->cube, pose_scaled(pose_at(0, 0.1, 0.5 * k - 0.75), 2, 0.2, 0.5));
        }
    }
    place(r, models[1]);
    rig_point_at(r, 7.1, 0, -5.75);
    assert_near3(rig_translation(r), dt_vec3(7, 0, -6), 1e-9);
}

static void sockets_beat_joints_match_by_name_and_are_taken(void **state) {
    rig *r = *state;
    const detent_quat east = {0, HALF_ROOT_2, 0, HALF_ROOT_2};
    const detent_quat west = {0, -HALF_ROOT_2, 0, HALF_ROOT_2};
    detent_object first = put(r, KIT_WALL, pose_at(0, 0, 0));
    detent_object loose = put(r, KIT_WALL, heading(0, 0, 9, 12));
    assert_ok(detent_object_set_sockets(r->scene, first, &(detent_socket){"rail", {2.1, 1, 0}, east}, 1));
    assert_ok(detent_object_set_sockets(r->scene, loose, &(detent_socket){"pipe", {-2.1, 1, 0}, west}, 1));
    place(r, loose);
    rig_point_at(r, 4, 0, 0);
    assert_fit(r, "joint");
    assert_ok(detent_object_set_sockets(r->scene, loose, &(detent_socket){"rail", {-2.1, 1, 0}, west}, 1));
    rig_point_at(r, 4, 0, 0);
    assert_fit(r, "socket");
    assert_at(r, 4.2, 0, 0);
    assert_axis(r, 0, 1, 0, 0);
    detent_object plug = rig_cube(r, pose_scaled(pose_at(2.1, 1, 0), 0.01, 0.01, 0.01));
    assert_ok(detent_object_set_sockets(r->scene, plug, &(detent_socket){"rail", {0, 0, 0}, west}, 1));
    rig_point_at(r, 4, 0, 0);
    assert_string_not_equal(kind_of_fit(r), "socket");
}

static void an_asset_for_walls_turns_to_any_wall(void **state) {
    rig *r = *state;
    put(r, KIT_WALL, heading(-3, 0, 0, 90));
    detent_object shelf = put(r, KIT_SHELF, pose_at(0, 0, 9));
    rig_begin(r, (detent_drag_desc){.operation = DETENT_PLACE,
                                    .objects = &shelf,
                                    .object_count = 1,
                                    .alignment = DETENT_ALIGN_WALL});
    rig_point_at(r, -2.5, 2, 0.4);
    assert_fit(r, "hang");
    assert_near3(rig_translation(r), dt_vec3(-2.75, 2, 0.4), 1e-6);
    assert_axis(r, 2, 1, 0, 0);
}

static void the_overlay_shows_the_two_sides(void **state) {
    rig *r = *state;
    put(r, KIT_WALL, pose_at(0, 0, 0));
    place(r, put(r, KIT_WALL, pose_at(0, 0, 9)));
    rig_point_at(r, 4.1, 0, 0);
    detent_overlay *overlay;
    assert_ok(detent_overlay_create(NULL, &overlay));
    assert_ok(detent_overlay_gizmo(
        overlay, r->context,
        &DETENT_DESC(detent_gizmo, .drag = &DETENT_DESC(detent_drag_desc, .view = &r->view))));
    detent_vec2 corner = rig_pixel(r, dt_vec3(2, 0, 0.25));
    uint32_t roles = 0;
    for (size_t i = 0; i < detent_overlay_count(overlay); i++) {
        const detent_shape *shape = detent_overlay_shapes(overlay) + i;
        detent_vec2 point = {(double)shape->points[0][0], (double)shape->points[0][1]};
        roles |= dt_length2(dt_sub2(point, corner)) < 0.01 ? 1u << shape->role : 0;
    }
    assert_true((roles >> DETENT_ROLE_TARGET & 1) && (roles >> DETENT_ROLE_GUIDE & 1));
    detent_overlay_destroy(overlay);
}

static size_t draw_to(rig *r, detent_vec3 point, detent_vec3 *origins, size_t count) {
    rig_point_at(r, point.x, point.y, point.z);
    for (bool due = true; due && count < 32; count += due) {
        detent_pose pose = DETENT_INIT(detent_pose);
        assert_ok(detent_stroke_next(r->context, &pose, &due));
        origins[count] = pose.after.translation;
    }
    return count;
}

/* The handle sticks out, the crate is in the way, and the stroke comes back over itself. */
static void free_draw_lays_each_piece_against_the_last(void **state) {
    rig *r = *state;
    rig_floor(r);
    put(r, KIT_CRATE, pose_at(0.3, 0, 0));
    place(r, put(r, KIT_COUNTER, pose_at(9, 0, 9)));
    rig_point_at(r, 0.3, 0, -5.98);
    assert_ok(detent_stroke_begin(r->context, 0));
    detent_vec3 origins[32];
    size_t count = draw_to(r, dt_vec3(0.5, 0, 4.4), origins, 0);
    count = draw_to(r, dt_vec3(0.1, 0, -6), origins, count);
    const double rows[] = {-6, -4, -2, 2, 4};
    assert_int_equal(count, DT_COUNT(rows));
    for (size_t i = 0; i < count; i++) {
        assert_near3(origins[i], dt_vec3(0.3, 0, rows[i]), 1e-6);
    }
}

static void free_draw_turns_every_other_triangle(void **state) {
    rig *r = *state;
    const float corners[] = {0, 0, 0, 1, 0, (float)KIT_HEX_ROW, 2, 0, 0};
    detent_mesh mesh;
    assert_ok(detent_mesh_add(
        r->scene, &DETENT_DESC(detent_mesh_desc, .positions = corners, .vertex_count = 3), &mesh));
    place(r, rig_child(r, NO_OBJECT, mesh, pose_at(9, 0, 9)));
    rig_point_at(r, -4, 0, 0);
    assert_ok(detent_stroke_begin(r->context, 0));
    detent_vec3 origins[32];
    size_t count = draw_to(r, dt_vec3(1.3, 0, 0.3), origins, 0);
    assert_int_equal(draw_to(r, dt_vec3(-4, 0, 0), origins, count), 6);
    for (int i = 0; i < 6; i++) {
        assert_near3(dt_sub(origins[i], origins[0]),
                     i % 2 ? dt_vec3(i + 2, 0, KIT_HEX_ROW) : dt_vec3(i, 0, 0), 1e-6);
    }
}

static void free_draw_with_a_spacing_keeps_to_its_ground(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_cube(r, pose_scaled(pose_at(0, 0.5, 0), 2, 1, 2));
    place(r, put(r, KIT_ROCK, pose_at(9, 0, 9)));
    rig_point_at(r, -6, 0, 0);
    assert_ok(detent_stroke_begin(r->context, 3));
    detent_vec3 origins[32];
    assert_int_equal(draw_to(r, dt_vec3(7, 0, 0), origins, 0), 4);
    for (int i = 0; i < 4; i++) {
        assert_near3(dt_sub(origins[i], origins[0]), dt_vec3(3 * i + (i < 2 ? 0 : 3), 0, 0), 1e-6);
    }
}

/* A floor, with a box on it that is a part of the same mesh. */
static void put_floor_with(rig *r, detent_transform box) {
    oracle_mesh floor = mesh_terrain(1, 80, 0);
    oracle_mesh part = mesh_cube();
    transform_mesh(&part, box);
    append_mesh(&floor, part);
    rig_child(r, NO_OBJECT, add_mesh(r, floor), pose_at(0, 0, 0));
}

/* From so low, the place under the pointer is over a spacing nearer on the terrace than on the floor. */
static void free_draw_goes_on_beyond_a_terrace(void **state) {
    rig *r = *state;
    put_floor_with(r, pose_scaled(pose_at(0, 1, -16.5), 20, 2, 30));
    rig_look_from(r, dt_vec3(0, 8, 24));
    place(r, put(r, KIT_ROCK, pose_at(30, 0, 9)));
    rig_point_at(r, 0, 0, 6);
    assert_ok(detent_stroke_begin(r->context, 3));
    detent_vec3 origins[32];
    size_t count = draw_to(r, dt_vec3(0, 2, -16), origins, 0);
    assert_int_equal(count, 8);
    assert_near3(dt_sub(origins[7], origins[0]), dt_vec3(0, 2, -21), 1e-6);
}

static void free_draw_keeps_to_the_deck_under_a_marking(void **state) {
    rig *r = *state;
    put_floor_with(r, pose_scaled(pose_at(-3, 0, 0), 2.5, 0.01, 2.5));
    place(r, put(r, KIT_ROCK, pose_at(30, 0, 9)));
    rig_point_at(r, -6, 0, 0);
    assert_ok(detent_stroke_begin(r->context, 3));
    detent_vec3 origins[32];
    assert_int_equal(draw_to(r, dt_vec3(1, 0, 0), origins, 0), 3);
    assert_near(origins[1].y, origins[0].y, 1e-9);
}

static detent_fit_result nearest(rig *r, detent_object object, double reach) {
    detent_scratch *scratch;
    detent_fit_result result = DETENT_INIT(detent_fit_result);
    assert_ok(detent_scratch_create(NULL, &scratch));
    assert_ok(detent_fit_nearest(r->scene, scratch,
                                 &DETENT_DESC(detent_fit_desc, .object = object, .reach = reach), &result));
    detent_scratch_destroy(scratch);
    return result;
}

static void the_nearest_pose_mends_gaps_overlaps_and_floating(void **state) {
    rig *r = *state;
    rig_floor(r);
    detent_object wall = put(r, KIT_WALL, pose_at(0, 0, 0));
    const struct {
        kit_model model;
        detent_fit_kind kind;
        detent_transform from;
        detent_vec3 to;
    } cases[] = {{KIT_WALL, DETENT_FIT_JOINT, heading(4.07, 0.02, 0.03, 2), {4, 0, 0}},
                 {KIT_WALL, DETENT_FIT_JOINT, pose_at(3.9, 0, 0), {4, 0, 0}},
                 {KIT_WALL, DETENT_FIT_JOINT, pose_at(4, 0, 0), {4, 0, 0}},
                 {KIT_COUNTER, DETENT_FIT_FLUSH, pose_at(0.2, 0.03, 1.2), {0.2, 0, 1.25}},
                 {KIT_SHELF, DETENT_FIT_HANG, pose_at(0.2, 2, 0.33), {0.2, 2, 0.25}},
                 {KIT_POT, DETENT_FIT_REST, pose_at(5, 0.15, 5), {5, 0, 5}},
                 {KIT_POT, DETENT_FIT_REST, pose_at(5, -0.15, 5), {5, 0, 5}},
                 {KIT_POT, DETENT_FIT_NONE, pose_at(5, 0.25, 5), {5, 0.25, 5}}};
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        detent_object object = put(r, cases[i].model, cases[i].from);
        detent_fit_result result = nearest(r, object, 0.2);
        assert_int_equal(result.kind, cases[i].kind);
        assert_near3(detent__affine_from_mat4(&result.world).origin, cases[i].to, 1e-6);
        assert_near(result.distance, dt_distance(cases[i].from.translation, cases[i].to), 1e-3);
        assert_int_equal(result.neighbor.id == wall.id, i < 5);
        assert_ok(detent_object_remove(r->scene, object));
    }
}

static void a_piece_repeats_by_its_body(void **state) {
    rig *r = *state;
    const struct {
        kit_model model;
        uint32_t steps;
        double symmetry, length;
    } cases[] = {{KIT_FOREST, 4, 90, 4},    {KIT_FINISH, 4, 90, 4}, {KIT_COUNTER, 4, 90, 2},
                 {KIT_CRATE, 4, 90, 2},     {KIT_CLIFF, 4, 90, 2},  {KIT_HEX, 6, 60, 2},
                 {KIT_HALF_WALL, 2, 90, 2}, {KIT_ROCK, 0, 90, 0}};
    detent_scratch *scratch;
    assert_ok(detent_scratch_create(NULL, &scratch));
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        detent_fit_repeat repeat = DETENT_INIT(detent_fit_repeat);
        detent_fit_desc desc =
            DETENT_DESC(detent_fit_desc, .object = put(r, cases[i].model, heading(1, 2, 3, 40)));
        assert_ok(detent_fit_get_repeat(r->scene, scratch, &desc, &repeat));
        assert_int_equal(repeat.step_count, cases[i].steps);
        assert_near(repeat.symmetry, cases[i].symmetry, 0);
        for (uint32_t k = 0; k < repeat.step_count; k++) {
            assert_near(dt_length(repeat.steps[k]), cases[i].length, 1e-6);
        }
    }
    detent_scratch_destroy(scratch);
}

static void what_the_view_cuts_away_is_no_neighbour(void **state) {
    rig *r = *state;
    put(r, KIT_FLOOR, pose_at(0, 0, 0));
    rig_cube(r, pose_scaled(pose_at(0, 4, 0), 30, 0.2, 30));
    detent_object floor = put(r, KIT_FLOOR, pose_at(0, 0, 9));
    for (uint32_t planes = 0; planes < 2; planes++) {
        memcpy(r->view.clip_planes, (const double[4]){0, -(double)planes, 0, 3 * planes}, sizeof(double[4]));
        place(r, floor);
        rig_point_at(r, 4.1, 0, 0);
        assert_fit(r, planes ? "joint" : "rest");
        rig_cancel(r);
    }
}

static void a_turn_that_would_warp_the_piece_is_not_made(void **state) {
    rig *r = *state;
    detent_object first = put(r, KIT_WALL, heading(0, 0, 0, 0));
    detent_object parent = rig_child(r, NO_OBJECT, (detent_mesh){0}, pose_scaled(pose_at(0, 0, 0), 2, 1, 1));
    place(r, rig_child(r, parent, add_mesh(r, kit_mesh(KIT_WALL)), pose_at(0, 0, 9)));
    rig_point_at(r, 6.1, 0, 0);
    rig_keys(r, "t");
    assert_fit(r, "joint");
    assert_at(r, 3, 0, 0);
    detent_transform turned = heading(0, 0, 0, 3);
    assert_ok(detent_object_set_transform(r->scene, first, &turned));
    rig_point_at(r, 6, 0, -0.3);
    assert_fit(r, "ground");
}

static void the_ground_ends_before_the_horizon(void **state) {
    rig *r = *state;
    rig_look_from(r, dt_vec3(0, 2, 10));
    place(r, put(r, KIT_CRATE, pose_at(0, 0, 0)));
    rig_point_at(r, 0, 0, -2000);
    assert_true(dt_length(rig_translation(r)) < 100);
}

static void a_dense_mesh_has_sides_too(void **state) {
    rig *r = *state;
    detent_mesh ground = add_mesh(r, mesh_terrain(120, 4, 0));
    rig_child(r, NO_OBJECT, ground, pose_at(0, 0, 0));
    place(r, rig_child(r, NO_OBJECT, ground, heading(0, 0, 9, 9)));
    rig_point_at(r, 4.1, 0, 0.1);
    assert_fit(r, "joint");
    assert_at(r, 4, 0, 0);
}

/* Each allocation fails in turn. Once all have been made, and after a prepare for the meshes, none is. */
static void short_of_memory_nothing_changes_and_warm_none_is_needed(void **state) {
    (void)state;
    ration memory = {.refuse_at = SIZE_MAX};
    rig r;
    rig_init(&r, &(detent_allocator){ration_allocate, ration_release, &memory});
    assert_ok(detent_settings_reset(r.settings, DETENT_PRESET_FIT));
    rig_look_from(&r, dt_vec3(3, 14, 16));
    put(&r, KIT_FLOOR, pose_at(0, 0, 0));
    put(&r, KIT_WALL, pose_at(0, 0, -2));
    rig_drag(&r, DETENT_MOVE, DETENT_FREE, put(&r, KIT_FLOOR, pose_at(8, 0, 0)), dt_vec3(8, 0.05, 0));
    detent_vec2 pixel = rig_pixel(&r, dt_vec3(4.1, 0.05, 0));
    size_t refusals = 0;
    for (size_t skip = 0; skip < 40; skip++) {
        detent_scene_trim(r.scene);
        detent_vec3 before = rig_translation(&r);
        memory.refuse_at = memory.calls + skip;
        detent_result result = detent_drag_update(r.context, pixel);
        refusals += result == DETENT_ERROR_OUT_OF_MEMORY;
        assert_near3(rig_translation(&r), result == DETENT_OK ? dt_vec3(4, 0, 0) : before, 0);
    }
    assert_true(refusals >= 3);
    memory.refuse_at = SIZE_MAX;
    detent_scene_trim(r.scene);
    assert_ok(detent_scene_prepare(r.scene, 0, NULL));
    size_t calls = memory.calls;
    for (int i = 0; i < 50; i++) {
        rig_by(&r, -7, -1);
    }
    assert_int_equal(memory.calls, calls);
    rig_destroy(&r);
    assert_int_equal(memory.held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIT_TEST(a_joint_is_exact_and_needs_its_neighbour),
        FIT_TEST(the_angle_and_the_reach_are_limits),
        FIT_TEST(a_pot_goes_from_the_floor_onto_the_table),
        FIT_TEST(a_trembling_hand_keeps_a_pot_on_one_side_of_a_rim),
        FIT_TEST(what_has_no_sides_rests),
        FIT_TEST(a_constraint_is_never_left),
        FIT_TEST(tab_and_explain_reach_the_other_sides),
        FIT_TEST(a_taken_place_is_blocked),
        FIT_TEST(the_key_turns_a_tile_in_its_cell),
        FIT_TEST(a_selection_a_group_and_an_instance_are_pieces),
        FIT_TEST(sockets_beat_joints_match_by_name_and_are_taken),
        FIT_TEST(an_asset_for_walls_turns_to_any_wall),
        FIT_TEST(the_overlay_shows_the_two_sides),
        FIT_TEST(free_draw_lays_each_piece_against_the_last),
        FIT_TEST(free_draw_turns_every_other_triangle),
        FIT_TEST(free_draw_with_a_spacing_keeps_to_its_ground),
        FIT_TEST(free_draw_goes_on_beyond_a_terrace),
        FIT_TEST(free_draw_keeps_to_the_deck_under_a_marking),
        FIT_TEST(the_nearest_pose_mends_gaps_overlaps_and_floating),
        FIT_TEST(a_piece_repeats_by_its_body),
        FIT_TEST(what_the_view_cuts_away_is_no_neighbour),
        FIT_TEST(a_turn_that_would_warp_the_piece_is_not_made),
        FIT_TEST(the_ground_ends_before_the_horizon),
        FIT_TEST(a_dense_mesh_has_sides_too),
        cmocka_unit_test(short_of_memory_nothing_changes_and_warm_none_is_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
