/* Builds a corpus from users' tables. */
#ifndef HGPG_SOURCES_H
#define HGPG_SOURCES_H

#include "postgres.h"

#include "core/ingest/build.h"

/* All but the papers may be InvalidOid. */
typedef struct HgpgSources
{
    Oid papers;
    Oid authorships;
    Oid terms;
    Oid dictionary;
} HgpgSources;

/* The spill file may be NULL. */
extern HgStore *hgpg_build(HgArena *arena, HgpgSources sources, const HgOptions *options,
                           const HgSpillFile *spill);

#endif
