/* Draws small documents off screen and reads the pixels back. */
#include "base/encoding.h"
#include "document/edit.h"
#include "editor/display.h"
#include "render/render.h"
#include "sample/sample.h"
#include "support/check.h"

#include <SDL.h>
#include <epoxy/gl.h>
#include <stb/stb_image_write.h>
#include <string.h>

enum {
    SIZE = 200
};

typedef struct rgba {
    uint8_t r, g, b, a;
} rgba;

static SDL_Window *window;
static SDL_GLContext context;
static renderer *painter;
static document *doc;
static detent_view view;
static render_pane pane;
static rgba picture[SIZE][SIZE];

static const document_look red = {.name = "red", .color = {1, 0, 0, 1}, .unlit = true};
static const document_look white = {.name = "white", .color = {1, 1, 1, 1}};

static int open_context(void **state) {
    if (display_start(state) != 0 || SDL_Init(SDL_INIT_VIDEO) != 0)
        return -1;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window = SDL_CreateWindow("test", 0, 0, SIZE, SIZE, SDL_WINDOW_OPENGL);
    context = window ? SDL_GL_CreateContext(window) : NULL;
    document_error error = {""};
    painter = context ? renderer_create(&error) : NULL;
    if (!painter)
        print_error("%s%s\n", SDL_GetError(), error.text);
    return painter ? 0 : -1;
}

static int close_context(void **state) {
    renderer_destroy(painter);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return display_stop(state);
}

static void look(detent_vec3 eye, detent_vec3 target, double ortho_height) {
    view = DETENT_INIT(detent_view);
    assert_ok(detent_view_from_camera(&DETENT_DESC(detent_camera, .eye = eye, .target = target, .fov_y = 50,
                                                   .far_plane = 100, .ortho_height = ortho_height,
                                                   .width = SIZE, .height = SIZE),
                                      &view));
    pane.view = view.view;
    pane.projection = view.projection;
    pane.focus = target;
}

static int begin(void **state) {
    (void)state;
    doc = document_create();
    pane = (render_pane){.width = SIZE, .height = SIZE, .framebuffer_height = SIZE, .ui_scale = 1};
    look((detent_vec3){0, 0, 10}, (detent_vec3){0, 0, 0}, 5);
    return doc ? 0 : -1;
}

static int end(void **state) {
    (void)state;
    document_destroy(doc);
    return glGetError() == GL_NO_ERROR ? 0 : -1;
}

static void draw(void) {
    assert_true(renderer_draw(painter, doc, &pane));
    glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, picture);
}

static rgba at(double x, double y, double z) {
    detent_vec2 pixel;
    assert_ok(detent_view_project(&view, (detent_vec3){x, y, z}, &pixel, NULL));
    assert_true(pixel.x >= 0 && pixel.x < SIZE && pixel.y >= 0 && pixel.y < SIZE);
    return picture[SIZE - 1 - (int)pixel.y][(int)pixel.x];
}

static uint32_t hex(rgba color) {
    return (uint32_t)(color.r << 16 | color.g << 8 | color.b);
}

static const uint32_t background = 0x2b2e36;

static void place(document_node node, detent_vec3 position, detent_vec3 scale) {
    assert_true(document_set_transform(doc, node, &(detent_transform){position, {0, 0, 0, 1}, scale}));
}

static document_node add_shape(document_shape shape, const document_look *finish, detent_vec3 position,
                               double size) {
    document_node node = document_add(doc, 0, NULL, document_make_shape(doc, shape, finish));
    place(node, position, (detent_vec3){size, size, size});
    return node;
}

/* A square of side 2 that faces +Z, with its corners clockwise from the top left. */
static void add_square(const float *colors, document_look finish) {
    document_geometry square = {.vertex_count = 4,
                                .positions = (float[]){-1, 1, 0, 1, 1, 0, 1, -1, 0, -1, -1, 0},
                                .uvs = (float[]){0, 0, 1, 0, 1, 1, 0, 1},
                                .colors = colors,
                                .indices = (uint32_t[]){0, 2, 1, 0, 3, 2},
                                .index_count = 6,
                                .look = finish};
    assert_true(document_add(doc, 0, NULL, document_make_mesh(doc, &square)));
}

/* A black triangle that glows by a map of one red pixel. A morph weight of 0.5 stretches it from x = 1 to 2,
 * and its joint, not its node, puts it 2 to the left. */
static void a_figure_is_drawn_posed_and_glows_by_its_map(void **state) {
    (void)state;
    static const struct {
        float corners[9], bulge[9], uvs[6], weights[12];
        uint8_t joints[12];
    } data = {{0, 0, 0, 1, 0, 0, 0, 1, 0}, {0, 0, 0, 2}, {0}, {1, 0, 0, 0, 1, 0, 0, 0, 1}, {0}};
    char *buffer = base64_encode("data:;base64,", &data, sizeof data), text[2048];
    int size =
        snprintf(text, sizeof text,
                 "{'asset':{'version':'2.0'},'nodes':[{'mesh':0,'skin':0,'translation':[0,-2,0]},{'"
                 "translation':[-2,0,0]}],'skins':[{'joints':[1]}],"
                 "'meshes':[{'weights':[0.5],'primitives':[{'material':0,'attributes':{'POSITION':0,'"
                 "TEXCOORD_0':2,'WEIGHTS_0':3,'JOINTS_0':4},'targets':[{'POSITION':1}]}]}],"
                 "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]},'emissiveFactor':[1,1,1]"
                 ",'emissiveTexture':{'index':0}}],'textures':[{'source':0}],"
                 "'images':[{'uri':'data:image/"
                 "png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/"
                 "pLvAAAAAElFTkSuQmCC'}],"
                 "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},{'bufferView':0,"
                 "'byteOffset':36,'componentType':5126,'count':3,'type':'VEC3'},"
                 "{'bufferView':0,'byteOffset':72,'componentType':5126,'count':3,'type':'VEC2'},{'bufferView'"
                 ":0,'byteOffset':96,'componentType':5126,'count':3,'type':'VEC4'},"
                 "{'bufferView':0,'byteOffset':144,'componentType':5121,'count':3,'type':'VEC4'}],"
                 "'bufferViews':[{'buffer':0,'byteLength':156}],'buffers':[{'byteLength':156,'uri':'%s'}]}",
                 buffer);
    free(buffer);
    for (int i = 0; i < size; i++)
        text[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    document_destroy(doc);
    doc = document_open_bytes(text, (size_t)size, "figure.gltf", &(document_error){""});
    assert_non_null(doc);
    draw();
    assert_int_equal(hex(at(-0.7, 0.15, 0)), 0xff0000);
    assert_int_equal(hex(at(0.2, -1.8, 0)), background);
    place(2, (detent_vec3){0, 1, 0}, (detent_vec3){1, 1, 1});
    draw();
    assert_int_equal(hex(at(1.3, 1.15, 0)), 0xff0000);
    assert_int_equal(hex(at(-0.7, 0.15, 0)), background);
}

static void the_picture_follows_edits_and_undo(void **state) {
    (void)state;
    document_node cube = add_shape(DOCUMENT_CUBE, &red, (detent_vec3){1, 1, 0}, 1);
    document_change_destroy(document_take_change(doc));
    draw();
    assert_int_equal(hex(at(1.48, 1.48, 0)), 0xff0000);
    assert_int_equal(hex(at(1.52, 1.48, 0)), background);
    place(cube, (detent_vec3){-1, 1, 0}, (detent_vec3){1, 1, 1});
    draw();
    assert_int_equal(hex(at(-1, 1, 0)), 0xff0000);
    assert_int_equal(hex(at(1, 1, 0)), background);
    assert_true(document_set_hidden(doc, cube, true));
    draw();
    assert_int_equal(hex(at(-1, 1, 0)), background);
    document_rollback(doc);
    draw();
    assert_int_equal(hex(at(1, 1, 0)), 0xff0000);
}

static void a_pane_fills_only_its_rectangle(void **state) {
    (void)state;
    glClearColor(0, 1, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    pane.x = 10, pane.y = 20, pane.width = 30, pane.height = 40;
    draw();
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            assert_int_equal(hex(picture[SIZE - 1 - y][x]),
                             x >= 10 && x < 40 && y >= 20 && y < 60 ? background : 0x00ff00);
}

typedef struct png_bytes {
    uint8_t bytes[2048];
    size_t size;
} png_bytes;

static void keep_png(void *user, void *bytes, int size) {
    png_bytes *png = user;
    png->size = (size_t)size;
    assert_true(png->size <= sizeof png->bytes);
    memcpy(png->bytes, bytes, png->size);
}

static void a_texture_is_upright_and_keeps_its_colours(void **state) {
    (void)state;
    static const rgba quarters[2][2] = {{{255, 0, 0, 255}, {0, 255, 0, 255}},
                                        {{0, 0, 255, 255}, {128, 64, 32, 255}}};
    rgba image[8][8];
    for (int i = 0; i < 64; i++)
        image[i / 8][i % 8] = quarters[i / 32][i % 8 / 4];
    png_bytes png;
    assert_true(stbi_write_png_to_func(keep_png, &png, 8, 8, 4, image, 0));
    add_square(NULL, (document_look){"photo", {1, 1, 1, 1}, true, png.bytes, png.size});
    draw();
    assert_int_equal(hex(at(-0.5, 0.5, 0)), 0xff0000);
    assert_int_equal(hex(at(0.5, 0.5, 0)), 0x00ff00);
    assert_int_equal(hex(at(-0.5, -0.5, 0)), 0x0000ff);
    assert_in_range(at(0.5, -0.5, 0).r, 127, 129);
    assert_in_range(at(0.5, -0.5, 0).g, 63, 65);
}

static void a_damaged_texture_leaves_the_base_colour(void **state) {
    (void)state;
    add_square(NULL, (document_look){"photo", {0, 1, 0, 1}, true, "\x89PNG\r\n\x1a\n and no more", 20});
    draw();
    assert_int_equal(hex(at(0, 0, 0)), 0x00ff00);
}

static void vertex_colours_multiply_the_base_colour(void **state) {
    (void)state;
    add_square((float[]){1, 1, 0, 1, 1, 1, 0, 1, 0, 1, 1, 1, 0, 1, 1, 1},
               (document_look){.name = "magenta", .color = {1, 0, 1, 1}, .unlit = true});
    add_shape(DOCUMENT_CUBE, &red, (detent_vec3){2, 0, 0}, 0.5);
    draw();
    /* Half of linear light is 188 in sRGB. */
    assert_in_range(at(0, 0, 0).r, 185, 191);
    assert_in_range(at(0, 0, 0).b, 185, 191);
    assert_int_equal(at(0, 0, 0).g, 0);
    assert_in_range(at(0, 0.98, 0).r, 250, 255);
    assert_int_equal(hex(at(2, 0, 0)), 0xff0000);
}

static void mirrored_and_stretched_objects_are_lit_alike(void **state) {
    (void)state;
    look((detent_vec3){0, 6, 10}, (detent_vec3){0, 0, 0}, 6);
    pane.plain = true;
    add_shape(DOCUMENT_RAMP, &white, (detent_vec3){-2, 0, 0}, 1);
    place(add_shape(DOCUMENT_RAMP, &white, (detent_vec3){0}, 1), (detent_vec3){0, 0, 0},
          (detent_vec3){-1, 1, 1});
    place(add_shape(DOCUMENT_RAMP, &white, (detent_vec3){0}, 1), (detent_vec3){2, 0, 0},
          (detent_vec3){1, 1e-4, 1});
    add_shape(DOCUMENT_PLANE, &white, (detent_vec3){2, 0, 2}, 1);
    draw();
    assert_int_equal(hex(at(0, 0, 0)), hex(at(-2, 0, 0)));
    assert_int_equal(hex(at(2, 0, 0)), hex(at(2, 0, 2)));
    assert_int_not_equal(hex(at(2, 0, 0)), hex(at(-2, 0, 0)));
}

/* One triangle four times over: half clear, cut out, as its outline and as its corners. */
static const char variety[] =
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1, 2, 3]}],"
    " 'nodes': [{'mesh': 0, 'translation': [-1, 1, 0]}, {'mesh': 1, 'translation': [1, 1, 0]},"
    "  {'mesh': 2, 'translation': [-1.01, -1, 0]}, {'mesh': 3, 'translation': [1, -1, 0]}],"
    " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]},"
    "  {'primitives': [{'attributes': {'POSITION': 0}, 'material': 1}]},"
    "  {'primitives': [{'attributes': {'POSITION': 0}, 'material': 2, 'mode': 2}]},"
    "  {'primitives': [{'attributes': {'POSITION': 0}, 'material': 2, 'mode': 0}]}],"
    " 'materials': [{'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 0.5]}},"
    "  {'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 0.4]}},"
    "  {'pbrMetallicRoughness': {'baseColorFactor': [0, 1, 0, 1]}}],"
    " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
    " 'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36,"
    "  'uri': 'data:application/octet-stream;base64,AAAAvwAAAL8AAAAAAAAAPwAAAL8AAAAAAAAAvwAAAD8AAAAA'}]}";

static void clear_materials_lines_and_points_are_drawn(void **state) {
    (void)state;
    char text[sizeof variety];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = variety[i] == '\'' ? '"' : variety[i];
    document_error error;
    document_destroy(doc);
    doc = document_open_bytes(text, sizeof text - 1, "variety.gltf", &error);
    assert_non_null(doc);
    add_shape(DOCUMENT_CUBE, &red, (detent_vec3){0, 0, -5}, 4);
    pane.plain = true;
    draw();
    assert_in_range(at(-1.2, 0.8, 0).r, 126, 129);
    assert_int_equal(hex(at(0.8, 0.8, 0)), 0xff0000);
    assert_int_equal(hex(at(-1.51, -1, 0)), 0x00ff00);
    assert_int_equal(hex(at(-1.2, -1.2, 0)), 0xff0000);
    assert_int_equal(hex(at(1.5, -1.5, 0)), 0x00ff00);
    assert_int_equal(hex(at(1, -1.5, 0)), 0xff0000);
}

static bool is_orange(rgba color) {
    return color.r > 220 && color.g > 90 && color.g < 200 && color.b < 70;
}

static void only_the_selected_instance_is_outlined(void **state) {
    (void)state;
    detent_transform poses[] = {{{-1, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, {{1, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    document_node pair =
        document_add_instances(doc, 0, NULL, document_make_shape(doc, DOCUMENT_CUBE, &red), poses, 2);
    document_node selected = document_instance(doc, pair, 1);
    pane.selected = &selected, pane.selected_count = 1;
    draw();
    assert_int_equal(hex(at(-1, 0, 0)), 0xff0000);
    assert_int_equal(hex(at(1, 0, 0)), 0xff0000);
    assert_true(is_orange(at(1.51, 0, 0)));
    assert_int_equal(hex(at(1.56, 0, 0)), background);
    assert_int_equal(hex(at(-1.51, 0, 0)), background);
    selected = pair, pane.ui_scale = 2;
    draw();
    assert_true(is_orange(at(-1.56, 0, 0)));
}

static void a_preview_is_tinted(void **state) {
    (void)state;
    document_node cube = add_shape(DOCUMENT_CUBE, &red, (detent_vec3){0, 0, 0}, 1);
    pane.previews = &cube, pane.preview_count = 1;
    draw();
    assert_in_range(at(0, 0, 0).b, 80, 160);
    assert_in_range(at(0.51, 0, 0).b, 220, 255);
}

static void a_floating_cube_casts_a_shadow_unless_plain(void **state) {
    (void)state;
    look((detent_vec3){6, 8, 0}, (detent_vec3){0, 0, 0}, 0);
    add_shape(DOCUMENT_PLANE, &white, (detent_vec3){0, 0, 0}, 8);
    add_shape(DOCUMENT_CUBE, &white, (detent_vec3){-0.9, 2, 1.2}, 1);
    draw();
    assert_true(at(0, 0, 0).g + 50 < at(2, 0, -2).g);
    pane.plain = true;
    draw();
    assert_int_equal(hex(at(0, 0, 0)), hex(at(2, 0, -2)));
}

static void from_above_a_contour_parts_a_cube_from_its_floor(void **state) {
    (void)state;
    place(add_shape(DOCUMENT_CUBE, &white, (detent_vec3){0}, 1), (detent_vec3){0, 0, -1},
          (detent_vec3){4, 4, 1});
    add_shape(DOCUMENT_CUBE, &white, (detent_vec3){0, 0, 0}, 1);
    for (int plain = 0; plain < 2; plain++) {
        pane.plain = plain;
        draw();
        assert_int_equal(hex(at(0, 0, 0)), hex(at(0.56, 0, 0)));
        assert_true(at(0.51, 0, 0).g + 40 < at(0.56, 0, 0).g);
    }
}

static void the_grid_shows_on_a_floor_but_not_through_a_cube(void **state) {
    (void)state;
    look((detent_vec3){0, 3, 6}, (detent_vec3){0, 0, 0}, 0);
    add_shape(DOCUMENT_PLANE, &red, (detent_vec3){0, 0, 0}, 8);
    add_shape(DOCUMENT_CUBE, &red, (detent_vec3){1, 0.5, 1}, 1);
    pane.lines = &(detent_grid_line){{{-2, 0, 0}, {2, 0, 0}}, {1, 1}, 0, DETENT_AXIS_Z};
    pane.line_count = 1;
    draw();
    assert_in_range(at(-1, 0, 0).b, 80, 255);
    assert_int_equal(hex(at(-1, 0, 0.3)), 0xff0000);
    assert_int_equal(hex(at(1.1, 0, 0)), 0xff0000);
}

static void a_skybox_shows_only_in_perspective_and_hides_nothing(void **state) {
    (void)state;
    document_look blue = {.name = "sky", .color = {0, 0, 1, 1}, .unlit = true};
    assert_true(
        document_set_snap_target(doc, add_shape(DOCUMENT_CUBE, &blue, (detent_vec3){0, 0, 0}, 8), false));
    add_shape(DOCUMENT_CUBE, &red, (detent_vec3){0, 0, 0}, 1);
    draw();
    assert_int_equal(hex(at(2, 0, 0)), background);
    look((detent_vec3){0, 0, 10}, (detent_vec3){0, 0, 0}, 0);
    draw();
    assert_int_equal(hex(at(2, 0, 0)), 0x0000ff);
    assert_int_equal(hex(at(0, 0, 0)), 0xff0000);
}

static void far_from_the_origin_is_as_sharp_as_near_it(void **state) {
    (void)state;
    const double far = 1e8 + 0.3;
    add_shape(DOCUMENT_CUBE, &red, (detent_vec3){far + 1, 0, 0}, 1);
    look((detent_vec3){far, 0, 10}, (detent_vec3){far, 0, 0}, 5);
    draw();
    assert_int_equal(hex(at(far + 1.48, 0, 0)), 0xff0000);
    assert_int_equal(hex(at(far + 1.52, 0, 0)), background);
}

static void a_thumbnail_is_upright_and_fills_its_square(void **state) {
    (void)state;
    assert_int_equal(renderer_thumbnail(painter, doc, SIZE), 0);
    add_shape(DOCUMENT_CONE, &red, (detent_vec3){50, 7, 0}, 3);
    GLuint texture = renderer_thumbnail(painter, doc, SIZE);
    assert_int_not_equal(texture, 0);
    glBindTexture(GL_TEXTURE_2D, texture);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, picture);
    glDeleteTextures(1, &texture);
    assert_int_equal(hex(picture[SIZE / 3][SIZE / 2]), 0xff0000);
    assert_int_equal(picture[SIZE * 7 / 10][SIZE / 3].a, 255);
    assert_int_equal(picture[SIZE * 3 / 10][SIZE / 3].a, 0);
}

static void the_sample_level_fills_the_view(void **state) {
    (void)state;
    document_error error;
    detent_vec3 eye, target;
    document_destroy(doc);
    doc = sample_level(&error);
    assert_non_null(doc);
    sample_camera(&eye, &target);
    look(eye, target, 0);
    draw();
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            assert_int_not_equal(hex(picture[y][x]), background);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

static void what_is_cut_away_is_not_drawn_and_the_cut_has_an_outline(void **state) {
    (void)state;
    add_shape(DOCUMENT_CUBE, &white, (detent_vec3){0, 0, 0}, 2);
    draw();
    uint32_t whole = hex(at(0, -0.5, 1));
    memcpy(pane.cuts, (double[RENDER_CUTS][4]){{0, -1, 0, 0.25}, {1, 0, 0, 0.5}}, sizeof pane.cuts);
    draw();
    assert_int_equal(hex(at(0, -0.5, 1)), whole);
    assert_int_equal(hex(at(0, 0.5, 1)), background);
    assert_int_equal(hex(at(-0.75, -0.5, 1)), background);
    assert_true(at(0, 0.235, 1).r > 2 * at(0, 0.235, 1).g);
}

static void a_cut_that_is_taken_away_leaves_no_trace(void **state) {
    (void)state;
    document_node cube = add_shape(DOCUMENT_CUBE, &white, (detent_vec3){0, 0, 0}, 2);
    pane.selected = &cube;
    pane.selected_count = 1;
    static rgba whole[SIZE][SIZE];
    draw();
    memcpy(whole, picture, sizeof whole);
    memcpy(pane.cuts[0], (double[]){0, -1, 0, 0}, sizeof pane.cuts[0]);
    draw();
    memset(pane.cuts, 0, sizeof pane.cuts);
    draw();
    assert_memory_equal(picture, whole, sizeof whole);
    assert_true(at(0, 1.012, 1).r > 200); /* The outline, above where the cut was. */
}

static void a_one_sided_object_shows_only_that_side_even_in_a_mirror(void **state) {
    (void)state;
    document_node floor = add_shape(DOCUMENT_PLANE, &red, (detent_vec3){0, 0, 0}, 2);
    look((detent_vec3){0, 5, 5}, (detent_vec3){0, 0, 0}, 0);
    for (int i = 0; i < 4; i++) {
        place(floor, (detent_vec3){0, 0, 0}, (detent_vec3){i & 2 ? -2 : 2, 2, 2});
        assert_true(document_set_sides(doc, floor, i & 1 ? DOCUMENT_BACK_SIDE : DOCUMENT_FRONT_SIDE));
        draw();
        assert_int_equal(hex(at(0, 0, 0)), i & 1 ? background : 0xff0000);
    }
}

static bool has_wire_near(double x, double y) {
    for (int i = -2; i <= 2; i++)
        if (at(x + i * 0.025, y, 1).g > 120)
            return true;
    return false;
}

static void a_proxy_shows_while_its_object_is_selected(void **state) {
    (void)state;
    document_node cone = add_shape(DOCUMENT_CONE, &red, (detent_vec3){0, 0, 0}, 2);
    assert_true(document_set_proxy(doc, cone, document_make_shape(doc, DOCUMENT_CUBE, NULL)));
    draw();
    assert_false(has_wire_near(1, 0.5));
    pane.all_proxies = true;
    draw();
    assert_true(has_wire_near(1, 0.5));
    pane.all_proxies = false;
    pane.selected = &cone;
    pane.selected_count = 1;
    draw();
    assert_true(has_wire_near(1, 0.5));
}

static int count_buffers(void) {
    GLuint next = 0;
    int count = 0;
    glGenBuffers(1, &next);
    for (GLuint name = 1; name < next + 1000; name++)
        count += glIsBuffer(name);
    glDeleteBuffers(1, &next);
    return count;
}

static void an_undone_mesh_leaves_the_gpu(void **state) {
    (void)state;
    assert_true(document_add(doc, 0, NULL, document_make_shape(doc, DOCUMENT_CUBE, &red)));
    document_change_destroy(document_take_change(doc));
    draw();
    int before = count_buffers();
    assert_true(document_add(doc, 0, NULL, document_make_shape(doc, DOCUMENT_CONE, &red)));
    document_change *added = document_take_change(doc);
    draw();
    assert_true(count_buffers() > before);
    assert_true(document_toggle_change(doc, added) && document_add(doc, 0, NULL, 0));
    document_change_destroy(document_take_change(doc));
    draw();
    assert_int_equal(count_buffers(), before);
    document_change_destroy(added);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_picture_follows_edits_and_undo),
        TEST(a_figure_is_drawn_posed_and_glows_by_its_map),
        TEST(a_pane_fills_only_its_rectangle),
        TEST(a_texture_is_upright_and_keeps_its_colours),
        TEST(a_damaged_texture_leaves_the_base_colour),
        TEST(vertex_colours_multiply_the_base_colour),
        TEST(mirrored_and_stretched_objects_are_lit_alike),
        TEST(clear_materials_lines_and_points_are_drawn),
        TEST(only_the_selected_instance_is_outlined),
        TEST(a_preview_is_tinted),
        TEST(what_is_cut_away_is_not_drawn_and_the_cut_has_an_outline),
        TEST(a_one_sided_object_shows_only_that_side_even_in_a_mirror),
        TEST(a_cut_that_is_taken_away_leaves_no_trace),
        TEST(a_proxy_shows_while_its_object_is_selected),
        TEST(a_floating_cube_casts_a_shadow_unless_plain),
        TEST(from_above_a_contour_parts_a_cube_from_its_floor),
        TEST(the_grid_shows_on_a_floor_but_not_through_a_cube),
        TEST(a_skybox_shows_only_in_perspective_and_hides_nothing),
        TEST(far_from_the_origin_is_as_sharp_as_near_it),
        TEST(a_thumbnail_is_upright_and_fills_its_square),
        TEST(the_sample_level_fills_the_view),
        TEST(an_undone_mesh_leaves_the_gpu),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
