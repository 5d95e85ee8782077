/* The measurements. Each alternates Detent with what it is compared with, and takes medians. */
#ifndef BENCH_MEASURES_H
#define BENCH_MEASURES_H

#include "peer.h"
#include "report.h"
#include "timing.h"

/* From raw buffers to an answer with four kinds on. */
double time_first_snap(const stage *s, bool borrow, size_t pointer);
/* Sets that, borrowed and copied, beside Embree's fastest build. */
void measure_first_snaps(const stage *s, pairing *borrowed, pairing *copied);

/* The mean time of a probe over all pointers. */
double time_probes(const stage *s, const detent_scene *scene, uint32_t elements);
pairing measure_vertex_probes(const stage *s, const detent_scene *scene, const peer *p);
pairing measure_rays(const stage *s, const detent_scene *scene, const peer *p);

/* Fills in Embree's fastest build, and the time and the success of its ring of rays. */
void measure_peer(const stage *s, const detent_scene *scene, scene_row *row);

/* Fills in our own times, over so many pointers. `ray` is the unit of the details that it prints. */
void measure_tails(const stage *s, detent_scene *scene, size_t pointers, double ray, scene_row *row);

/* With the magnet and those elements on. */
detent_context *context_for(detent_scene *scene, uint32_t elements);
/* Adds a small cube at the stage's base and begins to drag it from there. */
detent_mesh begin_with_cube(const stage *s, detent_scene *scene, detent_context *context,
                            detent_object *object);

void check_against_brute_force(const stage *s, const detent_scene *scene, size_t samples, report *r);

/* The slowest update but the first, across a scene that no query has touched. */
double time_cold_drag(const stage *s);
/* An update of 10,000 selected objects beside one of 1,000. */
pairing measure_drag_growth(const stage *s);

/* On a stage of one mesh: the first centres, one after a vertex has moved, and preparing it all. */
void measure_first_centers(const stage *s, double peer_build, report *r);

pairing measure_move_one(const stage *s);
pairing measure_streaming(const stage *s, size_t streamed);
pairing measure_refit(const stage *s);
pairing measure_two_threads(const stage *s);
/* All that a scene holds of the stage's borrowed meshes, fully refined. */
double bytes_when_refined(const stage *s);

/* The first update of a slide to touch along the flat stage, beside the same lifted by 0.01. */
pairing measure_resting_slide(const stage *flat, double triangles, double slope);
/* An applied update of 10,000 selected objects with End held, beside one without. */
pairing measure_end_held(const stage *terrain);
/* The 99th percentile of an update with seven points acquired. */
double time_slow_tracking(const stage *s);

void measure_fit_in_level(report *r);
void measure_fit_on_scan(report *r);

#endif
