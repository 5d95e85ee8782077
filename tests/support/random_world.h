/* A random scene of every source of geometry, held twice: by the library, and as plain triangles for the
 * oracle. */
#ifndef TEST_RANDOM_WORLD_H
#define TEST_RANDOM_WORLD_H

#include "support/meshes.h"

#define WORLD_MESHES 9
#define WORLD_BODIES 40

typedef struct random_world {
    detent_scene *scene;
    detent_scratch *scratch;
    detent_settings *settings;
    detent_vec3 center;
    oracle_mesh meshes[WORLD_MESHES];
    detent_mesh handles[WORLD_MESHES];
    oracle_body bodies[WORLD_BODIES];
    detent_object objects[WORLD_BODIES]; /* The object or instance of each body. */
    size_t body_count;
} random_world;

/* `allocator` may be null. After a failure the world is still to be destroyed. */
detent_result random_world_create(random_world *world, test_random *random, detent_vec3 center,
                                  const detent_allocator *allocator);
void random_world_destroy(random_world *world);

/* A view of either projection, from outside or within, and an aim and a base near something in it. */
oracle_query random_world_query(const random_world *world, test_random *random);

/* Asks the library what the query asks the oracle. `view` and `filter` may be null. */
detent_result random_world_probe(const random_world *world, const oracle_query *query,
                                 const detent_view *view, const detent_filter *filter, detent_hit *hit);

#endif
