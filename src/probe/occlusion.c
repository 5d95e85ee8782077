#include "probe/occlusion.h"

#include "scene/trace.h"

/* A surface hides a point only if it is nearer by this share of the point's depth, or of its mesh's size. */
#define DEPTH_MARGIN 1e-6
/* A triangle of fewer square pixels hides too little to be worth testing boxes against. */
#define LEAST_SHADOW 16.0

dt_sight *detent__sight_begin(dt_sight *sight, const dt_probe *probe) {
    sight->probe = probe;
    sight->object = DT_NONE;
    sight->shadow_count = 0;
    return probe->scene && probe->settings->occlusion && probe->settings->project_from_view ? sight : NULL;
}

/* Cuts a triangle to what lies a little beyond the near plane. Returns how many corners are left. */
static int clip_occluder(const dt_view *view, const detent_vec3 at[3], detent_vec3 corners[4]) {
    double beyond[3];
    for (int k = 0; k < 3; k++) {
        beyond[k] = dt_plane_at(view->near, dt_sub(at[k], view->eye));
    }
    double margin = 1e-6 * dt_largest(dt_vec3(beyond[0], beyond[1], beyond[2]));
    int count = 0;
    for (int k = 0; k < 3; k++) {
        int next = (k + 1) % 3;
        if (beyond[k] > margin) {
            corners[count++] = at[k];
        }
        if ((beyond[k] > margin) != (beyond[next] > margin)) {
            corners[count++] = dt_lerp(at[k], at[next], (beyond[k] - margin) / (beyond[k] - beyond[next]));
        }
    }
    return count;
}

static dt_plane plane_through(const dt_view *view, detent_vec3 point, detent_vec3 normal,
                              detent_vec3 inward) {
    normal = dt_normalize(dt_dot(normal, inward) < 0 ? dt_negate(normal) : normal);
    return (dt_plane){normal, -dt_dot(normal, dt_sub(point, view->eye))};
}

static double slant_within_reach(const dt_probe *probe) {
    const dt_view *view = probe->view;
    double radius = probe->settings->radius * view->ui_scale;
    double at_aim = 1 / dt_dot(detent__view_ray(view, probe->aim).direction, view->forward);
    return view->orthographic ? 1 : at_aim + radius * (dt_length(view->per_x) + dt_length(view->per_y));
}

static void cast_shadow(dt_sight *sight, const dt_trace *trace) {
    const dt_view *view = sight->probe->view;
    const dt_object *object = dt_object_at(trace->scene, trace->object);
    detent_vec3 at[3];
    detent_vec3 corners[4];
    for (int k = 0; k < 3; k++) {
        at[k] = dt_affine_point(&object->world, trace->at[k]);
    }
    int count = clip_occluder(view, at, corners);
    if (count < 3) {
        return;
    }
    detent_vec2 first = dt_view_project(view, corners[0]);
    double area = dt_cross2(dt_sub2(dt_view_project(view, corners[1]), first),
                            dt_sub2(dt_view_project(view, corners[2]), first));
    if (!(fabs(area) > 2 * LEAST_SHADOW)) {
        return;
    }
    sight->slant = slant_within_reach(sight->probe);
    dt_shadow *shadow = &sight->shadows[sight->shadow_count++ % DT_SHADOWS];
    detent_vec3 middle = dt_lerp(corners[0], dt_lerp(corners[1], corners[2], 0.5), 0.5);
    detent_vec3 away = dt_negate(dt_view_toward_viewer(view, middle));
    *shadow = (dt_shadow){.plane_count = count + 1,
                          .noise = 0x1p-30 * object->reach,
                          .object = trace->object,
                          .triangle = trace->triangle};
    shadow->planes[0] = plane_through(view, at[0], detent__world_normal(object, trace->at, away), away);
    for (int k = 0; k < count; k++) {
        detent_vec3 side =
            dt_cross(dt_sub(corners[(k + 1) % count], corners[k]), dt_view_toward_viewer(view, corners[k]));
        shadow->planes[k + 1] = plane_through(view, corners[k], side, dt_sub(middle, corners[k]));
    }
}

/* From the point back to the near plane, with distances that are differences in depth. */
static dt_trace line_of_sight(const dt_probe *probe, detent_vec3 point, double size, uint32_t spared) {
    const dt_view *view = probe->view;
    detent_vec3 from_eye = dt_sub(point, view->eye);
    double depth = dt_dot(view->forward, from_eye);
    detent_vec3 direction = view->orthographic ? dt_negate(view->forward) : dt_scale(from_eye, -1 / depth);
    double approach = -dt_dot(view->near.normal, direction);
    double end = approach > 0 ? dt_plane_at(view->near, from_eye) / approach : HUGE_VAL;
    return (dt_trace){.scene = probe->scene,
                      .scratch = probe->scratch,
                      .selector = probe->hiding ? probe->hiding : probe->answering,
                      .origin = point,
                      .direction = direction,
                      .start = DEPTH_MARGIN * dt_max(fabs(depth), size),
                      .end = view->orthographic ? end : dt_min(end, depth),
                      .spared = spared,
                      .proxies = !probe->own_meshes,
                      .any = true,
                      .off_surface = true};
}

static bool hidden_by_known(const dt_sight *sight, dt_trace *trace) {
    for (unsigned i = 0; i < sight->shadow_count && i < DT_SHADOWS; i++) {
        if (detent__trace_triangle(trace, sight->shadows[i].object, sight->shadows[i].triangle)) {
            return true;
        }
    }
    return sight->object != DT_NONE && detent__trace_triangle(trace, sight->object, sight->triangle);
}

bool detent__sight_hides(dt_sight *sight, detent_vec3 point, double size, uint32_t spared) {
    if (sight->object != DT_NONE && dt_equal(point, sight->point) && size == sight->size &&
        spared == sight->spared) {
        return true;
    }
    dt_trace trace = line_of_sight(sight->probe, point, size, spared);
    if (!hidden_by_known(sight, &trace)) {
        if (!detent__trace(&trace)) {
            return false;
        }
        cast_shadow(sight, &trace);
    }
    sight->object = trace.object;
    sight->triangle = trace.triangle;
    sight->point = point;
    sight->size = size;
    sight->spared = spared;
    return true;
}

bool detent__sight_hides_box(const dt_sight *sight, detent_box box, uint32_t object) {
    const dt_view *view = sight->probe->view;
    const dt_object *owner = object != DT_NONE ? dt_object_at(sight->probe->scene, object) : NULL;
    dt_affine world = owner ? owner->world : dt_affine_identity();
    detent_vec3 half = dt_box_half(box);
    detent_vec3 center = dt_sub(dt_affine_point(&world, dt_box_center(box)), view->eye);
    double size = owner ? owner->size : 2 * dt_length(half);
    double margin = 2 * DEPTH_MARGIN * sight->slant * (dt_length(center) + 2 * size);
    for (unsigned i = 0; i < sight->shadow_count && i < DT_SHADOWS; i++) {
        const dt_shadow *shadow = &sight->shadows[i];
        int k = 0;
        for (; k < shadow->plane_count; k++) {
            double spread = dt_dot(dt_abs(dt_affine_pull(&world, shadow->planes[k].normal)), half);
            if (!(dt_plane_at(shadow->planes[k], center) - spread > shadow->noise + (k == 0 ? margin : 0))) {
                break;
            }
        }
        if (k == shadow->plane_count) {
            return true;
        }
    }
    return false;
}
