/* SQL that training runs. The caller has connected to SPI, and errors undo what these change. */
#ifndef HGPG_STATEMENT_H
#define HGPG_STATEMENT_H

#include "postgres.h"

#include "executor/spi.h"

typedef struct HgpgArgument
{
    Oid type;
    Datum value;
    bool is_null;
} HgpgArgument;

typedef struct HgpgSql
{
    const char *sql;
    const HgpgArgument *arguments;
    int count;
} HgpgSql;

#define HGPG_SQL(sql, ...)                                                                                   \
    ((HgpgSql){sql, (const HgpgArgument[]){__VA_ARGS__}, lengthof(((const HgpgArgument[]){__VA_ARGS__}))})

#define HGPG_VALUE(type, datum) ((HgpgArgument){type, datum, false})

/* A null pointer is NULL. */
extern HgpgArgument hgpg_string_argument(const char *string);

/*
 * Runs under a new snapshot, whatever the isolation level. If crosscheck is given, changing a row that it
 * does not see is a serialization failure.
 */
extern void hgpg_execute_latest(HgpgSql statement, Snapshot crosscheck);

/* Runs one of the extension's own statements on its own tables, as their owner, under a new snapshot. */
extern void hgpg_execute_private(HgpgSql statement);

/* A column, from 1, of the first row of the last result; 0 if it is NULL. */
extern Datum hgpg_result(int column);

#endif
