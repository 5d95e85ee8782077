/*
 * Works ahead of need, in rounds: gather cells that are still coarse, then refine them as separate tasks.
 * Once the trees are done, the meshes' faces and arcs are surveyed in the same way.
 */
#include "base/sized.h"
#include "fit/body.h"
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

static void run_round(const detent_scene *scene, detent_task run, void *round, size_t tasks) {
    if (scene->run_tasks && tasks > 1) {
        scene->run_tasks(scene->task_user, run, round, tasks);
        return;
    }
    for (size_t task = 0; task < tasks; task++) {
        run(round, task);
    }
}

/* Goes through the cells of the meshes' first sorts, from `*mesh` on, which passes those that are finished.
 */
static void gather_round(const detent_scene *scene, prepare_round *round, uint32_t *mesh) {
    for (uint32_t m = *mesh; m < scene->meshes.count && !round->more; m++) {
        *mesh = round->count == 0 ? m : *mesh;
        if (!dt_pool_is_live(&scene->meshes, m)) {
            continue;
        }
        dt_tree *tree = &dt_mesh_entry_at(scene, m)->mesh->tree;
        const dt_part *sorted = tree->whole.count > DT_CLUSTER ? tree->whole.part : NULL;
        uint32_t cells = sorted ? sorted->cell_count : tree->whole.count > 0;
        for (uint32_t c = dt_load_word(&tree->prepared); c < cells && !round->more; c++) {
            gather_cells(round, tree, sorted ? sorted->cells[c].link : &tree->root);
            if (round->count == 0 && !round->more) {
                dt_swap_word(&tree->prepared, c, c + 1);
            }
        }
    }
}

static detent_result refine_trees(const detent_scene *scene, size_t *budget, bool *more) {
    prepare_round round = {.budget = *budget};
    uint32_t mesh = 0;
    do {
        round.count = 0;
        round.more = false;
        gather_round(scene, &round, &mesh);
        run_round(scene, refine_some, &round, (round.count + CELLS_PER_TASK - 1) / CELLS_PER_TASK);
        DT_TRY(round.failed ? DETENT_ERROR_OUT_OF_MEMORY : DETENT_OK);
    } while (round.count > 0);
    *budget = round.budget;
    *more = round.more;
    return DETENT_OK;
}

#define ROUND_SURVEYS 64u
/* Surveying a triangle takes about as long as refining so many. */
#define SURVEY_COST 16u

typedef struct survey_round {
    struct survey_task {
        dt_mesh *mesh;
        size_t triangles;
    } tasks[ROUND_SURVEYS];
    size_t count;
    uint32_t failed, unfinished;
} survey_round;

static bool is_surveyed_whole(const dt_mesh *mesh) {
    return detent__survey_is_complete(mesh, DT_FACE_MARKS) && detent__survey_is_complete(mesh, DT_ARC_MARKS);
}

/* At most so many triangles. A mesh's sides are found last, in one go. */
static size_t left_to_prepare(const dt_mesh *mesh) {
    if (!is_surveyed_whole(mesh)) {
        return mesh->tree.soup.count;
    }
    return !detent__mesh_has_bodies(mesh);
}

static void survey_one(void *work, size_t index) {
    survey_round *round = work;
    const struct survey_task *task = &round->tasks[index];
    if (!is_surveyed_whole(task->mesh)) {
        /* One triangle may lead to a huge face, so the work has a limit too. */
        double budget = 4.0 * DT_COST_OF_TRIANGLE * (double)task->triangles;
        dt_surveyor surveyor = dt_surveyor_for(task->mesh, NULL, &budget);
        detent__survey_ahead(&surveyor, DT_FIND_CENTERS, task->triangles);
        dt_or_word(&round->failed, !detent__surveyor_finish(&surveyor));
    }
    if (is_surveyed_whole(task->mesh) && !detent__mesh_bodies_ahead(task->mesh)) {
        dt_or_word(&round->failed, 1);
    }
    dt_or_word(&round->unfinished, left_to_prepare(task->mesh) > 0);
}

static detent_result survey_meshes(const detent_scene *scene, size_t budget, bool *more) {
    survey_round round = {.count = 0};
    size_t triangles = budget / SURVEY_COST + (budget > 0);
    for (uint32_t index = 0; index < scene->meshes.count && !*more && !round.failed; index++) {
        dt_mesh *mesh = dt_pool_is_live(&scene->meshes, index) ? dt_mesh_entry_at(scene, index)->mesh : NULL;
        size_t left = mesh ? left_to_prepare(mesh) : 0;
        *more = left > 0 && triangles == 0;
        if (left > 0 && triangles > 0) {
            round.tasks[round.count++] = (struct survey_task){mesh, triangles};
            triangles -= left < triangles ? left : triangles;
        }
        if (round.count == ROUND_SURVEYS) {
            run_round(scene, survey_one, &round, round.count);
            round.count = 0;
        }
    }
    run_round(scene, survey_one, &round, round.count);
    *more |= round.unfinished != 0;
    return round.failed ? DETENT_ERROR_OUT_OF_MEMORY : DETENT_OK;
}

detent_result detent_scene_prepare(const detent_scene *scene, size_t budget, bool *done) {
    DT_TRY(scene ? DETENT_OK : DETENT_ERROR_NULL);
    bool more;
    budget = budget ? budget : SIZE_MAX;
    DT_TRY(refine_trees(scene, &budget, &more));
    DT_TRY(survey_meshes(scene, budget, &more));
    if (done) {
        *done = !more;
    }
    return DETENT_OK;
}
