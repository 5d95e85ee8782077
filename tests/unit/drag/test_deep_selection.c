/* Many members deep in one hierarchy, for which the walks up it are shared. */
#include "drag/selection.h"
#include "support/check.h"
#include "support/random.h"

enum {
    DEPTH = 400
};

/* A chain of turned and sometimes mirrored links below an uneven scale, so that all but the first are
 * sheared. */
static void add_chain(detent_scene *scene, test_random *random, detent_object *leaves) {
    detent_object link = {0};
    for (size_t i = 0; i < DEPTH; i++) {
        detent_transform pose = random_transform(random, 1);
        pose.scale = i ? dt_vec3(1, pose.scale.y < 0 ? -1 : 1, 1) : dt_vec3(1, 2, 3);
        assert_ok(detent_object_add(
            scene, &DETENT_DESC(detent_object_desc, .parent = link, .transform = &pose), &link));
        assert_ok(detent_object_add(scene, &DETENT_DESC(detent_object_desc, .parent = link),
                                    &leaves[i * 173 % DEPTH]));
    }
}

static void a_member_has_the_axes_that_it_has_alone(void **state) {
    (void)state;
    detent_scene *scene;
    dt_memory memory;
    detent_object leaves[DEPTH];
    assert_ok(detent_scene_create(NULL, &scene));
    assert_ok(detent__memory_init(&memory, NULL));
    add_chain(scene, &(test_random){1}, leaves);
    dt_selection all = {0};
    assert_ok(detent__selection_read(
        &all, &memory, scene, &DETENT_DESC(detent_drag_desc, .objects = leaves, .object_count = DEPTH)));
    for (size_t i = 0; i < DEPTH; i++) {
        dt_selection one = {0};
        assert_ok(detent__selection_read(
            &one, &memory, scene, &DETENT_DESC(detent_drag_desc, .objects = &leaves[i], .object_count = 1)));
        for (int axis = 0; axis < 3; axis++) {
            assert_near3(all.members[i].axes.axis[axis], one.members[0].axes.axis[axis], 1e-11);
        }
        detent__selection_destroy(&one, &memory);
    }
    detent__selection_destroy(&all, &memory);
    detent_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_member_has_the_axes_that_it_has_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
