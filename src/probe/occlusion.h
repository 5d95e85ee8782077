/*
 * Lines of sight for one probe. A line of sight alone says that a candidate is visible. Once a search has
 * spent some time on what may be hidden, it draws the surfaces in front into a depth buffer, which then rules
 * out whole boxes. It spends about as long on drawing as on searching, so a quick search draws nothing.
 */
#ifndef DT_OCCLUSION_H
#define DT_OCCLUSION_H

#include "probe/probe.h"
#include "scene/trace.h"

#define DT_BLOCKERS 4

#define DT_NO_SPACE (DT_NONE - 1) /* Neither an object nor the world. */

/* An apparent crossing needs to know what is visible up to so many pixels from it. */
#define DT_BESIDE_REACH 1.0

/* Where a triangle is that hid something. The next candidate is often hidden by it or a neighbour. */
typedef struct dt_blocker {
    uint32_t object;
    const dt_node *node;
} dt_blocker;

#define DT_HIDDEN_POINTS 32u

/* The arguments of detent__sight_hides(). */
typedef struct dt_hidden_point {
    detent_vec3 point;
    double size;
    uint32_t spared;
} dt_hidden_point;

typedef struct dt_sight {
    const dt_probe *probe;
    dt_blocker blockers[DT_BLOCKERS]; /* The latest first. */
    int blocker_count;
    dt_hidden_point hidden[DT_HIDDEN_POINTS]; /* Some that lines of sight found hidden, by their hash. */
    uint32_t hidden_slots;                    /* A bit for each that is set. */
    /* Work, in steps of a search. An occluder is due when `searched` passes `drawn`. */
    uint64_t searched, drawn;
    unsigned doubt;     /* Work on occluders counts so many times, more with each that was of no use. */
    uint32_t patches;   /* How many have hidden something new. */
    double margin;      /* What is hidden must be so for this many pixels beyond the reach. */
    bool buffered;      /* Whether the rest is set. */
    double cell_size;   /* In pixels, */
    double per_pixel;   /* and its inverse. */
    dt_plane x, y;      /* Divided by the view's w, they give a point's offset from the aim, in cells. */
    double least_reach; /* No triangle that is noted as drawn was cut to less. */
    /* For a point whose dots are in the buffer's shade, at least how much deeper it is than what casts that.
     * It is zero without a shade. */
    dt_plane shade;
    dt_plane object_planes[4]; /* x, y, depth and shade, in the space of the object last tested. */
    detent_vec3 steepness;     /* The lengths of the first three normals. */
    uint32_t object;
} dt_sight;

/* Returns `sight`, or null if occlusion plays no part in the probe. */
dt_sight *detent__sight_begin(dt_sight *sight, const dt_probe *probe);

/* `size` is that of the point's mesh. The subtree of `spared`, unless that is DT_NONE, does not hide it. */
bool detent__sight_hides(dt_sight *sight, detent_vec3 point, double size, uint32_t spared);

/* Whether one triangle hides all of a segment. Unlike the depth buffer, this can tell on a seam or an
 * outline. */
bool detent__sight_hides_segment(dt_sight *sight, const detent_vec3 ends[2], double size);

static inline uint32_t dt_hidden_slot(detent_vec3 point) {
    double sum = point.x + 0.7 * point.y + 0.3 * point.z;
    uint64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    return (uint32_t)(bits * 0x9e3779b97f4a7c15u >> 32) % DT_HIDDEN_POINTS;
}

/* Whether a line of sight has lately found this point hidden, of a mesh of that size. */
static inline bool dt_sight_just_hid(const dt_sight *sight, detent_vec3 point, double size, uint32_t spared) {
    const dt_hidden_point *hidden = &sight->hidden[dt_hidden_slot(point)];
    return sight->hidden_slots >> dt_hidden_slot(point) & 1 && dt_equal(point, hidden->point) &&
           size == hidden->size && spared == hidden->spared;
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
/* The same for all within `radius` of a segment, which is given by its middle and the step to one end. */
bool detent__sight_hides_capsule(dt_sight *sight, detent_vec3 middle, detent_vec3 half, double radius,
                                 uint32_t object, double reach);
/* The same for a point of an object, in the world. */
bool detent__sight_hides_point(dt_sight *sight, detent_vec3 point, uint32_t object, double reach);

/* The bit of a triangle in the scratch's set of those that are drawn. Several share each bit. */
static inline uint32_t dt_drawn_bit(uint32_t object, uint32_t triangle) {
    return (triangle + object * 0x9e3779b1u) * 0x85ebca6bu >> 16;
}

/*
 * Draws the surface that a trace has hit, from there outward as far as `reach` pixels from the aim, but no
 * more than `affordable` triangles, and none if it looks too fine for that. Returns how many it drew.
 */
uint32_t detent__draw_occluder(dt_sight *sight, const dt_trace *hit, double reach, uint64_t affordable);

#endif
