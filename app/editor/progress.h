/* The progress bar of a long job, such as a load. */
#ifndef EDITOR_PROGRESS_H
#define EDITOR_PROGRESS_H

#include "editor.h"

/* For the session to report to. */
document_progress progress_reporter(editor *e);

/* Between these two, which must not be within a frame, a job that lasts shows a bar and Escape cancels it.
 */
void progress_begin(editor *e);
void progress_end(editor *e);

#endif
