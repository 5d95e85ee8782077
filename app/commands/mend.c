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

/* A piece is moved once: that often mends its other flaws too, and what was found of them is out of date. */
static bool mend_flaws(session *s, const level_report *report, document_node piece, moves *moved,
                       size_t *count) {
    bool done = true;
    for (const flaw *found = report->flaws.items; done && found < report->flaws.items + report->flaws.count;
         found++) {
        detent_mat4 motion;
        double fraction = (double)(found - report->flaws.items) / (double)report->flaws.count;
        if (!progress_report(&s->progress, "Mending", fraction, &s->error))
            return false;
        if ((piece && found->piece != piece) || !can_change(s, report, found, moved))
            continue;
        if (found->kind == FLAW_DUPLICATE)
            done = remove_piece(s, found->piece, found->other);
        else if (flaw_remedy(s->doc, s->scratch, frame_world_up(s), found, &motion))
            done = move_members(s, report, found, &motion, moved);
        else
            continue;
        ++*count;
    }
    return done;
}

/* Adds the pieces that it moves to `mended`, and the flaws that it deals with to `count`. */
static bool check_and_mend(const job *j, node_set *mended, size_t *count) {
    session *s = j->s;
    level_report report;
    moves moved = {0};
    bool done = check_level(s->doc, frame_world_up(s), &report, &s->error) &&
                (report.flaws.count == 0 || mend_flaws(s, &report, j->command->piece, &moved, count));
    for (size_t i = 0; done && i < moved.pieces.list.count; i++)
        done = check_memory(s, node_set_add(mended, moved.pieces.list.items[i]));
    level_report_free(&report);
    node_set_free(&moved.pieces);
    node_set_free(&moved.carried);
    return done;
}

/* One remedy may call for another, as when a table comes down from under a pot. */
bool run_mend(const job *j) {
    session *s = j->s;
    node_set mended = {0};
    size_t count = 0, before = SIZE_MAX;
    bool done = true;
    for (int round = j->command->piece ? 1 : 3; done && round > 0 && count != before; round--) {
        before = count;
        done = check_and_mend(j, &mended, &count);
    }
    done = done && (count == 0 || selection_set_by_edit(s, mended.list.items, mended.list.count));
    node_set_free(&mended);
    if (done && count == 0 && j->command->piece)
        return document_fail(&s->error, "fit finds no better place for that piece, or it is locked");
    return done && note(s, "Mended %zu %s", count, count == 1 ? "flaw" : "flaws");
}
