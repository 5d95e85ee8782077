/* Grey tiling textures; vertex colours tint them. */
#include "sample/model.h"

#include <stb/stb_image_write.h>
#include <stb/stb_perlin.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXTURE_SIZE = 128
};

/* Rows of blocks, with joints between them. */
typedef struct masonry {
    int width, height;    /* Of a block, in pixels. */
    int stagger;          /* How far every other row is shifted. */
    int grain_x, grain_y; /* Cells of noise across the texture: powers of two. */
    double joint, variety;
} masonry;

static const masonry patterns[] = {[SAMPLE_BRICKS] = {64, 32, 32, 16, 16, 0.62, 0.2},
                                   [SAMPLE_FLAGSTONES] = {64, 64, 0, 8, 8, 0.68, 0.07},
                                   [SAMPLE_PLANKS] = {128, 16, 64, 2, 64, 0.55, 0.2}};

static double brightness(const masonry *m, int x, int y) {
    int row = y / m->height, along = (x + row % 2 * m->stagger) % TEXTURE_SIZE;
    int u = along % m->width, v = y % m->height;
    float grain = stb_perlin_noise3((float)(x * m->grain_x) / TEXTURE_SIZE,
                                    (float)(y * m->grain_y) / TEXTURE_SIZE, 0.5F, m->grain_x, m->grain_y, 0);
    double block =
        0.96 - m->variety * sample_random((uint32_t)row, (uint32_t)(along / m->width)) + 0.06 * grain;
    if (u == 0 || v == 0 || u == m->width - 1 || v == m->height - 1)
        return m->joint;
    return block * (v == 1 || u == 1 ? 1.05 : v == m->height - 2 || u == m->width - 2 ? 0.92 : 1);
}

/* Planks behind a darker frame and a diagonal brace, which shade them. */
static double crate_brightness(int x, int y) {
    enum {
        BEAM = 16,
        BRACE = 11,
        MIDDLE = TEXTURE_SIZE / 2
    };
    int across = x < MIDDLE ? x : TEXTURE_SIZE - 1 - x, down = y < MIDDLE ? y : TEXTURE_SIZE - 1 - y;
    int past_frame = (across < down ? across : down) - BEAM, past_brace = abs(x - y) - BRACE;
    double planks = brightness(&patterns[SAMPLE_PLANKS], x / 3 + 8, y);
    if (past_frame < 0)
        return past_frame == -1 || across == down ? 0.52 : 0.72;
    if (past_brace < 0)
        return past_brace == -1 ? 0.56 : 0.78;
    return planks * fmin(0.7 + 0.06 * fmin(past_frame, past_brace), 1);
}

typedef struct png_file {
    void *bytes;
    size_t size;
} png_file;

/* stb hands over the whole file in one call. */
static void keep_png(void *user, void *bytes, int size) {
    png_file *file = user;
    file->size = (size_t)size;
    file->bytes = malloc(file->size);
    if (file->bytes)
        memcpy(file->bytes, bytes, file->size);
}

void *sample_texture_png(sample_texture texture, size_t *size) {
    unsigned char pixels[TEXTURE_SIZE][TEXTURE_SIZE];
    for (int y = 0; y < TEXTURE_SIZE; y++)
        for (int x = 0; x < TEXTURE_SIZE; x++)
            pixels[y][x] =
                (unsigned char)(255 * fmin(texture == SAMPLE_CRATE ? crate_brightness(x, y)
                                                                   : brightness(&patterns[texture], x, y),
                                           1));
    png_file file = {0};
    stbi_write_png_to_func(keep_png, &file, TEXTURE_SIZE, TEXTURE_SIZE, 1, pixels, 0);
    *size = file.size;
    return file.bytes;
}
