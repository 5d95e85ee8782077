/* The life of a survey and of a surveyor. */
#include "topology/spokes.h"

static size_t survey_bytes(const dt_mesh *mesh) {
    return sizeof(dt_survey) + (mesh->tree.soup.count / 4 + (size_t)1) * sizeof(uint32_t);
}

dt_survey *detent__survey_of(dt_mesh *mesh, dt_mark_kind kind) {
    if (dt_survey_if_any(mesh, kind)) {
        return dt_survey_if_any(mesh, kind);
    }
    dt_survey *made = detent__allocate_zeroed(mesh->tree.memory, survey_bytes(mesh), 1);
    if (!dt_swap_pointer(&mesh->surveys[dt_survey_number(kind)], NULL, made)) {
        detent__release(mesh->tree.memory, made, survey_bytes(mesh), 1);
    }
    return dt_survey_if_any(mesh, kind);
}

static void destroy_survey(const dt_mesh *mesh, dt_survey *survey) {
    for (int kind = 0; kind < DT_MARK_KINDS; kind++) {
        detent__marks_destroy(mesh->tree.memory, survey->marks[kind]);
    }
    detent__drop_paused_face(mesh, survey);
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

bool detent__survey_is_complete(const dt_mesh *mesh, dt_mark_kind kind) {
    const dt_survey *survey = dt_survey_if_any(mesh, kind);
    if (!mesh->tree.soup.has_faces && (kind == DT_FACE_MARKS || !mesh->tree.soup.has_lines)) {
        return true;
    }
    return survey && dt_acquire_word(&survey->complete) >> kind & 1;
}

bool detent__surveyor_finish(dt_surveyor *surveyor) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    detent__lookup_release(&surveyor->lookup);
    detent__spokes_release(surveyor);
    detent__region_release(&surveyor->region, mesh);
    DT_RELEASE(mesh->tree.memory, surveyor->links, surveyor->link_capacity);
    if (surveyor->budget) {
        *surveyor->budget = surveyor->lookup.budget;
    }
    return !surveyor->out_of_memory;
}
