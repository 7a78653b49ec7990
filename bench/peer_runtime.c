// The SysY library for programs that gcc or clang compile, on scanf and printf as the contest's is.
// It shares no code with runtime/, so a fault there shows as a difference.
#include "peer.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum { MICROSECONDS_PER_SECOND = 1000000, NANOSECONDS_PER_MICROSECOND = 1000 };

static long long timed_microseconds;

int getint(void) {
  int value = 0;
  return scanf("%d", &value) == 1 ? value : 0;
}

int getch(void) {
  return getchar();
}

float getfloat(void) {
  float value = 0;
  return scanf("%a", &value) == 1 ? value : 0;
}

int getarray(void *array) {
  int length = getint();
  for (int i = 0; i < length; i++) ((int *)array)[i] = getint();
  return length;
}

int getfarray(void *array) {
  int length = getint();
  for (int i = 0; i < length; i++) ((float *)array)[i] = getfloat();
  return length;
}

void putint(int value) {
  printf("%d", value);
}

void putch(int byte) {
  putchar(byte);
}

void putfloat(float value) {
  printf("%a", value);
}

void putarray(int length, const void *array) {
  printf("%d:", length);
  for (int i = 0; i < length; i++) printf(" %d", ((const int *)array)[i]);
  putchar('\n');
}

void putfarray(int length, const void *array) {
  printf("%d:", length);
  for (int i = 0; i < length; i++) printf(" %a", ((const float *)array)[i]);
  putchar('\n');
}

void putf(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
}

static long long microseconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (long long)now.tv_sec * MICROSECONDS_PER_SECOND +
         now.tv_nsec / NANOSECONDS_PER_MICROSECOND;
}

void starttime(void) {
  timed_microseconds -= microseconds_now();
}

void stoptime(void) {
  timed_microseconds += microseconds_now();
}

__attribute__((destructor)) static void report_time(void) {
  if (timed_microseconds <= 0) return;
  fprintf(stderr, "TOTAL: 0H-0M-%lldS-%lldus\n", timed_microseconds / MICROSECONDS_PER_SECOND,
          timed_microseconds % MICROSECONDS_PER_SECOND);
}
