/* Joins the core to the server: its errors, interrupts and memory. */
#ifndef HGPG_HOST_H
#define HGPG_HOST_H

#include "postgres.h"

/* VARDATA and its like were in postgres.h until 16. */
#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

#include "core/base/common.h"
#include "pg/settings.h"

/* An arena that is destroyed when the context is reset or deleted. Never destroy it yourself. */
extern HgArena *hgpg_arena(MemoryContext context);

#endif
