#include "view/fly.h"

#include "base/vector.h"
#include "navigate.h"

static const double SPEED_PER_NOTCH = 1.25;
static const double SHIFT_SPEED = 4;
static const double LONGEST_STEP_SECONDS = 0.2; /* so that a slow frame is no leap */

/* Right, up and forward. */
static const struct {
    SDL_Scancode key;
    detent_vec3 direction;
} CONTROLS[] = {{SDL_SCANCODE_W, {0, 0, 1}},  {SDL_SCANCODE_S, {0, 0, -1}}, {SDL_SCANCODE_D, {1, 0, 0}},
                {SDL_SCANCODE_A, {-1, 0, 0}}, {SDL_SCANCODE_E, {0, 1, 0}},  {SDL_SCANCODE_Q, {0, -1, 0}}};

static void take_off(editor *e, int button) {
    const camera *cam = &e->panes.cameras[CAMERA_PERSPECTIVE];
    /* It has travelled, so that letting go of the button is no right click. */
    e->pointer.navigation = (navigation){.kind = NAVIGATION_FLY,
                                         .pane = CAMERA_PERSPECTIVE,
                                         .button = button,
                                         .travelled = INFINITY,
                                         .before = *cam};
    if (e->panes.fly_speed == 0)
        e->panes.fly_speed = cam->distance / 2;
}

void fly_begin(editor *e) {
    if (editor_dragging(e))
        return;
    if (!pane_shown(&e->panes, CAMERA_PERSPECTIVE))
        panes_show(&e->panes, CAMERA_PERSPECTIVE);
    take_off(e, 0);
}

void fly_end(editor *e, bool keep) {
    e->pointer.navigation.kind = NAVIGATION_NONE;
    if (keep)
        navigate_focus_ahead(e);
    else
        e->panes.cameras[CAMERA_PERSPECTIVE] = e->pointer.navigation.before;
}

static uint32_t control_bit(SDL_Scancode key) {
    for (size_t i = 0; i < SDL_arraysize(CONTROLS); i++)
        if (CONTROLS[i].key == key)
            return 1U << i;
    return 0;
}

bool fly_key(editor *e, const SDL_KeyboardEvent *event) {
    navigation *nav = &e->pointer.navigation;
    uint32_t control = control_bit(event->keysym.scancode);
    bool press = event->type == SDL_KEYDOWN;
    if (control && press && nav->kind != NAVIGATION_NONE && !fly_active(e) &&
        nav->pane == CAMERA_PERSPECTIVE && nav->button == SDL_BUTTON_RIGHT)
        take_off(e, SDL_BUTTON_RIGHT);
    if (!fly_active(e))
        return false;
    (void)fly_advance(e);
    nav->keys = press ? nav->keys | control : nav->keys & ~control;
    SDL_Keycode key = event->keysym.sym;
    if (press && (key == SDLK_ESCAPE || key == SDLK_RETURN || key == SDLK_KP_ENTER))
        fly_end(e, key != SDLK_ESCAPE);
    return press && key < SDLK_LCTRL;
}

void fly_change_speed(editor *e, double notches) {
    e->panes.fly_speed = fmin(fmax(e->panes.fly_speed * pow(SPEED_PER_NOTCH, notches), 1e-3), 1e7);
    editor_say(e, "Flying at %.3g units a second", e->panes.fly_speed);
}

bool fly_advance(editor *e) {
    navigation *nav = &e->pointer.navigation;
    Uint64 now = SDL_GetTicks64();
    double seconds = fmin((double)(now - nav->flown_until) / 1000, LONGEST_STEP_SECONDS);
    nav->flown_until = now;
    if (!fly_active(e) || !nav->keys)
        return false;
    detent_vec3 way = {0, 0, 0};
    for (size_t i = 0; i < SDL_arraysize(CONTROLS); i++)
        if (nav->keys >> i & 1)
            way = vec_add(way, CONTROLS[i].direction);
    double speed = e->panes.fly_speed * (e->pointer.modifiers & DETENT_MODIFIER_SHIFT ? SHIFT_SPEED : 1);
    camera_travel(&e->panes.cameras[CAMERA_PERSPECTIVE], vec_scale(vec_normalize(way), speed * seconds));
    return true;
}
