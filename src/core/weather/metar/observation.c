/* Walks through a report word by word, and finds where its observation starts and ends. Stations add many words of
 * their own, which are passed over; but a word that may be a damaged part of the weather is refused. */
#include "core/weather/metar/observation.h"

#include "core/scan.h"
#include "core/support.h"
#include "core/weather/metar/groups.h"
#include "core/weather/metar/words.h"

#include <math.h>

typedef struct report_reader {
    observation seen;
    bool has_group; /* of any kind: then it is a report, even if all its sensors are out */
    bool has_wind, has_sky;
    bool past_temperature;
    bool follows_layer;
} report_reader;

/* ---- Kinds of word ---- */

static bool is_wind(const char *group) {
    return billow_metar_wind(group, &(billow_wind){0});
}

static bool is_cloud(const char *group) {
    return billow_metar_cloud(group, &(reported_layer){0});
}

static bool denies_cloud(const char *group) {
    return billow_metar_fits(group, "cavok nsc ncd skc clr");
}

static bool starts_remarks_or_trend(const char *group) {
    return billow_metar_fits(group, "= rmk* tempo becmg nosig inter prob99 fm9999*");
}

/* Whether it could change the weather that is read, by being there or not. */
static bool matters(const char *group) {
    return is_wind(group) || is_cloud(group) || denies_cloud(group) || starts_remarks_or_trend(group) ||
           billow_metar_visibility(group, &(float){0}) || billow_metar_phenomena(group, &(unsigned){0}) ||
           billow_metar_convection(group, &(convection){0});
}

static bool is_temperature_or_pressure(const char *group) {
    return billow_metar_fits(group, "99/99 99/m99 m99/99 m99/m99 99/ m99/ 99/// m99/// q9999 a9999 q//// a////");
}

static bool is_modifier(const char *group) {
    return billow_metar_fits(group, "metar speci auto cor amd rtd ccA rrA");
}

/* An observation's groups that tell nothing of the sky. */
static bool is_harmless(const report_reader *self, const char *group) {
    const char *unit = group + strspn(group, "/");
    const bool is_missing = (unit > group && (!*unit || billow_metar_fits(unit, "sm km ndv"))) ||
                            billow_metar_fits(group, "m mm xx re// nsw $");
    const bool is_local = billow_metar_fits(group, "999v999 r99/* r99A/* r99AA/* r/* rvr* ws rwy* r99 r99A") ||
                          billow_metar_fits(group, "n ne e se s sw w nw");
    const bool is_min_visibility = self->seen.visibility > 0 && billow_metar_fits(group, "-9999A -9999AA");
    /* Only a cloud could be mistaken here, and none starts like these. */
    const bool is_loose_ending = self->has_sky && billow_metar_fits(group, "9/* 99/* m9/* m99/* -9/* -99/* mm/* xx/* "
                                                                           "///99 ///m99 q9* a9* qnh* qfe*");
    const char *recent = group;
    return is_missing || is_local || is_min_visibility || is_loose_ending || is_modifier(group) ||
           (take(&recent, "RE") && billow_metar_phenomena(recent, &(unsigned){0}));
}

/* Or has another letter in its place. */
static bool has_lost_a_space(const char *group) {
    for (int length = 1; group[length]; length++) {
        metar_word first = {0};
        memcpy(first.text, group, (size_t)length);
        if ((matters(first.text) || is_modifier(first.text)) &&
            (matters(group + length) || matters(group + length + 1))) {
            return true;
        }
    }
    return false;
}

/* Words of plain language are left aside, unless they are a letter away from a group. */
static bool may_be_damaged(const char *group) {
    const char *rest = group;
    while (is_letter(*rest)) {
        rest++;
    }
    return *rest || billow_metar_fits(group, "few* sct* bkn* ovc* vv") || has_lost_a_space(group) ||
           billow_metar_is_slip(group, matters);
}

/* Mends a group that spaces have cut in two or three: BKN 030, 24010 KT, 1 1/2 SM. */
static metar_word joined(metar_word first) {
    metar_word whole = first;
    for (int parts = 1; parts < 3 && !matters(whole.text); parts++) {
        const metar_word next = billow_metar_word(whole.end);
        const bool is_whole_miles = billow_metar_fits(whole.text, "9") && billow_metar_fits(next.text, "9/* 99/*");
        const size_t length = strlen(whole.text);
        if (snprintf(whole.text + length, sizeof whole.text - length, "%s%s", is_whole_miles ? " " : "", next.text) >=
            (int)(sizeof whole.text - length)) {
            return first;
        }
        whole.end = next.end;
    }
    return matters(whole.text) ? whole : first;
}

/* ---- The heading ---- */

/* The United States with its territories (Federal Meteorological Handbook 1), and Canada (MANOBS). */
static bool counts_layers_below(const char *station) {
    return billow_metar_fits(station, "c??? k??? pa?? pf?? pg?? ph?? pm?? po?? pp?? pw?? ti?? tj?? nstu");
}

static bool is_station(const char *group) {
    return billow_metar_fits(group, "A???") && !is_modifier(group);
}

typedef struct report_heading {
    metar_word station;
    const char *end;
    bool is_signed; /* by a station and a time */
    bool says_forecast;
} report_heading;

/* All that comes before the station is a title, however much it looks like weather. With no time to mark the station,
 * it is the first word or the one before the wind. */
static report_heading read_heading(const char *report) {
    report_heading found = {.end = report};
    metar_word previous = {0};
    bool titled_forecast = false;
    bool at_start = true;
    for (metar_word word = billow_metar_word(report); *word.text; word = billow_metar_word(word.end)) {
        const bool after_station = is_station(previous.text);
        if (billow_metar_fits(word.text, "999999z")) {
            return (report_heading){previous, word.end, after_station, titled_forecast};
        }
        if (after_station && billow_metar_fits(word.text, "999999 9999z")) {
            found = (report_heading){previous, word.end, true, titled_forecast};
        } else if (at_start && is_station(word.text) && !matters(word.text)) {
            found = (report_heading){word, word.end, false, false};
        } else if (is_wind(joined(word).text)) {
            return after_station ? (report_heading){previous, previous.end, false, titled_forecast} : found;
        } else if (is_cloud(word.text) && !is_station(word.text)) {
            break;
        }
        if (!is_modifier(word.text)) {
            titled_forecast = billow_metar_fits(previous.text, "taf");
            previous = word;
            at_start = false;
        }
    }
    return found;
}

/* ---- The body ---- */

static bool ends_observation(const report_reader *self, metar_word word) {
    const bool starts_next_report =
        billow_metar_fits(word.text, "metar speci taf 999999z") ||
        (is_station(word.text) && billow_metar_fits(billow_metar_word(word.end).text, "999999z"));
    /* Military stations follow their colour state with a trend that has no keyword, and starts with a wind. */
    const bool is_colour_state =
        self->has_sky && billow_metar_fits(word.text, "black* blu blu+* wht* grn* ylo* amb* red");
    return !*word.text || starts_remarks_or_trend(word.text) || (self->has_group && starts_next_report) ||
           is_colour_state || (self->has_wind && is_wind(word.text));
}

static billow_status add_cloud(report_reader *self, reported_layer layer, billow_error *error) {
    observation *seen = &self->seen;
    self->has_sky = true;
    if (layer.cover == MISSING && layer.base == MISSING) {
        seen->unplaced = layer.growth > seen->unplaced ? layer.growth : seen->unplaced;
    } else if (seen->layer_count == BILLOW_MAX_LAYERS) {
        return REFUSE(error, "the METAR has more than %d cloud layers", BILLOW_MAX_LAYERS);
    } else {
        seen->layers[seen->layer_count++] = layer;
        self->follows_layer = true;
    }
    return BILLOW_OK;
}

/* The groups that are not layers. False for a word that is none of them. */
static bool read_air(report_reader *self, const char *group, bool follows_layer) {
    observation *seen = &self->seen;
    convection growth;
    float visibility;
    if (billow_metar_wind(group, &seen->wind)) {
        self->has_wind = true;
    } else if (denies_cloud(group)) {
        self->has_sky = seen->denies_low_cloud = true;
        seen->visibility = billow_metar_fits(group, "cavok") ? INFINITY : seen->visibility;
    } else if (billow_metar_convection(group, &growth)) {
        /* A space may have parted it from its layer. */
        convection *kept = follows_layer ? &seen->layers[seen->layer_count - 1].growth : &seen->unplaced;
        *kept = growth > *kept ? growth : *kept;
    } else if (billow_metar_visibility(group, &visibility)) {
        /* The first is the prevailing visibility, and any other the least. */
        seen->visibility = seen->visibility > 0 ? seen->visibility : visibility;
    } else if (is_temperature_or_pressure(group)) {
        self->past_temperature = self->has_wind || self->has_sky;
    } else {
        billow_metar_read_fall(group, &seen->fall);
        return billow_metar_phenomena(group, &seen->phenomena);
    }
    return true;
}

/* The length of the start of a text that a message quotes, which never ends inside a character. */
static int quoted_length(const char *start, const char *end) {
    int length = end - start < 60 ? (int)(end - start) : 60;
    while (length > 0 && (start[length] & 0xc0) == 0x80) {
        length--;
    }
    return length;
}

static billow_status refuse_group(metar_word word, billow_error *error) {
    return REFUSE(error,
                  "the METAR's group %.*s cannot be read: a wind is like 24010KT, a visibility 4000 or 1 1/2SM, "
                  "weather -RA, a cloud BKN025 or FEW030CB, and a trend starts with TEMPO or BECMG",
                  quoted_length(word.start, word.end), word.start);
}

static billow_status read_group(report_reader *self, metar_word word, billow_error *error) {
    const char *group = word.text;
    const bool follows_layer = self->follows_layer;
    self->follows_layer = false;
    reported_layer layer;
    if (billow_metar_cloud(group, &layer)) {
        self->has_group = true;
        return add_cloud(self, layer, error);
    }
    if (billow_metar_fits(group, "nil") && !self->has_wind && !self->has_sky) {
        return REFUSE(error, "the METAR is NIL: the station made no observation");
    }
    if (!self->has_group && billow_metar_fits(group, "taf 9999/9999 999999")) {
        return REFUSE(error, "the group %s marks a TAF, which is a forecast, and not a METAR", group);
    }
    if (read_air(self, group, follows_layer) || is_harmless(self, group)) {
        self->has_group = self->has_group || !is_modifier(group);
        return BILLOW_OK;
    }
    return may_be_damaged(group) ? refuse_group(word, error) : BILLOW_OK;
}

/* Some stations add high cloud here. Any other word starts remarks or a trend, however its keyword is spelt. */
static bool may_follow_temperature(const report_reader *self, const char *group) {
    return is_cloud(group) || is_temperature_or_pressure(group) || is_harmless(self, group) ||
           (!self->has_sky && matters(group));
}

static billow_status read_body(report_reader *self, const char *text, billow_error *error) {
    for (;;) {
        const metar_word word = joined(billow_metar_word(text));
        if (ends_observation(self, word)) {
            /* A US station leaves out what it cannot measure, and may go straight on to its remarks. */
            self->has_group = self->has_group || billow_metar_fits(word.text, "rmk");
            return BILLOW_OK;
        }
        if (self->past_temperature && !may_follow_temperature(self, word.text)) {
            const bool is_damaged_cloud = !strchr(word.text, '/') && billow_metar_is_slip(word.text, is_cloud);
            return is_damaged_cloud ? refuse_group(word, error) : BILLOW_OK;
        }
        if (read_group(self, word, error)) {
            return BILLOW_BAD_INPUT;
        }
        text = word.end;
    }
}

billow_status billow_observation_read(const char *report, observation *seen, billow_error *error) {
    const report_heading heading = read_heading(report);
    report_reader self = {.seen = {.counts_layers_below = counts_layers_below(heading.station.text),
                                   .wind = billow_weather_defaults().wind}};
    if (heading.says_forecast) {
        return REFUSE(error, "this is a TAF, which is a forecast, and not a METAR");
    }
    if (read_body(&self, heading.end, error)) {
        return BILLOW_BAD_INPUT;
    }
    if (heading.is_signed && !self.has_group) {
        return REFUSE(error, "the METAR has no observation after its station and time, %.*s",
                      quoted_length(heading.station.start, heading.end), heading.station.start);
    }
    if (!heading.is_signed && !self.has_wind && !self.has_sky) {
        return REFUSE(error, "\"%.*s\" is not a METAR, such as EDDS 201250Z 27010KT 9999 SCT035",
                      quoted_length(report, report + strlen(report)), report);
    }
    if (self.seen.wind.from > 360) {
        return REFUSE(error, "the METAR's wind comes from %g degrees, which is more than 360", self.seen.wind.from);
    }
    *seen = self.seen;
    return BILLOW_OK;
}
