/* Billboards, in two stages through the cache or in one without it. */
#include "gl/renderer.h"

/* Less than this would not move an 8-bit pixel. */
#define FAINTEST_OPACITY 0.002f

static void corners_of(const placing_instance *instance, float3 corners[8]) {
    const float *a = instance->outline;
    const float points[8][2] = {{a[0], a[1] - a[0]},  {a[1] - a[2], a[2]},  {a[2] - a[3], a[2]},  {-a[4], a[3] - a[4]},
                                {-a[4], a[4] - a[5]}, {a[6] - a[5], -a[6]}, {a[7] - a[6], -a[6]}, {a[0], a[0] - a[7]}};
    for (int i = 0; i < 8; i++) {
        float3 level = add_scaled3(load3(instance->origin), load3(instance->across), points[i][0]);
        corners[i] = add_scaled3(level, load3(instance->up), points[i][1]);
    }
}

static float coverage_of(const camera *lens, const placing_instance *instance) {
    float3 corners[8];
    corners_of(instance, corners);
    return billow_camera_coverage(lens, corners, 8);
}

/* Poses a cloud that is in one of the views, and returns the share that it covers of the first such; otherwise 0. */
static float sight_cloud(const billow_gl *self, const camera *views, int view_count, const billow_cloud *cloud,
                         billow_pose *pose) {
    const float radius = cloud->size * billow_sky_cloud_radius(self->sky, cloud);
    bool posed = false;
    float coverage = 0;
    for (int i = 0; i < view_count && coverage <= 0 && cloud->opacity >= FAINTEST_OPACITY; i++) {
        if (camera_sees(&views[i], load3(cloud->direction), radius)) {
            *pose = posed ? *pose : billow_sky_pose(self->sky, cloud);
            posed = true;
            placing_instance instance = billow_placing_instance(self->frame, cloud, pose);
            coverage = coverage_of(&views[i], &instance);
        }
    }
    return coverage;
}

void billow_gl_flush_shading(billow_gl *self, program_name name, int count) {
    if (count) {
        use_program(self, name);
        use_sampler(self, self->quick_sampler);
        billow_stream_draw(&self->gl, &self->shading_stream,
                           name == PROGRAM_OUTLINES ? GL_LINE_LOOP : GL_TRIANGLE_STRIP, self->instances.shading, count);
        use_sampler(self, 0);
    }
}

void billow_gl_draw_directly(billow_gl *self, const camera *lens, int layer, program_name name) {
    const billow_frame *frame = self->frame;
    const billow_cloud *clouds = frame->clouds + frame->layers[layer].first_cloud;
    int count = 0;
    for (int i = 0; i < frame->layers[layer].cloud_count; i++) {
        billow_pose pose;
        float coverage = sight_cloud(self, lens, 1, &clouds[i], &pose);
        if (coverage <= 0) {
            continue;
        }
        if (name != PROGRAM_OUTLINES) {
            count_pixels(self, lens, coverage);
            self->stats.billboards++;
        }
        self->instances.shading[count++] = billow_shading_instance(frame, &clouds[i], &pose, &self->atlas);
        if (count == MOST_INSTANCES) {
            billow_gl_flush_shading(self, name, count);
            count = 0;
        }
    }
    billow_gl_flush_shading(self, name, count);
}

/* Returns how many are in view, or -1 for too many. */
static int gather_visible(billow_gl *self, const camera *views, int view_count, int first_layer) {
    const billow_frame *frame = self->frame;
    int count = 0;
    for (int layer = 0; layer < frame->layer_count; layer++) {
        const billow_cloud *clouds = frame->clouds + frame->layers[layer].first_cloud;
        for (int i = 0; view_count && layer >= first_layer && i < frame->layers[layer].cloud_count; i++) {
            if (count == MOST_INSTANCES) {
                return -1;
            }
            self->visible[count].cloud = &clouds[i];
            count += sight_cloud(self, views, view_count, &clouds[i], &self->visible[count].pose) > 0;
        }
        self->visible_ends[layer] = count;
    }
    return count;
}

static shading_instance tile_instance(const billow_gl *self, const tile *fresh) {
    shading_instance instance = billow_shading_instance(self->frame, &fresh->cloud, &fresh->pose, &self->atlas);
    memcpy(instance.placing.tile, fresh->mapping, sizeof fresh->mapping);
    for (int side = 0; side < 8; side++) {
        instance.placing.outline[side] += TILE_BORDER * (side % 2 ? 2.0f : 1.0f) / fresh->texels_per_unit;
    }
    return instance;
}

/* Those that are morphing, or those that are not. Returns the texels of their tiles. */
static float shade_stale(billow_gl *self, int visible_count, bool morphing) {
    float texels = 0;
    int count = 0;
    for (int i = 0; i < visible_count; i++) {
        const tile *fresh = self->visible[i].tile;
        if (self->visible[i].needs_shading && (fresh->pose.morph > 0) == morphing) {
            const float *outline = fresh->pose.outline;
            self->instances.shading[count++] = tile_instance(self, fresh);
            texels += (outline[0] + outline[4]) * (outline[2] + outline[6]) * square(fresh->texels_per_unit);
        }
    }
    billow_gl_flush_shading(self, morphing ? PROGRAM_SHADE_TILES : PROGRAM_SHADE_SINGLE_TILES, count);
    return texels;
}

static void shade_planned(billow_gl *self, int count) {
    const gl_table *gl = &self->gl;
    bool stale = false;
    for (int i = 0; i < count; i++) {
        stale |= self->visible[i].needs_shading;
    }
    if (stale) {
        const tile_ring *ring = &self->cache.ring;
        draw_target host = billow_gl_begin_offscreen(gl, self->cache_framebuffer, ring->width, ring->height);
        gl->Disable(GL_BLEND);
        float texels = shade_stale(self, count, false) + shade_stale(self, count, true);
        self->stats.shaded += texels / self->viewport_pixels;
        billow_gl_end_offscreen(gl, &host);
    }
}

bool billow_gl_shade_tiles(billow_gl *self, const camera *lens, const camera *views, int view_count, int first_layer) {
    int count = gather_visible(self, views, view_count, first_layer);
    if (count < 0 || !billow_cache_plan(&self->cache, self->visible, count, self->frame->air.light_direction,
                                        fineness_for(lens, self->options.quality))) {
        return false;
    }
    self->stats.billboards += count;
    shade_planned(self, count);
    return true;
}

void billow_gl_shade_ahead(billow_gl *self, const camera *ahead, int first_layer) {
    int count = gather_visible(self, ahead, 1, first_layer);
    if (count > 0 && billow_cache_plan_ahead(&self->cache, self->visible, count, self->frame->air.light_direction)) {
        shade_planned(self, count);
    }
}

void billow_gl_place_tiles(billow_gl *self, const camera *lens, int layer) {
    int count = 0;
    for (int i = layer ? self->visible_ends[layer - 1] : 0; i < self->visible_ends[layer]; i++) {
        /* The pose that it was shaded in, at the cloud's present place, size and opacity. */
        const tile *shaded = self->visible[i].tile;
        placing_instance *instance = &self->instances.placing[count];
        *instance = billow_placing_instance(self->frame, self->visible[i].cloud, &shaded->pose);
        memcpy(instance->tile, shaded->mapping, sizeof shaded->mapping);
        float coverage = coverage_of(lens, instance);
        count_pixels(self, lens, coverage);
        count += coverage > 0;
    }
    if (count) {
        bind_texture(&self->gl, UNIT_PICTURE, self->cache_texture.name);
        use_program(self, PROGRAM_PLACE_TILES);
        billow_stream_draw(&self->gl, &self->placing_stream, GL_TRIANGLE_STRIP, self->instances.placing, count);
    }
}
