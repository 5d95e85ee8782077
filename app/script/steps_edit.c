/* Steps that change the scene without a gesture, as the editor's panels and menus do. */
#include "script/player.h"
#include "session/workspace.h"

#include <stdlib.h>

static bool play_open(player *p, json_t *step) {
    document *doc = open_scene(p, step, "path");
    if (!doc || !did(p, session_replace_document(p->s, doc, false)))
        return false;
    p->doc = session_document(p->s);
    p->warnings_told = 0;
    return true;
}

static bool play_save(player *p, json_t *step) {
    char *path = read_path(p, step, "path");
    if (read_bool(p, step, "remember", false))
        session_remember_steps(p->s);
    bool done = path && !p->failed && did(p, session_save(p->s, path));
    free(path);
    return done;
}

static document_grid_pattern read_pattern(player *p, const json_t *step, document_grid_pattern pattern) {
    const char *names[16];
    size_t count = 0;
    for (; count < sizeof names / sizeof *names && detent_grid_kind_name((detent_grid_kind)count); count++)
        names[count] = detent_grid_kind_name((detent_grid_kind)count);
    pattern.kind = (detent_grid_kind)read_word(p, step, "kind", &(word_list){names, count}, pattern.kind);
    double sectors = read_positive(p, step, "sectors", pattern.sectors);
    if (sectors >= 0 && sectors <= DETENT_MAX_SECTORS && sectors == (uint32_t)sectors)
        pattern.sectors = (uint32_t)sectors;
    else
        fail(p, "\"sectors\" is a whole number from 1 to %d", DETENT_MAX_SECTORS);
    return pattern;
}

/* Like the objects, a script's grid is part of the set-up, and no entry of the history unless it asks. */
static bool play_grid(player *p, json_t *step) {
    const char *name = read_string(p, step, "name");
    detent_vec3 spacing = read_spacing(p, step, "spacing");
    detent_transform pose = read_transform(p, step, detent_transform_identity());
    document_grid_pattern pattern = read_pattern(p, step, (document_grid_pattern){0});
    bool undoable = read_bool(p, step, "undoable", false);
    return !p->failed &&
           did(p, (undoable ? session_add_grid : session_set_up_grid)(p->s, name, spacing, pattern, &pose));
}

static bool play_active_grid(player *p, json_t *step) {
    bool chooses = json_object_get(step, "name");
    document_node grid = read_node(p, step, "name");
    double factor = read_positive(p, step, "respace", 0), spacings = read_number(p, step, "offset", 0);
    bool changes_pattern = member(step, "kind") || member(step, "sectors");
    document_grid_pattern pattern = read_pattern(
        p, step, document_grid_pattern_of(p->doc, chooses ? grid : document_active_grid(p->doc)));
    return !p->failed && did(p, (!chooses || session_activate_grid(p->s, grid)) &&
                                    (!changes_pattern || session_set_grid_pattern(p->s, pattern)) &&
                                    (factor == 0 || session_respace_grid(p->s, factor)) &&
                                    (!member(step, "offset") || session_offset_grid(p->s, spacings)));
}

static bool play_pivot(player *p, json_t *step) {
    detent_vec3 at = read_vec3(p, step, "at", (detent_vec3){0, 0, 0});
    return !p->failed &&
           did_library(p, detent_context_place_pivot(session_context(p->s), member(step, "at") ? &at : NULL));
}

static bool play_add(player *p, json_t *step) {
    char *model = read_path(p, step, "model");
    session_asset asset = read_asset(p, step, model);
    document_widget widget = read_widget(p, step, (document_widget){.size = {100, 100}});
    document_node parent = read_node(p, step, "parent");
    const char *name = read_string(p, step, "name");
    bool is_widget = member(step, "widget");
    if ((model != NULL) + (member(step, "shape") != NULL) + (asset.copy_of != 0) + is_widget != 1 ||
        (!is_widget && parent))
        fail(p, "give \"shape\", or \"model\", or \"widget\" with its \"name\" and \"parent\"");
    bool done = !p->failed && did(p, is_widget ? session_add_widget(p->s, parent, name, &widget)
                                               : session_add_asset(p->s, &asset));
    free(model);
    return done;
}

static void edit_pose(player *p, const json_t *step, document_node node) {
    detent_transform pose = read_transform(p, step, document_transform(p->doc, node));
    document_widget widget = read_widget(p, step, document_widget_of(p->doc, node));
    detent_vec3 spacing = read_spacing(p, step, "grid");
    if (!p->failed && (member(step, "translation") || member(step, "rotation") || member(step, "scale")))
        did(p, session_set_transform(p->s, node, &pose));
    if (!p->failed && member(step, "widget"))
        did(p, session_set_widget(p->s, node, &widget));
    if (!p->failed && member(step, "grid"))
        did(p, session_set_grid_spacing(p->s, node, spacing));
}

static void edit_flags(player *p, const json_t *step, document_node node) {
    const char *name = read_string(p, step, "rename");
    bool hidden = read_bool(p, step, "hidden", false), target = read_bool(p, step, "snap_target", true);
    if (!p->failed && name)
        did(p, session_set_name(p->s, node, name));
    if (!p->failed && member(step, "hidden"))
        did(p, session_set_hidden(p->s, node, hidden));
    if (!p->failed && member(step, "snap_target"))
        did(p, session_set_snap_target(p->s, node, target));
    bool locked = read_bool(p, step, "locked", false);
    if (!p->failed && member(step, "locked"))
        did(p, session_set_locked(p->s, node, locked));
}

static void edit_snapping(player *p, const json_t *step, document_node node) {
    size_t count = 0, alignment = read_word(p, step, "alignment", &words_alignment, 0);
    document_node proxy = read_node(p, step, "proxy");
    document_socket *sockets = read_sockets(p, step, &count);
    if (!p->failed && member(step, "sockets"))
        did(p, session_set_sockets(p->s, node, sockets, count));
    free(sockets);
    size_t sides = read_word(p, step, "sides", &words_sides, DOCUMENT_BOTH_SIDES);
    if (!p->failed && member(step, "sides"))
        did(p, session_set_sides(p->s, node, (document_sides)sides));
    if (!p->failed && member(step, "alignment"))
        did(p, session_set_alignment(p->s, node, (document_alignment)alignment));
    if (!p->failed && json_object_get(step, "proxy"))
        did(p, session_set_proxy(p->s, node, proxy));
}

static bool play_edit(player *p, json_t *step) {
    document_node node = read_node(p, step, "name");
    edit_pose(p, step, node);
    edit_flags(p, step, node);
    edit_snapping(p, step, node);
    return !p->failed;
}

static bool play_reparent(player *p, json_t *step) {
    document_node parent = read_node(p, step, "parent");
    return !p->failed && did(p, session_reparent(p->s, parent));
}

static bool play_merge(player *p, json_t *step) {
    (void)step;
    return did(p, session_merge_edit(p->s));
}

const step_kind edit_steps[] = {
    {"open", "path sample", play_open},
    {"save", "path! remember", play_save},
    {"grid", "kind sectors spacing translation rotation scale name undoable", play_grid},
    {"active_grid", "name kind sectors respace offset", play_active_grid},
    {"pivot", "at", play_pivot},
    {"add", "shape model copy alignment widget name parent", play_add},
    {"edit",
     "name! translation rotation scale widget grid rename hidden snap_target sides locked alignment sockets "
     "proxy",
     play_edit},
    {"reparent", "parent", play_reparent},
    {"merge", "", play_merge},
    {0},
};
