/* The table that holds vectors. */
#ifndef HGPG_TARGET_H
#define HGPG_TARGET_H

#include "pg/train/job.h"

/* Where a target's name leads under the caller's search_path. Fails unless the caller may write there. */
extern HgpgTarget hgpg_resolve_target(text *name);

/* Qualified and quoted. */
extern char *hgpg_target_name(const HgpgTarget *target);
extern bool hgpg_target_is_temporary(const HgpgTarget *target);

/* Fails unless the relation has the columns of a vectors table. */
extern void hgpg_check_vectors_table(Oid relation);

/* Replaces the model's rows, and creates the table if need be. The caller has connected to SPI. */
extern void hgpg_write_model(HgArena *scratch, const HgpgTarget *target, const HgModel *model);

#endif
