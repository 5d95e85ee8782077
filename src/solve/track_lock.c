/* The source of a move that a key has locked to a tracking line. */
#include "base/locus.h"
#include "probe/constructions.h"
#include "probe/tracker.h"
#include "solve/move.h"

/* The line's point that is nearest to the pointer on screen; the acquired point if it is seen end-on. */
static detent_vec3 under_the_aim(const dt_query *query, dt_locus line) {
    detent_settings settings = {.project_from_view = true, .radius = HUGE_VAL};
    dt_probe probe = {.view = &query->setup->view, .settings = &settings, .aim = query->aim.pixel};
    dt_search search = detent__search_for(&probe, NULL, DETENT_ELEMENT_EDGE);
    detent_vec3 ends[2];
    dt_candidate nearest;
    detent__line_ends(probe.view, line, ends);
    return detent__segment_nearest(&search, ends, &nearest) ? nearest.point : line.point;
}

/* The line ends where it meets an edge, a face or another line, and level with any other hit. */
static detent_vec3 where_it_meets(dt_locus line, const detent_hit *hit) {
    detent_vec3 point = hit->point;
    if (hit->element == DETENT_ELEMENT_FACE) {
        dt_locus_intersect(line, (dt_locus){2, hit->point, hit->normal}, &point);
    } else if (dt_hit_is_on_a_line(hit)) {
        dt_locus_intersect(line, (dt_locus){1, hit->point, dt_normalize(dt_sub(hit->edge[1], hit->edge[0]))},
                           &point);
    }
    return point;
}

/* A face that is merely behind the line, as a floor is, does not end it. */
static bool ends_line(const dt_query *query, dt_locus line, const detent_hit *hit) {
    if (hit->element != DETENT_ELEMENT_FACE) {
        return hit->element & DT_GEOMETRY_ELEMENTS;
    }
    const dt_view *view = &query->setup->view;
    detent_vec3 point = where_it_meets(line, hit);
    point = dt_add(point, dt_reject(dt_sub(line.point, point), line.direction));
    if (!dt_view_in_front(view, point)) {
        return false;
    }
    detent_vec2 off =
        dt_sub2(dt_view_project(view, point), dt_view_project(view, under_the_aim(query, line)));
    double radius = query->settings->radius * view->ui_scale;
    return off.x * off.x + off.y * off.y <= radius * radius &&
           fabs(dt_dot(line.direction, hit->normal)) >= DT_PARALLEL;
}

static double distance_along(dt_locus line, detent_vec3 point) {
    return dt_dot(dt_sub(point, line.point), line.direction);
}

static detent_verdict keep_to_locked_line(const dt_query *query, dt_proposal *proposal) {
    const dt_drag_input *input = query->input;
    dt_locus line = input->track_lock;
    dt_snap_candidate below = proposal->candidate;
    if (line.dimensions != 1) {
        return DT_REFUSED;
    }
    detent__proposal_reset(proposal, input->track_base);
    double distance = distance_along(line, under_the_aim(query, line));
    if (dt_query_is_typed(query)) {
        double side = distance_along(line, dt_add(input->track_base, input->heading));
        distance = detent__typed_value(&input->typed, 0, 0) * (side < 0 ? -1 : 1);
    } else if (ends_line(query, line, &below.target.hit)) {
        proposal->candidate = below;
        distance = distance_along(line, where_it_meets(line, &below.target.hit));
    } else if (dt_query_snaps_to(query, DETENT_ELEMENT_INCREMENT)) {
        distance =
            detent_round(distance, dt_component(query->settings->move_step, dt_largest_axis(line.direction)));
    }
    proposal->element =
        proposal->candidate.target.hit.element ? below.target.hit.element : DETENT_ELEMENT_TRACK;
    detent_vec3 goal = dt_add_scaled(line.point, line.direction, distance);
    proposal->total =
        dt_total_between(input->track_base, detent__settle_decimal(goal, dt_length(goal) + fabs(distance)));
    return DT_ACCEPTED;
}

const dt_source detent__track_lock_source = {.build_on = keep_to_locked_line};
