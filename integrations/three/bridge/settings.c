/* Settings, the grid and keys. */
#include "bridge.h"

detent_settings *bridge_settings(void) {
    return detent_context_settings(bridge.context);
}

detent_result bridge_setting_describe(size_t index) {
    detent_setting_info info = DETENT_INIT(detent_setting_info);
    TRY(detent_setting_at(index, &info));
    LEAVE(info.type, address(info.name), address(info.label), address(info.help), address(info.group),
          address(info.unit), info.min, info.max, info.derived, (double)info.choice_count);
    for (size_t i = 0; i < info.choice_count; i++)
        bridge.numbers[10 + i] = address(info.choices[i]);
    return DETENT_OK;
}

detent_result bridge_setting_set_vec3(const char *name, double x, double y, double z) {
    return detent_settings_set_vec3(bridge_settings(), name, (detent_vec3){x, y, z});
}

detent_result bridge_grid_set(bool wanted) {
    detent_grid grid = detent_grid_active(bridge.context);
    if (!wanted)
        return grid.id ? detent_grid_remove(bridge.context, grid) : DETENT_OK;
    const double *spacing = &bridge.numbers[10];
    detent_grid_desc desc = DETENT_DESC(detent_grid_desc, .transform = take_transform(0),
                                        .spacing = {spacing[0], spacing[1], spacing[2]});
    if (grid.id)
        return detent_grid_set(bridge.context, grid, &desc);
    TRY(detent_grid_add(bridge.context, &desc, &grid));
    return detent_grid_activate(bridge.context, grid);
}

detent_result bridge_key_bind(const char *action, const char *chord) {
    detent_chord parsed;
    TRY(detent_chord_parse(chord, &parsed));
    for (size_t i = 0; detent_action_at(i); i++) {
        if (strcmp(detent_action_name(detent_action_at(i)), action) == 0)
            return detent_key_bind(bridge.context, detent_action_at(i), parsed);
    }
    return DETENT_ERROR_UNKNOWN_NAME;
}

detent_result bridge_key_press(const char *key, uint32_t modifiers) {
    detent_chord chord;
    detent_action action = DETENT_ACTION_NONE;
    if (detent_chord_parse(key, &chord) == DETENT_OK)
        TRY(detent_key_press(bridge.context, (detent_chord){chord.key, modifiers}, &action));
    LEAVE(action);
    return DETENT_OK;
}
