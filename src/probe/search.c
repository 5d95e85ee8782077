/* Where the candidates of each kind come from. */
#include "probe/search.h"

#include "geometry/nearest.h"
#include "probe/constructions.h"
#include "scene/trace.h"

dt_search detent__search_for(const dt_probe *probe, dt_sight *sight, detent_element element) {
    bool on_screen = probe->settings->project_from_view;
    double pixel = on_screen ? 1 : dt_view_pixel_size(probe->view, probe->base);
    double radius = probe->settings->radius * probe->view->ui_scale * pixel;
    return (dt_search){.probe = probe,
                       .selector = probe->answering,
                       .sight = sight,
                       .element = element,
                       .on_screen = on_screen,
                       .pixel = pixel,
                       .radius = radius,
                       .reach = radius};
}

static void offer_item(dt_search *search, uint32_t object, uint32_t item) {
    dt_candidate candidate = {.object = object, .item = item};
    if (detent__candidate_locate(search, &candidate)) {
        search->take(search, &candidate);
    }
}

void detent__search_own_points(dt_search *search, uint32_t object) {
    uint32_t count = search->element == DETENT_ELEMENT_BOUNDS ? DT_BOUNDS_POINTS
                                                              : search->element == DETENT_ELEMENT_ORIGIN;
    while (search->element == DETENT_ELEMENT_SOCKET &&
           dt_object_socket(search->probe->scene, object, count)) {
        count++;
    }
    for (uint32_t item = 0; item < count; item++) {
        offer_item(search, object, item);
    }
}

static bool trace_ray(dt_trace *trace, const dt_ray *ray, double end) {
    trace->origin = ray->origin;
    trace->direction = ray->direction;
    trace->start = ray->start;
    trace->end = end;
    trace->spared = DT_NONE;
    if (!dt_finite(ray->origin) || !(dt_largest(ray->direction) > 0) || !detent__trace(trace)) {
        return false;
    }
    detent__trace_past_seam(trace);
    return true;
}

static void offer_first_surface(dt_search *search) {
    const dt_probe *probe = search->probe;
    dt_ray ray = detent__view_ray(probe->view, probe->aim);
    dt_trace trace = {.scene = probe->scene,
                      .scratch = probe->scratch,
                      .selector = search->selector,
                      .proxies = !probe->own_meshes};
    double end = HUGE_VAL;
    if (detent__view_clip_line(probe->view, ray.origin, ray.direction, &ray.start, &end) &&
        trace_ray(&trace, &ray, end)) {
        dt_candidate candidate = {.object = trace.object, .item = trace.triangle};
        detent_vec3 normal;
        detent__trace_surface(&trace, &candidate.point, &normal);
        candidate.depth = dt_view_depth(probe->view, candidate.point);
        if (search->element != DETENT_ELEMENT_VOLUME ||
            detent__volume_middle(search, &candidate, &(detent_vec3){0})) {
            search->take(search, &candidate);
        }
    }
}

void detent__search_run(dt_search *search) {
    const dt_probe *probe = search->probe;
    bool along_sight = search->element == DETENT_ELEMENT_VOLUME ||
                       (search->element == DETENT_ELEMENT_FACE && search->on_screen);
    search->outline = probe->scene && probe->view->clip_count > 0 && (search->element & DT_OUTLINE_ELEMENTS);
    if (search->outline) {
        detent__search_trees(search);
        search->outline = false;
    }
    if (search->element == DETENT_ELEMENT_TRACK) {
        detent__search_tracks(search);
    } else if (probe->scene && along_sight) {
        offer_first_surface(search);
    } else if (probe->scene && dt_search_is_for_marks(search)) {
        detent__search_centers(search);
    } else if (probe->scene && search->element == DETENT_ELEMENT_INTERSECTION) {
        detent__search_crossings(search);
    } else if (probe->scene) {
        detent__search_trees(search);
    }
    for (uint32_t item = 0; item < probe->offer_count && item < DT_CONSTRUCTED; item++) {
        offer_item(search, DT_NONE, item);
    }
    if (probe->targets.count > 0) {
        detent__search_targets(search);
    }
}

bool detent__probe_ray(const detent_scene *scene, detent_scratch *scratch, const dt_selector *selector,
                       const dt_ray *ray, double end, dt_target *found) {
    dt_trace trace = {.scene = scene, .scratch = scratch, .selector = selector, .proxies = true};
    *found = (dt_target){.hit = DETENT_INIT(detent_hit)};
    scratch->query++;
    if (!scene || !trace_ray(&trace, ray, end)) {
        return false;
    }
    const dt_object *object = dt_object_at(scene, trace.object);
    found->hit = DETENT_DESC(detent_hit, .element = DETENT_ELEMENT_FACE,
                             .object = dt_object_handle(scene, trace.object), .host_id = object->host_id,
                             .instance = object->instance,
                             .primitive = dt_soup_source(&object->snapped->tree.soup, trace.triangle),
                             .vertices = {DETENT_NO_INDEX, DETENT_NO_INDEX}, .distance = trace.end);
    detent__trace_surface(&trace, &found->hit.point, &found->hit.normal);
    found->item = trace.triangle;
    return true;
}
