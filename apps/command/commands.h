#ifndef BILLOW_APPS_COMMANDS_H
#define BILLOW_APPS_COMMANDS_H

#include "common/arguments.h"

extern const billow_command render_command, view_command, info_command, cut_command, bake_command, bench_command;

/* Writes a set into its folder with a preview sheet, and says so. */
billow_status write_sprite_folder(const char *folder, const billow_sprites *sprites, const billow_image *pictures,
                                  int picture_count, billow_error *error);

#endif
