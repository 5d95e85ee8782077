#include "probe/occlusion.h"

/* A surface hides a point only if it is nearer by this share of the point's depth, or of its mesh's size. */
#define DEPTH_MARGIN 1e-6

/* What things cost, in steps of a search. They decide when occluders are drawn, and never an answer. */
#define STEPS_BEFORE_DRAWING 256u
#define STEPS_OF_A_BLOCKER 8u
#define STEPS_OF_A_PATCH 24u
#define STEPS_OF_A_TRIANGLE 6u
#define DOTS_OF_A_STEP 1024u
#define LEAST_PATCH 48u
#define MAX_DOUBT 8u

dt_sight *detent__sight_begin(dt_sight *sight, const dt_probe *probe) {
    sight->probe = probe;
    sight->blocker_count = 0;
    sight->hidden_slots = 0;
    sight->searched = 0;
    sight->drawn = STEPS_BEFORE_DRAWING;
    sight->doubt = 1;
    sight->patches = 0;
    bool apparent = probe->view->orthographic && probe->settings->elements & DETENT_ELEMENT_INTERSECTION;
    sight->margin = apparent ? DT_BESIDE_REACH : 0;
    sight->buffered = false;
    return probe->scene && probe->settings->occlusion && probe->settings->project_from_view ? sight : NULL;
}

static dt_trace trace_of_sight(const dt_probe *probe) {
    return (dt_trace){.scene = probe->scene,
                      .scratch = probe->scratch,
                      .selector = probe->hiding ? probe->hiding : probe->answering,
                      .spared = DT_NONE,
                      .proxies = !probe->own_meshes};
}

/* From the point back to the near plane, with distances that are differences in depth. */
static dt_trace line_of_sight(const dt_probe *probe, detent_vec3 point, double size, uint32_t spared) {
    const dt_view *view = probe->view;
    detent_vec3 from_eye = dt_sub(point, view->eye);
    double depth = dt_dot(view->forward, from_eye);
    dt_trace trace = trace_of_sight(probe);
    trace.origin = point;
    trace.direction = view->orthographic ? dt_negate(view->forward) : dt_scale(from_eye, -1 / depth);
    double approach = -dt_dot(view->near.normal, trace.direction);
    double end = approach > 0 ? dt_plane_at(view->near, from_eye) / approach : HUGE_VAL;
    trace.start = DEPTH_MARGIN * dt_max(fabs(depth), size);
    trace.end = view->orthographic ? end : dt_min(end, depth);
    trace.spared = spared;
    trace.any = trace.to_viewer = true;
    return trace;
}

/* Cuts a trace to what the clip planes leave. False if that is nothing. */
static bool clip_trace(dt_trace *trace, const dt_view *view) {
    return detent__view_clip_line(view, trace->origin, trace->direction, &trace->start, &trace->end);
}

static uint32_t steps_of(const dt_trace *trace) {
    return 10 + 2 * trace->steps;
}

static bool is_blocked(dt_sight *sight, dt_trace *trace) {
    int place = 0;
    while (place < sight->blocker_count &&
           !detent__trace_below(trace, sight->blockers[place].object, sight->blockers[place].node)) {
        place++;
    }
    sight->searched += STEPS_OF_A_BLOCKER * (1 + (unsigned)place);
    if (place == sight->blocker_count) {
        bool blocked = detent__trace(trace);
        sight->searched += steps_of(trace);
        if (!blocked) {
            return false;
        }
        sight->blocker_count += place < DT_BLOCKERS;
        place = sight->blocker_count - 1;
    }
    for (; place > 0; place--) {
        sight->blockers[place] = sight->blockers[place - 1];
    }
    sight->blockers[0] = (dt_blocker){trace->object, trace->node};
    return true;
}

bool detent__sight_hides(dt_sight *sight, detent_vec3 point, double size, uint32_t spared) {
    if (dt_sight_just_hid(sight, point, size, spared)) {
        return true;
    }
    dt_trace trace = line_of_sight(sight->probe, point, size, spared);
    if (!clip_trace(&trace, sight->probe->view) || !is_blocked(sight, &trace)) {
        return false;
    }
    sight->hidden[dt_hidden_slot(point)] = (dt_hidden_point){point, size, spared};
    sight->hidden_slots |= 1u << dt_hidden_slot(point);
    return true;
}

bool detent__sight_hides_segment(dt_sight *sight, const detent_vec3 ends[2], double size) {
    dt_trace middle = line_of_sight(sight->probe, dt_lerp(ends[0], ends[1], 0.5), size, DT_NONE);
    bool hidden = clip_trace(&middle, sight->probe->view) && is_blocked(sight, &middle);
    for (int end = 0; end < 2 && hidden; end++) {
        dt_trace trace = line_of_sight(sight->probe, ends[end], size, DT_NONE);
        hidden = clip_trace(&trace, sight->probe->view) &&
                 detent__trace_triangle(&trace, middle.object, middle.triangle);
    }
    return hidden;
}

/* From a coordinate in pixels to one in cells from the aim. */
static dt_plane buffer_plane(const dt_sight *sight, dt_plane pixel, double aim) {
    dt_plane w = sight->probe->view->w;
    return (dt_plane){dt_scale(dt_add_scaled(pixel.normal, w.normal, -aim), 1 / sight->cell_size),
                      (pixel.offset - aim * w.offset) / sight->cell_size};
}

void detent__sight_begin_buffer(dt_sight *sight) {
    const dt_probe *probe = sight->probe;
    sight->cell_size =
        2 * dt_max(probe->settings->radius * probe->view->ui_scale + sight->margin, 1) / DT_CELLS;
    sight->per_pixel = 1 / sight->cell_size;
    sight->x = buffer_plane(sight, probe->view->x, probe->aim.x);
    sight->y = buffer_plane(sight, probe->view->y, probe->aim.y);
    sight->least_reach = 0;
    sight->object = DT_NO_SPACE;
    sight->shade = (dt_plane){{0, 0, 0}, 0};
    detent__depth_clear(&probe->scratch->depths);
    sight->buffered = true;
}

static bool is_drawn(dt_sight *sight, const dt_trace *hit, double reach) {
    uint8_t *bits = sight->probe->scratch->drawn_bits;
    if (reach > sight->least_reach) {
        memset(bits, 0, sizeof sight->probe->scratch->drawn_bits);
    }
    sight->least_reach = reach;
    uint32_t bit = dt_drawn_bit(hit->object, hit->triangle);
    return bits[bit / 8] >> bit % 8 & 1;
}

/* Looks through a position for the next surface in front of `depth`, and draws it. Returns the steps that
 * this took. */
static uint64_t search_at(dt_sight *sight, detent_vec2 position, float depth, double reach) {
    const dt_probe *probe = sight->probe;
    detent_vec2 from_aim = dt_sub2(position, dt_vec2(DT_CELLS / 2.0, DT_CELLS / 2.0));
    dt_ray ray = detent__view_ray(probe->view, dt_add2(probe->aim, dt_scale2(from_aim, sight->cell_size)));
    double per_depth = 1 / dt_dot(ray.direction, probe->view->forward);
    float *searched = &probe->scratch->depths.searched[(int)position.y][(int)position.x];
    dt_trace trace = trace_of_sight(probe);
    trace.origin = ray.origin;
    trace.direction = ray.direction;
    trace.start = dt_max(ray.start, (double)*searched * per_depth);
    trace.end = (double)depth * per_depth;
    if (!dt_finite(ray.origin) || !(per_depth < 1e30) || !clip_trace(&trace, probe->view) ||
        !detent__trace(&trace)) {
        *searched = depth;
        return steps_of(&trace);
    }
    uint64_t affordable = LEAST_PATCH + sight->searched / STEPS_OF_A_TRIANGLE;
    uint32_t drawn =
        is_drawn(sight, &trace, reach) ? 0 : detent__draw_occluder(sight, &trace, reach, affordable);
    if (drawn == 0) {
        double reached = trace.end / per_depth;
        *searched = (float)dt_max((double)*searched, reached + 1e-6 * fabs(reached) + 1e-30);
        return steps_of(&trace);
    }
    return steps_of(&trace) + STEPS_OF_A_PATCH + drawn * STEPS_OF_A_TRIANGLE;
}

/* The values that the sight's x and y and the depth take over something, each as a middle and a spread. */
typedef struct footprint {
    detent_vec3 middle, spread;
    double size;   /* Of its mesh. */
    double behind; /* The least value of the shade's plane. */
} footprint;

/* The dots of an interval divided by any w from `1 / near` to `1 / far`, held to `reach` cells from the aim.
 */
static void dots_of(double middle, double spread, double near, double far, double reach, int *first,
                    int *last) {
    double low = dt_min((middle - spread) * near, (middle - spread) * far);
    double high = dt_max((middle + spread) * near, (middle + spread) * far);
    *first = dt_dot_at(DT_CELLS / 2.0 + dt_clamp(low, -reach, reach));
    *last = dt_dot_at(DT_CELLS / 2.0 + dt_min(dt_max(-reach, high), reach));
}

static bool hides_footprint(dt_sight *sight, const footprint *f, double reach) {
    bool orthographic = sight->probe->view->orthographic;
    double nearest = f->middle.z - f->spread.z;
    if (!orthographic && !(nearest > 1e-30)) {
        return false;
    }
    double near = orthographic ? 1 : 1 / nearest;
    double far = orthographic ? 1 : 1 / (f->middle.z + f->spread.z);
    reach += sight->margin;
    dt_dots dots;
    dots_of(f->middle.x, f->spread.x, near, far, reach * sight->per_pixel, &dots.left, &dots.right);
    dots_of(f->middle.y, f->spread.y, near, far, reach * sight->per_pixel, &dots.top, &dots.bottom);
    const dt_depth_buffer *buffer = &sight->probe->scratch->depths;
    if (f->behind > 2 * DEPTH_MARGIN * (fabs(f->middle.z) + f->spread.z + f->size) &&
        detent__depth_shades(buffer, dots)) {
        return true;
    }
    float depth = (float)(nearest - 2 * DEPTH_MARGIN * (fabs(nearest) + f->size));
    while (!detent__depth_hides(buffer, dots, depth)) {
        detent_vec2 position;
        if (sight->searched <= sight->drawn) {
            return false;
        }
        sight->drawn += 2 + (unsigned)((dots.right - dots.left) * (dots.bottom - dots.top)) / DOTS_OF_A_STEP;
        if (!detent__depth_find_open(buffer, dots, depth, &position)) {
            return false;
        }
        uint64_t steps = search_at(sight, position, depth, reach);
        int x = dt_dot_at(position.x);
        int y = dt_dot_at(position.y);
        if (detent__depth_hides(buffer, (dt_dots){x, x, y, y}, depth)) {
            sight->doubt = 1;
        } else if (sight->doubt < MAX_DOUBT) {
            sight->doubt *= 2;
        }
        sight->drawn += steps * sight->doubt;
    }
    return true;
}

static void look_into_object(dt_sight *sight, uint32_t object) {
    const dt_view *view = sight->probe->view;
    const dt_affine *world =
        object != DT_NONE ? &dt_object_at(sight->probe->scene, object)->world : &dt_identity;
    const dt_plane planes[4] = {sight->x, sight->y, {view->forward, 0}, sight->shade};
    for (int i = 0; i < 4; i++) {
        sight->object_planes[i] = (dt_plane){dt_affine_pull(world, planes[i].normal),
                                             dt_plane_at(planes[i], dt_sub(world->origin, view->eye))};
    }
    const dt_plane *own = sight->object_planes;
    sight->steepness = dt_vec3(dt_length(own[0].normal), dt_length(own[1].normal), dt_length(own[2].normal));
    sight->object = object;
}

bool detent__sight_hides_box(dt_sight *sight, detent_box box, uint32_t object, double reach) {
    if (object != sight->object) {
        look_into_object(sight, object);
    }
    detent_vec3 center = dt_box_center(box);
    detent_vec3 half = dt_box_half(box);
    const dt_plane *planes = sight->object_planes;
    footprint f = {
        {dt_plane_at(planes[0], center), dt_plane_at(planes[1], center), dt_plane_at(planes[2], center)},
        {dt_dot(dt_abs(planes[0].normal), half), dt_dot(dt_abs(planes[1].normal), half),
         dt_dot(dt_abs(planes[2].normal), half)},
        object != DT_NONE ? dt_object_at(sight->probe->scene, object)->size : 2 * dt_length(half),
        dt_plane_at(planes[3], center) - dt_dot(dt_abs(planes[3].normal), half)};
    return hides_footprint(sight, &f, reach);
}

bool detent__sight_hides_capsule(dt_sight *sight, detent_vec3 middle, detent_vec3 half, double radius,
                                 uint32_t object, double reach) {
    if (object != sight->object) {
        look_into_object(sight, object);
    }
    const dt_plane *planes = sight->object_planes;
    detent_vec3 along = {dt_dot(planes[0].normal, half), dt_dot(planes[1].normal, half),
                         dt_dot(planes[2].normal, half)};
    footprint f = {
        {dt_plane_at(planes[0], middle), dt_plane_at(planes[1], middle), dt_plane_at(planes[2], middle)},
        dt_add_scaled(dt_abs(along), sight->steepness, radius),
        dt_object_at(sight->probe->scene, object)->size,
        0};
    return hides_footprint(sight, &f, reach);
}

bool detent__sight_hides_point(dt_sight *sight, detent_vec3 point, uint32_t object, double reach) {
    detent_vec3 p = dt_sub(point, sight->probe->view->eye);
    footprint f = {.middle = {dt_plane_at(sight->x, p), dt_plane_at(sight->y, p),
                              dt_dot(sight->probe->view->forward, p)},
                   .size = dt_object_at(sight->probe->scene, object)->size,
                   .behind = dt_plane_at(sight->shade, p)};
    return hides_footprint(sight, &f, reach);
}
