#include "script/transcribe.h"

#include "session/actions.h"
#include "session/tools.h"
#include "session/values.h"

#include <stdlib.h>

/* Takes both, and gives the first with the keys of the second added. */
static json_t *extended(json_t *step, json_t *keys) {
    if (json_object_update_new(step, keys) == 0)
        return step;
    json_decref(step);
    return NULL;
}

json_t *transcribe_step(const char *name, json_t *keys) {
    return extended(json_pack("{s:s}", "do", name), keys);
}

/* Takes `value`. */
static json_t *step_of(const char *name, const char *key, json_t *value) {
    return json_pack("{s:s,s:o}", "do", name, key, value);
}

/* NULL if there are none. */
static json_t *clip_planes_of(const detent_view *view) {
    json_t *planes = NULL;
    for (size_t i = 0; i < DETENT_MAX_CLIP_PLANES; i++) {
        const double *plane = view->clip_planes[i];
        if (plane[0] == 0 && plane[1] == 0 && plane[2] == 0)
            continue;
        planes = planes ? planes : json_array();
        json_array_append_new(planes, value_of_numbers(plane, 4));
    }
    return planes;
}

static json_t *view_step(const detent_view *view) {
    return json_pack("{s:s,s:[f,f],s:f,s:o,s:o,s:s,s:b,s:o*}", "do", "view", "size", view->width,
                     view->height, "ui_scale", view->ui_scale > 0 ? view->ui_scale : 1, "view",
                     value_of_numbers(view->view.m, 16), "projection",
                     value_of_numbers(view->projection.m, 16), "depth", word_of(&words_depth, view->depth),
                     "clip_y_down", view->clip_y_down, "clip_planes", clip_planes_of(view));
}

static json_t *canvas_step(const session_canvas *canvas) {
    return json_pack("{s:s,s:[f,f],s:o,s:o,s:f,s:f}", "do", "canvas", "size", canvas->width, canvas->height,
                     "extent", value_of_vec2(canvas->size), "origin", value_of_vec2(canvas->origin), "zoom",
                     canvas->zoom, "ui_scale", canvas->ui_scale > 0 ? canvas->ui_scale : 1);
}

static json_t *hold_step(uint32_t modifiers) {
    json_t *keys = json_array();
    for (size_t bit = 0; bit < words_modifier.count; bit++)
        if (modifiers >> bit & 1)
            json_array_append_new(keys, json_string(words_modifier.names[bit]));
    return step_of("hold", "keys", keys);
}

static json_t *gizmo_step(session_gizmo gizmo) {
    return json_pack("{s:s,s:s,s:s,s:b}", "do", "gizmo", "op", word_of(&words_operation, gizmo.operation),
                     "space", word_of(&words_space, gizmo.space), "hidden", gizmo.hidden);
}

json_t *transcribe_state(const session *s) {
    json_t *state = json_object();
    for (size_t i = 0; i < session_action_count(s); i++) {
        session_action action = session_action_at(s, i);
        if (!session_is_host_action(s, action.name))
            json_object_set_new(state, action.name,
                                json_pack("{s:s,s:s,s:o}", "do", "bind", "action", action.name, "key",
                                          value_of_chord(action.chord)));
    }
    if (session_view(s) || session_canvas_view(s))
        json_object_set_new(state, "(pane)",
                            session_view(s) ? view_step(session_view(s))
                                            : canvas_step(session_canvas_view(s)));
    json_object_set_new(state, "(rules)", transcribe_rules(session_rules_of(s)));
    json_object_set_new(state, "(gizmo)", gizmo_step(session_gizmo_of(s)));
    json_object_set_new(state, "(stroke)",
                        step_of("stroke", "spacing", value_of_number(session_stroke_spacing(s))));
    json_object_set_new(state, "(hold)", hold_step(session_modifiers(s)));
    json_object_set_new(state, "(pointer)", step_of("pointer", "to", value_of_vec2(session_pointer(s))));
    return state;
}

static json_t *select_step(const document *doc, node_order *order, const document_node *nodes, size_t count) {
    json_t *names = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(names, node_order_reference(order, doc, nodes[i]));
    return step_of("select", "names", names);
}

json_t *transcribe_selection(const session *s, node_order *order) {
    size_t count = 0;
    const document_node *nodes = session_selection(s, &count);
    return select_step(session_document(s), order, nodes, count);
}

json_t *transcribe_pose(const session *s, node_order *order, document_node node) {
    const document *doc = session_document(s);
    detent_transform pose = document_transform(doc, node);
    document_widget widget = document_widget_of(doc, node);
    bool flat = document_kind_of(doc, node) == DOCUMENT_WIDGET;
    return json_pack("{s:s,s:o,s:o,s:i}", "do", "print", "name", node_order_reference(order, doc, node),
                     "expect", flat ? words_of_widget(&widget) : words_of_transform(&pose), "tolerance", 0);
}

/* A model's path is made absolute, because the script's own paths are relative to the script. */
json_t *transcribe_asset(const document *doc, node_order *order, const session_asset *asset) {
    if (!asset)
        return json_object();
    const char *alignment = asset->alignment ? word_of(&words_alignment, asset->alignment) : NULL;
    json_t *keys = json_pack("{s:s*,s:s*}", "alignment", alignment, "name", asset->name);
    if (asset->copy_of)
        return extended(json_pack("{s:o}", "copy", node_order_reference(order, doc, asset->copy_of)), keys);
    if (!asset->model)
        return extended(json_pack("{s:s}", "shape", document_shape_name(asset->shape)), keys);
    char *absolute = realpath(asset->model, NULL);
    keys = extended(json_pack("{s:s}", "model", absolute ? absolute : asset->model), keys);
    free(absolute);
    return keys;
}

json_t *transcribe_sockets(const document_socket *sockets, size_t count) {
    json_t *list = json_array();
    for (const document_socket *socket = sockets; socket && socket < sockets + count; socket++)
        json_array_append_new(list, json_pack("{s:s*,s:o,s:o}", "name", socket->name, "translation",
                                              value_of_vec3(socket->position), "rotation",
                                              value_of_quat(socket->rotation)));
    return list;
}

static json_t *edit_keys(const document *doc, node_order *order, const session_event *e) {
    switch (e->kind) {
    case SESSION_SET_TRANSFORM:
        return words_of_transform(e->transform);
    case SESSION_SET_WIDGET:
        return json_pack("{s:o}", "widget", words_of_widget(e->widget));
    case SESSION_SET_NAME:
        return json_pack("{s:s}", "rename", e->text ? e->text : "");
    case SESSION_SET_HIDDEN:
        return json_pack("{s:b}", "hidden", e->flag);
    case SESSION_SET_SNAP_TARGET:
        return json_pack("{s:b}", "snap_target", e->flag);
    case SESSION_SET_LOCKED:
        return json_pack("{s:b}", "locked", e->flag);
    case SESSION_SET_SIDES:
        return json_pack("{s:s}", "sides", word_of(&words_sides, e->choice));
    case SESSION_SET_ALIGNMENT:
        return json_pack("{s:s}", "alignment", word_of(&words_alignment, e->choice));
    case SESSION_SET_SOCKETS:
        return json_pack("{s:o}", "sockets", transcribe_sockets(e->sockets, e->count));
    case SESSION_SET_PROXY:
        return json_pack("{s:o}", "proxy", node_order_reference(order, doc, e->other));
    case SESSION_SET_GRID_SPACING:
        return json_pack("{s:o}", "grid", value_of_vec3(e->spacing));
    default:
        return NULL;
    }
}

static const char *tool_name(uint32_t tool) {
    return tool < SESSION_TOOL_COUNT ? session_tools[tool].name : NULL;
}

static json_t *begin_step(session_drag drag) {
    return json_pack("{s:s,s:s,s:s,s:s,s:b,s:o*}", "do", "begin", "op",
                     word_of(&words_operation, drag.operation), "constraint",
                     word_of(&words_constraint, drag.constraint), "space", word_of(&words_space, drag.space),
                     "locked", drag.locked, "grip", words_of_grip(drag));
}

/* Null would leave the key out, which is a malformed step rather than a refused one. */
static json_t *needed_node(const document *doc, node_order *order, document_node node) {
    return node ? node_order_reference(order, doc, node) : json_integer(-1);
}

/* Takes `step`. */
static json_t *with_pattern(json_t *step, document_grid_pattern pattern) {
    return extended(step, json_pack("{s:s?,s:o*}", "kind", detent_grid_kind_name(pattern.kind), "sectors",
                                    pattern.sectors ? json_integer(pattern.sectors) : NULL));
}

static json_t *scene_step(const document *doc, node_order *order, const session_event *e) {
    switch (e->kind) {
    case SESSION_SELECT:
        return select_step(doc, order, e->nodes, e->count);
    case SESSION_TOGGLE_SELECTED:
        return step_of("toggle", "name", needed_node(doc, order, e->node));
    case SESSION_REPARENT:
        return step_of("reparent", "parent", node_order_reference(order, doc, e->node));
    case SESSION_ADD_ASSET:
        return transcribe_step("add", transcribe_asset(doc, order, e->asset));
    case SESSION_ADD_WIDGET:
        return transcribe_step("add", json_pack("{s:s*,s:o,s:o}", "name", e->text, "parent",
                                                node_order_reference(order, doc, e->node), "widget",
                                                words_of_widget(e->widget)));
    case SESSION_ADD_GRID:
        return extended(json_pack("{s:s,s:s*,s:o,s:b}", "do", "grid", "name", e->text, "spacing",
                                  value_of_vec3(e->spacing), "undoable", e->choice != 0),
                        with_pattern(words_of_transform(e->transform), e->pattern));
    case SESSION_SET_GRID_PATTERN:
        return with_pattern(json_pack("{s:s}", "do", "active_grid"), e->pattern);
    case SESSION_ACTIVATE_GRID:
        return step_of("active_grid", "name", node_order_reference(order, doc, e->node));
    case SESSION_RESPACE_GRID:
        return step_of("active_grid", "respace", value_of_number(e->number));
    case SESSION_OFFSET_GRID:
        return step_of("active_grid", "offset", value_of_number(e->number));
    default:
        return extended(step_of("edit", "name", needed_node(doc, order, e->node)), edit_keys(doc, order, e));
    }
}

static const char *const bare_steps[SESSION_EVENT_KIND_COUNT] = {
    [SESSION_PRESS] = "press",   [SESSION_RELEASE] = "release",  [SESSION_COMMIT] = "commit",
    [SESSION_CANCEL] = "cancel", [SESSION_MERGE_EDIT] = "merge",
};

static const char *const actions[SESSION_EVENT_KIND_COUNT] = {
    [SESSION_UNDO] = "undo",           [SESSION_REDO] = "redo",          [SESSION_DELETE] = "delete",
    [SESSION_DUPLICATE] = "duplicate", [SESSION_DROP_TO_FLOOR] = "drop",
};

json_t *transcribe_event(const session *s, node_order *order, const session_event *e) {
    if (bare_steps[e->kind])
        return transcribe_step(bare_steps[e->kind], json_object());
    if (actions[e->kind] || e->kind == SESSION_PERFORM)
        return step_of("action", "action", json_string(actions[e->kind] ? actions[e->kind] : e->text));
    switch (e->kind) {
    case SESSION_KEY:
        return step_of("key", "key", value_of_chord(e->chord));
    case SESSION_ACQUIRE:
        return e->flag ? step_of("acquire", "pointer", value_of_vec2(e->pixel))
                       : transcribe_step("acquire", json_object());
    case SESSION_RUN:
        return transcribe_command(session_document(s), order, e->command);
    case SESSION_SET_CLIPBOARD:
        return step_of("clipboard", "text", json_string(e->text));
    case SESSION_BEGIN:
        return begin_step(e->drag);
    case SESSION_BEGIN_EXTRUDE:
        return step_of("extrude", "locked", json_boolean(e->flag));
    case SESSION_USE_TOOL:
        return extended(step_of("tool", "tool", json_string(tool_name(e->choice))),
                        transcribe_asset(session_document(s), order, e->asset));
    default:
        return scene_step(session_document(s), order, e);
    }
}

/* An action that does not apply does nothing, so a call that stands for one has no step then either. */
bool transcribe_has_step(const session *s, const session_event *event) {
    switch (event->kind) {
    case SESSION_REFRESH:
    case SESSION_SET_VIEW:
    case SESSION_SET_CANVAS:
    case SESSION_POINTER_TO:
    case SESSION_POINTER_BY:
    case SESSION_HOLD:
    case SESSION_BIND:
    case SESSION_SET_STROKE_SPACING:
    case SESSION_SET_GIZMO:
    case SESSION_SET_RULES:
    case SESSION_CHECK_LEVEL:
    case SESSION_SAVE:
    case SESSION_REPLACE_DOCUMENT:
        return false;
    case SESSION_RUN:
        return event->command->kind != COMMAND_SAVE_PIECE;
    case SESSION_PERFORM:
        return !session_is_host_action(s, event->text);
    default:
        return !actions[event->kind] ||
               (!session_busy(s) && session_find_action(s, actions[event->kind]).applies);
    }
}
