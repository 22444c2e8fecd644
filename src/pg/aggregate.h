/* The state of an aggregate that collects its rows. It is palloc'd, so that hash aggregation can count it. */
#ifndef HGPG_AGGREGATE_H
#define HGPG_AGGREGATE_H

#include "postgres.h"

#include "fmgr.h"

typedef struct HgpgCollection
{
    void *items;
    size_t count;
    size_t capacity;
    /* What holds for all the rows; 0 at first. */
    int64 setting;
} HgpgCollection;

/* The state in the call's first argument, or a new one if that is NULL. */
extern HgpgCollection *hgpg_collection(FunctionCallInfo fcinfo);

/* For a deserialisation function: an empty state in the current context. */
extern HgpgCollection *hgpg_new_collection(void);

/* Makes room for `more` items, and returns the place of the first. The caller raises the count. */
extern void *hgpg_collection_room(HgpgCollection *collection, size_t more, size_t size);

#endif
