// The version of sysyc and sysy-grade. The Makefile reads it from here.
#ifndef SYSYC_SUPPORT_VERSION_H
#define SYSYC_SUPPORT_VERSION_H

#define SYSYC_VERSION "1.0.0"

#endif
