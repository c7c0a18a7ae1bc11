/* Aerial perspective: what the air of a frame takes from a ray, and what it adds. The same as air.glsl and host.glsl,
 * to which the test gl-haze holds it. Rays are unit vectors in the sky's frame, and heights are above the ground. */
#ifndef BILLOW_CORE_AERIAL_H
#define BILLOW_CORE_AERIAL_H

#include "core/frame.h"
#include "core/maths.h"

/* Metres. From lower, the ground would meet the sky in a hard line. */
#define LOWEST_VIEWPOINT 120.0f

/* The optical depth of a straight path between two heights, over a round earth. */
float3 billow_air_depth(const billow_air *air, float from_height, float to_height, float length);

/* What fog alone leaves of a light in the sky, at an elevation with this sine. */
float3 billow_fog_transmittance(const billow_air *air, float sine);

/* The cloudless sky above the horizon. Below it, the colour that the ground fades into. */
float3 billow_haze_colour(const billow_air *air, float3 ray);

/* Between the eye and a point at this offset, in a world that is flat. */
billow_aerial_perspective billow_air_before(const billow_air *air, float3 offset);

billow_haze_uniforms billow_haze_uniforms_of(const billow_frame *frame);

#endif
