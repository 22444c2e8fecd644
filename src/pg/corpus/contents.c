/* What a corpus holds: entities, keywords, mentions, property_terms and corpus_info. */
#include "pg/arguments.h"
#include "pg/corpus/open.h"
#include "pg/rows.h"

#include "core/base/sort.h"
#include "core/ingest/build.h"
#include "core/search/suggest.h"

static void *
order_terms(HgArena *arena, const HgCut *cut, const void *key)
{
    HgNode node = *(const HgNode *) key;
    const uint32_t *papers = hg_paper_counts(arena, cut, node);
    const uint32_t *ranks = hg_key_ranks(cut, node);
    HgKeyed *order = hg_new(arena, HgKeyed, cut->count[node]);
    HgIdVec terms = {0};

    for (uint32_t id = 0; id < cut->count[node]; id++)
        order[id] = (HgKeyed){(uint64_t) ~papers[id] << 32 | ranks[id], id};
    hg_sort_keyed(arena, order, cut->count[node]);
    for (uint32_t i = 0; i < cut->count[node] && papers[order[i].id]; i++)
        hg_push(arena, &terms, order[i].id);
    hg_free(order);
    return hg_boxed(arena, HgIds, hg_ids(&terms));
}

/* Those with papers, the commonest first, then by key. */
static HgIds
terms_by_papers(HgArena *arena, const HgCut *cut, HgNode node)
{
    return *(HgIds *) hg_memo(arena, cut, order_terms, &node, sizeof node);
}

/* An entity first appears in the year that numbered it. */
static int
first_year(const HgCut *cut, uint32_t entity)
{
    const HgYear *year = cut->corpus->years;

    while (year->count[HG_ENTITY] <= entity)
        year++;
    return year->year;
}

/* entities(corpus, before) */
PG_FUNCTION_INFO_V1(hypgen_entities);
Datum
hypgen_entities(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgpgCall call = hgpg_begin(fcinfo);
    HgCut cut = hg_cut(call.corpus, hgpg_before_arg(fcinfo, 1));
    HgIds entities = terms_by_papers(call.arena, &cut, HG_ENTITY);
    const uint32_t *papers = hg_paper_counts(call.arena, &cut, HG_ENTITY);
    const uint32_t *kinds = hg_entity_kinds(call.arena, &cut);

    for (uint32_t i = 0; i < entities.count; i++)
    {
        uint32_t entity = entities.items[i];

        hgpg_put_key_and_name(rows, &cut, HG_ENTITY, entity);
        hgpg_put_text(rows, hg_kind_name(call.corpus, kinds[entity]));
        hgpg_put_int(rows, (int32) papers[entity]);
        hgpg_put_int(rows, first_year(&cut, entity));
    }
    return (Datum) 0;
}

/* keywords(corpus, before) */
PG_FUNCTION_INFO_V1(hypgen_keywords);
Datum
hypgen_keywords(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgpgCall call = hgpg_begin(fcinfo);
    HgCut cut = hg_cut(call.corpus, hgpg_before_arg(fcinfo, 1));
    HgIds keywords = terms_by_papers(call.arena, &cut, HG_KEYWORD);
    const uint32_t *papers = hg_paper_counts(call.arena, &cut, HG_KEYWORD);
    const uint8_t *fillers = hg_fillers(&cut);

    for (uint32_t i = 0; i < keywords.count; i++)
    {
        if (fillers[keywords.items[i]])
            continue;
        hgpg_put_key_and_name(rows, &cut, HG_KEYWORD, keywords.items[i]);
        hgpg_put_int(rows, (int32) papers[keywords.items[i]]);
    }
    return (Datum) 0;
}

/* mentions(corpus, before) */
PG_FUNCTION_INFO_V1(hypgen_mentions);
Datum
hypgen_mentions(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgpgCall call = hgpg_begin(fcinfo);
    HgCut cut = hg_cut(call.corpus, hgpg_before_arg(fcinfo, 1));
    HgLists entities = hg_paper_lists(&cut, HG_ENTITY, hg_all_papers(&cut));

    for (uint32_t paper = 0; paper < cut.count[HG_PAPER]; paper++)
    {
        if (entities.starts[paper] == entities.starts[paper + 1])
            continue;

        HgText id = hg_key(&cut, HG_PAPER, paper);
        int year = hg_paper_year(&cut, paper);

        for (uint32_t at = entities.starts[paper]; at < entities.starts[paper + 1]; at++)
        {
            hgpg_put_text(rows, id);
            hgpg_put_text(rows, hg_key(&cut, HG_ENTITY, entities.items[at]));
            hgpg_put_int(rows, year);
        }
    }
    return (Datum) 0;
}

/* property_terms(corpus, property) */
PG_FUNCTION_INFO_V1(hypgen_property_terms);
Datum
hypgen_property_terms(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgpgCall call = hgpg_begin(fcinfo);
    HgCut cut = hg_cut(call.corpus, HG_ALL_YEARS);

    if (PG_ARGISNULL(1))
        return (Datum) 0;

    HgProperty property = hg_asked_property(call.arena, &cut, hgpg_text(PG_GETARG_DATUM(1)));
    HgPropertyTerms terms = hg_property_terms(call.arena, &cut, &property);

    for (size_t i = 0; i < terms.count; i++)
    {
        hgpg_put_text(rows, terms.items[i].spelling);
        hgpg_put_int(rows, (int32) terms.items[i].papers);
        hgpg_put(rows, BoolGetDatum(terms.items[i].matched));
    }
    return (Datum) 0;
}

static void
put_item(HgpgRows *rows, const char *item, const char *value)
{
    hgpg_put_text(rows, hg_text(item));
    hgpg_put_text(rows, hg_text(value));
}

static void
put_count(HgpgRows *rows, const char *item, uint32_t count)
{
    put_item(rows, item, psprintf("%u", count));
}

static void
put_choice(HgpgRows *rows, const HgOption *option, uint32_t chosen)
{
    for (uint32_t i = 0; option->choices[i]; i++)
        if (i == chosen)
            put_item(rows, option->name, option->choices[i]);
}

static void
put_years(HgpgRows *rows, const HgCorpus *corpus)
{
    if (corpus->year_count == 0)
        return;
    put_count(rows, "first year", corpus->years[0].year);
    put_count(rows, "last year", corpus->years[corpus->year_count - 1].year);
    put_count(rows, "default cut-off", corpus->default_before);
    for (uint32_t row = 0, earlier = 0; row < corpus->year_count;
         earlier = corpus->years[row++].count[HG_PAPER])
        put_count(rows, psprintf("papers in %d", corpus->years[row].year),
                  corpus->years[row].count[HG_PAPER] - earlier);
}

/* corpus_info(corpus) */
PG_FUNCTION_INFO_V1(hypgen_corpus_info);
Datum
hypgen_corpus_info(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgpgCall call = hgpg_begin(fcinfo);
    HgCut cut = hg_cut(call.corpus, HG_ALL_YEARS);
    const HgFacts *facts = &call.corpus->facts;
    uint32_t format = hg_store_header(call.corpus->store)->version;

    put_count(rows, "papers", cut.count[HG_PAPER]);
    put_count(rows, "skipped without a year", facts->rows_without_year);
    put_count(rows, "skipped by since", facts->rows_before_since);
    if (facts->rows_retracted)
        put_count(rows, "skipped as retracted", facts->rows_retracted);
    put_count(rows, "papers searched for materials", facts->recognised_papers);
    put_count(rows, "papers with entities", hg_papers_with(&cut, HG_ENTITY));
    put_count(rows, "papers with authors", hg_papers_with(&cut, HG_AUTHOR));
    put_count(rows, "entities", cut.count[HG_ENTITY]);
    put_count(rows, "distinct words and keywords", cut.count[HG_KEYWORD]);
    put_count(rows, "authors", cut.count[HG_AUTHOR]);
    put_count(rows, "venues", cut.count[HG_VENUE]);
    put_count(rows, "dictionary aliases", facts->dictionary_aliases);
    put_choice(rows, &hg_entities_in_option, facts->entities_in);
    put_choice(rows, &hg_heterostructures_option, facts->whole_heterostructures);
    put_choice(rows, &hg_author_match_option, facts->author_match);
    if (facts->since)
        put_count(rows, "since", facts->since);
    if (facts->keywords_per_paper)
        put_count(rows, "keywords_per_paper", facts->keywords_per_paper);
    put_count(rows, "format version", format ? format : HG_FORMAT_VERSION);
    put_count(rows, "tokeniser version", facts->tokenizer_version);
    put_years(rows, call.corpus);
    return (Datum) 0;
}
