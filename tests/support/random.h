/* Seeded random values, the same on every platform. Draw one a statement: the order of arguments is not
 * fixed. */
#ifndef TEST_RANDOM_H
#define TEST_RANDOM_H

#include "base/math.h"

typedef struct test_random {
    uint64_t state;
} test_random;

static inline uint32_t random_bits(test_random *random) {
    random->state = random->state * 6364136223846793005u + 1442695040888963407u;
    uint64_t mixed = (random->state ^ random->state >> 31) * 0xd6e8feb86659fd93u;
    return (uint32_t)(mixed >> 32);
}

static inline uint32_t random_below(test_random *random, size_t count) {
    return (uint32_t)((uint64_t)random_bits(random) * count >> 32);
}

static inline double random_between(test_random *random, double low, double high) {
    return low + (high - low) * (random_bits(random) / 4294967296.0);
}

static inline detent_vec3 random_vec3(test_random *random, double low, double high) {
    double x = random_between(random, low, high);
    double y = random_between(random, low, high);
    return dt_vec3(x, y, random_between(random, low, high));
}

static inline detent_quat random_rotation(test_random *random) {
    detent_vec3 v = random_vec3(random, -1, 1);
    return detent__quat_normalize((detent_quat){v.x, v.y, v.z, random_between(random, -1, 1)});
}

/* Within `reach` of the origin, turned, unevenly scaled and, one time in three, mirrored. */
static inline detent_transform random_transform(test_random *random, double reach) {
    detent_transform transform;
    transform.translation = random_vec3(random, -reach, reach);
    transform.rotation = random_rotation(random);
    transform.scale = random_vec3(random, 0.4, 2);
    transform.scale.y *= random_below(random, 3) == 0 ? -1 : 1;
    return transform;
}

#endif
