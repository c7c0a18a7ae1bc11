/* The host's own pictures of the sun, the moon and the planet. */
#include "core/sky_object.h"

static billow_status check_body_picture(billow_body body, const billow_image *image, billow_error *error) {
    if (!within(body, 0, BILLOW_BODY_COUNT - 1)) {
        return REFUSE(error, "there is no body numbered %d", (int)body);
    }
    if (image && !image->rgba) {
        return REFUSE_NULL(error, "the picture's rgba");
    }
    if (image && (!within(image->width, 1, BILLOW_MAX_BODY_PICTURE_SIDE) ||
                  !within(image->height, 1, BILLOW_MAX_BODY_PICTURE_SIDE))) {
        return REFUSE(error, "a picture of a sun, moon or planet needs a width and a height of 1 to %d, not %d by %d",
                      BILLOW_MAX_BODY_PICTURE_SIDE, image->width, image->height);
    }
    return BILLOW_OK;
}

/* Into the middle of a transparent square. */
static void take_body_picture(billow_body_picture *picture, const billow_image *image) {
    const int left = (picture->side - image->width) / 2;
    const int top = (picture->side - image->height) / 2;
    double sums[4] = {0};
    for (int i = 0; i < image->width * image->height; i++) {
        const uint8_t *from = image->rgba + 4 * i;
        uint8_t *to = picture->rgba + 4 * ((top + i / image->width) * picture->side + left + i % image->width);
        for (int channel = 0; channel < 3; channel++) {
            to[channel] = (uint8_t)((from[channel] * from[3] + 127) / 255);
            sums[channel] += from[channel] * from[channel] * from[3]; /* near enough linear, for a hue */
        }
        to[3] = from[3];
        sums[3] += from[3];
    }
    const float3 colour = {(float)sums[0], (float)sums[1], (float)sums[2]};
    store3(picture->hue, scale3(colour, 1 / (luminance(colour) + 1)));
    picture->solid = (float)(2 * sqrt(sums[3] / 255 / PI) / picture->side);
}

billow_status billow_sky_set_body_picture(billow_sky *sky, billow_body body, const billow_image *image,
                                          billow_error *error) {
    if (!sky) {
        return REFUSE_NULL(error, "the sky");
    }
    if (check_body_picture(body, image, error)) {
        return BILLOW_BAD_INPUT;
    }
    billow_body_picture *held = &sky->frame.body_pictures[body];
    billow_body_picture picture = {.revision = held->revision + 1};
    if (image) {
        picture.side = image->width > image->height ? image->width : image->height;
        picture.rgba = allocate(&sky->allocator, (size_t)4 * picture.side * picture.side, error);
        if (!picture.rgba) {
            return BILLOW_OUT_OF_MEMORY;
        }
        take_body_picture(&picture, image);
    }
    release(&sky->allocator, held->rgba);
    *held = picture;
    /* The disc's light depends on whether it has a picture, so it cannot wait for the next update. */
    billow_sky_refresh(sky);
    return BILLOW_OK;
}
