#include "sample/model.h"

#include <stdlib.h>

enum {
    MOST_CORNERS = 8
};

sample_paint sample_solid(uint32_t color) {
    return (sample_paint){color, color, 0, 1};
}

void sample_blend(uint32_t a, uint32_t b, double t, float rgba[4]) {
    t = fmin(fmax(t, 0), 1);
    for (int channel = 0; channel < 3; channel++) {
        int shift = 16 - 8 * channel;
        rgba[channel] = (float)pow(((a >> shift & 255) * (1 - t) + (b >> shift & 255) * t) / 255, 2.2);
    }
    rgba[3] = 1;
}

double sample_random(uint32_t seed, uint32_t index) {
    uint32_t bits = seed * 0x9e3779b9U + index;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 15) * 0x2c1b3c6dU + 1;
    return (bits >> 8) / (double)(1 << 24);
}

static detent_vec2 projected_uv(detent_vec3 p, detent_vec3 normal) {
    bool level = fabs(normal.y) > 0.8, faces_x = !level && fabs(normal.x) > fabs(normal.z);
    return (detent_vec2){(faces_x ? p.z : p.x) / 2, (level ? p.z : -p.y) / 2};
}

static void add_vertex(sample_model *model, detent_vec3 p, detent_vec2 uv) {
    const sample_paint *paint = &model->paint;
    const double position[3] = {p.x, p.y, p.z};
    float color[4];
    sample_blend(paint->low, paint->high, (p.y - paint->from) / (paint->to - paint->from), color);
    bool ok = true;
    for (int i = 0; i < 3; i++)
        ok = ok && LIST_PUSH(model->positions, (float)position[i]);
    ok = ok && LIST_PUSH(model->uvs, (float)uv.x) && LIST_PUSH(model->uvs, (float)uv.y);
    for (int i = 0; i < 4; i++)
        ok = ok && LIST_PUSH(model->colors, color[i]);
    model->site->ok &= ok;
}

void sample_face(sample_model *model, const detent_vec3 *corners, size_t count) {
    static const detent_vec2 whole[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    detent_vec3 normal =
        vec_normalize(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
    uint32_t first = (uint32_t)(model->positions.count / 3);
    for (size_t i = 0; i < count; i++)
        add_vertex(model, corners[i], model->fit_texture ? whole[i % 4] : projected_uv(corners[i], normal));
    for (uint32_t i = 2; i < count; i++)
        model->site->ok &= LIST_PUSH(model->indices, first) && LIST_PUSH(model->indices, first + i - 1) &&
                           LIST_PUSH(model->indices, first + i);
}

void sample_prism(sample_model *model, const detent_vec2 *outline, size_t count, double z0, double z1) {
    detent_vec3 front[MOST_CORNERS] = {0}, back[MOST_CORNERS] = {0};
    for (size_t i = 0; i < count; i++) {
        detent_vec2 a = outline[i], b = outline[(i + 1) % count];
        front[i] = (detent_vec3){a.x, a.y, z1};
        back[count - 1 - i] = (detent_vec3){a.x, a.y, z0};
        sample_face(model, (detent_vec3[]){{a.x, a.y, z1}, {a.x, a.y, z0}, {b.x, b.y, z0}, {b.x, b.y, z1}},
                    4);
    }
    sample_face(model, front, count);
    sample_face(model, back, count);
}

void sample_box(sample_model *model, detent_vec3 min, detent_vec3 max) {
    sample_prism(model, (detent_vec2[]){{min.x, min.y}, {max.x, min.y}, {max.x, max.y}, {min.x, max.y}}, 4,
                 min.z, max.z);
}

static detent_vec3 ring_point(sample_ring ring, int side, int sides) {
    double angle = 2 * VEC_PI * (side % sides + 0.5) / sides;
    return (detent_vec3){ring.radius * sin(angle), ring.y, ring.radius * cos(angle)};
}

void sample_turn(sample_model *model, const sample_ring *rings, size_t count, int sides) {
    for (size_t i = 1; i < count; i++) {
        for (int side = 0; side < sides; side++) {
            detent_vec3 corners[4] = {ring_point(rings[i - 1], side, sides)};
            size_t used = 1;
            if (rings[i - 1].radius > 0)
                corners[used++] = ring_point(rings[i - 1], side + 1, sides);
            if (rings[i].radius > 0)
                corners[used++] = ring_point(rings[i], side + 1, sides);
            corners[used++] = ring_point(rings[i], side, sides);
            sample_face(model, corners, used);
        }
    }
}

document_mesh sample_finish(sample_model *model, const char *name, sample_texture texture, bool unlit) {
    static const char *const materials[] = {"Painted", "Bricks", "Flagstones", "Planks", "Crate"};
    size_t png_size = 0;
    void *png = texture ? sample_texture_png(texture, &png_size) : NULL;
    document_geometry geometry = {
        .name = name,
        .vertex_count = model->positions.count / 3,
        .positions = model->positions.items,
        .uvs = texture ? model->uvs.items : NULL,
        .colors = model->colors.items,
        .indices = model->indices.items,
        .index_count = model->indices.count,
        .look = {unlit ? name : materials[texture], {1, 1, 1, 1}, unlit, png, png_size}};
    sample_site *site = model->site;
    document_mesh mesh = site->ok && (png || !texture) ? document_make_mesh(site->doc, &geometry) : 0;
    site->ok = mesh != 0;
    free(png);
    free(model->positions.items);
    free(model->uvs.items);
    free(model->colors.items);
    free(model->indices.items);
    return mesh;
}

detent_transform sample_pose(detent_vec3 position, double heading, double scale) {
    double half = heading * VEC_PI / 360;
    return (detent_transform){position, {0, sin(half), 0, cos(half)}, {scale, scale, scale}};
}

document_node sample_put(sample_site *site, document_node parent, const char *name, document_mesh mesh,
                         detent_transform pose) {
    document_node node = site->ok ? document_add(site->doc, parent, name, mesh) : 0;
    site->ok = node && document_set_transform(site->doc, node, &pose);
    return node;
}
