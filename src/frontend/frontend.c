// The front end from end to end: parse, mend and parse again if need be, check.
#include "frontend/checker.h"
#include "parser.h"

Parser new_parser(Arena *arena, Language language, Diagnostics *diagnostics) {
  return (Parser){.arena = arena,
                  .language = language,
                  .diagnostics = diagnostics,
                  .names = {.arena = arena},
                  .doubtful_names = {.arena = arena},
                  .guessed_lines = {.arena = arena},
                  .macros = {.arena = arena}};
}

void give_up(Parser *parser) {
  Diagnostics *diagnostics = parser->diagnostics;
  parser->has_given_up = true;
  uint32_t end = diagnostics->source->length;
  diagnose(diagnostics, ERROR_LIMIT, (Span){end, end},
           "giving up: too much of this file is not SysY");
}

bool is_hopeless(Parser *parser) {
  if (!parser->has_given_up && parser->diagnostics->error_count >= MOST_SYNTAX_ERRORS)
    give_up(parser);
  return parser->has_given_up;
}

void report_deep_nesting(Diagnostics *diagnostics, Span span) {
  diagnose(diagnostics, ERROR_LIMIT, span,
           "statements and operators are nested more than %d deep here", NESTING_LIMIT);
}

static bool parse(Parser *parser) {
  enum { PARSED = 0, STACK_IS_FULL = 2 };
  int outcome = yyparse(parser);
  if (outcome == STACK_IS_FULL) {
    report_deep_nesting(parser->diagnostics, parser->stop);
    parser->has_given_up = true;
  }
  return outcome == PARSED;
}

static bool parse_directly(Parser *parser) {
  scanner_open(parser);
  bool has_parsed = parse(parser);
  scanner_close(parser);
  return has_parsed;
}

static bool parse_with_repairs(Parser *parser) {
  diagnostics_clear(parser->diagnostics);
  *parser = new_parser(parser->arena, parser->language, parser->diagnostics);
  TokenList tokens = repair_syntax(parser, rewrite_habits(parser, scan_all_tokens(parser)));
  if (parser->has_given_up) return false;
  parser->mended = tokens.items;
  return parse(parser);
}

bool is_correct(Arena *arena, Language language, Diagnostics *diagnostics) {
  Parser parser = new_parser(arena, language, diagnostics);
  if (!parse_directly(&parser) || diagnostics->error_count) return false;
  check_program(&parser);
  return !diagnostics->error_count;
}

Program *frontend_analyse(Arena *arena, Language language, Diagnostics *diagnostics) {
  Parser parser = new_parser(arena, language, diagnostics);
  diagnostics->has_one_letter_a_line = dialect_has(language.dialect, FEATURE_ONE_ERROR_A_LINE);
  if (!check_encoding(&parser)) return nullptr;
  bool has_tree = parse_directly(&parser) || (!parser.has_given_up && parse_with_repairs(&parser));
  if (!has_tree || parser.has_given_up) return nullptr;
  Program *program = check_program(&parser);
  if (!diagnostics->error_count) return program;
  suggest_dialects(language, diagnostics);
  return nullptr;
}
