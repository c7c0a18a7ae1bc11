#include "fuzz.h"

#include "billow/astronomy.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = padded_copy(bytes, size, 1);
    double unix_time;
    billow_error error;
    if (billow_parse_date(text, &unix_time, &error)) {
        EXPECT(strstr(error.message, "date"));
    } else {
        billow_almanac almanac;
        EXPECT(billow_almanac_at(unix_time, 48, 9, &almanac, NULL) == BILLOW_OK);
        EXPECT(within(almanac.sun.elevation, -90, 90) && within(almanac.moon.azimuth, 0, 360));
    }
    free(text);
    return 0;
}
