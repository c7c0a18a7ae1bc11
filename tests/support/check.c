#include "support/check.h"

#include <stdlib.h>
#include <string.h>

void check_between(double value, double low, double high, const char *expression, const char *file, int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, not between %.9g and %.9g\n", expression, value, low, high);
        _fail(file, line);
    }
}

void check_mentions(const char *text, const char *word, const char *file, int line) {
    if (!strstr(text, word)) {
        print_error("\"%s\" does not mention \"%s\"\n", text, word);
        _fail(file, line);
    }
}

long number_from_environment(const char *name, long usual) {
    const char *text = getenv(name);
    const long number = text ? strtol(text, NULL, 10) : usual;
    if (number < 1) {
        fail_msg("%s must be a number above 0", name);
    }
    return number;
}
