/* Groups. Being inside one is no mode: it is so whenever the active object is one of its members. */
#include "commands/parts.h"

#include <stdlib.h>

/* Finds the outermost group above a node that the selection is not inside, climbing no branch twice. */
typedef struct group_finder {
    const session *s;
    node_set entered; /* All that is above the active object. */
    node_list known;  /* By node: its group plus 1, or 0 until that is known. */
    node_list path;
} group_finder;

static bool start_finder(group_finder *f, const session *s) {
    *f = (group_finder){.s = s};
    for (document_node n = document_parent(s->doc, session_active(s)); n; n = document_parent(s->doc, n))
        if (!node_set_add(&f->entered, n))
            return false;
    return true;
}

static bool find_target(group_finder *f, document_node *node) {
    const document *doc = f->s->doc;
    document_node piece = document_owner(doc, *node), above = piece;
    for (; above && !node_set_has(&f->entered, above); above = document_parent(doc, above)) {
        while (f->known.count <= above)
            if (!node_list_add(&f->known, 0))
                return false;
        if (f->known.items[above])
            break;
        if (!node_list_add(&f->path, above))
            return false;
    }
    document_node group =
        above && above < f->known.count && !node_set_has(&f->entered, above) ? f->known.items[above] - 1 : 0;
    while (f->path.count > 0) {
        document_node each = f->path.items[--f->path.count];
        if (!group && document_is_group(doc, each))
            group = each;
        f->known.items[each] = group + 1;
    }
    *node = group ? group : piece;
    return true;
}

bool groups_widen(session *s, document_node *nodes, size_t count) {
    group_finder f;
    bool done = start_finder(&f, s);
    for (size_t i = 0; done && i < count; i++)
        done = find_target(&f, &nodes[i]);
    node_set_free(&f.entered);
    free(f.known.items);
    free(f.path.items);
    return check_memory(s, done);
}

document_node groups_target(session *s, document_node node) {
    return groups_widen(s, &node, 1) ? node : document_owner(s->doc, node);
}

/* The group takes the active object's origin and heading, so that it lies on the kit's lattice as that does.
 */
bool run_group(const job *j) {
    session *s = j->s;
    detent_transform origin = frame_upright(s, document_transform(s->doc, j->roots[0]));
    document_node group = document_add_group(s->doc, document_parent(s->doc, j->roots[0]), "group");
    bool done = group && document_set_transform(s->doc, group, &origin);
    for (size_t i = 0; done && i < j->count; i++)
        done = document_reparent(s->doc, j->roots[i], group);
    return check_document(s, done) && select_made(s, &(node_list){&group, 1, 1});
}

/* What a group was hidden from, its members stay hidden from. */
static bool release_member(document *doc, document_node member, document_node group) {
    return document_reparent(doc, member, document_parent(doc, group)) &&
           (!document_hidden(doc, group) || document_set_hidden(doc, member, true)) &&
           (document_snap_target(doc, group) || document_set_snap_target(doc, member, false));
}

static bool dissolve(session *s, document_node group, node_list *members) {
    size_t first = members->count;
    for (document_node n = document_first_child(s->doc, group); n; n = document_next_sibling(s->doc, n))
        if (!node_list_add(members, n))
            return check_memory(s, false);
    bool done = true;
    for (size_t i = first; done && i < members->count; i++)
        done = release_member(s->doc, members->items[i], group);
    return check_document(s, done && document_delete(s->doc, group));
}

bool run_ungroup(const job *j) {
    session *s = j->s;
    node_list members = {0};
    bool done = true, found = false;
    for (size_t i = 0; done && i < j->count; i++) {
        bool holds = document_is_container(s->doc, j->roots[i]);
        found |= holds;
        done = holds ? dissolve(s, j->roots[i], &members)
                     : check_memory(s, node_list_add(&members, j->roots[i]));
    }
    done = done && (found || document_fail(&s->error, "no group is selected")) &&
           selection_set_by_edit(s, members.items, members.count);
    free(members.items);
    return done;
}

bool run_enter_group(const job *j) {
    session *s = j->s;
    document_node group = session_active(s), member = document_first_child(s->doc, group);
    if (!document_is_group(s->doc, group) || !member)
        return document_fail(&s->error, "the active object is no group, or an empty one");
    /* Once any member is selected, the group is entered and a click finds its members. */
    document_node pointed = pick_node(s);
    if (!selection_set(s, &member, 1))
        return false;
    if (pointed && pointed != group && document_is_within(s->doc, pointed, group))
        member = groups_target(s, pointed);
    return selection_set(s, &member, 1);
}

bool run_leave_group(const job *j) {
    session *s = j->s;
    document_node group = document_parent(s->doc, session_active(s));
    if (!document_is_group(s->doc, group))
        return document_fail(&s->error, "the active object is no member of a group");
    return selection_set(s, &group, 1);
}
