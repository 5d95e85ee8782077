/* An X server of the test program's own, so that no test touches the user's desktop or settings. */
#ifndef TESTS_EDITOR_DISPLAY_H
#define TESTS_EDITOR_DISPLAY_H

#include <stdint.h>

enum {
    DISPLAY_WIDTH = 1200,
    DISPLAY_HEIGHT = 800
};

/* cmocka's group set-up and tear-down. In between, the current folder is a temporary one, and DISPLAY
 * names the server. */
int display_start(void **unused);
int display_stop(void **unused);

/* What is on the screen, as 0xRRGGBB. */
uint32_t display_pixel(int x, int y);

/* Deletes a folder and all that is in it. */
void remove_folder(const char *path);

#endif
