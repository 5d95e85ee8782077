/* Rotations as three angles in degrees, for people to read and type: about Z first, then X, then Y. So Y is
   the heading of anything upright, over the whole circle. */
#ifndef BASE_EULER_H
#define BASE_EULER_H

#include <detent/detent.h>

#ifdef __cplusplus
extern "C" {
#endif

detent_vec3 euler_from_quat(detent_quat rotation);
detent_quat euler_to_quat(detent_vec3 degrees);

#ifdef __cplusplus
}
#endif
#endif
