/* Check level in a session, and mending what it finds. */
#include "commands/parts.h"

#include <stdlib.h>

bool session_check_level(session *s, level_report *report) {
    *report = (level_report){0};
    session_event event = {.kind = SESSION_CHECK_LEVEL};
    return call_enter(s, &event) && call_leave(s, check_level(s->doc, frame_world_up(s), report, &s->error));
}

/* The pieces that one round has moved, and those with all that is below them. */
typedef struct moves {
    node_set pieces, carried;
} moves;

static bool note_carried(const document *doc, document_node root, node_set *carried) {
    for (document_node n = root; n; n = document_next(doc, n, root))
        if (!node_set_add(carried, n))
            return false;
    return true;
}

/* What is below a piece moves with it, and so must not be moved again. */
static bool move_members(session *s, const level_report *report, const flaw *found, const detent_mat4 *motion,
                         moves *moved) {
    const document_node *members = report->members.items + found->first_member;
    node_list roots = {0};
    bool done = true;
    for (size_t i = 0; done && i < found->member_count; i++)
        done = check_memory(s, node_list_add(&roots, members[i]) && node_set_add(&moved->pieces, members[i]));
    done = done && check_document(s, document_keep_topmost(s->doc, roots.items, &roots.count)) &&
           motion_apply(s, motion, roots.items, roots.count);
    for (size_t i = 0; done && i < roots.count; i++)
        done = check_memory(s, note_carried(s->doc, roots.items[i], &moved->carried));
    free(roots.items);
    return done;
}

/* A piece that was carried no longer floats as high as it did. The next round measures it again. */
static bool can_change(const session *s, const level_report *report, const flaw *found, const moves *moved) {
    const node_set *spared = found->kind == FLAW_FLOATING ? &moved->carried : &moved->pieces;
    for (size_t i = 0; i < found->member_count; i++) {
        document_node node = report->members.items[found->first_member + i];
        if (!document_exists(s->doc, node) || session_is_locked(s, node) || node_set_has(spared, node))
            return false;
    }
    return true;
}

/* A flaw's turn in a round. */
typedef struct turn {
    double height; /* Of a floating piece; else minus infinity. */
    const flaw *found;
} turn;

static int by_turn(const void *left, const void *right) {
    const turn *a = left, *b = right;
    if (a->height != b->height)
        return a->height < b->height ? -1 : 1;
    return (a->found > b->found) - (a->found < b->found);
}

/* The report's order, but the lowest floating piece first, so that a stack settles in one round. */
static turn *list_turns(const level_report *report, detent_vec3 up) {
    turn *turns = list_new(report->flaws.count, sizeof *turns);
    for (size_t i = 0; turns && i < report->flaws.count; i++) {
        const flaw *found = &report->flaws.items[i];
        turns[i] = (turn){found->kind == FLAW_FLOATING ? vec_dot(found->position, up) : -INFINITY, found};
    }
    if (turns)
        qsort(turns, report->flaws.count, sizeof *turns, by_turn);
    return turns;
}

static bool mend_flaw(session *s, const level_report *report, const flaw *found, moves *moved,
                      size_t *count) {
    detent_mat4 motion;
    if (found->kind != FLAW_DUPLICATE &&
        !flaw_remedy(s->doc, s->scratch, frame_world_up(s), report, found, &motion))
        return true;
    ++*count;
    return found->kind == FLAW_DUPLICATE ? remove_piece(s, found->piece, found->other)
                                         : move_members(s, report, found, &motion, moved);
}

/* A piece is moved once: that often mends its other flaws too, and what was found of them is out of date. */
static bool mend_flaws(const job *j, const level_report *report, bool only_floating, moves *moved,
                       size_t *count) {
    session *s = j->s;
    turn *turns = list_turns(report, frame_world_up(s));
    bool done = check_memory(s, turns != NULL);
    for (size_t i = 0; turns && done && i < report->flaws.count; i++) {
        const flaw *found = turns[i].found;
        done = progress_report(&s->progress, "Mending", (double)i / (double)report->flaws.count, &s->error);
        if (done && (!j->command->piece || found->piece == j->command->piece) &&
            (!only_floating || found->kind == FLAW_FLOATING) && can_change(s, report, found, moved))
            done = mend_flaw(s, report, found, moved, count);
    }
    free(turns);
    return done;
}

/* Adds the pieces that it moves to `mended`, and the flaws that it deals with to `count`. */
static bool check_and_mend(const job *j, bool only_floating, node_set *mended, size_t *count) {
    session *s = j->s;
    level_report report;
    moves moved = {0};
    bool done = check_level(s->doc, frame_world_up(s), &report, &s->error) &&
                (report.flaws.count == 0 || mend_flaws(j, &report, only_floating, &moved, count));
    for (size_t i = 0; done && i < moved.pieces.list.count; i++)
        done = check_memory(s, node_set_add(mended, moved.pieces.list.items[i]));
    level_report_free(&report);
    node_set_free(&moved.pieces);
    node_set_free(&moved.carried);
    return done;
}

/* One remedy may call for another, as when a table comes down from under a pot. So there are up to
 * three rounds, and a last one for what those have left in the air. */
bool run_mend(const job *j) {
    session *s = j->s;
    node_set mended = {0};
    size_t count = 0, before = SIZE_MAX;
    bool done = true;
    for (int round = 0; done && round < (j->command->piece ? 1 : 4) && count != before; round++) {
        before = count;
        done = check_and_mend(j, round == 3, &mended, &count);
    }
    done = done && (count == 0 || selection_set_by_edit(s, mended.list.items, mended.list.count));
    node_set_free(&mended);
    if (done && count == 0 && j->command->piece)
        return document_fail(&s->error, "fit finds no better place for that piece, or it is locked");
    return done && note(s, "Mended %zu %s", count, count == 1 ? "flaw" : "flaws");
}
