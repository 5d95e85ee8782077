#include "base/math.h"

#define DT_TEXT(x) #x
#define DT_NUMBER_TEXT(x) DT_TEXT(x)

const char *detent_version(void) {
    return DT_NUMBER_TEXT(DETENT_VERSION_MAJOR) "." DT_NUMBER_TEXT(DETENT_VERSION_MINOR) "." DT_NUMBER_TEXT(
        DETENT_VERSION_PATCH);
}

const char *detent_result_message(detent_result result) {
    static const char *const messages[] = {
        [DETENT_OK] = "no error",
        [DETENT_ERROR_OUT_OF_MEMORY] = "out of memory",
        [DETENT_ERROR_NULL] = "a pointer that is needed is null",
        [DETENT_ERROR_STRUCT_SIZE] = "a struct was not made with DETENT_INIT, or needs a newer library",
        [DETENT_ERROR_STALE_HANDLE] = "the handle is empty or names something that was removed",
        [DETENT_ERROR_NOT_FINITE] = "a number is NaN or infinite",
        [DETENT_ERROR_VALUE] = "a value is outside its range",
        [DETENT_ERROR_INDEX] = "an index is out of range",
        [DETENT_ERROR_LIMIT] = "a count is past the library's limit",
        [DETENT_ERROR_CYCLE] = "an object cannot be its own ancestor",
        [DETENT_ERROR_SINGULAR] = "a matrix is singular or a direction is zero",
        [DETENT_ERROR_VIEWPORT] = "the viewport is empty",
        [DETENT_ERROR_INSTANCE] = "that cannot be done with a single instance",
        [DETENT_ERROR_UNKNOWN_NAME] = "the name is unknown",
        [DETENT_ERROR_BUSY] = "a drag or placement is running",
        [DETENT_ERROR_IDLE] = "no drag or placement is running",
        [DETENT_ERROR_NO_SELECTION] = "there is nothing to drag",
    };
    return (size_t)result < DT_COUNT(messages) && messages[result] ? messages[result] : "unknown result code";
}
