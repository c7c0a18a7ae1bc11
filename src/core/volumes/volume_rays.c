/* The volumes on the CPU, by the formulas that the shaders use. The earth is flat here, as the host's world is. */
#include "core/volumes/volumes.h"

/* Metres. Nothing farther along a ray is counted, and no step is shorter than the second. */
#define LONGEST_RAY 3e5f
#define SHORTEST_STEP 6.0f
/* An optical depth that leaves a millionth. */
#define OPAQUE_DEPTH 14.0f

typedef struct volume_sample {
    float extinction;
    float clearance; /* metres within which that hardly changes */
} volume_sample;

static volume_sample sample_volume(const billow_frame *frame, const cloud_volume *volume, float3 at) {
    if (volume->is_ice > 0) {
        const float depth = veil_depth(*volume, frame->plan, frame->patterns[BILLOW_PATTERN_FIBRES], at.x, at.z, 0);
        return (volume_sample){depth / volume->thickness, 200};
    }
    const volume_swell swell = swell_at(*volume, frame->plan, at.x, at.z);
    const volume_point point = volume_at(*volume, frame->plan, frame->billows, swell, at.x, at.y, at.z, 3, 0);
    return (volume_sample){volume->extinction * saturate(point.inside / point.edge) + point.shreds,
                           0.4f * fabsf(point.inside)};
}

float billow_volumes_extinction(const billow_frame *frame, float3 point) {
    float sum = 0;
    for (const cloud_volume *volume = frame->volumes; volume < frame->volumes + frame->volume_count; volume++) {
        if (point.y > volume->base && point.y < volume->base + volume->thickness) {
            sum += sample_volume(frame, volume, point).extinction;
        }
    }
    return sum;
}

static float depth_within(const billow_frame *frame, const cloud_volume *volume, float3 from, float3 ray,
                          float length) {
    const float climb = fabsf(ray.y) > 1e-9f ? ray.y : 1e-9f;
    const float to_base = (volume->base - from.y) / climb;
    const float to_top = (volume->base + volume->thickness - from.y) / climb;
    const float3 entry = add_scaled3(from, ray, maxf(minf(to_base, to_top), 0));
    const float end = minf(minf(maxf(to_base, to_top), length) - maxf(minf(to_base, to_top), 0), LONGEST_RAY);
    float depth = 0;
    float along = 0;
    volume_sample last = end > 0 ? sample_volume(frame, volume, entry) : (volume_sample){0};
    while (along < end && depth < OPAQUE_DEPTH) {
        const float next = minf(along + maxf(last.clearance, SHORTEST_STEP + 0.001f * along), end);
        const volume_sample here = sample_volume(frame, volume, add_scaled3(entry, ray, next));
        depth += (next - along) * (last.extinction + here.extinction) / 2;
        along = next;
        last = here;
    }
    return depth;
}

float billow_volumes_transmittance(const billow_frame *frame, float3 from, float3 ray, float length) {
    float depth = 0;
    for (int i = 0; i < frame->volume_count && depth < OPAQUE_DEPTH; i++) {
        depth += depth_within(frame, &frame->volumes[i], from, ray, length);
    }
    return expf(-depth);
}
