#include "solve/targets.h"

#include "base/sized.h"

enum {
    DT_TAB_CANDIDATES = 32
};

void detent__search_init(dt_aimed_probe *search, const detent_context *context, uint32_t elements,
                         detent_vec2 aim, detent_vec3 base) {
    const dt_drag *drag = &context->drag;
    bool places = dt_drag_places(drag);
    search->settings = context->settings;
    search->settings.elements = elements & DT_GEOMETRY_ELEMENTS;
    search->settings.project_from_view |= places;
    if (places) { /* A new thing has no base to drop a perpendicular from. */
        search->settings.elements &= ~(uint32_t)DETENT_ELEMENT_PERPENDICULAR;
    }
    search->selector = detent__selection_targets(&drag->selection, !places && !context->settings.ignore_self);
    search->probe = (dt_probe){.scene = context->scene,
                               .scratch = context->scratch,
                               .view = &drag->setup.view,
                               .settings = &search->settings,
                               .aim = aim,
                               .base = base,
                               .foot_base = &drag->now.foot_base,
                               .answering = &search->selector,
                               .offers = drag->offers,
                               .offer_count = drag->offer_count};
}

/* What Tab chose holds while it is in reach. A face always is, so it holds while the aim stays near. */
static bool find_pinned(const dt_aimed_probe *search, const dt_drag_input *input, dt_target *found) {
    detent_element element = input->pinned.hit.element;
    if (!(search->settings.elements & (uint32_t)element)) {
        return false;
    }
    if (element != DETENT_ELEMENT_FACE) {
        return detent__probe_again(&search->probe, &input->pinned, found);
    }
    detent_settings faces = search->settings;
    dt_probe probe = search->probe;
    faces.elements = DETENT_ELEMENT_FACE;
    probe.settings = &faces;
    return dt_length2(dt_sub2(probe.aim, input->pin_aim)) <= faces.radius * probe.view->ui_scale &&
           detent__probe(&probe, found) == DETENT_OK && found->hit.element == DETENT_ELEMENT_FACE;
}

detent_result detent__target_find(detent_context *context, detent_vec3 base, bool from_base) {
    dt_drag *drag = &context->drag;
    dt_drag_outcome *now = &drag->now;
    now->aim = from_base ? dt_view_project(&drag->setup.view, base) : drag->input.pointer.now;
    now->aim_base = base;
    bool off_screen =
        from_base && context->settings.project_from_view && !dt_view_in_front(&drag->setup.view, base);
    if (!detent_context_active(context) || !dt_context_wants(context, DT_GEOMETRY_ELEMENTS) || off_screen) {
        return DETENT_OK;
    }
    dt_aimed_probe search;
    detent__search_init(&search, context, context->settings.elements, now->aim, base);
    if (find_pinned(&search, &drag->input, &now->target)) {
        return DETENT_OK;
    }
    drag->input.pinned = (dt_target){.item = 0};
    search.probe.stickiness = context->settings.stickiness;
    search.probe.keep = context->settings.stickiness > 0 ? &drag->kept : NULL;
    return detent__probe(&search.probe, &now->target);
}

/* Two targets in one place would look like a key that does nothing, unless they turn the selection. */
static bool look_alike(const dt_target *a, const dt_target *b) {
    if (a->hit.element == DETENT_ELEMENT_SOCKET || b->hit.element == DETENT_ELEMENT_SOCKET) {
        return detent__target_same(a, b);
    }
    return dt_distance(a->hit.point, b->hit.point) <= dt_max(a->weld, b->weld);
}

static size_t without_repeats(dt_target *targets, size_t count) {
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        size_t same = 0;
        while (same < distinct && !look_alike(&targets[same], &targets[i])) {
            same++;
        }
        if (same == distinct) {
            targets[distinct++] = targets[i];
        }
    }
    return distinct;
}

detent_result detent__target_next(detent_context *context, dt_drag_input *input) {
    const dt_drag_outcome *now = &context->drag.now;
    dt_aimed_probe search;
    detent__search_init(&search, context, context->settings.elements, now->aim, now->aim_base);
    dt_target targets[DT_TAB_CANDIDATES];
    size_t count;
    detent__rewind_swap(context);
    detent_result result = detent__probe_list(&search.probe, targets, DT_COUNT(targets), &count);
    detent__rewind_swap(context);
    DT_TRY(result);
    count = without_repeats(targets, count);
    if (count == 0) {
        return DETENT_OK;
    }
    size_t next = 0;
    for (size_t i = 0; i < count && now->target.hit.element != DETENT_ELEMENT_NONE; i++) {
        if (look_alike(&targets[i], &now->target)) {
            next = (i + 1) % count;
        }
    }
    input->pinned = targets[next];
    input->pin_aim = now->aim;
    input->moved = true;
    return DETENT_OK;
}

detent_result detent__target_on_selection(const detent_context *context, const dt_selection *selection,
                                          const dt_view *view, detent_vec2 pixel, dt_target *found) {
    *found = (dt_target){.item = 0};
    if (!context->scene || selection->self.count == 0) {
        return DETENT_OK;
    }
    /* A thing is held by the kinds of point that it can land on, and else by a vertex or its surface. */
    const uint32_t handles = DETENT_ELEMENT_SOCKET | DETENT_ELEMENT_BOUNDS | DETENT_ELEMENT_CIRCLE_CENTER;
    detent_settings settings = context->settings;
    settings.project_from_view = true;
    settings.occlusion = true;
    dt_selector self = {.only.set = &selection->self, .non_targets = true};
    dt_selector all = detent__selection_targets(selection, true);
    dt_probe probe = {.scene = context->scene,
                      .scratch = context->scratch,
                      .view = view,
                      .settings = &settings,
                      .aim = pixel,
                      .answering = &self};
    const uint32_t tries[] = {
        settings.elements & handles ? settings.elements & (handles | DETENT_ELEMENT_VERTEX) : 0,
        DETENT_ELEMENT_VERTEX, DETENT_ELEMENT_FACE};
    for (size_t i = 0; i < DT_COUNT(tries) && found->hit.element == DETENT_ELEMENT_NONE; i++) {
        settings.elements = tries[i];
        probe.hiding = tries[i] == DETENT_ELEMENT_FACE ? NULL : &all;
        DT_TRY(detent__probe(&probe, found));
    }
    return DETENT_OK;
}
