/* Pairs a paper's authors with their ids. */
#ifndef HGPG_BYLINES_H
#define HGPG_BYLINES_H

#include "postgres.h"

#include "core/ingest/build.h"

/* Adds the authors of a row of the papers' query, if it has as many ids as names. Returns whether it did. */
extern bool hgpg_add_authors_with_ids(HgBuilder *builder, const Datum *values, const bool *nulls);

#endif
