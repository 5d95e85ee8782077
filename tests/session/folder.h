/* An empty current folder for each test, and text files in it. */
#ifndef TEST_FOLDER_H
#define TEST_FOLDER_H

#include "support/check.h"

int folder_enter(void **state);
int folder_leave(void **state);

#define test_in_folder(test) cmocka_unit_test_setup_teardown(test, folder_enter, folder_leave)

void write_text(const char *path, const char *text);

/* To be freed. */
char *read_text(const char *path);

void assert_contains(const char *text, const char *part);

#endif
