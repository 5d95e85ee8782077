/* The scene of the run: every source of geometry, with ties, mirrors, parents and instances. */
#include "run.h"

enum {
    TERRAIN_SIDE = 129,
    SHEET_SIDE = 48,
    SHEET_VERTICES = SHEET_SIDE * SHEET_SIDE,
    SHEET_TRIANGLES = (SHEET_SIDE - 1) * (SHEET_SIDE - 1) * 2,
    VOXEL_SIDE = 12,
    PRISM_SIDES = 16,
    INSTANCE_COUNT = 200
};

static detent_mesh add_mesh(detent_scene *scene, const detent_mesh_desc *desc) {
    detent_mesh mesh;
    MUST(detent_mesh_add(scene, desc, &mesh));
    return mesh;
}

/* Half of it is flat, where candidates tie and edges are dropped. */
static detent_mesh add_terrain(detent_scene *scene, test_random *random) {
    static float heights[TERRAIN_SIDE * TERRAIN_SIDE];
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++)
        heights[i] = i % TERRAIN_SIDE < TERRAIN_SIDE / 2 ? 0 : (float)random_between(random, 0, 0.3);
    return add_mesh(scene,
                    &DETENT_DESC(detent_mesh_desc, .topology = DETENT_HEIGHT_FIELD, .heights = heights,
                                 .counts = {TERRAIN_SIDE, 1, TERRAIN_SIDE}, .spacing = {0.25f, 1, 0.25f}));
}

static const float *sheet_positions(test_random *random) {
    static float positions[SHEET_VERTICES][3];
    for (int i = 0; i < SHEET_VERTICES; i++) {
        int row = i / SHEET_SIDE;
        positions[i][0] = (float)(i % SHEET_SIDE) / 16;
        positions[i][1] = (float)random_between(random, 0, 0.1);
        positions[i][2] = (float)row / 16;
    }
    return positions[0];
}

/* Its triangles come in a scattered order, so its tree has to sort them. */
static detent_mesh add_sheet(detent_scene *scene, test_random *random) {
    static uint16_t indices[SHEET_TRIANGLES][3];
    for (int i = 0; i < SHEET_TRIANGLES; i++) {
        int cell = i / 2, first = cell + cell / (SHEET_SIDE - 1);
        uint16_t *triangle = indices[i * 1009 % SHEET_TRIANGLES];
        triangle[0] = (uint16_t)(i % 2 ? first + SHEET_SIDE + 1 : first);
        triangle[1] = (uint16_t)(i % 2 ? first + 1 : first + SHEET_SIDE);
        triangle[2] = (uint16_t)(i % 2 ? first + SHEET_SIDE : first + 1);
    }
    return add_mesh(scene, &DETENT_DESC(detent_mesh_desc, .positions = sheet_positions(random),
                                        .vertex_count = SHEET_VERTICES, .indices = indices,
                                        .index_count = SHEET_TRIANGLES * 3, .index_size = 2));
}

static detent_mesh add_voxels(detent_scene *scene, test_random *random) {
    uint8_t voxels[VOXEL_SIDE * VOXEL_SIDE * VOXEL_SIDE];
    for (size_t i = 0; i < sizeof voxels; i++)
        voxels[i] = random_below(random, 3) == 0;
    return add_mesh(scene, &DETENT_DESC(detent_mesh_desc, .topology = DETENT_VOXELS, .voxels = voxels,
                                        .counts = {VOXEL_SIDE, VOXEL_SIDE, VOXEL_SIDE},
                                        .spacing = {0.125f, 0.125f, 0.125f}));
}

/* Polygons, with round rims and a socket on top. */
static detent_mesh add_prism(detent_scene *scene) {
    float positions[2 * PRISM_SIDES][3];
    uint32_t indices[6 * PRISM_SIDES], sizes[PRISM_SIDES + 2] = {PRISM_SIDES, PRISM_SIDES};
    for (uint32_t i = 0; i < 2 * PRISM_SIDES; i++) {
        double sine, cosine;
        detent__sincos_degrees(360.0 * i / PRISM_SIDES, &sine, &cosine);
        positions[i][0] = (float)cosine / 2;
        positions[i][1] = i < PRISM_SIDES ? 0.0f : 1.0f;
        positions[i][2] = (float)sine / 2;
        indices[i] = i;
    }
    for (uint32_t i = 0; i < PRISM_SIDES; i++) {
        uint32_t next = (i + 1) % PRISM_SIDES, *side = &indices[2 * PRISM_SIDES + 4 * i];
        side[0] = i, side[1] = i + PRISM_SIDES, side[2] = next + PRISM_SIDES, side[3] = next;
        sizes[2 + i] = 4;
    }
    detent_mesh mesh =
        add_mesh(scene, &DETENT_DESC(detent_mesh_desc, .topology = DETENT_POLYGONS, .positions = positions,
                                     .vertex_count = 2 * PRISM_SIDES, .indices = indices,
                                     .index_count = 6 * PRISM_SIDES, .polygon_sizes = sizes,
                                     .polygon_count = PRISM_SIDES + 2));
    MUST(detent_mesh_set_sockets(scene, mesh, &(detent_socket){"top", {0, 1.1, 0}, {0, 0, 0, 1}}, 1));
    return mesh;
}

static detent_mesh add_scatter(detent_scene *scene, test_random *random, detent_topology topology) {
    float positions[90 * 3];
    for (size_t i = 0; i < sizeof positions / sizeof *positions; i++)
        positions[i] = (float)random_between(random, -1, 1);
    return add_mesh(scene, &DETENT_DESC(detent_mesh_desc, .topology = topology, .positions = positions,
                                        .vertex_count = 90));
}

static detent_transform above_ground(test_random *random) {
    detent_transform transform = random_transform(random, 10);
    transform.translation.y = random_between(random, 0, 3);
    return transform;
}

static void add_backdrop(detent_scene *scene, detent_mesh prism, test_random *random) {
    detent_transform ground = detent_transform_identity(), instances[INSTANCE_COUNT];
    ground.translation = (detent_vec3){-16, -1, -16};
    detent_mesh terrain = add_terrain(scene, random);
    for (uint64_t twin = 0; twin < 2; twin++) {
        detent_object_desc desc =
            DETENT_DESC(detent_object_desc, .mesh = terrain, .transform = &ground, .host_id = 1000 + twin);
        MUST(detent_object_add(scene, &desc, NULL));
    }
    for (size_t i = 0; i < INSTANCE_COUNT; i++)
        instances[i] = above_ground(random);
    detent_object_desc pillars = DETENT_DESC(detent_object_desc, .mesh = prism, .instances = instances,
                                             .instance_count = INSTANCE_COUNT, .host_id = 2000);
    MUST(detent_object_add(scene, &pillars, NULL));
}

world world_create(const detent_scene_desc *desc) {
    test_random random = {1};
    world level;
    MUST(detent_scene_create(desc, &level.scene));
    detent_mesh meshes[6];
    meshes[0] = add_prism(level.scene);
    meshes[1] = level.sheet = add_sheet(level.scene, &random);
    meshes[2] = add_voxels(level.scene, &random);
    meshes[3] = add_scatter(level.scene, &random, DETENT_TRIANGLES);
    meshes[4] = add_scatter(level.scene, &random, DETENT_LINES);
    meshes[5] = add_scatter(level.scene, &random, DETENT_POINTS);
    add_backdrop(level.scene, meshes[0], &random);
    for (size_t i = 0; i < OBJECT_COUNT; i++) {
        bool child = i % 5 == 4;
        detent_transform transform = child ? random_transform(&random, 1) : above_ground(&random);
        detent_object_desc object =
            DETENT_DESC(detent_object_desc, .mesh = meshes[i % 6], .transform = &transform, .host_id = i + 1);
        if (child)
            object.parent = level.objects[i - 1];
        MUST(detent_object_add(level.scene, &object, &level.objects[i]));
    }
    return level;
}

void world_edit(world *level, test_random *random) {
    for (size_t i = 0; i < OBJECT_COUNT; i += 1 + random_below(random, 4)) {
        detent_transform transform = above_ground(random);
        uint32_t flags = random_below(random, 10) ? 0 : DETENT_OBJECT_HIDDEN;
        MUST(detent_object_set_transform(level->scene, level->objects[i], &transform));
        MUST(detent_object_set_flags(level->scene, level->objects[i], flags));
    }
    MUST(detent_mesh_deform(level->scene, level->sheet, sheet_positions(random), SHEET_VERTICES, 0));
}
