#include "solve/guides.h"

#include <math.h>
#include <string.h>

/* How many neighbours on each side of the box lend their gaps. */
enum {
    DT_GUIDE_ROW = 8
};

/* Lengths that differ by less than this share of the reach are equal: float meshes are no more exact. */
#define DT_GUIDE_SLACK 1e-4

typedef struct dt_guide_choice {
    bool found;
    double shift;
    double apart; /* squared distance to the neighbour; infinite for a gap, which loses every tie */
    size_t neighbour;
    const dt_guide_box *beside;   /* the box aligned with, or across the new gap */
    const dt_guide_box *model[2]; /* for a gap: the pair whose gap is repeated; NULL is the moving box */
    bool gap;
} dt_guide_choice;

/* The neighbours in line with the moving box along one axis, nearest first, below and above it. */
typedef struct dt_guide_row {
    const dt_guide_box *boxes[2][DT_GUIDE_ROW];
    int count[2];
} dt_guide_row;

static double guide_feature(const dt_guide_box *box, int axis, int feature) {
    if (feature == 1)
        return 0.5 * (box->lo[axis] + box->hi[axis]);
    return feature == 0 ? box->lo[axis] : box->hi[axis];
}

static bool guide_offers(const dt_guide_query *query, int axis, int feature) {
    return query->only[axis] == 0 || (query->only[axis] & (1U << feature)) != 0;
}

/* The clear distance between two boxes along an axis; negative where they overlap. */
static double guide_clearance(const dt_guide_box *a, const dt_guide_box *b, int axis) {
    double above = b->lo[axis] - a->hi[axis];
    double below = a->lo[axis] - b->hi[axis];
    return above > below ? above : below;
}

static double guide_apart(const dt_guide_box *a, const dt_guide_box *b) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        double clearance = guide_clearance(a, b, axis);
        sum += clearance > 0 ? clearance * clearance : 0;
    }
    return sum;
}

static void guide_consider(dt_guide_choice *best, const dt_guide_choice *rival, double reach) {
    if (!(fabs(rival->shift) <= reach))
        return;
    double gain = fabs(best->shift) - fabs(rival->shift);
    double slack = reach * DT_GUIDE_SLACK;
    if (!best->found || gain > slack || (gain >= -slack && rival->apart < best->apart)) {
        *best = *rival;
        best->found = true;
    }
}

static void guide_align(const dt_guide_query *query, int axis, size_t neighbour, dt_guide_choice *best) {
    const dt_guide_box *other = neighbour < query->count ? &query->neighbours[neighbour] : query->container;
    if (!other || guide_clearance(&query->moving, other, axis) > query->reach[axis])
        return;
    dt_guide_choice rival = {.neighbour = neighbour, .beside = other};
    rival.apart = guide_apart(&query->moving, other);
    for (int mine = 0; mine < 3; mine++) {
        for (int theirs = 0; theirs < 3 && guide_offers(query, axis, mine); theirs++) {
            rival.shift = guide_feature(other, axis, theirs) - guide_feature(&query->moving, axis, mine);
            guide_consider(best, &rival, query->reach[axis]);
        }
    }
}

/* Boxes that only touch, like a crate and the floor under it, are not in one row; two flat ones are. */
static bool guide_in_row(const dt_guide_box *a, const dt_guide_box *b, int axis, double slack) {
    for (int other = 0; other < 3; other++) {
        bool flat = a->hi[other] - a->lo[other] <= slack && b->hi[other] - b->lo[other] <= slack;
        if (other != axis && guide_clearance(a, b, other) > (flat ? slack : -slack))
            return false;
    }
    return true;
}

/* The nearest box of the row that lies wholly on one side of `from`, give or take `overlap`. */
static const dt_guide_box *guide_next(const dt_guide_query *query, int axis, int side,
                                      const dt_guide_box *from, double overlap) {
    const dt_guide_box *nearest = NULL;
    double least = HUGE_VAL;
    for (size_t i = 0; i < query->count; i++) {
        const dt_guide_box *box = &query->neighbours[i];
        double gap = side ? box->lo[axis] - from->hi[axis] : from->lo[axis] - box->hi[axis];
        double ahead = guide_feature(box, axis, 1) - guide_feature(from, axis, 1);
        if (gap >= -overlap && gap < least && (side ? ahead > 0 : ahead < 0) &&
            guide_in_row(&query->moving, box, axis, query->reach[axis] * DT_GUIDE_SLACK)) {
            nearest = box;
            least = gap;
        }
    }
    return nearest;
}

static dt_guide_row guide_find_row(const dt_guide_query *query, int axis) {
    dt_guide_row row = {{{NULL}}, {0, 0}};
    double reach = query->reach[axis];
    for (int side = 0; side < 2; side++) {
        const dt_guide_box *box = guide_next(query, axis, side, &query->moving, reach);
        while (box && row.count[side] < DT_GUIDE_ROW) {
            row.boxes[side][row.count[side]++] = box;
            box = guide_next(query, axis, side, box, reach * DT_GUIDE_SLACK);
        }
    }
    return row;
}

/* Offers the place where the moving box is `gap` away from its nearest neighbour on one side. */
static void guide_offer_gap(const dt_guide_query *query, int axis, int side, double gap,
                            dt_guide_choice rival, dt_guide_choice *best) {
    if (gap <= query->reach[axis] * DT_GUIDE_SLACK)
        return;
    rival.gap = true;
    rival.apart = HUGE_VAL;
    rival.neighbour = (size_t)(rival.beside - query->neighbours);
    rival.shift = side ? rival.beside->lo[axis] - gap - query->moving.hi[axis]
                       : rival.beside->hi[axis] + gap - query->moving.lo[axis];
    guide_consider(best, &rival, query->reach[axis]);
}

static void guide_gaps(const dt_guide_query *query, int axis, dt_guide_choice *best) {
    dt_guide_row row = guide_find_row(query, axis);
    if (row.count[0] && row.count[1]) {
        double room = row.boxes[1][0]->lo[axis] - row.boxes[0][0]->hi[axis];
        double gap = 0.5 * (room - (query->moving.hi[axis] - query->moving.lo[axis]));
        dt_guide_choice rival = {.beside = row.boxes[0][0], .model = {NULL, row.boxes[1][0]}};
        guide_offer_gap(query, axis, 0, gap, rival, best);
    }
    for (int side = 0; side < 2; side++) {
        for (int turn = 0; turn < 2 && row.count[side]; turn++) {
            const dt_guide_box *const *lenders = row.boxes[side ^ turn];
            for (int i = 1; i < row.count[side ^ turn]; i++) {
                dt_guide_choice rival = {.beside = row.boxes[side][0], .model = {lenders[i - 1], lenders[i]}};
                guide_offer_gap(query, axis, side, guide_clearance(lenders[i - 1], lenders[i], axis), rival,
                                best);
            }
        }
    }
}

static dt_guide_choice guide_choose(const dt_guide_query *query, int axis) {
    dt_guide_choice best = {.found = false};
    if (!(query->reach[axis] > 0))
        return best;
    for (size_t i = 0; i <= query->count; i++)
        guide_align(query, axis, i, &best);
    if (query->only[axis] == 0)
        guide_gaps(query, axis, &best);
    return best;
}

static void guide_draw_gap(const dt_guide_box *a, const dt_guide_box *b, int axis, dt_guide_answer *answer) {
    dt_guide_line *line = &answer->lines[answer->line_count++];
    for (int i = 0; i < 3; i++) {
        double lo = a->lo[i] > b->lo[i] ? a->lo[i] : b->lo[i];
        double hi = a->hi[i] < b->hi[i] ? a->hi[i] : b->hi[i];
        line->from[i] = i == axis ? hi : 0.5 * (lo + hi);
        line->to[i] = i == axis ? lo : 0.5 * (lo + hi);
    }
    line->gap = true;
}

/* A line across both boxes in the direction that parts them most, and a second one where the first would
 * pass beside the neighbour. */
static void guide_draw_level(const dt_guide_box *box, const dt_guide_box *other, int axis, double level,
                             dt_guide_answer *answer) {
    int along = (axis + 1) % 3;
    int across = (axis + 2) % 3;
    bool flat = box->lo[along] == box->hi[along] && other->lo[along] == other->hi[along];
    bool flat_across = box->lo[across] == box->hi[across] && other->lo[across] == other->hi[across];
    if (flat || (!flat_across && guide_clearance(box, other, across) > guide_clearance(box, other, along))) {
        along = across;
        across = (axis + 1) % 3;
    }
    bool below = other->hi[across] < box->lo[across];
    bool above = other->lo[across] > box->hi[across];
    double shared = other->lo[across] > box->lo[across] ? other->lo[across] : box->lo[across];
    dt_guide_line *line = &answer->lines[answer->line_count++];
    line->from[axis] = line->to[axis] = level;
    line->from[across] = line->to[across] = above ? box->hi[across] : shared;
    line->from[along] = box->lo[along] < other->lo[along] ? box->lo[along] : other->lo[along];
    line->to[along] = box->hi[along] > other->hi[along] ? box->hi[along] : other->hi[along];
    if (above || below) {
        dt_guide_line *spur = &answer->lines[answer->line_count++];
        *spur = *line;
        spur->from[along] = spur->to[along] =
            other->hi[along] > box->hi[along] ? other->hi[along] : other->lo[along];
        spur->to[across] = above ? other->hi[across] : other->lo[across];
    }
}

static void guide_draw(const dt_guide_query *query, const dt_guide_box *box, int axis,
                       const dt_guide_choice *choice, dt_guide_answer *answer) {
    if (choice->gap) {
        guide_draw_gap(box, choice->beside, axis, answer);
        guide_draw_gap(choice->model[0] ? choice->model[0] : box, choice->model[1], axis, answer);
        return;
    }
    for (int mine = 0; mine < 3; mine++) {
        double level = guide_feature(box, axis, mine);
        bool meets = false;
        for (int theirs = 0; theirs < 3; theirs++) {
            double miss = guide_feature(choice->beside, axis, theirs) - level;
            meets = meets || fabs(miss) <= query->reach[axis] * DT_GUIDE_SLACK;
        }
        if (meets && guide_offers(query, axis, mine))
            guide_draw_level(box, choice->beside, axis, level, answer);
    }
}

bool detent__guides_solve(const dt_guide_query *query, dt_guide_answer *answer) {
    dt_guide_choice choices[3];
    dt_guide_box box = query->moving;
    memset(answer, 0, sizeof *answer);
    for (int axis = 0; axis < 3; axis++) {
        choices[axis] = guide_choose(query, axis);
        answer->snapped[axis] = choices[axis].found;
        answer->shift[axis] = choices[axis].shift;
        answer->neighbour[axis] = choices[axis].neighbour;
        box.lo[axis] += guide_offers(query, axis, 0) ? choices[axis].shift : 0;
        box.hi[axis] += guide_offers(query, axis, 2) ? choices[axis].shift : 0;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (choices[axis].found)
            guide_draw(query, &box, axis, &choices[axis], answer);
    }
    return answer->snapped[0] || answer->snapped[1] || answer->snapped[2];
}
