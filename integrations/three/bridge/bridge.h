/*
 * What JavaScript calls in place of the library's functions that take structs, so that it knows no layout.
 * Each DetentControls has its own instance of the module, and so its own `bridge`. Whatever is more than a
 * few scalars passes through `bridge.numbers`, in the order given here; src/engine.ts is the other side.
 */
#ifndef BRIDGE_H
#define BRIDGE_H

#include "detent/detent.h"

#include <string.h>

#define BRIDGE __attribute__((visibility("default")))

#define TRY(call) \
    do { \
        detent_result tried = (call); \
        if (tried != DETENT_OK) \
            return tried; \
    } while (0)

typedef struct bridge_state {
    detent_scene *scene;
    detent_scratch *scratch;
    detent_context *context;
    detent_overlay *overlay;
    detent_view view;
    double numbers[64];
} bridge_state;

extern bridge_state bridge;

/* Puts its arguments at the start of the numbers. */
#define LEAVE(...) memcpy(bridge.numbers, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))

/* A string passes as its address. */
static inline double address(const char *text) {
    return (double)(uintptr_t)text;
}

detent_mat4 take_matrix(size_t first);
detent_transform take_transform(size_t first);

/* scene.c. A new handle is left in the first eight bytes of the numbers. */
BRIDGE detent_result bridge_start(void);
BRIDGE double *bridge_numbers(void);
BRIDGE detent_scene *bridge_scene(void);
BRIDGE detent_context *bridge_context(void);
/* The mesh takes over `block`, from malloc, which starts with the positions; also if this fails. */
BRIDGE detent_result bridge_mesh_add(detent_topology topology, void *block, size_t vertex_count,
                                     size_t stride, const void *indices, size_t index_count,
                                     size_t index_size);
BRIDGE detent_result bridge_object_add(detent_object parent, uint32_t host_id);
BRIDGE detent_result bridge_instances_set(detent_object object, const float *matrices, size_t count);
/* Numbers: the matrix. */
BRIDGE detent_result bridge_instance_move(detent_object object, size_t index);
/* Each socket has a position and a rotation in `poses`, and one of the strings that follow on in `names`. */
BRIDGE detent_result bridge_sockets_set(detent_object object, const double *poses, const char *names,
                                        size_t count);

/* settings.c */
BRIDGE detent_settings *bridge_settings(void);
/* Leaves type, name, label, help, group, unit, min, max, derived, the count of choices, and the choices. */
BRIDGE detent_result bridge_setting_describe(size_t index);
BRIDGE detent_result bridge_setting_set_vec3(const char *name, double x, double y, double z);
/* Numbers: a transform, then the spacing. Without `wanted`, the ground is the grid again. */
BRIDGE detent_result bridge_grid_set(bool wanted);
BRIDGE detent_result bridge_key_bind(const char *action, const char *chord);
/* Leaves the action. */
BRIDGE detent_result bridge_key_press(const char *key, uint32_t modifiers);

/* gesture.c. Numbers: the view matrix and the projection. */
BRIDGE void bridge_view_set(detent_depth depth, double width, double height);
BRIDGE detent_result bridge_selection_resize(size_t count);
/* Numbers: the parent's world matrix, then a matrix or a transform. */
BRIDGE void bridge_selection_set(size_t index, detent_object object, bool is_matrix, bool carried,
                                 detent_alignment alignment);
BRIDGE void bridge_gizmo_set(uint32_t handles, detent_space space, double length, double x, double y);
/* These three give DETENT_HANDLE_NONE, or false, for a view or a pose that cannot be used. */
BRIDGE detent_handle bridge_gizmo_hover(void);
BRIDGE detent_handle bridge_gizmo_press(void);
BRIDGE bool bridge_selection_is_under(double x, double y);
BRIDGE detent_result bridge_drag_begin(detent_operation operation, bool locked);
BRIDGE detent_result bridge_drag_update(double x, double y);
BRIDGE detent_button_event bridge_button_feed(bool down, double x, double y);
BRIDGE void bridge_button_set(detent_button_state state);
/* Returns the count of shapes. */
BRIDGE size_t bridge_overlay_fill(void);

/* report.c. Leaves kind, role, colour (4), width, points (6) and text. */
BRIDGE void bridge_shape_read(size_t index);
/* Both leave whether there is a change, or a piece; then a transform and a matrix. */
BRIDGE detent_result bridge_pose_read(size_t index);
BRIDGE detent_result bridge_stroke_next(void);
/* Leaves element, picking_base, translation (3), angle and factor. */
BRIDGE detent_result bridge_status_read(void);
/* Each fills the list of candidates, which bridge_candidate_read() reads. The probe takes the base's numbers.
 */
BRIDGE detent_result bridge_probe(double x, double y, const detent_object *ignore, size_t ignore_count);
BRIDGE detent_result bridge_drag_hit(void);
BRIDGE detent_result bridge_drag_explain(void);
/* Leaves element, verdict, host id, instance or -1, distance, point (3), normal (3) and a socket's name. */
BRIDGE bool bridge_candidate_read(size_t index);

#endif
