/* The public probe, pick and explanation: each checks the host's input and asks the one probe. */
#include "base/sized.h"
#include "probe/constructions.h"
#include "scene/scratch.h"

typedef struct probe_call {
    dt_probe probe;
    dt_selector selector;
} probe_call;

static detent_result read_probe(probe_call *call, const detent_scene *scene, detent_scratch *scratch,
                                const detent_probe_desc *desc) {
    detent_probe_desc given;
    DT_TRY(dt_read_sized(&given, sizeof given, desc));
    if (!scene || !scratch || !given.settings || (given.offer_count && !given.offers)) {
        return DETENT_ERROR_NULL;
    }
    DT_TRY(dt_finite2(given.aim) && dt_finite(given.base) ? DETENT_OK : DETENT_ERROR_NOT_FINITE);
    DT_TRY(detent__view_recall(&scratch->view, given.view));
    DT_TRY(given.filter ? detent__selector_init(&call->selector, given.filter, scratch) : DETENT_OK);
    dt_host_targets targets = {given.targets, given.target_count};
    DT_TRY(detent__targets_check(targets));
    call->probe = (dt_probe){.scene = scene,
                             .scratch = scratch,
                             .view = &scratch->view.view,
                             .settings = given.settings,
                             .aim = given.aim,
                             .base = given.base,
                             .answering = given.filter ? &call->selector : NULL,
                             .offers = given.offers,
                             .offer_count = given.offer_count,
                             .targets = targets,
                             .tracker = given.tracker};
    return DETENT_OK;
}

detent_result detent_probe(const detent_scene *scene, detent_scratch *scratch, const detent_probe_desc *desc,
                           detent_hit *hit) {
    probe_call call;
    dt_target found;
    DT_TRY(dt_check_sized(hit));
    DT_TRY(read_probe(&call, scene, scratch, desc));
    double budget = dt_search_budget(call.probe.settings);
    call.probe.budget = &budget;
    DT_TRY(detent__probe(&call.probe, &found));
    found.hit.provisional = dt_is_spent(&budget);
    dt_write_sized(hit, &found.hit, sizeof found.hit);
    return DETENT_OK;
}

detent_result detent_probe_explain(const detent_scene *scene, detent_scratch *scratch,
                                   const detent_probe_desc *desc, detent_candidate_callback report,
                                   void *user) {
    probe_call call;
    DT_TRY(report ? read_probe(&call, scene, scratch, desc) : DETENT_ERROR_NULL);
    return detent__probe_explain(&call.probe, NULL, report, user);
}

static bool is_picked_object(void *user, detent_object object, uint64_t host_id) {
    (void)host_id;
    return object.id == ((const detent_object *)user)->id;
}

static detent_result read_pick_settings(const detent_pick_desc *desc, detent_settings *settings) {
    DT_TRY(dt_finite2(desc->pointer) && isfinite(desc->radius) ? DETENT_OK : DETENT_ERROR_NOT_FINITE);
    DT_TRY(desc->radius < 0 || (desc->elements & ~DT_GEOMETRY_ELEMENTS) ? DETENT_ERROR_VALUE : DETENT_OK);
    uint32_t usual = DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_EDGE | DETENT_ELEMENT_FACE;
    *settings = (detent_settings){.elements = desc->elements ? desc->elements : usual,
                                  .radius = desc->radius > 0 ? desc->radius : 8,
                                  .project_from_view = true,
                                  .occlusion = !desc->through,
                                  .flat_edges = desc->flat_edges};
    return DETENT_OK;
}

detent_result detent_pick(const detent_scene *scene, detent_scratch *scratch, const detent_pick_desc *desc,
                          detent_hit *hit) {
    detent_pick_desc given;
    detent_settings settings;
    dt_view view;
    uint32_t index;
    DT_TRY(scratch ? dt_check_sized(hit) : DETENT_ERROR_NULL);
    DT_TRY(dt_read_sized(&given, sizeof given, desc));
    DT_TRY(detent__find_object(scene, given.object, false, &index));
    DT_TRY(read_pick_settings(&given, &settings));
    DT_TRY(detent__view_init(&view, given.view));
    dt_selector selector = {.non_targets = true, .accept = is_picked_object, .user = &given.object};
    dt_probe probe = {.scene = scene,
                      .scratch = scratch,
                      .view = &view,
                      .settings = &settings,
                      .aim = given.pointer,
                      .answering = &selector,
                      .own_meshes = true};
    dt_target found;
    DT_TRY(detent__probe(&probe, &found));
    for (int i = 0; i < 2 && found.hit.element && found.hit.vertices[i] != DETENT_NO_INDEX; i++) {
        found.hit.vertices[i] = detent__mesh_welded(dt_object_at(scene, index)->drawn, found.hit.vertices[i]);
    }
    dt_write_sized(hit, &found.hit, sizeof found.hit);
    return DETENT_OK;
}
