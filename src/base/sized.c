#include "base/sized.h"

detent_result detent__read_resized(void *ours, size_t our_size, const void *theirs) {
    DT_TRY(dt_check_sized(theirs));
    size_t size = *(const uint32_t *)theirs;
    for (size_t i = our_size; i < size; i++) {
        if (((const unsigned char *)theirs)[i] != 0) {
            return DETENT_ERROR_STRUCT_SIZE;
        }
    }
    memset(ours, 0, our_size);
    memcpy(ours, theirs, size < our_size ? size : our_size);
    *(uint32_t *)ours = (uint32_t)our_size;
    return DETENT_OK;
}

void detent__write_resized(void *theirs, const void *ours, size_t our_size) {
    uint32_t size = *(uint32_t *)theirs;
    memset(theirs, 0, size);
    memcpy(theirs, ours, size < our_size ? size : our_size);
    *(uint32_t *)theirs = size;
}

detent_result detent_structs_init(void *values, size_t size, size_t count) {
    uint32_t field = (uint32_t)size;
    if (!values && count > 0) {
        return DETENT_ERROR_NULL;
    }
    if (field != size) {
        return DETENT_ERROR_STRUCT_SIZE;
    }
    DT_TRY(dt_check_sized(&field));
    unsigned char *value = values;
    for (size_t i = 0; i < count; i++, value += size) {
        memset(value, 0, size);
        memcpy(value, &field, sizeof field);
    }
    return DETENT_OK;
}

detent_result detent_struct_init(void *value, size_t size) {
    return detent_structs_init(value, size, 1);
}
