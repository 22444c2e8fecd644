/* Builds a corpus from users' tables. */
#ifndef HGPG_SOURCES_H
#define HGPG_SOURCES_H

#include "postgres.h"

#include "core/ingest/build.h"
#include "pg/corpus/papers_query.h"

/* The spill file may be NULL. */
extern HgStore *hgpg_build(HgArena *arena, HgpgSources sources, const HgOptions *options,
                           const HgSpillFile *spill);

#endif
