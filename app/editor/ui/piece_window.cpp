// Saves the selection as a model in the shelf's folder.
#include "base/file.h"
#include "ui/arrange.h"

extern "C" {
#include "shelf/kits.h"
}

namespace ui {
namespace {

char name[128];

// With no kit on the shelf, pieces go to a folder of the user's own, which then becomes one.
std::string folder_for_pieces(const editor &e) {
    if (const char *kit = shelf_current_folder(&e.shelf))
        return kit;
    static std::string own;
    if (char *made = own.empty() ? SDL_GetPrefPath("detent", "pieces") : nullptr) {
        own = made;
        own.pop_back(); // The separator.
        SDL_free(made);
    }
    return own;
}

void save(editor &e, const std::string &folder, const std::string &path) {
    session_command command{};
    command.kind = COMMAND_SAVE_PIECE;
    command.path = path.c_str();
    if (!editor_check(&e, session_run(e.session, &command)))
        return;
    if (e.shelf.kits.count > 0)
        kits_rescan(&e);
    else
        kits_add(&e, folder.c_str());
    editor_say(&e, "Saved %s", path.c_str());
    e.show_piece = false;
}

void fields(editor &e) {
    if (ImGui::IsWindowAppearing())
        (void)SDL_utf8strlcpy(name, editor_node_label(&e, session_active(e.session)), sizeof name);
    caption("Name");
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    const bool entered =
        ImGui::InputText("##piece_name", name, sizeof name,
                         ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
    mark("piece_name");
    const std::string folder = folder_for_pieces(e);
    const std::string path = folder + "/" + name + ".glb";
    caption("In");
    ImGui::TextWrapped("%s", folder.c_str());
    if (!name[0] || name[0] == '.' || std::string(name).find_first_of("/\\") != std::string::npos) {
        ImGui::TextDisabled("It needs a name with no slash or leading dot.");
        return;
    }
    // Enter alone never writes over a piece.
    const bool taken = file_stamp(path.c_str()) != 0;
    if (button(taken ? "Replace the piece of that name" : "Save", "piece_save", !taken) ||
        (entered && !taken))
        save(e, folder, path);
}

} // namespace

void piece_window(editor &e) {
    if (!e.show_piece)
        return;
    if (begin_command_window(e, "Save as a piece", e.show_piece, em(24))) {
        if (session_active(e.session))
            fields(e);
        else
            ImGui::TextDisabled("Select what is to be saved.");
    }
    ImGui::End();
}

} // namespace ui
