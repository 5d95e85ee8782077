// Copies of the selection in a row or a ring. Once they are made, a change of the options makes them again.
#include "base/vector.h"
#include "ui/arrange.h"

#include <algorithm>
#include <cmath>

namespace ui {
namespace {

struct Options {
    bool ring = false;
    double count = 4;
    unsigned axis = 0;
    detent_vec3 step{}, center{};
    detent_vec3 pivot{}; // The placed pivot, when it was last taken for the centre.
    double angle = 0;

    bool made = false;            // The last entry of the history is this window's.
    uint64_t revision = 0;        // Of the document when that was last so.
    document_identity active = 0; // The fields were filled in for this object.
} options;

document_identity active_identity(const editor &e) {
    return document_identity_of(editor_document(&e), session_active(e.session));
}

void make(editor &e) {
    if (options.made)
        editor_check(&e, session_undo(e.session));
    session_command command{};
    command.kind = options.ring ? COMMAND_RING : COMMAND_ARRAY;
    command.count = static_cast<size_t>(std::clamp(std::round(options.count), 0.0, 1e9));
    command.axis = options.axis;
    command.by = options.ring ? detent_vec3{} : options.step;
    command.center = options.ring ? &options.center : nullptr;
    command.angle = options.ring ? options.angle : 0;
    options.made = editor_check(&e, session_run(e.session, &command));
    options.revision = document_revision(editor_document(&e));
    options.active = active_identity(e);
}

// At first a row goes side by side, and a ring has room for its pieces.
void suggest(editor &e) {
    options.active = active_identity(e);
    detent_vec3 size;
    detent_vec3 middle;
    if (!session_measure_selection(e.session, &size, &middle))
        return;
    options.step = {};
    const double radius = 1.5 * std::max({size.x, size.y, size.z, 1e-6});
    const double unit = std::pow(10, std::floor(std::log10(radius)) - 1);
    options.center = detent_round_vec3(vec_sub(middle, vec_make(radius, 0, 0)), vec_make(unit, unit, unit));
    options.pivot = {DBL_MAX, 0, 0};
}

bool choice(const char *label, const char *name, bool on, const char *help) {
    const bool pressed = button(label, name, on);
    tooltip(help);
    return pressed;
}

bool shape_fields() {
    caption("Shape");
    const bool row = choice("Along a line", "array_row", !options.ring, "Each copy is one step further");
    ImGui::SameLine(0, 1);
    const bool ring = choice("Round a point", "array_ring", options.ring, "Each copy is turned further");
    options.ring = ring || (options.ring && !row);
    return row || ring;
}

bool row_fields(editor &e) {
    static const char *const NAMES[][2] = {{" X ", "array_x"}, {" Y ", "array_y"}, {" Z ", "array_z"}};
    bool changed = false;
    caption("Touching");
    for (unsigned axis = 0; axis < 3; axis++) {
        if (axis > 0)
            ImGui::SameLine(0, 1);
        const bool on = axis == options.axis && vec_length(options.step) == 0;
        if (!choice(NAMES[axis][0], NAMES[axis][1], on, "Side by side along this axis"))
            continue;
        options.axis = axis;
        options.step = {};
        changed = true;
    }
    changed |= vector_row(e, "Or step", "array_step", options.step);
    return changed;
}

bool ring_fields(editor &e) {
    // A pivot that is placed while the window is open is the new centre.
    detent_vec3 pivot = options.pivot;
    detent_context_placed_pivot(session_context(e.session), &pivot);
    bool changed = vec_length(vec_sub(pivot, options.pivot)) > 0;
    if (changed)
        options.center = options.pivot = pivot;
    changed |= vector_row(e, "Centre", "array_center", options.center);
    tooltip("Type it, or place the pivot there");
    caption("Angle");
    changed |= number_field(e, "array_angle", options.angle, "evenly");
    tooltip("Degrees from one copy to the next. \"evenly\" or 0 shares out the whole circle.");
    return changed;
}

void fields(editor &e) {
    bool changed = shape_fields();
    changed |= number_row(e, "Count", "array_count", {&options.count});
    tooltip("How many in all, the original included");
    changed |= options.ring ? ring_fields(e) : row_fields(e);
    ImGui::Spacing();
    if (button(options.made ? "Done" : "Make the copies", "array_make", true)) {
        e.show_array = !options.made;
        changed = !options.made;
        if (changed)
            make(e);
    } else if (changed && options.made) {
        make(e);
    }
    ImGui::SameLine();
    ImGui::TextDisabled("%s", options.made ? "Changes show at once" : "You can adjust them after");
}

} // namespace

void array_window(editor &e) {
    if (!e.show_array) {
        options.made = false;
        options.active = 0;
        return;
    }
    options.made = options.made && options.revision == document_revision(editor_document(&e));
    if (!options.made && options.active != active_identity(e))
        suggest(e);
    if (begin_command_window(e, "Array", e.show_array, em(21))) {
        if (session_active(e.session) || options.made)
            fields(e);
        else
            ImGui::TextDisabled("Select what is to be copied.");
    }
    ImGui::End();
}

} // namespace ui
