#include "modeling/shapes.h"

#include "base/points.h"
#include "modeling/builder.h"

enum {
    SEGMENTS = 32,
    RINGS = 16,
    STEPS = 4
};

static const detent_box UNIT = {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};

static void cube(builder *b) {
    for (int side = 0; side < 6; side++)
        builder_box_side(b, UNIT, side);
}

static void plane(builder *b) {
    builder_box_side(b, (detent_box){{-0.5, 0, -0.5}, {0.5, 0, 0.5}}, 3);
}

/* The direction of a step around Y, counter-clockwise from above, exact at the quarters. */
static detent_vec3 around(int step) {
    double angle = 2 * M_PI * (step % SEGMENTS) / SEGMENTS, x = sin(angle), z = cos(angle);
    return step % (SEGMENTS / 4) ? (detent_vec3){x, 0, z} : (detent_vec3){round(x) + 0.0, 0, round(z) + 0.0};
}

/* A circle about Y, and how its normals lean. */
typedef struct circle {
    double radius, y, normal_out, normal_up;
} circle;

static uint32_t circle_vertices(builder *b, circle c) {
    uint32_t first = (uint32_t)(b->positions.count / 3);
    for (int step = 0; step <= SEGMENTS; step++) {
        detent_vec3 out = around(step);
        builder_vertex(b, (detent_vec3){out.x * c.radius, c.y, out.z * c.radius},
                       (detent_vec3){out.x * c.normal_out, c.normal_up, out.z * c.normal_out},
                       (detent_vec2){(double)step / SEGMENTS, 0.5 - c.y});
    }
    return first;
}

static void band(builder *b, circle lower, circle upper) {
    uint32_t low = circle_vertices(b, lower), high = circle_vertices(b, upper);
    for (uint32_t i = 0; i < SEGMENTS; i++) {
        if (lower.radius > 0)
            builder_triangle(b, low + i, low + i + 1, high + i + 1);
        if (upper.radius > 0)
            builder_triangle(b, low + i, high + i + 1, high + i);
    }
}

static void cap(builder *b, double y) {
    detent_vec3 corners[SEGMENTS];
    for (int i = 0; i < SEGMENTS; i++)
        corners[i] = vec_add(vec_scale(around(y > 0 ? i : SEGMENTS - i), 0.5), (detent_vec3){0, y, 0});
    builder_face(b, corners, SEGMENTS);
}

static void cylinder(builder *b) {
    band(b, (circle){0.5, -0.5, 1, 0}, (circle){0.5, 0.5, 1, 0});
    cap(b, -0.5);
    cap(b, 0.5);
}

static void cone(builder *b) {
    band(b, (circle){0.5, -0.5, 2, 1}, (circle){0, 0.5, 2, 1});
    cap(b, -0.5);
}

static circle latitude(int ring) {
    detent_vec3 d = around(ring * SEGMENTS / (2 * RINGS));
    return (circle){0.5 * d.x, -0.5 * d.z, d.x, -d.z};
}

static void sphere(builder *b) {
    for (int ring = 0; ring < RINGS; ring++)
        band(b, latitude(ring), latitude(ring + 1));
}

static void ramp(builder *b) {
    static const struct {
        size_t count;
        int corners[4];
    } faces[] = {{4, {4, 5, 3, 2}}, {3, {0, 4, 2}}, {3, {1, 3, 5}}};
    builder_box_side(b, UNIT, 2);
    builder_box_side(b, UNIT, 4);
    for (size_t f = 0; f < sizeof faces / sizeof *faces; f++) {
        detent_vec3 corners[4];
        for (size_t i = 0; i < 4; i++)
            corners[i] = box_corner(UNIT, faces[f].corners[i]);
        builder_face(b, corners, faces[f].count);
    }
}

/* Each side is a fan from the corner under the top step, so it has no vertex but those of its outline. */
static void stairs(builder *b) {
    detent_vec3 right[2 * STEPS + 2] = {{0.5, -0.5, -0.5}}, left[2 * STEPS + 2] = {{-0.5, -0.5, -0.5}};
    for (int i = 0; i <= 2 * STEPS; i++) {
        int up = (i + 1) / 2, back = i / 2;
        left[1 + i] = (detent_vec3){-0.5, (double)up / STEPS - 0.5, 0.5 - (double)back / STEPS};
        right[2 * STEPS + 1 - i] = (detent_vec3){0.5, left[1 + i].y, left[1 + i].z};
    }
    builder_face(b, left, 2 * STEPS + 2);
    builder_face(b, right, 2 * STEPS + 2);
    builder_box_side(b, UNIT, 2);
    builder_box_side(b, UNIT, 4);
    for (int i = 1; i <= 2 * STEPS; i++) {
        detent_vec3 strip[] = {left[i], right[2 * STEPS + 2 - i], right[2 * STEPS + 1 - i], left[i + 1]};
        builder_face(b, strip, 4);
    }
}

static const struct {
    const char *name;
    void (*build)(builder *b);
} SHAPES[DOCUMENT_SHAPE_COUNT] = {{"cube", cube},    {"plane", plane},   {"cylinder", cylinder},
                                  {"cone", cone},    {"sphere", sphere}, {"ramp", ramp},
                                  {"stairs", stairs}};

const char *document_shape_name(document_shape shape) {
    return (size_t)shape < DOCUMENT_SHAPE_COUNT ? SHAPES[shape].name : NULL;
}

void shape_build(document_shape shape, builder *b) {
    SHAPES[shape].build(b);
}
