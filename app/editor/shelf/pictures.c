#include "shelf/pictures.h"

#include "base/file.h"

#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEPT = 1024 /* 64 MiB */
};

static tile_picture *find(const pictures *p, const char *key) {
    for (size_t i = 0; i < p->kept.count; i++)
        if (strcmp(p->kept.items[i].key, key) == 0)
            return &p->kept.items[i];
    return NULL;
}

static void drop(pictures *p, tile_picture *dropped) {
    glDeleteTextures(1, &dropped->texture);
    free(dropped->key);
    free(dropped->fault);
    *dropped = p->kept.items[--p->kept.count];
}

static void drop_oldest(pictures *p) {
    tile_picture *oldest = p->kept.items;
    for (size_t i = 1; i < p->kept.count; i++)
        if (p->kept.items[i].seen < oldest->seen)
            oldest = &p->kept.items[i];
    if (oldest->seen < p->round)
        drop(p, oldest);
}

const tile_picture *pictures_want(pictures *p, const char *key) {
    tile_picture *found = find(p, key);
    if (!found) {
        if (p->kept.count >= MOST_KEPT)
            drop_oldest(p);
        tile_picture fresh = {.key = strdup(key), .stamp = file_stamp(key)};
        if (!fresh.key || !LIST_PUSH(p->kept, fresh)) {
            free(fresh.key);
            return NULL;
        }
        found = &p->kept.items[p->kept.count - 1];
    }
    found->seen = p->round;
    return found;
}

void pictures_order(pictures *p) {
    const char *lacking[MOST_KEPT];
    size_t count = 0;
    for (size_t i = 0; i < p->kept.count && count < MOST_KEPT; i++)
        if (p->kept.items[i].seen == p->round && !p->kept.items[i].taken)
            lacking[count++] = p->kept.items[i].key;
    if (p->studio && (count || p->pending))
        studio_order(p->studio, lacking, count);
    p->pending = p->studio ? count : 0;
    p->round++;
}

static GLuint upload(const unsigned char *pixels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, STUDIO_PICTURE_SIZE, STUDIO_PICTURE_SIZE, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}

bool pictures_collect(pictures *p) {
    bool any = false;
    for (studio_picture finished; p->studio && studio_collect(p->studio, &finished); any = true) {
        tile_picture *wanted = find(p, finished.key);
        if (wanted && !wanted->taken) {
            wanted->taken = true;
            wanted->texture = finished.pixels ? upload(finished.pixels) : 0;
            wanted->fault = finished.error.text[0] ? strdup(finished.error.text) : NULL;
        }
        free(finished.key);
        free(finished.pixels);
    }
    return any;
}

void pictures_drop_stale(pictures *p) {
    for (size_t i = p->kept.count; i--;)
        if (p->kept.items[i].fault || p->kept.items[i].stamp != file_stamp(p->kept.items[i].key))
            drop(p, &p->kept.items[i]);
}

void pictures_free(pictures *p) {
    studio_close(p->studio);
    while (p->kept.count)
        drop(p, p->kept.items);
    free(p->kept.items);
    *p = (pictures){0};
}
