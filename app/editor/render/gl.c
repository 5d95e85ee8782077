#include "render/gl.h"

enum {
    SAMPLE_COUNT = 4 /* The most that OpenGL 3.3 promises. */
};

static bool attach_shader(GLuint program, GLenum stage, const char *source, char *log, GLsizei log_size) {
    const char *parts[] = {"#version 330 core\n", source};
    GLuint shader = glCreateShader(stage);
    GLint compiled = 0;
    glShaderSource(shader, 2, parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log_size, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

GLuint render_program(const char *name, const char *vertex, const char *fragment, document_error *error) {
    char log[512] = "";
    GLuint program = glCreateProgram();
    GLint linked = 0;
    if (attach_shader(program, GL_VERTEX_SHADER, vertex, log, sizeof log) &&
        attach_shader(program, GL_FRAGMENT_SHADER, fragment, log, sizeof log)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(program, sizeof log, NULL, log);
    }
    if (linked)
        return program;
    glDeleteProgram(program);
    document_fail(error, "the graphics driver refused the %s shader: %s", name, log);
    return 0;
}

void render_set_int(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void render_set_float(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void render_set_vec3(GLuint program, const char *name, detent_vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), (float)value.x, (float)value.y, (float)value.z);
}

void render_set_mat4(GLuint program, const char *name, const detent_mat4 *value) {
    float m[16];
    for (int i = 0; i < 16; i++)
        m[i] = (float)value->m[i];
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, m);
}

void render_attribute(GLuint location, int floats, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, (const void *)offset);
}

void render_blend_over(void) {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

const char render_cover_shader[] =
    "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }\n";

void render_cover(GLuint texture) {
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glBindTexture(GL_TEXTURE_2D, texture);
    render_blend_over();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_BLEND);
    glDeleteVertexArrays(1, &vertex_array);
}

static void attach_buffer(render_target *target, bool depth, int samples) {
    GLuint *buffer = &target->buffers[depth];
    glGenRenderbuffers(1, buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8,
                                     target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                              GL_RENDERBUFFER, *buffer);
}

static void attach_texture(render_target *target, bool depth) {
    glGenTextures(1, &target->texture);
    glBindTexture(GL_TEXTURE_2D, target->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, target->width, target->height, 0,
                 depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (depth) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           target->texture, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
}

static bool make_target(render_target *target, render_target_kind kind, int width, int height) {
    render_target_free(target);
    target->width = width;
    target->height = height;
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (kind == RENDER_SAMPLES)
        attach_buffer(target, false, SAMPLE_COUNT);
    else
        attach_texture(target, kind == RENDER_DEPTH);
    if (kind != RENDER_DEPTH)
        attach_buffer(target, true, kind == RENDER_SAMPLES ? SAMPLE_COUNT : 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    render_target_free(target);
    return false;
}

bool render_target_bind(render_target *target, render_target_kind kind, int width, int height) {
    if ((target->width != width || target->height != height) && !make_target(target, kind, width, height))
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, width, height);
    return true;
}

void render_target_free(render_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    glDeleteRenderbuffers(2, target->buffers);
    *target = (render_target){0};
}

void render_target_copy(const render_target *source, GLuint framebuffer, int x, int y0, int y1) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, source->width, source->height, x, y0, x + source->width, y1, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
}
