#include "render/assets.h"

#include <limits.h>
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stdlib.h>
#include <string.h>

/* Larger images are scaled down to this, to keep a kit of them within the GPU's memory. */
enum {
    LARGEST_TEXTURE = 4096
};

static unsigned char *decode(const document *doc, uint32_t image, int *width, int *height) {
    size_t size = 0;
    void *bytes = document_image_read(doc, image, &size);
    unsigned char *pixels =
        bytes && size <= INT_MAX ? stbi_load_from_memory(bytes, (int)size, width, height, NULL, 4) : NULL;
    free(bytes);
    return pixels;
}

static void upload_pixels(const unsigned char *pixels, int width, int height) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    limit = limit < LARGEST_TEXTURE ? limit : LARGEST_TEXTURE;
    int w = width < limit ? width : limit, h = height < limit ? height : limit;
    unsigned char *smaller = NULL;
    if (w != width || h != height) {
        smaller = malloc((size_t)w * (size_t)h * 4);
        if (!smaller || !stbir_resize_uint8_srgb(pixels, width, height, 0, smaller, w, h, 0, 4, 3, 0))
            w = h = 1;
        else
            pixels = smaller;
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, w, h, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    free(smaller);
}

static GLuint upload_image(const document *doc, uint32_t image) {
    int width = 0, height = 0;
    unsigned char *pixels = decode(doc, image, &width, &height);
    if (!pixels)
        return 0;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    upload_pixels(pixels, width, height);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    stbi_image_free(pixels);
    return texture;
}

static GLuint texture_of(render_assets *assets, const document *doc, uint32_t image) {
    if (!image)
        return 0;
    while (assets->images.count < image)
        if (!LIST_PUSH(assets->images, (render_image){0}))
            return 0;
    render_image *slot = &assets->images.items[image - 1];
    if (!slot->tried)
        *slot = (render_image){true, upload_image(doc, image)};
    return slot->texture;
}

/* One buffer holds the attributes one after another. */
static void upload_vertices(const document_primitive *source) {
    const float *arrays[] = {source->positions, source->normals, source->uvs, source->colors};
    static const int floats[] = {[AT_POSITION] = 3, [AT_NORMAL] = 3, [AT_UV] = 2, [AT_COLOR] = 4};
    size_t sizes[4], total = 0, offset = 0;
    for (int i = 0; i < 4; i++) {
        sizes[i] = arrays[i] ? source->vertex_count * (size_t)floats[i] * sizeof(float) : 0;
        total += sizes[i];
    }
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)total, NULL, GL_STATIC_DRAW);
    for (GLuint i = 0; i < 4; offset += sizes[i++]) {
        if (!sizes[i])
            continue;
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)sizes[i], arrays[i]);
        render_attribute(i, floats[i], 0, offset);
    }
}

static render_primitive upload_primitive(render_assets *assets, const document *doc,
                                         const document_primitive *source) {
    static const GLenum modes[] = {
        [DOCUMENT_POINTS] = GL_POINTS, [DOCUMENT_LINES] = GL_LINES, [DOCUMENT_TRIANGLES] = GL_TRIANGLES};
    render_primitive primitive = {.mode = modes[source->topology],
                                  .index_count = (GLsizei)source->index_count,
                                  .has_normals = source->normals != NULL,
                                  .has_colors = source->colors != NULL,
                                  .material = document_material_at(doc, source->material)};
    /* glTF's default is white, on which the grid and the overlay are lost. */
    if (!source->material && !source->colors)
        memcpy(primitive.material.color, (float[]){0.42F, 0.42F, 0.42F}, sizeof(float[3]));
    if (source->uvs) {
        primitive.texture = texture_of(assets, doc, primitive.material.image);
        primitive.glow = texture_of(assets, doc, primitive.material.glow_image);
    }
    /* Without its map, all of the surface would glow. */
    if (primitive.material.glow_image && !primitive.glow)
        memset(primitive.material.emissive, 0, sizeof primitive.material.emissive);
    glGenVertexArrays(1, &primitive.vertex_array);
    glBindVertexArray(primitive.vertex_array);
    glGenBuffers(2, primitive.buffers);
    glBindBuffer(GL_ARRAY_BUFFER, primitive.buffers[0]);
    upload_vertices(source);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, primitive.buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(source->index_count * sizeof(uint32_t)),
                 source->indices, GL_STATIC_DRAW);
    for (GLuint location = AT_ROW_X; location <= AT_MARK; location++)
        glVertexAttribDivisor(location, 1);
    return primitive;
}

static void free_mesh(render_mesh *mesh) {
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        glDeleteVertexArrays(1, &mesh->primitives[i].vertex_array);
        glDeleteBuffers(2, mesh->primitives[i].buffers);
    }
    free(mesh->primitives);
    *mesh = (render_mesh){0};
}

static bool upload_mesh(render_assets *assets, const document *doc, document_mesh id, render_mesh *mesh) {
    size_t count = document_primitive_count(doc, id);
    mesh->primitives = list_new(count, sizeof *mesh->primitives);
    if (!mesh->primitives)
        return false;
    for (size_t i = 0; i < count; i++) {
        document_primitive source;
        if (!document_primitive_read(doc, id, i, &source))
            return false;
        if (source.index_count)
            mesh->primitives[mesh->primitive_count++] = upload_primitive(assets, doc, &source);
        document_primitive_free(&source);
    }
    mesh->serial = document_mesh_serial(doc, id);
    return true;
}

const render_mesh *render_assets_mesh(render_assets *assets, const document *doc, document_mesh id) {
    while (assets->meshes.count < id)
        if (!LIST_PUSH(assets->meshes, (render_mesh){0}))
            return NULL;
    render_mesh *mesh = &assets->meshes.items[id - 1];
    if (mesh->primitives && mesh->serial == document_mesh_serial(doc, id))
        return mesh;
    free_mesh(mesh);
    if (upload_mesh(assets, doc, id, mesh))
        return mesh;
    free_mesh(mesh);
    return NULL;
}

void render_assets_trim(render_assets *assets, const document *doc) {
    for (size_t i = 0; i < assets->meshes.count; i++)
        if (assets->meshes.items[i].primitives && !document_mesh_serial(doc, (document_mesh)i + 1))
            free_mesh(&assets->meshes.items[i]);
}

void render_assets_free(render_assets *assets) {
    for (size_t i = 0; i < assets->meshes.count; i++)
        free_mesh(&assets->meshes.items[i]);
    for (size_t i = 0; i < assets->images.count; i++)
        glDeleteTextures(1, &assets->images.items[i].texture);
    free(assets->meshes.items);
    free(assets->images.items);
    *assets = (render_assets){0};
}
