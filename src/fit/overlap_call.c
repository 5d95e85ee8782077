/* detent_overlaps(): each mesh of a piece against each object whose box it reaches. */
#include "detent/fit.h"

#include "base/sized.h"
#include "fit/overlap.h"
#include "scene/scratch.h"

typedef struct overlap_search {
    dt_walk walk;
    const detent_scene *scene;
    detent_scratch *scratch;
    dt_selector selector;
    uint32_t root;       /* DT_NONE for a bare mesh. */
    dt_affine carry;     /* From where the object is to where it is tried. */
    dt_placed_mesh part; /* The mesh that is being tried, */
    detent_box box;      /* and its box. */
    bool remembers;      /* There are several, so what is listed goes into the scratch's set too. */
    bool out_of_memory;
    double tolerance;
    detent_object *objects;
    size_t capacity, count;
} overlap_search;

/* The mesh of an object of the piece, if it counts. Like a drag, this leaves out what is hidden below. */
static bool part_of_piece(const overlap_search *s, uint32_t index, dt_placed_mesh *part) {
    const dt_object *object = dt_object_at(s->scene, index);
    *part = (dt_placed_mesh){object->drawn, detent__affine_multiply(&s->carry, &object->world)};
    return object->drawn && !(object->shut & DT_OBJECT_UNUSABLE) &&
           (index == s->root || !(object->flags & DT_SUBTREE_FLAGS));
}

static uint32_t next_of_piece(const overlap_search *s, uint32_t at) {
    return dt_subtree_next(s->scene, s->root, at,
                           at == s->root || !(dt_object_at(s->scene, at)->flags & DT_SUBTREE_FLAGS));
}

static void list_in_order(overlap_search *s, uint32_t index) {
    size_t place = s->count < s->capacity ? s->count : s->capacity;
    for (; place > 0; place--) {
        if (!dt_object_before(s->scene, index, dt_pool_find(&s->scene->objects, s->objects[place - 1].id))) {
            break;
        }
        if (place < s->capacity) {
            s->objects[place] = s->objects[place - 1];
        }
    }
    if (place < s->capacity) {
        s->objects[place] = dt_object_handle(s->scene, index);
    }
    s->count++;
}

static double reaches_piece(dt_walk *walk, detent_box box) {
    return dt_boxes_near(((const overlap_search *)walk)->box, box, 0) ? 0 : HUGE_VAL;
}

static void test_object(dt_walk *walk, uint32_t index) {
    overlap_search *s = (overlap_search *)walk;
    const dt_object *object = dt_object_at(s->scene, index);
    detent_scratch *scratch = s->scratch;
    detent_object handle = dt_object_handle(s->scene, index);
    if (object->drawn && !detent__set_has(&scratch->overlapped, handle.id) &&
        dt_selector_sees(s->scene, scratch, &s->selector, index) &&
        (s->root == DT_NONE || !detent__subtree_has(s->scene, scratch, s->root, index)) &&
        detent__meshes_overlap(&s->part, &(dt_placed_mesh){object->drawn, object->world}, s->tolerance)) {
        s->out_of_memory |=
            s->remembers && !detent__set_add(&scratch->overlapped, &scratch->memory, &handle, 1);
        list_in_order(s, index);
    }
}

static void try_part(overlap_search *s) {
    s->box = detent__affine_box(&s->part.world, s->part.mesh->tree.box);
    if (!dt_box_is_empty(s->box)) { /* Faces coincide within 1e-6 of the diagonal. */
        s->box = dt_box_grown(s->box, 1e-6 * dt_distance(s->box.min, s->box.max));
    }
    detent__walk(NULL, &s->scene->index.root, &s->walk);
}

static detent_result read_piece(overlap_search *s, const detent_overlap_desc *desc) {
    uint32_t mesh;
    DT_TRY(detent__find_object(s->scene, desc->object, true, &s->root));
    DT_TRY(detent__find_mesh(s->scene, desc->mesh, true, &mesh));
    if (!isfinite(desc->tolerance) || (desc->world && !detent__mat4_finite(desc->world))) {
        return DETENT_ERROR_NOT_FINITE;
    }
    if (desc->tolerance < 0 || (s->root == DT_NONE) == (mesh == DT_NONE)) {
        return DETENT_ERROR_VALUE;
    }
    s->tolerance = desc->tolerance;
    s->carry = desc->world ? detent__affine_from_mat4(desc->world) : dt_identity;
    if (mesh != DT_NONE) {
        dt_mesh *bare = dt_mesh_entry_at(s->scene, mesh)->mesh;
        s->part = (dt_placed_mesh){bare, dt_mesh_world(bare, s->carry)};
    } else if (desc->world) {
        dt_affine inverse = dt_object_unpose(dt_object_at(s->scene, s->root));
        s->carry = detent__affine_multiply(&s->carry, &inverse);
    }
    s->remembers = s->root != DT_NONE && next_of_piece(s, s->root) != DT_NONE;
    return DETENT_OK;
}

detent_result detent_overlaps(const detent_scene *scene, detent_scratch *scratch,
                              const detent_overlap_desc *desc, detent_object *objects, size_t capacity,
                              size_t *count) {
    if (!scene || !scratch || !count || (capacity && !objects)) {
        return DETENT_ERROR_NULL;
    }
    detent_overlap_desc given;
    overlap_search s = {.walk = {reaches_piece, test_object, 0},
                        .scene = scene,
                        .scratch = scratch,
                        .objects = objects,
                        .capacity = capacity};
    DT_TRY(dt_read_sized(&given, sizeof given, desc));
    DT_TRY(read_piece(&s, &given));
    DT_TRY(detent__selector_init(&s.selector, given.filter, scratch));
    scratch->query++;
    detent__set_clear(&scratch->overlapped);
    if (s.root == DT_NONE) {
        try_part(&s);
    }
    for (uint32_t at = s.root; at != DT_NONE && !s.out_of_memory; at = next_of_piece(&s, at)) {
        if (part_of_piece(&s, at, &s.part)) {
            try_part(&s);
        }
    }
    DT_TRY(s.out_of_memory ? DETENT_ERROR_OUT_OF_MEMORY : DETENT_OK);
    *count = s.count;
    return DETENT_OK;
}
