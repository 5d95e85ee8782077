/* Copy, cut and paste, and saving the selection as a piece. The clipboard holds a whole model as text, so
 * that another level or another editor needs nothing else. */
#include "commands/parts.h"

#include "check/twins.h"

#include <stdlib.h>
#include <string.h>

void session_use_clipboard(session *s, const session_clipboard *clipboard) {
    s->commands.system_clipboard = clipboard ? *clipboard : (session_clipboard){0};
}

/* Takes `text`. */
static void keep(session *s, char *text) {
    free(s->commands.clipboard);
    s->commands.clipboard = text;
}

bool session_set_clipboard(session *s, const char *text) {
    /* Whatever else is on a system's clipboard is private, and must not reach a recording. */
    const char *pieces = text && document_is_excerpt_text(text) ? text : "";
    session_event event = {.kind = SESSION_SET_CLIPBOARD, .text = pieces};
    if (!call_enter(s, &event))
        return false;
    keep(s, *pieces ? strdup(pieces) : NULL);
    return call_leave(s, check_memory(s, s->commands.clipboard || !*pieces));
}

void clipboard_fetch(session *s) {
    const session_clipboard *system = &s->commands.system_clipboard;
    if (!system->read || s->depth > 0)
        return;
    char *text = system->read(system->user);
    if (!text || !s->commands.clipboard || strcmp(text, s->commands.clipboard) != 0)
        session_set_clipboard(s, text);
    free(text);
}

bool run_copy(const job *j) {
    session *s = j->s;
    const session_clipboard *system = &s->commands.system_clipboard;
    char *text = document_excerpt_text(
        s->doc, &(document_excerpt){j->roots, j->count, motion_shift(vec_make(0, 0, 0))});
    if (!text)
        return check_document(s, false);
    if (system->write && !system->write(system->user, text)) {
        free(text);
        return document_fail(&s->error, "the system's clipboard did not take the copy");
    }
    keep(s, text);
    return note(s, "Copied %zu %s", j->count, j->count == 1 ? "object" : "objects");
}

bool run_cut(const job *j) {
    session *s = j->s;
    return run_copy(j) && check_document(s, document_delete_all(s->doc, j->roots, j->count)) &&
           selection_set_by_edit(s, NULL, 0);
}

static bool is_in_sight(const session *s, detent_box box) {
    detent_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 8; i++) {
        detent_vec2 at;
        bool in_front = false;
        if (detent_view_project(&s->view, box_corner(box, i), &at, &in_front) != DETENT_OK || !in_front)
            continue;
        low = (detent_vec2){fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (detent_vec2){fmax(high.x, at.x), fmax(high.y, at.y)};
    }
    return high.x >= 0 && high.y >= 0 && low.x <= s->view.width && low.y <= s->view.height;
}

/* Slides pieces level until they are under the pointer. Where its ray misses their level, they go a few of
 * their own sizes along it. */
static bool bring_to_pointer(session *s, const node_list *pieces, detent_box box) {
    detent_ray ray;
    if (!check_library(s, detent_view_ray(&s->view, s->pointer, &ray)))
        return false;
    detent_vec3 middle = vec_scale(vec_add(box.min, box.max), 0.5), up = frame_world_up(s);
    detent_vec3 direction = vec_normalize(ray.direction);
    double slope = vec_dot(direction, up), distance = vec_dot(vec_sub(middle, ray.origin), up) / slope;
    if (!(distance > 0) || fabs(slope) < 0.02)
        distance = 3 * fmax(vec_length(vec_sub(box.max, box.min)), 1);
    detent_mat4 shift = motion_shift(vec_sub(vec_add(ray.origin, vec_scale(direction, distance)), middle));
    return motion_apply(s, &shift, pieces->items, pieces->count);
}

/* Pasted pieces stay where they were copied from, unless nobody could see them there. Then they follow the
 * pointer, as a duplicate does. */
static bool put_down(session *s, const node_list *pieces) {
    if (!s->has_view || selection_is_widgets(s))
        return duplicates_leave_out(s);
    frame world = frame_of_node(s, 0);
    detent_box box = measure_once(s, &world, pieces->items, pieces->count);
    twin_list twins = {0};
    bool in_sight = is_in_sight(s, box);
    bool done = !s->commands.rules.refuse_duplicates ||
                check_memory(s, twins_find(s->doc, pieces->items, pieces->count, 1, &twins));
    free(twins.items);
    if (!done || (in_sight && twins.count == 0))
        return done;
    return (in_sight || bring_to_pointer(s, pieces, box)) &&
           gesture_begin(s, (session_drag){.space = handle_space_of_keys(s), .locked = true}, s->pointer);
}

bool run_paste(const job *j) {
    session *s = j->s;
    if (!s->commands.clipboard)
        return note(s, "The clipboard holds no pieces");
    node_list pieces = {0};
    document_node first = document_add_excerpt(s->doc, s->commands.clipboard);
    bool done = check_document(s, first != 0);
    for (document_node n = first; done && n; n = document_next_sibling(s->doc, n))
        done = check_memory(s, node_list_add(&pieces, n));
    done = done && select_made(s, &pieces) && put_down(s, &pieces);
    free(pieces.items);
    return done;
}

bool run_save_piece(const job *j) {
    session *s = j->s;
    document_excerpt excerpt = {.roots = j->roots, .count = j->count};
    detent_transform origin =
        frame_upright(s, detent_transform_from_mat4(document_world(s->doc, j->roots[0])));
    if (!j->command->path)
        return document_fail(&s->error, "a piece needs a file to be saved in");
    return check_library(s, detent_mat4_invert(detent_mat4_from_transform(origin), &excerpt.from_world)) &&
           check_document(s, document_save_excerpt(s->doc, &excerpt, j->command->path));
}
