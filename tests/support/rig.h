/* A scene, a context and a view to play drags on. Every helper asserts that its calls succeed. */
#ifndef TEST_RIG_H
#define TEST_RIG_H

#include "base/math.h"
#include "support/check.h"

typedef struct rig {
    detent_scene *scene;
    detent_context *context;
    detent_settings *settings;
    detent_view view;
    detent_mesh cube; /* Side 1, centred. */
} rig;

/* The magnet is on. The view is rig_look_from() (4, 5, 9). `allocator` may be null. */
void rig_init(rig *r, const detent_allocator *allocator);
void rig_destroy(rig *r);

/* cmocka fixtures that keep a rig in the state. */
int rig_setup(void **state);
int rig_teardown(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

/* At the origin, in perspective, on 1200 by 800 pixels. */
void rig_look_from(rig *r, detent_vec3 eye);
/* Down -Z, orthographic: the origin is at (500, 500) and a unit is 50 pixels. */
void rig_look_front(rig *r);
detent_vec2 rig_pixel(const rig *r, detent_vec3 point);

detent_transform pose_at(double x, double y, double z);
detent_transform pose_turned(detent_transform pose, detent_vec3 axis, double degrees);
detent_transform pose_scaled(detent_transform pose, double x, double y, double z);

detent_object rig_child(rig *r, detent_object parent, detent_mesh mesh, detent_transform pose);
detent_object rig_cube(rig *r, detent_transform pose);
/* Two triangles over four corners in order. */
detent_object rig_quad(rig *r, const float corners[12]);
/* 40 by 40 at height 0. */
detent_object rig_floor(rig *r);
/* The plane x + y = 2, from x = -2 to 2 and z = -3 to 3. */
detent_object rig_ramp(rig *r);

void rig_elements(rig *r, uint32_t elements);
void rig_flag(rig *r, const char *name, bool value);
void rig_number(rig *r, const char *name, double value);
void rig_choice(rig *r, const char *name, const char *value);
void rig_grid(rig *r, double spacing, detent_transform pose);

/* Fills in the size and the view, begins, and applies the poses, as do all helpers that steer a drag. */
void rig_begin(rig *r, detent_drag_desc desc);
void rig_drag(rig *r, detent_operation operation, detent_constraint constraint, detent_object object,
              detent_vec3 pressed);
void rig_update(rig *r, detent_vec2 pixel);
void rig_point_at(rig *r, double x, double y, double z);
void rig_by(rig *r, double x, double y);
/* Presses chords that are set apart by spaces, and returns what the last one meant. */
detent_action rig_keys(rig *r, const char *chords);
void rig_cancel(rig *r);
bool rig_commit(rig *r);

detent_drag_status rig_status(const rig *r);
detent_pose rig_pose(const rig *r, size_t index);
/* The active object's proposed translation. */
detent_vec3 rig_translation(const rig *r);
/* One of the active object's proposed axes in the world, of unit length; 3 gives its origin. */
detent_vec3 rig_world_axis(const rig *r, int axis);

#define assert_at(r, x, y, z) assert_near3(rig_translation(r), dt_vec3(x, y, z), 1e-9)
#define assert_exactly_at(r, x, y, z) assert_near3(rig_translation(r), dt_vec3(x, y, z), 0)
#define assert_axis(r, axis, x, y, z) assert_near3(rig_world_axis(r, axis), dt_vec3(x, y, z), 1e-9)
#define assert_element(r, expected) assert_int_equal(rig_status(r).element, expected)

#define HALF_ROOT_2 0.70710678118654752

#endif
