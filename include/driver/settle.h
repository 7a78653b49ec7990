// The second step of parse_options: what depends on several options together.
#ifndef SYSYC_DRIVER_SETTLE_H
#define SYSYC_DRIVER_SETTLE_H

#include "driver/options.h"

typedef enum { COLOR_ALWAYS, COLOR_NEVER, COLOR_AUTO } ColorChoice;

// What must be remembered until every option has been seen.
typedef struct {
  Arena *arena;
  Options *options;
  const char *spelling; // of the option at hand, without its value
  VECTOR(const char *) files;
  ColorChoice color;
  bool has_emit, has_dialect, wants_llvm, is_ustc_call, is_syntax_only;
} OptionParser;

// For a wrong call, prints why and returns false.
bool settle_options(const OptionParser *parser);

#endif
