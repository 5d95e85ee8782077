/* Steps that write a line. */
#include "base/vector.h"
#include "script/player.h"
#include "session/spots.h"

#include "session/tools.h"

#include <stdlib.h>
#include <string.h>

bool emit(player *p, const json_t *step, json_t *keys) {
    json_t *line = json_pack("{s:I}", "step", (json_int_t)p->step);
    if (json_object_update_new(line, keys) != 0)
        fail(p, "the answer has a number that is not finite");
    if (!p->failed && p->options->line)
        p->options->line(p->options->user, step, line);
    if (!p->failed && p->options->check)
        check_line(p, step, line);
    json_decref(line);
    return !p->failed;
}

/* An instance goes by the name of its object. Null if there is no name. */
static json_t *name_of(const player *p, document_node node) {
    if (document_kind_of(p->doc, node) == DOCUMENT_INSTANCE)
        node = document_parent(p->doc, node);
    const char *name = document_name(p->doc, node);
    return name && *name ? json_string(name) : json_null();
}

static json_int_t instance_number(const document *doc, document_node instance) {
    json_int_t number = 0;
    document_node sibling = document_first_child(doc, document_parent(doc, instance));
    for (; sibling != instance; sibling = document_next_sibling(doc, sibling))
        number += document_kind_of(doc, sibling) == DOCUMENT_INSTANCE;
    return number;
}

static void add_hit(const player *p, json_t *line, const detent_hit *hit) {
    if (hit->provisional)
        json_object_set_new(line, "provisional", json_true());
    if (hit->element == DETENT_ELEMENT_NONE)
        return;
    document_node node = document_node_of(p->doc, hit->object);
    json_object_set_new(line, "point", value_of_vec3(hit->point));
    json_object_set_new(line, "object", name_of(p, node));
    json_object_set_new(line, "normal",
                        hit->element == DETENT_ELEMENT_FACE ? value_of_vec3(hit->normal) : json_null());
    if (document_kind_of(p->doc, node) == DOCUMENT_INSTANCE)
        json_object_set_new(line, "instance", json_integer(instance_number(p->doc, node)));
    json_t *target = target_of_hit(p, hit);
    if (target)
        json_object_set_new(line, "target", target);
    if (hit->name) /* It goes under "socket", "fit" or "track". */
        json_object_set_new(line, detent_element_name(hit->element), json_string(hit->name));
}

static json_t *line_of_hit(const player *p, const detent_hit *hit) {
    json_t *line = json_pack("{s:s?}", "element", detent_element_name(hit->element));
    add_hit(p, line, hit);
    return line;
}

typedef struct explanation {
    const player *p;
    json_t *candidates;
} explanation;

static void add_candidate(void *user, const detent_hit *hit, detent_verdict verdict) {
    explanation *why = user;
    json_t *candidate = line_of_hit(why->p, hit);
    json_object_set_new(candidate, "distance", value_of_number(hit->distance));
    json_object_set_new(candidate, "verdict", json_string(detent_verdict_name(verdict)));
    json_array_append_new(why->candidates, candidate);
}

/* NULL candidates unless the step asks for them, or the whole run does. */
static explanation start_explanation(player *p, const json_t *step, json_t *line) {
    if (read_bool(p, step, "explain", p->options->explain))
        json_object_set_new(line, "candidates", json_array());
    return (explanation){p, json_object_get(line, "candidates")};
}

static bool probe(player *p, const json_t *step, const detent_probe_desc *desc) {
    const detent_scene *scene = document_scene(p->doc);
    detent_hit hit = DETENT_INIT(detent_hit);
    if (!did_library(p, detent_probe(scene, p->scratch, desc, &hit)))
        return false;
    json_t *line = line_of_hit(p, &hit);
    explanation why = start_explanation(p, step, line);
    if (why.candidates)
        did_library(p, detent_probe_explain(scene, p->scratch, desc, add_candidate, &why));
    return emit(p, step, line);
}

static bool play_probe(player *p, json_t *step) {
    if (!p->has_view)
        return fail(p, "a \"view\" step must come first");
    detent_filter filter = DETENT_INIT(detent_filter);
    detent_probe_desc desc = DETENT_DESC(detent_probe_desc, .view = &p->view, .filter = &filter,
                                         .settings = detent_context_settings(session_context(p->s)));
    desc.tracker = detent_context_tracker(session_context(p->s));
    desc.targets = p->targets;
    desc.target_count = p->target_count;
    desc.aim = read_point(p, step, "pointer");
    desc.base = read_vec3(p, step, "base", desc.base);
    document_node *nodes = read_nodes(p, step, "ignore", &filter.ignore_count);
    detent_object *ignored = calloc(filter.ignore_count + 1, sizeof *ignored);
    for (size_t i = 0; ignored && i < filter.ignore_count; i++)
        ignored[i] = document_object(p->doc, nodes[i]);
    if (ignored && session_preview(p->s)) /* A preview is never a target. */
        ignored[filter.ignore_count++] = document_object(p->doc, session_preview(p->s));
    filter.ignore = ignored;
    detent_vertex_list vertices = read_vertex_list(p, step, "ignore_vertices");
    filter.ignore_vertices = &vertices;
    filter.ignore_vertices_count = 1;
    bool done = ignored ? !p->failed && probe(p, step, &desc) : fail(p, "out of memory");
    free(nodes);
    free(ignored);
    free((void *)vertices.vertices);
    return done;
}

/* A preview answers to its name even if an older object has it too. */
static document_node read_printed(player *p, const json_t *step) {
    const char *name = json_string_value(member(step, "name"));
    document_node preview = session_preview(p->s);
    bool previewed = name && preview && strcmp(name, document_name(p->doc, preview)) == 0;
    return previewed ? preview : read_node(p, step, "name");
}

static void add_bounds(player *p, json_t *line, document_node node) {
    detent_object object = document_object(p->doc, node);
    detent_box box;
    if (!did_library(p, detent_objects_bounds(document_scene(p->doc), &object, 1, &box)))
        return;
    json_object_set_new(line, "bounds",
                        box.min.x > box.max.x
                            ? json_null()
                            : json_pack("[o,o]", value_of_vec3(box.min), value_of_vec3(box.max)));
}

static json_t *line_of_node(player *p, document_node node, bool bounds) {
    detent_transform pose = document_transform(p->doc, node);
    detent_mat4 world = document_world(p->doc, node);
    json_t *line = words_of_transform(&pose);
    json_object_set_new(line, "position", value_of_numbers(world.m + 12, 3));
    if (document_kind_of(p->doc, node) == DOCUMENT_GRID)
        json_object_set_new(line, "grid", value_of_vec3(document_grid_spacing(p->doc, node)));
    detent_grid_kind kind = document_grid_pattern_of(p->doc, node).kind;
    if (kind != DETENT_GRID_SQUARE)
        json_object_set_new(line, "kind", json_string(detent_grid_kind_name(kind)));
    if (bounds)
        add_bounds(p, line, node);
    return line;
}

static bool play_print(player *p, json_t *step) {
    document_node node = read_printed(p, step);
    bool bounds = read_bool(p, step, "bounds", false);
    if (p->failed)
        return false;
    document_widget widget = document_widget_of(p->doc, node);
    json_t *line = document_kind_of(p->doc, node) == DOCUMENT_WIDGET ? words_of_widget(&widget)
                                                                     : line_of_node(p, node, bounds);
    json_object_set_new(line, "parent", name_of(p, document_parent(p->doc, node)));
    json_object_set_new(line, "hidden", json_boolean(document_hidden(p->doc, node)));
    if (document_locked(p->doc, node))
        json_object_set_new(line, "locked", json_true());
    return emit(p, step, line);
}

static void add_drag(player *p, json_t *line, const detent_drag_status *drag) {
    detent_hit hit = DETENT_INIT(detent_hit);
    if (did_library(p, detent_drag_get_hit(session_context(p->s), &hit)))
        add_hit(p, line, &hit);
    json_object_set_new(line, "constraint", json_string(word_of(&words_constraint, drag->constraint)));
    json_object_set_new(line, "space", json_string(word_of(&words_space, drag->space)));
    json_object_set_new(line, "typed", json_string(drag->typed));
    if (drag->operation == DETENT_ROTATE)
        json_object_set_new(line, "angle", value_of_number(drag->angle));
    if (drag->operation == DETENT_RESIZE)
        json_object_set_new(line, "size", value_of_vec3(drag->extent));
    if (drag->operation == DETENT_SCALE)
        json_object_set_new(line, "factor", value_of_number(drag->factor));
}

static json_t *selected_names(const player *p) {
    size_t count = 0;
    const document_node *nodes = session_selection(p->s, &count);
    json_t *names = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(names, name_of(p, nodes[i]));
    return names;
}

static void add_spots(player *p, json_t *line) {
    session_ruler ruler = session_ruler_of(p->s);
    detent_vec3 pivot;
    if (detent_context_placed_pivot(session_context(p->s), &pivot))
        json_object_set_new(line, "pivot", value_of_vec3(pivot));
    if (ruler.end_count == 0)
        return;
    json_object_set_new(line, "ruler",
                        json_pack("[o,o]", value_of_vec3(ruler.ends[0]), value_of_vec3(ruler.ends[1])));
    json_object_set_new(line, "length", value_of_number(vec_length(vec_sub(ruler.ends[1], ruler.ends[0]))));
}

static bool play_status(player *p, json_t *step) {
    detent_context *context = session_context(p->s);
    const detent_settings *settings = detent_context_settings(context);
    detent_drag_status drag = DETENT_INIT(detent_drag_status);
    bool enabled = false;
    if (!did_library(p, detent_drag_get_status(context, &drag)) ||
        !did_library(p, detent_settings_get_bool(settings, "enabled", &enabled)))
        return false;
    json_t *line =
        json_pack("{s:b,s:b,s:b,s:o,s:I,s:I,s:o,s:s,s:s?}", "busy", session_busy(p->s), "active",
                  detent_context_active(context), "enabled", enabled, "elements",
                  value_of_elements(detent_settings_get_elements(settings)), "undo",
                  (json_int_t)session_undo_count(p->s), "redo", (json_int_t)session_redo_count(p->s),
                  "selection", selected_names(p), "tool", session_tools[session_tool_of(p->s)].name,
                  "element", drag.busy ? detent_element_name(drag.element) : NULL);
    if (drag.busy)
        add_drag(p, line, &drag);
    add_spots(p, line);
    explanation why = start_explanation(p, step, line);
    if (why.candidates && drag.busy)
        did_library(p, detent_drag_explain(context, add_candidate, &why));
    if (read_bool(p, step, "guides", false) && why.candidates && drag.busy)
        did_library(p, detent_drag_explain_guides(context, add_candidate, &why));
    return emit(p, step, line);
}

const step_kind output_steps[] = {
    {"probe", "pointer base ignore ignore_vertices explain expect tolerance", play_probe},
    {"print", "name! bounds expect tolerance", play_print},
    {"status", "guides explain expect tolerance", play_status},
    {0},
};
