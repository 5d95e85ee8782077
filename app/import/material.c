/* Assimp's materials as glTF's, with their textures stored inside. */
#include "import/import.h"

#include "base/capacity.h"
#include "base/file.h"

#include <assimp/material.h>
#include <assimp/scene.h>
#include <math.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

static const struct aiTexture *embedded_texture(const struct aiScene *scene, const char *name) {
    unsigned long number = name[0] == '*' ? strtoul(name + 1, NULL, 10) : scene->mNumTextures;
    for (unsigned i = 0; i < scene->mNumTextures; i++)
        if (i == number ||
            strcmp(path_name_any(scene->mTextures[i]->mFilename.data), path_name_any(name)) == 0)
            return scene->mTextures[i]->mHeight ? NULL : scene->mTextures[i];
    return NULL;
}

static void collect(void *user, void *bytes, int size) {
    (void)fwrite(bytes, 1, (size_t)size, user);
}

/* glTF takes only PNG and JPEG, where older formats often bring TGA or BMP. */
static char *as_png(const uint8_t *bytes, size_t *size) {
    int width = 0, height = 0, channels = 0;
    stbi_uc *pixels =
        *size < INT32_MAX ? stbi_load_from_memory(bytes, (int)*size, &width, &height, &channels, 0) : NULL;
    char *png = NULL;
    FILE *stream = pixels ? open_memstream(&png, size) : NULL;
    if (stream) {
        stbi_write_png_to_func(collect, stream, width, height, channels, pixels, 0);
        (void)fclose(stream);
    }
    stbi_image_free(pixels);
    return png;
}

static size_t embed(gltf_file *file, const char *name, const uint8_t *bytes, size_t size) {
    const char *type = gltf_image_type(bytes, size);
    bool portable = type && (strcmp(type, "image/png") == 0 || strcmp(type, "image/jpeg") == 0);
    char *png = portable ? NULL : as_png(bytes, &size);
    if (!portable && !png)
        return NO_INDEX;
    char *stem = path_stem(path_name_any(name));
    json_t *image = json_object();
    json_put(image, "name", json_from_text(stem));
    size_t index = gltf_embed_image(file, image, png ? (const uint8_t *)png : bytes, size);
    free(stem);
    free(png);
    return index;
}

static size_t import_image(gltf_file *file, const struct aiScene *scene, const char *name) {
    const struct aiTexture *inside = embedded_texture(scene, name);
    if (inside)
        return embed(file, name, (const uint8_t *)inside->pcData, inside->mWidth);
    document_error unused;
    size_t size = 0;
    char *path = import_locate(file, name);
    uint8_t *bytes = path ? file_read(path, LIMIT_FILE_BYTES, &size, &unused) : NULL;
    size_t index = bytes ? embed(file, name, bytes, size) : NO_INDEX;
    if (index == NO_INDEX)
        gltf_warn(file, "%s: the texture %s %s", path_name(file->path), name,
                  bytes ? "cannot be read" : "is missing");
    free(bytes);
    free(path);
    return index;
}

static json_t *import_texture(gltf_file *file, const struct aiScene *scene, const struct aiMaterial *material,
                              enum aiTextureType type) {
    struct aiString name;
    if (aiGetMaterialTexture(material, type, 0, &name, NULL, NULL, NULL, NULL, NULL, NULL) !=
        aiReturn_SUCCESS)
        return NULL;
    size_t image = import_image(file, scene, name.data);
    if (image == NO_INDEX)
        return NULL;
    size_t texture = gltf_intern(file, GLTF_TEXTURE, json_pack("{so}", "source", json_from_index(image)));
    return json_pack("{so}", "index", json_from_index(texture));
}

static double unit_range(double value) {
    return fmin(fmax(value, 0), 1);
}

static float number_of(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                       float absent) {
    float value = absent;
    return aiGetMaterialFloatArray(material, key, type, index, &value, NULL) == aiReturn_SUCCESS ? value
                                                                                                 : absent;
}

static void set_colors(json_t *item, const struct aiMaterial *material) {
    json_t *surface = json_object_get(item, "pbrMetallicRoughness");
    struct aiColor4D base = {1, 1, 1, 1}, glow = {0, 0, 0, 1};
    /* In these formats a texture takes the colour's place; in glTF the two multiply. */
    if (!json_object_get(surface, "baseColorTexture"))
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &base);
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    /* Exporters disagree on which end is clear, and nobody means an invisible material. */
    double opacity = unit_range(number_of(material, AI_MATKEY_OPACITY, 1));
    opacity = opacity > 0 ? opacity : 1;
    json_put(surface, "baseColorFactor",
             json_pack("[ffff]", unit_range(base.r), unit_range(base.g), unit_range(base.b), opacity));
    json_put(item, "alphaMode", opacity < 1 ? json_string("BLEND") : NULL);
    if (glow.r + glow.g + glow.b > 0)
        json_put(item, "emissiveFactor",
                 json_pack("[fff]", unit_range(glow.r), unit_range(glow.g), unit_range(glow.b)));
}

size_t import_material(gltf_file *file, const struct aiScene *scene, unsigned index, bool has_uvs) {
    const struct aiMaterial *material = scene->mMaterials[index];
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    json_t *item = json_object();
    json_put(item, "name", json_from_text(name.data));
    json_t *surface = json_open_object(item, "pbrMetallicRoughness");
    if (has_uvs) {
        json_t *base = import_texture(file, scene, material, aiTextureType_DIFFUSE);
        json_put(surface, "baseColorTexture",
                 base ? base : import_texture(file, scene, material, aiTextureType_BASE_COLOR));
        json_put(item, "normalTexture", import_texture(file, scene, material, aiTextureType_NORMALS));
    }
    set_colors(item, material);
    /* The usual match of a Phong exponent to a microfacet roughness. */
    double shininess = fmax(number_of(material, AI_MATKEY_SHININESS, 0), 0);
    json_put(surface, "metallicFactor", json_real(0));
    json_put(surface, "roughnessFactor", json_real(round(100 * sqrt(sqrt(2 / (shininess + 2)))) / 100));
    return gltf_intern(file, GLTF_MATERIAL, item);
}
