#include "scene/selector.h"

#include "base/sized.h"
#include "scene/scratch.h"

/* A list up to this long is searched as it is. */
#define SHORT_LIST 16u
/* Of the objects on a long way up, one in so many is remembered. */
#define MEMO_STEP 32u

detent_result detent_scratch_create(const detent_allocator *allocator, detent_scratch **scratch) {
    dt_memory memory;
    DT_TRY(scratch ? detent__memory_init(&memory, allocator) : DETENT_ERROR_NULL);
    detent_scratch *made = DT_NEW(&memory, detent_scratch, 1);
    if (!made) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    made->memory = memory;
    *scratch = made;
    return DETENT_OK;
}

void detent_scratch_destroy(detent_scratch *scratch) {
    if (scratch) {
        if (scratch->fit) {
            scratch->destroy_fit(scratch->fit);
        }
        detent__set_destroy(&scratch->ignored, &scratch->memory);
        detent__set_destroy(&scratch->only, &scratch->memory);
        detent__set_destroy(&scratch->vertices, &scratch->memory);
        detent__set_destroy(&scratch->overlapped, &scratch->memory);
        detent__release(&scratch->memory, scratch->seen, scratch->seen_bytes, 1);
        DT_RELEASE(&scratch->memory, scratch, 1);
    }
}

/* Where an id is, or would go. Eight consecutive ids stay side by side, and step aside together. */
static uint64_t *place_in_set(const dt_object_set *set, uint64_t id) {
    size_t place = (size_t)(((id ^ id >> 32) >> 3) * 0x9e3779b97f4a7c15u >> 32) + (size_t)(id & 7);
    for (;; place += 9) {
        uint64_t *entry = &set->table[place & (set->capacity - 1)];
        if (*entry == id || *entry == 0) {
            return entry;
        }
    }
}

static void put_in_set(dt_object_set *set, uint64_t id) {
    uint64_t *entry = place_in_set(set, id);
    set->count += *entry != id;
    *entry = id;
}

static bool make_room_in_set(dt_object_set *set, dt_memory *memory, size_t count) {
    dt_object_set grown = {NULL, set->capacity ? set->capacity : 16, 0};
    while (grown.capacity / 2 < set->count + count && grown.capacity < SIZE_MAX / 4) {
        grown.capacity *= 2;
    }
    if (grown.capacity > set->capacity) {
        grown.table = DT_NEW(memory, uint64_t, grown.capacity);
        if (!grown.table) {
            return false;
        }
        for (size_t i = 0; i < set->capacity; i++) {
            put_in_set(&grown, set->table[i]);
        }
        detent__set_destroy(set, memory);
        *set = grown;
    }
    return true;
}

bool detent__set_add(dt_object_set *set, dt_memory *memory, const detent_object *objects, size_t count) {
    if (!make_room_in_set(set, memory, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        put_in_set(set, objects[i].id);
    }
    return true;
}

bool detent__set_has(const dt_object_set *set, uint64_t id) {
    return set->count > 0 && *place_in_set(set, id) != 0;
}

void detent__set_clear(dt_object_set *set) {
    if (set->count > 0) {
        memset(set->table, 0, set->capacity * sizeof *set->table);
    }
    set->count = 0;
}

void detent__set_destroy(dt_object_set *set, dt_memory *memory) {
    DT_RELEASE(memory, set->table, set->capacity);
    *set = (dt_object_set){0};
}

/* In a set of vertices, this says that a mesh has some. No vertex's key has the top bit. */
static uint64_t key_of_mesh(detent_mesh mesh) {
    return mesh.id | (uint64_t)1 << 63;
}

/* A stale handle shares its slot with a live one, so the key has the low bits of the generation too. */
static uint64_t key_of_vertex(detent_mesh mesh, uint32_t vertex) {
    uint64_t slot = mesh.id & ((1u << DT_POOL_INDEX_BITS) - 1);
    return (uint64_t)1 << 62 | (mesh.id >> 33 & 63) << 56 | slot << 28 | vertex;
}

static size_t vertices_in(const detent_vertex_list *lists, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += lists[i].count;
    }
    return total;
}

detent_result detent__check_vertex_lists(const detent_vertex_list *lists, size_t count) {
    DT_TRY(lists || !count ? DETENT_OK : DETENT_ERROR_NULL);
    DT_TRY(count <= DETENT_MAX_OBJECTS ? DETENT_OK : DETENT_ERROR_LIMIT);
    for (size_t i = 0, room = DETENT_MAX_MESH_ELEMENTS; i < count; room -= lists[i++].count) {
        DT_TRY(lists[i].vertices || !lists[i].count ? DETENT_OK : DETENT_ERROR_NULL);
        DT_TRY(lists[i].count <= room ? DETENT_OK : DETENT_ERROR_LIMIT);
    }
    return DETENT_OK;
}

bool detent__set_add_vertices(dt_object_set *set, dt_memory *memory, const detent_vertex_list *lists,
                              size_t count) {
    if (count > 0 && !make_room_in_set(set, memory, count + vertices_in(lists, count))) {
        return false;
    }
    for (const detent_vertex_list *list = lists; count > 0; list++, count--) {
        for (size_t i = 0; i < list->count; i++) {
            put_in_set(set, key_of_mesh(list->mesh));
            put_in_set(set, list->vertices[i] < DETENT_MAX_MESH_ELEMENTS
                                ? key_of_vertex(list->mesh, list->vertices[i])
                                : 0);
        }
    }
    return true;
}

static dt_vertices vertices_of_lists(const detent_vertex_list *lists, size_t count, detent_scratch *scratch) {
    if (count + vertices_in(lists, count) > SHORT_LIST) {
        detent__set_clear(&scratch->vertices);
        if (detent__set_add_vertices(&scratch->vertices, &scratch->memory, lists, count)) {
            return (dt_vertices){&scratch->vertices, NULL, 0};
        }
    }
    return (dt_vertices){NULL, lists, count};
}

/* For DT_NONE, whether it has any vertex of the mesh. */
static bool has_vertex(const dt_vertices *vertices, detent_mesh mesh, uint32_t vertex) {
    if (vertices->set) {
        return detent__set_has(vertices->set,
                               vertex == DT_NONE ? key_of_mesh(mesh) : key_of_vertex(mesh, vertex));
    }
    for (size_t i = 0; i < vertices->count; i++) {
        const detent_vertex_list *list = &vertices->lists[i];
        for (size_t k = 0; list->mesh.id == mesh.id && k < list->count; k++) {
            if (vertex == DT_NONE || list->vertices[k] == vertex) {
                return true;
            }
        }
    }
    return false;
}

static detent_mesh handle_of_mesh(const detent_scene *scene, uint32_t index, const dt_mesh *mesh) {
    const dt_object *object = dt_object_at(scene, index);
    return dt_mesh_handle(scene, object->uses[mesh == object->drawn ? DT_DRAWN : DT_PROXY].mesh);
}

bool detent__vertex_is_ignored(const detent_scene *scene, const dt_selector *selector, uint32_t object,
                               const dt_mesh *mesh, uint32_t vertex) {
    return dt_selector_has_vertices(selector) &&
           has_vertex(&selector->ignored_vertices, handle_of_mesh(scene, object, mesh), vertex);
}

bool detent__mesh_is_edited(const detent_scene *scene, const dt_selector *selector, uint32_t object,
                            const dt_mesh *mesh) {
    return detent__vertex_is_ignored(scene, selector, object, mesh, DT_NONE);
}

unsigned detent__ignored_corners(const detent_scene *scene, const dt_selector *selector, uint32_t object,
                                 const dt_mesh *mesh, uint32_t triangle) {
    if (!detent__mesh_is_edited(scene, selector, object, mesh)) {
        return 0;
    }
    uint32_t vertices[3];
    dt_soup_corners(&mesh->tree.soup, triangle, vertices);
    unsigned corners = 0;
    for (unsigned k = 0; k < 3; k++) {
        corners |= (unsigned)detent__vertex_is_ignored(scene, selector, object, mesh, vertices[k]) << k;
    }
    return corners;
}

static dt_subtrees subtrees_of_list(const detent_object *list, size_t count, dt_object_set *set,
                                    dt_memory *memory) {
    if (count > SHORT_LIST) {
        detent__set_clear(set);
        if (detent__set_add(set, memory, list, count) && set->count > 0) {
            return (dt_subtrees){set, NULL, 0};
        }
    }
    return (dt_subtrees){NULL, list, count};
}

detent_result detent__selector_init(dt_selector *selector, const detent_filter *filter,
                                    detent_scratch *scratch) {
    detent_filter given = DETENT_INIT(detent_filter);
    DT_TRY(filter ? dt_read_sized(&given, sizeof given, filter) : DETENT_OK);
    if (!scratch || (given.ignore_count && !given.ignore) || (given.only_count && !given.only)) {
        return DETENT_ERROR_NULL;
    }
    DT_TRY(detent__check_vertex_lists(given.ignore_vertices, given.ignore_vertices_count));
    selector->ignored_vertices =
        vertices_of_lists(given.ignore_vertices, given.ignore_vertices_count, scratch);
    selector->ignore =
        subtrees_of_list(given.ignore, given.ignore_count, &scratch->ignored, &scratch->memory);
    selector->only = subtrees_of_list(given.only, given.only_count, &scratch->only, &scratch->memory);
    selector->layers = given.layers;
    selector->non_targets = given.non_targets;
    selector->accept = given.accept;
    selector->user = given.user;
    return DETENT_OK;
}

static bool has_no_subtrees(const dt_subtrees *subtrees) {
    return subtrees->count == 0 && (!subtrees->set || subtrees->set->count == 0);
}

static bool is_subtree_root(const dt_subtrees *subtrees, uint64_t id) {
    for (size_t i = 0; i < subtrees->count; i++) {
        if (subtrees->list[i].id == id) {
            return true;
        }
    }
    return subtrees->set && detent__set_has(subtrees->set, id);
}

static dt_memo *memo_for(const detent_scene *scene, detent_scratch *scratch, uint32_t index) {
    bool kept = dt_object_at(scene, index)->depth % MEMO_STEP == MEMO_STEP - 1;
    return kept ? &scratch->memos[(index * 2654435761u >> 16) % DT_MEMOS] : NULL;
}

static bool climbs_to(const detent_scene *scene, detent_scratch *scratch, const dt_subtrees *subtrees,
                      uint64_t key, uint32_t index) {
    bool inside = false;
    uint32_t end = index;
    for (; end != DT_NONE; end = dt_object_at(scene, end)->parent) {
        if (end != index) {
            dt_object_prefetch(scene, end - 2 * DT_AHEAD, 0, 1);
        }
        const dt_memo *memo = memo_for(scene, scratch, end);
        bool known = memo && memo->query == scratch->query && memo->subtrees == key && memo->object == end;
        inside = known ? memo->inside : is_subtree_root(subtrees, dt_object_handle(scene, end).id);
        if (known || inside) {
            break;
        }
    }
    for (uint32_t at = index; at != end; at = dt_object_at(scene, at)->parent) {
        dt_memo *memo = memo_for(scene, scratch, at);
        if (memo) {
            *memo = (dt_memo){scratch->query, key, at, inside};
        }
    }
    return inside;
}

static bool in_subtrees(const detent_scene *scene, detent_scratch *scratch, const dt_subtrees *subtrees,
                        uint32_t index) {
    return climbs_to(scene, scratch, subtrees, (uintptr_t)subtrees, index);
}

bool detent__subtree_has(const detent_scene *scene, detent_scratch *scratch, uint32_t root, uint32_t index) {
    const dt_object *top = dt_object_at(scene, root);
    if (top->first_child == DT_NONE || dt_object_at(scene, index)->depth <= top->depth) {
        return index == root;
    }
    detent_object handle = dt_object_handle(scene, root);
    return climbs_to(scene, scratch, &(dt_subtrees){NULL, &handle, 1}, 2 * (uint64_t)root + 1, index);
}

bool detent__selector_passes(const detent_scene *scene, detent_scratch *scratch, const dt_selector *selector,
                             uint32_t index) {
    const dt_object *object = dt_object_at(scene, index);
    uint32_t allowed = selector->non_targets ? DETENT_OBJECT_NO_TARGET : 0;
    if ((object->shut & ~allowed) || (selector->layers && !(selector->layers & object->layers))) {
        return false;
    }
    if (!has_no_subtrees(&selector->ignore) && in_subtrees(scene, scratch, &selector->ignore, index)) {
        return false;
    }
    if (!has_no_subtrees(&selector->only) && !in_subtrees(scene, scratch, &selector->only, index)) {
        return false;
    }
    return !selector->accept ||
           selector->accept(selector->user, dt_object_handle(scene, index), object->host_id);
}
