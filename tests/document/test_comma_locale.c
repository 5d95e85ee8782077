/* A host that has set a locale with a decimal comma reads and writes the same files. */
#include "files.h"

#include <locale.h>
#include <stdlib.h>

static char *converted(const char *source) {
    document *doc = must_open(source);
    move_to(doc, 1, 0.25, 1.5e-7, 1234567.5);
    document_destroy(reopen(doc, "out.gltf"));
    size_t size;
    return get_bytes("out.gltf", &size);
}

static void the_locale_makes_no_difference(void **state) {
    (void)state;
    put_rich();
    put_text("a.obj", "v 0.5 0 0\nv 1.25 0 0\nv 0 2.75 0\nf 1 2 3\n");
    const char *sources[] = {"rich.gltf", "a.obj"};
    for (size_t i = 0; i < 2; i++) {
        char *plain = converted(sources[i]);
        assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
        assert_string_equal(localeconv()->decimal_point, ",");
        char *german = converted(sources[i]);
        assert_non_null(setlocale(LC_NUMERIC, "C"));
        assert_contains(german, "[0.25, 1.5e-07, 1234567.5]");
        assert_string_equal(german, plain);
        free(plain);
        free(german);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {file_test(the_locale_makes_no_difference)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
