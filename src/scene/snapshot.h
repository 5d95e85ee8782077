/*
 * A view of a scene in which some objects stand where they once did. A host writes each of a drag's proposals
 * into the scene, but a search that looks at the selection must see it where the drag began, or one update's
 * result would steer the next.
 */
#ifndef DT_SNAPSHOT_H
#define DT_SNAPSHOT_H

#include "scene/scene.h"

/* Zero is empty. */
typedef struct dt_snapshot {
    struct dt_saved_pose *poses;
    size_t count, capacity;
    dt_pool copies; /* Of the objects that have moved since, and of their descendants. */
    dt_index index; /* Of the copies. */
    dt_object **overrides;
    size_t override_capacity;
    detent_scene view;
} dt_snapshot;

/* Saves the present pose of an object. An empty handle is passed over. */
detent_result detent__snapshot_save(dt_snapshot *snapshot, dt_memory *memory, const detent_scene *scene,
                                    detent_object object);

/*
 * Gives the scene as it is now, but with the saved poses. The view lasts until the scene changes or this is
 * called again. It allocates when more objects have moved than ever before.
 */
detent_result detent__snapshot_view(dt_snapshot *snapshot, dt_memory *memory, const detent_scene *scene,
                                    const detent_scene **view);

void detent__snapshot_destroy(dt_snapshot *snapshot, dt_memory *memory);

#endif
