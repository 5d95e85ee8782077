/* One update of a drag: build the query, ask the judge, and apply the winner. */
#include "base/assert.h"
#include "base/sized.h"
#include "drag/context.h"
#include "solve/move.h"

#define DT_LEAP 2 /* Times "stickiness": a fitted piece that moves farther at once has leapt. */

static const dt_solver *solver_for(const dt_drag *drag, const dt_drag_input *input) {
    return input->picking ? &detent__pick_solver : drag->operation->solver;
}

static bool sees_selection(const detent_settings *settings, const dt_drag_input *input) {
    return input->picking || (!settings->ignore_self && (settings->elements & DT_GEOMETRY_ELEMENTS));
}

detent_result detent__drag_query(detent_context *context, const dt_drag_input *input, dt_query *query) {
    dt_drag *drag = &context->drag;
    DT_ASSERT(drag->busy);
    bool pointer_rules = !drag->operation->transforms || (input->moved && !dt_typed_any(&input->typed));
    *query = (dt_query){.scene = context->scene,
                        .settings = &context->settings,
                        .setup = &drag->setup,
                        .input = input,
                        .selection = &drag->selection,
                        .widgets = &drag->widgets,
                        .offers = drag->offers,
                        .offer_count = drag->offer_count,
                        .targets = drag->targets,
                        .tracker = &context->tracker,
                        .grid = detent__context_grid(context),
                        .active = pointer_rules && detent_context_active(context),
                        .scratch = context->scratch,
                        .workspace = &drag->workspace};
    if (sees_selection(&context->settings, input)) {
        DT_TRY(detent__snapshot_view(&drag->snapshot, &context->memory, context->scene, &query->scene));
    }
    detent__fit_forget(context->scratch);
    detent__query_derive(query);
    if (solver_for(drag, input)->follow_input) {
        solver_for(drag, input)->follow_input(query);
    }
    return DETENT_OK;
}

/* A member whose pose would be singular or not finite holds its last one. */
static void apply_to_members(dt_drag *drag) {
    drag->members_changed = false;
    for (size_t i = 0; i < drag->selection.count; i++) {
        dt_member *member = &drag->selection.members[i];
        dt_prefetch_item(member, 16, sizeof *member, 0, 1);
        if (member->carried) {
            continue;
        }
        dt_member_look_ahead(member);
        dt_total total = drag->now.each ? drag->now.each[i] : drag->now.total;
        if (drag->setup.individual) {
            total.from = total.to = member->origin;
        }
        detent__member_move(member, &total, &member->after);
        drag->members_changed = drag->members_changed || detent__member_changed(member, &member->after);
    }
}

static void apply_to_widgets(dt_drag *drag, const dt_query *query) {
    bool begun = query->input->moved || dt_query_is_typed(query);
    for (size_t i = 0; i < drag->widgets.count; i++) {
        dt_dragged_widget *member = &drag->widgets.members[i];
        member->after =
            begun && !member->carried ? drag->widgets.edit(query, &drag->now, member) : member->before;
    }
}

/* All that one update leaves to the next is written here. */
static void remember(dt_drag_input *input, const dt_query *query, const dt_ruling *ruling) {
    const dt_snap_candidate nothing = {.rank = 0};
    if (!dt_is_spent(query->budget)) {
        input->kept = input->moved ? ruling->winner.candidate : nothing;
    }
    if (ruling->pin_lost) {
        input->pinned = nothing;
    }
    if (!dt_query_is_typed(query)) {
        input->heading = dt_total_translation(&ruling->winner.total);
    }
    input->swept = query->raw.swept;
    input->spoke = query->raw.spoke;
    input->factor = ruling->winner.factor;
}

static detent_result rule_on(detent_context *context, const dt_drag_input *input, dt_query *query,
                             dt_ruling *ruling) {
    DT_TRY(detent__drag_query(context, input, query));
    query->budget = &context->drag.budget;
    return detent__judge(solver_for(&context->drag, input), query, ruling);
}

/*
 * At the edge of a table or a wall one pixel decides between two places far apart, and neither is in reach
 * from the other side. So after a leap, the next waits until the pointer has gone "stickiness" pixels.
 */
static detent_result rule_steadily(detent_context *context, dt_drag_input *input, dt_query *query,
                                   dt_ruling *ruling) {
    const dt_view *view = &context->drag.setup.view;
    const dt_fit_pose *last = &context->drag.now.fit, *next = &ruling->winner.fit;
    double margin = context->settings.stickiness * view->ui_scale;
    detent_vec2 back = dt_sub2(input->leapt_at, input->pointer.now);
    input->fit_lag = dt_vec2(0, 0);
    DT_TRY(rule_on(context, input, query, ruling));
    if (last->kind == DETENT_FIT_NONE || next->kind == DETENT_FIT_NONE ||
        dt_distance(last->held, next->held) <= DT_LEAP * margin * dt_view_pixel_size(view, last->held)) {
        return DETENT_OK;
    }
    if (dt_length2(back) >= margin) {
        input->leapt_at = input->pointer.now;
        return DETENT_OK;
    }
    input->fit_lag = back;
    return rule_on(context, input, query, ruling);
}

detent_result detent__drag_revise(detent_context *context, const dt_drag_input *given) {
    dt_drag *drag = &context->drag;
    dt_drag_input input = *given;
    dt_query query;
    dt_ruling ruling;
    drag->budget = dt_search_budget(&context->settings);
    DT_TRY(rule_steadily(context, &input, &query, &ruling));
    DT_ASSERT(ruling.winner.guide_count <= DT_GUIDE_MAX_LINES);
    DT_ASSERT(!ruling.winner.each || ruling.winner.each == drag->workspace.totals);
    drag->now = ruling.winner;
    drag->now.candidate.target.hit.provisional = dt_is_spent(query.budget);
    drag->aim = query.aim;
    apply_to_members(drag);
    apply_to_widgets(drag, &query);
    drag->input = input;
    remember(&drag->input, &query, &ruling);
    return DETENT_OK;
}

detent_result detent__drag_refresh(detent_context *context) {
    return context->drag.busy ? detent__drag_revise(context, &context->drag.input) : DETENT_OK;
}

/* Tab and explain speak of what the user sees, so they keep the last update's aim even if settings have
 * changed. */
static detent_result last_query(detent_context *context, dt_drag_input *input, dt_query *query) {
    *input = context->drag.input;
    input->lists_all = true;
    DT_TRY(detent__drag_query(context, input, query));
    query->aim = context->drag.aim;
    return DETENT_OK;
}

detent_result detent__drag_pin_next(detent_context *context, dt_drag_input *input) {
    const dt_drag *drag = &context->drag;
    dt_query query;
    dt_snap_candidate next;
    dt_drag_input last;
    DT_TRY(last_query(context, &last, &query));
    DT_TRY(detent__judge_next(drag->operation->solver, &query, &drag->now.candidate.target, &next));
    if (next.target.hit.element != DETENT_ELEMENT_NONE) {
        input->pinned = next;
        input->moved = true;
    }
    return DETENT_OK;
}

detent_result detent_drag_explain(detent_context *context, detent_candidate_callback report, void *user) {
    if (!context || !report || !context->drag.busy) {
        return context && report ? DETENT_ERROR_IDLE : DETENT_ERROR_NULL;
    }
    dt_query query;
    dt_drag_input last;
    DT_TRY(last_query(context, &last, &query));
    return detent__judge_explain(context->drag.operation->solver, &query, &context->drag.now.candidate,
                                 report, user);
}

detent_result detent_drag_explain_guides(detent_context *context, detent_candidate_callback report,
                                         void *user) {
    if (!context || !report || !context->drag.busy) {
        return context && report ? DETENT_ERROR_IDLE : DETENT_ERROR_NULL;
    }
    const dt_drag *drag = &context->drag;
    dt_query query;
    dt_drag_input last;
    DT_TRY(last_query(context, &last, &query));
    if (drag->operation->solver == &detent__move_solver && !drag->input.picking) {
        detent__guides_explain(&query, drag->now.element == DETENT_ELEMENT_GUIDE, report, user);
    }
    return DETENT_OK;
}
