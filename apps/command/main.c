#include "command/commands.h"

#include "billow/files.h"
#include "common/fail.h"

#include <errno.h>
#include <string.h>

enum { EXIT_JOB_FAILED = 1, EXIT_WRONG_INPUT = 2 };

static const billow_command *const commands[] = {&render_command, &view_command, &info_command,  &cut_command,
                                                 &pack_command,   &bake_command, &bench_command, NULL};

static void print_overview(FILE *stream) {
    fprintf(stream, "Billow draws a living sky at close to the cost of a static one.\n\n");
    for (const billow_command *const *command = commands; *command; command++) {
        fprintf(stream, "  billow %-6s %-33s %s\n", (*command)->name, (*command)->usage, (*command)->summary);
    }
    fprintf(stream, "\nTry:  billow render --preset fair --sun 250,6 --look 230,15 -o sky.png\n"
                    "billow COMMAND --help lists the options, and billow --version gives the version.\n");
}

static billow_status dispatch(int count, const char **words, billow_error *error) {
    if (!strcmp(words[0], "--version")) {
        printf("billow %s\n", billow_version());
        return BILLOW_OK;
    }
    bool wants_help = !strcmp(words[0], "--help") || !strcmp(words[0], "-h") || !strcmp(words[0], "help");
    if (wants_help && count == 1) {
        print_overview(stdout);
        return BILLOW_OK;
    }
    const char *help_words[] = {words[1], "--help", NULL};
    if (wants_help) {
        words = help_words;
        count = 2;
    }
    const char *names[sizeof commands / sizeof(const billow_command *)] = {0};
    for (int i = 0; commands[i]; i++) {
        names[i] = commands[i]->name;
        if (!strcmp(words[0], names[i])) {
            return billow_run_command(commands[i], count, words, error);
        }
    }
    return REFUSE(error, "unknown command \"%s\"; the nearest is \"%s\" (see billow --help)", words[0],
                  billow_nearest_word(words[0], names));
}

int main(int count, const char **words) {
    if (count < 2) {
        print_overview(stderr);
        return EXIT_WRONG_INPUT;
    }
    billow_guard_outputs();
    billow_error error = {0};
    billow_status status = dispatch(count - 1, words + 1, &error);
    if (!status && (fflush(stdout) || ferror(stdout))) {
        status = FAIL(&error, BILLOW_FAILED, "cannot write to standard output: %s", strerror(errno));
    }
    if (status) {
        fprintf(stderr, "billow: %s\n", error.message);
    }
    return !status ? 0 : status == BILLOW_BAD_INPUT ? EXIT_WRONG_INPUT : EXIT_JOB_FAILED;
}
