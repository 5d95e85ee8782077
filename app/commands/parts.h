/* What the files of this folder share. */
#ifndef COMMANDS_PARTS_H
#define COMMANDS_PARTS_H

#include "base/points.h"
#include "document/pieces.h"
#include "session/internal.h"

/* A command, and the selected nodes that have no selected ancestor, the active one's first. */
typedef struct job {
    session *s;
    const session_command *command;
    const document_node *roots;
    size_t count;
} job;

/* Each leaves its edit open. They are listed in run.c. */
bool run_group(const job *j);
bool run_ungroup(const job *j);
bool run_enter_group(const job *j);
bool run_leave_group(const job *j);
bool run_copy(const job *j);
bool run_cut(const job *j);
bool run_paste(const job *j);
bool run_save_piece(const job *j);
bool run_replace(const job *j);
bool run_repeat(const job *j);
bool run_array(const job *j);
bool run_ring(const job *j);
bool run_mirror(const job *j);
bool run_align(const job *j);
bool run_distribute(const job *j);
bool run_nudge(const job *j);
bool run_turn(const job *j);
bool run_edit(const job *j);
bool run_mend(const job *j);

/* ---- run.c ---- */

/* Sets what session_note says. Returns true. */
bool note(session *s, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Names new nodes, and selects them as part of the edit. */
bool select_made(session *s, const node_list *made);

/* ---- frame.c ---- */

/* Three perpendicular unit vectors in the world. */
typedef struct frame {
    detent_vec3 axes[3];
    unsigned up; /* Which of them is nearest to up. */
} frame;

/* "The axes" of commands.h. */
frame frame_of_commands(const session *s);
frame frame_of_node(const session *s, document_node node);

/* From coordinates along a frame's axes to a vector in the world. */
detent_vec3 frame_vector(const frame *f, detent_vec3 coordinates);

/* The unit vector of the setting "up_axis". */
detent_vec3 frame_world_up(const session *s);

/* A pose's position and, if it stands upright, its heading: an origin for things built around it. */
detent_transform frame_upright(const session *s, detent_transform pose);

static inline double vec_part(detent_vec3 v, unsigned axis) {
    const double parts[3] = {v.x, v.y, v.z};
    return parts[axis];
}

/* ---- ruler.c ---- */

/* Measures subtrees along a frame's axes. It keeps the vertices that it has read until it is freed. */
typedef struct ruler {
    const document *doc;
    frame frame;
    struct ruler_mesh *meshes;
    size_t mesh_count;
    detent_box box; /* So far, of the measurement under way. */
} ruler;

/* The exact bounds of what is visible below the roots, or of their origins if nothing is. */
detent_box ruler_measure(ruler *r, const document_node *roots, size_t count);
void ruler_free(ruler *r);

/* One measurement. */
detent_box measure_once(const session *s, const frame *f, const document_node *roots, size_t count);

/* ---- motion.c: rigid motions and reflections of the world ---- */

detent_mat4 motion_shift(detent_vec3 offset);

/* Counter-clockwise, seen from the tip of the unit vector `axis`. Quarter turns are exact. */
detent_mat4 motion_turn(detent_vec3 pivot, detent_vec3 axis, double degrees);
detent_mat4 motion_mirror(detent_vec3 pivot, detent_vec3 normal);

/* The motion from one world matrix to another. False if the first is flat. */
bool motion_between(const detent_mat4 *from, const detent_mat4 *to, detent_mat4 *motion);

/* Moves nodes in the world. What the motion does not change of a transform keeps its bits. */
bool motion_apply(session *s, const detent_mat4 *motion, const document_node *nodes, size_t count);

/* Lists the transform that a motion would give one node. */
bool motion_add(session *s, const detent_mat4 *motion, document_node node, pose_list *poses);

/* ---- joints.c ---- */

bool joints_find(session *s, document_node piece, detent_fit_repeat *repeat);

/* The step nearest to a unit vector, if one is within that many degrees of it. */
detent_vec3 joints_step(const detent_fit_repeat *repeat, detent_vec3 direction, double degrees,
                        detent_vec3 fallback);

/* The vectors from a tile to its neighbours in a floor of its copies. `along` lies on one of its own axes. */
bool joints_lattice(session *s, document_node tile, detent_vec3 *along, detent_vec3 *across);

/* ---- replace.c ---- */

/* Puts a copy of `prototype` in the place of `old`. Returns it, or 0 on failure. */
document_node replace_piece(session *s, document_node old, document_node prototype);

/* Deletes a piece. What was attached to it goes to `heir`, and stays where it is. */
bool remove_piece(session *s, document_node piece, document_node heir);

#endif
