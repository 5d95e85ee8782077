/* The view, the selection, the gizmo and the drags that begin on them. */
#include "bridge.h"

#include <stdlib.h>

typedef struct item_pose {
    detent_mat4 parent, matrix;
    detent_transform transform;
} item_pose;

static detent_drag_item *items;
static detent_object *objects;
static item_pose *poses;
static detent_drag_desc drag = {.size = sizeof drag, .view = &bridge.view};
static detent_gizmo gizmo = {.size = sizeof gizmo, .drag = &drag};
static detent_button button = {.size = sizeof button};

void bridge_view_set(detent_depth depth, double width, double height) {
    bridge.view = DETENT_DESC(detent_view, .depth = depth, .view = take_matrix(0),
                              .projection = take_matrix(16), .width = width, .height = height);
}

detent_result bridge_selection_resize(size_t count) {
    if (count == drag.item_count)
        return DETENT_OK;
    free(items);
    free(objects);
    free(poses);
    drag.items = items = calloc(count + 1, sizeof *items);
    objects = calloc(count + 1, sizeof *objects);
    poses = calloc(count + 1, sizeof *poses);
    bool room = items && objects && poses;
    drag.item_count = room ? count : 0;
    return room ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY;
}

void bridge_selection_set(size_t index, detent_object object, bool is_matrix, bool carried,
                          detent_alignment alignment) {
    item_pose *pose = &poses[index];
    *pose = (item_pose){take_matrix(0), take_matrix(16), take_transform(16)};
    objects[index] = object;
    items[index] = DETENT_DESC(detent_drag_item, .object = object, .parent = &pose->parent,
                               .matrix = is_matrix ? &pose->matrix : NULL,
                               .transform = is_matrix ? NULL : &pose->transform, .carried = carried,
                               .alignment = alignment);
}

void bridge_gizmo_set(uint32_t handles, detent_space space, double length, double x, double y) {
    gizmo.handles = handles;
    gizmo.length = length;
    drag.space = space;
    drag.pointer = (detent_vec2){x, y};
}

/* To the library no handles means the default ones; here it means that all are hidden. */
static detent_gizmo shown_gizmo(void) {
    static const detent_drag_desc nothing = {.size = sizeof nothing, .view = &bridge.view};
    return gizmo.handles ? gizmo : DETENT_DESC(detent_gizmo, .drag = &nothing);
}

detent_handle bridge_gizmo_hover(void) {
    detent_gizmo shown = shown_gizmo();
    detent_handle handle;
    return detent_gizmo_hover(bridge.context, &shown, &handle) == DETENT_OK ? handle : DETENT_HANDLE_NONE;
}

detent_handle bridge_gizmo_press(void) {
    detent_gizmo shown = shown_gizmo();
    detent_handle handle;
    return detent_gizmo_press(bridge.context, &shown, &handle) == DETENT_OK ? handle : DETENT_HANDLE_NONE;
}

size_t bridge_overlay_fill(void) {
    detent_gizmo shown = shown_gizmo();
    bool filled = detent_overlay_gizmo(bridge.overlay, bridge.context, &shown) == DETENT_OK;
    return filled ? detent_overlay_count(bridge.overlay) : 0;
}

static detent_object surface_under(const detent_ray *ray, const detent_filter *filter) {
    detent_ray_hit hit = DETENT_INIT(detent_ray_hit);
    bool cast = detent_ray_closest(bridge.scene, bridge.scratch, ray, filter, &hit) == DETENT_OK;
    return cast ? hit.object : (detent_object){0};
}

bool bridge_selection_is_under(double x, double y) {
    detent_ray ray;
    if (!drag.item_count || detent_view_ray(&bridge.view, (detent_vec2){x, y}, &ray) != DETENT_OK)
        return false;
    detent_object own =
        surface_under(&ray, &DETENT_DESC(detent_filter, .only = objects, .only_count = drag.item_count));
    return own.id && own.id == surface_under(&ray, NULL).id;
}

detent_result bridge_drag_begin(detent_operation operation, bool locked) {
    detent_drag_desc desc = drag;
    desc.operation = operation;
    desc.locked = locked;
    return detent_drag_begin(bridge.context, &desc);
}

detent_result bridge_drag_update(double x, double y) {
    bool still = button.state == DETENT_BUTTON_PRESSED;
    return detent_drag_update(bridge.context, still ? button.pressed_at : (detent_vec2){x, y});
}

detent_button_event bridge_button_feed(bool down, double x, double y) {
    detent_button_event event = DETENT_BUTTON_NOTHING;
    detent_button_feed(&button, bridge.context, down, (detent_vec2){x, y}, &event);
    return event;
}

void bridge_button_set(detent_button_state state) {
    button.state = state;
}
