/* The papers that a page cites. They are noted as it is written, and looked up together at the end. */
#ifndef HG_CITATIONS_H
#define HG_CITATIONS_H

#include "core/report/html.h"

/* A row of the user's papers. A field that it lacks is empty. */
typedef struct HgPaperText
{
    HgText title;
    HgText abstract;
    HgText doi;
    HgText url;
} HgPaperText;

typedef struct HgPaperTexts
{
    /* Fills in the papers that it finds. Their texts must live in the arena. */
    void (*fetch)(void *source, HgArena *arena, const HgText *ids, uint32_t count, HgPaperText *papers);
    void *source;
} HgPaperTexts;

#define HG_CITED_NAMES 2

typedef struct HgCitation
{
    /* Where it goes in the page. */
    size_t place;
    uint32_t paper;
    /* What the quoted sentence should mention. */
    HgText names[HG_CITED_NAMES];
} HgCitation;

typedef HG_VEC(HgCitation) HgCitations;

/* The texts must live as long as the page. */
extern void hg_cite(HgPage *page, HgCitations *citations, uint32_t paper, HgText name, HgText other_name);

/* The page with its citations in place: bare ids if `texts` is NULL. */
extern HgText hg_cited_page(const HgPage *page, const HgCitations *citations, const HgCut *cut,
                            const HgPaperTexts *texts);

#endif
