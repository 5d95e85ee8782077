/* Fills the current folder with saved scenes for tests/validator/run: edited at random, in both formats, in
 * another folder than their source, and through a second opening. */
#include "scenes.h"

#include <sys/stat.h>

enum {
    SCENES = 40,
    EDITS = 25
};

int main(void) {
    put_rich();
    if (mkdir("edited", 0777) != 0)
        return 1;
    for (uint64_t seed = 0; seed < SCENES; seed++) {
        test_random random = {seed};
        document *doc = seed % 4 ? must_open("rich.gltf") : document_create();
        for (int round = 0; round < 2; round++) {
            char path[64];
            snprintf(path, sizeof path, "edited/%d-%d.%s", (int)seed, round,
                     random_below(&random, 2) ? "glb" : "gltf");
            for (int i = 0; i < EDITS; i++)
                edit_at_random(doc, &random);
            doc = reopen(doc, path);
        }
        document_destroy(doc);
    }
    return 0;
}
