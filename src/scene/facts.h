/* The few facts about a scene that a drag needs and the public API does not tell. */
#ifndef DT_SCENE_FACTS_H
#define DT_SCENE_FACTS_H

#include "base/math.h"
#include "detent/scene.h"

const detent_allocator *detent__scene_allocator(const detent_scene *scene);

/* Changes when targets come, go or change shape, but not when they only move. 0 for null. */
uint64_t detent__scene_revision(const detent_scene *scene);

/* The name of socket i of an object, in the scene's storage; "" if either is gone. */
const char *detent__socket_name(const detent_scene *scene, detent_object object, size_t i);

#endif
