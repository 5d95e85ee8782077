#include "snap/view.h"

#include "base/sized.h"

#include <float.h>

/* A row of the projection, as a function of the camera's space. */
static dt_plane projection_row(const detent_mat4 *projection, int row) {
    const double *m = &projection->m[row];
    return (dt_plane){{m[0], m[4], m[8]}, m[12]};
}

static dt_plane plane_sum(dt_plane a, double a_times, dt_plane b, double b_times) {
    return (dt_plane){dt_add_scaled(dt_scale(a.normal, a_times), b.normal, b_times),
                      a.offset * a_times + b.offset * b_times};
}

static detent_result check_view_desc(const detent_view *desc) {
    if (!detent__mat4_finite(&desc->view) || !detent__mat4_finite(&desc->projection) ||
        !isfinite(desc->width) || !isfinite(desc->height) || !isfinite(desc->ui_scale)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    if (desc->width <= 0 || desc->height <= 0) {
        return DETENT_ERROR_VIEWPORT;
    }
    return desc->ui_scale < 0 || (uint32_t)desc->depth > DETENT_DEPTH_REVERSED ? DETENT_ERROR_VALUE
                                                                               : DETENT_OK;
}

/* Sets the four planes in the camera's space. */
static void read_projection(dt_view *view, const detent_view *desc) {
    dt_plane z = projection_row(&desc->projection, 2);
    dt_plane w = projection_row(&desc->projection, 3);
    double down = desc->clip_y_down ? 0.5 : -0.5;
    view->w = w;
    view->x = plane_sum(projection_row(&desc->projection, 0), desc->width / 2, w, desc->width / 2);
    view->y = plane_sum(projection_row(&desc->projection, 1), desc->height * down, w, desc->height / 2);
    view->near = plane_sum(z, desc->depth == DETENT_DEPTH_REVERSED ? -1 : 1, w,
                           desc->depth == DETENT_DEPTH_ZERO_TO_ONE ? 0 : 1);
    view->orthographic = dt_dot(w.normal, w.normal) == 0;
}

/* Sets `columns` to the inverse of the matrix with these rows. */
static bool invert_rows(detent_vec3 a, detent_vec3 b, detent_vec3 c, dt_affine *columns) {
    dt_affine m = {{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}}, {0, 0, 0}};
    return detent__affine_invert(&m, columns);
}

/* Moves the planes from the camera's space to the world, measured from the eye, and makes w the depth. */
static bool place_planes(dt_view *view, const dt_affine *to_camera) {
    dt_affine to_world;
    dt_affine solve;
    if (!detent__affine_invert(to_camera, &to_world)) {
        return false;
    }
    detent_vec3 center = dt_vec3(0, 0, 0);
    if (!view->orthographic) {
        if (!invert_rows(view->x.normal, view->y.normal, view->w.normal, &solve)) {
            return false;
        }
        center = dt_affine_vector(&solve, dt_vec3(-view->x.offset, -view->y.offset, -view->w.offset));
    }
    view->eye = dt_affine_point(&to_world, center);
    double unit = view->orthographic ? view->w.offset : dt_length(dt_affine_pull(to_camera, view->w.normal));
    dt_plane *planes[] = {&view->x, &view->y, &view->w, &view->near};
    for (size_t i = 0; i < DT_COUNT(planes) && unit != 0; i++) {
        dt_plane *plane = planes[i];
        bool through_eye = !view->orthographic && plane != &view->near;
        plane->offset = through_eye ? 0 : dt_plane_at(*plane, center) / unit;
        plane->normal = dt_scale(dt_affine_pull(to_camera, plane->normal), 1 / unit);
    }
    return unit != 0;
}

static bool find_view_axes(dt_view *view) {
    view->forward = view->w.normal;
    if (view->orthographic) {
        detent_vec3 sight = dt_normalize(dt_cross(view->x.normal, view->y.normal));
        view->forward = dt_dot(sight, view->near.normal) < 0 ? dt_negate(sight) : sight;
    }
    dt_affine solve;
    if (!invert_rows(view->x.normal, view->y.normal, view->forward, &solve)) {
        return false;
    }
    view->per_x = solve.axis[0];
    view->per_y = solve.axis[1];
    view->corner = dt_affine_vector(&solve, dt_vec3(-view->x.offset, -view->y.offset, !view->orthographic));
    view->right = dt_normalize(view->per_x);
    view->up = dt_negate(dt_normalize(view->per_y));
    return dt_finite(view->eye) && dt_finite(view->corner) && isfinite(view->near.offset) &&
           dt_finite(view->near.normal) && dt_dot(view->near.normal, view->near.normal) > 0;
}

/* Keeps the planes that cut something, scaled so that the largest part of each normal is 1. */
static detent_result read_clip_planes(dt_view *view, const detent_view *desc) {
    for (int i = 0; i < DETENT_MAX_CLIP_PLANES; i++) {
        const double *row = desc->clip_planes[i];
        detent_vec3 normal = {row[0], row[1], row[2]};
        if (row[0] == 0 && row[1] == 0 && row[2] == 0 && row[3] == 0) {
            continue;
        }
        DT_TRY(dt_finite(normal) && isfinite(row[3]) ? DETENT_OK : DETENT_ERROR_NOT_FINITE);
        double size = dt_largest(normal);
        DT_TRY(size > 0 && fabs(row[3] / size) < 1e100 ? DETENT_OK : DETENT_ERROR_VALUE);
        view->clips[view->clip_count++] =
            (dt_plane){{row[0] / size, row[1] / size, row[2] / size}, row[3] / size};
    }
    return DETENT_OK;
}

detent_result detent__view_init(dt_view *view, const detent_view *desc) {
    detent_view given;
    DT_TRY(dt_read_sized(&given, sizeof given, desc));
    DT_TRY(check_view_desc(&given));
    dt_view made = {.width = given.width, .height = given.height};
    made.ui_scale = given.ui_scale > 0 ? given.ui_scale : 1;
    dt_affine to_camera = detent__affine_from_mat4(&given.view);
    DT_TRY(read_clip_planes(&made, &given));
    read_projection(&made, &given);
    if (!place_planes(&made, &to_camera) || !find_view_axes(&made)) {
        return DETENT_ERROR_SINGULAR;
    }
    *view = made;
    return DETENT_OK;
}

detent_result detent__view_recall(dt_view_memo *memo, const detent_view *desc) {
    detent_view given;
    DT_TRY(dt_read_sized(&given, sizeof given, desc));
    /* The host may have left the padding between these two parts unset. */
    const size_t first_part = offsetof(detent_view, clip_y_down) + sizeof given.clip_y_down;
    const size_t second_part = offsetof(detent_view, clip_planes);
    if (memcmp(&given, &memo->given, first_part) != 0 ||
        memcmp((const char *)&given + second_part, (const char *)&memo->given + second_part,
               sizeof given - second_part) != 0) {
        DT_TRY(detent__view_init(&memo->view, desc));
        memo->given = given;
    }
    return DETENT_OK;
}

dt_ray detent__view_ray(const dt_view *view, detent_vec2 pixel) {
    detent_vec3 through =
        dt_add_scaled(dt_add_scaled(view->corner, view->per_x, pixel.x), view->per_y, pixel.y);
    detent_vec3 from_eye = view->orthographic ? through : dt_vec3(0, 0, 0);
    detent_vec3 direction = view->orthographic ? view->forward : dt_normalize(through);
    double approach = dt_dot(view->near.normal, direction);
    double start = approach > 0 ? -dt_plane_at(view->near, from_eye) / approach : 0;
    return (dt_ray){dt_add(view->eye, from_eye), direction, view->orthographic ? start : dt_max(start, 0)};
}

bool detent__view_clip(const dt_view *view, detent_vec3 *a, detent_vec3 *b) {
    double at_a = dt_plane_at(view->near, dt_sub(*a, view->eye));
    double at_b = dt_plane_at(view->near, dt_sub(*b, view->eye));
    if (at_a < 0 && at_b < 0) {
        return false;
    }
    if (at_a < 0 || at_b < 0) {
        *(at_a < 0 ? a : b) = dt_lerp(*a, *b, at_a / (at_a - at_b));
    }
    return true;
}

bool detent__view_clip_line(const dt_view *view, detent_vec3 origin, detent_vec3 direction, double *start,
                            double *end) {
    for (int i = 0; i < view->clip_count; i++) {
        double height = dt_plane_at(view->clips[i], origin) + dt_clip_slack(view, i, dt_largest(origin));
        double climb = dt_dot(view->clips[i].normal, direction);
        if (climb > 0) {
            *start = dt_max(*start, -height / climb);
        } else if (climb < 0) {
            *end = dt_min(*end, -height / climb);
        } else if (height < 0) {
            return false;
        }
    }
    return *start <= *end && *start < HUGE_VAL;
}

dt_cut detent__view_cuts_box(const dt_view *view, const dt_affine *world, detent_box box) {
    detent_vec3 center = dt_affine_point(world, dt_box_center(box));
    dt_cut cut = DT_CUT_NOWHERE;
    for (int i = 0; i < view->clip_count; i++) {
        double height = dt_plane_at(view->clips[i], center);
        double spread = dt_affine_half_width(world, box, view->clips[i].normal);
        spread += 4 * dt_clip_slack(view, i, dt_largest(center) + dt_largest(world->origin) + spread);
        if (height < -spread) {
            return DT_CUT_AWAY;
        }
        cut = height <= spread ? DT_CUT_MAYBE : cut;
    }
    return cut;
}

detent_result detent_view_project(const detent_view *view, detent_vec3 point, detent_vec2 *pixel,
                                  bool *in_front) {
    dt_view made;
    DT_TRY(pixel ? detent__view_init(&made, view) : DETENT_ERROR_NULL);
    if (!dt_finite(point)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    *pixel = dt_view_project(&made, point);
    if (in_front) {
        *in_front = dt_view_in_front(&made, point);
    }
    return DETENT_OK;
}

detent_result detent_view_ray(const detent_view *view, detent_vec2 pixel, detent_ray *ray) {
    dt_view made;
    DT_TRY(ray ? detent__view_init(&made, view) : DETENT_ERROR_NULL);
    if (!dt_finite2(pixel)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    dt_ray sight = detent__view_ray(&made, pixel);
    double start = sight.start;
    double end = HUGE_VAL;
    if (!detent__view_clip_line(&made, sight.origin, sight.direction, &start, &end)) {
        start = end = sight.start;
    }
    /* A length of 0 would mean that it has no end. */
    *ray = (detent_ray){dt_add_scaled(sight.origin, sight.direction, start), sight.direction,
                        end < HUGE_VAL ? dt_max(end - start, DBL_MIN) : 0};
    return DETENT_OK;
}
