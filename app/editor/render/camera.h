/* Where a pass looks from. The GPU has only floats, so it is given positions relative to `origin`,
 * subtracted in double: a level far from the world's origin draws as steadily as one near it. */
#ifndef RENDER_CAMERA_H
#define RENDER_CAMERA_H

#include "render/render.h"

typedef struct render_sphere {
    detent_vec3 center;
    double radius;
} render_sphere;

typedef struct render_camera {
    detent_vec3 origin;
    detent_mat4 clip; /* From (position - origin) to clip space. */
    detent_vec3 back; /* Unit length, against the direction of view. */
    bool perspective;
    double sides[4][4]; /* Planes of the frustum's sides about the origin, with unit normals inward. */
    float cuts[RENDER_CUTS][4]; /* About the origin too. One that cuts nothing has all far inside it. */
    bool is_cut;
} render_camera;

render_camera render_camera_from(const detent_mat4 *view, const detent_mat4 *projection);

/* `planes` are RENDER_CUTS rows of four, in the world. */
void render_camera_cut(render_camera *camera, const double *planes);

/* An orthographic camera that looks against `back` and just holds `subject`, with room in depth for
 * whatever is within `reach` of the subject's centre. Its picture moves by whole pixels of a square
 * of `pixels`, so that edges in it do not crawl as the subject moves. */
render_camera render_camera_around(detent_vec3 origin, detent_vec3 back, render_sphere subject, double reach,
                                   int pixels);

bool render_camera_sees(const render_camera *camera, render_sphere sphere);

/* The clip coordinates of a point in the world. */
void render_camera_project(const render_camera *camera, detent_vec3 point, double clip[4]);

#endif
