/* The points and edges that the user has acquired. */
#ifndef DT_TRACKER_H
#define DT_TRACKER_H

#include "probe/probe.h"

enum {
    DT_MOST_ACQUIRED = 7,
    DT_LAST_SERIAL = 0x3fff
};

typedef struct dt_acquired {
    uint32_t serial; /* Never 0. It names the lines that come from this. */
    bool is_edge;
    detent_vec3 ends[2];  /* A point twice. */
    detent_quat rotation; /* Zero, or a point's own frame. */
} dt_acquired;

/* Zero is empty. */
struct detent_tracker {
    size_t count;
    dt_acquired items[DT_MOST_ACQUIRED]; /* The oldest first. */
    uint32_t last_serial;
    dt_acquired resting; /* What the aim is on; its serial is 0 for nothing. */
    double since;        /* When it came there; HUGE_VAL once that was acquired. */
};

/* Whether a hit is on a tracking line, which then goes through both points of its `edge`. */
static inline bool dt_is_track_line(const detent_hit *hit) {
    return hit->element == DETENT_ELEMENT_TRACK && hit->name[0] == 'l';
}

static inline bool dt_hit_is_on_a_line(const detent_hit *hit) {
    return hit->element == DETENT_ELEMENT_EDGE || dt_is_track_line(hit);
}

#endif
