/*
 * The candidates of tracking. A line's id is the serial of what it comes from and which of that one's lines
 * it is. A candidate's item is such an id, and its part is another for a crossing or a middle, or else
 * ON_LINE.
 */
#include "base/assert.h"
#include "probe/constructions.h"
#include "probe/tracker.h"

enum {
    OWN_AXES = 3,  /* Lines 0 to 2 are the frame's axes, and from here come those of a point's own frame. */
    EXTENSION = 6, /* Of an edge. */
    THE_POINT = 7, /* No line, for a middle. */
    PARALLELS = 8, /* From here on by the edge's serial. */
    ID_BITS = 15,  /* For each half of an id. */
    MOST_LINES = 64
};
#define ON_LINE UINT32_MAX

typedef struct track_line {
    uint32_t id;
    dt_locus locus;
} track_line;

typedef struct line_list {
    size_t count;
    track_line items[MOST_LINES];
} line_list;

static uint32_t track_id(uint32_t serial, uint32_t which) {
    return serial << ID_BITS | which;
}

static void add_track_line(line_list *list, uint32_t id, detent_vec3 point, detent_vec3 direction) {
    DT_ASSERT(list->count < MOST_LINES);
    list->items[list->count++] = (track_line){id, {1, point, dt_normalize(direction)}};
}

static void add_parallels(line_list *list, const detent_tracker *tracker, uint32_t serial,
                          detent_vec3 point) {
    for (const dt_acquired *edge = tracker->items; edge < tracker->items + tracker->count; edge++) {
        if (edge->is_edge) {
            add_track_line(list, track_id(serial, PARALLELS + edge->serial), point,
                           dt_sub(edge->ends[1], edge->ends[0]));
        }
    }
}

static void list_track_lines(const dt_probe *probe, line_list *list) {
    const detent_tracker *tracker = probe->tracker;
    dt_affine frame = probe->frame ? *probe->frame : dt_identity;
    list->count = 0;
    for (const dt_acquired *from = tracker->items; from < tracker->items + tracker->count; from++) {
        if (from->is_edge) {
            add_track_line(list, track_id(from->serial, EXTENSION), from->ends[0],
                           dt_sub(from->ends[1], from->ends[0]));
            continue;
        }
        for (uint32_t axis = 0; axis < 3; axis++) {
            add_track_line(list, track_id(from->serial, axis), from->ends[0], frame.axis[axis]);
            if (dt_quat_dot(from->rotation, from->rotation) > 0) {
                add_track_line(list, track_id(from->serial, OWN_AXES + axis), from->ends[0],
                               detent__frame_of(from->rotation).axis[axis]);
            }
        }
        add_parallels(list, tracker, from->serial, from->ends[0]);
    }
    if (!probe->baseless) {
        add_parallels(list, tracker, 0, dt_foot_base(probe));
    }
}

typedef struct track_search {
    dt_search *search;
    dt_locus surface; /* Where `face` is on, the plane under the aim; else it has no dimensions. */
    bool offered;
} track_search;

/* A surface is real geometry, and beats whatever does not lie on it. */
static dt_locus surface_under_aim(const dt_search *search) {
    const dt_probe *probe = search->probe;
    dt_ray ray = detent__view_ray(probe->view, probe->aim);
    dt_target face;
    if (!(probe->settings->elements & DETENT_ELEMENT_FACE) || !search->on_screen ||
        !detent__probe_ray(probe->scene, probe->scratch, probe->answering, &ray, HUGE_VAL, &face)) {
        return (dt_locus){.dimensions = 0};
    }
    return (dt_locus){2, face.hit.point, face.hit.normal};
}

static void offer_track(track_search *s, uint32_t item, uint32_t part, detent_vec3 point) {
    dt_search whole = *s->search;
    dt_candidate candidate;
    whole.reach = whole.radius;
    if (fabs(dt_dot(dt_sub(point, s->surface.point), s->surface.direction)) <=
            detent__construction_slack(s->search, point) &&
        detent__candidate_place(&whole, &candidate, point)) {
        s->offered = true;
        detent__construction_offer(s->search, item, part, point);
    }
}

static void offer_middles(track_search *s) {
    const detent_tracker *tracker = s->search->probe->tracker;
    for (const dt_acquired *a = tracker->items; a < tracker->items + tracker->count; a++) {
        for (const dt_acquired *b = tracker->items; b < a && !a->is_edge; b++) {
            if (!b->is_edge) {
                offer_track(s, track_id(b->serial, THE_POINT), track_id(a->serial, THE_POINT),
                            dt_scale(dt_add(a->ends[0], b->ends[0]), 0.5));
            }
        }
    }
}

/* Keeps the lines that pass near the aim, and gives the nearest point of each. One seen end-on shows no
 * place. */
static void keep_near_lines(const dt_search *search, line_list *list, detent_vec3 *points) {
    const dt_view *view = search->probe->view;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        dt_locus line = list->items[i].locus;
        detent_vec3 ends[2];
        dt_candidate nearest;
        detent__line_ends(view, line, ends);
        bool end_on =
            search->on_screen &&
            dt_length(dt_cross(line.direction, dt_view_toward_viewer(view, line.point))) < DT_PARALLEL;
        if (!end_on && detent__segment_nearest(search, ends, &nearest)) {
            /* Measured from the acquired point again, as the far ends have cost some digits. */
            double along = dt_dot(dt_sub(nearest.point, line.point), line.direction);
            points[kept] = dt_add_scaled(line.point, line.direction, along);
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

void detent__search_tracks(dt_search *search) {
    if (!search->probe->tracker || search->probe->tracker->count == 0) {
        return;
    }
    track_search s = {search, surface_under_aim(search), false};
    line_list lines;
    detent_vec3 points[MOST_LINES];
    list_track_lines(search->probe, &lines);
    keep_near_lines(search, &lines, points);
    offer_middles(&s);
    for (size_t i = 0; i < lines.count; i++) {
        for (size_t k = 0; k < i; k++) {
            detent_vec3 on[2];
            int nearer;
            if (detent__lines_cross(search, lines.items[k].locus, lines.items[i].locus, on, &nearer)) {
                offer_track(&s, lines.items[k].id, lines.items[i].id, on[nearer]);
            }
        }
    }
    /* A crossing or a middle in reach beats every line. */
    for (size_t i = s.offered ? lines.count : 0; i < lines.count; i++) {
        offer_track(&s, lines.items[i].id, ON_LINE, points[i]);
    }
}

/* The line with that id, or for THE_POINT any line through the point. */
static dt_locus track_line_of(const line_list *lines, uint32_t id) {
    id -= id % (1u << ID_BITS) == THE_POINT ? THE_POINT : 0;
    size_t i = 0;
    while (i + 1 < lines->count && lines->items[i].id != id) {
        i++;
    }
    DT_ASSERT(lines->items[i].id == id);
    return lines->items[i].locus;
}

/* An extension starts at the end of its edge that is nearer to the point. */
static detent_vec3 start_of_line(const detent_tracker *tracker, uint32_t id, dt_locus line,
                                 detent_vec3 point) {
    for (const dt_acquired *from = tracker->items; from < tracker->items + tracker->count; from++) {
        if (track_id(from->serial, EXTENSION) == id) {
            return from->ends[dt_distance(from->ends[1], point) < dt_distance(from->ends[0], point)];
        }
    }
    return line.point;
}

void detent__track_describe(const dt_search *search, const dt_candidate *candidate, detent_hit *hit) {
    line_list lines;
    list_track_lines(search->probe, &lines);
    dt_locus line = track_line_of(&lines, candidate->item & ~DT_CONSTRUCTED);
    line.point =
        start_of_line(search->probe->tracker, candidate->item & ~DT_CONSTRUCTED, line, candidate->point);
    hit->edge[0] = line.point;
    if (candidate->part == ON_LINE) {
        hit->name = "line";
        hit->edge[1] = dt_add_scaled(line.point, line.direction, 1 + dt_largest(line.point));
    } else {
        hit->name = candidate->part % (1u << ID_BITS) == THE_POINT ? "middle" : "crossing";
        hit->edge[1] = track_line_of(&lines, candidate->part).point;
    }
}
