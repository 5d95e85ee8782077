#include "render/render.h"

#include "base/vector.h"
#include "render/contour.h"
#include "render/lines.h"
#include "render/outline.h"
#include "render/proxies.h"
#include "render/surface.h"

#include <stdlib.h>
#include <string.h>

typedef struct pane_slot {
    render_target picture;
    uint64_t shows; /* A hash of all that the picture was drawn from; 0 if it must be drawn. */
} pane_slot;

struct renderer {
    render_stage stage;
    render_surfaces surfaces;
    render_shadow shadow;
    render_contour contour;
    render_outline outline;
    render_lines lines;
    render_proxies proxies;
    render_target samples;
    pane_slot slots[RENDER_PANE_SLOTS];
};

renderer *renderer_create(document_error *error) {
    renderer *r = calloc(1, sizeof *r);
    if (!r) {
        document_fail(error, "out of memory");
        return NULL;
    }
    if (render_surfaces_init(&r->surfaces, error) && render_shadow_init(&r->shadow, error) &&
        render_contour_init(&r->contour, error) && render_outline_init(&r->outline, error) &&
        render_lines_init(&r->lines, error) && render_proxies_init(&r->proxies, error))
        return r;
    renderer_destroy(r);
    return NULL;
}

void renderer_destroy(renderer *r) {
    if (!r)
        return;
    render_stage_free(&r->stage);
    render_surfaces_free(&r->surfaces);
    render_shadow_free(&r->shadow);
    render_contour_free(&r->contour);
    render_outline_free(&r->outline);
    render_lines_free(&r->lines);
    render_proxies_free(&r->proxies);
    render_target_free(&r->samples);
    for (int slot = 0; slot < RENDER_PANE_SLOTS; slot++)
        render_target_free(&r->slots[slot].picture);
    free(r);
}

/* Returns the framebuffer that the caller had bound. */
static GLuint take_over_state(double ui_scale) {
    GLint bound = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SCISSOR_TEST);
    glDepthFunc(GL_LEQUAL);
    glPointSize((float)(4 * ui_scale));
    glActiveTexture(GL_TEXTURE0);
    return (GLuint)bound;
}

/* `size` is a multiple of 4. */
static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + i, sizeof word);
        hash = (hash ^ hash >> 29 ^ word) * 0x9e3779b97f4a7c15;
    }
    return hash;
}

static uint64_t hash_pane(const document *doc, const render_pane *pane) {
    const double numbers[] = {pane->width,   pane->height,      pane->ui_scale,
                              pane->plain,   pane->all_proxies, pane->focus.x,
                              pane->focus.y, pane->focus.z,     (double)pane->selected_count};
    const uint64_t version[] = {document_serial(doc), document_revision(doc)};
    uint64_t hash = hash_bytes(1, numbers, sizeof numbers);
    hash = hash_bytes(hash, version, sizeof version);
    hash = hash_bytes(hash, &pane->view, sizeof pane->view);
    hash = hash_bytes(hash, &pane->projection, sizeof pane->projection);
    hash = hash_bytes(hash, pane->cuts, sizeof pane->cuts);
    hash = hash_bytes(hash, pane->selected, pane->selected_count * sizeof *pane->selected);
    hash = hash_bytes(hash, pane->previews, pane->preview_count * sizeof *pane->previews);
    hash = hash_bytes(hash, pane->lines, pane->line_count * sizeof *pane->lines);
    return hash | 1;
}

static void set_stage(render_stage *stage, const document *doc, const render_pane *pane) {
    render_stage_update(stage, doc);
    render_stage_mark(stage, pane->selected, pane->selected_count, MARK_SELECTED);
    render_stage_mark(stage, pane->selected, pane->selected_count > 0, MARK_ACTIVE);
    render_stage_mark(stage, pane->previews, pane->preview_count, MARK_PREVIEW);
}

static bool draw_picture(renderer *r, const document *doc, const render_pane *pane, render_target *picture) {
    render_camera camera = render_camera_from(&pane->view, &pane->projection);
    render_camera_cut(&camera, pane->cuts[0]);
    set_stage(&r->stage, doc, pane);
    bool shadowed =
        !pane->plain && camera.perspective && render_shadow_draw(&r->shadow, &r->stage, &camera, pane->focus);
    if (!render_target_bind(picture, RENDER_PICTURE, pane->width, pane->height))
        return false;
    bool sampled = !pane->plain && render_target_bind(&r->samples, RENDER_SAMPLES, pane->width, pane->height);
    const render_target *scene = sampled ? &r->samples : picture;
    glBindFramebuffer(GL_FRAMEBUFFER, scene->framebuffer);
    glClearColor(0.17F, 0.18F, 0.21F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    render_surfaces_draw(&r->surfaces, &r->stage, &camera, shadowed ? &r->shadow : NULL);
    if (!shadowed)
        render_contour_draw(&r->contour, scene, &pane->projection);
    bool whole = render_lines_draw(&r->lines, pane, &camera);
    render_proxies_draw(&r->proxies, doc, pane, &camera);
    if (sampled)
        render_target_copy(&r->samples, picture->framebuffer, 0, 0, pane->height);
    if (pane->selected_count || pane->preview_count)
        render_outline_draw(&r->outline, &r->stage, &camera, picture, 2 * pane->ui_scale);
    return whole && !r->stage.incomplete;
}

bool renderer_draw(renderer *r, const document *doc, const render_pane *pane) {
    if (pane->width <= 0 || pane->height <= 0)
        return true;
    GLuint framebuffer = take_over_state(pane->ui_scale);
    pane_slot *slot = &r->slots[pane->slot];
    uint64_t wanted = hash_pane(doc, pane);
    if (slot->shows != wanted)
        slot->shows = draw_picture(r, doc, pane, &slot->picture) ? wanted : 0;
    int top = pane->framebuffer_height - pane->y;
    if (slot->picture.framebuffer)
        render_target_copy(&slot->picture, framebuffer, pane->x, top - pane->height, top);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return slot->shows == wanted;
}

/* The subject's box, seen from the front right and above, fills the picture but for a margin. */
static render_camera thumbnail_camera(detent_vec3 min, detent_vec3 max, int size) {
    render_sphere subject = {vec_scale(vec_add(min, max), 0.5), vec_length(vec_sub(max, min)) / 2};
    detent_vec3 back = vec_normalize((detent_vec3){0.55, 0.55, 0.8});
    render_camera loose = render_camera_around(subject.center, back, subject, subject.radius, size);
    double filled = 0, clip[4];
    for (int corner = 0; corner < 8; corner++) {
        render_camera_project(
            &loose,
            (detent_vec3){corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y, corner & 4 ? max.z : min.z},
            clip);
        filled = fmax(filled, fmax(fabs(clip[0]), fabs(clip[1])));
    }
    render_sphere tight = {subject.center, subject.radius * filled * 1.06};
    return render_camera_around(subject.center, back, tight, 2 * subject.radius, size);
}

static GLuint draw_thumbnail(renderer *r, render_stage *stage, const render_camera *camera, int size) {
    render_target samples = {0}, resolved = {0}, upright = {0};
    GLuint texture = 0;
    if (render_target_bind(&upright, RENDER_PICTURE, size, size) &&
        render_target_bind(&resolved, RENDER_PICTURE, size, size) &&
        render_target_bind(&samples, RENDER_SAMPLES, size, size)) {
        glClearColor(0.2F, 0.2F, 0.22F, 0);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        render_surfaces_draw(&r->surfaces, stage, camera, NULL);
        render_target_copy(&samples, resolved.framebuffer, 0, 0, size);
        render_target_copy(&resolved, upright.framebuffer, 0, size, 0);
        texture = upright.texture;
        upright.texture = 0;
    }
    render_target_free(&samples);
    render_target_free(&resolved);
    render_target_free(&upright);
    return texture;
}

unsigned renderer_thumbnail(renderer *r, const document *doc, int size) {
    detent_vec3 min, max;
    if (size <= 0 ||
        !(document_bounds(doc, 0, true, &min, &max) || document_bounds(doc, 0, false, &min, &max)) ||
        !(vec_length(vec_sub(max, min)) > 0))
        return 0;
    GLuint framebuffer = take_over_state(1);
    render_camera camera = thumbnail_camera(min, max, size);
    render_stage stage = {0};
    render_stage_update(&stage, doc);
    GLuint texture = draw_thumbnail(r, &stage, &camera, size);
    render_stage_free(&stage);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return texture;
}
