/* Straight runs: edges that go on from each other in one line, and so have one middle. */
#include "topology/spokes.h"

/* The sine of 0.1 degrees, and the most that rounding may excuse. */
#define STRAIGHT_SINE 0.0017453283658983088
#define MOST_BEND 0.02

/* The edge that goes straight on from the one that comes from `before`, or null. */
static const dt_spoke *straight_on(dt_lookup *lookup, const dt_spokes *spokes, uint32_t before) {
    const dt_soup *soup = &lookup->mesh->tree.soup;
    detent_vec3 here = dt_soup_position(soup, spokes->vertex);
    detent_vec3 in = dt_sub(here, dt_soup_position(soup, before));
    const dt_spoke *best = NULL;
    double least = HUGE_VAL;
    for (const dt_spoke *spoke = spokes->items; spoke < spokes->items + spokes->count; spoke++) {
        detent_vec3 out = dt_sub(dt_soup_position(soup, spoke->to), here);
        if (!(dt_dot(in, out) > 0)) {
            continue;
        }
        double lengths = dt_length(in) * dt_length(out);
        double sine = dt_length(dt_cross(in, out)) / lengths;
        double by_rounding = 2 * dt_rounding_at(here) * (dt_length(in) + dt_length(out)) / lengths;
        if (sine <= dt_clamp(by_rounding, STRAIGHT_SINE, MOST_BEND) &&
            (!best || sine < least || (sine == least && spoke->to < best->to)) &&
            dt_spoke_extent(lookup, spoke) == DT_EDGE_WHOLE) {
            best = spoke;
            least = sine;
        }
    }
    return best;
}

/* Each piece is kept as a link whose middle vertices are its ends. True if the run comes back to its start.
 */
static bool extend_run(dt_surveyor *surveyor) {
    while (surveyor->link_count < 3 * (size_t)surveyor->lookup.mesh->tree.soup.count) {
        dt_chain_link *last = &surveyor->links[surveyor->link_count - 1];
        dt_edge_spokes back;
        if (!detent__spokes_of_edge(surveyor, last->vertices[2], last->vertices[1], &back)) {
            last->vertices[2] = detent__welded(&surveyor->lookup, last->vertices[2]);
            return false;
        }
        /* The two must choose each other, or a run would depend on where it was begun. */
        last->vertices[2] = back.ends[0]->vertex;
        const dt_spoke *next = straight_on(&surveyor->lookup, back.ends[0], back.edge->to);
        if (!next || straight_on(&surveyor->lookup, back.ends[0], next->to) != back.edge) {
            return false;
        }
        if (next->half_edges[0] == surveyor->links[0].half_edges[0]) {
            return true;
        }
        dt_chain_link piece = {.vertices = {0, last->vertices[2], next->to, 0},
                               .half_edges = {next->half_edges[0], next->half_edges[1]}};
        if (!detent__chain_append(surveyor, &piece)) {
            return false;
        }
    }
    return false;
}

static detent_vec3 piece_end(const dt_surveyor *surveyor, size_t piece, int end) {
    return dt_soup_position(&surveyor->lookup.mesh->tree.soup, surveyor->links[piece].vertices[1 + end]);
}

/* Halfway between its ends; or, if it bends enough to tell, halfway along it. */
static detent_vec3 middle_of_run(const dt_surveyor *surveyor) {
    size_t count = surveyor->link_count;
    double left = 0;
    for (size_t i = 0; i < count; i++) {
        left += dt_distance(piece_end(surveyor, i, 0), piece_end(surveyor, i, 1)) / 2;
    }
    size_t piece = 0;
    double length = dt_distance(piece_end(surveyor, 0, 0), piece_end(surveyor, 0, 1));
    for (; piece + 1 < count && left > length;
         length = dt_distance(piece_end(surveyor, piece, 0), piece_end(surveyor, piece, 1))) {
        left -= length;
        piece++;
    }
    detent_vec3 along = dt_lerp(piece_end(surveyor, piece, 0), piece_end(surveyor, piece, 1), left / length);
    detent_vec3 between = dt_scale(dt_add(piece_end(surveyor, 0, 0), piece_end(surveyor, count - 1, 1)), 0.5);
    return dt_within(along, between, surveyor->lookup.mesh->weld / 4) ? between : along;
}

static void list_run(dt_surveyor *surveyor, dt_run_mark run) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    dt_run_mark *mark = DT_NEW(mesh->tree.memory, dt_run_mark, 1);
    surveyor->out_of_memory |= !mark;
    if (mark) {
        *mark = run;
        mark->mark.bytes = sizeof *mark;
        dt_marks_add(mesh, &surveyor->survey->marks[DT_RUN_MARKS], &mark->mark);
    }
}

static void note_piece(dt_surveyor *surveyor, uint32_t half_edge) {
    if (half_edge != DT_NONE && !surveyor->out_of_memory) {
        dt_survey_note(surveyor->survey, half_edge / 3, 1u << (DT_PIECE_SHIFT + half_edge % 3));
    }
}

/* False if the edge stands alone. Then its middle is found as usual, and is not listed. */
static bool trace_run(dt_surveyor *surveyor, const dt_chain_link *seed) {
    surveyor->link_count = 0;
    if (!detent__chain_append(surveyor, seed)) {
        return false;
    }
    if (!extend_run(surveyor)) {
        detent__chain_reverse(surveyor);
        extend_run(surveyor);
        dt_chain_link *links = surveyor->links;
        dt_chain_link *last = &links[surveyor->link_count - 1];
        if (dt_before(piece_end(surveyor, surveyor->link_count - 1, 1), piece_end(surveyor, 0, 0))) {
            detent__chain_reverse(surveyor);
        }
        dt_run_mark run = {{.center = middle_of_run(surveyor), .half_edge = DT_NONE},
                           {links->vertices[1], last->vertices[2]}};
        for (const dt_chain_link *link = links; link <= last; link++) {
            run.mark.half_edge =
                link->half_edges[0] < run.mark.half_edge ? link->half_edges[0] : run.mark.half_edge;
        }
        if (!surveyor->out_of_memory && surveyor->link_count > 1) {
            list_run(surveyor, run);
        }
    }
    for (size_t i = 0; surveyor->link_count > 1 && i < 2 * surveyor->link_count; i++) {
        note_piece(surveyor, surveyor->links[i / 2].half_edges[i % 2]);
    }
    detent__chain_note(surveyor);
    return surveyor->link_count > 1;
}

/* The stretch of a half-edge that is left once T-junctions have eaten into it from both ends. */
typedef struct open_stretch {
    dt_junctions junctions;
    double from, to;
    bool shrunk;
} open_stretch;

static void shrink_stretch(dt_junctions *junctions, uint32_t other, double from, double to) {
    (void)other;
    open_stretch *stretch = (open_stretch *)junctions;
    if (from <= stretch->from + junctions->slack && to > stretch->from) {
        stretch->from = to;
        stretch->shrunk = true;
    }
    if (to >= stretch->to - junctions->slack && from < stretch->to) {
        stretch->to = from;
        stretch->shrunk = true;
    }
}

/* An edge that is one only in part, as the jamb of a door in a wall of three rectangles, is a run by itself.
 */
static void list_open_stretch(dt_surveyor *surveyor, uint32_t half_edge, const uint32_t ends[2]) {
    dt_mesh *mesh = surveyor->lookup.mesh;
    open_stretch stretch = {{shrink_stretch, 0}, 0, 1, true};
    while (stretch.shrunk) {
        stretch.shrunk = false;
        detent__visit_junctions(&surveyor->lookup, half_edge, &stretch.junctions);
    }
    double share = (stretch.from + stretch.to) / 2;
    if (detent__edge_shows_at(mesh, half_edge, share)) {
        detent_vec3 middle = dt_lerp(dt_soup_position(&mesh->tree.soup, ends[0]),
                                     dt_soup_position(&mesh->tree.soup, ends[1]), share);
        list_run(surveyor, (dt_run_mark){{.center = middle, .half_edge = half_edge}, {ends[0], ends[1]}});
    }
}

void detent__survey_run(dt_surveyor *surveyor, uint32_t half_edge) {
    if (dt_is_traced(surveyor, half_edge)) {
        return;
    }
    uint32_t ends[2];
    dt_half_edge_ends(&surveyor->lookup.mesh->tree.soup, half_edge, ends);
    dt_edge_extent extent = detent__edge_extent(&surveyor->lookup, half_edge);
    if (extent == DT_EDGE_PART) {
        list_open_stretch(surveyor, half_edge, ends);
        note_piece(surveyor, half_edge);
    } else if (extent == DT_EDGE_WHOLE) {
        dt_chain_link seed = {.vertices = {0, ends[0], ends[1], 0}};
        detent__lowest_half_edges(surveyor, half_edge, seed.half_edges);
        if (trace_run(surveyor, &seed)) {
            note_piece(surveyor, half_edge);
        }
    }
    dt_note_traced(surveyor, half_edge);
}

bool detent__is_piece_of_run(dt_mesh *mesh, uint32_t half_edge, double *budget, bool *out_of_memory) {
    dt_surveyor surveyor = dt_surveyor_for(mesh, detent__survey_of(mesh, DT_RUN_MARKS), budget);
    if (!surveyor.survey) {
        *out_of_memory = true;
        return false;
    }
    if (!dt_is_traced(&surveyor, half_edge)) {
        detent__survey_run(&surveyor, half_edge);
        *out_of_memory |= !detent__surveyor_finish(&surveyor);
    }
    return dt_survey_state(surveyor.survey, half_edge / 3) >> (DT_PIECE_SHIFT + half_edge % 3) & 1;
}
