/* The SQL type author_set. */
#ifndef HGPG_AUTHOR_SET_H
#define HGPG_AUTHOR_SET_H

#include "postgres.h"

#include "fmgr.h"

#include "core/people/author_set.h"

/* The set may point into the value. */
extern HgAuthorSet hgpg_author_set(Datum value);

#endif
