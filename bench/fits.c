/* Fit: updates in a level of the generated kit, and the first look at a dense mesh. */
#include "measures.h"
#include "support/kit.h"
#include "support/ration.h"

#include <stdlib.h>

#define ROOM 12.0
#define FIT_POINTERS 250
#define ROUNDS 3

/* One room of the level, which is repeated on a square. Its neighbours give it the other two walls. */
static const struct furnishing {
    kit_model model;
    double x, y, z, heading;
} room[] = {
    {KIT_FLOOR, -4, 0, -4, 0},      {KIT_FLOOR, 0, 0, -4, 0},      {KIT_FLOOR, 4, 0, -4, 0},
    {KIT_FLOOR, -4, 0, 0, 0},       {KIT_FLOOR, 0, 0, 0, 0},       {KIT_FLOOR, 4, 0, 0, 0},
    {KIT_FLOOR, -4, 0, 4, 0},       {KIT_FLOOR, 0, 0, 4, 0},       {KIT_FOREST, 4, 0, 4, 0},
    {KIT_WALL, -4, 0, -6, 0},       {KIT_WALL, 0, 0, -6, 0},       {KIT_WALL, 4, 0, -6, 0},
    {KIT_WALL, -6, 0, -4, 90},      {KIT_WALL, -6, 0, 4, 90},      {KIT_COUNTER, 0, 0.05, -4.75, 0},
    {KIT_STOVE, 2, 0.05, -4.75, 0}, {KIT_SHELF, 1, 2.5, -5.75, 0}, {KIT_TABLE, 0, 0.05, 1, 20},
    {KIT_POT, 0.2, 1.05, 1.1, 0},   {KIT_CRATE, -4, 0.05, 3, 0},
};

static const kit_model carried[] = {KIT_FLOOR, KIT_WALL, KIT_COUNTER, KIT_POT};

/* It is turned 30 degrees, and seen from 20 units away, as by someone who builds it. */
static stage *stage_of_level(size_t pieces) {
    stage *s = must_allocate(1, sizeof *s);
    s->set.mesh_count = KIT_MODELS;
    s->set.meshes = must_allocate(KIT_MODELS, sizeof *s->set.meshes);
    for (kit_model model = KIT_NOTHING; model < KIT_MODELS; model++) {
        s->set.meshes[model] = kit_mesh(model);
    }
    s->set.body_count = pieces;
    s->set.bodies = must_allocate(pieces, sizeof *s->set.bodies);
    size_t rooms = pieces / DT_COUNT(room);
    size_t side = (size_t)ceil(sqrt((double)rooms)) | 1;
    for (size_t i = 0; i < pieces; i++) {
        const struct furnishing *f = &room[i % DT_COUNT(room)];
        size_t column = i / DT_COUNT(room) % side;
        size_t row = i / DT_COUNT(room) / side;
        double middle = (double)(side - 1) / 2;
        detent_vec3 at = {f->x + ROOM * ((double)column - middle), f->y,
                          f->z + ROOM * ((double)row - middle)};
        detent_transform pose = {detent__quat_rotate(detent__quat_from_axis(dt_axis(1), 30), at),
                                 detent__quat_from_axis(dt_axis(1), 30 + f->heading),
                                 {1, 1, 1}};
        s->set.bodies[i] = (oracle_body){&s->set.meshes[f->model], detent_mat4_from_transform(pose)};
    }
    stage_finish(s);
    MUST(detent_view_from_camera(
        &DETENT_DESC(detent_camera, .eye = {3, 15, 13}, .fov_y = 50, .width = 1920, .height = 1080),
        &s->view));
    test_random random = {1};
    for (size_t i = 0; i < POINTERS; i++) {
        s->pointers[i].x = random_between(&random, 0, s->view.width);
        s->pointers[i].y = random_between(&random, 0, s->view.height);
    }
    return s;
}

static detent_context *fit_context(detent_scene *scene, const detent_allocator *allocator) {
    detent_context *context;
    MUST(detent_context_create(&DETENT_DESC(detent_context_desc, .scene = scene, .allocator = allocator,
                                            .preset = DETENT_PRESET_FIT),
                               &context));
    return context;
}

static void take_in_hand(const stage *s, detent_scene *scene, detent_context *context,
                         const oracle_mesh *model) {
    detent_mesh_desc desc = mesh_desc(model, false);
    detent_transform pose = {{0, -50, 0}, detent__quat_from_axis(dt_axis(1), 41), {1, 1, 1}};
    detent_mesh mesh;
    detent_object object;
    MUST(detent_mesh_add(scene, &desc, &mesh));
    MUST(detent_object_add(scene, &DETENT_DESC(detent_object_desc, .mesh = mesh, .transform = &pose),
                           &object));
    MUST(detent_drag_begin(context,
                           &DETENT_DESC(detent_drag_desc, .operation = DETENT_PLACE, .view = &s->view,
                                        .objects = &object, .object_count = 1, .pointer = s->pointers[0])));
}

typedef struct level_times {
    double median, p99, ray;
} level_times;

/* Each pointer is timed as the median of some rounds, after one that warms. Those must not allocate. */
static level_times time_level(size_t pieces, report *r) {
    stage *s = stage_of_level(pieces);
    ration counter = {.refuse_at = SIZE_MAX};
    const detent_allocator allocator = {ration_allocate, ration_release, &counter};
    detent_scene *scene =
        stage_scene(s, &DETENT_DESC(detent_scene_desc, .allocator = &allocator), true, NULL);
    detent_context *context = fit_context(scene, &allocator);
    peer *p = peer_create(s, PEER_MEDIUM);
    level_times result = {.ray = measure_rays(s, scene, p).theirs};
    peer_destroy(p);
    double updates[DT_COUNT(carried) * FIT_POINTERS];
    for (size_t k = 0; k < DT_COUNT(carried); k++) {
        double times[FIT_POINTERS][1 + ROUNDS];
        size_t warm_calls = 0;
        take_in_hand(s, scene, context, &s->set.meshes[carried[k]]);
        for (size_t i = 0; i < FIT_POINTERS * (1 + ROUNDS); i++) {
            warm_calls = i == FIT_POINTERS ? counter.calls : warm_calls;
            double start = seconds();
            MUST(detent_drag_update(context, s->pointers[i % FIT_POINTERS]));
            times[i % FIT_POINTERS][i / FIT_POINTERS] = seconds() - start;
        }
        for (size_t i = 0; i < FIT_POINTERS; i++) {
            updates[k * FIT_POINTERS + i] = median(times[i] + 1, ROUNDS);
        }
        if (counter.calls != warm_calls) {
            NOTE("  wrong: %zu allocations in warm updates", counter.calls - warm_calls);
            r->wrong++;
        }
        MUST(detent_drag_cancel(context));
    }
    result.median = median(updates, DT_COUNT(updates));
    result.p99 = percentile(updates, DT_COUNT(updates), 0.99);
    detent_context_destroy(context);
    detent_scene_destroy(scene);
    stage_destroy(s);
    return result;
}

void measure_fit_in_level(report *r) {
    NOTE("fit, in a level of 100,000 pieces");
    level_times large = time_level(100000, r);
    level_times small = time_level(1000, r);
    r->figures[FIT_MEDIAN_RAYS] = (pairing){large.median, large.ray};
    r->figures[FIT_P99_RAYS] = (pairing){large.p99, large.ray};
    r->figures[FIT_GROWTH] = (pairing){large.median, small.median};
}

static double time_sides(const stage *s) {
    detent_object object;
    detent_fit_repeat repeat = DETENT_INIT(detent_fit_repeat);
    detent_scene *scene = stage_scene(s, NULL, true, &object);
    double start = seconds();
    MUST(detent_fit_get_repeat(scene, s->scratch, &DETENT_DESC(detent_fit_desc, .object = object), &repeat));
    double time = seconds() - start;
    detent_scene_destroy(scene);
    return time;
}

/* The slowest update, the first included, of a crate that is carried across a scan that nothing has touched.
 */
static double time_beside_scan(const stage *s, const oracle_mesh *crate) {
    detent_scene *scene = stage_scene(s, NULL, true, NULL);
    detent_context *context = fit_context(scene, NULL);
    double start = seconds();
    take_in_hand(s, scene, context, crate);
    double slowest = seconds() - start;
    for (int step = 0; step < 100; step++) {
        start = seconds();
        MUST(detent_drag_update(
            context, dt_vec2(s->view.width * (0.2 + 0.006 * step), s->view.height * (0.7 - 0.004 * step))));
        slowest = dt_max(slowest, seconds() - start);
    }
    detent_context_destroy(context);
    detent_scene_destroy(scene);
    return slowest;
}

void measure_fit_on_scan(report *r) {
    oracle_mesh scan = mesh_rock(501);
    for (size_t i = 0; i < 3 * scan.vertex_count; i++) {
        scan.positions[i] *= 4;
    }
    stage *s = stage_of_mesh("fit, beside a scan of 1M triangles", scan);
    oracle_mesh crate = kit_mesh(KIT_CRATE);
    double times[3][REPEATS];
    NOTE("%s", s->set.name);
    for (size_t i = 0; i < REPEATS; i++) {
        times[0][i] = time_sides(s);
        times[1][i] = time_beside_scan(s, &crate);
        double start = seconds();
        peer *p = peer_create(s, PEER_LOW);
        times[2][i] = seconds() - start;
        peer_destroy(p);
    }
    r->figures[FIT_SIDES] = (pairing){median(times[0], REPEATS), median(times[2], REPEATS)};
    r->figures[FIT_COLD_SCAN] = (pairing){median(times[1], REPEATS), median(times[2], REPEATS)};
    oracle_mesh_free(&crate);
    stage_destroy(s);
}
