#include "render/camera.h"

#include "base/vector.h"

static void find_sides(render_camera *camera) {
    const double *m = camera->clip.m;
    for (int side = 0; side < 4; side++) {
        double *plane = camera->sides[side];
        for (int column = 0; column < 4; column++)
            plane[column] = m[column * 4 + 3] + (side % 2 ? -1 : 1) * m[column * 4 + side / 2];
        double length = vec_length((detent_vec3){plane[0], plane[1], plane[2]});
        for (int column = 0; column < 4; column++)
            plane[column] /= length;
    }
}

static detent_vec3 view_axis(const detent_mat4 *view, int row) {
    return (detent_vec3){view->m[row], view->m[4 + row], view->m[8 + row]};
}

render_camera render_camera_from(const detent_mat4 *view, const detent_mat4 *projection) {
    render_camera camera = {.back = view_axis(view, 2), .perspective = projection->m[11] != 0};
    for (int row = 0; row < 3; row++)
        camera.origin = vec_add(camera.origin, vec_scale(view_axis(view, row), -view->m[12 + row]));
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 3; column++)
            for (int k = 0; k < 3; k++)
                camera.clip.m[column * 4 + row] += projection->m[k * 4 + row] * view->m[column * 4 + k];
        camera.clip.m[12 + row] = projection->m[12 + row];
    }
    find_sides(&camera);
    return camera;
}

void render_camera_cut(render_camera *camera, const double *planes) {
    for (size_t i = 0; i < RENDER_CUTS; i++) {
        const double *plane = planes + 4 * i;
        detent_vec3 normal = {plane[0], plane[1], plane[2]};
        bool cuts = vec_length(normal) > 0;
        for (int k = 0; k < 3; k++)
            camera->cuts[i][k] = (float)plane[k];
        camera->cuts[i][3] = cuts ? (float)(plane[3] + vec_dot(normal, camera->origin)) : 1e30F;
        camera->is_cut |= cuts;
    }
}

static void set_row(detent_mat4 *matrix, int row, detent_vec3 axis, double offset, double extent) {
    matrix->m[row] = axis.x / extent;
    matrix->m[4 + row] = axis.y / extent;
    matrix->m[8 + row] = axis.z / extent;
    matrix->m[12 + row] = offset / extent;
}

render_camera render_camera_around(detent_vec3 origin, detent_vec3 back, render_sphere subject, double reach,
                                   int pixels) {
    render_camera camera = {.origin = origin, .back = back, .clip.m[15] = 1};
    detent_vec3 right = vec_normalize(vec_cross((detent_vec3){0, 1, 0}, back));
    detent_vec3 across[2] = {right, vec_cross(back, right)};
    double pixel = 2 * subject.radius / pixels;
    for (int row = 0; row < 2; row++) {
        double middle = round(vec_dot(across[row], subject.center) / pixel) * pixel;
        set_row(&camera.clip, row, across[row], vec_dot(across[row], origin) - middle, subject.radius);
    }
    set_row(&camera.clip, 2, back, vec_dot(back, vec_sub(origin, subject.center)), -reach);
    find_sides(&camera);
    return camera;
}

bool render_camera_sees(const render_camera *camera, render_sphere sphere) {
    detent_vec3 p = vec_sub(sphere.center, camera->origin);
    for (int side = 0; side < 4; side++) {
        const double *plane = camera->sides[side];
        if (plane[0] * p.x + plane[1] * p.y + plane[2] * p.z + plane[3] < -sphere.radius)
            return false;
    }
    return true;
}

void render_camera_project(const render_camera *camera, detent_vec3 point, double clip[4]) {
    detent_vec3 p = vec_sub(point, camera->origin);
    const double *m = camera->clip.m;
    for (int row = 0; row < 4; row++)
        clip[row] = m[row] * p.x + m[4 + row] * p.y + m[8 + row] * p.z + m[12 + row];
}
