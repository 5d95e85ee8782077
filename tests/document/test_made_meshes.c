/* Shapes, polygons, terrain, voxels and extrusion, checked by counts and by volume. */
#include "scenes.h"

#include "base/points.h"
#include "gltf/polygon.h"

#include <stdlib.h>

/* Positive if the mesh is closed and faces outward. Drawing normals must agree with the winding. */
static double volume_of(const document *doc, document_mesh mesh) {
    document_primitive part;
    assert_true(document_primitive_read(doc, mesh, 0, &part));
    double volume = 0;
    for (const uint32_t *t = part.indices; t < part.indices + part.index_count; t += 3) {
        detent_vec3 a = vec_at(part.positions, t[0]),
                    area = vec_area(a, vec_at(part.positions, t[1]), vec_at(part.positions, t[2]));
        volume += vec_dot(a, area) / 6;
        assert_true(!part.normals || vec_dot(area, vec_at(part.normals, t[0])) > 0);
    }
    document_primitive_free(&part);
    return volume;
}

static void shapes_are_closed_and_fill_the_cube(void **state) {
    (void)state;
    double disc = 16 * sin(VEC_PI / 16) / 4;
    const struct {
        double volume, tolerance;
        uint64_t vertices, edges, triangles;
    } shapes[DOCUMENT_SHAPE_COUNT] = {{1, 1e-6, 8, 12, 12},
                                      {0, 0, 4, 4, 2},
                                      {disc, 1e-6, 64, 96, 124},
                                      {disc / 3, 1e-6, 33, 64, 62},
                                      {VEC_PI / 6, 0.01, 482, 992, 960},
                                      {0.5, 1e-6, 6, 9, 8},
                                      {0.625, 1e-6, 20, 30, 36}};
    for (document_shape shape = 0; shape < DOCUMENT_SHAPE_COUNT; shape++) {
        document *doc = document_create();
        document_mesh mesh = document_make_shape(doc, shape, NULL);
        double half = shape == DOCUMENT_PLANE ? 0 : 0.5;
        assert_int_equal(document_make_shape(doc, shape, NULL), mesh);
        assert_near(volume_of(doc, mesh), shapes[shape].volume, shapes[shape].tolerance);
        assert_bounds(doc, document_add(doc, 0, NULL, mesh), V(-0.5, -half, -0.5), V(0.5, half, 0.5));
        assert_totals(doc, shapes[shape].vertices, shapes[shape].edges, shapes[shape].triangles);
        document_destroy(doc);
    }
}

static void any_polygon_is_cut_without_overlap_and_restored(void **state) {
    (void)state;
    enum {
        MOST = 40
    };
    test_random random = {7};
    for (int round = 0; round < 300; round++) {
        uint32_t size = 3 + random_below(&random, MOST - 2), corners[MOST];
        float positions[3 * MOST];
        double area = 0;
        for (uint32_t i = 0; i < size; i++) {
            double angle = 2 * VEC_PI * i / size, radius = random_between(&random, 0.2, 1);
            vec_store(positions, corners[i] = i, V(radius * cos(angle), radius * sin(angle), 0));
        }
        for (uint32_t i = 0; i < size; i++)
            area += vec_cross(vec_at(positions, i), vec_at(positions, (i + 1) % size)).z;
        index_list triangles = {0}, outline = {0}, sizes = {0};
        assert_true(polygon_cut(positions, corners, size, &triangles));
        for (const uint32_t *t = triangles.items; t < triangles.items + triangles.count; t += 3)
            area -= vec_length(
                vec_area(vec_at(positions, t[0]), vec_at(positions, t[1]), vec_at(positions, t[2])));
        assert_near(area, 0, 1e-9);
        json_t *runs = json_array();
        polygon_note(runs, size);
        assert_true(polygons_restore(runs, triangles.items, triangles.count, &outline, &sizes));
        for (uint32_t i = 0; i < size; i++)
            assert_int_equal(outline.items[i], (outline.items[0] + i) % size);
        json_decref(runs);
        free(triangles.items);
        free(outline.items);
        free(sizes.items);
    }
}

/* Two squares side by side in one plane, which as triangles would lose the edge between them. */
static document_node add_two_squares(document *doc) {
    static const float positions[] = {0, 0, 0, 1, 0, 0, 2, 0, 0, 2, 1, 0, 1, 1, 0, 0, 1, 0};
    document_geometry squares = {.vertex_count = 6,
                                 .positions = positions,
                                 .indices = (uint32_t[]){0, 1, 4, 5, 1, 2, 3, 4},
                                 .index_count = 8,
                                 .polygon_sizes = (uint32_t[]){4, 4},
                                 .polygon_count = 2};
    return document_add(doc, 0, "squares", document_make_mesh(doc, &squares));
}

static void polygons_outlast_a_save(void **state) {
    (void)state;
    document *doc = document_create();
    add_two_squares(doc);
    doc = reopen(doc, "squares.glb");
    assert_totals(doc, 6, 7, 4);
    document_destroy(doc);
}

static void bad_geometry_is_refused(void **state) {
    (void)state;
    document *doc = document_create();
    document_geometry geometry = {
        .vertex_count = 2, .positions = (float[6]){0}, .indices = (uint32_t[]){0, 1, 2}, .index_count = 3};
    assert_int_equal(document_make_mesh(doc, &geometry), 0);
    assert_contains(document_last_error(doc), "names vertex 2, but there are 2");
    geometry.index_count = 2;
    assert_int_equal(document_make_mesh(doc, &geometry), 0);
    assert_contains(document_last_error(doc), "whole faces");
    assert_int_equal(document_make_terrain(doc, &(document_terrain){1, 2, 1, 1, (float[2]){0}, NULL, {0}}),
                     0);
    assert_int_equal(
        document_make_voxels(doc, &(document_voxels){{65536, 65536, 65536}, 1, (uint8_t[]){1}, NULL, {0}}),
        0);
    document_destroy(doc);
}

static void terrain_and_voxels_reopen_as_such(void **state) {
    (void)state;
    document *doc = document_create();
    document_terrain terrain = {3, 2, 0.1, 2, (float[]){0, 1, 3, 0, -1, NAN}, NULL, {0}};
    document_voxels voxels = {{2, 2, 1}, 0.5, (uint8_t[]){1, 1, 0, 9}, NULL, {0}};
    document_add(doc, 0, "terrain", document_make_terrain(doc, &terrain));
    document_add(doc, 0, "voxels", document_make_voxels(doc, &voxels));
    doc = reopen(doc, "volumes.gltf");
    assert_int_equal(document_kind_of(doc, 1), DOCUMENT_TERRAIN);
    assert_int_equal(document_kind_of(doc, 2), DOCUMENT_VOXELS);
    assert_bounds(doc, 1, V(0, -1, 0), V(0.2, 3, 2));
    assert_near(volume_of(doc, document_mesh_of(doc, 2)), 3 * 0.125, 1e-9);
    assert_totals(doc, 5 + 16, 7 + 28, 3 + 28);
    document_destroy(doc);

    json_t *tree = get_tree("volumes.gltf");
    json_put(json_get_path(json_array_get(json_object_get(tree, "meshes"), 1), "extras/detent/voxels"),
             "cell_size", json_real(4));
    put_tree("reshaped.gltf", tree);
    doc = must_open("reshaped.gltf");
    assert_int_equal(document_kind_of(doc, 2), DOCUMENT_MESH);
    assert_bounds(doc, 2, V(0, 0, 0), V(1, 1, 0.5));
    document_destroy(doc);
}

static document_face *face_on_ray(document *doc, detent_vec3 from, detent_vec3 direction) {
    uint32_t primitive = 0;
    document_node node = ray_node(doc, from, direction, &primitive);
    document_face *face = document_face_create(doc, node, primitive);
    assert_non_null(face);
    return face;
}

static void a_flat_region_extrudes_as_one_face(void **state) {
    (void)state;
    document *doc = document_create();
    document_mesh cube = document_make_shape(doc, DOCUMENT_CUBE, NULL);
    document_node node = document_add(doc, 0, NULL, cube);
    assert_true(
        document_set_transform(doc, node, &(detent_transform){V(5, 0, 0), {0, 0, 0, 1}, V(-2, 1, 1)}));
    document_change_destroy(document_take_change(doc));
    document_face *face = face_on_ray(doc, V(20, 0.1, 0.2), V(-1, 0, 0));
    assert_near3(face->normal, V(1, 0, 0), 1e-12);
    assert_near3(face->center, V(6, 0, 0), 1e-12);
    assert_int_equal(face->edge_count, 4);
    for (int step = 1; step <= 3; step++)
        assert_true(document_extrude(doc, face, V(step, 0, 0)));
    assert_int_equal(document_mesh_count(doc), 2);
    assert_bounds(doc, node, V(4, -0.5, -0.5), V(9, 0.5, 0.5));
    assert_near(volume_of(doc, document_mesh_of(doc, node)), 2.5, 1e-6);
    assert_near(volume_of(doc, cube), 1, 1e-6);
    assert_totals(doc, 12, 16, 20);
    assert_true(document_extrude(doc, face, V(0, 0, 0)));
    assert_null(document_take_change(doc));
    document_face_destroy(face);
    document_destroy(doc);
}

static void a_polygon_extrudes_without_its_flat_neighbour(void **state) {
    (void)state;
    document *doc = document_create();
    add_two_squares(doc);
    document_face *face = face_on_ray(doc, V(1.5, 0.4, 5), V(0, 0, -1));
    assert_near3(face->center, V(1.5, 0.5, 0), 1e-12);
    assert_true(document_extrude(doc, face, face->normal));
    document_face_destroy(face);
    doc = reopen(doc, "extruded.glb");
    assert_totals(doc, 10, 15, 12);
    document_destroy(doc);
}

static void an_extruded_face_keeps_its_texture(void **state) {
    (void)state;
    put_rich();
    document *doc = must_open("rich.gltf");
    document_face *face = document_face_create(doc, must_find(doc, "quad"), 0);
    assert_true(document_extrude(doc, face, V(0, 0, 2)));
    document_face_destroy(face);
    document_primitive part;
    assert_true(document_primitive_read(doc, document_mesh_of(doc, must_find(doc, "quad")), 0, &part));
    assert_int_equal(part.vertex_count, 20);
    assert_int_equal(part.material, 2);
    for (size_t v = 0; v < part.vertex_count; v++)
        assert_near(part.uvs[2 * v], 0.5 + 2 * part.positions[3 * v], 0);
    document_primitive_free(&part);
    document_destroy(doc);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        file_test(shapes_are_closed_and_fill_the_cube),
        file_test(any_polygon_is_cut_without_overlap_and_restored),
        file_test(polygons_outlast_a_save),
        file_test(bad_geometry_is_refused),
        file_test(terrain_and_voxels_reopen_as_such),
        file_test(a_flat_region_extrudes_as_one_face),
        file_test(a_polygon_extrudes_without_its_flat_neighbour),
        file_test(an_extruded_face_keeps_its_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
