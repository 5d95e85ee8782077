/* A document as a flat list of things to draw, and the drawing of them: whatever shares a mesh is one
 * instanced call for each primitive. */
#ifndef RENDER_STAGE_H
#define RENDER_STAGE_H

#include "render/assets.h"
#include "render/camera.h"

/* The order is that of the outline shader's colours. */
typedef enum render_mark {
    MARK_NONE,
    MARK_SELECTED,
    MARK_ACTIVE,
    MARK_PREVIEW
} render_mark;

/* What a pass draws. A backdrop is an unlit object that is no snap target and surrounds the level. */
enum {
    DRAW_SOLID = 1,
    DRAW_BACKDROP = 2,
    DRAW_MARKED = 4
};

typedef struct render_item {
    document_drawable drawable;
    render_sphere bounds;
    bool backdrop;
    int8_t side; /* 1 if only its front shows, -1 if only its back, else 0. */
} render_item;

typedef struct render_node_mark {
    uint8_t mark;
    uint8_t group; /* Differs between neighbours in the selection, which are outlined apart. */
} render_node_mark;

typedef struct render_instance {
    float rows[3][4];
    float mark, group, side;
} render_instance;

/* Zeroed, it holds nothing. */
typedef struct render_stage {
    const document *doc;
    uint64_t serial, revision;
    render_assets assets;
    render_sphere bounds; /* Of all but backdrops. */
    bool has_sides;       /* Something shows only one side. */
    bool incomplete;      /* Memory ran out since the last update. */

    LIST(render_item) things;
    LIST(render_node_mark) marks; /* By node. */

    /* What was gathered. These two lists are only room: their counts stay 0. */
    LIST(render_instance) instances; /* In order of mesh. */
    LIST(size_t) ends;               /* By mesh: where its instances end. */
    size_t mesh_count;
    float cuts[RENDER_CUTS][4];
    bool is_cut;
    GLuint instance_buffer;
} render_stage;

/* Follows the document, and clears the marks. */
void render_stage_update(render_stage *stage, const document *doc);

/* In place of that: starts an empty list, for the caller to fill. */
void render_stage_clear(render_stage *stage, const document *doc);
void render_stage_add(render_stage *stage, const document_drawable *drawable);

void render_stage_mark(render_stage *stage, const document_node *roots, size_t count, render_mark mark);

/* Chooses what the next render_stage_draw calls draw. False if the camera sees none of it. */
bool render_stage_gather(render_stage *stage, const render_camera *camera, unsigned which);

/* Draws what was gathered with the program in use. `prepare` sets up for a primitive, or returns
 * false to leave it out; NULL draws all. */
void render_stage_draw(render_stage *stage, bool (*prepare)(void *user, const render_primitive *primitive),
                       void *user);

void render_stage_free(render_stage *stage);

/* The inputs of a vertex shader that render_stage_draw feeds; place() is about the camera's origin. */
#define RENDER_STAGE_GLSL \
    "layout(location = 0) in vec3 position;\n" \
    "layout(location = 1) in vec3 normal;\n" \
    "layout(location = 2) in vec2 uv;\n" \
    "layout(location = 3) in vec4 color;\n" \
    "layout(location = 4) in vec4 row_x;\n" \
    "layout(location = 5) in vec4 row_y;\n" \
    "layout(location = 6) in vec4 row_z;\n" \
    "layout(location = 7) in vec3 mark;\n" \
    "uniform mat4 clip;\n" \
    "uniform vec4 cuts[2];\n" \
    "vec4 place() {\n" \
    "    vec4 placed = vec4(vec4(position, 1) * mat3x4(row_x, row_y, row_z), 1);\n" \
    "    gl_ClipDistance[0] = dot(cuts[0], placed);\n" \
    "    gl_ClipDistance[1] = dot(cuts[1], placed);\n" \
    "    return placed;\n" \
    "}\n"

#endif
