#include "core/weather/metar/groups.h"

#include "core/scan.h"
#include "core/support.h"

#include <math.h>

#define FOOT 0.3048
#define MILE 1609.344

typedef struct coded_value {
    const char *code;
    double value;
} coded_value;

static bool take_code(const char **text, const coded_value *table, int count, double *value) {
    for (int i = 0; i < count; i++) {
        if (take(text, table[i].code)) {
            *value = table[i].value;
            return true;
        }
    }
    return false;
}

/* ---- Wind: 27010KT, VRB02MPS, 090105G130KMH, 180P99KT, /////KT ---- */

static bool take_speed(const char **text, int *speed) {
    take(text, "P"); /* "more than" */
    return take_number(text, 2, 3, speed) || take(text, "///") || take(text, "//");
}

bool billow_metar_wind(const char *group, billow_wind *wind) {
    static const coded_value units[] = {
        {"KTS", 1852.0 / 3600}, {"KT", 1852.0 / 3600}, {"MPS", 1}, {"KMH", 1000.0 / 3600}};
    int from = -1;
    int speed = -1;
    int gust; /* clouds move with the mean wind */
    double unit;
    if (!(take_number(&group, 3, 3, &from) || take(&group, "VRB") || take(&group, "///")) ||
        !take_speed(&group, &speed) || (take(&group, "G") && !take_speed(&group, &gust)) ||
        !take_code(&group, units, COUNT_OF(units), &unit) || *group) {
        return false;
    }
    wind->from = from < 0 ? wind->from : (float)from;
    wind->speed = speed < 0 ? wind->speed : (float)(speed * unit);
    return true;
}

/* ---- Visibility: 0800, 4000NE, 9999NDV, 25KM, 3SM, M1/4SM, 1 1/2SM, P6SM ---- */

static bool read_metres(const char *group, double *metres) {
    int number;
    if (!take_number(&group, 4, 4, &number)) {
        return false;
    }
    *metres = number == 9999 ? INFINITY : (double)number;
    if (!take(&group, "NDV") && !take(&group, "M")) {
        (void)(take(&group, "N") || take(&group, "S"));
        (void)(take(&group, "E") || take(&group, "W"));
    }
    return !*group;
}

static bool read_distance(const char *group, double *metres) {
    static const coded_value units[] = {{"SM", MILE}, {"KM", 1000}};
    int whole = 0;
    if (is_digit(group[0]) && group[1] == ' ') {
        whole = group[0] - '0';
        group += 2;
    }
    bool is_more = take(&group, "P");
    take(&group, "M"); /* "less than" */
    int number;
    int divisor = 1;
    double unit;
    if (!take_number(&group, 1, 3, &number) || (take(&group, "/") && !take_number(&group, 1, 2, &divisor)) ||
        divisor == 0 || !take_code(&group, units, COUNT_OF(units), &unit) || *group) {
        return false;
    }
    if (divisor > 1 && number > divisor && number > 10) { /* 11/2SM has lost its space */
        whole = number / 10;
        number %= 10;
    }
    bool tops_the_scale = number == 10 && divisor == 1;
    *metres = is_more || tops_the_scale ? INFINITY : (whole + (double)number / divisor) * unit;
    return true;
}

bool billow_metar_visibility(const char *group, float *metres) {
    const double middle_of_lowest_step = 25; /* 0000 means under 50 metres */
    double distance;
    if (!read_metres(group, &distance) && !read_distance(group, &distance)) {
        return false;
    }
    *metres = (float)fmax(distance, middle_of_lowest_step);
    return true;
}

/* ---- Present weather: -RA, +TSRAGR, VCSH, BCFG ---- */

bool billow_metar_phenomena(const char *group, unsigned *phenomena) {
    /* Shallow, in patches, drifting or blowing: such weather lies on the ground, and tells nothing of the sky. */
    enum { LOW_LYING = 1 << 8, FREEZING = 1 << 9, UNDRAWN = 1 << 10 };
    static const coded_value codes[] = {
        {"RA", PRECIPITATION},
        {"DZ", PRECIPITATION},
        {"SN", PRECIPITATION},
        {"SG", PRECIPITATION},
        {"PL", PRECIPITATION},
        {"PE", PRECIPITATION},
        {"UP", PRECIPITATION},
        {"SH", SHOWERS},
        {"GR", SHOWERS},
        {"GS", SHOWERS},
        {"TS", THUNDER},
        {"FC", THUNDER},
        {"FG", FOG},
        {"BR", OBSCURATION | MISTY},
        {"HZ", OBSCURATION | HAZY},
        {"FU", OBSCURATION | SMOKY},
        {"DU", OBSCURATION | DUSTY},
        {"SA", OBSCURATION | SANDY},
        {"DS", OBSCURATION | DUSTY},
        {"SS", OBSCURATION | SANDY},
        {"VA", OBSCURATION | SMOKY},
        {"MI", LOW_LYING},
        {"BC", LOW_LYING},
        {"PR", LOW_LYING},
        {"DR", LOW_LYING},
        {"BL", LOW_LYING},
        {"FZ", FREEZING},
        {"IC", UNDRAWN},
        {"SQ", UNDRAWN},
        {"PO", UNDRAWN},
        {"PY", UNDRAWN},
    };
    (void)(take(&group, "+") || take(&group, "-"));
    const bool is_nearby = take(&group, "VC");
    unsigned found = 0;
    for (double bits; take_code(&group, codes, COUNT_OF(codes), &bits);) {
        found |= (unsigned)bits;
    }
    if (*group || !(found & ~(unsigned)(LOW_LYING | FREEZING))) {
        return false;
    }
    if (is_nearby) {
        *phenomena |= found & (SHOWERS | THUNDER);
    } else if (!(found & LOW_LYING)) {
        *phenomena |= found | (found & (PRECIPITATION | SHOWERS) ? FALLING_HERE : 0);
    } else {
        *phenomena |= found & (DUSTY | SANDY);
    }
    return true;
}

/* ---- Cloud: FEW020, BKN012CB, OVC025///, //////TCU, VV002 ---- */

static bool take_amount(const char **text, double *cover) {
    static const coded_value amounts[] = {
        {"FEW", FEW_COVER}, {"SCT", SCATTERED_COVER}, {"BKN", BROKEN_COVER}, {"OVC", 1}, {"VV", 1}};
    return take_code(text, amounts, COUNT_OF(amounts), cover);
}

bool billow_metar_convection(const char *group, convection *growth) {
    convection found = take(&group, "CB") ? THUNDERCLOUD : take(&group, "TCU") ? TOWERING_CUMULUS : NO_CONVECTION;
    if (found == NO_CONVECTION || *group) {
        return false;
    }
    *growth = found;
    return true;
}

bool billow_metar_cloud(const char *group, reported_layer *layer) {
    reported_layer read = {.hides_the_sky = upper_case(*group) == 'V'};
    double cover = MISSING;
    int hundreds_of_feet = -1;
    if (!take_amount(&group, &cover) && !take(&group, "///")) {
        return false;
    }
    bool has_base_field = take_number(&group, 3, 3, &hundreds_of_feet) || take(&group, "///");
    bool has_towers = !read.hides_the_sky && billow_metar_convection(group, &read.growth);
    if (!has_towers && (!has_base_field || group[strspn(group, "/")])) {
        return false;
    }
    read.cover = (float)cover;
    read.base = hundreds_of_feet < 0 ? MISSING : (float)(hundreds_of_feet * 100 * FOOT);
    *layer = read;
    return true;
}
