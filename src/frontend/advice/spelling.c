// How near one word is to another, for suggestions.
#include "frontend/advice.h"

#include <ctype.h>

static uint32_t smaller(uint32_t left, uint32_t right) {
  return left < right ? left : right;
}

uint32_t edit_distance(const char *from, const char *to) {
  size_t rows = strnlen(from, LONGEST_SUGGESTION + 1),
         columns = strnlen(to, LONGEST_SUGGESTION + 1);
  if (rows > LONGEST_SUGGESTION || columns > LONGEST_SUGGESTION) return LONGEST_SUGGESTION;
  uint8_t cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
  for (size_t i = 0; i <= rows; i++) cost[i][0] = i;
  for (size_t j = 0; j <= columns; j++) cost[0][j] = j;
  for (size_t i = 1; i <= rows; i++)
    for (size_t j = 1; j <= columns; j++) {
      bool differs = tolower((unsigned char)from[i - 1]) != tolower((unsigned char)to[j - 1]);
      uint32_t best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
      best = smaller(best, cost[i - 1][j - 1] + differs);
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
        best = smaller(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  return cost[rows][columns];
}

// A third of the letters may be wrong. That would leave `if` only its case, so it gets two slips.
bool is_misspelt(const char *word, const Keyword *keyword) {
  if (strcmp(keyword->word, "if") == 0 && (!strcmp(word, "fi") || !strcmp(word, "iff")))
    return true;
  size_t length = strlen(keyword->word), slips = length / 3;
  return strlen(word) + slips >= length && edit_distance(word, keyword->word) <= slips;
}

void report_misspelt(Parser *parser, DiagnosticKind kind, Span span, const Keyword *keyword) {
  Diagnostic *error =
      diagnose(parser->diagnostics, kind, span, "unknown word '%s'; did you mean '%s'?",
               span_text(parser, span), keyword->word);
  diagnostic_fix(error, span, keyword->word);
}
