#include "sample/parts.h"

#include <stb/stb_perlin.h>
#include <stdlib.h>

enum {
    SAMPLES = 57,
    PINES = 70,
    TREE_SIDE = 13,
    TREE_HEIGHT = 15
};

static const double spacing = 1.5, terrain_half = (SAMPLES - 1) * 0.75, meadow = -0.25;

static double noise(double x, double z, double wavelength) {
    return stb_perlin_noise3((float)(x / wavelength), 0.37F, (float)(z / wavelength), 0, 0, 0);
}

static double ease(double from, double to, double value) {
    double t = fmin(fmax((value - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

/* Level around the courtyard, rolling beyond it, and mountainous at the back. It only falls toward
 * +X and +Z, so that it hides nothing in the front and side panes. */
static double ground_height(double x, double z) {
    double rolling =
        ease(8, 20, fmax(fabs(x), fabs(z))) * (0.7 + 2.2 * noise(x, z, 13) + 0.5 * noise(x, z, 4));
    double range = ease(19, 38, fmax(-x, -z)) * (6.5 + 8 * noise(x + 50, z, 14) + 2 * noise(x, z + 50, 4.3));
    double in_front = ease(0, 8, fmax(x, z));
    return meadow + rolling - in_front * (rolling + fabs(rolling)) + range;
}

static void ground_color(double x, double z, double y, float rgba[4]) {
    double patch = 0.5 + noise(x + 20, z, 5.3) + 0.3 * noise(x, z, 1.9);
    if (y < 2.5)
        sample_blend(0x5c9148, 0x8fb456, patch, rgba);
    else if (y < 7)
        sample_blend(0x6f9a58, 0x8e94a0, (y - 2.5) / 2.5, rgba);
    else
        sample_blend(0x8e94a0, 0xf2f5fa, (y - 7) / 1.5, rgba);
}

static void add_terrain(sample_site *site) {
    float heights[SAMPLES][SAMPLES], colors[SAMPLES][SAMPLES][4];
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            double x = column * spacing - terrain_half, z = row * spacing - terrain_half;
            heights[row][column] = (float)ground_height(x, z);
            ground_color(x, z, heights[row][column], colors[row][column]);
        }
    }
    document_terrain terrain = {SAMPLES,
                                SAMPLES,
                                spacing,
                                spacing,
                                &heights[0][0],
                                &colors[0][0][0],
                                {.name = "Ground", .color = {1, 1, 1, 1}}};
    document_mesh mesh = document_make_terrain(site->doc, &terrain);
    site->ok &= mesh != 0;
    sample_put(site, 0, "Terrain", mesh, sample_pose((detent_vec3){-terrain_half, 0, -terrain_half}, 0, 1));
}

static document_mesh make_pine(sample_site *site) {
    static const sample_ring trunk[] = {{0.2, -0.5}, {0.14, 0.8}};
    static const sample_ring crown[] = {{0, 0.7},   {1.15, 0.7}, {0.5, 1.7}, {0.9, 1.7},
                                        {0.3, 2.6}, {0.6, 2.6},  {0, 3.7}};
    sample_model model = {.site = site, .paint = sample_solid(0x6b4a32)};
    sample_turn(&model, trunk, SAMPLE_COUNT(trunk), 5);
    model.paint = (sample_paint){0x24604a, 0x56a060, 0.7, 3.7};
    sample_turn(&model, crown, SAMPLE_COUNT(crown), 7);
    return sample_finish(&model, "Pine", SAMPLE_NO_TEXTURE, false);
}

/* They keep clear of the courtyard, of the rocks and of the camera's side. */
static void add_pines(sample_site *site) {
    detent_transform poses[PINES];
    size_t count = 0;
    for (uint32_t i = 0; count < PINES; i++) {
        double x = 64 * sample_random(1, i) - 32, z = 64 * sample_random(2, i) - 32, y = ground_height(x, z);
        if (fmax(fabs(x), fabs(z)) > 13 && y < 3.5 && x + z < 4)
            poses[count++] =
                sample_pose(vec_make(x, y, z), 360 * sample_random(3, i), 0.7 + 0.6 * sample_random(4, i));
    }
    document_mesh pine = make_pine(site);
    site->ok = site->ok && document_add_instances(site->doc, 0, "Pines", pine, poses, PINES);
}

/* 1 is bark, and 2 to 4 are shades of leaf. */
static uint8_t tree_cell(int x, int y, int z) {
    static const struct {
        detent_vec3 center;
        double radius;
    } clumps[] = {{{0, 10.5, 0}, 3.9}, {{3, 8, 1}, 2.7}, {{-3, 8.5, 2}, 2.7}, {{0, 8, -3}, 2.8}};
    for (size_t i = 0; i < SAMPLE_COUNT(clumps); i++) {
        detent_vec3 away = vec_sub(vec_make(x, y, z), clumps[i].center);
        away.y *= 1.25;
        if (vec_length(away) < clumps[i].radius)
            return (uint8_t)(2 + 3 * sample_random((uint32_t)y, (uint32_t)(x * TREE_SIDE + z)));
    }
    return y < 8 && abs(x) + abs(z) <= (y < 1 ? 2 : y < 5 ? 1 : 0);
}

static void add_voxel_tree(sample_site *site) {
    static const uint32_t colors[] = {0, 0x74503a, 0xe8702e, 0xf09236, 0xd85a30};
    uint8_t cells[TREE_SIDE][TREE_HEIGHT][TREE_SIDE];
    float palette[SAMPLE_COUNT(colors)][4];
    for (size_t i = 0; i < SAMPLE_COUNT(colors); i++)
        sample_blend(colors[i], colors[i], 0, palette[i]);
    for (int z = 0; z < TREE_SIDE; z++)
        for (int y = 0; y < TREE_HEIGHT; y++)
            for (int x = 0; x < TREE_SIDE; x++)
                cells[z][y][x] = tree_cell(x - TREE_SIDE / 2, y, z - TREE_SIDE / 2);
    document_voxels voxels = {{TREE_SIDE, TREE_HEIGHT, TREE_SIDE},
                              0.375,
                              &cells[0][0][0],
                              &palette[0][0],
                              {.name = "Voxels", .color = {1, 1, 1, 1}}};
    document_mesh mesh = document_make_voxels(site->doc, &voxels);
    site->ok &= mesh != 0;
    sample_put(site, 0, "Voxel tree", mesh, sample_pose((detent_vec3){-11.25, meadow, 3.5}, 0, 1));
}

/* A sphere turned from the top down, so that it faces inward. */
static void add_sky(sample_site *site) {
    static const struct {
        double degrees;
        uint32_t color;
    } bands[] = {{90, 0x3d74c4}, {40, 0x4f8ad6},  {16, 0x7fb2ea},  {6, 0xb4d4f0},
                 {0, 0xe2e8e6},  {-12, 0xa9bcc0}, {-45, 0x6f8490}, {-90, 0x5c6e7a}};
    const double radius = 400;
    sample_model model = {.site = site};
    for (size_t i = 0; i + 1 < SAMPLE_COUNT(bands); i++) {
        sample_ring rings[2];
        for (size_t end = 0; end < 2; end++) {
            double degrees = bands[i + end].degrees, angle = degrees * VEC_PI / 180;
            rings[end] = (sample_ring){fabs(degrees) < 90 ? radius * cos(angle) : 0, radius * sin(angle)};
        }
        model.paint = (sample_paint){bands[i].color, bands[i + 1].color, rings[0].y, rings[1].y};
        sample_turn(&model, rings, 2, 24);
    }
    document_node sky = sample_put(site, 0, "Skybox", sample_finish(&model, "Sky", SAMPLE_NO_TEXTURE, true),
                                   detent_transform_identity());
    site->ok = site->ok && document_set_snap_target(site->doc, sky, false);
}

void sample_add_landscape(sample_site *site) {
    add_terrain(site);
    add_pines(site);
    add_voxel_tree(site);
    add_sky(site);
}
