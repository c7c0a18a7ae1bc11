#include "common/arguments.h"

#include "common/fail.h"

#include <glib.h>
#include <inttypes.h>
#include <popt.h>
#include <string.h>

enum { HELP_COLUMN = 28, HELP_WIDTH = 100 };

static void gather_options(const billow_command *command, billow_arguments *arguments) {
    billow_option *next = arguments->options;
    for (const billow_option *own = command->options; *own->name; own++) {
        *next++ = *own;
    }
    *next++ = (billow_option){"help", NULL, "show this page"};
    arguments->own_count = (int)(next - arguments->options);
    for (int group = BILLOW_SKY_OPTIONS; command->takes_scene && group <= BILLOW_PICTURE_OPTIONS; group++) {
        for (int i = 0; billow_scene_option((billow_option_group)group, i, next); i++) {
            next++;
        }
    }
    arguments->option_count = (int)(next - arguments->options);
}

static char letter_of(const billow_option *option) {
    return (char)(!strcmp(option->name, "output") || !strcmp(option->name, "help") ? option->name[0] : 0);
}

static void print_option(const billow_option *option) {
    const char letter[] = {'-', letter_of(option), ',', ' ', 0};
    int column = printf("  %s--%s %s", letter[1] ? letter : "", option->name, option->argument ? option->argument : "");
    g_auto(GStrv) words = g_strsplit(option->help, " ", 0);
    for (char **word = words; *word; word++) {
        if (column + (int)strlen(*word) >= HELP_WIDTH) {
            column = printf("\n") - 1;
        }
        column += printf("%*s %s", MAX(HELP_COLUMN - column, 0), "", *word);
    }
    printf("\n");
}

static void print_help(const billow_command *command, const billow_arguments *arguments) {
    billow_option first_of_picture;
    billow_scene_option(BILLOW_PICTURE_OPTIONS, 0, &first_of_picture);
    printf("billow %s %s\n    %s\n\n", command->name, command->usage, command->summary);
    for (int i = 0; i < arguments->option_count; i++) {
        if (i == arguments->own_count) {
            printf("\nSky options, which override the scene file:\n");
        } else if (i > arguments->own_count && !strcmp(arguments->options[i].name, first_of_picture.name)) {
            printf("\nPicture options:\n");
        }
        print_option(&arguments->options[i]);
    }
}

static billow_status refuse_flag(const char *typed, int code, const billow_command *command,
                                 const billow_arguments *arguments, billow_error *error) {
    if (code != POPT_ERROR_BADOPT) {
        return REFUSE(error, "%s: %s", typed, poptStrerror(code));
    }
    const char *names[BILLOW_MAX_OPTIONS + 1] = {0};
    for (int i = 0; i < arguments->option_count; i++) {
        names[i] = arguments->options[i].name;
    }
    const char *start = typed + strspn(typed, "-");
    g_autofree char *name = g_strndup(start, strcspn(start, "="));
    return REFUSE(error, "unknown flag %s; the nearest is --%s (see billow %s --help)", typed,
                  billow_nearest_word(name, names), command->name);
}

static void note_text(billow_arguments *arguments, int option, const char *text) {
    g_auto(GStrv) earlier = arguments->every_text[option];
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (char **each = earlier; each && *each; each++) {
        g_strv_builder_add(texts, *each);
    }
    g_strv_builder_add(texts, text);
    char **all = arguments->every_text[option] = g_strv_builder_end(texts);
    arguments->texts[option] = all[g_strv_length(all) - 1];
}

static billow_status parse_and_run(poptContext parser, const billow_command *command, billow_arguments *arguments,
                                   billow_error *error) {
    int code = 0;
    while ((code = poptGetNextOpt(parser)) > 0) {
        g_autofree char *text = poptGetOptArg(parser);
        note_text(arguments, code - 1, text ? text : "");
    }
    if (code != -1) {
        return refuse_flag(poptBadOption(parser, 0), code, command, arguments, error);
    }
    if (billow_argument(arguments, "help")) {
        print_help(command, arguments);
        return BILLOW_OK;
    }
    arguments->files = poptGetArgs(parser);
    while (arguments->files && arguments->files[arguments->file_count]) {
        arguments->file_count++;
    }
    if (arguments->files && arguments->file_count > command->most_files) {
        return command->most_files > 1 ? REFUSE(error, "%s takes at most %d files, not %d", command->name,
                                                command->most_files, arguments->file_count)
                                       : REFUSE(error, "did not expect \"%s\"; the form is: billow %s %s",
                                                arguments->files[command->most_files], command->name, command->usage);
    }
    return command->run(arguments, error);
}

billow_status billow_run_command(const billow_command *command, int count, const char **words, billow_error *error) {
    billow_arguments arguments = {0};
    gather_options(command, &arguments);
    struct poptOption table[BILLOW_MAX_OPTIONS + 1] = {0};
    for (int i = 0; i < arguments.option_count; i++) {
        const billow_option *option = &arguments.options[i];
        table[i] = (struct poptOption){option->name, letter_of(option),
                                       option->argument ? POPT_ARG_STRING : POPT_ARG_NONE, .val = i + 1};
    }
    poptContext parser = poptGetContext(NULL, count, words, table, POPT_CONTEXT_NO_EXEC);
    billow_status status = parse_and_run(parser, command, &arguments, error);
    poptFreeContext(parser);
    for (int i = 0; i < arguments.option_count; i++) {
        g_strfreev(arguments.every_text[i]);
    }
    return status;
}

const char *billow_argument(const billow_arguments *arguments, const char *name) {
    for (int i = 0; i < arguments->option_count; i++) {
        if (!strcmp(arguments->options[i].name, name)) {
            return arguments->texts[i];
        }
    }
    return NULL;
}

char *const *billow_repeated_argument(const billow_arguments *arguments, const char *name) {
    for (int i = 0; i < arguments->option_count; i++) {
        if (!strcmp(arguments->options[i].name, name)) {
            return arguments->every_text[i];
        }
    }
    return NULL;
}

billow_status billow_number_argument(const billow_arguments *arguments, const char *name, double least, double most,
                                     double *number, billow_error *error) {
    const char *text = billow_argument(arguments, name);
    char *end = NULL;
    double value = text ? g_ascii_strtod(text, &end) : *number;
    if (text && (end == text || *end || !((float)value >= (float)least && (float)value <= (float)most))) {
        return REFUSE(error, "--%s: must be a number from %g to %g, not \"%s\"", name, least, most, text);
    }
    *number = value;
    return BILLOW_OK;
}

billow_status billow_whole_argument(const billow_arguments *arguments, const char *name, int64_t least, int64_t most,
                                    int64_t *number, billow_error *error) {
    const char *text = billow_argument(arguments, name);
    gint64 value = *number;
    if (text && !g_ascii_string_to_signed(text, 10, least, most, &value, NULL)) {
        return REFUSE(error, "--%s: must be a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", name, least,
                      most, text);
    }
    *number = value;
    return BILLOW_OK;
}

billow_status billow_scene_argument(const billow_arguments *arguments, billow_scene *scene, billow_error *error) {
    g_autoptr(GArray) flags = g_array_new(FALSE, FALSE, sizeof(billow_flag));
    for (int i = arguments->own_count; i < arguments->option_count; i++) {
        for (char **text = arguments->every_text[i]; text && *text; text++) {
            const billow_flag flag = {arguments->options[i].name, *text};
            g_array_append_val(flags, flag);
        }
    }
    return billow_scene_load(arguments->file_count ? arguments->files[0] : NULL,
                             (const billow_flag *)(void *)flags->data, (int)flags->len, scene, error);
}

void billow_print_and_free(char *text) {
    puts(text);
    g_free(text);
}
