/* Mirror, align and distribute. */
#include "commands/parts.h"

#include <stdlib.h>

/* Where an object lies along one axis. */
typedef struct span {
    document_node node;
    double low, high;
    double to_go;
} span;

static double side_of(span extent, command_side side) {
    const double sides[] = {extent.low, (extent.low + extent.high) / 2, extent.high};
    return sides[side];
}

/* One for each root, to be freed, and `whole` for all of them. */
static span *measure_spans(const job *j, const frame *f, span *whole) {
    span *spans = list_new(j->count, sizeof *spans);
    ruler r = {.doc = j->s->doc, .frame = *f};
    *whole = (span){0, INFINITY, -INFINITY, 0};
    const document_node *roots = document_sorted(j->s->doc, j->roots, j->count);
    for (size_t i = 0; spans && i < j->count; i++) {
        document_look_ahead(j->s->doc, roots, i, j->count);
        detent_box box = ruler_measure(&r, &roots[i], 1);
        spans[i] =
            (span){roots[i], vec_part(box.min, j->command->axis), vec_part(box.max, j->command->axis), 0};
        whole->low = fmin(whole->low, spans[i].low);
        whole->high = fmax(whole->high, spans[i].high);
    }
    ruler_free(&r);
    check_memory(j->s, spans != NULL);
    return spans;
}

/* Slides all at once. But a skinned mesh and its joints take each other along, so those go one by one. */
static bool slide(const job *j, const frame *f, const span *spans, size_t count) {
    bool rigged = false,
         done = check_document(j->s, document_any_rigged(j->s->doc, j->roots, j->count, &rigged));
    pose_list poses = pose_list_for(count);
    for (size_t i = 0; done && i < count; i++) {
        detent_mat4 shift = motion_shift(vec_scale(f->axes[j->command->axis], spans[i].to_go));
        done = rigged ? motion_apply(j->s, &shift, &spans[i].node, 1)
                      : motion_add(j->s, &shift, spans[i].node, &poses);
    }
    return pose_list_finish(j->s, &poses, done);
}

bool run_mirror(const job *j) {
    frame f = frame_of_commands(j->s);
    detent_vec3 center;
    if (j->command->center) {
        center = *j->command->center;
    } else if (!detent_context_placed_pivot(j->s->context, &center)) {
        detent_box box = measure_once(j->s, &f, j->roots, j->count);
        center = frame_vector(&f, vec_scale(vec_add(box.min, box.max), 0.5));
    }
    detent_mat4 mirror = motion_mirror(center, f.axes[j->command->axis]);
    return motion_apply(j->s, &mirror, j->roots, j->count);
}

bool run_align(const job *j) {
    frame f = frame_of_commands(j->s);
    command_side side = j->command->side;
    span whole, *spans = measure_spans(j, &f, &whole);
    for (size_t i = 0; spans && i < j->count; i++)
        spans[i].to_go = side_of(whole, side) - side_of(spans[i], side);
    bool done = spans && slide(j, &f, spans, j->count);
    free(spans);
    return done;
}

static int by_middle(const void *left, const void *right) {
    const span *a = left, *b = right;
    double difference = side_of(*a, COMMAND_CENTER) - side_of(*b, COMMAND_CENTER);
    if (difference != 0)
        return difference < 0 ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

/* The first and the last stay, and the room that the objects leave is shared out between them. */
bool run_distribute(const job *j) {
    if (j->count < 3)
        return document_fail(&j->s->error, "select at least three objects to distribute");
    frame f = frame_of_commands(j->s);
    span whole, *spans = measure_spans(j, &f, &whole);
    if (!spans)
        return false;
    qsort(spans, j->count, sizeof *spans, by_middle);
    double room = spans[j->count - 1].high - spans[0].low, filled = 0;
    for (size_t i = 0; i < j->count; i++)
        room -= spans[i].high - spans[i].low;
    for (size_t i = 1; i + 1 < j->count; i++) {
        filled += spans[i - 1].high - spans[i - 1].low;
        double low = spans[0].low + filled + room * (double)i / (double)(j->count - 1);
        spans[i].to_go = low - spans[i].low;
    }
    bool done = slide(j, &f, spans + 1, j->count - 2);
    free(spans);
    return done;
}
