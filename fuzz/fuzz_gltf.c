/* glTF and GLB: whatever opens is drawn, edited and saved, and what was saved must open again. */
#define _XOPEN_SOURCE 700

#include "fuzzer.h"

#include "document/draw.h"
#include "document/edit.h"
#include "document/pieces.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A few bytes may rightly claim many rows of zeros; working through them finds nothing more. */
enum {
    MOST_NODES = 200
};

static char folder[64], saved[80];

static void remove_folder(void) {
    (void)remove(saved);
    (void)rmdir(folder);
}

static void draw(void *user, const document_drawable *drawable) {
    const document *doc = user;
    for (size_t i = 0; i < document_primitive_count(doc, drawable->mesh); i++) {
        document_primitive part;
        if (!document_primitive_read(doc, drawable->mesh, i, &part))
            abort();
        for (size_t k = 0; k < part.index_count; k++)
            if (part.indices[k] >= part.vertex_count)
                abort();
        size_t size;
        free(document_image_read(doc, document_material_at(doc, part.material).image, &size));
        document_primitive_free(&part);
    }
}

static void edit(document *doc, size_t choice) {
    document_node first = document_next(doc, 0, 0), second = document_next(doc, first, 0);
    document_face *face = document_face_create(doc, choice & 1 ? first : second, 0);
    if (face)
        (void)document_extrude(doc, face, face->normal);
    document_face_destroy(face);
    detent_transform pose = {{1, 2, 3}, {0, 0.6, 0, 0.8}, {2, choice & 16 ? -1 : 2, 2}};
    (void)document_set_transform(doc, choice & 32 ? first : document_next(doc, second, 0), &pose);
    (void)document_duplicate(doc, second);
    char *copied =
        document_excerpt_text(doc, &(document_excerpt){&first, 1, detent_mat4_from_transform(pose)});
    (void)document_add_excerpt(doc, copied);
    free(copied);
    (void)(choice & 2 ? document_delete(doc, second) : document_reparent(doc, second, 0));
}

static void save_and_reopen(document *doc, size_t choice) {
    document_error error;
    if (!document_save(doc, saved))
        return;
    document *again = document_open(saved, NULL, &error);
    if (!again) {
        (void)fprintf(stderr, "a saved scene does not open: %s\n", error.text);
        abort();
    }
    if (choice & 4)
        (void)document_add_model(again, 0, NULL, saved, NULL);
    document_destroy(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!*folder) {
        /* In memory where possible, since every save waits for the disk. */
        (void)snprintf(folder, sizeof folder, "%s/detent-fuzz-XXXXXX",
                       access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp");
        if (!mkdtemp(folder) || atexit(remove_folder) != 0)
            abort();
    }
    (void)snprintf(saved, sizeof saved, "%s/saved.%s", folder, size & 8 ? "glb" : "gltf");
    document_error error;
    document *doc = document_open_bytes(data, size, saved, &error);
    if (doc && !document_object(doc, MOST_NODES).id) {
        document_each_drawable(doc, 0, draw, doc);
        edit(doc, size);
        save_and_reopen(doc, size);
        document_rollback(doc);
        (void)remove(saved);
    }
    document_destroy(doc);
    return 0;
}
