/* One long seeded run of queries, edits and gestures, whose every answer goes into a hash. */
#ifndef DETERMINISM_RUN_H
#define DETERMINISM_RUN_H

#include "detent/detent.h"
#include "support/random.h"

enum {
    OBJECT_COUNT = 40
};

typedef struct digest {
    uint64_t hash;
    uint32_t elements; /* Every kind that answered, to show that the run is not hashing misses. */
} digest;

typedef struct world {
    detent_scene *scene;
    detent_mesh sheet; /* The mesh that is deformed. */
    detent_object objects[OBJECT_COUNT];
    double search_budget; /* For probes, which are repeated until their answer is final. */
} world;

/* Ends the program if a call fails. */
#define MUST(call) must(call, #call)
void must(detent_result result, const char *call);

void digest_word(digest *sum, uint64_t word);
void digest_number(digest *sum, double number);
void digest_vec3(digest *sum, detent_vec3 v);
void digest_transform(digest *sum, const detent_transform *transform);
void digest_hit(digest *sum, const detent_hit *hit);

world world_create(const detent_scene_desc *desc);
void world_edit(world *level, test_random *random);

/* A probe, a ray and a pick, chosen by `seed`. Any number may run at once. */
digest run_queries(const world *level, uint64_t seed);

/* One drag from begin to commit, applied to the scene. */
void run_gesture(world *level, test_random *random, digest *sum);

#endif
