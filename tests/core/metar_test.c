/* The reports are made up, in the forms that stations use. */
#include "weather_samples.h"

#define KNOT (1852.0 / 3600)
#define MILE 1609.344
#define CLEAR_DAY 60000

static billow_weather decoded(const char *report) {
    billow_weather weather;
    billow_error error = {0};
    if (billow_weather_from_metar(report, &weather, &error)) {
        fail_msg("%s: %s", report, error.message);
    }
    return weather;
}

static billow_weather with_groups(const char *groups) {
    char report[200];
    snprintf(report, sizeof report, "METAR EDDS 201250Z %s", groups);
    return decoded(report);
}

/* `expected` gives each layer's type, oktas, and base in feet, and then `?` if it is assumed. */
static void assert_layers(billow_weather weather, const char *expected) {
    char text[400] = "";
    for (int i = 0, length = 0; i < weather.layer_count; i++) {
        const billow_layer *layer = &weather.layers[i];
        length += snprintf(text + length, sizeof text - length, "%s%s %g %.0f%s", i ? ", " : "",
                           billow_cloud_type_name((int)layer->type), layer->cover * 8, layer->base / 0.3048,
                           layer->assumed ? "?" : "");
    }
    assert_string_equal(text, expected);
}

TEST(wind_is_read_in_every_unit) {
    const struct {
        const char *groups;
        double from, speed;
    } cases[] = {{"12010KT", 120, 10 * KNOT},
                 {"36007MPS", 360, 7},
                 {"09036KMH 060V120", 90, 10},
                 {"20025G40KT", 200, 25 * KNOT},
                 {"080105G130KT", 80, 105 * KNOT},
                 {"140P49MPS", 140, 49},
                 {"VRB03KT", 270, 3 * KNOT},
                 {"00000KT", 0, 0},
                 {"/////KT", 270, 8},
                 {"///05MPS", 270, 5},
                 {"CAVOK BECMG 10020KT", 270, 8}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        billow_wind wind = with_groups(cases[i].groups).wind;
        assert_near(wind.from, cases[i].from, 0);
        assert_near(wind.speed, cases[i].speed, 1e-5);
    }
}

TEST(visibility_is_read_and_its_lower_bounds_mean_a_clear_day) {
    const struct {
        const char *groups;
        double metres;
    } cases[] = {{"0800 R25/1100U", 800},
                 {"7000 2000SW", 7000},
                 {"4000NE", 4000},
                 {"0000", 25},
                 {"3SM", 3 * MILE},
                 {"1 1/2SM", 1.5 * MILE},
                 {"11/4SM", 1.25 * MILE},
                 {"M1/4SM", MILE / 4},
                 {"15/16SM", 15 * MILE / 16},
                 {"40SM", 40 * MILE},
                 {"25KM", 25000},
                 {"9999", CLEAR_DAY},
                 {"9999NDV", CLEAR_DAY},
                 {"10SM", CLEAR_DAY},
                 {"P6SM", CLEAR_DAY},
                 {"CAVOK", CLEAR_DAY},
                 {"////", CLEAR_DAY},
                 {"//// FG", 500},
                 {"//// BCFG", CLEAR_DAY},
                 {"1 3/16SM", 19 * MILE / 16},
                 {"NSC 10/05 Q1020 0300", CLEAR_DAY}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_near(with_groups(cases[i].groups).visibility, cases[i].metres, 0.01);
    }
}

TEST(types_follow_amount_height_and_weather) {
    assert_layers(with_groups("FEW004 SCT030 BKN045 SCT120 BKN250"),
                  "stratus 1.5 400, cumulus 3.5 3000, stratocumulus 6 4500, altocumulus 3.5 12000, cirrus 6 25000");
    assert_layers(with_groups("OVC012"), "stratus 8 1200");
    assert_layers(with_groups("OVC035///"), "stratocumulus 8 3500");
    assert_layers(with_groups("-RA SCT015 OVC035"), "stratocumulus 3.5 1500, stratus 8 3500");
    assert_layers(with_groups("SN VV012"), "stratus 8 1200");
    assert_layers(with_groups("FG VV///"), "stratus 8 98?");
    assert_layers(with_groups("NSC"), "");
    assert_layers(with_groups("//////"), "");
    assert_layers(with_groups("AUTO RMK AO2 PWINO $"), "");
}

TEST(what_a_report_implies_is_an_assumed_layer) {
    const char *const cases[][2] = {
        {"-RA BKN///", "stratocumulus 6 1640?"},
        {"OVC///", "stratocumulus 8 3609?"},
        {"///050/// BKN///", "cumulus 3.5 5000?, stratocumulus 6 6969?"},
        {"FEW010 SCT/// OVC020", "cumulus 1.5 1000, cumulus 3.5 1500?, stratocumulus 8 2000"},
        {"-SN ///008", "stratus 6 800?"},
        {"0400 SN FZFG", "stratus 8 98?"},
        {"0200 // //////", "stratus 8 98?"},
        {"-RADZ /////////", "stratus 8 1640?"},
        {"-RA CLR", "altocumulus 6 13123?"},
        {"-SN FEW250", "altocumulus 6 13123?, cirrus 1.5 25000"},
        {"+TSRA", "cumulonimbus 6 3281?"},
        {"VCTS", "cumulonimbus 2 3281?"},
        {"TSSN VV002", "stratus 8 200, cumulonimbus 6 3281?"},
        {"SHRA", "congestus 6 3937?"},
        {"VCSH NSC", "congestus 2 3937?"},
        {"//////CB", "cumulonimbus 2 3281?"},
        /* These imply nothing that the report does not state. */
        {"-RA FEW020", "stratocumulus 1.5 2000"},
        {"0600 FG NSC", ""},
        {"0600 DU", ""},
        {"9999 BCFG VCFG BLSN IC", ""},
        {"9999 20/10 Q1010 RERA", ""}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_layers(with_groups(cases[i][0]), cases[i][1]);
    }
}

TEST(stations_in_canada_and_the_us_count_the_layers_below) {
    const char *const stations[] = {"CYYZ", "KDEN", "EDDS"};
    for (int i = 0; i < COUNT_OF(stations); i++) {
        char report[100];
        snprintf(report, sizeof report, "%s 201300Z 24010KT 15SM SCT040 SCT120 BKN180", stations[i]);
        forecast *sky = forecast_of(decoded(report), NULL, 0);
        const conditions now = conditions_at(sky, 0);
        double clear = 1;
        for (int layer = 0; layer < now.layer_count; layer++) {
            clear *= 1 - now.layers[layer].amounts[0];
        }
        assert_near(1 - clear, i < 2 ? 0.75 : 0.92, 0.002);
        billow_forecast_destroy(sky);
    }
}

TEST(towers_are_always_drawn) {
    assert_layers(with_groups("SCT015 FEW020TCU"), "cumulus 3.5 1500, congestus 1.5 2000");
    assert_layers(with_groups("FEW040 FEW040CB"), "cumulus 1.5 4000, cumulonimbus 1.5 4000");
    assert_layers(with_groups("FEW020 SCT050 CB"), "cumulus 1.5 2000, cumulonimbus 3.5 5000");
    assert_layers(with_groups("SCT025 BKN040 //////TCU"), "congestus 3.5 2500, stratocumulus 6 4000");
    assert_layers(with_groups("FEW250 FEW///CB"), "cumulonimbus 1.5 3281?, cirrus 1.5 25000");
    assert_layers(with_groups("VCTS FEW003 SCT030"), "stratus 1.5 300, cumulonimbus 3.5 3000");
    assert_layers(with_groups("-SHRA SCT030"), "congestus 3.5 3000");
    assert_layers(with_groups("TSRA FEW010 BKN030CB"), "cumulus 1.5 1000, cumulonimbus 6 3000");
    assert_layers(with_groups("SCT030 20/15 Q1010 RETS"), "cumulus 3.5 3000");
}

TEST(trends_remarks_and_later_reports_are_not_the_observation) {
    const char *endings[] = {"TEMPO",  "BECMG", "NOSIG",  "RMK",        "INTER 1200/1400", "FM1400",
                             "PROB30", "BLU+",  "YLO1",   "=",          "\nEDDF 201250Z",  "05020KT",
                             "TEMP0",  "BCMG",  "TEM PO", "\nTAF EDDS", "\nSAEZ 201250Z"};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        char groups[100];
        snprintf(groups, sizeof groups, "12010KT 9999 SCT030 20/10 Q1015 %s 2000 TSRA BKN008CB", endings[i]);
        assert_layers(with_groups(groups), "cumulus 3.5 3000");
        assert_near(with_groups(groups).visibility, CLEAR_DAY, 0);
    }
}

TEST(a_report_reads_the_same_however_it_was_pasted) {
    const char *forms[] = {
        "KDEN 201253Z 12010KT 4SM SCT030",
        "metar cor kden 201253z auto 12010kt 4sm sct030=",
        "\xef\xbb\xbf SPECI KDEN 201253Z\r\n\t12010KT\xc2\xa0 4SM\r\n SCT030 =\r\n",
        "2026/06/20 12:53\nKDEN 201253Z 12010KT 4SM SCT030",
        "20 Jun 2026 1253 UTC\nKDEN 201253Z 12010KT 4SM SCT030",
        "2026-06-20\nKDEN 12010KT 4SM SCT030",
        "20 June 2026 KDEN AUTO 12010KT 4SM SCT030",
        "KDEN 201253 12010KT 4SM SCT030",
        "SAUS70 KWBC 201300\nMETAR\nKDEN 201253Z 12010KT 4SM SCT030",
        "METAR/TAF for: KDEN (Denver, CO)\nText: KDEN 201253Z 12010KT 4SM SCT030 20/10\nTemperature: 20",
        "<p class=\"raw\"><b>KDEN</b>&nbsp;201253Z&#160;12010KT<br/>4SM SCT030</p>",
        "{\"rawOb\":\"KDEN 201253Z 12010KT 4SM SCT030\"}",
        "“KDEN 201253Z 12010KT, 4SM, SCT030.”",
        "KDEN\u2009201253Z\u202f12010KT\u200b 4SM\u3000SCT\u00ad030\u200e",
        "KDEN 201253Z 12010 KT 4 SM SCT 030",
        "KDEN 12010KT 4SM SCT030 RMK NEXT 201300Z"};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        billow_weather weather = decoded(forms[i]);
        assert_layers(weather, "cumulus 3.5 3000");
        assert_near(weather.visibility, 4 * MILE, 0.01);
        assert_near(weather.wind.from, 120, 0);
        assert_true(weather.cumulative_cover);
    }
}

TEST(a_station_is_never_mistaken_for_weather) {
    const char *stations[] = {"FMMI", "VVTS", "VVCB", "TSRA", "SKCL", "PTRO", "PANC", "CYYZ", "PHNL", "TJSJ", "K2J3"};
    const int first_cumulative = 6;
    for (int i = 0; i < COUNT_OF(stations); i++) {
        char report[100];
        snprintf(report, sizeof report, "%s 201250Z 12010KT SCT030", stations[i]);
        assert_layers(decoded(report), "cumulus 3.5 3000");
        assert_int_equal(decoded(report).cumulative_cover, i >= first_cumulative);
    }
}

static void assert_refused(const char *report, const char *cause) {
    billow_weather weather = {.visibility = 5};
    billow_error error;
    assert_int_equal(billow_weather_from_metar(report, &weather, &error), BILLOW_BAD_INPUT);
    assert_mentions(error.message, "METAR");
    assert_mentions(error.message, cause);
    assert_near(weather.visibility, 5, 0);
}

TEST(what_is_no_observation_is_refused_by_name) {
    assert_refused(NULL, "NULL");
    assert_refused("", "not a METAR");
    assert_refused("hello 1234", "hello");
    assert_refused("METAR EDDS 201250Z NIL=", "NIL");
    assert_refused("TAF EDDS 201100Z 2012/2112 12010KT SCT030", "TAF");
    assert_refused("TAF AMD EDDS 201100Z 12010KT SCT030", "TAF");
    assert_refused("EDDS 201100Z 2012/2112 12010KT SCT030", "2012/2112 marks a TAF");
    assert_refused("EDDS 2012/2112 12010KT SCT030", "TAF");
    assert_refused("EDDS 201100Z 201221 12010KT SCT030", "TAF");
    assert_refused("EDDS 201250Z", "no observation after its station and time, EDDS 201250Z");
    assert_refused("METAR EDDS 201250Z AUTO=", "no observation");
    const char *const damaged[] = {"BKN30", "0VC030", "ovco3o", "OVC",   "1/0SM",  "1.5SM",      "1,500",
                                   "RAIN",  "-RS",    "TEMP0",  "CAVOC", "REW030", "9999FEW030", "ВKN030"};
    for (int i = 0; i < COUNT_OF(damaged); i++) {
        char report[100];
        snprintf(report, sizeof report, "EDDS 201250Z 12010KT %s SCT090", damaged[i]);
        assert_refused(report, damaged[i]);
    }
    assert_refused("2401OKT 9999 FEW030", "2401OKT");
    assert_refused("24010KT FEW030 20/10 Q1010 FEW2O0", "FEW2O0");
    assert_refused("EDDS 201250Z 45010KT", "450");
    assert_refused("EDDS 201250Z 120900KT", "wind speed");
    assert_refused("EDDS 201250Z FEW999", "base");
    assert_refused("FEW001 FEW002 FEW003 FEW004 FEW005 FEW006 FEW007 FEW008 FEW009", "8 cloud layers");
    static char endless[BILLOW_MAX_METAR_BYTES + 2] = "CAVOK";
    memset(endless + 5, ' ', sizeof endless - 6);
    assert_refused(endless, "4096");
}

static bool is_same_weather(const billow_weather *a, const billow_weather *b) {
    bool same = a->wind.from == b->wind.from && a->wind.speed == b->wind.speed && a->visibility == b->visibility &&
                a->layer_count == b->layer_count;
    for (int i = 0; same && i < a->layer_count; i++) {
        same = a->layers[i].type == b->layers[i].type && a->layers[i].cover == b->layers[i].cover &&
               a->layers[i].base == b->layers[i].base;
    }
    return same;
}

TEST(typography_and_odd_but_harmless_groups_change_nothing) {
    const char *const pairs[][2] = {
        {"1½SM OVC005", "1 1/2SM OVC005"},
        {"1 ½ SM OVC005", "1 1/2SM OVC005"},
        {"¾SM \u2212RA OVC035", "3/4SM -RA OVC035"},
        {"1 1\u20444SM \u2013 RA OVC035", "1 1/4SM -RA OVC035"},
        {"9999 BC FG", "9999 BCFG"},
        {"CCA RTD 24010KT 210V270 4200 -1004SE R34L/////N R/////// // SCT012 WS ALL RWY", "24010KT 4200 SCT012"},
        {"24010KT ////SM M FEW020CB NE DSNT BKN090 5/M1 QNH1013", "24010KT FEW020CB BKN090"},
        {"24010KT 9999 FEW020 BLU+ 9000 BKN005", "24010KT FEW020"},
        {"24010KT 9999 FEW020 24/17 Q1021 A3015 RERA FEW200 W///// CB/TS SE", "24010KT FEW020 FEW200"},
        {"24010KT 12/08 4000 -RA OVC035", "24010KT 4000 -RA OVC035"}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        const billow_weather odd = with_groups(pairs[i][0]);
        const billow_weather clean = with_groups(pairs[i][1]);
        if (!is_same_weather(&odd, &clean)) {
            fail_msg("%s is not read as %s", pairs[i][0], pairs[i][1]);
        }
    }
}

static void assert_read_as_or_refused(const char *typed, const billow_weather *meant) {
    billow_weather read;
    if (!billow_weather_from_metar(typed, &read, NULL) && !is_same_weather(&read, meant)) {
        fail_msg("%s is misread", typed);
    }
}

/* No slip here can make another valid report, as a digit for a digit would. */
TEST(no_stray_space_lost_space_or_wrong_key_is_passed_over) {
    const char *const reports[] = {"EDDS 201250Z 24010G25KT 4000 -SHRA FEW012 BKN030CB 12/08 Q1010 TEMPO 0800 OVC004",
                                   "KDEN 201253Z AUTO 12010KT 3/4SM SN OVC035 RMK AO2 FEW004",
                                   "VRB03MPS CAVOK BECMG BKN010"};
    for (int i = 0; i < COUNT_OF(reports); i++) {
        const char *clean = reports[i];
        const billow_weather meant = decoded(clean);
        for (int place = 0; clean[place]; place++) {
            char typed[200];
            snprintf(typed, sizeof typed, "%.*s%s%s", place, clean, clean[place] == ' ' ? "" : " ",
                     clean + place + (clean[place] == ' '));
            assert_read_as_or_refused(typed, &meant);
            for (const char *key = clean[place] == 'O' ? "0XJ#" : "OXJ#"; *key; key++) {
                snprintf(typed, sizeof typed, "%.*s%c%s", place, clean, *key, clean + place + 1);
                assert_read_as_or_refused(typed, &meant);
            }
        }
    }
}

/* Writes a report of random wind, visibility and layers, and gives the weather that it states. */
static billow_weather random_report(uint32_t *random, char report[300]) {
    static const char *const amounts[] = {"FEW", "SCT", "BKN", "OVC"};
    static const float oktas[] = {1.5f, 3.5f, 6, 8};
    billow_weather stated = billow_weather_defaults();
    stated.wind.from = (float)(10 * random_below(random, 37));
    stated.wind.speed = (float)random_below(random, 60);
    stated.visibility = (float)(50 + 50 * random_below(random, 190));
    int length = snprintf(report, 300, "LFPG 010000Z %03.0f%02.0fMPS %04.0f", stated.wind.from, stated.wind.speed,
                          stated.visibility);
    for (int layers = random_below(random, BILLOW_MAX_LAYERS + 1), base = 0; layers > 0; layers--) {
        int amount = random_below(random, 4);
        bool thundery = random_below(random, 5) == 0;
        base += 1 + random_below(random, 40);
        length += snprintf(report + length, 300 - length, " %s%03d%s", amounts[amount], base, thundery ? "CB" : "");
        stated = with_layer(stated, thundery ? BILLOW_CUMULONIMBUS : BILLOW_CUMULUS, oktas[amount] / 8, base * 30.48f);
    }
    snprintf(report + length, 300 - length, "%s M01/M03 Q0998 TEMPO 0300 +TSSN OVC002CB",
             stated.layer_count ? "" : " NSC");
    return stated;
}

TEST(random_reports_give_back_what_they_state) {
    uint32_t random = 1;
    for (int round = 0; round < 2000; round++) {
        char report[300];
        billow_weather stated = random_report(&random, report);
        billow_weather read = decoded(report);
        assert_memory_equal(&read.wind, &stated.wind, sizeof read.wind);
        assert_near(read.visibility, stated.visibility, 0);
        assert_int_equal(read.layer_count, stated.layer_count);
        for (int i = 0; i < read.layer_count; i++) {
            assert_near(read.layers[i].cover, stated.layers[i].cover, 0);
            assert_near(read.layers[i].base, stated.layers[i].base, 0.01);
            assert_int_equal(read.layers[i].type == BILLOW_CUMULONIMBUS, stated.layers[i].type == BILLOW_CUMULONIMBUS);
        }
    }
}

TEST(garbled_reports_give_valid_weather_or_a_clear_refusal) {
    static const char noise[] = "0123456789/ MPSKTVCBG=+-\n\xff";
    uint32_t random = 2;
    int refusals = 0;
    for (int round = 0; round < 10000; round++) {
        char report[300];
        random_report(&random, report);
        for (int slips = 0; slips < 3; slips++) {
            int place = random_below(&random, (int)strlen(report));
            report[place] = noise[random_below(&random, COUNT_OF(noise))];
        }
        billow_weather weather;
        billow_error error;
        if (billow_weather_from_metar(report, &weather, &error)) {
            assert_mentions(error.message, "METAR");
            refusals++;
        } else {
            assert_ok(billow_weather_check(&weather, NULL));
        }
    }
    assert_between(refusals, 1000, 9000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wind_is_read_in_every_unit),
        cmocka_unit_test(visibility_is_read_and_its_lower_bounds_mean_a_clear_day),
        cmocka_unit_test(types_follow_amount_height_and_weather),
        cmocka_unit_test(what_a_report_implies_is_an_assumed_layer),
        cmocka_unit_test(stations_in_canada_and_the_us_count_the_layers_below),
        cmocka_unit_test(towers_are_always_drawn),
        cmocka_unit_test(trends_remarks_and_later_reports_are_not_the_observation),
        cmocka_unit_test(a_report_reads_the_same_however_it_was_pasted),
        cmocka_unit_test(a_station_is_never_mistaken_for_weather),
        cmocka_unit_test(what_is_no_observation_is_refused_by_name),
        cmocka_unit_test(typography_and_odd_but_harmless_groups_change_nothing),
        cmocka_unit_test(no_stray_space_lost_space_or_wrong_key_is_passed_over),
        cmocka_unit_test(random_reports_give_back_what_they_state),
        cmocka_unit_test(garbled_reports_give_valid_weather_or_a_clear_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
