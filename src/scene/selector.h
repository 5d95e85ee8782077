/* Which objects a query sees: sets of subtrees, layers and the host's callback. */
#ifndef DT_SELECTOR_H
#define DT_SELECTOR_H

#include "base/memory.h"
#include "detent/scene.h"

/* Objects, each standing for its subtree. It holds ids, so the scene may change under it. Zero is empty. */
typedef struct dt_object_set {
    uint64_t *table; /* Open addressing; 0 is a free place. */
    size_t capacity;
    size_t count;
} dt_object_set;

/* Adds all or, if it cannot allocate, none. Empty handles are passed over. */
bool detent__set_add(dt_object_set *set, dt_memory *memory, const detent_object *objects, size_t count);
/* Whether this very object was added. */
bool detent__set_has(const dt_object_set *set, uint64_t id);
/* Empties a set and keeps its memory. */
void detent__set_clear(dt_object_set *set);
void detent__set_destroy(dt_object_set *set, dt_memory *memory);

/* The subtrees of the objects in a set and in a short list. Either may be null. */
typedef struct dt_subtrees {
    const dt_object_set *set;
    const detent_object *list;
    size_t count;
} dt_subtrees;

/* Vertices of meshes, in a set or else in the host's lists. Zero is none. */
typedef struct dt_vertices {
    const dt_object_set *set; /* Filled by detent__set_add_vertices(). */
    const detent_vertex_list *lists;
    size_t count;
} dt_vertices;

/* Errors: DETENT_ERROR_NULL, _LIMIT. */
detent_result detent__check_vertex_lists(const detent_vertex_list *lists, size_t count);
/* Adds checked lists to a set that holds no objects: all or, if it cannot allocate, none. */
bool detent__set_add_vertices(dt_object_set *set, dt_memory *memory, const detent_vertex_list *lists,
                              size_t count);

/* Zero sees every target. */
typedef struct dt_selector {
    dt_subtrees ignore;
    dt_subtrees only; /* Unless it is empty, nothing else is seen. */
    dt_vertices ignored_vertices;
    uint32_t layers; /* 0 is all. */
    bool non_targets;
    bool (*accept)(void *user, detent_object object, uint64_t host_id);
    void *user;
} dt_selector;

/*
 * Reads the host's filter, which may be null. The selector points into the filter's lists and the scratch,
 * and lasts until this is called with that scratch again. Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _LIMIT.
 */
detent_result detent__selector_init(dt_selector *selector, const detent_filter *filter,
                                    detent_scratch *scratch);

/* `selector` may be null. */
static inline bool dt_selector_has_vertices(const dt_selector *selector) {
    return selector && (selector->ignored_vertices.set || selector->ignored_vertices.count > 0);
}

#endif
