/* Any value, to any function of the renderer. tests/packaging/symbols_test.sh sees that no function is left out. */
#include "gl/support/textures.h"
#include "support/arguments.h"
#include "support/ration.h"

#include <float.h>

enum { CUBEMAP_PIXELS = 8 };

static billow_sky *sky;
static billow_gl *gl;
static GLuint cubemap;
static billow_gl_shadows shadows;

/* The arguments of every call. */
static struct values {
    billow_gl *gl;
    const billow_sky *sky;
    billow_gl_loader loader;
    billow_gl_options options;
    billow_gl_pass pass;
    viewpoint camera;
    const float *view, *projection;
    billow_image faces[6];
    const billow_image *images;
    float shadow_width;
    int pixels, height, face;
    GLuint cubemap;
    billow_gl_shadows *shadows;
} the;

static struct {
    picture target;
    size_t gpu_bytes;
    billow_gl_shadows shadows;
    int objects;
} before;

static void set_arguments_right(void) {
    static uint8_t orange[4] = {250, 120, 20, 255};
    the = (struct values){.gl = gl,
                          .sky = sky,
                          .loader = billow_headless_loader,
                          .options = billow_gl_defaults(),
                          .pass = pass_for(BILLOW_OUTPUT_DISPLAY),
                          .camera = looking(0, 30, 50),
                          .view = the.camera.view,
                          .projection = the.camera.projection,
                          .images = the.faces,
                          .shadow_width = 5000,
                          .pixels = CUBEMAP_PIXELS,
                          .height = HEIGHT,
                          .cubemap = cubemap,
                          .shadows = &shadows};
    for (int face = 0; face < COUNT_OF(the.faces); face++) {
        the.faces[face] = (billow_image){1, 1, orange};
    }
}

/* Clouds over a photograph, so that the picture shows all that the renderer holds. */
static void show_all(picture *taken) {
    billow_gl_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
    pass.backdrop = BILLOW_BACKDROP_DOME;
    shoot(gl, looking(0, 30, 50), pass, taken);
}

static void prepare(void) {
    static uint8_t blue[4] = {20, 60, 200, 255};
    set_arguments_right();
    assert_ok(billow_gl_set_panorama(gl, &(billow_image){1, 1, blue}, NULL));
    show_all(&before.target);
    before.gpu_bytes = billow_gl_statistics(gl).gpu_bytes;
    before.shadows = shadows;
    before.objects = count_gl_objects();
}

static void assert_no_gl_error(void) {
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void assert_unchanged(void) {
    static picture now;
    read_picture(BILLOW_TARGET_BYTES, &now);
    assert_near(compare(&now, &before.target).worst, 0, 0);
    assert_int_equal(billow_gl_statistics(gl).gpu_bytes, before.gpu_bytes);
    assert_int_equal(count_gl_objects(), before.objects);
    assert_memory_equal(&shadows, &before.shadows, sizeof shadows);
    show_all(&now);
    assert_near(compare(&now, &before.target).worst, 0, 0);
}

static const trial_hooks hooks = {prepare, assert_unchanged, assert_no_gl_error};

static billow_status create(billow_error *error) {
    billow_gl *made = billow_gl_create(the.sky, the.loader, &the.options, error);
    const billow_status status = status_of_making(made, error);
    billow_gl_destroy(made);
    return status;
}

CALL(draw, billow_gl_draw(the.gl, the.view, the.projection, &the.pass, error))
CALL(compile, billow_gl_compile(the.gl, &the.pass, error))
CALL(prepare_camera, billow_gl_prepare(the.gl, the.view, the.projection, the.pixels, the.height, &the.pass, error))
CALL(set_panorama, billow_gl_set_panorama(the.gl, the.images, error))
CALL(set_faces, billow_gl_set_faces(the.gl, the.images, error))
CALL(draw_shadows, billow_gl_draw_shadows(the.gl, the.shadow_width, the.pixels, the.shadows, error))
CALL(draw_environment, billow_gl_draw_environment(the.gl, the.cubemap, the.pixels, the.face, &the.pass, error))

#define PASS                                                                                                           \
    NUMBER(the.pass.output, 0, BILLOW_OUTPUT_OPACITY, "output"),                                                       \
        NUMBER(the.pass.backdrop, 0, BILLOW_BACKDROP_NONE, "backdrop"),                                                \
        NUMBER(the.pass.depth, 0, BILLOW_DEPTH_IGNORED, "depth"),                                                      \
        NUMBER(the.pass.disc_limit, 0, BILLOW_NO_DISC_LIMIT, "disc_limit"), RESERVED(the.pass)
#define IMAGE(image, maximum)                                                                                          \
    POINTER(the.images), POINTER((image).rgba), AT_MOST_WITHIN((image).width, 1, maximum, "sides"),                    \
        AT_MOST_WITHIN((image).height, 1, maximum, "sides")

TEST(to_each_call_that_can_refuse) {
    GLint widest = 0;
    GLint widest_face = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &widest);
    glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &widest_face);
    const call calls[] = {
        {create,
         {POINTER(the.sky), POINTER(the.loader),
          NUMBER(the.options.quality, BILLOW_QUALITY_LOW, BILLOW_QUALITY_REFERENCE, "quality"), RESERVED(the.options)}},
        {draw,
         {POINTER(the.gl), POINTER(the.view), POINTER(the.projection), PASS,
          AT_MOST_WITHIN(the.camera.view[0], -FLT_MAX, FLT_MAX, "element 0 of the view"),
          AT_MOST_WITHIN(the.camera.projection[15], -FLT_MAX, FLT_MAX, "element 15 of the projection")}},
        {compile, {POINTER(the.gl), RESERVED(the.pass)}},
        {prepare_camera,
         {POINTER(the.gl), POINTER(the.view), POINTER(the.projection), PASS, NUMBER(the.pixels, 0, 1 << 20, "viewport"),
          NUMBER(the.height, 0, 1 << 20, "viewport")}},
        {set_panorama, {POINTER(the.gl), IMAGE(the.faces[0], widest)}},
        {set_faces, {POINTER(the.gl), IMAGE(the.faces[5], widest_face)}},
        {draw_shadows,
         {POINTER(the.gl), NUMBER(the.shadow_width, 1, 1e6, "metres"), AT_MOST_WITHIN(the.pixels, 1, 4096, "pixels"),
          POINTER(the.shadows)}},
        {draw_environment,
         {POINTER(the.gl), AT_MOST_WITHIN(the.cubemap, 1, 1e6, "cubemap"),
          AT_MOST_WITHIN(the.pixels, 1, widest_face, "pixels"), NUMBER(the.face, BILLOW_ALL_FACES, 5, "face"), PASS}}};
    try_every_argument(calls, COUNT_OF(calls), hooks);
}

TEST(half_an_allocator_is_refused_and_null_gives_nothing) {
    prepare();
    the.options.allocator.allocate = allocate_rationed;
    assert_refused(create(&error), "allocator");
    billow_gl_destroy(NULL);
    billow_gl_abandon(NULL);
    assert_int_equal(billow_gl_statistics(NULL).gpu_bytes, 0);
    assert_unchanged();
}

/* So many matrices are somebody's camera that a finite one may be drawn or refused. Neither may do harm. */
static void try_odd_matrices(billow_gl *renderer) {
    const float odd[] = {0, -1, 1e-30f, 1e-4f, 1e4f, -1e7f, 1e15f, FLT_MAX};
    for (int i = 0; i < 2 * 16 * COUNT_OF(odd); i++) {
        viewpoint camera = looking(20, 30, 50);
        (i % 2 ? camera.view : camera.projection)[i / 2 % 16] = odd[i / 32];
        billow_error error = {0};
        if (billow_gl_draw(renderer, camera.view, camera.projection, NULL, &error)) {
            assert_int_equal(error.status, BILLOW_BAD_INPUT);
            assert_mentions(error.message, "matri");
        }
        assert_between(billow_gl_statistics(renderer).overdraw, 0, 1000);
        assert_no_gl_error();
    }
}

TEST(an_odd_matrix_leaves_no_mark_on_later_pictures) {
    static picture first;
    static picture later;
    billow_gl *renderer = shared_renderer(BILLOW_QUALITY_MEDIUM);
    shoot(renderer, looking(20, 30, 50), pass_for(BILLOW_OUTPUT_DISPLAY), &first);
    glViewport(0, 0, WIDTH / 8, HEIGHT / 8);
    try_odd_matrices(renderer);
    shoot(renderer, looking(20, 30, 50), pass_for(BILLOW_OUTPUT_DISPLAY), &later);
    assert_alike(&first, &later, 1, 20);
}

static int set_stage(void **state) {
    const int status = open_stage(state);
    sky = sky_showing(counted(20));
    gl = shared_renderer(BILLOW_QUALITY_REFERENCE);
    cubemap = make_cubemap(CUBEMAP_PIXELS);
    return status;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(to_each_call_that_can_refuse),
        cmocka_unit_test(half_an_allocator_is_refused_and_null_gives_nothing),
        cmocka_unit_test(an_odd_matrix_leaves_no_mark_on_later_pictures),
    };
    return cmocka_run_group_tests(tests, set_stage, close_stage);
}
