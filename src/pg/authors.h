/* People's names in SQL. */
#ifndef HGPG_AUTHORS_H
#define HGPG_AUTHORS_H

#include "postgres.h"

#include "fmgr.h"

#include "core/names/authors.h"

/* The key of a text, valid until the next call; empty if it names nobody. It takes over fn_extra. */
extern HgText hgpg_author_key(FunctionCallInfo fcinfo, Datum name, HgAuthorMatch match);

#endif
