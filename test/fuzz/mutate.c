// Mutations of words, numbers, operators and whole lines.
#include "fuzz.h"

#include "support/buffer.h"
#include "support/map.h"
#include "support/source.h"

#include <ctype.h>

typedef struct {
  char *text;
  size_t length, capacity;
  uint64_t random;
} Mutation;

static const char *const numbers[] = {
    "0",    "1",     "2",    "3",   "7",   "8",    "31",         "32",         "255",
    "1024", "65536", "(-1)", "0.0", "0.5", "1e38", "2147483647", "2147483648", "1000000007"};
static const char *const operators[] = {"+",  "-",  "*",  "/",  "%",  "<", ">",
                                        "<=", ">=", "==", "!=", "&&", "||"};
static const char *const fragments[] = {"(",     ")",      "[",     "]",      "{",
                                        "}",     ";",      ",",     "=",      "!",
                                        "\"",    "'",      "/*",    "//",     "\r",
                                        "\\",    "#",      "++",    "?",      "\xEF\xBC\x9B",
                                        "int ",  "float ", "char ", "const ", "static ",
                                        "void ", "else ",  "for ",  "do ",    "switch ",
                                        "printf"};
static const char *const statements[] = {
    "break;",     "continue;",      "return 0;",         "return;",          "if (0) ",
    "while (1) ", "if (getint()) ", "while (getint()) ", "putint(getint());"};

static size_t below(Mutation *mutation, size_t bound) {
  mutation->random = hash_combine(mutation->random, 1);
  return bound ? mutation->random % bound : 0;
}

#define ANY(mutation, table) (table)[below(mutation, ARRAY_LENGTH(table))]

static int is_word(int byte) {
  return isalnum(byte) || byte == '_' || byte == '.';
}

static int is_operator(int byte) {
  return byte && strchr("+-*/%<>&|", byte);
}

static int is_in_line(int byte) {
  return byte != '\n';
}

// A random longest run of bytes that `belong`, of which the first `starts` one; perhaps empty.
static Span any_run(Mutation *mutation, int (*starts)(int), int (*belong)(int)) {
  const unsigned char *text = (unsigned char *)mutation->text;
  uint32_t begin = below(mutation, mutation->length);
  while (begin < mutation->length && !(starts(text[begin]) && (!begin || !belong(text[begin - 1]))))
    begin++;
  uint32_t end = begin;
  while (end < mutation->length && belong(text[end])) end++;
  return (Span){begin, end};
}

static void replace(Mutation *mutation, Span span, const char *text, size_t length) {
  Buffer result = {};
  buffer_bytes(&result, mutation->text, span.begin);
  buffer_bytes(&result, text, length);
  buffer_bytes(&result, mutation->text + span.end, mutation->length - span.end);
  if (result.length <= mutation->capacity) {
    memcpy(mutation->text, result.bytes, result.length);
    mutation->length = result.length;
  }
  buffer_free(&result);
}

static void replace_with_string(Mutation *mutation, Span span, const char *text) {
  replace(mutation, span, text, strlen(text));
}

static void replace_with_copy(Mutation *mutation, Span span, Span model) {
  replace(mutation, span, mutation->text + model.begin, model.end - model.begin);
}

size_t mutate(char *text, size_t length, size_t capacity, uint64_t seed) {
  Mutation state = {.length = length, .capacity = capacity, .random = seed}, *mutation = &state;
  state.text = text;
  Span line = any_run(mutation, is_in_line, is_in_line), line_start = {line.begin, line.begin};
  Span word = any_run(mutation, isalpha, is_word), number = any_run(mutation, isdigit, is_word);
  Span sign = any_run(mutation, is_operator, is_operator);
  uint32_t offset = below(mutation, length);
  Span byte = {offset, offset + (length > 0)};
  char noise = (char)below(mutation, UINT8_MAX + 1);
  switch (below(mutation, 10)) {
  case 0: replace_with_string(mutation, number, ANY(mutation, numbers)); break;
  case 1: replace_with_string(mutation, sign, ANY(mutation, operators)); break;
  case 2: replace_with_string(mutation, line_start, ANY(mutation, statements)); break;
  case 3: replace_with_string(mutation, byte, ANY(mutation, fragments)); break;
  case 4: replace_with_copy(mutation, word, any_run(mutation, isalpha, is_word)); break;
  case 5: replace_with_copy(mutation, number, word); break;
  case 6: replace_with_copy(mutation, line_start, any_run(mutation, is_in_line, is_in_line)); break;
  case 7: replace_with_string(mutation, line, ""); break;
  case 8: replace_with_string(mutation, word, ANY(mutation, numbers)); break;
  default: replace(mutation, byte, &noise, below(mutation, 2)); break;
  }
  return mutation->length;
}
