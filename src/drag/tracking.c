/* Acquiring points and edges for tracking. */
#include "base/sized.h"
#include "detent/track.h"
#include "drag/context.h"
#include "solve/geometry.h"

/* These are where they are only because of the aim or the base. */
#define DT_FLEETING_ELEMENTS \
    ((uint32_t)(DETENT_ELEMENT_FACE | DETENT_ELEMENT_VOLUME | DETENT_ELEMENT_TRACK | \
                DETENT_ELEMENT_PERPENDICULAR | DETENT_ELEMENT_TANGENT))

const detent_tracker *detent_context_tracker(const detent_context *context) {
    return context ? &context->tracker : NULL;
}

void detent_track_clear(detent_context *context) {
    if (context) {
        context->tracker = (detent_tracker){.last_serial = context->tracker.last_serial};
    }
}

static detent_result probe_in_drag(detent_context *context, const detent_probe_desc *desc,
                                   const detent_settings *settings, detent_hit *hit) {
    dt_query query;
    dt_snap_candidate found;
    size_t count = 0;
    if (dt_drag_on_canvas(&context->drag) || context->drag.setup.operation == DETENT_DROP) {
        return DETENT_OK;
    }
    DT_TRY(detent__drag_query(context, &context->drag.input, &query));
    double budget = dt_search_budget(settings);
    query.settings = settings;
    query.budget = &budget;
    query.aim.pixel = desc ? desc->aim : context->drag.aim.pixel;
    DT_TRY(dt_finite2(query.aim.pixel) ? detent__geometry_gather(&query, &found, 1, &count)
                                       : DETENT_ERROR_NOT_FINITE);
    *hit = count > 0 ? found.target.hit : *hit;
    hit->provisional = dt_is_spent(query.budget);
    return DETENT_OK;
}

/* What is at the aim. Its serial is 1, or 0 for nothing. */
static detent_result find_to_acquire(detent_context *context, const detent_probe_desc *theirs,
                                     dt_acquired *found) {
    detent_probe_desc desc = DETENT_INIT(detent_probe_desc);
    detent_hit hit = DETENT_INIT(detent_hit);
    DT_TRY(theirs || context->drag.busy ? DETENT_OK : DETENT_ERROR_IDLE);
    DT_TRY(theirs ? dt_read_sized(&desc, sizeof desc, theirs) : DETENT_OK);
    detent_settings settings = context->settings;
    settings.elements =
        (settings.elements & ~DT_FLEETING_ELEMENTS) | DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_EDGE;
    settings.project_from_view = true;
    desc.settings = &settings;
    DT_TRY(context->drag.busy ? probe_in_drag(context, theirs ? &desc : NULL, &settings, &hit)
                              : detent_probe(context->scene, context->scratch, &desc, &hit));
    *found = (dt_acquired){hit.element != DETENT_ELEMENT_NONE, false, {hit.point, hit.point}, hit.rotation};
    if (hit.element == DETENT_ELEMENT_EDGE && !dt_equal(hit.edge[0], hit.edge[1])) {
        *found = (dt_acquired){.serial = 1, .is_edge = true, .ends = {hit.edge[0], hit.edge[1]}};
    }
    found->serial = hit.provisional ? 0 : found->serial;
    return DETENT_OK;
}

static bool is_same_find(const dt_acquired *a, const dt_acquired *b) {
    return a->serial && b->serial && dt_equal(a->ends[0], b->ends[0]) && dt_equal(a->ends[1], b->ends[1]);
}

/* It becomes the newest. If it is not held already and there is no room, the oldest goes. */
static detent_result acquire_find(detent_context *context, dt_acquired found) {
    detent_tracker *tracker = &context->tracker;
    detent_tracker before = *tracker;
    size_t place = 0;
    while (place < tracker->count && !is_same_find(&tracker->items[place], &found)) {
        place++;
    }
    place = place == DT_MOST_ACQUIRED ? 0 : place;
    if (place < tracker->count) {
        memmove(tracker->items + place, tracker->items + place + 1,
                (--tracker->count - place) * sizeof found);
    }
    found.serial = tracker->last_serial = tracker->last_serial % DT_LAST_SERIAL + 1;
    tracker->items[tracker->count++] = found;
    detent_result result = detent__drag_refresh(context);
    if (result != DETENT_OK) {
        *tracker = before;
    }
    return result;
}

detent_result detent_track_acquire(detent_context *context, const detent_probe_desc *desc, bool *acquired) {
    dt_acquired found;
    DT_TRY(context ? find_to_acquire(context, desc, &found) : DETENT_ERROR_NULL);
    DT_TRY(found.serial ? acquire_find(context, found) : DETENT_OK);
    if (acquired) {
        *acquired = found.serial != 0;
    }
    return DETENT_OK;
}

detent_result detent_track_rest(detent_context *context, const detent_probe_desc *desc, double seconds,
                                bool *acquired) {
    DT_TRY(context ? DETENT_OK : DETENT_ERROR_NULL);
    DT_TRY(isfinite(seconds) ? DETENT_OK : DETENT_ERROR_NOT_FINITE);
    detent_tracker *tracker = &context->tracker;
    dt_acquired found = {.serial = 0};
    if (detent_context_active(context) && (context->settings.elements & DETENT_ELEMENT_TRACK)) {
        DT_TRY(find_to_acquire(context, desc, &found));
    }
    double since = is_same_find(&found, &tracker->resting) ? tracker->since : seconds;
    bool due = found.serial && seconds - since >= context->settings.track_delay;
    DT_TRY(due ? acquire_find(context, found) : DETENT_OK);
    tracker->resting = found;
    tracker->since = due ? HUGE_VAL : since;
    if (acquired) {
        *acquired = due;
    }
    return DETENT_OK;
}
