/*
 * What has been found of a mesh's faces, circles and arcs. A query surveys only the triangles that could lead
 * to a centre within its reach, and what it finds is kept for all threads.
 *
 * A centre may be far from its face or rim, but lies within their convex hull. So a plane through the centre
 * cuts them, and it is enough to follow the triangles along such a cut: about the square root of all.
 *
 * Most faces are a few consecutive triangles with the centre on one of them. Those are noted in a byte for
 * each triangle and found through the mesh's own tree. All other centres are listed as marks. A face or an
 * arc is the same from whichever triangle it is found, so no answer depends on what was surveyed before.
 */
#ifndef DT_SURVEY_H
#define DT_SURVEY_H

#include "topology/topology.h"

/* Up to so many triangles, surveying a whole mesh takes about a millisecond and spares every later cut. */
#define DT_WHOLE_AT_ONCE 2048u
/* An open arc need not cross any cut. So only a mesh this small, which is surveyed whole, offers its centre
 * at the centre. */
#define DT_SMALL_MESH 16384u

typedef enum dt_mark_kind {
    DT_FACE_MARKS,
    DT_CIRCLE_MARKS, /* These are listed with the next, which are the open arcs. */
    DT_ARC_MARKS,
    DT_RUN_MARKS, /* These have a survey of their own, since few hosts ask for them. */
    DT_MARK_KINDS
} dt_mark_kind;

/* A listed centre, and a node of a digital search tree: each level halves the box of the level above. */
typedef struct dt_mark {
    void *children[2]; /* Atomic. */
    detent_vec3 center;
    uint32_t half_edge; /* The lowest of its face or rim, which names it. */
    uint32_t bounds[6]; /* The floats of a box around all that is here and below. Each is atomic. */
    size_t bytes;
} dt_mark;

typedef struct dt_arc {
    dt_mark mark;
    detent_vec3 normal; /* Of unit length. The vertices go counter-clockwise about it. */
    double radius;
    double roughness; /* No vertex is farther from the circle. */
    detent_box box;   /* Around the rim. */
    bool closed;
    bool central;   /* It is offered at its centre too. */
    uint32_t count; /* Of edges. There is one more vertex, which in a closed arc is the first again. */
    uint32_t vertices[];
} dt_arc;

/* The middle of a straight run of edges. */
typedef struct dt_run_mark {
    dt_mark mark;
    uint32_t ends[2];
} dt_run_mark;

/* The byte of a triangle. Bits are only ever set, and only once the marks that they speak of are listed. */
enum {
    DT_EDGES_TRACED = 7,   /* For each edge: the marks that it leads to are listed. */
    DT_CORNERS_TRACED = 8, /* So are those that merely end at a corner. */
    DT_PIECE_SHIFT =
        4, /* In a survey of runs: above this, for each edge, whether a run has taken its middle. */
    DT_FACE_SHIFT = 4, /* Above this, what faces.c knows of its face. Zero is nothing. */
    /* In a mesh of slivers that takes one bit. Above it, if the face is at most a convex quad, is one more
     * than the number of the edge that is its diagonal. */
    DT_QUAD_SHIFT = 5
};

typedef struct dt_survey {
    void *marks[DT_MARK_KINDS]; /* Atomic. */
    void *finished;             /* Atomic. A table of nodes below which a cut has nothing left to do. */
    void *paused;               /* Atomic. A large face whose surveyor ran out of budget. */
    uint32_t complete;          /* A bit for each kind whose marks are all listed. Atomic. */
    size_t cuts;                /* How many have been made. Atomic. */
    uint32_t states[];          /* Four triangles each. */
} dt_survey;

static inline size_t dt_finished_slots(const dt_mesh *mesh) {
    return mesh->tree.soup.count / 16 + 1;
}

static inline int dt_survey_number(dt_mark_kind kind) {
    return kind > DT_ARC_MARKS ? (int)kind - DT_ARC_MARKS : 0;
}

/* The survey that has marks of a kind, or null if there is none yet. */
static inline dt_survey *dt_survey_if_any(const dt_mesh *mesh, dt_mark_kind kind) {
    return dt_load_pointer(&mesh->surveys[dt_survey_number(kind)]);
}

/* Makes it if need be. Null if memory runs out. */
dt_survey *detent__survey_of(dt_mesh *mesh, dt_mark_kind kind);
/* Not while a query runs. */
void detent__survey_drop(dt_mesh *mesh);

static inline unsigned dt_survey_state(const dt_survey *survey, uint32_t triangle) {
    return dt_acquire_word(&survey->states[triangle / 4]) >> triangle % 4 * 8 & 0xff;
}

static inline unsigned dt_quad_of(unsigned state) {
    return state >> DT_QUAD_SHIFT;
}

static inline void dt_survey_note(dt_survey *survey, uint32_t triangle, unsigned bits) {
    dt_publish_bits(&survey->states[triangle / 4], bits << triangle % 4 * 8);
}

/* What a query is after. */
typedef enum dt_survey_goal {
    DT_FIND_FACES,
    DT_FIND_CIRCLES,
    DT_FIND_RIMS,
    DT_FIND_RUNS,
    DT_FIND_CENTERS /* Faces and arcs together, of a whole mesh. */
} dt_survey_goal;

/* The round prism in a mesh's space where the two dot(axes[i], p) + offsets[i] are no longer than `reach`.
 * That grows by dot(flare, p) + flare_offset, which in perspective makes it a cone. */
typedef struct dt_prism {
    detent_vec3 axes[2];
    double offsets[2];
    double reach;
    detent_vec3 flare;
    double flare_offset;
} dt_prism;

static inline dt_mark_kind dt_marks_for(dt_survey_goal goal) {
    static const dt_mark_kind kinds[] = {DT_FACE_MARKS, DT_ARC_MARKS, DT_ARC_MARKS, DT_RUN_MARKS,
                                         DT_FACE_MARKS};
    return kinds[goal];
}

/* Whether all the marks of a kind are listed. */
bool detent__survey_is_complete(const dt_mesh *mesh, dt_mark_kind kind);

/* Lists a mark, or frees it if its twin is there. `box` holds all that it offers. */
void detent__marks_add(const dt_mesh *mesh, void **root, dt_mark *mark, detent_box box);
/* The same for one that offers only its centre. */
static inline void dt_marks_add(const dt_mesh *mesh, void **root, dt_mark *mark) {
    detent__marks_add(mesh, root, mark, (detent_box){mark->center, mark->center});
}
void detent__marks_destroy(dt_memory *memory, dt_mark *root);

/* A descent through the marks, the nearest box first. */
typedef struct dt_mark_walk {
    double (*bound)(struct dt_mark_walk *walk, detent_box box);
    void (*visit)(struct dt_mark_walk *walk, const dt_mark *mark);
    const double *limit; /* Boxes with a higher bound are passed over. */
} dt_mark_walk;

void detent__marks_walk(const dt_mesh *mesh, dt_mark_kind kind, dt_mark_walk *walk);

/* A face of up to so many triangles needs no memory. */
#define DT_FEW 16u

/* The triangles of one face. */
typedef struct dt_region {
    uint32_t *triangles; /* Null while they fit in `few`. */
    size_t count, capacity;
    size_t grown;    /* So many have had their neighbours joined. With all, they are put in order. */
    uint32_t *taken; /* Bits for each triangle of the mesh. Only a large region uses them. */
    bool large;
    uint32_t few[DT_FEW];
} dt_region;

/* Work on a face of more triangles than this stops when the budget runs out. */
#define DT_LARGE_FACE 256u

static inline uint32_t *dt_region_entries(dt_region *region) {
    return region->triangles ? region->triangles : region->few;
}

void detent__region_release(dt_region *region, const dt_mesh *mesh);

/* What glances at faces have learned. */
typedef struct dt_glances {
    uint32_t offsets[6]; /* From a triangle to the last sharer, for each edge of an even and an odd one. */
    uint32_t around;     /* To the last that took long to find. */
    int32_t waste;
} dt_glances;

/* One thread's work on a survey. */
typedef struct dt_surveyor {
    dt_lookup lookup;
    dt_survey *survey;
    dt_region region;
    dt_glances glances;
    struct dt_spoke_cache *spokes;
    struct dt_chain_link *links; /* The chain being traced. */
    size_t link_count, link_capacity;
    double *budget; /* Gets what the look-up has left of it at the finish. Null: no limit. */
    bool out_of_memory;
} dt_surveyor;

static inline dt_surveyor dt_surveyor_for(dt_mesh *mesh, dt_survey *survey, double *budget) {
    return (dt_surveyor){.lookup = {.mesh = mesh, .keeps = true, .budget = budget ? *budget : HUGE_VAL},
                         .survey = survey,
                         .budget = budget};
}

static inline bool dt_may_go_on(const dt_surveyor *surveyor) {
    return surveyor->lookup.budget > 0 && !surveyor->out_of_memory;
}

/* Frees all. False if memory ran out. */
bool detent__surveyor_finish(dt_surveyor *surveyor);

/* These list at least the marks within a prism, or those of `quota` more triangles of a whole mesh, as far as
 * the budget goes. They give the surveyor its survey. */
void detent__survey_prism(dt_surveyor *surveyor, dt_survey_goal goal, const dt_prism *prism);
void detent__survey_ahead(dt_surveyor *surveyor, dt_survey_goal goal, size_t quota);

/* These fill the surveyor's region with the face of a triangle: its polygon, or all that flat edges join. The
 * second is false if memory or the budget runs out. In the latter case it can be called again. */
void detent__region_begin(dt_surveyor *surveyor, uint32_t seed);
bool detent__region_grow(dt_surveyor *surveyor);

/* It leaves the triangle unknown only if the surveyor may not go on. */
void detent__survey_face(dt_surveyor *surveyor, uint32_t triangle);
void detent__drop_paused_face(const dt_mesh *mesh, dt_survey *survey);

/* In a mesh of slivers, notes a triangle's quad if that is quick to find. */
void detent__glance_at_face(dt_surveyor *surveyor, uint32_t triangle);

/* A face's centre that is not listed. */
typedef struct dt_near_center {
    detent_vec3 point;
    uint32_t first; /* The face's lowest triangle. */
} dt_near_center;

/* Whether a triangle has such a centre on it. False too if the budget runs out, or memory. */
bool detent__near_center(dt_mesh *mesh, uint32_t triangle, dt_near_center *center, double *budget,
                         bool *out_of_memory);

/* Lists the arcs that have the half-edge between two others, and those that have a triangle's corners. */
void detent__survey_edge(dt_surveyor *surveyor, uint32_t half_edge);
void detent__survey_corners(dt_surveyor *surveyor, uint32_t number);
/* Lists the straight run that has the half-edge. */
void detent__survey_run(dt_surveyor *surveyor, uint32_t half_edge);

/* Whether a half-edge has lost its own middle to a run. Sets `out_of_memory` if that is why it cannot tell.
 */
bool detent__is_piece_of_run(dt_mesh *mesh, uint32_t half_edge, double *budget, bool *out_of_memory);

#endif
