/*
 * Threads read the papers into words and names, each with a vocabulary of its own (intake.c). The papers are
 * then put in order, terms and people are numbered by their first appearance in that order, and the lists and
 * the index are written (assembly.h). Large sections wait in the spill file between stages.
 */
#include "core/ingest/build.h"

#include "core/base/threads.h"
#include "core/corpus/years.h"
#include "core/ingest/assembly.h"
#include "core/words/stem.h"

#define LARGE_CORPUS 500000

static const HgOption materials_option = {"materials", HG_BOOLEAN, .fallback = -1};
static const HgOption find_listed_option = {"find_listed", HG_BOOLEAN, .fallback = true};
static const HgOption include_retracted_option = {"include_retracted", HG_BOOLEAN, .fallback = false};
static const HgOption since_option = {"since", HG_INTEGER, .max = HG_MAX_YEAR};
static const HgOption keywords_per_paper_option = {"keywords_per_paper", HG_INTEGER, .min = 1,
                                                   .max = 1000000};

const HgOption hg_entities_in_option = {"entities_in", HG_CHOICE,
                                        .choices = HG_CHOICES("all", "title", "abstract")};
const HgOption hg_heterostructures_option = {"heterostructures", HG_CHOICE,
                                             .choices = HG_CHOICES("split", "whole")};
const HgOption hg_author_match_option = {"author_match", HG_CHOICE,
                                         .choices = HG_CHOICES("initial", "given_name")};

static HgFacts
facts_of(HgArena *scratch, const HgOptions *options)
{
    HgOptionList valid =
        HG_OPTIONS(&materials_option, &find_listed_option, &since_option, &hg_entities_in_option,
                   &hg_heterostructures_option, &hg_author_match_option, &keywords_per_paper_option,
                   &include_retracted_option);

    hg_check_options(options, &valid, 1);
    return (HgFacts){.tokenizer_version = HG_TOKENIZER_VERSION,
                     .stemmer_digest = hg_stemmer_digest(scratch),
                     .include_retracted = hg_option_int(options, &include_retracted_option),
                     .since = hg_option_int(options, &since_option),
                     .entities_in = hg_option_int(options, &hg_entities_in_option),
                     .whole_heterostructures = hg_option_int(options, &hg_heterostructures_option),
                     .author_match = hg_option_int(options, &hg_author_match_option),
                     .keywords_per_paper = hg_option_int(options, &keywords_per_paper_option)};
}

static void
warn_about_input(const HgAssembly *assembly)
{
    size_t lists = 0;
    size_t split_lists = 0;
    size_t comma_lists = 0;
    uint32_t skipped = assembly->facts.rows_without_year;

    for (int i = 0; i < assembly->intake.reading_count; i++)
    {
        lists += assembly->intake.readings[i].lists;
        split_lists += assembly->intake.readings[i].split_lists;
        comma_lists += assembly->intake.readings[i].comma_lists;
    }
    if (skipped)
        hg_notify(HG_WARNING, NULL, "skipped %u %s without a year", skipped,
                  skipped == 1 ? "paper" : "papers");
    if (split_lists == 0 && comma_lists * 2 > lists)
        hg_notify(
            HG_WARNING,
            "Headings such as \"Diabetes Mellitus, Type 2\" hold commas. If these are lists, put semicolons "
            "between their items, or use string_to_array(..., ',') in a view.",
            "%zu values of entities or keywords hold commas but no other separator, and each was read as "
            "one term",
            comma_lists);
}

typedef struct Stages
{
    HgAssembly *assembly;
    void (*run[2])(HgAssembly *assembly);
} Stages;

static void
run_stage(void *shared, int worker)
{
    const Stages *stages = shared;

    stages->run[worker](stages->assembly);
}

/* The first stage has the calling thread. Stages of a large corpus take turns, to need less memory. */
static void
run_both(Stages stages)
{
    if (hg_threads() > 1 && stages.assembly->paper_count < LARGE_CORPUS)
        hg_run_workers(2, run_stage, &stages);
    else
    {
        run_stage(&stages, 0);
        run_stage(&stages, 1);
    }
    hg_store_spill_all(stages.assembly->store);
}

HgStore *
hg_build(HgArena *arena, const HgPaperSource *source, const HgOptions *options)
{
    HgArena *scratch = hg_arena_create(arena);
    HgArena *readings = hg_arena_create(scratch);
    HgAssembly assembly = {.arena = arena,
                           .scratch = scratch,
                           .store = hg_store_create(arena),
                           .facts = facts_of(scratch, options)};
    int asked = hg_option_int(options, &materials_option);
    bool materials = asked < 0 ? !source->supplies_entities : asked;
    HgDictionary dictionary = hg_dictionary(scratch, source->aliases, source->alias_count);
    HgReaderOptions reader_options = {assembly.facts.entities_in, materials,
                                      assembly.facts.whole_heterostructures, &dictionary};

    hg_store_use_spill(assembly.store, source->spill);
    assembly.dictionary = &dictionary;
    assembly.facts.dictionary_aliases = hg_strings_count(&dictionary.forms);
    assembly.intake = hg_take_papers(readings, source, &reader_options, &assembly.facts);
    hg_order_papers(&assembly, source->numeric_ids);
    assembly.facts.recognised_papers = materials ? assembly.paper_count : 0;
    assembly.facts.first_plain_paper = materials ? HG_NONE : 0;
    if (hg_option_int(options, &find_listed_option))
        hg_find_listed_names(&assembly, materials);
    warn_about_input(&assembly);
    hg_put_copy(&assembly, HG_FACTS, &assembly.facts, sizeof assembly.facts);
    run_both((Stages){&assembly, {hg_number_terms, hg_number_people}});
    hg_arena_destroy(readings);
    run_both((Stages){&assembly, {hg_list_mentions, hg_sort_index}});

    HgCut all = hg_cut(hg_corpus_open(scratch, assembly.store), HG_ALL_YEARS);

    hg_warn_of_stray_years(&all);
    hg_arena_destroy(scratch);
    return assembly.store;
}
