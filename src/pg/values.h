/* SQL values to core values and back. The core speaks UTF-8, whatever the database's encoding. */
#ifndef HGPG_VALUES_H
#define HGPG_VALUES_H

#include "postgres.h"

#include "catalog/pg_type.h"
#include "fmgr.h"
#include "utils/array.h"

#include "core/corpus/corpus.h"
#include "pg/host.h"

/* They undo hgpg_text_datum, references included. The result may point into the argument. */
extern HgText hgpg_utf8(const char *server_bytes, size_t length);
extern HgText hgpg_text(Datum value);

/* A character that the database's encoding lacks becomes a reference, such as &#948;. */
extern Datum hgpg_text_datum(HgText utf8);
extern Datum hgpg_text_array(const HgText *texts, size_t count);
/* Of floats for FLOAT4OID, and of doubles for FLOAT8OID. */
extern Datum hgpg_number_array(Oid type, const void *numbers, size_t count);
/* Zeroed, to be filled in place. construct_array would take the elements one at a time. */
extern ArrayType *hgpg_new_array(Oid type, size_t length, size_t bytes);

/*
 * For a value that is about to be read whole. A scan goes down its pages, so the processor does not foresee
 * the start of the next value.
 */
static inline void
hgpg_prefetch(const void *start, size_t length)
{
    for (size_t at = 0; at < Min(length, 1024); at += 64)
        __builtin_prefetch((const char *) start + at);
}

/* The elements of a text array that are not NULL. */
extern HgText *hgpg_texts(Datum array, size_t *count);

#endif
