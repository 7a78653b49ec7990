// What <string.h> lacks.
#ifndef SYSYC_SUPPORT_STRINGS_H
#define SYSYC_SUPPORT_STRINGS_H

#include <string.h>

static inline bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

#endif
