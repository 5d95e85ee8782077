/* Where things are on screen, from the panes that the editor reports. Panes go by their titles. */
#ifndef TESTS_EDITOR_AIM_H
#define TESTS_EDITOR_AIM_H

#include "base/vector.h"
#include "editor/driver.h"

#define PERSPECTIVE "Perspective"

detent_vec2 pixel_of(const char *pane, detent_vec3 point);
detent_vec2 pixel_beside(detent_vec2 pixel, double dx, double dy);

/* In the perspective pane. */
detent_vec2 ground_pixel(double x, double z);

/* The world's length of one pixel, across the line of sight at that point. */
double pixel_size_at(const char *pane, detent_vec3 point);

/* A pixel well inside a handle of a gizmo with that pivot and frame; a NULL frame is the world's. */
detent_vec2 handle_pixel(const char *pane, detent_handle handle, detent_vec3 pivot, const detent_quat *frame);

/* Where the line of sight through a pixel meets a plane. */
detent_vec3 point_on_plane(const char *pane, detent_vec2 pixel, detent_vec3 origin, detent_vec3 normal);

/* Where the pointer must go so that what is under `from`, on that plane, moves by `motion`. */
detent_vec2 pixel_moved(const char *pane, detent_vec2 from, detent_vec3 origin, detent_vec3 normal,
                        detent_vec3 motion);

/* Where a point of the 2D pane's canvas is. */
detent_vec2 canvas_pixel(double x, double y);

detent_quat turn_about(detent_vec3 axis, double degrees);
detent_vec3 turned(detent_quat rotation, detent_vec3 vector);

#endif
