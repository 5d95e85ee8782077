#include "state_dump.h"

#include "base/vector.h"
#include "hints.h"
#include "session/spots.h"
#include "ui/ui.h"

#include <math.h>

static json_t *json_of_rect(pixel_rect rect) {
    return json_pack("[iiii]", rect.x, rect.y, rect.width, rect.height);
}

static json_t *json_of_vec2(detent_vec2 v) {
    return json_pack("[ff]", v.x, v.y);
}

static json_t *json_of_vec3(detent_vec3 v) {
    return json_pack("[fff]", v.x, v.y, v.z);
}

static json_t *json_of_matrix(detent_mat4 matrix) {
    json_t *list = json_array();
    for (int i = 0; i < 16; i++)
        (void)json_array_append_new(list, json_real(matrix.m[i]));
    return list;
}

/* The middle of the overlay's marker, in the window's pixels. */
static json_t *marker_of(editor *e, int pane) {
    const detent_overlay *overlay = editor_overlay(e, pane);
    const detent_shape *shapes = detent_overlay_shapes(overlay);
    detent_vec2 min = {INFINITY, INFINITY};
    detent_vec2 max = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < detent_overlay_count(overlay); i++) {
        int points = shapes[i].kind == DETENT_SHAPE_TRIANGLE ? 3 : 2;
        for (int k = 0; shapes[i].role == DETENT_ROLE_MARKER && k < points; k++) {
            min = (detent_vec2){fmin(min.x, shapes[i].points[k][0]), fmin(min.y, shapes[i].points[k][1])};
            max = (detent_vec2){fmax(max.x, shapes[i].points[k][0]), fmax(max.y, shapes[i].points[k][1])};
        }
    }
    pixel_rect rect = pane_rect(&e->panes, pane);
    return min.x > max.x
               ? NULL
               : json_of_vec2((detent_vec2){rect.x + (min.x + max.x) / 2, rect.y + (min.y + max.y) / 2});
}

static json_t *describe_pane(editor *e, int pane) {
    json_t *rect = json_of_rect(pane_rect(&e->panes, pane));
    if (pane == PANE_CANVAS) {
        session_canvas canvas = pane_canvas(&e->panes);
        return json_pack("{ss so so sf}", "name", pane_name(pane), "rect", rect, "origin",
                         json_of_vec2(canvas.origin), "zoom", canvas.zoom);
    }
    detent_view view = pane_view(&e->panes, pane);
    return json_pack("{ss so so so so?}", "name", pane_name(pane), "rect", rect, "view",
                     json_of_matrix(view.view), "projection", json_of_matrix(view.projection), "marker",
                     marker_of(e, pane));
}

static json_t *describe_panes(editor *e) {
    json_t *list = json_array();
    for (int pane = 0; pane < PANE_COUNT; pane++)
        if (pane_shown(&e->panes, pane))
            (void)json_array_append_new(list, describe_pane(e, pane));
    return list;
}

static json_t *describe_node(const editor *e, document_node node) {
    if (!node)
        return NULL;
    detent_transform t = document_transform(editor_document(e), node);
    return json_pack("{ss so s[ffff] so}", "name", editor_node_label(e, node), "translation",
                     json_of_vec3(t.translation), "rotation", t.rotation.x, t.rotation.y, t.rotation.z,
                     t.rotation.w, "scale", json_of_vec3(t.scale));
}

static json_t *describe_selection(const editor *e) {
    size_t count = 0;
    const document_node *nodes = session_selection(e->session, &count);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        (void)json_array_append_new(list, json_string(editor_node_label(e, nodes[i])));
    return list;
}

static json_t *describe_drag(const editor *e) {
    detent_drag_status drag = editor_drag(e);
    detent_hit hit = DETENT_INIT(detent_hit);
    if (!drag.busy || detent_drag_get_hit(session_context(e->session), &hit) != DETENT_OK)
        return NULL;
    return json_pack("{ss? so so sf sf sb sb}", "element", detent_element_name(drag.element), "point",
                     json_of_vec3(hit.element ? hit.point : drag.base), "translation",
                     json_of_vec3(drag.translation), "angle", drag.angle, "factor", drag.factor, "locked",
                     drag.locked, "provisional", hit.provisional);
}

static json_t *describe_elements(const detent_settings *settings) {
    json_t *list = json_array();
    for (size_t i = 0; detent_element_at(i) != DETENT_ELEMENT_NONE; i++)
        if (detent_settings_get_elements(settings) & detent_element_at(i))
            (void)json_array_append_new(list, json_string(detent_element_name(detent_element_at(i))));
    return list;
}

static json_t *describe_hints(const editor *e) {
    hints now = hints_now(e);
    json_t *list = json_array();
    for (size_t i = 0; i < now.count; i++)
        (void)json_array_append_new(list, json_sprintf("%s: %s", now.list[i].keys, now.list[i].meaning));
    return list;
}

/* Of controls with one name, the first counts. */
static void add_control(void *controls, const char *name, pixel_rect rect) {
    if (!json_object_get(controls, name))
        (void)json_object_set_new(controls, name, json_of_rect(rect));
}

static void put(json_t *state, const char *key, json_t *value) {
    (void)json_object_set_new(state, key, value ? value : json_null());
}

static void put_session(json_t *state, const editor *e) {
    detent_context *context = session_context(e->session);
    bool enabled = false;
    (void)detent_settings_get_bool(detent_context_settings(context), "enabled", &enabled);
    put(state, "busy", json_boolean(session_busy(e->session)));
    put(state, "modified", json_boolean(document_modified(editor_document(e))));
    put(state, "undo", json_integer((json_int_t)session_undo_count(e->session)));
    put(state, "enabled", json_boolean(enabled));
    put(state, "active", json_boolean(detent_context_active(context)));
    put(state, "elements", describe_elements(detent_context_settings(context)));
    put(state, "selection", describe_selection(e));
    put(state, "active_node", describe_node(e, session_active(e->session)));
    put(state, "preview", describe_node(e, session_preview(e->session)));
    put(state, "drag", describe_drag(e));
}

static void put_window(json_t *state, editor *e) {
    bool asking = e->dialog.kind != DIALOG_NONE;
    json_t *controls = json_object();
    ui_each_control(add_control, controls);
    put(state, "pointer", json_of_vec2(e->pointer.at));
    put(state, "session_pointer", json_of_vec2(session_pointer(e->session)));
    put(state, "ui_scale", json_real(e->panes.ui_scale));
    put(state, "message", json_string(e->message));
    put(state, "dialog", asking ? json_string(e->dialog.title) : NULL);
    put(state, "dialog_text", asking ? json_string(e->dialog.text) : NULL);
    session_ruler ruler = session_ruler_of(e->session);
    put(state, "ruler", ruler.end_count ? json_of_vec3(vec_sub(ruler.ends[1], ruler.ends[0])) : NULL);
    put(state, "pieces_shown", json_integer((json_int_t)e->shelf.shown.count));
    put(state, "pictures_pending", json_integer((json_int_t)e->pictures.pending));
    put(state, "hints", describe_hints(e));
    put(state, "panes", describe_panes(e));
    put(state, "controls", controls);
}

void state_dump(editor *e, bool idle) {
    json_t *state =
        json_pack("{sI sI sb sI}", "frame", (json_int_t)e->frames, "inputs", (json_int_t)e->inputs, "idle",
                  idle, "snap_bytes", (json_int_t)detent_scene_memory(document_scene(editor_document(e))));
    put_session(state, e);
    put_window(state, e);
    /* Not file_replace: waiting for the disk on every frame would slow the window that is being watched. */
    char draft[PATH_CAPACITY];
    (void)snprintf(draft, sizeof draft, "%s.new", e->options.state);
    if (json_dump_file(state, draft, JSON_COMPACT) != 0 || rename(draft, e->options.state) != 0)
        editor_warn(e, "%s cannot be written", e->options.state);
    json_decref(state);
}
