/*
 * Free Draw with fit. Only the first piece is fitted to the scene. Each further one is laid against the last,
 * so the stroke keeps its level and its heading whatever the pointer crosses.
 */
#include "base/locus.h"
#include "base/sized.h"
#include "drag/context.h"
#include "solve/fit_source.h"

#define ROW_PIXELS 2    /* It looks at the pointer's way this often, */
#define ROW_LOOKS 65536 /* and in search of one piece makes no more looks than this, */
#define ROW_STEPS 256   /* nor tries more places. */
#define ROW_HORIZON 20  /* Times the first piece's distance from the viewer. */
#define ROW_RELUCTANCE \
    0.1 /* Of a step: how much nearer the next place must be, so that a hand may tremble. */

dt_fit_pose detent__row_pose(const dt_query *query, const dt_total *total, detent_vec3 held) {
    detent_vec3 arm = dt_sub(query->selection->members->origin, total->from);
    return (dt_fit_pose){.kind = DETENT_FIT_GROUND,
                         .origin = dt_add(total->to, detent__quat_rotate(total->rotation, arm)),
                         .turn = total->rotation,
                         .held = held,
                         .up = detent__fit_up(query)};
}

detent_result detent__row_begin(dt_stroke *stroke, const dt_query *query, const dt_fit_pose *first) {
    dt_fit *fit;
    DT_TRY(detent__fit_searched(query, &fit));
    stroke->row.first = stroke->row.last = *first;
    stroke->row.piece_up = detent__fit_piece_up(fit);
    stroke->row.flips = false;
    stroke->row.repeat = detent__fit_last_repeat(fit, first->turn, &stroke->row.flips);
    stroke->row.repeat.center = dt_sub(stroke->row.repeat.center, query->selection->members->origin);
    stroke->pieces[stroke->count++] = (struct dt_piece){.point = first->held};
    return DETENT_OK;
}

/* The way from the last piece to a pixel, on the level of the first piece or on the wall that it hangs on. */
static bool way_to(const dt_row *row, const dt_view *view, detent_vec2 pixel, detent_vec3 *way) {
    dt_ray ray = detent__view_ray(view, pixel);
    dt_locus plane = {2, row->last.held,
                      row->first.kind == DETENT_FIT_HANG ? row->first.normal : row->first.up};
    detent_vec3 point;
    if (!dt_locus_intersect((dt_locus){1, ray.origin, ray.direction}, plane, &point) ||
        !dt_view_in_front(view, point)) {
        return false;
    }
    *way = dt_sub(point, row->last.held);
    return view->orthographic ||
           dt_distance(point, view->eye) <= ROW_HORIZON * dt_distance(row->first.held, view->eye);
}

static bool is_side_to_side(const dt_stroke *stroke) {
    return stroke->spacing == 0 && stroke->row.repeat.step_count > 0;
}

/* How far apart pieces lie that are not laid side to side. */
static double free_spacing(const dt_stroke *stroke, const dt_query *query) {
    detent_box box = detent__query_box(query, &query->grid.frame);
    double width = dt_max(box.max.x - box.min.x, box.max.z - box.min.z);
    double spacing = stroke->spacing > 0 ? stroke->spacing : width;
    return dt_max(spacing, dt_view_pixel_size(&query->setup->view, stroke->row.last.held) * ROW_PIXELS);
}

static bool step_along(const dt_stroke *stroke, const dt_query *query, detent_vec3 way, detent_vec3 *step) {
    if (!is_side_to_side(stroke)) {
        *step = dt_scale(dt_normalize(way), free_spacing(stroke, query));
        return dt_length(way) >= dt_length(*step) && dt_length(*step) > 0;
    }
    double least = dt_length(way);
    bool found = false;
    for (uint32_t i = 0; i < stroke->row.repeat.step_count; i++) {
        detent_vec3 tried = stroke->row.repeat.steps[i];
        double left = dt_distance(way, tried) + ROW_RELUCTANCE * dt_length(tried);
        if (left < least) {
            least = left;
            *step = tried;
            found = true;
        }
    }
    return found;
}

/* The stroke's own pieces are no targets, so it remembers where they are. */
static bool is_laid(const dt_stroke *stroke, double nearer_than) {
    for (size_t i = stroke->count; i-- > 0;) {
        if (dt_distance(stroke->pieces[i].point, stroke->row.last.held) < nearer_than) {
            return true;
        }
    }
    return false;
}

/* Turns the last piece half way round its centre. The held point stays, since it only marks the cell. */
static void flip_last(dt_row *row) {
    detent_vec3 up = row->last.up;
    row->last.origin = dt_add_scaled(row->last.origin, row->repeat.center, 2);
    row->last.turn = dt_quat_multiply((detent_quat){up.x, up.y, up.z, 0}, row->last.turn);
    row->repeat.center = dt_negate(row->repeat.center);
    for (uint32_t i = 0; i < row->repeat.step_count; i++) {
        row->repeat.steps[i] = dt_negate(row->repeat.steps[i]);
    }
}

/* Goes one step on, and says whether a piece belongs there. */
static bool take_step(dt_stroke *stroke, dt_fit *fit, detent_vec3 step) {
    bool side_to_side = is_side_to_side(stroke);
    bool settles = !side_to_side && stroke->row.first.kind == DETENT_FIT_REST;
    if (side_to_side && stroke->row.flips) {
        flip_last(&stroke->row);
    }
    return detent__fit_shift(fit, &stroke->row.last, step, settles) &&
           !is_laid(stroke, (side_to_side ? 0.01 : 0.999) * dt_length(step));
}

detent_result detent__row_next(dt_stroke *stroke, const dt_query *query, detent_vec2 end, dt_total *total,
                               bool *due) {
    dt_fit *fit;
    DT_TRY(detent__fit_holding(query, stroke->row.piece_up, &fit));
    *due = false;
    /* A step onto higher ground may bring the pixel's place behind it, and the step back would undo that. */
    detent_vec3 climbed = {0, 0, 0};
    for (int i = 0, steps = 0; i < ROW_LOOKS && steps < ROW_STEPS && !*due; i++) {
        detent_vec3 way;
        detent_vec3 step;
        detent_vec2 left = dt_sub2(end, stroke->pixel);
        if (way_to(&stroke->row, &query->setup->view, stroke->pixel, &way) &&
            step_along(stroke, query, way, &step) && dt_dot(step, climbed) >= 0) {
            *due = take_step(stroke, fit, step);
            climbed = is_side_to_side(stroke) ? climbed : step;
            steps++;
        } else if (dt_length2(left) > 0) {
            stroke->pixel = dt_length2(left) > ROW_PIXELS
                                ? dt_add2(stroke->pixel, dt_scale2(left, ROW_PIXELS / dt_length2(left)))
                                : end;
            climbed = dt_vec3(0, 0, 0);
        } else {
            break;
        }
    }
    if (*due) {
        stroke->pieces[stroke->count++] = (struct dt_piece){.point = stroke->row.last.held};
        *total = detent__fit_total(query, &stroke->row.last);
    }
    return DETENT_OK;
}
