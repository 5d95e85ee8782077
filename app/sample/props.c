#include "sample/parts.h"

/* A metre cube standing on its origin. Its frame is only painted on, so that its corners have no rivals. */
static document_mesh make_crate(sample_site *site) {
    sample_model model = {.site = site, .paint = sample_solid(0xe8ae68), .fit_texture = true};
    sample_box(&model, (detent_vec3){-0.5, 0, -0.5}, (detent_vec3){0.5, 1, 0.5});
    return sample_finish(&model, "Crate", SAMPLE_CRATE, false);
}

static document_mesh make_barrel(sample_site *site) {
    static const sample_ring rings[] = {{0, 0},     {0.34, 0}, {0.4, 0.2}, {0.42, 0.3},  {0.42, 0.7},
                                        {0.4, 0.8}, {0.34, 1}, {0.29, 1},  {0.29, 0.95}, {0, 0.95}};
    sample_model model = {.site = site};
    for (size_t i = 0; i + 1 < SAMPLE_COUNT(rings); i++) {
        model.paint = sample_solid(i == 2 || i == 4 ? 0x555a64 : 0xa9713f);
        sample_turn(&model, &rings[i], 2, 12);
    }
    return sample_finish(&model, "Barrel", SAMPLE_NO_TEXTURE, false);
}

static document_mesh make_crystal(sample_site *site) {
    static const sample_ring plinth[] = {{0, 0}, {0.8, 0}, {0.8, 0.15}, {0.55, 0.25}, {0.55, 0.5}, {0, 0.5}};
    static const sample_ring gem[] = {{0, 0.5}, {0.45, 1.1}, {0.4, 1.9}, {0, 2.5}};
    sample_model model = {.site = site, .paint = sample_solid(0x77788a)};
    sample_turn(&model, plinth, SAMPLE_COUNT(plinth), 8);
    model.paint = (sample_paint){0x8a3cf0, 0x50f5f0, 0.7, 2.2};
    sample_turn(&model, gem, SAMPLE_COUNT(gem), 6);
    return sample_finish(&model, "Crystal", SAMPLE_NO_TEXTURE, false);
}

void sample_add_props(sample_site *site) {
    document_mesh crate = make_crate(site), barrel = make_barrel(site);
    sample_put(site, 0, "Crate 1", crate, sample_pose((detent_vec3){2.5, 0, 3.5}, 0, 1));
    sample_put(site, 0, "Crate 2", crate, sample_pose((detent_vec3){-0.5, 0, 2.5}, 0, 1));
    sample_put(site, 0, "Crate 3", crate, sample_pose((detent_vec3){-1.5, 0, 2.5}, 0, 1));
    sample_put(site, 0, "Crate 4", crate, sample_pose((detent_vec3){-1.5, 1, 2.5}, 0, 1));
    sample_put(site, 0, "Barrel 1", barrel, sample_pose((detent_vec3){-5.25, 0, 3}, 0, 1));
    sample_put(site, 0, "Barrel 2", barrel, sample_pose((detent_vec3){1, 0, -2.25}, 0, 1));
    sample_put(site, 0, "Crystal", make_crystal(site), sample_pose((detent_vec3){-2, 1, -4.5}, 0, 1));
}
