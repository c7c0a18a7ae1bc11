#include "billow/astronomy.h"
#include "core/support.h"
#include "support/check.h"

#include <time.h>

static double parsed(const char *text) {
    double unix_time = 0;
    billow_error error = {0};
    if (billow_parse_date(text, &unix_time, &error)) {
        fail_msg("%s", error.message);
    }
    return unix_time;
}

TEST(one_moment_reads_the_same_however_it_is_typed) {
    const char *forms[] = {"2026-06-05T09:30:00Z",     "2026-06-05T09:30Z",       "2026-06-05 09:30",
                           "2026-06-05t09:30:00.000z", " 2026-6-5  9:30 UTC\r\n", "2026-06-05T11:30+02:00",
                           "2026-06-05 15:00 +0530",   "2026-06-04T23:30-10",     "2026-06-05 10:30 GMT+1",
                           "20260605T093000Z",         "2026-06-05T09:29:60Z"};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        assert_near(parsed(forms[i]), 1780651800, 0);
    }
    const char *hours[] = {"2026-06-20T14Z", "2026-06-20T14", "20260620T14Z", "2026-06-20T16+02", "2026-06-20 14 UTC"};
    for (int i = 0; i < COUNT_OF(hours); i++) {
        assert_near(parsed(hours[i]), parsed("2026-06-20T14:00:00Z"), 0);
    }
    assert_near(parsed("1970-01-01T00:00:01,25Z"), 1.25, 1e-12);
    assert_near(parsed("1969-12-31T24:00Z"), 0, 0);
}

TEST(every_day_from_1900_to_2200_agrees_with_the_c_library) {
    for (time_t moment = -2208988800; moment < 7258118400; moment += 86400 - 7) {
        char text[32];
        struct tm parts;
        strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&moment, &parts));
        assert_near(parsed(text), moment, 0);
    }
}

TEST(a_wrong_date_is_refused_by_name) {
    const char *cases[][2] = {{NULL, "NULL"},
                              {"", "not a date"},
                              {"2026-06-05", "not a date and time"},
                              {"05/06/2026 09:30", "05/06/2026"},
                              {"2026-06-05 09:30 PM", "not a date"},
                              {"2026-06-05T09:30:00.", "not a date"},
                              {"2026-06-05T09:Z", "not a date"},
                              {"2026-06-05T9.30", "not a date"},
                              {"2026-06-05T09:30+", "not a date"},
                              {"2026-13-05T09:30", "month"},
                              {"2026-02-29T09:30", "day"},
                              {"2100-02-29T09:30", "day"},
                              {"2026-06-00T09:30", "day"},
                              {"2026-06-05T24:01", "time of day"},
                              {"2026-06-05T09:60", "time of day"},
                              {"2026-06-05T09:30+25:00", "offset"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        double unix_time = 7;
        billow_error error;
        assert_int_equal(billow_parse_date(cases[i][0], &unix_time, &error), BILLOW_BAD_INPUT);
        assert_mentions(error.message, "date");
        assert_mentions(error.message, cases[i][1]);
        assert_near(unix_time, 7, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_moment_reads_the_same_however_it_is_typed),
        cmocka_unit_test(every_day_from_1900_to_2200_agrees_with_the_c_library),
        cmocka_unit_test(a_wrong_date_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
