#include "support/oracle.h"

#include "base/math.h"

#include <stdlib.h>

/* A triangle in the camera's space, where the eye is at the origin and looks along -z. */
typedef struct piece {
    detent_vec3 at[3];
    size_t body, triangle;
    unsigned ignored; /* A bit for each corner. */
    bool turned_away;
} piece;

/* In place of the number of an edge that a candidate depends on. */
#define NO_EDGE 3

typedef struct candidate {
    detent_vec3 point;
    double distance;
    size_t body, triangle, k;
} candidate;

typedef struct oracle {
    const oracle_query *query;
    bool orthographic;
    double near_depth, reach;
    detent_vec3 base;
    detent_vec3 normals[DETENT_MAX_CLIP_PLANES]; /* The clip planes, in the camera's space. */
    double offsets[DETENT_MAX_CLIP_PLANES];
    piece *pieces;
    size_t piece_count;
    candidate *candidates;
    size_t candidate_count;
} oracle;

static detent_vec2 pixel_of(const oracle *o, detent_vec3 p) {
    const detent_view *view = &o->query->view;
    const double *m = view->projection.m;
    double w = m[11] * p.z + m[15];
    return dt_vec2(((m[0] * p.x + m[8] * p.z + m[12]) / w + 1) * view->width / 2,
                   (1 - (m[5] * p.y + m[9] * p.z + m[13]) / w) * view->height / 2);
}

static detent_vec3 point_at_depth(const oracle *o, detent_vec2 pixel, double depth) {
    const detent_view *view = &o->query->view;
    const double *m = view->projection.m;
    double w = m[15] - m[11] * depth;
    return dt_vec3(((2 * pixel.x / view->width - 1) * w + m[8] * depth - m[12]) / m[0],
                   ((1 - 2 * pixel.y / view->height) * w + m[9] * depth - m[13]) / m[5], -depth);
}

static bool comes_near(const oracle *o, const detent_vec3 *points, int count) {
    detent_box box = dt_box_empty();
    int behind = 0;
    for (int i = 0; i < count; i++) {
        detent_vec2 pixel = pixel_of(o, points[i]);
        behind += !o->query->in_world && -points[i].z < o->near_depth - 1e-12;
        box = dt_box_with(box, o->query->in_world ? points[i] : dt_vec3(pixel.x, pixel.y, 0));
    }
    if (behind > 0) {
        return behind < count;
    }
    detent_vec3 aim = o->query->in_world ? o->base : dt_vec3(o->query->aim.x, o->query->aim.y, 0);
    return dt_distance(dt_box_nearest(box, aim), aim) <= o->reach * 1.01 + 1e-3;
}

static oracle_body in_camera(const oracle *o, size_t body) {
    const oracle_body *given = &o->query->bodies[body];
    return (oracle_body){given->mesh, detent_mat4_multiply(o->query->view.view, given->world)};
}

/* Doubles an array each time that its count reaches a power of two. */
static void *with_room(void *block, size_t count, size_t size) {
    return count & (count - 1) ? block : must_grow(block, 2 * count, size);
}

static double height_over(const oracle *o, int plane, detent_vec3 p) {
    return dt_dot(o->normals[plane], p) + o->offsets[plane];
}

static bool is_kept(const oracle *o, detent_vec3 p) {
    bool kept = true;
    for (int plane = 0; plane < DETENT_MAX_CLIP_PLANES; plane++) {
        kept &= height_over(o, plane, p) > -1e-11;
    }
    return kept;
}

static bool keep_of_segment(const oracle *o, detent_vec3 *a, detent_vec3 *b) {
    for (int plane = 0; plane < DETENT_MAX_CLIP_PLANES; plane++) {
        double at_a = height_over(o, plane, *a);
        double at_b = height_over(o, plane, *b);
        if (fmin(at_a, at_b) < -1e-11) {
            if (fmax(at_a, at_b) <= 0) {
                return false;
            }
            *(at_a < at_b ? a : b) = dt_lerp(*a, *b, at_a / (at_a - at_b));
        }
    }
    return true;
}

static void note_what_shows(const oracle *o, const oracle_body *body, piece *p) {
    const oracle_query *query = o->query;
    dt_affine to_camera = detent__affine_from_mat4(&body->world);
    detent_vec3 normal = dt_cross(dt_sub(p->at[1], p->at[0]), dt_sub(p->at[2], p->at[0]));
    double away =
        dt_dot(normal, o->orthographic ? dt_vec3(0, 0, -1) : p->at[0]) * dt_affine_determinant(&to_camera);
    p->turned_away = !query->in_world && query->sides && away * query->sides[p->body] > 0;
    for (size_t i = 0; body->mesh == query->edited && i < 3 * query->ignored.count; i++) {
        p->ignored |=
            (unsigned)(body->mesh->indices[3 * p->triangle + i % 3] == query->ignored.vertices[i / 3])
            << i % 3;
    }
}

static void collect_pieces(oracle *o, size_t b) {
    oracle_body body = in_camera(o, b);
    detent_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = detent_mat4_point(body.world, dt_box_corner(body.mesh->box, i));
    }
    for (size_t t = comes_near(o, corners, 8) ? 0 : SIZE_MAX; t < body.mesh->triangle_count; t++) {
        piece p = {{oracle_corner(&body, t, 0), oracle_corner(&body, t, 1), oracle_corner(&body, t, 2)},
                   b,
                   t,
                   0,
                   false};
        if (dt_finite(p.at[0]) && dt_finite(p.at[1]) && dt_finite(p.at[2]) && comes_near(o, p.at, 3)) {
            note_what_shows(o, &body, &p);
            o->pieces = with_room(o->pieces, o->piece_count, sizeof p);
            o->pieces[o->piece_count++] = p;
        }
    }
}

static unsigned kind_of(const oracle *o, size_t body, size_t triangle) {
    const oracle_mesh *mesh = o->query->bodies[body].mesh;
    return mesh->kinds ? mesh->kinds[triangle] : 0;
}

static detent_vec3 own_corner(const oracle_mesh *mesh, size_t triangle, size_t k) {
    const float *p = &mesh->positions[3 * (size_t)mesh->indices[3 * triangle + k % 3]];
    return dt_vec3(p[0], p[1], p[2]);
}

static bool one_vertex(const oracle_mesh *mesh, detent_vec3 a, detent_vec3 b) {
    return dt_distance(a, b) <= 1e-6 * dt_distance(mesh->box.min, mesh->box.max);
}

static bool has_area(const oracle_mesh *mesh, size_t triangle) {
    detent_vec3 a = own_corner(mesh, triangle, 0);
    return dt_length(dt_cross(dt_sub(own_corner(mesh, triangle, 1), a),
                              dt_sub(own_corner(mesh, triangle, 2), a))) > 0;
}

static bool is_flat(const oracle *o, const candidate *c) {
    const oracle_mesh *mesh = o->query->bodies[c->body].mesh;
    detent_vec3 a = own_corner(mesh, c->triangle, c->k);
    detent_vec3 b = own_corner(mesh, c->triangle, c->k + 1);
    detent_vec3 along = dt_normalize(dt_sub(b, a));
    detent_vec3 inward[2] = {{0, 0, 0}, {0, 0, 0}};
    size_t sharers = 0;
    for (const piece *p = o->pieces; p < o->pieces + o->piece_count; p++) {
        for (size_t k = 0; k < 3 && p->body == c->body && !kind_of(o, p->body, p->triangle); k++) {
            detent_vec3 from = own_corner(mesh, p->triangle, k);
            detent_vec3 to = own_corner(mesh, p->triangle, k + 1);
            if (((one_vertex(mesh, from, a) && one_vertex(mesh, to, b)) ||
                 (one_vertex(mesh, from, b) && one_vertex(mesh, to, a))) &&
                has_area(mesh, p->triangle)) {
                detent_vec3 apex = dt_sub(own_corner(mesh, p->triangle, k + 2), a);
                inward[sharers++ % 2] = dt_normalize(dt_add_scaled(apex, along, -dt_dot(apex, along)));
            }
        }
    }
    return sharers == 2 && dt_dot(inward[0], inward[1]) <= -cos(0.1 * DT_PI / 180);
}

static bool is_hidden(const oracle *o, const candidate *c) {
    const oracle_body *body = &o->query->bodies[c->body];
    detent_vec3 sides = dt_sub(body->mesh->box.max, body->mesh->box.min);
    double square = 0;
    for (int i = 0; i < 12; i++) {
        square += pow(body->world.m[i] * dt_component(sides, i / 4), 2);
    }
    double depth = -c->point.z;
    detent_vec3 back = o->orthographic ? dt_axis(2) : dt_scale(c->point, -1 / depth);
    for (const piece *p = o->pieces; p < o->pieces + o->piece_count; p++) {
        double nearer;
        if (oracle_meets(c->point, back, p->at, &nearer) && nearer > 1e-6 * fmax(fabs(depth), sqrt(square)) &&
            depth - nearer >= o->near_depth && !p->ignored && !p->turned_away &&
            is_kept(o, dt_add_scaled(c->point, back, nearer))) {
            return true;
        }
    }
    return false;
}

static void add_candidate(oracle *o, const piece *p, size_t k, detent_vec3 point) {
    bool in_world = o->query->in_world;
    double distance =
        in_world ? dt_distance(point, o->base) : dt_length2(dt_sub2(pixel_of(o, point), o->query->aim));
    if (distance <= o->reach && (in_world || -point.z >= o->near_depth - 1e-12) && is_kept(o, point)) {
        o->candidates = with_room(o->candidates, o->candidate_count, sizeof(candidate));
        o->candidates[o->candidate_count++] = (candidate){point, distance, p->body, p->triangle, k};
    }
}

static double foot_of(detent_vec3 a, detent_vec3 b, detent_vec3 p) {
    return dt_dot(dt_sub(p, a), dt_sub(b, a)) / dt_dot(dt_sub(b, a), dt_sub(b, a));
}

static void add_edge_on_screen(oracle *o, const piece *p, size_t k, detent_vec3 a, detent_vec3 b) {
    double cut = (-o->near_depth - a.z) / (b.z - a.z);
    if (-a.z < o->near_depth && -b.z < o->near_depth) {
        return;
    }
    detent_vec3 from = -a.z < o->near_depth ? dt_lerp(a, b, cut) : a;
    detent_vec3 to = -b.z < o->near_depth ? dt_lerp(a, b, cut) : b;
    detent_vec2 start = pixel_of(o, from);
    detent_vec2 along = dt_sub2(pixel_of(o, to), start);
    double s = dt_clamp(dt_dot2(dt_sub2(o->query->aim, start), along) / dt_dot2(along, along), 0, 1);
    double depth = o->orthographic ? -(from.z + s * (to.z - from.z)) : -1 / ((1 - s) / from.z + s / to.z);
    add_candidate(o, p, k, point_at_depth(o, dt_add2(start, dt_scale2(along, s)), depth));
}

static void add_of_edge(oracle *o, const piece *p, size_t k, detent_vec3 a, detent_vec3 b,
                        detent_element element) {
    double foot = foot_of(a, b, o->base);
    if (element == DETENT_ELEMENT_EDGE_CENTER) {
        add_candidate(o, p, k, dt_lerp(a, b, 0.5));
    } else if (element == DETENT_ELEMENT_PERPENDICULAR) {
        if (foot >= 0 && foot <= 1) {
            add_candidate(o, p, k, dt_lerp(a, b, foot));
        }
    } else if (keep_of_segment(o, &a, &b)) {
        if (o->query->in_world) {
            add_candidate(o, p, k, dt_lerp(a, b, dt_clamp(foot_of(a, b, o->base), 0, 1)));
        } else {
            add_edge_on_screen(o, p, k, a, b);
        }
    }
}

/* What one clip plane makes of a triangle: the points where it crosses the edges, and the line between them.
 */
static void add_of_cut(oracle *o, const piece *p, int plane, bool area, detent_element element) {
    unsigned kind = kind_of(o, p->body, p->triangle);
    detent_vec3 ends[2];
    int count = 0;
    for (size_t k = 0; k < 3; k++) {
        double from = height_over(o, plane, p->at[k]);
        double to = height_over(o, plane, p->at[(k + 1) % 3]);
        if ((from < 0) != (to < 0)) {
            ends[count++] = dt_lerp(p->at[k], p->at[(k + 1) % 3], from / (from - to));
            if (element == DETENT_ELEMENT_VERTEX && (!kind || (kind >> k & 1))) {
                add_candidate(o, p, k, ends[count - 1]);
            }
        }
    }
    if (count < 2 || !area || element == DETENT_ELEMENT_EDGE_CENTER) {
        return;
    }
    detent_vec3 kept[2] = {ends[0], ends[1]};
    if (element != DETENT_ELEMENT_VERTEX) {
        add_of_edge(o, p, NO_EDGE, ends[0], ends[1], element);
    } else if (keep_of_segment(o, &kept[0], &kept[1])) {
        for (int i = 0; i < 2; i++) {
            if (!dt_equal(kept[i], ends[i])) { /* Another plane ends it. */
                add_candidate(o, p, NO_EDGE, kept[i]);
            }
        }
    }
}

static detent_vec3 normal_of(const detent_vec3 at[3]) {
    return dt_normalize(dt_cross(dt_sub(at[1], at[0]), dt_sub(at[2], at[0])));
}

static void add_of_face(oracle *o, const piece *p) {
    bool in_world = o->query->in_world;
    detent_vec3 from = in_world ? o->base : point_at_depth(o, o->query->aim, o->near_depth);
    detent_vec3 along =
        in_world ? normal_of(p->at) : dt_sub(point_at_depth(o, o->query->aim, o->near_depth + 1), from);
    double distance;
    if (oracle_meets(from, along, p->at, &distance)) {
        add_candidate(o, p, NO_EDGE, dt_add_scaled(from, along, distance));
    }
    for (size_t k = 0; k < 3 && in_world; k++) {
        add_of_edge(o, p, NO_EDGE, p->at[k], p->at[(k + 1) % 3], DETENT_ELEMENT_FACE);
    }
}

static void add_of_piece(oracle *o, const piece *p, detent_element element) {
    unsigned kind = kind_of(o, p->body, p->triangle);
    bool area = has_area(o->query->bodies[p->body].mesh, p->triangle);
    if (p->turned_away || !(area || (kind && element != DETENT_ELEMENT_FACE))) {
        return;
    }
    if (element == DETENT_ELEMENT_FACE && !p->ignored) {
        add_of_face(o, p);
    }
    for (size_t k = 0; k < 3 && element != DETENT_ELEMENT_FACE; k++) {
        size_t next = (k + 1) % 3;
        if (p->ignored >> k & 1) {
            continue;
        }
        if (element == DETENT_ELEMENT_VERTEX) {
            add_candidate(o, p, NO_EDGE, p->at[k]);
        } else if ((!kind || (kind >> k & 1)) && !(p->ignored >> next & 1)) {
            add_of_edge(o, p, k, p->at[k], p->at[next], element);
        }
    }
    bool has_outline = !p->ignored && (element != DETENT_ELEMENT_FACE || o->query->in_world);
    for (int plane = 0; plane < DETENT_MAX_CLIP_PLANES && has_outline; plane++) {
        add_of_cut(o, p, plane, area, element);
    }
}

static void add_bounds(oracle *o, size_t b) {
    oracle_body body = in_camera(o, b);
    for (int i = 0; i < 27 && (body.mesh != o->query->edited); i++) {
        int x = i % 3 - 1;
        int y = i / 3 % 3 - 1;
        int z = i / 9 - 1;
        if ((abs(x) + abs(y) + abs(z)) % 2 == 1) {
            detent_vec3 p =
                dt_add(dt_box_center(body.mesh->box), dt_mul(dt_box_half(body.mesh->box), dt_vec3(x, y, z)));
            add_candidate(o, &(piece){.body = b}, NO_EDGE, detent_mat4_point(body.world, p));
        }
    }
}

static int by_distance(const void *a, const void *b) {
    double difference = ((const candidate *)a)->distance - ((const candidate *)b)->distance;
    return (difference > 0) - (difference < 0);
}

static const candidate *best_candidate(oracle *o, detent_element element) {
    const oracle_query *query = o->query;
    bool hides = !query->in_world && !query->see_through && element != DETENT_ELEMENT_FACE;
    const candidate *best = NULL;
    double limit = HUGE_VAL;
    qsort(o->candidates, o->candidate_count, sizeof(candidate), by_distance);
    for (const candidate *c = o->candidates; c < o->candidates + o->candidate_count && c->distance <= limit;
         c++) {
        if ((best && c->point.z <= best->point.z) ||
            (c->k != NO_EDGE && !query->flat_edges && !kind_of(o, c->body, c->triangle) && is_flat(o, c)) ||
            (hides && is_hidden(o, c))) {
            continue;
        }
        limit = best ? limit : c->distance + (query->in_world ? 0 : 0.001);
        best = c;
    }
    return best;
}

static oracle_answer answer_with(const oracle *o, detent_element element, const candidate *c) {
    detent_mat4 to_world = o->query->view.view;
    (void)detent_mat4_invert(to_world, &to_world);
    oracle_answer answer = {element, detent_mat4_point(to_world, c->point), {0, 0, 0}, c->body, c->triangle};
    if (element == DETENT_ELEMENT_FACE) {
        const oracle_body *body = &o->query->bodies[c->body];
        detent_vec3 seen_from =
            o->query->in_world ? o->base : point_at_depth(o, o->query->aim, o->near_depth - 1);
        answer.normal = normal_of((const detent_vec3[3]){oracle_corner(body, c->triangle, 0),
                                                         oracle_corner(body, c->triangle, 1),
                                                         oracle_corner(body, c->triangle, 2)});
        bool away = dt_dot(answer.normal, dt_sub(detent_mat4_point(to_world, seen_from), answer.point)) < 0;
        answer.normal = away ? dt_negate(answer.normal) : answer.normal;
    }
    return answer;
}

oracle_answer oracle_probe(const oracle_query *query) {
    static const detent_element order[] = {DETENT_ELEMENT_VERTEX,      DETENT_ELEMENT_BOUNDS,
                                           DETENT_ELEMENT_EDGE_CENTER, DETENT_ELEMENT_PERPENDICULAR,
                                           DETENT_ELEMENT_EDGE,        DETENT_ELEMENT_FACE};
    const double *m = query->view.projection.m;
    oracle o = {.query = query,
                .orthographic = m[11] == 0,
                .base = detent_mat4_point(query->view.view, query->base),
                .near_depth = (m[14] + m[15]) / (m[10] + m[11]),
                .reach = query->radius};
    dt_affine to_camera = detent__affine_from_mat4(&query->view.view);
    for (int i = 0; i < DETENT_MAX_CLIP_PLANES; i++) {
        const double *row = query->view.clip_planes[i];
        o.normals[i] = dt_affine_vector(&to_camera, dt_vec3(row[0], row[1], row[2]));
        o.offsets[i] = row[3] - dt_dot(o.normals[i], to_camera.origin);
    }
    if (query->in_world) {
        o.reach = fabs(point_at_depth(&o, dt_vec2(0, query->radius), -o.base.z).y -
                       point_at_depth(&o, dt_vec2(0, 0), -o.base.z).y);
    }
    for (size_t b = 0; b < query->body_count; b++) {
        collect_pieces(&o, b);
    }
    oracle_answer answer = {0};
    for (size_t rank = 0; rank < DT_COUNT(order) && !answer.element; rank++) {
        detent_element element = query->elements & order[rank];
        o.candidate_count = 0;
        for (size_t i = 0; element == DETENT_ELEMENT_BOUNDS && i < query->body_count; i++) {
            add_bounds(&o, i);
        }
        for (size_t i = 0; element && element != DETENT_ELEMENT_BOUNDS && i < o.piece_count; i++) {
            add_of_piece(&o, &o.pieces[i], element);
        }
        const candidate *best = o.candidate_count ? best_candidate(&o, element) : NULL;
        answer = best ? answer_with(&o, element, best) : answer;
    }
    free(o.pieces);
    free(o.candidates);
    return answer;
}
