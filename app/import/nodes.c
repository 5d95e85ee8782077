/* Assimp's tree as the file meant it.
 *
 * FBX builds a node's transform from pivots, offsets and a geometric part that only its mesh gets. Assimp
 * either multiplies them all into one, which moves the origin and the children too, or makes a helper node of
 * each. It is asked for the helpers, and here they are folded again. */
#include "import/importer.h"

#include <string.h>

static const char HELPER[] = "_$AssimpFbx$_", GEOMETRIC[] = "Geometric";

static detent_mat4 identity(void) {
    return detent_mat4_from_transform(detent_transform_identity());
}

/* Assimp's matrices go by rows. */
static detent_mat4 matrix_of(const struct aiNode *node) {
    float rows[16];
    detent_mat4 matrix;
    memcpy(rows, &node->mTransformation, sizeof rows);
    for (size_t i = 0; i < 16; i++)
        matrix.m[i] = rows[i % 4 * 4 + i / 4];
    return matrix;
}

/* Such as "RotationPivot"; NULL for a node of the file. */
static const char *helper_role(const struct aiNode *node) {
    const char *mark = node->mNumMeshes ? NULL : strstr(node->mName.data, HELPER);
    return mark ? mark + strlen(HELPER) : NULL;
}

static bool is_geometric(const char *role) {
    return strncmp(role, GEOMETRIC, strlen(GEOMETRIC)) == 0;
}

static bool undoes_geometric(const struct aiNode *node) {
    const char *role = helper_role(node);
    return role && is_geometric(role) && strstr(role, "Inverse");
}

/* From the first helper of a chain down to the node that it belongs to. */
static model_node folded(const struct aiNode *node) {
    model_node result = {.matrix = identity(), .geometric = identity()};
    for (; helper_role(node) && node->mNumChildren == 1; node = node->mChildren[0]) {
        detent_mat4 *part = is_geometric(helper_role(node)) ? &result.geometric : &result.matrix;
        *part = detent_mat4_multiply(*part, matrix_of(node));
    }
    result.node = node;
    result.matrix = detent_mat4_multiply(result.matrix, matrix_of(node));
    return result;
}

bool model_append_children(const struct aiNode *node, model_nodes *list) {
    while (node->mNumChildren == 1 && undoes_geometric(node->mChildren[0]))
        node = node->mChildren[0];
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!LIST_PUSH(*list, folded(node->mChildren[i])))
            return false;
    return true;
}

static int32_t setting(const struct aiMetadata *data, const char *key, int32_t absent) {
    for (unsigned i = 0; data && i < data->mNumProperties; i++)
        if (strcmp(data->mKeys[i].data, key) == 0 && data->mValues[i].mType == AI_INT32)
            return *(const int32_t *)data->mValues[i].mData;
    return absent;
}

/* FBX says which of its axes point right, up and to the front, which are glTF's X, Y and Z. */
static detent_mat4 axis_conversion(const struct aiMetadata *data) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    int32_t axes[3], signs[3];
    for (int32_t i = 0; i < 3; i++) {
        axes[i] = setting(data, keys[i][0], i);
        signs[i] = setting(data, keys[i][1], 1) < 0 ? -1 : 1;
        if (axes[i] < 0 || axes[i] > 2)
            return identity();
    }
    /* A file that gives only its up axis gets the least turn that stands it up. */
    if (axes[0] == axes[1] || axes[1] == axes[2] || axes[2] == axes[0]) {
        size_t displaced = (size_t)axes[1];
        axes[0] = 0;
        axes[2] = 2;
        signs[0] = 1;
        signs[2] = axes[1] == 1 ? signs[1] : 1;
        if (displaced != 1) {
            axes[displaced] = 1;
            signs[displaced] = -signs[1];
        }
    }
    detent_mat4 matrix = {.m[15] = 1};
    for (int32_t i = 0; i < 3; i++)
        matrix.m[4 * axes[i] + i] = signs[i];
    return matrix;
}

model_node model_root(const struct aiScene *scene) {
    return (model_node){scene->mRootNode,
                        detent_mat4_multiply(axis_conversion(scene->mMetaData), matrix_of(scene->mRootNode)),
                        identity()};
}
