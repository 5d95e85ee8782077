/* A generated kit with the awkward habits of real ones, shared by the tests and the benchmark. Y is up. */
#ifndef TEST_KIT_H
#define TEST_KIT_H

#include "support/meshes.h"

typedef enum kit_model {
    KIT_NOTHING,
    KIT_FLOOR,     /* 4 by 4, bevelled, with no bottom. Its top is 0.05 above its origin. */
    KIT_SMALL,     /* The same, 2 by 2. */
    KIT_SHEET,     /* 4 by 4, with no thickness. */
    KIT_FOREST,    /* A sheet whose trees lean out past its edges. */
    KIT_FINISH,    /* A sheet with rails, and an arch whose feet stand outside it. */
    KIT_WALL,      /* 4 long along X, 4 high and 0.5 thick, bevelled. */
    KIT_HALF_WALL, /* 2 long, from its origin. */
    KIT_CORNER,    /* Arms of 2 along -X and +Z, from the origin. */
    KIT_TUNNEL,    /* 4 long along X, with no end caps. */
    KIT_WEDGE,     /* A hundredth of a ring wall, whose centre is KIT_RING_RADIUS along -Z. */
    KIT_HEX,       /* 2 across along X, from -1 up to its origin. */
    KIT_WATER,     /* A hex whose top is 0.2 lower. */
    KIT_CLIFF,     /* A cube of 2 with rocks sticking out of its sides. */
    KIT_COUNTER,   /* 2 by 2 and 1 high, with a handle that sticks out 0.04 along +Z. */
    KIT_STOVE,     /* The same, with its back 0.03 deeper. */
    KIT_CRATE,     /* 2 by 2 and 0.8 high, open, with posts at its corners. */
    KIT_CABINET,   /* For a wall: it begins 2 above its origin. */
    KIT_SHELF,     /* Its origin is on its back, which looks along -Z. */
    KIT_TABLE,     /* 2 by 3 and 1 high, of planks with gaps. */
    KIT_POT,       /* Round. */
    KIT_ROCK,      /* Its lowest point is at its origin. */
    KIT_MODELS
} kit_model;

#define KIT_RING_RADIUS 64.0
#define KIT_HEX_ROW 1.7320508075688772

/* Free it with oracle_mesh_free. */
oracle_mesh kit_mesh(kit_model model);

#endif
