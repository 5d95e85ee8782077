/* The edges that meet at a vertex, and chains of edges that follow a circle. */
#ifndef DT_SPOKES_H
#define DT_SPOKES_H

#include "topology/survey.h"

/* A vertex with more edges is a hub, which no rim passes through. */
#define DT_MAX_SPOKES 32u

/* A little less than the cosine of 50 degrees, the most that an arc turns at a vertex. */
#define DT_LEAST_TURN_COSINE 0.62

#define DT_EDGE_UNKNOWN (DT_EDGE_WHOLE + 1)

typedef struct dt_spoke {
    float direction[3];     /* Of unit length. */
    float length;           /* It is read together with that. */
    uint32_t to;            /* The lowest of the corners at its other end. */
    uint32_t half_edges[2]; /* The two lowest, or the one and DT_NONE. */
    bool given;             /* One of them is a line or on a polygon's outline. */
    bool smooth;            /* It is known to be no crease. */
    uint8_t extent;         /* A dt_edge_extent, or DT_EDGE_UNKNOWN. */
} dt_spoke;

/* Flat edges are among them, unless that would make too many. */
typedef struct dt_spokes {
    uint32_t vertex; /* Welded. */
    uint32_t count;
    uint32_t unflat; /* A bit for each that was not known to be flat when they were listed. */
    float at[3];     /* Where it was asked for. */
    dt_spoke items[];
} dt_spokes;

/* The spokes at both ends of an edge, and its own among those of the first. */
typedef struct dt_edge_spokes {
    const dt_spokes *ends[2];
    const dt_spoke *edge;
} dt_edge_spokes;

/* What these give is valid until the next call of either. Null or false if memory runs out, and
 * false too if the first end has no such spoke. */
const dt_spokes *detent__spokes_at(dt_surveyor *surveyor, uint32_t vertex);
bool detent__spokes_of_edge(dt_surveyor *surveyor, uint32_t from, uint32_t to, dt_edge_spokes *spokes);
/* The spoke that a half-edge is on, at either end. Null if both are hubs. */
const dt_spoke *detent__spoke_of(dt_surveyor *surveyor, uint32_t half_edge);
/* The two lowest half-edges of the edge that one is on, or one and DT_NONE. */
void detent__lowest_half_edges(dt_surveyor *surveyor, uint32_t half_edge, uint32_t lowest[2]);
void detent__spokes_release(dt_surveyor *surveyor);

/* The spoke, which is in its surveyor's own cache, remembers the answer. */
static inline dt_edge_extent dt_spoke_extent(dt_lookup *lookup, const dt_spoke *spoke) {
    if (spoke->extent == DT_EDGE_UNKNOWN) {
        ((dt_spoke *)spoke)->extent = (uint8_t)detent__edge_extent(lookup, spoke->half_edges[0]);
    }
    return (dt_edge_extent)spoke->extent;
}

static inline bool dt_spoke_is_real(dt_lookup *lookup, const dt_spoke *spoke) {
    return dt_spoke_extent(lookup, spoke) != DT_EDGE_NONE;
}

/* An edge, with the edges before and after it that best continue a circle. */
typedef struct dt_chain_link {
    uint32_t vertices[4]; /* The middle two are the edge's own, and welded. */
    uint32_t half_edges[2];
    bool exact;  /* The four fit a circle closely enough to be part of an open arc. */
    bool crease; /* The edge itself is one. */
    bool even;   /* The three edges are creases of about one length, and nearly in line. */
    bool bridge; /* Only that links them: the four fit no circle. */
} dt_chain_link;

/* Sets all of a link but its half-edges, in a link that is zero. False if the edge has none. */
bool detent__choose_link(dt_lookup *lookup, const dt_edge_spokes *spokes, dt_chain_link *link);

/* True only if no edge at one end of a bundle, 0 or 1, goes on from a long edge as an arc would. */
bool detent__is_dead_end(dt_lookup *lookup, const dt_bundle_node *node, unsigned lane, unsigned end);

/* These work on the surveyor's links. The first is false if memory runs out; the last marks all as traced. */
bool detent__chain_append(dt_surveyor *surveyor, const dt_chain_link *link);
void detent__chain_reverse(dt_surveyor *surveyor);
void detent__chain_note(dt_surveyor *surveyor);

static inline bool dt_is_traced(const dt_surveyor *surveyor, uint32_t half_edge) {
    return dt_survey_state(surveyor->survey, half_edge / 3) >> half_edge % 3 & 1;
}

static inline void dt_note_traced(dt_surveyor *surveyor, uint32_t half_edge) {
    if (half_edge != DT_NONE && !surveyor->out_of_memory && !dt_is_traced(surveyor, half_edge)) {
        dt_survey_note(surveyor->survey, half_edge / 3, 1u << half_edge % 3);
    }
}

typedef struct dt_circle {
    detent_vec3 center, normal;
    double radius;
} dt_circle;

/* False, with `circle` unchanged, if the points are in line. They go counter-clockwise about its normal. */
bool detent__circle_through(detent_vec3 a, detent_vec3 b, detent_vec3 c, dt_circle *circle);

static inline double dt_off_circle(const dt_circle *circle, detent_vec3 p) {
    detent_vec3 out = dt_sub(p, circle->center);
    return fabs(dt_length(out) - circle->radius) + fabs(dt_dot(out, circle->normal));
}

/* Lists the circle or the arcs that the surveyor's chain makes. */
void detent__list_arcs(dt_surveyor *surveyor, bool closed);

#endif
