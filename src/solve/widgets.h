/* A drag of widgets. Its world is the space of the active widget's parent, in canvas pixels. */
#ifndef DT_SOLVE_WIDGETS_H
#define DT_SOLVE_WIDGETS_H

#include "canvas/canvas.h"
#include "solve/proposal.h"

/* No drag makes a widget smaller than this many canvas pixels, or turns it inside out. */
#define DT_WIDGET_LEAST 1.0

typedef struct dt_dragged_widget {
    detent_widget before, after;
    dt_rect parent;
    detent_vec2 center; /* In the drag's world. */
    detent_vec2 turn;   /* The x axis of its parent, likewise. */
    bool carried;       /* An ancestor is selected too. */
} dt_dragged_widget;

typedef struct dt_widget_drag {
    detent_grip grip;
    double zoom;
    dt_dragged_widget *members;
    size_t count;
    size_t lead;      /* The active member, or if that is carried the first that is not. */
    dt_guide_box box; /* Around the members at the start. */
    dt_guide_box *neighbours;
    size_t neighbour_count, neighbour_capacity;
    /* It is detent__widget_edit(). Called through this, that is not linked into a host with no canvas. */
    detent_widget (*edit)(const dt_query *query, const dt_proposal *proposal,
                          const dt_dragged_widget *member);
} dt_widget_drag;

static inline const dt_dragged_widget *dt_lead_widget(const dt_query *query) {
    return &query->widgets->members[query->widgets->lead];
}

static inline double dt_part2(detent_vec2 v, int axis) {
    return axis ? v.y : v.x;
}

static inline bool dt_widget_stretches(const detent_widget *widget, int axis) {
    return axis ? widget->stretch_y : widget->stretch_x;
}

/* The unit direction that the drag is locked to; zero if it is free. */
static inline detent_vec2 dt_widget_lock(const dt_query *query) {
    detent_vec3 direction = query->constraint.direction;
    return query->constraint.freedom == 1 ? dt_vec2(direction.x, direction.y) : dt_vec2(0, 0);
}

/*
 * The axes that a move, resize or scale changes, one a bit: for a move those of the drag's world, else the
 * member's own. A move along a turned widget's own axis has none.
 */
unsigned detent__widget_axes(const dt_query *query, const dt_dragged_widget *member);

/* Fills in the total of a move, resize or scale, once the proposal says how its axes snap. */
void detent__widget_total(const dt_query *query, dt_proposal *proposal);

/* What a proposal makes of one member. */
detent_widget detent__widget_edit(const dt_query *query, const dt_proposal *proposal,
                                  const dt_dragged_widget *member);

#endif
