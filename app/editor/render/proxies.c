#include "render/proxies.h"

#include "document/workspace.h"

static const char vertex_shader[] = RENDER_STAGE_GLSL "void main() { gl_Position = clip * place(); }\n";
static const char fragment_shader[] = "out vec4 result;\n"
                                      "void main() { result = vec4(0.35, 0.95, 0.85, 0.8); }\n";

bool render_proxies_init(render_proxies *proxies, document_error *error) {
    proxies->program = render_program("proxy", vertex_shader, fragment_shader, error);
    return proxies->program;
}

void render_proxies_free(render_proxies *proxies) {
    glDeleteProgram(proxies->program);
    render_stage_free(&proxies->stage);
}

/* An instanced node shows nothing itself, and lends its proxy to its instances. */
static void add_proxy(void *user, document_node node, size_t root) {
    render_stage *stage = user;
    const document *doc = stage->doc;
    (void)root;
    document_kind kind = document_kind_of(doc, node);
    document_mesh proxy = document_proxy(doc, kind == DOCUMENT_INSTANCE ? document_parent(doc, node) : node);
    if (proxy && kind != DOCUMENT_INSTANCED && document_shown(doc, node))
        render_stage_add(
            stage, &(document_drawable){.node = node, .mesh = proxy, .world = document_world(doc, node)});
}

void render_proxies_draw(render_proxies *proxies, const document *doc, const render_pane *pane,
                         const render_camera *camera) {
    render_stage_clear(&proxies->stage, doc);
    if (pane->all_proxies) {
        for (document_node node = document_next(doc, 0, 0); node; node = document_next(doc, node, 0))
            add_proxy(&proxies->stage, node, 0);
    } else {
        (void)document_each_within(doc, pane->selected, pane->selected_count, add_proxy, &proxies->stage);
        (void)document_each_within(doc, pane->previews, pane->preview_count, add_proxy, &proxies->stage);
    }
    if (!render_stage_gather(&proxies->stage, camera, DRAW_SOLID))
        return;
    glUseProgram(proxies->program);
    render_set_mat4(proxies->program, "clip", &camera->clip);
    render_blend_over();
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    render_stage_draw(&proxies->stage, NULL, NULL);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDisable(GL_BLEND);
}
