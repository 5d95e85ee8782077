/* Gives each accessor and view one purpose, where equal data of several models has come to be shared. */
#include "gltf/accessor.h"

#include <stdlib.h>

typedef enum purpose {
    UNUSED,
    VERTICES,
    INDICES,
    BIND_MATRICES,
    TIMES, /* This and the rest may share a view. */
    KEYS,
    INSTANCES,
    PURPOSES
} purpose;

static const struct {
    gltf_kind owner;
    purpose purpose;
    const char *path;
} USES[] = {
    {GLTF_MESH, VERTICES, "primitives/*/attributes/*"},
    {GLTF_MESH, VERTICES, "primitives/*/targets/*/*"},
    {GLTF_MESH, INDICES, "primitives/*/indices"},
    {GLTF_SKIN, BIND_MATRICES, "inverseBindMatrices"},
    {GLTF_ANIMATION, TIMES, "samplers/*/input"},
    {GLTF_ANIMATION, KEYS, "samplers/*/output"},
    {GLTF_NODE, INSTANCES, "extensions/EXT_mesh_gpu_instancing/attributes/*"},
};

typedef struct accessor_use {
    purpose purpose;
    size_t twins[PURPOSES]; /* Its copies for other purposes; 0 for none. */
} accessor_use;

typedef struct view_use {
    purpose purpose;
    size_t readers, row_size; /* The size is 0 unless all its readers are vertex attributes of one size. */
} view_use;

typedef struct separation {
    json_t *accessors, *views;
    LIST(accessor_use) accessor_uses;
    view_use *view_uses;
    purpose purpose; /* Of the references being visited. */
} separation;

/* False if the accessor already has another purpose. */
static bool claim_accessor(void *user, gltf_kind target, json_t *reference) {
    const separation *s = user;
    accessor_use *use = &s->accessor_uses.items[json_as_index(reference)];
    (void)target;
    if (use->purpose == UNUSED)
        use->purpose = s->purpose;
    return use->purpose == s->purpose;
}

static bool point_at_twin(void *user, gltf_kind target, json_t *reference) {
    separation *s = user;
    size_t index = json_as_index(reference);
    if (claim_accessor(user, target, reference))
        return true;
    if (!s->accessor_uses.items[index].twins[s->purpose]) {
        s->accessor_uses.items[index].twins[s->purpose] = s->accessor_uses.count;
        if (!LIST_PUSH(s->accessor_uses, ((accessor_use){s->purpose, {0}})) ||
            json_array_append(s->accessors, json_array_get(s->accessors, index)) != 0)
            return false;
    }
    return gltf_set_reference(reference, s->accessor_uses.items[index].twins[s->purpose]);
}

/* An item that may be changed, in the place of a shared one. */
static json_t *own_item(json_t *array, size_t index) {
    json_t *copy = json_deep_copy(json_array_get(array, index));
    return json_array_set_new(array, index, copy) == 0 ? copy : NULL;
}

static bool separate_accessors(separation *s, const json_t *root) {
    for (size_t u = 0; u < sizeof USES / sizeof *USES; u++) {
        json_t *owners = gltf_array(root, USES[u].owner);
        s->purpose = USES[u].purpose;
        for (size_t i = 0; i < json_array_size(owners); i++)
            if (!gltf_each_at(json_array_get(owners, i), USES[u].path, GLTF_ACCESSOR, claim_accessor, s) &&
                !gltf_each_at(own_item(owners, i), USES[u].path, GLTF_ACCESSOR, point_at_twin, s))
                return false;
    }
    return true;
}

/* Where an accessor names views: for its rows, and for the two parts of a sparse one. */
static const char *const PLACES[] = {"bufferView", "sparse/indices/bufferView", "sparse/values/bufferView"};

static purpose purpose_at(const separation *s, size_t accessor_index, size_t place) {
    purpose own = s->accessor_uses.items[accessor_index].purpose;
    return place > 0 || own > TIMES ? TIMES : own;
}

static bool note_reader(separation *s, size_t accessor_index, size_t place, size_t view) {
    view_use *use = &s->view_uses[view];
    accessor rows;
    document_error unused;
    bool attribute = purpose_at(s, accessor_index, place) == VERTICES &&
                     accessor_describe(json_array_get(s->accessors, accessor_index), &rows, &unused);
    size_t size = attribute ? accessor_row_size(&rows) : 0;
    use->row_size = size % 4 == 0 && (!use->readers || use->row_size == size) ? size : 0;
    use->readers++;
    return true;
}

static bool settle_reader(separation *s, size_t accessor_index, size_t place, size_t view) {
    view_use *use = &s->view_uses[view];
    purpose wanted = purpose_at(s, accessor_index, place);
    if (use->readers < 2 || wanted == UNUSED)
        return true;
    if (use->row_size)
        return json_object_set_new(own_item(s->views, view), "byteStride", json_from_index(use->row_size)) ==
               0;
    if (use->purpose == UNUSED || (use->purpose == wanted && wanted != VERTICES)) {
        use->purpose = wanted;
        return true;
    }
    json_t *reference = json_get_path(own_item(s->accessors, accessor_index), PLACES[place]);
    return gltf_set_reference(reference, json_array_size(s->views)) &&
           json_array_append(s->views, json_array_get(s->views, view)) == 0;
}

/* A view that has a stride holds only vertex attributes, and any number of them. */
static bool each_reader(separation *s, bool (*visit)(separation *, size_t, size_t, size_t)) {
    for (size_t i = 0; i < json_array_size(s->accessors); i++)
        for (size_t place = 0; place < sizeof PLACES / sizeof *PLACES; place++) {
            size_t view = json_as_index(json_get_path(json_array_get(s->accessors, i), PLACES[place]));
            if (view != NO_INDEX && !json_object_get(json_array_get(s->views, view), "byteStride") &&
                !visit(s, i, place, view))
                return false;
        }
    return true;
}

bool gltf_separate_purposes(json_t *root) {
    separation s = {.accessors = gltf_array(root, GLTF_ACCESSOR), .views = gltf_array(root, GLTF_VIEW)};
    s.view_uses = list_new(json_array_size(s.views), sizeof *s.view_uses);
    bool ok = s.view_uses != NULL;
    while (ok && s.accessor_uses.count < json_array_size(s.accessors))
        ok = LIST_PUSH(s.accessor_uses, (accessor_use){0});
    ok = ok && separate_accessors(&s, root) && each_reader(&s, note_reader) && each_reader(&s, settle_reader);
    free(s.accessor_uses.items);
    free(s.view_uses);
    return ok;
}
