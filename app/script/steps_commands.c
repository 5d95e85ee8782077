/* Steps for the commands of commands/commands.h, and for their rules and clipboard. */
#include "script/player.h"

#include "commands/commands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool run(player *p, const session_command *command) {
    return !p->failed && did(p, session_run(p->s, command));
}

static command_kind kind_named(const json_t *step) {
    command_kind kind = 0;
    while (kind < COMMAND_KIND_COUNT &&
           strcmp(command_name(kind), json_string_value(member(step, "do"))) != 0)
        kind++;
    return kind;
}

static size_t read_count(player *p, const json_t *step) {
    double count = read_number(p, step, "count", 0);
    if (count < 0 || count != floor(count))
        fail(p, "\"count\": expected a whole number");
    return p->failed ? 0 : (size_t)fmin(count, UINT32_MAX);
}

/* A step has only the keys that its row allows, so one reader serves all that take plain values. */
static bool play_command(player *p, json_t *step) {
    detent_vec3 center = read_vec3(p, step, "center", (detent_vec3){0, 0, 0});
    session_command command = {.kind = kind_named(step), .center = member(step, "center") ? &center : NULL};
    command.axis = (unsigned)read_word(p, step, "axis", &words_axis, 0);
    command.side = (command_side)read_word(p, step, "side", &words_side, COMMAND_CENTER);
    command.count = read_count(p, step);
    command.angle = read_number(p, step, "angle", 0);
    command.steps = read_number(p, step, "steps", 0);
    command.by = read_vec3(p, step, "by", command.by);
    command.on_screen = read_bool(p, step, "on_screen", false);
    command.piece = read_node(p, step, "name");
    return run(p, &command);
}

static bool play_save_piece(player *p, json_t *step) {
    char *path = read_path(p, step, "path");
    bool done = run(p, &(session_command){.kind = COMMAND_SAVE_PIECE, .path = path});
    free(path);
    return done;
}

static bool play_replace(player *p, json_t *step) {
    char *model = read_path(p, step, "model");
    session_asset asset = read_asset(p, step, model);
    bool given = model || asset.copy_of || member(step, "shape");
    bool done = run(p, &(session_command){.kind = COMMAND_REPLACE, .asset = given ? &asset : NULL});
    free(model);
    return done;
}

/* Three numbers, each of which may be null. NULL if the key is absent. */
static const detent_vec3 *read_parts(player *p, const json_t *step, const char *key, detent_vec3 *v) {
    const json_t *list = member(step, key);
    double parts[3];
    for (size_t i = 0; list && i < 3; i++) {
        const json_t *part = json_array_get(list, i);
        if (json_array_size(list) != 3 || !(json_is_number(part) || json_is_null(part)))
            fail(p, "\"%s\": expected 3 numbers, with null for one that stays", key);
        parts[i] = json_is_number(part) ? json_number_value(part) : NAN;
    }
    if (list)
        *v = (detent_vec3){parts[0], parts[1], parts[2]};
    return list ? v : NULL;
}

static bool play_edit_selection(player *p, json_t *step) {
    session_command command = {.kind = COMMAND_EDIT};
    command_properties *given = &command.properties;
    detent_vec3 translation, degrees, scale;
    bool target = read_bool(p, step, "snap_target", true);
    document_alignment alignment = (document_alignment)read_word(p, step, "alignment", &words_alignment, 0);
    document_node proxy = read_node(p, step, "proxy");
    document_socket *sockets = read_sockets(p, step, &given->socket_count);
    given->translation = read_parts(p, step, "translation", &translation);
    given->degrees = read_parts(p, step, "degrees", &degrees);
    given->scale = read_parts(p, step, "scale", &scale);
    given->name = read_string(p, step, "rename");
    given->snap_target = member(step, "snap_target") ? &target : NULL;
    given->alignment = member(step, "alignment") ? &alignment : NULL;
    given->proxy = json_object_get(step, "proxy") ? &proxy : NULL;
    given->sockets = member(step, "sockets") ? sockets : NULL;
    bool done = run(p, &command);
    free(sockets);
    return done;
}

static bool play_check(player *p, json_t *step) {
    level_report report;
    bool done =
        did(p, session_check_level(p->s, &report)) && emit(p, step, level_report_json(p->doc, &report));
    level_report_free(&report);
    return done;
}

static bool play_rules(player *p, json_t *step) {
    session_rules rules = session_rules_of(p->s);
    rules.refuse_duplicates = read_bool(p, step, "refuse_duplicates", rules.refuse_duplicates);
    rules.share_properties = read_bool(p, step, "share_properties", rules.share_properties);
    rules.heading_keys = read_bool(p, step, "heading_keys", rules.heading_keys);
    rules.command_keys = read_bool(p, step, "command_keys", rules.command_keys);
    return !p->failed && did(p, session_set_rules(p->s, rules));
}

/* Like any model, the text may name files. */
static bool play_clipboard(player *p, json_t *step) {
    const char *text = read_string(p, step, "text");
    if (p->options->no_files)
        fail(p, "\"text\": this script may not use files");
    return !p->failed && did(p, session_set_clipboard(p->s, text));
}

const step_kind command_steps[] = {
    {"group", "", play_command},
    {"ungroup", "", play_command},
    {"enter_group", "", play_command},
    {"leave_group", "", play_command},
    {"copy", "", play_command},
    {"cut", "", play_command},
    {"paste", "", play_command},
    {"save_piece", "path!", play_save_piece},
    {"replace", "shape model copy name alignment", play_replace},
    {"repeat", "", play_command},
    {"array", "count! by axis", play_command},
    {"ring", "count! center! angle", play_command},
    {"mirror", "axis! center", play_command},
    {"align", "axis! side", play_command},
    {"distribute", "axis!", play_command},
    {"nudge", "by! on_screen", play_command},
    {"turn", "angle steps", play_command},
    {"edit_selection", "translation degrees scale rename snap_target alignment sockets proxy",
     play_edit_selection},
    {"mend", "name", play_command},
    {"check", "expect tolerance", play_check},
    {"rules", "refuse_duplicates share_properties heading_keys command_keys", play_rules},
    {"clipboard", "text!", play_clipboard},
    {0},
};
