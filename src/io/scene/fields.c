#include "io/scene/fields.h"

#include "core/look/values.h"
#include "core/support.h"
#include "core/weather/rules.h"

#define IN(type, member) .stored = true, .offset = offsetof(type, member)
#define SCENE(member) IN(billow_scene, member)

#define FARTHEST_EYE 1e10 /* metres: far past any world, and still exact to a hundredth of a millimetre */
#define MAX_TURN 36000    /* degrees: scripts that turn a camera need not wrap */
#define MAX_FRAMES 1e8
#define RANGE(minimum, maximum) .parts = {{minimum, maximum, NULL}}
#define WIND_PARTS .parts = {{-MAX_TURN, MAX_TURN, "from"}, {0, FASTEST_WIND, "speed"}}

#define VALUE_FIELD(owner, name, minimum, maximum, initial, logarithmic, since, unit, flag, description)               \
    {#name, flag, description, FIELD_FLOAT, IN(owner, name), RANGE(minimum, maximum)},
#define WEATHER_FIELD(...) VALUE_FIELD(billow_weather, __VA_ARGS__)
#define LAYER_FIELD(...) VALUE_FIELD(billow_layer, __VA_ARGS__)

#define LOOK_AS_NUMBER(minimum, maximum) FIELD_FLOAT, RANGE(minimum, maximum)
#define LOOK_AS_COLOR(minimum, maximum)                                                                                \
    FIELD_FLOAT, .parts = {{minimum, maximum, "red"}, {minimum, maximum, "green"}, {minimum, maximum, "blue"}},        \
                 .written_as_list = true
#define LOOK_AS_BEARING(minimum, maximum)                                                                              \
    FIELD_FLOAT, .parts = {{-MAX_LOOK_AZIMUTH, MAX_LOOK_AZIMUTH, "azimuth"}, {minimum, maximum, "elevation"}}
#define LOOK_AS_SWITCH(minimum, maximum) FIELD_SWITCH
#define LOOK_FIELD(name, kind, minimum, maximum, initial, motion, since, unit, flag, description)                      \
    {#name, flag, description, LOOK_AS_##kind(minimum, maximum), IN(billow_look, name)},

#define WORDS(function, ...)                                                                                           \
    static const char *function(int index) {                                                                           \
        static const char *const words[] = {__VA_ARGS__};                                                              \
        return index >= 0 && index < COUNT_OF(words) ? words[index] : NULL;                                            \
    }

WORDS(backdrop_name, "atmosphere", "dome", "box", "none")
WORDS(projection_name, "perspective", "equirect", "cubemap", "orthographic")
WORDS(pass_name, "color", "alpha")
WORDS(quality_name, "low", "medium", "high")

const field billow_layer_fields[] = {
    {"type", NULL, "the kind of cloud", FIELD_WORD, IN(billow_layer, type), .word = billow_cloud_type_name},
    {"cover", NULL, "the share of the sky that it covers", FIELD_FLOAT, IN(billow_layer, cover), RANGE(0, 1)},
    {"count", NULL, "so many billboards, which travel with the viewer", FIELD_WHOLE, IN(billow_layer, count),
     RANGE(0, BILLOW_MAX_COUNT), .excludes = {"cover"}},
    LAYER_VALUES(LAYER_FIELD) /* from core/weather/values.h */
    {"wind", NULL, "its own wind, in place of the weather's", FIELD_FLOAT, IN(billow_layer, wind), WIND_PARTS},
    {"assumed", NULL, "a report only implied its amount or its base", FIELD_SWITCH, IN(billow_layer, assumed)},
    {0}};

const field billow_weather_fields[] = {
    {"preset", "NAME", "a ready-made weather", FIELD_WORD, .word = billow_preset_name},
    {"metar", "TEXT", "the weather of an airport's report", FIELD_TEXT, .excludes = {"preset"}},
    {"layers", NULL, "replaces all layers", FIELD_LIST, .members = &billow_layer_record,
     .max_items = BILLOW_MAX_LAYERS},
    {"cover", "0..1", "one layer of cumulus that covers this share of the sky", FIELD_FLOAT, RANGE(0, 1),
     .excludes = {"layers"}},
    {"count", "N", "one layer of so many cumulus, which travel with the viewer", FIELD_WHOLE,
     RANGE(0, BILLOW_MAX_COUNT), .excludes = {"layers", "cover"}},
    {"wind", "FROM,SPEED", "the azimuth that it comes from, and metres a second", FIELD_FLOAT, IN(billow_weather, wind),
     WIND_PARTS},
    WEATHER_VALUES(WEATHER_FIELD) /* from core/weather/values.h */
    {"cumulative_cover", NULL, "each layer's cover includes the layers below it", FIELD_SWITCH,
     IN(billow_weather, cumulative_cover)},
    {0}};

const field billow_change_fields[] = {
    {"at", NULL, "the time when it starts", FIELD_DOUBLE, IN(billow_change, at), RANGE(-FARTHEST_TIME, FARTHEST_TIME)},
    {"over", NULL, "the seconds that it takes", FIELD_DOUBLE, IN(billow_change, over), RANGE(0, FARTHEST_TIME)},
    {"weather", NULL, "what differs from the weather before", FIELD_OBJECT, .members = &billow_weather_record},
    {0}};

static const field file_fields[] = {
    {"$schema", NULL, "where an editor finds this schema", .kind = FIELD_TEXT},
    {"version", NULL, "of the file's format", FIELD_WHOLE, RANGE(1, BILLOW_SCENE_VERSION)},
    {"weather", NULL, "the weather at the start", FIELD_OBJECT, .members = &billow_weather_record},
    {"changes", NULL, "a timeline of the weather and the look", FIELD_LIST, .members = &billow_change_record,
     .max_items = BILLOW_MAX_CHANGES},
    {0}};

const field billow_place_fields[] = {
    {"azimuth", NULL, "of the middle of its base", FIELD_DOUBLE, IN(billow_placed_cloud, bearing.azimuth),
     RANGE(-MAX_TURN, MAX_TURN)},
    {"elevation", NULL, "of the middle of its base", FIELD_DOUBLE, IN(billow_placed_cloud, bearing.elevation),
     RANGE(0, 90)},
    {"width", NULL, "in degrees", FIELD_FLOAT, IN(billow_placed_cloud, width), RANGE(0.1, 120)},
    {"shape", NULL, "counts from 1, with the scene's own clouds first", FIELD_WHOLE, RANGE(1, BILLOW_MAX_SHAPES)},
    {"mirrored", NULL, "left and right change places", FIELD_SWITCH, IN(billow_placed_cloud, mirrored)},
    {0}};

const field billow_sky_fields[] = {
    {"sun", "AZIMUTH,ELEVATION", "a fixed sun", FIELD_DOUBLE, SCENE(sun),
     .parts = {{-MAX_TURN, MAX_TURN, "azimuth"}, {-90, 90, "elevation"}}},
    {"date", "ISO8601", "the date at time 0; the sun then moves as time runs", FIELD_TEXT, .excludes = {"sun"}},
    {"at", "LAT,LON", "the place that goes with the date", FIELD_DOUBLE, SCENE(calendar.latitude),
     .parts = {{-90, 90, "latitude"}, {-180, 180, "longitude"}}},
    {"date_rate", "FACTOR", "seconds of date to each second of time (1)", FIELD_DOUBLE, SCENE(calendar.rate),
     RANGE(-1e6, 1e6)},
    {"seed", "N", "picks one of the skies that have this weather", FIELD_WHOLE, SCENE(seed), RANGE(0, UINT32_MAX)},
    {"time", "SECONDS", "the moment to show (0)", FIELD_DOUBLE, SCENE(time), RANGE(-FARTHEST_TIME, FARTHEST_TIME)},
    {"clouds", "DIR", "a sprite set, or a folder of RGBA pictures, in place of the built-in cumulus", FIELD_PATH,
     SCENE(clouds)},
    {"place", "AZIMUTH,ELEVATION,WIDTH[,SHAPE]",
     "a cloud with the middle of its base here, so many degrees wide. Shapes count from 1, with those of --clouds "
     "first. May be repeated",
     FIELD_LIST, .members = &billow_place_record, .max_items = BILLOW_MAX_PLACED_CLOUDS},
    {"backdrop", "KIND", "what is behind the clouds", FIELD_WORD, SCENE(backdrop), .word = backdrop_name},
    {"panorama", "PATH", "the photograph, cross, or folder of six faces, for a dome or box", FIELD_PATH,
     SCENE(panorama)},
    {"panorama_span", "WIDTH[,HEIGHT[,ELEVATION]]",
     "degrees that a partial panorama spans, and the elevation of its middle (its GPano tags; square pixels; 0)",
     FIELD_DOUBLE, SCENE(panorama_span), .parts = {{0, 360, "width"}, {0, 180, "height"}, {-90, 90, "elevation"}},
     .optional_parts = 2},
    {"sun_picture", "FILE", "a picture to show in place of the sun's face", FIELD_PATH,
     SCENE(body_pictures[BILLOW_SUN])},
    {"moon_picture", "FILE", "a picture to show in place of the moon's face", FIELD_PATH,
     SCENE(body_pictures[BILLOW_MOON])},
    {"planet_picture", "FILE", "a picture to show in place of the planet's face", FIELD_PATH,
     SCENE(body_pictures[BILLOW_PLANET])},
    {"no_discs", "", "leave out the sun's and the moon's discs", FIELD_SWITCH, SCENE(no_discs)},
    {0}};

const field billow_look_fields[] = {
    {"style", "NAME", "a named look, which the other keys of the air, the clouds, the sun and the moon then adjust",
     FIELD_WORD, .word = billow_style_name},
    LOOK_VALUES(LOOK_FIELD) /* from core/look/values.h */
    {0}};

const field billow_picture_fields[] = {
    {"size", "WxH", "in pixels (1280x720; 2048x1024 for equirect; 1024x1024 a face for cubemap)", FIELD_WHOLE,
     SCENE(size), .parts = {{1, BILLOW_MAX_PICTURE_SIDE, "width"}, {1, BILLOW_MAX_PICTURE_SIDE, "height"}},
     .written_as_list = true},
    {"eye", "X,Y,Z", "metres east, up and south (0,2,0)", FIELD_DOUBLE, SCENE(eye), .written_as_list = true,
     .parts = {{-FARTHEST_EYE, FARTHEST_EYE, "x"},
               {-FARTHEST_EYE, FARTHEST_EYE, "y"},
               {-FARTHEST_EYE, FARTHEST_EYE, "z"}}},
    {"velocity", "X,Y,Z", "metres a second; frame k has its eye at eye + velocity * k / fps", FIELD_DOUBLE,
     SCENE(velocity), .written_as_list = true, .parts = {{-1e5, 1e5, "x"}, {-1e5, 1e5, "y"}, {-1e5, 1e5, "z"}}},
    {"look", "YAW,PITCH[,ROLL]", "clockwise from north, up, and clockwise (0,20)", FIELD_DOUBLE, SCENE(look),
     .parts = {{-MAX_TURN, MAX_TURN, "yaw"}, {-MAX_TURN, MAX_TURN, "pitch"}, {-MAX_TURN, MAX_TURN, "roll"}},
     .optional_parts = 1},
    {"fov", "DEGREES", "the vertical field of view (60)", FIELD_DOUBLE, SCENE(fov), RANGE(0.01, 179)},
    {"projection", "KIND", "one view, or the whole sky", FIELD_WORD, SCENE(projection), .word = projection_name},
    {"view_height", "METRES", "from the bottom of an orthographic picture to its top (10000)", FIELD_DOUBLE,
     SCENE(view_height), RANGE(1, 1e6)},
    {"pass", "KIND", "the picture, or the clouds' opacity as linear grey", FIELD_WORD, SCENE(pass), .word = pass_name},
    {"landscape", "", "draw terrain and trees; the origin is then on the ground, at a viewpoint", FIELD_SWITCH,
     SCENE(landscape)},
    {"heightmap", "FILE", "a landscape from a grey picture of 8 or 16 bits, with north at its top", FIELD_PATH,
     SCENE(heightmap)},
    {"heightmap_width", "METRES", "of the height map, from west to east (30 a pixel)", FIELD_DOUBLE,
     SCENE(heightmap_width), RANGE(0, 1e6)},
    {"heightmap_range", "LOW,HIGH", "metres above the sea of its darkest and lightest pixels (gentle hills)",
     FIELD_DOUBLE, SCENE(heightmap_range), .parts = {{-2e4, 3e4, "low"}, {-2e4, 3e4, "high"}}, .written_as_list = true},
    {"sixteen_bits", "", "write PNG with 16 bits a channel", FIELD_SWITCH, SCENE(sixteen_bits)},
    {"realtime", "", "draw through the caches, as a game does", FIELD_SWITCH, SCENE(realtime)},
    {"quality", "LEVEL", "of the caches (medium)", FIELD_WORD, SCENE(quality), .word = quality_name},
    {"frames", "N", "the length of a sequence or film; 0 is a still", FIELD_WHOLE, SCENE(frames), RANGE(0, MAX_FRAMES)},
    {"fps", "F", "frames a second (30)", FIELD_DOUBLE, SCENE(fps), RANGE(1e-6, 1e4)},
    {"speed", "FACTOR", "for a time-lapse: frame k shows time + speed * k / fps (1)", FIELD_DOUBLE, SCENE(speed),
     RANGE(0, 1e6)},
    {"loop", "", "the frame after the last is the first", FIELD_SWITCH, SCENE(loop)},
    {"first_frame", "K", "the frame to start from, to split the work (0)", FIELD_WHOLE, SCENE(first_frame),
     RANGE(0, MAX_FRAMES)},
    {0}};

const record billow_layer_record = {"layer", {billow_layer_fields}};
const record billow_weather_record = {"weather", {billow_weather_fields}};
const record billow_change_record = {"change", {billow_change_fields, billow_look_fields}};
const record billow_place_record = {"place", {billow_place_fields}};
const record billow_scene_record = {
    "scene", {file_fields, billow_weather_fields, billow_sky_fields, billow_look_fields, billow_picture_fields}};
