/* Views, settings, grids, keys and drags. Whatever they are given, what comes back is finite. */
#include "host.h"

#include <string.h>

static void set_view(host *h) {
    detent_camera camera = DETENT_DESC(detent_camera, .width = 400, .height = 300, .eye = take_vec3(h));
    camera.target = take_vec3(h);
    camera.ortho_height = take(h, 2) ? take_number(h) : 0;
    camera.ui_scale = take(h, 4) ? 0 : take_number(h);
    detent_view_from_camera(&camera, &h->view);
    unsigned oddity = take(h, 8);
    for (unsigned planes = oddity == 6 ? 1 + take(h, 3) : 0; planes > 0; planes--) {
        double *plane = h->view.clip_planes[take(h, DETENT_MAX_CLIP_PLANES)];
        for (int i = 0; i < 4; i++)
            plane[i] = take_number(h);
    }
    if (oddity == 7) {
        unsigned place = take(h, 16);
        h->view.projection.m[place] = take_number(h);
        h->view.depth = (detent_depth)take(h, 3);
    }
}

static void change_setting(host *h) {
    detent_settings *settings = detent_context_settings(h->context);
    detent_setting_info info = DETENT_INIT(detent_setting_info);
    detent_setting_at(take(h, (unsigned)detent_setting_count()), &info);
    if (info.type == DETENT_SETTING_BOOL)
        detent_settings_set_bool(settings, info.name, take(h, 2));
    else if (info.type == DETENT_SETTING_CHOICE)
        detent_settings_set_choice(settings, info.name, info.choices[take(h, (unsigned)info.choice_count)]);
    else
        detent_settings_set_number(settings, info.name, take_number(h));
}

static void set_elements(host *h) {
    uint32_t low = take(h, 256);
    detent_settings_set_elements(detent_context_settings(h->context), low | take(h, 32) << 8);
}

static void change_grid(host *h) {
    static detent_grid_line lines[64];
    detent_grid *grid = &h->grids[take(h, 2)];
    detent_grid_desc desc = DETENT_DESC(detent_grid_desc, .spacing = take_vec3(h));
    desc.transform = take_transform(h);
    size_t count = 0;
    if (detent_grid_lines(&desc, &h->view, lines, 64, &count) == DETENT_OK && count)
        PROMISE(all_finite(lines[count - 1].ends, sizeof lines->ends));
    if (take(h, 4) == 3)
        detent_grid_remove(h->context, *grid);
    else if (detent_grid_set(h->context, *grid, &desc) != DETENT_OK)
        detent_grid_add(h->context, &desc, grid);
    detent_grid_activate(h->context, *grid);
}

static void check_poses(host *h, bool restored) {
    detent_pose pose = DETENT_INIT(detent_pose);
    for (size_t i = 0; i < detent_drag_pose_count(h->context); i++) {
        PROMISE(detent_drag_pose(h->context, i, &pose) == DETENT_OK);
        PROMISE(all_finite(&pose.after, sizeof pose.after));
        if (restored)
            PROMISE(memcmp((const char *)&pose.after, (const char *)&pose.before, sizeof pose.after) == 0);
    }
}

static void check_overlay(const host *h) {
    const detent_shape *shapes = detent_overlay_shapes(h->overlay);
    for (size_t i = 0; i < detent_overlay_count(h->overlay); i++) {
        const float *point = shapes[i].points[0];
        PROMISE(point[0] >= 0 && point[0] <= 400 && point[1] >= 0 && point[1] <= 300);
        PROMISE(shapes[i].kind != DETENT_SHAPE_TEXT || strlen(shapes[i].text) < 1000);
    }
}

static detent_drag_desc take_drag(host *h) {
    detent_drag_desc desc = DETENT_DESC(detent_drag_desc, .view = &h->view, .pointer = take_pixel(h));
    desc.operation = (detent_operation)take(h, 6);
    desc.constraint = (detent_constraint)take(h, 7);
    desc.space = (detent_space)take(h, 2);
    desc.alignment = (detent_alignment)take(h, 4);
    desc.locked = take(h, 2);
    desc.objects = &h->objects[take(h, SLOTS - 2)];
    desc.object_count = 1 + take(h, 3);
    return desc;
}

static void begin(host *h) {
    detent_drag_desc desc = take_drag(h);
    detent_filter filter = take_filter(h);
    desc.filter = &filter;
    detent_drag_begin(h->context, &desc);
    check_poses(h, false);
}

static void begin_on_own_things(host *h) {
    detent_drag_desc desc = take_drag(h);
    detent_transform pose = take_transform(h);
    detent_mat4 parent = take_matrix(h);
    detent_drag_item item =
        DETENT_DESC(detent_drag_item, .object = *desc.objects, .transform = &pose, .parent = &parent);
    desc.object_count = 0;
    desc.items = &item;
    desc.item_count = take(h, 2);
    desc.point = desc.item_count ? NULL : &pose.translation;
    desc.frame = take(h, 2) ? &pose.rotation : NULL;
    detent_drag_begin(h->context, &desc);
    check_poses(h, false);
}

static void use_gizmo(host *h) {
    detent_drag_desc desc = take_drag(h);
    detent_gizmo gizmo = DETENT_DESC(detent_gizmo, .drag = &desc);
    if (take(h, 2))
        detent_gizmo_press(h->context, &gizmo, NULL);
    if (detent_overlay_gizmo(h->overlay, h->context, &gizmo) == DETENT_OK)
        check_overlay(h);
}

static detent_widget take_widget(host *h) {
    detent_widget widget = DETENT_DESC(detent_widget, .parent = take(h, 4), .offset = take_pixel(h));
    widget.extent = take_pixel(h);
    widget.rotation = 30 * take_number(h);
    widget.stretch_x = take(h, 4) == 3;
    return widget;
}

static void use_widgets(host *h) {
    static const size_t selection[] = {1, 0};
    detent_widget widgets[3];
    for (int i = 0; i < 3; i++)
        widgets[i] = take_widget(h);
    detent_canvas canvas =
        DETENT_DESC(detent_canvas, .widgets = widgets, .widget_count = 3, .selection = selection,
                    .extent = {400, 300}, .width = 400, .height = 300, .zoom = take_number(h));
    canvas.selection_count = take(h, 3);
    canvas.pointer = take_pixel(h);
    detent_grip grip = (detent_grip)take(h, 65);
    if (take(h, 2))
        detent_widget_hover(&canvas, &grip, NULL);
    detent_widget_begin(h->context, &canvas, grip, take(h, 2));
    if (detent_overlay_canvas(h->overlay, h->context, &canvas) == DETENT_OK)
        check_overlay(h);
}

static void update(host *h) {
    detent_drag_update(h->context, take_pixel(h));
    check_poses(h, false);
    detent_widget widget = DETENT_INIT(detent_widget);
    if (detent_widget_proposal(h->context, 0, &widget) == DETENT_OK)
        PROMISE(all_finite(&widget.offset, sizeof widget.offset) &&
                all_finite(&widget.extent, sizeof widget.extent));
    if (take(h, 2))
        detent_drag_apply(h->context);
}

static void press_key(host *h) {
    static const char keys[] = "xyzmb\t\b-.,0159";
    unsigned which = take(h, sizeof keys), held = take(h, 32);
    detent_chord chord = {keys[which] ? (uint32_t)keys[which] : DETENT_KEY_END, held & 5};
    detent_context_hold(h->context, held & 8, held & 16);
    detent_key_press(h->context, chord, NULL);
    check_poses(h, false);
}

static void offer(host *h) {
    detent_offer *candidate = &h->offers[take(h, 2)];
    candidate->element = detent_element_at(take(h, 14));
    candidate->point = take_vec3(h);
    candidate->other = take_vec3(h);
    detent_drag_offer(h->context, h->offers, 2);
    detent_drag_ignore(h->context, take_object(h));
}

static void stroke(host *h) {
    if (take(h, 2))
        detent_stroke_begin(h->context, take_number(h));
    detent_pose pose = DETENT_INIT(detent_pose);
    bool due = true;
    for (int i = 0; i < 8 && due && detent_stroke_next(h->context, &pose, &due) == DETENT_OK; i++)
        PROMISE(all_finite(&pose.after, sizeof pose.after));
}

static void end(host *h) {
    if (take(h, 2))
        detent_drag_commit(h->context, NULL);
    else if (detent_drag_cancel(h->context) == DETENT_OK)
        check_poses(h, true);
    PROMISE(!detent_context_busy(h->context));
    detent_drag_apply(h->context);
}

static void run_short_of_memory(host *h) {
    h->fail_after = take(h, 8);
    h->keep_failing = take(h, 2);
}

const host_call gesture_calls[] = {set_view,     change_setting,
                                   set_elements, change_grid,
                                   begin,        begin_on_own_things,
                                   use_gizmo,    use_widgets,
                                   update,       update,
                                   update,       press_key,
                                   offer,        stroke,
                                   end,          run_short_of_memory};
const unsigned gesture_call_count = sizeof gesture_calls / sizeof *gesture_calls;
