// Templates are split into words before they are filled, so no value can add or end a word.
#include "grade/command.h"

#include "grade/files.h"

static const char WHITE_SPACE[] = " \t\r\n";

void add_word(Arena *arena, Words *words, const char *word) {
  VECTOR_PUSH(arena, *words, word);
  VECTOR_PUSH(arena, *words, nullptr);
  words->count--;
}

void add_words(Arena *arena, Words *words, Words more) {
  VECTOR_EACH (const char *, word, more) add_word(arena, words, *word);
}

Words one_word(Arena *arena, const char *word) {
  Words words = {};
  add_word(arena, &words, word);
  return words;
}

void add_word_list(Arena *arena, Words *words, const char *const *list) {
  while (*list) add_word(arena, words, *list++);
}

bool has_word(Words words, const char *word) {
  VECTOR_EACH (const char *, each, words)
    if (strcmp(*each, word) == 0) return true;
  return false;
}

bool mentions(Words words, const char *part) {
  VECTOR_EACH (const char *, word, words)
    if (strstr(*word, part)) return true;
  return false;
}

void write_for_shell(Buffer *out, Words words) {
  static const char PLAIN[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=_";
  for (uint32_t i = 0; i < words.count; i++) {
    const char *word = words.items[i], *quote = *word && !word[strspn(word, PLAIN)] ? "" : "'";
    buffer_format(out, "%s%s", i ? " " : "", quote);
    for (; *word; word++) {
      buffer_char(out, *word);
      if (*word == '\'') buffer_string(out, "\\''");
    }
    buffer_string(out, quote);
  }
}

Words split_words(Arena *arena, const char *text) {
  Words words = {};
  char *copy = arena_allocate(arena, strlen(text) + 1);
  for (const char *next = text; *(next += strspn(next, WHITE_SPACE)); copy++) {
    add_word(arena, &words, copy);
    char quote = '\0';
    for (; *next && (quote || !strchr(WHITE_SPACE, *next)); next++) {
      if (*next == quote)
        quote = '\0';
      else if (!quote && (*next == '"' || *next == '\''))
        quote = *next;
      else
        *copy++ = *next;
    }
    if (quote) cannot_grade("a quote is not closed in: %s", text);
  }
  return words;
}

Words rough_shell_words(Arena *arena, const char *text) {
  static const char BETWEEN[] = " \t\r\n;&|<>()";
  Words words = {};
  while (*(text += strspn(text, BETWEEN))) {
    const char quote[] = {*text == '"' || *text == '\'' ? *text++ : '\0', '\0'};
    size_t length = strcspn(text, *quote ? quote : BETWEEN);
    add_word(arena, &words, arena_copy_text(arena, text, length));
    text += length + (*quote && text[length]);
  }
  return words;
}

static const Placeholder *placeholder_at(const char *text, const Placeholder *placeholders) {
  for (; *text == '{' && placeholders->name; placeholders++)
    if (starts_with(text, placeholders->name)) return placeholders;
  return nullptr;
}

static const char *fill_word(Arena *arena, const char *word, const Placeholder *placeholders) {
  Buffer filled = {};
  while (*word) {
    const Placeholder *found = placeholder_at(word, placeholders);
    if (!found) {
      buffer_char(&filled, *word++);
      continue;
    }
    for (uint32_t i = 0; i < found->value.count; i++)
      buffer_format(&filled, "%s%s", i ? " " : "", found->value.items[i]);
    word += strlen(found->name);
  }
  return finish_text(arena, &filled);
}

Words fill_template(Arena *arena, Words template, const Placeholder *placeholders) {
  Words command = {};
  VECTOR_EACH (const char *, word, template) {
    const Placeholder *found = placeholder_at(*word, placeholders);
    if (found && strcmp(*word, found->name) == 0)
      add_words(arena, &command, found->value);
    else
      add_word(arena, &command, fill_word(arena, *word, placeholders));
  }
  return command;
}
