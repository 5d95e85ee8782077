/* Lists and sets of nodes, and names that tell nodes apart. */
#include "session/internal.h"

#include "base/encoding.h"
#include "document/name_table.h"
#include "document/pieces.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool node_list_add(node_list *list, document_node node) {
    return LIST_PUSH(*list, node);
}

bool node_set_has(const node_set *set, document_node node) {
    return node < set->marks.count && set->marks.items[node];
}

bool node_set_add(node_set *set, document_node node) {
    if (node_set_has(set, node))
        return true;
    while (set->marks.count <= node)
        if (!LIST_PUSH(set->marks, false))
            return false;
    set->marks.items[node] = node_list_add(&set->list, node);
    return set->marks.items[node];
}

void node_set_free(node_set *set) {
    free(set->list.items);
    free(set->marks.items);
    *set = (node_set){0};
}

bool lineage_passes(lineage *known, document_node node) {
    const document *doc = known->s->doc;
    document_node top = node;
    while (top && !node_set_has(&known->failed, top) && !node_set_has(&known->passed, top) &&
           !known->test(known->s, top))
        top = document_parent(doc, top);
    bool passes = top && !node_set_has(&known->failed, top);
    /* If memory runs out, a branch is only climbed again. */
    for (; node != top; node = document_parent(doc, node))
        (void)node_set_add(passes ? &known->passed : &known->failed, node);
    return passes;
}

void lineage_free(lineage *known) {
    node_set_free(&known->passed);
    node_set_free(&known->failed);
}

pose_list pose_list_for(size_t count) {
    pose_list list = {0};
    (void)(LIST_RESERVE(list.nodes, count) && LIST_RESERVE(list.transforms, count));
    return list;
}

bool pose_list_add(session *s, pose_list *list, document_node node, const detent_transform *transform) {
    return check_memory(s, LIST_PUSH(list->transforms, *transform) && node_list_add(&list->nodes, node));
}

bool pose_list_finish(session *s, pose_list *list, bool done) {
    done = done && (!list->nodes.count ||
                    check_document(s, document_set_transforms(s->doc, list->nodes.items,
                                                              list->transforms.items, list->nodes.count)));
    free(list->nodes.items);
    free(list->transforms.items);
    return done;
}

/* "wall 12" has the stem "wall" and the number 12; "wall" has the number 1. */
typedef struct name_parts {
    size_t stem_length;
    uint64_t stem_hash;
    uint32_t number;
} name_parts;

static name_parts split_name(const char *name) {
    size_t length = strlen(name), stem = length;
    while (stem > 0 && name[stem - 1] >= '0' && name[stem - 1] <= '9')
        stem--;
    bool numbered = stem > 1 && stem < length && length - stem < 10 && name[stem - 1] == ' ';
    uint32_t number = numbered ? (uint32_t)strtoul(name + stem, NULL, 10) : 1;
    stem = numbered ? stem - 1 : length;
    return (name_parts){stem, hash_bytes(HASH_START, name, stem), number};
}

/* Notes the highest number of each stem that is in `highest`, leaving out `skip` and the parts of models. */
static void find_highest_numbers(const document *doc, const node_set *skip, name_table *highest) {
    for (document_node n = document_next(doc, 0, 0); n; n = document_next(doc, n, 0)) {
        if (node_set_has(skip, n) || document_owner(doc, n) != n)
            continue;
        name_parts parts = split_name(document_name(doc, n));
        uint32_t *known = name_table_find(highest, parts.stem_hash);
        if (known && parts.number > *known)
            *known = parts.number;
    }
}

static bool take_next_number(document *doc, document_node node, name_table *highest) {
    const char *name = document_name(doc, node);
    name_parts parts = split_name(name);
    uint32_t *known = name_table_enter(highest, parts.stem_hash, 0);
    if (!known)
        return false;
    uint32_t next = *known + 1;
    *known = next > parts.number ? next : parts.number;
    if (next <= parts.number || !*name)
        return true;
    json_t *renamed = json_sprintf("%.*s %u", (int)parts.stem_length, name, next);
    bool done = renamed && document_set_name(doc, node, json_string_value(renamed));
    json_decref(renamed);
    return done;
}

/* Stems with the same hash would share one series of numbers, so their names would still differ. */
bool name_uniquely(document *doc, const document_node *nodes, size_t count) {
    name_table *highest = name_table_create();
    node_set renamed = {0};
    bool done = highest != NULL;
    for (size_t i = 0; done && i < count; i++)
        done = node_set_add(&renamed, nodes[i]) &&
               name_table_enter(highest, split_name(document_name(doc, nodes[i])).stem_hash, 0);
    if (done)
        find_highest_numbers(doc, &renamed, highest);
    for (size_t i = 0; done && i < count; i++)
        done = take_next_number(doc, nodes[i], highest);
    node_set_free(&renamed);
    name_table_destroy(highest);
    return done;
}
