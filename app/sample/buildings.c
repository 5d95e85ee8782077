#include "sample/parts.h"

#include <stdio.h>

static const sample_paint sandstone = {0xb7a58c, 0xf0dfc2, 0, 2.5};

static void put_numbered(sample_site *site, document_node parent, const char *stem, int number,
                         document_mesh mesh, detent_transform pose) {
    char name[32];
    snprintf(name, sizeof name, "%s %d", stem, number);
    sample_put(site, parent, name, mesh, pose);
}

static document_node add_group(sample_site *site, const char *name) {
    return sample_put(site, 0, name, 0, detent_transform_identity());
}

static void add_floor(sample_site *site) {
    sample_model model = {.site = site, .paint = {0x807c78, 0xb2aca2, -0.5, 0}};
    sample_box(&model, (detent_vec3){-2, -0.5, -2}, (detent_vec3){2, 0, 2});
    document_mesh slab = sample_finish(&model, "Slab", SAMPLE_FLAGSTONES, false);
    document_node group = add_group(site, "Floor");
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            put_numbered(site, group, "Slab", row * 3 + column + 1, slab,
                         sample_pose((detent_vec3){column * 4 - 4, 0, row * 4 - 4}, 0, 1));
}

/* A wall is 4 long and 3 high, and stands behind its origin: its front is at Z = 0. */
static void model_battlements(sample_model *model) {
    for (int i = 0; i < 2; i++)
        sample_box(model, (detent_vec3){i * 2 - 1.5, 3, -0.5}, (detent_vec3){i * 2 - 0.5, 3.5, 0});
}

static document_mesh make_wall(sample_site *site) {
    sample_model model = {.site = site, .paint = sandstone};
    sample_box(&model, (detent_vec3){-2, 0, -0.5}, (detent_vec3){2, 3, 0});
    model_battlements(&model);
    return sample_finish(&model, "Wall", SAMPLE_BRICKS, false);
}

static document_mesh make_gate(sample_site *site) {
    enum {
        STONES = 8
    };
    sample_model model = {.site = site, .paint = sandstone};
    sample_box(&model, (detent_vec3){-2, 0, -0.5}, (detent_vec3){-1, 3, 0});
    sample_box(&model, (detent_vec3){1, 0, -0.5}, (detent_vec3){2, 3, 0});
    for (int i = 0; i < STONES; i++) {
        double from = VEC_PI * i / STONES, to = VEC_PI * (i + 1) / STONES;
        detent_vec2 a = {-cos(from), 1.5 + sin(from)}, b = {-cos(to), 1.5 + sin(to)};
        sample_prism(&model, (detent_vec2[]){a, b, {b.x, 3}, {a.x, 3}}, 4, -0.5, 0);
    }
    model_battlements(&model);
    return sample_finish(&model, "Gate", SAMPLE_BRICKS, false);
}

static document_mesh make_tower(sample_site *site) {
    static const sample_ring roof[] = {{0, 5}, {2.1, 5}, {0.9, 6}, {0, 7.5}};
    sample_model model = {.site = site, .paint = sandstone};
    sample_box(&model, (detent_vec3){-1, -0.5, -1}, (detent_vec3){1, 4.5, 1});
    sample_box(&model, (detent_vec3){-1.25, 4.5, -1.25}, (detent_vec3){1.25, 5, 1.25});
    model.paint = sample_solid(0x3a3440);
    sample_box(&model, (detent_vec3){-0.2, 3.25, -1.02}, (detent_vec3){0.2, 4.125, 1.02});
    sample_box(&model, (detent_vec3){-1.02, 3.25, -0.2}, (detent_vec3){1.02, 4.125, 0.2});
    model.paint = (sample_paint){0xb8503c, 0xe8794e, 5, 7};
    sample_turn(&model, roof, SAMPLE_COUNT(roof), 4);
    return sample_finish(&model, "Tower", SAMPLE_BRICKS, false);
}

static void add_walls(sample_site *site) {
    document_mesh wall = make_wall(site);
    document_node group = add_group(site, "Walls");
    for (int i = 0; i < 3; i++)
        put_numbered(site, group, "Wall", i + 1, wall, sample_pose((detent_vec3){i * 4 - 4, 0, -6}, 0, 1));
    put_numbered(site, group, "Wall", 4, wall, sample_pose((detent_vec3){-6, 0, -4}, 90, 1));
    put_numbered(site, group, "Wall", 5, wall, sample_pose((detent_vec3){-6, 0, 4}, 90, 1));
    sample_put(site, group, "Gate", make_gate(site), sample_pose((detent_vec3){-6, 0, 0}, 90, 1));
    document_mesh tower = make_tower(site);
    put_numbered(site, group, "Tower", 1, tower, sample_pose((detent_vec3){-6.75, 0, -6.75}, 0, 1));
    put_numbered(site, group, "Tower", 2, tower, sample_pose((detent_vec3){7, 0, -6.5}, 0, 1));
}

static void add_terrace(sample_site *site) {
    sample_model model = {.site = site, .paint = {0xa39a8e, 0xd8cfbf, 0, 1}};
    sample_box(&model, (detent_vec3){-4, 0, -1.5}, (detent_vec3){4, 1, 1.5});
    sample_put(site, 0, "Terrace", sample_finish(&model, "Terrace", SAMPLE_FLAGSTONES, false),
               sample_pose((detent_vec3){-2, 0, -4.5}, 0, 1));

    model = (sample_model){.site = site, .paint = {0xb0a698, 0xe2d9c8, 0, 1}};
    for (int step = 0; step < 4; step++)
        sample_box(&model, (detent_vec3){-1, step * 0.25, -1},
                   (detent_vec3){1, (step + 1) * 0.25, 1 - step * 0.5});
    sample_put(site, 0, "Stairs", sample_finish(&model, "Stairs", SAMPLE_FLAGSTONES, false),
               sample_pose((detent_vec3){-2, 0, -2}, 0, 1));
}

/* The ramp falls by 1 in 3 toward +X, and its grid lies in that slope. */
static void add_ramp(sample_site *site) {
    sample_model model = {.site = site, .paint = {0xa87848, 0xd6a56c, 0, 1}};
    sample_prism(&model, (detent_vec2[]){{0, 0}, {3, 0}, {0, 1}}, 3, -1, 1);
    document_node ramp = sample_put(site, 0, "Ramp", sample_finish(&model, "Ramp", SAMPLE_PLANKS, false),
                                    sample_pose((detent_vec3){2, 0, -4}, 0, 1));
    double half = -atan2(1, 3) / 2;
    detent_transform slope = {{0, 1, 0}, {0, 0, sin(half), cos(half)}, {1, 1, 1}};
    document_node grid =
        site->ok ? document_add_grid(site->doc, ramp, "Ramp grid", vec_make(0.5, 0.5, 0.5)) : 0;
    site->ok = grid && document_set_transform(site->doc, grid, &slope);
}

static void add_pillars(sample_site *site) {
    static const sample_ring shaft[] = {{0.36, 0.25}, {0.27, 0.4}, {0.23, 2.1}, {0.36, 2.25}};
    sample_model model = {.site = site, .paint = {0xc9c2b8, 0xfaf3e6, 0, 2}};
    sample_box(&model, (detent_vec3){-0.375, 0, -0.375}, (detent_vec3){0.375, 0.25, 0.375});
    sample_turn(&model, shaft, SAMPLE_COUNT(shaft), 12);
    sample_box(&model, (detent_vec3){-0.375, 2.25, -0.375}, (detent_vec3){0.375, 2.5, 0.375});
    document_mesh pillar = sample_finish(&model, "Pillar", SAMPLE_NO_TEXTURE, false);
    static const detent_vec3 places[] = {{-4, 1, -3.5}, {0, 1, -3.5}, {-4, 1, -5.5},
                                         {0, 1, -5.5},  {-5, 0, 5},   {5, 0, -1}};
    detent_transform poses[SAMPLE_COUNT(places)];
    for (size_t i = 0; i < SAMPLE_COUNT(places); i++)
        poses[i] = sample_pose(places[i], 0, 1);
    site->ok =
        site->ok && document_add_instances(site->doc, 0, "Pillars", pillar, poses, SAMPLE_COUNT(poses));
}

void sample_add_buildings(sample_site *site) {
    add_floor(site);
    add_walls(site);
    add_terrace(site);
    add_ramp(site);
    add_pillars(site);
}
