/* A renderer's life in a host: memory, a lost or unfit context, and the logger. */
#include "gl/support/scene.h"
#include "support/ration.h"

static billow_gl_options rationed(ration *memory) {
    billow_gl_options options = billow_gl_defaults();
    options.allocator = allocator_of(memory);
    return options;
}

TEST(no_frame_allocates_and_nothing_outlives_the_renderer) {
    ration memory = {.until_refusal = -1};
    scene host = plain_scene();
    billow_sky *sky = sky_showing(preset("clear"));
    const int objects = count_gl_objects();
    billow_gl *gl = create_renderer(sky, rationed(&memory));
    const int granted = memory.granted;
    for (int i = 0; billow_preset_name(i); i++) {
        billow_gl_shadows shadows;
        change_weather(sky, preset(billow_preset_name(i)), 1);
        assert_ok(billow_sky_set_sun(sky, (billow_bearing){30, 40 - 9 * i}, NULL));
        go_to(sky, 1.5 * i);
        assert_ok(billow_gl_draw_shadows(gl, 5000, 16, &shadows, NULL));
        draw_sky(gl, &host.camera, host.pass);
    }
    assert_int_equal(memory.granted, granted);
    billow_gl_destroy(gl);
    assert_int_equal(memory.held, 0);
    assert_int_equal(count_gl_objects(), objects);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    const billow_sky *sky = sky_showing(preset("fair"));
    const int objects = count_gl_objects();
    billow_gl *gl = NULL;
    ration memory;
    int refused = 0;
    for (; !gl; refused++) {
        memory = (ration){.until_refusal = refused};
        const billow_gl_options options = rationed(&memory);
        billow_error error = {0};
        gl = billow_gl_create(sky, billow_headless_loader, &options, &error);
        assert_int_equal(error.status, memory.until_refusal < 0 ? BILLOW_OUT_OF_MEMORY : BILLOW_OK);
        billow_gl_destroy(gl);
        assert_int_equal(memory.held, 0);
        assert_int_equal(count_gl_objects(), objects);
        assert_int_equal(glGetError(), GL_NO_ERROR);
    }
    assert_between(refused, 3, 100);
}

TEST(a_draw_that_has_no_memory_for_new_sprites_fails_and_the_next_one_works) {
    ration memory = {.until_refusal = -1};
    scene host = plain_scene();
    billow_sky *sky = sky_showing(scene_weather());
    host.gl = create_renderer(sky, rationed(&memory));
    assert_ok(billow_sky_set_sprites(sky, NULL, NULL));
    memory.until_refusal = 0;
    assert_int_equal(billow_gl_draw(host.gl, host.camera.view, host.camera.projection, NULL, NULL),
                     BILLOW_OUT_OF_MEMORY);
    draw_scene(&host);
    assert_shows_plain();
    billow_gl_destroy(host.gl);
}

TEST(a_lost_context_is_rebuilt) {
    ration memory = {.until_refusal = -1};
    scene host = plain_scene();
    billow_gl *lost = create_renderer(sky_showing(scene_weather()), rationed(&memory));
    draw_sky(lost, &host.camera, host.pass);
    lose_context();
    /* The new context reuses the old one's names, so a GL call from `lost` would delete objects that are in use. */
    host = plain_scene();
    billow_gl_abandon(lost);
    assert_int_equal(memory.held, 0);
    draw_scene(&host);
    assert_shows_plain();
}

static billow_gl_function load_nothing(const char *name) {
    (void)name;
    return NULL;
}

static const GLubyte *ancient_version(GLenum name) {
    return (const GLubyte *)(name == GL_VERSION ? "2.1 Ancient" : "");
}

static billow_gl_function load_ancient(const char *name) {
    return strcmp(name, "glGetString") == 0 ? (billow_gl_function)ancient_version : NULL;
}

static void assert_not_created(const billow_sky *sky, billow_gl_loader loader, const char *word) {
    billow_error error = {0};
    assert_null(billow_gl_create(sky, loader, NULL, &error));
    assert_mentions(error.message, word);
}

TEST(a_missing_or_old_context_gets_a_message) {
    const billow_sky *sky = sky_showing(preset("clear"));
    assert_not_created(sky, load_nothing, "context");
    assert_not_created(sky, load_ancient, "2.1 Ancient");
}

typedef struct logbook {
    int count;
    char latest[400];
} logbook;

static void write_down(const char *message, void *user) {
    logbook *book = user;
    book->count++;
    snprintf(book->latest, sizeof book->latest, "%s", message);
}

static scene logged_scene(logbook *book) {
    scene host = plain_scene();
    billow_gl_options options = billow_gl_defaults();
    options.logger = (billow_logger){write_down, book};
    host.gl = create_renderer(sky_showing(preset("clear")), options);
    glViewport(0, 0, 4, 4);
    return host;
}

static void assert_hinted_once(const scene *host, logbook *book, int draws, const char *word) {
    *book = (logbook){0};
    for (int i = 0; i < draws; i++) {
        draw_sky(host->gl, &host->camera, host->pass);
    }
    assert_int_equal(book->count, 1);
    assert_mentions(book->latest, word);
}

TEST(the_logger_hears_once_why_nothing_appears) {
    logbook book;
    scene host = logged_scene(&book);
    glEnable(GL_SCISSOR_TEST);
    glScissor(4, 0, 10, 10);
    assert_hinted_once(&host, &book, 3, "scissor");
    glDisable(GL_SCISSOR_TEST);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    assert_hinted_once(&host, &book, 3, "draw buffer");
    glDrawBuffers(1, &(GLenum){GL_COLOR_ATTACHMENT0});
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 0, 0);
    assert_hinted_once(&host, &book, 3, "stencil");
    glDisable(GL_STENCIL_TEST);
    glEnable(GL_DEPTH_TEST);
    host.pass.depth = BILLOW_DEPTH_FAR_IS_ZERO;
    assert_hinted_once(&host, &book, 3, "depth");
    glDisable(GL_DEPTH_TEST);
    assert_hinted_once(&host, &book, 250, "billow_sky_update");
    billow_gl_destroy(host.gl);
}

TEST(the_logger_hears_nothing_from_a_sound_host_unless_it_only_looks_down) {
    for (int down = 0; down < 2; down++) {
        logbook book = {0};
        scene host = logged_scene(&book);
        billow_sky *sky = sky_showing(preset("clear"));
        host.camera = looking(0, down ? -90 : 0, 60);
        glEnable(GL_DEPTH_TEST);
        for (int frame = 0; frame < 210; frame++) {
            go_to(sky, 0);
            draw_sky(host.gl, &host.camera, host.pass);
        }
        glDisable(GL_DEPTH_TEST);
        assert_int_equal(book.count, down);
        assert_mentions(book.latest, down ? "ground" : "");
        billow_gl_destroy(host.gl);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_frame_allocates_and_nothing_outlives_the_renderer),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_draw_that_has_no_memory_for_new_sprites_fails_and_the_next_one_works),
        cmocka_unit_test(a_lost_context_is_rebuilt),
        cmocka_unit_test(a_missing_or_old_context_gets_a_message),
        cmocka_unit_test(the_logger_hears_once_why_nothing_appears),
        cmocka_unit_test(the_logger_hears_nothing_from_a_sound_host_unless_it_only_looks_down),
    };
    return cmocka_run_group_tests(tests, open_scene, close_stage);
}
