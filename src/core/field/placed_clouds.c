#include "core/field/placed_clouds.h"

#include "core/checks.h"
#include "core/field/loop.h"
#include "core/random.h"
#include "core/weather/rules.h"

#define SHORTEST_FADE 2.0
#define LONGEST_PASSAGE 1e9
#define CHURN_SECONDS 5000.0

billow_placed_cloud billow_placed_cloud_defaults(void) {
    return (billow_placed_cloud){.bearing = {0, 25}, .width = 20};
}

static float progress(passage way, double time) {
    return time >= way.start + way.seconds ? 1 : time <= way.start ? 0 : (float)((time - way.start) / way.seconds);
}

static float opacity_at(const placed_cloud *cloud, double time) {
    return mix(cloud->from_opacity, cloud->to_opacity, progress(cloud->fade, time));
}

static float width_at(const placed_cloud *cloud, double time) {
    return mix(cloud->from_width, cloud->to_width, progress(cloud->move, time));
}

/* Along the great circle; between opposite points of the horizon, that is the one over the zenith. */
static float3 direction_at(const placed_cloud *cloud, double time) {
    float done = progress(cloud->move, time);
    float cosine = dot3(cloud->from_direction, cloud->to_direction);
    if (done == 1 || cosine > 0.999f) {
        return normalize3(mix3(cloud->from_direction, cloud->to_direction, done));
    }
    float3 onward = add_scaled3(cloud->to_direction, cloud->from_direction, -cosine);
    onward.y += 1e-5f;
    float angle = acosf(maxf(cosine, -1)) * done;
    return normalize3(add_scaled3(scale3(cloud->from_direction, cosf(angle)), normalize3(onward), sinf(angle)));
}

static billow_status check_seconds(double seconds, billow_error *error) {
    return within(seconds, 0, LONGEST_PASSAGE)
               ? BILLOW_OK
               : REFUSE(error, "a cloud's move or fade takes 0 to %g seconds, not %g", LONGEST_PASSAGE, seconds);
}

static billow_status check_place(billow_bearing bearing, float width, billow_error *error) {
    if (!within(bearing.elevation, 0, 90)) {
        return REFUSE(error, "a cloud's elevation is 0 to 90 degrees, not %g", bearing.elevation);
    }
    return within(width, 0.1f, 120) ? check_azimuth(bearing.azimuth, "a cloud's", error)
                                    : REFUSE(error, "a cloud's width is 0.1 to 120 degrees, not %g", (double)width);
}

static bool is_gone(const placed_cloud *cloud, double time) {
    return cloud->to_opacity == 0 && opacity_at(cloud, time) == 0;
}

static placed_cloud *find(placed_clouds *self, double time, billow_cloud_id id, billow_error *error) {
    for (int i = 0; i < self->count; i++) {
        if (self->clouds[i].id == id && !is_gone(&self->clouds[i], time)) {
            return &self->clouds[i];
        }
    }
    describe_failure(error, BILLOW_BAD_INPUT, "there is no placed cloud with the id %lu", (unsigned long)id);
    return NULL;
}

static void forget_faded(placed_clouds *self, double time) {
    int kept = 0;
    for (int i = 0; i < self->count; i++) {
        if (!is_gone(&self->clouds[i], time)) {
            self->clouds[kept++] = self->clouds[i];
        }
    }
    self->count = kept;
}

billow_status billow_placed_add(placed_clouds *self, double time, const billow_placed_cloud *cloud, int shape_count,
                                double fade_seconds, billow_cloud_id *id, billow_error *error) {
    if (check_place(cloud->bearing, cloud->width, error) || check_seconds(fade_seconds, error) ||
        CHECK_RESERVED(cloud, "a cloud's", error)) {
        return BILLOW_BAD_INPUT;
    }
    if (cloud->shape < 0 || cloud->shape >= shape_count) {
        return REFUSE(error, "there is no shape %d: the sky has %d", cloud->shape, shape_count);
    }
    forget_faded(self, time);
    if (self->count == BILLOW_MAX_PLACED_CLOUDS) {
        return REFUSE(error, "a sky holds at most %d placed clouds", BILLOW_MAX_PLACED_CLOUDS);
    }
    float3 direction = direction_of(cloud->bearing.azimuth, cloud->bearing.elevation);
    self->clouds[self->count++] = (placed_cloud){.id = ++self->last_id,
                                                 .shape = cloud->shape,
                                                 .mirrored = cloud->mirrored,
                                                 .from_direction = direction,
                                                 .to_direction = direction,
                                                 .from_width = cloud->width,
                                                 .to_width = cloud->width,
                                                 .from_opacity = cloud->at_once ? 1.0f : 0.0f,
                                                 .to_opacity = 1,
                                                 .fade = {time, fmax(fade_seconds, SHORTEST_FADE)}};
    if (id) {
        *id = self->last_id;
    }
    return BILLOW_OK;
}

billow_status billow_placed_move(placed_clouds *self, double time, billow_cloud_id id, billow_bearing bearing,
                                 float width, double seconds, billow_error *error) {
    placed_cloud *cloud = find(self, time, id, error);
    if (!cloud || check_place(bearing, width, error) || check_seconds(seconds, error)) {
        return BILLOW_BAD_INPUT;
    }
    cloud->from_direction = direction_at(cloud, time);
    cloud->from_width = width_at(cloud, time);
    cloud->to_direction = direction_of(bearing.azimuth, bearing.elevation);
    cloud->to_width = width;
    cloud->move = (passage){time, seconds};
    return BILLOW_OK;
}

billow_status billow_placed_remove(placed_clouds *self, double time, billow_cloud_id id, double fade_seconds,
                                   billow_error *error) {
    placed_cloud *cloud = find(self, time, id, error);
    if (!cloud || check_seconds(fade_seconds, error)) {
        return BILLOW_BAD_INPUT;
    }
    const passage fade = {time, fmax(fade_seconds, SHORTEST_FADE)};
    /* Asking again may hasten the end but never puts it off, or asking in every frame would keep the cloud for ever. */
    if (cloud->to_opacity > 0 || time + fade.seconds < cloud->fade.start + cloud->fade.seconds) {
        cloud->from_opacity = opacity_at(cloud, time);
        cloud->to_opacity = 0;
        cloud->fade = fade;
    }
    return BILLOW_OK;
}

static bool is_sound_passage(passage way) {
    return within(way.start, -FARTHEST_TIME, FARTHEST_TIME) && !check_seconds(way.seconds, NULL);
}

static bool is_sound_place(float3 direction, float width) {
    return within(length3(direction), 0.999, 1.001) && direction.y >= -1e-6f && within(width, 0.0999, 120.001);
}

bool billow_placed_is_sound(const placed_cloud *cloud) {
    return is_sound_place(cloud->from_direction, cloud->from_width) &&
           is_sound_place(cloud->to_direction, cloud->to_width) && is_sound_passage(cloud->move) &&
           is_sound_passage(cloud->fade) && within(cloud->from_opacity, 0, 1) &&
           (cloud->to_opacity == 0 || cloud->to_opacity == 1);
}

int billow_placed_list(const placed_clouds *self, const field_inputs *field, billow_cloud *clouds) {
    /* The sine of the lowest elevation that still adds haze, so that a cloud on the horizon shows. */
    const float haziest = 0.06f;
    int count = 0;
    for (int i = 0; i < self->count; i++) {
        const placed_cloud *placed = &self->clouds[i];
        float3 direction = direction_at(placed, field->time);
        billow_cloud cloud = {.id = scramble(placed->id),
                              .shape = placed->shape % field->shapes->sprites->count, /* the set may have shrunk */
                              .distance = PLACED_HEIGHT / maxf(direction.y, haziest),
                              .size = tanf(width_at(placed, field->time) * DEGREE_F / 2),
                              .height = PLACED_HEIGHT,
                              .stretch = placed->mirrored ? -1.0f : 1.0f,
                              .strength = 1,
                              .opacity = opacity_at(placed, field->time),
                              .shadow_height = UNSHADOWED,
                              .lowest = UNCUT,
                              .churn = (float)fraction(swaying_time(field) / CHURN_SECONDS)};
        store3(cloud.direction, direction);
        const billow_shape *shape = field->shapes->sprites->shapes[cloud.shape];
        cloud.density = usual_density(shape->kind);
        cloud.development = development_of(shape->kind);
        cloud.distortion = shape->is_picture                   ? 0.012f
                           : shape->kind == BILLOW_SHAPE_TOWER ? TOWER_DISTORTION
                                                               : USUAL_DISTORTION;
        spare_picture(field->shapes, &cloud);
        if (cloud.opacity > 0) {
            clouds[count++] = cloud;
        }
    }
    return count;
}
