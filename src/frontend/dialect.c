// The table of dialects. A new year of a course is one more row at the end.
#include "frontend/dialect.h"

#include "support/arithmetic.h"
#include "support/vector.h"

#include <string.h>

#define ROW_OF(Scalar) {.kind = TYPE_POINTER, .rank = 1, .element = &(Scalar), .scalar = &(Scalar)}
static const Type char_row = ROW_OF(type_char), int_row = ROW_OF(type_int),
                  float_row = ROW_OF(type_float);

static const BuiltinSignature signatures[BUILTIN_COUNT] = {
    [BUILTIN_GET_INT] = {.result = &type_int},
    [BUILTIN_GET_CHAR] = {.result = &type_int},
    [BUILTIN_GET_FLOAT] = {.result = &type_float},
    [BUILTIN_GET_INT_ARRAY] = {&type_int, {&int_row}, 1, false},
    [BUILTIN_GET_FLOAT_ARRAY] = {&type_int, {&float_row}, 1, false},
    [BUILTIN_GET_LINE_AS_INT] = {.result = &type_int},
    [BUILTIN_GET_BYTE] = {.result = &type_char},
    [BUILTIN_GET_STRING] = {&type_void, {&char_row, &type_int}, 2, false},
    [BUILTIN_PUT_INT] = {&type_void, {&type_int}, 1, false},
    [BUILTIN_PUT_CHAR] = {&type_void, {&type_int}, 1, false},
    [BUILTIN_PUT_BYTE] = {&type_void, {&type_char}, 1, false},
    [BUILTIN_PUT_FLOAT] = {&type_void, {&type_float}, 1, false},
    [BUILTIN_PUT_INT_ARRAY] = {&type_void, {&type_int, &int_row}, 2, false},
    [BUILTIN_PUT_FLOAT_ARRAY] = {&type_void, {&type_int, &float_row}, 2, false},
    [BUILTIN_PUT_STRING] = {&type_void, {&char_row}, 1, false},
    [BUILTIN_PUT_FORMAT] = {&type_void, {&char_row}, 1, false},
    [BUILTIN_START_TIME] = {&type_void, {&type_int}, 0, true},
    [BUILTIN_STOP_TIME] = {&type_void, {&type_int}, 0, true},
};

static const RuntimeName sysy_runtime[] = {
    {"getint", "getint", BUILTIN_GET_INT},
    {"getch", "getch", BUILTIN_GET_CHAR},
    {"getfloat", "getfloat", BUILTIN_GET_FLOAT},
    {"getarray", "getarray", BUILTIN_GET_INT_ARRAY},
    {"getfarray", "getfarray", BUILTIN_GET_FLOAT_ARRAY},
    {"putint", "putint", BUILTIN_PUT_INT},
    {"putch", "putch", BUILTIN_PUT_CHAR},
    {"putfloat", "putfloat", BUILTIN_PUT_FLOAT},
    {"putarray", "putarray", BUILTIN_PUT_INT_ARRAY},
    {"putfarray", "putfarray", BUILTIN_PUT_FLOAT_ARRAY},
    {"putf", "putf", BUILTIN_PUT_FORMAT},
    {"starttime", "_sysy_starttime", BUILTIN_START_TIME},
    {"stoptime", "_sysy_stoptime", BUILTIN_STOP_TIME},
};

// USTC's and SYSU's sources may call a function by its link name too.
#define BOTH_NAMES(name, link_name, builtin)                                                       \
  {name, link_name, builtin}, {                                                                    \
    link_name, link_name, builtin                                                                  \
  }
static const RuntimeName sysyf_runtime[] = {
    BOTH_NAMES("getint", "get_int", BUILTIN_GET_INT),
    BOTH_NAMES("getch", "get_char", BUILTIN_GET_CHAR),
    BOTH_NAMES("getfloat", "get_float", BUILTIN_GET_FLOAT),
    BOTH_NAMES("getarray", "get_int_array", BUILTIN_GET_INT_ARRAY),
    BOTH_NAMES("getfarray", "get_float_array", BUILTIN_GET_FLOAT_ARRAY),
    BOTH_NAMES("putint", "put_int", BUILTIN_PUT_INT),
    BOTH_NAMES("putch", "put_char", BUILTIN_PUT_CHAR),
    BOTH_NAMES("putfloat", "put_float", BUILTIN_PUT_FLOAT),
    BOTH_NAMES("putarray", "put_int_array", BUILTIN_PUT_INT_ARRAY),
    BOTH_NAMES("putfarray", "put_float_array", BUILTIN_PUT_FLOAT_ARRAY),
    {"putfloatarray", "put_float_array", BUILTIN_PUT_FLOAT_ARRAY},
};

#define SYSU_NAMES(name, builtin) BOTH_NAMES(name, "_sysy_" name, builtin)
static const RuntimeName sysu_runtime[] = {
    SYSU_NAMES("getint", BUILTIN_GET_INT),
    SYSU_NAMES("getch", BUILTIN_GET_CHAR),
    SYSU_NAMES("getfloat", BUILTIN_GET_FLOAT),
    SYSU_NAMES("getarray", BUILTIN_GET_INT_ARRAY),
    SYSU_NAMES("getfarray", BUILTIN_GET_FLOAT_ARRAY),
    SYSU_NAMES("putint", BUILTIN_PUT_INT),
    SYSU_NAMES("putch", BUILTIN_PUT_CHAR),
    SYSU_NAMES("putfloat", BUILTIN_PUT_FLOAT),
    SYSU_NAMES("putarray", BUILTIN_PUT_INT_ARRAY),
    SYSU_NAMES("putfarray", BUILTIN_PUT_FLOAT_ARRAY),
    SYSU_NAMES("putf", BUILTIN_PUT_FORMAT),
    SYSU_NAMES("starttime", BUILTIN_START_TIME),
    SYSU_NAMES("stoptime", BUILTIN_STOP_TIME),
};

static const RuntimeName buaa_runtime[] = {
    {"getint", "getint", BUILTIN_GET_INT},
    {nullptr, "putint", BUILTIN_PUT_INT},
    {nullptr, "putch", BUILTIN_PUT_CHAR},
    {nullptr, "putstr", BUILTIN_PUT_STRING},
};

static const RuntimeName buaa_char_runtime[] = {
    {"getint", "getint", BUILTIN_GET_INT},   {"getchar", "getchar", BUILTIN_GET_CHAR},
    {nullptr, "putint", BUILTIN_PUT_INT},    {nullptr, "putch", BUILTIN_PUT_CHAR},
    {nullptr, "putstr", BUILTIN_PUT_STRING},
};

static const RuntimeName buaa_string_runtime[] = {
    {"get_int", "get_int", BUILTIN_GET_LINE_AS_INT},
    {"get_char", "get_char", BUILTIN_GET_BYTE},
    {"get_string", "get_string", BUILTIN_GET_STRING},
    {"put_int", "put_int", BUILTIN_PUT_INT},
    {"put_char", "put_char", BUILTIN_PUT_BYTE},
    {"put_string", "put_string", BUILTIN_PUT_STRING},
};

enum {
  SYSY = FEATURE_FLOAT | FEATURE_WHILE | FEATURE_OCTAL_AND_HEX,
  BUAA = FEATURE_PRINTF | FEATURE_ONE_NAME_SPACE | FEATURE_FINAL_RETURN | FEATURE_STRICT_ARRAYS |
         FEATURE_COURSE_FILES | FEATURE_FIXED_ORDER,
  EARLY_BUAA = BUAA | FEATURE_PLAIN_FORMATS | FEATURE_INPUT_STATEMENT,
  LATE_BUAA = BUAA | FEATURE_FOR | FEATURE_GETINT_TAKES_LINE | FEATURE_SINGLE_LOGICAL,
  BUAA_2024 = LATE_BUAA | FEATURE_CHAR | FEATURE_CHRCON | FEATURE_INPUT_STATEMENT,
  BUAA_2025 = LATE_BUAA | FEATURE_FOR_LISTS | FEATURE_STATIC | FEATURE_PLAIN_LITERALS,
  BUAA_2026 = BUAA | FEATURE_SINGLE_LOGICAL | FEATURE_WHILE | FEATURE_SWITCH | FEATURE_CHAR |
              FEATURE_UNSIGNED_CHAR | FEATURE_CASTS | FEATURE_EXACT_TYPES | FEATURE_STATIC |
              FEATURE_STATIC_GLOBALS | FEATURE_STRINGS | FEATURE_PLAIN_LITERALS |
              FEATURE_ONE_ERROR_A_LINE,
};

#define RUNTIME(table) table, ARRAY_LENGTH(table)
const Dialect dialects[] = {
    {"sysy2022", SYSY, 0, RUNTIME(sysy_runtime)},
    {"sysyf", SYSY | FEATURE_ARRAY_ARITHMETIC | FEATURE_DECIMAL_FLOATS, 0, RUNTIME(sysyf_runtime)},
    {"sysu", SYSY | FEATURE_DIRECTIVES, 0, RUNTIME(sysu_runtime)},
    {"buaa2021", EARLY_BUAA | FEATURE_WHILE, 2, RUNTIME(buaa_runtime)},
    {"buaa2022", EARLY_BUAA | FEATURE_WHILE, 2, RUNTIME(buaa_runtime)},
    {"buaa2023", EARLY_BUAA | FEATURE_FOR, 2, RUNTIME(buaa_runtime)},
    {"buaa2024", BUAA_2024, 1, RUNTIME(buaa_char_runtime)},
    {"buaa2025", BUAA_2025, 1, RUNTIME(buaa_runtime)},
    {"buaa2026", BUAA_2026, 1, RUNTIME(buaa_string_runtime)},
};

const uint32_t dialect_count = ARRAY_LENGTH(dialects);

const BuiltinSignature *builtin_signature(Builtin builtin) {
  return &signatures[builtin];
}

uint32_t runtime_parameter_count(const RuntimeName *function) {
  const BuiltinSignature *signature = &signatures[function->builtin];
  return signature->parameter_count +
         (signature->takes_line && strcmp(function->name, function->link_name) == 0);
}

const Dialect *dialect_named(const char *name) {
  for (uint32_t i = 0; i < dialect_count; i++)
    if (strcmp(dialects[i].name, name) == 0) return &dialects[i];
  return nullptr;
}

int32_t dialect_char_value(const Dialect *dialect, int32_t integer) {
  if (dialect_has(dialect, FEATURE_UNSIGNED_CHAR)) return (uint8_t)integer;
  return (int32_t)wrap_integer((uint32_t)integer, 8);
}

const RuntimeName *dialect_function(const Dialect *dialect, const char *name) {
  for (uint32_t i = 0; i < dialect->runtime_count; i++)
    if (dialect->runtime[i].name && strcmp(dialect->runtime[i].name, name) == 0)
      return &dialect->runtime[i];
  return nullptr;
}

static RuntimeName names_of(const Dialect *dialect, Builtin builtin) {
  for (uint32_t i = 0; i < dialect->runtime_count; i++)
    if (dialect->runtime[i].builtin == builtin) return dialect->runtime[i];
  return (RuntimeName){};
}

const char *dialect_source_name(const Dialect *dialect, Builtin builtin) {
  return names_of(dialect, builtin).name;
}

const char *dialect_link_name(const Dialect *dialect, Builtin builtin) {
  return names_of(dialect, builtin).link_name;
}

const char *dialect_library_function(const Dialect *dialect, Builtin builtin) {
  bool is_decimal = dialect_has(dialect, FEATURE_DECIMAL_FLOATS);
  switch (builtin) {
  case BUILTIN_GET_INT:
    return dialect_has(dialect, FEATURE_GETINT_TAKES_LINE) ? "get_int_line" : "get_int";
  case BUILTIN_GET_CHAR: return "get_char";
  case BUILTIN_GET_FLOAT: return "get_float";
  case BUILTIN_GET_INT_ARRAY: return "get_int_array";
  case BUILTIN_GET_FLOAT_ARRAY: return "get_float_array";
  case BUILTIN_GET_LINE_AS_INT: return "get_line_as_int";
  case BUILTIN_GET_BYTE: return "get_byte";
  case BUILTIN_GET_STRING: return "get_string";
  case BUILTIN_PUT_INT: return "put_int";
  case BUILTIN_PUT_CHAR: return "put_char";
  case BUILTIN_PUT_BYTE: return "put_byte";
  case BUILTIN_PUT_FLOAT: return is_decimal ? "put_decimal" : "put_float";
  case BUILTIN_PUT_INT_ARRAY: return "put_int_array";
  case BUILTIN_PUT_FLOAT_ARRAY: return is_decimal ? "put_decimal_array" : "put_float_array";
  case BUILTIN_PUT_STRING: return "put_string";
  case BUILTIN_PUT_FORMAT: return "put_format";
  case BUILTIN_START_TIME: return "start_time";
  default: return "stop_time";
  }
}
