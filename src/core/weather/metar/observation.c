/* Walks through a report word by word, and finds where its observation starts and ends. Words that tell nothing of the
 * sky are passed over, since stations add many of their own. */
#include "core/weather/metar/observation.h"

#include "core/scan.h"
#include "core/support.h"
#include "core/weather/metar/groups.h"

#include <math.h>

/* Longer than any group that is read here, so a word that is cut to fit matches none. */
typedef struct word {
    char text[24];
} word;

typedef enum report_part { HEADING, BODY, AFTER_TEMPERATURE } report_part;

typedef struct reader {
    observation seen;
    report_part part;
    bool is_signed; /* by a station and a time: then it is a report, even if all its sensors are out */
    bool has_wind, has_sky;
    word previous;
} reader;

/* ---- Words ---- */

/* False at the end of the text, or at the `=` that closes a report. */
static bool take_word(const char **text, word *next) {
    take_spaces(text);
    *next = (word){{0}};
    size_t length = 0;
    for (; **text && **text != '=' && !take_spaces(text); ++*text) {
        if (length < sizeof next->text - 1) {
            next->text[length++] = upper_case(**text);
        }
    }
    return length > 0;
}

/* In a pattern, 9 is a digit, A a letter, ? either, and * all the rest. Patterns are parted by spaces, and what they
 * spell out is in lower case. */
static bool fits_first(const char *text, const char *pattern) {
    for (; *pattern && *pattern != ' ' && *pattern != '*'; pattern++, text++) {
        bool digit = is_digit(*text) && (*pattern == '9' || *pattern == '?');
        bool letter = *text >= 'A' && *text <= 'Z' && (*pattern == 'A' || *pattern == '?');
        if (!digit && !letter && (*text != upper_case(*pattern) || *pattern == '?')) {
            return false;
        }
    }
    return *pattern == '*' || !*text;
}

static bool fits(const char *text, const char *patterns) {
    while (!fits_first(text, patterns)) {
        patterns = strchr(patterns, ' ');
        if (!patterns) {
            return false;
        }
        patterns++;
    }
    return true;
}

static bool is_us_station(const char *group) {
    return fits(group, "k??? pa?? pf?? pg?? ph?? po?? pp?? ti?? tj??");
}

static bool is_temperature_or_pressure(const char *group) {
    return fits(group, "99/99 99/m99 m99/99 m99/m99 99/ m99/ 99/// m99/// q9999 a9999 q//// a////");
}

static bool ends_observation(const reader *self, const char *group) {
    billow_wind wind = {0};
    bool starts_remarks_or_trend = fits(group, "rmk* tempo becmg nosig inter prob99 fm9999*");
    bool starts_next_report = self->part != HEADING && fits(group, "metar speci 999999z");
    /* Military stations follow their colour state with a trend that has no keyword. */
    bool is_colour_state = self->part == AFTER_TEMPERATURE && fits(group, "black* blu* wht* grn* ylo* amb* red");
    return starts_remarks_or_trend || starts_next_report || is_colour_state ||
           (self->has_wind && billow_metar_wind(group, &wind));
}

/* ---- Groups ---- */

static billow_status add_cloud(observation *seen, reported_layer layer, billow_error *error) {
    const float usual_vertical_visibility = 30;
    if (layer.hides_the_sky && layer.base == MISSING) {
        layer.base = usual_vertical_visibility;
    }
    if (layer.cover == MISSING || layer.base == MISSING) {
        seen->unplaced = layer.growth > seen->unplaced ? layer.growth : seen->unplaced;
    } else if (seen->layer_count == BILLOW_MAX_LAYERS) {
        return REFUSE(error, "the METAR has more than %d cloud layers", BILLOW_MAX_LAYERS);
    } else {
        seen->layers[seen->layer_count++] = layer;
    }
    return BILLOW_OK;
}

/* A CB or TCU that a space has parted from its cloud group. */
static void attach_convection(reader *self, convection growth) {
    observation *seen = &self->seen;
    reported_layer layer;
    if (billow_metar_cloud(self->previous.text, &layer) && layer.cover != MISSING && layer.base != MISSING) {
        seen->layers[seen->layer_count - 1].growth = growth;
    } else if (growth > seen->unplaced) {
        seen->unplaced = growth;
    }
}

/* The groups that stand before the temperature. Clouds are read after it too, where some stations add high ones. */
static void read_air(reader *self, const char *group) {
    observation *seen = &self->seen;
    convection growth;
    if (billow_metar_wind(group, &seen->wind)) {
        self->has_wind = true;
    } else if (fits(group, "cavok")) {
        self->has_sky = true;
        seen->visibility = INFINITY;
    } else if (fits(group, "nsc ncd skc clr")) {
        self->has_sky = true;
    } else if (billow_metar_convection(group, &growth)) {
        attach_convection(self, growth);
    } else if (is_temperature_or_pressure(group)) {
        self->part = self->part == BODY ? AFTER_TEMPERATURE : self->part;
    } else if (!billow_metar_phenomena(group, &seen->phenomena) && seen->visibility == 0) {
        /* The first is the prevailing visibility, and any other the least. */
        billow_metar_visibility(group, self->previous.text, &seen->visibility);
    }
}

static void start_observation(reader *self, const char *station) {
    self->seen = (observation){.from_united_states = is_us_station(station), .wind = billow_weather_defaults().wind};
}

static billow_status read_group(reader *self, const char *group, billow_error *error) {
    reported_layer layer;
    if (fits(group, "nil") && !self->has_wind && !self->has_sky) {
        return REFUSE(error, "the METAR is NIL: the station made no observation");
    }
    if (self->part == HEADING && fits(group, "taf")) {
        return REFUSE(error, "this is a TAF, which is a forecast, and not a METAR");
    }
    if (billow_metar_cloud(group, &layer)) {
        self->has_sky = true;
        return add_cloud(&self->seen, layer, error);
    }
    if (self->part == AFTER_TEMPERATURE) {
        return BILLOW_OK;
    }
    if (billow_metar_resembles_cloud(group) && !fits(group, "A???")) {
        return REFUSE(error, "the METAR's cloud group %s is not of the form BKN025 or FEW030CB", group);
    }
    if (fits(group, "999999z")) {
        /* Whatever came before the station was a heading, however much it looked like weather. */
        start_observation(self, self->previous.text);
        self->is_signed = fits(self->previous.text, "A???");
    } else if (self->part == HEADING && is_us_station(group)) {
        start_observation(self, group);
    } else {
        read_air(self, group);
    }
    return BILLOW_OK;
}

billow_status billow_observation_read(const char *report, observation *seen, billow_error *error) {
    reader self = {.part = HEADING};
    start_observation(&self, "");
    const char *rest = report;
    for (word group; take_word(&rest, &group) && !ends_observation(&self, group.text); self.previous = group) {
        if (read_group(&self, group.text, error)) {
            return BILLOW_BAD_INPUT;
        }
        if (self.part == HEADING && (self.is_signed || self.has_wind || self.has_sky)) {
            self.part = BODY;
        }
    }
    if (self.part == HEADING) {
        return REFUSE(error, "\"%.60s\" is not a METAR, such as EDDS 201250Z 27010KT 9999 SCT035", report);
    }
    if (self.seen.wind.from > 360) {
        return REFUSE(error, "the METAR's wind comes from %g degrees, which is more than 360", self.seen.wind.from);
    }
    *seen = self.seen;
    return BILLOW_OK;
}
