/* --device and --gpu, for the commands that draw with no display. */
#ifndef BILLOW_APPS_DEVICE_FLAG_H
#define BILLOW_APPS_DEVICE_FLAG_H

#include "common/arguments.h"
#include "common/fail.h"
#include "headless/canvas.h"

#include <string.h>

#define DEVICE_OPTION                                                                                                  \
    {"device", "API", "what draws: gl (the default), vulkan"}, {                                                       \
        "gpu", "NAME", "which device, by a word of its name: nvidia, say, or llvmpipe"                                 \
    }

static inline billow_status device_argument(const billow_arguments *arguments, billow_headless_device *device,
                                            billow_error *error) {
    const char *api = billow_argument(arguments, "device");
    *device = (billow_headless_device){api && !strcmp(api, "vulkan") ? BILLOW_HEADLESS_VULKAN : BILLOW_HEADLESS_GL,
                                       billow_argument(arguments, "gpu")};
    return api && device->api == BILLOW_HEADLESS_GL && strcmp(api, "gl") != 0
               ? REFUSE(error, "--device: must be gl or vulkan, not \"%s\"", api)
               : BILLOW_OK;
}

#endif
