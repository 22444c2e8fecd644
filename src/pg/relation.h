/* Reads users' relations, always through SPI, so that grants and row security apply. */
#ifndef HGPG_RELATION_H
#define HGPG_RELATION_H

#include "postgres.h"

#include "access/tupdesc.h"
#include "executor/spi.h"

typedef struct HgpgRelation
{
    Oid id;
    /* Qualified and quoted. */
    const char *name;
    TupleDesc columns;
} HgpgRelation;

/* Locks it until the end of the transaction, so that its name and columns stay as they are. Reads no rows. */
extern HgpgRelation hgpg_relation(Oid id);

typedef struct HgpgColumn
{
    /* Quoted; NULL if there is no such column. */
    const char *name;
    /* Domains are resolved. */
    Oid type;
} HgpgColumn;

/* Finds a lower-case name in any letter case. */
extern HgpgColumn hgpg_find_column(const HgpgRelation *relation, const char *name);
/* `expected` lists the relation's columns for the hint. */
extern HgpgColumn hgpg_require_column(const HgpgRelation *relation, const char *name, const char *expected);

/* Runs in a memory context that is reset after each row. */
typedef void (*HgpgRowHandler)(void *argument, const Datum *values, const bool *nulls);

/* Runs a read-only query under the statement's snapshot, and streams its rows. */
extern void hgpg_scan(const char *query, HgpgRowHandler handler, void *argument);
/* The same for a query that is run often, whose plan is kept. */
extern void hgpg_scan_prepared(const char *query, HgpgRowHandler handler, void *argument);

/* How many scans so far had a volatile function, in a view or a policy. It sees past their snapshot. */
extern uint64_t hgpg_volatile_scans;

/* A scanned view may call hypgen in turn. The cache's pins up to this mark belong to the calls that wait. */
extern uint64_t hgpg_outer_pins(void);

/* Whether the snapshot alone decides which rows the current role sees. */
extern bool hgpg_is_plain_table(Oid relation);

#endif
