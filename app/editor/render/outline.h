/* The outline around marked objects. It shows through what is in front, so a selection is never lost. */
#ifndef RENDER_OUTLINE_H
#define RENDER_OUTLINE_H

#include "render/stage.h"

typedef struct render_outline {
    GLuint mask_program, edge_program;
    render_target mask;
} render_outline;

bool render_outline_init(render_outline *outline, document_error *error);
void render_outline_free(render_outline *outline);

/* Draws over `picture`, `width` pixels wide. */
void render_outline_draw(render_outline *outline, render_stage *stage, const render_camera *camera,
                         const render_target *picture, double width);

#endif
