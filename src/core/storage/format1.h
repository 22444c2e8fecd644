/* All that is particular to format 1, which hypgen 0.1.0 wrote. */
#ifndef HG_FORMAT1_H
#define HG_FORMAT1_H

#include "core/storage/format.h"
#include "core/storage/segments.h"

/* It stored no labels, since its sections had a fixed order. They are put in the order of the labels. */
extern HgLabels hg_format1_labels(HgArena *arena, HgHeader *header);

#endif
