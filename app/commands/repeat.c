/* More copies of the selection: the last duplicate and move again, a row, and a ring. */
#include "commands/parts.h"

#include <stdlib.h>

void repeat_watch(session *s, document_node copy) {
    s->commands.repetition.copy = document_identity_of(s->doc, copy);
    s->commands.repetition.source = document_world(s->doc, copy);
}

static bool moves_anything(const detent_mat4 *motion) {
    detent_mat4 none = motion_shift(vec_make(0, 0, 0));
    for (int i = 0; i < 16; i++)
        if (motion->m[i] != none.m[i])
            return true;
    return false;
}

void repeat_follow(session *s) {
    repetition *last = &s->commands.repetition;
    document_node copy = document_identified(s->doc, last->copy);
    if (!copy || copy != session_active(s)) {
        last->copy = 0;
        return;
    }
    detent_mat4 world = document_world(s->doc, copy), motion;
    if (motion_between(&last->source, &world, &motion) && moves_anything(&motion)) {
        last->motion = motion;
        last->known = true;
    }
}

static bool copy_roots(const job *j, node_list *copies) {
    for (size_t i = 0; i < j->count; i++)
        if (!node_list_add(copies, j->roots[i]))
            return check_memory(j->s, false);
    return check_document(
        j->s, document_duplicate_all(j->s->doc, copies->items + copies->count - j->count, j->count));
}

/* With nothing to repeat yet, it is a plain duplicate. */
bool run_repeat(const job *j) {
    session *s = j->s;
    if (!s->commands.repetition.known || selection_is_widgets(s))
        return session_duplicate(s);
    node_list copies = {0};
    bool done = copy_roots(j, &copies) && select_made(s, &copies);
    if (done)
        repeat_watch(s, session_active(s));
    done = done && motion_apply(s, &s->commands.repetition.motion, copies.items, copies.count);
    free(copies.items);
    return done && duplicates_leave_out(s);
}

/* Each copy is moved from the original, so no error builds up. */
typedef struct pattern {
    detent_vec3 step;
    detent_vec3 center, axis;
    double degrees; /* 0 for a row. */
} pattern;

static bool lay_pattern(const job *j, const pattern *p) {
    session *s = j->s;
    size_t count = j->command->count;
    if (count < 2 || count - 1 > COMMAND_MOST_COPIES / j->count)
        return document_fail(&s->error, "the count must be at least 2, and make at most %d copies",
                             COMMAND_MOST_COPIES);
    node_list copies = {0};
    bool done = true;
    for (size_t i = 1; done && i < count; i++) {
        detent_mat4 motion = p->degrees != 0 ? motion_turn(p->center, p->axis, p->degrees * (double)i)
                                             : motion_shift(vec_scale(p->step, (double)i));
        done = copy_roots(j, &copies) &&
               motion_apply(s, &motion, copies.items + copies.count - j->count, j->count);
    }
    done = done && select_made(s, &copies);
    free(copies.items);
    return done;
}

bool run_array(const job *j) {
    frame f = frame_of_commands(j->s);
    pattern row = {.step = frame_vector(&f, j->command->by)};
    if (vec_length(row.step) == 0) {
        detent_box box = measure_once(j->s, &f, j->roots, j->count);
        row.step = vec_scale(f.axes[j->command->axis], vec_part(vec_sub(box.max, box.min), j->command->axis));
        detent_fit_repeat repeat = {0};
        if (j->count == 1 && !joints_find(j->s, j->roots[0], &repeat))
            return false;
        row.step = joints_step(&repeat, f.axes[j->command->axis], 46, row.step);
    }
    if (vec_length(row.step) == 0)
        return document_fail(&j->s->error, "the selection is flat along that axis, so the row needs a step");
    return lay_pattern(j, &row);
}

bool run_ring(const job *j) {
    const session_command *c = j->command;
    if (!c->center)
        return document_fail(&j->s->error, "a ring needs a centre");
    frame f = frame_of_commands(j->s);
    return lay_pattern(j, &(pattern){.center = *c->center,
                                     .axis = f.axes[f.up],
                                     .degrees = c->angle != 0 ? c->angle : 360 / fmax((double)c->count, 1)});
}
