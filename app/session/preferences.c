/* The file is changed, never rewritten from scratch: a save reads it again and writes into it only what has
 * changed here. So unknown keys stay, and so do the changes of another editor that is open. */
#include "session/preferences.h"

#include "base/encoding.h"
#include "base/file.h"
#include "session/actions.h"
#include "session/typed_json.h"
#include "session/values.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FILE_LIMIT = 1 << 20
};

static const char *const sections[] = {"settings", "keys", "editor"};
enum {
    SECTION_COUNT = sizeof sections / sizeof *sections
};

struct preferences {
    session *s;
    char *path;
    json_t *host;
    json_t *stored;   /* The state as of the last load or successful save, by section. */
    json_t *reported; /* The state at the last attempt to save. */
};

static char *join(const char *a, const char *b) {
    size_t size = strlen(a) + strlen(b) + 1;
    char *text = malloc(size);
    if (text)
        (void)snprintf(text, size, "%s%s", a, b);
    return text;
}

char *preferences_default_path(void) {
    const char *folder = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (folder && *folder == '/')
        return join(folder, "/detent/settings.json");
    return home && *home ? join(home, "/.config/detent/settings.json") : NULL;
}

static bool check_layout(const json_t *root, document_error *error) {
    if (!json_is_object(root))
        return value_expected(error, "a JSON object", root);
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        const json_t *section = json_object_get(root, sections[i]);
        if (section && !json_is_object(section)) {
            value_expected(error, "an object", section);
            return document_fail_in(error, "\"%s\"", sections[i]);
        }
    }
    return true;
}

/* An empty object if there is no file yet; NULL if it is damaged. */
static json_t *read_file(const char *path, bool *commented, document_error *error) {
    if (access(path, F_OK) != 0)
        return json_object();
    size_t size = 0;
    void *bytes = file_read(path, FILE_LIMIT, &size, error);
    if (!bytes)
        return NULL;
    json_t *root = typed_json_parse(bytes, size, commented, error);
    free(bytes);
    if (root && check_layout(root, error))
        return root;
    json_decref(root);
    document_fail_in(error, "%s", path);
    return NULL;
}

/* The path with `.kind`, and a number if that name is taken. */
static char *free_name(const char *path, const char *kind) {
    for (unsigned n = 1;; n++) {
        char suffix[32];
        (void)snprintf(suffix, sizeof suffix, n == 1 ? ".%s" : ".%s-%u", kind, n);
        char *name = join(path, suffix);
        if (!name || access(name, F_OK) != 0)
            return name;
        free(name);
    }
}

/* Renames a damaged file, and adds what became of it to `error`. */
static bool set_aside(const char *path, document_error *error) {
    document_error cause = *error;
    char *aside = free_name(path, "damaged");
    if (!aside)
        return false;
    bool moved = rename(path, aside) == 0;
    if (moved)
        document_fail(error, "%.700s. It was set aside as %s.", cause.text, path_name(aside));
    else
        document_fail(error, "%.700s. It could not be set aside: %s.", cause.text, strerror(errno));
    free(aside);
    return moved;
}

/* Unknown names are those of another release, and no fault. */
static bool apply_value(session *s, const char *section, const char *name, const json_t *value,
                        document_error *error) {
    detent_setting_info info = DETENT_INIT(detent_setting_info);
    detent_chord chord;
    if (strcmp(section, "keys") == 0)
        return !session_find_action(s, name).name ||
               (value_read_chord(value, &chord, error) && session_bind(s, name, chord));
    return detent_setting_find(name, &info) != DETENT_OK ||
           value_read_setting(value, detent_context_settings(session_context(s)), name, error);
}

static void apply_section(const preferences *prefs, json_t *root, const char *section,
                          document_error *notice) {
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(root, section), name, value) {
        document_error error = {""};
        if (!apply_value(prefs->s, section, name, value, &error) && !*notice->text)
            document_fail(notice, "%s: \"%s\": \"%s\": %.600s. It was passed over.", prefs->path, section,
                          name, error.text);
    }
}

static json_t *current_state(const preferences *prefs) {
    json_t *keys = json_object();
    for (size_t i = 0; i < session_action_count(prefs->s); i++) {
        session_action action = session_action_at(prefs->s, i);
        json_object_set_new(keys, action.name, value_of_chord(action.chord));
    }
    return json_pack("{s:o,s:o,s:o}", "settings",
                     value_of_settings(detent_context_settings(session_context(prefs->s))), "keys", keys,
                     "editor", json_deep_copy(prefs->host));
}

static void load_file(preferences *prefs, document_error *notice) {
    json_t *root = read_file(prefs->path, NULL, notice);
    if (!root) {
        set_aside(prefs->path, notice);
        return;
    }
    apply_section(prefs, root, "settings", notice);
    apply_section(prefs, root, "keys", notice);
    json_object_update(prefs->host, json_object_get(root, "editor"));
    json_decref(root);
}

preferences *preferences_load(session *s, const char *path, document_error *notice) {
    notice->text[0] = '\0';
    preferences *prefs = calloc(1, sizeof *prefs);
    if (!prefs)
        return NULL;
    *prefs = (preferences){.s = s, .path = path ? strdup(path) : NULL, .host = json_object()};
    if (prefs->path)
        load_file(prefs, notice);
    prefs->stored = current_state(prefs);
    prefs->reported = json_incref(prefs->stored);
    if (prefs->stored && (prefs->path || !path))
        return prefs;
    preferences_destroy(prefs);
    return NULL;
}

void preferences_destroy(preferences *prefs) {
    if (!prefs)
        return;
    json_decref(prefs->host);
    json_decref(prefs->stored);
    json_decref(prefs->reported);
    free(prefs->path);
    free(prefs);
}

json_t *preferences_of_host(const preferences *prefs) {
    return prefs->host;
}

/* Failure shows when the file is written. */
static void make_folders(char *path) {
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

/* The toolbar's booleans, if someone has typed them into the file, would overrule the stored elements. */
static void drop_derived_settings(json_t *settings) {
    for (size_t i = 0; i < detent_setting_count(); i++) {
        detent_setting_info info = DETENT_INIT(detent_setting_info);
        if (detent_setting_at(i, &info) == DETENT_OK && info.derived)
            json_object_del(settings, info.name);
    }
}

static bool merge_section(json_t *root, const char *section, json_t *before, json_t *now) {
    if (!json_object_get(root, section))
        json_object_set_new(root, section, json_object());
    json_t *target = json_object_get(root, section), *changes = value_changes(before, now), *value;
    const char *name;
    json_object_foreach(before, name, value) {
        if (!json_object_get(now, name))
            json_object_del(target, name);
    }
    if (strcmp(section, "settings") == 0 && json_object_get(changes, "elements"))
        drop_derived_settings(target);
    return json_object_update_new(target, changes) == 0;
}

static bool write_root(FILE *stream, const void *root) {
    return json_text_write(stream, root, 2) && fputc('\n', stream) != EOF;
}

static bool store(preferences *prefs, json_t *root, json_t *now, document_error *error) {
    bool done = json_object_get(root, "detent") || json_object_set_new(root, "detent", json_integer(1)) == 0;
    for (size_t i = 0; done && i < SECTION_COUNT; i++)
        done = merge_section(root, sections[i], json_object_get(prefs->stored, sections[i]),
                             json_object_get(now, sections[i]));
    if (!done)
        return document_fail(error, "%s: out of memory", prefs->path);
    make_folders(prefs->path);
    if (!file_replace(prefs->path, write_root, root, error))
        return false;
    json_decref(prefs->stored);
    prefs->stored = json_incref(now);
    return true;
}

static bool write_text(FILE *stream, const void *text) {
    return fwrite(((const utf8_text *)text)->bytes, ((const utf8_text *)text)->size, 1, stream) == 1;
}

/* Comments cannot be written back, so a file that has some is copied before it is changed. */
static bool keep_comments(const char *path, document_error *error) {
    utf8_text text = {0};
    char *copy = free_name(path, "commented");
    text.bytes = text.memory = copy ? file_read(path, FILE_LIMIT, &text.size, error) : NULL;
    bool done =
        copy ? text.bytes && file_replace(copy, write_text, &text, error) : document_fail_memory(error);
    free(text.memory);
    free(copy);
    return done;
}

/* A file that was damaged since it was loaded is set aside too, and a new one gets the whole state. */
static bool save_state(preferences *prefs, json_t *now, document_error *error) {
    bool commented = false;
    json_t *root = read_file(prefs->path, &commented, error);
    bool damaged = !root;
    if (damaged && !set_aside(prefs->path, error))
        return false;
    if (damaged) {
        json_decref(prefs->stored);
        prefs->stored = NULL;
        root = json_object();
    }
    bool done =
        (damaged || !commented || keep_comments(prefs->path, error)) && store(prefs, root, now, error);
    json_decref(root);
    return done && !damaged;
}

bool preferences_save(preferences *prefs, document_error *error) {
    json_t *now = current_state(prefs);
    bool changed = prefs->path && now && !json_equal(now, prefs->reported);
    json_decref(prefs->reported);
    prefs->reported = now;
    return !changed || save_state(prefs, now, error);
}
