// The three directives of SYSU's sources. This is no preprocessor: each is read where it stands, so
// offsets stay those of the file.
//
//   #include <sysy/sylib.h>    nothing, since the library needs no declarations
//   #define N 100              from here on, the name N is scanned as that number
//   # 12 "sort.sysu.c" 2       left by `clang -E`: messages call the next line 12 of that file
#include "frontend/tree.h"
#include "parser.h"
#include "support/strings.h"

#include <ctype.h>
#include <stdlib.h>

#define DIGITS "0123456789"

enum { LONGEST_LINE_NUMBER = 9, MOST_OCTAL_DIGITS = 3 };

typedef struct {
  Parser *parser;
  const char *text, *next;
  Span span;
} Directive;

// Skips blanks, and comments that end on this line.
static const char *skip_gap(const char *text) {
  for (;;) {
    text += strspn(text, " \t\f\v");
    const char *end = starts_with(text, "/*") ? strstr(text + strlen("/*"), "*/") : nullptr;
    if (!end) return text;
    text = end + strlen("*/");
  }
}

static bool is_end(const char *text) {
  return !*text || starts_with(text, "//") || starts_with(text, "/*");
}

// What follows `word`, or null if the text does not start with it.
static const char *after_word(const char *text, const char *word) {
  return word_length(text) == strlen(word) && starts_with(text, word)
             ? skip_gap(text + strlen(word))
             : nullptr;
}

// What follows the header's name, or null if this is not `include` with SYSU's header.
static const char *after_include(const char *text) {
  text = after_word(text, "include");
  if (!text || !(starts_with(text, "<sysy/sylib.h>") || starts_with(text, "\"sysy/sylib.h\"")))
    return nullptr;
  return skip_gap(text + strlen("<sysy/sylib.h>"));
}

bool is_sysu_directive(const char *text) {
  text = skip_gap(text + 1);
  size_t digits = strspn(text, DIGITS);
  return after_include(text) || (digits && *skip_gap(text + digits) == '"');
}

static Span span_of(const Directive *directive, const char *text, size_t length) {
  uint32_t begin = directive->span.begin + (uint32_t)(text - directive->text);
  return (Span){begin, begin + (uint32_t)length};
}

// ---- #define

// Returns null if no number stands there.
static Expr *read_number(Directive *directive) {
  bool is_negative = *directive->next == '-';
  const char *first = directive->next + is_negative;
  if (!isdigit((unsigned char)first[*first == '.'])) return nullptr;
  char *end;
  (void)strtof(first, &end);
  directive->next = skip_gap(end);
  Parser *parser = directive->parser;
  const char *text = arena_copy_text(parser->arena, first, (size_t)(end - first));
  bool is_float = strpbrk(text, strpbrk(text, "xX") ? ".pP" : ".eE");
  Expr *number = (is_float ? float_literal : integer_literal)(
      parser, text, span_of(directive, first, strlen(text)));
  if (is_negative && is_float) number->value.real = -number->value.real;
  if (is_negative && !is_float) number->value.integer = (int32_t)-(uint32_t)number->value.integer;
  return number;
}

// Where a macro was lost to an error, its uses stay names, and are not reported as well.
static bool read_macro(Directive *directive) {
  Parser *parser = directive->parser;
  const char *word = directive->next;
  if (!word_length(word) || isdigit((unsigned char)*word)) return false;
  const Name *name = intern(&parser->names, word, word_length(word));
  directive->next = skip_gap(word + name->length);
  const Expr *number = directive->next > word + name->length ? read_number(directive) : nullptr;
  if (!number || !is_end(directive->next) || keyword_named(parser->language.dialect, name->text)) {
    doubt_name(parser, name);
    return false;
  }
  const Expr *earlier = map_get(&parser->macros, name);
  if (earlier &&
      (earlier->type != number->type || earlier->value.integer != number->value.integer)) {
    Diagnostic *error =
        diagnose(parser->diagnostics, ERROR_REDEFINITION, span_of(directive, word, name->length),
                 "'%s' is already defined as another number", name->text);
    diagnostic_note(parser->diagnostics, error, earlier->span, "the first definition is here");
  }
  map_put(&parser->macros, name, number);
  return true;
}

int expand_macro(Parser *parser, Lexeme *lexeme) {
  const Expr *number = map_get(&parser->macros, lexeme->name);
  if (!number) return TOKEN_NAME;
  lexeme->literal = new_number(parser->arena, number->type, number->value, lexeme->span);
  if (number->kind == EXPR_ERROR)
    *lexeme->literal = (Expr){.kind = EXPR_ERROR, .span = lexeme->span};
  return TOKEN_NUMBER;
}

// ---- Line markers

// Preprocessors put a backslash before `"` and `\`, and write other odd bytes in octal.
static const char *read_file_name(Directive *directive) {
  const char *next = directive->next + 1;
  char *name = arena_allocate(directive->parser->diagnostics->source->arena, strlen(next) + 1),
       *end = name;
  for (; *next && *next != '"'; next++) {
    bool is_escaped = *next == '\\' && next[1];
    next += is_escaped;
    *end = *next;
    if (is_escaped && strspn(next, "01234567") >= MOST_OCTAL_DIGITS) {
      *end = (char)((next[0] - '0') << 6 | (next[1] - '0') << 3 | (next[2] - '0'));
      next += MOST_OCTAL_DIGITS - 1;
    }
    end++;
  }
  directive->next = *next ? next + 1 + strspn(next + 1, " \t" DIGITS) : directive->next;
  return name;
}

static bool read_line_marker(Directive *directive) {
  Source *source = directive->parser->diagnostics->source;
  size_t digits = strspn(directive->next, DIGITS);
  if (!digits || digits > LONGEST_LINE_NUMBER) return false;
  LineMarker marker = {directive->span.begin, (uint32_t)strtoul(directive->next, nullptr, 10),
                       source_main_name(source)};
  directive->next = skip_gap(directive->next + digits);
  if (*directive->next == '"') marker.name = read_file_name(directive);
  if (!is_end(directive->next)) return false;
  // A source may be scanned more than once.
  if (!source->markers.count || VECTOR_LAST(source->markers).offset < marker.offset)
    VECTOR_PUSH(source->arena, source->markers, marker);
  return true;
}

// ---- Any directive

// Returns what is wrong with it, or null.
static const char *obey(Directive *directive) {
  const char *word = directive->next;
  if (after_word(word, "include")) {
    directive->next = after_include(word);
    return directive->next && is_end(directive->next) ? nullptr
                                                      : "the only header is <sysy/sylib.h>";
  }
  directive->next = after_word(word, "define");
  if (directive->next)
    return read_macro(directive) ? nullptr
                                 : "a macro is a name and one number, as in '#define N 100'; write "
                                   "anything else as a constant or a function";
  directive->next = after_word(word, "line") ? after_word(word, "line") : word;
  if (read_line_marker(directive)) return nullptr;
  return "the only directives are '#include <sysy/sylib.h>', '#define NAME number' and line "
         "markers; run 'clang -E' for any other";
}

uint32_t read_directive(Parser *parser, const char *text, Span span) {
  Directive directive = {parser, text, skip_gap(text + 1), span};
  const char *fault = source_starts_line(parser->diagnostics->source, span.begin)
                          ? obey(&directive)
                          : "a directive must start its line";
  if (!fault) return (uint32_t)(directive.next - text);
  diagnose(parser->diagnostics, ERROR_DIRECTIVE, span, "%s", fault);
  return span.end - span.begin;
}
