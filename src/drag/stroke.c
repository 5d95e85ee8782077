/* Free Draw: pieces along the way that the pointer takes during a placement. */
#include "base/sized.h"
#include "solve/landing.h"
#include "solve/place.h"

enum {
    DT_STROKE_PIXELS = 2,     /* A stroke looks at the pointer's way this often, */
    DT_STROKE_SAMPLES = 4096, /* but at no more places than this in search of one piece. */
    DT_STROKE_BISECTIONS = 24
};

/* Nobody paints what they cannot see, and a pointer far outside would ask for pieces without end. */
static detent_vec2 pointer_in_viewport(const dt_drag *drag) {
    return dt_view_clamp(&drag->setup.view, drag->input.pointer.now);
}

detent_result detent_stroke_begin(detent_context *context, double spacing) {
    if (!context) {
        return DETENT_ERROR_NULL;
    }
    if (!context->drag.busy || !dt_drag_places(&context->drag)) {
        return DETENT_ERROR_IDLE;
    }
    if (!isfinite(spacing) || spacing < 0) {
        return isfinite(spacing) ? DETENT_ERROR_VALUE : DETENT_ERROR_NOT_FINITE;
    }
    dt_stroke *stroke = &context->drag.stroke;
    stroke->running = true;
    stroke->spacing = spacing;
    stroke->pixel = pointer_in_viewport(&context->drag);
    stroke->count = 0;
    return DETENT_OK;
}

/* A piece in the grid's space. Its cell leaves out the coordinate that follows a surface, bumps and all. */
static struct dt_piece piece_of(const detent_context *context, const dt_grid *grid,
                                const dt_placement *place) {
    struct dt_piece piece = {dt_grid_local(grid, place->point), dt_grid_local(grid, place->point)};
    if (place->on_surface) {
        piece.cell = dt_with_component(piece.cell, dt_grid_axis_along(grid, place->normal), 0);
    } else if (place->rounded && context->settings.placement_policy != DETENT_GRID_LATTICE) {
        piece.cell.y = 0;
    }
    return piece;
}

/* How far apart, on some axis of the grid, two pieces must be so as not to overlap. Flat ones get some depth.
 */
static detent_vec3 piece_size(detent_context *context, const dt_grid *grid) {
    detent_box box = detent__drag_box(context, &grid->frame);
    detent_vec3 size = dt_sub(box.max, box.min);
    double largest = dt_component(size, dt_largest_axis(size));
    if (largest == 0) {
        return dt_scale(dt_vec3(1, 1, 1), dt_grid_cell(grid));
    }
    return dt_vec3(dt_max(size.x, largest / 16), largest, dt_max(size.z, largest / 16));
}

/* On the grid, a piece that is a hair too wide for its cells still fills each of them. */
static bool piece_fits(detent_context *context, const dt_placement *place) {
    const dt_stroke *stroke = &context->drag.stroke;
    dt_grid grid = detent__context_grid(context);
    struct dt_piece piece = piece_of(context, &grid, place);
    double slack = place->rounded ? 1 - 1e-3 : 1;
    detent_vec3 size = stroke->spacing > 0 ? dt_vec3(0, 0, 0) : dt_scale(piece_size(context, &grid), slack);
    for (size_t i = stroke->count; i-- > 0;) {
        detent_vec3 apart = dt_abs(dt_sub(piece.point, stroke->pieces[i].point));
        if ((i + 1 == stroke->count && dt_length(apart) < stroke->spacing * slack) ||
            (apart.x < size.x && apart.y < size.y && apart.z < size.z) ||
            dt_distance(piece.cell, stroke->pieces[i].cell) < 1e-6 * dt_grid_cell(&grid)) {
            return false;
        }
    }
    return true;
}

/* Narrows down where between two pixels a piece first fits, so that gaps are even however fast the hand. */
static detent_result first_fit(detent_context *context, detent_vec2 before, detent_vec2 *pixel,
                               dt_placement *place) {
    for (int i = 0; i < DT_STROKE_BISECTIONS && !place->rounded; i++) {
        detent_vec2 middle = dt_scale2(dt_add2(before, *pixel), 0.5);
        dt_placement tried;
        DT_TRY(detent__placement_at(context, middle, &tried));
        if (piece_fits(context, &tried)) {
            *pixel = middle;
            *place = tried;
        } else {
            before = middle;
        }
    }
    return DETENT_OK;
}

/* Follows the way from `pixel` to the pointer, and stops at the first place where a piece fits. */
static detent_result follow_stroke(detent_context *context, detent_vec2 *pixel, dt_placement *place,
                                   bool *fits) {
    if (context->drag.stroke.count == 0) {
        *fits = true;
        return detent__placement_at(context, *pixel, place);
    }
    detent_vec2 start = *pixel;
    detent_vec2 end = pointer_in_viewport(&context->drag);
    detent_vec2 way = dt_sub2(end, start);
    int samples = (int)dt_min(ceil(dt_length2(way) / DT_STROKE_PIXELS), DT_STROKE_SAMPLES);
    *fits = false;
    for (int i = 1; i <= samples && !*fits; i++) {
        detent_vec2 before = *pixel;
        *pixel = i == samples ? end : dt_add2(start, dt_scale2(way, (double)i / samples));
        DT_TRY(detent__placement_at(context, *pixel, place));
        *fits = piece_fits(context, place);
        /* No nearer to the last piece than one sample, however small the spacing. */
        bool crowded = i == 1 && context->drag.stroke.at_piece;
        DT_TRY(*fits && !crowded ? first_fit(context, before, pixel, place) : DETENT_OK);
    }
    return DETENT_OK;
}

detent_result detent_stroke_next(detent_context *context, detent_pose *pose, bool *due) {
    DT_TRY(context && due ? dt_check_sized(pose) : DETENT_ERROR_NULL);
    dt_stroke *stroke = &context->drag.stroke;
    if (!context->drag.busy || !stroke->running) {
        return DETENT_ERROR_IDLE;
    }
    if (!DT_RESERVE(&context->memory, stroke->pieces, stroke->capacity, stroke->count + 1)) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    detent_vec2 pixel = stroke->pixel;
    dt_placement place;
    bool fits;
    DT_TRY(follow_stroke(context, &pixel, &place, &fits));
    stroke->at_piece = fits || (stroke->at_piece && pixel.x == stroke->pixel.x && pixel.y == stroke->pixel.y);
    stroke->pixel = pixel;
    *due = fits;
    if (fits) {
        dt_grid grid = detent__context_grid(context);
        stroke->pieces[stroke->count++] = piece_of(context, &grid, &place);
        const dt_member *asset = context->drag.selection.members;
        dt_total total = detent__placement_total(context, &place);
        detent_transform after = asset->before;
        detent__member_move(asset, &total, &after);
        detent_pose ours = detent__member_pose(asset, &after);
        dt_write_sized(pose, &ours, sizeof ours);
    }
    return DETENT_OK;
}
