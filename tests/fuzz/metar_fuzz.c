#include "fuzz.h"

#include "billow/weather.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *report = padded_copy(bytes, size, 1);
    billow_weather weather;
    billow_error error;
    if (billow_weather_from_metar(report, &weather, &error)) {
        EXPECT(strstr(error.message, "METAR"));
    } else {
        EXPECT(billow_weather_check(&weather, NULL) == BILLOW_OK);
    }
    free(report);
    return 0;
}
