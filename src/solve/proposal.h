/* A source turns a query into proposals, and a solver lists the sources of one operation. */
#ifndef DT_SOLVE_PROPOSAL_H
#define DT_SOLVE_PROPOSAL_H

#include "fit/fit.h"
#include "solve/guides.h"
#include "solve/query.h"

/* Where a placement goes. */
typedef struct dt_placement {
    detent_vec3 point;
    detent_vec3 normal; /* Zero if unknown. */
    detent_vec3 across; /* Zero, or the grid's axis that it was rounded across. */
    bool rounded;       /* It is on a grid point. */
    bool on_surface;    /* It was rounded within its surface, and not by the policy. */
    bool seated;        /* The origin goes to the point, whatever the base. */
} dt_placement;

/* How each of the two axes of a widget drag snaps. */
typedef struct dt_widget_snap {
    detent_element by[2];
    double shift[2]; /* From the raw motion to a guide. */
} dt_widget_snap;

/* One whole result of an update. Points are in the world. */
typedef struct dt_proposal {
    detent_element element;      /* What it is snapped to; while picking, what would become the base. */
    dt_snap_candidate candidate; /* What it was made from, if its source has candidates. */
    dt_total total;
    const dt_total *each; /* Null, or a total for each member in place of that one. */
    detent_vec3 base;     /* Where it was at the start. */
    detent_vec3 normal;   /* Of what it lies on. */
    bool touching;        /* Something in the way stopped it. */
    double angle;         /* Of a rotation, */
    detent_vec3 axis;     /* about this, */
    detent_vec3 spoke;    /* from this unit direction. */
    double factor;        /* Of a scale. */
    dt_placement placement;
    dt_widget_snap widget;
    dt_fit_pose fit; /* Its kind is none unless fit gave the total. */
    size_t guide_count;
    dt_guide_line guides[DT_GUIDE_MAX_LINES];
} dt_proposal;

/* The proposal that changes nothing. */
void detent__proposal_reset(dt_proposal *proposal, detent_vec3 base);

/* A source's verdicts. Any other is a refusal too, and the reason that explain gives. */
#define DT_ACCEPTED DETENT_VERDICT_WON
#define DT_REFUSED DETENT_VERDICT_IGNORED

enum {
    DT_MOST_CANDIDATES = 32
};

/*
 * A source is one of three sorts:
 * - With `propose` alone it has at most one proposal, as the grid does.
 * - With `gather` too it has candidates, and makes a proposal of one only when the judge gets to it.
 * - With `build_on` its proposal depends on the best one below it, as a guide leaves other axes to the grid.
 */
typedef struct dt_source {
    uint32_t elements; /* It is asked while one of these snaps; 0: always. */
    bool (*is_enabled)(const detent_settings *settings); /* Optional: one more condition. */

    /* Lists the best candidates, in order. */
    detent_result (*gather)(const dt_query *query, dt_snap_candidate *candidates, size_t capacity,
                            size_t *count);
    /* How many runners-up are tried after a refusal. With none, a refused hit falls to the next source. */
    size_t runners_up;
    /* Optional: finds a candidate of an earlier update again. Stickiness and Tab need it. */
    bool (*find)(const dt_query *query, const dt_snap_candidate *known, dt_snap_candidate *found);
    /* Optional: reports more than `gather` lists, such as what is hidden. `winner` may be nothing. */
    detent_result (*explain)(const dt_query *query, const dt_target *winner, detent_candidate_callback report,
                             void *user);

    /* Fills in a proposal that changes nothing so far, and has its candidate and that one's element. */
    detent_verdict (*propose)(const dt_query *query, dt_proposal *proposal);
    /* Fills in a proposal that begins as a copy of the best one below. */
    detent_verdict (*build_on)(const dt_query *query, dt_proposal *proposal);
} dt_source;

typedef struct dt_solver {
    /* Optional: fills in the query's raw motion and aim. */
    void (*follow_input)(dt_query *query);
    /* By precedence, up to a null. If none accepts, nothing changes. */
    const dt_source *const *sources;
} dt_solver;

extern const dt_solver detent__move_solver, detent__rotate_solver, detent__scale_solver, detent__place_solver,
    detent__drop_solver, detent__pick_solver, detent__widget_solver, detent__widget_rotate_solver,
    detent__resize_solver;

#endif
