/* Check level on generated rooms of any heading, unit and place: quiet when whole, and exact about one fault.
 */
#include "support/check.h"
#include "support/random.h"

#include "base/euler.h"
#include "check/survey.h"
#include "check/twins.h"
#include "commands/commands.h"

#include <stdlib.h>

enum {
    SIDE = 4 /* Tiles along each side of a room. */
};

typedef struct room {
    session *s;
    document_node top, tiles[SIDE][SIDE], walls[SIDE], crates[SIDE];
    double unit;
} room;

static document_node add_box(document *doc, document_node parent, detent_vec3 at, double heading,
                             detent_vec3 size) {
    document_node node = document_add(doc, parent, "box", document_make_shape(doc, DOCUMENT_CUBE, NULL));
    assert_true(document_set_transform(doc, node,
                                       &(detent_transform){at, euler_to_quat(dt_vec3(0, heading, 0)), size}));
    return node;
}

/* Walls are sunk into the floor, astride its rim, and cross at the corner. */
static room build_room(test_random *random, bool z_up) {
    document *doc = document_create();
    room r = {.top = document_add(doc, 0, "room", 0), .unit = random_below(random, 2) ? 1 : 100};
    for (int i = 0; i < SIDE; i++) {
        for (int k = 0; k < SIDE; k++)
            r.tiles[i][k] = add_box(doc, r.top, dt_vec3(4 * i, -0.1, 4 * k), 90 * random_below(random, 4),
                                    dt_vec3(4, 0.3, 4));
        r.walls[i] = add_box(doc, r.top, dt_vec3(4 * i, 1.5, -2), 0, dt_vec3(4, 3, 0.5));
        add_box(doc, r.top, dt_vec3(-2, 1.5, 4 * i), 90, dt_vec3(4, 3, 0.5));
        r.crates[i] = add_box(doc, r.top, dt_vec3(4 * i + 0.3, 0.55, random_between(random, 1, 11)),
                              random_between(random, 0, 360), dt_vec3(1, 1, 1));
    }
    detent_transform pose = {dt_scale(random_vec3(random, -500, 500), r.unit),
                             euler_to_quat(dt_vec3(0, random_between(random, 0, 360), 0)),
                             dt_vec3(r.unit, r.unit, r.unit)};
    if (z_up)
        pose.rotation = euler_to_quat(dt_vec3(90, 0, 0));
    assert_true(document_set_transform(doc, r.top, &pose));
    r.s = session_create(doc, DETENT_PRESET_DEFAULT);
    assert_ok(detent_settings_set_choice(detent_context_settings(session_context(r.s)), "up_axis",
                                         z_up ? "z" : "y"));
    return r;
}

/* Every flaw must name `blamed`. Returns their kinds, one a bit. */
static unsigned kinds_found(const room *r, document_node blamed) {
    level_report report;
    unsigned kinds = 0;
    assert_true(session_check_level(r->s, &report));
    for (size_t i = 0; i < report.flaws.count; i++) {
        assert_int_equal(report.flaws.items[i].piece, blamed);
        kinds |= 1U << report.flaws.items[i].kind;
    }
    level_report_free(&report);
    return kinds;
}

static void assert_found_and_mended(const room *r, document_node blamed, detent_vec3 shift, unsigned kinds) {
    const document *doc = session_document(r->s);
    detent_transform right = document_transform(doc, blamed), wrong = right;
    wrong.translation = dt_add(wrong.translation, shift);
    assert_true(session_set_transform(r->s, blamed, &wrong));
    assert_int_equal(kinds_found(r, blamed), kinds);
    assert_true(session_run(r->s, &(session_command){.kind = COMMAND_MEND}));
    assert_near3(document_transform(doc, blamed).translation, right.translation, 1e-5);
    assert_int_equal(kinds_found(r, 0), 0);
}

static void one_fault_is_found_blamed_and_mended(void **state) {
    (void)state;
    const unsigned gap = 1 << FLAW_GAP, overlap = 1 << FLAW_OVERLAP, floating = 1 << FLAW_FLOATING;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        test_random random = {seed};
        room r = build_room(&random, seed % 4 == 0);
        assert_int_equal(kinds_found(&r, 0), 0);
        double small = random_between(&random, 0.01, 0.3);
        size_t any = random_below(&random, SIDE);
        assert_found_and_mended(&r, r.walls[SIDE - 1], dt_vec3(small, 0, 0), gap);
        assert_found_and_mended(&r, r.walls[1], dt_vec3(small, 0, 0), gap | overlap);
        assert_found_and_mended(&r, r.tiles[1 + any % 2][2], dt_vec3(0, 0, small), gap | overlap);
        assert_found_and_mended(&r, r.crates[any], dt_vec3(0, random_between(&random, 0.05, 1.5), 0),
                                floating);
        assert_found_and_mended(&r, r.crates[any], dt_vec3(0, -random_between(&random, 0.2, 0.45), 0),
                                overlap);
        session_destroy(r.s);
    }
}

static bool cancel_after_the_first(void *user, const char *stage, double fraction) {
    (void)user, (void)stage;
    return fraction == 0;
}

static void a_cancelled_mending_leaves_all_as_it_was(void **state) {
    (void)state;
    room r = build_room(&(test_random){1}, false);
    const document *doc = session_document(r.s);
    for (int i = 0; i < 2; i++) {
        detent_transform pose = document_transform(doc, r.crates[i]);
        pose.translation.y = 2;
        assert_true(session_set_transform(r.s, r.crates[i], &pose));
    }
    session_set_progress(r.s, &(document_progress){cancel_after_the_first, NULL});
    assert_false(session_run(r.s, &(session_command){.kind = COMMAND_MEND}));
    for (int i = 0; i < 2; i++)
        assert_near(document_transform(doc, r.crates[i]).translation.y, 2, 0);
    session_destroy(r.s);
}

/* A cube fills its cell however it is turned, and a ramp only as it was. */
static void twins_are_those_that_every_pair_shows(void **state) {
    (void)state;
    enum {
        COUNT = 400
    };
    test_random random = {7};
    document *doc = document_create();
    struct {
        uint32_t cell, shape, quarters;
    } laid[COUNT];
    twin_list twins = {0};
    for (size_t i = 0; i < COUNT; i++) {
        laid[i].cell = random_below(&random, 125);
        laid[i].shape = random_below(&random, 2) ? DOCUMENT_CUBE : DOCUMENT_RAMP;
        laid[i].quarters = random_below(&random, 4);
        const uint32_t x = laid[i].cell % 5, y = laid[i].cell / 5 % 5, z = laid[i].cell / 25;
        detent_transform pose = {dt_add(dt_vec3(x, y, z), random_vec3(&random, -1e-6, 1e-6)),
                                 euler_to_quat(dt_vec3(0, 90.0 * laid[i].quarters, 0)),
                                 {1, 1, 1}};
        document_node node =
            document_add(doc, 0, NULL, document_make_shape(doc, (document_shape)laid[i].shape, NULL));
        assert_true(document_set_transform(doc, node, &pose));
    }
    assert_true(twins_find(doc, &(document_node){0}, 1, SIZE_MAX, &twins));
    size_t listed = 0;
    for (size_t i = 0; i < COUNT; i++) {
        bool repeats = false;
        for (size_t k = 0; k < i; k++)
            repeats |= laid[k].cell == laid[i].cell && laid[k].shape == laid[i].shape &&
                       (laid[i].shape == DOCUMENT_CUBE || laid[k].quarters == laid[i].quarters);
        bool found = listed < twins.count && twins.items[listed].piece == i + 1;
        assert_int_equal(found, repeats);
        listed += found;
    }
    assert_true(listed > 0 && listed == twins.count);
    free(twins.items);
    document_destroy(doc);
}

static void a_piece_on_the_floor_beside_one_that_is_sunk_into_it_leaves_no_gap(void **state) {
    (void)state;
    document *doc = document_create();
    add_box(doc, 0, dt_vec3(0, -0.1, 0), 0, dt_vec3(20, 0.3, 20));
    add_box(doc, 0, dt_vec3(0, 2, 0), 0, dt_vec3(4, 4, 1));
    add_box(doc, 0, dt_vec3(4, 2.55, 0), 0, dt_vec3(4, 5, 1));
    room r = {.s = session_create(doc, DETENT_PRESET_DEFAULT)};
    assert_int_equal(kinds_found(&r, 0), 0);
    session_destroy(r.s);
}

enum {
    SCATTERED = 300
};

static void count_visit(void *user, uint32_t a, uint32_t b) {
    ((uint8_t *)user)[a < b ? a * SCATTERED + b : b * SCATTERED + a]++;
}

static void the_sweep_visits_once_each_pair_that_meets(void **state) {
    (void)state;
    test_random random = {3};
    piece pieces[SCATTERED];
    for (size_t i = 0; i < SCATTERED; i++) {
        double half = i % 50 ? random_between(&random, 0.1, 2) : 30;
        pieces[i] = (piece){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                            .center = dt_mul(random_vec3(&random, -60, 60), dt_vec3(1, 0.01, 1)),
                            .half = {half, 1, half},
                            .size = 2 * fmax(half, 1)};
    }
    uint8_t *visits = calloc(SCATTERED, SCATTERED);
    survey_each_pair(&(survey){.pieces = {pieces, SCATTERED, SCATTERED}}, count_visit, visits);
    for (size_t a = 0; a < SCATTERED; a++)
        for (size_t b = a + 1; b < SCATTERED; b++)
            assert_in_range(visits[a * SCATTERED + b], boxes_separation(&pieces[a], &pieces[b]) <= 0, 1);
    free(visits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_fault_is_found_blamed_and_mended),
        cmocka_unit_test(a_piece_on_the_floor_beside_one_that_is_sunk_into_it_leaves_no_gap),
        cmocka_unit_test(a_cancelled_mending_leaves_all_as_it_was),
        cmocka_unit_test(the_sweep_visits_once_each_pair_that_meets),
        cmocka_unit_test(twins_are_those_that_every_pair_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
