/* Tries each argument of a call in turn, with the others right: at both ends of its range, just past them, and with
 * NaN, infinities, huge numbers and NULL. */
#ifndef BILLOW_TESTS_ARGUMENTS_H
#define BILLOW_TESTS_ARGUMENTS_H

#include "billow/base.h"

typedef enum argument_kind { A_FLOAT = 1, A_DOUBLE, AN_INTEGER, A_POINTER } argument_kind;

typedef struct argument {
    argument_kind kind;
    const char *name;
    void *place;
    const char *cause; /* a word that a refusal must have in it */
    double low, high;
    bool only_refusals; /* the ends of the range are not tried: they are slow, or need other arguments to agree */
} argument;

#define KIND_OF(value) _Generic(value, float : A_FLOAT, double : A_DOUBLE, default : AN_INTEGER)
#define NUMBER(value, low, high, cause)                                                                                \
    { KIND_OF(value), #value, &(value), cause, low, high, false }
#define AT_MOST_WITHIN(value, low, high, cause)                                                                        \
    { KIND_OF(value), #value, &(value), cause, low, high, true }
#define RESERVED(object) AT_MOST_WITHIN((object).reserved[COUNT_OF((object).reserved) - 1], 0, 0, "reserved")
#define POINTER(value)                                                                                                 \
    { A_POINTER, #value, (void *)&(value), "NULL", 0, 0, true }

enum { MAX_ARGUMENTS = 24 };

typedef struct call {
    billow_status (*make)(billow_error *error);
    argument arguments[MAX_ARGUMENTS];
} call;

/* Defines a function for `call.make`. */
#define CALL(name, expression)                                                                                         \
    static billow_status name(billow_error *error) {                                                                   \
        return expression;                                                                                             \
    }

typedef struct trial_hooks {
    void (*prepare)(void); /* sets every argument right, and notes how things stand */
    void (*assert_unchanged)(void);
    void (*assert_sound)(void); /* after a call that was accepted */
} trial_hooks;

void try_every_argument(const call *calls, int count, trial_hooks hooks);

/* For the calls that make an object: its status, given whether one came back. */
billow_status status_of_making(const void *made, const billow_error *error);

#endif
