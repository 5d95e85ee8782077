#include "snap/settings.h"

#include "base/math.h"
#include "base/memory.h"
#include "base/sized.h"

#define DT_LARGEST_LENGTH 1e9

typedef struct dt_setting {
    const char *name;
    detent_setting_type type;
    size_t offset;
    const char *group, *label, *help;
    const char *unit;
    double min, max;
    const char *const *choices;
    size_t choice_count;
    uint32_t bit; /* For a boolean that is a view of one element. */
} dt_setting;

#define DT_FIELD(field, kind, heading, words, sentence) \
    .name = #field, .type = (kind), .offset = offsetof(detent_settings, field), .group = (heading), \
    .label = (words), .help = (sentence)
#define DT_BOOL(field, heading, words, sentence) \
    { DT_FIELD(field, DETENT_SETTING_BOOL, heading, words, sentence) }
#define DT_NUMBER(field, heading, words, sentence, measure, low, high) \
    { \
        DT_FIELD(field, DETENT_SETTING_NUMBER, heading, words, sentence), .unit = (measure), .min = (low), \
                                                                          .max = (high) \
    }
#define DT_CHOICE(field, heading, words, sentence, names) \
    { \
        DT_FIELD(field, DETENT_SETTING_CHOICE, heading, words, sentence), .choices = (names), \
                                                                          .choice_count = DT_COUNT(names) \
    }
#define DT_ELEMENT_VIEW(key, words, sentence, element) \
    { \
        .name = (key), .type = DETENT_SETTING_BOOL, .group = "Toolbar", .label = (words), \
        .help = (sentence), .bit = (element) \
    }

static const char *const base_names[] = {"origin",  "center",  "active", "pointer",
                                         "closest", "contact", "auto"};
static const char *const free_move_names[] = {"view", "grid_plane"};
static const char *const policy_names[] = {"preserve_plane_offset", "lattice", "surface_contact"};
static const char *const pivot_names[] = {"median", "active", "individual", "grid"};
static const char *const axis_names[] = {"x", "y", "z"};

static const dt_setting setting_table[] = {
    DT_BOOL(enabled, "Snap", "Magnet", "Snap while dragging. Holding Shift does the opposite."),
    {DT_FIELD(elements, DETENT_SETTING_ELEMENTS, "Snap", "Snap to", "What a position may land on.")},
    DT_CHOICE(base, "Snap", "Base", "Which part of the dragged thing lands on the target.", base_names),

    {DT_FIELD(move_step, DETENT_SETTING_VEC3, "Steps", "Move step",
              "The increment on each axis, and the ground grid's spacing. 0 turns it off."),
     .unit = "units", .max = DT_LARGEST_LENGTH},
    DT_NUMBER(rotate_step, "Steps", "Rotate step", "Turns round to this. 0 turns it off.", "degrees", 0, 360),
    DT_BOOL(absolute_angles, "Steps", "Absolute angles",
            "A turn ends on a multiple of the rotate step, instead of adding one."),
    DT_NUMBER(scale_step, "Steps", "Scale step", "Factors round to 1 plus steps of this. 0 turns it off.", "",
              0, 100),
    DT_NUMBER(widget_step, "Steps", "Widget step", "2D moves and sizes round to this. 0 turns it off.", "px",
              0, 4096),

    DT_NUMBER(radius, "Search", "Reach", "How far from the aim a target may be.", "px", 0, 1000),
    DT_NUMBER(stickiness, "Search", "Stickiness", "How much nearer a rival must be to take over a drag.",
              "px", 0, 1000),
    DT_BOOL(project_from_view, "Search", "Search on screen",
            "Look for targets on screen. Off: look in the world, around the base."),
    DT_BOOL(aim_from_base, "Search", "Aim from the base", "Search around the base instead of the pointer."),
    DT_BOOL(ignore_self, "Search", "Ignore self", "The dragged objects and their children are no targets."),
    DT_BOOL(occlusion, "Search", "Visible only", "Elements behind a surface do not answer."),
    DT_BOOL(flat_edges, "Search", "Flat edges", "Edges inside a flat region answer too."),
    DT_BOOL(whole_edges, "Search", "Whole edges", "A straight edge that is cut into pieces has one middle."),
    DT_NUMBER(search_budget, "Search", "Search budget",
              "About how long one update may spend on finding new centres. 0 is no limit.", "ms", 0, 10000),

    DT_NUMBER(fit_radius, "Fit", "Fit reach", "How far from the pointer fit may take the held point.", "px",
              1, 1000),
    DT_NUMBER(fit_angle, "Fit", "Fit angle", "How far fit may turn a piece to make it join.", "degrees", 0,
              180),

    DT_BOOL(align_to_target, "Surfaces", "Align to face", "Stand the thing up on the face that it lands on."),
    DT_NUMBER(slope_limit, "Surfaces", "Slope limit",
              "Nothing lands on a steeper face, unless it mounts on walls.", "degrees", 0, 180),
    DT_NUMBER(surface_offset, "Surfaces", "Surface offset", "Land this far above a face, along its normal.",
              "units", -DT_LARGEST_LENGTH, DT_LARGEST_LENGTH),
    DT_NUMBER(seat_tolerance, "Surfaces", "Seat tolerance",
              "Placement on the grid overlooks grooves and steps up to this share of the asset's size.", "",
              0, 1),
    DT_BOOL(project_individual, "Surfaces", "Project each object",
            "Each selected object finds its own surface, in a free move or a drop."),
    DT_BOOL(grid_on_surface, "Surfaces", "Grid on surfaces",
            "With the grid on, a point on a face is rounded without leaving that face."),
    DT_BOOL(align_to_grid, "Surfaces", "Align to grid",
            "A placed piece takes the grid's heading, and a new grid that of the object under it."),
    DT_BOOL(grid_plane_only, "Surfaces", "Grid plane only",
            "A placed piece lands on the active grid's plane, whatever is under the pointer."),

    DT_CHOICE(free_move, "Transform", "Free move",
              "An unconstrained move slides facing the viewer, or parallel to the active grid.",
              free_move_names),
    DT_BOOL(intersect, "Transform", "Intersect",
            "A constrained move meets an edge or face instead of projecting onto it."),
    DT_BOOL(slide_to_touch, "Transform", "Slide to touch",
            "A move along an axis stops where the mesh first touches what is in the way."),
    DT_BOOL(follow_view, "Transform", "Follow the view",
            "The selection stays under the pointer when the camera moves in a drag."),
    DT_BOOL(steered_view, "Transform", "Only the user moves the view",
            "The camera never follows the selection, so a drag takes over each of its moves at once."),
    DT_BOOL(typed_toward_pointer, "Transform", "Type toward the pointer",
            "A distance typed in a free move goes the way that the move was going, not along X."),
    DT_NUMBER(track_delay, "Transform", "Tracking delay",
              "How long the pointer rests on a point or edge to acquire it.", "s", 0, 10),
    DT_BOOL(rotate_scale_to_target, "Transform", "Rotate and scale to target",
            "Turn until the base points at the target, and scale until it reaches it."),
    DT_CHOICE(pivot, "Transform", "Pivot", "What a selection turns and scales about.", pivot_names),
    DT_CHOICE(grid_policy, "Transform", "Grid height in moves",
              "A moved point keeps its height above the grid, rounds it, or lies on the grid.", policy_names),
    DT_CHOICE(placement_policy, "Transform", "Grid height in placement",
              "A placed point keeps its height above the grid, rounds it, or lies on the grid.",
              policy_names),
    DT_CHOICE(up_axis, "Transform", "Up axis", "The world's up, and the local axis that alignment stands up.",
              axis_names),

    DT_NUMBER(precision_normal, "Pointer", "Speed", "Pointer speed in a cursor-locked transform.", "", 1e-4,
              100),
    DT_NUMBER(precision_ctrl, "Pointer", "Precise speed", "Pointer speed while Ctrl is held.", "", 1e-4, 100),

    DT_ELEMENT_VIEW("snap_position", "Snap position", "Move by whole steps.", DETENT_ELEMENT_INCREMENT),
    DT_ELEMENT_VIEW("absolute_grid", "Absolute grid", "Land on the active grid.", DETENT_ELEMENT_GRID),
    DT_ELEMENT_VIEW("snap_to_vertex", "Snap to vertex", "Land on vertices.", DETENT_ELEMENT_VERTEX),
    DT_ELEMENT_VIEW("snap_to_surface", "Snap to surface", "Land on faces.", DETENT_ELEMENT_FACE),
};

static detent_settings default_settings(void) {
    return (detent_settings){.elements = DETENT_ELEMENT_INCREMENT,
                             .grid_policy = DETENT_GRID_PRESERVE_PLANE_OFFSET,
                             .placement_policy = DETENT_GRID_SURFACE_CONTACT,
                             .up_axis = 1,
                             .move_step = {1, 1, 1},
                             .rotate_step = 15,
                             .scale_step = 0.1,
                             .widget_step = 8,
                             .radius = 16,
                             .stickiness = 3,
                             .fit_radius = 32,
                             .fit_angle = 30,
                             .track_delay = 0.5,
                             .slope_limit = 180,
                             .precision_normal = 1,
                             .precision_ctrl = 0.1,
                             .align_to_target = true,
                             .project_from_view = true,
                             .ignore_self = true,
                             .occlusion = true};
}

detent_settings detent__settings_preset(detent_preset preset) {
    detent_settings settings = default_settings();
    if (preset == DETENT_PRESET_LAYOUT || preset == DETENT_PRESET_FIT) {
        settings.enabled = true;
        settings.elements = DETENT_ELEMENT_GRID | DETENT_ELEMENT_INCREMENT;
        settings.base = DT_BASE_AUTO;
        settings.free_move = DT_FREE_MOVE_GRID_PLANE;
        settings.placement_policy = DETENT_GRID_PRESERVE_PLANE_OFFSET;
        settings.intersect = true;
        settings.seat_tolerance = 0.03;
        settings.align_to_target = false;
    }
    if (preset == DETENT_PRESET_FIT) {
        settings.elements = DETENT_ELEMENT_FIT;
    }
    return settings;
}

size_t detent_setting_count(void) {
    return DT_COUNT(setting_table);
}

detent_result detent_setting_at(size_t index, detent_setting_info *info) {
    DT_TRY(dt_check_sized(info));
    if (index >= DT_COUNT(setting_table)) {
        return DETENT_ERROR_INDEX;
    }
    const dt_setting *setting = &setting_table[index];
    detent_setting_info ours = {.type = setting->type,
                                .name = setting->name,
                                .label = setting->label,
                                .help = setting->help,
                                .group = setting->group,
                                .unit = setting->unit ? setting->unit : "",
                                .choices = setting->choices,
                                .choice_count = setting->choice_count,
                                .min = setting->min,
                                .max = setting->max,
                                .derived = setting->bit != 0};
    dt_write_sized(info, &ours, sizeof ours);
    return DETENT_OK;
}

static detent_result setting_named(const char *name, const dt_setting **setting) {
    if (!name) {
        return DETENT_ERROR_NULL;
    }
    for (size_t i = 0; i < DT_COUNT(setting_table); i++) {
        if (strcmp(setting_table[i].name, name) == 0) {
            *setting = &setting_table[i];
            return DETENT_OK;
        }
    }
    return DETENT_ERROR_UNKNOWN_NAME;
}

detent_result detent_setting_find(const char *name, detent_setting_info *info) {
    const dt_setting *setting;
    DT_TRY(setting_named(name, &setting));
    return detent_setting_at((size_t)(setting - setting_table), info);
}

/* Settings that belong to no context remember where their memory came from. */
typedef struct dt_standalone_settings {
    detent_settings settings;
    dt_memory memory;
} dt_standalone_settings;

detent_result detent_settings_create(const detent_allocator *allocator, detent_settings **settings) {
    if (!settings) {
        return DETENT_ERROR_NULL;
    }
    dt_memory memory;
    DT_TRY(detent__memory_init(&memory, allocator));
    dt_standalone_settings *made = DT_NEW(&memory, dt_standalone_settings, 1);
    if (!made) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    made->memory = memory;
    made->settings = default_settings();
    made->settings.standalone = true;
    *settings = &made->settings;
    return DETENT_OK;
}

void detent_settings_destroy(detent_settings *settings) {
    if (settings && settings->standalone) {
        dt_standalone_settings *made = (dt_standalone_settings *)settings;
        DT_RELEASE(&made->memory, made, 1);
    }
}

detent_result detent_settings_copy(detent_settings *to, const detent_settings *from) {
    if (!to || !from) {
        return DETENT_ERROR_NULL;
    }
    bool standalone = to->standalone;
    *to = *from;
    to->standalone = standalone;
    return DETENT_OK;
}

detent_result detent_settings_reset(detent_settings *settings, detent_preset preset) {
    if ((unsigned)preset > DETENT_PRESET_FIT) {
        return DETENT_ERROR_VALUE;
    }
    detent_settings values = detent__settings_preset(preset);
    return detent_settings_copy(settings, &values);
}

/* Finds a setting of one type, for a call whose pointers must all be there. */
static detent_result setting_typed(bool pointers_given, const char *name, detent_setting_type type,
                                   const dt_setting **setting) {
    if (!pointers_given) {
        return DETENT_ERROR_NULL;
    }
    DT_TRY(setting_named(name, setting));
    return (*setting)->type == type ? DETENT_OK : DETENT_ERROR_VALUE;
}

static detent_result setting_store(detent_settings *settings, const dt_setting *setting, const void *value,
                                   size_t size) {
    memcpy((char *)settings + setting->offset, value, size);
    return DETENT_OK;
}

static detent_result setting_load(const detent_settings *settings, const dt_setting *setting, void *value,
                                  size_t size) {
    memcpy(value, (const char *)settings + setting->offset, size);
    return DETENT_OK;
}

static detent_result setting_check_range(const dt_setting *setting, double value) {
    if (!isfinite(value)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    return value >= setting->min && value <= setting->max ? DETENT_OK : DETENT_ERROR_VALUE;
}

detent_result detent_settings_set_bool(detent_settings *settings, const char *name, bool value) {
    const dt_setting *setting;
    DT_TRY(setting_typed(settings != NULL, name, DETENT_SETTING_BOOL, &setting));
    if (setting->bit) {
        settings->elements = value ? settings->elements | setting->bit : settings->elements & ~setting->bit;
        return DETENT_OK;
    }
    return setting_store(settings, setting, &value, sizeof value);
}

detent_result detent_settings_get_bool(const detent_settings *settings, const char *name, bool *value) {
    const dt_setting *setting;
    DT_TRY(setting_typed(settings && value, name, DETENT_SETTING_BOOL, &setting));
    if (setting->bit) {
        *value = (settings->elements & setting->bit) != 0;
        return DETENT_OK;
    }
    return setting_load(settings, setting, value, sizeof *value);
}

detent_result detent_settings_set_number(detent_settings *settings, const char *name, double value) {
    const dt_setting *setting;
    if (setting_typed(settings != NULL, name, DETENT_SETTING_VEC3, &setting) == DETENT_OK) {
        return detent_settings_set_vec3(settings, name, dt_vec3(value, value, value));
    }
    DT_TRY(setting_typed(settings != NULL, name, DETENT_SETTING_NUMBER, &setting));
    DT_TRY(setting_check_range(setting, value));
    return setting_store(settings, setting, &value, sizeof value);
}

detent_result detent_settings_get_number(const detent_settings *settings, const char *name, double *value) {
    const dt_setting *setting;
    DT_TRY(setting_typed(settings && value, name, DETENT_SETTING_NUMBER, &setting));
    return setting_load(settings, setting, value, sizeof *value);
}

detent_result detent_settings_set_vec3(detent_settings *settings, const char *name, detent_vec3 value) {
    const dt_setting *setting;
    DT_TRY(setting_typed(settings != NULL, name, DETENT_SETTING_VEC3, &setting));
    for (int axis = 0; axis < 3; axis++) {
        DT_TRY(setting_check_range(setting, dt_component(value, axis)));
    }
    return setting_store(settings, setting, &value, sizeof value);
}

detent_result detent_settings_get_vec3(const detent_settings *settings, const char *name,
                                       detent_vec3 *value) {
    const dt_setting *setting;
    DT_TRY(setting_typed(settings && value, name, DETENT_SETTING_VEC3, &setting));
    return setting_load(settings, setting, value, sizeof *value);
}

detent_result detent_settings_set_choice(detent_settings *settings, const char *name, const char *value) {
    const dt_setting *setting;
    DT_TRY(setting_typed(settings && value, name, DETENT_SETTING_CHOICE, &setting));
    for (int i = 0; (size_t)i < setting->choice_count; i++) {
        if (strcmp(setting->choices[i], value) == 0) {
            return setting_store(settings, setting, &i, sizeof i);
        }
    }
    return DETENT_ERROR_VALUE;
}

detent_result detent_settings_get_choice(const detent_settings *settings, const char *name,
                                         const char **value) {
    const dt_setting *setting;
    DT_TRY(setting_typed(settings && value, name, DETENT_SETTING_CHOICE, &setting));
    int chosen;
    DT_TRY(setting_load(settings, setting, &chosen, sizeof chosen));
    *value = setting->choices[chosen];
    return DETENT_OK;
}

detent_result detent_settings_set_elements(detent_settings *settings, uint32_t elements) {
    if (!settings) {
        return DETENT_ERROR_NULL;
    }
    if (elements & ~DT_ALL_ELEMENTS) {
        return DETENT_ERROR_VALUE;
    }
    settings->elements = elements;
    return DETENT_OK;
}

uint32_t detent_settings_get_elements(const detent_settings *settings) {
    return settings ? settings->elements : 0;
}
