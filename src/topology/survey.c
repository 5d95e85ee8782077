/* The life of a survey, and surveys of a whole mesh. */
#include "topology/spokes.h"

static size_t survey_bytes(const dt_mesh *mesh) {
    return sizeof(dt_survey) + (mesh->tree.soup.count / 4 + (size_t)1) * sizeof(uint32_t);
}

dt_survey *detent__survey_of(dt_mesh *mesh, dt_mark_kind kind) {
    if (dt_survey_if_any(mesh, kind)) {
        return dt_survey_if_any(mesh, kind);
    }
    dt_survey *made = detent__allocate_zeroed(mesh->tree.memory, survey_bytes(mesh), 1);
    for (int each = 0; made && each < DT_MARK_KINDS; each++) {
        made->cursors[each] = made->states;
    }
    if (!dt_swap_pointer(&mesh->surveys[dt_survey_number(kind)], NULL, made)) {
        detent__release(mesh->tree.memory, made, survey_bytes(mesh), 1);
    }
    return dt_survey_if_any(mesh, kind);
}

static void destroy_survey(const dt_mesh *mesh, dt_survey *survey) {
    for (int kind = 0; kind < DT_MARK_KINDS; kind++) {
        detent__marks_destroy(mesh->tree.memory, survey->marks[kind]);
    }
    detent__release(mesh->tree.memory, survey->finished, dt_finished_slots(mesh), sizeof(void *));
    detent__release(mesh->tree.memory, survey, survey_bytes(mesh), 1);
}

void detent__survey_drop(dt_mesh *mesh) {
    for (size_t i = 0; i < DT_COUNT(mesh->surveys); i++) {
        if (mesh->surveys[i]) {
            destroy_survey(mesh, mesh->surveys[i]);
            mesh->surveys[i] = NULL;
        }
    }
}

size_t detent__survey_left(const dt_mesh *mesh, dt_mark_kind kind) {
    const dt_survey *survey = dt_survey_if_any(mesh, kind);
    size_t count = mesh->tree.soup.count;
    if (!mesh->tree.soup.has_faces && (kind == DT_FACE_MARKS || !mesh->tree.soup.has_lines)) {
        return 0;
    }
    if (!survey) {
        return count;
    }
    return count -
           (size_t)((const char *)dt_load_pointer(&survey->cursors[kind]) - (const char *)survey->states);
}

void detent__surveyor_hasten(dt_surveyor *surveyor) {
    if (!surveyor->lookup.stars.welded) {
        (void)detent__stars_init(&surveyor->lookup.stars, surveyor->lookup.mesh);
    }
}

/* So many wasted visits for each triangle take about a third as long as surveying the whole mesh. */
#define WASTE_PER_SURVEY 4u

void detent__surveyor_watch_waste(dt_surveyor *surveyor) {
    if (!surveyor->rationed &&
        surveyor->lookup.waste / WASTE_PER_SURVEY > surveyor->lookup.mesh->tree.soup.count) {
        surveyor->lookup.waste = 0;
        detent__surveyor_hasten(surveyor);
    }
}

/* Long faces and chains lead far from any cut, and would do so for each new pointer. One wait is better than
 * many. */
void detent__surveyor_follow(dt_surveyor *surveyor) {
    if (!surveyor->rationed && ++surveyor->followed == surveyor->lookup.mesh->tree.soup.count / 24 + 1) {
        detent__surveyor_hasten(surveyor);
    }
    detent__surveyor_watch_waste(surveyor);
}

void detent__survey_triangle(dt_surveyor *surveyor, dt_mark_kind kind, uint32_t triangle) {
    if (kind == DT_FACE_MARKS) {
        if (dt_survey_state(surveyor->survey, triangle) >> DT_FACE_SHIFT == 0) {
            detent__survey_face(surveyor, triangle);
        }
        return;
    }
    for (uint32_t k = 0; k < 3; k++) {
        if (kind == DT_RUN_MARKS) {
            detent__survey_run(surveyor, 3 * triangle + k);
        } else if (kind == DT_MEETING_MARKS) {
            detent__survey_meetings(surveyor, 3 * triangle + k);
        } else {
            detent__survey_edge(surveyor, 3 * triangle + k);
        }
    }
}

/* Wasted visits count against the budget too, this many as one triangle. */
#define WASTE_PER_TRIANGLE 16u

typedef struct whole_survey {
    dt_walk walk;
    dt_surveyor *surveyor;
    dt_mark_kind kind;
} whole_survey;

static double bound_nothing(dt_walk *walk, detent_box box) {
    (void)box;
    return ((whole_survey *)walk)->surveyor->out_of_memory ? HUGE_VAL : 0;
}

static void survey_visited(dt_walk *walk, uint32_t triangle) {
    const whole_survey *whole = (const whole_survey *)walk;
    detent__survey_triangle(whole->surveyor, whole->kind, triangle);
}

static void survey_in_order(dt_surveyor *surveyor, dt_mark_kind kind, size_t budget) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    uint32_t count = mesh->tree.soup.count;
    uint32_t first = count - (uint32_t)detent__survey_left(mesh, kind);
    /* The tree's order keeps neighbours in the caches, which the host's need not. It misses what is not
     * finite. */
    if (budget == SIZE_MAX && first < count && count > DT_SMALL_MESH && !mesh->of_slivers) {
        whole_survey whole = {{bound_nothing, survey_visited, 0}, surveyor, kind};
        detent__walk(&surveyor->lookup.mesh->tree, &surveyor->lookup.mesh->tree.root, &whole.walk);
    }
    uint32_t next = first;
    while (next < count && next - first + surveyor->lookup.waste / WASTE_PER_TRIANGLE < budget &&
           !surveyor->out_of_memory) {
        detent__survey_triangle(surveyor, kind, next++);
    }
    /* Another thread may have moved the cursor meanwhile. It only ever goes forward. */
    void **cursor = &surveyor->survey->cursors[kind];
    char *reached = (char *)surveyor->survey->states + next;
    for (char *seen = dt_load_pointer(cursor); !surveyor->out_of_memory && seen < reached;) {
        dt_swap_pointer(cursor, seen, reached);
        seen = dt_load_pointer(cursor);
    }
}

bool detent__surveyor_finish(dt_surveyor *surveyor, dt_mark_kind kind) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    if (surveyor->lookup.stars.welded && surveyor->survey) {
        survey_in_order(surveyor, kind, SIZE_MAX);
    }
    dt_memory *memory = mesh->tree.memory;
    detent__stars_destroy(&surveyor->lookup.stars, mesh);
    detent__spokes_release(surveyor);
    DT_RELEASE(memory, surveyor->links, surveyor->link_capacity);
    DT_RELEASE(memory, surveyor->region.triangles, surveyor->region.capacity);
    DT_RELEASE(memory, surveyor->region.taken, mesh->tree.soup.count / 8 + 1);
    return !surveyor->out_of_memory;
}

bool detent__survey_ahead(dt_mesh *mesh, unsigned kinds, size_t budget) {
    dt_mark_kind first = (dt_mark_kind)dt_lowest_bit(kinds);
    dt_surveyor surveyor = {.lookup.mesh = mesh, .survey = detent__survey_of(mesh, first)};
    if (!surveyor.survey) {
        return false;
    }
    surveyor.rationed = budget < mesh->tree.soup.count;
    if (!surveyor.rationed) {
        detent__surveyor_hasten(&surveyor);
    }
    for (int kind = 0; kind < DT_MARK_KINDS; kind++) {
        if (kinds >> kind & 1) {
            surveyor.lookup.waste = 0;
            survey_in_order(&surveyor, (dt_mark_kind)kind, surveyor.rationed ? budget : SIZE_MAX);
        }
    }
    return detent__surveyor_finish(&surveyor, first);
}
