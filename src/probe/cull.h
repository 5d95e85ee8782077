/* What a search can pass over unopened: what is hidden for certain, cut away, or turned away. */
#ifndef DT_CULL_H
#define DT_CULL_H

#include "probe/search.h"

bool detent__lane_is_cut_away(const dt_search *search, const dt_frame *frame, uint32_t lane);
bool detent__lane_is_hidden(const dt_search *search, const dt_frame *frame, uint32_t lane);

/* Whether the corners, or the middles of the edges, at some places of a leaf are all hidden. */
bool detent__places_are_hidden(const dt_search *search, const dt_frame *frame, uint32_t places, bool middles);

/* The places that a leaf has left at which the corner is the same vertex as at `place`. */
uint32_t detent__places_of_vertex(const dt_frame *frame, uint32_t place);

/* The places of a leaf whose triangles show the viewer the side that their object has. */
uint32_t detent__places_facing(const dt_search *search, const dt_frame *frame);

static inline const dt_boxes *dt_searched_boxes(const dt_search *search, const dt_frame *frame) {
    const void *target = dt_link_target(frame->link);
    if (!frame->tree && (search->element & DT_OWN_POINT_ELEMENTS)) {
        return &((const dt_branch *)target)->marks;
    }
    return &((const dt_node *)target)->boxes;
}

#endif
