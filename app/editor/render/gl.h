/* The OpenGL chores that every pass shares. */
#ifndef RENDER_GL_H
#define RENDER_GL_H

#include "base/error.h"

#include <detent/detent.h>
#include <epoxy/gl.h>
#include <stddef.h>

/* The sources have no #version line. 0, with the driver's log in `error`, if they are refused. */
GLuint render_program(const char *name, const char *vertex, const char *fragment, document_error *error);

/* Each sets a uniform of `program`, which must be in use. */
void render_set_int(GLuint program, const char *name, int value);
void render_set_float(GLuint program, const char *name, double value);
void render_set_vec3(GLuint program, const char *name, detent_vec3 value);
void render_set_mat4(GLuint program, const char *name, const detent_mat4 *value);

/* Feeds an attribute with floats from the bound array buffer. */
void render_attribute(GLuint location, int floats, size_t stride, size_t offset);

/* Straight alpha over what is there, which stays as opaque as it was. */
void render_blend_over(void);

/* Blends the program in use, whose vertex shader is this one and which reads `texture`, over the viewport. */
extern const char render_cover_shader[];
void render_cover(GLuint texture);

typedef enum render_target_kind {
    RENDER_PICTURE, /* A colour texture with a depth buffer. */
    RENDER_SAMPLES, /* The same multisampled, without a texture. */
    RENDER_DEPTH    /* A depth texture alone. */
} render_target_kind;

/* A zeroed target holds nothing yet. */
typedef struct render_target {
    GLuint framebuffer, texture, buffers[2];
    int width, height;
} render_target;

/* Binds the target and sets the viewport to it, making it anew if its size differs. False if the
 * driver cannot. */
bool render_target_bind(render_target *target, render_target_kind kind, int width, int height);
void render_target_free(render_target *target);

/* Copies all of `source` to a rectangle of a framebuffer, which stays bound; upside down if y0 > y1. */
void render_target_copy(const render_target *source, GLuint framebuffer, int x, int y0, int y1);

#endif
