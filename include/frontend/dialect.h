// Dialects as data. There is one grammar and one checker; a dialect is a row that says which
// features are on, which words are keywords, and what its runtime library is called.
#ifndef SYSYC_FRONTEND_DIALECT_H
#define SYSYC_FRONTEND_DIALECT_H

#include "frontend/type.h"

typedef enum {
  FEATURE_FLOAT = 1 << 0,              // the keyword and the literals
  FEATURE_CHAR = 1 << 1,               // the keyword, 'c', and strings as initialisers
  FEATURE_WHILE = 1 << 2,              // the keyword
  FEATURE_FOR = 1 << 3,                // the keyword
  FEATURE_FOR_LISTS = 1 << 4,          // for (i = 0, j = 0; ...)
  FEATURE_STATIC = 1 << 5,             // the keyword, on locals
  FEATURE_PRINTF = 1 << 6,             // the keyword, which starts a statement
  FEATURE_OCTAL_AND_HEX = 1 << 7,      // such literals are official
  FEATURE_ARRAY_ARITHMETIC = 1 << 8,   // `array + int`, and an array as a condition
  FEATURE_ONE_NAME_SPACE = 1 << 9,     // a function and a global cannot share a name
  FEATURE_FINAL_RETURN = 1 << 10,      // a function with a result must end in `return`
  FEATURE_PLAIN_FORMATS = 1 << 11,     // a format holds only %d, \n and some of ASCII
  FEATURE_INPUT_STATEMENT = 1 << 12,   // officially, input is only `x = getint();`
  FEATURE_GETINT_TAKES_LINE = 1 << 13, // getint discards the rest of its line
  FEATURE_STRICT_ARRAYS = 1 << 14,     // a matrix cannot be passed as a row
  FEATURE_COURSE_FILES = 1 << 15,      // testfile.txt, llvm_ir.txt and error.txt
  FEATURE_FIXED_ORDER = 1 << 16,       // officially, globals come first and main comes last
  FEATURE_SINGLE_LOGICAL = 1 << 17,    // `&` and `|` are slips for `&&` and `||`
  FEATURE_DECIMAL_FLOATS = 1 << 18,    // floats are printed with %f, not %a
  FEATURE_SWITCH = 1 << 19,            // the keyword, with `case` and `default`
  FEATURE_CASTS = 1 << 20,             // (int) and (char)
  FEATURE_EXACT_TYPES = 1 << 21,       // nothing converts implicitly, so char + char is a char
  FEATURE_UNSIGNED_CHAR = 1 << 22,     // 0 to 255, and not -128 to 127
  FEATURE_STATIC_GLOBALS = 1 << 23,    // unofficially, `static` may stand on a global
  FEATURE_STRINGS = 1 << 24,           // %s, and a string is cut to fit its array
  FEATURE_PLAIN_LITERALS = 1 << 25,    // officially, literals hold only some ASCII and escapes
  FEATURE_ONE_ERROR_A_LINE = 1 << 26,  // in error.txt
  FEATURE_CHRCON = 1 << 27,            // a character is CHRCON and <Character> in the stage files
  FEATURE_DIRECTIVES = 1 << 28, // SYSU's #include and #define, and what `clang -E` makes of them
} Feature;

// What a runtime function does, whatever a dialect calls it.
typedef enum {
  BUILTIN_GET_INT,
  BUILTIN_GET_CHAR,
  BUILTIN_GET_FLOAT,
  BUILTIN_GET_INT_ARRAY,
  BUILTIN_GET_FLOAT_ARRAY,
  BUILTIN_GET_LINE_AS_INT,
  BUILTIN_GET_BYTE, // gives a char, where BUILTIN_GET_CHAR gives an int
  BUILTIN_GET_STRING,
  BUILTIN_PUT_INT, // the first that reads no input
  BUILTIN_PUT_CHAR,
  BUILTIN_PUT_BYTE,
  BUILTIN_PUT_FLOAT,
  BUILTIN_PUT_INT_ARRAY,
  BUILTIN_PUT_FLOAT_ARRAY,
  BUILTIN_PUT_STRING, // takes a NUL-terminated char[]
  BUILTIN_PUT_FORMAT, // takes a char[] and then any number of ints and doubles
  BUILTIN_START_TIME,
  BUILTIN_STOP_TIME,
  BUILTIN_COUNT
} Builtin;

enum { MOST_BUILTIN_PARAMETERS = 2 };

typedef struct {
  const Type *result;
  const Type *parameters[MOST_BUILTIN_PARAMETERS];
  uint32_t parameter_count;
  bool takes_line; // the linked function has one more parameter: the line of the call
} BuiltinSignature;

const BuiltinSignature *builtin_signature(Builtin builtin);

typedef struct {
  const char *name; // in source; null for a function that only printf's expansion calls
  const char *link_name;
  Builtin builtin;
} RuntimeName;

// How many arguments a call has. Under its link name, a timer is given its line like any other.
uint32_t runtime_parameter_count(const RuntimeName *function);

typedef struct {
  const char *name; // as in --std=NAME
  uint32_t features;
  uint32_t official_rank; // the most dimensions that --pedantic allows; 0 for any number
  const RuntimeName *runtime;
  uint32_t runtime_count;
} Dialect;

// The first is the default.
extern const Dialect dialects[];
extern const uint32_t dialect_count;

// Null for an unknown name.
const Dialect *dialect_named(const char *name);

static inline bool dialect_has(const Dialect *dialect, Feature feature) {
  return (dialect->features & feature) != 0;
}

// The low eight bits of an integer, as the dialect's char reads them.
int32_t dialect_char_value(const Dialect *dialect, int32_t integer);

// Each returns null if the dialect's library has no such function.
const RuntimeName *dialect_function(const Dialect *dialect, const char *name);
const char *dialect_source_name(const Dialect *dialect, Builtin builtin);
const char *dialect_link_name(const Dialect *dialect, Builtin builtin);

// Which function of runtime/ does the builtin's work in this dialect, without its `sysy_`.
const char *dialect_library_function(const Dialect *dialect, Builtin builtin);

#endif
