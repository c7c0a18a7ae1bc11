#include "support/check.h"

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
