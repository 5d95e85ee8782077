/* The probe as the drag engine calls it: with a checked view and prepared sets. */
#ifndef DT_PROBE_H
#define DT_PROBE_H

#include "detent/probe.h"
#include "scene/selector.h"
#include "snap/settings.h"
#include "snap/view.h"

/* A hit, and what finds the same element again. Zero is nothing. */
typedef struct dt_target {
    detent_hit hit;
    uint32_t item;     /* The triangle, mark or offer that has the element. */
    uint32_t part;     /* Which corner or edge of a triangle. */
    uint32_t revision; /* Of the mesh. */
    double depth;      /* From the viewer; */
    double weld;       /* Points of this object nearer to each other than this are one. */
} dt_target;

/* They have been through detent__targets_check. */
typedef struct dt_host_targets {
    const detent_target *items;
    size_t count;
} dt_host_targets;

typedef struct dt_probe {
    const detent_scene *scene; /* Null: only the offers answer. */
    detent_scratch *scratch;
    const dt_view *view;
    const detent_settings *settings; /* Read: elements, radius, project_from_view, occlusion, flat_edges. */
    detent_vec2 aim;
    detent_vec3 base;
    const detent_vec3 *foot_base; /* Where perpendiculars start. Null: at the base. */
    const dt_selector *answering; /* Null: every target. */
    const dt_selector *hiding;    /* Null: those that answer. */
    const detent_offer *offers;
    size_t offer_count;
    dt_host_targets targets;
    const detent_tracker *tracker; /* May be null. */
    const dt_affine *frame;        /* The axes of tracking lines. Null: the world's. */
    double *budget;  /* What is left for surveys, which lower it. At zero they stop. Null: no limit. */
    bool baseless;   /* The base is nowhere yet, so no tracking line goes through it. */
    bool own_meshes; /* Proxies are passed over. */
} dt_probe;

static inline bool dt_is_spent(const double *budget) {
    return budget && *budget <= 0;
}

/* Only face and circle centres can fail, with DETENT_ERROR_OUT_OF_MEMORY, the first time a mesh needs them.
 */
detent_result detent__probe(const dt_probe *probe, dt_target *found);

/* The distinct visible candidates in reach, by precedence and then distance. The probe's answer is the first.
 */
detent_result detent__probe_list(const dt_probe *probe, dt_target *targets, size_t capacity, size_t *count);

/* As detent_probe_explain(). `chosen`, unless it is null, wins if it is a candidate of the winning kind. */
detent_result detent__probe_explain(const dt_probe *probe, const dt_target *chosen,
                                    detent_candidate_callback report, void *user);

/* Finds `target` afresh, whatever its rivals. False if it is gone, hidden, out of reach or a face. */
bool detent__probe_again(const dt_probe *probe, const dt_target *target, dt_target *found);

/* Whether two targets are one element, even if found through different triangles. */
bool detent__target_same(const dt_target *a, const dt_target *b);

/* The first surface on a ray from `start` to `end`, of proxies where there are any, as a face hit. */
bool detent__probe_ray(const detent_scene *scene, detent_scratch *scratch, const dt_selector *selector,
                       const dt_ray *ray, double end, dt_target *found);

#endif
