/* The tools that put things down. A preview is a real node in the open change: committing keeps it where it
 * is, so what lands is what was shown, and cancelling rolls it back. */
#include "session/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const session_tool_info *held_tool(const session *s) {
    return &session_tools[s->tool.tool];
}

static bool needs_asset(session_tool tool) {
    return tool < SESSION_TOOL_COUNT && session_tools[tool].needs_asset;
}

static session_maker own_maker(session_tool tool) {
    return tool < SESSION_TOOL_COUNT ? session_tools[tool].make : NULL;
}

bool tool_hovers(const session *s) {
    return s->gesture == GESTURE_PLACE && held_tool(s)->stays_in_hand && !button_holds_gesture(s);
}

static document_node add_asset(session *s, const session_asset *asset) {
    static const document_look plain = {.name = "primitive", .color = {0.62F, 0.6F, 0.56F, 1}};
    document_node node = 0;
    if (asset->model) {
        node = document_add_model(s->doc, 0, NULL, asset->model, s->progress.report ? &s->progress : NULL);
    } else {
        document_mesh mesh = document_make_shape(s->doc, asset->shape, &plain);
        node = mesh ? document_add(s->doc, 0, document_shape_name(asset->shape), mesh) : 0;
    }
    bool aligned = asset->alignment != DOCUMENT_ALIGN_DEFAULT;
    if (!check_document(s, node && (!aligned || document_set_alignment(s->doc, node, asset->alignment))))
        return 0;
    return s->tool.stroking || check_memory(s, name_uniquely(s->doc, &node, 1)) ? node : 0;
}

static document_node make_held_asset(void *user, document *doc, document_error *error) {
    session *s = user;
    (void)doc, (void)error; /* Both are the session's own. */
    return add_asset(s, &(session_asset){s->tool.model, s->tool.shape, s->tool.alignment});
}

bool session_add_asset(session *s, const session_asset *asset) {
    session_event event = {.kind = SESSION_ADD_ASSET, .asset = asset};
    if (!call_enter(s, &event))
        return false;
    document_node node = add_asset(s, asset);
    return call_leave_edit(s, node && selection_set_by_edit(s, &node, 1));
}

/* Gives the preview its heading, in place of any that it was made with. */
static bool turn_preview(session *s, document_node node) {
    const double half = sqrt(0.5);
    const double sines[] = {0, half, 1, -half}, cosines[] = {1, half, 0, half};
    const char *up = "y";
    detent_settings_get_choice(detent_context_settings(s->context), "up_axis", &up);
    double sine = sines[s->tool.quarter_turns];
    detent_transform pose = document_transform(s->doc, node);
    pose.rotation = (detent_quat){*up == 'x' ? sine : 0, *up == 'y' ? sine : 0, *up == 'z' ? sine : 0,
                                  cosines[s->tool.quarter_turns]};
    return check_document(s, document_set_transform(s->doc, node, &pose));
}

static bool show_preview(session *s) {
    document_node node = s->tool.make(s->tool.user, s->doc, &s->error);
    if (!node || (s->tool.quarter_turns && !turn_preview(s, node)))
        return false;
    detent_object object = document_object(s->doc, node);
    bool grid = document_kind_of(s->doc, node) == DOCUMENT_GRID;
    detent_drag_desc desc =
        DETENT_DESC(detent_drag_desc, .operation = grid ? DETENT_PLACE_GRID : DETENT_PLACE,
                    .alignment = gesture_alignment(s->doc, node), .objects = &object, .object_count = 1);
    if (!gesture_describe(s, s->pointer, &desc) ||
        !gesture_started(s, GESTURE_PLACE, detent_drag_begin(s->context, &desc)))
        return false;
    s->tool.preview = node;
    return tool_apply(s);
}

bool tool_resume(session *s) {
    if (!s->tool.make || !s->has_view || show_preview(s))
        return true;
    gesture_cancel(s);
    history_discard(s);
    tool_leave(s);
    return false;
}

static bool lay_piece(session *s, const detent_transform *pose) {
    document_node node = s->tool.make(s->tool.user, s->doc, &s->error);
    return node && check_document(s, document_set_transform(s->doc, node, pose)) &&
           check_memory(s, node_list_add(&s->tool.pieces, node)) &&
           check_library(s, detent_drag_ignore(s->context, document_object(s->doc, node)));
}

static bool lay_due_pieces(session *s) {
    enum {
        MOST_PIECES = 10000
    };
    for (;;) {
        detent_pose pose = DETENT_INIT(detent_pose);
        bool due = false;
        if (!check_library(s, detent_stroke_next(s->context, &pose, &due)))
            return false;
        if (!due)
            return true;
        if (s->tool.pieces.count == MOST_PIECES)
            return document_fail(&s->error, "a stroke has at most %d pieces", MOST_PIECES);
        if (!lay_piece(s, &pose.after))
            return false;
    }
}

bool tool_apply(session *s) {
    detent_pose pose = DETENT_INIT(detent_pose);
    return check_library(s, detent_drag_pose(s->context, 0, &pose)) &&
           check_document(s, document_set_transform(s->doc, s->tool.preview, &pose.after)) &&
           (!s->tool.stroking || lay_due_pieces(s));
}

bool tool_press(session *s) {
    return !held_tool(s)->press || held_tool(s)->press(s);
}

bool tool_begin_stroke(session *s) {
    s->tool.stroking = check_library(s, detent_stroke_begin(s->context, s->tool.spacing));
    return s->tool.stroking && lay_due_pieces(s);
}

bool tool_finish(session *s) {
    document_node node = s->tool.preview;
    const node_list *pieces = &s->tool.pieces;
    bool done;
    if (s->tool.stroking)
        done = check_document(s, document_delete(s->doc, node)) &&
               check_memory(s, name_uniquely(s->doc, pieces->items, pieces->count)) &&
               selection_set_by_edit(s, pieces->items, pieces->count);
    else if (document_kind_of(s->doc, node) == DOCUMENT_GRID)
        done = check_document(s, document_set_active_grid(s->doc, node));
    else
        done = selection_set_by_edit(s, &node, 1);
    if (!held_tool(s)->stays_in_hand)
        tool_leave(s);
    return done;
}

bool tool_turn(session *s, int quarters) {
    s->tool.quarter_turns = (s->tool.quarter_turns + 4 + quarters) % 4;
    gesture_cancel(s);
    return true;
}

void tool_leave(session *s) {
    free(s->tool.model);
    s->tool.model = NULL;
    s->tool.make = NULL;
    s->tool.tool = SESSION_TOOL_SELECT;
    s->tool.quarter_turns = 0;
}

/* A placement gives way to another tool, unless it is in mid-stroke. */
static bool take_up(session *s, session_tool tool, session_maker make, void *user) {
    if (button_holds_gesture(s) || (s->gesture != GESTURE_NONE && s->gesture != GESTURE_PLACE))
        return refuse_while_busy(s);
    if (tool >= SESSION_TOOL_COUNT || (needs_asset(tool) && !make))
        return document_fail(&s->error, "this tool needs something to place");
    gesture_cancel(s);
    tool_leave(s);
    s->tool.tool = tool;
    s->tool.make = make;
    s->tool.user = user;
    return true;
}

static bool take_up_asset(session *s, session_tool tool, const session_asset *asset) {
    char *model = asset->model ? strdup(asset->model) : NULL;
    session_asset held = *asset;
    if (!check_memory(s, model || !asset->model) || !take_up(s, tool, make_held_asset, s)) {
        free(model);
        return false;
    }
    s->tool.model = model;
    s->tool.shape = held.shape;
    s->tool.alignment = held.alignment;
    return true;
}

bool session_use_tool(session *s, session_tool tool, const session_asset *asset) {
    session_event event = {
        .kind = SESSION_USE_TOOL, .choice = tool, .asset = needs_asset(tool) ? asset : NULL};
    if (!call_enter(s, &event))
        return false;
    if (event.asset)
        return call_leave(s, take_up_asset(s, tool, asset));
    return call_leave(s, take_up(s, tool, own_maker(tool), s));
}

bool session_place_made(session *s, session_tool tool, session_maker make, void *user) {
    session_event event = {.kind = SESSION_USE_TOOL, .choice = tool};
    bool places = needs_asset(tool) || own_maker(tool);
    return call_enter(s, &event) && call_leave(s, take_up(s, tool, places ? make : NULL, user));
}

session_tool session_tool_of(const session *s) {
    return s->tool.tool;
}

document_node session_preview(const session *s) {
    return s->tool.preview;
}

bool session_set_stroke_spacing(session *s, double spacing) {
    session_event event = {.kind = SESSION_SET_STROKE_SPACING, .number = spacing};
    if (!call_enter(s, &event))
        return false;
    if (!isfinite(spacing) || spacing < 0)
        return call_leave(s, document_fail(&s->error, "the spacing of a stroke is 0 or more"));
    s->tool.spacing = spacing;
    return call_leave(s, true);
}

double session_stroke_spacing(const session *s) {
    return s->tool.spacing;
}
