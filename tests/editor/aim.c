#include "editor/aim.h"

#include <string.h>

typedef struct shown_pane {
    detent_vec2 corner;
    detent_view view;
} shown_pane;

static const json_t *pane_named(const char *name) {
    size_t index;
    json_t *pane;
    json_array_foreach(state_at("panes"), index, pane) {
        if (strcmp(json_string_value(json_object_get(pane, "name")), name) == 0)
            return pane;
    }
    fail_msg("no pane %s is shown", name);
    return NULL;
}

static shown_pane pane_of(const char *name) {
    const json_t *pane = pane_named(name);
    double rect[4];
    read_numbers(json_object_get(pane, "rect"), rect, 4);
    shown_pane shown = {{rect[0], rect[1]},
                        DETENT_DESC(detent_view, .width = rect[2], .height = rect[3],
                                    .ui_scale = json_number_value(state_at("ui_scale")))};
    read_numbers(json_object_get(pane, "view"), shown.view.view.m, 16);
    read_numbers(json_object_get(pane, "projection"), shown.view.projection.m, 16);
    return shown;
}

detent_vec2 ground_pixel(double x, double z) {
    return pixel_of(PERSPECTIVE, (detent_vec3){x, 0, z});
}

detent_vec2 pixel_beside(detent_vec2 pixel, double dx, double dy) {
    return (detent_vec2){pixel.x + dx, pixel.y + dy};
}

detent_vec2 pixel_of(const char *pane, detent_vec3 point) {
    shown_pane shown = pane_of(pane);
    detent_vec2 pixel;
    assert_ok(detent_view_project(&shown.view, point, &pixel, NULL));
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= shown.view.width || pixel.y >= shown.view.height)
        fail_msg("(%g, %g, %g) is outside the pane %s", point.x, point.y, point.z, pane);
    return pixel_beside(pixel, shown.corner.x, shown.corner.y);
}

double pixel_size_at(const char *pane, detent_vec3 point) {
    shown_pane shown = pane_of(pane);
    const double *m = shown.view.view.m;
    detent_vec3 right = {m[0] * 1e-3, m[4] * 1e-3, m[8] * 1e-3};
    return 1e-3 / (pixel_of(pane, vec_add(point, right)).x - pixel_of(pane, point).x);
}

static bool hovers(const detent_context *context, const detent_gizmo *gizmo, detent_handle wanted) {
    detent_handle found;
    assert_ok(detent_gizmo_hover(context, gizmo, &found));
    return found == wanted;
}

/* The share of a small cross around the pointer that is over the handle, in fifths. */
static int depth_in_handle(const detent_context *context, detent_drag_desc drag, detent_handle handle) {
    static const detent_vec2 cross[] = {{0, 0}, {3, 0}, {-3, 0}, {0, 3}, {0, -3}};
    detent_vec2 middle = drag.pointer;
    int depth = 0;
    for (; depth < 5; depth++) {
        drag.pointer = pixel_beside(middle, cross[depth].x, cross[depth].y);
        if (!hovers(context, &DETENT_DESC(detent_gizmo, .drag = &drag), handle))
            break;
    }
    return depth;
}

/* Of the pixels inside the handle, the one farthest from the pivot: there a pixel matters least. */
detent_vec2 handle_pixel(const char *pane, detent_handle handle, detent_vec3 pivot,
                         const detent_quat *frame) {
    shown_pane shown = pane_of(pane);
    detent_context *context;
    assert_ok(detent_context_create(NULL, &context));
    detent_operation operation = handle & DETENT_HANDLES_MOVE     ? DETENT_MOVE
                                 : handle & DETENT_HANDLES_ROTATE ? DETENT_ROTATE
                                                                  : DETENT_SCALE;
    detent_drag_desc drag = DETENT_DESC(detent_drag_desc, .operation = operation, .view = &shown.view,
                                        .point = &pivot, .frame = frame);
    detent_vec2 center = pixel_beside(pixel_of(pane, pivot), -shown.corner.x, -shown.corner.y);
    for (int radius = (int)(130 * shown.view.ui_scale); radius >= 0; radius -= 3) {
        for (int step = 0; step <= radius * 2; step++) {
            double angle = step * VEC_PI / (radius + 0.5);
            drag.pointer =
                (detent_vec2){round(center.x + radius * cos(angle)), round(center.y + radius * sin(angle))};
            if (depth_in_handle(context, drag, handle) < 5)
                continue;
            detent_context_destroy(context);
            return pixel_beside(drag.pointer, shown.corner.x, shown.corner.y);
        }
    }
    detent_context_destroy(context);
    fail_msg("handle %#x cannot be grabbed in the pane %s", handle, pane);
    return center;
}

detent_vec3 point_on_plane(const char *pane, detent_vec2 pixel, detent_vec3 origin, detent_vec3 normal) {
    shown_pane shown = pane_of(pane);
    detent_ray ray;
    detent_vec2 whole = {round(pixel.x) - shown.corner.x, round(pixel.y) - shown.corner.y};
    assert_ok(detent_view_ray(&shown.view, whole, &ray));
    double along = vec_dot(vec_sub(origin, ray.origin), normal) / vec_dot(ray.direction, normal);
    return vec_add(ray.origin, vec_scale(ray.direction, along));
}

detent_vec2 pixel_moved(const char *pane, detent_vec2 from, detent_vec3 origin, detent_vec3 normal,
                        detent_vec3 motion) {
    return pixel_of(pane, vec_add(point_on_plane(pane, from, origin, normal), motion));
}

detent_vec2 canvas_pixel(double x, double y) {
    const json_t *pane = pane_named("2D");
    double rect[4], origin[2], zoom = json_number_value(json_object_get(pane, "zoom"));
    read_numbers(json_object_get(pane, "rect"), rect, 4);
    read_numbers(json_object_get(pane, "origin"), origin, 2);
    return (detent_vec2){rect[0] + origin[0] + x * zoom, rect[1] + origin[1] + y * zoom};
}

detent_quat turn_about(detent_vec3 axis, double degrees) {
    detent_vec3 v = vec_scale(vec_normalize(axis), sin(degrees * VEC_PI / 360));
    return (detent_quat){v.x, v.y, v.z, cos(degrees * VEC_PI / 360)};
}

detent_vec3 turned(detent_quat rotation, detent_vec3 vector) {
    detent_vec3 axis = {rotation.x, rotation.y, rotation.z}, twice = vec_scale(vec_cross(axis, vector), 2);
    return vec_add(vec_add(vector, vec_scale(twice, rotation.w)), vec_cross(axis, twice));
}
