/**
 * Tracking: points and edges that the user has acquired give lines and crossings, which answer as the element
 * `track`. A context keeps the last seven, until a drag ends.
 */
#ifndef DETENT_TRACK_H
#define DETENT_TRACK_H

#include "detent/context.h"
#include "detent/probe.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What the context has acquired, for a probe's `tracker`. Drags read it by themselves. Null for null. */
DETENT_API const detent_tracker *detent_context_tracker(const detent_context *context);

/**
 * Acquires the point or edge at the aim of `desc`, if there is one, and updates a running drag. It looks for
 * the kinds of point that are on, and always for vertices and edges. In a drag only the aim is read, and a
 * null `desc` stands for the drag's own. `acquired` may be null. Errors: as detent_probe(), and
 * DETENT_ERROR_IDLE for a null `desc` outside a drag.
 */
DETENT_API detent_result detent_track_acquire(detent_context *context, const detent_probe_desc *desc,
                                              bool *acquired);

/**
 * As detent_track_acquire(), but only once the aim has rested on one point or edge for "track_delay". Call it
 * on every frame with the host's clock. It does nothing unless `track` is on and the magnet is active.
 * Errors: as that call, and DETENT_ERROR_NOT_FINITE for such a time.
 */
DETENT_API detent_result detent_track_rest(detent_context *context, const detent_probe_desc *desc,
                                           double seconds, bool *acquired);

/** Forgets all that was acquired, as the end of a drag does. A running drag sees it at its next update. */
DETENT_API void detent_track_clear(detent_context *context);

#ifdef __cplusplus
}
#endif

#endif
