#include "render/contour.h"

#include <math.h>

/* Depth is linear across a plane on screen, so its second difference is zero but for jumps and creases.
 * `unit` is the change of depth that equals one pixel's width in the world. */
static const char fragment_shader[] =
    "uniform sampler2D depth;\n"
    "uniform float flat_unit, perspective_unit;\n"
    "out vec4 result;\n"
    "float at(int x, int y) { return texelFetch(depth, ivec2(gl_FragCoord.xy) + ivec2(x, y), 0).r; }\n"
    "void main() {\n"
    "    float own = at(0, 0), unit = flat_unit + perspective_unit * (1.0 - own) + 2e-7;\n"
    "    float jump = 2.0 * own - min(at(-1, 0) + at(1, 0), at(0, -1) + at(0, 1));\n"
    "    result = vec4(0, 0, 0, own < 1.0 ? 0.4 * smoothstep(2.0, 6.0, jump / unit) : 0.0);\n"
    "}\n";

bool render_contour_init(render_contour *contour, document_error *error) {
    contour->program = render_program("contour", render_cover_shader, fragment_shader, error);
    return contour->program;
}

void render_contour_free(render_contour *contour) {
    glDeleteProgram(contour->program);
    render_target_free(&contour->depth);
}

void render_contour_draw(render_contour *contour, const render_target *scene, const detent_mat4 *projection) {
    int width = scene->width, height = scene->height;
    bool copied = render_target_bind(&contour->depth, RENDER_DEPTH, width, height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scene->framebuffer);
    if (copied)
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, scene->framebuffer);
    if (!copied)
        return;
    const double *m = projection->m, pixel = 2 / (m[5] * height);
    glUseProgram(contour->program);
    render_set_float(contour->program, "flat_unit", m[11] == 0 ? pixel * fabs(m[10]) / 2 : 0);
    render_set_float(contour->program, "perspective_unit", m[11] == 0 ? 0 : pixel);
    /* The border has no neighbour beyond it to compare with. */
    glEnable(GL_SCISSOR_TEST);
    glScissor(1, 1, width > 2 ? width - 2 : 0, height > 2 ? height - 2 : 0);
    render_cover(contour->depth.texture);
    glDisable(GL_SCISSOR_TEST);
}
