/* Sequences of API calls on a small scene, with an allocator that may fail and must get everything back. */
#include "api/host.h"
#include "fuzzer.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CALLS = 200
};

void promise(bool kept, const char *text, const char *file, int line) {
    if (!kept) {
        fprintf(stderr, "%s:%d: %s\n", file, line, text);
        abort();
    }
}

static void *allocate(void *user, size_t bytes) {
    host *h = user;
    PROMISE(bytes > 0);
    if (h->fail_after == 1) {
        h->fail_after = h->keep_failing;
        return NULL;
    }
    h->fail_after -= h->fail_after > 0;
    h->bytes_held += bytes;
    return malloc(bytes);
}

static void release(void *user, void *block, size_t bytes) {
    host *h = user;
    PROMISE(block && bytes <= h->bytes_held);
    h->bytes_held -= bytes;
    free(block);
}

/* Something to snap to from the first byte on: a row of steps, in view, with the magnet on. */
static void furnish(host *h) {
    static const uint8_t voxels[] = {1, 1, 1, 0};
    detent_mesh_desc mesh =
        DETENT_DESC(detent_mesh_desc, .topology = DETENT_VOXELS, .voxels = voxels, .counts = {2, 2, 1});
    PROMISE(detent_mesh_add(h->scene, &mesh, &h->meshes[0]) == DETENT_OK);
    for (int i = 0; i < 4; i++) {
        detent_transform transform = detent_transform_identity();
        transform.translation = (detent_vec3){2.5 * i - 5, -1, -i};
        detent_object_desc desc =
            DETENT_DESC(detent_object_desc, .mesh = h->meshes[0], .transform = &transform);
        PROMISE(detent_object_add(h->scene, &desc, &h->objects[i]) == DETENT_OK);
    }
    detent_camera camera = DETENT_DESC(detent_camera, .eye = {1, 2, 5}, .width = 400, .height = 300);
    PROMISE(detent_view_from_camera(&camera, &h->view) == DETENT_OK);
    detent_settings_set_elements(detent_context_settings(h->context),
                                 DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_EDGE | DETENT_ELEMENT_FACE |
                                     DETENT_ELEMENT_GRID);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    host h = {.bytes = data, .bytes_left = size, .view = DETENT_INIT(detent_view)};
    detent_allocator allocator = {allocate, release, &h};
    PROMISE(detent_scene_create(&DETENT_DESC(detent_scene_desc, .allocator = &allocator), &h.scene) ==
            DETENT_OK);
    PROMISE(detent_scratch_create(&allocator, &h.scratch) == DETENT_OK);
    PROMISE(detent_overlay_create(&allocator, &h.overlay) == DETENT_OK);
    detent_context_desc desc =
        DETENT_DESC(detent_context_desc, .scene = h.scene, .preset = DETENT_PRESET_LAYOUT);
    PROMISE(detent_context_create(&desc, &h.context) == DETENT_OK);
    furnish(&h);

    for (int calls = 0; h.bytes_left && calls < MOST_CALLS; calls++) {
        unsigned call = take(&h, scene_call_count + gesture_call_count);
        (call < scene_call_count ? scene_calls[call] : gesture_calls[call - scene_call_count])(&h);
    }

    detent_context_destroy(h.context);
    detent_overlay_destroy(h.overlay);
    detent_scratch_destroy(h.scratch);
    detent_scene_destroy(h.scene);
    PROMISE(h.bytes_held == 0);
    return 0;
}
