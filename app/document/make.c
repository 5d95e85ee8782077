/* New meshes: from arrays, shapes, terrain and voxels into the file. */
#include "document/model.h"

#include "base/json.h"
#include "gltf/primitive.h"
#include "modeling/volume.h"

#include <math.h>

static json_t *texture_of(document *doc, const document_look *look) {
    size_t image = gltf_embed_image(doc->file, json_object(), look->png, look->png_size);
    size_t texture =
        gltf_intern(doc->file, GLTF_TEXTURE, json_pack("{so}", "source", json_from_index(image)));
    return json_pack("{so}", "index", json_from_index(texture));
}

/* Sets `material` to NO_INDEX for the default. */
static bool material_make(document *doc, const document_look *look, size_t *material) {
    *material = NO_INDEX;
    if (!look || !look->name)
        return true;
    if (look->png && !gltf_image_type(look->png, look->png_size))
        return document_fail(&doc->error, "the texture of \"%s\" is no PNG", look->name);
    double color[4];
    for (size_t i = 0; i < 4; i++)
        color[i] = fmin(fmax(look->color[i], 0), 1);
    json_t *item = gltf_named_item(look->name), *surface = json_open_object(item, "pbrMetallicRoughness");
    json_put(surface, "baseColorFactor", json_from_numbers(color, 4));
    json_put(surface, "baseColorTexture", look->png ? texture_of(doc, look) : NULL);
    json_put(surface, "metallicFactor", json_real(0));
    json_put(item, "alphaMode", color[3] < 1 ? json_string("BLEND") : NULL);
    if (look->unlit) {
        json_open_object(json_open_object(item, "extensions"), "KHR_materials_unlit");
        gltf_list_extension(doc->file->root, "extensionsUsed", "KHR_materials_unlit");
    }
    *material = gltf_intern(doc->file, GLTF_MATERIAL, item);
    return *material != NO_INDEX || document_fail_memory(&doc->error);
}

/* A mesh, with `data` (taken; may be NULL) under `key` of its own data. */
static document_mesh mesh_make(document *doc, const document_geometry *geometry, const char *key,
                               json_t *data) {
    size_t material = NO_INDEX, failures = json_memory_failures();
    json_t *item = gltf_named_item(geometry->name), *primitives = json_open_array(item, "primitives");
    if (data)
        gltf_set_own_data(item, key, data);
    if (!material_make(doc, &geometry->look, &material) ||
        !primitives_build(doc->file, geometry, material, primitives, &doc->error)) {
        json_decref(item);
        return 0;
    }
    document_mesh mesh = (document_mesh)(gltf_append(doc->file, GLTF_MESH, item) + 1);
    if (json_memory_failures() != failures)
        return document_fail_memory(&doc->error);
    return mesh_load(doc, mesh) ? mesh : 0;
}

document_mesh document_make_mesh(document *doc, const document_geometry *geometry) {
    return mesh_make(doc, geometry, NULL, NULL);
}

/* Takes `data`, and frees the builder. */
static document_mesh make_built(document *doc, builder *b, const char *name, const document_look *look,
                                json_t *data) {
    document_geometry geometry = builder_geometry(b, name, look);
    if (b->failed)
        json_decref(data);
    document_mesh mesh =
        b->failed ? document_fail_memory(&doc->error) : mesh_make(doc, &geometry, name, data);
    builder_free(b);
    return mesh;
}

document_mesh document_make_shape(document *doc, document_shape shape, const document_look *look) {
    size_t material = NO_INDEX;
    if (!document_shape_name(shape))
        return document_fail(&doc->error, "there is no shape %d", (int)shape);
    if (!material_make(doc, look, &material))
        return 0;
    char key[32];
    (void)snprintf(key, sizeof key, "%d %zu", (int)shape, material);
    document_mesh mesh = (document_mesh)json_get_offset(doc->shapes, key);
    if (mesh)
        return mesh;
    builder b = {0};
    shape_build(shape, &b);
    mesh = make_built(doc, &b, document_shape_name(shape), look, NULL);
    json_put(doc->shapes, key, json_from_index(mesh));
    return mesh;
}

document_mesh document_make_terrain(document *doc, const document_terrain *terrain) {
    builder b = {0};
    json_t *data = terrain_build(terrain, &b, &doc->error);
    if (data)
        return make_built(doc, &b, "terrain", &terrain->look, data);
    builder_free(&b);
    return 0;
}

document_mesh document_make_voxels(document *doc, const document_voxels *voxels) {
    builder b = {0};
    json_t *data = voxels_build(voxels, &b, &doc->error);
    if (data)
        return make_built(doc, &b, "voxels", &voxels->look, data);
    builder_free(&b);
    return 0;
}
