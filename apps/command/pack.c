#include "command/commands.h"

#include "common/cloud_folder.h"
#include "common/fail.h"

static billow_status run(const billow_arguments *arguments, billow_error *error) {
    const char *file = billow_argument(arguments, "output");
    if (!arguments->file_count || !file) {
        return REFUSE(error, "name the folder of pictures, and the file to make: billow pack DIR -o FILE");
    }
    return billow_pack_clouds(arguments->files[0], file, error);
}

static const billow_option options[] = {
    {"output", "FILE", "the sprite set, such as clouds.billow"},
    {"", NULL, ""},
};

const billow_command pack_command = {
    "pack", "DIR -o FILE", "a folder of clouds, into the file that a game loads", options, false, 1, run};
