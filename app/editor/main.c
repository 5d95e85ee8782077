/* detent-editor: starts the parts, runs the loop and stops them again. */
#include "autosave.h"
#include "base/heap.h"
#include "clipboard.h"
#include "commands.h"
#include "commands/commands.h"
#include "files.h"
#include "frame.h"
#include "loop.h"
#include "progress.h"
#include "script/record.h"
#include "session/heading.h"
#include "shelf/kits.h"
#include "ui/ui.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    EXIT_BAD_INPUT = 2,
    EXIT_NO_WINDOW = 3
};

static int fail(int status, const char *reason) {
    (void)fprintf(stderr, "detent-editor: %s\n", reason);
    return status;
}

static bool start_session(editor *e, document_error *notice) {
    e->session = session_create(NULL, DETENT_PRESET_LAYOUT);
    if (!e->session || !commands_register(e))
        return false;
    clipboard_lend(e->session);
    (void)session_set_rules(e->session, (session_rules){.refuse_duplicates = true,
                                                        .share_properties = true,
                                                        .heading_keys = true,
                                                        .command_keys = true});
    detent_settings *settings = detent_context_settings(session_context(e->session));
    editor_set_own_settings(e);
    document_progress progress = progress_reporter(e);
    session_set_progress(e->session, &progress);
    char *path = preferences_default_path();
    bool is_new_user = !path || access(path, F_OK) != 0;
    e->preferences = preferences_load(e->session, path, notice);
    /* A file holds what differs from the layout preset, so the first save writes these down. */
    if (is_new_user) {
        (void)detent_settings_set_elements(settings, DETENT_ELEMENT_FIT);
        (void)detent_settings_set_bool(settings, "align_to_grid", true);
    }
    free(path);
    return e->preferences != NULL;
}

static int edit(editor *e) {
    document_error error;
    script_recorder *recorder = NULL;
    if (e->options.record && !(recorder = script_record_start(e->session, e->options.record, &error)))
        return fail(EXIT_BAD_INPUT, error.text);
    bool asked = loop_run(e);
    (void)session_cancel(e->session);
    autosave_finish(e, !asked);
    return script_record_stop(recorder, &error) ? EXIT_SUCCESS : fail(EXIT_FAILURE, error.text);
}

static int run(editor *e) {
    document_error notice = {""};
    if (!start_session(e, &notice))
        return fail(EXIT_FAILURE, "out of memory");
    if (notice.text[0])
        (void)fail(0, notice.text);
    e->panes.ui_scale = e->window.ui_scale;
    panes_reset_cameras(&e->panes);
    kits_start(e);
    e->pictures.studio = studio_open(&e->window);
    /* Framing the scene needs the panes' size, which is known once the panels have settled. */
    for (int i = 0; i < FRAMES_TO_SETTLE; i++)
        frame_build(e);
    progress_begin(e);
    if (!files_open_first(e))
        return EXIT_BAD_INPUT;
    progress_end(e);
    e->pointer.at = (detent_vec2){e->window.width / 3.0, e->window.height / 3.0};
    autosave_offer(e);
    if (notice.text[0] && e->dialog.kind == DIALOG_NONE)
        dialog_fail(&e->dialog, "Some preferences could not be read", notice.text);
    else if (notice.text[0])
        editor_warn(e, "%s", notice.text);
    return edit(e);
}

static int run_in_window(editor *e) {
    document_error error;
    e->renderer = renderer_create(&error);
    if (!e->renderer)
        return fail(EXIT_NO_WINDOW, error.text);
    int status = ui_start(e) ? run(e) : fail(EXIT_NO_WINDOW, "Dear ImGui cannot draw with this driver");
    ui_stop();
    pictures_free(&e->pictures);
    shelf_free(&e->shelf);
    folder_listing_free(&e->dialog.listing);
    preferences_destroy(e->preferences);
    session_destroy(e->session);
    renderer_destroy(e->renderer);
    return status;
}

int main(int argc, char **argv) {
    static editor e;
    heap_tune();
    options_outcome outcome = options_parse(&e.options, argc, argv);
    if (outcome != OPTIONS_RUN)
        return outcome == OPTIONS_ANSWERED ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    int status = EXIT_NO_WINDOW;
    if (window_open(&e.window, e.options.width, e.options.height, e.options.ui_scale))
        status = run_in_window(&e);
    else
        (void)fprintf(stderr, "detent-editor: cannot open a window with OpenGL 3.3: %s\n", SDL_GetError());
    window_close(&e.window);
    return status;
}
