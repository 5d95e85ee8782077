#include "loop.h"

#include "autosave.h"
#include "commands.h"
#include "cycle.h"
#include "files.h"
#include "frame.h"
#include "keyboard.h"
#include "navigate.h"
#include "pointer.h"
#include "progress.h"
#include "session/actions.h"
#include "session/tools.h"
#include "session/tracking.h"
#include "shelf/kits.h"
#include "state_dump.h"
#include "ui/ui.h"
#include "view/fly.h"

#include <string.h>

enum {
    MOST_UNDRAWN = 12,
    PATH_PATIENCE_MS = 30,
    PREPARED_AT_ONCE = 16384, /* triangles, which take a few milliseconds */
    POLL_MS = 100             /* for pictures, and for a pointer that rests on a point to track */
};

typedef struct loop {
    editor *e;
    int frames_due;
    int frames_before_input; /* a press waits for these, so that it meets what the user would have seen */
    int undrawn;             /* frames built since the last that was drawn */
    bool moved;              /* since the panels last saw the pointer */
    bool showed_message;     /* in the last frame */
    bool terminated;
} loop;

static void redraw(loop *l, int frames) {
    l->frames_due = SDL_max(l->frames_due, frames);
}

static void settle(loop *l, int frames) {
    redraw(l, frames);
    l->frames_before_input = SDL_max(l->frames_before_input, frames);
}

static bool panels_have_mouse(const editor *e) {
    return !pointer_captured(e) && (e->dialog.kind != DIALOG_NONE || ui_has_mouse());
}

static bool panels_have_keys(const editor *e) {
    return e->dialog.kind != DIALOG_NONE || ui_is_typing();
}

static bool escape_closes_preferences(const editor *e) {
    return e->show_preferences && !e->rebinding && !session_find_action(e->session, "cancel").applies;
}

static void handle_key(loop *l, const SDL_Event *event) {
    editor *e = l->e;
    bool press = event->type == SDL_KEYDOWN;
    keyboard_hold(e, event->key.keysym.mod);
    if (fly_key(e, &event->key))
        return;
    if (panels_have_keys(e)) {
        SDL_Keycode key = event->key.keysym.sym;
        bool may_close =
            press && (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_ESCAPE || key == SDLK_TAB);
        ui_event(event);
        settle(l, may_close ? FRAMES_TO_SETTLE : press ? 2 : 0);
    } else if (!press || keyboard_is_modifier(&event->key)) {
        ui_event(event);
    } else if (event->key.keysym.sym == SDLK_ESCAPE && ui_has_menu()) {
        ui_close_menus();
        settle(l, 2);
    } else if (event->key.keysym.sym == SDLK_ESCAPE && escape_closes_preferences(e)) {
        e->show_preferences = false;
        settle(l, 2);
    } else {
        uint32_t elements = cycle_elements_now(e);
        keyboard_press(e, &event->key);
        cycle_follow(e, elements);
        if (e->dialog.kind != DIALOG_NONE || e->renaming || e->finding_piece)
            settle(l, FRAMES_TO_SETTLE);
    }
}

static void handle_press(loop *l, const SDL_Event *event) {
    editor *e = l->e;
    e->message[0] = '\0';
    e->rebinding = NULL;
    if (panels_have_mouse(e)) {
        ui_event(event);
        settle(l, 1);
    } else {
        pointer_press(e, event->button.button);
    }
}

static void handle_release(loop *l, const SDL_Event *event) {
    if (!pointer_captured(l->e))
        settle(l, FRAMES_TO_SETTLE);
    ui_event(event);
    if (l->e->dialog.kind != DIALOG_NONE)
        return;
    detent_vec2 min, max;
    bool clicks = event->button.button == SDL_BUTTON_LEFT && l->e->pointer.pressed &&
                  !session_busy(l->e->session) && !session_box(l->e->session, &min, &max);
    pointer_release(l->e, event->button.button);
    if (clicks && event->button.clicks % 2 == 0 && session_find_action(l->e->session, "enter_group").applies)
        (void)editor_check(l->e, session_perform(l->e->session, "enter_group"));
}

static void handle_wheel(loop *l, const SDL_Event *event) {
    if (panels_have_mouse(l->e)) {
        ui_event(event);
        redraw(l, 2);
    } else {
        pointer_wheel(l->e, &event->wheel);
    }
}

static void handle_window(loop *l, const SDL_Event *event) {
    editor *e = l->e;
    ui_event(event);
    if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        pointer_abandon(e);
        keyboard_hold(e, KMOD_NONE);
    } else if (event->window.event == SDL_WINDOWEVENT_CLOSE && e->dialog.kind == DIALOG_RECOVER) {
        l->terminated = true;
    } else if (event->window.event == SDL_WINDOWEVENT_CLOSE) {
        pointer_abandon(e);
        files_intend(e, INTENT_QUIT);
    }
    redraw(l, FRAMES_TO_SETTLE);
}

static bool is_input(const SDL_Event *event) {
    return event->type == SDL_KEYDOWN || event->type == SDL_KEYUP || event->type == SDL_MOUSEBUTTONDOWN ||
           event->type == SDL_MOUSEBUTTONUP || event->type == SDL_MOUSEWHEEL;
}

static void handle(loop *l, SDL_Event *event) {
    editor *e = l->e;
    window_event_to_pixels(&e->window, event);
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(l, event);
        break;
    case SDL_TEXTINPUT:
        if (panels_have_keys(e))
            ui_event(event);
        break;
    case SDL_MOUSEMOTION:
        l->moved = !pointer_captured(e);
        if (!e->pointer.locked)
            ui_event(event);
        pointer_move(e, &event->motion);
        redraw(l, panels_have_mouse(e) ? 2 : 1);
        break;
    case SDL_MOUSEBUTTONDOWN:
        handle_press(l, event);
        break;
    case SDL_MOUSEBUTTONUP:
        handle_release(l, event);
        break;
    case SDL_MOUSEWHEEL:
        handle_wheel(l, event);
        break;
    case SDL_WINDOWEVENT:
        handle_window(l, event);
        break;
    case SDL_DROPFILE:
        files_dropped(e, event->drop.file);
        SDL_free(event->drop.file);
        settle(l, FRAMES_TO_SETTLE);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_QUIT:
        l->terminated = true;
        break;
    default:
        return;
    }
    e->inputs += is_input(event);
    pointer_sync(e);
    redraw(l, is_input(event) && !pointer_captured(e) ? 2 : 1);
}

/* A press in a pane, or a shortcut that text fields have no use for, takes effect after what was typed. */
static bool leaves_field(const editor *e, const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN)
        return event->type == SDL_MOUSEBUTTONDOWN && !panels_have_mouse(e);
    SDL_Keycode key = event->key.keysym.sym;
    return (event->key.keysym.mod & KMOD_CTRL) && key >= 'a' && key <= 'z' && !strchr("acvxyz", key);
}

/* The panels see input once a frame. So that a quick hand loses nothing, an event waits for a frame whenever
   it would overwrite one that they have not seen, or who gets it depends on that frame. */
static bool must_wait(loop *l, const SDL_Event *event) {
    bool button = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    if (l->frames_before_input > 0)
        return is_input(event) || event->type == SDL_MOUSEMOTION;
    if (l->moved && (button || event->type == SDL_MOUSEWHEEL))
        return true;
    if (ui_is_typing() && l->e->dialog.kind == DIALOG_NONE && leaves_field(l->e, event)) {
        ui_stop_typing();
        settle(l, 1);
        return true;
    }
    return false;
}

/* A mouse reports far more often than a large selection can be moved. */
static void merge_motion(SDL_Event *event) {
    SDL_Event next;
    while (SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
           next.type == SDL_MOUSEMOTION) {
        (void)SDL_PeepEvents(&next, 1, SDL_GETEVENT, SDL_MOUSEMOTION, SDL_MOUSEMOTION);
        next.motion.xrel += event->motion.xrel;
        next.motion.yrel += event->motion.yrel;
        *event = next;
    }
}

/* A stroke and a turn depend on the pointer's whole path; the turn gives way if it is falling behind. */
static bool needs_path(const editor *e, Uint64 spent) {
    detent_drag_status drag = editor_drag(e);
    return session_tools[session_tool_of(e->session)].follows_path ||
           (drag.busy && drag.operation == DETENT_ROTATE && spent < PATH_PATIENCE_MS);
}

static void handle_events(loop *l) {
    SDL_Event event;
    Uint64 began = SDL_GetTicks64();
    SDL_PumpEvents();
    while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
           !must_wait(l, &event)) {
        (void)SDL_PeepEvents(&event, 1, SDL_GETEVENT, event.type, event.type);
        if (event.type == SDL_MOUSEMOTION && !needs_path(l->e, SDL_GetTicks64() - began))
            merge_motion(&event);
        handle(l, &event);
    }
}

static void save_preferences(editor *e) {
    document_error error;
    if (!preferences_save(e->preferences, &error))
        editor_warn(e, "%s", error.text);
}

static void build_frame(loop *l) {
    editor *e = l->e;
    navigate_follow_scene(e);
    kits_follow_hand(e);
    (void)pictures_collect(&e->pictures);
    frame_build(e);
    pictures_order(&e->pictures);
    l->showed_message = e->message[0] != '\0';
    l->frames_due--;
    l->frames_before_input -= l->frames_before_input > 0;
    l->moved = false;
    if (ui_is_shifting())
        redraw(l, 2);
    if (e->request.action || e->request.mend_all || e->request.tool != SESSION_TOOL_SELECT ||
        (e->dialog.kind != DIALOG_NONE && e->dialog.answer != ANSWER_PENDING))
        settle(l, FRAMES_TO_SETTLE);
}

static void follow_frame(loop *l) {
    editor *e = l->e;
    progress_begin(e);
    commands_perform_request(e);
    files_update(e);
    progress_end(e);
    pointer_sync(e);
}

/* A frame that another follows at once is not worth drawing, unless that goes on and on. */
static void run_frame(loop *l) {
    build_frame(l);
    save_preferences(l->e);
    bool drawn = l->frames_due == 0 || ++l->undrawn > MOST_UNDRAWN;
    if (drawn) {
        l->undrawn = 0;
        frame_draw(l->e);
    }
    follow_frame(l);
    if (drawn && l->e->options.state)
        state_dump(l->e, l->frames_due == 0 && l->e->pictures.pending == 0);
}

/* The first look for a centre on a large mesh can be felt, so idle time goes to finding them all. True while
 * more is left. A failure only leaves the work to the snap that needs it. */
static bool prepare_centers(const editor *e) {
    uint32_t elements = detent_settings_get_elements(detent_context_settings(session_context(e->session)));
    bool done = true;
    if (elements & (DETENT_ELEMENT_FACE_CENTER | DETENT_ELEMENT_CIRCLE_CENTER | DETENT_ELEMENT_ARC_CENTER |
                    DETENT_ELEMENT_TANGENT))
        (void)detent_scene_prepare(document_scene(editor_document(e)), PREPARED_AT_ONCE, &done);
    return !done;
}

/* Sleeps until there is input, or something else to do. */
static void rest(loop *l, int timeout) {
    pictures *p = &l->e->pictures;
    if (!SDL_PollEvent(NULL) && !editor_dragging(l->e) && prepare_centers(l->e))
        timeout = 0;
    if ((p->pending || session_tracks(l->e->session)) && (timeout < 0 || timeout > POLL_MS))
        timeout = POLL_MS;
    (void)SDL_WaitEventTimeout(NULL, timeout);
    if (pictures_collect(p))
        redraw(l, 1);
}

/* Before new input, since the time that has passed was spent where the pointer was. */
static void pass_time(loop *l) {
    if (session_tracks(l->e->session)) {
        (void)editor_check(l->e, session_pass_time(l->e->session, (double)SDL_GetTicks64() / 1000));
        redraw(l, 1);
    }
}

/* A search that its budget has cut short goes on, a share on each frame. */
static void go_on_searching(loop *l) {
    if (session_is_provisional(l->e->session)) {
        (void)editor_check(l->e, session_refresh(l->e->session));
        redraw(l, 1);
    }
}

bool loop_run(editor *e) {
    loop l = {.e = e};
    settle(&l, FRAMES_TO_SETTLE);
    while (!e->quitting && !l.terminated) {
        int timeout = autosave_update(e);
        if (fly_advance(e) || (!l.showed_message && e->message[0]))
            redraw(&l, 1);
        go_on_searching(&l);
        if (l.frames_due == 0)
            rest(&l, timeout);
        pass_time(&l);
        handle_events(&l);
        if (l.frames_due > 0)
            run_frame(&l);
    }
    save_preferences(e);
    return !l.terminated;
}
