/* Seeded random sequences of every call that changes a sky, against what must always hold. BILLOW_TEST_SEEDS=N plays N
 * of them. */
#include "core/sightings.h"
#include "support/invariants.h"

enum { USUAL_SEEDS = 6, STEPS = 250, MAX_CHANGES = 40, MAX_IDS = 16 };

#define STEP_SECONDS 0.1
/* Of a cloud's presence, or of the share of the sky that sheets cover. An even fade of two seconds takes 0.05 in a
 * step, and a cloud may be forming and coming into reach as well. */
#define MAX_FADE 0.2
/* Half a degree. The farthest clouds sink below it as fast as their layer is brought down. */
#define HORIZON 0.009f

typedef struct player {
    billow_sky *sky;
    uint32_t random;
    double time, step;
    double eye[3], velocity[3];
    billow_look look;
    billow_cloud_id ids[MAX_IDS];
    watch clouds;
    float sheets; /* the sum of their covers */
    bool has_cut; /* since the last update, by a call that promises no smoothness */
} player;

static float draw(player *self, float low, float high) {
    return random_between(&self->random, low, high);
}

/* Either end as often as anywhere between. */
static float draw_or_end(player *self, float low, float high) {
    return clamp(draw(self, low - (high - low) / 2, high + (high - low) / 2), low, high);
}

static billow_weather any_weather(player *self) {
    billow_weather weather = random_weather(&self->random, random_below(&self->random, 8) ? 2 : BILLOW_MAX_LAYERS);
    weather.visibility = powf(10, draw_or_end(self, 0, 6));
    for (int i = 0; i < weather.layer_count; i++) {
        weather.layers[i].count /= 8;
        weather.layers[i].cover = draw_or_end(self, 0, 1);
    }
    return weather;
}

static billow_bearing any_bearing(player *self, float lowest) {
    const float azimuth = draw(self, -720, 720);
    return (billow_bearing){azimuth, draw_or_end(self, lowest, 90)};
}

/* ---- Calls that must be smooth ---- */

static void change_the_weather(player *self) {
    const billow_weather weather = any_weather(self);
    change_weather(self->sky, weather, draw_or_end(self, 0, 8));
}

static void nudge_the_weather(player *self) {
    billow_weather weather = billow_sky_weather(self->sky);
    const billow_layer other = any_weather(self).layers[0];
    weather.layers[0].cover = other.cover;
    weather.layers[0].count = other.count;
    weather.layers[1].base = other.base;
    change_weather(self->sky, weather, draw_or_end(self, 0, 3));
}

static void move_the_sun(player *self) {
    assert_ok(billow_sky_set_sun(self->sky, any_bearing(self, -90), NULL));
}

static void follow_a_calendar(player *self) {
    billow_calendar calendar = billow_calendar_defaults();
    calendar.unix_time = draw(self, -4e9f, 4e9f);
    calendar.rate = draw(self, -1e4f, 1e4f);
    calendar.latitude = draw_or_end(self, -90, 90);
    calendar.longitude = draw_or_end(self, -180, 360);
    assert_ok(billow_sky_set_calendar(self->sky, &calendar, NULL));
}

static void grade_the_picture(player *self) {
    self->look.exposure = draw_or_end(self, -20, 20);
    for (int i = 0; i < 3; i++) {
        self->look.tint[i] = draw_or_end(self, 0, 16);
        self->look.ground[i] = draw_or_end(self, 0, 1);
    }
    assert_ok(billow_sky_set_look(self->sky, &self->look, NULL));
}

static void place_move_or_remove_a_cloud(player *self) {
    billow_cloud_id *id = &self->ids[random_below(&self->random, MAX_IDS)];
    billow_placed_cloud cloud = billow_placed_cloud_defaults();
    cloud.bearing = any_bearing(self, 0);
    cloud.width = draw_or_end(self, 0.1f, 120);
    const double seconds = draw_or_end(self, 0, 4);
    if (!*id) {
        assert_ok(billow_sky_place_cloud(self->sky, &cloud, seconds, id, NULL));
    } else if (random_below(&self->random, 2)) {
        assert_ok(billow_sky_move_cloud(self->sky, *id, cloud.bearing, cloud.width, seconds, NULL));
    } else {
        assert_ok(billow_sky_remove_cloud(self->sky, *id, seconds, NULL));
        *id = 0;
    }
}

/* Up to the speed of an airliner, and its rate of climb. */
static void steer(player *self) {
    for (int axis = 0; axis < 3; axis++) {
        self->velocity[axis] = draw(self, -1, 1) * (axis == 1 ? 20.0f : 180.0f);
    }
}

static void turn_time_round(player *self) {
    self->step = -self->step;
}

static void save_and_load(player *self) {
    assert_ok(billow_sky_update(self->sky, self->time, self->eye, NULL));
    const uint32_t before = fingerprint(self->sky);
    const size_t size = billow_sky_save(self->sky, NULL, 0);
    void *bytes = malloc(size);
    billow_sky_save(self->sky, bytes, size);
    const billow_weather other = any_weather(self);
    assert_ok(billow_sky_jump_weather(self->sky, &other, NULL));
    move_the_sun(self);
    assert_ok(billow_sky_update(self->sky, self->time - 1000, NULL, NULL));
    assert_ok(billow_sky_load(self->sky, bytes, size, NULL));
    free(bytes);
    assert_ok(billow_sky_update(self->sky, self->time, self->eye, NULL));
    assert_int_equal(fingerprint(self->sky), before);
}

/* ---- Cuts ---- */

static void start_a_timeline(player *self) {
    billow_change changes[MAX_CHANGES];
    const billow_weather start = any_weather(self);
    const int count = random_below(&self->random, MAX_CHANGES + 1);
    for (int i = 0; i < count; i++) {
        changes[i].at = self->time + draw(self, -100, 100);
        changes[i].over = draw_or_end(self, 0, 8);
        changes[i].weather = any_weather(self);
    }
    assert_ok(billow_sky_set_timeline(self->sky, &start, changes, count, NULL));
}

static void lay_out_anew(player *self) {
    self->look.cloud_size = draw_or_end(self, 0.25f, 4);
    assert_ok(billow_sky_set_look(self->sky, &self->look, NULL));
    billow_sky_set_seed(self->sky, self->random);
}

/* Of any proportions, and blank, solid or speckled. */
static billow_shape any_shape(player *self, billow_shape_kind kind) {
    enum { SIDE = BILLOW_VIEW_SIDE_STEP };
    static uint8_t pixels[SIDE * SIDE];
    static const billow_light_mix suns[BILLOW_STORED_SUNS] = {{.bias = 1}};
    const float share_filled = draw_or_end(self, 0, 1);
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = draw(self, 0, 1) < share_filled ? UINT8_MAX : 0;
    }
    billow_shape shape = {.kind = kind, .view_count = 2 + random_below(&self->random, BILLOW_MAX_VIEWS - 1)};
    for (int i = 0; i < shape.view_count; i++) {
        billow_view *view = &shape.views[i];
        *view = (billow_view){.width = SIDE, .height = SIDE, .suns = suns};
        view->elevation = i == shape.view_count - 1 ? 90 : 18 * (float)i + draw_or_end(self, 0, 16);
        view->left = -draw_or_end(self, 0.01f, 16);
        view->right = draw_or_end(self, 0.01f, 16);
        view->bottom = -draw_or_end(self, 0.01f, 16);
        view->top = draw_or_end(self, 0.01f, 16);
        for (int plane = 0; plane < BILLOW_PLANE_COUNT; plane++) {
            view->planes[plane] = pixels;
        }
    }
    return shape;
}

static void set_odd_sprites(player *self) {
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    for (int kind = 0; billow_shape_kind_name(kind); kind++) {
        const billow_shape shape = any_shape(self, (billow_shape_kind)kind);
        assert_ok(billow_sprites_add(sprites, &shape, NULL));
    }
    assert_ok(billow_sky_set_sprites(self->sky, sprites, NULL));
    billow_sprites_destroy(sprites);
}

static void leap(player *self) {
    const double scale = powf(10, draw(self, 0, 11));
    self->time = scale * draw(self, -1, 1);
    self->eye[0] = scale * draw(self, -1, 1);
    self->eye[1] = draw(self, -500, 15000);
    self->eye[2] = scale * draw(self, -1, 1);
    assert_ok(billow_sky_update(self->sky, self->time, self->eye, NULL));
}

static void make_a_call(player *self) {
    static void (*const smooth[])(player *) = {change_the_weather,
                                               change_the_weather,
                                               nudge_the_weather,
                                               move_the_sun,
                                               follow_a_calendar,
                                               grade_the_picture,
                                               place_move_or_remove_a_cloud,
                                               place_move_or_remove_a_cloud,
                                               steer,
                                               turn_time_round,
                                               save_and_load};
    static void (*const cuts[])(player *) = {start_a_timeline, lay_out_anew, leap, set_odd_sprites};
    if (random_below(&self->random, 8)) {
        smooth[random_below(&self->random, COUNT_OF(smooth))](self);
    } else {
        cuts[random_below(&self->random, COUNT_OF(cuts))](self);
        self->has_cut = true;
    }
}

static float cover_of_sheets(const billow_frame *frame) {
    float sum = 0;
    for (int i = 0; i < frame->layer_count; i++) {
        const billow_sheet *sheet = &frame->layers[i].sheet;
        sum += sheet->present ? sheet->closure * sheet->opacity : 0;
    }
    return sum;
}

static void take_a_step(player *self) {
    self->time += self->step;
    /* Far clouds fade by distance, and in a miniature sky that distance is soon flown. */
    const double scale = minf(self->look.cloud_size, 1);
    for (int axis = 0; axis < 3; axis++) {
        self->eye[axis] += self->velocity[axis] * scale * STEP_SECONDS;
    }
    assert_ok(billow_sky_update(self->sky, self->time, self->eye, NULL));
    assert_invariants(self->sky);
    const float sheets = cover_of_sheets(billow_sky_frame(self->sky));
    if (self->has_cut) {
        end_watch(&self->clouds);
    } else {
        assert_near(sheets, self->sheets, MAX_FADE * billow_sky_frame(self->sky)->layer_count + 0.05);
    }
    watch_update(&self->clouds, self->sky);
    assert_between(self->clouds.fade, 0, MAX_FADE);
    self->sheets = sheets;
    self->has_cut = false;
}

TEST(clouds_stay_finite_sorted_and_on_the_hemisphere_and_never_pop) {
    const long seeds = number_from_environment("BILLOW_TEST_SEEDS", USUAL_SEEDS);
    for (long seed = 1; seed <= seeds; seed++) {
        player self = {.sky = billow_sky_create(NULL, NULL),
                       .random = scramble((uint32_t)seed),
                       .step = STEP_SECONDS,
                       .look = billow_look_defaults(),
                       .clouds.horizon = HORIZON,
                       .has_cut = true};
        print_message("seed %ld\n", seed);
        for (int step = 0; step < STEPS; step++) {
            while (random_below(&self.random, 4) == 0) {
                make_a_call(&self);
            }
            take_a_step(&self);
        }
        assert_between(self.clouds.arrivals, 1, INFINITY);
        end_watch(&self.clouds);
        billow_sky_destroy(self.sky);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clouds_stay_finite_sorted_and_on_the_hemisphere_and_never_pop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
