/* When the JSON tree cannot grow, a save fails or is whole: it never quietly leaves something out. */
#include "scenes.h"

#include <stdlib.h>
#include <string.h>

static json_malloc_t real_malloc;
static size_t countdown; /* The allocation that brings it to 0 fails. */

/* The failure has to come from the real allocator, which is where the document counts them. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "allocator_may_return_null=1";
}

static void *failing_malloc(size_t size) {
    return real_malloc(countdown && !--countdown ? PTRDIFF_MAX : size);
}

static void each_allocation_of_a_save_fails_in_turn(void **state) {
    (void)state;
    put_rich();
    document *doc = must_open("rich.gltf");
    document_node posts = must_find(doc, "posts");
    assert_true(document_delete(doc, must_find(doc, "small")) &&
                document_delete(doc, document_instance(doc, posts, 0)));
    assert_true(document_set_active_grid(doc, document_add_grid(doc, posts, "grid", V(1, 1, 1))));
    move_to(doc, must_find(doc, "matrix"), 1, 2, 3);
    must_save(doc, "scene.gltf");
    size_t size;
    char *whole = get_bytes("scene.gltf", &size);
    json_free_t real_free;
    json_get_alloc_funcs(&real_malloc, &real_free);
    json_set_alloc_funcs(failing_malloc, real_free);
    for (size_t turn = 1, left = 0; !left; turn++) {
        countdown = turn;
        bool saved = document_save(doc, "scene.gltf");
        left = countdown;
        countdown = 0;
        assert_true(left ? saved && turn > 100 : saved || strstr(document_last_error(doc), "memory"));
        char *now = get_bytes("scene.gltf", &size);
        assert_string_equal(now, whole);
        free(now);
    }
    json_set_alloc_funcs(real_malloc, real_free);
    free(whole);
    document_destroy(doc);
}

int main(void) {
    const struct CMUnitTest tests[] = {file_test(each_allocation_of_a_save_fails_in_turn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
