#ifndef BILLOW_APPS_COMMANDS_H
#define BILLOW_APPS_COMMANDS_H

#include "common/arguments.h"

extern const billow_command render_command, view_command, info_command, cut_command, pack_command, bake_command,
    bench_command;

#endif
