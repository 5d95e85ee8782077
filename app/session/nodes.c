/* Lists and sets of nodes, and names that tell nodes apart. */
#include "session/internal.h"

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
static size_t split_name(const char *name, json_int_t *number) {
    size_t length = strlen(name), stem = length;
    while (stem > 0 && name[stem - 1] >= '0' && name[stem - 1] <= '9')
        stem--;
    bool numbered = stem > 1 && stem < length && length - stem < 10 && name[stem - 1] == ' ';
    *number = numbered ? strtol(name + stem, NULL, 10) : 1;
    return numbered ? stem - 1 : length;
}

/* Notes the highest number of each stem that is in `highest`, leaving out `skip` and the parts of models. */
static void find_highest_numbers(const document *doc, const node_set *skip, json_t *highest) {
    for (document_node n = document_next(doc, 0, 0); n; n = document_next(doc, n, 0)) {
        const char *name = document_name(doc, n);
        json_int_t number;
        json_t *known = json_object_getn(highest, name, split_name(name, &number));
        if (known && number > json_integer_value(known) && !node_set_has(skip, n) &&
            document_owner(doc, n) == n)
            json_integer_set(known, number);
    }
}

static bool take_next_number(document *doc, document_node node, json_t *highest) {
    const char *name = document_name(doc, node);
    json_int_t number;
    size_t stem = split_name(name, &number);
    json_t *known = json_object_getn(highest, name, stem);
    json_int_t next = json_integer_value(known) + 1;
    json_integer_set(known, next > number ? next : number);
    if (next <= number || !*name)
        return true;
    json_t *renamed = json_sprintf("%.*s %" JSON_INTEGER_FORMAT, (int)stem, name, next);
    bool done = renamed && document_set_name(doc, node, json_string_value(renamed));
    json_decref(renamed);
    return done;
}

bool name_uniquely(document *doc, const document_node *nodes, size_t count) {
    json_t *highest = json_object();
    node_set renamed = {0};
    bool done = highest != NULL;
    for (size_t i = 0; done && i < count; i++) {
        const char *name = document_name(doc, nodes[i]);
        json_int_t number;
        done = node_set_add(&renamed, nodes[i]) &&
               json_object_setn_new(highest, name, split_name(name, &number), json_integer(0)) == 0;
    }
    if (done)
        find_highest_numbers(doc, &renamed, highest);
    for (size_t i = 0; done && i < count; i++)
        done = take_next_number(doc, nodes[i], highest);
    node_set_free(&renamed);
    json_decref(highest);
    return done;
}
