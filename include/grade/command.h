// Commands as lists of words, and the templates that they are made from. No shell is involved.
#ifndef SYSYC_GRADE_COMMAND_H
#define SYSYC_GRADE_COMMAND_H

#include "support/vector.h"

// The items are followed by a NULL, as exec wants, unless there are none.
typedef VECTOR(const char *) Words;

void add_word(Arena *arena, Words *words, const char *word);
void add_words(Arena *arena, Words *words, Words more);

// Splits at white space. Single or double quotes keep a word together; nothing else is special.
Words split_words(Arena *arena, const char *text);

typedef struct {
  const char *name; // with its braces; NULL ends a list of placeholders
  Words value;
} Placeholder;

// A word that is a placeholder becomes all the words of its value. Inside a longer word, the value
// goes in with spaces between. What was filled in is not looked at again.
Words fill_template(Arena *arena, Words template, const Placeholder *placeholders);

#endif
