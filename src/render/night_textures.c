#include "render/night_textures.h"

#include "core/sprites/builtin.h"
#include "core/sprites/grey_jpeg.h"
#include "core/support.h"
#include "render/mipmaps.h"

enum { MOON_MAP_SIDE = 512, MILKY_WAY_HEIGHT = 256, WIDEST_AT_LOW_QUALITY = 512 };

static mip_chain night_chain(const billow_frame *frame, int index) {
    const int side = index == MOON_MAP        ? MOON_MAP_SIDE
                     : index == MILKY_WAY_MAP ? MILKY_WAY_HEIGHT
                                              : frame->body_pictures[index].side;
    return (mip_chain){index == MILKY_WAY_MAP ? 4 * side : side, side, index < BILLOW_BODY_COUNT ? 4 : 1,
                       levels_of(side)};
}

static billow_status fill_first_level(const billow_frame *frame, int index, mip_chain chain, uint8_t *pixels,
                                      billow_error *error) {
    if (index < BILLOW_BODY_COUNT) {
        memcpy(pixels, frame->body_pictures[index].rgba, billow_mip_offset(chain, 1));
        return BILLOW_OK;
    }
    return billow_decode_grey_jpeg(index == MOON_MAP ? billow_builtin_moon : billow_builtin_milky_way,
                                   index == MOON_MAP ? billow_builtin_moon_size : billow_builtin_milky_way_size,
                                   (jpeg_rows){chain.width, chain.height, .pixels = pixels}, error);
}

billow_status billow_make_night_texture(const billow_frame *frame, const billow_planner_options *options, int index,
                                        billow_texture *texture, uint8_t **pixels, billow_error *error) {
    const mip_chain chain = night_chain(frame, index);
    if (!chain.width) {
        *texture = (billow_texture){0};
        return BILLOW_OK;
    }
    const size_t bytes = billow_mip_offset(chain, chain.levels);
    *pixels = allocate(&options->allocator, bytes, error);
    const billow_status status = *pixels ? fill_first_level(frame, index, chain, *pixels, error) : BILLOW_OUT_OF_MEMORY;
    if (status) {
        return status;
    }
    billow_mip_fill(chain, *pixels);
    const int limit = options->device.largest_texture;
    const int widest =
        options->quality == BILLOW_QUALITY_LOW && limit > WIDEST_AT_LOW_QUALITY ? WIDEST_AT_LOW_QUALITY : limit;
    int first = 0;
    while (level_side(chain.width, first) > widest) {
        first++;
    }
    memmove(*pixels, *pixels + billow_mip_offset(chain, first), bytes - billow_mip_offset(chain, first));
    *texture = (billow_texture){chain.texel_bytes == 1 ? BILLOW_FORMAT_R8 : BILLOW_FORMAT_RGBA8,
                                level_side(chain.width, first),
                                level_side(chain.height, first),
                                chain.levels - first,
                                1,
                                0};
    return BILLOW_OK;
}
