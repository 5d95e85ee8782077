/* What the run does in its scene: random views, settings, queries and gestures. */
#include "run.h"

enum {
    VIEW_WIDTH = 800,
    VIEW_HEIGHT = 600
};

static detent_view random_view(test_random *random) {
    detent_camera camera = DETENT_DESC(detent_camera, .width = VIEW_WIDTH, .height = VIEW_HEIGHT);
    camera.eye = random_vec3(random, -18, 18);
    camera.eye.y = random_between(random, 1, 14);
    camera.target = random_vec3(random, -2, 2);
    camera.fov_y = random_between(random, 30, 70);
    if (random_below(random, 4) == 0)
        camera.ortho_height = random_between(random, 8, 30);
    detent_view view = DETENT_INIT(detent_view);
    MUST(detent_view_from_camera(&camera, &view));
    for (int plane = 0; plane < 2 && random_below(random, 5) == 0; plane++)
        for (int i = 0; i < 4; i++)
            view.clip_planes[plane][i] = random_between(random, i < 3 ? -1 : 0, 1);
    return view;
}

static detent_vec2 random_pixel(test_random *random) {
    double x = random_between(random, 0, VIEW_WIDTH);
    return (detent_vec2){x, random_between(random, 0, VIEW_HEIGHT)};
}

/* Goes by the library's own lists, so a new setting or element joins the run by itself. */
static void randomize_settings(detent_settings *settings, test_random *random) {
    detent_setting_info info = DETENT_INIT(detent_setting_info);
    for (size_t i = 0; detent_setting_at(i, &info) == DETENT_OK; i++) {
        if (random_below(random, 3))
            continue;
        if (info.type == DETENT_SETTING_BOOL)
            MUST(detent_settings_set_bool(settings, info.name, random_below(random, 2)));
        if (info.type == DETENT_SETTING_CHOICE)
            MUST(detent_settings_set_choice(settings, info.name,
                                            info.choices[random_below(random, info.choice_count)]));
    }
    uint32_t elements = 0;
    for (size_t i = 0; detent_element_at(i); i++)
        elements |= random_below(random, 5) ? 0 : (uint32_t)detent_element_at(i);
    MUST(detent_settings_set_elements(settings, elements));
    MUST(detent_settings_set_bool(settings, "enabled", true));
}

static void digest_candidate(void *sum, const detent_hit *hit, detent_verdict verdict) {
    digest_hit(sum, hit);
    digest_word(sum, (uint64_t)verdict);
}

static void probe(const world *level, detent_scratch *scratch, test_random *random, digest *sum) {
    detent_settings *settings;
    MUST(detent_settings_create(NULL, &settings));
    randomize_settings(settings, random);
    detent_view view = random_view(random);
    detent_probe_desc desc = DETENT_DESC(detent_probe_desc, .view = &view, .settings = settings);
    desc.aim = random_pixel(random);
    desc.base = random_vec3(random, -4, 4);
    detent_hit hit = DETENT_INIT(detent_hit);
    MUST(detent_settings_set_number(settings, "search_budget", level->search_budget));
    do
        MUST(detent_probe(level->scene, scratch, &desc, &hit));
    while (hit.provisional);
    digest_hit(sum, &hit);
    if (random_below(random, 16) == 0)
        MUST(detent_probe_explain(level->scene, scratch, &desc, digest_candidate, sum));
    detent_settings_destroy(settings);
}

static void cast_and_pick(const world *level, detent_scratch *scratch, test_random *random, digest *sum) {
    detent_view view = random_view(random);
    detent_vec2 pointer = random_pixel(random);
    detent_ray ray;
    detent_ray_hit surface = DETENT_INIT(detent_ray_hit);
    MUST(detent_view_ray(&view, pointer, &ray));
    MUST(detent_ray_closest(level->scene, scratch, &ray, NULL, &surface));
    digest_vec3(sum, surface.point);
    digest_vec3(sum, surface.normal);
    digest_word(sum, surface.host_id << 32 | surface.primitive);
    if (!surface.object.id)
        return;
    detent_pick_desc pick =
        DETENT_DESC(detent_pick_desc, .view = &view, .object = surface.object, .pointer = pointer);
    detent_hit hit = DETENT_INIT(detent_hit);
    MUST(detent_pick(level->scene, scratch, &pick, &hit));
    digest_hit(sum, &hit);
}

digest run_queries(const world *level, uint64_t seed) {
    test_random random = {seed};
    digest sum = {0, 0};
    detent_scratch *scratch;
    MUST(detent_scratch_create(NULL, &scratch));
    probe(level, scratch, &random, &sum);
    cast_and_pick(level, scratch, &random, &sum);
    detent_scratch_destroy(scratch);
    return sum;
}

static void digest_drag(const detent_context *context, digest *sum) {
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    detent_pose pose = DETENT_INIT(detent_pose);
    MUST(detent_drag_get_status(context, &status));
    sum->elements |= (uint32_t)status.element;
    digest_vec3(sum, status.base);
    digest_number(sum, status.angle);
    for (size_t i = 0; i < detent_drag_pose_count(context); i++) {
        MUST(detent_drag_pose(context, i, &pose));
        digest_transform(sum, &pose.after);
    }
}

static detent_operation begin_drag(const world *level, detent_context *context, test_random *random) {
    static const detent_operation operations[] = {DETENT_MOVE,  DETENT_MOVE,  DETENT_MOVE, DETENT_ROTATE,
                                                  DETENT_SCALE, DETENT_PLACE, DETENT_DROP};
    detent_view view = random_view(random);
    detent_drag_desc desc = DETENT_DESC(detent_drag_desc, .view = &view);
    desc.operation = operations[random_below(random, sizeof operations / sizeof *operations)];
    if (desc.operation < DETENT_PLACE) {
        desc.constraint = (detent_constraint)random_below(random, 7);
        desc.space = (detent_space)random_below(random, 2);
        desc.locked = random_below(random, 2);
    }
    desc.pointer = random_pixel(random);
    desc.objects = &level->objects[random_below(random, OBJECT_COUNT - 2)];
    desc.object_count = 1 + random_below(random, 2);
    MUST(detent_drag_begin(context, &desc));
    return desc.operation;
}

void run_gesture(world *level, test_random *random, digest *sum) {
    detent_context *context;
    MUST(detent_context_create(&DETENT_DESC(detent_context_desc, .scene = level->scene), &context));
    randomize_settings(detent_context_settings(context), random);
    /* A drop ignores the pointer, so each further update would only repeat it. */
    int steps = begin_drag(level, context, random) == DETENT_DROP ? 1 : 6;
    for (int step = 0; step < steps; step++) {
        detent_vec3 motion = random_vec3(random, -25, 25);
        MUST(detent_drag_update_by(context, (detent_vec2){motion.x, motion.y}));
        if (random_below(random, 8) == 0)
            MUST(detent_key_press(context, (detent_chord){(uint32_t) "xyz\t"[random_below(random, 4)], 0},
                                  NULL));
        for (int i = 0; i < 4; i++) {
            detent_probe_desc near_by = DETENT_DESC(detent_probe_desc, .aim = random_pixel(random));
            MUST(detent_track_acquire(context, &near_by, NULL));
        }
        MUST(detent_drag_apply(context));
        digest_drag(context, sum);
    }
    MUST(detent_drag_commit(context, NULL));
    detent_context_destroy(context);
}
