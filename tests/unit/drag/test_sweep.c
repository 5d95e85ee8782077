/* Slide to touch, and the extremes of a selection: against brute force, and where surfaces line up exactly.
 */
#include "base/exact.h"
#include "geometry/contact.h"
#include "shapes/sweep.h"
#include "support/probing.h"
#include "support/shapes.h"

/* HUGE_VAL if nothing stops it. */
static double sweep_of(rig *r, detent_object mover, detent_vec3 direction) {
    dt_memory memory = {0};
    dt_shapes shapes = {0};
    detent_scratch *scratch;
    assert_ok(detent_scratch_create(NULL, &scratch));
    assert_ok(detent__shapes_add(&shapes, &memory, r->scene, mover, NULL));
    dt_pile pile;
    assert_ok(detent__pile_create(&pile, &memory, shapes.count));
    dt_sweep sweep = {
        .pile = &pile, .scratch = scratch, .selector = &(dt_selector){.ignore = {NULL, &mover, 1}}};
    double distance = detent__shapes_slide(&sweep, (dt_shape_span){r->scene, shapes.items, shapes.count},
                                           direction, dt_axis(1));
    detent__pile_destroy(&pile, &memory);
    detent__shapes_destroy(&shapes, &memory);
    detent_scratch_destroy(scratch);
    return distance;
}

/* Where the edge from a to b, moving along the direction, meets the edge from c to d. */
static double edges_meet(detent_vec3 a, detent_vec3 b, detent_vec3 c, detent_vec3 d, detent_vec3 direction) {
    detent_vec3 u = dt_sub(b, a);
    detent_vec3 v = dt_sub(c, d);
    detent_vec3 gap = dt_sub(c, a);
    double volume = dt_dot(dt_cross(u, v), direction);
    double s = dt_dot(dt_cross(gap, v), direction) / volume;
    double t = dt_dot(dt_cross(u, gap), direction) / volume;
    return s >= 0 && s <= 1 && t >= 0 && t <= 1 ? dt_dot(dt_cross(u, v), gap) / volume : HUGE_VAL;
}

/* Lowers the first contact of a corner with a face, and of an edge with an edge. */
static void triangles_meet(const detent_vec3 a[3], const detent_vec3 b[3], detent_vec3 direction,
                           double *corner, double *edge) {
    for (size_t k = 0; k < 9; k++) {
        double distance;
        if (k < 6 && (k < 3 ? oracle_meets(a[k], direction, b, &distance)
                            : oracle_meets(b[k - 3], dt_negate(direction), a, &distance))) {
            *corner = dt_min(*corner, distance);
        }
        *edge = dt_min(*edge, edges_meet(a[k / 3], a[(k / 3 + 1) % 3], b[k % 3], b[(k + 1) % 3], direction));
    }
}

static void sweep_by_brute_force(const oracle_body bodies[2], detent_vec3 direction, double *corner,
                                 double *edge) {
    *corner = *edge = HUGE_VAL;
    for (size_t i = 0; i < bodies[0].mesh->triangle_count; i++) {
        for (size_t j = 0; j < bodies[1].mesh->triangle_count; j++) {
            detent_vec3 a[3], b[3];
            for (size_t k = 0; k < 3; k++) {
                a[k] = oracle_corner(&bodies[0], i, k);
                b[k] = oracle_corner(&bodies[1], j, k);
            }
            triangles_meet(a, b, direction, corner, edge);
        }
    }
}

/* The side of a kit's tile is often upright but for rounding. The mover has a corner on one of its long
 * edges' lines, within the tolerance, so brute force is asked about that far to either side too. */
static void a_nearly_upright_triangle_is_met_where_brute_force_meets_it(void **state) {
    (void)state;
    const double tolerance = 1e-6;
    test_random random = {11};
    int met = 0, ruled_out = 0;
    for (int i = 0; i < 20000; i++) {
        detent_vec3 side[3], mover[3];
        double width = random_between(&random, 5, 500) * tolerance;
        for (int k = 0; k < 3; k++) {
            side[k] = dt_vec3(k == 1 ? width : 0, k + random_between(&random, -0.4, 0.4),
                              random_between(&random, 2, 3));
        }
        mover[0] = dt_vec3(random_between(&random, -1, 1) * tolerance, random_between(&random, -0.5, 2.5), 0);
        for (int k = 1; k < 3; k++) {
            detent_vec3 out = {random_between(&random, 0.5, 1), (2 * k - 3) * random_between(&random, 0.3, 1),
                               random_between(&random, -1, 1)};
            mover[k] = dt_add(mover[0], out);
        }
        double low = HUGE_VAL, high = -HUGE_VAL;
        for (int step = -3; step <= 3; step++) {
            detent_vec3 moved[3];
            for (int k = 0; k < 3; k++) {
                moved[k] = dt_add_scaled(mover[k], dt_axis(0), step * tolerance);
            }
            double least = HUGE_VAL;
            triangles_meet(moved, side, dt_axis(2), &least, &least);
            low = dt_min(low, least);
            high = dt_max(high, least);
        }
        dt_contact contact = detent__contact(mover, side, tolerance);
        if (contact.overlap != DT_OVERLAP_NONE) {
            met++;
            assert_true(contact.least >= low - 1e-5 && contact.least <= high + 1e-5);
            assert_false(detent__contact_is_beyond(mover, side, tolerance, contact.least));
            assert_near(detent__contact(side, mover, tolerance).most, -contact.least, 2 * tolerance / width);
            ruled_out += detent__contact_is_beyond(mover, side, tolerance, 0.5);
        }
    }
    assert_true(met > 5000 && ruled_out > met / 2);
}

/* A scale of zero leaves such a triangle, whose normal is nothing but rounding. */
static void a_triangle_whose_corners_are_in_line_has_no_plane(void **state) {
    (void)state;
    test_random random = {12};
    for (int i = 0; i < 2000; i++) {
        detent_vec3 middle = random_vec3(&random, -1, 1), along = random_direction(&random);
        detent_vec3 line[3], floor[3];
        for (int k = 0; k < 3; k++) {
            line[k] = dt_add_scaled(middle, along, k - 0.7);
            floor[k] = dt_add(middle, dt_vec3(0.1 * (k - 1), k == 1 ? 0.1 : -0.1, 1));
        }
        assert_false(detent__contact_is_beyond(line, floor, 1e-6, detent__contact(line, floor, 1e-6).least));
        assert_false(detent__gentle_normal(line, &along));
    }
}

static oracle_mesh random_shape(test_random *random) {
    uint32_t kind = random_below(random, 4);
    return kind == 0   ? mesh_cube()
           : kind == 1 ? mesh_rock(4)
           : kind == 2 ? mesh_terrain(4, 2, 8)
                       : mesh_soup(random, 20, 0.5);
}

static void the_sweep_is_brute_force(void **state) {
    rig *r = *state;
    test_random random = {3};
    int by_corner = 0, by_edge = 0, missed = 0;
    for (int i = 0; i < 200; i++) {
        detent_vec3 direction = i % 4 ? dt_normalize(random_vec3(&random, -1, 1)) : dt_axis(i % 3);
        oracle_mesh meshes[2];
        oracle_body bodies[2];
        detent_object objects[2];
        for (int k = 0; k < 2; k++) {
            detent_transform pose = random_transform(&random, 1.5);
            pose.translation = dt_add_scaled(pose.translation, direction, 16 * k);
            pose.rotation = i % 8 == 0 && k == 0 ? dt_quat_identity() : pose.rotation;
            meshes[k] = random_shape(&random);
            bodies[k] = (oracle_body){&meshes[k], detent_mat4_from_transform(pose)};
            objects[k] = rig_show(r, rig_add_mesh(r, mesh_desc(&meshes[k], false)), pose);
        }
        double corner, edge;
        sweep_by_brute_force(bodies, direction, &corner, &edge);
        assert_near(dt_min(sweep_of(r, objects[0], direction), 99), dt_min(dt_min(corner, edge), 99), 1e-9);
        by_corner += corner < edge;
        by_edge += edge < corner;
        missed += edge == corner;
        assert_ok(detent_objects_remove(r->scene, objects, 2));
        oracle_mesh_free(&meshes[0]);
        oracle_mesh_free(&meshes[1]);
    }
    assert_true(by_corner > 20 && by_edge > 20 && missed > 5);
}

#define assert_sweep(mover, x, y, z, expected) \
    assert_near(dt_min(sweep_of(r, mover, dt_vec3(x, y, z)), 99), dt_min(expected, 99), 1e-12)

static void a_box_glides_over_tiles_and_along_walls_until_it_butts(void **state) {
    rig *r = *state;
    for (int x = -1; x < 6; x++) {
        rig_cube(r, pose_at(x, -1, 0));
        rig_cube(r, pose_at(x, 0, -1));
        rig_cube(r, pose_at(x, 0, 1));
    }
    rig_cube(r, pose_at(4, 0, 0));
    detent_object box = rig_cube(r, pose_at(0, 0, 0));
    assert_sweep(box, 1, 0, 0, 3);
    assert_sweep(box, -1, 0, 0, HUGE_VAL);
    assert_sweep(box, 0, 1, 0, HUGE_VAL);
    assert_sweep(box, 0, -1, 0, 0);
    assert_sweep(box, 0, 0, 1, 0);
}

static void what_has_sunk_in_can_be_lifted_out_but_still_meets_the_ceiling(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_cube(r, pose_scaled(pose_at(0, 5.5, 0), 30, 1, 30));
    detent_object box = rig_cube(r, pose_at(3, 0.25, 1));
    assert_sweep(box, 0, 1, 0, 4.25);
    detent_object rock = rig_show(r, rig_take_mesh(r, mesh_rock(12)), pose_at(-3, 0.5, 1));
    detent_box bounds;
    assert_ok(detent_objects_bounds(r->scene, &rock, 1, &bounds));
    assert_sweep(rock, 0, 1, 0, 5 - bounds.max.y);
}

static void sheets_butt_edge_to_edge_and_stand_on_seams(void **state) {
    rig *r = *state;
    detent_mesh sheet = rig_take_mesh(r, mesh_terrain(1, 1, 0));
    detent_object tile = rig_show(r, sheet, pose_at(0, 0, 0));
    rig_show(r, sheet, pose_at(3, 0, 0.5));
    rig_show(r, sheet, pose_at(4, 0, 0.5));
    assert_sweep(tile, 1, 0, 0, 2);
    assert_sweep(rig_show(r, sheet, pose_scaled(pose_at(3, 0, 0.5), 0.5, 1, 0.5)), 1, 0, 0,
                 HUGE_VAL); /* A rug. */
    assert_sweep(rig_show(r, sheet, pose_turned(pose_at(3.5, 2, 0.5), dt_axis(2), 90)), 0, -1, 0, 1.5);
    assert_sweep(rig_show(r, sheet, pose_turned(pose_at(4.5, 2, 0.5), dt_axis(2), 90)), 0, -1, 0, HUGE_VAL);
    detent_object upper = rig_show(r, sheet, pose_turned(pose_at(9, 3, 0), dt_axis(2), 90));
    rig_show(r, sheet, pose_turned(pose_at(9.1, 0, 0.2), dt_axis(0), 90));
    assert_sweep(upper, 0, -1, 0, 2); /* They cross like cards. */
}

static void a_sheet_rises_from_what_it_lies_in_but_does_not_go_down(void **state) {
    rig *r = *state;
    detent_mesh sheet = rig_take_mesh(r, mesh_terrain(3, 1, 0));
    for (int round = 0; round < 8; round++) {
        detent_transform level = pose_turned(pose_at(20 * round, 0, 0), dt_axis(0), round & 1 ? 20 : 0);
        detent_object parent = rig_child(r, (detent_object){0}, (detent_mesh){0}, level);
        double size = round & 2 ? 4 : 0.5;
        rig_child(r, parent, round & 4 ? r->cube : sheet,
                  pose_scaled(pose_at(0, round & 4 ? 0 : 0.5, 0), size, 1, size));
        rig_child(r, parent, sheet,
                  pose_scaled(pose_turned(pose_at(0, 0.5, 0), dt_axis(0), 180), size, 1, size));
        detent_object rug = rig_child(r, parent, sheet, pose_at(0, 0.5, 0));
        assert_sweep(rug, 0, -1, 0, 0);
        assert_sweep(rug, 0, 1, 0, HUGE_VAL);
    }
    rig_show(r, sheet, pose_at(-9, 0, 0));
    detent_object duplicate = rig_show(r, sheet, pose_at(-9, 0, 0));
    assert_sweep(duplicate, 0, 1, 0, HUGE_VAL);
    assert_sweep(duplicate, 0, -1, 0, HUGE_VAL);
    detent_transform upright = pose_turned(pose_at(-20, 0, 9), dt_axis(0), 90);
    rig_show(r, sheet, pose_scaled(upright, 4, 1, 4));
    detent_object poster = rig_show(r, sheet, upright);
    assert_sweep(poster, 0, 0, 1, HUGE_VAL);
    assert_sweep(poster, 0, 0, -1, HUGE_VAL);
}

/* A cube of side 1, with so many cells along each edge. */
static oracle_mesh cut_cube(size_t cells) {
    oracle_mesh cube = {0};
    for (int side = 0; side < 6; side++) {
        oracle_mesh face = mesh_terrain(cells, 1, 0);
        transform_mesh(&face, pose_at(0, 0.5, 0));
        transform_mesh(&face, pose_turned(pose_at(0, 0, 0), dt_axis(side < 4 ? 0 : 2),
                                          side < 4 ? 90 * side : 180 * side - 630));
        append_mesh(&cube, face);
    }
    return cube;
}

/* The low box, which it starts in, has a ring of edges in the plane of its side. The wall has its face
 * there. */
static void what_it_brushes_makes_no_seam_with_what_it_starts_in(void **state) {
    rig *r = *state;
    rig_show(r, rig_take_mesh(r, cut_cube(2)), pose_scaled(pose_at(-2, 0.5, -1), 3, 1, 1));
    rig_cube(r, pose_scaled(pose_at(-4.5, 1, -2.5), 1, 2, 3));
    for (size_t cells = 1; cells < 4; cells++) {
        detent_object crate =
            rig_show(r, rig_take_mesh(r, cut_cube(cells)), pose_scaled(pose_at(0, 0.9, 0), 3, 2, 2));
        assert_sweep(crate, -1, 0, 0, HUGE_VAL);
        assert_ok(detent_object_remove(r->scene, crate));
    }
}

/* In a level that is turned as a whole, with a kerb that is a little higher than the floor. */
static void a_turned_box_glides_over_its_floor_and_stops_at_a_kerb(void **state) {
    rig *r = *state;
    test_random random = {5};
    detent_mesh floor = rig_take_mesh(r, mesh_terrain(12, 40, 0));
    for (int round = 0; round < 40; round++) {
        detent_transform level =
            pose_turned(pose_at(0, 0, 0), random_vec3(&random, -1, 1), random_between(&random, 0, 40));
        detent_object parent = rig_child(r, (detent_object){0}, (detent_mesh){0}, level);
        double kerb = round % 2 ? 1e-4 : 0;
        rig_child(r, parent, floor, pose_at(0, 0, 0));
        rig_child(r, parent, r->cube, pose_scaled(pose_at(5, kerb - 0.5, 0), 1, 1, 9));
        rig_child(r, parent, r->cube, pose_scaled(pose_at(9, 0, 0), 1, 9, 9));
        detent_object box = rig_child(r, parent, r->cube, pose_at(0, 0.5, 0));
        assert_near(sweep_of(r, box, detent__quat_rotate(level.rotation, dt_axis(0))), kerb > 0 ? 4 : 8,
                    1e-9);
        assert_ok(detent_object_remove(r->scene, parent));
    }
}

/* Rugs butt against a rug that boxes glide over, and a sill may be too low to stop only the larger boxes. */
static void a_group_stops_where_the_first_of_its_pieces_would(void **state) {
    rig *r = *state;
    test_random random = {4};
    detent_mesh sheet = rig_take_mesh(r, mesh_terrain(1, 1, 0));
    rig_show(r, rig_take_mesh(r, mesh_terrain(20, 80, 0)), pose_at(45, 0, 0));
    rig_cube(r, pose_scaled(pose_at(30, 0, 0), 1, 1e-4, 40));
    rig_cube(r, pose_scaled(pose_at(60, 0, 0), 1, 9, 40));
    int stops[3] = {0};
    for (int round = 0; round < 40; round++) {
        detent_object group = rig_child(r, (detent_object){0}, (detent_mesh){0}, pose_at(0, 0, 0));
        double first = HUGE_VAL;
        for (int i = 0; i < 3; i++) {
            double size = random_below(&random, 5) ? 4 : 0.5;
            bool is_rug = random_below(&random, 8) == 0;
            detent_transform pose = pose_at(random_between(&random, -6, 0), is_rug ? 0 : size / 2, 6 * i - 6);
            detent_object piece =
                rig_child(r, group, is_rug ? sheet : r->cube, pose_scaled(pose, size, size, size));
            first = dt_min(first, sweep_of(r, piece, dt_axis(0)));
        }
        assert_near(sweep_of(r, group, dt_axis(0)), first, 1e-9);
        stops[(first > 20) + (first > 50)]++;
        assert_ok(detent_object_remove(r->scene, group));
    }
    assert_true(stops[0] > 3 && stops[1] > 3 && stops[2] > 3);
}

/* A pose in a level that is turned as a whole. */
static detent_transform in_level(detent_quat level, detent_transform pose) {
    pose.translation = detent__quat_rotate(level, pose.translation);
    pose.rotation = dt_quat_multiply(level, pose.rotation);
    return pose;
}

static detent_object show_baked(rig *r, oracle_mesh mesh, detent_transform pose) {
    transform_mesh(&mesh, pose);
    return rig_show(r, rig_take_mesh(r, mesh), pose_at(0, 0, 0));
}

static detent_quat random_slope(test_random *random) {
    detent_vec3 axis = random_direction(random);
    return detent__quat_from_axis(axis, random_between(random, 5, 40));
}

static void a_rug_whose_slope_is_baked_in_leaves_its_floor_but_does_not_go_through(void **state) {
    rig *r = *state;
    test_random random = {6};
    detent_mesh floor = rig_take_mesh(r, mesh_terrain(5, 40, 0));
    for (size_t round = 0; round < 20; round++) {
        detent_quat level = random_slope(&random);
        detent_transform pose = in_level(level, pose_at(0, 0, 0));
        const detent_object objects[] = {rig_show(r, floor, pose),
                                         show_baked(r, mesh_terrain(1 + 3 * round, 2, 0), pose)};
        detent_vec3 away = random_vec3(&random, -1, 1);
        away = detent__quat_rotate(level, dt_normalize(dt_vec3(away.x, 1, away.z)));
        assert_true(sweep_of(r, objects[1], away) == HUGE_VAL);
        assert_near(sweep_of(r, objects[1], dt_negate(away)), 0, 1e-6);
        assert_ok(detent_objects_remove(r->scene, objects, 2));
    }
}

/* The floor's vertices are far away, so they are rounded by more than the piece's own tolerance. */
static void small_things_glide_over_the_rounding_of_a_baked_slope(void **state) {
    rig *r = *state;
    test_random random = {7};
    for (int round = 0; round < 300; round++) {
        detent_quat level = random_slope(&random);
        bool is_rug = round % 3 == 0;
        detent_transform pose = in_level(level, pose_scaled(pose_at(0, is_rug ? 0 : 0.25, 0), 0.5, 0.5, 0.5));
        oracle_mesh mesh = is_rug ? mesh_terrain(1, 1, 0) : mesh_cube();
        const detent_object objects[] = {
            round % 2 ? show_baked(r, mesh, pose) : rig_show(r, rig_take_mesh(r, mesh), pose),
            show_baked(r, mesh_terrain(3, 200, 0), in_level(level, pose_at(0, 0, 0))),
            rig_cube(r, in_level(level, pose_scaled(pose_at(60.75, 0, 0), 1, 9, 9)))};
        assert_near(sweep_of(r, objects[0], detent__quat_rotate(level, dt_axis(0))), 60, 1e-5);
        assert_ok(detent_objects_remove(r->scene, objects, 3));
    }
}

/* Rocks that lie askew and a rug, on a baked slope. Ahead of them, stones stick a little out of it. */
static void a_group_on_a_slope_stops_where_brute_force_does(void **state) {
    rig *r = *state;
    test_random random = {2};
    oracle_mesh meshes[] = {mesh_rock(4), mesh_terrain(1, 2, 0)};
    const detent_mesh added[] = {rig_add_mesh(r, mesh_desc(&meshes[0], false)),
                                 rig_add_mesh(r, mesh_desc(&meshes[1], false))};
    int stops[2] = {0};
    for (int round = 0; round < 30; round++) {
        detent_quat level = random_slope(&random);
        detent_vec3 direction = detent__quat_rotate(level, dt_axis(0));
        detent_object all[6] = {rig_child(r, (detent_object){0}, (detent_mesh){0}, pose_at(0, 0, 0)),
                                show_baked(r, mesh_terrain(30, 60, 0), in_level(level, pose_at(0, 0, 0)))};
        double first[2] = {99, 99};
        for (int i = 0; i < 4; i++) {
            int is_rug = i == 2;
            detent_transform pose = pose_at(random_between(&random, -4, 0), 0, 5 * i - 8);
            pose.rotation = is_rug ? pose.rotation : random_rotation(&random);
            oracle_body bodies[2] = {{&meshes[is_rug], detent_mat4_from_transform(pose)}};
            for (size_t k = 0; k < 3 * bodies[0].mesh->triangle_count; k++) {
                pose.translation.y = dt_max(pose.translation.y, -oracle_corner(bodies, k / 3, k % 3).y);
            }
            detent_transform stone = pose_at(12, random_between(&random, -0.9, -0.3), 5 * i - 8);
            bodies[0].world = detent_mat4_from_transform(in_level(level, pose));
            bodies[1] = (oracle_body){&meshes[0], detent_mat4_from_transform(in_level(level, stone))};
            rig_child(r, all[0], added[is_rug], in_level(level, pose));
            all[2 + i] = rig_show(r, added[0], in_level(level, stone));
            double corner, edge;
            sweep_by_brute_force(bodies, direction, &corner, &edge);
            first[is_rug] = dt_min(first[is_rug], dt_min(corner, edge));
        }
        assert_near(dt_min(sweep_of(r, all[0], direction), 99), dt_min(first[0], first[1]), 1e-9);
        stops[first[1] < first[0]]++;
        assert_ok(detent_objects_remove(r->scene, all, DT_COUNT(all)));
    }
    assert_true(stops[0] > 3 && stops[1] > 3);
    oracle_mesh_free(&meshes[0]);
    oracle_mesh_free(&meshes[1]);
}

static void extremes_are_brute_force(void **state) {
    rig *r = *state;
    test_random random = {8};
    oracle_mesh rock = mesh_rock(20);
    detent_mesh mesh = rig_add_mesh(r, mesh_desc(&rock, false));
    dt_memory memory = {0};
    dt_shapes shapes = {0};
    oracle_body bodies[3];
    for (size_t i = 0; i < 3; i++) {
        bodies[i] = (oracle_body){&rock, detent_mat4_from_transform(random_transform(&random, 2))};
        dt_affine world = detent__affine_from_mat4(&bodies[i].world);
        assert_ok(detent__shapes_add_mesh(&shapes, &memory, r->scene, mesh, &world));
    }
    dt_shape_span span = {r->scene, shapes.items, shapes.count};
    for (int i = 0; i < 40; i++) {
        detent_vec3 to = random_vec3(&random, -4, 4);
        detent_vec3 direction = random_vec3(&random, -1, 1);
        double lowest = HUGE_VAL, nearest = HUGE_VAL;
        for (size_t n = 0; n < 9 * rock.triangle_count; n++) {
            detent_vec3 p = oracle_corner(&bodies[n % 3], n / 9, n / 3 % 3);
            lowest = dt_min(lowest, dt_dot(direction, dt_sub(p, to)));
            nearest = dt_min(nearest, dt_distance(p, to));
        }
        double level = 0;
        detent_vec3 vertex = {0, 0, 0};
        assert_true(detent__shapes_lowest(span, to, direction, &level) &&
                    detent__shapes_nearest_vertex(span, to, HUGE_VAL, &vertex));
        assert_near(level, lowest, 1e-12);
        assert_near(dt_distance(vertex, to), nearest, 1e-12);
    }
    detent__shapes_destroy(&shapes, &memory);
    oracle_mesh_free(&rock);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_sweep_is_brute_force),
        cmocka_unit_test(a_triangle_whose_corners_are_in_line_has_no_plane),
        cmocka_unit_test(a_nearly_upright_triangle_is_met_where_brute_force_meets_it),
        RIG_TEST(a_box_glides_over_tiles_and_along_walls_until_it_butts),
        RIG_TEST(what_has_sunk_in_can_be_lifted_out_but_still_meets_the_ceiling),
        RIG_TEST(sheets_butt_edge_to_edge_and_stand_on_seams),
        RIG_TEST(a_sheet_rises_from_what_it_lies_in_but_does_not_go_down),
        RIG_TEST(what_it_brushes_makes_no_seam_with_what_it_starts_in),
        RIG_TEST(a_turned_box_glides_over_its_floor_and_stops_at_a_kerb),
        RIG_TEST(a_group_stops_where_the_first_of_its_pieces_would),
        RIG_TEST(a_rug_whose_slope_is_baked_in_leaves_its_floor_but_does_not_go_through),
        RIG_TEST(small_things_glide_over_the_rounding_of_a_baked_slope),
        RIG_TEST(a_group_on_a_slope_stops_where_brute_force_does),
        RIG_TEST(extremes_are_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
