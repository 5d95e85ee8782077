/* Check level in a session, and mending what it finds. */
#include "commands/parts.h"

#include <stdlib.h>

bool session_check_level(session *s, level_report *report) {
    *report = (level_report){0};
    session_event event = {.kind = SESSION_CHECK_LEVEL};
    return call_enter(s, &event) && call_leave(s, check_level(s->doc, frame_world_up(s), report, &s->error));
}

/* What is below a piece moves with it, and so must not be moved again. */
static bool move_members(session *s, const level_report *report, const flaw *found, const detent_mat4 *motion,
                         node_set *moved) {
    const document_node *members = report->members.items + found->first_member;
    node_list roots = {0};
    bool done = selection_set_by_edit(s, members, found->member_count) && selection_roots(s, &roots) &&
                motion_apply(s, motion, roots.items, roots.count);
    for (size_t i = 0; done && i < found->member_count; i++)
        done = check_memory(s, node_set_add(moved, members[i]));
    free(roots.items);
    return done;
}

static bool can_change(const session *s, const level_report *report, const flaw *found,
                       const node_set *moved) {
    for (size_t i = 0; i < found->member_count; i++) {
        document_node node = report->members.items[found->first_member + i];
        if (!document_exists(s->doc, node) || session_is_locked(s, node) || node_set_has(moved, node))
            return false;
    }
    return true;
}

/* A piece is moved once: that often mends its other flaws too, and what was found of them is out of date. */
static bool mend_flaws(session *s, const level_report *report, document_node piece, node_set *moved,
                       size_t *count) {
    bool done = true;
    for (const flaw *found = report->flaws.items; done && found < report->flaws.items + report->flaws.count;
         found++) {
        detent_mat4 motion;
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
    node_set moved = {0};
    bool done = check_level(s->doc, frame_world_up(s), &report, &s->error) &&
                (report.flaws.count == 0 || mend_flaws(s, &report, j->command->piece, &moved, count));
    for (size_t i = 0; done && i < moved.list.count; i++)
        done = check_memory(s, node_set_add(mended, moved.list.items[i]));
    level_report_free(&report);
    node_set_free(&moved);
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
