// Lets a C or C++ compiler take a SysY program: declares the library that peer_runtime.c defines.
#ifndef SYSYC_BENCH_PEER_H
#define SYSYC_BENCH_PEER_H

#ifdef __cplusplus
extern "C" {
#endif

int getint();
int getch();
float getfloat();
void putint(int value);
void putch(int byte);
void putfloat(float value);
void putf(const char *format, ...);
void starttime();
void stoptime();
#define _sysy_starttime(line) starttime()
#define _sysy_stoptime(line) stoptime()

// These take void pointers because SysY lets a matrix stand for a row.
int getarray(void *array);
int getfarray(void *array);
void putarray(int length, const void *array);
void putfarray(int length, const void *array);

#ifdef __cplusplus
}
#endif

#endif
