/* Makes a circle of a closed chain that is round, and arcs of the round stretches of any other. */
#include "topology/spokes.h"

/* How far a vertex may be off its circle, in radii. */
#define LOOP_TOLERANCE 0.01
#define ARC_TOLERANCE 0.001
#define CHAMFER_TOLERANCE 0.0001 /* With only three edges, which a rough surface would meet by chance. */
#define SMOOTH_TOLERANCE 0.00003 /* With no crease: any stretch of a smooth surface is nearly an arc. */
/* A centre may be outside the mesh's box by this share of its diagonal. */
#define CENTER_SLACK 1e-4
/* The least length of an open arc, in radii: 20 degrees. */
#define SHORTEST_ARC 0.349
/* Any symmetric chamfer has its four corners on a circle. To be an arc, its edges must be this equal. */
#define EQUAL_EDGES 0.01
/* A chain with links that are not exact needs this many for its fit as a whole to be no chance. */
#define FEWEST_ROUGH_LINKS 6u
/* A chain may run on past each end of its arc by this many links. */
#define OVERRUN 2u
/* A stretch of even edges may be off its circle by so many times its scatter, up to this share of the radius.
 */
#define SCATTER_GROWTH 3.0
#define SCATTER_TOLERANCE 0.003
/* Less scatter than this, in radii, does not upset a circle through three points. */
#define LEAST_SCATTER 0.0001
#define FEWEST_EVEN_LINKS 10u

typedef enum arc_fit {
    FIT_LOOP,
    FIT_THREE_POINTS,
    FIT_AVERAGE
} arc_fit;

static detent_vec3 arc_point(const dt_mesh *mesh, const dt_arc *arc, uint32_t i) {
    return dt_soup_position(&mesh->tree.soup, arc->vertices[i]);
}

static void reverse_vertices(uint32_t *vertices, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        uint32_t swapped = vertices[i];
        vertices[i] = vertices[count - 1 - i];
        vertices[count - 1 - i] = swapped;
    }
}

static bool stays_on_circle(const dt_mesh *mesh, const dt_arc *arc, const dt_circle *circle,
                            double tolerance) {
    tolerance = tolerance * circle->radius + 4 * dt_rounding_at(arc_point(mesh, arc, 0));
    bool stays = true;
    for (uint32_t i = 0; i <= arc->count && stays; i++) {
        stays = dt_off_circle(circle, arc_point(mesh, arc, i)) <= tolerance;
    }
    return stays;
}

/* Averages the circles through all triples spaced a third apart. */
static bool fit_loop(const dt_mesh *mesh, const dt_arc *arc, dt_circle *circle) {
    uint32_t n = arc->count;
    if (n < 8 || !detent__circle_through(arc_point(mesh, arc, 0), arc_point(mesh, arc, n / 3),
                                         arc_point(mesh, arc, 2 * n / 3), circle)) {
        return false;
    }
    detent_vec3 sum = {0, 0, 0};
    double radii = 0;
    for (uint32_t i = 0; i < n; i++) {
        dt_circle one = *circle;
        detent__circle_through(arc_point(mesh, arc, i), arc_point(mesh, arc, (i + n / 3) % n),
                               arc_point(mesh, arc, (i + 2 * n / 3) % n), &one);
        sum = dt_add(sum, dt_sub(one.center, circle->center));
        radii += one.radius;
    }
    circle->center = dt_add_scaled(circle->center, sum, 1.0 / n);
    circle->radius = radii / n;
    return stays_on_circle(mesh, arc, circle, LOOP_TOLERANCE);
}

static bool fit_open_arc(const dt_mesh *mesh, const dt_arc *arc, bool creased, dt_circle *circle) {
    uint32_t n = arc->count;
    double length = 0;
    double longest = 0;
    for (uint32_t i = 0; i < n; i++) {
        double edge = dt_distance(arc_point(mesh, arc, i), arc_point(mesh, arc, i + 1));
        length += edge;
        longest = dt_max(longest, edge);
    }
    /* The ends of an arc that nearly closes are too close together to fix its circle. */
    bool curled = dt_distance(arc_point(mesh, arc, 0), arc_point(mesh, arc, n)) < length / 4;
    double tolerance = n > 3 ? ARC_TOLERANCE : CHAMFER_TOLERANCE;
    uint32_t last = curled ? 2 * n / 3 : n;
    return (n > 3 || length >= n * longest * (1 - EQUAL_EDGES)) &&
           detent__circle_through(arc_point(mesh, arc, 0), arc_point(mesh, arc, last / 2),
                                  arc_point(mesh, arc, last), circle) &&
           length >= SHORTEST_ARC * circle->radius &&
           stays_on_circle(mesh, arc, circle, creased ? tolerance : SMOOTH_TOLERANCE);
}

/* How far a vertex is outside its circle, and above it. */
static detent_vec2 residue_of(const dt_mesh *mesh, const dt_arc *arc, const dt_circle *circle, uint32_t i) {
    detent_vec3 out = dt_sub(arc_point(mesh, arc, i), circle->center);
    return dt_vec2(dt_length(out) - circle->radius, dt_dot(out, circle->normal));
}

/* Three rounded points fix a circle poorly, so this averages those of many triples. */
static bool fit_scattered_arc(const dt_mesh *mesh, const dt_arc *arc, bool exact, dt_circle *circle) {
    uint32_t n = arc->count;
    uint32_t step = 3 * n / 8;
    uint32_t triples = n - 2 * step + 1;
    *circle = (dt_circle){{0, 0, 0}, {0, 0, 0}, 0};
    for (uint32_t i = 0; i < triples; i++) {
        dt_circle one;
        if (!detent__circle_through(arc_point(mesh, arc, i), arc_point(mesh, arc, i + step),
                                    arc_point(mesh, arc, i + 2 * step), &one)) {
            return false;
        }
        circle->center = dt_add_scaled(circle->center, one.center, 1.0 / triples);
        circle->normal = dt_add(circle->normal, one.normal);
        circle->radius += one.radius / triples;
    }
    circle->normal = dt_normalize(circle->normal);
    /* Second differences tell scatter from a smooth curve that is no circle. */
    double length = dt_distance(arc_point(mesh, arc, 0), arc_point(mesh, arc, 1));
    double scatter = 0;
    for (uint32_t i = 1; i < n; i++) {
        detent_vec2 beside =
            dt_add2(residue_of(mesh, arc, circle, i - 1), residue_of(mesh, arc, circle, i + 1));
        scatter += dt_length2(dt_sub2(beside, dt_scale2(residue_of(mesh, arc, circle, i), 2))) / (n - 1);
        length += dt_distance(arc_point(mesh, arc, i), arc_point(mesh, arc, i + 1));
    }
    scatter /= circle->radius;
    return length >= SHORTEST_ARC * circle->radius && (!exact || scatter > LEAST_SCATTER) &&
           stays_on_circle(mesh, arc, circle, dt_min(SCATTER_GROWTH * scatter, SCATTER_TOLERANCE));
}

/* Whether a search from the centre is sure to come upon the arc: see survey.h. */
static bool is_found_from_center(const dt_mesh *mesh, const dt_arc *arc) {
    double slack = CENTER_SLACK * 1e6 * mesh->weld;
    bool inside = dt_within(arc->mark.center, dt_box_nearest(mesh->tree.box, arc->mark.center), slack);
    return arc->closed || (inside && mesh->tree.soup.count <= DT_SMALL_MESH);
}

/* The index may go round the end of the chain once. */
static dt_chain_link *link_at(const dt_surveyor *surveyor, size_t index) {
    return &surveyor->links[index < surveyor->link_count ? index : index - surveyor->link_count];
}

static size_t count_inexact(const dt_surveyor *surveyor, size_t first, size_t end) {
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        count += !link_at(surveyor, i)->exact;
    }
    return count;
}

static bool has_crease(const dt_surveyor *surveyor, size_t first, size_t end) {
    while (first < end && !link_at(surveyor, first)->crease) {
        first++;
    }
    return first < end;
}

/* Whether a stretch ends at a lower vertex than it begins. If it goes all round, the next two decide. */
static bool runs_backwards(const dt_chain_link *first, const dt_chain_link *last) {
    bool meets = last->vertices[2] == first->vertices[1];
    return last->vertices[2 - meets] < first->vertices[1 + meets];
}

/* An arc of `count` links from `first` on, which may go round the chain's end. Null without memory. */
static dt_arc *arc_of_links(dt_surveyor *surveyor, size_t first, size_t count, bool closed) {
    uint32_t edges = (uint32_t)count + (closed ? 0 : 2);
    size_t bytes = sizeof(dt_arc) + (edges + (size_t)1) * sizeof(uint32_t);
    dt_arc *arc = detent__allocate_zeroed(surveyor->lookup.mesh->tree.memory, bytes, 1);
    if (!arc) {
        surveyor->out_of_memory = true;
        return NULL;
    }
    arc->mark = (dt_mark){.half_edge = DT_NONE, .bytes = bytes};
    arc->closed = closed;
    arc->count = edges;
    uint32_t *inner = arc->vertices + !closed;
    for (size_t i = 0; i < count; i++) {
        const dt_chain_link *link = link_at(surveyor, first + i);
        inner[i] = link->vertices[1];
        inner[i + 1] = link->vertices[2];
        arc->mark.half_edge =
            link->half_edges[0] < arc->mark.half_edge ? link->half_edges[0] : arc->mark.half_edge;
    }
    if (!closed) {
        arc->vertices[0] = link_at(surveyor, first)->vertices[0];
        arc->vertices[edges] = link_at(surveyor, first + count - 1)->vertices[3];
    }
    /* One direction for each arc, so that its centre has the same bits however it was traced. */
    if (runs_backwards(link_at(surveyor, first), link_at(surveyor, first + count - 1))) {
        reverse_vertices(arc->vertices, edges + 1);
    }
    return arc;
}

/* False if the links are not round enough. */
static bool list_arc(dt_surveyor *surveyor, size_t first, size_t count, arc_fit fit) {
    bool closed = fit == FIT_LOOP;
    const dt_mesh *mesh = surveyor->lookup.mesh;
    /* After a failure nothing is listed, lest a poorer fit take the place of the one that failed. */
    dt_arc *arc = surveyor->out_of_memory ? NULL : arc_of_links(surveyor, first, count, closed);
    dt_circle circle;
    bool round = false;
    if (arc && fit == FIT_AVERAGE) {
        round =
            fit_scattered_arc(mesh, arc, count_inexact(surveyor, first + 1, first + count - 1) == 0, &circle);
    } else if (arc) {
        round = closed ? fit_loop(mesh, arc, &circle)
                       : fit_open_arc(mesh, arc, has_crease(surveyor, first, first + count), &circle);
    }
    if (!round) {
        detent__release(mesh->tree.memory, arc, arc ? arc->mark.bytes : 0, 1);
        return false;
    }
    /* A circle about an axis has its centre on that axis, not a rounding error beside it. */
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(dt_component(circle.center, axis)) < 0x1p-40 * circle.radius) {
            circle.center = dt_with_component(circle.center, axis, 0);
        }
    }
    arc->mark.center = circle.center;
    arc->normal = circle.normal;
    arc->radius = circle.radius;
    arc->box = dt_box_empty();
    for (uint32_t i = 0; i <= arc->count; i++) {
        arc->box = dt_box_with(arc->box, arc_point(mesh, arc, i));
        arc->roughness = dt_max(arc->roughness, dt_off_circle(&circle, arc_point(mesh, arc, i)));
    }
    arc->central = is_found_from_center(mesh, arc);
    if (arc->central) {
        arc->mark.center = dt_box_nearest(mesh->tree.box, circle.center);
    }
    detent__marks_add(mesh, &surveyor->survey->marks[closed ? DT_CIRCLE_MARKS : DT_ARC_MARKS], &arc->mark,
                      arc->central ? dt_box_with(arc->box, arc->mark.center) : arc->box);
    return true;
}

static size_t link_at_lowest_vertex(const dt_surveyor *surveyor) {
    size_t lowest = 0;
    for (size_t i = 1; i < surveyor->link_count; i++) {
        lowest = surveyor->links[i].vertices[1] < surveyor->links[lowest].vertices[1] ? i : lowest;
    }
    return lowest;
}

/* Rounded coordinates upset the fit of four close points long before they take any of them off the arc. So a
 * stretch that is not exact between its ends is tried whole, less as little of those ends as will do. If it
 * makes an arc, its links are used up. */
static void list_rough_arc(dt_surveyor *surveyor, size_t first, size_t count, arc_fit fit) {
    size_t fewest = fit == FIT_AVERAGE ? FEWEST_EVEN_LINKS : FEWEST_ROUGH_LINKS;
    if (count < fewest ||
        (fit != FIT_AVERAGE && count_inexact(surveyor, first + 1, first + count - 1) == 0)) {
        return;
    }
    /* The same end is cut first however the chain was traced. */
    bool backwards = runs_backwards(link_at(surveyor, first), link_at(surveyor, first + count - 1));
    for (size_t cut = 0; cut <= OVERRUN + OVERRUN && cut + fewest <= count; cut++) {
        for (size_t head = 0; head <= cut; head++) {
            size_t tail = cut - head;
            if (head <= OVERRUN && tail <= OVERRUN &&
                list_arc(surveyor, first + (backwards ? tail : head), count - cut, fit)) {
                for (size_t i = first; i < first + count; i++) {
                    link_at(surveyor, i)->exact = link_at(surveyor, i)->even = false;
                    link_at(surveyor, i)->bridge = true;
                }
                return;
            }
        }
    }
}

/* The kinds of stretch that may be an arc. */
typedef enum stretch_kind {
    STRETCH_ROUND, /* Each link fits some circle. */
    STRETCH_EVEN,
    STRETCH_EXACT
} stretch_kind;

static bool belongs_to(const dt_chain_link *link, stretch_kind kind) {
    if (kind == STRETCH_ROUND) {
        return !link->bridge;
    }
    return kind == STRETCH_EVEN ? link->even : link->exact;
}

static void list_stretches(dt_surveyor *surveyor, bool closed, stretch_kind kind) {
    size_t count = surveyor->link_count;
    /* In a closed chain, start at a break, so that no stretch is cut in two. An oval has none, and no arc. */
    size_t start = 0;
    while (closed && start < count && belongs_to(&surveyor->links[start], kind)) {
        start++;
    }
    for (size_t i = 0, stretch = 0; start < count && i <= count; i++) {
        if (i < count && belongs_to(link_at(surveyor, start + i), kind)) {
            stretch++;
            continue;
        }
        if (stretch > 0 && kind == STRETCH_EXACT) {
            list_arc(surveyor, start + i - stretch, stretch, FIT_THREE_POINTS);
        } else if (stretch > 0) {
            list_rough_arc(surveyor, start + i - stretch, stretch,
                           kind == STRETCH_EVEN ? FIT_AVERAGE : FIT_THREE_POINTS);
        }
        stretch = 0;
    }
}

void detent__list_arcs(dt_surveyor *surveyor, bool closed) {
    size_t count = surveyor->link_count;
    bool bridged = false;
    for (size_t i = 0; i < count; i++) {
        bridged |= surveyor->links[i].bridge;
    }
    /* Bridges are excused by rounding, which upsets links all round, but not by a flat or a dent. */
    if (closed && (!bridged || count_inexact(surveyor, 0, count) > count / 16 + 4) &&
        list_arc(surveyor, link_at_lowest_vertex(surveyor), count, FIT_LOOP)) {
        return;
    }
    list_stretches(surveyor, closed, STRETCH_EVEN);
    list_stretches(surveyor, closed, STRETCH_ROUND);
    list_stretches(surveyor, closed, STRETCH_EXACT);
}
