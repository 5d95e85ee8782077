#include "base/math.h"
#include "support/check.h"

#include <string.h>

static int make_settings(void **state) {
    return (int)detent_settings_create(NULL, (detent_settings **)state);
}

static int free_settings(void **state) {
    detent_settings_destroy(*state);
    return 0;
}

static bool flag(const detent_settings *settings, const char *name) {
    bool value;
    assert_ok(detent_settings_get_bool(settings, name, &value));
    return value;
}

static double number(const detent_settings *settings, const char *name) {
    double value;
    assert_ok(detent_settings_get_number(settings, name, &value));
    return value;
}

static const char *choice(const detent_settings *settings, const char *name) {
    const char *value;
    assert_ok(detent_settings_get_choice(settings, name, &value));
    return value;
}

static void defaults_are_the_contracts(void **state) {
    static const char *const on[] = {"align_to_target", "project_from_view", "ignore_self", "occlusion",
                                     "snap_position"};
    static const struct {
        const char *name;
        double value;
    } numbers[] = {{"radius", 16},     {"rotate_step", 15},     {"scale_step", 0.1},
                   {"widget_step", 8}, {"precision_normal", 1}, {"precision_ctrl", 0.1},
                   {"stickiness", 3},  {"slope_limit", 180},    {"surface_offset", 0}};
    detent_setting_info info = DETENT_INIT(detent_setting_info);
    for (size_t i = 0; detent_setting_at(i, &info) == DETENT_OK; i++) {
        bool expected = false;
        for (size_t j = 0; j < DT_COUNT(on); j++) {
            expected = expected || strcmp(on[j], info.name) == 0;
        }
        assert_true(info.type != DETENT_SETTING_BOOL || flag(*state, info.name) == expected);
    }
    for (size_t i = 0; i < DT_COUNT(numbers); i++) {
        assert_near(number(*state, numbers[i].name), numbers[i].value, 0);
    }
    assert_string_equal(choice(*state, "base"), "origin");
    assert_string_equal(choice(*state, "free_move"), "view");
    assert_string_equal(choice(*state, "grid_policy"), "preserve_plane_offset");
    assert_string_equal(choice(*state, "placement_policy"), "surface_contact");
    assert_string_equal(choice(*state, "pivot"), "median");
    assert_string_equal(choice(*state, "up_axis"), "y");
    assert_int_equal(detent_settings_get_elements(*state), DETENT_ELEMENT_INCREMENT);
}

static void check_number_range(detent_settings *settings, const detent_setting_info *info) {
    assert_ok(detent_settings_set_number(settings, info->name, info->min));
    assert_ok(detent_settings_set_number(settings, info->name, info->max));
    assert_int_equal(detent_settings_set_number(settings, info->name, info->min - 1), DETENT_ERROR_VALUE);
    assert_int_equal(detent_settings_set_number(settings, info->name, info->max + 1), DETENT_ERROR_VALUE);
    assert_int_equal(detent_settings_set_number(settings, info->name, NAN), DETENT_ERROR_NOT_FINITE);
    assert_true(info->type == DETENT_SETTING_VEC3 || number(settings, info->name) == info->max);
}

static void every_listed_setting_takes_its_range_and_no_more(void **state) {
    detent_setting_info info = DETENT_INIT(detent_setting_info);
    detent_setting_info found = DETENT_INIT(detent_setting_info);
    for (size_t i = 0; i < detent_setting_count(); i++) {
        assert_ok(detent_setting_at(i, &info));
        assert_ok(detent_setting_find(info.name, &found));
        assert_string_equal(found.label, info.label);
        assert_true(*info.help && *info.group && info.unit);
        if (info.type == DETENT_SETTING_NUMBER || info.type == DETENT_SETTING_VEC3) {
            check_number_range(*state, &info);
        } else if (info.type == DETENT_SETTING_BOOL) {
            bool before = flag(*state, info.name);
            assert_ok(detent_settings_set_bool(*state, info.name, !before));
            assert_true(flag(*state, info.name) != before);
        }
        for (size_t j = 0; j < info.choice_count; j++) {
            assert_ok(detent_settings_set_choice(*state, info.name, info.choices[j]));
            assert_int_equal(detent_settings_set_choice(*state, info.name, "other"), DETENT_ERROR_VALUE);
            assert_string_equal(choice(*state, info.name), info.choices[j]);
        }
    }
    assert_int_equal(detent_setting_at(detent_setting_count(), &info), DETENT_ERROR_INDEX);
}

static void toolbar_booleans_are_views_of_the_elements(void **state) {
    assert_ok(detent_settings_set_elements(*state, DETENT_ELEMENT_EDGE | DETENT_ELEMENT_FACE));
    assert_true(flag(*state, "snap_to_surface") && !flag(*state, "snap_position"));
    assert_ok(detent_settings_set_bool(*state, "snap_to_surface", false));
    assert_ok(detent_settings_set_bool(*state, "absolute_grid", true));
    assert_ok(detent_settings_set_bool(*state, "snap_to_vertex", true));
    assert_int_equal(detent_settings_get_elements(*state),
                     DETENT_ELEMENT_EDGE | DETENT_ELEMENT_GRID | DETENT_ELEMENT_VERTEX);
    detent_setting_info info = DETENT_INIT(detent_setting_info);
    assert_ok(detent_setting_find("absolute_grid", &info));
    assert_true(info.derived);
}

static void move_step_is_one_number_or_three(void **state) {
    detent_vec3 step;
    assert_ok(detent_settings_set_number(*state, "move_step", 0.25));
    assert_int_equal(detent_settings_set_vec3(*state, "move_step", dt_vec3(1, 2, -1)), DETENT_ERROR_VALUE);
    assert_ok(detent_settings_get_vec3(*state, "move_step", &step));
    assert_near3(step, dt_vec3(0.25, 0.25, 0.25), 0);
    assert_ok(detent_settings_set_vec3(*state, "move_step", dt_vec3(0.1, 0, 4)));
    assert_ok(detent_settings_get_vec3(*state, "move_step", &step));
    assert_near3(step, dt_vec3(0.1, 0, 4), 0);
}

static void presets_and_copies_keep_their_owner(void **state) {
    detent_settings *copy;
    assert_ok(detent_settings_create(NULL, &copy));
    assert_ok(detent_settings_reset(*state, DETENT_PRESET_LAYOUT));
    assert_ok(detent_settings_copy(copy, *state));
    assert_true(flag(copy, "enabled") && flag(copy, "intersect") && !flag(copy, "align_to_target"));
    assert_true(flag(copy, "absolute_grid") && flag(copy, "snap_position"));
    assert_string_equal(choice(copy, "base"), "auto");
    assert_string_equal(choice(copy, "free_move"), "grid_plane");
    assert_string_equal(choice(copy, "placement_policy"), "preserve_plane_offset");
    detent_settings_destroy(copy);
}

static void every_element_is_listed_once(void **state) {
    uint32_t seen = 0;
    for (size_t i = 0; detent_element_at(i) != DETENT_ELEMENT_NONE; i++) {
        assert_false(seen & (uint32_t)detent_element_at(i));
        seen |= (uint32_t)detent_element_at(i);
    }
    assert_ok(detent_settings_set_elements(*state, seen));
    assert_int_equal(detent_settings_set_elements(*state, seen + 1), DETENT_ERROR_VALUE);
}

static void misuse_has_its_code(void **state) {
    bool value;
    detent_setting_info unsized = {0};
    assert_int_equal(detent_settings_set_bool(*state, "magnet", true), DETENT_ERROR_UNKNOWN_NAME);
    assert_int_equal(detent_settings_set_bool(*state, "radius", true), DETENT_ERROR_VALUE);
    assert_int_equal(detent_settings_set_number(*state, "enabled", 1), DETENT_ERROR_VALUE);
    assert_int_equal(detent_settings_get_bool(*state, NULL, &value), DETENT_ERROR_NULL);
    assert_int_equal(detent_settings_get_bool(NULL, "enabled", &value), DETENT_ERROR_NULL);
    assert_int_equal(detent_settings_get_number(*state, "radius", NULL), DETENT_ERROR_NULL);
    assert_int_equal(detent_settings_set_choice(*state, "base", NULL), DETENT_ERROR_NULL);
    assert_int_equal(detent_settings_set_elements(NULL, 0), DETENT_ERROR_NULL);
    assert_int_equal(detent_settings_reset(*state, (detent_preset)9), DETENT_ERROR_VALUE);
    assert_int_equal(detent_settings_copy(*state, NULL), DETENT_ERROR_NULL);
    assert_int_equal(detent_settings_create(NULL, NULL), DETENT_ERROR_NULL);
    assert_int_equal(detent_setting_at(0, &unsized), DETENT_ERROR_STRUCT_SIZE);
}

#define SETTINGS_TEST(test) cmocka_unit_test_setup_teardown(test, make_settings, free_settings)

int main(void) {
    const struct CMUnitTest tests[] = {
        SETTINGS_TEST(defaults_are_the_contracts),
        SETTINGS_TEST(every_listed_setting_takes_its_range_and_no_more),
        SETTINGS_TEST(toolbar_booleans_are_views_of_the_elements),
        SETTINGS_TEST(move_step_is_one_number_or_three),
        SETTINGS_TEST(presets_and_copies_keep_their_owner),
        SETTINGS_TEST(every_element_is_listed_once),
        SETTINGS_TEST(misuse_has_its_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
