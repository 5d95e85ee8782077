#include "render/outline.h"

#include <math.h>

static const char mask_vertex_shader[] = RENDER_STAGE_GLSL "flat out vec2 v_mark;\n"
                                                           "void main() {\n"
                                                           "    gl_Position = clip * place();\n"
                                                           "    v_mark = mark.xy;\n"
                                                           "}\n";

static const char mask_fragment_shader[] = "flat in vec2 v_mark;\n"
                                           "out vec4 result;\n"
                                           "void main() { result = vec4(v_mark / 255.0, 0, 1); }\n";

/* A pixel is on the outline as far as the ring around it holds a higher mark or group than its own. */
static const char edge_fragment_shader[] =
    "uniform sampler2D mask;\n"
    "uniform float width;\n"
    "out vec4 result;\n"
    "float rank(vec2 offset) {\n"
    "    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy + offset), ivec2(0), textureSize(mask, 0) - 1);\n"
    "    return dot(round(texelFetch(mask, pixel, 0).rg * 255.0), vec2(256, 1));\n"
    "}\n"
    "void main() {\n"
    "    float own = rank(vec2(0)), highest = own, cover = 0.0;\n"
    "    for (int i = 0; i < 8; i++) {\n"
    "        float other = rank(width * vec2(cos(float(i) * 0.7854), sin(float(i) * 0.7854)));\n"
    "        cover += float(other > own);\n"
    "        highest = max(highest, other);\n"
    "    }\n"
    "    vec3 color = highest < 512.0 ? vec3(0.96, 0.42, 0.08)\n"
    "               : highest < 768.0 ? vec3(1.0, 0.70, 0.18) : vec3(0.35, 0.82, 1.0);\n"
    "    result = vec4(color, min(cover * 0.45, 1.0));\n"
    "}\n";

bool render_outline_init(render_outline *outline, document_error *error) {
    outline->mask_program = render_program("mask", mask_vertex_shader, mask_fragment_shader, error);
    outline->edge_program = render_program("outline", render_cover_shader, edge_fragment_shader, error);
    return outline->mask_program && outline->edge_program;
}

void render_outline_free(render_outline *outline) {
    glDeleteProgram(outline->mask_program);
    glDeleteProgram(outline->edge_program);
    render_target_free(&outline->mask);
}

/* Widens a box in normalised device coordinates to hold the cube around `sphere`. */
static void enclose(double box[2][2], const render_camera *camera, render_sphere sphere) {
    for (int corner = 0; corner < 8; corner++) {
        detent_vec3 c = sphere.center;
        double r = sphere.radius, clip[4];
        render_camera_project(camera,
                              (detent_vec3){c.x + (corner & 1 ? r : -r), c.y + (corner & 2 ? r : -r),
                                            c.z + (corner & 4 ? r : -r)},
                              clip);
        for (int axis = 0; axis < 2; axis++) {
            box[axis][0] = fmin(box[axis][0], clip[3] > 0 ? fmax(clip[axis] / clip[3], -1) : -1);
            box[axis][1] = fmax(box[axis][1], clip[3] > 0 ? fmin(clip[axis] / clip[3], 1) : 1);
        }
    }
}

/* Most selections are small, and the edge shader is the dearest of all for each pixel. */
static void scissor_to_marked(const render_stage *stage, const render_camera *camera,
                              const render_target *picture, double margin) {
    double box[2][2] = {{1, -1}, {1, -1}};
    for (size_t i = 0; i < stage->things.count; i++)
        if (stage->marks.items[stage->things.items[i].drawable.node].mark)
            enclose(box, camera, stage->things.items[i].bounds);
    double x = picture->width / 2.0, y = picture->height / 2.0;
    glEnable(GL_SCISSOR_TEST);
    glScissor((GLint)((box[0][0] + 1) * x - margin), (GLint)((box[1][0] + 1) * y - margin),
              (GLsizei)(fmax(box[0][1] - box[0][0], 0) * x + 2 * margin),
              (GLsizei)(fmax(box[1][1] - box[1][0], 0) * y + 2 * margin));
}

static void draw_mask(const render_outline *outline, render_stage *stage, const render_camera *camera) {
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(outline->mask_program);
    render_set_mat4(outline->mask_program, "clip", &camera->clip);
    glEnable(GL_DEPTH_TEST);
    render_stage_draw(stage, NULL, NULL);
    glDisable(GL_DEPTH_TEST);
}

void render_outline_draw(render_outline *outline, render_stage *stage, const render_camera *camera,
                         const render_target *picture, double width) {
    if (!render_stage_gather(stage, camera, DRAW_MARKED) ||
        !render_target_bind(&outline->mask, RENDER_PICTURE, picture->width, picture->height))
        return;
    draw_mask(outline, stage, camera);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    glUseProgram(outline->edge_program);
    render_set_float(outline->edge_program, "width", width);
    scissor_to_marked(stage, camera, picture, width + 2);
    render_cover(outline->mask.texture);
    glDisable(GL_SCISSOR_TEST);
}
