/* Whole levels, turned 30 degrees and built by sloppy gestures alone, each on what the last ones left. */
#include "site.h"
#include "support/check.h"

#include <stdio.h>

#define EXACT 1e-3 /* Of a piece's size. */

typedef struct builder {
    site site;
    int gestures, repeats;
    double worst;
} builder;

/* The first piece is put down exactly, since there is nothing for it to join. */
static void begin_level(builder *b, piece first) {
    *b = (builder){.worst = 0};
    site_init(&b->site, (habitat){"turned", .unit = 1, .scale = 1}, DETENT_PRESET_FIT, 30);
    site_add(&b->site, first);
}

/* A piece that goes to quite another place is seen, undone and brought again. A small error would stay. */
static void build(builder *b, piece p) {
    outcome end = site_bring(&b->site, p, b->gestures++ % 2 ? DETENT_PLACE : DETENT_MOVE);
    if (dt_length(end.offset) > 0.1 * end.size) {
        site_remove_last(&b->site);
        b->repeats++;
        end = site_bring(&b->site, p, DETENT_MOVE);
    }
    b->worst = dt_max(b->worst, dt_max(dt_length(end.offset) / end.size, end.turn));
}

/* `sunk` is how deep the kit's own pieces are meant to reach into each other. */
static void finish_level(builder *b, double tolerance, double sunk) {
    printf("%d gestures, %d repeated, worst error %.1e of a piece\n", b->gestures, b->repeats, b->worst);
    assert_near(b->worst, 0, tolerance);
    assert_true(b->repeats * 25 <= b->gestures);
    for (size_t i = 0; i < b->site.count; i++) {
        size_t count;
        detent_overlap_desc desc =
            DETENT_DESC(detent_overlap_desc, .object = b->site.objects[i], .tolerance = sunk + 2 * EXACT);
        assert_ok(detent_overlaps(b->site.scene, b->site.scratch, &desc, NULL, 0, &count));
        assert_int_equal(count, 0);
    }
    site_destroy(&b->site);
}

/* Around a floor of 3 by 3 tiles: a corner piece, and then two walls along each side. */
static void build_walls(builder *b, double y) {
    for (int side = 0; side < 4; side++) {
        dt_affine turn = detent__affine_from_transform(
            &(detent_transform){{0, y, 0}, detent__quat_from_axis(dt_axis(1), 90 * side), {1, 1, 1}});
        for (int i = 0; i < 3; i++) {
            detent_vec3 at = dt_affine_point(&turn, dt_vec3(6 - 4 * i, 0, -6));
            build(b, (piece){i ? KIT_WALL : KIT_CORNER, at.x, at.y, at.z, 90 * side});
        }
    }
}

static void a_closed_room_with_a_second_storey(void **state) {
    (void)state;
    builder b;
    begin_level(&b, (piece){KIT_FLOOR, -4, 0, -4, 0});
    for (int storey = 0; storey < 2; storey++) {
        for (int i = !storey; i < 9; i++) {
            int row = i / 3;
            build(&b, (piece){KIT_FLOOR, 4 * (i % 3) - 4, 4 * storey, 4 * row - 4, 90 * i});
        }
        build_walls(&b, 4 * storey);
    }
    finish_level(&b, EXACT, 0.1);
}

static void a_hex_island(void **state) {
    (void)state;
    builder b;
    begin_level(&b, (piece){KIT_HEX, 0, 0, 0, 0});
    for (int ring = 1; ring <= 3; ring++) {
        detent_vec3 at = {2 * ring, 0, 0};
        for (int i = 0; i < 6 * ring; i++) {
            int side = i / ring;
            build(&b, (piece){ring < 3 ? KIT_HEX : KIT_WATER, at.x, 0, at.z, 60 * i});
            at = dt_add(at, detent__quat_rotate(detent__quat_from_axis(dt_axis(1), 120 + 60 * side),
                                                dt_vec3(2, 0, 0)));
        }
    }
    finish_level(&b, EXACT, 0);
}

static void a_closed_track(void **state) {
    (void)state;
    builder b;
    detent_vec3 at = {0, 0, 0};
    begin_level(&b, (piece){KIT_SHEET, 0, 0, 0, 0});
    for (int i = 0; i < 19; i++) {
        int heading = 90 * (i / 5);
        at = dt_add(at, detent__quat_rotate(detent__quat_from_axis(dt_axis(1), heading), dt_vec3(0, 0, 4)));
        build(&b, (piece){i % 5 == 1 ? KIT_FINISH : KIT_SHEET, at.x, 0, at.z, heading});
    }
    finish_level(&b, EXACT, 0);
}

static void a_ring_of_a_hundred_closes(void **state) {
    (void)state;
    builder b;
    begin_level(&b, (piece){KIT_WEDGE, 0, 0, KIT_RING_RADIUS, 0});
    for (int i = 1; i < 100; i++) {
        detent_vec3 at =
            detent__quat_rotate(detent__quat_from_axis(dt_axis(1), 3.6 * i), dt_vec3(0, 0, KIT_RING_RADIUS));
        build(&b, (piece){KIT_WEDGE, at.x, 0, at.z, 3.6 * i});
    }
    finish_level(&b, EXACT, 0);
}

static void a_row_of_a_thousand_gathers_no_error(void **state) {
    (void)state;
    builder b;
    begin_level(&b, (piece){KIT_COUNTER, 0, 0, 0, 0});
    for (int i = 1; i < 1000; i++) {
        build(&b, (piece){KIT_COUNTER, 2 * i, 0, 0, 0});
    }
    finish_level(&b, 1e-8, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_room_with_a_second_storey),
        cmocka_unit_test(a_hex_island),
        cmocka_unit_test(a_closed_track),
        cmocka_unit_test(a_ring_of_a_hundred_closes),
        cmocka_unit_test(a_row_of_a_thousand_gathers_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
