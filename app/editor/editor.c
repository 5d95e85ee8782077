#include "editor.h"

#include "base/file.h"
#include "commands/commands.h"

#include <stdarg.h>

void editor_say(editor *e, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(e->message, sizeof e->message, format, arguments);
    va_end(arguments);
    e->message_is_error = false;
}

void editor_warn(editor *e, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(e->message, sizeof e->message, format, arguments);
    va_end(arguments);
    e->message_is_error = true;
}

bool editor_check(editor *e, bool done) {
    if (!done)
        editor_warn(e, "%s", session_error(e->session));
    else if (session_note(e->session)[0])
        editor_say(e, "%s", session_note(e->session));
    return done;
}

void editor_set_own_settings(editor *e) {
    detent_settings *settings = detent_context_settings(session_context(e->session));
    (void)detent_settings_set_bool(settings, "steered_view", true);
    (void)detent_settings_set_number(settings, "search_budget", 4);
}

detent_drag_status editor_drag(const editor *e) {
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    (void)detent_drag_get_status(session_context(e->session), &status);
    return status;
}

const detent_overlay *editor_overlay(const editor *e, int pane) {
    if (pane == PANE_CANVAS) {
        session_canvas canvas = pane_canvas(&e->panes);
        return session_canvas_overlay(e->session, PANE_CANVAS, &canvas);
    }
    detent_view view = pane_view(&e->panes, pane);
    return session_overlay(e->session, (uint64_t)pane, &view);
}

bool editor_dragging(const editor *e) {
    return session_pressed(e->session) || session_busy(e->session);
}

bool editor_flag(const editor *e, const char *name) {
    return json_is_true(json_object_get(preferences_of_host(e->preferences), name));
}

void editor_set_flag(editor *e, const char *name, bool on) {
    (void)json_object_set_new(preferences_of_host(e->preferences), name, json_boolean(on));
}

const char *editor_scene_name(const editor *e) {
    const char *path = document_path(editor_document(e));
    if (path)
        return path_name(path);
    return e->files.source[0] ? path_name(e->files.source) : "Untitled";
}

const char *editor_kind_name(document_kind kind) {
    static const char *const names[] = {
        [DOCUMENT_EMPTY] = "group",   [DOCUMENT_MESH] = "mesh",           [DOCUMENT_TERRAIN] = "terrain",
        [DOCUMENT_VOXELS] = "voxels", [DOCUMENT_INSTANCED] = "instances", [DOCUMENT_INSTANCE] = "instance",
        [DOCUMENT_GRID] = "grid",     [DOCUMENT_WIDGET] = "widget",
    };
    return names[kind];
}

const char *editor_node_label(const editor *e, document_node node) {
    const char *name = document_name(editor_document(e), node);
    return name && name[0] ? name : editor_kind_name(document_kind_of(editor_document(e), node));
}
