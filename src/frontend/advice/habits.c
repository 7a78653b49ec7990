// C that SysY lacks. Each habit is reported with what to write instead, and then read as the
// nearest SysY, so that the rest of the file is still checked.
//
// C's keywords are ordinary names here. They are taken for keywords only in a file that has failed
// to parse, where they stand as a keyword would, and if the file does not declare them.
#include "frontend/advice.h"
#include "parser.h"

Diagnostic *report_other_dialect(Parser *parser, Span span, const char *what, const char *advice) {
  return diagnose(parser->diagnostics, ERROR_OTHER_DIALECT, span, "%s has no %s; %s",
                  parser->language.dialect->name, what, advice);
}

void report_not_in_sysy(Parser *parser, Span span, const char *what, const char *advice) {
  diagnose(parser->diagnostics, ERROR_NOT_IN_SYSY, span, "SysY has no %s; %s", what, advice);
}

const char *printing_advice(const Parser *parser) {
  const Dialect *dialect = parser->language.dialect;
  if (dialect_has(dialect, FEATURE_PRINTF)) return "print with 'printf(\"%d\\n\", x);'";
  return dialect_link_name(dialect, BUILTIN_PUT_FORMAT)
             ? "print with 'putint(x); putch(10);', or with 'putf' and a format"
             : "print with 'putint(x); putch(10);'";
}

const char *reading_advice(const Parser *parser) {
  const char *name = dialect_source_name(parser->language.dialect, BUILTIN_GET_LINE_AS_INT);
  return arena_format(parser->arena, "read with 'x = %s();'", name ? name : "getint");
}

void report_compound_assignment(Parser *parser, const char *text, Span span) {
  const char *advice = strchr("+-*/%", *text)
                           ? arena_format(parser->arena, "write 'x = x %c y'", *text)
                           : "compute with '*', '/' and '%'";
  report_not_in_sysy(parser, span, arena_format(parser->arena, "'%s' operator", text), advice);
}

void report_single_logical(Parser *parser, Span span) {
  const char *meant = parser->diagnostics->source->text[span.begin] == '&' ? "&&" : "||";
  diagnostic_fix(diagnose(parser->diagnostics, ERROR_SINGLE_LOGICAL, span,
                          "'%c' is not an operator; write '%s'", *meant, meant),
                 span, meant);
}

void report_cast(Parser *parser, Span span, TypeKind type) {
  if (type != TYPE_ERROR)
    report_other_dialect(parser, span, "casts", "assign the value to a variable of that type");
}

void report_bit_operator(Parser *parser, Span span, bool is_prefix) {
  const char *text = span_text(parser, span), *advice;
  switch (*text) {
  case '&':
    advice = is_prefix ? "pass an array, or return the value"
                       : "write '&&' for \"and\", or take bits with '/' and '%'";
    break;
  case '|': advice = "write '||' for \"or\", or take bits with '/' and '%'"; break;
  case '<': advice = "multiply by a power of two"; break;
  case '>': advice = "divide by a power of two"; break;
  case '~': advice = "write '-x - 1'"; break;
  default: advice = "take bits with '/' and '%'"; break;
  }
  report_not_in_sysy(parser, span, arena_format(parser->arena, "'%s' operator", text), advice);
}

// ---- Rewriting tokens ----

enum { LONGEST_HEAD = 200 }; // in tokens

typedef struct {
  Parser *parser;
  const Token *next;
  TokenList result;
  Map declared; // the names that follow a type somewhere
  bool has_seen_switch;
} Rewriter;

typedef enum {
  WORD_KEYWORD,   // read as the keyword that it is, or stands for
  WORD_TYPE,      // read as an unknown type
  WORD_QUALIFIER, // dropped
  WORD_LOOP,      // read as a loop, so that `break` fits in it
  WORD_OPERATOR,  // read as the operator that it spells
  WORD_STATEMENT, // dropped with the rest of its statement
  WORD_STREAM,    // the same, before `<<` or `>>`
} WordRole;

typedef struct {
  const char *word;
  WordRole role;
  Feature feature; // with which a dialect has it, or 0
  int token;
  const char *advice; // null where advice_for works it out
} ForeignWord;

static const ForeignWord foreign_words[] = {
    {"for", WORD_KEYWORD, FEATURE_FOR, TOKEN_FOR, nullptr},
    {"while", WORD_KEYWORD, FEATURE_WHILE, TOKEN_WHILE, "write 'for (; condition;)'"},
    {"char", WORD_TYPE, FEATURE_CHAR, 0, "keep a character's code in an 'int'"},
    {"float", WORD_TYPE, FEATURE_FLOAT, 0, "use 'int'"},
    {"double", WORD_TYPE, 0, 0, nullptr},
    {"long", WORD_TYPE, 0, 0, "use 'int'"},
    {"short", WORD_TYPE, 0, 0, "use 'int'"},
    {"signed", WORD_TYPE, 0, 0, "use 'int'"},
    {"unsigned", WORD_TYPE, 0, 0, "use 'int'"},
    {"bool", WORD_TYPE, 0, 0, "use 'int'"},
    {"static", WORD_QUALIFIER, FEATURE_STATIC, 0, "a global keeps its value between calls"},
    {"extern", WORD_QUALIFIER, 0, 0, "leave it out"},
    {"inline", WORD_QUALIFIER, 0, 0, "leave it out"},
    {"register", WORD_QUALIFIER, 0, 0, "leave it out"},
    {"volatile", WORD_QUALIFIER, 0, 0, "leave it out"},
    {"do", WORD_LOOP, 0, 0, "test at the end of an endless loop, and 'break'"},
    {"switch", WORD_LOOP, FEATURE_SWITCH, 0, "use 'if' and 'else'"},
    {"and", WORD_OPERATOR, 0, TOKEN_AND, "write '&&'"},
    {"or", WORD_OPERATOR, 0, TOKEN_OR, "write '||'"},
    {"not", WORD_OPERATOR, 0, '!', "write '!'"},
    {"elif", WORD_KEYWORD, 0, TOKEN_IF, "write 'else if'"},
    {"cin", WORD_STREAM, 0, 0, nullptr},
    {"cout", WORD_STREAM, 0, 0, nullptr},
    {"goto", WORD_STATEMENT, 0, 0, "use 'break', 'continue' or 'return'"},
    {"struct", WORD_STATEMENT, 0, 0, "keep each field in an array of its own"},
    {"union", WORD_STATEMENT, 0, 0, "use separate variables"},
    {"enum", WORD_STATEMENT, 0, 0, "use 'const int'"},
    {"typedef", WORD_STATEMENT, 0, 0, "write the type out"},
    {"using", WORD_STATEMENT, 0, 0, "remove this line"},
};

static bool is_word(const Token *token, const char *word) {
  return token->kind == TOKEN_NAME && strcmp(token->name->text, word) == 0;
}

static const ForeignWord *foreign_word(const Rewriter *rewriter, const Token *token) {
  if (token->kind != TOKEN_NAME || map_get(&rewriter->declared, token->name)) return nullptr;
  for (size_t i = 0; i < ARRAY_LENGTH(foreign_words); i++)
    if (is_word(token, foreign_words[i].word)) return &foreign_words[i];
  return nullptr;
}

static bool is_foreign_type(const Rewriter *rewriter, const Token *token) {
  const ForeignWord *word = foreign_word(rewriter, token);
  return word && word->role == WORD_TYPE;
}

static int previous_kind(const Rewriter *rewriter) {
  return rewriter->result.count ? VECTOR_LAST(rewriter->result).kind : ';';
}

static void put(Rewriter *rewriter, int kind, Span span) {
  VECTOR_PUSH(rewriter->parser->arena, rewriter->result, (Token){.kind = kind, .span = span});
}

static bool stands_as_keyword(const Rewriter *rewriter, const ForeignWord *word) {
  int next = rewriter->next[1].kind;
  bool starts_declaration = next == TOKEN_NAME || next == TOKEN_CONST || is_type_token(next);
  switch (word->role) {
  case WORD_KEYWORD: return next == '(';
  case WORD_TYPE:
    return starts_declaration || next == '*' || (next == ')' && previous_kind(rewriter) == '(');
  case WORD_QUALIFIER: return starts_declaration;
  case WORD_STREAM: return next == TOKEN_BIT_OPERATOR;
  case WORD_OPERATOR: return can_start_operand(next);
  default: return starts_declaration || next == '{' || next == '(';
  }
}

static const char *advice_for(const Parser *parser, const ForeignWord *word, const Token *token) {
  if (word->advice) return word->advice;
  if (word->token == TOKEN_FOR) return while_for_for(parser, token + 1);
  if (word->role == WORD_TYPE)
    return dialect_has(parser->language.dialect, FEATURE_FLOAT) ? "use 'float'" : "use 'int'";
  return is_word(token, "cin") ? reading_advice(parser) : printing_advice(parser);
}

static void report_word(Parser *parser, const ForeignWord *word, const Token *token) {
  const char *quoted = arena_format(parser->arena, "'%s'", word->word);
  if (word->feature)
    report_other_dialect(parser, token->span, quoted, advice_for(parser, word, token));
  else
    report_not_in_sysy(parser, token->span, quoted, advice_for(parser, word, token));
}

static void drop_statement(Rewriter *rewriter) {
  for (int depth = 0; rewriter->next->kind != TOKEN_END;) {
    const Token *token = rewriter->next;
    if (token->kind == '}' && depth == 0) return;
    rewriter->next++;
    if (token->kind == TOKEN_NAME) doubt_name(rewriter->parser, token->name);
    depth += (token->kind == '{') - (token->kind == '}');
    if (token->kind == ';' && depth == 0) return;
  }
}

static bool rewrite_word(Rewriter *rewriter) {
  const ForeignWord *word = foreign_word(rewriter, rewriter->next);
  if (!word || !stands_as_keyword(rewriter, word)) return false;
  bool is_switch = is_word(rewriter->next, "switch");
  report_word(rewriter->parser, word, rewriter->next);
  Span span = rewriter->next++->span;
  switch (word->role) {
  case WORD_KEYWORD:
  case WORD_OPERATOR: put(rewriter, word->token, span); break;
  case WORD_QUALIFIER: break;
  case WORD_TYPE:
    while (rewriter->next->kind == TOKEN_INT || is_foreign_type(rewriter, rewriter->next))
      rewriter->next++;
    put(rewriter, TOKEN_LOST_TYPE, span);
    break;
  case WORD_LOOP:
    rewriter->has_seen_switch |= is_switch;
    put(rewriter, TOKEN_WHILE, span);
    if (is_switch) break;
    put(rewriter, '(', span);
    put(rewriter, TOKEN_LOST_VALUE, span);
    put(rewriter, ')', span);
    break;
  case WORD_STATEMENT:
  case WORD_STREAM:
    drop_statement(rewriter);
    put(rewriter, TOKEN_LOST_STATEMENT, span);
    break;
  }
  return true;
}

static bool is_on_one_line(const Parser *parser, const Token *token, const Token *next) {
  return source_blanks_before(parser->diagnostics->source, next->span.begin).begin ==
         token->span.end;
}

// Parentheses with so many `;` in them and no other `;` after them, as a call would have.
static bool is_head(const Token *token, int semicolons) {
  if (token->kind != '(') return false;
  for (int depth = 0, length = 0; token->kind != TOKEN_END && length < LONGEST_HEAD;
       token++, length++) {
    depth += (token->kind == '(') - (token->kind == ')');
    semicolons -= token->kind == ';';
    if (!depth) return !semicolons && token[1].kind != ';';
  }
  return false;
}

// Whether the token's neighbours suit the keyword.
static bool could_stand_for(const Rewriter *rewriter, int keyword) {
  const Token *next = rewriter->next + 1;
  int previous = previous_kind(rewriter);
  bool starts_statement = previous == TOKEN_ELSE || (previous <= '~' && strchr(";{}):", previous));
  // At the end of a line, a name may only lack its `;`.
  bool is_before_word = (next->kind == TOKEN_NAME || next->kind == TOKEN_NUMBER) &&
                        is_on_one_line(rewriter->parser, rewriter->next, next);
  switch (keyword) {
  case TOKEN_CONST:
  case TOKEN_STATIC: return is_type_token(next->kind);
  case TOKEN_IF:
  case TOKEN_WHILE:
  case TOKEN_FOR:
  case TOKEN_SWITCH: return starts_statement && is_head(next, keyword == TOKEN_FOR ? 2 : 0);
  case TOKEN_ELSE:
    return (previous == ';' || previous == '}') &&
           (next->kind == '{' || is_before_word ||
            (next->kind >= TOKEN_IF && next->kind <= TOKEN_PRINTF));
  case TOKEN_RETURN:
  case TOKEN_CASE: return starts_statement && (is_before_word || next->kind == '!');
  case TOKEN_DEFAULT: return starts_statement && next->kind == ':';
  default: return is_type_token(keyword) && is_before_word && next->kind == TOKEN_NAME;
  }
}

static bool rewrite_misspelling(Rewriter *rewriter) {
  const Token *token = rewriter->next;
  if (token->kind != TOKEN_NAME || map_get(&rewriter->declared, token->name)) return false;
  const Dialect *dialect = rewriter->parser->language.dialect;
  for (const Keyword *keyword = nullptr; (keyword = next_keyword(dialect, keyword));) {
    if (!is_misspelt(token->name->text, keyword) || !could_stand_for(rewriter, keyword->token))
      continue;
    report_misspelt(rewriter->parser, ERROR_SYNTAX, token->span, keyword);
    put(rewriter, keyword->token, rewriter->next++->span);
    return true;
  }
  return false;
}

// `case 1:` and `default:`, whose `switch` has been reported.
static bool drop_case_label(Rewriter *rewriter) {
  const Token *token = rewriter->next;
  if (!rewriter->has_seen_switch || !(is_word(token, "case") || is_word(token, "default")))
    return false;
  do token++;
  while (can_start_operand(token->kind) && !is_word(token, "case") && !is_word(token, "default"));
  if (token->kind != ':') return false;
  rewriter->next = token + 1;
  return true;
}

// `i++` becomes `i + LOST`. Before an operand, as in `a++b`, the two signs are legal.
static bool rewrite_increment(Rewriter *rewriter) {
  const Token *token = rewriter->next;
  int sign = token->kind, previous = previous_kind(rewriter);
  if ((sign != '+' && sign != '-') || token[1].kind != sign ||
      token[1].span.begin != token->span.end || can_start_operand(token[2].kind) ||
      (previous != TOKEN_NAME && previous != ']'))
    return false;
  Parser *parser = rewriter->parser;
  Span span = {token->span.begin, token[1].span.end};
  const char *target = previous == TOKEN_NAME ? VECTOR_LAST(rewriter->result).name->text : "a[i]";
  report_not_in_sysy(parser, span, sign == '+' ? "'++' operator" : "'--' operator",
                     arena_format(parser->arena, "write '%s = %s %c 1'", target, target, sign));
  put(rewriter, sign, span);
  put(rewriter, TOKEN_LOST_VALUE, span);
  rewriter->next += 2;
  return true;
}

// `int *p` gets an unknown type, so that nothing more is said about p. So does `int &r`.
static bool rewrite_pointer(Rewriter *rewriter) {
  const Token *token = rewriter->next;
  bool is_reference = token->kind == TOKEN_BIT_OPERATOR && token[1].kind == TOKEN_NAME;
  if ((token->kind != '*' && !is_reference) || !is_type_token(previous_kind(rewriter)))
    return false;
  report_not_in_sysy(rewriter->parser, token->span, is_reference ? "references" : "pointers",
                     "pass an array, as in 'int a[]'");
  VECTOR_LAST(rewriter->result).kind = TOKEN_LOST_TYPE;
  do rewriter->next++;
  while (rewriter->next->kind == '*');
  return true;
}

static bool rewrite_late_const(Rewriter *rewriter) {
  const Token *type = rewriter->next;
  if (!is_type_token(type->kind) || type[1].kind != TOKEN_CONST) return false;
  diagnose(rewriter->parser->diagnostics, ERROR_BAD_SPECIFIER, type[1].span,
           "'const' must stand before the type");
  put(rewriter, TOKEN_CONST, type->span);
  put(rewriter, type->kind, type[1].span);
  rewriter->next += 2;
  return true;
}

TokenList rewrite_habits(Parser *parser, TokenList tokens) {
  Rewriter rewriter = {
      .parser = parser, .next = tokens.items, .declared = {.arena = parser->arena}};
  for (const Token *token = tokens.items; token->kind != TOKEN_END; token++)
    if (is_type_token(token->kind) && token[1].kind == TOKEN_NAME)
      map_put(&rewriter.declared, token[1].name, token);

  while (rewriter.next->kind != TOKEN_END && !is_hopeless(parser)) {
    if (rewrite_word(&rewriter) || drop_case_label(&rewriter) || rewrite_increment(&rewriter) ||
        rewrite_pointer(&rewriter) || rewrite_late_const(&rewriter) ||
        rewrite_misspelling(&rewriter))
      continue;
    VECTOR_PUSH(parser->arena, rewriter.result, *rewriter.next++);
  }
  VECTOR_PUSH(parser->arena, rewriter.result, VECTOR_LAST(tokens));
  return rewriter.result;
}
