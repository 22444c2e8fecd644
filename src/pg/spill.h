/* The core's spill file, as one of PostgreSQL's temporary files. */
#ifndef HGPG_SPILL_H
#define HGPG_SPILL_H

#include "core/base/spill.h"

/* It belongs to the current memory context and resource owner, and has no file until it is first used. */
extern HgSpillFile *hgpg_open_spill(void);
extern void hgpg_close_spill(HgSpillFile *spill);

#endif
