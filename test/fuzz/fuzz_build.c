/* Any bytes as papers: one a line, with tabs between year and fields. What is built is never damaged. */
#include "fuzz.h"

#include "core/base/hash.h"
#include "core/corpus/derived.h"
#include "core/ingest/build.h"
#include "core/ingest/fields.h"

typedef struct Papers
{
    HgArena *arena;
    HgText lines;
    HgStore *store;
} Papers;

static void
add_papers(HgBuilder *builder, void *argument)
{
    HgText lines = ((const Papers *) argument)->lines;

    for (int paper = 0; lines.length; paper++)
    {
        HgText line = take_field(&lines, '\n');
        int year;
        char id[16];

        if (!hg_parse_year(take_field(&line, '\t'), &year))
            year = 2000 + paper % 3 * 4;
        snprintf(id, sizeof id, "%d", paper);
        if (hg_add_paper(builder, hg_text(id), year))
            for (int field = 0; line.length; field++)
                hg_add_field(builder, field % (HG_FIELD_NAME + 1), take_field(&line, '\t'));
    }
}

static void
store_and_ask(void *argument)
{
    const Papers *papers = argument;

    hg_store_derived(papers->arena, papers->store);

    HgCorpus *corpus = open_segments(papers->arena, write_segments(papers->arena, papers->store));
    HgCut cut = hg_cut(corpus, HG_ALL_YEARS);

    for (uint32_t id = 0; id < HG_MIN(cut.count[HG_KEYWORD], 3); id++)
        ask(papers->arena, corpus, hg_text_copy(papers->arena, hg_name(&cut, HG_KEYWORD, id)),
            hg_hash(papers->lines, id));
}

void
fuzz(HgArena *arena, HgText input)
{
    Papers papers = {arena, input, NULL};
    HgText first = take_field(&input, '\n');
    HgAlias alias = {.entity = take_field(&first, '\t'), .case_sensitive = input.length % 2};
    HgMessage error;

    alias.alias = take_field(&first, '\t');
    alias.kind = take_field(&first, '\t');

    HgPaperSource source = {add_papers, &papers, true, false, &alias, input.length % 3 == 0};

    papers.store = hg_build(arena, &source, &(HgOptions){0});
    require(hg_try(store_and_ask, &papers, &error) || strcmp(error.sqlstate, HG_DAMAGED) != 0);
}
