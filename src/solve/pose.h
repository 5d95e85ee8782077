/*
 * From a total in the world to a pose in a parent's space. A pose has no shear, so not every total can be
 * followed: a turn under an unevenly scaled parent cannot, nor a stretch across a turned object. The origin
 * still goes where the total takes it, but the member's other points are warped.
 */
#ifndef DT_SOLVE_POSE_H
#define DT_SOLVE_POSE_H

#include "solve/query.h"

/* The member's pose after a total. False if that would be singular or not finite. */
bool detent__member_move(const dt_member *member, const dt_total *total, detent_transform *after);
detent_pose detent__member_pose(const dt_member *member, const detent_transform *after);
bool detent__member_changed(const dt_member *member, const detent_transform *after);

/* Whether a total warps a member. If so, `linear` is what really happens to a vector from its origin. */
bool detent__member_warp(const dt_member *member, const dt_total *total, dt_affine *linear);

/* The member that a point of the selection moves with, or null if none is known. */
const dt_member *detent__owner_of(const dt_query *query, detent_vec3 point);

/* How far a point of `owner`, which may be null, ends from where the total takes it. */
detent_vec3 detent__slip(const dt_query *query, const dt_total *total, const dt_member *owner,
                         detent_vec3 point);

#endif
