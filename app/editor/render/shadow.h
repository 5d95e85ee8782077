/* The sun's shadow map. Shadows show what rests on the floor and what floats above it. */
#ifndef RENDER_SHADOW_H
#define RENDER_SHADOW_H

#include "render/stage.h"

/* Toward the sun, of unit length. */
extern const detent_vec3 render_sun;

typedef struct render_shadow {
    GLuint program;
    render_target map;
    render_camera camera;
    double texel; /* In world units. */
} render_shadow;

bool render_shadow_init(render_shadow *shadow, document_error *error);
void render_shadow_free(render_shadow *shadow);

/* Draws the map for what `viewer` sees around `focus`. False if there is none to use. */
bool render_shadow_draw(render_shadow *shadow, render_stage *stage, const render_camera *viewer,
                        detent_vec3 focus);

#endif
