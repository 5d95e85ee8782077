/* A dark line wherever depth jumps. Without shadows, a box's top looks just like the floor under it. */
#ifndef RENDER_CONTOUR_H
#define RENDER_CONTOUR_H

#include "render/gl.h"

typedef struct render_contour {
    GLuint program;
    render_target depth;
} render_contour;

bool render_contour_init(render_contour *contour, document_error *error);
void render_contour_free(render_contour *contour);

/* Draws over `scene`, from the depth that it holds. */
void render_contour_draw(render_contour *contour, const render_target *scene, const detent_mat4 *projection);

#endif
