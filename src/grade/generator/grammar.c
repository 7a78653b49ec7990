// Reads rules line by line. A rule's name starts in the first column, an alternative starts
// in the third with an optional weight, optional conditions and a bar, and a line further in
// continues it.
#include "grade/generator/grammar.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALTERNATIVE_INDENT = 2 };

void grammar_fault(const char *problem, const char *text) {
  fprintf(stderr, "a fault in the generator's rules: %s: %.200s\n", problem, text);
  exit(1);
}

const char *closing_bracket(const char *open) {
  int depth = 0;
  for (const char *next = open; *next; next++) {
    if (strchr("([{", *next)) depth++;
    if (strchr(")]}", *next) && --depth == 0) return next;
  }
  grammar_fault("unclosed bracket", open);
}

static const char *trimmed(Arena *arena, const char *begin, const char *end) {
  while (begin < end && *begin == ' ') begin++;
  while (begin < end && end[-1] == ' ') end--;
  return arena_copy_text(arena, begin, (size_t)(end - begin));
}

Texts split_bracketed(Arena *arena, const char *open, char separator) {
  Texts pieces = {};
  const char *end = closing_bracket(open), *piece = open + 1;
  for (const char *next = piece; next < end; next++) {
    if (strchr("([{", *next)) next = closing_bracket(next);
    if (*next != separator || next[1] == separator || next[-1] == separator) continue;
    VECTOR_PUSH(arena, pieces, trimmed(arena, piece, next));
    piece = next + 1;
  }
  VECTOR_PUSH(arena, pieces, trimmed(arena, piece, end));
  return pieces;
}

const Rule *grammar_find(const Grammar *grammar, const char *name) {
  VECTOR_EACH (const Rule, rule, grammar->rules)
    if (strcmp(rule->name, name) == 0) return rule;
  return nullptr;
}

static void start_rule(Grammar *grammar, const char *line) {
  size_t length = strcspn(line, "(");
  Rule rule = {.name = arena_copy_text(grammar->arena, line, length)};
  if (grammar_find(grammar, rule.name)) grammar_fault("rule defined twice", line);
  if (line[length] == '(') {
    rule.parameters = split_bracketed(grammar->arena, line + length, ',');
    rule.takes_block = strcmp(VECTOR_LAST(rule.parameters), "body") == 0;
    if (rule.takes_block) rule.parameters.count--;
  }
  VECTOR_PUSH(grammar->arena, grammar->rules, rule);
}

static void start_alternative(Grammar *grammar, const char *line) {
  char *needs = nullptr;
  uint32_t weight = (uint32_t)strtoul(line, &needs, 10);
  const char *bar = needs + strspn(needs, " !" NAME_LETTERS);
  if (grammar->rules.count == 0 || *bar != '|') grammar_fault("misplaced text", line);
  Alternative alternative = {.weight = weight ? weight : 1,
                             .text = trimmed(grammar->arena, bar + 1, strchr(bar, 0))};
  for (size_t length = 0; (needs += strspn(needs, " ")) < bar; needs += length) {
    length = strcspn(needs, " |");
    VECTOR_PUSH(grammar->arena, alternative.needs, arena_copy_text(grammar->arena, needs, length));
  }
  VECTOR_PUSH(grammar->arena, VECTOR_LAST(grammar->rules).alternatives, alternative);
}

static void continue_alternative(Grammar *grammar, const char *line) {
  if (grammar->rules.count == 0 || VECTOR_LAST(grammar->rules).alternatives.count == 0)
    grammar_fault("misplaced text", line);
  Alternative *last = &VECTOR_LAST(VECTOR_LAST(grammar->rules).alternatives);
  last->text = arena_format(grammar->arena, "%s %s", last->text, line);
}

void grammar_read(Grammar *grammar, const char *text) {
  for (; *text; text += strcspn(text, "\n"), text += *text == '\n') {
    const char *line = arena_copy_text(grammar->arena, text, strcspn(text, "#\r\n"));
    size_t indent = strspn(line, " ");
    if (!line[indent]) continue;
    if (indent == 0)
      start_rule(grammar, line);
    else if (indent == ALTERNATIVE_INDENT)
      start_alternative(grammar, line + indent);
    else
      continue_alternative(grammar, line + indent);
  }
}
