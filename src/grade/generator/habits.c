// A scanner that has met only tidy programs has not been tested.
#include "grade/generator/habits.h"

#include "grade/sample/lexemes.h"
#include "grade/text.h"
#include "support/map.h"

#include <ctype.h>

typedef enum { STYLE_TIGHT, STYLE_WINDOWS, STYLE_SCATTERED, STYLE_UNENDED, STYLE_COUNT } Style;

static bool is_word(const Lexeme *lexeme) {
  return lexeme->kind != LEXEME_SIGN && lexeme->kind != LEXEME_QUOTED;
}

// To C, `- -` is not `--`, and `0xe + 1` is not `0xe+1`.
static bool must_stand_apart(const Lexeme *before, const Lexeme *after) {
  if (before->kind == LEXEME_REMARK || after->kind == LEXEME_REMARK) return true;
  if (!is_sign_among(after, "+-")) return is_word(before) && is_word(after);
  char last = before->text[strlen(before->text) - 1];
  return last == after->text[0] || (before->kind == LEXEME_NUMBER && tolower(last) == 'e');
}

static void write_as_on_windows(Buffer *out, Text gap) {
  if (!take_prefix(&gap, "\n")) {
    buffer_bytes(out, gap.bytes, gap.length);
    return;
  }
  buffer_string(out, "\r\n");
  while (take_prefix(&gap, "  ")) buffer_char(out, '\t');
}

static const char *some_gap(Parts parts, uint64_t chance) {
  enum { WITHOUT_COMMENTS = 6 };
  static const char *const GAPS[] = {"",     "",      " ",        "\t",     "\n",
                                     "\n\n", " /**/", " /* ; */", " // ;\n"};
  return GAPS[chance % (parts & PART_COMMENTS ? ARRAY_LENGTH(GAPS) : WITHOUT_COMMENTS)];
}

const char *in_some_style(Arena *arena, const char *source, Parts parts, uint64_t seed) {
  Style style = seed % STYLE_COUNT;
  Lexemes lexemes = split_code_and_remarks(arena, source);
  Buffer out = {};
  for (const Lexeme *lexeme = lexemes.items; lexeme->kind != LEXEME_END; lexeme++) {
    const Lexeme *next = lexeme + 1;
    Text gap = {source + lexeme->span.end, next->span.begin - lexeme->span.end};
    if (style == STYLE_TIGHT && text_equals(gap, " ") && !must_stand_apart(lexeme, next))
      gap.length = 0;
    if (style == STYLE_UNENDED && next->kind == LEXEME_END)
      gap = text_from(parts & PART_COMMENTS && hash_combine(seed, 0) % 2 ? " // the end" : "");
    buffer_string(&out, lexeme->text);
    if (style == STYLE_WINDOWS)
      write_as_on_windows(&out, gap);
    else
      buffer_bytes(&out, gap.bytes, gap.length);
    if (style == STYLE_SCATTERED)
      buffer_string(&out, some_gap(parts, hash_combine(seed, lexeme->span.begin)));
  }
  return finish_text(arena, &out);
}

static void write_prototype(Buffer *out, const RuntimeName *function) {
  const BuiltinSignature *signature = builtin_signature(function->builtin);
  write_type(out, signature->result);
  buffer_format(out, " %s(", function->link_name);
  for (uint32_t i = 0; i < signature->parameter_count; i++) {
    buffer_string(out, i ? ", " : "");
    write_type(out, signature->parameters[i]->scalar);
    buffer_format(out, " %c%s", 'a' + i, signature->parameters[i]->rank ? "[]" : "");
  }
  buffer_string(out, ");\n");
}

const char *as_preprocessed(Arena *arena, const Dialect *dialect, const char *source) {
  Buffer header = {}, rest = {};
  bool is_declared[BUILTIN_COUNT] = {};
  uint32_t done = 0;
  for (const Lexeme *lexeme = split_code(arena, source).items; lexeme->kind != LEXEME_END;
       lexeme++) {
    const RuntimeName *function = dialect_function(dialect, lexeme->text);
    if (!function) continue;
    if (!is_declared[function->builtin]) write_prototype(&header, function);
    is_declared[function->builtin] = true;
    buffer_bytes(&rest, source + done, lexeme->span.begin - done);
    buffer_string(&rest, function->link_name);
    done = lexeme->span.end;
  }
  return arena_format(arena, "# 1 \"sysy/sylib.h\"\n%s# 2 \"test.sysu.c\"\n%s%s",
                      finish_text(arena, &header), finish_text(arena, &rest), source + done);
}
