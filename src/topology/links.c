/*
 * The link of an edge: the two edges beside it that fit a circle best.
 *
 * On a finely cut arc, rounded coordinates hide how any four points in a row curve. So the even edges of a
 * crease are linked whether they fit or not, and the fit of the whole stretch decides.
 */
#include "topology/spokes.h"

/* The longest edge, in radii: it spans 50 degrees, so that a loop has eight edges or more. */
#define LONGEST_CHORD 0.84524
/* How far a vertex may be off the circle through the three before it, as a share of the edge to it. */
#define LOOP_MISFIT 0.04
/* In an open arc, which has no closing to vouch for it: as a share of how far that edge turns aside. */
#define ARC_MISFIT 0.02
/* Following a circle from three rounded points to a fourth magnifies their rounding by up to this. */
#define ROUNDING_GROWTH 8.0
/* Any symmetric pair fits some circle. So the pair of more even edges is preferred, and then the straighter.
 */
#define UNEVEN_PENALTY 0.25
#define TURN_PENALTY 0.02
/* Even edges turn by less than 25 degrees, and the shorter of two is at least this share of the longer. */
#define EVEN_COSINE 0.906f
#define EVEN_SHARE 0.7f

bool detent__circle_through(detent_vec3 a, detent_vec3 b, detent_vec3 c, dt_circle *circle) {
    detent_vec3 u = dt_sub(b, a);
    detent_vec3 v = dt_sub(c, a);
    detent_vec3 n = dt_cross(u, v);
    double square = dt_dot(n, n);
    if (!(square > 1e-8 * dt_dot(u, u) * dt_dot(v, v))) {
        return false;
    }
    detent_vec3 offset =
        dt_scale(dt_cross(dt_sub(dt_scale(v, dt_dot(u, u)), dt_scale(u, dt_dot(v, v))), n), 0.5 / square);
    *circle = (dt_circle){dt_add(a, offset), dt_scale(n, 1 / sqrt(square)), dt_length(offset)};
    return true;
}

/* Whether a whole circle of about this size and tilt has room in the mesh. Gentle hills have none. */
static bool could_close(const dt_mesh *mesh, const dt_circle *circle) {
    detent_vec3 size = dt_sub(mesh->tree.box.max, mesh->tree.box.min);
    bool fits = true;
    for (int axis = 0; axis < 3; axis++) {
        double lean = dt_component(circle->normal, axis);
        fits &= circle->radius * (sqrt(dt_max(1 - lean * lean, 0)) - 0.3) <= dt_component(size, axis);
    }
    return fits;
}

typedef struct link_fit {
    double score; /* The lower the better. */
    bool exact;
} link_fit;

/* False if four points in a row do not follow a circle. */
static bool fit_link(const dt_mesh *mesh, const detent_vec3 at[4], link_fit *fit) {
    dt_circle circles[2];
    if (!detent__circle_through(at[0], at[1], at[2], &circles[0]) ||
        !detent__circle_through(at[1], at[2], at[3], &circles[1])) {
        return false;
    }
    /* Each circle is tried on the point that it leaves out, and the one that does better counts. */
    const double lengths[2] = {dt_distance(at[2], at[3]), dt_distance(at[0], at[1])};
    const double misfits[2] = {dt_off_circle(&circles[0], at[3]) / lengths[0],
                               dt_off_circle(&circles[1], at[0]) / lengths[1]};
    int better = misfits[1] < misfits[0];
    const dt_circle *circle = &circles[better];
    double middle = dt_distance(at[1], at[2]);
    double misfit = misfits[better] - ROUNDING_GROWTH * dt_rounding_at(at[1]) / lengths[better];
    double turn = (middle + lengths[better]) / (2 * circle->radius);
    double longest = dt_max(middle, dt_max(lengths[0], lengths[1]));
    fit->exact = misfit <= ARC_MISFIT * turn;
    double uneven = (fabs(lengths[0] - middle) + fabs(lengths[1] - middle)) / longest;
    fit->score = misfits[better] + UNEVEN_PENALTY * uneven + TURN_PENALTY * turn;
    return longest <= LONGEST_CHORD * circle->radius &&
           (fit->exact || (misfit <= LOOP_MISFIT && could_close(mesh, circle)));
}

/* The spokes at one end of an edge, for quick tests of four at a time. The edge's length is the unit. */
typedef struct onward_spokes {
    const dt_spoke *items;
    uint32_t shallow; /* A bit for each that may leave at a shallow angle. The rest is set for those. */
    float ahead[DT_MAX_SPOKES]; /* The cosine of its turn. */
    float length[DT_MAX_SPOKES];
    /* The direction in which it swerves from the edge's line, over the diameter of their circle; the square
     * of that; and the square of how far another's may be from it, if that is to fit. */
    float bend[3][DT_MAX_SPOKES], square[DT_MAX_SPOKES], slack[DT_MAX_SPOKES];
    const dt_spoke *chosen; /* Null: none yet. */
} onward_spokes;

DT_INLINE dt_f4 dot_of_rows(const dt_f4 a[3], const dt_f4 b[3]) {
    return dt_add4(dt_add4(dt_mul4(a[0], b[0]), dt_mul4(a[1], b[1])), dt_mul4(a[2], b[2]));
}

/* The three rows of the directions of four spokes, and their lengths. The last spoke fills up. */
DT_INLINE void read_four(const dt_spokes *spokes, uint32_t first, dt_f4 rows[4]) {
    dt_f4 each[4];
    DT_UNROLL for (uint32_t i = 0; i < 4; i++) {
        each[i] = dt_load_bytes4(&spokes->items[first + i < spokes->count ? first + i : spokes->count - 1]);
    }
    const dt_f4 low[2] = {dt_zip_low4(each[0], each[2]), dt_zip_low4(each[1], each[3])};
    const dt_f4 high[2] = {dt_zip_high4(each[0], each[2]), dt_zip_high4(each[1], each[3])};
    rows[0] = dt_zip_low4(low[0], low[1]);
    rows[1] = dt_zip_high4(low[0], low[1]);
    rows[2] = dt_zip_low4(high[0], high[1]);
    rows[3] = dt_zip_high4(high[0], high[1]);
}

/* `rounding` is in lengths of the edge. */
DT_INLINE void list_onward(const dt_spokes *spokes, detent_vec3 heading, double per_length, double rounding,
                           onward_spokes *onward) {
    const dt_f4 along[3] = {dt_splat4((float)heading.x), dt_splat4((float)heading.y),
                            dt_splat4((float)heading.z)};
    const dt_f4 one = dt_splat4(1);
    onward->items = spokes->items;
    onward->chosen = NULL;
    onward->shallow = 0;
    for (uint32_t first = 0; first < spokes->count; first += 4) {
        dt_f4 rows[4];
        read_four(spokes, first, rows);
        dt_f4 ahead = dot_of_rows(rows, along);
        onward->shallow |= dt_less4(dt_splat4((float)DT_LEAST_TURN_COSINE - 1e-5f), ahead) << first;
        dt_f4 length = dt_mul4(rows[3], dt_splat4((float)per_length));
        ahead = dt_max4(ahead, dt_splat4(0));
        dt_f4 per_span =
            dt_div4(one, dt_sqrt4(dt_add4(one, dt_mul4(length, dt_add4(length, dt_add4(ahead, ahead))))));
        DT_UNROLL for (int axis = 0; axis < 3; axis++) {
            rows[axis] = dt_mul4(dt_sub4(rows[axis], dt_mul4(ahead, along[axis])), per_span);
            dt_store4(&onward->bend[axis][first], rows[axis]);
        }
        /* A misfit turns the spoke, and also changes the span, which counts with the sine of the turn. That
         * holds for small ones, so what rounding adds grows with its square. */
        dt_f4 rounded = dt_div4(dt_splat4((float)rounding), length);
        rounded = dt_mul4(rounded, dt_add4(one, dt_mul4(rounded, dt_splat4(50))));
        dt_f4 slack = dt_mul4(dt_mul4(dt_add4(dt_splat4((float)LOOP_MISFIT), rounded), per_span),
                              dt_sub4(dt_splat4(2.9f), dt_mul4(dt_splat4(1.6f), ahead)));
        dt_store4(&onward->slack[first], dt_mul4(slack, slack));
        dt_store4(&onward->square[first], dot_of_rows(rows, rows));
        dt_store4(&onward->ahead[first], ahead);
        dt_store4(&onward->length[first], length);
    }
    onward->shallow &= spokes->unflat;
}

/* A bit for each spoke of `b` with which fit_link() may take spoke `i` of `a`. */
DT_INLINE uint32_t may_fit(const onward_spokes *a, int i, const onward_spokes *b) {
    const dt_f4 own[3] = {dt_splat4(a->bend[0][i]), dt_splat4(a->bend[1][i]), dt_splat4(a->bend[2][i])};
    uint32_t misfits = 0;
    for (int first = 0; first < (int)DT_MAX_SPOKES && b->shallow >> first; first += 4) {
        dt_f4 gap[3];
        DT_UNROLL for (int axis = 0; axis < 3; axis++) {
            gap[axis] = dt_sub4(dt_load4(&b->bend[axis][first]), own[axis]);
        }
        dt_f4 slack = dt_max4(dt_splat4(a->slack[i]), dt_load4(&b->slack[first]));
        dt_f4 longest = dt_max4(dt_splat4(a->length[i]), dt_load4(&b->length[first]));
        dt_f4 chord =
            dt_mul4(dt_mul4(longest, longest), dt_min4(dt_splat4(a->square[i]), dt_load4(&b->square[first])));
        misfits |= (dt_less4(slack, dot_of_rows(gap, gap)) |
                    dt_less4(dt_splat4((float)(1.01 * LONGEST_CHORD * LONGEST_CHORD / 4)), chord))
                   << first;
    }
    return b->shallow & ~misfits;
}

static detent_vec3 aside_of(const dt_spoke *spoke, detent_vec3 heading, double *ahead) {
    detent_vec3 out = dt_read_position(spoke->direction);
    *ahead = dt_dot(out, heading);
    return dt_add_scaled(out, heading, -*ahead);
}

/* On a circle, both neighbours go on ahead and swerve to the same side. */
static bool swerve_alike(const dt_spoke *before, const dt_spoke *after, detent_vec3 heading) {
    double ahead[2];
    detent_vec3 a = aside_of(before, dt_negate(heading), &ahead[0]);
    detent_vec3 b = aside_of(after, heading, &ahead[1]);
    double agreement = dt_dot(a, b);
    return dt_min(ahead[0], ahead[1]) > DT_LEAST_TURN_COSINE && agreement > 0 &&
           agreement * agreement > 0.25 * dt_dot(a, a) * dt_dot(b, b);
}

static bool is_crease(dt_lookup *lookup, const dt_spoke *spoke) {
    if (spoke->smooth || spoke->half_edges[1] == DT_NONE) {
        return !spoke->smooth && dt_spoke_is_real(lookup, spoke);
    }
    detent_vec3 normals[2];
    bool splinter = false;
    for (int i = 0; i < 2; i++) {
        dt_triangle triangle;
        dt_soup_triangle(&lookup->mesh->tree.soup, spoke->half_edges[i] / 3, &triangle);
        normals[i] = dt_normalize(dt_triangle_cross(triangle.at));
        splinter |= dt_is_splinter(triangle.at);
    }
    return (splinter || fabs(dt_dot(normals[0], normals[1])) < DT_CREASE_COSINE) &&
           dt_spoke_is_real(lookup, spoke);
}

static bool is_as_long(const onward_spokes *onward, const dt_spoke *spoke) {
    float length = onward->length[spoke - onward->items];
    return length > EVEN_SHARE && length < 1 / EVEN_SHARE;
}

/* The straightest of the creases that go on evenly, or null. */
static const dt_spoke *even_crease(dt_lookup *lookup, const onward_spokes *onward) {
    const dt_spoke *best = NULL;
    float most = EVEN_COSINE;
    for (uint32_t bits = onward->shallow; bits; bits &= bits - 1) {
        const dt_spoke *spoke = &onward->items[dt_lowest_bit(bits)];
        float ahead = onward->ahead[dt_lowest_bit(bits)];
        if ((ahead > most || (best && ahead == most && spoke->to < best->to)) && is_as_long(onward, spoke) &&
            is_crease(lookup, spoke)) {
            best = spoke;
            most = ahead;
        }
    }
    return best;
}

/* Takes the even creases beside an edge, unless other edges of its length fit a circle exactly. */
static void choose_even(dt_lookup *lookup, onward_spokes ends[2], dt_chain_link *link) {
    const dt_spoke *a = link->crease ? even_crease(lookup, &ends[0]) : NULL;
    const dt_spoke *b = a ? even_crease(lookup, &ends[1]) : NULL;
    if (!b) {
        return;
    }
    link->even = a == ends[0].chosen && b == ends[1].chosen;
    if (!link->even && !(ends[0].chosen && link->exact && is_as_long(&ends[0], ends[0].chosen) &&
                         is_as_long(&ends[1], ends[1].chosen))) {
        link->even = link->bridge = true;
        link->exact = false;
        ends[0].chosen = a;
        ends[1].chosen = b;
    }
}

/* Of two pairs that fit equally well. */
static bool pair_is_before(const dt_spoke *a, const dt_spoke *b, const onward_spokes ends[2]) {
    return ends[0].chosen && (a != ends[0].chosen ? a->to < ends[0].chosen->to : b->to < ends[1].chosen->to);
}

/* Takes the pair that fits a circle best. `at` has the edge's ends in its middle. */
static void choose_round(dt_lookup *lookup, detent_vec3 at[4], detent_vec3 heading, onward_spokes ends[2],
                         dt_chain_link *link) {
    double best = HUGE_VAL;
    for (uint32_t before = ends[0].shallow; before; before &= before - 1) {
        const dt_spoke *a = &ends[0].items[dt_lowest_bit(before)];
        for (uint32_t after = may_fit(&ends[0], dt_lowest_bit(before), &ends[1]); after; after &= after - 1) {
            const dt_spoke *b = &ends[1].items[dt_lowest_bit(after)];
            link_fit fit;
            at[0] = dt_soup_position(&lookup->mesh->tree.soup, a->to);
            at[3] = dt_soup_position(&lookup->mesh->tree.soup, b->to);
            if (swerve_alike(a, b, heading) && fit_link(lookup->mesh, at, &fit) &&
                (fit.score < best || (fit.score == best && pair_is_before(a, b, ends))) &&
                dt_spoke_is_real(lookup, a) && dt_spoke_is_real(lookup, b)) {
                best = fit.score;
                ends[0].chosen = a;
                ends[1].chosen = b;
                link->exact = fit.exact;
            }
        }
    }
}

bool detent__choose_link(dt_lookup *lookup, const dt_edge_spokes *spokes, dt_chain_link *link) {
    /* The end with the lower vertex goes first, so that the arithmetic is the same from both. */
    bool swap = spokes->ends[1]->vertex < spokes->ends[0]->vertex;
    const dt_spokes *first = spokes->ends[swap];
    const dt_spokes *second = spokes->ends[!swap];
    detent_vec3 at[4];
    at[1] = dt_soup_position(&lookup->mesh->tree.soup, first->vertex);
    at[2] = dt_soup_position(&lookup->mesh->tree.soup, second->vertex);
    double per_length = 1 / dt_distance(at[1], at[2]);
    detent_vec3 heading = dt_scale(dt_sub(at[2], at[1]), per_length);
    double rounding = ROUNDING_GROWTH * 0x1p-23 * dt_largest(at[1]) * per_length;
    onward_spokes ends[2];
    lookup->budget -= DT_COST_OF_LINK;
    for (int end = 0; end < 2; end++) {
        list_onward(end ? second : first, dt_scale(heading, 2 * end - 1), per_length, rounding, &ends[end]);
        if (!ends[end].shallow) {
            return false;
        }
    }
    choose_round(lookup, at, heading, ends, link);
    link->crease = is_crease(lookup, spokes->edge);
    choose_even(lookup, ends, link);
    if (!ends[swap].chosen || !ends[!swap].chosen) {
        return false;
    }
    link->vertices[0] = ends[swap].chosen->to;
    link->vertices[1] = spokes->ends[0]->vertex;
    link->vertices[2] = spokes->ends[1]->vertex;
    link->vertices[3] = ends[!swap].chosen->to;
    return true;
}
