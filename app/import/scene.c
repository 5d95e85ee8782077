/* Assimp's scene as glTF, keeping its tree and its polygons. This runs in the importing process. */
#include "import/import.h"

#include "base/file.h"
#include "base/points.h"
#include "gltf/pose.h"
#include "gltf/primitive.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

typedef struct queued_node {
    const struct aiNode *node;
} queued_node;

typedef struct conversion {
    gltf_file *file;
    const struct aiScene *scene;
    json_t **primitives;     /* Of each of Assimp's meshes, once it is converted. */
    size_t *materials;       /* One more than the index of each material, without and with textures; or 0. */
    LIST(queued_node) nodes; /* In the order of their indices. */
    document_error *error;
} conversion;

static bool is_finite(const struct aiMesh *mesh, unsigned vertex) {
    return vertex >= mesh->mNumVertices || vec_finite(vec_at((const float *)mesh->mVertices, vertex));
}

static bool add_face(const struct aiMesh *mesh, const unsigned *face, unsigned size, index_list *corners,
                     index_list *sizes) {
    for (unsigned k = 0; k < size; k++)
        if (!is_finite(mesh, face[k]))
            return true;
    bool ok = LIST_PUSH(*sizes, size);
    for (unsigned k = 0; ok && k < size; k++)
        ok = LIST_PUSH(*corners, face[k]);
    return ok;
}

/* A mesh without faces is a point cloud. Scanners write NaN where they saw nothing, which glTF forbids: such
 * a vertex becomes zero and no face uses it. */
static bool list_faces(const struct aiMesh *mesh, index_list *corners, index_list *sizes) {
    bool ok = true;
    for (unsigned f = 0; ok && f < mesh->mNumFaces; f++)
        ok = add_face(mesh, mesh->mFaces[f].mIndices, mesh->mFaces[f].mNumIndices, corners, sizes);
    for (unsigned v = 0; ok && v < mesh->mNumVertices; v++) {
        ok = mesh->mNumFaces || add_face(mesh, &v, 1, corners, sizes);
        if (!is_finite(mesh, v))
            mesh->mVertices[v] = (struct aiVector3D){0, 0, 0};
    }
    return ok;
}

/* Triangles alone are not kept as polygons, so that edges inside flat regions stay out of snapping. */
static bool only_triangles(const index_list *sizes) {
    for (size_t i = 0; i < sizes->count; i++)
        if (sizes->items[i] != 3)
            return false;
    return true;
}

/* glTF's v runs down. */
static float *flipped_uvs(const struct aiMesh *mesh) {
    const struct aiVector3D *source = mesh->mTextureCoords[0];
    float *uvs = source ? list_new(mesh->mNumVertices, 2 * sizeof *uvs) : NULL;
    for (size_t v = 0; uvs && v < mesh->mNumVertices; v++) {
        uvs[2 * v] = source[v].x;
        uvs[2 * v + 1] = 1 - source[v].y;
    }
    return uvs;
}

/* Vertex colours of scans and paintings are in sRGB, and glTF's are linear. */
static const float *linear_colors(const struct aiMesh *mesh) {
    float *colors = (float *)mesh->mColors[0];
    for (size_t i = 0; colors && i < 4 * (size_t)mesh->mNumVertices; i++)
        if (i % 4 != 3)
            colors[i] =
                (float)(colors[i] <= 0.04045 ? colors[i] / 12.92 : pow((colors[i] + 0.055) / 1.055, 2.4));
    return colors;
}

static size_t material_for(const conversion *c, unsigned index, bool has_uvs) {
    if (index >= c->scene->mNumMaterials)
        return NO_INDEX;
    size_t *slot = &c->materials[2 * (size_t)index + has_uvs];
    if (!*slot)
        *slot = import_material(c->file, c->scene, index, has_uvs) + 1;
    return *slot - 1;
}

static bool convert_mesh(const conversion *c, const struct aiMesh *mesh, json_t *primitives) {
    index_list corners = {0}, sizes = {0};
    float *uvs = flipped_uvs(mesh);
    bool ok = list_faces(mesh, &corners, &sizes) || document_fail_memory(c->error);
    document_geometry geometry = {.vertex_count = mesh->mNumVertices,
                                  .positions = (const float *)mesh->mVertices,
                                  .normals = (const float *)mesh->mNormals,
                                  .uvs = uvs,
                                  .colors = linear_colors(mesh),
                                  .indices = corners.items,
                                  .index_count = corners.count,
                                  .polygon_sizes = only_triangles(&sizes) ? NULL : sizes.items,
                                  .polygon_count = sizes.count};
    if (ok && corners.count)
        ok = primitives_build(c->file, &geometry, material_for(c, mesh->mMaterialIndex, uvs != NULL),
                              primitives, c->error);
    free(corners.items);
    free(sizes.items);
    free(uvs);
    return ok || document_fail_in(c->error, "mesh \"%s\"", mesh->mName.data);
}

/* Assimp has a mesh for each material, where glTF has a primitive. */
static bool set_mesh(const conversion *c, const struct aiNode *node, json_t *item) {
    json_t *primitives = json_array();
    const char *name = NULL;
    bool ok = true;
    for (unsigned i = 0; ok && i < node->mNumMeshes && node->mMeshes[i] < c->scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = c->scene->mMeshes[node->mMeshes[i]];
        json_t **converted = &c->primitives[node->mMeshes[i]];
        ok = *converted || convert_mesh(c, mesh, *converted = json_array());
        json_array_extend(primitives, *converted);
        name = name ? name : mesh->mName.data;
    }
    if (json_array_size(primitives)) {
        json_t *mesh = gltf_named_item(name);
        json_object_set(mesh, "primitives", primitives);
        json_put(item, "mesh", json_from_index(gltf_intern(c->file, GLTF_MESH, mesh)));
    }
    json_decref(primitives);
    return ok;
}

/* Assimp's matrices go by rows. glTF allows no shear, so the nearest transform stands for one. */
static void set_transform(const struct aiNode *node, json_t *item) {
    float rows[16];
    detent_mat4 matrix;
    memcpy(rows, &node->mTransformation, sizeof rows);
    for (size_t i = 0; i < 16; i++)
        matrix.m[i] = rows[i % 4 * 4 + i / 4];
    detent_transform transform = detent_transform_from_mat4(matrix);
    pose_write(item, &transform);
}

/* Names a node's children by the indices that they will have, and queues them. */
static bool queue_children(conversion *c, const struct aiNode *node, json_t *item, const char *key) {
    json_t *list = json_array();
    bool ok = true;
    for (unsigned i = 0; ok && i < node->mNumChildren; i++) {
        json_array_append_new(list, json_from_index(c->nodes.count));
        ok = LIST_PUSH(c->nodes, (queued_node){node->mChildren[i]});
    }
    json_put(item, key, list);
    return ok || document_fail_memory(c->error);
}

/* Assimp's own root is kept only if it holds a mesh, or a change of unit or up axis. */
static bool start_scene(conversion *c) {
    const struct aiNode *root = c->scene->mRootNode;
    json_t *scene = json_object(), *pose = json_object();
    set_transform(root, pose);
    bool needed = root->mNumMeshes || json_object_size(pose);
    json_decref(pose);
    json_put(c->file->root, "scene", json_from_index(gltf_append(c->file, GLTF_SCENE, scene)));
    if (!needed)
        return queue_children(c, root, scene, "nodes");
    json_put(scene, "nodes", json_pack("[i]", 0));
    return LIST_PUSH(c->nodes, (queued_node){root}) || document_fail_memory(c->error);
}

/* Where a file has no name for something, Assimp makes one up; the file's own name says more. */
static json_t *named_item(const conversion *c, const struct aiNode *node) {
    const char *name = node->mName.data;
    if (node->mParent && *name && *name != '<' && strcmp(name, "defaultobject") != 0)
        return gltf_named_item(name);
    char *stem = path_stem(c->file->path);
    json_t *item = gltf_named_item(stem);
    free(stem);
    return item;
}

static bool convert_scene(conversion *c) {
    c->primitives = list_new(c->scene->mNumMeshes, sizeof(json_t *));
    c->materials = list_new(c->scene->mNumMaterials, 2 * sizeof *c->materials);
    if (!c->primitives || !c->materials)
        return document_fail_memory(c->error);
    bool ok = start_scene(c);
    for (size_t i = 0; ok && i < c->nodes.count; i++) {
        const struct aiNode *node = c->nodes.items[i].node;
        json_t *item = named_item(c, node);
        set_transform(node, item);
        ok = set_mesh(c, node, item) && queue_children(c, node, item, "children");
        gltf_append(c->file, GLTF_NODE, item);
    }
    return ok &&
           (gltf_count(c->file, GLTF_NODE) || document_fail(c->error, "it has no geometry that can be read"));
}

bool import_convert(gltf_file *file, document_error *error) {
    struct aiFileIO io;
    import_open_files(&io, file);
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    conversion c = {.file = file, .error = error};
    c.scene = aiImportFileExWithProperties(file->path, aiProcess_GlobalScale, &io, options);
    bool ok = c.scene && c.scene->mRootNode
                  ? convert_scene(&c)
                  : document_fail(error, "it cannot be imported: %s", aiGetErrorString());
    for (unsigned i = 0; c.primitives && i < c.scene->mNumMeshes; i++)
        json_decref(c.primitives[i]);
    free(c.primitives);
    free(c.materials);
    free(c.nodes.items);
    aiReleaseImport(c.scene);
    aiReleasePropertyStore(options);
    return ok;
}
