/* Lit surfaces: base colour, its texture and vertex colours, under a sun, a sky and a headlight. */
#ifndef RENDER_SURFACE_H
#define RENDER_SURFACE_H

#include "render/shadow.h"

/* Shaders are compiled for each mix of these, so that a surface pays only for what it has. */
enum {
    SURFACE_TEXTURED = 1,
    SURFACE_SMOOTH = 2,
    SURFACE_UNLIT = 4,
    SURFACE_CUTOUT = 8,
    SURFACE_SHADOWED = 16,
    SURFACE_GLOWING = 32,
    SURFACE_CUT = 64,
    SURFACE_SIDED = 128,
    SURFACE_VARIANTS = 256
};

typedef struct render_surfaces {
    GLuint programs[SURFACE_VARIANTS];
} render_surfaces;

bool render_surfaces_init(render_surfaces *surfaces, document_error *error);
void render_surfaces_free(render_surfaces *surfaces);

/* Draws into the bound target and leaves its depth there. `shadow` may be NULL. An orthographic
 * camera is shown no backdrop. */
void render_surfaces_draw(render_surfaces *surfaces, render_stage *stage, const render_camera *camera,
                          const render_shadow *shadow);

#endif
