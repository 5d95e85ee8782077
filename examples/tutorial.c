/* The host that docs/tutorial.md builds: two crates, a mouse, a gizmo, and an undo entry. */
#include <detent/detent.h>
#include <stdio.h>
#include <stdlib.h>

static void check(detent_result result) {
    if (result != DETENT_OK) {
        fprintf(stderr, "detent: %s\n", detent_result_message(result));
        exit(1);
    }
}

typedef struct host {
    detent_scene *scene;
    detent_object selected;
    detent_view view;
    detent_context *context;
    detent_button button;
    detent_overlay *overlay;
} host;

static void make_scene(host *h) {
    static const float corners[][3] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0},
                                       {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}};
    static const uint32_t sides[] = {0, 3, 2, 1, 4, 5, 6, 7, 0, 1, 5, 4, 2, 3, 7, 6, 1, 2, 6, 5, 0, 4, 7, 3};
    static const uint32_t sizes[] = {4, 4, 4, 4, 4, 4};
    detent_mesh_desc mesh =
        DETENT_DESC(detent_mesh_desc, .topology = DETENT_POLYGONS, .positions = corners, .vertex_count = 8,
                    .indices = sides, .index_count = 24, .polygon_sizes = sizes, .polygon_count = 6);
    detent_transform pose = detent_transform_identity();
    detent_object_desc crate = DETENT_DESC(detent_object_desc, .transform = &pose, .host_id = 1);
    check(detent_scene_create(NULL, &h->scene));
    check(detent_mesh_add(h->scene, &mesh, &crate.mesh));
    check(detent_object_add(h->scene, &crate, &h->selected));
    pose.translation.x = 3.25;
    crate.host_id = 2;
    check(detent_object_add(h->scene, &crate, NULL));
}

static void make_view(host *h) {
    detent_camera camera =
        DETENT_DESC(detent_camera, .eye = {0, 0, 9}, .ortho_height = 8, .width = 1000, .height = 800);
    h->view = DETENT_INIT(detent_view);
    check(detent_view_from_camera(&camera, &h->view));
}

static void make_context(host *h) {
    check(detent_context_create(&DETENT_DESC(detent_context_desc, .scene = h->scene), &h->context));
    detent_settings *settings = detent_context_settings(h->context);
    check(detent_settings_set_bool(settings, "enabled", true));
    check(detent_settings_set_elements(settings, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_INCREMENT));
    check(detent_settings_set_choice(settings, "base", "closest"));
    check(detent_overlay_create(NULL, &h->overlay));
    h->button = DETENT_INIT(detent_button);
}

static void commit(host *h) {
    bool changed;
    detent_pose pose = DETENT_INIT(detent_pose);
    check(detent_drag_commit(h->context, &changed));
    check(detent_drag_pose(h->context, 0, &pose));
    if (changed) {
        printf("undo entry: x from %g to %g\n", pose.before.translation.x, pose.after.translation.x);
    }
}

static void draw(host *h, const detent_gizmo *gizmo) {
    check(detent_overlay_gizmo(h->overlay, h->context, gizmo));
    const detent_shape *shapes = detent_overlay_shapes(h->overlay);
    for (size_t i = 0; i < detent_overlay_count(h->overlay); i++) {
        if (shapes[i].kind == DETENT_SHAPE_TEXT) {
            printf("readout: %s\n", shapes[i].text);
        }
    }
}

static void frame(host *h, detent_vec2 pointer, bool down) {
    detent_drag_desc drag = DETENT_DESC(detent_drag_desc, .view = &h->view, .pointer = pointer,
                                        .objects = &h->selected, .object_count = 1);
    detent_gizmo gizmo = DETENT_DESC(detent_gizmo, .handles = DETENT_HANDLES_MOVE, .drag = &drag);
    detent_button_event event;
    check(detent_button_feed(&h->button, h->context, down, pointer, &event));
    if (event == DETENT_BUTTON_DRAG) {
        drag.pointer = h->button.pressed_at;
        check(detent_gizmo_press(h->context, &gizmo, NULL));
    }
    if (detent_context_busy(h->context)) {
        check(detent_drag_update(h->context, pointer));
        check(detent_drag_apply(h->context));
    }
    if (event == DETENT_BUTTON_COMMIT) {
        commit(h);
    }
    draw(h, &gizmo);
}

int main(void) {
    host h;
    make_scene(&h);
    make_view(&h);
    make_context(&h);

    frame(&h, (detent_vec2){560, 400}, true);  /* Press on the X arrow. */
    frame(&h, (detent_vec2){680, 400}, true);  /* Drag into the open. */
    frame(&h, (detent_vec2){820, 305}, true);  /* Point near a corner of the other crate. */
    frame(&h, (detent_vec2){820, 305}, false); /* Let go. */

    detent_overlay_destroy(h.overlay);
    detent_context_destroy(h.context);
    detent_scene_destroy(h.scene);
    return 0;
}
