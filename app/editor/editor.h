/* The editor's state. Input goes to the session, which edits the document; the panes and panels draw both. */
#ifndef EDITOR_EDITOR_H
#define EDITOR_EDITOR_H

#include "dialog.h"
#include "options.h"
#include "panes.h"
#include "recovery.h"
#include "render/render.h"
#include "session/overlay.h"
#include "session/preferences.h"
#include "shelf/pictures.h"
#include "shelf/shelf.h"
#include "window.h"

typedef enum navigation_kind {
    NAVIGATION_NONE,
    NAVIGATION_ORBIT,
    NAVIGATION_PAN,
    NAVIGATION_FLY
} navigation_kind;

typedef struct navigation {
    navigation_kind kind;
    int pane, button;
    detent_vec3 grabbed; /* what a pan keeps under the pointer */
    double travelled;    /* pixels, to tell a click from a drag */

    /* Of a flight. */
    camera before;
    uint32_t keys;
    Uint64 flown_until; /* SDL ticks */
} navigation;

typedef struct pointer_state {
    detent_vec2 at;     /* in the window; it stays put while the pointer is locked */
    uint32_t modifiers; /* detent_modifier bits */
    bool locked;
    bool pressed; /* the main button went down in a pane */
    struct navigation navigation;
} pointer_state;

/* What goes ahead once unsaved changes are dealt with. */
typedef enum file_intent {
    INTENT_NONE,
    INTENT_NEW,
    INTENT_SAMPLE,
    INTENT_BROWSE,
    INTENT_OPEN,
    INTENT_QUIT
} file_intent;

typedef struct file_state {
    file_intent intent;
    char wanted[PATH_CAPACITY]; /* the file of INTENT_OPEN */
    char source[PATH_CAPACITY]; /* the file last opened, which names an imported scene; or "" */
    size_t warnings_shown;
    Uint64 progress_due; /* SDL ticks; 0 while no progress bar may be drawn */
    bool cancelled;      /* the user stopped the job, so its failure is no news */
} file_state;

typedef struct autosave {
    struct recovery recovery;
    recovered_work offered;
    uint64_t revision; /* of the document in the last copy */
    size_t undo_count; /* likewise */
    Uint64 due, began; /* SDL ticks; 0 for no copy */
    Uint64 took;
} autosave;

/* What the panels ask for and is done after the frame, because a long job draws frames of its own. */
typedef struct request {
    const char *action;
    session_tool tool; /* for the shelf's held item; SESSION_TOOL_SELECT for none */
    bool mend_all;
} request;

typedef struct editor {
    editor_options options;
    editor_window window;
    struct renderer *renderer;
    struct session *session;
    struct preferences *preferences;

    struct panes panes;
    struct shelf shelf;
    struct pictures pictures;
    struct dialog dialog;
    pointer_state pointer;
    file_state files;
    struct autosave autosave;
    struct request request;

    bool show_preferences, show_explanation, renaming, finding_piece;
    bool show_array, show_piece, show_check;
    const char *rebinding; /* the action that the next key is bound to, or NULL */
    char message[1024];    /* for the status line, until the next press */
    bool message_is_error;

    uint64_t frames, inputs; /* frames drawn; presses, releases and wheel turns handled */
    bool quitting;
} editor;

static inline document *editor_document(const editor *e) {
    return session_document(e->session);
}

void editor_say(editor *e, const char *format, ...) __attribute__((format(printf, 2, 3)));
void editor_warn(editor *e, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Passes on the result of a session call, and shows the reason for a failure, or else its note. */
bool editor_check(editor *e, bool done);

detent_drag_status editor_drag(const editor *e);

/* Sets what the editor wants on top of any preset. */
void editor_set_own_settings(editor *e);

/* What to draw over a pane; valid until the next call. */
const detent_overlay *editor_overlay(const editor *e, int pane);

/* Whether something is being dragged, as opposed to a placing tool waiting for its next click. */
bool editor_dragging(const editor *e);

/* A switch among the editor's own preferences; off until it is set. */
bool editor_flag(const editor *e, const char *name);
void editor_set_flag(editor *e, const char *name, bool on);

/* The scene's file name, or what stands for it. */
const char *editor_scene_name(const editor *e);

/* A node's name, or its kind if it has none. */
const char *editor_node_label(const editor *e, document_node node);
const char *editor_kind_name(document_kind kind);

#endif
