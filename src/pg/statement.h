/* What the calls of one statement share. */
#ifndef HGPG_STATEMENT_CACHE_H
#define HGPG_STATEMENT_CACHE_H

#include "core/base/cache.h"
#include "pg/host.h"

typedef struct HgpgStatement
{
    /* These end with the statement. */
    MemoryContext context;
    HgCacheGroup *cache;
    struct HgpgScoreFile *score_file;
    dlist_node node;
} HgpgStatement;

/* The first four bytes of each key in the statement's cache and the connection's. */
typedef enum HgpgKeyKind
{
    HGPG_CORPUS,
    HGPG_VECTOR_TABLE,
    HGPG_VECTORS_ARGUMENT,
    HGPG_UNSHARED,
    HGPG_ANSWERS
} HgpgKeyKind;

extern HgCacheGroup *hgpg_connection_cache(void);

/* The one that the current call of an SQL function belongs to. */
extern HgpgStatement *hgpg_statement(void);

/* A corpus or a table of vectors, as an entry of the cache. */
typedef struct HgpgOpened
{
    void *contents;
    HgCacheGroup *group;
    HgText name;
    /* No other in this process has had it. */
    uint64_t serial;
    /* Whether a later command of the transaction, such as a refresh, can take away what is still unread. */
    bool is_perishable;
} HgpgOpened;

/* Reads a relation now. The result is pinned: found in the connection's cache, or from hgpg_keep_opened. */
typedef HgpgOpened *(*HgpgOpener)(HgArena *scratch, Oid relation, HgCacheGroup *statement);
/* With a name it serves later statements too. */
extern HgpgOpened *hgpg_keep_opened(HgArena *arena, void *contents, const HgText *name,
                                    HgCacheGroup *statement);
/* What a scan of the relation would show now. It calls `open` unless the statement knows that already. */
extern const HgpgOpened *hgpg_open(HgArena *scratch, HgpgStatement *statement, HgpgKeyKind kind, Oid relation,
                                   HgpgOpener open);

/* Unpins down to a mark, and trims the cache to what a running statement may have. */
extern void hgpg_release(uint64_t mark);

extern void hgpg_follow_statements(void);

#endif
