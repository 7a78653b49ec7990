// The page is page.html with its style, its script and the data filled in. The script turns the
// data into elements, so nothing from the source is ever read as markup.
#include "views/html.h"

#include "views/drawings.h"

static const char page_html[] = {
#embed "page/page.html" suffix(, 0)
};
static const char page_css[] = {
#embed "page/page.css" suffix(, 0)
};
static const char page_js[] = {
#embed "page.js" suffix(, 0)
};

// Copies the template up to the marker, and returns what follows it.
static const char *copy_until(const char *template, const char *marker, Buffer *out) {
  const char *place = strstr(template, marker);
  buffer_bytes(out, template, (size_t)(place - template));
  return place + strlen(marker);
}

void write_page(Page *page, const Module *module, const Remark *remarks, uint32_t remark_count,
                Buffer *out) {
  const char *rest = copy_until(page_html, "/*STYLE*/", out);
  buffer_string(out, page_css);
  rest = copy_until(rest, "/*DATA*/", out);
  write_page_data(page, module, remarks, remark_count, write_drawings, out);
  rest = copy_until(rest, "/*SCRIPT*/", out);
  buffer_string(out, page_js);
  buffer_string(out, rest);
}
