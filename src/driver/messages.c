// Messages quote paths and options, so control bytes are kept from reaching the terminal.
#include "driver/messages.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

bool complain(const char *format, ...) {
  char message[3 * PATH_MAX];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  for (char *byte = message; *byte; byte++)
    if (iscntrl((unsigned char)*byte)) *byte = '?';
  fprintf(stderr, "sysyc: error: %s\n", message);
  return false;
}
