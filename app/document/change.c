/* The open change, and undo. Each step holds the other state of one node, so running a change's steps
 * backwards undoes it, and running them forwards redoes it. */
#include "document/model.h"

#include <stdlib.h>

checkpoint change_checkpoint(const document *doc) {
    return (checkpoint){doc->open.steps.count, doc->nodes.count, gltf_count(doc->file, GLTF_SKIN),
                        gltf_count(doc->file, GLTF_ANIMATION), doc->links.count};
}

static bool swap_state(document *doc, document_node node, node_state *other) {
    node_state now = *other, was = node_exchange_state(doc, node, &now);
    *other = was;
    doc->revision = next_serial();
    bool had_object = doc->nodes.items[node].object.id != 0;
    bool changed = node && (was.item != now.item || was.alive != now.alive);
    bool moved = had_object &&
                 (was.alive != now.alive || !same_bits(&was.transform, &now.transform, sizeof was.transform));
    if (was.alive != now.alive)
        node_forget_instances(doc, doc->nodes.items[node].parent);
    if (changed)
        posing_note_item(doc, node);
    if (moved || was.alive != now.alive)
        posing_note_move(doc, node);
    return (!changed || mirror_node(doc, node)) && (!moved || mirror_pose(doc, node));
}

static bool swap_place(document *doc, change_step *step) {
    document_node parent = doc->nodes.items[step->node].parent,
                  previous = doc->details.items[step->node].previous;
    node_unlink(doc, step->node);
    node_link(doc, step->node, step->parent, step->previous);
    step->parent = parent;
    step->previous = previous;
    doc->revision = next_serial();
    posing_note_move(doc, step->node);
    return mirror_node(doc, step->node);
}

/* It returns to a state that the snap scene has held before, so nothing in it is refused. */
static void reverse_step(document *doc, change_step *step) {
    document_error kept = doc->error;
    (void)(step->is_move ? swap_place(doc, step) : swap_state(doc, step->node, &step->state));
    doc->error = kept;
}

/* One turn of a pass through a change's steps. */
static void reverse_in_turn(document *doc, document_change *change, size_t turn, bool backwards) {
    size_t count = change->steps.count;
    change_step *step = &change->steps.items[backwards ? count - 1 - turn : turn];
    if (turn + LOOK_AHEAD < count) {
        const change_step *ahead = &step[backwards ? -LOOK_AHEAD : LOOK_AHEAD];
        node_prefetch(doc, ahead->node);
        __builtin_prefetch(ahead->state.item);
    }
    reverse_step(doc, step);
}

bool change_finish(document *doc, const checkpoint *start, bool ok) {
    mirror_hold_poses(doc);
    while (!ok && doc->open.steps.count > start->steps) {
        reverse_in_turn(doc, &doc->open, 0, true);
        json_decref(doc->open.steps.items[--doc->open.steps.count].state.item);
    }
    mirror_release_poses(doc);
    posing_settle(doc);
    if (ok)
        return true;
    rigging_truncate(doc, start);
    nodes_drop(doc, start->nodes, doc->nodes.count);
    return false;
}

static void free_steps(document_change *change) {
    for (size_t i = 0; i < change->steps.count; i++) {
        if (i + LOOK_AHEAD < change->steps.count)
            __builtin_prefetch(change->steps.items[i + LOOK_AHEAD].state.item);
        json_decref(change->steps.items[i].state.item);
    }
    free(change->steps.items);
}

void change_forget(document *doc) {
    free_steps(&doc->open);
    doc->open = (document_change){.to = next_serial()};
    doc->opened = change_checkpoint(doc);
}

static bool reserve_step(document *doc) {
    return LIST_RESERVE(doc->open.steps, 1) || document_fail_memory(&doc->error);
}

bool change_start_node(document *doc, document_node node, document_node parent, json_t *item,
                       const detent_transform *transform) {
    node_link(doc, node, parent, doc->details.items[parent].last);
    node_state state = {item, *transform, true};
    if (doc->open.to)
        return change_state(doc, node, state, false);
    node_exchange_state(doc, node,
                        &state); /* The document is still being opened: there is nothing to undo. */
    posing_note_item(doc, node);
    return mirror_node(doc, node);
}

document_node change_add_node(document *doc, document_node parent, json_t *item,
                              const detent_transform *transform) {
    checkpoint start = change_checkpoint(doc);
    document_node node = nodes_append(doc, 1);
    if (!node)
        json_decref(item);
    return change_finish(doc, &start, node && change_start_node(doc, node, parent, item, transform)) ? node
                                                                                                     : 0;
}

bool change_state(document *doc, document_node node, node_state state, bool in_sequence) {
    change_step step = {.node = node, .state = state};
    bool noted = !in_sequence && doc->details.items[node].noted_in == doc->open.to;
    bool ok = noted || reserve_step(doc);
    if (ok && !swap_state(doc, node, &step.state)) {
        reverse_step(doc, &step);
        ok = false;
    }
    if (!ok || noted) {
        json_decref(step.state.item);
        return ok;
    }
    if (!in_sequence)
        doc->details.items[node].noted_in = doc->open.to;
    doc->open.steps.items[doc->open.steps.count++] = step;
    return true;
}

bool change_item(document *doc, document_node node, json_t *item) {
    if (!item)
        return document_fail_memory(&doc->error);
    /* Mirroring it again would cost an instanced node all its instances. */
    if (json_equal(item, doc->nodes.items[node].item)) {
        json_decref(item);
        return true;
    }
    bool ok = change_state(doc, node, (node_state){item, doc->details.items[node].transform, true}, false);
    posing_settle(doc);
    return ok;
}

bool change_parent(document *doc, document_node node, document_node parent) {
    if (!reserve_step(doc))
        return false;
    change_step *step = &doc->open.steps.items[doc->open.steps.count++];
    *step = (change_step){
        .node = node, .is_move = true, .parent = parent, .previous = doc->details.items[parent].last};
    return swap_place(doc, step);
}

static bool has_effect(const document *doc) {
    for (size_t i = 0; i < doc->open.steps.count; i++) {
        const change_step *step = &doc->open.steps.items[i];
        const node_state *was = &step->state;
        const node_record *now = &doc->nodes.items[step->node];
        if (step->is_move || was->alive != now->alive ||
            !same_bits(&was->transform, &doc->details.items[step->node].transform, sizeof was->transform) ||
            (was->item != now->item && !json_equal(was->item, now->item)))
            return true;
    }
    return false;
}

document_change *document_take_change(document *doc) {
    if (!has_effect(doc)) {
        document_rollback(doc);
        return NULL;
    }
    meshes_unload_undone(doc);
    document_change *change = malloc(sizeof *change);
    if (change) {
        *change = doc->open;
        change->from = doc->version;
        change->known_meshes = doc->known_meshes;
        change->start = doc->opened;
        change->end = change_checkpoint(doc);
        doc->open.steps.items = NULL;
        doc->open.steps.count = 0;
    }
    doc->version = doc->open.to;
    doc->parked_ids = 0;
    doc->known_meshes = gltf_count(doc->file, GLTF_MESH);
    change_forget(doc);
    return change;
}

void document_absorb_change(document *doc) {
    doc->saved_version = has_effect(doc) ? 0 : doc->saved_version;
    change_forget(doc);
}

void document_rollback(document *doc) {
    change_finish(doc, &doc->opened, false);
    change_forget(doc);
}

static void swap_known_meshes(document *doc, document_change *change) {
    size_t known = doc->known_meshes;
    doc->known_meshes = change->known_meshes;
    change->known_meshes = known;
    doc->undone_meshes = known > doc->undone_meshes ? known : doc->undone_meshes;
}

bool document_toggle_change(document *doc, document_change *change) {
    if (!change || change->to != doc->version)
        return document_fail(&doc->error, "that change is not the next to undo or redo");
    document_rollback(doc);
    if (change->parked)
        unpark(doc, &change->start, &change->end, change->parked);
    parking_free(change->parked);
    mirror_hold_poses(doc);
    for (size_t i = 0; i < change->steps.count; i++)
        reverse_in_turn(doc, change, i, !change->undone);
    change->undone = !change->undone;
    mirror_release_poses(doc);
    posing_settle(doc);
    change->parked = change->undone ? park(doc, &change->start, &change->end) : NULL;
    doc->opened = change_checkpoint(doc);
    swap_known_meshes(doc, change);
    doc->version = change->from;
    change->from = change->to;
    change->to = doc->version;
    return true;
}

void document_change_destroy(document_change *change) {
    if (!change)
        return;
    free_steps(change);
    parking_free(change->parked);
    free(change);
}

bool document_modified(const document *doc) {
    return doc->saved_version != doc->version && doc->saved_version != doc->open.to;
}

/* With a change still open, this holds for the version that taking it will give. */
void document_mark_unmodified(document *doc) {
    doc->saved_version = has_effect(doc) ? doc->open.to : doc->version;
}
