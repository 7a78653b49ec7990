// The graphs of --emit=html, drawn by Graphviz's `dot` while the page is made.
#ifndef SYSYC_VIEWS_DRAWINGS_H
#define SYSYC_VIEWS_DRAWINGS_H

#include "views/page_data.h"

// Gives each graph its SVG, or the reason why it has none. Takes a few seconds at most.
GraphWriter write_drawings;

#endif
