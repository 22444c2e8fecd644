/* Writes a page. It is all ASCII, so it means the same in every database and client encoding. */
#ifndef HG_HTML_H
#define HG_HTML_H

#include "core/corpus/corpus.h"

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

/* A text from hg_marked_text, with its subscripts and superscripts. */
extern void hg_put_marked(HgPage *page, HgText marked);

/* Apart from its neighbours, in case it runs from right to left. */
extern void hg_put_name(HgPage *page, HgText name);
/* A compound's amounts are subscripts. */
extern void hg_put_entity(HgPage *page, const HgCut *cut, uint32_t entity);

/* The start tag. With no site, the path is a whole address, which the caller has checked. */
extern void hg_open_link(HgPage *page, const char *site, HgText path);

#endif
