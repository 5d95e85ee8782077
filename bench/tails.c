/* The typical and the slowest query of a scene, for every element, warm and on a first visit. */
#include "base/element.h"
#include "measures.h"

#include <stdlib.h>

/* An element gets as many pointers as its first visits to them take this many seconds, but not fewer than
 * these. */
#define FIRST_VISITS_SECONDS 0.3
#define LEAST_POINTERS 20

/* Those that need nothing but the trees, and that most hosts have on. */
#define COMMON_ELEMENTS \
    ((uint32_t)(FOUR_KINDS | DETENT_ELEMENT_SOCKET | DETENT_ELEMENT_ORIGIN | DETENT_ELEMENT_BOUNDS | \
                DETENT_ELEMENT_GUIDE))

#define BUDGETED_ELEMENTS \
    ((uint32_t)(DETENT_ELEMENT_FACE_CENTER | DETENT_ELEMENT_CIRCLE_CENTER | DETENT_ELEMENT_ARC_CENTER | \
                DETENT_ELEMENT_TANGENT))

typedef struct tail_job {
    const stage *stage;
    detent_scene *scene;
    uint32_t elements;
    detent_context *context; /* Null for an element that the probe finds. */
} tail_job;

static double time_pointer(const tail_job *job, size_t pointer) {
    double start = seconds();
    if (job->context) {
        MUST(detent_drag_update(job->context, job->stage->pointers[pointer]));
    } else {
        stage_probe(job->stage, job->scene, job->elements, job->stage->pointers[pointer]);
    }
    return seconds() - start;
}

/* Each pointer counts with the lesser of two times, so that a pause of the machine is not taken for one of
 * ours. */
static tail time_tail(const tail_job *job, size_t most) {
    double *cold = must_allocate(most, sizeof *cold);
    double *warm = must_allocate(most, sizeof *warm);
    size_t count = 0;
    detent_scene_trim(job->scene);
    double spent = 0;
    for (; count < most && (count < LEAST_POINTERS || spent < FIRST_VISITS_SECONDS); count++) {
        cold[count] = time_pointer(job, count);
        warm[count] = HUGE_VAL;
        spent += cold[count];
    }
    for (size_t i = 0; i < 2 * count; i++) {
        warm[i % count] = dt_min(warm[i % count], time_pointer(job, i % count));
    }
    detent_scene_trim(job->scene);
    for (size_t i = 0; i < count && spent < 2 * FIRST_VISITS_SECONDS;
         i++) { /* Long pauses need no second look. */
        cold[i] = dt_min(cold[i], time_pointer(job, i));
    }
    tail made = {.median = median(warm, count),
                 .p99 = percentile(warm, count, 0.99),
                 .worst = percentile(warm, count, 1),
                 .pointers = count,
                 .first_visit = percentile(cold, count, 1)};
    free(cold);
    free(warm);
    return made;
}

/* Asks until the answer is final. Returns the slowest probe's time, and raises `most_turns`. */
static double time_until_final(const stage *s, detent_scene *scene, uint32_t element, size_t pointer,
                               size_t *most_turns) {
    double slowest = 0;
    bool provisional = true;
    for (size_t turns = 1; provisional; turns++) {
        double start = seconds();
        provisional = stage_probe(s, scene, element, s->pointers[pointer]).provisional;
        slowest = dt_max(slowest, seconds() - start);
        *most_turns = turns > *most_turns ? turns : *most_turns;
    }
    return slowest;
}

static void time_with_budget(const stage *s, detent_scene *scene, uint32_t element, tail *t) {
    double *times = must_allocate(t->pointers, sizeof *times);
    MUST(detent_settings_set_number(s->settings, "search_budget", SEARCH_BUDGET));
    for (int pass = 0; pass < 2; pass++) {
        detent_scene_trim(scene);
        for (size_t i = 0; i < t->pointers; i++) {
            double time = time_until_final(s, scene, element, i, &t->turns);
            times[i] = pass == 0 ? time : dt_min(times[i], time);
        }
    }
    t->budgeted = percentile(times, t->pointers, 1);
    MUST(detent_settings_set_number(s->settings, "search_budget", 0));
    free(times);
}

static tail tail_of_elements(const stage *s, detent_scene *scene, uint32_t elements, size_t pointers) {
    tail_job job = {s, scene, elements, NULL};
    if (elements & DT_GEOMETRY_ELEMENTS) {
        tail made = time_tail(&job, pointers);
        bool whole_edges;
        MUST(detent_settings_get_bool(s->settings, "whole_edges", &whole_edges));
        if (whole_edges || elements & BUDGETED_ELEMENTS) {
            time_with_budget(s, scene, elements, &made);
        }
        return made;
    }
    job.context = context_for(scene, elements);
    detent_object object;
    detent_mesh mesh = begin_with_cube(s, scene, job.context, &object);
    tail made = time_tail(&job, pointers / 4);
    detent_context_destroy(job.context);
    MUST(detent_object_remove(scene, object));
    MUST(detent_mesh_remove(scene, mesh));
    return made;
}

static void add_tail(scene_row *row, tail t, const char *name, bool common, double ray) {
    NOTE("  %-14s %4zu pointers   median %7.1f us   99%% %7.1f us %6.0f rays   worst %7.1f us %6.0f rays   "
         "first visit %6.2f ms",
         name, t.pointers, t.median * 1e6, t.p99 * 1e6, t.p99 / ray, t.worst * 1e6, t.worst / ray,
         t.first_visit * 1e3);
    if (t.budgeted > 0) {
        NOTE("  %-14s with a budget: first visit %6.2f ms, in up to %zu probes", "", t.budgeted * 1e3,
             t.turns);
    }
    MUST(row->tail_count < MAX_TAILS ? DETENT_OK : DETENT_ERROR_LIMIT);
    row->tails[row->tail_count++] = (element_tail){name, common, t};
}

void measure_tails(const stage *s, detent_scene *scene, size_t pointers, double ray, scene_row *row) {
    add_tail(row, tail_of_elements(s, scene, FOUR_KINDS, pointers), "four kinds", true, ray);
    for (size_t rank = 0; detent_element_at(rank); rank++) {
        detent_element element = detent_element_at(rank);
        if (!(element & (DETENT_ELEMENT_GRID | DETENT_ELEMENT_INCREMENT))) { /* Those never read the scene. */
            add_tail(row, tail_of_elements(s, scene, element, pointers), detent_element_name(element),
                     element & COMMON_ELEMENTS, ray);
        }
    }
    MUST(detent_settings_set_bool(s->settings, "whole_edges", true));
    add_tail(row, tail_of_elements(s, scene, DETENT_ELEMENT_EDGE_CENTER, pointers), "whole_edges", false,
             ray);
    MUST(detent_settings_set_bool(s->settings, "whole_edges", false));
}
