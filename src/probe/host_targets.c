/* The candidates of the host's targets. Their item is the target's index. */
#include "base/sized.h"
#include "geometry/nearest.h"
#include "probe/constructions.h"

enum {
    CROSSED_CURVES = 32, /* So many targets near the aim can cross each other. */
    PIERCED_FACES = 16,  /* So many faces of the scene on one of them. */
    RIM_SAMPLES = 64,
    RIM_HALVINGS = 32
};

/* A checked target, or an edge of the scene. */
typedef struct curve {
    detent_target target;
    uint32_t index;
    dt_locus locus;      /* Its line, or for a circle its plane. */
    detent_vec3 ends[2]; /* If it is straight. */
} curve;

detent_result detent__targets_check(dt_host_targets targets) {
    DT_TRY(targets.count < DT_CONSTRUCTED ? DETENT_OK : DETENT_ERROR_LIMIT);
    for (size_t i = 0; i < targets.count; i++) {
        detent_target ours;
        DT_TRY(dt_check_sized(targets.items));
        const void *theirs = (const char *)targets.items + i * targets.items->size;
        DT_TRY(*(const uint32_t *)theirs == targets.items->size ? DETENT_OK : DETENT_ERROR_STRUCT_SIZE);
        DT_TRY(dt_read_sized(&ours, sizeof ours, theirs));
        DT_TRY((unsigned)ours.shape <= DETENT_TARGET_CIRCLE ? DETENT_OK : DETENT_ERROR_VALUE);
    }
    return DETENT_OK;
}

static bool is_straight(const curve *c) {
    return c->locus.dimensions == 1;
}

/* False for a target that is to be skipped. */
static bool read_curve(const dt_probe *probe, uint32_t index, curve *c) {
    const detent_target *items = probe->targets.items;
    const detent_target *t = &c->target;
    if (dt_read_sized(&c->target, sizeof c->target, (const char *)items + (size_t)index * items->size) !=
        DETENT_OK) {
        return false;
    }
    bool straight = t->shape == DETENT_TARGET_SEGMENT || t->shape == DETENT_TARGET_LINE;
    c->index = index;
    c->locus = (dt_locus){straight ? 1 : 2, t->point, dt_normalize(t->direction)};
    c->ends[0] = t->point;
    c->ends[1] = dt_add(t->point, t->direction);
    if (t->shape == DETENT_TARGET_LINE) {
        detent__line_ends(probe->view, c->locus, c->ends);
    }
    return dt_in_range(t->point) && dt_in_range(t->direction) &&
           isfinite(dt_quat_dot(t->rotation, t->rotation)) &&
           (t->shape == DETENT_TARGET_POINT || dt_largest(c->locus.direction) > 0) &&
           (t->shape != DETENT_TARGET_CIRCLE || (t->radius > 0 && dt_in_range(dt_vec3(t->radius, 0, 0))));
}

static detent_vec3 rim_point(const curve *circle, double degrees) {
    detent_vec3 x = dt_perpendicular(circle->locus.direction);
    double sine, cosine;
    detent__sincos_degrees(degrees, &sine, &cosine);
    detent_vec3 spoke = dt_add_scaled(dt_scale(x, cosine), dt_cross(circle->locus.direction, x), sine);
    return dt_add_scaled(circle->target.point, spoke, circle->target.radius);
}

static dt_candidate rim_candidate(const dt_search *search, const curve *circle, double degrees) {
    dt_search anywhere = *search;
    dt_candidate on = {.object = DT_NONE};
    anywhere.reach = HUGE_VAL;
    on.distance =
        detent__candidate_place(&anywhere, &on, rim_point(circle, degrees)) ? on.distance : HUGE_VAL;
    return on;
}

/* By the ball around it. */
static bool is_far_circle(const dt_search *search, const detent_target *circle) {
    const dt_view *view = search->probe->view;
    if (!search->on_screen) {
        return dt_distance(circle->point, search->probe->base) > 1.01 * (circle->radius + search->radius);
    }
    dt_ray ray = detent__view_ray(view, search->probe->aim);
    double deepest =
        dt_plane_at(view->w, dt_sub(circle->point, view->eye)) + circle->radius * dt_length(view->w.normal);
    double reach = (search->radius + 1) * (dt_length(view->per_x) + dt_length(view->per_y)) * deepest;
    return dt_length(dt_reject(dt_sub(circle->point, ray.origin), ray.direction)) > circle->radius + reach;
}

/* On screen a circle is a conic. Each of some points on it that is nearer than its two neighbours is
 * bettered. */
static bool nearest_on_rim(const dt_search *search, const curve *circle, dt_candidate *nearest) {
    if (is_far_circle(search, &circle->target)) {
        return false;
    }
    double distances[RIM_SAMPLES];
    for (int i = 0; i < RIM_SAMPLES; i++) {
        distances[i] = rim_candidate(search, circle, 360.0 / RIM_SAMPLES * i).distance;
    }
    nearest->distance = HUGE_VAL;
    for (int i = 0; i < RIM_SAMPLES; i++) {
        if (distances[i] == HUGE_VAL || distances[i] > distances[(i + 1) % RIM_SAMPLES] ||
            distances[i] > distances[(i + RIM_SAMPLES - 1) % RIM_SAMPLES]) {
            continue;
        }
        double step = 360.0 / RIM_SAMPLES;
        double angle = step * i;
        dt_candidate best = rim_candidate(search, circle, angle);
        for (int k = 0; k < 2 * RIM_HALVINGS; k++) {
            step *= k % 2 ? -1 : 0.5;
            dt_candidate tried = rim_candidate(search, circle, angle + step);
            if (tried.distance < best.distance) {
                best = tried;
                angle += step;
            }
        }
        *nearest = best.distance < nearest->distance ? best : *nearest;
    }
    return nearest->distance <= search->radius;
}

static bool nearest_on_curve(const dt_search *search, const curve *c, dt_candidate *nearest) {
    return is_straight(c) ? detent__segment_nearest(search, c->ends, nearest)
                          : c->target.shape == DETENT_TARGET_CIRCLE && nearest_on_rim(search, c, nearest);
}

/* Offers a point at another's distance: a face under the aim, or a centre from its rim. */
static void offer_at_distance(dt_search *search, const curve *c, uint32_t part, detent_vec3 point,
                              double distance) {
    const dt_view *view = search->probe->view;
    dt_candidate candidate = {.point = point,
                              .distance = distance,
                              .depth = dt_view_depth(view, point),
                              .object = DT_NONE,
                              .item = DT_CONSTRUCTED | c->index,
                              .part = part};
    if (distance <= search->reach && dt_in_range(point) &&
        (!search->on_screen || dt_view_in_front(view, point))) {
        search->take(search, &candidate);
    }
}

static void offer_plane(dt_search *search, const curve *plane) {
    const dt_probe *probe = search->probe;
    dt_ray ray = detent__view_ray(probe->view, probe->aim);
    dt_locus sight = search->on_screen ? (dt_locus){1, ray.origin, ray.direction}
                                       : (dt_locus){1, probe->base, plane->locus.direction};
    detent_vec3 point;
    if (dt_locus_intersect(sight, plane->locus, &point)) {
        point = detent__settle(point, plane->locus.point, dt_distance(point, sight.point));
        offer_at_distance(search, plane, 0, point, search->on_screen ? 0 : dt_distance(point, probe->base));
    }
}

/* As seen along the circle's axis, since the base need not be in its plane. */
static void offer_target_tangents(dt_search *search, const curve *circle) {
    detent_vec3 out =
        dt_reject(dt_sub(dt_foot_base(search->probe), circle->target.point), circle->locus.direction);
    double share = circle->target.radius * circle->target.radius / dt_dot(out, out);
    detent_vec3 middle = dt_add_scaled(circle->target.point, out, share);
    for (uint32_t part = 0; part < 2 && share < 1; part++) {
        double aside = sqrt(share * (1 - share)) * (part ? -1 : 1);
        detent__construction_offer(search, circle->index, part,
                                   dt_add_scaled(middle, dt_cross(circle->locus.direction, out), aside));
    }
}

/* The elements of each shape, but for `intersection`. */
static const uint32_t elements_of_shape[] = {
    [DETENT_TARGET_POINT] = DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_SOCKET,
    [DETENT_TARGET_SEGMENT] = DETENT_ELEMENT_VERTEX | DT_EDGE_ELEMENTS,
    [DETENT_TARGET_LINE] = DETENT_ELEMENT_EDGE | DETENT_ELEMENT_PERPENDICULAR,
    [DETENT_TARGET_PLANE] = DETENT_ELEMENT_FACE,
    [DETENT_TARGET_CIRCLE] = DETENT_ELEMENT_CIRCLE_CENTER | DETENT_ELEMENT_ARC_CENTER |
                             DETENT_ELEMENT_TANGENT | DETENT_ELEMENT_EDGE,
};

static void offer_target(dt_search *search, const curve *c) {
    const detent_target *t = &c->target;
    detent_element element = search->element;
    dt_candidate on = {.object = DT_NONE};
    if (element == DETENT_ELEMENT_FACE) {
        offer_plane(search, c);
    } else if (element == DETENT_ELEMENT_TANGENT) {
        offer_target_tangents(search, c);
    } else if (element & DT_EDGE_ELEMENTS) {
        if (is_straight(c) ? detent__candidate_place_on_edge(search, &on, c->ends)
                           : nearest_on_rim(search, c, &on)) {
            offer_at_distance(search, c, 0, on.point, on.distance);
        }
    } else if (element != DETENT_ELEMENT_SOCKET || dt_quat_dot(t->rotation, t->rotation) > 0) {
        detent__construction_offer(search, c->index, 0, t->point);
    }
    if (element == DETENT_ELEMENT_VERTEX && is_straight(c)) {
        detent__construction_offer(search, c->index, 1, c->ends[1]);
    }
    if (element == DETENT_ELEMENT_ARC_CENTER && nearest_on_rim(search, c, &on)) {
        offer_at_distance(search, c, 1, t->point, on.distance);
    }
}

static bool is_within_ends(const dt_search *search, const curve *c, detent_vec3 point) {
    double along = dt_dot(dt_sub(point, c->ends[0]), c->locus.direction);
    double slack = detent__construction_slack(search, point);
    return !is_straight(c) || (along >= -slack && along <= dt_distance(c->ends[0], c->ends[1]) + slack);
}

/* What it crosses may have no lasting number, so a crossing is named by where it is. */
static void offer_crossing(dt_search *search, const curve *c, detent_vec3 point) {
    uint64_t bits[3];
    memcpy(bits, &point, sizeof bits);
    uint64_t hash = ((bits[0] * 31 + bits[1]) * 31 + bits[2]) * 0x9e3779b97f4a7c15u;
    detent__construction_offer(search, c->index, (uint32_t)(hash >> 32), point);
}

/* The line in a circle's plane on which its crossings with another curve or a plane lie. */
static bool chord_line(const dt_search *search, const curve *circle, const curve *other, dt_locus *line) {
    detent_vec3 center = circle->target.point;
    detent_vec3 normal = circle->locus.direction;
    detent_vec3 apart = dt_sub(other->locus.point, center);
    bool starts_in_plane = fabs(dt_dot(apart, normal)) <= detent__construction_slack(search, center);
    detent_vec3 along = dt_cross(normal, other->locus.direction);
    *line = other->locus;
    if (is_straight(other)) {
        return starts_in_plane && fabs(dt_dot(normal, other->locus.direction)) < DT_PARALLEL;
    }
    if (other->target.shape == DETENT_TARGET_PLANE) {
        *line = (dt_locus){1, center, dt_normalize(along)};
        return dt_locus_intersect((dt_locus){1, center, dt_cross(line->direction, normal)}, other->locus,
                                  &line->point);
    }
    /* The radical line of two circles. */
    double square = dt_dot(apart, apart);
    double excess =
        circle->target.radius * circle->target.radius - other->target.radius * other->target.radius;
    *line = (dt_locus){1, dt_add_scaled(center, apart, (1 + excess / square) / 2),
                       dt_normalize(dt_cross(normal, apart))};
    return starts_in_plane && dt_length(along) < DT_PARALLEL && square > 0;
}

/* `named` is the target that the crossings are reported for. */
static void cross_circle(dt_search *search, const curve *named, const curve *circle, const curve *other) {
    dt_locus line;
    if (!chord_line(search, circle, other, &line)) {
        return;
    }
    detent_vec3 to_foot = dt_reject(dt_sub(line.point, circle->target.point), line.direction);
    double square = circle->target.radius * circle->target.radius - dt_dot(to_foot, to_foot);
    /* A tangent misses or cuts the circle by rounding alone. */
    double slack =
        0x1p-48 * circle->target.radius * (circle->target.radius + dt_largest(circle->target.point));
    square = fabs(square) <= slack ? 0 : square;
    for (int sign = -1; sign <= 1 && square >= 0; sign += 2) {
        detent_vec3 point =
            dt_add_scaled(dt_add(circle->target.point, to_foot), line.direction, sign * sqrt(square));
        if (is_within_ends(search, other, point)) {
            offer_crossing(search, named, point);
        }
    }
}

static void cross_curves(dt_search *search, const curve *a, const curve *b) {
    detent_vec3 on[2];
    int nearer;
    if (a->target.shape == DETENT_TARGET_CIRCLE || b->target.shape == DETENT_TARGET_CIRCLE) {
        bool first = a->target.shape == DETENT_TARGET_CIRCLE;
        cross_circle(search, a, first ? a : b, first ? b : a);
    } else if (is_straight(a) && is_straight(b)) {
        if (detent__lines_cross(search, a->locus, b->locus, on, &nearer) &&
            is_within_ends(search, a, on[0]) && is_within_ends(search, b, on[1])) {
            offer_crossing(search, a, on[nearer]);
        }
    } else {
        const curve *line = is_straight(a) ? a : b;
        if (dt_locus_intersect(line->locus, (line == a ? b : a)->locus, on) &&
            is_within_ends(search, line, on[0])) {
            offer_crossing(search, a, on[0]);
        }
    }
}

/* Where a straight target passes through the scene's faces, in the part of it that may be within reach. */
static void pierce_scene(dt_search *search, const curve *c, detent_vec3 nearest) {
    const dt_probe *probe = search->probe;
    double slack = detent__construction_slack(search, nearest);
    double span =
        100 * probe->settings->radius * probe->view->ui_scale * dt_view_pixel_size(probe->view, nearest);
    /* The ray has the target's own point for its origin, so that a crossing's bits do not depend on the aim.
     */
    double middle = dt_dot(dt_sub(nearest, c->locus.point), c->locus.direction);
    double end = middle + dt_min(span, dt_distance(nearest, c->ends[1]) + slack);
    dt_ray ray = {c->locus.point, c->locus.direction,
                  middle - dt_min(span, dt_distance(nearest, c->ends[0]) + slack)};
    dt_target face;
    for (int i = 0; i < PIERCED_FACES &&
                    detent__probe_ray(probe->scene, probe->scratch, search->selector, &ray, end, &face);
         i++) {
        offer_crossing(search, c, face.hit.point);
        ray.start = face.hit.distance + slack;
    }
}

/* A search for the scene's edges near the aim, to cross them with the targets there. */
typedef struct edge_crosser {
    dt_search edges;
    dt_search *crossings;
    size_t count;
    curve near_ones[CROSSED_CURVES];
} edge_crosser;

static void cross_scene_edge(dt_search *edges, const dt_candidate *candidate) {
    const edge_crosser *crosser = (const edge_crosser *)edges;
    dt_target found;
    if (!detent__candidate_is_real(edges, candidate)) {
        return;
    }
    detent__candidate_describe(edges, candidate, &found);
    const detent_vec3 *ends = found.hit.edge;
    curve edge = {.target.shape = DETENT_TARGET_SEGMENT,
                  .locus = {1, ends[0], dt_normalize(dt_sub(ends[1], ends[0]))},
                  .ends = {ends[0], ends[1]}};
    for (size_t i = 0; i < crosser->count; i++) {
        cross_curves(crosser->crossings, &crosser->near_ones[i], &edge);
    }
}

static void offer_target_crossings(dt_search *search) {
    const dt_probe *probe = search->probe;
    edge_crosser crosser;
    crosser.count = 0;
    for (uint32_t index = 0; index < probe->targets.count && crosser.count < CROSSED_CURVES; index++) {
        curve *c = &crosser.near_ones[crosser.count];
        dt_candidate nearest = {.object = DT_NONE};
        if (!read_curve(probe, index, c) ||
            (c->target.shape != DETENT_TARGET_PLANE && !nearest_on_curve(search, c, &nearest))) {
            continue;
        }
        for (size_t i = 0; i < crosser.count; i++) {
            cross_curves(search, &crosser.near_ones[i], c);
        }
        if (is_straight(c)) {
            pierce_scene(search, c, nearest.point);
        }
        crosser.count++;
    }
    if (crosser.count > 0 && probe->scene) {
        crosser.edges = detent__search_for(probe, search->sight, DETENT_ELEMENT_EDGE);
        crosser.edges.selector = search->selector;
        crosser.edges.take = cross_scene_edge;
        crosser.crossings = search;
        detent__search_trees(&crosser.edges);
    }
}

void detent__search_targets(dt_search *search) {
    if (search->element == DETENT_ELEMENT_INTERSECTION) {
        offer_target_crossings(search);
        return;
    }
    for (uint32_t index = 0; index < search->probe->targets.count; index++) {
        curve c;
        if (read_curve(search->probe, index, &c) && (size_t)c.target.shape < DT_COUNT(elements_of_shape) &&
            (elements_of_shape[c.target.shape] & search->element)) {
            offer_target(search, &c);
        }
    }
}

void detent__target_describe(const dt_search *search, const dt_candidate *candidate, detent_hit *hit) {
    curve c;
    read_curve(search->probe, candidate->item & ~DT_CONSTRUCTED, &c);
    hit->host_id = c.target.host_id;
    if (hit->element == DETENT_ELEMENT_FACE) {
        hit->normal = c.locus.direction;
    } else if (hit->element == DETENT_ELEMENT_SOCKET) {
        hit->rotation = detent__quat_normalize(c.target.rotation);
        hit->name = "";
    } else if (hit->element & DT_EDGE_ELEMENTS) {
        /* A circle's edge is a short piece of its tangent. */
        detent_vec3 tangent =
            dt_scale(dt_cross(c.locus.direction, dt_sub(hit->point, c.target.point)), 0.125);
        hit->edge[0] = is_straight(&c) ? c.ends[0] : dt_sub(hit->point, tangent);
        hit->edge[1] = is_straight(&c) ? c.ends[1] : dt_add(hit->point, tangent);
    }
}
