#include "solve/judge.h"

#include "base/assert.h"
#include "base/sized.h"

typedef struct dt_hearing {
    const dt_query *query;
    const dt_source *pinned_source; /* Null unless Tab's choice holds. */
    dt_snap_candidate pinned;
    dt_proposal *winner;
} dt_hearing;

void detent__proposal_reset(dt_proposal *proposal, detent_vec3 base) {
    memset(proposal, 0, offsetof(dt_proposal, guides));
    proposal->total = dt_total_shift(dt_vec3(0, 0, 0));
    proposal->base = base;
    proposal->factor = 1;
}

static bool source_is_enabled(const dt_source *source, const detent_settings *settings) {
    return !source->is_enabled || source->is_enabled(settings);
}

static bool source_is_asked(const dt_source *source, const dt_query *query) {
    return (!source->elements || dt_query_snaps_to(query, source->elements)) &&
           source_is_enabled(source, query->settings) && !(source->gather && query->aim.lost);
}

/* `candidate` is null for a source that has none. */
static detent_verdict ask_source(const dt_source *source, const dt_query *query,
                                 const dt_snap_candidate *candidate, dt_proposal *proposal) {
    detent__proposal_reset(proposal, query->base.fixed);
    if (candidate) {
        proposal->candidate = *candidate;
        proposal->element = candidate->target.hit.element;
    }
    return source->propose(query, proposal);
}

/* Stickiness: the last winner goes ahead of each rival of its rank that is not nearer by a margin. */
static void favor_last_winner(const dt_source *source, const dt_query *query, dt_snap_candidate *candidates,
                              size_t count) {
    const dt_snap_candidate *last = &query->input->kept;
    double margin = query->settings->stickiness;
    size_t place = 0;
    while (place < count && candidates[place].rank != last->rank) {
        place++;
    }
    /* A face is wherever the aim is, so there is no point of it to keep. */
    uint32_t sticky = source->find && margin > 0 ? source->elements & ~(uint32_t)DETENT_ELEMENT_FACE : 0;
    dt_snap_candidate kept;
    if (place == count || !(last->target.hit.element & sticky) || !source->find(query, last, &kept)) {
        return;
    }
    for (; place < count && candidates[place].rank == kept.rank; place++) {
        if (!(kept.distance - candidates[place].distance > margin * kept.pixel)) {
            memmove(candidates + place + 1, candidates + place, (count - place - 1) * sizeof *candidates);
            candidates[place] = kept;
            return;
        }
    }
}

/* Orders a source's candidates, and tests them only until one is accepted. */
static detent_result hear_candidates(const dt_hearing *hearing, const dt_source *source, bool *accepted) {
    if (hearing->pinned_source && source->find) { /* Tab's choice beats all that it was chosen among. */
        *accepted = source == hearing->pinned_source &&
                    ask_source(source, hearing->query, &hearing->pinned, hearing->winner) == DT_ACCEPTED;
        return DETENT_OK;
    }
    dt_snap_candidate candidates[DT_MOST_CANDIDATES];
    size_t count = 0;
    DT_ASSERT(source->runners_up < DT_MOST_CANDIDATES);
    DT_TRY(source->gather(hearing->query, candidates, 1 + source->runners_up, &count));
    DT_ASSERT(count <= 1 + source->runners_up);
    favor_last_winner(source, hearing->query, candidates, count);
    for (size_t i = 0; i < count && !*accepted; i++) {
        *accepted = ask_source(source, hearing->query, &candidates[i], hearing->winner) == DT_ACCEPTED;
    }
    return DETENT_OK;
}

static void hear_dependent(const dt_hearing *hearing, const dt_source *source) {
    dt_proposal built = *hearing->winner;
    if (source->build_on(hearing->query, &built) == DT_ACCEPTED) {
        *hearing->winner = built;
    }
}

/* Precedence: the first source to accept wins, and then each one above it that builds on that has its say. */
static detent_result hear_sources(const dt_hearing *hearing, const dt_source *const *sources) {
    bool accepted = false;
    size_t heard = 0;
    for (; sources[heard] && !accepted; heard++) {
        const dt_source *source = sources[heard];
        DT_ASSERT(!source->propose != !source->build_on);
        if (!source->propose || !source_is_asked(source, hearing->query)) {
            continue;
        }
        if (source->gather) {
            DT_TRY(hear_candidates(hearing, source, &accepted));
        } else {
            accepted = ask_source(source, hearing->query, NULL, hearing->winner) == DT_ACCEPTED;
        }
    }
    if (!accepted) {
        detent__proposal_reset(hearing->winner, hearing->query->base.fixed);
    }
    while (heard-- > 0) {
        if (sources[heard]->build_on && source_is_asked(sources[heard], hearing->query)) {
            hear_dependent(hearing, sources[heard]);
        }
    }
    return DETENT_OK;
}

/* A source with runners-up offers only what it accepts. One without offers a hit that it may yet refuse. */
static bool can_be_chosen(const dt_source *source, const dt_query *query,
                          const dt_snap_candidate *candidate) {
    dt_proposal trial;
    return source->runners_up == 0 || ask_source(source, query, candidate, &trial) == DT_ACCEPTED;
}

detent_result detent__judge(const dt_solver *solver, const dt_query *query, dt_ruling *ruling) {
    dt_hearing hearing = {.query = query, .winner = &ruling->winner};
    const dt_snap_candidate *pinned = &query->input->pinned;
    ruling->pin_lost = false;
    for (const dt_source *const *at = solver->sources; *at; at++) {
        if ((*at)->find && ((*at)->elements & pinned->target.hit.element) && source_is_asked(*at, query)) {
            ruling->pin_lost = !(query->settings->elements & pinned->target.hit.element) ||
                               !(*at)->find(query, pinned, &hearing.pinned) ||
                               !can_be_chosen(*at, query, &hearing.pinned);
            hearing.pinned_source = ruling->pin_lost ? NULL : *at;
        }
    }
    return hear_sources(&hearing, solver->sources);
}

static uint32_t steppable_elements(const dt_source *source, const detent_settings *settings) {
    return source->find && source_is_enabled(source, settings) ? source->elements : 0;
}

uint32_t detent__judge_steppable(const dt_solver *solver, const detent_settings *settings) {
    uint32_t elements = 0;
    for (const dt_source *const *at = solver->sources; *at; at++) {
        elements |= steppable_elements(*at, settings);
    }
    return elements;
}

/* Two points in one place would look like a key that does nothing. Sockets and poses there may still differ.
 */
static bool look_alike(const dt_target *a, const dt_target *b) {
    uint32_t elements = a->hit.element | b->hit.element;
    if (elements & ~DT_GEOMETRY_ELEMENTS) {
        return a->hit.element == b->hit.element && a->hit.object.id == b->hit.object.id &&
               a->item == b->item && a->part == b->part;
    }
    if (elements & DETENT_ELEMENT_SOCKET) {
        return detent__target_same(a, b);
    }
    return dt_distance(a->hit.point, b->hit.point) <= dt_max(a->weld, b->weld);
}

/* Adds a source's candidates to a list, but for those that look like one in it. */
static detent_result list_choices(const dt_source *source, const dt_query *query, dt_snap_candidate *list,
                                  size_t *count) {
    size_t first = *count;
    size_t added = 0;
    DT_TRY(source->gather(query, list + first, DT_MOST_CANDIDATES - first, &added));
    for (size_t i = first; i < first + added; i++) {
        size_t same = 0;
        while (same < *count && !look_alike(&list[same].target, &list[i].target)) {
            same++;
        }
        if (same == *count && can_be_chosen(source, query, &list[i])) {
            list[(*count)++] = list[i];
        }
    }
    return DETENT_OK;
}

detent_result detent__judge_next(const dt_solver *solver, const dt_query *query, const dt_target *present,
                                 dt_snap_candidate *next) {
    dt_snap_candidate list[DT_MOST_CANDIDATES];
    size_t count = 0;
    for (const dt_source *const *at = solver->sources; *at && count < DT_MOST_CANDIDATES; at++) {
        if (steppable_elements(*at, query->settings) & query->settings->elements) {
            DT_TRY(list_choices(*at, query, list, &count));
        }
    }
    size_t place = 0;
    for (size_t i = 0; i < count && present->hit.element != DETENT_ELEMENT_NONE; i++) {
        if (look_alike(&list[i].target, present)) {
            place = (i + 1) % count;
        }
    }
    *next = count > 0 ? list[place] : (dt_snap_candidate){.rank = 0};
    return DETENT_OK;
}

static detent_result explain_candidates(const dt_source *source, const dt_query *query,
                                        const dt_snap_candidate *winner, detent_candidate_callback report,
                                        void *user) {
    dt_snap_candidate list[DT_MOST_CANDIDATES];
    size_t count = 0;
    DT_TRY(source->gather(query, list, DT_MOST_CANDIDATES, &count));
    for (size_t i = 0; i < count; i++) {
        dt_proposal trial;
        detent_verdict verdict = ask_source(source, query, &list[i], &trial);
        if (verdict == DT_ACCEPTED && !look_alike(&list[i].target, &winner->target)) {
            bool is_peer =
                list[i].target.hit.element == winner->target.hit.element && list[i].rank == winner->rank;
            verdict = is_peer ? DETENT_VERDICT_FARTHER : DETENT_VERDICT_OUTRANKED;
        }
        report(user, &list[i].target.hit, verdict);
    }
    return DETENT_OK;
}

detent_result detent__judge_explain(const dt_solver *solver, const dt_query *query,
                                    const dt_snap_candidate *winner, detent_candidate_callback report,
                                    void *user) {
    for (const dt_source *const *at = solver->sources; *at; at++) {
        if ((*at)->gather && ((*at)->elements & query->settings->elements)) {
            DT_TRY((*at)->explain ? (*at)->explain(query, &winner->target, report, user)
                                  : explain_candidates(*at, query, winner, report, user));
        }
    }
    return DETENT_OK;
}
