/* What is in the way of a sweep. All is measured in a frame whose z is the direction of travel. */
#ifndef DT_COURSE_H
#define DT_COURSE_H

#include "fit/overlap.h"
#include "shapes/sweep.h"

enum {
    DT_LISTED_OBSTACLES = 32,
    DT_SHORTLISTED = 48,
    DT_KNOWN_ANSWERS = 32
};

/* The answers to one question about the last few pairs of a shape and an obstacle. */
typedef struct dt_known_answers {
    size_t count;
    struct {
        uint64_t key;
        bool answer;
    } items[DT_KNOWN_ANSWERS];
} dt_known_answers;

/* An object of the scene, or a shape that has landed. */
typedef struct dt_obstacle {
    uint64_t id;
    dt_placed_mesh in_world;
    dt_affine placed;
    dt_affine spread; /* That with no negative entry: it takes the half sides of a box. */
    detent_box box;
} dt_obstacle;

typedef struct dt_strip {
    detent_vec3 normal; /* Of unit length, with no z. */
    double low, high;
} dt_strip;

typedef struct dt_course {
    const dt_sweep *sweep;
    dt_affine frame; /* From the world. */
    double lift;     /* The movers start so far back. */
    bool is_slide;   /* Else it is a fall. */
    detent_vec3 up;  /* With `floor`: whatever reaches no higher than that along this is not in the way. */
    double floor;
    bool has_strip;
    dt_strip strip; /* All the movers keep within it. */
    /* A few obstacles are found once. If there are more, each search walks the scene. */
    size_t count;
    double length; /* What is farther ahead of the movers is not listed. */
    dt_obstacle listed[DT_LISTED_OBSTACLES];
    /* No lift changes what detent__stands_beside() says, so its answers last as long as the course. */
    dt_known_answers *besides, kept_besides;
} dt_course;

/* Finds what lies in the way of a box, also if that starts as much as `back` behind where it is. */
void detent__course_begin(dt_course *course, const dt_sweep *sweep, detent_box box, double back);

/* The course, or if that has too many obstacles to list, `own`: the same for one shape that goes at most
 * `length`. */
const dt_course *detent__course_of_shape(const dt_course *course, size_t shape, double length,
                                         dt_course *own);

/* All the triangles in the way of a small mover, so that its many searches need not walk a large tree. */
typedef struct dt_triangle_list {
    size_t count;
    struct {
        const dt_obstacle *obstacle;
        detent_vec3 at[3];
    } triangles[DT_SHORTLISTED];
} dt_triangle_list;

/* What a mover keeps within, seen along z: its box, and the strips that its own sides make if those slant. */
typedef struct dt_outline {
    detent_box box;
    double tolerance;
    int strip_count;
    dt_strip strips[3];
} dt_outline;

static inline void dt_span_of_triangle(const detent_vec3 at[3], detent_vec3 along, double *low,
                                       double *high) {
    *low = HUGE_VAL;
    *high = -HUGE_VAL;
    for (int k = 0; k < 3; k++) {
        *low = dt_min(*low, dt_dot(along, at[k]));
        *high = dt_max(*high, dt_dot(along, at[k]));
    }
}

/* How far a box that is placed in the course's frame reaches along a direction. */
static inline void dt_span_of_box(const dt_affine *placed, detent_box box, detent_vec3 along, double *low,
                                  double *high) {
    double middle = dt_dot(along, dt_affine_point(placed, dt_box_center(box)));
    double half = dt_affine_half_width(placed, box, along);
    *low = middle - half;
    *high = middle + half;
}

typedef enum dt_skipping {
    DT_SKIP_NOTHING,
    DT_SKIP_BRUSHING, /* What only brushes the outline's sides. */
    DT_SKIP_FLUSH     /* What lies in the plane of a flat outline. */
} dt_skipping;

/* A search for the triangles ahead of a box, roughly the nearest first. */
typedef struct dt_lookout {
    dt_walk walk; /* Its limit is the greatest gap that is wanted. */
    const dt_course *course;
    detent_box box;
    const detent_vec3 *corners; /* Optional: the triangle that has this box. */
    double tolerance;
    double front;                      /* What begins at a greater z is left out. */
    const dt_outline *outline;         /* What keeps clear of it is left out, */
    dt_skipping skips;                 /* and so is this. */
    const dt_obstacle *only;           /* Optional: the one obstacle to search. */
    const dt_triangle_list *shortlist; /* Optional: the triangles to search. */
    void (*take)(struct dt_lookout *lookout, const detent_vec3 at[3], double gap);
    const dt_obstacle *obstacle; /* Whose triangle is being taken. */
    detent_vec3 graze;           /* How far it may reach into `outline` and still only brush it. */
} dt_lookout;

/* Wants every gap. */
dt_lookout detent__lookout(const dt_course *course, detent_box box, double tolerance,
                           void (*take)(dt_lookout *lookout, const detent_vec3 at[3], double gap));
void detent__lookout_search(dt_lookout *lookout);

/* Lists what the lookout would take. False if that is too much. */
bool detent__lookout_list(dt_triangle_list *shortlist, dt_lookout lookout);

/*
 * A gap from a box to a triangle, raised to the gap to its plane unless that is too steep to tell. The box is
 * placed in the course's frame, or for null is in it. It is exact for a crate on a slope that it fits.
 */
double detent__gap_to_plane(const dt_affine *placed, detent_box box, const detent_vec3 at[3], double gap);

/* How far `mover` goes before it reaches `other`; HUGE_VAL if that is beside or behind it. */
double detent__box_gap(detent_box mover, detent_box other, double tolerance);

/* Whether a triangle is seen edge-on from the direction of travel. */
bool detent__is_edge_on(const detent_vec3 at[3], double tolerance);

/*
 * Whether a falling mover, whose box is `box`, overlaps an obstacle and gets out of it sideways much sooner
 * than by rising. Such an obstacle is its neighbour and does not bear it.
 */
bool detent__stands_beside(const dt_course *course, const dt_placed_mesh *mover, detent_box box,
                           const dt_obstacle *obstacle, double tolerance);

/* Lowers `best` to where a shape first touches something. Returns whether it did, or tied with it. */
bool detent__shape_sweep(const dt_course *course, size_t shape, double *best);

/* Whether a surface that could bear a falling shape cuts through its owner's lower half. */
bool detent__shape_is_sunk(const dt_course *course, size_t shape);

#endif
