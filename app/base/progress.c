#include "base/progress.h"

bool progress_report(const document_progress *progress, const char *stage, double fraction,
                     document_error *error) {
    return !progress || !progress->report || progress->report(progress->user, stage, fraction) ||
           document_fail(error, "cancelled");
}
