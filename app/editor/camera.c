#include "camera.h"

#include "base/vector.h"

static const double RADIANS_PER_DEGREE = VEC_PI / 180;
static const double FIELD_OF_VIEW = 50;
static const double NEAREST = 1e-3;
static const double FARTHEST = 1e8;

typedef struct camera_axes {
    detent_vec3 right, up, back;
} camera_axes;

static camera_axes axes_of(const camera *cam) {
    switch (cam->kind) {
    case CAMERA_TOP:
        return (camera_axes){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    case CAMERA_FRONT:
        return (camera_axes){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    case CAMERA_SIDE:
        return (camera_axes){{0, 0, -1}, {0, 1, 0}, {1, 0, 0}};
    default:
        break;
    }
    double sy = sin(cam->yaw * RADIANS_PER_DEGREE);
    double cy = cos(cam->yaw * RADIANS_PER_DEGREE);
    double sp = sin(cam->pitch * RADIANS_PER_DEGREE);
    double cp = cos(cam->pitch * RADIANS_PER_DEGREE);
    return (camera_axes){{cy, 0, -sy}, {-sy * sp, cp, -cy * sp}, {sy * cp, sp, cy * cp}};
}

/* How much of the world a pane's height shows at a depth. */
static double height_at(double depth) {
    return 2 * depth * tan(FIELD_OF_VIEW / 2 * RADIANS_PER_DEGREE);
}

static detent_vec3 step(detent_vec3 from, detent_vec3 direction, double times) {
    return vec_add(from, vec_scale(direction, times));
}

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

camera camera_default(camera_kind kind) {
    return (camera){.kind = kind, .distance = 20, .yaw = 30, .pitch = 35};
}

void camera_look(camera *cam, detent_vec3 eye, detent_vec3 target) {
    detent_vec3 back = vec_sub(eye, target);
    cam->target = target;
    cam->distance = vec_length(back);
    cam->yaw = atan2(back.x, back.z) / RADIANS_PER_DEGREE;
    cam->pitch = atan2(back.y, hypot(back.x, back.z)) / RADIANS_PER_DEGREE;
}

detent_view camera_view(const camera *cam, detent_vec2 size, double ui_scale, detent_box world) {
    camera_axes axes = axes_of(cam);
    detent_camera lens =
        DETENT_DESC(detent_camera, .eye = step(cam->target, axes.back, cam->distance), .target = cam->target,
                    .up = axes.up, .fov_y = FIELD_OF_VIEW, .near_plane = cam->distance / 200,
                    .width = fmax(size.x, 1), .height = fmax(size.y, 1), .ui_scale = ui_scale);
    if (cam->kind != CAMERA_PERSPECTIVE) {
        double reach = vec_length(vec_sub(world.min, cam->target)) +
                       vec_length(vec_sub(world.max, world.min)) + 10 * cam->distance;
        lens.ortho_height = height_at(cam->distance);
        lens.near_plane = -reach;
        lens.far_plane = reach;
    }
    detent_view view = DETENT_INIT(detent_view);
    (void)detent_view_from_camera(&lens, &view);
    return view;
}

detent_vec3 camera_point_at_target_depth(const camera *cam, const detent_ray *ray) {
    detent_vec3 back = axes_of(cam).back;
    double along = vec_dot(vec_sub(cam->target, ray->origin), back) / vec_dot(ray->direction, back);
    return step(ray->origin, ray->direction, along);
}

void camera_orbit(camera *cam, double yaw, double pitch) {
    cam->yaw = fmod(cam->yaw + yaw, 360);
    cam->pitch = clamp(cam->pitch + pitch, -90, 90);
}

void camera_turn(camera *cam, double yaw, double pitch) {
    detent_vec3 eye = step(cam->target, axes_of(cam).back, cam->distance);
    camera_orbit(cam, yaw, pitch);
    cam->target = step(eye, axes_of(cam).back, -cam->distance);
}

void camera_travel(camera *cam, detent_vec3 way) {
    camera_axes axes = axes_of(cam);
    cam->target = step(step(cam->target, axes.right, way.x), axes.back, -way.z);
    cam->target.y += way.y;
}

void camera_focus(camera *cam, double distance) {
    distance = clamp(distance, NEAREST, FARTHEST);
    cam->target = step(cam->target, axes_of(cam).back, cam->distance - distance);
    cam->distance = distance;
}

bool camera_is_valid(const camera *cam) {
    return cam->distance >= NEAREST && cam->distance <= FARTHEST && fabs(cam->yaw) <= 360 &&
           fabs(cam->pitch) <= 90 && vec_length(cam->target) < cam->distance * 1e14;
}

void camera_pan(camera *cam, detent_vec3 grabbed, detent_vec2 motion) {
    camera_axes axes = axes_of(cam);
    double depth = cam->distance;
    if (cam->kind == CAMERA_PERSPECTIVE)
        depth -= vec_dot(vec_sub(grabbed, cam->target), axes.back);
    cam->target = step(cam->target, axes.right, -motion.x * height_at(depth));
    cam->target = step(cam->target, axes.up, motion.y * height_at(depth));
}

void camera_zoom(camera *cam, detent_vec3 fixed, double factor) {
    double distance = clamp(cam->distance * factor, NEAREST, FARTHEST);
    cam->target = step(fixed, vec_sub(cam->target, fixed), distance / cam->distance);
    cam->distance = distance;
}

void camera_frame(camera *cam, detent_box box, double aspect) {
    detent_vec3 diagonal = vec_sub(box.max, box.min);
    if (!isfinite(vec_length(diagonal)))
        return;
    cam->target = step(box.min, diagonal, 0.5);
    camera_axes axes = axes_of(cam);
    double needed = 0;
    for (int i = 0; i < 8; i++) {
        detent_vec3 corner = {diagonal.x * (i & 1 ? 0.5 : -0.5), diagonal.y * (i & 2 ? 0.5 : -0.5),
                              diagonal.z * (i & 4 ? 0.5 : -0.5)};
        double half = fmax(fabs(vec_dot(corner, axes.up)), fabs(vec_dot(corner, axes.right)) / aspect);
        double nearer = cam->kind == CAMERA_PERSPECTIVE ? vec_dot(corner, axes.back) : 0;
        needed = fmax(needed, 2.5 * half / height_at(1) + nearer);
    }
    if (needed > 0)
        cam->distance = clamp(needed, NEAREST, FARTHEST);
}
