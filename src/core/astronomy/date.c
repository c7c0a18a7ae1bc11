/* ISO 8601 dates, as people type them, in the Gregorian calendar. */
#include "billow/astronomy.h"

#include "core/scan.h"
#include "core/support.h"

typedef struct written_date {
    int year, month, day;
    int hour, minute, second;
    double fraction;
    int offset_sign, offset_hours, offset_minutes;
} written_date;

/* After its separator a field may drop a leading zero. Without one, as in 20260620, it may not. */
static bool take_field(const char **text, const char *separator, int *field) {
    return take_number(text, take(text, separator) ? 1 : 2, 2, field);
}

static bool take_seconds(const char **text, written_date *date) {
    take(text, ":");
    if (!take_number(text, 2, 2, &date->second)) {
        return false;
    }
    if (!take(text, ".") && !take(text, ",")) {
        return true;
    }
    double worth = 1;
    for (int digit; take_number(text, 1, 1, &digit);) {
        worth /= 10;
        date->fraction += digit * worth;
    }
    return worth < 1;
}

static bool field_follows(const char *text) {
    return *text == ':' || is_digit(*text);
}

static bool take_time(const char **text, written_date *date) {
    if (!take_number(text, 1, 2, &date->hour)) {
        return false;
    }
    if (!field_follows(*text)) {
        return true;
    }
    take(text, ":");
    return take_number(text, 2, 2, &date->minute) && (!field_follows(*text) || take_seconds(text, date));
}

static bool take_zone(const char **text, written_date *date) {
    take_spaces(text);
    if (take(text, "Z")) {
        return true;
    }
    if (!take(text, "UTC")) {
        take(text, "GMT");
    }
    date->offset_sign = take(text, "+") ? 1 : -take(text, "-");
    if (!date->offset_sign) {
        return true;
    }
    if (!take_number(text, 1, 2, &date->offset_hours)) {
        return false;
    }
    bool has_minutes = take(text, ":") || is_digit(**text);
    return !has_minutes || take_number(text, 2, 2, &date->offset_minutes);
}

/* A day with no time is refused: midnight is seldom the sky that was meant. */
static bool read_date(const char *text, written_date *date) {
    take_spaces(&text);
    bool read = take_number(&text, 4, 4, &date->year) && take_field(&text, "-", &date->month) &&
                take_field(&text, "-", &date->day) && (take(&text, "T") || take_spaces(&text)) &&
                take_time(&text, date) && take_zone(&text, date);
    take_spaces(&text);
    return read && !*text;
}

/* Counts years from March, so that the leap day comes last. Month 13 is the next January. */
static int days_since_1970(int year, int month, int day) {
    const int days_in_400_years = 146097;
    const int days_before_1970 = 719468;
    int years = year + 400 - (month <= 2); /* one cycle on, to keep the divisions positive */
    int months = month <= 2 ? month + 9 : month - 3;
    int days = years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day - 1;
    return days - days_in_400_years - days_before_1970;
}

static const char *impossible_part(const written_date *date) {
    if (!within(date->month, 1, 12)) {
        return "month";
    }
    int month_length = days_since_1970(date->year, date->month + 1, 1) - days_since_1970(date->year, date->month, 1);
    if (!within(date->day, 1, month_length)) {
        return "day";
    }
    bool ends_the_day = date->hour == 24 && date->minute + date->second + date->fraction == 0;
    if ((date->hour > 23 && !ends_the_day) || date->minute > 59 || date->second > 60) { /* 60 is a leap second */
        return "time of day";
    }
    return date->offset_hours > 23 || date->offset_minutes > 59 ? "offset from UTC" : NULL;
}

billow_status billow_parse_date(const char *text, double *unix_time, billow_error *error) {
    if (!text || !unix_time) {
        return REFUSE(error, "the date, or the place for its result, is NULL");
    }
    written_date date = {0};
    if (!read_date(text, &date)) {
        return REFUSE(error, "\"%.60s\" is not a date and time such as 2026-06-20T14:30Z or 2026-06-20 16:30:00+02:00",
                      text);
    }
    const char *part = impossible_part(&date);
    if (part) {
        return REFUSE(error, "the date \"%.60s\" has an impossible %s", text, part);
    }
    int minutes = date.hour * 60 + date.minute - date.offset_sign * (date.offset_hours * 60 + date.offset_minutes);
    *unix_time =
        days_since_1970(date.year, date.month, date.day) * 86400.0 + minutes * 60 + date.second + date.fraction;
    return BILLOW_OK;
}
