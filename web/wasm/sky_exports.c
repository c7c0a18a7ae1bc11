/* billow/sky.h for web/src/sky.ts, apart from the weather. */
#include "exchange.h"

/* Each kind of shape comes from the first set that has it. The small set is built in, behind both. */
static billow_status gather_sprites(billow_sprites *gathered, const double *packed, int set_count) {
    unsigned kinds_taken = 0;
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < set_count; i++) {
        billow_sprites *set =
            billow_sprites_unpack(as_pointer(packed[2 * i]), (size_t)packed[2 * i + 1], NULL, &web_error);
        const unsigned kinds_before = kinds_taken;
        status = set ? BILLOW_OK : web_error.status;
        for (int k = 0; !status && k < billow_sprites_count(set); k++) {
            const billow_shape *shape = billow_sprites_shape(set, k);
            kinds_taken |= 1U << shape->kind;
            status = kinds_before >> shape->kind & 1 ? BILLOW_OK : billow_sprites_add(gathered, shape, &web_error);
        }
        billow_sprites_destroy(set);
    }
    return status;
}

COMMAND(create) {
    billow_sky_options options = billow_sky_defaults();
    take_floats(options.world.east, numbers, 3);
    take_floats(options.world.up, numbers + 3, 3);
    take_floats(options.world.north, numbers + 6, 3);
    options.world.metres_per_unit = numbers[9];
    options.world.ground_height = numbers[10];
    web_sky = billow_sky_create(&options, &web_error);
    return web_sky ? BILLOW_OK : web_error.status;
}

/* The number of packed sets, then each one's bytes and size. */
COMMAND(setSprites) {
    billow_sprites *sprites = billow_sprites_create(NULL, &web_error);
    billow_status status = sprites ? gather_sprites(sprites, numbers + 1, (int)numbers[0]) : web_error.status;
    status = status ? status : billow_sky_set_sprites(web_sky, sprites, &web_error);
    billow_sprites_destroy(sprites);
    return status;
}

COMMAND(update) {
    return billow_sky_update(web_sky, numbers[0], numbers + 1, &web_error);
}

COMMAND(setSeed) {
    billow_sky_set_seed(web_sky, (uint32_t)numbers[0]);
    return BILLOW_OK;
}

COMMAND(setSun) {
    return billow_sky_set_sun(web_sky, (billow_bearing){numbers[0], numbers[1]}, &web_error);
}

QUERY(parseDate) {
    return billow_parse_date(as_pointer(numbers[0]), numbers, &web_error);
}

COMMAND(setCalendar) {
    const billow_calendar calendar = {
        .unix_time = numbers[0], .rate = numbers[1], .latitude = numbers[2], .longitude = numbers[3]};
    return billow_sky_set_calendar(web_sky, &calendar, &web_error);
}

QUERY(almanac) {
    const billow_almanac almanac = billow_sky_almanac(web_sky);
    numbers[0] = almanac.sun.azimuth;
    numbers[1] = almanac.sun.elevation;
    numbers[2] = almanac.moon.azimuth;
    numbers[3] = almanac.moon.elevation;
    numbers[4] = almanac.moon_lit_fraction;
    return BILLOW_OK;
}

QUERY(look) {
    const billow_look look = billow_sky_look(web_sky);
    numbers[0] = look.exposure;
    numbers[1] = look.cloud_size;
    give_floats(numbers + 2, look.tint, 3);
    give_floats(numbers + 5, look.ground, 3);
    numbers[8] = look.as_photographed;
    return BILLOW_OK;
}

COMMAND(setLook) {
    billow_look look = billow_look_defaults();
    look.exposure = (float)numbers[0];
    look.cloud_size = (float)numbers[1];
    take_floats(look.tint, numbers + 2, 3);
    take_floats(look.ground, numbers + 5, 3);
    look.as_photographed = numbers[8] != 0;
    return billow_sky_set_look(web_sky, &look, &web_error);
}

QUERY(placeCloud) {
    billow_placed_cloud cloud = billow_placed_cloud_defaults();
    cloud.bearing = (billow_bearing){numbers[0], numbers[1]};
    cloud.width = (float)numbers[2];
    cloud.shape = (int)numbers[3];
    cloud.mirrored = numbers[4] != 0;
    cloud.at_once = numbers[5] != 0;
    billow_cloud_id id = 0;
    billow_status status = billow_sky_place_cloud(web_sky, &cloud, numbers[6], &id, &web_error);
    numbers[0] = id;
    return status;
}

COMMAND(moveCloud) {
    return billow_sky_move_cloud(web_sky, (billow_cloud_id)numbers[0], (billow_bearing){numbers[1], numbers[2]},
                                 (float)numbers[3], numbers[4], &web_error);
}

COMMAND(removeCloud) {
    return billow_sky_remove_cloud(web_sky, (billow_cloud_id)numbers[0], numbers[1], &web_error);
}

QUERY(light) {
    const billow_light light = billow_sky_light(web_sky);
    give_floats(numbers, light.direction, 3);
    give_floats(numbers + 3, light.direct, 3);
    give_floats(numbers + 6, light.ambient, 3);
    give_floats(numbers + 9, light.haze, 3);
    numbers[12] = light.haze_density;
    numbers[13] = light.exposure;
    for (int i = 0; i < 9; i++) {
        give_floats(numbers + 14 + 3 * i, light.harmonics[i], 3);
    }
    return BILLOW_OK;
}

QUERY(haze) {
    float direction[3];
    float colour[3] = {0};
    take_floats(direction, numbers, 3);
    billow_status status = billow_sky_haze(web_sky, direction, colour, &web_error);
    give_floats(numbers, colour, 3);
    return status;
}

QUERY(opacity) {
    float direction[3];
    float opacity = 0;
    take_floats(direction, numbers, 3);
    billow_status status = billow_sky_opacity(web_sky, direction, &opacity, &web_error);
    numbers[0] = opacity;
    return status;
}

/* Whether there is a point, then the point. */
QUERY(transmittance) {
    float share = 0;
    billow_status status = billow_sky_transmittance(web_sky, numbers[0] != 0 ? numbers + 1 : NULL, &share, &web_error);
    numbers[0] = share;
    return status;
}

QUERY(counts) {
    numbers[0] = billow_sky_billboard_count(web_sky);
    numbers[1] = billow_sprites_count(billow_sky_sprites(web_sky));
    return BILLOW_OK;
}

QUERY(save) {
    numbers[0] = (double)billow_sky_save(web_sky, as_pointer(numbers[0]), (size_t)numbers[1]);
    return BILLOW_OK;
}

COMMAND(load) {
    return billow_sky_load(web_sky, as_pointer(numbers[0]), (size_t)numbers[1], &web_error);
}
