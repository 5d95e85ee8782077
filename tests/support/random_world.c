#include "support/random_world.h"

#include "base/sized.h"

#include <stdlib.h>

static detent_result add_plain(random_world *world, size_t number, oracle_mesh mesh, bool borrow) {
    oracle_mesh_measure(&mesh);
    world->meshes[number] = mesh;
    detent_mesh_desc desc = mesh_desc(&mesh, borrow);
    return detent_mesh_add(world->scene, &desc, &world->handles[number]);
}

/* Some triangles are huge, some without area and some not finite. */
static oracle_mesh untidy_soup(test_random *random) {
    oracle_mesh mesh = mesh_soup(random, 1200, 0.08);
    for (size_t t = 0; t < 12; t++) {
        size_t vertex = 3 * (size_t)random_below(random, mesh.triangle_count);
        mesh_put_vertex(&mesh, vertex,
                        t % 3 ? random_vec3(random, -1, 1) : dt_vec3(0, t % 2 ? (double)NAN : HUGE_VAL, 0));
        mesh.indices[vertex + 1] = t % 3 == 1 ? mesh.indices[vertex + 2] : mesh.indices[vertex + 1];
    }
    return mesh;
}

/* Coloured vertices with 16-bit indices. */
static detent_result add_colored_cube(random_world *world, size_t number) {
    oracle_mesh *mesh = &world->meshes[number];
    *mesh = mesh_cube();
    struct {
        uint8_t color[4];
        float position[3];
    } vertices[24] = {0};
    uint16_t indices[36];
    for (size_t i = 0; i < 36; i++) {
        memcpy(vertices[i % 24].position, &mesh->positions[3 * (i % 24)], 12);
        indices[i] = (uint16_t)mesh->indices[i];
    }
    return detent_mesh_add(world->scene,
                           &DETENT_DESC(detent_mesh_desc, .positions = vertices[0].position,
                                        .vertex_count = 24, .vertex_stride = sizeof vertices[0],
                                        .indices = indices, .index_count = 36, .index_size = 2),
                           &world->handles[number]);
}

/* Whole heights, so that many neighbours lie in one plane; one sample is a hole. */
static detent_result add_height_field(random_world *world, size_t number, test_random *random) {
    enum {
        ROW = 9,
        SAMPLES = ROW * ROW
    };
    oracle_mesh *mesh = &world->meshes[number];
    *mesh = mesh_terrain(ROW - 1, 1, 0);
    float heights[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        size_t line = i / ROW;
        heights[i] = i == 40 ? NAN : (float)(random_below(random, 4) == 0);
        mesh_put_vertex(mesh, i, dt_vec3(0.25 * (double)(i % ROW), 0.5 * heights[i], 0.375 * (double)line));
    }
    oracle_mesh_measure(mesh);
    return detent_mesh_add(world->scene,
                           &DETENT_DESC(detent_mesh_desc, .topology = DETENT_HEIGHT_FIELD, .heights = heights,
                                        .counts = {ROW, 0, ROW}, .spacing = {0.25f, 0.5f, 0.375f}),
                           &world->handles[number]);
}

static void put_quad(oracle_mesh *mesh, size_t first_vertex) {
    size_t t = mesh->triangle_count;
    mesh_put_triangle(mesh, t, first_vertex, first_vertex + 1, first_vertex + 2);
    mesh_put_triangle(mesh, t + 1, first_vertex, first_vertex + 2, first_vertex + 3);
    mesh->kinds[t] = ORACLE_GIVEN | 3;
    mesh->kinds[t + 1] = ORACLE_GIVEN | 6;
    mesh->triangle_count += 2;
}

static oracle_mesh mesh_with_kinds(size_t vertices, size_t triangles) {
    oracle_mesh mesh = mesh_allocate(vertices, triangles);
    mesh.kinds = must_allocate(triangles, 1);
    mesh.triangle_count = 0;
    return mesh;
}

static detent_result add_voxels(random_world *world, size_t number, test_random *random) {
    uint8_t voxels[2][3][4];
    for (size_t i = 0; i < sizeof voxels; i++) {
        ((uint8_t *)voxels)[i] = i == 0 || random_below(random, 2);
    }
    oracle_mesh *mesh = &world->meshes[number];
    oracle_mesh cube = mesh_cube();
    *mesh = mesh_with_kinds(24 * sizeof voxels, 12 * sizeof voxels);
    for (size_t face = 0; face < 6 * sizeof voxels; face++) {
        int cell = (int)face / 6;
        const int at[3] = {cell % 4, cell / 4 % 3, cell / 12};
        int next[3] = {at[0], at[1], at[2]};
        next[face % 6 / 2] += face % 2 ? 1 : -1;
        bool inside =
            next[0] >= 0 && next[0] < 4 && next[1] >= 0 && next[1] < 3 && next[2] >= 0 && next[2] < 2;
        for (size_t k = 0; k < 4; k++) {
            const float *p = &cube.positions[3 * (4 * (face % 6) + k)];
            mesh_put_vertex(
                mesh, 4 * face + k,
                dt_scale(dt_vec3(at[0] + 0.5 + p[0], at[1] + 0.5 + p[1], at[2] + 0.5 + p[2]), 0.5));
        }
        if (voxels[at[2]][at[1]][at[0]] && !(inside && voxels[next[2]][next[1]][next[0]])) {
            put_quad(mesh, 4 * face);
        }
    }
    oracle_mesh_free(&cube);
    oracle_mesh_measure(mesh);
    return detent_mesh_add(world->scene,
                           &DETENT_DESC(detent_mesh_desc, .topology = DETENT_VOXELS, .voxels = voxels[0][0],
                                        .counts = {4, 3, 2}, .spacing = {0.5f, 0.5f, 0.5f}),
                           &world->handles[number]);
}

/* Three parts: two squares that continue one plane, five lines and four points. */
static detent_result add_mixture(random_world *world, size_t number, test_random *random) {
    oracle_mesh *mesh = &world->meshes[number];
    *mesh = mesh_with_kinds(22, 13);
    for (size_t v = 0; v < 22; v++) {
        detent_vec3 corner = {(v % 4 == 1 || v % 4 == 2) - (v >= 4), v % 4 >= 2, 0};
        mesh_put_vertex(mesh, v, v < 8 ? corner : random_vec3(random, -1, 1));
    }
    put_quad(mesh, 0);
    put_quad(mesh, 4);
    for (size_t v = 8; v < 22; v += v < 18 ? 2 : 1) {
        mesh_put_triangle(mesh, mesh->triangle_count, v, v + (v < 18), v + (v < 18));
        mesh->kinds[mesh->triangle_count++] = ORACLE_GIVEN | (v < 18);
    }
    oracle_mesh_measure(mesh);
    const float *p = mesh->positions;
    detent_mesh_desc points =
        DETENT_DESC(detent_mesh_desc, .topology = DETENT_POINTS, .positions = p + 54, .vertex_count = 4);
    detent_mesh_desc lines = DETENT_DESC(detent_mesh_desc, .topology = DETENT_LINES, .positions = p + 24,
                                         .vertex_count = 10, .next = &points);
    return detent_mesh_add(world->scene,
                           &DETENT_DESC(detent_mesh_desc, .topology = DETENT_POLYGONS, .positions = p,
                                        .vertex_count = 8, .polygon_sizes = (const uint32_t[]){4, 4},
                                        .polygon_count = 2, .next = &lines),
                           &world->handles[number]);
}

static detent_result add_meshes(random_world *world, test_random *random) {
    oracle_mesh shuffled = mesh_terrain(26, 3, 2);
    mesh_shuffle(&shuffled, random);
    DT_TRY(add_plain(world, 0, shuffled, true));
    DT_TRY(add_plain(world, 1, mesh_terrain(24, 3, 0), false));
    DT_TRY(add_plain(world, 2, untidy_soup(random), true));
    DT_TRY(add_plain(world, 3, mesh_rock(6), false));
    DT_TRY(add_plain(world, 4, mesh_soup(random, 6, 1), false));
    DT_TRY(add_colored_cube(world, 5));
    DT_TRY(add_height_field(world, 6, random));
    DT_TRY(add_voxels(world, 7, random));
    return add_mixture(world, 8, random);
}

static detent_result add_body(random_world *world, test_random *random, detent_object group,
                              detent_mat4 group_world) {
    size_t number = random_below(random, WORLD_MESHES);
    size_t instances = random_below(random, 4) == 0 ? 3 : 0;
    detent_transform own = random_transform(random, 3);
    detent_transform each[3];
    for (size_t i = 0; i < 3; i++) {
        each[i] = random_transform(random, 2);
    }
    detent_mat4 matrix = detent_mat4_from_transform(own);
    bool sheared = random_below(random, 5) == 0;
    matrix.m[4] += sheared ? 0.3 : 0;
    detent_object object;
    DT_TRY(detent_object_add(world->scene,
                             &DETENT_DESC(detent_object_desc, .mesh = world->handles[number], .parent = group,
                                          .host_id = world->body_count, .transform = sheared ? NULL : &own,
                                          .matrix = sheared ? &matrix : NULL, .instances = each,
                                          .instance_count = instances),
                             &object));
    matrix = detent_mat4_multiply(group_world, matrix);
    for (size_t i = 0; i < instances || i == 0; i++) {
        world->objects[world->body_count] = object;
        DT_TRY(instances ? detent_object_instance(world->scene, object, i, &world->objects[world->body_count])
                         : DETENT_OK);
        world->bodies[world->body_count++] = (oracle_body){
            &world->meshes[number],
            instances ? detent_mat4_multiply(matrix, detent_mat4_from_transform(each[i])) : matrix};
    }
    return DETENT_OK;
}

detent_result random_world_create(random_world *world, test_random *random, detent_vec3 center,
                                  const detent_allocator *allocator) {
    *world = (random_world){.center = center};
    DT_TRY(detent_scene_create(&DETENT_DESC(detent_scene_desc, .allocator = allocator), &world->scene));
    DT_TRY(detent_scratch_create(allocator, &world->scratch));
    DT_TRY(detent_settings_create(allocator, &world->settings));
    DT_TRY(add_meshes(world, random));
    detent_transform placed = random_transform(random, 0);
    placed.translation = center;
    detent_object group;
    DT_TRY(detent_object_add(world->scene, &DETENT_DESC(detent_object_desc, .transform = &placed), &group));
    for (size_t count = 1 + random_below(random, 12); count > 0; count--) {
        DT_TRY(add_body(world, random, group, detent_mat4_from_transform(placed)));
    }
    return DETENT_OK;
}

void random_world_destroy(random_world *world) {
    detent_settings_destroy(world->settings);
    detent_scratch_destroy(world->scratch);
    detent_scene_destroy(world->scene);
    for (size_t i = 0; i < WORLD_MESHES; i++) {
        oracle_mesh_free(&world->meshes[i]);
    }
}

oracle_query random_world_query(const random_world *world, test_random *random) {
    static const uint32_t kinds[] = {DETENT_ELEMENT_VERTEX,        DETENT_ELEMENT_EDGE_CENTER,
                                     DETENT_ELEMENT_EDGE,          DETENT_ELEMENT_FACE,
                                     DETENT_ELEMENT_PERPENDICULAR, DETENT_ELEMENT_BOUNDS};
    const oracle_body *body = &world->bodies[random_below(random, world->body_count)];
    detent_vec3 corner = oracle_corner(body, random_below(random, body->mesh->triangle_count), 2);
    oracle_query query = {
        .bodies = world->bodies, .body_count = world->body_count, .view = DETENT_INIT(detent_view)};
    query.base = dt_add(dt_finite(corner) ? corner : world->center, random_vec3(random, -0.15, 0.15));
    detent_camera camera = DETENT_DESC(detent_camera, .width = 900, .height = 600);
    double distance = random_below(random, 3) ? 14 : 1.5;
    camera.eye = dt_add_scaled(query.base, dt_normalize(random_vec3(random, -1, 1)), distance);
    camera.target = dt_add(query.base, random_vec3(random, -0.25 * distance, 0.25 * distance));
    camera.near_plane = random_between(random, 0.05, 1.3);
    camera.ortho_height = random_below(random, 3) ? 0 : distance;
    camera.far_plane = 2; /* It cuts away most of the scene, and must be ignored. */
    if (detent_view_from_camera(&camera, &query.view) != DETENT_OK ||
        detent_view_project(&query.view, query.base, &query.aim, NULL) != DETENT_OK) {
        abort();
    }
    query.radius = random_between(random, 2, 30);
    query.elements = kinds[random_below(random, DT_COUNT(kinds))];
    query.elements |= kinds[random_below(random, DT_COUNT(kinds))];
    query.in_world = random_below(random, 5) == 0;
    query.see_through = random_below(random, 5) == 0;
    query.flat_edges = random_below(random, 5) == 0;
    return query;
}

detent_result random_world_probe(const random_world *world, const oracle_query *query,
                                 const detent_view *view, const detent_filter *filter, detent_hit *hit) {
    detent_settings *settings = world->settings;
    view = view ? view : &query->view;
    DT_TRY(detent_settings_set_elements(settings, query->elements));
    DT_TRY(detent_settings_set_number(settings, "radius", query->radius / view->ui_scale));
    DT_TRY(detent_settings_set_bool(settings, "project_from_view", !query->in_world));
    DT_TRY(detent_settings_set_bool(settings, "occlusion", !query->see_through));
    DT_TRY(detent_settings_set_bool(settings, "flat_edges", query->flat_edges));
    *hit = DETENT_INIT(detent_hit);
    return detent_probe(world->scene, world->scratch,
                        &DETENT_DESC(detent_probe_desc, .view = view, .settings = settings, .aim = query->aim,
                                     .base = query->base, .filter = filter),
                        hit);
}
