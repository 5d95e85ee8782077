/* Mesh data: what it counts as, who owns it, and what is refused. */
#include "support/probing.h"

#include <stdlib.h>
#include <string.h>

#define assert_counts(r, mesh, v, e, t) \
    do { \
        detent_mesh_info info = rig_count(r, mesh); \
        assert_int_equal(info.vertices, v); \
        assert_int_equal(info.edges, e); \
        assert_int_equal(info.triangles, t); \
    } while (0)

static void elements_are_counted_welded(void **state) {
    rig *r = *state;
    assert_counts(r, rig_take_mesh(r, mesh_cube()), 8, 12, 12);
    assert_counts(r, rig_take_mesh(r, mesh_terrain(30, 1, 0)), 31 * 31, 4 * 30, 1800);
    assert_counts(r, rig_add_mesh(r, (detent_mesh_desc){0}), 0, 0, 0);
    const uint8_t voxels[2] = {1, 1};
    assert_counts(
        r,
        rig_add_mesh(r, (detent_mesh_desc){.topology = DETENT_VOXELS, .voxels = voxels, .counts = {2, 1, 1}}),
        12, 20, 20);
    const float line[] = {0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0};
    assert_counts(
        r,
        rig_add_mesh(r, (detent_mesh_desc){.topology = DETENT_LINES, .positions = line, .vertex_count = 4}),
        3, 2, 0);
}

/* A square of two triangles that share no vertex: one is lifted by `lift` at its far corner and moved by
 * `gap`. */
static detent_mesh split_square(rig *r, float gap, float lift) {
    const float p[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, gap, 0, 1, 1, lift, 0, 1 + gap, 0};
    return rig_add_mesh(r, (detent_mesh_desc){.positions = p, .vertex_count = 6});
}

static void assert_diagonal(rig *r, float gap, float lift, size_t edges) {
    detent_mesh mesh = split_square(r, gap, lift);
    detent_object object = rig_show(r, mesh, pose_scaled(pose_at(0, 0, 0), 4, 4, 4));
    assert_int_equal(rig_count(r, mesh).edges, edges);
    assert_int_equal(rig_probe(r, DETENT_ELEMENT_EDGE, 2, 2, 0).element, edges > 4 ? DETENT_ELEMENT_EDGE : 0);
    assert_ok(detent_object_remove(r->scene, object));
}

static void welding_and_flatness_have_their_limits(void **state) {
    rig *r = *state;
    rig_look_front(r);
    float height = (float)HALF_ROOT_2;
    assert_diagonal(r, 1.2e-6f, 0, 4); /* The diagonal is 1.41. */
    assert_diagonal(r, 1.6e-6f, 0, 6);
    assert_diagonal(r, 0, height * tanf(0.09f * 3.14159f / 180), 4);
    assert_diagonal(r, 0, height * tanf(0.11f * 3.14159f / 180), 5);
}

static void a_fold_or_a_third_triangle_keeps_the_edge(void **state) {
    rig *r = *state;
    const float p[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, -1, 0, 1, 1, 0};
    const uint32_t wound_against[] = {0, 1, 2, 0, 1, 3, 0, 1, 4};
    detent_mesh_desc desc = {.positions = p, .vertex_count = 5, .indices = wound_against, .index_count = 6};
    assert_counts(r, rig_add_mesh(r, desc), 4, 4, 2);
    desc.index_count = 9;
    assert_counts(r, rig_add_mesh(r, desc), 5, 7, 3);
    desc = (detent_mesh_desc){
        .positions = p, .vertex_count = 5, .indices = (uint32_t[]){0, 1, 2, 1, 0, 4}, .index_count = 6};
    assert_counts(r, rig_add_mesh(r, desc), 4, 5, 2);
}

static bool is_inside(const float *corners, size_t count, double x, double y) {
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        const float *a = &corners[3 * i];
        const float *b = &corners[3 * ((i + 1) % count)];
        inside ^= (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
    }
    return inside;
}

static void a_concave_polygon_covers_its_inside_alone(void **state) {
    rig *r = *state;
    test_random random = {5};
    for (uint32_t count = 4; count < 40; count++) {
        float corners[3 * 40] = {0};
        for (size_t i = 0; i < count; i++) {
            double radius = random_between(&random, 0.2, 1);
            double turn = (count % 2 ? 2 : -2) * DT_PI * (double)i / count;
            corners[3 * i] = (float)(radius * cos(turn));
            corners[3 * i + 1] = (float)(radius * sin(turn));
        }
        detent_mesh mesh = rig_add_mesh(r, (detent_mesh_desc){.topology = DETENT_POLYGONS,
                                                              .positions = corners,
                                                              .vertex_count = count,
                                                              .polygon_sizes = &count,
                                                              .polygon_count = 1});
        assert_counts(r, mesh, count, count, count - 2);
        rig_show(r, mesh, pose_at(0, 0, 0));
        for (int i = 0; i < 30; i++) {
            detent_vec3 p = random_vec3(&random, -1, 1);
            detent_ray_hit hit = rig_cast(r, dt_vec3(p.x, p.y, 1), dt_vec3(0, 0, -1), NULL);
            assert_int_equal(hit.object.id != 0, is_inside(corners, count, p.x, p.y));
            assert_int_equal(hit.primitive, 0);
        }
        assert_ok(detent_mesh_remove(r->scene, mesh));
    }
}

static void odd_polygons_keep_their_outline_or_are_skipped(void **state) {
    rig *r = *state;
    const float p[] = {0, 0, 0, 1, 0, 0, 2, 0, 0, 2, 1, 0, 0, 1, 0, NAN, 0, 0};
    detent_mesh_desc desc = {
        .topology = DETENT_POLYGONS, .positions = p, .vertex_count = 6, .polygon_count = 1};
    const struct {
        uint32_t size, corners[5];
        size_t vertices, edges;
    } polygons[] = {
        {5, {0, 1, 2, 3, 4}, 5, 5}, {5, {0, 2, 2, 3, 4}, 4, 4}, {4, {0, 3, 2, 4}, 4, 4}, {3, {0, 1, 2}, 0, 0},
        {4, {0, 2, 3, 5}, 0, 0},    {2, {0, 3}, 2, 1},          {1, {4}, 1, 0},          {0, {0}, 0, 0}};
    for (size_t i = 0; i < DT_COUNT(polygons); i++) {
        desc.polygon_sizes = &polygons[i].size;
        desc.indices = polygons[i].corners;
        desc.index_count = polygons[i].size;
        detent_mesh_info info = rig_count(r, rig_add_mesh(r, desc));
        assert_int_equal(info.vertices, polygons[i].vertices);
        assert_int_equal(info.edges, polygons[i].edges);
    }
}

static void terrain_and_voxels_number_their_faces_as_documented(void **state) {
    rig *r = *state;
    const float heights[6] = {0};
    const uint8_t voxels[8] = {[5] = 1};
    rig_show(
        r,
        rig_add_mesh(
            r, (detent_mesh_desc){.topology = DETENT_HEIGHT_FIELD, .heights = heights, .counts = {3, 0, 2}}),
        pose_at(0, -1, 0));
    assert_int_equal(rig_cast(r, dt_vec3(1.2, 5, 0.2), dt_vec3(0, -1, 0), NULL).primitive, 2);
    assert_int_equal(rig_cast(r, dt_vec3(1.8, 5, 0.8), dt_vec3(0, -1, 0), NULL).primitive, 3);
    rig_show(
        r,
        rig_add_mesh(r, (detent_mesh_desc){.topology = DETENT_VOXELS, .voxels = voxels, .counts = {2, 2, 2}}),
        pose_at(0, 0, 0));
    assert_int_equal(rig_cast(r, dt_vec3(1.5, 5, 1.5), dt_vec3(0, -1, 0), NULL).primitive, 6 * 5 + 3);
    assert_int_equal(rig_cast(r, dt_vec3(1.5, 0.5, -5), dt_vec3(0, 0, 1), NULL).primitive, 6 * 5 + 4);
}

static void a_face_is_its_whole_flat_region(void **state) {
    rig *r = *state;
    detent_mesh cube = rig_take_mesh(r, mesh_cube());
    uint32_t primitives[2] = {0, 0};
    size_t count;
    assert_ok(detent_mesh_face(r->scene, cube, 7, primitives, 1, &count));
    assert_true(count == 2 && primitives[0] == 6 && primitives[1] == 0);
    assert_ok(detent_mesh_face(r->scene, rig_take_mesh(r, mesh_terrain(30, 1, 0)), 99, NULL, 0, &count));
    assert_int_equal(count, 1800);
    assert_int_equal(detent_mesh_face(r->scene, cube, 12, primitives, 2, &count), DETENT_ERROR_INDEX);
    assert_int_equal(detent_mesh_face(r->scene, cube, 0, NULL, 2, &count), DETENT_ERROR_NULL);
}

static void count_release(void *user) {
    ++*(int *)user;
}

static void borrowed_data_is_released_once_and_copied_data_is_not_read_again(void **state) {
    rig *r = *state;
    int released = 0;
    float *p = must_allocate(9, sizeof(float));
    p[3] = p[7] = 2;
    detent_mesh_desc desc = DETENT_DESC(detent_mesh_desc, .positions = p, .vertex_count = 3, .borrow = true,
                                        .release = count_release, .user = &released);
    detent_mesh mesh = rig_add_mesh(r, desc);
    rig_show(r, mesh, pose_at(0, 0, 0));
    p[3] = 3;
    assert_ok(detent_mesh_deform(r->scene, mesh, p, 3, 0));
    assert_offers(r, DETENT_ELEMENT_VERTEX, 3, 0, 0);
    desc.vertex_count = 2;
    assert_int_equal(detent_mesh_update(r->scene, mesh, &desc), DETENT_ERROR_VALUE);
    assert_int_equal(released, 0);
    desc.topology = DETENT_LINES; /* These are copied, so done with at once. */
    assert_ok(detent_mesh_update(r->scene, mesh, &desc));
    assert_int_equal(released, 2);
    free(p);
    assert_offers(r, DETENT_ELEMENT_EDGE, 1, 0, 0);
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_VERTEX, 0, 2, 0));
    assert_ok(detent_mesh_remove(r->scene, mesh));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_EDGE, 1, 0, 0));
    assert_int_equal(released, 2);
}

static void a_borrowed_mesh_may_move_to_another_layout(void **state) {
    rig *r = *state;
    oracle_mesh terrain = mesh_terrain(8, 8, 0);
    detent_mesh mesh = rig_add_mesh(r, mesh_desc(&terrain, true));
    rig_show(r, mesh, pose_at(0, 0, 0));
    assert_offers(r, DETENT_ELEMENT_VERTEX, 1, 0, 1);
    char *spaced = must_allocate(terrain.vertex_count, 20);
    for (size_t stride = 20; stride > 12; stride -= 7) {
        for (size_t v = 0; v < terrain.vertex_count; v++) {
            memcpy(spaced + v * stride, &terrain.positions[3 * v], 12);
        }
        assert_ok(detent_mesh_deform(r->scene, mesh, spaced, terrain.vertex_count, stride));
        assert_offers(r, DETENT_ELEMENT_VERTEX, 1, 0, 1);
        assert_offers(r, DETENT_ELEMENT_FACE, -2.3, 0, -1.6);
    }
    assert_ok(detent_mesh_remove(r->scene, mesh));
    oracle_mesh_free(&terrain);
    free(spaced);
}

#define assert_refused(code, ...) \
    assert_int_equal(detent_mesh_add(r->scene, &DETENT_DESC(detent_mesh_desc, __VA_ARGS__), &mesh), code)

static void bad_data_is_refused(void **state) {
    rig *r = *state;
    const float p[12] = {0};
    const uint32_t indices[3] = {0, 1, 4};
    detent_mesh mesh = {0};
    assert_refused(DETENT_ERROR_NULL, .vertex_count = 3);
    assert_refused(DETENT_ERROR_NULL, .index_count = 3);
    assert_refused(DETENT_ERROR_NULL, .topology = DETENT_POLYGONS, .polygon_count = 1);
    assert_refused(DETENT_ERROR_NULL, .topology = DETENT_HEIGHT_FIELD, .counts = {2, 0, 2});
    assert_refused(DETENT_ERROR_VALUE, .topology = (detent_topology)9);
    assert_refused(DETENT_ERROR_VALUE, .positions = p, .vertex_count = 4);
    assert_refused(DETENT_ERROR_VALUE, .positions = p, .vertex_count = 3, .vertex_stride = 8);
    assert_refused(DETENT_ERROR_VALUE, .index_size = 1);
    assert_refused(DETENT_ERROR_VALUE, .topology = DETENT_POLYGONS, .positions = p, .vertex_count = 4,
                   .polygon_sizes = indices, .polygon_count = 3);
    assert_refused(DETENT_ERROR_VALUE, .topology = DETENT_HEIGHT_FIELD, .heights = p, .counts = {1, 0, 2});
    assert_refused(DETENT_ERROR_VALUE, .topology = DETENT_HEIGHT_FIELD, .heights = p, .counts = {2, 0, 2},
                   .spacing = {-1});
    assert_refused(DETENT_ERROR_INDEX, .positions = p, .vertex_count = 4, .indices = indices,
                   .index_count = 3);
    assert_refused(DETENT_ERROR_INDEX, .topology = DETENT_POINTS, .positions = p, .vertex_count = 4,
                   .indices = indices, .index_count = 3);
    assert_refused(DETENT_ERROR_LIMIT, .positions = p, .vertex_count = DETENT_MAX_MESH_ELEMENTS + 2);
    assert_refused(DETENT_ERROR_LIMIT, .topology = DETENT_HEIGHT_FIELD, .heights = p,
                   .counts = {UINT32_MAX, 0, UINT32_MAX});
    assert_refused(DETENT_ERROR_LIMIT, .topology = DETENT_VOXELS, .voxels = (const uint8_t *)p,
                   .counts = {65536, 65536, 65536});
    oracle_mesh large = mesh_terrain(30, 1, 1);
    large.indices[5000] = UINT32_MAX;
    assert_refused(DETENT_ERROR_INDEX, .positions = large.positions, .vertex_count = large.vertex_count,
                   .indices = large.indices, .index_count = 5400);
    oracle_mesh_free(&large);
    detent_mesh_desc endless = DETENT_INIT(detent_mesh_desc);
    endless.next = &endless;
    assert_refused(DETENT_ERROR_LIMIT, .next = &endless);
    assert_true(mesh.id == 0);
    assert_int_equal(detent_mesh_deform(r->scene, r->cube, p, 4, 0), DETENT_ERROR_VALUE);
    assert_ok(detent_mesh_remove(r->scene, r->cube));
    rig_take_mesh(r, mesh_cube());
    assert_int_equal(detent_mesh_remove(r->scene, r->cube), DETENT_ERROR_STALE_HANDLE);
}

/* Indices that only count up are dropped, but not those that stop doing so at the very end. */
static void a_soup_with_indices_keeps_its_triangles(void **state) {
    rig *r = *state;
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0, 0, 3, 0, 0, 2, 1, 0, 2, -1, 0};
    uint16_t indices[] = {0, 1, 2, 3, 4, 5};
    detent_mesh_desc desc = DETENT_DESC(detent_mesh_desc, .positions = corners, .vertex_count = 5,
                                        .indices = indices, .index_count = 6, .index_size = 2);
    assert_int_equal(detent_mesh_add(r->scene, &desc, &(detent_mesh){0}), DETENT_ERROR_INDEX);
    for (desc.vertex_count = 7; indices[5] < 7; indices[5]++) {
        detent_object object = rig_show(r, rig_add_mesh(r, desc), pose_at(0, 0, 0));
        detent_vec3 above = {2.2, indices[5] == 5 ? 0.2 : -0.2, 1};
        assert_int_equal(rig_cast(r, above, dt_vec3(0, 0, -1), NULL).primitive, 1);
        assert_ok(detent_object_remove(r->scene, object));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(elements_are_counted_welded),
        RIG_TEST(welding_and_flatness_have_their_limits),
        RIG_TEST(a_fold_or_a_third_triangle_keeps_the_edge),
        RIG_TEST(a_concave_polygon_covers_its_inside_alone),
        RIG_TEST(odd_polygons_keep_their_outline_or_are_skipped),
        RIG_TEST(terrain_and_voxels_number_their_faces_as_documented),
        RIG_TEST(a_face_is_its_whole_flat_region),
        RIG_TEST(borrowed_data_is_released_once_and_copied_data_is_not_read_again),
        RIG_TEST(a_borrowed_mesh_may_move_to_another_layout),
        RIG_TEST(a_soup_with_indices_keeps_its_triangles),
        RIG_TEST(bad_data_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
