/* The tree of nodes, and reading it. */
#include "document/model.h"

#include <stdlib.h>

typedef struct instance_list {
    size_t count;
    document_node items[];
} instance_list;

const node_record *node_find(const document *doc, document_node node) {
    const node_record *record = node && node < doc->nodes.count ? &doc->nodes.items[node] : NULL;
    return record && record->alive && !record->offstage ? record : NULL;
}

bool node_is_gone(const document *doc, size_t index) {
    const node_record *record = index < doc->nodes.count - 1 ? &doc->nodes.items[index + 1] : NULL;
    return !record || !record->alive || !record->item;
}

node_state node_exchange_state(document *doc, document_node node, const node_state *state) {
    node_record *record = &doc->nodes.items[node];
    node_state was = {record->item, doc->details.items[node].transform, record->alive};
    record->item = state->item;
    record->alive = state->alive;
    if (was.alive != state->alive)
        node_set_counted(doc, node, state->alive);
    doc->details.items[node].transform = state->transform;
    return was;
}

json_t *node_item(const document *doc, document_node node) {
    const node_record *record = node_find(doc, node);
    return record ? record->item : NULL;
}

bool node_is_instanced(const json_t *item) {
    return json_is_object(json_get_path(item, "extensions/" INSTANCING "/attributes")) &&
           json_get_index(item, "mesh") != NO_INDEX;
}

document_node node_walk(const document *doc, document_node node, document_node root, bool descend) {
    const node_record *nodes = doc->nodes.items;
    if (descend && nodes[node].first)
        return nodes[node].first;
    while (node && node != root && !nodes[node].next)
        node = nodes[node].parent;
    return node == root ? 0 : nodes[node].next;
}

void node_link(document *doc, document_node node, document_node parent, document_node previous) {
    node_record *nodes = doc->nodes.items;
    node_details *details = doc->details.items;
    document_node *before = previous ? &nodes[previous].next : &nodes[parent].first;
    document_node next = *before;
    nodes[node].parent = parent;
    details[node].previous = previous;
    nodes[node].next = next;
    *before = node;
    *(next ? &details[next].previous : &details[parent].last) = node;
}

bool node_is_linked(const document *doc, document_node node) {
    return doc->details.items[node].previous || doc->nodes.items[doc->nodes.items[node].parent].first == node;
}

void node_unlink(document *doc, document_node node) {
    node_record *nodes = doc->nodes.items, *record = &nodes[node];
    node_details *details = doc->details.items;
    document_node previous = details[node].previous;
    if (!node_is_linked(doc, node))
        return;
    *(previous ? &nodes[previous].next : &nodes[record->parent].first) = record->next;
    *(record->next ? &details[record->next].previous : &details[record->parent].last) = previous;
    record->parent = details[node].previous = record->next = 0;
}

static void prefetch_record(const node_record *record) {
    __builtin_prefetch(record);
    __builtin_prefetch(&record->mesh);
}

void node_prefetch(const document *doc, document_node node) {
    if (node >= doc->nodes.count)
        return;
    prefetch_record(&doc->nodes.items[node]);
    __builtin_prefetch(&doc->details.items[node]);
    __builtin_prefetch(&doc->details.items[node].transform.scale);
    __builtin_prefetch(&doc->details.items[node].noted_in);
}

void node_prefetch_item(const document *doc, document_node node) {
    if (node < doc->nodes.count)
        __builtin_prefetch(doc->nodes.items[node].item);
}

void document_look_ahead(const document *doc, const document_node *nodes, size_t at, size_t count) {
    if (at + LOOK_AHEAD < count)
        node_prefetch(doc, nodes[at + LOOK_AHEAD]);
}

void document_glance_ahead(const document *doc, const document_node *nodes, size_t at, size_t count) {
    size_t ahead = at + 2 * (size_t)LOOK_AHEAD; /* Its turns are short. */
    if (ahead < count && nodes[ahead] < doc->nodes.count)
        prefetch_record(&doc->nodes.items[nodes[ahead]]);
}

bool document_exists(const document *doc, document_node node) {
    return node_find(doc, node) != NULL;
}

detent_object document_object(const document *doc, document_node node) {
    return node < doc->nodes.count ? doc->nodes.items[node].object : (detent_object){0};
}

document_node document_node_of(const document *doc, detent_object object) {
    detent_object_info info = DETENT_INIT(detent_object_info);
    bool known = detent_object_get(doc->scene, object, &info) == DETENT_OK;
    return known && document_exists(doc, (document_node)info.host_id) ? (document_node)info.host_id : 0;
}

document_node document_parent(const document *doc, document_node node) {
    return document_exists(doc, node) ? doc->nodes.items[node].parent : 0;
}

static document_node first_alive(const document *doc, document_node node) {
    while (node && !doc->nodes.items[node].alive)
        node = doc->nodes.items[node].next;
    return node;
}

document_node document_first_child(const document *doc, document_node parent) {
    return !parent || document_exists(doc, parent) ? first_alive(doc, doc->nodes.items[parent].first) : 0;
}

document_node document_next_sibling(const document *doc, document_node node) {
    return document_exists(doc, node) ? first_alive(doc, doc->nodes.items[node].next) : 0;
}

document_node document_next(const document *doc, document_node node, document_node root) {
    if (node && !document_exists(doc, node))
        return 0;
    node = node_walk(doc, node, root, true);
    while (node && !doc->nodes.items[node].alive)
        node = node_walk(doc, node, root, false);
    return node;
}

static inheritance inherited_by(const document *doc, document_node node) {
    const node_record *nodes = doc->nodes.items, *record = &nodes[node];
    const inheritance *above = &nodes[record->parent].inherited, *far = &nodes[above->jump].inherited;
    inheritance own = {.depth = above->depth + 1,
                       .hidden = above->hidden || record->hidden,
                       .no_target = above->no_target || record->no_target,
                       .veiled = above->veiled || record->veiled,
                       .locked = above->locked || record->locked};
    /* Two jumps of one length join into one: Myers, "An applicative random-access stack", 1983. */
    bool joins = above->depth - far->depth == far->depth - nodes[far->jump].inherited.depth;
    own.jump = joins ? far->jump : record->parent;
    own.model = record->apart ? 0 : above->model;
    if (!own.model && record->model)
        own.model = node;
    return own;
}

static bool same_inheritance(const inheritance *a, const inheritance *b) {
    return a->depth == b->depth && a->jump == b->jump && a->model == b->model && a->hidden == b->hidden &&
           a->no_target == b->no_target && a->veiled == b->veiled && a->locked == b->locked;
}

/* A flag stops mattering below a node that has it too. A new place may change jumps at any depth. */
void node_inherit(document *doc, document_node node) {
    inheritance was = doc->nodes.items[node].inherited, now = inherited_by(doc, node);
    bool moved = was.depth != now.depth || was.jump != now.jump;
    for (document_node each = node; each;) {
        node_record *record = &doc->nodes.items[each];
        now = inherited_by(doc, each);
        bool changes = record->alive && (moved || !same_inheritance(&record->inherited, &now));
        record->inherited = now;
        each = node_walk(doc, each, node, changes);
    }
}

bool document_is_within(const document *doc, document_node node, document_node ancestor) {
    if (!document_exists(doc, node) || !document_exists(doc, ancestor))
        return !ancestor || node == ancestor;
    const node_record *nodes = doc->nodes.items;
    uint32_t depth = nodes[ancestor].inherited.depth;
    while (nodes[node].inherited.depth > depth) {
        document_node jump = nodes[node].inherited.jump;
        node = nodes[jump].inherited.depth >= depth ? jump : nodes[node].parent;
    }
    return node == ancestor;
}

bool document_each_within(const document *doc, const document_node *roots, size_t count,
                          void (*visit)(void *user, document_node node, size_t root), void *user) {
    bool *is_root = count > 1 ? list_new(doc->nodes.count, sizeof *is_root) : NULL;
    if (count > 1 && !is_root)
        return false;
    for (size_t i = 0; is_root && i < count; i++)
        is_root[document_exists(doc, roots[i]) ? roots[i] : 0] = true;
    for (size_t i = 0; i < count; i++)
        for (document_node node = document_exists(doc, roots[i]) ? roots[i] : 0; node;) {
            bool own = document_exists(doc, node) && (node == roots[i] || !is_root || !is_root[node]);
            if (own)
                visit(user, node, i);
            node = node_walk(doc, node, roots[i], own);
        }
    free(is_root);
    return true;
}

bool node_is_marked(const document *doc, document_node node) {
    return node < doc->nodes.count && doc->details.items[node].edited_in == doc->stamp;
}

bool nodes_mark(document *doc, const document_node *roots, size_t count, document_nodes *marked) {
    doc->stamp++;
    for (size_t i = 0; i < count; i++) {
        document_look_ahead(doc, roots, i, count);
        if (!edit_check_node(doc, roots[i]))
            return false;
        for (document_node node = roots[i]; node;) {
            bool is_new = document_exists(doc, node) && !node_is_marked(doc, node);
            if (is_new && !LIST_PUSH(*marked, node))
                return document_fail_memory(&doc->error);
            if (is_new)
                doc->details.items[node].edited_in = doc->stamp;
            node = node_walk(doc, node, roots[i], is_new);
        }
    }
    return true;
}

bool document_keep_topmost(document *doc, document_node *nodes, size_t *count) {
    document_nodes marked = {0};
    bool ok = nodes_mark(doc, nodes, *count, &marked);
    free(marked.items);
    size_t kept = 0;
    for (size_t i = 0; ok && i < *count; i++)
        if (!node_is_marked(doc, doc->nodes.items[nodes[i]].parent))
            nodes[kept++] = nodes[i];
    *count = kept;
    return ok;
}

document_node node_model(const document *doc, document_node node) {
    return document_exists(doc, node) ? doc->nodes.items[node].inherited.model : 0;
}

document_node document_owner(const document *doc, document_node node) {
    document_node model = node_model(doc, node);
    if (!model && document_is_carrier(doc, node))
        return document_parent(doc, node);
    return model ? model : node;
}

void node_forget_instances(const document *doc, document_node node) {
    free(doc->details.items[node].instances);
    doc->details.items[node].instances = NULL;
}

/* `child` or the first instance after it. */
static document_node instance_from(const document *doc, document_node child) {
    while (child && node_item(doc, child))
        child = document_next_sibling(doc, child);
    return child;
}

static document_node next_instance(const document *doc, document_node instance) {
    return instance_from(doc, document_next_sibling(doc, instance));
}

static instance_list *list_instances(const document *doc, document_node first) {
    size_t count = 0;
    for (document_node each = first; each; each = next_instance(doc, each))
        count++;
    instance_list *list = calloc(1, sizeof *list + count * sizeof *list->items);
    for (document_node each = first; list && each; each = next_instance(doc, each))
        list->items[list->count++] = each;
    return list;
}

document_node document_instance(const document *doc, document_node node, size_t index) {
    if (!document_exists(doc, node))
        return 0;
    node_details *details = &doc->details.items[node];
    if (index && !details->instances)
        details->instances = list_instances(doc, instance_from(doc, document_first_child(doc, node)));
    if (details->instances)
        return index < details->instances->count ? details->instances->items[index] : 0;
    document_node instance = instance_from(doc, document_first_child(doc, node));
    for (; instance && index; index--)
        instance = next_instance(doc, instance);
    return instance;
}

document_kind document_kind_of(const document *doc, document_node node) {
    const node_record *record = node_find(doc, node);
    if (!record || !record->item)
        return record ? DOCUMENT_INSTANCE : DOCUMENT_EMPTY;
    if (record->instanced)
        return DOCUMENT_INSTANCED;
    const mesh_record *mesh = mesh_find(doc, record->mesh);
    return mesh ? mesh->kind : (document_kind)record->bare_kind;
}

const char *document_name(const document *doc, document_node node) {
    /* Names lie scattered in memory, and a pass mostly asks for them in order. */
    const size_t ahead =
        12; /* A multiple of the sizes of small models, so that it is the same part of another. */
    if (node + 2 * ahead < doc->nodes.count) {
        __builtin_prefetch(&doc->nodes.items[node + 2 * ahead].name);
        __builtin_prefetch(doc->nodes.items[node + ahead].name);
    }
    return document_exists(doc, node) ? doc->nodes.items[node].name : "";
}

detent_transform document_transform(const document *doc, document_node node) {
    return document_exists(doc, node) ? doc->details.items[node].transform : detent_transform_identity();
}

detent_mat4 document_world(const document *doc, document_node node) {
    detent_object_info info = DETENT_INIT(detent_object_info);
    bool known = document_exists(doc, node) &&
                 detent_object_get(doc->scene, document_object(doc, node), &info) == DETENT_OK;
    return known ? info.world : detent_mat4_from_transform(detent_transform_identity());
}

bool document_hidden(const document *doc, document_node node) {
    return document_exists(doc, node) && doc->nodes.items[node].hidden;
}

bool document_shown(const document *doc, document_node node) {
    const node_record *record = node_find(doc, node);
    return record && !record->inherited.hidden && !record->inherited.veiled;
}

bool document_snap_target(const document *doc, document_node node) {
    return document_exists(doc, node) && !doc->nodes.items[node].no_target;
}

document_mesh document_mesh_of(const document *doc, document_node node) {
    return document_exists(doc, node) ? doc->nodes.items[node].mesh : 0;
}
