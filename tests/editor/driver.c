#include "editor/driver.h"

#include "editor/process.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Patience is for a loaded machine; nothing here measures time. */
enum {
    PATIENCE_SECONDS = 60,
    MOST_WORDS = 24
};

static struct {
    pid_t pid;
    json_t *state;
    detent_vec2 pointer; /* Where it was last sent. */
    json_int_t inputs;   /* Presses and releases sent since it started. */
    bool is_new_user;
} editor;

static void xdotool(const char *const *words) {
    const char *argv[MOST_WORDS] = {"xdotool"};
    for (size_t i = 0; words[i]; i++)
        argv[i + 1] = words[i];
    assert_int_equal(process_wait(process_start(argv, -1)), 0);
}

void editor_await(bool (*happened)(void)) {
    for (time_t start = time(NULL);; nanosleep(&(struct timespec){.tv_nsec = 4000000}, NULL)) {
        json_decref(editor.state);
        editor.state = json_load_file("state.json", 0, NULL);
        if (editor.state && (!happened || happened()))
            return;
        if (process_ended(editor.pid))
            fail_msg("the editor has stopped");
        if (time(NULL) - start > PATIENCE_SECONDS)
            fail_msg("waited in vain after %lld inputs; the editor is at %s", editor.inputs,
                     editor.state ? json_dumps(editor.state, 0) : "its start");
    }
}

static bool caught_up(void) {
    return state_count("inputs") >= editor.inputs && state_is("idle");
}

static void send_keys(const char *command, const char *keys, int inputs) {
    xdotool((const char *[]){command, "--delay", "0", keys, NULL});
    editor.inputs += inputs;
    editor_await(caught_up);
}

static void send_motion(const char *command, double x, double y) {
    char across[16], down[16];
    snprintf(across, sizeof across, "%ld", lround(x));
    snprintf(down, sizeof down, "%ld", lround(y));
    xdotool((const char *[]){command, "--", across, down, NULL});
}

static void send_button(const char *command, int button) {
    xdotool((const char *[]){command, (char[]){(char)('0' + button), 0}, NULL});
    editor.inputs++;
    editor_await(caught_up);
}

static int inputs_of(const char *chord) {
    int keys = 1;
    for (const char *c = chord; *c; c++)
        keys += *c == '+';
    return 2 * keys;
}

void key(const char *chord) {
    send_keys("key", chord, inputs_of(chord));
}

void keys_at_once(const char *const *chords) {
    assert_int_equal(kill(editor.pid, SIGSTOP), 0);
    for (; *chords; chords++) {
        xdotool((const char *[]){"key", "--delay", "0", *chords, NULL});
        editor.inputs += inputs_of(*chords);
    }
    assert_int_equal(kill(editor.pid, SIGCONT), 0);
    editor_await(caught_up);
}

void key_down(const char *name) {
    send_keys("keydown", name, 1);
}

void key_up(const char *name) {
    send_keys("keyup", name, 1);
}

static bool pointer_arrived(void) {
    double at[2];
    read_numbers(state_at("pointer"), at, 2);
    return at[0] == editor.pointer.x && at[1] == editor.pointer.y && caught_up();
}

void move_to(detent_vec2 pixel) {
    editor.pointer = (detent_vec2){round(pixel.x), round(pixel.y)};
    send_motion("mousemove", pixel.x, pixel.y);
    editor_await(pointer_arrived);
}

/* Motion is not counted, so a key that means nothing follows it: events arrive in order. */
void move_by(double dx, double dy) {
    send_motion("mousemove_relative", dx, dy);
    key("Pause");
}

void button_down(int button) {
    send_button("mousedown", button);
}

void button_up(int button) {
    send_button("mouseup", button);
}

void press_at(detent_vec2 pixel) {
    move_to(pixel);
    button_down(1);
}

void release(void) {
    button_up(1);
}

void click_at(detent_vec2 pixel) {
    press_at(pixel);
    release();
}

void drag(detent_vec2 from, detent_vec2 to) {
    press_at(from);
    move_to(to);
    release();
}

void scroll(void) {
    send_button("click", 4);
}

void scroll_back(void) {
    send_button("click", 5);
}

void click(const char *control) {
    click_at(control_center(control));
}

void type_into(const char *control, const char *text) {
    click(control);
    key("ctrl+a");
    xdotool((const char *[]){"type", "--", text, NULL});
    editor.inputs += 2 * (json_int_t)strlen(text);
    key("Return");
}

static bool is_free(void) {
    return !state_is("busy");
}

void lose_focus(void) {
    xdotool((const char *[]){"search", "--maxdepth", "0", "--name", "", "windowfocus", "--sync", NULL});
    editor_await(is_free);
    xdotool((const char *[]){"search", "--name", "Detent$", "windowfocus", "--sync", NULL});
}

void editor_preset(const char *settings) {
    mkdir("home", 0700);
    mkdir("home/detent", 0700);
    FILE *file = fopen(SETTINGS_FILE, "w");
    assert_non_null(file);
    fprintf(file, "{\"detent\": 1, \"settings\": {%s}}\n", settings);
    assert_int_equal(fclose(file), 0);
}

void editor_as_new_user(void) {
    editor.is_new_user = true;
}

/* The window covers the screen, so that their pixels are the same. */
void editor_start_with(const char *const *arguments) {
    char folder[4096], home[4200], size[32];
    assert_non_null(getcwd(folder, sizeof folder));
    snprintf(home, sizeof home, "%s/home", folder);
    setenv("XDG_CONFIG_HOME", home, 1);
    setenv("XDG_STATE_HOME", home, 1);
    snprintf(size, sizeof size, "%dx%d", DISPLAY_WIDTH, DISPLAY_HEIGHT);
    const char *argv[MOST_WORDS] = {DETENT_EDITOR, "--size",     size, "--state",
                                    "state.json",  "--ui-scale", "1"};
    for (size_t i = 0; arguments[i]; i++)
        argv[7 + i] = arguments[i];
    if (!editor.is_new_user && access(SETTINGS_FILE, F_OK) != 0)
        editor_preset("");
    remove("state.json");
    editor.inputs = 0;
    editor.pid = process_start(argv, -1);
    editor_await(caught_up);
    xdotool((const char *[]){"search", "--name", "Detent$", "windowfocus", "--sync", NULL});
    /* The pointer may be there already, and then the window would not learn of it. */
    send_motion("mousemove", 1, 1);
    move_to((detent_vec2){DISPLAY_WIDTH / 2.0, DISPLAY_HEIGHT / 2.0});
}

void editor_start(void) {
    editor_start_with((const char *[]){"--plain", SCENE_FILE, NULL});
}

static bool has_ended(void) {
    return process_ended(editor.pid);
}

void editor_quit(void) {
    xdotool((const char *[]){"key", "ctrl+q", NULL});
    editor_await(has_ended);
    int status = process_wait(editor.pid);
    editor.pid = 0;
    assert_int_equal(status, 0);
}

void editor_kill(void) {
    process_stop(editor.pid, SIGKILL);
    editor.pid = 0;
}

int editor_clean_up(void **unused) {
    (void)unused;
    if (editor.pid) {
        editor_kill();
        xdotool((const char *[]){"mouseup", "1", "keyup", "shift", "keyup", "ctrl", NULL});
    }
    json_decref(editor.state);
    editor.state = NULL;
    editor.is_new_user = false;
    remove_folder("home");
    return 0;
}

json_t *state_at(const char *path) {
    json_t *value = editor.state;
    for (const char *part = path; value && *part;) {
        size_t length = strcspn(part, ".");
        value = json_object_getn(value, part, length);
        part += length + (part[length] == '.');
    }
    return value;
}

bool state_is(const char *path) {
    if (!json_is_boolean(state_at(path)))
        fail_msg("the state has no flag %s", path);
    return json_is_true(state_at(path));
}

int state_count(const char *path) {
    if (!json_is_number(state_at(path)))
        fail_msg("the state has no number %s", path);
    return (int)json_number_value(state_at(path));
}

const char *state_text(const char *path) {
    static char text[1024];
    json_t *value = state_at(path);
    if (json_is_string(value))
        return json_string_value(value);
    text[0] = 0;
    for (size_t i = 0, used = 0; i < json_array_size(value); i++, used = strlen(text))
        snprintf(text + used, sizeof text - used, "%s%s", i ? "," : "",
                 json_string_value(json_array_get(value, i)));
    return text;
}

void read_numbers(const json_t *list, double *numbers, size_t count) {
    assert_int_equal(json_array_size(list), count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = json_number_value(json_array_get(list, i));
}

detent_vec3 state_point(const char *path) {
    double p[3];
    read_numbers(state_at(path), p, 3);
    return (detent_vec3){p[0], p[1], p[2]};
}

detent_vec2 control_center(const char *control) {
    double rect[4];
    const json_t *found = json_object_get(state_at("controls"), control);
    if (!found)
        fail_msg("no control %s is shown", control);
    read_numbers(found, rect, 4);
    return (detent_vec2){rect[0] + rect[2] / 2, rect[1] + rect[3] / 2};
}
