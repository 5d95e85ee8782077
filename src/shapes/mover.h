/*
 * One shape on a course. Its tree is walked, the box that could touch soonest first, and for each of its
 * boxes and triangles the obstacles are searched.
 */
#ifndef DT_MOVER_H
#define DT_MOVER_H

#include "shapes/course.h"

typedef struct dt_mover {
    dt_walk walk; /* Of its own tree. */
    const dt_course *course;
    dt_placed_mesh in_world;
    dt_affine placed;
    detent_box box;
    double tolerance; /* Floats cannot tell surfaces nearer than this from touching ones. */
    dt_outline outline;
    bool is_sheet;
    void (*meet)(dt_lookout *lookout, const detent_vec3 at[3], double gap);
    double front; /* As a lookout's. */
    /* The triangles ahead of the box `listed`, which reaches `span` beyond a box of the mover. */
    dt_triangle_list *shortlist;
    detent_box listed;
    double span;
    size_t index;
    dt_known_answers overlaps;
    /* A sweep. */
    double best;
    double least; /* No contact can be nearer. */
    bool touched;
    bool lies_on; /* It is a sheet, and overlaps something flush with it, like a rug on a floor. */
    double flush; /* How far it is from what is flush with it. */
    /* A test for being sunk: whether it goes on both beyond and before surfaces that it meets. */
    bool seeks_sunk;
    double waist;
    bool is_flat; /* Like a rug, so that a floor may cut it above its waist. */
    bool is_past, is_short;
} dt_mover;

/* A search for one box or triangle of the mover. */
typedef struct dt_mover_lookout {
    dt_lookout lookout;
    dt_mover *mover;
    detent_box own; /* The box, in the mesh's space. */
    double nearest, slack;
    double sides[2]; /* The gaps to what a triangle that is seen edge-on has to its left and its right. */
} dt_mover_lookout;

void detent__mover_begin(dt_mover *m, const dt_course *course, size_t index);
/* Calls `meet` for the pairs of triangles that are within the walk's limit. */
void detent__mover_walk(dt_mover *m);
dt_mover_lookout detent__mover_look(dt_mover *m, detent_box box,
                                    void (*take)(dt_lookout *, const detent_vec3 *, double));

/* Reads a triangle in the course's frame. False if it is not live. */
static inline bool dt_mover_triangle(const dt_mover *m, uint32_t number, dt_triangle *triangle) {
    if (!dt_mesh_live(m->in_world.mesh, number, triangle)) {
        return false;
    }
    for (int k = 0; k < 3; k++) {
        triangle->at[k] = dt_affine_point(&m->placed, triangle->at[k]);
    }
    return true;
}

/* How many surfaces of the mover the line along z through a point meets, on either side of the point. */
typedef struct dt_crossings {
    int ahead, behind;
} dt_crossings;

dt_crossings detent__mover_crossings(const dt_mover *m, detent_vec3 point);

/* Whether a triangle keeps outside a side of the mesh's own box, as a wall does that it leans on. */
bool detent__mover_keeps_out(const dt_mover *m, const detent_vec3 at[3]);

/* Whether a triangle's centre is inside the mover, and not just on it. The mover may lack a side. */
bool detent__mover_holds(const dt_mover *m, const detent_vec3 at[3]);

/* Whether the mover cuts through an obstacle, or coincides with it, where it starts. */
bool detent__mover_starts_in(dt_mover *m, const dt_obstacle *obstacle);

/* Whether an obstacle is a duplicate in place of the mover, where the course began. */
bool detent__mover_is_double(const dt_mover *m, const dt_obstacle *obstacle);

/* As detent__stands_beside(), where the course began. Its duplicate in place counts too. */
bool detent__mover_stands_beside(dt_mover *m, const dt_obstacle *obstacle);

#endif
