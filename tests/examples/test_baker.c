#include "bake.h"
#include "support/check.h"

enum {
    CRATE = 3,
    SAFE = 5
};

/* Drags the crate across the whole view with geometry snapping on, applying each pose, and then cancels. */
static int snap_everywhere(detent_scene *scene, detent_object crate) {
    detent_context *context = NULL;
    detent_view view = DETENT_INIT(detent_view);
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    assert_ok(detent_context_create(&DETENT_DESC(detent_context_desc, .scene = scene), &context));
    assert_ok(detent_view_from_camera(
        &DETENT_DESC(detent_camera, .eye = {6, 8, 9}, .target = {6, 0, 2}, .width = 800, .height = 500),
        &view));
    assert_ok(detent_settings_set_bool(detent_context_settings(context), "enabled", true));
    assert_ok(detent_settings_set_elements(
        detent_context_settings(context), DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_EDGE | DETENT_ELEMENT_FACE));
    assert_ok(detent_drag_begin(
        context, &DETENT_DESC(detent_drag_desc, .view = &view, .objects = &crate, .object_count = 1)));
    int elements = 0;
    for (int y = 0; y < 500; y += 20) {
        for (int x = 0; x < 800; x += 20) {
            assert_ok(detent_drag_update(context, (detent_vec2){x, y}));
            assert_ok(detent_drag_apply(context));
            assert_ok(detent_drag_get_status(context, &status));
            elements |= (int)status.element;
        }
    }
    assert_ok(detent_drag_cancel(context));
    assert_ok(detent_drag_apply(context));
    detent_context_destroy(context);
    return elements;
}

static void snapping_leaves_the_baked_table_unchanged(void **state) {
    (void)state;
    detent_scene *scene = NULL;
    detent_object objects[LEVEL_PIECES];
    visibility before;
    visibility after;
    assert_ok(detent_scene_create(NULL, &scene));
    assert_ok(level_build(scene, objects));
    assert_ok(bake(scene, objects, &before));
    assert_true(before.seen[1][CRATE]);
    assert_false(before.seen[1][SAFE]);
    assert_int_equal(snap_everywhere(scene, objects[CRATE]),
                     DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_EDGE | DETENT_ELEMENT_FACE);
    assert_ok(bake(scene, objects, &after));
    assert_memory_equal(&before, &after, sizeof before);
    detent_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(snapping_leaves_the_baked_table_unchanged)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
