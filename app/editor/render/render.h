/* Draws a document with OpenGL 3.3 core. Every call needs the context that the renderer was created
 * in to be current, and leaves blending, depth testing, culling and scissoring off. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "document/document.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct renderer renderer;

enum {
    RENDER_PANE_SLOTS = 8,
    RENDER_CUTS = 2
};

typedef struct render_pane {
    int slot;                /* Below RENDER_PANE_SLOTS, and each pane's own: its picture is kept there. */
    int x, y, width, height; /* Device pixels from the framebuffer's top left. */
    int framebuffer_height;
    double ui_scale;
    detent_mat4 view, projection;  /* OpenGL's conventions, without scale in the view. */
    detent_vec3 focus;             /* What the camera orbits: shadows are sharpest around it. */
    const document_node *selected; /* Outlined with their subtrees; the first is the active one. */
    size_t selected_count;
    const document_node *previews; /* Tinted, with their subtrees, as not yet placed. */
    size_t preview_count;
    const detent_grid_line *lines; /* Of the active grid, from detent_grid_lines. */
    size_t line_count;
    double cuts[RENDER_CUTS][4]; /* Only ax + by + cz + d >= 0 is drawn. A row of zeros cuts nothing. */
    bool all_proxies;            /* Else only those of what is selected or previewed are drawn. */
    bool plain;                  /* No shadows and no multisampling: for slow drivers. */
} render_pane;

/* NULL, with the cause in `error`, if the driver refuses a shader. */
renderer *renderer_create(document_error *error);
void renderer_destroy(renderer *r);

/* Fills the pane's rectangle of the bound framebuffer, which must not be multisampled. The scene is
 * drawn again only if the document or the pane differs from the slot's last. False if memory ran out
 * and something is missing from the picture. */
bool renderer_draw(renderer *r, const document *doc, const render_pane *pane);

/* A square picture of all of `doc` on a clear background, as an RGBA texture with its top row first.
 * The caller deletes it with glDeleteTextures. 0 if there is nothing to show. */
unsigned renderer_thumbnail(renderer *r, const document *doc, int size);

#ifdef __cplusplus
}
#endif
#endif
