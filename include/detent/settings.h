/**
 * Settings: what a position may land on, which part of the dragged thing lands there, and all else that is
 * true of a snap. They are read and written by name and can be listed, so a host can build a panel for them
 * and store them without knowing any. docs/settings.md describes each one.
 */
#ifndef DETENT_SETTINGS_H
#define DETENT_SETTINGS_H

#include "detent/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * The element at `index`, or DETENT_ELEMENT_NONE past the last. Elements are listed in order of precedence:
 * the first enabled one that answers wins.
 */
DETENT_API detent_element detent_element_at(size_t index);

/** A value for every setting. Opaque, because zero is a meaningful value for most of them. */
typedef struct detent_settings detent_settings;

/** A complete set of values to start from. */
typedef enum detent_preset {
    DETENT_PRESET_DEFAULT = 0,          /**< Magnet off, increments only, moves facing the viewer. */
    DETENT_PRESET_LAYOUT = 1,           /**< For assembling a level from a modular kit. */
    DETENT_PRESET_FIT = 2,              /**< Pieces of any kit join by their own shape, with no grid. */
    DETENT_PRESET_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_preset;

/** The type of a setting, which says which pair of functions reads and writes it. */
typedef enum detent_setting_type {
    DETENT_SETTING_BOOL = 0,                  /**< detent_settings_get_bool() */
    DETENT_SETTING_NUMBER = 1,                /**< detent_settings_get_number() */
    DETENT_SETTING_VEC3 = 2,                  /**< detent_settings_get_vec3() */
    DETENT_SETTING_CHOICE = 3,                /**< detent_settings_get_choice() */
    DETENT_SETTING_ELEMENTS = 4,              /**< detent_settings_get_elements() */
    DETENT_SETTING_TYPE_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_setting_type;

/** What a panel or a settings file needs to know of one setting. All strings are static and in English. */
typedef struct detent_setting_info {
    uint32_t size;              /**< Set by DETENT_INIT. */
    detent_setting_type type;   /**< How it is read and written. */
    const char *name;           /**< Its key, such as "move_step". */
    const char *label;          /**< A few words for a panel. */
    const char *help;           /**< One sentence for a tooltip. */
    const char *group;          /**< A heading; settings of one group are listed together. */
    const char *unit;           /**< "px", "degrees", "units" (of the world) or "". */
    const char *const *choices; /**< A choice's values; null for other types. */
    size_t choice_count;        /**< How many `choices` there are. */
    double min;                 /**< The least value of a number, or of each part of a vec3. */
    double max;                 /**< The greatest. */
    /**
     * True for "snap_position", "absolute_grid", "snap_to_vertex" and "snap_to_surface", which only read and
     * write one bit of "elements". Leave these out when storing settings.
     */
    bool derived;
} detent_setting_info;

/** How many settings there are. */
DETENT_API size_t detent_setting_count(void);

/** Describes the setting at `index`. Errors: DETENT_ERROR_INDEX past the last. */
DETENT_API detent_result detent_setting_at(size_t index, detent_setting_info *info);

/** Describes the setting called `name`. Errors: DETENT_ERROR_UNKNOWN_NAME. */
DETENT_API detent_result detent_setting_find(const char *name, detent_setting_info *info);

/**
 * Creates settings with the default values, for probing without a context; a context has its own. The caller
 * destroys them. `allocator` may be null for the C library's. Errors: DETENT_ERROR_VALUE, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_settings_create(const detent_allocator *allocator,
                                                detent_settings **settings);

/** Frees settings made by detent_settings_create(). Null and a context's own settings are left alone. */
DETENT_API void detent_settings_destroy(detent_settings *settings);

/** Gives every setting the preset's value. Errors: DETENT_ERROR_VALUE for an unknown preset. */
DETENT_API detent_result detent_settings_reset(detent_settings *settings, detent_preset preset);

/** Gives every setting of `to` the value that it has in `from`. Errors: DETENT_ERROR_NULL. */
DETENT_API detent_result detent_settings_copy(detent_settings *to, const detent_settings *from);

/**
 * Writes a boolean. Like every getter and setter below, fails with DETENT_ERROR_UNKNOWN_NAME if there is no
 * such setting and with DETENT_ERROR_VALUE if it is of another type.
 */
DETENT_API detent_result detent_settings_set_bool(detent_settings *settings, const char *name, bool value);

/** Reads a boolean. Errors: as detent_settings_set_bool(). */
DETENT_API detent_result detent_settings_get_bool(const detent_settings *settings, const char *name,
                                                  bool *value);

/**
 * Writes a number, or all three parts of a vec3. Errors: DETENT_ERROR_NOT_FINITE, and _VALUE
 * outside the setting's range.
 */
DETENT_API detent_result detent_settings_set_number(detent_settings *settings, const char *name,
                                                    double value);

/** Reads a number, exactly as it was written. Errors: as detent_settings_set_bool(). */
DETENT_API detent_result detent_settings_get_number(const detent_settings *settings, const char *name,
                                                    double *value);

/** Writes one number per axis. Fails as detent_settings_set_number() does. */
DETENT_API detent_result detent_settings_set_vec3(detent_settings *settings, const char *name,
                                                  detent_vec3 value);

/** Reads one number per axis. Errors: as detent_settings_set_bool(). */
DETENT_API detent_result detent_settings_get_vec3(const detent_settings *settings, const char *name,
                                                  detent_vec3 *value);

/** Writes a choice by the name of its value. Errors: DETENT_ERROR_VALUE for any other text. */
DETENT_API detent_result detent_settings_set_choice(detent_settings *settings, const char *name,
                                                    const char *value);

/** Reads a choice as one of the static strings in its detent_setting_info. Errors: as
 * detent_settings_set_bool(). */
DETENT_API detent_result detent_settings_get_choice(const detent_settings *settings, const char *name,
                                                    const char **value);

/** Writes "elements", a set of detent_element bits. Errors: DETENT_ERROR_VALUE for other bits. */
DETENT_API detent_result detent_settings_set_elements(detent_settings *settings, uint32_t elements);

/** Reads "elements"; the empty set for null. */
DETENT_API uint32_t detent_settings_get_elements(const detent_settings *settings);

#ifdef __cplusplus
}
#endif

#endif
