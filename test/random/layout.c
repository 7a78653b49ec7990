// A line ends at a semicolon, a block's brace or the end of a comment. Braces after `=` belong to
// an initialiser, and semicolons in brackets to a `for`.
#include "layout.h"

#include "grammar.h"

#include <string.h>

enum { INDENT = 2 };

static const char *end_of_line(const char *line) {
  if (strncmp(line, "/*", 2) == 0) return strstr(line, "*/") + 2;
  const char *end = line;
  while (*(end += strcspn(end, ";{}(")) == '(') end = closing_bracket(end);
  if (*end == '{' && end - line >= 2 && end[-2] == '=') end += strcspn(end, ";");
  return *end ? end + 1 : end;
}

void write_laid_out(FILE *file, const char *source) {
  int depth = 0;
  for (source += strspn(source, " "); *source; source += strspn(source, " ")) {
    const char *end = end_of_line(source);
    if (end[-1] == '}') depth--;
    fprintf(file, "%*s", depth * INDENT, "");
    for (; source < end; source++)
      if (source[0] != ' ' || !strchr(" ,;)", source[1])) fputc(*source, file);
    fputc('\n', file);
    if (end[-1] == '{') depth++;
  }
}
