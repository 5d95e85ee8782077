/* A pane's camera: it circles a target in a Y-up world, or looks along an axis without perspective. */
#ifndef EDITOR_CAMERA_H
#define EDITOR_CAMERA_H

#include <detent/detent.h>

typedef enum camera_kind {
    CAMERA_PERSPECTIVE,
    CAMERA_TOP,
    CAMERA_FRONT,
    CAMERA_SIDE,
    CAMERA_KIND_COUNT
} camera_kind;

typedef struct camera {
    camera_kind kind;
    detent_vec3 target;
    double distance;   /* also sets an orthographic camera's height, as if it had perspective */
    double yaw, pitch; /* degrees; only the perspective camera turns */
} camera;

camera camera_default(camera_kind kind);
void camera_look(camera *cam, detent_vec3 eye, detent_vec3 target);

/* An orthographic view is made deep enough to hold all of `world`. */
detent_view camera_view(const camera *cam, detent_vec2 size, double ui_scale, detent_box world);

/* The point on `ray` that is as deep as the target. */
detent_vec3 camera_point_at_target_depth(const camera *cam, const detent_ray *ray);

void camera_orbit(camera *cam, double yaw, double pitch);

/* The same about the eye, so that the target moves. */
void camera_turn(camera *cam, double yaw, double pitch);

/* Moves eye and target to the camera's right, to the world's up, and forward. */
void camera_travel(camera *cam, detent_vec3 way);

/* Keeps the eye and the direction, and puts the target that far ahead. */
void camera_focus(camera *cam, double distance);

/* Whether its numbers are ones that the other calls could have given it. */
bool camera_is_valid(const camera *cam);

/* Slides the camera so that `grabbed` moves by `motion`, given in heights of the pane. */
void camera_pan(camera *cam, detent_vec3 grabbed, detent_vec2 motion);

/* Multiplies the distance by `factor`, keeping `fixed` on its pixel. */
void camera_zoom(camera *cam, detent_vec3 fixed, double factor);

/* Shows all of `box` in a pane whose width is `aspect` times its height. */
void camera_frame(camera *cam, detent_box box, double aspect);

#endif
