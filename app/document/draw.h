/* What a renderer needs of a document. Materials and images are counted from 1, like meshes, and
 * never change; 0 is none. */
#ifndef DOCUMENT_DRAW_H
#define DOCUMENT_DRAW_H

#include "document/document.h"
#include "gltf/geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Different for every document of this process: the key of a cache of its images. */
uint64_t document_serial(const document *doc);

/* Meshes are numbered 1 to this. */
size_t document_mesh_count(const document *doc);

/* Different for every mesh of this process, and new when a running extrusion replaces the mesh:
 * upload it again when this changes. 0 once the document has unloaded it, as no node shows it. */
uint64_t document_mesh_serial(const document *doc, document_mesh mesh);

/* In the mesh's own space. False if it has no vertices. */
bool document_mesh_bounds(const document *doc, document_mesh mesh, detent_vec3 *min, detent_vec3 *max);

typedef struct document_drawable {
    document_node node;
    document_mesh mesh;
    bool snap_target; /* False if the node or an ancestor is no target. */
    detent_mat4 world;
} document_drawable;

/* Calls `visit` for each visible node that shows a mesh, instances too, in a subtree (0: all). */
void document_each_drawable(const document *doc, document_node root,
                            void (*visit)(void *user, const document_drawable *drawable), void *user);

/* Packed arrays, decoded for the caller. */
typedef struct document_primitive {
    document_topology topology;
    size_t vertex_count, index_count;
    float *positions; /* xyz */
    float *normals;   /* xyz; NULL means flat shading */
    float *uvs;    /* uv of the base-colour or else the glow texture, after its transform, v down; or NULL */
    float *colors; /* linear rgba, or NULL */
    uint32_t *indices;
    uint32_t material;
} document_primitive;

size_t document_primitive_count(const document *doc, document_mesh mesh);

/* `index` counts from 0. False if memory runs out. Free the result once it is uploaded. */
bool document_primitive_read(const document *doc, document_mesh mesh, size_t index, document_primitive *out);
void document_primitive_free(document_primitive *part);

typedef enum document_alpha {
    DOCUMENT_OPAQUE,
    DOCUMENT_MASK,
    DOCUMENT_BLEND
} document_alpha;

typedef struct document_material {
    float color[4], emissive[3]; /* Linear. */
    float metallic, roughness;
    document_alpha alpha;
    float alpha_cutoff;
    bool double_sided, unlit;
    uint32_t glow_image; /* Multiplies `emissive`, in sRGB, by the same uvs. */
    uint32_t image;      /* Of the base colour, in sRGB. */
    int wrap_s, wrap_t;  /* OpenGL's values. */
    bool nearest;        /* Magnify without filtering. */
} document_material;

/* Material 0 is glTF's default. */
document_material document_material_at(const document *doc, uint32_t material);

/* The encoded file (PNG, JPEG), which the caller frees with free(); NULL if it is missing. */
void *document_image_read(const document *doc, uint32_t image, size_t *size);

#ifdef __cplusplus
}
#endif
#endif
