/* Writes which objects each cell of a level can see. */
#include "bake.h"

#include <stdio.h>

static void print_table(const visibility *table) {
    for (int cell = 0; cell < LEVEL_CELLS; cell++) {
        printf("cell %d:", cell);
        for (int piece = 0; piece < LEVEL_PIECES; piece++) {
            if (table->seen[cell][piece]) {
                printf(" %s", level_pieces[piece].name);
            }
        }
        printf("\n");
    }
}

int main(void) {
    detent_scene *scene = NULL;
    detent_object objects[LEVEL_PIECES];
    visibility table;
    detent_result result = detent_scene_create(NULL, &scene);
    result = result == DETENT_OK ? level_build(scene, objects) : result;
    result = result == DETENT_OK ? bake(scene, objects, &table) : result;
    detent_scene_destroy(scene);
    if (result != DETENT_OK) {
        fprintf(stderr, "%s\n", detent_result_message(result));
        return 1;
    }
    print_table(&table);
    return 0;
}
