/* A pane of 1000 by 800 with a gizmo on a bare point, and ways to look at its overlay. */
#ifndef TEST_PANE_H
#define TEST_PANE_H

#include "base/math.h"
#include "support/check.h"

typedef struct test_pane {
    detent_context *context;
    detent_overlay *overlay;
    detent_view view;
    detent_vec3 point;
    detent_drag_desc drag;
    detent_gizmo gizmo;
} test_pane;

/* cmocka's set-up and tear-down. The camera is orthographic, looks down -Z and has 100 pixels to a unit. */
int pane_open(void **state);
int pane_close(void **state);
#define pane_test(test) cmocka_unit_test_setup_teardown(test, pane_open, pane_close)

/* Fills in the camera's `size`, and the viewport if it has none. */
void pane_look(test_pane *pane, detent_camera camera);
detent_vec2 pane_pixel(const test_pane *pane, detent_vec3 point);
detent_handle pane_hover(test_pane *pane, detent_vec2 pointer);
detent_handle pane_press(test_pane *pane, detent_vec2 pointer);
detent_drag_status pane_status(const test_pane *pane);
/* Presses a key for each character. */
void pane_type(test_pane *pane, const char *keys);
/* Turns the magnet on, with these elements. */
void pane_snap_to(test_pane *pane, uint32_t elements);
void pane_draw(test_pane *pane);

size_t overlay_count_role(const detent_overlay *overlay, detent_role role);
/* The box around the shapes of one role, with z 0; empty if there are none. */
detent_box overlay_bounds(const detent_overlay *overlay, detent_role role);
/* The readout, or "". */
const char *overlay_text(const detent_overlay *overlay);
void overlay_assert_within(const detent_overlay *overlay, double width, double height);

#endif
