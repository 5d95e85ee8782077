/* The parts of the level. Units are metres and Y is up. The courtyard's floor is at 0, and spans from -6
 * to 6 in X and Z. */
#ifndef SAMPLE_PARTS_H
#define SAMPLE_PARTS_H

#include "sample/model.h"

#define SAMPLE_COUNT(array) (sizeof(array) / sizeof *(array))

/* Floor, walls, terrace, stairs, the ramp with its grid, and the pillars. */
void sample_add_buildings(sample_site *site);

/* Loose things to move about. */
void sample_add_props(sample_site *site);

/* Terrain, trees and sky. */
void sample_add_landscape(sample_site *site);

#endif
