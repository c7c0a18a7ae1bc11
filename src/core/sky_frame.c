/* What a renderer asks a sky. */
#include "core/sky_object.h"

#include "core/field/pose.h"
#include "core/look/cloud_style.h"

const billow_frame *billow_sky_frame(const billow_sky *sky) {
    return sky ? &sky->frame : NULL;
}

static bool is_cloud_of(const billow_sky *sky, const billow_cloud *cloud) {
    return sky && cloud && billow_sprites_shape(sky->frame.sprites, cloud->shape);
}

billow_pose billow_sky_pose(const billow_sky *sky, const billow_cloud *cloud) {
    if (!is_cloud_of(sky, cloud)) {
        return (billow_pose){0};
    }
    const billow_air *air = &sky->frame.air;
    return billow_pose_cloud(sky->shapes, cloud,
                             raking_light(&air->style, load3(air->light_direction), load3(cloud->direction)));
}

float billow_sky_cloud_radius(const billow_sky *sky, const billow_cloud *cloud) {
    return is_cloud_of(sky, cloud) ? billow_cloud_radius(sky->shapes, cloud) : 0;
}

billow_cloud_extent billow_sky_cloud_extent(const billow_sky *sky, const billow_cloud *cloud) {
    return is_cloud_of(sky, cloud) ? billow_measure_cloud(sky->shapes, cloud) : (billow_cloud_extent){0};
}

int billow_sky_billboard_count(const billow_sky *sky) {
    return sky ? sky->field.billboard_count : 0;
}
