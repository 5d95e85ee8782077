/*
 * Candidates that come from no mesh: those of the host's targets, and of tracking. They are few, so each
 * search works all of them out. Their `item` is DT_CONSTRUCTED plus a number that lasts, and `part` tells
 * apart those of one item.
 */
#ifndef DT_CONSTRUCTIONS_H
#define DT_CONSTRUCTIONS_H

#include "base/locus.h"
#include "probe/search.h"

#define DT_CONSTRUCTED 0x80000000u

/* Checks the sizes of the host's array. Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _LIMIT. */
detent_result detent__targets_check(dt_host_targets targets);

void detent__search_targets(dt_search *search);
void detent__search_tracks(dt_search *search);
void detent__target_describe(const dt_search *search, const dt_candidate *candidate, detent_hit *hit);
void detent__track_describe(const dt_search *search, const dt_candidate *candidate, detent_hit *hit);

/* Works out the candidate that `item` and `part` name. False if there is none within reach. */
bool detent__construction_locate(const dt_search *search, dt_candidate *candidate);

/* Offers a point, if it is within reach. */
void detent__construction_offer(dt_search *search, uint32_t item, uint32_t part, detent_vec3 point);

/* A stretch of a line that is long enough to stand for all of it in this view. */
void detent__line_ends(const dt_view *view, dt_locus line, detent_vec3 ends[2]);

/* A segment's point that is nearest to the aim. False if that is outside the search's radius. */
bool detent__segment_nearest(const dt_search *search, const detent_vec3 ends[2], dt_candidate *candidate);

/* How near two points must be to count as one here: a small part of a pixel. */
double detent__construction_slack(const dt_search *search, detent_vec3 point);

/* Where two lines meet, or in an orthographic view seem to. Gives the point on each, and which is nearer. */
bool detent__lines_cross(const dt_search *search, dt_locus a, dt_locus b, detent_vec3 on[2], int *nearer);

#endif
