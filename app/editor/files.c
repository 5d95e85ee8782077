#include "files.h"

#include "autosave.h"
#include "base/file.h"
#include "navigate.h"
#include "pointer.h"
#include "progress.h"
#include "sample/sample.h"
#include "shelf/kits.h"
#include "workspace.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void remember_path(char to[PATH_CAPACITY], const char *path) {
    (void)snprintf(to, PATH_CAPACITY, "%s", path);
}

static void fail(editor *e, const char *title, const char *reason) {
    e->files.intent = INTENT_NONE;
    dialog_fail(&e->dialog, title, reason);
    if (e->files.cancelled) {
        e->dialog.kind = DIALOG_NONE;
        editor_say(e, "%s", reason);
    }
}

static void greet_document(editor *e, const char *source) {
    remember_path(e->files.source, source);
    e->files.warnings_shown = 0;
    e->panes.cuts = (cuts){0};
    panes_reset_cameras(&e->panes);
    navigate_frame_all(e);
}

static bool replace_document(editor *e, document *doc, bool sample) {
    if (!session_replace_document(e->session, doc, sample)) {
        fail(e, "Could not start a new scene", session_error(e->session));
        return false;
    }
    greet_document(e, "");
    return true;
}

static bool open_sample(editor *e) {
    document_error error;
    document *doc = sample_level(&error);
    if (!doc)
        fail(e, "Could not make the sample level", error.text);
    if (!doc || !replace_document(e, doc, true))
        return false;
    detent_vec3 eye;
    detent_vec3 target;
    sample_camera(&eye, &target);
    camera_look(&e->panes.cameras[CAMERA_PERSPECTIVE], eye, target);
    return true;
}

static bool open_file(editor *e, const char *path) {
    document_progress progress = progress_reporter(e);
    if (!session_open(e->session, path, &progress)) {
        fail(e, "Could not open the file", session_error(e->session));
        return false;
    }
    greet_document(e, path);
    editor_restore_workspace(e, path);
    return true;
}

bool files_open_first(editor *e) {
    if (e->options.file ? open_file(e, e->options.file) : open_sample(e))
        return true;
    (void)fprintf(stderr, "detent-editor: %s\n", e->dialog.text);
    return false;
}

void files_browse(editor *e, dialog_kind kind) {
    const char *path = document_path(editor_document(e));
    char folder[PATH_CAPACITY];
    char name[PATH_CAPACITY] = "";
    folder_of(folder, path ? path : e->files.source);
    if ((kind == DIALOG_SHELF_FOLDER || kind == DIALOG_ADD_MODEL) && shelf_current_folder(&e->shelf))
        remember_path(folder, shelf_current_folder(&e->shelf));
    if (kind == DIALOG_SAVE_AS) {
        const char *scene = editor_scene_name(e);
        const char *dot = strrchr(scene, '.');
        (void)snprintf(name, sizeof name, "%.*s%s", dot ? (int)(dot - scene) : (int)strlen(scene), scene,
                       path && dot ? dot : ".glb");
    }
    dialog_browse(&e->dialog, kind, folder, name);
}

static void go_ahead(editor *e) {
    file_intent intent = e->files.intent;
    e->files.intent = INTENT_NONE;
    if (intent == INTENT_NEW)
        (void)replace_document(e, NULL, false);
    else if (intent == INTENT_SAMPLE)
        (void)open_sample(e);
    else if (intent == INTENT_BROWSE)
        files_browse(e, DIALOG_OPEN);
    else if (intent == INTENT_OPEN)
        (void)open_file(e, e->files.wanted);
    else if (intent == INTENT_QUIT)
        e->quitting = true;
}

void files_intend(editor *e, file_intent intent) {
    (void)session_cancel(e->session);
    e->files.intent = intent;
    if (document_modified(editor_document(e)))
        dialog_ask(&e->dialog, DIALOG_UNSAVED, "%s has changes that are not saved.", editor_scene_name(e));
    else
        go_ahead(e);
}

static void save_to(editor *e, const char *path) {
    editor_store_workspace(e, path);
    if (!session_save(e->session, path)) {
        fail(e, "Could not save", session_error(e->session));
        return;
    }
    editor_say(e, "Saved %s", document_path(editor_document(e)));
    go_ahead(e);
}

void files_save(editor *e) {
    const char *path = document_path(editor_document(e));
    if (!path) {
        files_browse(e, DIALOG_SAVE_AS);
        return;
    }
    remember_path(e->dialog.path, path);
    save_to(e, e->dialog.path);
}

static void save_as_chosen(editor *e) {
    if (access(e->dialog.path, F_OK) == 0)
        dialog_ask(&e->dialog, DIALOG_REPLACE, "%s exists already.", e->dialog.path);
    else
        save_to(e, e->dialog.path);
}

void files_take_up(editor *e, session_tool tool, const session_asset *asset) {
    if (pane_shown(&e->panes, PANE_CANVAS))
        panes_show(&e->panes, CAMERA_PERSPECTIVE);
    pointer_sync(e);
    if (!session_use_tool(e->session, tool, asset))
        fail(e, "Could not place it", session_error(e->session));
}

static void add_model(editor *e, const char *path) {
    char *name = kit_model_name(path);
    files_take_up(e, SESSION_TOOL_DROP, &(session_asset){.model = path, .name = name});
    free(name);
}

void files_dropped(editor *e, const char *path) {
    if (editor_dragging(e) || e->dialog.kind != DIALOG_NONE) {
        editor_warn(e, "%s was not opened: finish what you are doing first", path_name(path));
        return;
    }
    (void)session_cancel(e->session);
    if (folder_exists(path)) {
        kits_add(e, path);
        return;
    }
    remember_path(e->files.wanted, path);
    dialog_ask(&e->dialog, DIALOG_DROPPED, "Open %s in place of this scene, or add it?", path_name(path));
}

static void recover(editor *e) {
    const recovered_work *work = &e->autosave.offered;
    if (!open_file(e, work->scene)) {
        recovery_release(&e->autosave.recovery);
        return;
    }
    (void)document_set_recovered(editor_document(e), work->origin[0] ? work->origin : NULL);
    e->files.source[0] = '\0';
    editor_say(e, "Recovered. Save to keep it.");
}

static void accept(editor *e, dialog_kind kind) {
    const char *path = e->dialog.path;
    switch (kind) {
    case DIALOG_UNSAVED:
        files_save(e);
        break;
    case DIALOG_SAVE_AS:
        save_as_chosen(e);
        break;
    case DIALOG_REPLACE:
        save_to(e, path);
        break;
    case DIALOG_OPEN:
        (void)open_file(e, path);
        break;
    case DIALOG_DROPPED:
        files_intend(e, INTENT_OPEN);
        break;
    case DIALOG_ADD_MODEL:
        add_model(e, path);
        break;
    case DIALOG_SHELF_FOLDER:
        kits_add(e, path);
        break;
    case DIALOG_RECOVER:
        recover(e);
        break;
    default:
        break;
    }
}

static void take_other(editor *e, dialog_kind kind) {
    if (kind == DIALOG_UNSAVED) {
        go_ahead(e);
    } else if (kind == DIALOG_DROPPED) {
        add_model(e, e->files.wanted);
    } else if (kind == DIALOG_RECOVER) {
        recovery_discard(&e->autosave.recovery);
        autosave_offer(e);
    }
}

static void decline(editor *e, dialog_kind kind) {
    if (kind == DIALOG_REPLACE) {
        char folder[PATH_CAPACITY];
        folder_of(folder, e->dialog.path);
        dialog_browse(&e->dialog, DIALOG_SAVE_AS, folder, path_name(e->dialog.path));
        return;
    }
    if (kind == DIALOG_RECOVER)
        recovery_release(&e->autosave.recovery);
    e->files.intent = INTENT_NONE;
}

static void tell_warnings(editor *e) {
    const document *doc = editor_document(e);
    size_t first = e->files.warnings_shown;
    size_t count = document_warning_count(doc);
    for (size_t i = first; i < count; i++)
        (void)fprintf(stderr, "detent-editor: %s\n", document_warning(doc, i));
    if (count == first + 1)
        editor_warn(e, "%s", document_warning(doc, first));
    else if (count > first)
        editor_warn(e, "%s (and %zu more warnings)", document_warning(doc, first), count - first - 1);
    e->files.warnings_shown = count;
}

void files_update(editor *e) {
    dialog_kind kind = e->dialog.kind;
    dialog_answer answer = e->dialog.answer;
    if (kind != DIALOG_NONE && answer != ANSWER_PENDING) {
        e->dialog.kind = DIALOG_NONE;
        if (answer == ANSWER_ACCEPT)
            accept(e, kind);
        else if (answer == ANSWER_OTHER)
            take_other(e, kind);
        else
            decline(e, kind);
    }
    tell_warnings(e);
}
