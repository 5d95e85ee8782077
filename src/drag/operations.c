/* The table of operations. One row says all that the engine, the keys and the overlay ask about one. */
#include "drag/drag.h"

#define DT_EVERY_LOCK 0x7eu
#define DT_CANVAS_LOCKS (1u << DETENT_AXIS_X | 1u << DETENT_AXIS_Y)

static const dt_operation operation_table[] = {
    [DETENT_MOVE] = {&detent__move_solver, .transforms = true, .typed_fields = 3, .locks = DT_EVERY_LOCK},
    [DETENT_ROTATE] = {&detent__rotate_solver, .transforms = true, .about_pivot = true, .typed_fields = 1,
                       .locks = DT_EVERY_LOCK},
    [DETENT_SCALE] = {&detent__scale_solver, .transforms = true, .about_pivot = true, .typed_fields = 1,
                      .locks = DT_EVERY_LOCK},
    [DETENT_PLACE] = {&detent__place_solver, .places = true},
    [DETENT_PLACE_GRID] = {&detent__place_solver, .places = true},
    [DETENT_DROP] = {.solver = &detent__drop_solver},
    [DETENT_RESIZE] = {&detent__resize_solver, .transforms = true, .has_box = true, .typed_fields = 3},
};

/* The last row is for every other grip: a side or a corner. */
static const struct dt_widget_operation {
    detent_grip grip;
    detent_operation reported;
    dt_operation operation;
} widget_operation_table[] = {
    {DETENT_GRIP_MOVE,
     DETENT_MOVE,
     {&detent__widget_solver, .transforms = true, .on_canvas = true, .typed_fields = 2,
      .locks = DT_CANVAS_LOCKS}},
    {DETENT_GRIP_ROTATE,
     DETENT_ROTATE,
     {&detent__widget_rotate_solver, .transforms = true, .about_pivot = true, .on_canvas = true,
      .typed_fields = 1}},
    {DETENT_GRIP_SCALE,
     DETENT_SCALE,
     {&detent__widget_solver, .transforms = true, .about_pivot = true, .on_canvas = true, .typed_fields = 1,
      .locks = DT_CANVAS_LOCKS}},
    {DETENT_GRIP_NONE,
     DETENT_SCALE,
     {&detent__widget_solver, .transforms = true, .on_canvas = true, .typed_fields = 1}},
};

const dt_operation *detent__operation(detent_operation operation) {
    return (size_t)operation < DT_COUNT(operation_table) ? &operation_table[operation] : NULL;
}

const dt_operation *detent__widget_operation(detent_grip grip, detent_operation *reported) {
    const struct dt_widget_operation *row = widget_operation_table;
    while (row->grip != grip && row->grip != DETENT_GRIP_NONE) {
        row++;
    }
    *reported = row->reported;
    return &row->operation;
}

bool detent_operation_transforms(detent_operation operation) {
    const dt_operation *row = detent__operation(operation);
    return row && row->transforms;
}
