/* billow/sky.h for web/src/sky.ts, apart from the weather and the look. */
#include "exchange.h"

/* Kinds of shape, a bit for each. */
enum { EVERY_KIND = (2 << BILLOW_SHAPE_ANVIL) - 1 };

/* The kinds that the sky now has from the full set. */
static unsigned kinds_from_full_set;

/* Adds the shapes of the kinds that are `wanted`, and strikes from those each kind that it has found. */
static billow_status gather(billow_sprites *gathered, const billow_sprites *set, bool with_pictures, unsigned *wanted) {
    const unsigned kinds = *wanted;
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < billow_sprites_count(set); i++) {
        const billow_shape *shape = billow_sprites_shape(set, i);
        if (kinds >> shape->kind & 1 && (with_pictures || !shape->is_picture)) {
            *wanted &= ~(1U << shape->kind);
            status = billow_sprites_add(gathered, shape, &web_error);
        }
    }
    return status;
}

/* The same, from a set's bytes and size. With no bytes it does nothing. */
static billow_status gather_packed(billow_sprites *gathered, const double packed[2], unsigned *wanted) {
    if (packed[0] == 0) {
        return BILLOW_OK;
    }
    billow_sprites *set = billow_sprites_unpack(as_pointer(packed[0]), (size_t)packed[1], NULL, &web_error);
    const billow_status status = set ? gather(gathered, set, true, wanted) : web_error.status;
    billow_sprites_destroy(set);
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

/* The host's set, then the full one. Each kind comes from the first that has it, or else from the small set. */
COMMAND(setSprites) {
    unsigned wanted = EVERY_KIND;
    billow_sprites *sprites = billow_sprites_create(NULL, &web_error);
    billow_status status = sprites ? gather_packed(sprites, numbers, &wanted) : web_error.status;
    const unsigned lacking = wanted;
    if (!status) {
        /* Unpacking the full set holds up the page, so the sky's copy serves where it can. Pictures there are
         * variations on the last set. */
        status = lacking & ~kinds_from_full_set ? gather_packed(sprites, numbers + 2, &wanted)
                                                : gather(sprites, billow_sky_sprites(web_sky), false, &wanted);
    }
    status = status ? status : billow_sky_set_sprites(web_sky, sprites, &web_error);
    kinds_from_full_set = status ? kinds_from_full_set : lacking & ~wanted;
    billow_sprites_destroy(sprites);
    return status;
}

COMMAND(update) {
    return billow_sky_update(web_sky, numbers[0], numbers + 1, &web_error);
}

COMMAND(setPace) {
    return billow_sky_set_pace(web_sky, numbers[0], &web_error);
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

/* The body, then a width, a height and the pixels, which may be NULL. */
COMMAND(setBodyPicture) {
    const billow_image image = {(int)numbers[1], (int)numbers[2], as_pointer(numbers[3])};
    return billow_sky_set_body_picture(web_sky, (billow_body)numbers[0], image.rgba ? &image : NULL, &web_error);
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
    numbers[41] = light.angular_radius;
    numbers[44] = light.nits;
    numbers[42] = light.direct_lux;
    numbers[43] = light.ambient_lux;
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

QUERY(aerialPerspective) {
    billow_aerial_perspective found = {0};
    billow_status status = billow_sky_aerial_perspective(web_sky, numbers, &found, &web_error);
    give_floats(numbers, found.through, 3);
    give_floats(numbers + 3, found.glow, 3);
    return status;
}

QUERY(hazeUniforms) {
    const billow_haze_uniforms haze = billow_sky_haze_uniforms(web_sky);
    _Static_assert(1 + 4 * BILLOW_HAZE_VECTORS <= ANSWER_NUMBERS, "the answer must fit");
    numbers[0] = 4 * BILLOW_HAZE_VECTORS;
    for (int i = 0; i < BILLOW_HAZE_VECTORS; i++) {
        give_floats(numbers + 1 + 4 * i, haze.vectors[i], 4);
    }
    return BILLOW_OK;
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

QUERY(precipitation) {
    billow_precipitation falling = {0};
    const billow_status status =
        billow_sky_precipitation(web_sky, numbers[0] != 0 ? numbers + 1 : NULL, &falling, &web_error);
    numbers[0] = falling.kind;
    numbers[1] = falling.rate;
    give_floats(numbers + 2, falling.velocity, 3);
    give_floats(numbers + 5, falling.rates, BILLOW_PRECIPITATION_KINDS);
    return status;
}

QUERY(nextStrike) {
    billow_strike strike = {0};
    const billow_status status = billow_sky_next_strike(web_sky, numbers[0], &strike, &web_error);
    const double answer[] = {strike.found,    strike.to_ground,   strike.time,        strike.azimuth,
                             strike.distance, strike.position[0], strike.position[1], strike.position[2]};
    for (size_t i = 0; i < sizeof answer / sizeof *answer; i++) {
        numbers[i] = answer[i];
    }
    return status;
}

QUERY(density) {
    float density = 0;
    const billow_status status = billow_sky_density(web_sky, numbers, &density, &web_error);
    numbers[0] = density;
    return status;
}

QUERY(visibility) {
    float share = 0;
    const billow_status status = billow_sky_visibility(web_sky, numbers, numbers + 3, &share, &web_error);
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
