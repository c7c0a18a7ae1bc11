#include "common/arguments.h"

#include "common/fail.h"

#include <assert.h>
#include <glib.h>
#include <inttypes.h>
#include <popt.h>
#include <string.h>

/* The options as popt takes them: the command's own, which end by including a table for each group of a scene's. */
typedef struct option_tables {
    struct poptOption own[BILLOW_MAX_OPTIONS + 1];
    struct poptOption groups[BILLOW_PICTURE_OPTIONS + 1][BILLOW_MAX_OPTIONS + 1];
} option_tables;

static struct poptOption add_option(billow_arguments *arguments, billow_option added) {
    assert(arguments->option_count < BILLOW_MAX_OPTIONS);
    billow_option *option = &arguments->options[arguments->option_count++];
    *option = added;
    const bool has_letter = !strcmp(option->name, "output") || !strcmp(option->name, "help");
    return (struct poptOption){.longName = option->name,
                               .shortName = (char)(has_letter ? option->name[0] : 0),
                               .argInfo = option->argument ? POPT_ARG_STRING : POPT_ARG_NONE,
                               .val = arguments->option_count,
                               .descrip = option->help,
                               .argDescrip = option->argument};
}

static void gather_options(const billow_command *command, billow_arguments *arguments, option_tables *tables) {
    static const char *const titles[] = {[BILLOW_SKY_OPTIONS] = "Sky options, which override the scene file:",
                                         [BILLOW_PICTURE_OPTIONS] = "Picture options:"};
    struct poptOption *next = tables->own;
    for (const billow_option *own = command->options; *own->name; own++) {
        *next++ = add_option(arguments, *own);
    }
    *next++ = add_option(arguments, (billow_option){"help", NULL, "show this page"});
    arguments->own_count = arguments->option_count;
    for (int group = BILLOW_SKY_OPTIONS; command->takes_scene && group <= BILLOW_PICTURE_OPTIONS; group++) {
        billow_option option;
        for (int i = 0; billow_scene_option((billow_option_group)group, i, &option); i++) {
            tables->groups[group][i] = add_option(arguments, option);
        }
        *next++ = (struct poptOption){
            .argInfo = POPT_ARG_INCLUDE_TABLE, .arg = tables->groups[group], .descrip = titles[group]};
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
        g_autofree char *usage = g_strdup_printf("billow %s %s\n%s\n", command->name, command->usage, command->summary);
        poptSetOtherOptionHelp(parser, usage);
        poptPrintHelp(parser, stdout, 0);
        return BILLOW_OK;
    }
    arguments->files = poptGetArgs(parser);
    while (arguments->files && arguments->files[arguments->file_count]) {
        arguments->file_count++;
    }
    if (arguments->files && arguments->file_count > command->max_files) {
        return command->max_files > 1 ? REFUSE(error, "%s takes at most %d files, not %d", command->name,
                                               command->max_files, arguments->file_count)
                                      : REFUSE(error, "did not expect \"%s\"; the form is: billow %s %s",
                                               arguments->files[command->max_files], command->name, command->usage);
    }
    return command->run(arguments, error);
}

billow_status billow_run_command(const billow_command *command, int count, const char **words, billow_error *error) {
    billow_arguments arguments = {0};
    option_tables tables = {0};
    gather_options(command, &arguments, &tables);
    poptContext parser =
        poptGetContext(NULL, count - 1, words + 1, tables.own, POPT_CONTEXT_NO_EXEC | POPT_CONTEXT_KEEP_FIRST);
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

billow_status billow_number_argument(const billow_arguments *arguments, const char *name, double minimum,
                                     double maximum, double *number, billow_error *error) {
    const char *text = billow_argument(arguments, name);
    char *end = NULL;
    double value = text ? g_ascii_strtod(text, &end) : *number;
    if (text && (end == text || *end || !((float)value >= (float)minimum && (float)value <= (float)maximum))) {
        return REFUSE(error, "--%s: must be a number from %g to %g, not \"%s\"", name, minimum, maximum, text);
    }
    *number = value;
    return BILLOW_OK;
}

billow_status billow_whole_argument(const billow_arguments *arguments, const char *name, int64_t minimum,
                                    int64_t maximum, int64_t *number, billow_error *error) {
    const char *text = billow_argument(arguments, name);
    gint64 value = *number;
    if (text && !g_ascii_string_to_signed(text, 10, minimum, maximum, &value, NULL)) {
        return REFUSE(error, "--%s: must be a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", name, minimum,
                      maximum, text);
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
