/* Any bytes as a property of a sound corpus. Its papers ascend. */
#include "fuzz.h"

#include "core/base/hash.h"
#include "core/search/property.h"

void
fuzz(HgArena *arena, HgText input)
{
    HgCorpus *corpus = hg_corpus_open(arena, sample_store());
    HgCut cut = hg_cut(corpus, 2008);
    HgIds papers = hg_property(arena, &cut, input).papers;

    for (uint32_t i = 0; i < papers.count; i++)
        require(papers.items[i] < cut.count[HG_PAPER] && (i == 0 || papers.items[i - 1] < papers.items[i]));
    ask(arena, corpus, input, hg_hash(input, 0));
}
