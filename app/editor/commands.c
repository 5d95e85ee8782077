#include "commands.h"

#include "commands/commands.h"
#include "cycle.h"
#include "files.h"
#include "navigate.h"
#include "session/actions.h"
#include "session/tools.h"
#include "shelf/kits.h"
#include "view/fly.h"

#include <string.h>

static void new_scene(editor *e) {
    files_intend(e, INTENT_NEW);
}
static void open_scene(editor *e) {
    files_intend(e, INTENT_BROWSE);
}
static void open_sample(editor *e) {
    files_intend(e, INTENT_SAMPLE);
}
static void quit(editor *e) {
    files_intend(e, INTENT_QUIT);
}
static void save_as(editor *e) {
    files_browse(e, DIALOG_SAVE_AS);
}
static void add_model(editor *e) {
    files_browse(e, DIALOG_ADD_MODEL);
}
static void choose_shelf_folder(editor *e) {
    files_browse(e, DIALOG_SHELF_FOLDER);
}
static void toggle_preferences(editor *e) {
    e->show_preferences = !e->show_preferences;
}
static void toggle_explanation(editor *e) {
    e->show_explanation = !e->show_explanation;
}
static void toggle_array(editor *e) {
    e->show_array = !e->show_array;
}
static void toggle_check(editor *e) {
    e->show_check = !e->show_check;
}
static void toggle_piece(editor *e) {
    e->show_piece = !e->show_piece;
}
static void rename_active(editor *e) {
    e->renaming = session_active(e->session) != 0;
}

static void find_piece(editor *e) {
    editor_set_flag(e, "hide_shelf", false);
    e->finding_piece = true;
}

static void toggle_cut_away(editor *e) {
    e->panes.cuts.storey = !e->panes.cuts.storey;
}
static void flip_section(editor *e) {
    cuts_flip_section(&e->panes.cuts);
}
static void clear_section(editor *e) {
    e->panes.cuts.section = false;
}

static void toggle_four_panes(editor *e) {
    panes_show(&e->panes, e->panes.four ? CAMERA_PERSPECTIVE : PANE_NONE);
}

static void toggle_canvas(editor *e) {
    bool leaving = pane_shown(&e->panes, PANE_CANVAS);
    if (!leaving && session_tool_of(e->session) != SESSION_TOOL_SELECT)
        (void)session_cancel(e->session);
    panes_show(&e->panes, leaving ? CAMERA_PERSPECTIVE : PANE_CANVAS);
}

static void clear_grid(editor *e) {
    (void)editor_check(e, session_activate_grid(e->session, 0));
}

static void add_widget(editor *e) {
    document_node parent = session_active(e->session);
    if (document_kind_of(editor_document(e), parent) != DOCUMENT_WIDGET)
        parent = 0;
    document_widget widget = {.offset = {32, 32}, .size = {160, 64}};
    if (editor_check(e, session_add_widget(e->session, parent, "widget", &widget)) &&
        !pane_shown(&e->panes, PANE_CANVAS))
        toggle_canvas(e);
}

static const struct {
    const char *name, *label, *chord;
    void (*perform)(editor *e);
} COMMANDS[] = {
    {"new", "New", "ctrl+n", new_scene},
    {"open", "Open...", "ctrl+o", open_scene},
    {"open_sample", "Open the sample level", "", open_sample},
    {"save", "Save", "ctrl+s", files_save},
    {"save_as", "Save as...", "ctrl+shift+s", save_as},
    {"add_model", "Add a model...", "ctrl+i", add_model},
    {"shelf_folder", "Add a kit...", "", choose_shelf_folder},
    {"rescan_kits", "Read the kits again", "f5", kits_rescan},
    {"find_piece", "Find a piece", "ctrl+f", find_piece},
    {"quit", "Quit", "ctrl+q", quit},
    {"rename", "Rename", "f2", rename_active},
    {"array", "Array...", "shift+a", toggle_array},
    {"check_level", "Check level", "ctrl+k", toggle_check},
    {"save_piece", "Save as a piece...", "", toggle_piece},
    {"add_widget", "Add a widget", "", add_widget},
    {"clear_grid", "Use the ground grid", "alt+g", clear_grid},
    {"frame_selection", "Frame the selection", "f", navigate_frame_selection},
    {"frame_all", "Frame everything", "home", navigate_frame_all},
    {"cut_away", "Cut away above this storey", "c", toggle_cut_away},
    {"section", "Lay a section plane", "shift+c", navigate_lay_section},
    {"flip_section", "Flip the section", "", flip_section},
    {"clear_section", "Take the section away", "alt+c", clear_section},
    {"fly", "Fly", "shift+f", fly_begin},
    {"toggle_fit", "Fit pieces together, in place of the grid", "shift+m", cycle_toggle_fit},
    {"restore_elements", "Back to your own elements", "alt+shift+m", cycle_go_back},
    {"four_panes", "Four panes", "q", toggle_four_panes},
    {"widget_pane", "2D pane", "u", toggle_canvas},
    {"explain", "Why did it snap there?", "w", toggle_explanation},
    {"preferences", "Preferences and keys", "f1", toggle_preferences},
};

static void perform(void *user, const char *name) {
    for (size_t i = 0; i < SDL_arraysize(COMMANDS); i++)
        if (strcmp(COMMANDS[i].name, name) == 0)
            COMMANDS[i].perform(user);
}

/* A tool that needs a piece keeps the one in hand, or else takes the last one from the shelf. */
static void switch_tool(editor *e, session_tool tool) {
    const session_asset *held = session_held_asset(e->session);
    if (!session_tools[tool].needs_asset) {
        files_take_up(e, tool, NULL);
        return;
    }
    e->shelf.tool = tool;
    if (held)
        files_take_up(e, tool, held);
    else if (e->shelf.held[0])
        kits_take_up(e, tool);
    else
        editor_say(e, "Now click a piece on the shelf");
}

static void take_up_tool(void *user, const char *action) {
    for (session_tool tool = 0; tool < SESSION_TOOL_COUNT; tool++)
        if (session_tools[tool].action && strcmp(session_tools[tool].action, action) == 0)
            switch_tool(user, tool);
}

bool commands_register(editor *e) {
    for (const session_tool_info *tool = session_tools; tool < session_tools + SESSION_TOOL_COUNT; tool++)
        if (tool->action &&
            !session_add_action(e->session, tool->action, tool->label, tool->chord, take_up_tool, e))
            return false;
    for (size_t i = 0; i < SDL_arraysize(COMMANDS); i++)
        if (!session_add_action(e->session, COMMANDS[i].name, COMMANDS[i].label, COMMANDS[i].chord, perform,
                                e))
            return false;
    return true;
}

static void mend_all(editor *e) {
    bool done = session_run(e->session, &(session_command){.kind = COMMAND_MEND});
    if (e->files.cancelled)
        editor_say(e, "Cancelled. Nothing was mended");
    else
        (void)editor_check(e, done);
}

void commands_perform_request(editor *e) {
    request asked = e->request;
    e->request = (request){0};
    uint32_t elements = cycle_elements_now(e);
    if (asked.action)
        (void)editor_check(e, session_perform(e->session, asked.action));
    if (asked.mend_all)
        mend_all(e);
    cycle_follow(e, elements);
    if (asked.tool != SESSION_TOOL_SELECT)
        kits_take_up(e, asked.tool);
}
