// Messages quote paths and options, so control bytes are kept from reaching the terminal.
#include "driver/messages.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

void mask_control_bytes(char *text) {
  for (; *text; text++)
    if (iscntrl((unsigned char)*text)) *text = '?';
}

bool complain(const char *format, ...) {
  char message[3 * PATH_MAX];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  mask_control_bytes(message);
  fprintf(stderr, "sysyc: error: %s\n", message);
  return false;
}
