// Commands as lists of words, and the templates that they are made from. No shell is involved.
#ifndef SYSYC_GRADE_COMMAND_H
#define SYSYC_GRADE_COMMAND_H

#include "grade/text.h"
#include "support/vector.h"

// The items are followed by a null, as exec wants, unless there are none.
typedef VECTOR(const char *) Words;

void add_word(Arena *arena, Words *words, const char *word);
void add_words(Arena *arena, Words *words, Words more);
Words one_word(Arena *arena, const char *word);

// ADD_WORDS(arena, &words, "-o", path)
#define ADD_WORDS(arena, words, ...)                                                               \
  add_word_list((arena), (words), (const char *const[]){__VA_ARGS__, nullptr})
void add_word_list(Arena *arena, Words *words, const char *const *list);

bool has_word(Words words, const char *word);

// Whether the part is somewhere in one of the words.
bool mentions(Words words, const char *part);

// The words as a shell would need them, with quotes where they matter.
void write_for_shell(Buffer *out, Words words);

// Splits at white space. Single or double quotes keep a word together; nothing else is special.
Words split_words(Arena *arena, const char *text);

// Splits a shell's command at blanks and operators: enough to see which files it names.
Words rough_shell_words(Arena *arena, const char *text);

typedef struct {
  const char *name; // with its braces; null ends a list of placeholders
  Words value;
} Placeholder;

// A word that is a placeholder becomes all the words of its value. Inside a longer word, the value
// goes in with spaces between. What was filled in is not looked at again.
Words fill_template(Arena *arena, Words template, const Placeholder *placeholders);

#endif
