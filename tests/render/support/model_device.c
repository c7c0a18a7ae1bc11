#include "render/support/model_device.h"

#include "shaders/blocks.h"

enum { INSTANCES = BILLOW_BLOCK_COUNT - 1, OWN_SLOT = 2, PAINTED = 1 };

billow_planner_options model_options(billow_quality quality) {
    billow_planner_options options = billow_planner_defaults();
    options.quality = quality;
    options.device.largest_texture = options.device.largest_cubemap = MODEL_LARGEST_TEXTURE;
    options.device.draws_half_floats = true;
    return options;
}

model_device *model_create(const billow_sky *sky, billow_planner_options options) {
    model_device *self = calloc(1, sizeof *self);
    assert_non_null(self);
    *self = (model_device){.sky = sky, .options = options, .planner = billow_planner_create(sky, &options, NULL)};
    assert_non_null(self->planner);
    return self;
}

void model_destroy(model_device *self) {
    for (int i = 0; i < BILLOW_MAX_TEXTURES; i++) {
        free(self->textures[i].marks);
    }
    billow_planner_destroy(self->planner);
    free(self);
}

static uint32_t hash_of(uint32_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U; /* FNV-1a */
    }
    return hash;
}

uint32_t hash_of_list(const billow_draw_list *list) {
    uint32_t hash = hash_of(1, list->data, list->draw_count ? list->data_bytes - BILLOW_BLOCK_BYTES(INSTANCES) : 0);
    for (const billow_draw *each = list->draws; each < list->draws + list->draw_count; each++) {
        const int numbers[] = {list->pipelines[each->pipeline].id, each->first_index, each->count, each->instances};
        hash = hash_of(hash_of(hash, numbers, sizeof numbers), each->bindings, sizeof each->bindings);
    }
    return hash;
}

static void assert_inside(billow_rectangle inner, billow_rectangle outer) {
    assert_true(inner.width > 0 && inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width);
    assert_true(inner.height > 0 && inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height);
}

static billow_rectangle whole(const model_texture *texture) {
    return (billow_rectangle){0, 0, texture->layout.width, texture->layout.height};
}

/* ---- Textures ---- */

static void update_textures(model_device *self, const billow_draw_list *list) {
    for (int i = 0; i < BILLOW_MAX_TEXTURES; i++) {
        const billow_texture *wanted = &list->textures[i];
        model_texture *texture = &self->textures[i];
        if (memcmp(wanted, &texture->layout, sizeof *wanted) != 0) {
            assert_false(list->pass_count && list->passes[0].target == BILLOW_TARGET_OPEN_PASS && wanted->format);
            assert_in_range(wanted->width, 0, self->options.device.largest_texture);
            assert_in_range(wanted->height, 0, self->options.device.largest_texture);
            assert_true(wanted->format != BILLOW_FORMAT_RGBA16F || self->options.device.draws_half_floats);
            free(texture->marks);
            const size_t texels = (size_t)wanted->width * (size_t)wanted->height;
            *texture = (model_texture){*wanted, 0, wanted->is_target ? calloc(texels, sizeof(uint32_t)) : NULL};
        }
    }
}

static void take_uploads(model_device *self, const billow_draw_list *list) {
    for (int i = 0; i < list->upload_count; i++) {
        const billow_upload *upload = &list->uploads[i];
        const billow_rectangle a = upload->area;
        model_texture *texture = &self->textures[upload->texture];
        assert_inside(a, whole(texture));
        assert_false(texture->layout.is_target);
        for (const billow_upload *other = list->uploads; other < upload; other++) {
            const billow_rectangle b = other->area;
            assert_false(other->texture == upload->texture && other->face == upload->face && a.x < b.x + b.width &&
                         b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height);
        }
        texture->uploaded_texels += (size_t)a.width * (size_t)a.height;
    }
}

static void paint(model_texture *texture, billow_rectangle area, uint32_t mark) {
    assert_inside(area, whole(texture));
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            texture->marks[(size_t)y * (size_t)texture->layout.width + (size_t)x] = mark;
        }
    }
}

/* Its corners and its middle. */
static void assert_marked(const model_texture *texture, billow_rectangle area, uint32_t mark) {
    assert_inside(area, whole(texture));
    for (int i = 0; i < 5; i++) {
        const int x = area.x + (i == 4 ? area.width / 2 : i % 2 * (area.width - 1));
        const int y = area.y + (i == 4 ? area.height / 2 : i / 2 * (area.height - 1));
        assert_int_equal(texture->marks[(size_t)y * (size_t)texture->layout.width + (size_t)x], mark);
    }
}

/* The texels about a box of texture coordinates. */
static billow_rectangle texels_between(const model_texture *texture, float left, float bottom, float right, float top) {
    const int x = (int)(left * (float)texture->layout.width);
    const int y = (int)(bottom * (float)texture->layout.height);
    return (billow_rectangle){x, y, (int)(right * (float)texture->layout.width) + 1 - x,
                              (int)(top * (float)texture->layout.height) + 1 - y};
}

static billow_rectangle tile_area(const model_texture *texture, const placed_billboard *cloud) {
    const float *tile = cloud->tile;
    return texels_between(texture, tile[2] - cloud->outline_behind[0] * tile[0],
                          tile[3] - cloud->outline_behind[2] * tile[1], tile[2] + cloud->outline_ahead[0] * tile[0],
                          tile[3] + cloud->outline_ahead[2] * tile[1]);
}

/* ---- Draws ---- */

static bool runs(const billow_draw_list *list, const billow_draw *each, const char *name) {
    return strncmp(billow_shader_name(list->pipelines[each->pipeline].shader), name, strlen(name)) == 0;
}

static void read_instance(const billow_draw_list *list, const billow_draw *each, int index, size_t stride, void *copy,
                          size_t size) {
    assert_in_range(stride * (size_t)each->instances, 1, BILLOW_BLOCK_BYTES(INSTANCES));
    memcpy(copy, (const char *)list->data + each->blocks[INSTANCES] + stride * (size_t)index, size);
}

static void check_inputs(const model_device *self, const billow_draw_list *list, const billow_render_pass *pass,
                         const billow_draw *each) {
    const billow_pipeline *pipeline = &list->pipelines[each->pipeline];
    assert_in_range(each->pipeline, 0, list->pipeline_count - 1);
    assert_int_equal(pipeline->target, pass->target < 0 ? 0 : self->textures[pass->target].layout.format);
    assert_inside(each->viewport, pass->area);
    assert_true(each->count > 0 && each->instances > 0);
    assert_true(pipeline->primitive != BILLOW_PRIMITIVE_MESH || each->first_index + each->count <= list->index_count);
    for (int i = 0; i < BILLOW_BLOCK_COUNT; i++) {
        assert_int_equal(each->blocks[i] % (uint32_t)self->options.device.block_alignment, 0);
        assert_in_range(each->blocks[i] + BILLOW_BLOCK_BYTES(i), 0, list->data_bytes);
    }
    for (const billow_binding *binding = each->bindings; binding < each->bindings + BILLOW_SLOT_COUNT; binding++) {
        assert_true(binding->texture != BILLOW_SCENE_DEPTH_TEXTURE || list->scene_depth);
        if (binding->texture >= 0) {
            const model_texture *texture = &self->textures[binding->texture];
            const billow_texture *layout = &texture->layout;
            assert_true(layout->format && binding->texture != pass->target && binding->level < layout->levels);
            /* The air's tables do not fill their texture. */
            const int texels =
                layout->format == BILLOW_FORMAT_RGB9_E5 ? 1 : layout->width * layout->height * layout->faces;
            assert_true(layout->is_target || texture->uploaded_texels >= (size_t)texels);
        }
    }
}

/* A tile is marked by its mapping, which no other that lies there can have. */
static void assert_painted(model_texture *texture, const float box[4]) {
    assert_marked(texture, texels_between(texture, box[0], box[1], box[2], box[3]), PAINTED);
}

static void run_instance(model_device *self, const billow_draw_list *list, model_texture *target,
                         const billow_draw *each, int index, bool spoils) {
    const uint8_t own = (uint8_t)each->bindings[OWN_SLOT].texture;
    placed_billboard cloud;
    mosaic_patch shown;
    if (target && runs(list, each, "shade_tiles")) {
        read_instance(list, each, index, sizeof(shaded_billboard), &cloud, sizeof cloud);
        paint(target, tile_area(target, &cloud), spoils ? 0 : hash_of(1, cloud.tile, sizeof cloud.tile));
        self->tiles_shaded++;
    } else if (runs(list, each, "place_tiles") && !spoils) {
        read_instance(list, each, index, sizeof cloud, &cloud, sizeof cloud);
        assert_marked(&self->textures[own], tile_area(&self->textures[own], &cloud),
                      hash_of(1, cloud.tile, sizeof cloud.tile));
        self->tiles_placed++;
    } else if (runs(list, each, "mosaic") && !spoils) {
        read_instance(list, each, index, sizeof shown, &shown, sizeof shown);
        assert_painted(&self->textures[own], shown.drawn);
        self->patches_shown++;
    } else if (runs(list, each, "backed_mosaic") && !spoils) {
        mosaic_patch pair[2];
        read_instance(list, each, index, sizeof pair, pair, sizeof pair);
        assert_painted(&self->textures[own], pair[0].drawn);
        assert_painted(&self->textures[own], pair[1].drawn);
        self->patches_shown++;
        self->patches_backed++;
    } else if (runs(list, each, "shade_and_place")) {
        read_instance(list, each, index, sizeof(shaded_billboard), &cloud, sizeof cloud);
        self->clouds_drawn_directly++;
    }
}

static void run_pass(model_device *self, const billow_draw_list *list, const billow_render_pass *pass, bool spoils) {
    model_texture *target = pass->target < 0 ? NULL : &self->textures[pass->target];
    assert_true(pass->draw_count || pass->clears || pass->target == BILLOW_TARGET_OPEN_PASS);
    if (target && pass->clears) {
        paint(target, whole(target), 0);
    }
    const billow_draw *first = list->draws + pass->first_draw;
    for (const billow_draw *each = first; each < first + pass->draw_count; each++) {
        if (!spoils) {
            check_inputs(self, list, pass, each);
        }
        const bool new_patch =
            target && target->layout.format != BILLOW_FORMAT_R8 && !runs(list, first, "shade_") &&
            (each == first || memcmp(&each->viewport, &each[-1].viewport, sizeof each->viewport) != 0);
        if (new_patch) {
            assert_int_equal(list->pipelines[each->pipeline].blend, BILLOW_BLEND_NONE); /* or the old would show */
            paint(target, each->viewport, spoils ? 0 : PAINTED);
            self->patches_drawn++;
        }
        for (int i = 0; i < each->instances; i++) {
            run_instance(self, list, target, each, i, spoils);
        }
    }
}

static void run_list(model_device *self, const billow_draw_list *list, bool spoils) {
    assert_non_null(list);
    self->patches_drawn = self->patches_shown = self->patches_backed = 0;
    self->tiles_shaded = self->tiles_placed = self->clouds_drawn_directly = 0;
    update_textures(self, list);
    for (const billow_pipeline *each = list->pipelines; each < list->pipelines + list->pipeline_count; each++) {
        assert_in_range(each->id, 0, BILLOW_MAX_PIPELINES - 1);
        self->pipeline_count += !self->pipelines[each->id];
        self->pipelines[each->id] = true;
    }
    if (!spoils) {
        take_uploads(self, list);
    }
    for (const billow_render_pass *pass = list->passes; pass < list->passes + list->pass_count; pass++) {
        assert_true(pass->target != BILLOW_TARGET_OPEN_PASS || (list->pass_count == 1 && !list->upload_count));
        run_pass(self, list, pass, spoils);
    }
}

void carry_out(model_device *self, const billow_draw_list *list) {
    run_list(self, list, false);
    billow_planner_submit(self->planner);
}

void spoil(model_device *self, const billow_draw_list *list) {
    run_list(self, list, true);
}

/* ---- Cameras ---- */

shot aimed(double azimuth, double elevation, double fov, int width, int height) {
    const float zoom = (float)(1 / tan(fov * DEGREE / 2));
    const float3 rows[3] = {direction_of(azimuth + 90, 0), direction_of(azimuth, elevation + 90),
                            scale3(direction_of(azimuth, elevation), -1)};
    shot taken = {
        .view = {[15] = 1},
        .projection = {[0] = zoom * (float)height / (float)width, [5] = zoom, [10] = -1, [11] = -1, [14] = -0.2f},
        .width = width,
        .height = height,
        .pass = billow_pass_defaults()};
    for (int row = 0; row < 3; row++) {
        taken.view[row] = rows[row].x;
        taken.view[4 + row] = rows[row].y;
        taken.view[8 + row] = rows[row].z;
    }
    return taken;
}

#define CAMERA_OF(taken) (&(billow_camera){(taken).view, (taken).projection, (taken).width, (taken).height})

const billow_draw_list *plan_preparing(model_device *self, shot taken) {
    return billow_plan_prepare(self->planner, CAMERA_OF(taken), &taken.pass, NULL);
}

const billow_draw_list *plan_drawing(model_device *self, shot taken) {
    return billow_plan_draw(self->planner, CAMERA_OF(taken), &taken.pass, NULL);
}

bool is_prepared(const model_device *self, shot taken) {
    return billow_planner_is_prepared(self->planner, CAMERA_OF(taken), &taken.pass);
}

billow_stats show(model_device *self, shot taken) {
    prepare(self, taken);
    draw(self, taken);
    return billow_planner_statistics(self->planner);
}
