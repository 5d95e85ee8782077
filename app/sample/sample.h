/* The sample level: a castle courtyard with one of everything that can be snapped to. */
#ifndef SAMPLE_SAMPLE_H
#define SAMPLE_SAMPLE_H

#include "document/document.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A new document with no path and no open change; the same on every call. NULL, with the cause in
 * `error`, if memory runs out. */
document *sample_level(document_error *error);

/* Where a camera with a vertical field of 50 degrees shows the level best. */
void sample_camera(detent_vec3 *eye, detent_vec3 *target);

#ifdef __cplusplus
}
#endif
#endif
