/* Random editing, for the tests of undo and saving and for the scenes that Khronos's validator checks. */
#ifndef TEST_SCENES_H
#define TEST_SCENES_H

#include "files.h"
#include "support/random.h"

/* Any node, or 0. */
document_node random_node(const document *doc, test_random *random);

/* One edit of any kind, on any node. It may be refused. Needs put_rich. */
void edit_at_random(document *doc, test_random *random);

#endif
