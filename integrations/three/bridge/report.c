/* What JavaScript reads back: shapes, poses, the drag's status and hits. */
#include "bridge.h"

static struct {
    detent_hit hit;
    detent_verdict verdict;
} candidates[DETENT_MAX_CANDIDATES];
static size_t candidate_count;

void bridge_shape_read(size_t index) {
    const detent_shape *shape = &detent_overlay_shapes(bridge.overlay)[index];
    const float(*p)[2] = shape->points;
    LEAVE(shape->kind, shape->role, shape->color[0], shape->color[1], shape->color[2], shape->color[3],
          shape->width, p[0][0], p[0][1], p[1][0], p[1][1], p[2][0], p[2][1], address(shape->text));
}

static void leave_pose(bool flag, const detent_pose *pose) {
    const detent_transform *t = &pose->after;
    LEAVE(flag, t->translation.x, t->translation.y, t->translation.z, t->rotation.x, t->rotation.y,
          t->rotation.z, t->rotation.w, t->scale.x, t->scale.y, t->scale.z);
    memcpy(&bridge.numbers[11], pose->matrix.m, sizeof pose->matrix.m);
}

detent_result bridge_pose_read(size_t index) {
    detent_pose pose = DETENT_INIT(detent_pose);
    TRY(detent_drag_pose(bridge.context, index, &pose));
    leave_pose(pose.changed, &pose);
    return DETENT_OK;
}

detent_result bridge_stroke_next(void) {
    detent_pose pose = DETENT_INIT(detent_pose);
    bool due;
    TRY(detent_stroke_next(bridge.context, &pose, &due));
    leave_pose(due, &pose);
    return DETENT_OK;
}

detent_result bridge_status_read(void) {
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    TRY(detent_drag_get_status(bridge.context, &status));
    LEAVE(status.element, status.picking_base, status.translation.x, status.translation.y,
          status.translation.z, status.angle, status.factor);
    return DETENT_OK;
}

static void keep_candidate(void *user, const detent_hit *hit, detent_verdict verdict) {
    (void)user;
    if (hit->element != DETENT_ELEMENT_NONE && candidate_count < DETENT_MAX_CANDIDATES) {
        candidates[candidate_count].hit = *hit;
        candidates[candidate_count++].verdict = verdict;
    }
}

detent_result bridge_probe(double x, double y, const detent_object *ignore, size_t ignore_count) {
    detent_filter filter = DETENT_DESC(detent_filter, .ignore = ignore, .ignore_count = ignore_count);
    detent_probe_desc desc =
        DETENT_DESC(detent_probe_desc, .view = &bridge.view, .settings = bridge_settings(), .aim = {x, y},
                    .base = take_transform(0).translation, .filter = &filter);
    detent_hit hit = DETENT_INIT(detent_hit);
    candidate_count = 0;
    TRY(detent_probe(bridge.scene, bridge.scratch, &desc, &hit));
    keep_candidate(NULL, &hit, DETENT_VERDICT_WON);
    return DETENT_OK;
}

detent_result bridge_drag_hit(void) {
    detent_hit hit = DETENT_INIT(detent_hit);
    candidate_count = 0;
    TRY(detent_drag_get_hit(bridge.context, &hit));
    keep_candidate(NULL, &hit, DETENT_VERDICT_WON);
    return DETENT_OK;
}

detent_result bridge_drag_explain(void) {
    candidate_count = 0;
    return detent_drag_explain(bridge.context, keep_candidate, NULL);
}

bool bridge_candidate_read(size_t index) {
    if (index >= candidate_count)
        return false;
    const detent_hit *hit = &candidates[index].hit;
    LEAVE(hit->element, candidates[index].verdict, (double)hit->host_id,
          hit->instance == DETENT_NO_INDEX ? -1.0 : hit->instance, hit->distance, hit->point.x, hit->point.y,
          hit->point.z, hit->normal.x, hit->normal.y, hit->normal.z, address(hit->name));
    return true;
}
