// Pages are found through a map that is small enough to stay in the cache.
#include "ir/side_table.h"

void turn_to_page(SideTable *table, uint32_t number) {
  const void *key = map_key_of_hash((uint64_t)number * 2);
  SideEntry *page = map_get(&table->pages, key);
  if (!page) {
    page = ARENA_ARRAY(table->pages.arena, SideEntry, SIDE_PAGE_LENGTH);
    map_put(&table->pages, key, page);
  }
  table->last_page = page;
  table->last_page_number = number;
}
