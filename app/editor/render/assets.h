/* One document's meshes and images on the GPU, each uploaded when it is first drawn. */
#ifndef RENDER_ASSETS_H
#define RENDER_ASSETS_H

#include "base/list.h"
#include "document/draw.h"
#include "render/gl.h"

/* Attribute locations. The last four are fed once for each instance. */
enum {
    AT_POSITION,
    AT_NORMAL,
    AT_UV,
    AT_COLOR,
    AT_ROW_X,
    AT_ROW_Y,
    AT_ROW_Z,
    AT_MARK
};

typedef struct render_primitive {
    GLuint vertex_array, buffers[2], texture, glow;
    GLenum mode;
    GLsizei index_count;
    bool has_normals, has_colors;
    document_material material;
} render_primitive;

typedef struct render_mesh {
    uint64_t serial;
    render_primitive *primitives;
    size_t primitive_count;
} render_mesh;

typedef struct render_image {
    bool tried;
    GLuint texture; /* 0 if the image is missing or cannot be decoded. */
} render_image;

/* Zeroed, it holds nothing. */
typedef struct render_assets {
    LIST(render_mesh) meshes;
    LIST(render_image) images;
} render_assets;

/* Valid until the next call. NULL if memory runs out. */
const render_mesh *render_assets_mesh(render_assets *assets, const document *doc, document_mesh id);

/* Frees the meshes that the document has unloaded. */
void render_assets_trim(render_assets *assets, const document *doc);

void render_assets_free(render_assets *assets);

#endif
