#include "document/draw.h"

#include "base/points.h"
#include "document/model.h"
#include "gltf/primitive.h"

#include <stdlib.h>
#include <string.h>

enum {
    GL_NEAREST_FILTER = 9728,
    GL_REPEAT_WRAP = 10497,
    GL_CLAMP_WRAP = 33071,
    GL_MIRROR_WRAP = 33648
};

size_t document_mesh_count(const document *doc) {
    return gltf_count(doc->file, GLTF_MESH);
}

uint64_t document_mesh_serial(const document *doc, document_mesh mesh) {
    const mesh_record *record = mesh_find(doc, mesh);
    return record ? record->serial : 0;
}

bool document_mesh_bounds(const document *doc, document_mesh mesh, detent_vec3 *min, detent_vec3 *max) {
    const mesh_record *record = mesh_find(doc, mesh);
    if (!record || box_is_empty(record->bounds))
        return false;
    *min = record->bounds.min;
    *max = record->bounds.max;
    return true;
}

static void visit_subtree(const document *doc, document_node root, bool target,
                          void (*visit)(void *, const document_drawable *), void *user) {
    document_node targets_resume = 0; /* Where the walk leaves the subtree that is no target. */
    for (document_node node = root ? root : node_walk(doc, 0, 0, true); node;) {
        const node_record *record = &doc->nodes.items[node];
        bool shown = record->alive && !record->hidden && !record->veiled;
        target = target || node == targets_resume;
        if (shown && target && record->no_target) {
            target = false;
            targets_resume = node_walk(doc, node, root, false);
        }
        if (shown && record->mesh)
            visit(user, &(document_drawable){node, record->mesh, target, document_world(doc, node)});
        node = node_walk(doc, node, root, shown);
    }
}

void document_each_drawable(const document *doc, document_node root,
                            void (*visit)(void *user, const document_drawable *drawable), void *user) {
    if (root && !document_exists(doc, root))
        return;
    const inheritance *above = &doc->nodes.items[document_parent(doc, root)].inherited;
    if (!above->hidden && !above->veiled)
        visit_subtree(doc, root, !above->no_target, visit, user);
}

size_t document_primitive_count(const document *doc, document_mesh mesh) {
    return json_array_size(primitives_of(doc->file, (size_t)mesh - 1));
}

/* The part of a material that has its base colour, in either of glTF's two models. */
static const json_t *base_color(const json_t *material, const char *metallic_key, const char *glossy_key) {
    const json_t *value = json_object_get(json_object_get(material, "pbrMetallicRoughness"), metallic_key);
    return value ? value
                 : json_object_get(json_get_path(material, "extensions/KHR_materials_pbrSpecularGlossiness"),
                                   glossy_key);
}

static const json_t *base_texture(const json_t *material) {
    return base_color(material, "baseColorTexture", "diffuseTexture");
}

/* The one whose coordinates and sampler are used. */
static const json_t *leading_texture(const json_t *material) {
    return base_texture(material) ? base_texture(material) : json_object_get(material, "emissiveTexture");
}

static const json_t *texture_item(const document *doc, const json_t *reference) {
    return gltf_item(doc->file, GLTF_TEXTURE, json_get_index(reference, "index"));
}

static uint32_t image_of(const document *doc, const json_t *reference) {
    return (uint32_t)(json_get_index(texture_item(doc, reference), "source") + 1);
}

/* An attribute that cannot be read is as good as absent: the mesh still shows and snaps. */
static float *attribute(const document *doc, const json_t *item, const char *name, row_set rows,
                        size_t width) {
    document_error unused;
    return accessor_floats(doc->file, json_get_index(json_object_get(item, "attributes"), name), rows, width,
                           &unused);
}

static float *read_uvs(const document *doc, const json_t *item, row_set rows) {
    const json_t *texture =
        leading_texture(gltf_item(doc->file, GLTF_MATERIAL, json_get_index(item, "material")));
    const json_t *transform = json_get_path(texture, "extensions/KHR_texture_transform");
    char name[32];
    (void)snprintf(name, sizeof name, "TEXCOORD_%zu",
                   json_get_offset(json_object_get(transform, "texCoord") ? transform : texture, "texCoord"));
    float *uvs = attribute(doc, item, name, rows, 2);
    double offset[2] = {0, 0}, scale[2] = {1, 1}, angle = json_get_number(transform, "rotation", 0);
    json_get_numbers(transform, "offset", offset, 2);
    json_get_numbers(transform, "scale", scale, 2);
    double sine = sin(angle), cosine = cos(angle);
    for (size_t i = 0; uvs && transform && i < rows.count; i++) {
        double u = uvs[2 * i] * scale[0], v = uvs[2 * i + 1] * scale[1];
        uvs[2 * i] = (float)(offset[0] + cosine * u + sine * v);
        uvs[2 * i + 1] = (float)(offset[1] - sine * u + cosine * v);
    }
    return uvs;
}

bool document_primitive_read(const document *doc, document_mesh mesh, size_t index, document_primitive *out) {
    const json_t *item = json_array_get(primitives_of(doc->file, (size_t)mesh - 1), index);
    primitive part;
    document_error unused;
    *out = (document_primitive){0};
    bool ok = primitive_read(doc->file, item, &part, &unused) && item;
    if (ok) {
        *out = (document_primitive){.topology = part.topology,
                                    .vertex_count = part.rows.count,
                                    .index_count = part.indices.count,
                                    .positions = part.positions,
                                    .normals = attribute(doc, item, "NORMAL", part.rows, 3),
                                    .uvs = read_uvs(doc, item, part.rows),
                                    .colors = attribute(doc, item, "COLOR_0", part.rows, 4),
                                    .indices = part.indices.items,
                                    .material = (uint32_t)(json_get_index(item, "material") + 1)};
        const mesh_record *record = mesh_find(doc, mesh);
        if (record)
            deform(doc->file, item, &record->shape, part.rows, out->positions, out->normals);
        part.positions = NULL;
        part.indices.items = NULL;
    }
    primitive_free(&part);
    return ok;
}

void document_primitive_free(document_primitive *part) {
    free(part->positions);
    free(part->normals);
    free(part->uvs);
    free(part->colors);
    free(part->indices);
    *part = (document_primitive){0};
}

static void read_floats(const json_t *array, float *values, size_t count) {
    for (size_t i = 0; json_array_size(array) == count && i < count; i++)
        values[i] = (float)json_as_number(json_array_get(array, i), 0);
}

static int wrap_of(const json_t *sampler, const char *key) {
    size_t wrap = json_get_index(sampler, key);
    return wrap == GL_CLAMP_WRAP || wrap == GL_MIRROR_WRAP ? (int)wrap : GL_REPEAT_WRAP;
}

document_material document_material_at(const document *doc, uint32_t material) {
    const json_t *item = gltf_item(doc->file, GLTF_MATERIAL, (size_t)material - 1);
    const json_t *surface = json_object_get(item, "pbrMetallicRoughness");
    const json_t *texture = texture_item(doc, leading_texture(item));
    const json_t *sampler = gltf_item(doc->file, GLTF_SAMPLER, json_get_index(texture, "sampler"));
    const char *alpha = json_get_text(item, "alphaMode");
    document_material out = {.color = {1, 1, 1, 1},
                             .metallic = (float)json_get_number(surface, "metallicFactor", 1),
                             .roughness = (float)json_get_number(surface, "roughnessFactor", 1),
                             .alpha = strcmp(alpha, "MASK") == 0    ? DOCUMENT_MASK
                                      : strcmp(alpha, "BLEND") == 0 ? DOCUMENT_BLEND
                                                                    : DOCUMENT_OPAQUE,
                             .alpha_cutoff = (float)json_get_number(item, "alphaCutoff", 0.5),
                             .double_sided = json_is_true(json_object_get(item, "doubleSided")),
                             .unlit = json_get_path(item, "extensions/KHR_materials_unlit") != NULL,
                             .glow_image = image_of(doc, json_object_get(item, "emissiveTexture")),
                             .image = image_of(doc, base_texture(item)),
                             .wrap_s = wrap_of(sampler, "wrapS"),
                             .wrap_t = wrap_of(sampler, "wrapT"),
                             .nearest = json_get_index(sampler, "magFilter") == GL_NEAREST_FILTER};
    read_floats(base_color(item, "baseColorFactor", "diffuseFactor"), out.color, 4);
    read_floats(json_object_get(item, "emissiveFactor"), out.emissive, 3);
    return out;
}

void *document_image_read(const document *doc, uint32_t image, size_t *size) {
    return gltf_item(doc->file, GLTF_IMAGE, (size_t)image - 1) ? gltf_image_bytes(doc->file, image - 1, size)
                                                               : NULL;
}
