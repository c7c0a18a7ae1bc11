/* --device, for the commands that draw with no display. */
#ifndef BILLOW_APPS_DEVICE_FLAG_H
#define BILLOW_APPS_DEVICE_FLAG_H

#include "common/arguments.h"
#include "common/fail.h"
#include "headless/canvas.h"

#include <string.h>

#define DEVICE_OPTION                                                                                                  \
    { "device", "API", "what draws: gl (the default), vulkan" }

static inline billow_status device_argument(const billow_arguments *arguments, billow_headless_api *api,
                                            billow_error *error) {
    const char *name = billow_argument(arguments, "device");
    *api = name && !strcmp(name, "vulkan") ? BILLOW_HEADLESS_VULKAN : BILLOW_HEADLESS_GL;
    return name && *api == BILLOW_HEADLESS_GL && strcmp(name, "gl") != 0
               ? REFUSE(error, "--device: must be gl or vulkan, not \"%s\"", name)
               : BILLOW_OK;
}

#endif
