/* Grids are nodes of the document. The library is given the active one. */
#include "session/internal.h"

#include <math.h>

static detent_grid_desc describe_node(const document *doc, document_node node) {
    document_grid_pattern pattern = document_grid_pattern_of(doc, node);
    detent_grid_desc desc = DETENT_DESC(detent_grid_desc, .spacing = document_grid_spacing(doc, node),
                                        .kind = pattern.kind, .sectors = pattern.sectors);
    desc.transform = document_parent(doc, node) ? detent_transform_from_mat4(document_world(doc, node))
                                                : document_transform(doc, node);
    return desc;
}

/* A grid that the library refuses, because it is scaled flat, leaves the ground active. */
void grid_mirror(session *s) {
    document_node node = document_active_grid(s->doc);
    detent_grid active = {0};
    if (node) {
        detent_grid_desc desc = describe_node(s->doc, node);
        detent_result result = s->grid.id ? detent_grid_set(s->context, s->grid, &desc)
                                          : detent_grid_add(s->context, &desc, &s->grid);
        active = result == DETENT_OK ? s->grid : active;
    }
    detent_grid_activate(s->context, active);
}

static detent_grid_desc active_grid(const session *s) {
    detent_grid_desc desc = DETENT_INIT(detent_grid_desc);
    detent_grid_get(s->context, detent_grid_active(s->context), &desc);
    return desc;
}

static document_node add_grid(session *s, const char *name, detent_vec3 spacing,
                              document_grid_pattern pattern) {
    document_node node = document_add_grid(s->doc, 0, name ? name : "grid", spacing);
    if (!check_document(s, node && document_set_grid_pattern(s->doc, node, pattern)))
        return 0;
    return check_memory(s, name || name_uniquely(s->doc, &node, 1)) ? node : 0;
}

document_node grid_make(void *user, document *doc, document_error *error) {
    session *s = user;
    (void)doc, (void)error; /* Both are the session's own. */
    return add_grid(s, NULL, active_grid(s).spacing,
                    document_grid_pattern_of(s->doc, document_active_grid(s->doc)));
}

static bool add_active_grid(session *s, const char *name, detent_vec3 spacing, document_grid_pattern pattern,
                            const detent_transform *transform, bool undoable) {
    session_event event = {.kind = SESSION_ADD_GRID,
                           .choice = undoable,
                           .text = name,
                           .spacing = spacing,
                           .pattern = pattern,
                           .transform = transform};
    if (!call_enter(s, &event))
        return false;
    bool ready = undoable || check_document(s, document_skip_undone_ids(s->doc));
    document_node node = ready ? add_grid(s, name, spacing, pattern) : 0;
    bool done = node && check_document(s, document_set_transform(s->doc, node, transform) &&
                                              document_set_active_grid(s->doc, node));
    if (done && !undoable)
        document_absorb_change(s->doc);
    return call_leave_edit(s, done);
}

bool session_add_grid(session *s, const char *name, detent_vec3 spacing, document_grid_pattern pattern,
                      const detent_transform *transform) {
    return add_active_grid(s, name, spacing, pattern, transform, true);
}

bool session_set_up_grid(session *s, const char *name, detent_vec3 spacing, document_grid_pattern pattern,
                         const detent_transform *transform) {
    return add_active_grid(s, name, spacing, pattern, transform, false);
}

bool session_activate_grid(session *s, document_node grid) {
    session_event event = {.kind = SESSION_ACTIVATE_GRID, .node = grid};
    return call_enter(s, &event) &&
           call_leave_edit(s, check_document(s, document_set_active_grid(s->doc, grid)));
}

bool session_set_grid_spacing(session *s, document_node grid, detent_vec3 spacing) {
    session_event event = {.kind = SESSION_SET_GRID_SPACING, .node = grid, .spacing = spacing};
    return call_enter(s, &event) &&
           call_leave_edit(s, check_document(s, document_set_grid_spacing(s->doc, grid, spacing)));
}

bool session_set_grid_pattern(session *s, document_grid_pattern pattern) {
    session_event event = {.kind = SESSION_SET_GRID_PATTERN, .pattern = pattern};
    if (!call_enter(s, &event))
        return false;
    document_node node = document_active_grid(s->doc);
    if (node)
        return call_leave_edit(s, check_document(s, document_set_grid_pattern(s->doc, node, pattern)));
    detent_grid_desc ground = active_grid(s);
    return call_leave(s, pattern.kind == DETENT_GRID_SQUARE ||
                             session_add_grid(s, NULL, ground.spacing, pattern, &ground.transform));
}

static bool respace(session *s, double factor) {
    document_node node = document_active_grid(s->doc);
    detent_settings *settings = detent_context_settings(s->context);
    detent_grid_desc desc = active_grid(s);
    if (!node)
        detent_settings_get_vec3(settings, "move_step", &desc.spacing);
    if (!check_library(s, detent_grid_respace(&desc, factor)))
        return false;
    return node ? session_set_grid_spacing(s, node, desc.spacing)
                : check_library(s, detent_settings_set_vec3(settings, "move_step", desc.spacing));
}

bool session_respace_grid(session *s, double factor) {
    session_event event = {.kind = SESSION_RESPACE_GRID, .number = factor};
    return call_enter(s, &event) && call_leave(s, respace(s, factor));
}

/* Works in the node's parent's space, where a step along the normal is the same step of the grid. */
static bool offset(session *s, double spacings) {
    document_node node = document_active_grid(s->doc);
    detent_grid_desc desc = active_grid(s);
    if (node)
        desc.transform = document_transform(s->doc, node);
    double step = (desc.spacing.y > 0 ? desc.spacing.y : desc.spacing.x) * fabs(desc.transform.scale.y);
    if (!check_library(s, detent_grid_offset(&desc, spacings * step)))
        return false;
    return node ? session_set_transform(s, node, &desc.transform)
                : session_add_grid(s, NULL, desc.spacing, (document_grid_pattern){0}, &desc.transform);
}

bool session_offset_grid(session *s, double spacings) {
    session_event event = {.kind = SESSION_OFFSET_GRID, .number = spacings};
    return call_enter(s, &event) && call_leave(s, offset(s, spacings));
}
