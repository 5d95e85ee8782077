/* A step is in the file before the session acts on it, so that a recording ends with the step that crashed.
 * What only changes state, as an idle pointer or an orbiting camera does, is written once something depends
 * on it. */
#include "script/record.h"

#include "base/file.h"
#include "base/json.h"
#include "script/transcribe.h"
#include "session/values.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_EXPECTED_POSES = 1000
};

struct script_recorder {
    session *s;
    char *path;
    FILE *stream;
    long last_at, end_at; /* Where the last step begins and ends, with its comma. */
    size_t step_count;
    json_t *last;             /* The step of the call that is under way. */
    json_t *settings, *state; /* As a replay has them at this point. */
    bool stepping;            /* The call that is under way has a step of its own. */
    unsigned scene_count;
    node_order order;
    document_error error; /* The first thing that could not be written. */
};

static void note_failure(script_recorder *r, const char *cause) {
    if (!*r->error.text)
        document_fail(&r->error, "%s: %.700s", r->path, cause);
}

/* Writes a step, which may be NULL, over the end of the script, and the end again. */
static void write_at(script_recorder *r, long at, const json_t *step, bool first) {
    bool done =
        fseek(r->stream, at, SEEK_SET) == 0 &&
        (!step || (fputs(first ? "\n" : ",\n", r->stream) >= 0 && json_text_write(r->stream, step, 0)));
    r->last_at = at;
    r->end_at = ftell(r->stream);
    if (!done || fputs("\n]}\n", r->stream) < 0 || fflush(r->stream) != 0)
        note_failure(r, strerror(errno));
}

/* Takes the step. */
static void append(script_recorder *r, json_t *step) {
    json_decref(r->last);
    r->last = step;
    if (step)
        write_at(r, r->end_at, step, r->step_count++ == 0);
}

static void mark_refused(script_recorder *r) {
    if (json_object_set_new(r->last, "refused", json_true()) == 0)
        write_at(r, r->last_at, r->last, r->step_count == 1);
}

static void remember(script_recorder *r, const session *s) {
    json_decref(r->settings);
    json_decref(r->state);
    r->settings = value_of_settings(detent_context_settings(session_context(s)));
    /* A replay has no idle frames in which to go on with a search. */
    json_object_del(r->settings, "search_budget");
    r->state = transcribe_state(s);
}

/* Writes what has changed since the replay last had it. */
static void catch_up(script_recorder *r) {
    json_t *settings = json_incref(r->settings), *state = json_incref(r->state), *step;
    remember(r, r->s);
    json_t *set = json_pack("{s:s}", "do", "set"), *steps = value_changes(state, r->state);
    json_object_update_new(set, value_changes(settings, r->settings));
    if (json_object_size(set) > 1)
        append(r, json_incref(set));
    const char *name;
    json_object_foreach(steps, name, step) {
        append(r, json_incref(step));
    }
    json_decref(set);
    json_decref(steps);
    json_decref(settings);
    json_decref(state);
}

/* The scene is copied, because its own file is likely to be saved over before the script is played. */
static json_t *copy_scene(script_recorder *r) {
    size_t stem = strlen(r->path) - (path_has_extension(r->path, ".json") ? strlen(".json") : 0);
    size_t size = stem + sizeof ".scene4294967295.glb";
    char *path = malloc(size);
    if (!path)
        return NULL;
    (void)snprintf(path, size, "%.*s.scene%u.glb", (int)stem, r->path, ++r->scene_count);
    if (!document_save_copy(session_document(r->s), path))
        note_failure(r, document_last_error(session_document(r->s)));
    json_t *name = json_string(path_name(path));
    free(path);
    return name;
}

static void append_open(script_recorder *r) {
    json_t *step = json_pack("{s:s}", "do", "open");
    if (session_on_sample(r->s))
        json_object_set_new(step, "sample", json_true());
    else if (document_first_child(session_document(r->s), 0) &&
             json_object_set_new(step, "path", copy_scene(r)) != 0)
        note_failure(r, "the name of the scene's copy is not UTF-8");
    append(r, step);
}

static bool in_gesture(const session *s) {
    return session_busy(s) || session_pressed(s);
}

static void before_call(void *user, const session_event *event) {
    script_recorder *r = user;
    r->stepping = transcribe_has_step(r->s, event);
    if (r->stepping || in_gesture(r->s))
        catch_up(r);
    append(r, r->stepping ? transcribe_event(r->s, &r->order, event) : NULL);
}

static void after_call(void *user, const session_event *event, bool done) {
    script_recorder *r = user;
    if (event->kind == SESSION_REPLACE_DOCUMENT && done)
        append_open(r);
    else if (r->stepping)
        remember(r, r->s);
    else if (in_gesture(r->s))
        catch_up(r);
    if (!done)
        mark_refused(r);
    else if (r->stepping && !r->last)
        note_failure(r, "a step could not be written as JSON");
}

static void destroy_recorder(script_recorder *r) {
    json_decref(r->last);
    json_decref(r->settings);
    json_decref(r->state);
    node_order_free(&r->order);
    free(r->path);
    free(r);
}

/* Every setting is written, so that the script means the same whatever the defaults. */
static void write_start(script_recorder *r) {
    session *fresh = session_create(NULL, DETENT_PRESET_DEFAULT);
    r->state = fresh ? transcribe_state(fresh) : NULL;
    session_destroy(fresh);
    json_object_del(r->state, "(rules)"); /* So they are always written: see is_recording in play.c. */
    (void)fputs("{\"detent\": 1, \"steps\": [", r->stream);
    write_at(r, ftell(r->stream), NULL, true);
    append_open(r);
    catch_up(r);
    if (session_active(r->s))
        append(r, transcribe_selection(r->s, &r->order));
}

script_recorder *script_record_start(session *s, const char *path, document_error *error) {
    script_recorder *r = calloc(1, sizeof *r);
    char *copy = strdup(path);
    FILE *stream = r && copy ? fopen(path, "w") : NULL;
    if (!stream) {
        document_fail(error, "%s: %s", path, strerror(errno));
        free(copy);
        free(r);
        return NULL;
    }
    *r = (script_recorder){.s = s, .path = copy, .stream = stream};
    write_start(r);
    if (*r->error.text) {
        script_record_stop(r, error);
        return NULL;
    }
    session_observe(s, &(session_observer){before_call, after_call, r});
    return r;
}

/* The nodes that come last are those that were added, and so the likeliest to differ. */
static void append_expectations(script_recorder *r) {
    const document *doc = session_document(r->s);
    node_order_at(&r->order, doc, 0);
    size_t count = r->order.count, first = count > MOST_EXPECTED_POSES ? count - MOST_EXPECTED_POSES : 0;
    for (size_t place = 0; place < count; place++) {
        document_node node = node_order_at(&r->order, doc, place);
        if (place >= first || node == session_active(r->s))
            append(r, transcribe_pose(r->s, &r->order, node));
    }
}

bool script_record_stop(script_recorder *recorder, document_error *error) {
    if (!recorder)
        return true;
    session_observe(recorder->s, NULL);
    catch_up(recorder);
    append_expectations(recorder);
    if (fclose(recorder->stream) != 0)
        note_failure(recorder, strerror(errno));
    bool done = !*recorder->error.text;
    if (!done)
        *error = recorder->error;
    destroy_recorder(recorder);
    return done;
}
