/* A host that makes whatever calls the fuzzer's bytes spell, in any order and with any values. */
#ifndef FUZZ_API_HOST_H
#define FUZZ_API_HOST_H

#include "detent/detent.h"

enum {
    SLOTS = 8
};

/* Handles stay in their slots after removal, so stale ones are passed as often as live ones. */
typedef struct host {
    const uint8_t *bytes;
    size_t bytes_left;
    size_t bytes_held;   /* From the allocator. */
    unsigned fail_after; /* If not 0: allocations until one fails. */
    bool keep_failing;   /* And all after it. */
    detent_scene *scene;
    detent_scratch *scratch;
    detent_context *context;
    detent_overlay *overlay;
    detent_view view;
    detent_mesh meshes[SLOTS];
    detent_vertex_list edited; /* Of the latest filter. */
    size_t vertex_counts[SLOTS];
    detent_object objects[SLOTS];
    detent_grid grids[SLOTS];
    detent_offer offers[2];
} host;

typedef void (*host_call)(host *h);

/* Aborts with the broken promise. */
#define PROMISE(condition) promise(condition, #condition, __FILE__, __LINE__)
void promise(bool kept, const char *text, const char *file, int line);

/* Each takes bytes of the input, and zeros once it has run out. Take one value a statement. */
unsigned take(host *h, unsigned count);
double take_number(host *h); /* Mostly a small eighth; sometimes huge, tiny or not finite. */
detent_vec2 take_pixel(host *h);
detent_vec3 take_vec3(host *h);
detent_transform take_transform(host *h);
detent_mat4 take_matrix(host *h);
detent_object take_object(host *h);
detent_filter take_filter(host *h);

bool all_finite(const void *doubles, size_t bytes);

extern const host_call scene_calls[], gesture_calls[];
extern const unsigned scene_call_count, gesture_call_count;

#endif
