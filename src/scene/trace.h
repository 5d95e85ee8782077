/* A ray through the scene: the one mechanism behind face hits, lines of sight and the public ray queries. */
#ifndef DT_TRACE_H
#define DT_TRACE_H

#include "scene/scratch.h"

/* In welding distances, how near to its triangle's border a hit is on a seam. */
#define DT_SEAM_WIDTH 4.0

typedef struct dt_trace {
    const detent_scene *scene;
    detent_scratch *scratch;
    const dt_selector *selector; /* May be null. */
    detent_vec3 origin, direction;
    double start, end; /* A hit lowers `end` to its distance. */
    uint32_t spared;   /* The subtree of this object is passed through; or DT_NONE. */
    bool proxies;
    bool any; /* Stop at the first hit that is found, not the nearest. */
    /* It goes from a point back to the viewer. A triangle whose plane has the point in it is passed through.
     */
    bool to_viewer;
    uint32_t steps; /* A measure of the work that it took. */
    /* The hit. */
    uint32_t object, triangle;
    const dt_node *node; /* The lowest that has the triangle below it, or null. */
    bool off_seam;       /* It is known to be on no seam. */
    detent_vec3 at[3];   /* In the object's space. */
} dt_trace;

bool detent__trace(dt_trace *trace);

/* After the nearest hit: if that is a buried face on a seam, takes the face that covers it. */
void detent__trace_past_seam(dt_trace *trace);

/* Tries only what is below the node of an earlier hit of the same query, by the same rule. */
bool detent__trace_below(dt_trace *trace, uint32_t object, const dt_node *node);

/* Tries only one triangle, by the same rule. */
bool detent__trace_triangle(dt_trace *trace, uint32_t object, uint32_t triangle);

/* Where the hit is, and its unit normal, turned against the ray. */
void detent__trace_surface(const dt_trace *trace, detent_vec3 *point, detent_vec3 *normal);

static inline dt_mesh *dt_traced_mesh(const dt_trace *trace, uint32_t object) {
    return trace->proxies ? dt_object_at(trace->scene, object)->snapped
                          : dt_object_at(trace->scene, object)->drawn;
}

/* The welding distance, and what rounding to floats adds to it. */
static inline double dt_seam_weld(const dt_mesh *mesh) {
    return mesh->weld + 0x1p-23 * mesh->tree.magnitude;
}

/* The unit normal in the world of a triangle in an object's space, on the side that `toward` points to. */
detent_vec3 detent__world_normal(const dt_object *object, const detent_vec3 at[3], detent_vec3 toward);

#endif
