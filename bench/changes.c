/* Scenes that change, and trees built ahead. */
#include "measures.h"

#include <pthread.h>
#include <stdlib.h>

pairing measure_move_one(const stage *s) {
    detent_object *objects = must_allocate(s->set.body_count, sizeof *objects);
    detent_scene *scene = stage_scene(s, NULL, true, objects);
    peer *p = peer_create(s, PEER_DYNAMIC);
    MUST(detent_scene_prepare(scene, 0, NULL));
    test_random random = {2};
    double times[2][REPEATS];
    for (size_t round = 0; round < REPEATS; round++) {
        size_t body = 0;
        detent_mat4 world;
        double start = seconds();
        for (size_t i = 0; i < 100; i++) { /* Each jumps to a random place, and is probed for at another. */
            body = random_below(&random, s->set.body_count);
            world = s->set.bodies[random_below(&random, s->set.body_count)].world;
            world.m[13] += 2;
            MUST(detent_object_set_matrix(scene, objects[body], &world));
            stage_probe(s, scene, FOUR_KINDS, s->pointers[100 * round + i]);
        }
        double middle = seconds();
        peer_place(p, body, &world);
        peer_commit(p);
        times[1][round] = seconds() - middle;
        times[0][round] = (middle - start) / 100;
    }
    peer_destroy(p);
    detent_scene_destroy(scene);
    free(objects);
    return (pairing){median(times[0], REPEATS), median(times[1], REPEATS)};
}

/* Takes the bodies of one batch out, and puts those of another in. */
static double stream_ours(const stage *s, detent_scene *scene, detent_object *objects, size_t out, size_t in,
                          size_t count) {
    detent_object_info info = DETENT_INIT(detent_object_info);
    MUST(detent_object_get(scene, objects[out], &info));
    detent_object_desc *descs = must_allocate(count, sizeof *descs);
    for (size_t i = 0; i < count; i++) {
        descs[i] = DETENT_DESC(detent_object_desc, .mesh = info.mesh, .matrix = &s->set.bodies[in + i].world);
    }
    double start = seconds();
    MUST(detent_objects_remove(scene, objects + out, count));
    MUST(detent_objects_add(scene, descs, count, objects + in));
    double time = seconds() - start;
    free(descs);
    return time;
}

static double stream_theirs(peer *p, size_t out, size_t in, size_t count) {
    for (size_t i = 0; i < count; i++) {
        peer_detach(p, out + i);
        peer_attach(p, in + i);
    }
    double start = seconds();
    peer_commit(p);
    return seconds() - start;
}

pairing measure_streaming(const stage *s, size_t streamed) {
    detent_object *objects = must_allocate(s->set.body_count, sizeof *objects);
    detent_scene *scene = stage_scene(s, NULL, true, objects);
    peer *p = peer_create(s, PEER_DYNAMIC);
    MUST(detent_objects_remove(scene, objects, streamed));
    for (size_t i = 0; i < streamed; i++) {
        peer_detach(p, i);
    }
    peer_commit(p);
    double times[2][REPEATS];
    for (size_t round = 0; round < REPEATS; round++) {
        times[0][round] = stream_ours(s, scene, objects, (round + 1) * streamed, round * streamed, streamed);
        times[1][round] = stream_theirs(p, (round + 1) * streamed, round * streamed, streamed);
    }
    peer_destroy(p);
    detent_scene_destroy(scene);
    free(objects);
    return (pairing){median(times[0], REPEATS), median(times[1], REPEATS)};
}

/* The budget is spent on the tree, so faces and arcs are not surveyed. */
static void refine_trees(const stage *s, const detent_scene *scene) {
    MUST(detent_scene_prepare(scene, s->set.meshes->triangle_count, NULL));
}

pairing measure_refit(const stage *s) {
    double times[2][REPEATS];
    for (size_t round = 0; round < REPEATS; round++) {
        detent_object object;
        detent_object_info info = DETENT_INIT(detent_object_info);
        double start = seconds();
        detent_scene *scene = stage_scene(s, NULL, true, &object);
        refine_trees(s, scene);
        double middle = seconds();
        MUST(detent_object_get(scene, object, &info));
        MUST(detent_mesh_deform(scene, info.mesh, s->set.meshes->positions, s->set.meshes->vertex_count, 0));
        times[0][round] = seconds() - middle;
        times[1][round] = middle - start;
        detent_scene_destroy(scene);
    }
    return (pairing){median(times[0], REPEATS), median(times[1], REPEATS)};
}

typedef struct task_queue {
    detent_task task;
    void *work;
    size_t count, next;
} task_queue;

static void *drain_queue(void *argument) {
    task_queue *queue = argument;
    for (size_t i; (i = __atomic_fetch_add(&queue->next, 1, __ATOMIC_RELAXED)) < queue->count;) {
        queue->task(queue->work, i);
    }
    return NULL;
}

static void run_on_two_threads(void *user, detent_task task, void *work, size_t count) {
    (void)user;
    task_queue queue = {task, work, count, 0};
    pthread_t other;
    MUST(pthread_create(&other, NULL, drain_queue, &queue) == 0 ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY);
    drain_queue(&queue);
    pthread_join(other, NULL);
}

pairing measure_two_threads(const stage *s) {
    double times[2][REPEATS];
    for (size_t i = 0; i < 2 * (size_t)REPEATS; i++) {
        detent_scene *scene = stage_scene(
            s, &DETENT_DESC(detent_scene_desc, .run_tasks = i % 2 ? NULL : run_on_two_threads), true, NULL);
        double start = wall_seconds();
        refine_trees(s, scene);
        times[i % 2][i / 2] = wall_seconds() - start;
        detent_scene_destroy(scene);
    }
    return (pairing){median(times[0], REPEATS), median(times[1], REPEATS)};
}

double bytes_when_refined(const stage *s) {
    detent_scene *scene = stage_scene(s, NULL, true, NULL);
    MUST(detent_scene_prepare(scene, 0, NULL));
    time_probes(s, scene, DETENT_ELEMENT_EDGE);
    size_t bytes = detent_scene_memory(scene);
    detent_scene_destroy(scene);
    return (double)bytes;
}
