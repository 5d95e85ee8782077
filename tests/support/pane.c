#include "support/pane.h"

int pane_open(void **state) {
    test_pane *pane = test_calloc(1, sizeof *pane);
    assert_ok(detent_context_create(NULL, &pane->context));
    assert_ok(detent_overlay_create(NULL, &pane->overlay));
    pane->view = DETENT_INIT(detent_view);
    pane->drag =
        DETENT_DESC(detent_drag_desc, .view = &pane->view, .point = &pane->point, .pointer = {-1, -1});
    pane->gizmo = DETENT_DESC(detent_gizmo, .drag = &pane->drag);
    pane_look(pane, (detent_camera){.eye = {0, 0, 10}, .ortho_height = 8});
    *state = pane;
    return 0;
}

int pane_close(void **state) {
    test_pane *pane = *state;
    detent_overlay_destroy(pane->overlay);
    detent_context_destroy(pane->context);
    test_free(pane);
    return 0;
}

void pane_look(test_pane *pane, detent_camera camera) {
    camera.size = sizeof camera;
    if (camera.width == 0) {
        camera.width = 1000;
        camera.height = 800;
    }
    assert_ok(detent_view_from_camera(&camera, &pane->view));
}

detent_vec2 pane_pixel(const test_pane *pane, detent_vec3 point) {
    detent_vec2 pixel;
    assert_ok(detent_view_project(&pane->view, point, &pixel, NULL));
    return pixel;
}

detent_handle pane_hover(test_pane *pane, detent_vec2 pointer) {
    detent_handle handle = DETENT_HANDLE_NONE;
    pane->drag.pointer = pointer;
    assert_ok(detent_gizmo_hover(pane->context, &pane->gizmo, &handle));
    return handle;
}

detent_handle pane_press(test_pane *pane, detent_vec2 pointer) {
    detent_handle handle = DETENT_HANDLE_NONE;
    pane->drag.pointer = pointer;
    assert_ok(detent_gizmo_press(pane->context, &pane->gizmo, &handle));
    return handle;
}

detent_drag_status pane_status(const test_pane *pane) {
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    assert_ok(detent_drag_get_status(pane->context, &status));
    return status;
}

void pane_type(test_pane *pane, const char *keys) {
    for (; *keys; keys++) {
        assert_ok(detent_key_press(pane->context, (detent_chord){(uint32_t)*keys, 0}, NULL));
    }
}

void pane_snap_to(test_pane *pane, uint32_t elements) {
    assert_ok(detent_settings_set_bool(detent_context_settings(pane->context), "enabled", true));
    assert_ok(detent_settings_set_elements(detent_context_settings(pane->context), elements));
}

void pane_draw(test_pane *pane) {
    assert_ok(detent_overlay_gizmo(pane->overlay, pane->context, &pane->gizmo));
    overlay_assert_within(pane->overlay, pane->view.width, pane->view.height);
}

static int point_count(const detent_shape *shape) {
    return shape->kind == DETENT_SHAPE_TRIANGLE ? 3 : 2;
}

size_t overlay_count_role(const detent_overlay *overlay, detent_role role) {
    size_t count = 0;
    for (size_t i = 0; i < detent_overlay_count(overlay); i++) {
        count += detent_overlay_shapes(overlay)[i].role == role;
    }
    return count;
}

detent_box overlay_bounds(const detent_overlay *overlay, detent_role role) {
    detent_box box = dt_box_empty();
    for (size_t i = 0; i < detent_overlay_count(overlay); i++) {
        const detent_shape *shape = &detent_overlay_shapes(overlay)[i];
        for (int k = 0; k < point_count(shape) && shape->role == role; k++) {
            box = dt_box_with(box, dt_vec3(shape->points[k][0], shape->points[k][1], 0));
        }
    }
    return box;
}

const char *overlay_text(const detent_overlay *overlay) {
    for (size_t i = 0; i < detent_overlay_count(overlay); i++) {
        if (detent_overlay_shapes(overlay)[i].kind == DETENT_SHAPE_TEXT) {
            return detent_overlay_shapes(overlay)[i].text;
        }
    }
    return "";
}

void overlay_assert_within(const detent_overlay *overlay, double width, double height) {
    for (size_t i = 0; i < detent_overlay_count(overlay); i++) {
        const detent_shape *shape = &detent_overlay_shapes(overlay)[i];
        for (int k = 0; k < point_count(shape); k++) {
            assert_true(shape->points[k][0] >= 0 && shape->points[k][0] <= width);
            assert_true(shape->points[k][1] >= 0 && shape->points[k][1] <= height);
        }
    }
}
