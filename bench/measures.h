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

/* The 99th percentile over the pointers of `act`, each timed as the median of several rounds after one to
 * warm. */
double time_p99(void (*act)(void *user, size_t pointer), void *user, size_t pointers);
double time_probe_p99(const stage *s, const detent_scene *scene, uint32_t elements);
/* Of an update of a drag with one element on. */
double time_drag_p99(const stage *s, detent_scene *scene, detent_element element);

void check_against_brute_force(const stage *s, const detent_scene *scene, size_t samples, report *r);

/* The slowest update but the first, across a scene that no query has touched. */
double time_cold_drag(const stage *s);
/* An update of 10,000 selected objects beside one of 1,000. */
pairing measure_drag_growth(const stage *s);

pairing measure_move_one(const stage *s);
pairing measure_streaming(const stage *s, size_t streamed);
pairing measure_refit(const stage *s);
pairing measure_two_threads(const stage *s);
/* All that a scene holds of the stage's borrowed meshes, fully refined. */
double bytes_when_refined(const stage *s);

void measure_fit_in_level(report *r);
void measure_fit_on_scan(report *r);

#endif
