/* The grid's lines, smooth and of any width. A core profile has neither, so each is a thin quad. */
#ifndef RENDER_LINES_H
#define RENDER_LINES_H

#include "render/camera.h"
#include "render/gl.h"
#include "render/render.h"

typedef struct render_lines {
    GLuint program, vertex_array, buffer;
} render_lines;

bool render_lines_init(render_lines *lines, document_error *error);
void render_lines_free(render_lines *lines);

/* Draws the pane's lines into the bound target, against its depth. False if memory runs out. */
bool render_lines_draw(render_lines *lines, const render_pane *pane, const render_camera *camera);

#endif
