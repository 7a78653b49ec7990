// Checks putf and printf, and splits a format into text and the values between.
#include "frontend/checker.h"

typedef VECTOR(FormatPiece) PieceList;

// What `%letter` prints, or PIECE_TEXT if it is no specifier in this dialect.
static PieceKind specifier_kind(const Checker *checker, char letter) {
  bool is_putf = !has_feature(checker, FEATURE_PRINTF);
  if (letter == 'd') return PIECE_INT;
  if (letter == 'c' && (is_putf || has_feature(checker, FEATURE_CHAR))) return PIECE_CHAR;
  if (letter == 's' && has_feature(checker, FEATURE_STRINGS)) return PIECE_STRING;
  return letter == 'f' && is_putf ? PIECE_FLOAT : PIECE_TEXT;
}

// The offset of the first character that BUAA's strings may not hold, or 0. This reads the source
// and not the decoded text, where `\\n` could not be told from a backslash and an n.
static uint32_t first_stranger(const Checker *checker, const Expr *string) {
  const char *text = checker->diagnostics->source->text;
  for (uint32_t i = string->offset + 1; text[i] != '"'; i++) {
    bool is_allowed = text[i] == ' ' || text[i] == '!' || (text[i] >= '(' && text[i] <= '~');
    if (text[i] == '%') is_allowed = specifier_kind(checker, text[i + 1]) != PIECE_TEXT;
    if (text[i] == '\\') is_allowed = text[i + 1] == 'n';
    if (!is_allowed) return i;
  }
  return 0;
}

bool check_string(Checker *checker, const Expr *string) {
  bool is_error = has_feature(checker, FEATURE_PLAIN_FORMATS);
  if (!is_error && !has_feature(checker, FEATURE_PLAIN_LITERALS)) return true;
  uint32_t stranger = first_stranger(checker, string);
  if (!stranger) return true;
  const char *allowed = has_feature(checker, FEATURE_STRINGS)
                            ? "%d, %c, %s, \\n, spaces, '!' and ASCII 40 to 126"
                            : "%d, \\n, spaces, '!' and ASCII 40 to 126";
  if (is_error)
    diagnose_at(checker->diagnostics, ERROR_FORMAT_CHARACTER, stranger, string->span,
                "a format holds only %s", allowed);
  else
    report_unofficial(checker->diagnostics, checker->language, (Span){stranger, stranger + 1},
                      arena_format(checker->arena, "anything in a string but %s", allowed));
  return !is_error;
}

static void end_text(Checker *checker, PieceList *pieces, Buffer *text) {
  if (!text->length) return;
  Text copy = {arena_copy_text(checker->arena, text->bytes, text->length), text->length};
  VECTOR_PUSH(checker->arena, *pieces, (FormatPiece){.kind = PIECE_TEXT, .text = copy});
  text->length = 0;
}

// As in C, the format ends at its first NUL. Returns false after an error.
static bool split_format(Checker *checker, const Expr *string, PieceList *pieces) {
  Buffer text = {};
  bool is_valid = true;
  for (const char *next = string->string.bytes; *next; next++) {
    PieceKind kind = *next == '%' ? specifier_kind(checker, next[1]) : PIECE_TEXT;
    if (kind != PIECE_TEXT) {
      end_text(checker, pieces, &text);
      VECTOR_PUSH(checker->arena, *pieces, (FormatPiece){.kind = kind});
      next++;
      continue;
    }
    buffer_char(&text, *next);
    if (*next != '%') continue;
    // To printf, any other % is text; putf hands its format to the C library, which disagrees.
    if (next[1] == '%')
      next++;
    else if (!has_feature(checker, FEATURE_PRINTF))
      is_valid = false;
  }
  end_text(checker, pieces, &text);
  buffer_free(&text);
  if (!is_valid)
    diagnose(checker->diagnostics, ERROR_FORMAT, string->span,
             "a '%%' in this format is none of %%d, %%c, %%f and %%%%");
  return is_valid;
}

static bool check_format(Checker *checker, const Expr *expr, PieceList *pieces) {
  ExprList arguments = expr->call->arguments;
  if (!arguments.count || arguments.items[0]->kind != EXPR_STRING) {
    if (!arguments.count || arguments.items[0]->kind != EXPR_ERROR)
      diagnose(checker->diagnostics, ERROR_FORMAT, expr->span,
               "the first argument must be a format in double quotes");
    return false;
  }
  const Expr *string = arguments.items[0];
  if (!check_string(checker, string) || !split_format(checker, string, pieces)) return false;
  uint32_t wanted = 0;
  VECTOR_EACH (FormatPiece, piece, *pieces) wanted += piece->kind != PIECE_TEXT;
  if (wanted == arguments.count - 1) return true;
  diagnose(checker->diagnostics, ERROR_FORMAT_ARGUMENTS, expr->span,
           "the format prints %u value%s, but is given %u", wanted, wanted == 1 ? "" : "s",
           arguments.count - 1);
  return false;
}

static Expr *check_printed_string(Checker *checker, Expr *argument) {
  argument = check_expression(checker, argument);
  if (argument->type->element == &type_char) return decay(checker, argument, nullptr);
  if (!is_faulty(argument))
    diagnose(checker->diagnostics, ERROR_TYPE_MISMATCH, argument->span,
             "%%s takes a char array, but this is %s", type_text(checker->arena, argument->type));
  return mark_faulty(argument);
}

static Expr *check_printed(Checker *checker, Expr *argument, PieceKind kind) {
  if (kind == PIECE_STRING) return check_printed_string(checker, argument);
  if (kind == PIECE_FLOAT) return check_value_as(checker, argument, &type_float);
  bool is_char = kind == PIECE_CHAR && has_feature(checker, FEATURE_EXACT_TYPES);
  return check_value_as(checker, argument, is_char ? &type_char : &type_int);
}

Expr *check_print(Checker *checker, Expr *expr, Symbol *callee) {
  ExprList arguments = expr->call->arguments;
  PieceList pieces = {};
  if (!check_format(checker, expr, &pieces)) {
    check_loose_arguments(checker, arguments);
    return mark_faulty(expr);
  }
  Expr **next = arguments.items + 1;
  VECTOR_EACH (FormatPiece, piece, pieces)
    if (piece->kind != PIECE_TEXT) piece->argument = check_printed(checker, *next++, piece->kind);

  const char *text = arguments.items[0]->string.bytes;
  expr->kind = EXPR_PRINT;
  expr->type = &type_void;
  expr->format = ARENA_NEW(checker->arena, Format);
  *expr->format = (Format){callee, {text, strlen(text)}, pieces.items, pieces.count};
  return expr;
}
