/* The candidates beside the winner: to step through, or to say why each lost. */
#include "base/sized.h"
#include "probe/search.h"

/* The nearest distinct candidates of one kind, in order. */
typedef struct shortlist {
    dt_search search;
    const dt_target *winner; /* Left out. */
    bool by_place;           /* Elements of different objects in one place count as one. */
    dt_target *targets;
    dt_candidate candidates[DETENT_MAX_CANDIDATES];
    size_t count, capacity;
} shortlist;

static bool ranks_before(const shortlist *r, const dt_candidate *a, const dt_candidate *b) {
    return a->distance != b->distance ? a->distance < b->distance
                                      : detent__candidate_before(&r->search, a, b);
}

static bool counts_as(const shortlist *r, const dt_target *a, const dt_target *b) {
    bool one_place =
        a->hit.element == b->hit.element && dt_within(a->hit.point, b->hit.point, dt_max(a->weld, b->weld));
    return (r->by_place && one_place && a->hit.element != DETENT_ELEMENT_SOCKET) || detent__target_same(a, b);
}

static void add_to_shortlist(dt_search *search, const dt_candidate *candidate) {
    shortlist *r = (shortlist *)search;
    if ((r->count == r->capacity && !ranks_before(r, candidate, &r->candidates[r->count - 1])) ||
        !detent__candidate_is_real(search, candidate)) {
        return;
    }
    dt_target target;
    detent__candidate_describe(search, candidate, &target);
    size_t place = 0;
    while (place < r->count && !counts_as(r, &target, &r->targets[place])) {
        place++;
    }
    if (counts_as(r, &target, r->winner) ||
        (place < r->count && !ranks_before(r, candidate, &r->candidates[place])) ||
        detent__candidate_is_hidden(search, search->sight, candidate)) {
        return;
    }
    r->count += place == r->count && r->count < r->capacity;
    for (place -= place == r->capacity; place > 0 && ranks_before(r, candidate, &r->candidates[place - 1]);
         place--) {
        r->candidates[place] = r->candidates[place - 1];
        r->targets[place] = r->targets[place - 1];
    }
    r->candidates[place] = *candidate;
    r->targets[place] = target;
    search->reach = r->count == r->capacity ? r->candidates[r->count - 1].distance : search->reach;
}

static detent_result fill_shortlist(shortlist *r, dt_search search, size_t capacity) {
    r->search = search;
    r->search.take = add_to_shortlist;
    r->count = 0;
    r->capacity = capacity < DETENT_MAX_CANDIDATES ? capacity : DETENT_MAX_CANDIDATES;
    if (capacity > 0 && (search.probe->settings->elements & DT_GEOMETRY_ELEMENTS & search.element)) {
        detent__search_run(&r->search);
    }
    return r->search.out_of_memory ? DETENT_ERROR_OUT_OF_MEMORY : DETENT_OK;
}

detent_result detent__probe_list(const dt_probe *probe, dt_target *targets, size_t capacity, size_t *count) {
    dt_target winner;
    DT_TRY(detent__probe(probe, &winner));
    *count = 0;
    if (winner.hit.element == DETENT_ELEMENT_NONE || capacity == 0) {
        return DETENT_OK;
    }
    targets[(*count)++] = winner;
    dt_sight storage;
    dt_sight *sight = detent__sight_begin(&storage, probe);
    shortlist r = {.winner = &winner, .by_place = true};
    for (size_t rank = 0; detent_element_at(rank) != DETENT_ELEMENT_NONE; rank++) {
        r.targets = targets + *count;
        DT_TRY(
            fill_shortlist(&r, detent__search_for(probe, sight, detent_element_at(rank)), capacity - *count));
        *count += r.count;
    }
    return DETENT_OK;
}

static detent_verdict verdict_on_candidate(const shortlist *r, dt_sight *sight,
                                           const dt_candidate *candidate) {
    const dt_probe *probe = r->search.probe;
    if (candidate->object != DT_NONE &&
        !dt_selector_sees(probe->scene, probe->scratch, probe->answering, candidate->object)) {
        return DETENT_VERDICT_IGNORED;
    }
    if (detent__candidate_is_hidden(&r->search, sight, candidate)) {
        return DETENT_VERDICT_HIDDEN;
    }
    return r->search.element == r->winner->hit.element ? DETENT_VERDICT_FARTHER : DETENT_VERDICT_OUTRANKED;
}

static size_t kinds_in(uint32_t elements) {
    size_t kinds = 0;
    for (; elements; elements &= elements - 1) {
        kinds++;
    }
    return kinds;
}

detent_result detent__probe_explain(const dt_probe *probe, const dt_target *chosen,
                                    detent_candidate_callback report, void *user) {
    dt_target winner;
    dt_target targets[DETENT_MAX_CANDIDATES];
    DT_TRY(detent__probe(probe, &winner));
    if (chosen && chosen->hit.element == winner.hit.element) {
        detent__probe_again(probe, chosen, &winner);
    }
    dt_sight storage;
    dt_sight *sight = detent__sight_begin(&storage, probe);
    size_t kinds = kinds_in(probe->settings->elements & DT_GEOMETRY_ELEMENTS);
    shortlist r = {.winner = &winner, .targets = targets};
    for (size_t rank = 0; kinds && detent_element_at(rank) != DETENT_ELEMENT_NONE; rank++) {
        dt_search search = detent__search_for(probe, NULL, detent_element_at(rank));
        search.selector = NULL;
        DT_TRY(fill_shortlist(&r, search, (DETENT_MAX_CANDIDATES - 1) / kinds));
        bool winner_due = winner.hit.element == search.element;
        for (size_t i = 0; i < r.count; i++) {
            if (winner_due && winner.hit.distance <= targets[i].hit.distance + DT_TIE_PIXELS * search.pixel) {
                report(user, &winner.hit, DETENT_VERDICT_WON);
                winner_due = false;
            }
            report(user, &targets[i].hit, verdict_on_candidate(&r, sight, &r.candidates[i]));
        }
        if (winner_due) {
            report(user, &winner.hit, DETENT_VERDICT_WON);
        }
    }
    return DETENT_OK;
}

const char *detent_verdict_name(detent_verdict verdict) {
    static const char *const names[] = {"won",     "farther", "outranked", "hidden",
                                        "ignored", "blocked", "turned"};
    return (size_t)verdict < DT_COUNT(names) ? names[verdict] : NULL;
}
