/* The table of commands, and the frame around each: its checks, its entry of the history, and its note. */
#include "commands/parts.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum command_needs {
    NEEDS_NOTHING,
    NEEDS_SELECTION,
    NEEDS_OBJECTS /* A selection, and not of widgets. */
} command_needs;

static const struct {
    const char *name;
    command_needs needs;
    bool (*run)(const job *j);
    bool (*guard)(session *s); /* Against duplicates, afterwards; or NULL. */
} kinds[COMMAND_KIND_COUNT] = {
    [COMMAND_GROUP] = {"group", NEEDS_OBJECTS, run_group, NULL},
    [COMMAND_UNGROUP] = {"ungroup", NEEDS_OBJECTS, run_ungroup, NULL},
    [COMMAND_ENTER_GROUP] = {"enter_group", NEEDS_OBJECTS, run_enter_group, NULL},
    [COMMAND_LEAVE_GROUP] = {"leave_group", NEEDS_OBJECTS, run_leave_group, NULL},
    [COMMAND_COPY] = {"copy", NEEDS_SELECTION, run_copy, NULL},
    [COMMAND_CUT] = {"cut", NEEDS_SELECTION, run_cut, NULL},
    [COMMAND_PASTE] = {"paste", NEEDS_NOTHING, run_paste, NULL},
    [COMMAND_SAVE_PIECE] = {"save_piece", NEEDS_OBJECTS, run_save_piece, NULL},
    [COMMAND_REPLACE] = {"replace", NEEDS_OBJECTS, run_replace, duplicates_leave_out},
    [COMMAND_REPEAT] = {"repeat", NEEDS_SELECTION, run_repeat, NULL},
    [COMMAND_ARRAY] = {"array", NEEDS_OBJECTS, run_array, duplicates_leave_out},
    [COMMAND_RING] = {"ring", NEEDS_OBJECTS, run_ring, duplicates_leave_out},
    [COMMAND_MIRROR] = {"mirror", NEEDS_OBJECTS, run_mirror, duplicates_refuse},
    [COMMAND_ALIGN] = {"align", NEEDS_OBJECTS, run_align, duplicates_refuse_any},
    [COMMAND_DISTRIBUTE] = {"distribute", NEEDS_OBJECTS, run_distribute, duplicates_refuse_any},
    [COMMAND_NUDGE] = {"nudge", NEEDS_SELECTION, run_nudge, duplicates_refuse},
    [COMMAND_TURN] = {"turn", NEEDS_OBJECTS, run_turn, duplicates_refuse},
    [COMMAND_EDIT] = {"edit_selection", NEEDS_SELECTION, run_edit, NULL},
    [COMMAND_MEND] = {"mend", NEEDS_NOTHING, run_mend, NULL},
};

const char *command_name(command_kind kind) {
    return kind < COMMAND_KIND_COUNT ? kinds[kind].name : NULL;
}

bool note(session *s, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(s->commands.note.text, sizeof s->commands.note.text, format, arguments);
    va_end(arguments);
    return true;
}

const char *session_note(const session *s) {
    return s->commands.note.text;
}

bool select_made(session *s, const node_list *made) {
    return check_memory(s, name_uniquely(s->doc, made->items, made->count)) &&
           selection_set_by_edit(s, made->items, made->count);
}

static bool check_command(session *s, const session_command *c) {
    if (c->kind >= COMMAND_KIND_COUNT || c->axis > 2 || c->side > COMMAND_MAX)
        return document_fail(&s->error, "there is no such command, axis or side");
    if (!vec_finite(c->by) || !isfinite(c->angle + c->steps) || (c->center && !vec_finite(*c->center)))
        return document_fail(&s->error, "a command's numbers must be finite");
    command_needs needs = kinds[c->kind].needs;
    if (needs == NEEDS_OBJECTS && selection_is_widgets(s))
        return document_fail(&s->error, "this command is for 3D objects, not for widgets");
    return needs == NEEDS_NOTHING || selection_needed(s);
}

static bool run(session *s, const session_command *command) {
    node_list roots = {0};
    bool done = check_command(s, command) && selection_roots(s, &roots) &&
                kinds[command->kind].run(&(job){s, command, roots.items, roots.count}) &&
                (!kinds[command->kind].guard || kinds[command->kind].guard(s));
    free(roots.items);
    return done;
}

bool session_run(session *s, const session_command *command) {
    if (command->kind == COMMAND_PASTE)
        clipboard_fetch(s);
    session_event event = {.kind = SESSION_RUN, .command = command};
    if (!call_enter(s, &event))
        return false;
    bool done = run(s, command);
    /* A command that goes on into a move leaves its edit open, so that both are one entry. */
    return s->gesture != GESTURE_NONE ? call_leave(s, done) : call_leave_edit(s, done);
}

bool session_set_rules(session *s, session_rules rules) {
    session_event event = {.kind = SESSION_SET_RULES};
    if (!call_enter(s, &event))
        return false;
    s->commands.rules = rules;
    return call_leave(s, true);
}

session_rules session_rules_of(const session *s) {
    return s->commands.rules;
}

bool session_measure_selection(session *s, detent_vec3 *size, detent_vec3 *middle) {
    node_list roots = {0};
    bool found = !selection_is_widgets(s) && selection_roots(s, &roots) && roots.count > 0;
    if (found) {
        frame f = frame_of_commands(s);
        detent_box box = measure_once(s, &f, roots.items, roots.count);
        *size = vec_sub(box.max, box.min);
        *middle = frame_vector(&f, vec_scale(vec_add(box.min, box.max), 0.5));
    }
    free(roots.items);
    return found;
}
