# Run with -P. The generator of billow.c finds each kind of private name, and renames nothing but names.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/private_names.cmake)

set(source [[
#define KEPT 1
#define GONE 2
#undef GONE
enum { FIRST = 1, /* one, two */ SECOND };
typedef struct pair {
    int left, right;
} pair;
typedef int (*compare)(int);
typedef float row[3];
static const struct {
    char quote;
} marks[] = {{'"'}, {'\''}};
static const char *
take(pair *p) {
    return p->take || (*p).take || mistake ? "we \"take\"; [a" : take(p); /* take it */
}
]])

find_private_names("${source}" names)
list(SORT names)
if(NOT names STREQUAL "FIRST;KEPT;SECOND;compare;marks;pair;row;take")
    message(FATAL_ERROR "found ${names}")
endif()

append_to_names("${source}" take _2 renamed)
string(REPLACE "take(" "take_2(" expected "${source}")
if(NOT renamed STREQUAL expected)
    message(FATAL_ERROR "renamed to:\n${renamed}")
endif()
