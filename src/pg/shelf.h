/* The core's shelf, as one of PostgreSQL's temporary files. */
#ifndef HGPG_SHELF_H
#define HGPG_SHELF_H

#include "core/base/shelf.h"

/* It belongs to the current memory context and resource owner, and has no file until it is first used. */
extern HgShelf *hgpg_open_shelf(void);
extern void hgpg_close_shelf(HgShelf *shelf);

#endif
