/*
 * Finds loops of real edges that lie on a circle. Two edges that meet at a shallow angle give a circle, and
 * the loop is followed for as long as some edge leads on to a vertex on it.
 */
#include "geometry/mesh.h"

#include "base/pool.h"

/* The most that one edge may span of the circle, so that a loop has eight edges or more: cos(50 degrees). */
#define LEAST_COSINE 0.64278
/* How far a vertex may be off the circle, as a share of the edge that leads to it. */
#define TOLERANCE 0.02
/* A vertex with more edges is a hub, which no rim passes through. */
#define MAX_SPOKES 32u
/* An arc this long is not tried again from each of its edges. */
#define LONG_ARC 6u

typedef struct spoke {
    uint32_t to;
    uint32_t half_edge;
    uint32_t came_from; /* The vertex before it in the last long arc that took it. */
} spoke;

typedef struct circle_finder {
    const dt_soup *soup;
    uint32_t *starts; /* Vertex v has the spokes from starts[v] to starts[v + 1]. */
    spoke *spokes;
    uint32_t *path;
    uint32_t length;
} circle_finder;

typedef struct circle {
    detent_vec3 center, normal;
    double radius;
} circle;

static detent_vec3 path_point(const circle_finder *f, uint32_t i) {
    return dt_soup_position(f->soup, f->path[i]);
}

static bool circle_through(detent_vec3 a, detent_vec3 b, detent_vec3 c, circle *found) {
    detent_vec3 u = dt_sub(b, a);
    detent_vec3 v = dt_sub(c, a);
    detent_vec3 n = dt_cross(u, v);
    double square = dt_dot(n, n);
    if (!(square > 1e-8 * dt_dot(u, u) * dt_dot(v, v))) {
        return false;
    }
    detent_vec3 offset =
        dt_scale(dt_cross(dt_sub(dt_scale(v, dt_dot(u, u)), dt_scale(u, dt_dot(v, v))), n), 0.5 / square);
    *found = (circle){dt_add(a, offset), dt_normalize(n), dt_length(offset)};
    return true;
}

static double off_circle(const circle *c, detent_vec3 p) {
    detent_vec3 out = dt_sub(p, c->center);
    return fabs(dt_length(out) - c->radius) + fabs(dt_dot(out, c->normal));
}

static bool steps_on(const circle *c, detent_vec3 from, detent_vec3 to) {
    detent_vec3 a = dt_sub(from, c->center);
    detent_vec3 b = dt_sub(to, c->center);
    return dt_dot(dt_cross(a, b), c->normal) > 0 && dt_dot(a, b) >= LEAST_COSINE * c->radius * c->radius;
}

static uint32_t spokes_end(const circle_finder *f, uint32_t vertex) {
    return f->starts[vertex + 1] - f->starts[vertex] > MAX_SPOKES ? f->starts[vertex] : f->starts[vertex + 1];
}

/* The nearest neighbour further along the circle, or DT_NONE. */
static uint32_t next_on_circle(const circle_finder *f, const circle *c, uint32_t vertex) {
    detent_vec3 from = dt_soup_position(f->soup, vertex);
    uint32_t next = DT_NONE;
    double shortest = HUGE_VAL;
    for (uint32_t i = f->starts[vertex]; i < spokes_end(f, vertex); i++) {
        detent_vec3 to = dt_soup_position(f->soup, f->spokes[i].to);
        if (!steps_on(c, from, to)) {
            continue;
        }
        double length = dt_distance(from, to);
        if (length < shortest && off_circle(c, to) <= TOLERANCE * length) {
            shortest = length;
            next = f->spokes[i].to;
        }
    }
    return next;
}

/* Extends a path of three vertices. The circle is fitted again as it grows, since a short arc fixes it
 * poorly. */
static bool follow_circle(circle_finder *f, circle *c) {
    while (f->length < f->soup->vertex_count) {
        uint32_t next = next_on_circle(f, c, f->path[f->length - 1]);
        if (next == DT_NONE || next == f->path[0]) {
            return next != DT_NONE;
        }
        detent_vec3 start = path_point(f, 0);
        detent_vec3 here = path_point(f, f->length - 1);
        detent_vec3 there = dt_soup_position(f->soup, next);
        if (steps_on(c, here, start) && !steps_on(c, there, start)) {
            return false; /* It has passed its start: a spiral. */
        }
        f->path[f->length++] = next;
        circle_through(start, path_point(f, f->length / 3),
                       path_point(f, f->length < 6 ? f->length - 1 : 2 * f->length / 3), c);
    }
    return next_on_circle(f, c, f->path[f->length - 1]) == f->path[0];
}

/* Averages the circles through all triples spaced a third apart, and checks every vertex against the result.
 */
static bool fit_loop(const circle_finder *f, circle *c) {
    detent_vec3 sum = {0, 0, 0};
    double radii = 0;
    uint32_t n = f->length;
    for (uint32_t i = 0; i < n; i++) {
        circle one = *c;
        circle_through(path_point(f, i), path_point(f, (i + n / 3) % n), path_point(f, (i + 2 * n / 3) % n),
                       &one);
        sum = dt_add(sum, dt_sub(one.center, c->center));
        radii += one.radius;
    }
    c->center = dt_add_scaled(c->center, sum, 1.0 / n);
    c->radius = radii / n;
    for (uint32_t i = 0; i < n; i++) {
        if (!(off_circle(c, path_point(f, i)) <= 0.01 * c->radius)) {
            return false;
        }
    }
    return n >= 8;
}

static void note_turn(circle_finder *f, uint32_t before, uint32_t vertex, uint32_t after) {
    for (uint32_t i = f->starts[vertex]; i < spokes_end(f, vertex); i++) {
        spoke *s = &f->spokes[i];
        s->came_from = s->to == after ? before : s->to == before ? after : s->came_from;
    }
}

static void note_path(circle_finder *f, bool closed) {
    uint32_t n = f->length;
    for (uint32_t i = !closed; i + !closed < n; i++) {
        note_turn(f, f->path[(i + n - 1) % n], f->path[i], f->path[(i + 1) % n]);
    }
}

/* A loop is reported from its lowest vertex alone, so once. */
static bool try_turn(circle_finder *f, const spoke *in, uint32_t vertex, const spoke *out, dt_marks *marks) {
    detent_vec3 a = dt_soup_position(f->soup, in->to);
    detent_vec3 b = dt_soup_position(f->soup, vertex);
    detent_vec3 c = dt_soup_position(f->soup, out->to);
    circle found;
    if (in->to <= vertex || out->to <= vertex || out->came_from == in->to ||
        dt_dot(dt_sub(b, a), dt_sub(c, b)) <= 0 || !circle_through(a, b, c, &found) ||
        !steps_on(&found, a, b) || !steps_on(&found, b, c)) {
        return true;
    }
    f->path[0] = in->to;
    f->path[1] = vertex;
    f->path[2] = out->to;
    f->length = 3;
    bool closed = follow_circle(f, &found);
    if (f->length >= LONG_ARC) {
        note_path(f, closed);
    }
    for (uint32_t i = 0; closed && i < f->length; i++) {
        closed = f->path[i] >= vertex;
    }
    return !closed || !fit_loop(f, &found) || detent__marks_add(marks, found.center, out->half_edge / 3);
}

static void list_spokes(circle_finder *f, const dt_topology *topology) {
    for (int fill = 0; fill < 2; fill++) {
        for (uint32_t h = 0; h < 3 * f->soup->count; h++) {
            uint32_t corners[3];
            dt_soup_corners(f->soup, h / 3, corners);
            const uint32_t ends[2] = {topology->welded[corners[h % 3]],
                                      topology->welded[corners[(h + 1) % 3]]};
            for (int end = 0; end < 2 && topology->across[h] == DT_ACROSS_EDGE; end++) {
                if (fill) {
                    f->spokes[--f->starts[ends[end]]] = (spoke){ends[!end], h, DT_NONE};
                } else {
                    f->starts[ends[end]]++;
                }
            }
        }
        for (uint32_t vertex = 0; !fill && vertex < f->soup->vertex_count; vertex++) {
            f->starts[vertex + 1] += f->starts[vertex];
        }
    }
}

static bool try_all_turns(circle_finder *f, dt_marks *marks) {
    for (uint32_t vertex = 0; vertex < f->soup->vertex_count; vertex++) {
        for (uint32_t i = f->starts[vertex]; i < spokes_end(f, vertex); i++) {
            for (uint32_t j = i + 1; j < spokes_end(f, vertex); j++) {
                if (!try_turn(f, &f->spokes[i], vertex, &f->spokes[j], marks)) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool detent__find_circle_centers(const dt_mesh *mesh, const dt_topology *topology, dt_marks *marks) {
    dt_memory *memory = mesh->tree.memory;
    size_t vertices = (size_t)mesh->tree.soup.vertex_count + 3;
    circle_finder f = {&mesh->tree.soup, NULL, NULL, NULL, 0};
    f.starts = DT_NEW(memory, uint32_t, vertices);
    f.spokes = detent__allocate(memory, 2 * topology->edges, sizeof *f.spokes);
    f.path = detent__allocate(memory, vertices, sizeof *f.path);
    bool room = f.starts && f.spokes && f.path;
    if (room) {
        list_spokes(&f, topology);
        room = try_all_turns(&f, marks);
    }
    DT_RELEASE(memory, f.path, vertices);
    DT_RELEASE(memory, f.spokes, 2 * topology->edges);
    DT_RELEASE(memory, f.starts, vertices);
    return room;
}
