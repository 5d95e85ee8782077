/* Textures of other formats as glTF's images, stored inside the file. */
#include "import/importer.h"

#include "base/capacity.h"
#include "base/file.h"
#include "base/points.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA,
    CHANNELS
};
enum {
    GREY_TOLERANCE = 8, /* For JPEG's noise. */
    NEARLY_CLEAR = 32,
    NEARLY_SOLID = 224
};

/* From black to white in a height map, as a part of its width. The formats give it no unit. */
#define BUMP_HEIGHT 0.01

/* A file as it was read, and once it is decoded, its RGBA. */
typedef struct picture {
    uint8_t *bytes, *pixels;
    size_t size;
    int width, height;
} picture;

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

static bool warn(const importer *in, const char *name, const char *cause) {
    gltf_warn(in->file, "%s: the texture %s %s", path_name(in->file->path), name, cause);
    return false;
}

static bool read_picture(const importer *in, const char *name, picture *p) {
    const struct aiTexture *inside = embedded_texture(in->scene, name);
    if (inside) {
        p->size = inside->mWidth;
        p->bytes = list_new(p->size, 1);
        return p->bytes && memcpy(p->bytes, inside->pcData, p->size);
    }
    document_error unused;
    char *path = import_locate(in->file, name);
    p->bytes = path ? file_read(path, LIMIT_FILE_BYTES, &p->size, &unused) : NULL;
    free(path);
    return p->bytes || warn(in, name, "is missing");
}

static bool decode(const importer *in, const char *name, picture *p) {
    if (!p->pixels && p->size < INT32_MAX)
        p->pixels = stbi_load_from_memory(p->bytes, (int)p->size, &p->width, &p->height, NULL, CHANNELS);
    return p->pixels || warn(in, name, "cannot be read");
}

/* False, and no warning, for "". */
static bool load(const importer *in, const char *name, picture *p) {
    return *name && read_picture(in, name, p) && decode(in, name, p);
}

static void free_picture(picture *p) {
    free(p->bytes);
    free(p->pixels); /* stb_image allocates with malloc. */
}

static size_t pixel_count(const picture *p) {
    return (size_t)p->width * (size_t)p->height;
}

/* White, and as large as the larger of the two. */
static bool make_canvas(const picture *a, const picture *b, picture *canvas) {
    canvas->width = a->width > b->width ? a->width : b->width;
    canvas->height = a->height > b->height ? a->height : b->height;
    canvas->pixels = pixel_count(canvas) ? list_new(pixel_count(canvas), CHANNELS) : NULL;
    return canvas->pixels && memset(canvas->pixels, UINT8_MAX, pixel_count(canvas) * CHANNELS);
}

/* Stretched to fit. Does nothing if `from` was not decoded. */
static void copy_channel(const picture *from, size_t channel, const picture *to, size_t into) {
    size_t width = (size_t)to->width, height = (size_t)to->height;
    for (size_t y = 0; from->pixels && y < height; y++) {
        const uint8_t *row =
            from->pixels + y * (size_t)from->height / height * (size_t)from->width * CHANNELS;
        for (size_t x = 0; x < width; x++)
            to->pixels[(y * width + x) * CHANNELS + into] =
                row[x * (size_t)from->width / width * CHANNELS + channel];
    }
}

static size_t count_between(const picture *p, size_t channel, int low, int high) {
    size_t count = 0;
    for (size_t i = 0; i < pixel_count(p); i++)
        count += p->pixels[i * CHANNELS + channel] >= low && p->pixels[i * CHANNELS + channel] <= high;
    return count;
}

static size_t store_bytes(const importer *in, const char *name, const uint8_t *bytes, size_t size) {
    char *stem = path_stem(path_name_any(name));
    size_t index = gltf_embed_image(in->file, gltf_named_item(stem), bytes, size);
    free(stem);
    return index;
}

static size_t store_pixels(const importer *in, const char *name, const picture *p) {
    char *png = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&png, &size);
    bool ok = stream && stbi_write_png_to_func(collect, stream, p->width, p->height, CHANNELS, p->pixels, 0);
    ok = stream && fclose(stream) == 0 && ok;
    size_t index = ok ? store_bytes(in, name, (const uint8_t *)png, size) : NO_INDEX;
    free(png);
    return index;
}

/* glTF takes only PNG and JPEG, where older formats often bring TGA or BMP. */
static size_t store(const importer *in, const char *name, picture *p) {
    const char *type = gltf_image_type(p->bytes, p->size);
    if (type && (strcmp(type, "image/png") == 0 || strcmp(type, "image/jpeg") == 0))
        return store_bytes(in, name, p->bytes, p->size);
    return decode(in, name, p) ? store_pixels(in, name, p) : NO_INDEX;
}

/* Each of these puts the index under "image" of `result`. */
typedef void recipe(const importer *in, const char *first, const char *second, json_t *result);

static void make_plain(const importer *in, const char *name, const char *unused, json_t *result) {
    picture p = {0};
    (void)unused;
    if (read_picture(in, name, &p))
        json_put(result, "image", json_from_index(store(in, name, &p)));
    free_picture(&p);
}

static bool is_grey(const picture *p) {
    for (const uint8_t *pixel = p->pixels; pixel < p->pixels + pixel_count(p) * CHANNELS; pixel += CHANNELS)
        if (abs(pixel[RED] - pixel[GREEN]) > GREY_TOLERANCE ||
            abs(pixel[GREEN] - pixel[BLUE]) > GREY_TOLERANCE)
            return false;
    return true;
}

/* The map repeats. */
static double height_at(const picture *p, int x, int y) {
    size_t at =
        (size_t)((y + p->height) % p->height) * (size_t)p->width + (size_t)((x + p->width) % p->width);
    return p->pixels[at * CHANNELS + GREEN] * (BUMP_HEIGHT * p->width / UINT8_MAX);
}

/* Green is up in the image, and rows run down. */
static void derive_normals(const picture *heights, const picture *normals) {
    uint8_t *pixel = normals->pixels;
    for (int y = 0; y < heights->height; y++)
        for (int x = 0; x < heights->width; x++, pixel += CHANNELS) {
            detent_vec3 n =
                vec_unit((detent_vec3){height_at(heights, x - 1, y) - height_at(heights, x + 1, y),
                                       height_at(heights, x, y + 1) - height_at(heights, x, y - 1), 2});
            pixel[RED] = (uint8_t)lround(127.5 * (n.x + 1));
            pixel[GREEN] = (uint8_t)lround(127.5 * (n.y + 1));
            pixel[BLUE] = (uint8_t)lround(127.5 * (n.z + 1));
        }
}

static void make_normals(const importer *in, const char *name, const char *unused, json_t *result) {
    picture p = {0}, normals = {0};
    (void)unused;
    if (load(in, name, &p) && !is_grey(&p)) {
        json_put(result, "image", json_from_index(store(in, name, &p)));
    } else if (make_canvas(&p, &p, &normals)) {
        derive_normals(&p, &normals);
        json_put(result, "image", json_from_index(store_pixels(in, name, &normals)));
    }
    free_picture(&p);
    free_picture(&normals);
}

static size_t join_opacity(const importer *in, const char *color, const char *opacity, const picture *mask,
                           size_t channel) {
    picture base = {0}, joined = {0};
    size_t index = NO_INDEX;
    const char *name = load(in, color, &base) ? color : opacity;
    if (make_canvas(&base, mask, &joined)) {
        for (size_t c = RED; c <= BLUE; c++)
            copy_channel(&base, c, &joined, c);
        copy_channel(mask, channel, &joined, ALPHA);
        index = store_pixels(in, name, &joined);
    }
    free_picture(&base);
    free_picture(&joined);
    return index;
}

/* The opacity is a file's alpha, or its grey if it has none. Exporters name a colour map for both even if it
 * is all opaque. Where few pixels are half clear, it is a cut-out, which needs no sorting to draw. */
static void make_with_opacity(const importer *in, const char *color, const char *opacity, json_t *result) {
    picture mask = {0};
    bool same = strcmp(color, opacity) == 0, loaded = load(in, opacity, &mask);
    size_t channel = same || count_between(&mask, ALPHA, 0, UINT8_MAX - 1) ? ALPHA : GREEN;
    if (loaded && count_between(&mask, channel, 0, UINT8_MAX - 1)) {
        bool cut_out = count_between(&mask, channel, 0, NEARLY_CLEAR - 1) &&
                       count_between(&mask, channel, NEARLY_CLEAR, NEARLY_SOLID) <= pixel_count(&mask) / 10;
        json_put(result, "mode", json_string(cut_out ? "MASK" : "BLEND"));
        json_put(result, "image",
                 json_from_index(same ? store(in, color, &mask)
                                      : join_opacity(in, color, opacity, &mask, channel)));
    } else if (*color) {
        make_plain(in, color, "", result);
    }
    free_picture(&mask);
}

static void make_metal_roughness(const importer *in, const char *metal, const char *roughness,
                                 json_t *result) {
    picture metals = {0}, roughnesses = {0}, joined = {0};
    (void)load(in, metal, &metals);
    const char *name = load(in, roughness, &roughnesses) ? roughness : metal;
    /* Green and blue are the same in a grey map, and the right ones in a map that is already packed. */
    if (make_canvas(&metals, &roughnesses, &joined)) {
        copy_channel(&roughnesses, GREEN, &joined, GREEN);
        copy_channel(&metals, BLUE, &joined, BLUE);
        json_put(result, "image", json_from_index(store_pixels(in, name, &joined)));
    }
    free_picture(&metals);
    free_picture(&roughnesses);
    free_picture(&joined);
}

static const json_t *made_once(const importer *in, char kind, recipe *make, const char *first,
                               const char *second) {
    char key[2 * sizeof(struct aiString)];
    (void)snprintf(key, sizeof key, "%c%s\n%s", kind, first, second);
    json_t *result = json_object_get(in->images, key);
    if (!result && json_object_set_new_nocheck(in->images, key, json_object()) == 0) {
        result = json_object_get(in->images, key);
        make(in, first, second, result);
    }
    return result;
}

bool image_is_there(const importer *in, const char *name) {
    picture p = {0};
    bool there = *name && read_picture(in, name, &p) && p.size < INT32_MAX &&
                 (stbi_info_from_memory(p.bytes, (int)p.size, &p.width, &p.height, NULL) ||
                  warn(in, name, "cannot be read"));
    free_picture(&p);
    return there;
}

size_t image_plain(const importer *in, const char *name) {
    return json_get_index(made_once(in, 'p', make_plain, name, ""), "image");
}

size_t image_normals(const importer *in, const char *name) {
    return json_get_index(made_once(in, 'n', make_normals, name, ""), "image");
}

size_t image_with_opacity(const importer *in, const char *color, const char *opacity, const char **mode) {
    const json_t *result = made_once(in, 'o', make_with_opacity, color, opacity);
    *mode = json_string_value(json_object_get(result, "mode"));
    return json_get_index(result, "image");
}

size_t image_metal_roughness(const importer *in, const char *metal, const char *roughness) {
    return json_get_index(made_once(in, 'm', make_metal_roughness, metal, roughness), "image");
}
