/* From how each pair of pieces meets to the level's flaws, and to which piece is to blame for each. */
#include "check/survey.h"

#include "check/twins.h"

#include <stdlib.h>

enum {
    MOST_MISFITS = 8 /* Two pieces with this many each are in a heap, and are not looked at further. */
};

/* A piece's place in a partition: a disjoint-set forest whose sets are also linked in rings. */
typedef struct member {
    uint32_t parent, count, next;
} member;

typedef struct misfit {
    uint32_t a, b;
    contact found;
} misfit;

typedef struct checking {
    survey s;
    level_report *report;
    member *bodies;   /* Pieces that are seated in joints with each other. */
    member *clusters; /* Pieces that touch. */
    uint32_t *misfit_counts;
    uint8_t *blamed; /* By piece: a bit for each kind of flaw that it is listed with. */
    LIST(misfit) misfits;
} checking;

static uint32_t root_of(member *sets, uint32_t i) {
    while (sets[i].parent != i)
        i = sets[i].parent = sets[sets[i].parent].parent;
    return i;
}

static uint32_t count_of(member *sets, uint32_t i) {
    return sets[root_of(sets, i)].count;
}

static void unite(member *sets, uint32_t a, uint32_t b) {
    a = root_of(sets, a);
    b = root_of(sets, b);
    if (a == b)
        return;
    uint32_t large = sets[a].count >= sets[b].count ? a : b, small = large == a ? b : a, next = sets[a].next;
    sets[small].parent = large;
    sets[large].count += sets[small].count;
    sets[a].next = sets[b].next;
    sets[b].next = next;
}

static void judge_pair(void *user, uint32_t a, uint32_t b) {
    checking *c = user;
    if (c->misfit_counts[a] >= MOST_MISFITS && c->misfit_counts[b] >= MOST_MISFITS)
        return;
    contact found = contact_between(&c->s, &c->s.pieces.items[a], &c->s.pieces.items[b]);
    if (found.kind != CONTACT_NONE)
        unite(c->clusters, a, b);
    if (found.kind == CONTACT_JOINED)
        unite(c->bodies, a, b);
    if (found.kind != CONTACT_GAP && found.kind != CONTACT_OVERLAP)
        return;
    survey_has_memory(&c->s, LIST_PUSH(c->misfits, ((misfit){a, b, found})));
    c->misfit_counts[a]++;
    c->misfit_counts[b]++;
}

/* Touching costs the most to find out, so it is asked only where it could keep a piece from floating. */
static void link_pair(void *user, uint32_t a, uint32_t b) {
    checking *c = user;
    bool matters =
        count_of(c->clusters, a) <= CHECK_MOST_FLOATING || count_of(c->clusters, b) <= CHECK_MOST_FLOATING;
    if (matters && root_of(c->clusters, a) != root_of(c->clusters, b) &&
        contact_touches(&c->s, &c->s.pieces.items[a], &c->s.pieces.items[b]))
        unite(c->clusters, a, b);
}

/* Lists a flaw of one piece, which moves with the rest of its set if `sets` is not NULL. */
static void list_flaw(checking *c, flaw found, uint32_t index, member *sets) {
    level_report *report = c->report;
    found.piece = c->s.pieces.items[index].node;
    found.position = c->s.pieces.items[index].center;
    found.first_member = report->members.count;
    uint32_t i = index;
    do {
        c->blamed[i] |= (uint8_t)(1U << found.kind);
        found.member_count += survey_has_memory(&c->s, LIST_PUSH(report->members, c->s.pieces.items[i].node));
        i = sets ? sets[i].next : index;
    } while (i != index);
    survey_has_memory(&c->s, LIST_PUSH(report->flaws, found));
}

/* The piece that is joined to fewer others is the one out of place; else the one with more that is amiss, the
 * smaller, or the newer. */
static bool is_to_blame(checking *c, uint32_t a, uint32_t b) {
    const piece *p = &c->s.pieces.items[a], *q = &c->s.pieces.items[b];
    if (count_of(c->bodies, a) != count_of(c->bodies, b))
        return count_of(c->bodies, a) < count_of(c->bodies, b);
    if (fabs(p->size - q->size) > 0.2 * p->size)
        return p->size < q->size;
    if (c->misfit_counts[a] != c->misfit_counts[b])
        return c->misfit_counts[a] > c->misfit_counts[b];
    return p->node > q->node;
}

/* A crack between two well-built parts of a level is one flaw, and the smaller part moves as a whole. */
static void list_misfit(checking *c, misfit m) {
    uint32_t own = is_to_blame(c, m.a, m.b) ? m.a : m.b, other = own == m.a ? m.b : m.a;
    flaw found = {.kind = m.found.kind == CONTACT_GAP ? FLAW_GAP : FLAW_OVERLAP,
                  .other = c->s.pieces.items[other].node,
                  .distance = m.found.distance};
    bool whole_body = m.found.distance > 0 && root_of(c->bodies, own) != root_of(c->bodies, other);
    if (!(c->blamed[own] >> found.kind & 1))
        list_flaw(c, found, own, whole_body ? c->bodies : NULL);
}

static double bottom_of(const checking *c, uint32_t index) {
    return piece_bottom(&c->s.pieces.items[index], c->s.up);
}

/* The height at which a piece needs nothing under it: that of the ground, or of the level's lowest piece. */
static double ground_height(const checking *c) {
    double lowest = INFINITY;
    for (uint32_t i = 0; i < c->s.pieces.count; i++)
        lowest = fmin(lowest, bottom_of(c, i));
    return fmax(lowest, 0);
}

typedef struct other_clusters {
    checking *c;
    uint32_t root;
} other_clusters;

static bool is_of_another_cluster(void *user, detent_object object, uint64_t node) {
    const other_clusters *others = user;
    uint32_t place = survey_place(&others->c->s, node);
    (void)object;
    return place && root_of(others->c->clusters, place - 1) != others->root;
}

static void list_if_floating(checking *c, uint32_t root, double ground) {
    uint32_t lowest = root;
    for (uint32_t i = c->clusters[root].next; i != root; i = c->clusters[i].next)
        if (bottom_of(c, i) < bottom_of(c, lowest))
            lowest = i;
    const piece *p = &c->s.pieces.items[lowest];
    detent_ray down = {.origin = p->center, .direction = vec_scale(c->s.up, -1)};
    other_clusters others = {c, root};
    detent_filter filter = DETENT_DESC(detent_filter, .accept = is_of_another_cluster, .user = &others);
    detent_ray_hit hit = DETENT_INIT(detent_ray_hit);
    if (!(p->size > 0) ||
        detent_ray_closest(document_scene(c->s.doc), c->s.scratch, &down, &filter, &hit) != DETENT_OK)
        return;
    flaw found = {.kind = FLAW_FLOATING, .distance = bottom_of(c, lowest) - ground};
    if (hit.object.id) {
        found.other = c->s.pieces.items[survey_place(&c->s, hit.host_id) - 1].node;
        found.distance = hit.distance - piece_radius(p, c->s.up);
    }
    if (found.distance > (hit.object.id ? CHECK_EXACT : CHECK_SMALL_GAP) * p->size && !p->is_land)
        list_flaw(c, found, lowest, c->clusters);
}

static detent_vec3 middle_of(const document *doc, document_node node) {
    detent_vec3 low = {0, 0, 0}, high = {0, 0, 0};
    document_bounds(doc, node, false, &low, &high);
    return vec_scale(vec_add(low, high), 0.5);
}

static void list_duplicates(checking *c) {
    const document_node everything = 0;
    twin_list twins = {0};
    survey_has_memory(&c->s, twins_find(c->s.doc, &everything, 1, SIZE_MAX, &twins));
    for (size_t i = 0; i < twins.count; i++) {
        flaw found = {FLAW_DUPLICATE, twins.items[i].piece, twins.items[i].original,
                      .first_member = c->report->members.count, .member_count = 1};
        found.position = middle_of(c->s.doc, found.piece);
        survey_has_memory(&c->s,
                          LIST_PUSH(c->report->members, found.piece) && LIST_PUSH(c->report->flaws, found));
    }
    free(twins.items);
}

static bool start_sets(checking *c) {
    size_t count = c->s.pieces.count;
    c->bodies = list_new(count, sizeof *c->bodies);
    c->clusters = list_new(count, sizeof *c->clusters);
    c->misfit_counts = list_new(count, sizeof *c->misfit_counts);
    c->blamed = list_new(count, 1);
    if (!survey_has_memory(&c->s, c->bodies && c->clusters && c->misfit_counts && c->blamed))
        return false;
    for (uint32_t i = 0; i < count; i++)
        c->bodies[i] = c->clusters[i] = (member){i, 1, i};
    return true;
}

static void list_flaws(checking *c) {
    list_duplicates(c);
    survey_gather(&c->s, c->report);
    c->report->piece_count = c->s.pieces.count + c->report->flaws.count;
    if (!start_sets(c))
        return;
    survey_each_pair(&c->s, judge_pair, c);
    for (size_t i = 0; i < c->misfits.count; i++)
        list_misfit(c, c->misfits.items[i]);
    survey_each_pair(&c->s, link_pair, c);
    double ground = ground_height(c);
    for (uint32_t i = 0; i < c->s.pieces.count; i++)
        if (c->clusters[i].parent == i && c->clusters[i].count <= CHECK_MOST_FLOATING)
            list_if_floating(c, i, ground);
}

static int by_kind(const void *left, const void *right) {
    const flaw *a = left, *b = right;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->piece > b->piece) - (a->piece < b->piece);
}

bool check_level(const document *doc, detent_vec3 up, level_report *report, document_error *error) {
    checking c = {.s = {.doc = doc, .up = up}, .report = report};
    *report = (level_report){0};
    survey_note(&c.s, detent_scratch_create(NULL, &c.s.scratch));
    if (c.s.result == DETENT_OK)
        list_flaws(&c);
    if (report->flaws.count > 0)
        qsort(report->flaws.items, report->flaws.count, sizeof(flaw), by_kind);
    free(c.bodies);
    free(c.clusters);
    free(c.misfit_counts);
    free(c.blamed);
    free(c.misfits.items);
    survey_free(&c.s);
    return c.s.result == DETENT_OK || document_fail(error, "%s", detent_result_message(c.s.result));
}

void level_report_free(level_report *report) {
    free(report->flaws.items);
    free(report->members.items);
    *report = (level_report){0};
}
