/* Refines ahead of need, in rounds: gather cells that are still coarse, then refine them as separate tasks.
 */
#include "scene/scene.h"

#define ROUND_CELLS 512u
#define CELLS_PER_TASK 8u

typedef struct prepare_round {
    struct {
        dt_tree *tree;
        dt_cell *cell;
    } cells[ROUND_CELLS];
    size_t count;
    size_t budget;
    bool more; /* A cell was left for later. */
    uint32_t failed;
} prepare_round;

static void gather_cells(prepare_round *round, dt_tree *tree, void *const *from) {
    void *link = dt_load_pointer(from);
    if (dt_link_kind(link) == DT_LINK_CELL) {
        dt_cell *cell = dt_link_target(link);
        round->more = round->count == ROUND_CELLS || round->budget == 0;
        if (!round->more) {
            round->cells[round->count].tree = tree;
            round->cells[round->count++].cell = cell;
            round->budget -= cell->count < round->budget ? cell->count : round->budget;
        }
    } else if (dt_link_kind(link) != DT_LINK_LEAF && link) {
        const dt_node *node = dt_link_target(link);
        for (unsigned lane = 0; lane < DT_LANES && !round->more; lane++) {
            gather_cells(round, tree, &node->links[lane]);
        }
    }
}

static void refine_some(void *work, size_t task) {
    prepare_round *round = work;
    for (size_t i = task * CELLS_PER_TASK; i < round->count && i < (task + 1) * CELLS_PER_TASK; i++) {
        if (dt_link_kind(dt_tree_follow(round->cells[i].tree, round->cells[i].cell->link)) == DT_LINK_CELL) {
            dt_or_word(&round->failed, 1);
        }
    }
}

static void refine_round(const detent_scene *scene, prepare_round *round) {
    size_t tasks = (round->count + CELLS_PER_TASK - 1) / CELLS_PER_TASK;
    if (scene->run_tasks && tasks > 1) {
        scene->run_tasks(scene->task_user, refine_some, round, tasks);
        return;
    }
    for (size_t task = 0; task < tasks; task++) {
        refine_some(round, task);
    }
}

/* Goes through the cells of the meshes' first sorts, from `*mesh` and `*cell` on, which pass what is
 * finished. */
static void gather_round(const detent_scene *scene, prepare_round *round, uint32_t *mesh, uint32_t *cell) {
    for (uint32_t m = *mesh, c = *cell; m < scene->meshes.count && !round->more; m++, c = 0) {
        dt_tree *tree = dt_pool_is_live(&scene->meshes, m) ? &dt_mesh_entry_at(scene, m)->mesh->tree : NULL;
        const dt_part *sorted = tree && tree->whole.count > DT_CLUSTER ? tree->whole.part : NULL;
        uint32_t cells = sorted ? sorted->cell_count : tree && tree->whole.count > 0;
        for (; c < cells && !round->more; c++) {
            if (round->count == 0) {
                *mesh = m;
                *cell = c;
            }
            gather_cells(round, tree, sorted ? sorted->cells[c].link : &tree->root);
        }
    }
}

detent_result detent_scene_prepare(const detent_scene *scene, size_t budget, bool *done) {
    if (!scene) {
        return DETENT_ERROR_NULL;
    }
    prepare_round round = {.budget = budget ? budget : SIZE_MAX};
    uint32_t mesh = 0;
    uint32_t cell = 0;
    do {
        round.count = 0;
        round.more = false;
        gather_round(scene, &round, &mesh, &cell);
        refine_round(scene, &round);
        if (round.failed) {
            return DETENT_ERROR_OUT_OF_MEMORY;
        }
    } while (round.count > 0);
    if (done) {
        *done = !round.more;
    }
    return DETENT_OK;
}
