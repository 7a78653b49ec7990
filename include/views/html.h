// --emit=html: one page with the source beside the LLVM IR, as it was after each pass.
#ifndef SYSYC_VIEWS_HTML_H
#define SYSYC_VIEWS_HTML_H

#include "views/page_data.h"

// `module` is in its final state.
void write_page(Page *page, const Module *module, const Remark *remarks, uint32_t remark_count,
                Buffer *out);

#endif
