#include "autosave.h"

#include "base/file.h"
#include "workspace.h"

/* A copy follows an edit within a second; on a large scene, writing takes at most a fifth of the time. */
static const Uint64 DELAY_MS = 1000;
static const Uint64 REST_PER_WRITE = 4;
static const int POLL_MS = 100;

void autosave_offer(editor *e) {
    recovered_work *work = &e->autosave.offered;
    if (!recovery_adopt(&e->autosave.recovery, work))
        return;
    char when[32] = "";
    struct tm local;
    if (localtime_r(&work->written, &local))
        (void)strftime(when, sizeof when, "%Y-%m-%d %H:%M", &local);
    dialog_ask(&e->dialog, DIALOG_RECOVER,
               "The editor was stopped with unsaved changes to %s, last made at %s.",
               work->origin[0] ? path_name(work->origin) : "an untitled scene", when);
}

static void warn_of_failure(editor *e) {
    editor_warn(e, "A recovery copy could not be written. Save your work.");
}

static bool still_writing(editor *e) {
    autosave *a = &e->autosave;
    recovery_state state = recovery_poll(&a->recovery);
    if (state == RECOVERY_FAILED)
        warn_of_failure(e);
    if (state != RECOVERY_WRITING && a->began) {
        a->took = SDL_GetTicks64() - a->began;
        a->began = 0;
    }
    return state == RECOVERY_WRITING;
}

static int write_when_due(editor *e) {
    autosave *a = &e->autosave;
    Uint64 now = SDL_GetTicks64();
    if (!a->due)
        a->due = now + SDL_max(DELAY_MS, REST_PER_WRITE * a->took);
    if (now < a->due)
        return (int)(a->due - now);
    a->due = 0;
    a->began = now;
    a->revision = document_revision(editor_document(e));
    a->undo_count = session_undo_count(e->session);
    editor_store_workspace(e, NULL);
    if (!recovery_write(&a->recovery, editor_document(e)))
        warn_of_failure(e);
    return POLL_MS;
}

/* A hovering preview changes the document's revision, but nothing that is kept. */
static bool copy_is_current(const editor *e) {
    const autosave *a = &e->autosave;
    if (session_preview(e->session) && a->revision)
        return a->undo_count == session_undo_count(e->session);
    return a->revision == document_revision(editor_document(e));
}

int autosave_update(editor *e) {
    autosave *a = &e->autosave;
    if (e->dialog.kind == DIALOG_RECOVER)
        return -1;
    if (!document_modified(editor_document(e))) {
        recovery_discard(&a->recovery);
        a->due = a->began = a->revision = 0;
        return -1;
    }
    if (still_writing(e))
        return POLL_MS;
    if (copy_is_current(e) && !a->due)
        return -1;
    return editor_dragging(e) && !a->due ? -1 : write_when_due(e);
}

void autosave_finish(editor *e, bool keep) {
    recovery *r = &e->autosave.recovery;
    if (e->dialog.kind == DIALOG_RECOVER) {
        recovery_release(r);
    } else if (keep && document_modified(editor_document(e))) {
        editor_store_workspace(e, NULL);
        (void)recovery_write(r, editor_document(e));
        recovery_release(r);
    } else {
        recovery_discard(r);
    }
}
