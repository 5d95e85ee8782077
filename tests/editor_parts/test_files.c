/* The file browser's choices, and recovery copies. */
#include "support/check.h"

#include "base/file.h"
#include "dialog.h"
#include "document/edit.h"
#include "recovery.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char home[PATH_CAPACITY];

static int make_home(void **state) {
    (void)state;
    char name[] = "/tmp/detent-editor-test-XXXXXX";
    if (!mkdtemp(name) || !realpath(name, home))
        return -1;
    return setenv("HOME", home, 1) | unsetenv("XDG_STATE_HOME") | chdir(home);
}

static int remove_home(void **state) {
    (void)state;
    folder_remove(home);
    return 0;
}

static void touch(const char *path) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_int_equal(fclose(file), 0);
}

static dialog *choose(dialog_kind kind, const char *typed) {
    static dialog d;
    dialog_browse(&d, kind, home, typed);
    dialog_choose(&d);
    return &d;
}

static void a_browser_lists_folders_and_then_models(void **state) {
    (void)state;
    assert_true(folder_make("./kit/zone"));
    touch("kit/Wall.GLB");
    touch("kit/barrel.obj");
    touch("kit/barrel.mtl");
    touch("kit/.hidden.glb");
    const dialog *d = choose(DIALOG_OPEN, "~/kit");
    assert_int_equal(d->answer, ANSWER_PENDING);
    assert_string_equal(path_name(d->folder), "kit");
    assert_int_equal(d->listing.count, 3);
    assert_string_equal(d->listing.entries[0].name, "zone");
    assert_string_equal(d->listing.entries[1].name, "barrel.obj");
    assert_string_equal(d->listing.entries[2].name, "Wall.GLB");
}

static void a_browser_stays_open_on_a_name_that_will_not_do(void **state) {
    (void)state;
    assert_non_null(strstr(choose(DIALOG_OPEN, "100%s.glb")->text, "100%s.glb: No such file"));
    assert_int_equal(choose(DIALOG_OPEN, "missing.glb")->answer, ANSWER_PENDING);
    assert_int_equal(choose(DIALOG_SAVE_AS, "room.obj")->answer, ANSWER_PENDING);
    assert_int_equal(choose(DIALOG_SAVE_AS, "")->answer, ANSWER_PENDING);
    assert_int_equal(choose(DIALOG_SHELF_FOLDER, "nowhere")->answer, ANSWER_PENDING);
}

static void a_name_to_save_under_gains_an_extension(void **state) {
    (void)state;
    assert_int_equal(choose(DIALOG_SAVE_AS, "room v1.2")->answer, ANSWER_ACCEPT);
    assert_string_equal(path_name(choose(DIALOG_SAVE_AS, "room v1.2")->path), "room v1.2.glb");
    assert_string_equal(path_name(choose(DIALOG_SAVE_AS, "room.GLTF")->path), "room.GLTF");
}

/* Saved as room.glb, then given a finished edit and one that is still under way. */
static document *edited_room(void) {
    document *doc = document_create();
    document_mesh cube = document_make_shape(doc, DOCUMENT_CUBE, NULL);
    assert_true(document_save(doc, "room.glb"));
    assert_true(document_add(doc, 0, "placed", cube));
    document_change_destroy(document_take_change(doc));
    assert_true(document_add(doc, 0, "preview", cube));
    return doc;
}

static void leave_work(recovery *r) {
    document *doc = edited_room();
    assert_true(recovery_write(r, doc));
    recovery_state state;
    while ((state = recovery_poll(r)) == RECOVERY_WRITING)
        (void)usleep(1000);
    assert_int_equal(state, RECOVERY_IDLE);
    assert_true(document_find(doc, "preview"));
    document_destroy(doc);
}

static void abandoned_work_is_recovered_without_its_open_change(void **state) {
    (void)state;
    static recovery dead, next;
    static recovered_work work;
    leave_work(&dead);
    recovery_release(&dead);
    assert_true(recovery_adopt(&next, &work));
    assert_string_equal(path_name(work.origin), "room.glb");
    document_error error;
    document *doc = document_open(work.scene, NULL, &error);
    assert_non_null(doc);
    assert_true(document_find(doc, "placed"));
    assert_false(document_find(doc, "preview"));
    document_destroy(doc);
    recovery_discard(&next);
    assert_false(recovery_adopt(&next, &work));
}

static void a_running_editors_copy_is_not_offered(void **state) {
    (void)state;
    static recovery running, other;
    static recovered_work work;
    leave_work(&running);
    assert_false(recovery_adopt(&other, &work));
    recovery_discard(&running);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_browser_lists_folders_and_then_models),
        cmocka_unit_test(a_browser_stays_open_on_a_name_that_will_not_do),
        cmocka_unit_test(a_name_to_save_under_gains_an_extension),
        cmocka_unit_test(abandoned_work_is_recovered_without_its_open_change),
        cmocka_unit_test(a_running_editors_copy_is_not_offered),
    };
    return cmocka_run_group_tests(tests, make_home, remove_home);
}
