#include "solve/geometry.h"

#include "base/assert.h"
#include "base/sized.h"
#include "probe/tracker.h"

/* A probe with the things that it points to. Use it where it was filled in. */
typedef struct dt_aimed_probe {
    dt_probe probe;
    detent_settings settings;
    dt_selector selector;
} dt_aimed_probe;

static void aim_probe(dt_aimed_probe *search, const dt_query *query, const dt_aim *aim, uint32_t elements) {
    search->settings = *query->settings;
    search->settings.elements = elements & DT_GEOMETRY_ELEMENTS;
    /* A new thing has no place in the world to search around or drop a perpendicular from, and is no target.
     */
    bool is_new = query->setup->operation == DETENT_PLACE || query->setup->operation == DETENT_PLACE_GRID;
    if (is_new) {
        search->settings.project_from_view = search->settings.ignore_self = true;
        search->settings.elements &= ~(uint32_t)DETENT_ELEMENT_PERPENDICULAR;
    }
    search->selector = dt_selection_targets(query->selection, !search->settings.ignore_self);
    search->probe = (dt_probe){.scene = query->scene,
                               .scratch = query->scratch,
                               .view = &query->setup->view,
                               .settings = &search->settings,
                               .aim = aim->pixel,
                               .base = aim->base,
                               .foot_base = &aim->foot,
                               .answering = &search->selector,
                               .offers = query->offers,
                               .offer_count = query->offer_count,
                               .targets = query->targets,
                               .tracker = query->tracker,
                               .frame = &query->constraint.frame,
                               .budget = query->budget,
                               .baseless = is_new};
}

static dt_snap_candidate candidate_of(const dt_probe *probe, const dt_target *target) {
    double pixel = probe->settings->project_from_view ? 1 : dt_view_pixel_size(probe->view, probe->base);
    /* A tracking line ranks below a crossing, so it never sticks against one. */
    uint32_t rank = dt_is_track_line(&target->hit) ? ~(uint32_t)DETENT_ELEMENT_TRACK : target->hit.element;
    return (dt_snap_candidate){*target, rank, target->hit.distance, pixel, probe->aim};
}

detent_result detent__geometry_gather(const dt_query *query, dt_snap_candidate *candidates, size_t capacity,
                                      size_t *count) {
    dt_aimed_probe search;
    dt_target targets[DT_MOST_CANDIDATES];
    DT_ASSERT(capacity >= 1 && capacity <= DT_MOST_CANDIDATES);
    aim_probe(&search, query, &query->aim, query->settings->elements);
    if (capacity == 1) {
        DT_TRY(detent__probe(&search.probe, targets));
        *count = targets[0].hit.element != DETENT_ELEMENT_NONE;
    } else {
        DT_TRY(detent__probe_list(&search.probe, targets, capacity, count));
    }
    for (size_t i = 0; i < *count; i++) {
        candidates[i] = candidate_of(&search.probe, &targets[i]);
    }
    return DETENT_OK;
}

bool detent__geometry_face(const dt_query *query, const dt_aim *aim, dt_target *found) {
    dt_aimed_probe search;
    aim_probe(&search, query, aim, DETENT_ELEMENT_FACE);
    return detent__probe(&search.probe, found) == DETENT_OK && found->hit.element == DETENT_ELEMENT_FACE;
}

bool detent__geometry_find(const dt_query *query, const dt_snap_candidate *known, dt_snap_candidate *found) {
    dt_aimed_probe search;
    dt_target target;
    aim_probe(&search, query, &query->aim, query->settings->elements);
    if (known->target.hit.element == DETENT_ELEMENT_FACE) {
        /* Some face is always in reach, so one counts as the same while the aim stays near. */
        double reach = query->settings->radius * query->setup->view.ui_scale;
        if (!(dt_length2(dt_sub2(query->aim.pixel, known->aim)) <= reach) ||
            !detent__geometry_face(query, &query->aim, &target)) {
            return false;
        }
    } else if (!detent__probe_again(&search.probe, &known->target, &target)) {
        return false;
    }
    *found = candidate_of(&search.probe, &target);
    return true;
}

detent_result detent__geometry_explain(const dt_query *query, const dt_target *winner,
                                       detent_candidate_callback report, void *user) {
    dt_aimed_probe search;
    aim_probe(&search, query, &query->aim, query->settings->elements);
    return detent__probe_explain(&search.probe, winner, report, user);
}

detent_result detent__geometry_grab(const dt_query *query, dt_target *found) {
    *found = (dt_target){.item = 0};
    if (!query->scene || query->selection->self.count == 0) {
        return DETENT_OK;
    }
    detent_settings settings = *query->settings;
    settings.project_from_view = settings.occlusion = true;
    dt_selector self = {.only.set = &query->selection->self, .non_targets = true};
    dt_selector all = dt_selection_targets(query->selection, true);
    dt_probe probe = {.scene = query->scene,
                      .scratch = query->scratch,
                      .view = &query->setup->view,
                      .settings = &settings,
                      .aim = query->input->pointer.now,
                      .answering = &self};
    /* A thing is held by the kinds of point that it can land on, and else by a vertex or its surface. */
    const uint32_t handles = DETENT_ELEMENT_SOCKET | DETENT_ELEMENT_BOUNDS | DETENT_ELEMENT_CIRCLE_CENTER;
    bool only_fits = (settings.elements & (DT_GEOMETRY_ELEMENTS | DETENT_ELEMENT_FIT)) == DETENT_ELEMENT_FIT;
    const uint32_t tries[] = {
        only_fits ? DETENT_ELEMENT_FACE : 0, /* Fit holds a piece by the very point that is pressed. */
        settings.elements & handles ? settings.elements & (handles | DETENT_ELEMENT_VERTEX) : 0,
        DETENT_ELEMENT_VERTEX, DETENT_ELEMENT_FACE};
    for (size_t i = 0; i < DT_COUNT(tries) && found->hit.element == DETENT_ELEMENT_NONE; i++) {
        settings.elements = tries[i];
        probe.hiding = tries[i] == DETENT_ELEMENT_FACE ? NULL : &all;
        DT_TRY(detent__probe(&probe, found));
    }
    return DETENT_OK;
}

/* While a new base is picked, the selection stays at its start and its own point under the pointer answers.
 */
static detent_result gather_grab(const dt_query *query, dt_snap_candidate *candidates, size_t capacity,
                                 size_t *count) {
    (void)capacity;
    *candidates = (dt_snap_candidate){.rank = 0};
    DT_TRY(detent__geometry_grab(query, &candidates->target));
    *count = candidates->target.hit.element != DETENT_ELEMENT_NONE;
    return DETENT_OK;
}

static detent_verdict propose_no_change(const dt_query *query, dt_proposal *proposal) {
    (void)query;
    (void)proposal;
    return DT_ACCEPTED;
}

static const dt_source grab_source = {.gather = gather_grab, .propose = propose_no_change};
static const dt_source *const pick_sources[] = {&grab_source, NULL};
const dt_solver detent__pick_solver = {NULL, pick_sources};
