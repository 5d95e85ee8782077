/* Surveys faces: lists or notes the centre of each. A large one may take many turns. */
#include "base/assert.h"
#include "topology/centroid.h"
#include "topology/chunk.h"
#include "topology/survey.h"

/*
 * What a triangle's byte says of its face. With FACE_HELD it has the centre on it, and three times the number
 * of the face's triangles before it is added, and the number after it. Each is at most MOST_BESIDE.
 */
enum {
    FACE_ELSEWHERE = 1,
    FACE_HELD = 2,
    MOST_BESIDE = 2
};

/* A face on its way: first its region grows, then its centre is found, and then its triangles are noted. */
typedef struct face_work {
    uint32_t seed;
    size_t noted;
    dt_centroid center;
} face_work;

typedef struct paused_face {
    dt_region region;
    face_work work;
} paused_face;

static unsigned face_state(const dt_mesh *mesh, const dt_survey *survey, uint32_t triangle) {
    return dt_survey_state(survey, triangle) >> DT_FACE_SHIFT & (mesh->of_slivers ? 1 : 15);
}

static bool list_face(dt_surveyor *surveyor, detent_vec3 center, uint32_t first) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    dt_mark *mark = DT_NEW(mesh->tree.memory, dt_mark, 1);
    if (!mark) {
        surveyor->out_of_memory = true;
        return false;
    }
    *mark = (dt_mark){.center = center, .half_edge = 3 * first, .bytes = sizeof *mark};
    dt_marks_add(mesh, &surveyor->survey->marks[DT_FACE_MARKS], mark);
    return true;
}

/* Whether a chunk knows at once that a triangle is a face by itself, as most of a curved surface are. */
static bool stands_alone(dt_lookup *lookup, uint32_t triangle) {
    dt_spot spot;
    if (dt_soup_traits(&lookup->mesh->tree.soup, triangle) ||
        !detent__chunk_edge(lookup, 3 * triangle, &spot)) {
        return false;
    }
    const uint16_t *twins = spot.chunk->triangles[spot.index / 4].twins;
    return !((twins[0] | twins[1] | twins[2]) & ~(DT_TWIN_CORNER | DT_TWIN_SMOOTH));
}

/* Notes the next of a face's triangles, having listed its centre if none of them can hold it. */
static void note_face(dt_surveyor *surveyor, face_work *work, size_t end) {
    const uint32_t *triangles = dt_region_entries(&surveyor->region);
    size_t count = surveyor->region.count;
    uint32_t first = triangles[0];
    uint32_t last = triangles[count - 1];
    uint32_t holder = work->center.holder;
    bool held = !surveyor->lookup.mesh->of_slivers && holder != DT_NONE && last - first + 1 == count &&
                holder - first <= MOST_BESIDE && last - holder <= MOST_BESIDE;
    if (work->noted == 0 && work->center.area > 0 && !held &&
        !list_face(surveyor, work->center.point, first)) {
        return;
    }
    for (size_t i = work->noted; i < end; i++) {
        unsigned state = held && triangles[i] == holder ? FACE_HELD + 3 * (holder - first) + (last - holder)
                                                        : FACE_ELSEWHERE;
        dt_survey_note(surveyor->survey, triangles[i], state << DT_FACE_SHIFT);
    }
    work->noted = end;
}

/* Takes the surveyor's region on from where it is. False if memory or the budget runs out first. */
static bool work_on_face(dt_surveyor *surveyor, face_work *work) {
    dt_region *region = &surveyor->region;
    if (surveyor->out_of_memory || (region->grown < region->count && !detent__region_grow(surveyor))) {
        return false;
    }
    do {
        if (detent__centroid_advance(&work->center, surveyor->lookup.mesh, dt_region_entries(region),
                                     region->count, DT_LARGE_FACE)) {
            size_t end = work->noted + DT_LARGE_FACE;
            note_face(surveyor, work, end < region->count ? end : region->count);
        }
        surveyor->lookup.budget -= region->count > DT_LARGE_FACE ? DT_LARGE_FACE / 4 : 0;
    } while (work->noted < region->count && dt_may_go_on(surveyor));
    return work->noted == region->count;
}

static paused_face *take_paused(dt_survey *survey) {
    void *paused = dt_load_pointer(&survey->paused);
    return paused && dt_swap_pointer(&survey->paused, paused, NULL) ? paused : NULL;
}

static void destroy_paused(const dt_mesh *mesh, paused_face *paused) {
    if (paused) {
        detent__region_release(&paused->region, mesh);
        DT_RELEASE(mesh->tree.memory, paused, 1);
    }
}

void detent__drop_paused_face(const dt_mesh *mesh, dt_survey *survey) {
    destroy_paused(mesh, take_paused(survey));
}

/* A survey keeps one. If two threads pause, that is the one that has come farther. */
static void pause_face(dt_surveyor *surveyor, const face_work *work) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    paused_face *paused = surveyor->out_of_memory ? NULL : DT_NEW(mesh->tree.memory, paused_face, 1);
    if (!paused) {
        surveyor->out_of_memory = true;
        return;
    }
    *paused = (paused_face){surveyor->region, *work};
    surveyor->region = (dt_region){.count = 0};
    paused_face *rival = take_paused(surveyor->survey);
    bool yields = rival && rival->region.grown > paused->region.grown;
    destroy_paused(mesh, yields ? paused : rival);
    paused = yields ? rival : paused;
    if (!dt_swap_pointer(&surveyor->survey->paused, NULL, paused)) {
        destroy_paused(mesh, paused);
    }
}

/* Without a budget it resumes none, since that might be a long wait for a face that it does not need. */
static bool resume_face(dt_surveyor *surveyor, face_work *work) {
    paused_face *paused = surveyor->lookup.budget < HUGE_VAL ? take_paused(surveyor->survey) : NULL;
    bool resumes = paused && (paused->work.noted > 0 ||
                              !face_state(surveyor->lookup.mesh, surveyor->survey, paused->work.seed));
    if (resumes) {
        dt_region own = surveyor->region;
        surveyor->region = paused->region;
        paused->region = own;
        *work = paused->work;
    }
    destroy_paused(surveyor->lookup.mesh, paused);
    return resumes;
}

void detent__survey_face(dt_surveyor *surveyor, uint32_t triangle) {
    if (!surveyor->lookup.mesh->of_slivers && stands_alone(&surveyor->lookup, triangle)) {
        dt_survey_note(surveyor->survey, triangle, FACE_HELD << DT_FACE_SHIFT);
        return;
    }
    face_work work;
    bool finished = !resume_face(surveyor, &work) || work_on_face(surveyor, &work);
    if (finished && !face_state(surveyor->lookup.mesh, surveyor->survey, triangle)) {
        work = (face_work){.seed = triangle};
        detent__region_begin(surveyor, triangle);
        finished = work_on_face(surveyor, &work);
    }
    if (!finished) {
        pause_face(surveyor, &work);
    }
}

bool detent__near_center(dt_mesh *mesh, uint32_t triangle, dt_near_center *center, double *budget,
                         bool *out_of_memory) {
    if (mesh->of_slivers) {
        return false;
    }
    dt_survey *survey = detent__survey_of(mesh, DT_FACE_MARKS);
    if (survey && face_state(mesh, survey, triangle) == 0) {
        dt_surveyor surveyor = dt_surveyor_for(mesh, survey, budget);
        if (dt_may_go_on(&surveyor)) {
            detent__survey_face(&surveyor, triangle);
        }
        surveyor.lookup.budget -= DT_COST_OF_STEP;
        *out_of_memory |= !detent__surveyor_finish(&surveyor);
    }
    *out_of_memory |= !survey;
    unsigned state = survey ? face_state(mesh, survey, triangle) : 0;
    if (state < FACE_HELD) {
        return false;
    }
    uint32_t first = triangle - (state - FACE_HELD) / 3;
    uint32_t last = triangle + (state - FACE_HELD) % 3;
    const uint32_t triangles[2 * MOST_BESIDE + 1] = {first, first + 1, first + 2, first + 3, first + 4};
    dt_centroid found = {.steps = 0};
    detent__centroid_advance(&found, mesh, triangles, last - first + 1, DT_LARGE_FACE);
    DT_ASSERT(found.holder == triangle);
    *center = (dt_near_center){found.point, first};
    return true;
}
