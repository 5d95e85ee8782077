#include "support/check.h"
#include "support/random.h"

#include "solve/guides.h"

static dt_guide_box rect(double x, double y, double width, double height) {
    return (dt_guide_box){{x, y, 0}, {x + width, y + height, 0}};
}

static dt_guide_answer solve(dt_guide_box moving, const dt_guide_box *neighbours, size_t count) {
    dt_guide_query query = {.moving = moving, .neighbours = neighbours, .count = count, .reach = {4, 4, 0}};
    dt_guide_answer answer;
    bool snapped = detent__guides_solve(&query, &answer);
    assert_true(snapped == (answer.line_count > 0));
    return answer;
}

static void sides_and_centres_align(void **state) {
    (void)state;
    dt_guide_box other = rect(100, 0, 60, 20);
    assert_true(solve(rect(103, 200, 20, 20), &other, 1).shift[0] == -3);
    assert_true(solve(rect(138, 200, 20, 20), &other, 1).shift[0] == 2);
    assert_true(solve(rect(121, 200, 20, 20), &other, 1).shift[0] == -1);
    assert_true(solve(rect(162.5, 200, 20, 20), &other, 1).shift[0] == -2.5);
    assert_false(solve(rect(165, 200, 20, 20), &other, 1).snapped[0]);
    assert_false(solve(rect(103, 200, 20, 20), &other, 1).snapped[1]);
}

static void the_line_spans_both_boxes_and_prefers_the_nearer(void **state) {
    (void)state;
    dt_guide_box others[] = {rect(100, -500, 60, 20), rect(100, 0, 60, 20)};
    dt_guide_answer answer = solve(rect(103, 200, 20, 20), others, 2);
    assert_int_equal(answer.neighbour[0], 1);
    assert_int_equal(answer.line_count, 1);
    assert_true(answer.lines[0].from[0] == 100 && answer.lines[0].to[0] == 100);
    assert_true(answer.lines[0].from[1] == 0 && answer.lines[0].to[1] == 220);
}

static void a_gap_is_repeated_on_either_side(void **state) {
    (void)state;
    dt_guide_box row[] = {rect(0, 0, 40, 100), rect(70, 0, 50, 100)};
    dt_guide_answer answer = solve(rect(152, 10, 20, 20), row, 2);
    assert_true(answer.shift[0] == -2);
    assert_int_equal(answer.line_count, 2);
    assert_true(answer.lines[0].gap && answer.lines[0].from[0] == 120 && answer.lines[0].to[0] == 150);
    assert_true(answer.lines[1].gap && answer.lines[1].from[0] == 40 && answer.lines[1].to[0] == 70);
    assert_true(solve(rect(-53, 10, 20, 20), row, 2).shift[0] == 3);
    assert_false(solve(rect(152, 110, 20, 20), row, 2).snapped[0]);
}

static void a_box_centres_between_two(void **state) {
    (void)state;
    dt_guide_box row[] = {rect(0, 0, 40, 100), rect(140, 0, 50, 100)};
    assert_true(solve(rect(83, 10, 20, 20), row, 2).shift[0] == -3);
}

static void a_resize_offers_only_its_side(void **state) {
    (void)state;
    dt_guide_box parent = rect(0, 0, 200, 200);
    dt_guide_query query = {.moving = rect(1, 50, 196, 20), .container = &parent, .reach = {4, 0, 0}};
    dt_guide_answer answer;
    query.only[0] = DT_GUIDE_HIGH;
    assert_true(detent__guides_solve(&query, &answer));
    assert_true(answer.shift[0] == 3);
    assert_int_equal(answer.line_count, 1);
    assert_true(answer.lines[0].from[0] == 200);
}

static void the_floor_is_not_part_of_a_row(void **state) {
    (void)state;
    dt_guide_box boxes[] = {{{0, 0, 0}, {1, 1, 1}}, {{3, 0, 0}, {4, 1, 1}}, {{4.5, -1, -9}, {5.25, 0, 9}}};
    dt_guide_query query = {
        .moving = {{6.125, 0, 0}, {7.125, 1, 1}}, .neighbours = boxes, .count = 3, .reach = {0.25, 0, 0}};
    dt_guide_answer answer;
    assert_true(detent__guides_solve(&query, &answer));
    assert_true(answer.shift[0] == -0.125);
    assert_int_equal(answer.neighbour[0], 1);
}

static dt_guide_box random_box(test_random *random) {
    dt_guide_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.lo[axis] = random_below(random, 200);
        box.hi[axis] = box.lo[axis] + 1 + random_below(random, 150);
    }
    return box;
}

static double nearest_alignment(const dt_guide_query *query, int axis) {
    double least = HUGE_VAL;
    for (size_t i = 0; i < query->count; i++) {
        const dt_guide_box *a = &query->moving;
        const dt_guide_box *b = &query->neighbours[i];
        for (int mine = 0; mine < 3; mine++) {
            for (int theirs = 0; theirs < 3; theirs++)
                least = fmin(least, fabs(b->lo[axis] + (b->hi[axis] - b->lo[axis]) * theirs / 2 -
                                         a->lo[axis] - (a->hi[axis] - a->lo[axis]) * mine / 2));
        }
    }
    return least;
}

static void no_nearer_alignment_is_missed(void **state) {
    (void)state;
    test_random random = {7};
    for (int round = 0; round < 3000; round++) {
        dt_guide_box boxes[6];
        for (int i = 0; i < 6; i++)
            boxes[i] = random_box(&random);
        dt_guide_query query = {.moving = random_box(&random), .neighbours = boxes, .count = 6};
        query.reach[0] = query.reach[1] = query.reach[2] = 3;
        dt_guide_answer answer;
        detent__guides_solve(&query, &answer);
        bool gap = false;
        for (size_t i = 0; i < answer.line_count; i++)
            gap = gap || answer.lines[i].gap;
        for (int axis = 0; axis < 3; axis++) {
            double least = nearest_alignment(&query, axis);
            double taken = answer.snapped[axis] ? fabs(answer.shift[axis]) : HUGE_VAL;
            assert_true(taken == (least <= 3 ? least : HUGE_VAL) || (gap && taken < least && taken <= 3));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sides_and_centres_align),
        cmocka_unit_test(the_line_spans_both_boxes_and_prefers_the_nearer),
        cmocka_unit_test(a_gap_is_repeated_on_either_side),
        cmocka_unit_test(a_box_centres_between_two),
        cmocka_unit_test(a_resize_offers_only_its_side),
        cmocka_unit_test(the_floor_is_not_part_of_a_row),
        cmocka_unit_test(no_nearer_alignment_is_missed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
