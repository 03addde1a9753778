// Replacements for the functions of Windows' C library whose results would reach an output and
// differ from the GNU library's. The linker takes these first. See also maths.c.
#include <time.h>

#include "base/buffer.h"

// A merge sort, so that items that compare equal keep their order.
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *from = items;
    char *spare = memory_resize(NULL, count * size);
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start < count; start += 2 * run) {
            size_t middle = start + run < count ? start + run : count;
            size_t end = middle + run < count ? middle + run : count;
            for (size_t left = start, right = middle, out = start; out < end; out++) {
                bool take_left =
                    right == end ||
                    (left < middle && compare(from + left * size, from + right * size) <= 0);
                memcpy(spare + out * size, from + (take_left ? left++ : right++) * size, size);
            }
        }
        memcpy(from, spare, count * size);
    }
    free(spare);
}

// ---- strftime, in the C locale. Windows' own lacks half of C99's conversions.

static const char *const DAYS[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                   "Thursday", "Friday", "Saturday"};
static const char *const MONTHS[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

static const char *composite_format(char code) {
    switch (code) {
    case 'c':
        return "%a %b %e %H:%M:%S %Y";
    case 'D':
    case 'x':
        return "%m/%d/%y";
    case 'F':
        return "%Y-%m-%d";
    case 'r':
        return "%I:%M:%S %p";
    case 'R':
        return "%H:%M";
    case 'T':
    case 'X':
        return "%H:%M:%S";
    default:
        return NULL;
    }
}

static int days_in_year(int year) {
    return 365 + (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

// An ISO week belongs to the year that its Thursday is in.
static int iso_week(const struct tm *time, int *year) {
    int thursday = time->tm_yday - (time->tm_wday + 6) % 7 + 3;
    if (thursday < 0) {
        thursday += days_in_year(--*year);
    } else if (thursday >= days_in_year(*year)) {
        thursday -= days_in_year((*year)++);
    }
    return thursday / 7 + 1;
}

// `flag` is one of the GNU library's, or 0.
static bool add_number(Buffer *out, char code, char flag, const struct tm *time) {
    int year = time->tm_year + 1900;
    int iso_year = year;
    int week = iso_week(time, &iso_year);
    int hour = (time->tm_hour + 11) % 12 + 1;
    int weekday = (time->tm_wday + 6) % 7; // from Monday
    const struct {
        char code;
        int width;
        int value;
    } numbers[] = {
        {'C', 2, year / 100},
        {'d', 2, time->tm_mday},
        {'e', 2, time->tm_mday},
        {'g', 2, iso_year % 100},
        {'G', 1, iso_year},
        {'H', 2, time->tm_hour},
        {'I', 2, hour},
        {'j', 3, time->tm_yday + 1},
        {'k', 2, time->tm_hour},
        {'l', 2, hour},
        {'m', 2, time->tm_mon + 1},
        {'M', 2, time->tm_min},
        {'S', 2, time->tm_sec},
        {'u', 1, weekday + 1},
        {'V', 2, week},
        {'w', 1, time->tm_wday},
        {'y', 2, year % 100},
        {'Y', 1, year},
        {'U', 2, (time->tm_yday + 7 - time->tm_wday) / 7},
        {'W', 2, (time->tm_yday + 7 - weekday) / 7},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i].code == code) {
            bool spaces = flag == '_' || (flag != '0' && strchr("ekl", code));
            buffer_format(out, spaces ? "%*d" : "%0*d", flag == '-' ? 1 : numbers[i].width,
                          numbers[i].value);
            return true;
        }
    }
    return false;
}

static bool add_word(Buffer *out, char code, const struct tm *time) {
    const char *word = strchr("aA", code)    ? DAYS[time->tm_wday]
                       : strchr("bBh", code) ? MONTHS[time->tm_mon]
                       : code == 'p'         ? (time->tm_hour < 12 ? "AM" : "PM")
                       : code == 'P'         ? (time->tm_hour < 12 ? "am" : "pm")
                       : code == 'n'         ? "\n"
                       : code == 't'         ? "\t"
                       : code == '%'         ? "%"
                                             : NULL;
    if (word) {
        buffer_append(out, word, strchr("abh", code) ? 3 : strlen(word));
    }
    return word != NULL;
}

static void add_time(Buffer *out, const char *format, const struct tm *time) {
    while (*format) {
        const char *start = format++;
        if (*start != '%') {
            buffer_byte(out, (uint8_t)*start);
            continue;
        }
        char flag = *format && strchr("-_0^", *format) ? *format++ : '\0';
        format += *format == 'E' || *format == 'O';
        char code = *format ? *format++ : '?';
        size_t before = out->length;
        if (composite_format(code)) {
            add_time(out, composite_format(code), time);
        } else if (!add_number(out, code, flag, time) && !add_word(out, code, time)) {
            buffer_append(out, start, (size_t)(format - start));
        }
        for (size_t i = before; flag == '^' && i < out->length; i++) {
            out->data[i] = (uint8_t)ascii_upper(out->data[i]);
        }
    }
}

size_t strftime(char *restrict text, size_t room, const char *restrict format,
                const struct tm *restrict time) {
    Buffer out = {0};
    add_time(&out, format, time);
    size_t length = out.length < room ? out.length : 0;
    if (length > 0) {
        memcpy(text, buffer_terminated(&out), length + 1);
    }
    buffer_free(&out);
    return length;
}
