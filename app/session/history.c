/* The undo history: the document's changes in order, each with the selection that it replaced. */
#include "session/internal.h"

#include <stdlib.h>

static void truncate_history(history *past, size_t count) {
    while (past->count > count) {
        history_entry *entry = &past->entries[--past->count];
        document_change_destroy(entry->change);
        free(entry->selection.items);
    }
}

void history_clear(history *past) {
    truncate_history(past, 0);
    free(past->entries);
    free(past->open.selection.items);
    *past = (history){0};
}

bool history_keep(session *s) {
    history *past = &s->history;
    if (!list_grow(&past->entries, &past->capacity, past->done + 1, sizeof(history_entry))) {
        history_discard(s);
        return check_memory(s, false);
    }
    repeat_follow(s);
    past->open.change = document_take_change(s->doc);
    past->open.selects = past->open.selects && past->open.change;
    past->fresh = past->open.change != NULL;
    if (!past->fresh)
        return true;
    truncate_history(past, past->done);
    past->entries[past->done] = past->open;
    past->count = ++past->done;
    past->open = (history_entry){0};
    return true;
}

void history_discard(session *s) {
    history_entry *open = &s->history.open;
    document_rollback(s->doc);
    if (open->selects && !selection_set(s, open->selection.items, open->selection.count))
        node_set_free(&s->selection);
    repeat_follow(s);
    open->selects = false;
    s->history.fresh = false;
}

static bool toggle_entry(session *s, history_entry *entry) {
    if (!check_document(s, document_toggle_change(s->doc, entry->change)))
        return false;
    node_list wanted = entry->selects ? entry->selection : s->selection.list;
    if (entry->selects) {
        entry->selection = s->selection.list;
        s->selection.list = (node_list){0};
    }
    if (!selection_set(s, wanted.items, wanted.count))
        node_set_free(&s->selection);
    if (entry->selects)
        free(wanted.items);
    s->history.fresh = false;
    return true;
}

static bool undo(session *s) {
    history *past = &s->history;
    if (session_undo_count(s) == 0)
        return document_fail(&s->error, "there is nothing to undo");
    do {
        if (!toggle_entry(s, &past->entries[past->done - 1]))
            return false;
    } while (past->entries[--past->done].joined);
    return true;
}

static bool redo(session *s) {
    history *past = &s->history;
    if (past->done == past->count)
        return document_fail(&s->error, "there is nothing to redo");
    do {
        if (!toggle_entry(s, &past->entries[past->done]))
            return false;
    } while (++past->done < past->count && past->entries[past->done].joined);
    return true;
}

bool session_undo(session *s) {
    session_event event = {.kind = SESSION_UNDO};
    return call_enter(s, &event) && call_leave(s, undo(s));
}

bool session_redo(session *s) {
    session_event event = {.kind = SESSION_REDO};
    return call_enter(s, &event) && call_leave(s, redo(s));
}

static size_t count_edits(const history *past, size_t from, size_t to) {
    size_t count = 0;
    for (size_t i = from; i < to; i++)
        count += !past->entries[i].joined;
    return count;
}

size_t session_undo_count(const session *s) {
    return count_edits(&s->history, 0, s->history.done);
}

size_t session_redo_count(const session *s) {
    return count_edits(&s->history, s->history.done, s->history.count);
}

bool session_merge_edit(session *s) {
    session_event event = {.kind = SESSION_MERGE_EDIT};
    bool fresh = s->history.fresh;
    if (!call_enter(s, &event))
        return false;
    if (fresh)
        s->history.entries[s->history.done - 1].joined = true;
    return call_leave(s, true);
}
