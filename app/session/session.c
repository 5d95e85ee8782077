/* A session's life, its document, and the frame around every call: the guard, the observer and the error. */
#include "session/internal.h"

#include <stdlib.h>

static bool create_library_parts(session *s, detent_preset preset) {
    detent_context_desc desc =
        DETENT_DESC(detent_context_desc, .preset = preset, .scene = document_scene(s->doc));
    return detent_context_create(&desc, &s->context) == DETENT_OK &&
           detent_scratch_create(NULL, &s->scratch) == DETENT_OK &&
           detent_overlay_create(NULL, &s->overlay) == DETENT_OK &&
           detent_settings_create(NULL, &s->grab_settings) == DETENT_OK;
}

/* What was done to a document before the session got it cannot be undone. */
static void adopt(session *s, document *doc) {
    s->doc = doc;
    document_change_destroy(document_take_change(doc));
}

session *session_create(document *doc, detent_preset preset) {
    doc = doc ? doc : document_create();
    session *s = doc ? calloc(1, sizeof *s) : NULL;
    if (!s) {
        document_destroy(doc);
        return NULL;
    }
    adopt(s, doc);
    s->button = DETENT_INIT(detent_button);
    if (!create_library_parts(s, preset) || !actions_init(s)) {
        session_destroy(s);
        return NULL;
    }
    workspace_restore_steps(s);
    s->commands.rules.command_keys = true;
    grid_mirror(s);
    return s;
}

void session_destroy(session *s) {
    if (!s)
        return;
    tool_leave(s);
    extrude_forget(s);
    history_clear(&s->history);
    node_set_free(&s->selection);
    detent_settings_destroy(s->grab_settings);
    widget_board_free(&s->board);
    detent_overlay_destroy(s->overlay);
    detent_scratch_destroy(s->scratch);
    detent_context_destroy(s->context);
    document_destroy(s->doc);
    free(s->tool.pieces.items);
    free(s->commands.clipboard);
    free(s->items);
    free(s->actions);
    free(s);
}

document *session_document(const session *s) {
    return s->doc;
}

detent_context *session_context(const session *s) {
    return s->context;
}

const char *session_error(const session *s) {
    return s->error.text;
}

bool session_busy(const session *s) {
    return s->gesture != GESTURE_NONE && !tool_hovers(s);
}

void session_observe(session *s, const session_observer *observer) {
    s->observer = observer ? *observer : (session_observer){0};
}

void session_set_progress(session *s, const document_progress *progress) {
    s->progress = progress ? *progress : (document_progress){0};
}

bool refuse_while_busy(session *s) {
    return document_fail(&s->error, "a drag is running: commit or cancel it first");
}

bool call_enter(session *s, const session_event *event) {
    if (s->depth++ == 0) {
        s->outer = event;
        s->error.text[0] = '\0';
        s->commands.note.text[0] = '\0';
        if (s->observer.before)
            s->observer.before(s->observer.user, event);
    }
    if (event->kind <= SESSION_LAST_UNGUARDED)
        return true;
    if (session_busy(s))
        return call_leave(s, refuse_while_busy(s));
    gesture_cancel(s); /* A hovering preview makes way, and comes back when the call is over. */
    return true;
}

/* Brings what follows the document up to date with it. */
static bool settle(session *s) {
    if (s->gesture != GESTURE_NONE)
        return true;
    grid_mirror(s);
    extrude_hover(s);
    return tool_resume(s);
}

bool call_leave(session *s, bool done) {
    if (--s->depth > 0)
        return done;
    done = settle(s) && done;
    if (s->observer.after)
        s->observer.after(s->observer.user, s->outer, done);
    return done;
}

bool call_leave_edit(session *s, bool done) {
    if (done)
        done = history_keep(s);
    else
        history_discard(s);
    return call_leave(s, done);
}

bool check_library(session *s, detent_result result) {
    return result == DETENT_OK || document_fail(&s->error, "%s", detent_result_message(result));
}

bool check_document(session *s, bool done) {
    return done || document_fail(&s->error, "%s", document_last_error(s->doc));
}

bool check_memory(session *s, bool done) {
    return done || document_fail(&s->error, "out of memory");
}

bool check_node(session *s, document_node node) {
    return document_exists(s->doc, node) || document_fail(&s->error, "there is no such object");
}

static void replace_document(session *s, document *doc, bool sample) {
    tool_leave(s);
    extrude_forget(s);
    history_clear(&s->history);
    node_set_free(&s->selection);
    s->commands.repetition = (repetition){0};
    s->button.state = DETENT_BUTTON_UP;
    detent_context_set_scene(s->context, document_scene(doc));
    document_destroy(s->doc);
    adopt(s, doc);
    workspace_restore_steps(s);
    (void)spots_clear_pivot(s);
    s->sample_revision = sample ? document_revision(doc) : 0;
}

bool session_replace_document(session *s, document *doc, bool sample) {
    session_event event = {.kind = SESSION_REPLACE_DOCUMENT};
    if (!call_enter(s, &event)) {
        document_destroy(doc);
        return false;
    }
    doc = doc ? doc : document_create();
    if (doc)
        replace_document(s, doc, sample);
    return call_leave(s, check_memory(s, doc != NULL));
}

bool session_open(session *s, const char *path, const document_progress *progress) {
    session_event event = {.kind = SESSION_REPLACE_DOCUMENT};
    if (!call_enter(s, &event))
        return false;
    document *doc = document_open(path, progress, &s->error);
    if (doc)
        replace_document(s, doc, false);
    return call_leave(s, doc != NULL);
}

bool session_on_sample(const session *s) {
    return s->sample_revision != 0 && s->sample_revision == document_revision(s->doc);
}

bool session_save(session *s, const char *path) {
    session_event event = {.kind = SESSION_SAVE};
    return call_enter(s, &event) && call_leave(s, check_document(s, document_save(s->doc, path)));
}
