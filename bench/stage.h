/* A scene to measure, with its view and pointer positions, and its copy in Detent. */
#ifndef BENCH_STAGE_H
#define BENCH_STAGE_H

#include "support/sets.h"

#define RADIUS 16.0
#define POINTERS 2000
#define FOUR_KINDS \
    (DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_EDGE_CENTER | DETENT_ELEMENT_EDGE | DETENT_ELEMENT_FACE)

/* Ends the program unless the call succeeds. */
#define MUST(call) must_succeed(call, #call)
void must_succeed(detent_result result, const char *call);

typedef struct stage {
    test_set set;
    detent_box box;
    detent_view view;
    detent_vec2 pointers[POINTERS]; /* Random ones that have an answer. */
    detent_vec3 base;               /* Where perpendiculars start: what the first pointer finds. */
    detent_scratch *scratch;
    detent_settings *settings;
} stage;

/* Each takes over the mesh. */
stage *stage_of_mesh(const char *name, oracle_mesh mesh);
/* Turned and scaled copies, scattered on a square field. */
stage *stage_of_instances(const char *name, oracle_mesh mesh, size_t count);
/* Takes over the set, and keeps its camera. With a height above 0 the view is orthographic. */
stage *stage_of_set(test_set set, double ortho_height);
/* Null, after saying why, if the file does not open or has no triangles. */
stage *stage_of_model(const char *path);
void stage_destroy(stage *s);

/* For a stage whose meshes and bodies are set: frames it and chooses the pointers. False if nothing answers.
 */
bool stage_finish(stage *s);

/* A new scene from the stage's raw buffers. `desc` and `objects`, which gets one for each body, may be null.
 */
detent_scene *stage_scene(const stage *s, const detent_scene_desc *desc, bool borrow, detent_object *objects);

detent_hit stage_probe(const stage *s, const detent_scene *scene, uint32_t elements, detent_vec2 pointer);

#endif
