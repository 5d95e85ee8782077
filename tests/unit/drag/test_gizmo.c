#include "support/pane.h"
#include "support/random.h"

static const uint32_t every_handle = DETENT_HANDLES_MOVE | DETENT_HANDLES_ROTATE | DETENT_HANDLES_SCALE;

static void handles_are_where_they_are_expected(void **state) {
    static const struct {
        detent_operation operation;
        detent_vec2 pointer;
        detent_handle handle;
        detent_constraint constraint;
    } cases[] = {
        {DETENT_MOVE, {560, 403}, DETENT_HANDLE_MOVE_X, DETENT_AXIS_X},
        {DETENT_MOVE, {500, 310}, DETENT_HANDLE_MOVE_Y, DETENT_AXIS_Y},
        {DETENT_MOVE, {536, 364}, DETENT_HANDLE_MOVE_XY, DETENT_PLANE_XY},
        {DETENT_MOVE, {503, 402}, DETENT_HANDLE_MOVE_FREE, DETENT_FREE},
        {DETENT_ROTATE, {562, 338}, DETENT_HANDLE_ROTATE_Z, DETENT_AXIS_Z},
        {DETENT_ROTATE, {500, 440}, DETENT_HANDLE_ROTATE_X, DETENT_AXIS_X},
        {DETENT_ROTATE, {460, 400}, DETENT_HANDLE_ROTATE_Y, DETENT_AXIS_Y},
        {DETENT_ROTATE, {425, 475}, DETENT_HANDLE_ROTATE_VIEW, DETENT_FREE},
        {DETENT_SCALE, {590, 400}, DETENT_HANDLE_SCALE_X, DETENT_AXIS_X},
        {DETENT_SCALE, {533, 367}, DETENT_HANDLE_SCALE_XY, DETENT_PLANE_XY},
        {DETENT_SCALE, {389, 400}, DETENT_HANDLE_SCALE_ALL, DETENT_FREE},
    };
    test_pane *pane = *state;
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        pane->drag.operation = cases[i].operation;
        assert_int_equal(pane_hover(pane, cases[i].pointer), cases[i].handle);
        assert_int_equal(pane_press(pane, cases[i].pointer), cases[i].handle);
        assert_int_equal(pane_status(pane).operation, cases[i].operation);
        assert_int_equal(pane_status(pane).constraint, cases[i].constraint);
        assert_ok(detent_drag_cancel(pane->context));
    }
    assert_int_equal(pane_press(pane, dt_vec2(700, 700)), DETENT_HANDLE_NONE);
    assert_false(detent_context_busy(pane->context));
}

static void every_handle_of_a_full_gizmo_can_be_reached(void **state) {
    test_pane *pane = *state;
    pane_look(pane, (detent_camera){.eye = {5, 4, 7}});
    const uint32_t wedges = DETENT_HANDLE_SCALE_YZ | DETENT_HANDLE_SCALE_XZ | DETENT_HANDLE_SCALE_XY;
    const uint32_t sets[] = {every_handle, DETENT_HANDLES_SCALE,
                             DETENT_HANDLE_MOVE_Y | DETENT_HANDLE_ROTATE_X};
    for (size_t i = 0; i < DT_COUNT(sets); i++) {
        uint32_t found = 0;
        pane->gizmo.handles = sets[i];
        for (int y = 340; y < 520; y += 8) {
            for (int x = 340; x < 660; x += 8) {
                found |= (uint32_t)pane_hover(pane, dt_vec2(x, y));
            }
        }
        found |= (uint32_t)pane_hover(pane, dt_vec2(500, 295));
        assert_int_equal(found, sets[i] == every_handle ? every_handle & ~wedges : sets[i]);
    }
}

static double arrow_pixels(test_pane *pane) {
    pane->gizmo.handles = DETENT_HANDLE_MOVE_X;
    pane_draw(pane);
    return overlay_bounds(pane->overlay, DETENT_ROLE_AXIS_X).max.x - pane_pixel(pane, pane->point).x;
}

static void its_size_on_screen_follows_only_length_and_ui_scale(void **state) {
    test_pane *pane = *state;
    assert_near(arrow_pixels(pane), 96, 1e-3);
    pane_look(pane, (detent_camera){.eye = {0, 0, 0.2}});
    assert_near(arrow_pixels(pane), 96, 1e-3);
    pane_look(pane, (detent_camera){.eye = {0, 0, 1e5}, .fov_y = 10, .ui_scale = 2});
    assert_near(arrow_pixels(pane), 192, 1e-3);
    assert_int_equal(pane_hover(pane, dt_vec2(620, 412)), DETENT_HANDLE_MOVE_X);
    assert_int_equal(pane_hover(pane, dt_vec2(620, 416)), DETENT_HANDLE_NONE);
    pane->gizmo.length = 50;
    assert_near(arrow_pixels(pane), 100, 1e-3);
}

static void an_arrow_points_along_its_axis_in_any_view(void **state) {
    test_pane *pane = *state;
    test_random random = {3};
    detent_quat frame;
    pane->drag.frame = &frame;
    pane->gizmo.handles = DETENT_HANDLE_MOVE_Z;
    for (int round = 0; round < 300; round++) {
        detent_vec3 eye = dt_scale(dt_normalize(random_vec3(&random, -1, 1)), 9);
        pane_look(pane, (detent_camera){.eye = eye, .ortho_height = round % 2 ? 12 : 0});
        pane->view.clip_y_down = round % 3 == 0;
        pane->point = random_vec3(&random, -1.5, 1.5);
        frame = random_rotation(&random);
        detent_vec3 axis = detent__quat_rotate(frame, dt_axis(2));
        detent_vec2 center = pane_pixel(pane, pane->point);
        detent_vec2 along = dt_sub2(pane_pixel(pane, dt_add(pane->point, axis)), center);
        detent_vec2 step = dt_scale2(along, 40 / dt_length2(along));
        if (dt_length(dt_cross(axis, dt_normalize(eye))) > 0.7) {
            assert_int_equal(pane_hover(pane, dt_add2(center, step)), DETENT_HANDLE_MOVE_Z);
            assert_int_equal(pane_hover(pane, dt_sub2(center, step)), DETENT_HANDLE_NONE);
        }
    }
}

static int greatest_alpha(const detent_overlay *overlay) {
    int alpha = 0;
    for (size_t i = 0; i < detent_overlay_count(overlay); i++) {
        int own = detent_overlay_shapes(overlay)[i].color[3];
        alpha = own > alpha ? own : alpha;
    }
    return alpha;
}

static void handles_fade_end_on_and_edge_on(void **state) {
    const detent_handle handles[] = {DETENT_HANDLE_MOVE_Z, DETENT_HANDLE_SCALE_Z, DETENT_HANDLE_MOVE_YZ};
    test_pane *pane = *state;
    for (size_t i = 0; i < DT_COUNT(handles); i++) {
        pane->gizmo.handles = handles[i];
        pane->drag.pointer = dt_vec2(-1, -1);
        int alphas[3];
        for (int turn = 2; turn >= 0; turn--) {
            pane_look(pane, (detent_camera){.eye = {2.0 * turn, 0, 10}});
            pane_draw(pane);
            alphas[turn] = greatest_alpha(pane->overlay);
        }
        assert_true(alphas[0] == 0 && alphas[1] > 60 && alphas[1] < 200 && alphas[2] == 255);
        assert_int_equal(pane_hover(pane, dt_vec2(500, 400)), DETENT_HANDLE_NONE);
        assert_int_equal(pane_hover(pane, dt_vec2(500, 364)), DETENT_HANDLE_NONE);
    }
}

static void there_is_none_behind_the_camera_or_without_a_selection(void **state) {
    test_pane *pane = *state;
    pane_look(pane, (detent_camera){.eye = {0, 0, 10}});
    pane->gizmo.handles = every_handle;
    pane->point.z = 20;
    assert_int_equal(pane_press(pane, dt_vec2(500, 400)), DETENT_HANDLE_NONE);
    pane_draw(pane);
    assert_int_equal(detent_overlay_count(pane->overlay), 0);
    pane->point.z = 0;
    assert_int_equal(pane_hover(pane, dt_vec2(500, 400)), DETENT_HANDLE_MOVE_FREE);
    pane->drag.point = NULL;
    assert_int_equal(pane_press(pane, dt_vec2(500, 400)), DETENT_HANDLE_NONE);
}

static void a_handle_outside_the_viewport_is_not_grabbed(void **state) {
    test_pane *pane = *state;
    pane->point.x = 4.7;
    assert_int_equal(pane_hover(pane, dt_vec2(998, 400)), DETENT_HANDLE_MOVE_X);
    assert_int_equal(pane_hover(pane, dt_vec2(1010, 400)), DETENT_HANDLE_NONE);
}

static void the_hovered_handle_is_highlighted(void **state) {
    test_pane *pane = *state;
    pane_draw(pane);
    assert_int_equal(overlay_count_role(pane->overlay, DETENT_ROLE_HIGHLIGHT), 0);
    detent_box arrow = overlay_bounds(pane->overlay, DETENT_ROLE_AXIS_X);
    pane->drag.pointer = dt_vec2(560, 400);
    pane_draw(pane);
    assert_int_equal(overlay_count_role(pane->overlay, DETENT_ROLE_AXIS_X), 0);
    assert_near3(overlay_bounds(pane->overlay, DETENT_ROLE_HIGHLIGHT).max, arrow.max, 0);
}

static void the_pane_where_a_drag_began_owns_it(void **state) {
    test_pane *pane = *state;
    pane->drag.pane = 1;
    assert_int_equal(pane_press(pane, dt_vec2(560, 400)), DETENT_HANDLE_MOVE_X);
    assert_ok(detent_drag_update(pane->context, dt_vec2(710, 100)));
    assert_int_equal(pane_hover(pane, dt_vec2(710, 100)), DETENT_HANDLE_MOVE_X);
    pane_draw(pane);
    assert_near(overlay_bounds(pane->overlay, DETENT_ROLE_HIGHLIGHT).max.x, 650 + 96, 1e-3);
    assert_string_equal(overlay_text(pane->overlay), "X 1.5");

    pane->drag.pane = 2;
    assert_int_equal(pane_hover(pane, dt_vec2(650, 400)), DETENT_HANDLE_NONE);
    assert_int_equal(detent_gizmo_press(pane->context, &pane->gizmo, NULL), DETENT_ERROR_BUSY);
    pane_draw(pane);
    assert_int_equal(overlay_count_role(pane->overlay, DETENT_ROLE_HIGHLIGHT), 0);
    assert_int_equal(overlay_count_role(pane->overlay, DETENT_ROLE_AXIS_X), 1);
    assert_string_equal(overlay_text(pane->overlay), "");
    assert_int_equal(pane_status(pane).pane, 1);
}

static void a_drag_by_the_body_holds_no_handle(void **state) {
    test_pane *pane = *state;
    pane->drag.pointer = dt_vec2(450, 450);
    assert_ok(detent_drag_begin(pane->context, &pane->drag));
    assert_int_equal(pane_hover(pane, dt_vec2(500, 400)), DETENT_HANDLE_NONE);
    assert_ok(detent_drag_cancel(pane->context));
    pane_press(pane, dt_vec2(490, 408));
    assert_int_equal(pane_hover(pane, dt_vec2(0, 0)), DETENT_HANDLE_MOVE_FREE);
}

static void assert_refused(test_pane *pane, detent_gizmo gizmo, detent_result expected) {
    detent_handle handle = DETENT_HANDLE_SCALE_Y;
    size_t shapes = detent_overlay_count(pane->overlay);
    assert_int_equal(detent_gizmo_hover(pane->context, &gizmo, &handle), expected);
    assert_int_equal(detent_gizmo_press(pane->context, &gizmo, &handle), expected);
    assert_int_equal(detent_overlay_gizmo(pane->overlay, pane->context, &gizmo), expected);
    assert_int_equal(handle, DETENT_HANDLE_SCALE_Y);
    assert_int_equal(detent_overlay_count(pane->overlay), shapes);
}

static void misuse_is_refused_and_changes_nothing(void **state) {
    test_pane *pane = *state;
    const detent_drag_desc *drag = &pane->drag;
    pane_draw(pane);
    assert_refused(pane, (detent_gizmo){.drag = drag}, DETENT_ERROR_STRUCT_SIZE);
    assert_refused(pane, DETENT_INIT(detent_gizmo), DETENT_ERROR_NULL);
    assert_refused(pane, DETENT_DESC(detent_gizmo, .drag = drag, .length = NAN), DETENT_ERROR_NOT_FINITE);
    assert_refused(pane, DETENT_DESC(detent_gizmo, .drag = drag, .length = -1), DETENT_ERROR_VALUE);
    assert_refused(pane, DETENT_DESC(detent_gizmo, .drag = drag, .handles = 1 << 19), DETENT_ERROR_VALUE);
    assert_int_equal(detent_gizmo_hover(pane->context, &pane->gizmo, NULL), DETENT_ERROR_NULL);
    assert_int_equal(detent_gizmo_press(NULL, &pane->gizmo, NULL), DETENT_ERROR_NULL);
    assert_int_equal(detent_overlay_gizmo(NULL, pane->context, &pane->gizmo), DETENT_ERROR_NULL);
    pane->point.y = INFINITY;
    assert_refused(pane, pane->gizmo, DETENT_ERROR_NOT_FINITE);
    pane->view.height = 0;
    assert_refused(pane, pane->gizmo, DETENT_ERROR_VIEWPORT);
}

static detent_outline outline_of(test_pane *pane, detent_handle handle) {
    detent_outline outline = DETENT_INIT(detent_outline);
    assert_ok(detent_gizmo_outline(pane->context, &pane->gizmo, handle, &outline));
    return outline;
}

static void an_outline_is_where_its_handle_is_grabbed(void **state) {
    test_pane *pane = *state;
    pane_look(pane, (detent_camera){.eye = {-5, 4, 7}});
    detent_outline plain = outline_of(pane, DETENT_HANDLE_MOVE_X);
    pane->gizmo.flipping_handles = DETENT_HANDLES_MOVE;
    detent_outline flipped = outline_of(pane, DETENT_HANDLE_MOVE_X);
    assert_true(flipped.flipped && !plain.flipped && !outline_of(pane, DETENT_HANDLE_MOVE_Y).flipped);
    assert_near(plain.path[1].x - 500, 500 - flipped.path[1].x, 1e-9);
    assert_int_equal(outline_of(pane, DETENT_HANDLE_ROTATE_X).path_count, 0);
    assert_int_equal(pane_press(pane, flipped.path[1]), DETENT_HANDLE_MOVE_X);
    assert_int_equal(outline_of(pane, DETENT_HANDLE_MOVE_X).path_count, 2);
    assert_int_equal(outline_of(pane, DETENT_HANDLE_MOVE_Y).path_count, 0);
    assert_int_equal(detent_gizmo_outline(pane->context, &pane->gizmo, DETENT_HANDLES_MOVE, &plain),
                     DETENT_ERROR_VALUE);
}

static void local_handles_follow_the_object_in_world_space(void **state) {
    test_pane *pane = *state;
    const detent_transform turned = {{0, 0, 0}, {0, 0, 1, 1}, {1, 1, 1}};
    detent_drag_item item = DETENT_DESC(detent_drag_item, .transform = &turned);
    pane->drag.object_count = 0;
    pane->drag.items = &item;
    pane->drag.item_count = 1;
    pane->gizmo.handles = DETENT_HANDLE_MOVE_X | DETENT_HANDLE_SCALE_X;
    pane->gizmo.local_handles = DETENT_HANDLES_SCALE;
    assert_int_equal(pane_hover(pane, dt_vec2(612, 400)), DETENT_HANDLE_MOVE_X);
    assert_int_equal(pane_press(pane, dt_vec2(500, 335)), DETENT_HANDLE_SCALE_X);
    assert_int_equal(pane_status(pane).space, DETENT_LOCAL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        pane_test(handles_are_where_they_are_expected),
        pane_test(every_handle_of_a_full_gizmo_can_be_reached),
        pane_test(its_size_on_screen_follows_only_length_and_ui_scale),
        pane_test(an_arrow_points_along_its_axis_in_any_view),
        pane_test(handles_fade_end_on_and_edge_on),
        pane_test(there_is_none_behind_the_camera_or_without_a_selection),
        pane_test(a_handle_outside_the_viewport_is_not_grabbed),
        pane_test(the_hovered_handle_is_highlighted),
        pane_test(the_pane_where_a_drag_began_owns_it),
        pane_test(a_drag_by_the_body_holds_no_handle),
        pane_test(an_outline_is_where_its_handle_is_grabbed),
        pane_test(local_handles_follow_the_object_in_world_space),
        pane_test(misuse_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
