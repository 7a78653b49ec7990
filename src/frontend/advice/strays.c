// Explains text that makes no token: most often punctuation typed with a Chinese input method,
// which looks just like the real thing.
#include "frontend/advice.h"
#include "support/escape.h"

enum {
  // Both Unicode and GBK repeat printable ASCII, at a fixed distance, in full width.
  FIRST_FULL_WIDTH = 0xFF01,
  LAST_FULL_WIDTH = 0xFF5E,
  GBK_FULL_WIDTH_ROW = 0xA3,
  GBK_PUNCTUATION_ROW = 0xA1,
  GBK_FIRST_CELL = 0xA1,
};

static const struct {
  uint32_t character;
  char meant;
} look_alikes[] = {
    {0x00A0, ' '}, {0x3000, ' '}, {0x2013, '-'}, {0x2014, '-'},  {0x2212, '-'},
    {0x3001, ','}, {0x3002, '.'}, {0x300A, '<'}, {0x300B, '>'},  {0x3010, '['},
    {0x3011, ']'}, {0x201C, '"'}, {0x201D, '"'}, {0x2018, '\''}, {0x2019, '\''},
};

bool check_encoding(Parser *parser) {
  const Source *source = parser->diagnostics->source;
  const char *text = source->text;
  bool has_mark = memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0;
  // Without a mark, ASCII in UTF-16 is a NUL in every other byte.
  bool has_gaps = source->length >= 4 && ((!text[0] && !text[2] && text[1] && text[3]) ||
                                          (text[0] && text[2] && !text[1] && !text[3]));
  if (!has_mark && !has_gaps) return true;
  diagnose(parser->diagnostics, ERROR_ENCODING, (Span){0, 0},
           "this file is encoded as UTF-16; save it as UTF-8");
  return false;
}

// The ASCII character that a token of several bytes looks like, or 0.
static char look_alike(const char *text, size_t length, uint32_t character) {
  const unsigned char *bytes = (const unsigned char *)text;
  if (length == 2 && bytes[0] == GBK_FULL_WIDTH_ROW) return (char)(bytes[1] - GBK_FIRST_CELL + '!');
  if (length == 2 && bytes[0] == GBK_PUNCTUATION_ROW && bytes[1] == GBK_FIRST_CELL) return ' ';
  if (character >= FIRST_FULL_WIDTH && character <= LAST_FULL_WIDTH)
    return (char)(character - FIRST_FULL_WIDTH + '!');
  for (size_t i = 0; i < ARRAY_LENGTH(look_alikes); i++)
    if (look_alikes[i].character == character) return look_alikes[i].meant;
  return 0;
}

static void report_look_alike(Parser *parser, Span span, char meant) {
  Diagnostic *error;
  if (meant == ' ')
    error = diagnose(parser->diagnostics, ERROR_FULL_WIDTH, span,
                     "this is a full-width or non-breaking space; write an ordinary one");
  else
    error = diagnose(parser->diagnostics, ERROR_FULL_WIDTH, span,
                     "'%s' is full-width or typographic punctuation; write the ASCII '%c'",
                     span_text(parser, span), meant);
  diagnostic_fix(error, span, arena_copy_text(parser->arena, &meant, 1));
}

int report_stray(Parser *parser, Span span) {
  const char *text = parser->diagnostics->source->text + span.begin;
  uint32_t character, length = span.end - span.begin;
  decode_utf8(text, length, &character);
  char meant = look_alike(text, length, character);
  if (meant && strchr("+-*/%<>=!(){}[],;?:", meant)) {
    report_look_alike(parser, span, meant);
    return meant;
  }
  bool continues_run = span.begin == parser->stray_end;
  parser->stray_end = span.end;
  if (continues_run) return 0;
  if (meant)
    report_look_alike(parser, span, meant);
  else
    diagnose(parser->diagnostics, ERROR_STRAY_CHARACTER, span, "stray '%s' in the program",
             *text ? span_text(parser, span) : "<00>");
  return 0;
}

void report_foreign_name(Parser *parser, const Name *name, Span span) {
  if (map_get(&parser->doubtful_names, name)) return;
  doubt_name(parser, name);
  diagnose(parser->diagnostics, ERROR_STRAY_CHARACTER, span,
           "outside a comment, a name holds only ASCII letters, digits and '_'");
}

static const char *skip_blanks(const char *text) {
  return text + strspn(text, " \t");
}

void report_directive(Parser *parser, const char *text, Span span) {
  // All that follows would be wrong for this one reason.
  if (is_sysu_directive(text)) {
    diagnose(parser->diagnostics, ERROR_OTHER_DIALECT, span,
             "%s has no preprocessor; this is how a source of SYSU's starts, so compile it with "
             "--std=sysu",
             parser->language.dialect->name);
    parser->has_given_up = true;
    return;
  }
  const char *word = skip_blanks(text + 1), *advice = "remove this line";
  uint32_t length = word_length(word);
  if (strncmp(word, "include", strlen("include")) == 0) {
    advice = "remove this line, as the runtime's functions need no header";
  } else if (strncmp(word, "define", strlen("define")) == 0) {
    advice = "write a constant, such as 'const int N = 10;', or a function";
    const char *macro = skip_blanks(word + length);
    doubt_name(parser, intern(&parser->names, macro, word_length(macro)));
  }
  span.end = span.begin + (word - text) + length;
  report_not_in_sysy(parser, span, "preprocessor", advice);
}
