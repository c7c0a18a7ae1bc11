#include "command/commands.h"

#include "viewer/window.h"

static const billow_option options[] = {{"", NULL, ""}};

const billow_command view_command = {"view",    "[SCENE.json] [options]", "walk under the sky", options, true, 1,
                                     viewer_run};
