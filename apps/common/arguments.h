/* A command's flags and file names, and its help. */
#ifndef BILLOW_APPS_ARGUMENTS_H
#define BILLOW_APPS_ARGUMENTS_H

#include "billow/scene.h"

enum { BILLOW_MAX_OPTIONS = 160 };

typedef struct billow_arguments billow_arguments;

typedef struct billow_command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    const billow_option *options; /* its own, ending with an empty name; "output" is also -o */
    bool takes_scene;             /* and the sky and picture options */
    int max_files;
    billow_status (*run)(const billow_arguments *arguments, billow_error *error);
} billow_command;

struct billow_arguments {
    const char *const *files;
    int file_count;
    int option_count, own_count; /* the command's own come first */
    billow_option options[BILLOW_MAX_OPTIONS];
    char *texts[BILLOW_MAX_OPTIONS];       /* NULL if not given, and empty for a switch */
    char **every_text[BILLOW_MAX_OPTIONS]; /* of which each of `texts` is the last */
};

/* Parses the words, of which the first is the command's name, and runs it or prints its help. */
billow_status billow_run_command(const billow_command *command, int count, const char **words, billow_error *error);

/* NULL if that flag was not given. */
const char *billow_argument(const billow_arguments *arguments, const char *name);

/* Each text of a flag that may be repeated, ending with NULL; or NULL if it was not given. */
char *const *billow_repeated_argument(const billow_arguments *arguments, const char *name);

/* These leave `number` alone if the flag was not given. */
billow_status billow_number_argument(const billow_arguments *arguments, const char *name, double minimum,
                                     double maximum, double *number, billow_error *error);
billow_status billow_whole_argument(const billow_arguments *arguments, const char *name, int64_t minimum,
                                    int64_t maximum, int64_t *number, billow_error *error);

/* The scene file, if one was named, under the flags. May be called again when the file has changed. */
billow_status billow_scene_argument(const billow_arguments *arguments, billow_scene *scene, billow_error *error);

/* Prints JSON or other text and a newline on standard output, and frees it. */
void billow_print_and_free(char *text);

#endif
