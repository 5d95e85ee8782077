/* Runs the real editor, works it with xdotool, and reads what it reports through --state. Each action
 * returns once the editor has dealt with it and drawn the outcome. Pixels are the screen's. */
#ifndef TESTS_EDITOR_DRIVER_H
#define TESTS_EDITOR_DRIVER_H

#include "editor/display.h"
#include "support/check.h"

#include <jansson.h>

/* The file that the editor is started on, in the test's folder. */
#define SCENE_FILE "scene.gltf"
#define SETTINGS_FILE "home/detent/settings.json"

/* Ends an editor that a failed test left behind, and forgets its settings and files. */
int editor_clean_up(void **unused);

#define WINDOW_TEST(name) cmocka_unit_test_teardown(name, editor_clean_up)

/* The members of the file's "settings" object, as JSON text, for the next start. */
void editor_preset(const char *settings);

/* Starts with no settings file. Otherwise there is at least an empty one, which means the layout preset. */
void editor_as_new_user(void);

/* `arguments` ends with NULL. */
void editor_start_with(const char *const *arguments);
void editor_start(void);

/* By Ctrl+Q, with nothing left to save; the editor must exit with 0. */
void editor_quit(void);

/* Gives the editor no chance to write anything. */
void editor_kill(void);

/* Waits for something that no input of ours marks the end of. NULL only reads the state again. */
void editor_await(bool (*happened)(void));

/* ---- Input. Keys have xdotool's names, and are joined by "+" for a chord. ---- */

void key(const char *chord);
void key_down(const char *name);
void key_up(const char *name);

/* Chords, ending with NULL, with no frame between them: as typed while the editor is slow to answer. */
void keys_at_once(const char *const *chords);

void move_to(detent_vec2 pixel);
void move_by(double dx, double dy);
void button_down(int button);
void button_up(int button);
void press_at(detent_vec2 pixel);
void release(void);
void click_at(detent_vec2 pixel);
void drag(detent_vec2 from, detent_vec2 to);

/* One notch of the wheel, away from the user or back. */
void scroll(void);
void scroll_back(void);

/* Clicks a button, row or field of the panels. */
void click(const char *control);

/* Replaces a field's text, which must need no Shift, and presses Enter. */
void type_into(const char *control, const char *text);

/* Takes the keyboard's focus from the window, and gives it back. */
void lose_focus(void);

/* ---- The state. A path is keys joined by "." ---- */

json_t *state_at(const char *path);
bool state_is(const char *path);
int state_count(const char *path);

/* "" for null. A list's items are joined by ",". Valid until the next call. */
const char *state_text(const char *path);

/* Reads a list of exactly `count` numbers. */
void read_numbers(const json_t *list, double *numbers, size_t count);
detent_vec3 state_point(const char *path);

detent_vec2 control_center(const char *control);

#endif
