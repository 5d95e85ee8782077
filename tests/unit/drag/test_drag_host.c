/* A drag inside a host: its own points, hierarchy and candidates, a changing scene, and every misuse. */
#include "support/rig.h"

static const detent_vec3 origin = {0, 0, 0};

static void a_point_of_the_hosts_slides_along_its_own_frame(void **state) {
    rig *r = *state;
    detent_object edited = rig_cube(r, pose_at(2, 2, 3));
    rig_cube(r, pose_at(2, 1, 0));
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    detent_quat frame = detent__quat_from_axis(dt_axis(2), 45);
    detent_filter filter = DETENT_DESC(detent_filter, .ignore = &edited, .ignore_count = 1);
    rig_begin(r, (detent_drag_desc){
                     .constraint = DETENT_AXIS_X, .point = &origin, .frame = &frame, .filter = &filter});
    rig_point_at(r, 2.5, 1.5, 0.5);
    assert_near3(rig_status(r).translation, dt_vec3(2, 2, 0), 1e-12);
    rig_point_at(r, 2.5, 2.5, 3.5);
    assert_element(r, DETENT_ELEMENT_NONE);
}

static void without_a_scene_steps_offers_and_drops_still_work(void **state) {
    rig *r = *state;
    detent_vec3 point = {0, 3, 0};
    detent_offer offer = {.element = DETENT_ELEMENT_VERTEX, .host_id = 7, .point = {2.25, 1, 0}};
    assert_ok(detent_context_set_scene(r->context, NULL));
    rig_elements(r, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_GUIDE | DETENT_ELEMENT_INCREMENT);
    rig_flag(r, "slide_to_touch", true);
    rig_begin(
        r, (detent_drag_desc){.constraint = DETENT_AXIS_X, .point = &point, .pointer = rig_pixel(r, point)});
    rig_point_at(r, 1.2, 3, 0);
    assert_exactly_at(r, 1, 3, 0);
    assert_ok(detent_drag_offer(r->context, &offer, 1));
    rig_point_at(r, 2.2, 1, 0);
    rig_keys(r, "end");
    assert_exactly_at(r, 2.25, 0, 0);
    detent_hit hit = DETENT_INIT(detent_hit);
    assert_ok(detent_drag_get_hit(r->context, &hit));
    assert_int_equal(hit.host_id, 7);
}

static void a_flat_scene_takes_poses_under_the_hosts_own_parent(void **state) {
    rig *r = *state;
    detent_mat4 parent =
        detent_mat4_from_transform(pose_scaled(pose_turned(pose_at(1, 0, 0), dt_axis(2), 90), 2, 2, 2));
    detent_object body = rig_cube(r, pose_at(1, 4, 0));
    detent_object foot = rig_cube(r, pose_at(1, 2, 0));
    rig_floor(r);
    rig_elements(r, DETENT_ELEMENT_FACE);
    rig_choice(r, "base", "contact");
    detent_drag_item item = DETENT_DESC(detent_drag_item, .object = body, .parent = &parent);
    rig_begin(r, (detent_drag_desc){.items = &item, .item_count = 1, .attached = &foot, .attached_count = 1});
    assert_at(r, 2, 0, 0);
    rig_point_at(r, 3, 0, 2);
    assert_at(r, 1.25, -1, 1);
    detent_object_info info = DETENT_INIT(detent_object_info);
    assert_ok(detent_object_get(r->scene, body, &info));
    assert_near3(detent_mat4_point(info.world, origin), dt_vec3(3, 2.5, 2), 1e-9);
}

static void a_bare_matrix_is_dragged_without_a_scene_object(void **state) {
    rig *r = *state;
    detent_mat4 matrix =
        detent_mat4_from_transform(pose_scaled(pose_turned(pose_at(1, 2, 3), dt_axis(1), 90), 2, 3, 4));
    detent_drag_item item = DETENT_DESC(detent_drag_item, .matrix = &matrix);
    rig_begin(r,
              (detent_drag_desc){
                  .operation = DETENT_SCALE, .constraint = DETENT_AXIS_X, .items = &item, .item_count = 1});
    rig_keys(r, "2");
    assert_near3(detent_mat4_point(rig_pose(r, 0).matrix, dt_vec3(1, 1, 1)), dt_vec3(9, 5, 1), 1e-12);
}

static void cancel_gives_a_flat_scene_its_bits_back(void **state) {
    rig *r = *state;
    detent_mat4 parent =
        detent_mat4_from_transform(pose_scaled(pose_turned(pose_at(0.1, 0, 0), dt_axis(2), 17), 0.3, 7, 2));
    detent_drag_item item =
        DETENT_DESC(detent_drag_item, .object = rig_cube(r, pose_at(1, 4, 0)), .parent = &parent);
    rig_begin(r, (detent_drag_desc){.items = &item, .item_count = 1});
    rig_keys(r, "2");
    rig_cancel(r);
    detent_object_info info = DETENT_INIT(detent_object_info);
    assert_ok(detent_object_get(r->scene, item.object, &info));
    detent_mat4 expected = detent_mat4_from_transform(pose_at(1, 4, 0));
    assert_memory_equal(&info.world, &expected, sizeof expected);
}

static void items_of_a_newer_host_are_read_by_their_stride(void **state) {
    rig *r = *state;
    detent_transform poses[] = {pose_at(0, 0, 0), pose_at(4, 0, 0)};
    struct {
        detent_drag_item item;
        uint64_t newer;
    } items[2] = {{{.size = sizeof items[0], .transform = &poses[0]}, 0},
                  {{.size = sizeof items[0], .transform = &poses[1], .carried = true}, 0}};
    rig_begin(r, (detent_drag_desc){.items = &items[0].item, .item_count = 2});
    rig_keys(r, "3");
    assert_near3(rig_status(r).pivot, dt_vec3(2, 0, 0), 0);
    assert_exactly_at(r, 3, 0, 0);
    assert_false(rig_pose(r, 1).changed);
}

static void a_sheared_object_keeps_its_shear(void **state) {
    rig *r = *state;
    detent_mat4 sheared = {{1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    detent_object object = rig_cube(r, pose_at(0, 0, 0));
    assert_ok(detent_object_set_matrix(r->scene, object, &sheared));
    detent_object_info info = DETENT_INIT(detent_object_info);
    rig_drag(r, DETENT_ROTATE, DETENT_AXIS_Z, object, dt_vec3(2, 0, 0));
    rig_keys(r, "9 0");
    assert_ok(detent_object_get(r->scene, object, &info));
    assert_near3(detent_mat4_point(info.world, dt_axis(1)), dt_vec3(-1, 0.5, 0), 1e-12);
    rig_cancel(r);
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, object, origin);
    rig_keys(r, "2");
    sheared.m[12] = 2;
    assert_ok(detent_object_get(r->scene, object, &info));
    assert_memory_equal(&info.world, &sheared, sizeof sheared);
}

static bool accept_unless(void *user, detent_object object, uint64_t host_id) {
    (void)host_id;
    return object.id != ((const detent_object *)user)->id;
}

static void the_filter_outlives_its_description(void **state) {
    rig *r = *state;
    detent_object targets[] = {rig_cube(r, pose_at(2, 0, 0)), rig_cube(r, pose_at(-2, 0, 0))};
    detent_object refused = targets[0];
    rig_cube(r, pose_at(0, 2, 0));
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    detent_filter filter = DETENT_DESC(detent_filter, .only = targets, .only_count = 2,
                                       .accept = accept_unless, .user = &refused);
    rig_begin(r, (detent_drag_desc){.point = &origin, .filter = &filter});
    targets[1].id = 0;
    rig_point_at(r, 2.5, 0.5, 0.5);
    assert_element(r, DETENT_ELEMENT_NONE);
    rig_point_at(r, 0.5, 2.5, 0.5);
    assert_element(r, DETENT_ELEMENT_NONE);
    rig_point_at(r, -1.5, 0.5, 0.5);
    assert_element(r, DETENT_ELEMENT_VERTEX);
}

static void removals_in_mid_drag_do_not_end_it(void **state) {
    rig *r = *state;
    detent_object target = rig_cube(r, pose_at(3, 0, 0));
    detent_object dragged = rig_cube(r, pose_at(0, 0, 0));
    rig_floor(r);
    rig_grid(r, 5, pose_at(0, 0, 0));
    rig_elements(r, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_FACE | DETENT_ELEMENT_GRID);
    rig_choice(r, "base", "auto");
    rig_drag(r, DETENT_MOVE, DETENT_FREE, dragged, origin);
    rig_point_at(r, 3.5, 0.5, 0.5);
    rig_keys(r, "tab tab");
    assert_ok(detent_object_remove(r->scene, target));
    assert_ok(detent_grid_remove(r->context, detent_grid_active(r->context)));
    rig_by(r, 0, 0);
    assert_element(r, DETENT_ELEMENT_FACE);
    assert_ok(detent_object_remove(r->scene, dragged));
    assert_ok(detent_mesh_remove(r->scene, r->cube));
    rig_point_at(r, 1, 0, 2);
    assert_at(r, 1, 0, 2);
    assert_true(rig_commit(r));
}

static void ten_thousand_members_down_a_deep_hierarchy_move_once(void **state) {
    rig *r = *state;
    enum {
        DEPTH = 10000
    };
    detent_object *leaves = test_malloc(DEPTH * sizeof *leaves);
    detent_object spine = {0};
    for (size_t i = 0; i < DEPTH; i++) {
        spine = rig_child(r, spine, (detent_mesh){0}, pose_at(0, 0, -1));
        leaves[i] = rig_child(r, spine, r->cube, pose_at(0, 0, 0));
    }
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_begin(r, (detent_drag_desc){.objects = leaves, .object_count = DEPTH});
    rig_by(r, 10, 0);
    rig_keys(r, "2");
    assert_near3(detent_mat4_point(rig_pose(r, DEPTH - 1).world, origin), dt_vec3(2, 0, -DEPTH), 0);
    test_free(leaves);
}

static void a_bad_pointer_leaves_the_drag_as_it_was(void **state) {
    rig *r = *state;
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, rig_cube(r, pose_at(0, 0, 0)), origin);
    rig_point_at(r, 2, 0, 0);
    assert_int_equal(detent_drag_update(r->context, dt_vec2(NAN, 0)), DETENT_ERROR_NOT_FINITE);
    assert_int_equal(detent_drag_update_by(r->context, dt_vec2(0, INFINITY)), DETENT_ERROR_NOT_FINITE);
    assert_int_equal(detent_drag_update(r->context, dt_vec2(0, 1e300)), DETENT_ERROR_VALUE);
    rig_by(r, 0, 0);
    assert_exactly_at(r, 2, 0, 0);
}

static void assert_refused(rig *r, detent_drag_desc desc, detent_result expected) {
    desc.size = sizeof desc;
    desc.view = desc.view ? desc.view : &r->view;
    assert_int_equal(detent_drag_begin(r->context, &desc), expected);
    assert_false(detent_context_busy(r->context));
    assert_exactly_at(r, 2, 0, 0);
}

static void assert_item_refused(rig *r, detent_drag_item item, detent_result expected) {
    item.size = sizeof item;
    assert_refused(r, (detent_drag_desc){.items = &item, .item_count = 1}, expected);
}

static void a_refused_drag_keeps_the_last_change_record(void **state) {
    rig *r = *state;
    detent_object gone = rig_cube(r, pose_at(0, 0, 0));
    rig_drag(r, DETENT_MOVE, DETENT_FREE, gone, origin);
    rig_keys(r, "2");
    rig_commit(r);
    assert_ok(detent_object_remove(r->scene, gone));
    detent_view empty = r->view;
    empty.width = 0;
    detent_vec3 nowhere = {0, NAN, 0};
    detent_quat no_turn = {0, 0, 0, 0};
    detent_filter listless = DETENT_DESC(detent_filter, .ignore_count = 1);
    typedef detent_drag_desc desc;
    assert_refused(r, (desc){.operation = DETENT_MOVE}, DETENT_ERROR_NO_SELECTION);
    assert_refused(r, (desc){.object_count = 1}, DETENT_ERROR_NULL);
    assert_refused(r, (desc){.item_count = 1}, DETENT_ERROR_NULL);
    assert_refused(r, (desc){.objects = &gone, .object_count = 1}, DETENT_ERROR_STALE_HANDLE);
    assert_refused(r, (desc){.point = &origin, .attached = &gone, .attached_count = 1},
                   DETENT_ERROR_STALE_HANDLE);
    assert_refused(r, (desc){.point = &nowhere}, DETENT_ERROR_NOT_FINITE);
    assert_refused(r, (desc){.point = &origin, .pointer = {NAN, 0}}, DETENT_ERROR_NOT_FINITE);
    assert_refused(r, (desc){.point = &origin, .frame = &no_turn}, DETENT_ERROR_VALUE);
    assert_refused(r, (desc){.point = &origin, .view = &empty}, DETENT_ERROR_VIEWPORT);
    assert_refused(r, (desc){.point = &origin, .filter = &listless}, DETENT_ERROR_NULL);
    assert_refused(r, (desc){.point = &origin, .constraint = (detent_constraint)7}, DETENT_ERROR_VALUE);
    assert_refused(r, (desc){.point = &origin, .operation = (detent_operation)6}, DETENT_ERROR_VALUE);
    assert_refused(r, (desc){.point = &origin, .alignment = (detent_alignment)4}, DETENT_ERROR_VALUE);
    detent_transform pose = pose_scaled(pose_at(0, 0, 0), 1, 0, 1);
    detent_mat4 flat = detent_mat4_from_transform(pose);
    detent_mat4 broken = {{NAN}};
    assert_item_refused(r, (detent_drag_item){.parent = &flat}, DETENT_ERROR_SINGULAR);
    assert_item_refused(r, (detent_drag_item){.matrix = &broken}, DETENT_ERROR_NOT_FINITE);
    assert_item_refused(r, (detent_drag_item){.matrix = &flat, .transform = &pose}, DETENT_ERROR_VALUE);
    assert_item_refused(r, (detent_drag_item){.mesh = {gone.id}}, DETENT_ERROR_STALE_HANDLE);
}

static void calls_out_of_order_are_refused(void **state) {
    rig *r = *state;
    detent_context *context = r->context;
    detent_pose pose = DETENT_INIT(detent_pose);
    bool due;
    assert_int_equal(detent_drag_update(context, dt_vec2(0, 0)), DETENT_ERROR_IDLE);
    assert_int_equal(detent_drag_commit(context, NULL), DETENT_ERROR_IDLE);
    assert_int_equal(detent_drag_cancel(context), DETENT_ERROR_IDLE);
    assert_int_equal(detent_drag_offer(context, NULL, 0), DETENT_ERROR_IDLE);
    assert_int_equal(detent_drag_pose(context, 0, &pose), DETENT_ERROR_INDEX);
    assert_near(rig_status(r).factor, 1, 0);
    rig_begin(r, (detent_drag_desc){.point = &origin});
    assert_int_equal(detent_drag_begin(context, &DETENT_INIT(detent_drag_desc)), DETENT_ERROR_BUSY);
    assert_int_equal(detent_context_set_scene(context, NULL), DETENT_ERROR_BUSY);
    assert_int_equal(detent_stroke_begin(context, 1), DETENT_ERROR_IDLE);
    assert_int_equal(detent_drag_ignore(context, (detent_object){5}), DETENT_ERROR_STALE_HANDLE);
    rig_cancel(r);
    rig_begin(r, (detent_drag_desc){.operation = DETENT_PLACE, .point = &origin});
    assert_int_equal(detent_stroke_next(context, &pose, &due), DETENT_ERROR_IDLE);
    assert_int_equal(detent_stroke_begin(context, -1), DETENT_ERROR_VALUE);
    assert_int_equal(detent_stroke_begin(context, NAN), DETENT_ERROR_NOT_FINITE);
}

static void null_pointers_are_refused_or_harmless(void **state) {
    rig *r = *state;
    detent_grid grid = {0};
    const detent_result results[] = {detent_context_create(NULL, NULL),
                                     detent_context_set_scene(NULL, NULL),
                                     detent_context_hold(NULL, true, true),
                                     detent_grid_add(r->context, NULL, &grid),
                                     detent_grid_get(NULL, grid, NULL),
                                     detent_grid_activate(NULL, grid),
                                     detent_drag_begin(NULL, NULL),
                                     detent_drag_begin(r->context, NULL),
                                     detent_drag_pivot(NULL, NULL, NULL, NULL),
                                     detent_drag_update_by(NULL, dt_vec2(0, 0)),
                                     detent_drag_offer(r->context, NULL, 1),
                                     detent_drag_pose(r->context, 0, NULL),
                                     detent_drag_apply(NULL),
                                     detent_drag_get_status(r->context, NULL),
                                     detent_drag_get_hit(NULL, NULL),
                                     detent_drag_explain(r->context, NULL, NULL),
                                     detent_stroke_begin(NULL, 0),
                                     detent_stroke_next(r->context, NULL, NULL)};
    for (size_t i = 0; i < DT_COUNT(results); i++) {
        assert_int_equal(results[i], DETENT_ERROR_NULL);
    }
    detent_context_destroy(NULL);
    detent_settings_destroy(r->settings);
    assert_false(detent_context_busy(NULL) || detent_context_active(NULL) || detent_drag_pose_count(NULL));
    assert_true(detent_context_active(r->context));
}

static void grids_are_many_and_one_is_active(void **state) {
    detent_context *context = ((rig *)*state)->context;
    detent_grid_desc desc = DETENT_DESC(detent_grid_desc, .spacing = {2, 2, 2});
    detent_grid first;
    detent_grid second;
    assert_ok(detent_grid_add(context, &desc, &first));
    assert_int_equal(detent_grid_active(context).id, 0);
    assert_ok(detent_grid_activate(context, first));
    desc.spacing.x = 3;
    assert_ok(detent_grid_set(context, first, &desc));
    desc.spacing.x = -3;
    assert_int_equal(detent_grid_set(context, first, &desc), DETENT_ERROR_VALUE);
    assert_ok(detent_grid_get(context, detent_grid_active(context), &desc));
    assert_near3(desc.spacing, dt_vec3(3, 2, 2), 0);
    assert_ok(detent_grid_remove(context, first));
    assert_int_equal(detent_grid_active(context).id, 0);
    assert_ok(detent_grid_add(context, &desc, &second));
    assert_int_equal(detent_grid_activate(context, first), DETENT_ERROR_STALE_HANDLE);
    assert_int_equal(detent_grid_get(context, first, &desc), DETENT_ERROR_STALE_HANDLE);
    assert_int_equal(detent_grid_remove(context, first), DETENT_ERROR_STALE_HANDLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_point_of_the_hosts_slides_along_its_own_frame),
        RIG_TEST(without_a_scene_steps_offers_and_drops_still_work),
        RIG_TEST(a_flat_scene_takes_poses_under_the_hosts_own_parent),
        RIG_TEST(a_bare_matrix_is_dragged_without_a_scene_object),
        RIG_TEST(cancel_gives_a_flat_scene_its_bits_back),
        RIG_TEST(items_of_a_newer_host_are_read_by_their_stride),
        RIG_TEST(a_sheared_object_keeps_its_shear),
        RIG_TEST(the_filter_outlives_its_description),
        RIG_TEST(removals_in_mid_drag_do_not_end_it),
        RIG_TEST(ten_thousand_members_down_a_deep_hierarchy_move_once),
        RIG_TEST(a_bad_pointer_leaves_the_drag_as_it_was),
        RIG_TEST(a_refused_drag_keeps_the_last_change_record),
        RIG_TEST(calls_out_of_order_are_refused),
        RIG_TEST(null_pointers_are_refused_or_harmless),
        RIG_TEST(grids_are_many_and_one_is_active),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
