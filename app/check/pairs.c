/* Which pieces are near each other: sweep and prune, in strips, so that a piece meets only its neighbours and
 * not a whole slice of the level. The sweep goes at an odd angle, so that no row of a level lies across it.
 */
#include "check/survey.h"

#include <stdlib.h>

/* A piece's box, widened by half a small gap, along three directions: the sweep's, across the strips, and up.
 */
typedef struct shadow {
    double low[3], high[3];
    uint32_t index;
} shadow;

typedef LIST(uint32_t) place_list;

/* The shadows that reach into it, by their place in the sweep. */
typedef struct strip {
    place_list places;
    size_t passed;
} strip;

typedef struct sweep {
    shadow *shadows;
    size_t count;
    strip *strips;
    size_t strip_count;
    double start, width;
} sweep;

static int by_start(const void *left, const void *right) {
    const shadow *a = left, *b = right;
    if (a->low[0] != b->low[0])
        return a->low[0] < b->low[0] ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static int by_place(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static bool cast_shadows(const survey *s, sweep *w) {
    static const detent_vec3 directions[3] = {{0.8, 0.36, 0.48}, {-0.5144957554, 0, 0.8574929257}, {0, 1, 0}};
    w->shadows = list_new(s->pieces.count, sizeof *w->shadows);
    for (uint32_t i = 0; w->shadows && i < s->pieces.count; i++) {
        const piece *p = &s->pieces.items[i];
        shadow *own = &w->shadows[w->count];
        own->index = i;
        for (int k = 0; k < 3; k++) {
            double radius = piece_radius(p, directions[k]) + CHECK_SMALL_GAP / 2 * p->size;
            own->low[k] = vec_dot(p->center, directions[k]) - radius;
            own->high[k] = vec_dot(p->center, directions[k]) + radius;
        }
        w->count += p->size > 0 && isfinite(own->low[0] + own->high[0]);
    }
    if (w->count > 0)
        qsort(w->shadows, w->count, sizeof *w->shadows, by_start);
    return w->shadows != NULL;
}

static size_t strip_at(const sweep *w, double across) {
    return (size_t)fmin(fmax((across - w->start) / w->width, 0), (double)(w->strip_count - 1));
}

/* A strip is four times as wide as the mean shadow, so most shadows are in one. */
static bool fill_strips(sweep *w) {
    double end = -INFINITY, widths = 0;
    w->start = INFINITY;
    for (const shadow *a = w->shadows; a < w->shadows + w->count; a++) {
        w->start = fmin(w->start, a->low[1]);
        end = fmax(end, a->high[1]);
        widths += a->high[1] - a->low[1];
    }
    w->width = fmax(4 * widths, end - w->start) / (double)w->count;
    w->strip_count = 1 + (size_t)fmin(fmax((end - w->start) / w->width, 0), (double)w->count);
    w->strips = list_new(w->strip_count, sizeof *w->strips);
    for (uint32_t i = 0; w->strips && i < w->count; i++)
        for (size_t k = strip_at(w, w->shadows[i].low[1]); k <= strip_at(w, w->shadows[i].high[1]); k++)
            if (!LIST_PUSH(w->strips[k].places, i))
                return false;
    return w->strips != NULL;
}

static bool meet_across(const shadow *a, const shadow *b) {
    return (b->low[1] <= a->high[1]) & (b->high[1] >= a->low[1]) & (b->low[2] <= a->high[2]) &
           (b->high[2] >= a->low[2]);
}

/* Lists, in order, the later shadows that meet the next one of the sweep. */
static bool list_later(const sweep *w, const shadow *a, place_list *later) {
    size_t first = strip_at(w, a->low[1]), last = strip_at(w, a->high[1]);
    later->count = 0;
    for (size_t k = first; k <= last; k++) {
        const place_list *places = &w->strips[k].places;
        for (size_t i = ++w->strips[k].passed; i < places->count; i++) {
            const shadow *b = &w->shadows[places->items[i]];
            if (b->low[0] > a->high[0])
                break;
            /* A pair counts in the first strip that has both. */
            if (meet_across(a, b) && (k == first || strip_at(w, b->low[1]) == k) &&
                !LIST_PUSH(*later, places->items[i]))
                return false;
        }
    }
    if (last > first && later->count > 1)
        qsort(later->items, later->count, sizeof *later->items, by_place);
    return true;
}

/* The sweep meets the pieces in no order of memory. */
#define PAIRS_AHEAD 4

static inline __attribute__((always_inline)) void prefetch_piece(const piece *p) {
    for (size_t offset = 0; offset < sizeof *p; offset += 64)
        __builtin_prefetch((const char *)p + offset);
    __builtin_prefetch(&p->size);
}

void survey_each_pair(survey *s, void (*visit)(void *user, uint32_t a, uint32_t b), void *user) {
    sweep w = {0};
    place_list later = {0};
    bool ok = survey_has_memory(s, cast_shadows(s, &w) && (w.count == 0 || fill_strips(&w)));
    for (size_t i = 0; ok && i < w.count && s->result == DETENT_OK; i++) {
        ok = survey_has_memory(s, list_later(&w, &w.shadows[i], &later));
        for (size_t k = 0; ok && k < later.count; k++) {
            if (k + PAIRS_AHEAD < later.count)
                prefetch_piece(&s->pieces.items[w.shadows[later.items[k + PAIRS_AHEAD]].index]);
            visit(user, w.shadows[i].index, w.shadows[later.items[k]].index);
        }
    }
    for (size_t k = 0; w.strips && k < w.strip_count; k++)
        free(w.strips[k].places.items);
    free(w.strips);
    free(w.shadows);
    free(later.items);
}
