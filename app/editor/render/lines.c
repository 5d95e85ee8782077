#include "render/lines.h"

#include "base/vector.h"

#include <stdlib.h>

typedef struct line_vertex {
    float clip[4], color[4];
    float across, half_width; /* Pixels. */
} line_vertex;

static const char vertex_shader[] = "layout(location = 0) in vec4 position;\n"
                                    "layout(location = 1) in vec4 color;\n"
                                    "layout(location = 2) in vec2 profile;\n"
                                    "out vec4 v_color;\n"
                                    "noperspective out vec2 v_profile;\n"
                                    "void main() {\n"
                                    "    gl_Position = position;\n"
                                    "    v_color = color;\n"
                                    "    v_profile = profile;\n"
                                    "}\n";

/* A dark rim, a pixel wide, keeps a light line visible on a light floor. */
static const char fragment_shader[] =
    "in vec4 v_color;\n"
    "noperspective in vec2 v_profile;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    float inside = v_profile.y + 0.5 - abs(v_profile.x);\n"
    "    float core = clamp(inside, 0.0, 1.0), cover = max(core, 0.3 * min(inside + 1.0, 1.0));\n"
    "    result = vec4(v_color.rgb * core / max(cover, 0.01), v_color.a * cover);\n"
    "}\n";

bool render_lines_init(render_lines *lines, document_error *error) {
    glGenVertexArrays(1, &lines->vertex_array);
    glGenBuffers(1, &lines->buffer);
    glBindVertexArray(lines->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, lines->buffer);
    render_attribute(0, 4, sizeof(line_vertex), offsetof(line_vertex, clip));
    render_attribute(1, 4, sizeof(line_vertex), offsetof(line_vertex, color));
    render_attribute(2, 2, sizeof(line_vertex), offsetof(line_vertex, across));
    glBindVertexArray(0);
    lines->program = render_program("line", vertex_shader, fragment_shader, error);
    return lines->program;
}

void render_lines_free(render_lines *lines) {
    glDeleteProgram(lines->program);
    glDeleteVertexArrays(1, &lines->vertex_array);
    glDeleteBuffers(1, &lines->buffer);
}

typedef struct line_style {
    float color[4], width;
} line_style;

static line_style style_of(const detent_grid_line *line) {
    if (line->axis == DETENT_AXIS_X)
        return (line_style){{0.93F, 0.33F, 0.33F, 0.8F}, 1.5F};
    if (line->axis == DETENT_AXIS_Y)
        return (line_style){{0.5F, 0.82F, 0.31F, 0.8F}, 1.5F};
    if (line->axis)
        return (line_style){{0.33F, 0.55F, 0.98F, 0.8F}, 1.5F};
    return (line_style){{0.9F, 0.93F, 1, line->level ? 0.4F : 0.24F}, 1};
}

static line_vertex end_vertex(const detent_grid_line *line, int end, const render_pane *pane,
                              const render_camera *camera) {
    line_style style = style_of(line);
    line_vertex vertex = {.half_width = (float)(style.width * pane->ui_scale / 2)};
    double clip[4];
    render_camera_project(camera, line->ends[end], clip);
    for (int i = 0; i < 4; i++) {
        vertex.clip[i] = (float)clip[i];
        vertex.color[i] = style.color[i];
    }
    vertex.color[3] *= line->opacity[end];
    return vertex;
}

/* Returns the number of vertices written: six or none. The library has cut the line to the view. */
static size_t write_quad(line_vertex *out, const detent_grid_line *line, const render_pane *pane,
                         const render_camera *camera) {
    line_vertex a = end_vertex(line, 0, pane, camera), b = end_vertex(line, 1, pane, camera);
    float width = (float)pane->width, height = (float)pane->height;
    float dx = (b.clip[0] / b.clip[3] - a.clip[0] / a.clip[3]) * width;
    float dy = (b.clip[1] / b.clip[3] - a.clip[1] / a.clip[3]) * height, length = hypotf(dx, dy);
    if (!(length > 0))
        return 0;
    static const int corners[6] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < 6; i++) {
        out[i] = corners[i] / 2 ? b : a;
        out[i].across = (a.half_width + 1.5F) * (corners[i] % 2 ? 1.0F : -1.0F);
        float shift = 2 * out[i].across * out[i].clip[3] / length;
        out[i].clip[0] -= shift * dy / width;
        out[i].clip[1] += shift * dx / height;
    }
    return 6;
}

static detent_vec3 screen_point(const render_pane *pane, const render_camera *camera, detent_vec3 point) {
    double clip[4];
    render_camera_project(camera, point, clip);
    return vec_scale((detent_vec3){clip[0] * pane->width / 2, clip[1] * pane->height / 2, clip[2]},
                     1 / clip[3]);
}

/* How much the depth of the grid's plane changes in one pixel; 0 if the lines span no plane. */
static double depth_slope(const render_pane *pane, const render_camera *camera) {
    detent_vec3 start = screen_point(pane, camera, pane->lines[0].ends[0]), widest = {0, 0, 0};
    detent_vec3 along = vec_sub(screen_point(pane, camera, pane->lines[0].ends[1]), start);
    for (size_t i = 2; i < 2 * pane->line_count; i++) {
        detent_vec3 other = screen_point(pane, camera, pane->lines[i / 2].ends[i % 2]);
        detent_vec3 normal = vec_cross(along, vec_sub(other, start));
        widest = fabs(normal.z) > fabs(widest.z) ? normal : widest;
    }
    return fabs(widest.z) > 1 ? hypot(widest.x, widest.y) / fabs(widest.z) : 0;
}

/* A quad has one depth across its width, so half of it would sink into a floor that lies in the grid. */
static void lift(line_vertex *vertices, size_t count, double slope) {
    const double rounding = 1e-6;
    for (size_t i = 0; i < count; i++)
        vertices[i].clip[2] -= (float)((slope * fabsf(vertices[i].across) + rounding) * vertices[i].clip[3]);
}

bool render_lines_draw(render_lines *lines, const render_pane *pane, const render_camera *camera) {
    if (!pane->line_count)
        return true;
    line_vertex *vertices = malloc(pane->line_count * sizeof(line_vertex[6]));
    if (!vertices)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < pane->line_count; i++)
        count += write_quad(vertices + count, &pane->lines[i], pane, camera);
    lift(vertices, count, depth_slope(pane, camera));
    glBindVertexArray(lines->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, lines->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, GL_STREAM_DRAW);
    free(vertices);
    glUseProgram(lines->program);
    render_blend_over();
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)count);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glBindVertexArray(0);
    return true;
}
