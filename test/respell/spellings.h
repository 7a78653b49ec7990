// The ways to write one counted loop. README.md shows each.
#ifndef SYSYC_RESPELL_SPELLINGS_H
#define SYSYC_RESPELL_SPELLINGS_H

#include "counted.h"
#include "support/buffer.h"

// Every name that respelling adds starts with this.
#define ADDED_PREFIX "respell_"

typedef struct Respeller Respeller;

typedef struct {
  const char *name;
  void (*respell)(Respeller *respeller, const CountedLoop *counted);
} Respelling;

extern const Respelling spellings[];
extern const uint32_t spelling_count;

// Appends the whole program, with every line where it was.
void write_respelt(Arena *arena, const Program *program, const Respelling *spelling, Buffer *out);

#endif
