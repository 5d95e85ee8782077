/* Which candidate wins. */
#include "probe/probe.h"

#include "base/sized.h"
#include "probe/constructions.h"

/*
 * The winner is the first, by depth and then a fixed order, of the visible candidates that tie with the
 * nearest. So it does not matter in which order they come. Only if a late, nearer one pushes the leader out
 * of the tie, but maybe not others that the leader had beaten, must the search run again.
 */
typedef struct contest {
    dt_search search;
    dt_candidate leader;
    double tie;
    double nearest;
    bool again;
} contest;

static bool is_eligible(const contest *c, const dt_candidate *candidate) {
    bool same_sight = c->nearest < HUGE_VAL && candidate->object == c->leader.object &&
                      dt_equal(candidate->point, c->leader.point);
    return detent__candidate_is_real(&c->search, candidate) &&
           (same_sight || !detent__candidate_is_hidden(&c->search, c->search.sight, candidate));
}

static void enter_contest(dt_search *search, const dt_candidate *candidate) {
    contest *c = (contest *)search;
    bool leads = c->nearest == HUGE_VAL || detent__candidate_before(search, candidate, &c->leader);
    if ((!leads && candidate->distance >= c->nearest) || !is_eligible(c, candidate)) {
        return;
    }
    double before = c->nearest;
    c->nearest = dt_min(before, candidate->distance);
    search->reach = dt_min(search->reach, c->nearest + c->tie);
    if (!leads && c->leader.distance > search->reach) {
        c->again |= before <= search->reach;
        leads = true;
    }
    c->leader = leads ? *candidate : c->leader;
}

static detent_result best_of_kind(const dt_probe *probe, dt_sight *sight, detent_element element,
                                  dt_target *found, bool *any) {
    contest c;
    c.search = detent__search_for(probe, sight, element);
    c.search.take = enter_contest;
    c.tie = c.search.on_screen ? DT_TIE_PIXELS : 0;
    c.nearest = HUGE_VAL;
    c.again = false;
    detent__search_run(&c.search);
    if (c.again) {
        detent__search_run(&c.search);
    }
    *any = c.nearest < HUGE_VAL && !c.search.out_of_memory;
    if (*any) {
        detent__candidate_describe(&c.search, &c.leader, found);
    }
    return c.search.out_of_memory ? DETENT_ERROR_OUT_OF_MEMORY : DETENT_OK;
}

static bool still_names(const dt_probe *probe, const dt_target *target, dt_candidate *candidate) {
    *candidate = (dt_candidate){.object = DT_NONE, .item = target->item, .part = target->part};
    if (target->hit.object.id == 0) {
        return (target->item & DT_CONSTRUCTED) ||
               (target->item < probe->offer_count &&
                probe->offers[target->item].host_id == target->hit.host_id);
    }
    if (detent__find_object(probe->scene, target->hit.object, false, &candidate->object) != DETENT_OK) {
        return false;
    }
    const dt_mesh *mesh = dt_probed_mesh(probe, candidate->object);
    return (mesh ? mesh->revision : 0) == target->revision &&
           dt_selector_sees(probe->scene, probe->scratch, probe->answering, candidate->object);
}

bool detent__probe_again(const dt_probe *probe, const dt_target *target, dt_target *found) {
    dt_sight sight;
    dt_search search = detent__search_for(probe, detent__sight_begin(&sight, probe), target->hit.element);
    dt_candidate candidate;
    probe->scratch->query++;
    if (!(search.element & probe->settings->elements & DT_GEOMETRY_ELEMENTS &
          ~(uint32_t)DETENT_ELEMENT_FACE) ||
        !still_names(probe, target, &candidate) || !detent__candidate_locate(&search, &candidate) ||
        !detent__candidate_is_real(&search, &candidate) ||
        detent__candidate_is_hidden(&search, search.sight, &candidate)) {
        return false;
    }
    detent__candidate_describe(&search, &candidate, found);
    return true;
}

detent_result detent__probe(const dt_probe *probe, dt_target *found) {
    dt_sight storage;
    dt_sight *sight = detent__sight_begin(&storage, probe);
    uint32_t wanted = probe->settings->elements & DT_GEOMETRY_ELEMENTS;
    probe->scratch->query++;
    for (size_t rank = 0; wanted; rank++) {
        detent_element element = detent_element_at(rank);
        dt_target best;
        bool any = false;
        DT_TRY(wanted & element ? best_of_kind(probe, sight, element, &best, &any) : DETENT_OK);
        if (any) {
            *found = best;
            return DETENT_OK;
        }
        wanted &= ~(uint32_t)element;
    }
    *found = (dt_target){.hit = DETENT_INIT(detent_hit)};
    return DETENT_OK;
}

bool detent__target_same(const dt_target *a, const dt_target *b) {
    const detent_hit *one = &a->hit;
    const detent_hit *other = &b->hit;
    if (one->element != other->element || one->object.id != other->object.id) {
        return false;
    }
    if (one->object.id == 0 || one->element == DETENT_ELEMENT_SOCKET) {
        return a->item == b->item && a->part == b->part;
    }
    if (!(one->element & DT_EDGE_ELEMENTS)) {
        return dt_within(one->point, other->point, a->weld);
    }
    bool swap = !dt_within(one->edge[0], other->edge[0], a->weld);
    return dt_within(one->edge[0], other->edge[swap], a->weld) &&
           dt_within(one->edge[1], other->edge[!swap], a->weld);
}
