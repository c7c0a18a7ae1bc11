/* Any value, to any function of the core. tests/packaging/symbols_test.sh sees that no function is left out. */
#include "core/sky_object.h"
#include "support/arguments.h"
#include "support/invariants.h"
#include "support/ration.h"
#include "support/skies.h"

#include "billow/sprite_files.h"

#include <float.h>
#include <limits.h>

enum { SIDE = BILLOW_VIEW_SIDE_STEP, MAX_SAVED_BYTES = 1 << 14 };

typedef struct saved_sky {
    size_t size;
    uint8_t bytes[MAX_SAVED_BYTES];
} saved_sky;

/* All that calls write to. */
typedef struct answers {
    float floats[3];
    double unix_time;
    billow_cloud_id id;
    billow_weather weather;
    billow_look look;
    billow_almanac almanac;
} answers;

static billow_sky *sky;
static billow_sprites *sprites;
static saved_sky stormy;
static void *pack;
static size_t pack_size;
static answers written;
static uint8_t picture_pixels[4 * BILLOW_MAX_BODY_PICTURE_SIDE];
static billow_light_mix suns[BILLOW_STORED_SUNS];

typedef struct values {
    double time, seconds, point[3];
    float direction[3];
    int change_count;
    billow_cloud_id id;
    billow_weather weather;
    billow_change change;
    billow_bearing sun;
    billow_body body;
    billow_image image;
    billow_calendar calendar;
    billow_look look;
    billow_look_change look_change;
    billow_placed_cloud cloud;
    billow_sky_options options;
    billow_shape shape;
} values;

/* The arguments of every call. */
static values the;
static struct pointers {
    billow_sky *sky;
    billow_sprites *sprites;
    const billow_weather *weather;
    const billow_change *changes;
    const billow_calendar *calendar;
    const billow_look *look;
    const billow_look_change *look_changes;
    const billow_placed_cloud *cloud;
    const billow_shape *shape;
    const float *direction;
    const char *preset, *style, *metar, *date;
    const void *saved, *pack;
    float *floats;
    double *unix_time;
    billow_weather *new_weather;
    billow_look *new_look;
    billow_almanac *almanac;
} to;

static struct {
    billow_sky sky;
    saved_sky saved;
    answers written;
    int shape_count;
} before;

static void save(saved_sky *saved) {
    saved->size = billow_sky_save(sky, saved->bytes, sizeof saved->bytes);
    assert_in_range(saved->size, 1, sizeof saved->bytes);
}

static billow_shape plain_shape(void) {
    static uint8_t pixels[SIDE * SIDE];
    memset(pixels, 128, sizeof pixels);
    memset(suns, 0, sizeof suns);
    billow_view view = {.left = -1, .right = 1, .top = 1, .width = SIDE, .height = SIDE, .suns = suns};
    for (int plane = 0; plane < BILLOW_PLANE_COUNT; plane++) {
        view.planes[plane] = pixels;
    }
    billow_shape shape = {.view_count = 2, .views = {view, view}};
    shape.views[1].elevation = 90;
    return shape;
}

static void set_arguments_right(billow_cloud_id id) {
    const billow_weather weather = with_layer(counted(40), BILLOW_CUMULUS, 0.5f, 2000);
    the = (values){.time = 20,
                   .seconds = 3,
                   .direction = {0, 1, 0},
                   .change_count = 1,
                   .id = id,
                   .weather = weather,
                   .change = {5, 10, weather},
                   .sun = {100, 30},
                   .image = {1, 1, picture_pixels},
                   .calendar = billow_calendar_defaults(),
                   .look = billow_look_defaults(),
                   .look_change = {5, 10, billow_look_defaults()},
                   .cloud = billow_placed_cloud_defaults(),
                   .options = billow_sky_defaults(),
                   .shape = plain_shape()};
    the.weather.layers[1].has_own_wind = true;
    to = (struct pointers){.sky = sky,
                           .sprites = sprites,
                           .weather = &the.weather,
                           .changes = &the.change,
                           .calendar = &the.calendar,
                           .look = &the.look,
                           .look_changes = &the.look_change,
                           .cloud = &the.cloud,
                           .shape = &the.shape,
                           .direction = the.direction,
                           .preset = "fair",
                           .style = "anime",
                           .metar = "24012KT 9999 SCT035",
                           .date = "2026-06-20T14:30Z",
                           .saved = stormy.bytes,
                           .pack = pack,
                           .floats = written.floats,
                           .unix_time = &written.unix_time,
                           .new_weather = &written.weather,
                           .new_look = &written.look,
                           .almanac = &written.almanac};
}

/* A sky in the middle of a change, with a cloud of the host's. */
static void prepare(void) {
    billow_cloud_id id = 0;
    const billow_placed_cloud cloud = billow_placed_cloud_defaults();
    sky = sky_showing(preset("fair"));
    sky->field.placed.count = 0;
    change_weather(sky, preset("broken"), 20);
    assert_ok(billow_sky_place_cloud(sky, &cloud, 0, &id, NULL));
    go_to(sky, 10);
    set_arguments_right(id);
    memset(&written, 0x5a, sizeof written);
    memcpy(&before.sky, sky, sizeof *sky);
    memcpy(&before.written, &written, sizeof written);
    save(&before.saved);
    before.shape_count = billow_sprites_count(sprites);
}

static bool has_same_bytes(const void *first, const void *second, size_t size) {
    return memcmp(first, second, size) == 0;
}

static void assert_unchanged(void) {
    static saved_sky now;
    save(&now);
    assert_int_equal(now.size, before.saved.size);
    assert_true(has_same_bytes(now.bytes, before.saved.bytes, now.size));
    assert_true(has_same_bytes(sky, &before.sky, sizeof *sky));
    assert_true(has_same_bytes(&written, &before.written, sizeof written));
    assert_int_equal(billow_sprites_count(sprites), before.shape_count);
}

/* A setter shows at the next update, and a change only after a while. */
static void assert_sound(void) {
    assert_invariants(sky);
    go_to(sky, 16);
    assert_invariants(sky);
}

static const trial_hooks hooks = {prepare, assert_unchanged, assert_sound};

/* ---- Weather ---- */

#define WIND(wind) NUMBER((wind).from, -1e9, 1e9, "azimuth"), NUMBER((wind).speed, 0, 200, "wind speed")
#define WEATHER(weather)                                                                                               \
    WIND((weather).wind), NUMBER((weather).visibility, 1, 1e6, "visibility"),                                          \
        NUMBER((weather).layer_count, 0, BILLOW_MAX_LAYERS, "layers"), RESERVED(weather),                              \
        NUMBER((weather).layers[0].count, 0, BILLOW_MAX_COUNT, "layers[0]: count"),                                    \
        NUMBER((weather).layers[0].base, 0, 30000, "layers[0]: base"),                                                 \
        NUMBER((weather).layers[1].type, BILLOW_CUMULUS, BILLOW_CIRRUS, "type"),                                       \
        NUMBER((weather).layers[1].placement, BILLOW_BY_COVER, BILLOW_BY_COUNT, "placement"),                          \
        NUMBER((weather).layers[1].cover, 0, 1, "layers[1]: cover"),                                                   \
        NUMBER((weather).layers[1].base, 0, 30000, "layers[1]: base"), WIND((weather).layers[1].wind),                 \
        RESERVED((weather).layers[1])

CALL(check_weather, billow_weather_check(to.weather, error))
CALL(read_preset, billow_weather_from_preset(to.preset, to.new_weather, error))
CALL(read_metar, billow_weather_from_metar(to.metar, to.new_weather, error))
CALL(change, billow_sky_change_weather(to.sky, to.weather, the.seconds, error))
CALL(jump, billow_sky_jump_weather(to.sky, to.weather, error))
CALL(set_timeline, billow_sky_set_timeline(to.sky, to.weather, to.changes, the.change_count, error))

TEST(to_the_weather) {
    const call calls[] = {
        {check_weather, {POINTER(to.weather), WEATHER(the.weather)}},
        {read_preset, {POINTER(to.preset), POINTER(to.new_weather)}},
        {read_metar, {POINTER(to.metar), POINTER(to.new_weather)}},
        {change, {POINTER(to.sky), POINTER(to.weather), NUMBER(the.seconds, 0, 1e12, "seconds"), WEATHER(the.weather)}},
        {jump, {POINTER(to.sky), POINTER(to.weather), WEATHER(the.weather)}},
        {set_timeline, {POINTER(to.sky), POINTER(to.weather), WEATHER(the.weather)}},
        {set_timeline,
         {POINTER(to.changes), AT_MOST_WITHIN(the.change_count, 0, BILLOW_MAX_CHANGES, "changes"),
          NUMBER(the.change.at, -1e12, 1e12, "changes[0]: a change must start"),
          NUMBER(the.change.over, 0, 1e12, "changes[0]: a change must run"), WEATHER(the.change.weather)}}};
    try_every_argument(calls, COUNT_OF(calls), hooks);
}

/* ---- Time, the eye, the sun and the look ---- */

#define EACH_OF_THREE(array, low, high, cause)                                                                         \
    NUMBER((array)[0], low, high, cause), NUMBER((array)[1], low, high, cause), NUMBER((array)[2], low, high, cause)
#define PLACE_ON_EARTH                                                                                                 \
    NUMBER(the.calendar.latitude, -90, 90, "latitude"), NUMBER(the.calendar.longitude, -180, 360, "longitude")

CALL(update, billow_sky_update(to.sky, the.time, the.point, error))
CALL(set_sun, billow_sky_set_sun(to.sky, the.sun, error))
CALL(set_calendar, billow_sky_set_calendar(to.sky, to.calendar, error))
CALL(set_look, billow_sky_set_look(to.sky, to.look, error))
CALL(change_look, billow_sky_change_look(to.sky, to.look, the.seconds, error))
CALL(set_look_timeline, billow_sky_set_look_timeline(to.sky, to.look, to.look_changes, the.change_count, error))
CALL(apply_style, billow_look_apply_style(to.new_look, to.style, error))
CALL(set_body_picture, billow_sky_set_body_picture(to.sky, the.body, &the.image, error))
CALL(parse_date, billow_parse_date(to.date, to.unix_time, error))
CALL(consult_almanac, billow_almanac_at(the.time, the.calendar.latitude, the.calendar.longitude, to.almanac, error))

TEST(to_time_the_eye_the_sun_and_the_look) {
    const call calls[] = {
        {update,
         {POINTER(to.sky), NUMBER(the.time, -1e12, 1e12, "time"), EACH_OF_THREE(the.point, -1e12, 1e12, "eye")}},
        {set_sun,
         {POINTER(to.sky), NUMBER(the.sun.azimuth, -1e9, 1e9, "azimuth"),
          NUMBER(the.sun.elevation, -90, 90, "elevation")}},
        {set_calendar,
         {POINTER(to.sky), POINTER(to.calendar), NUMBER(the.calendar.unix_time, -1e12, 1e12, "date"),
          NUMBER(the.calendar.rate, -1e6, 1e6, "rate"), PLACE_ON_EARTH, RESERVED(the.calendar)}},
        {set_look,
         {POINTER(to.sky), POINTER(to.look), NUMBER(the.look.exposure, -20, 20, "exposure"),
          EACH_OF_THREE(the.look.tint, 0, 16, "tint"), NUMBER(the.look.cloud_size, 0.25, 4, "size"),
          EACH_OF_THREE(the.look.ground, 0, 1, "ground"), RESERVED(the.look)}},
        {change_look, {POINTER(to.sky), POINTER(to.look), NUMBER(the.seconds, 0, 1e12, "seconds"), RESERVED(the.look)}},
        {set_look_timeline,
         {POINTER(to.sky), POINTER(to.look), POINTER(to.look_changes),
          AT_MOST_WITHIN(the.change_count, 0, BILLOW_MAX_LOOK_CHANGES, "changes"),
          NUMBER(the.look_change.at, -1e12, 1e12, "start"), NUMBER(the.look_change.over, 0, 1e12, "seconds"),
          RESERVED(the.look), RESERVED(the.look_change.look)}},
        {apply_style, {POINTER(to.new_look), POINTER(to.style)}},
        {set_body_picture,
         {POINTER(to.sky), NUMBER(the.body, BILLOW_SUN, BILLOW_MOON, "body"), POINTER(the.image.rgba),
          NUMBER(the.image.width, 1, BILLOW_MAX_BODY_PICTURE_SIDE, "width"),
          NUMBER(the.image.height, 1, BILLOW_MAX_BODY_PICTURE_SIDE, "height")}},
        {parse_date, {POINTER(to.date), POINTER(to.unix_time)}},
        {consult_almanac, {NUMBER(the.time, -1e30, 1e30, "date"), PLACE_ON_EARTH, POINTER(to.almanac)}}};
    try_every_argument(calls, COUNT_OF(calls), hooks);
    for (int body = 0; body < BILLOW_BODY_COUNT; body++) {
        assert_ok(billow_sky_set_body_picture(sky, (billow_body)body, NULL, NULL));
    }
}

/* ---- The host's own clouds ---- */

#define CLOUD_SECONDS NUMBER(the.seconds, 0, 1e9, "seconds")
#define CLOUD_PLACE                                                                                                    \
    NUMBER(the.cloud.bearing.azimuth, -1e9, 1e9, "azimuth"), NUMBER(the.cloud.bearing.elevation, 0, 90, "elevation"),  \
        NUMBER(the.cloud.width, 0.1f, 120, "width")
/* Ids count up from 1, and no test places so many clouds that it reaches this range's ends. */
#define CLOUD_ID AT_MOST_WITHIN(the.id, 1, 1e6, "id")

CALL(place, billow_sky_place_cloud(to.sky, to.cloud, the.seconds, &written.id, error))
CALL(move, billow_sky_move_cloud(to.sky, the.id, the.cloud.bearing, the.cloud.width, the.seconds, error))
CALL(take_away, billow_sky_remove_cloud(to.sky, the.id, the.seconds, error))

TEST(to_a_placed_cloud) {
    const int last_shape = billow_sprites_count(billow_sky_sprites(sky)) - 1;
    const call calls[] = {{place,
                           {POINTER(to.sky), POINTER(to.cloud), CLOUD_PLACE, CLOUD_SECONDS,
                            NUMBER(the.cloud.shape, 0, last_shape, "shape"), RESERVED(the.cloud)}},
                          {move, {POINTER(to.sky), CLOUD_ID, CLOUD_PLACE, CLOUD_SECONDS}},
                          {take_away, {POINTER(to.sky), CLOUD_ID, CLOUD_SECONDS}}};
    try_every_argument(calls, COUNT_OF(calls), hooks);
}

/* ---- Queries ---- */

#define DIRECTION                                                                                                      \
    POINTER(to.direction), NUMBER(the.direction[0], -1e15f, 1e15f, "direction"),                                       \
        NUMBER(the.direction[2], -1e15f, 1e15f, "direction")

CALL(set_pace, billow_sky_set_pace(to.sky, the.seconds, error))
CALL(ask_haze, billow_sky_haze(to.sky, to.direction, to.floats, error))
CALL(ask_opacity, billow_sky_opacity(to.sky, to.direction, to.floats, error))
CALL(ask_density, billow_sky_density(to.sky, the.point, to.floats, error))
CALL(ask_visibility_from, billow_sky_visibility(to.sky, the.point, (const double[3]){0, 2000, 0}, to.floats, error))
CALL(ask_visibility_to, billow_sky_visibility(to.sky, (const double[3]){0, 2000, 0}, the.point, to.floats, error))
CALL(ask_transmittance, billow_sky_transmittance(to.sky, the.point, to.floats, error))

static billow_status ask_aerial_perspective(billow_error *error) {
    billow_aerial_perspective found = {0};
    const billow_status status = billow_sky_aerial_perspective(to.sky, the.point, to.floats ? &found : NULL, error);
    if (!status) {
        to.floats[0] = found.through[0] + found.glow[2];
    }
    return status;
}

static billow_status ask_precipitation(billow_error *error) {
    billow_precipitation found = {0};
    const billow_status status = billow_sky_precipitation(to.sky, the.point, to.floats ? &found : NULL, error);
    if (!status) {
        to.floats[0] = found.rate / 1000;
    }
    return status;
}

static billow_status ask_next_strike(billow_error *error) {
    billow_strike found = {0};
    const billow_status status = billow_sky_next_strike(to.sky, the.time, to.floats ? &found : NULL, error);
    if (!status) {
        to.floats[0] = found.azimuth / 360;
    }
    return status;
}

static void assert_sound_answer(void) {
    assert_between(written.floats[0], 0, 10);
}

TEST(to_a_query) {
    const call calls[] = {
        {ask_haze, {POINTER(to.sky), DIRECTION, POINTER(to.floats)}},
        {ask_aerial_perspective, {POINTER(to.sky), EACH_OF_THREE(the.point, -1e12, 1e12, "point"), POINTER(to.floats)}},
        {ask_precipitation, {POINTER(to.sky), EACH_OF_THREE(the.point, -1e12, 1e12, "point"), POINTER(to.floats)}},
        {ask_next_strike, {POINTER(to.sky), NUMBER(the.time, -1e12, 1e12, "time"), POINTER(to.floats)}},
        {ask_opacity, {POINTER(to.sky), DIRECTION, POINTER(to.floats)}},
        {ask_density, {POINTER(to.sky), EACH_OF_THREE(the.point, -1e12, 1e12, "point"), POINTER(to.floats)}},
        {ask_visibility_from, {POINTER(to.sky), EACH_OF_THREE(the.point, -1e12, 1e12, "point"), POINTER(to.floats)}},
        {ask_visibility_to, {POINTER(to.sky), EACH_OF_THREE(the.point, -1e12, 1e12, "point"), POINTER(to.floats)}},
        {ask_transmittance, {POINTER(to.sky), EACH_OF_THREE(the.point, -1e12, 1e12, "point"), POINTER(to.floats)}}};
    try_every_argument(calls, COUNT_OF(calls), (trial_hooks){prepare, assert_unchanged, assert_sound_answer});
    const call pacing = {set_pace, {POINTER(to.sky), NUMBER(the.seconds, -1e12, 1e12, "pace")}};
    try_every_argument(&pacing, 1, hooks);
    assert_ok(billow_sky_set_pace(sky, 1, NULL));
    assert_refused(billow_sky_haze(sky, (const float[3]){0}, written.floats, &error), "zero");
}

/* ---- Making, loading and sprites ---- */

static billow_status create_sky(billow_error *error) {
    billow_sky *made = billow_sky_create(&the.options, error);
    const billow_status status = status_of_making(made, error);
    if (made) {
        assert_invariants(made);
    }
    billow_sky_destroy(made);
    return status;
}

static billow_status made_sprites(billow_sprites *made, billow_error *error) {
    const billow_status status = status_of_making(made, error);
    billow_sprites_destroy(made);
    return status;
}

CALL(load, billow_sky_load(to.sky, to.saved, stormy.size, error))
CALL(set_sprites, billow_sky_set_sprites(to.sky, NULL, error))
CALL(create_sprites, made_sprites(billow_sprites_create(&the.options.allocator, error), error))
CALL(unpack, made_sprites(billow_sprites_unpack(to.pack, pack_size, &the.options.allocator, error), error))
CALL(add_shape, billow_sprites_add(to.sprites, to.shape, error))

TEST(to_making_and_loading) {
    billow_world *world = &the.options.world;
    billow_view *view = &the.shape.views[0];
    const call calls[] = {
        {create_sky,
         {AT_MOST_WITHIN(world->east[0], -1.002, 1.002, "unit vectors"),
          AT_MOST_WITHIN(world->up[2], -0.002, 0.002, "right angles"),
          AT_MOST_WITHIN(world->north[0], -0.002, 0.002, "right angles"),
          NUMBER(world->metres_per_unit, 1e-9, 1e9, "metres_per_unit"),
          NUMBER(world->ground_height, -1e12, 1e12, "ground_height"), RESERVED(*world), RESERVED(the.options)}},
        {load, {POINTER(to.sky), POINTER(to.saved)}},
        {set_sprites, {POINTER(to.sky)}},
        {unpack, {POINTER(to.pack)}},
        {add_shape,
         {POINTER(to.sprites),
          POINTER(to.shape),
          NUMBER(the.shape.kind, 0, BILLOW_SHAPE_ANVIL, "kind"),
          AT_MOST_WITHIN(the.shape.view_count, 2, BILLOW_MAX_VIEWS, "views"),
          RESERVED(the.shape),
          NUMBER(view->elevation, 0, 89, "elevations"),
          NUMBER(the.shape.views[1].elevation, 90, 90, "elevations"),
          AT_MOST_WITHIN(view->left, -16, 1, "edges"),
          AT_MOST_WITHIN(view->right, -1, 16, "edges"),
          AT_MOST_WITHIN(view->bottom, -16, 1, "edges"),
          AT_MOST_WITHIN(view->top, 0, 16, "edges"),
          AT_MOST_WITHIN(view->width, SIDE, BILLOW_MAX_VIEW_SIDE, "sides"),
          AT_MOST_WITHIN(view->height, SIDE, BILLOW_MAX_VIEW_SIDE, "sides"),
          POINTER(view->planes[0]),
          POINTER(view->planes[BILLOW_PLANE_COUNT - 1]),
          POINTER(view->suns),
          NUMBER(the.shape.metres, 0, 1e5, "metres"),
          NUMBER(suns[0].weights[0], -16, 16, "weights"),
          NUMBER(suns[BILLOW_STORED_SUNS - 1].bias, -16, 16, "biases"),
          RESERVED(*view)}}};
    try_every_argument(calls, COUNT_OF(calls), hooks);
}

TEST(a_wrong_size_or_half_an_allocator_is_refused) {
    prepare();
    assert_refused(billow_sky_load(sky, stormy.bytes, SIZE_MAX, &error), "size");
    assert_refused(billow_sky_load(sky, stormy.bytes, 0, &error), "not a saved sky");
    assert_refused(made_sprites(billow_sprites_unpack(pack, SIZE_MAX, NULL, &error), &error), "size");
    const billow_allocator halves[] = {{.allocate = allocate_rationed}, {.release = release_rationed}};
    for (int i = 0; i < COUNT_OF(halves); i++) {
        the.options.allocator = halves[i];
        assert_refused(create_sky(&error), "allocator");
        assert_refused(create_sprites(&error), "allocator");
        assert_refused(unpack(&error), "allocator");
    }
    assert_unchanged();
}

/* ---- The calls that have no way to refuse ---- */

static void count_shadow(const billow_cloud *cloud, const float shadow[2], void *count) {
    assert_between(cloud->size, FLT_MIN, FLT_MAX);
    assert_between(hypotf(shadow[0], shadow[1]), 0, FLT_MAX);
    ++*(int *)count;
}

static int shadows_within(const billow_sky *of, const float middle[2], float reach) {
    int count = 0;
    billow_sky_visit_shadows(of, middle, reach, count_shadow, &count);
    return count;
}

TEST(null_gives_nothing) {
    prepare();
    const billow_view *view = billow_sprites_shape(billow_sky_sprites(sky), 0)->views;
    billow_sky_visit_shadows(sky, the.direction, 5000, NULL, NULL);
    assert_int_equal(shadows_within(NULL, the.direction, 5000) + shadows_within(sky, NULL, 5000), 0);
    assert_near(billow_sky_followers_transmittance(NULL), 1, 0);
    assert_false(billow_stored_sun(0, NULL));
    assert_near(billow_view_light(NULL, the.direction).bias + billow_view_light(view, NULL).bias, 0, 0);
    assert_near(billow_view_light(&(billow_view){0}, the.direction).bias, 0, 0);
    const billow_light light = billow_sky_light(NULL);
    assert_near(billow_sky_haze_uniforms(NULL).vectors[0][1], 0, 0);
    billow_sky_set_seed(NULL, 1);
    billow_sky_destroy(NULL);
    billow_sprites_destroy(NULL);
    billow_light_ambient(NULL, the.direction, written.floats);
    billow_light_ambient(&light, NULL, written.floats);
    billow_light_ambient(&light, the.direction, NULL);
    assert_true(!billow_look_control_at(-1) && !billow_look_control_at(INT32_MAX));
    assert_true(!billow_style_name(-1) && !billow_style_name(INT32_MAX));
    assert_null(billow_sky_frame(NULL));
    assert_null(billow_sky_sprites(NULL));
    assert_null(billow_sprites_shape(NULL, 0));
    assert_int_equal(billow_sky_weather(NULL).layer_count, 0);
    assert_int_equal(billow_sky_billboard_count(NULL) + billow_sprites_count(NULL), 0);
    assert_int_equal(billow_sky_save(NULL, &written, sizeof written), 0);
    assert_int_equal(billow_sky_save(sky, NULL, SIZE_MAX), before.saved.size);
    assert_int_equal(billow_sky_save(sky, &written, 1), before.saved.size);
    assert_near(billow_sky_look(NULL).cloud_size, billow_look_defaults().cloud_size, 0);
    assert_near(light.exposure + billow_sky_almanac(NULL).sun.elevation, 0, 0);
    assert_near(billow_sky_pose(NULL, billow_sky_frame(sky)->clouds).outline[0] + billow_sky_pose(sky, NULL).outline[0],
                0, 0);
    assert_near(billow_sky_cloud_radius(NULL, billow_sky_frame(sky)->clouds) + billow_sky_cloud_radius(sky, NULL), 0,
                0);
    assert_unchanged();
}

TEST(a_wrong_index_gives_nothing) {
    const int wrong[] = {INT_MIN, -1, BILLOW_MAX_SHAPES, INT_MAX};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        const billow_cloud cloud = {.shape = wrong[i]};
        const billow_weather weather = {
            .visibility = 1, .layer_count = 1, .layers = {billow_layer_defaults((billow_cloud_type)wrong[i])}};
        assert_null(billow_cloud_type_name(wrong[i]));
        assert_null(billow_weather_value_info(wrong[i]));
        assert_null(billow_layer_value_info(wrong[i]));
        assert_null(billow_preset_name(wrong[i]));
        assert_null(billow_precipitation_name(wrong[i]));
        assert_false(billow_stored_sun(wrong[i], written.floats));
        assert_null(billow_shape_kind_name(wrong[i]));
        assert_null(billow_sprites_shape(sprites, wrong[i]));
        assert_near(billow_sky_pose(sky, &cloud).outline[0] + billow_sky_cloud_radius(sky, &cloud), 0, 0);
        assert_refused(billow_weather_check(&weather, &error), "type");
    }
}

TEST(a_wrong_number_never_gives_a_wrong_index_or_a_negative_colour) {
    const float wrong[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 0};
    const billow_light light = billow_sky_light(sky_showing(preset("fair")));
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        for (size_t at = offsetof(billow_cloud, direction); at < sizeof(billow_cloud); at += sizeof(float)) {
            billow_cloud cloud = billow_sky_frame(sky)->clouds[0];
            memcpy((char *)&cloud + at, &wrong[i], sizeof(float));
            const billow_pose pose = billow_sky_pose(sky, &cloud);
            const int last_view = billow_sprites_shape(billow_sky_sprites(sky), cloud.shape)->view_count - 1;
            assert_in_range(pose.views[0].view, 0, last_view);
            assert_in_range(pose.views[1].view, 0, last_view);
        }
        billow_light_ambient(&light, (const float[3]){wrong[i], 1, 0}, written.floats);
        assert_between(written.floats[0], 0, INFINITY);
    }
}

TEST(a_wrong_number_never_gives_a_wrong_shadow_or_light) {
    const float wrong[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX};
    const float here[2] = {0};
    const billow_view *view = billow_sprites_shape(billow_sky_sprites(sky_showing(preset("fair"))), 0)->views;
    assert_in_range(shadows_within(sky, here, 5000), 1, BILLOW_MAX_FRAME_CLOUDS);
    assert_in_range(shadows_within(sky, here, 1e6f), 1, BILLOW_MAX_FRAME_CLOUDS);
    assert_int_equal(shadows_within(sky, here, -1e5f), 0);
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_int_equal(shadows_within(sky, here, wrong[i]) + shadows_within(sky, (const float[2]){0, wrong[i]}, 1),
                         0);
        for (int axis = 0; axis < 3; axis++) {
            float direction[3] = {0, 1, 0};
            direction[axis] = wrong[i];
            assert_near(billow_view_light(view, direction).bias, 0, 0);
        }
    }
}

static int make_samples(void **state) {
    (void)state;
    const billow_shape shape = plain_shape();
    sky = sky_showing(preset("storm"));
    save(&stormy);
    sprites = billow_sprites_create(NULL, NULL);
    return billow_sprites_add(sprites, &shape, NULL) || billow_sprites_pack(sprites, 90, &pack, &pack_size, NULL);
}

static int destroy_samples(void **state) {
    billow_sprites_destroy(sprites);
    free(pack);
    return destroy_shared_sky(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(to_the_weather),
        cmocka_unit_test(to_time_the_eye_the_sun_and_the_look),
        cmocka_unit_test(to_a_placed_cloud),
        cmocka_unit_test(to_a_query),
        cmocka_unit_test(to_making_and_loading),
        cmocka_unit_test(a_wrong_size_or_half_an_allocator_is_refused),
        cmocka_unit_test(null_gives_nothing),
        cmocka_unit_test(a_wrong_index_gives_nothing),
        cmocka_unit_test(a_wrong_number_never_gives_a_wrong_index_or_a_negative_colour),
        cmocka_unit_test(a_wrong_number_never_gives_a_wrong_shadow_or_light),
    };
    return cmocka_run_group_tests(tests, make_samples, destroy_samples);
}
