/* All that one update of a drag is solved from. The sources and the judge read it, and see nothing else. */
#ifndef DT_SOLVE_QUERY_H
#define DT_SOLVE_QUERY_H

#include "grid/grid.h"
#include "shapes/pile.h"
#include "solve/gesture.h"
#include "solve/members.h"
#include "solve/total.h"

/* The setting `base`, the grab and the key B, resolved. Points are where they were at the start. */
typedef struct dt_base {
    detent_vec3 fixed;   /* The base wherever no rule below gives another. */
    detent_vec3 anchor;  /* A move follows the pointer on an axis or plane through this point. */
    detent_vec3 aiming;  /* What a move aims from, and drops perpendiculars from. */
    detent_vec3 on_grid; /* What goes onto the grid. */
    bool closest;        /* Geometry is met by the selection's nearest point. */
    bool rests;          /* On a face, the base is lowered to the level of the lowest vertex. */
    bool grabbed;        /* A point that the user holds meets geometry, in place of the nearest. */
    bool anchored;       /* The socket that lands is the one nearest to the anchor, not to the target. */
} dt_base;

/* Where geometry is looked for. */
typedef struct dt_aim {
    detent_vec2 pixel;
    detent_vec3 base; /* Where the base is before it snaps. */
    detent_vec3 foot; /* Where it began, and so where perpendiculars do. */
    bool lost;        /* The aim is the base, and that is behind the viewer. */
} dt_aim;

/* Working memory that lasts for one drag. What it holds only saves time, or is read before the next update.
 */
typedef struct dt_workspace {
    bool has_center;
    detent_vec3 center;
    dt_affine box_axes; /* Zero until `box` is known. */
    detent_box box;     /* From the pivot, along `box_axes`. */
    struct dt_clearance {
        detent_vec3 direction; /* Zero until `distance` is known. */
        double distance;
        uint64_t scene_revision;
    } clearance[2];   /* Along the axis and against it. */
    dt_total *totals; /* One for each member, for a proposal in which they go their own ways. */
    dt_pile pile;
} dt_workspace;

typedef struct dt_query {
    const detent_scene *scene; /* May be null. Where the selection is a target, it is at its start. */
    const detent_settings *settings;
    const dt_drag_setup *setup;
    const dt_drag_input *input;
    const dt_selection *selection;
    const struct dt_widget_drag *widgets;
    const detent_offer *offers;
    size_t offer_count;
    dt_host_targets targets;
    const detent_tracker *tracker;
    dt_grid grid; /* The active one. */
    bool active;  /* The magnet is on, and neither a typed value nor a still pointer overrules it. */
    detent_scratch *scratch;
    dt_workspace *workspace;
    double *budget; /* As in dt_probe. Only an answer that can be mended later has one. */
    /* What follows from the above. */
    dt_constraint constraint;
    dt_base base;
    dt_raw_motion raw;
    dt_aim aim;
} dt_query;

/* Fills in the constraint and the base, with no motion and the aim at the pointer. */
void detent__query_derive(dt_query *query);

/* Aims from `foot`, which has moved to `base`: at the pointer, or with `from_base` at the base itself. */
void detent__query_aim(dt_query *query, detent_vec3 foot, detent_vec3 base, bool from_base);

/* The geometry of one member, or of all for null. */
dt_shape_span detent__query_shapes(const dt_query *query, const dt_member *member);

/* The selection's bounds from the pivot, along those axes; without geometry, the pivot alone. */
detent_box detent__query_box(const dt_query *query, const dt_affine *axes);

/* The base that meets a hit. `unmoved` is the point that the raw motion takes to the hit. */
detent_vec3 detent__base_for(const dt_query *query, const detent_hit *hit, detent_vec3 unmoved);

static inline detent_vec3 dt_query_up(const dt_query *query) {
    return dt_axis(query->settings->up_axis);
}

static inline bool dt_query_is_free(const dt_query *query) {
    return query->constraint.freedom == 3;
}

static inline bool dt_query_is_typed(const dt_query *query) {
    return dt_typed_any(&query->input->typed);
}

/* Whether any of these elements snaps now. */
static inline bool dt_query_snaps_to(const dt_query *query, uint32_t elements) {
    return query->active && (query->settings->elements & elements) != 0;
}

#endif
