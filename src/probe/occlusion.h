/*
 * Lines of sight for one probe. A line of sight alone says that a candidate is visible. Once a search has
 * spent some time on what may be hidden, it draws the surfaces in front into a depth buffer, which then rules
 * out whole boxes. It spends about as long on drawing as on searching, so a quick search draws nothing.
 */
#ifndef DT_OCCLUSION_H
#define DT_OCCLUSION_H

#include "probe/depth_buffer.h"
#include "probe/probe.h"
#include "scene/trace.h"

#define DT_BLOCKERS 4

/* Where a triangle is that hid something. The next candidate is often hidden by it or a neighbour. */
typedef struct dt_blocker {
    uint32_t object;
    const dt_node *node;
} dt_blocker;

typedef struct dt_sight {
    const dt_probe *probe;
    dt_blocker blockers[DT_BLOCKERS]; /* The latest first. */
    int blocker_count;
    /* The last hidden point, with its arguments. */
    detent_vec3 point;
    double size;
    uint32_t spared;
    /* Work, in steps of a search. An occluder is due when `searched` passes `drawn`. */
    uint64_t searched, drawn;
    unsigned doubt;   /* Work on occluders counts so many times, more with each that was of no use. */
    uint32_t patches; /* How many have hidden something new. */
    bool buffered;    /* Whether the rest is set. */
    double cell_size; /* In pixels. */
    dt_plane x, y;    /* Divided by the view's w, they give a point's offset from the aim, in cells. */
    dt_depth_buffer buffer;
} dt_sight;

/* Returns `sight`, or null if occlusion plays no part in the probe. */
dt_sight *detent__sight_begin(dt_sight *sight, const dt_probe *probe);

/* `size` is that of the point's mesh. The subtree of `spared`, unless that is DT_NONE, does not hide it. */
bool detent__sight_hides(dt_sight *sight, detent_vec3 point, double size, uint32_t spared);

/* Whether the last point that a line of sight found hidden is this one, of a mesh of that size. */
static inline bool dt_sight_just_hid(const dt_sight *sight, detent_vec3 point, double size, uint32_t spared) {
    return sight->blocker_count > 0 && dt_equal(point, sight->point) && size == sight->size &&
           spared == sight->spared;
}

void detent__sight_begin_buffer(dt_sight *sight);

/* Counts one step of a search, and says whether it has taken long enough to make the two calls below. */
static inline bool dt_sight_culls(dt_sight *sight) {
    bool due = ++sight->searched > sight->drawn;
    if (due && !sight->buffered) {
        detent__sight_begin_buffer(sight);
    }
    return due || sight->patches > 0;
}

/*
 * Whether it is certain that all of a box within `reach` pixels of the aim is hidden. The box is in the space
 * of `object`, or for DT_NONE the world.
 */
bool detent__sight_hides_box(dt_sight *sight, detent_box box, uint32_t object, double reach);
/* The same for a point of an object, in the world. */
bool detent__sight_hides_point(dt_sight *sight, detent_vec3 point, uint32_t object, double reach);

/*
 * Draws the surface that a trace has hit, from there outward as far as `reach` pixels from the aim, but no
 * more than `affordable` triangles, and none if it looks too fine for that. Returns how many it drew.
 */
uint32_t detent__draw_occluder(dt_sight *sight, const dt_trace *hit, double reach, uint64_t affordable);

#endif
