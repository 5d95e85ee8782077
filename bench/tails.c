/* The typical and the slowest query of a scene, for every element, warm and on a first visit. */
#include "base/element.h"
#include "measures.h"

#include <stdlib.h>

#define ROUNDS 2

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

/* Each pointer counts with the least of its times, so that a pause of the machine is not taken for one of
 * ours. */
static tail time_tail(const tail_job *job, size_t pointers) {
    double *times = must_allocate(2 * pointers, sizeof *times); /* The first visits, then the warm ones. */
    for (int round = 0; round < ROUNDS; round++) {
        detent_scene_trim(job->scene);
        for (size_t i = 0; i < 2 * pointers; i++) {
            double time = time_pointer(job, i % pointers);
            times[i] = round == 0 ? time : dt_min(time, times[i]);
        }
    }
    tail made = {.median = median(times + pointers, pointers),
                 .p99 = percentile(times + pointers, pointers, 0.99),
                 .worst = percentile(times + pointers, pointers, 1),
                 .first_visit = percentile(times, pointers, 1)};
    free(times);
    return made;
}

static tail tail_of_elements(const stage *s, detent_scene *scene, uint32_t elements, size_t pointers) {
    tail_job job = {s, scene, elements, NULL};
    if (elements & DT_GEOMETRY_ELEMENTS) {
        return time_tail(&job, pointers);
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

static void keep_slower(slow_element *kept, double time, const char *element) {
    if (time > kept->time) {
        *kept = (slow_element){time, element};
    }
}

static void add_to_row(scene_row *row, tail t, const char *name, double ray) {
    NOTE("  %-14s median %8.1f us   99%% %8.1f us %6.0f rays   worst %8.1f us %6.0f rays   first visit %6.2f "
         "ms",
         name, t.median * 1e6, t.p99 * 1e6, t.p99 / ray, t.worst * 1e6, t.worst / ray, t.first_visit * 1e3);
    keep_slower(&row->p99, t.p99, name);
    keep_slower(&row->worst, t.worst, name);
    keep_slower(&row->first_visit, t.first_visit, name);
}

void measure_tails(const stage *s, detent_scene *scene, size_t pointers, double ray, scene_row *row) {
    row->four_kinds = tail_of_elements(s, scene, FOUR_KINDS, pointers);
    add_to_row(row, row->four_kinds, "four kinds", ray);
    for (size_t rank = 0; detent_element_at(rank); rank++) {
        detent_element element = detent_element_at(rank);
        if (!(element & (DETENT_ELEMENT_GRID | DETENT_ELEMENT_INCREMENT))) { /* Those never read the scene. */
            add_to_row(row, tail_of_elements(s, scene, element, pointers), detent_element_name(element), ray);
        }
    }
    MUST(detent_settings_set_bool(s->settings, "whole_edges", true));
    add_to_row(row, tail_of_elements(s, scene, DETENT_ELEMENT_EDGE_CENTER, pointers), "whole edges", ray);
    MUST(detent_settings_set_bool(s->settings, "whole_edges", false));
}
