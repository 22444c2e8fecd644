/* Joins the core to the server: its memory, and its cleaning up after errors. */
#ifndef HGPG_HOST_H
#define HGPG_HOST_H

#include "postgres.h"

/* VARDATA and its like were in postgres.h until 16. */
#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

#include "lib/ilist.h"

#include "core/base/common.h"

/* hypgen.cache_size, in kB */
extern int hgpg_cache_size;
/* Those that are using the cache. */
extern dlist_head hgpg_statements;

/* An arena that is destroyed when the context is reset or deleted. Never destroy it yourself. */
extern HgArena *hgpg_arena(MemoryContext context);
extern void hgpg_guard(HgAction body, HgAction cleanup, void *argument);

/* Trims the cache to hypgen.cache_size, unless a statement is using it. */
extern void hgpg_trim_if_idle(void);
/* The default of that setting grows with the largest corpus. */
extern void hgpg_note_corpus_size(size_t bytes);

#endif
