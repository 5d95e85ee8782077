#include "check/spread.h"

#include "base/points.h"

#include <stdlib.h>

static const double SAME_MOMENT = 0.01;

static void add_moments(spread_sums *sums, detent_vec3 p, double weight) {
    const double terms[9] = {p.x, p.y, p.z, p.x * p.x, p.y * p.y, p.z * p.z, p.x * p.y, p.y * p.z, p.z * p.x};
    for (int i = 0; i < 9; i++)
        sums->moments[i] += weight * terms[i];
    sums->area += weight;
}

/* The middles of a triangle's edges integrate these moments exactly. */
static void add_triangle(spread_sums *sums, const detent_vec3 corners[3]) {
    double area = vec_length(vec_area(corners[0], corners[1], corners[2]));
    for (int i = 0; i < 3; i++) {
        box_include(&sums->box, corners[i]);
        add_moments(sums, vec_scale(vec_add(corners[i], corners[(i + 1) % 3]), 0.5), area);
    }
}

static bool reaches_out_of(detent_box box, detent_box limits, double slack) {
    detent_vec3 below = vec_sub(limits.min, box.min), above = vec_sub(box.max, limits.max);
    return below.x > slack || below.y > slack || below.z > slack || above.x > slack || above.y > slack ||
           above.z > slack;
}

/* False as soon as a triangle is more than `slack` outside the box that was measured before. */
static bool add_up(const spread *s, detent_mat4 matrix, double slack, spread_sums *sums) {
    *sums = (spread_sums){.box = box_empty()};
    for (size_t i = 0; i < s->parts.count; i++) {
        const document_primitive *part = &s->parts.items[i];
        for (size_t k = 0; part->topology == DOCUMENT_TRIANGLES && k + 2 < part->index_count; k += 3) {
            detent_vec3 corners[3];
            for (size_t c = 0; c < 3; c++)
                corners[c] = detent_mat4_point(matrix, vec_at(part->positions, part->indices[k + c]));
            add_triangle(sums, corners);
            if (reaches_out_of(sums->box, s->sums.box, slack))
                return false;
        }
    }
    return true;
}

static bool read_parts(spread *s, const document *doc, document_mesh mesh) {
    size_t count = document_primitive_count(doc, mesh);
    spread_free(s);
    if (!LIST_RESERVE(s->parts, count))
        return false;
    for (; s->parts.count < count; s->parts.count++)
        if (!document_primitive_read(doc, mesh, s->parts.count, &s->parts.items[s->parts.count]))
            return false;
    s->mesh = mesh;
    return true;
}

bool spread_measure(spread *s, const document *doc, document_mesh mesh, detent_mat4 matrix) {
    return (s->mesh == mesh || read_parts(s, doc, mesh)) && add_up(s, matrix, HUGE_VAL, &s->sums);
}

bool spread_is_same(const spread *s, detent_mat4 matrix, double slack) {
    const spread_sums *p = &s->sums;
    spread_sums q;
    bool same = p->area > 0 && add_up(s, matrix, slack, &q) && q.area > 0 &&
                vec_length(vec_sub(p->box.min, q.box.min)) <= slack &&
                vec_length(vec_sub(p->box.max, q.box.max)) <= slack;
    for (int i = 0; same && i < 9; i++)
        same = fabs(p->moments[i] / p->area - q.moments[i] / q.area) <= SAME_MOMENT;
    return same;
}

void spread_free(spread *s) {
    for (size_t i = 0; i < s->parts.count; i++)
        document_primitive_free(&s->parts.items[i]);
    free(s->parts.items);
    *s = (spread){0};
}
