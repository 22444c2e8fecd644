/* Writes a page. It is all ASCII, so it means the same in every database and client encoding. */
#ifndef HG_HTML_H
#define HG_HTML_H

#include "core/base/common.h"

typedef struct HgPage
{
    HgArena *arena;
    HgBuffer html;
} HgPage;

/* For our own markup and numbers. Users' text must go through hg_put_text. */
extern void hg_put_markup(HgPage *page, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Safe both between tags and in a quoted attribute. */
extern void hg_put_text(HgPage *page, HgText text);

/* With commas between the thousands. */
extern void hg_put_number(HgPage *page, uint32_t number);
/* The number, then the singular or the plural. */
extern void hg_put_count(HgPage *page, uint32_t count, const char *one, const char *many);

/* A compound's name, with its amounts as subscripts. */
extern void hg_put_formula(HgPage *page, HgText name);

#endif
