#include "overlay/grid_lines.h"

#include "base/sized.h"

/* How many powers of ten are drawn at once, and how many lines of one are worth trying. */
#define DT_GRID_LEVELS 5
#define DT_GRID_MOST_TRIED 20000.0

/*
 * The lines on which one grid coordinate is constant. A point of one is `foot + across * u + along * t` from
 * the eye; `foot` is the eye's own foot on the grid, which keeps the numbers small far from the origin.
 */
typedef struct dt_line_family {
    const dt_view *view;
    detent_vec3 foot, across, along;
    double eye_coordinate; /* That of `foot`, from the grid's origin along `across`. */
    double spacing;
    uint32_t axis; /* The grid's own that the lines run along, or 0. */
    int top_level;
} dt_line_family;

/* A direction, or with `weight` 1 a point from the eye, as homogeneous pixels. */
static detent_vec3 grid_homogeneous(const dt_view *view, detent_vec3 v, double weight) {
    return dt_vec3(dt_dot(view->x.normal, v) + view->x.offset * weight,
                   dt_dot(view->y.normal, v) + view->y.offset * weight,
                   dt_dot(view->w.normal, v) + view->w.offset * weight);
}

/* Narrows a span of t to where `value + slope * t` is not negative. */
static void grid_narrow(double *span, double value, double slope) {
    if (slope > 0) {
        span[0] = dt_max(span[0], -value / slope);
    } else if (slope < 0) {
        span[1] = dt_min(span[1], -value / slope);
    } else if (value < 0) {
        span[1] = -HUGE_VAL;
    }
}

double detent__grid_depth_limit(const dt_view *view, double step) {
    return step / (dt_length(view->per_y) * DT_GRID_CROWDED * view->ui_scale);
}

/* Along one line, the distance on screen to the next falls as 1 / depth. This is where it gets too small. */
static double grid_crowding_depth(const dt_line_family *family, detent_vec3 start, double step) {
    const dt_view *view = family->view;
    detent_vec3 line = dt_cross(grid_homogeneous(view, start, 1), grid_homogeneous(view, family->along, 0));
    double apart = step * fabs(dt_dot(line, grid_homogeneous(view, family->across, 0)));
    double needed = dt_length2(dt_vec2(line.x, line.y)) * DT_GRID_CROWDED * view->ui_scale;
    return needed > 0 ? dt_min(apart / needed, detent__grid_depth_limit(view, step)) : 0;
}

void detent__grid_add_stretch(const dt_view *view, dt_grid_stretch stretch, double limit,
                              detent_grid_line line, dt_line_list *list) {
    detent_vec3 start = stretch.start;
    detent_vec3 at = grid_homogeneous(view, start, 1);
    detent_vec3 per = grid_homogeneous(view, stretch.along, 0);
    double *span = stretch.span;
    grid_narrow(span, at.x, per.x);
    grid_narrow(span, at.y, per.y);
    grid_narrow(span, view->width * at.z - at.x, view->width * per.z - per.x);
    grid_narrow(span, view->height * at.z - at.y, view->height * per.z - per.y);
    grid_narrow(span, limit - at.z, -per.z);
    grid_narrow(span, dt_plane_at(view->near, start), dt_dot(view->near.normal, stretch.along));
    for (int end = 0; end < 2; end++) {
        line.ends[end] = dt_add(view->eye, dt_add_scaled(start, stretch.along, span[end]));
        line.opacity[end] *= (float)dt_clamp(1 - (at.z + per.z * span[end]) / limit, 0, 1);
    }
    if (span[0] < span[1] && limit > 0 && dt_finite(line.ends[0]) && dt_finite(line.ends[1]) &&
        list->count < list->capacity) {
        list->lines[list->count++] = line;
    }
}

/* Adds the whole line through `start`. */
static void grid_add_line(const dt_line_family *family, detent_vec3 start, double limit,
                          detent_grid_line line, dt_line_list *list) {
    line.opacity[0] = line.opacity[1] = 1;
    detent__grid_add_stretch(family->view, (dt_grid_stretch){start, family->along, {-HUGE_VAL, HUGE_VAL}},
                             limit, line, list);
}

/* The least and greatest u at which a line `step` from the next can show. */
static void grid_visible_range(const dt_line_family *family, double step, double *range) {
    const dt_view *view = family->view;
    detent_vec3 normal = dt_cross(family->across, family->along);
    range[0] = view->orthographic ? HUGE_VAL : 0;
    range[1] = -range[0];
    for (int corner = 0; corner < 4; corner++) {
        detent_vec3 point = dt_add_scaled(view->corner, view->per_x, corner & 1 ? view->width : 0);
        point = dt_add_scaled(point, view->per_y, corner & 2 ? view->height : 0);
        if (view->orthographic) {
            double travel = dt_dot(dt_sub(family->foot, point), normal) / dt_dot(view->forward, normal);
            point = dt_add_scaled(point, view->forward, travel);
        } else {
            point = dt_scale(point, detent__grid_depth_limit(view, step));
        }
        range[0] = dt_min(range[0], dt_dot(point, family->across));
        range[1] = dt_max(range[1], dt_dot(point, family->across));
    }
}

static double grid_level_step(double spacing, int level) {
    for (int i = 0; i < level; i++) {
        spacing *= 10;
    }
    return spacing;
}

static void grid_add_level(const dt_line_family *family, int level, dt_line_list *list) {
    double step = grid_level_step(family->spacing, level);
    double range[2];
    grid_visible_range(family, step, range);
    double first = ceil((range[0] + family->eye_coordinate) / step);
    double count = floor((range[1] + family->eye_coordinate) / step) - first + 1;
    for (int i = 0; count <= DT_GRID_MOST_TRIED && i < count; i++) {
        double number = first + i;
        if ((number != 0 || !family->axis) && (level == family->top_level || fmod(number, 10) != 0)) {
            detent_vec3 start =
                dt_add_scaled(family->foot, family->across, number * step - family->eye_coordinate);
            grid_add_line(family, start, grid_crowding_depth(family, start, step),
                          (detent_grid_line){.level = (uint32_t)level}, list);
        }
    }
}

static void grid_add_axis(const dt_line_family *family, const dt_grid *grid, dt_line_list *list) {
    double step =
        grid_level_step(family->spacing > 0 ? family->spacing : dt_grid_cell(grid), family->top_level);
    grid_add_line(family, dt_sub(grid->frame.origin, family->view->eye),
                  detent__grid_depth_limit(family->view, step),
                  (detent_grid_line){.level = (uint32_t)family->top_level, .axis = family->axis}, list);
}

/* The coarsest level drawn has cells ten times the eye's height, or as large as an orthographic viewport. */
static dt_line_family grid_family(const dt_grid *grid, const dt_view *view, detent_vec3 across, double step) {
    detent_vec3 eye = dt_grid_local(grid, view->eye);
    dt_line_family family = {.view = view, .top_level = 1};
    family.foot = dt_scale(grid->frame.axis[1], -eye.y);
    family.across = dt_affine_vector(&grid->frame, across);
    family.along =
        dt_affine_vector(&grid->frame, across.x == 1 ? dt_axis(2) : dt_vec3(across.z, 0, -across.x));
    family.eye_coordinate = dt_dot(eye, across);
    family.spacing = step;
    family.axis = (across.x == 1 ? DETENT_AXIS_Z : 0u) | (across.z == 1 ? DETENT_AXIS_X : 0u);
    double wanted = view->orthographic ? dt_length(view->per_y) * view->height : 10 * fabs(eye.y);
    double spacing = family.spacing > 0 ? family.spacing : dt_grid_cell(grid);
    while (grid_level_step(spacing, family.top_level) < wanted) {
        family.top_level++;
    }
    return family;
}

static void grid_add_families(const dt_line_family *families, int count, dt_line_list *list) {
    for (int finer = 0; finer < DT_GRID_LEVELS; finer++) {
        for (int i = 0; i < count; i++) {
            if (families[i].spacing > 0 && finer <= families[i].top_level) {
                grid_add_level(&families[i], families[i].top_level - finer, list);
            }
        }
    }
}

static void grid_add_squares(const dt_grid *grid, const dt_view *view, dt_line_list *list) {
    dt_line_family families[] = {grid_family(grid, view, dt_axis(0), grid->spacing.x),
                                 grid_family(grid, view, dt_axis(2), grid->spacing.z)};
    grid_add_families(families, 2, list);
}

static void grid_add_triangles(const dt_grid *grid, const dt_view *view, dt_line_list *list) {
    dt_line_family families[3];
    for (int i = 0; i < 3; i++) {
        families[i] = grid_family(grid, view, dt_triangle_normal(i), grid->spacing.x * DT_ROW_PITCH);
    }
    grid_add_families(families, 3, list);
}

static void (*const grid_patterns[])(const dt_grid *grid, const dt_view *view, dt_line_list *list) = {
    [DETENT_GRID_SQUARE] = grid_add_squares,
    [DETENT_GRID_HEX] = detent__grid_add_hexagons,
    [DETENT_GRID_TRIANGLE] = grid_add_triangles,
    [DETENT_GRID_POLAR] = detent__grid_add_rings,
};

detent_result detent_grid_lines(const detent_grid_desc *grid, const detent_view *view,
                                detent_grid_line *lines, size_t capacity, size_t *count) {
    detent_grid_desc given;
    dt_view sight;
    DT_TRY(count && (lines || capacity == 0) ? detent__grid_read(&given, grid) : DETENT_ERROR_NULL);
    DT_TRY(detent__view_init(&sight, view));
    dt_grid ruled = detent__grid_from_desc(&given);
    dt_line_list list = {lines, capacity, 0};
    for (int across = 0; across < 3; across += 2) {
        dt_line_family family =
            grid_family(&ruled, &sight, dt_axis(across), dt_component(ruled.spacing, across));
        grid_add_axis(&family, &ruled, &list);
    }
    grid_patterns[given.kind](&ruled, &sight, &list);
    *count = list.count;
    return DETENT_OK;
}
