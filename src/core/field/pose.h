/* How a billboard stands, and which views of its shape it shows. */
#ifndef BILLOW_CORE_POSE_H
#define BILLOW_CORE_POSE_H

#include "core/field/placement.h"

billow_pose billow_pose_cloud(const catalogue *shapes, const billow_cloud *cloud, float3 light_direction);

float billow_cloud_radius(const catalogue *shapes, const billow_cloud *cloud);
billow_cloud_extent billow_measure_cloud(const catalogue *shapes, const billow_cloud *cloud);

#endif
