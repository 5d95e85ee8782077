/* Loads the input as a settings file, changes a setting and saves. A second load must then find what the
 * first one had. */
#define _XOPEN_SOURCE 700

#include "fuzzer.h"

#include "session/preferences.h"
#include "session/values.h"

#include <stdlib.h>
#include <unistd.h>

static char folder[] = "/tmp/detent-fuzz-XXXXXX";
static char path[64], aside[80], copy[80];

static void require(bool condition) {
    if (!condition)
        abort();
}

static void remove_folder(void) {
    rmdir(folder);
}

static void write_input(const uint8_t *data, size_t size) {
    if (!*path) {
        require(mkdtemp(folder) && atexit(remove_folder) == 0);
        (void)snprintf(path, sizeof path, "%s/settings.json", folder);
        (void)snprintf(aside, sizeof aside, "%s.damaged", path);
        (void)snprintf(copy, sizeof copy, "%s.commented", path);
    }
    FILE *stream = fopen(path, "wb");
    require(stream && fwrite(data, 1, size, stream) == size && fclose(stream) == 0);
}

static json_t *load(bool change) {
    document_error error;
    session *s = session_create(NULL, DETENT_PRESET_LAYOUT);
    preferences *prefs = s ? preferences_load(s, path, &error) : NULL;
    require(prefs != NULL);
    detent_settings *settings = detent_context_settings(session_context(s));
    if (change) {
        detent_settings_set_elements(settings,
                                     detent_settings_get_elements(settings) ^ DETENT_ELEMENT_VERTEX);
        require(preferences_save(prefs, &error));
    }
    json_t *values = value_of_settings(settings);
    preferences_destroy(prefs);
    session_destroy(s);
    return values;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    write_input(data, size);
    json_t *saved = load(true), *loaded = load(false);
    require(json_equal(saved, loaded));
    json_decref(saved);
    json_decref(loaded);
    unlink(path);
    unlink(aside);
    unlink(copy);
    return 0;
}
