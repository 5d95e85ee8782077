/* Matrices from an eye, a target and a lens. */
#include "base/sized.h"
#include "snap/view.h"

static detent_result complete_camera(detent_camera *camera) {
    detent_vec3 lens = {camera->fov_y, camera->ortho_height, 0};
    detent_vec3 planes = {camera->near_plane, camera->far_plane, 0};
    if (!dt_finite(camera->eye) || !dt_finite(camera->target) || !dt_finite(camera->up) || !dt_finite(lens) ||
        !dt_finite(planes) || !isfinite(camera->width) || !isfinite(camera->height)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    if (camera->width <= 0 || camera->height <= 0) {
        return DETENT_ERROR_VIEWPORT;
    }
    camera->up = dt_dot(camera->up, camera->up) > 0 ? camera->up : dt_axis(1);
    camera->fov_y = camera->fov_y != 0 ? camera->fov_y : 60;
    camera->near_plane = camera->near_plane != 0 ? camera->near_plane : 0.1;
    bool lens_fits = camera->fov_y > 0 && camera->fov_y < 180 && camera->ortho_height >= 0;
    bool near_fits = camera->near_plane > 0 || camera->ortho_height > 0;
    bool far_fits = camera->far_plane == 0 || camera->far_plane > camera->near_plane;
    return lens_fits && near_fits && far_fits ? DETENT_OK : DETENT_ERROR_VALUE;
}

static detent_mat4 look_at(const detent_camera *camera) {
    detent_vec3 z = dt_normalize(dt_sub(camera->eye, camera->target));
    detent_vec3 x = dt_normalize(dt_cross(camera->up, z));
    detent_vec3 y = dt_cross(z, x);
    dt_affine m = {{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}},
                   {-dt_dot(x, camera->eye), -dt_dot(y, camera->eye), -dt_dot(z, camera->eye)}};
    return detent__affine_to_mat4(&m);
}

static detent_mat4 orthographic_lens(const detent_camera *camera) {
    double n = camera->near_plane;
    double f = camera->far_plane != 0 ? camera->far_plane : n + 1e6 * camera->ortho_height;
    double y = 2 / camera->ortho_height;
    return (detent_mat4){{[0] = y * camera->height / camera->width,
                          [5] = y,
                          [10] = 2 / (n - f),
                          [14] = (f + n) / (n - f),
                          [15] = 1}};
}

static detent_mat4 perspective_lens(const detent_camera *camera) {
    double sine;
    double cosine;
    detent__sincos_degrees(camera->fov_y / 2, &sine, &cosine);
    double n = camera->near_plane;
    double f = camera->far_plane;
    double y = cosine / sine;
    return (detent_mat4){{[0] = y * camera->height / camera->width,
                          [5] = y,
                          [10] = f != 0 ? (f + n) / (n - f) : -1,
                          [11] = -1,
                          [14] = f != 0 ? 2 * f * n / (n - f) : -2 * n}};
}

detent_result detent_view_from_camera(const detent_camera *camera, detent_view *view) {
    detent_camera given;
    DT_TRY(dt_read_sized(&given, sizeof given, camera));
    DT_TRY(dt_check_sized(view));
    DT_TRY(complete_camera(&given));
    detent_view made =
        DETENT_DESC(detent_view, .view = look_at(&given), .width = given.width, .height = given.height,
                    .ui_scale = given.ui_scale != 0 ? given.ui_scale : 1);
    made.projection = given.ortho_height > 0 ? orthographic_lens(&given) : perspective_lens(&given);
    dt_view checked;
    DT_TRY(detent__view_init(&checked, &made));
    dt_write_sized(view, &made, sizeof made);
    return DETENT_OK;
}
