/* The scenes that the tests open, and what the editor has saved. Nothing in them stands on a round
 * number, so that a snapped result cannot be mistaken for an unsnapped one. */
#ifndef TESTS_EDITOR_SCENES_H
#define TESTS_EDITOR_SCENES_H

#include "document/edit.h"
#include "editor/aim.h"

extern const detent_vec3 X_AXIS, Y_AXIS, Z_AXIS;

/* Two unit cubes: "a", and "b", which is turned about Y. */
extern const detent_vec3 A_AT, B_AT;
#define B_HEADING 25.0

/* Each of these writes SCENE_FILE. */
void write_cubes(void);

/* The cube "a" before a row of targets: "instances", "terrain", "voxels" and "painted". Each has a level
 * square top of side TARGET_SIDE, which this gives the corner of that is greatest in X and Z. */
enum {
    TARGET_COUNT = 4
};
#define TARGET_SIDE 1.5
extern const detent_vec3 TARGET_CORNERS[TARGET_COUNT];
void write_targets(void);

/* The cube "a" over a square floor of many triangles, which has the middle of a side at this point. */
extern const detent_vec3 FLOOR_SIDE_MIDDLE;
void write_fine_floor(void);

/* "panel", and "bar", which is stretched along X. */
extern const document_widget PANEL, BAR;
void write_widgets(void);

/* Clicks the outliner's row. */
void select_named(const char *name);

/* Presses Ctrl+S and opens the file. The result lasts until the next call. */
const document *save(void);

/* Opens a file likewise, without asking the editor for anything. */
const document *reopen(const char *path);

/* Of the file last opened. */
document_node saved_node(const char *name);
detent_transform saved_pose(const char *name);

/* That `actual` is `first` followed by `then`. */
void assert_turned(detent_quat actual, detent_quat first, detent_quat then);

extern const detent_quat NO_TURN;

#endif
