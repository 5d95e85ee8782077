/* A level of the generated kit, and a hand that brings pieces into it sloppily. */
#ifndef LAYOUT_SITE_H
#define LAYOUT_SITE_H

#include "support/kit.h"

/* In the level's own coordinates, where Y is up. */
typedef struct piece {
    kit_model model;
    double x, y, z, heading;
} piece;

/* How a level lies in the world. */
typedef struct habitat {
    const char *name;
    double unit;  /* The meshes are modelled so many times as large. */
    double scale; /* The objects are scaled by this. */
    bool z_up;    /* Both the meshes and the world. */
    bool mirrored;
    double slope;    /* Degrees. */
    double distance; /* From the origin. */
} habitat;

typedef struct site {
    habitat habitat;
    test_random random;
    detent_scene *scene;
    detent_context *context;
    detent_scratch *scratch;
    oracle_mesh models[KIT_MODELS]; /* In the level's coordinates. */
    detent_mesh meshes[KIT_MODELS];
    dt_affine to_world;
    dt_affine from_mesh; /* Undoes the habitat's unit and up axis. */
    detent_object *objects;
    size_t count;
} site;

void site_init(site *s, habitat where, detent_preset preset, uint64_t seed);
void site_destroy(site *s);
/* Removes every piece, and turns the level to a heading. */
void site_clear(site *s, double heading);
void site_remove_last(site *s);
detent_object site_add(site *s, piece p);

/* How a piece ended. */
typedef struct outcome {
    detent_vec3 offset;   /* From its place, in the level's coordinates. */
    double turn;          /* How far an axis of unit length is from where it belongs. */
    double turn_of_start; /* The same, from where it was before the gesture. */
    double stray;         /* The pixels from the held point to the pointer. */
    double size;
} outcome;

/*
 * Brings a piece to its place in one gesture, from a random camera that sees it, and leaves it in the level.
 * The pointer ends up to 16 pixels off, and the piece starts up to 20 degrees off its heading.
 */
outcome site_bring(site *s, piece p, detent_operation gesture);

#endif
