/* The context and its grids. */
#include "drag/context.h"

#include "base/sized.h"
#include "scene/facts.h"

typedef struct dt_grid_item {
    dt_slot slot;
    detent_grid_desc desc;
} dt_grid_item;

detent_result detent_context_create(const detent_context_desc *desc, detent_context **context) {
    detent_context_desc ours = DETENT_INIT(detent_context_desc);
    if (!context) {
        return DETENT_ERROR_NULL;
    }
    DT_TRY(desc ? dt_read_sized(&ours, sizeof ours, desc) : DETENT_OK);
    detent_settings settings = {0};
    DT_TRY(detent_settings_reset(&settings, ours.preset));
    if (!ours.allocator && ours.scene) {
        ours.allocator = detent__scene_allocator(ours.scene);
    }
    dt_memory memory;
    DT_TRY(detent__memory_init(&memory, ours.allocator));
    detent_context *made = DT_NEW(&memory, detent_context, 1);
    if (!made || detent_scratch_create(ours.allocator, &made->scratch) != DETENT_OK) {
        DT_RELEASE(&memory, made, 1);
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    made->memory = memory;
    made->scene = ours.scene;
    made->settings = settings;
    made->grids = dt_pool_empty(DT_POOL_GRID, sizeof(dt_grid_item));
    detent__drag_init(&made->drag, detent__operation(DETENT_MOVE));
    for (size_t i = 0; detent_action_at(i) != DETENT_ACTION_NONE; i++) {
        made->bindings[detent_action_at(i)] = detent_key_binding(NULL, detent_action_at(i));
    }
    *context = made;
    return DETENT_OK;
}

void detent_context_destroy(detent_context *context) {
    if (!context) {
        return;
    }
    dt_memory *memory = &context->memory;
    detent__drag_release(&context->drag, memory);
    detent__pool_destroy(&context->grids, memory);
    detent_scratch_destroy(context->scratch);
    DT_RELEASE(memory, context, 1);
}

detent_result detent_context_set_scene(detent_context *context, detent_scene *scene) {
    if (!context || context->drag.busy) {
        return context ? DETENT_ERROR_BUSY : DETENT_ERROR_NULL;
    }
    context->scene = scene;
    context->drag.selection.count = 0;
    return DETENT_OK;
}

detent_settings *detent_context_settings(detent_context *context) {
    return context ? &context->settings : NULL;
}

detent_result detent_context_hold(detent_context *context, bool invert, bool precise) {
    if (!context) {
        return DETENT_ERROR_NULL;
    }
    bool was_inverted = context->invert;
    context->invert = invert;
    detent_result result = invert == was_inverted ? DETENT_OK : detent__drag_refresh(context);
    if (result == DETENT_OK) {
        context->precise = precise;
    } else {
        context->invert = was_inverted;
    }
    return result;
}

bool detent_context_active(const detent_context *context) {
    return context && context->settings.enabled != context->invert;
}

bool detent_context_busy(const detent_context *context) {
    return context && context->drag.busy;
}

static detent_result find_grid(const detent_context *context, detent_grid grid, dt_grid_item **item) {
    if (!context) {
        return DETENT_ERROR_NULL;
    }
    uint32_t index = dt_pool_find(&context->grids, grid.id);
    if (index == DT_NONE) {
        return DETENT_ERROR_STALE_HANDLE;
    }
    *item = dt_pool_at(&context->grids, index);
    return DETENT_OK;
}

/* Its local Y is the world's up, and each of its axes has the step of the world axis that it lies along. */
static detent_grid_desc ground_grid(const detent_settings *settings) {
    detent_grid_desc ground = DETENT_DESC(detent_grid_desc, .spacing = settings->move_step,
                                          .transform = detent_transform_identity());
    detent_vec3 step = settings->move_step;
    if (settings->up_axis == 0) {
        ground.transform.rotation = detent__quat_from_axis(dt_axis(2), -90);
        ground.spacing = dt_vec3(step.y, step.x, step.z);
    } else if (settings->up_axis == 2) {
        ground.transform.rotation = detent__quat_from_axis(dt_axis(0), 90);
        ground.spacing = dt_vec3(step.x, step.z, step.y);
    }
    return ground;
}

static detent_grid_desc grid_or_ground(const detent_context *context, detent_grid grid) {
    dt_grid_item *item;
    return find_grid(context, grid, &item) == DETENT_OK ? item->desc : ground_grid(&context->settings);
}

dt_grid detent__context_grid(const detent_context *context) {
    detent_grid_desc desc = grid_or_ground(context, context->active_grid);
    return detent__grid_from_desc(&desc);
}

detent_result detent_grid_add(detent_context *context, const detent_grid_desc *desc, detent_grid *grid) {
    detent_grid_desc checked;
    DT_TRY(context && grid ? detent__grid_read(&checked, desc) : DETENT_ERROR_NULL);
    DT_TRY(detent__pool_reserve(&context->grids, &context->memory, 1));
    uint32_t index = detent__pool_take(&context->grids);
    ((dt_grid_item *)dt_pool_at(&context->grids, index))->desc = checked;
    grid->id = dt_pool_id(&context->grids, index);
    return DETENT_OK;
}

detent_result detent_grid_set(detent_context *context, detent_grid grid, const detent_grid_desc *desc) {
    dt_grid_item *item;
    detent_grid_desc checked;
    DT_TRY(find_grid(context, grid, &item));
    DT_TRY(detent__grid_read(&checked, desc));
    item->desc = checked;
    return DETENT_OK;
}

static detent_result check_grid_or_ground(const detent_context *context, detent_grid grid) {
    dt_grid_item *item;
    return context && grid.id == 0 ? DETENT_OK : find_grid(context, grid, &item);
}

detent_result detent_grid_get(const detent_context *context, detent_grid grid, detent_grid_desc *desc) {
    DT_TRY(check_grid_or_ground(context, grid));
    DT_TRY(dt_check_sized(desc));
    detent_grid_desc ours = grid_or_ground(context, grid);
    dt_write_sized(desc, &ours, sizeof ours);
    return DETENT_OK;
}

detent_result detent_grid_remove(detent_context *context, detent_grid grid) {
    dt_grid_item *item;
    DT_TRY(find_grid(context, grid, &item));
    detent__pool_give_back(&context->grids, dt_pool_find(&context->grids, grid.id));
    if (context->active_grid.id == grid.id) {
        context->active_grid.id = 0;
    }
    return DETENT_OK;
}

detent_result detent_grid_activate(detent_context *context, detent_grid grid) {
    DT_TRY(check_grid_or_ground(context, grid));
    context->active_grid = grid;
    return DETENT_OK;
}

detent_grid detent_grid_active(const detent_context *context) {
    return context ? context->active_grid : (detent_grid){0};
}
