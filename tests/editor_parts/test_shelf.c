/* Which pieces the shelf shows. */
#include "support/check.h"

#include "base/file.h"
#include "shelf/shelf.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char home[PATH_CAPACITY];
static shelf s;

static int make_kits(void **state) {
    (void)state;
    static const char *const files[] = {"./town/walls/wall10.glb",
                                        "./town/walls/Wall2.glb",
                                        "./town/walls/notes.txt",
                                        "./town/props/gltf/cart.gltf.glb",
                                        "./town/props/OBJ format/cart.obj",
                                        "./town/props/objects/cart.obj",
                                        "./town/.git/lost.glb",
                                        "./town/textures/brick.png",
                                        "./cave/stairs.fbx",
                                        "./cave/stairs.glb"};
    char name[] = "/tmp/detent-shelf-test-XXXXXX", folder[PATH_CAPACITY];
    if (!mkdtemp(name) || !realpath(name, home) || chdir(home) != 0)
        return -1;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(path_name(files[i]) - files[i]), files[i]);
        FILE *file = folder_make(folder) ? fopen(files[i], "w") : NULL;
        if (!file || fclose(file) != 0)
            return -1;
    }
    document_error error;
    s.memory = json_object();
    return symlink("..", "town/walls/up") || !shelf_add_kit(&s, "town", &error) ||
           !shelf_add_kit(&s, "cave/", &error);
}

static int remove_kits(void **state) {
    (void)state;
    json_decref(s.memory);
    shelf_free(&s);
    folder_remove(home);
    return 0;
}

static const char *shown(void) {
    static char names[512];
    size_t length = 0;
    names[0] = '\0';
    for (size_t i = 0; i < s.shown.count; i++)
        length +=
            (size_t)snprintf(names + length, sizeof names - length, i ? ",%s" : "%s", s.shown.items[i].name);
    return names;
}

static const char *found(const char *words) {
    (void)snprintf(s.search, sizeof s.search, "%s", words);
    shelf_refresh(&s);
    return shown();
}

static void a_kit_shows_each_model_below_it_once(void **state) {
    (void)state;
    const kit *town = s.kits.items;
    assert_int_equal(town->folders.count, 6); /* No hidden one, none without models, and not the link. */
    shelf_open(&s, SHELF_FOLDER, kit_path(town));
    assert_string_equal(shown(), "cart,cart,Wall2,wall10");
    assert_non_null(strstr(s.shown.items[0].key, "cart.gltf.glb"));
    assert_non_null(strstr(s.shown.items[1].key, "objects/cart.obj"));
    shelf_open(&s, SHELF_FOLDER, town->folders.items[5].path);
    assert_string_equal(shown(), "Wall2,wall10");
    shelf_open(&s, SHELF_ALL, NULL);
    assert_int_equal(s.shown.count, 5 + DOCUMENT_SHAPE_COUNT);
}

static void a_search_takes_words_from_names_and_folders_of_all_kits(void **state) {
    (void)state;
    shelf_open(&s, SHELF_RECENT, NULL);
    assert_string_equal(found("STAIRS"), "stairs,stairs");
    assert_string_equal(found(" stairs  cave "), "stairs");
    assert_string_equal(path_name(s.shown.items[0].key), "stairs.glb");
    assert_string_equal(found("fbx"), "stairs");
    assert_string_equal(path_name(s.shown.items[0].key), "stairs.fbx");
    assert_string_equal(found("shelf-test"), "");
}

static void recent_pieces_come_latest_first_and_once(void **state) {
    (void)state;
    shelf_hold(&s, shelf_find_named(&s, "wall10 7"));
    shelf_hold(&s, "cube");
    shelf_hold(&s, shelf_find_named(&s, "cart"));
    shelf_hold(&s, shelf_find_named(&s, "wall10"));
    assert_null(shelf_find_named(&s, "wall100"));
    shelf_open(&s, SHELF_RECENT, NULL);
    assert_string_equal(shown(), "wall10,cart,cube");
    shelf_remove_kit(&s, 0);
    assert_string_equal(shown(), "cube");
}

static void a_kit_that_is_added_again_is_read_again(void **state) {
    (void)state;
    document_error error;
    shelf_open(&s, SHELF_FOLDER, s.kits.items[0].folders.items[5].path);
    folder_remove("town/walls");
    assert_int_equal(shelf_add_kit(&s, "./town", &error)->models.count, 3);
    assert_int_equal(s.page, SHELF_ALL);
    assert_null(shelf_add_kit(&s, "nowhere", &error));
    assert_string_equal(error.text, "nowhere: No such file or directory");
    assert_null(shelf_add_kit(&s, "cave/stairs.glb", &error));
    assert_string_equal(error.text, "cave/stairs.glb: Not a directory");
    assert_int_equal(s.kits.count, 2);
}

#define SHELF_TEST(name) cmocka_unit_test_setup_teardown(name, make_kits, remove_kits)

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELF_TEST(a_kit_shows_each_model_below_it_once),
        SHELF_TEST(a_search_takes_words_from_names_and_folders_of_all_kits),
        SHELF_TEST(recent_pieces_come_latest_first_and_once),
        SHELF_TEST(a_kit_that_is_added_again_is_read_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
