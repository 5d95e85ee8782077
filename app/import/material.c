/* Assimp's materials as glTF's. */
#include "import/importer.h"

#include "base/file.h"
#include "gltf/pose.h"

#include <assimp/material.h>
#include <math.h>
#include <string.h>

enum {
    WRAP_REPEAT = 10497,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648
};

typedef enum map_slot {
    MAP_COLOR,
    MAP_OPACITY,
    MAP_NORMALS,
    MAP_GLOW,
    MAP_METAL,
    MAP_ROUGHNESS,
    MAP_OCCLUSION,
    MAP_SLOTS
} map_slot;

/* Where each map may be, best first: among the statements of a material file, and among Assimp's types. */
enum {
    MOST_SOURCES = 4
};
static const struct {
    const char *statements[MOST_SOURCES];
    enum aiTextureType types[MOST_SOURCES];
} SOURCES[MAP_SLOTS] = {
    [MAP_COLOR] = {{"map_kd"}, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}},
    [MAP_OPACITY] = {{"map_d"}, {aiTextureType_OPACITY}},
    [MAP_NORMALS] = {{"norm", "map_kn", "map_bump", "bump"},
                     {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT}},
    [MAP_GLOW] = {{"map_ke", "map_emissive"}, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}},
    [MAP_METAL] = {{"map_pm"}, {aiTextureType_METALNESS}},
    [MAP_ROUGHNESS] = {{"map_pr"}, {aiTextureType_DIFFUSE_ROUGHNESS}},
    [MAP_OCCLUSION] = {{NULL}, {aiTextureType_AMBIENT_OCCLUSION}},
};

/* How a map lies on the surface, with v running up. */
typedef struct tiling {
    double scale[2], offset[2], rotation;
} tiling;

typedef struct texture_map {
    struct aiString name; /* "" if the material has none. */
    tiling tiling;
    double strength;
    int wrap[2];
} texture_map;

typedef struct material_source {
    const importer *in;
    const struct aiMaterial *material;
    const json_t *mtl; /* NULL for other formats. */
    texture_map maps[MAP_SLOTS];
} material_source;

static double option_at(const json_t *statement, const char *option, size_t index, double absent) {
    return json_as_number(json_array_get(json_object_get(statement, option), index), absent);
}

static void read_statement(const json_t *statement, texture_map *map) {
    const char *clamp = json_string_value(json_array_get(json_object_get(statement, "clamp"), 0));
    (void)snprintf(map->name.data, sizeof map->name.data, "%s", json_get_text(statement, "file"));
    map->strength = option_at(statement, "bm", 0, 1);
    for (size_t i = 0; i < 2; i++) {
        map->tiling.scale[i] = option_at(statement, "s", i, 1);
        map->tiling.offset[i] = option_at(statement, "o", i, 0);
        map->wrap[i] = clamp && strcmp(clamp, "on") == 0 ? WRAP_CLAMP : WRAP_REPEAT;
    }
}

static int wrap_of(enum aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror)
        return WRAP_MIRROR;
    return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? WRAP_CLAMP : WRAP_REPEAT;
}

static void read_texture(const struct aiMaterial *material, enum aiTextureType type, texture_map *map) {
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(material, type, 0, &map->name, NULL, NULL, NULL, NULL, modes, NULL) !=
        aiReturn_SUCCESS)
        return;
    map->wrap[0] = wrap_of(modes[0]);
    map->wrap[1] = wrap_of(modes[1]);
    float uv[5] = {0, 0, 1, 1, 0}; /* An aiUVTransform. */
    unsigned count = sizeof uv / sizeof *uv;
    (void)aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), uv, &count);
    if (isfinite(uv[0] + uv[1] + uv[2] + uv[3] + uv[4]))
        map->tiling = (tiling){{uv[2], uv[3]}, {uv[0], uv[1]}, uv[4]};
}

static void find_map(material_source *m, map_slot slot) {
    texture_map *map = &m->maps[slot];
    *map = (texture_map){.tiling.scale = {1, 1}, .strength = 1, .wrap = {WRAP_REPEAT, WRAP_REPEAT}};
    for (size_t i = 0; !*map->name.data && i < MOST_SOURCES && SOURCES[slot].statements[i]; i++)
        read_statement(json_object_get(m->mtl, SOURCES[slot].statements[i]), map);
    for (size_t i = 0; !*map->name.data && i < MOST_SOURCES && SOURCES[slot].types[i]; i++)
        read_texture(m->material, SOURCES[slot].types[i], map);
}

static void put_extension(gltf_file *file, json_t *item, const char *name, json_t *value) {
    json_put(json_open_object(item, "extensions"), name, value);
    gltf_list_extension(file->root, "extensionsUsed", name);
}

/* glTF's v runs down, so its origin is the corner (0, 1). Assimp turns a map about its middle. */
static json_t *transform_of(tiling t) {
    double u = -0.5, v = t.scale[1] - 0.5, sine = sin(t.rotation), cosine = cos(t.rotation);
    double offset[] = {t.offset[0] + 0.5 + (cosine * u - sine * v),
                       0.5 - t.offset[1] - (sine * u + cosine * v)};
    json_t *transform =
        json_pack("{s[ff]s[ff]}", "offset", offset[0], offset[1], "scale", t.scale[0], t.scale[1]);
    json_put(transform, "rotation", t.rotation != 0 ? json_real(t.rotation) : NULL);
    return transform;
}

/* NULL if there is no image. */
static json_t *texture_of(const importer *in, size_t image, const texture_map *map) {
    static const tiling plain = {{1, 1}, {0, 0}, 0};
    if (image == NO_INDEX)
        return NULL;
    json_t *texture = json_pack("{so}", "source", json_from_index(image));
    if (map->wrap[0] != WRAP_REPEAT || map->wrap[1] != WRAP_REPEAT) {
        json_t *sampler = json_pack("{sisi}", "wrapS", map->wrap[0], "wrapT", map->wrap[1]);
        json_put(texture, "sampler", json_from_index(gltf_intern(in->file, GLTF_SAMPLER, sampler)));
    }
    json_t *reference =
        json_pack("{so}", "index", json_from_index(gltf_intern(in->file, GLTF_TEXTURE, texture)));
    if (!same_bits(&map->tiling, &plain, sizeof plain))
        put_extension(in->file, reference, "KHR_texture_transform", transform_of(map->tiling));
    return reference;
}

static json_t *single_texture(const material_source *m, map_slot slot,
                              size_t (*make)(const importer *, const char *)) {
    const texture_map *map = &m->maps[slot];
    return *map->name.data ? texture_of(m->in, make(m->in, map->name.data), map) : NULL;
}

/* Of two maps that become one image, the one whose tiling it gets. */
static const texture_map *leading_map(const material_source *m, const texture_map *first,
                                      const texture_map *second) {
    if (!*first->name.data)
        return second;
    if (*second->name.data && strcmp(first->name.data, second->name.data) != 0 &&
        !same_bits(&first->tiling, &second->tiling, sizeof first->tiling))
        gltf_warn(m->in->file,
                  "%s: the texture %s is now tiled like %s, since glTF keeps the two in one image",
                  path_name(m->in->file->path), second->name.data, first->name.data);
    return first;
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

static void set_base(const material_source *m, json_t *item, json_t *surface) {
    const texture_map *color = &m->maps[MAP_COLOR], *mask = &m->maps[MAP_OPACITY];
    const char *mode = NULL;
    bool has_color = image_is_there(m->in, color->name.data);
    json_put(surface, "baseColorTexture",
             *mask->name.data
                 ? texture_of(m->in, image_with_opacity(m->in, color->name.data, mask->name.data, &mode),
                              leading_map(m, color, mask))
                 : single_texture(m, MAP_COLOR, image_plain));
    /* In these formats a texture takes the colour's place; in glTF the two multiply. */
    struct aiColor4D base = {1, 1, 1, 1};
    if (!has_color || !json_object_get(surface, "baseColorTexture"))
        aiGetMaterialColor(m->material, AI_MATKEY_COLOR_DIFFUSE, &base);
    /* Exporters disagree on which end is clear, and nobody means an invisible material. */
    double opacity = unit_range(number_of(m->material, AI_MATKEY_OPACITY, 1));
    opacity = opacity > 0 ? opacity : 1;
    json_put(surface, "baseColorFactor",
             json_pack("[ffff]", unit_range(base.r), unit_range(base.g), unit_range(base.b), opacity));
    json_put(item, "alphaMode", json_from_text(opacity < 1 ? "BLEND" : mode));
}

/* A map with no colour beside it glows at full strength. */
static void set_glow(const material_source *m, json_t *item) {
    struct aiColor4D glow = {0, 0, 0, 1};
    aiGetMaterialColor(m->material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    json_put(item, "emissiveTexture", single_texture(m, MAP_GLOW, image_plain));
    bool textured = json_object_get(item, "emissiveTexture") != NULL;
    if (textured && !(glow.r + glow.g + glow.b > 0))
        glow = (struct aiColor4D){1, 1, 1, 1};
    /* Without its map, all of the surface would glow. */
    if (!(glow.r + glow.g + glow.b > 0) || (*m->maps[MAP_GLOW].name.data && !textured))
        return;
    double strength = fmax(1, fmaxf(glow.r, fmaxf(glow.g, glow.b)));
    json_put(item, "emissiveFactor",
             json_pack("[fff]", unit_range(glow.r / strength), unit_range(glow.g / strength),
                       unit_range(glow.b / strength)));
    if (strength > 1 && isfinite(strength))
        put_extension(m->in->file, item, "KHR_materials_emissive_strength",
                      json_pack("{sf}", "emissiveStrength", strength));
}

static void set_finish(const material_source *m, json_t *surface) {
    /* The usual match of a Phong exponent to a microfacet roughness. */
    double shininess = fmax(number_of(m->material, AI_MATKEY_SHININESS, 0), 0);
    double roughness = json_get_number(m->mtl, "Pr", round(100 * sqrt(sqrt(2 / (shininess + 2)))) / 100);
    double metal = json_get_number(m->mtl, "Pm", number_of(m->material, AI_MATKEY_METALLIC_FACTOR, 0));
    const texture_map *metals = &m->maps[MAP_METAL], *roughnesses = &m->maps[MAP_ROUGHNESS];
    bool has_metal = image_is_there(m->in, metals->name.data);
    bool has_roughness = image_is_there(m->in, roughnesses->name.data);
    if (has_metal || has_roughness)
        json_put(surface, "metallicRoughnessTexture",
                 texture_of(m->in, image_metal_roughness(m->in, metals->name.data, roughnesses->name.data),
                            leading_map(m, roughnesses, metals)));
    json_put(surface, "metallicFactor", json_real(has_metal ? 1 : unit_range(metal)));
    json_put(surface, "roughnessFactor", json_real(has_roughness ? 1 : unit_range(roughness)));
}

size_t import_material(const importer *in, unsigned index, bool has_uvs) {
    material_source m = {.in = in, .material = in->scene->mMaterials[index]};
    struct aiString name = {0};
    aiGetMaterialString(m.material, AI_MATKEY_NAME, &name);
    m.mtl = json_object_get(in->mtl, name.data);
    for (map_slot slot = 0; has_uvs && slot < MAP_SLOTS; slot++)
        find_map(&m, slot);
    json_t *item = gltf_named_item(name.data), *surface = json_open_object(item, "pbrMetallicRoughness");
    set_base(&m, item, surface);
    json_put(item, "normalTexture", single_texture(&m, MAP_NORMALS, image_normals));
    if (m.maps[MAP_NORMALS].strength != 1)
        json_put(json_object_get(item, "normalTexture"), "scale", json_real(m.maps[MAP_NORMALS].strength));
    json_put(item, "occlusionTexture", single_texture(&m, MAP_OCCLUSION, image_plain));
    set_glow(&m, item);
    set_finish(&m, surface);
    return gltf_intern(in->file, GLTF_MATERIAL, item);
}
