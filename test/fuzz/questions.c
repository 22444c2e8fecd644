/* Every use that the SQL functions make of a corpus. Methods and their options come from the registry. */
#include "fuzz.h"

#include "core/base/best.h"
#include "core/eval/backtest.h"
#include "core/evidence/evidence.h"
#include "core/evidence/similar.h"
#include "core/methods/candidates.h"
#include "core/methods/graph.h"
#include "core/methods/trends.h"
#include "core/people/discoverers.h"
#include "core/people/discovery_authors.h"
#include "core/people/groups.h"
#include "core/report/report.h"
#include "core/search/lookup.h"
#include "core/search/roles.h"
#include "core/search/suggest.h"
#include "core/train/mf_model.h"
#include "core/train/vectors.h"
#include "core/train/word_model.h"

#define MAX_SETTINGS 64
#define DIMENSIONS 3

typedef struct Asking
{
    HgArena *arena;
    HgCut cut;
    HgText property;
    uint64_t state;
} Asking;

/* So that the sanitizer sees each byte. */
static void
read_text(HgText text)
{
    static volatile uint64_t hash;

    hash = hg_hash(text, hash);
}

static void
read_term(const HgCut *cut, HgNode node, uint32_t id)
{
    require(id < cut->count[node]);
    read_text(hg_key(cut, node, id));
    if (node == HG_PAPER)
        hg_paper_year(cut, id);
    else
        read_text(hg_name(cut, node, id));
}

static HgText
option_value(Asking *asking, const HgOption *option)
{
    uint32_t draw = hg_random_below(&asking->state, 4);
    char number[32];

    if (option->type == HG_CHOICE)
    {
        uint32_t count = 1;

        while (option->choices[count])
            count++;
        return hg_text(option->choices[hg_random_below(&asking->state, count)]);
    }
    if (option->type == HG_BOOLEAN)
        return hg_text(draw % 2 ? "true" : "false");
    if (option->type == HG_TEXTS)
        return hg_text((const char *[]){"compound", "SnTe", "O", "tin"}[draw]);
    snprintf(number, sizeof number, "%.17g", HG_MIN(HG_MAX(option->min, draw), option->max));
    return hg_text_copy(asking->arena, hg_text(number));
}

/* Gives a value to some of the options of the list, and to fewer of the candidates'. */
static const HgOptions *
draw_options(Asking *asking, HgOptionList own)
{
    const HgOptionList lists[] = {own, hg_candidate_options};
    HgOptions *options = hg_new0(asking->arena, HgOptions, 1);
    HgSetting *settings = hg_new(asking->arena, HgSetting, MAX_SETTINGS);
    HgText *values = hg_new(asking->arena, HgText, MAX_SETTINGS);

    for (size_t i = 0; i < HG_LENGTH(lists); i++)
        for (HgOptionList option = lists[i]; option && *option; option++)
        {
            if (hg_random_below(&asking->state, i == 0 ? 3 : 8) != 0)
                continue;
            values[options->count] = option_value(asking, *option);
            settings[options->count] = (HgSetting){hg_text((*option)->name), &values[options->count], 1};
            options->count++;
        }
    options->settings = settings;
    return options;
}

static const HgMethod *
draw_method(Asking *asking)
{
    uint32_t count = 1;

    while (hg_methods[count])
        count++;
    return hg_methods[hg_random_below(&asking->state, count)];
}

static void
add_vector(HgStoredModel *model, HgVectorRows *rows, HgText term)
{
    float vector[DIMENSIONS];

    for (int d = 0; d < DIMENSIONS; d++)
        vector[d] = (float) hg_unit_interval(hg_hash(term, d)) - 0.5F;
    hg_add_vector(model, rows, term, vector, DIMENSIONS);
}

/* Every term of the sound corpus has a vector. */
static void
read_vectors(HgStoredModel *model, HgVectorPart part, const HgText *term, HgVectorRows *rows)
{
    HgCut cut = hg_cut(hg_corpus_open(model->cached.arena, sample_store()), HG_ALL_YEARS);
    HgNode node = part == HG_KEYWORD_INPUTS ? HG_KEYWORD : HG_ENTITY;

    for (uint32_t id = 0; id < cut.count[node]; id++)
        if (!term || hg_text_equal(*term, hg_key(&cut, node, id)))
            add_vector(model, rows, hg_key(&cut, node, id));
}

static void
read_provenance(HgStoredModel *model, uint64_t digest)
{
    model->provenance.count = 0;
}

static HgVectors *
sample_vectors(HgArena *arena)
{
    static const char *const models[] = {HG_WORD2VEC_MODEL, HG_DEEPWALK_MODEL, HG_MF_MODEL};
    HgVectorTable *table = hg_new(arena, HgVectorTable, 1);
    HgVectors *vectors = hg_new(arena, HgVectors, 1);

    *table = (HgVectorTable){arena, .read_rows = read_vectors, .read_provenance = read_provenance};
    for (size_t i = 0; i < HG_LENGTH(models); i++)
        hg_push(arena, &table->models, (HgStoredModel){table, hg_text(models[i])});
    table->cache = hg_cache_group(arena);
    *vectors = (HgVectors){table, hg_text("corpus"), hg_text("vectors"), .arena = arena};
    return vectors;
}

static bool
draw_question(Asking *asking, HgOptionList options, HgQuestion *question)
{
    HgProperty property = hg_asked_property(asking->arena, &asking->cut, asking->property);

    if (property.papers.count == 0)
        return false;
    *question = hg_question(asking->arena, &asking->cut, draw_options(asking, options), property);
    question->vectors = sample_vectors(asking->arena);
    return true;
}

static void
read_best(Asking *asking, HgIds entities, const double *scores)
{
    HgIds best = hg_best(asking->arena, entities, scores, hg_key_ranks(&asking->cut, HG_ENTITY), 5);

    for (uint32_t i = 0; i < best.count; i++)
        read_term(&asking->cut, HG_ENTITY, best.items[i]);
}

static void
predict_and_backtest(Asking *asking)
{
    const HgMethod *method = draw_method(asking);
    HgQuestion question;

    if (!draw_question(asking, method->options, &question))
        return;

    const double *scores = hg_score(&question, method);

    read_best(asking, question.candidates, scores);

    HgFuture future = hg_future(&question, 3);

    hg_years_observed(asking->cut.corpus, asking->cut.before, 3);
    hg_future_entities(&question, &future);
    hg_evaluate(asking->arena, &future, question.candidates, scores, future.first_papers, 5);
}

static void
predict_links(Asking *asking)
{
    const HgMethod *method = draw_method(asking);
    HgQuestion question = {.arena = asking->arena,
                           .cut = asking->cut,
                           .options = draw_options(asking, method->options),
                           .vectors = sample_vectors(asking->arena)};
    HgGraph graph = hg_graph(&question, method);
    HgLinkVec links = hg_best_links(&graph, hg_find_entity(asking->arena, &asking->cut, asking->property), 5);

    for (size_t i = 0; i < links.count; i++)
    {
        read_term(&asking->cut, HG_ENTITY, links.items[i].entity);
        read_text(hg_graph_label(&graph, links.items[i].property));
    }
}

static void
read_keys(const HgCut *cut, HgNode node, HgIds ids)
{
    for (uint32_t i = 0; i < ids.count; i++)
    {
        require(ids.items[i] < cut->count[node]);
        read_text(hg_key(cut, node, ids.items[i]));
    }
}

static void
read_people(Asking *asking, HgIds persons)
{
    const HgPeople *people = hg_people(asking->arena, &asking->cut);

    for (uint32_t i = 0; i < persons.count; i++)
    {
        require(persons.items[i] < people->all.count);
        read_text(hg_signature_key(&asking->cut, people->name[persons.items[i]]));
    }
}

/* Or HG_NONE, if there is none. */
static uint32_t
draw_entity(Asking *asking)
{
    uint32_t count = asking->cut.count[HG_ENTITY];

    return count ? hg_random_below(&asking->state, count) : HG_NONE;
}

static void
list_evidence(Asking *asking)
{
    uint32_t entity = draw_entity(asking);
    HgQuestion question;

    if (entity == HG_NONE || !draw_question(asking, hg_evidence_options, &question))
        return;

    HgEvidenceList found = hg_evidence(&question, entity, 3);

    for (size_t i = 0; i < found.count; i++)
    {
        read_text(found.items[i].item);
        read_keys(&asking->cut, HG_PAPER, found.items[i].entity_papers);
        read_keys(&asking->cut, HG_PAPER, found.items[i].property_papers);
    }
}

static void
list_groups(Asking *asking)
{
    uint32_t entity = draw_entity(asking);
    bool teams = hg_random(&asking->state) % 2;
    HgQuestion question;

    if (entity == HG_NONE || !draw_question(asking, teams ? hg_team_options : hg_path_options, &question))
        return;

    HgGroups groups = (teams ? hg_teams : hg_paths)(&question, entity, 3);

    for (size_t i = 0; i < groups.count; i++)
    {
        read_people(asking, groups.items[i].members);
        read_keys(&asking->cut, HG_PAPER, groups.items[i].papers);
    }
}

static void
list_discoverers(Asking *asking)
{
    const HgMethod *const *method = hg_people_methods;
    uint32_t entity = hg_random(&asking->state) % 2 ? draw_entity(asking) : HG_NONE;
    HgQuestion question;

    while (method[1] && hg_random_below(&asking->state, 3))
        method++;
    if (!draw_question(asking, (*method)->options, &question))
        return;
    question.entity = entity;
    read_people(asking, hg_best_people(&question, *method, hg_score(&question, *method), 5));

    HgFuture future = hg_future(&question, 3);

    hg_future_authors(&question, &future);
    hg_discovery_authors(asking->arena, &asking->cut, &question.property);
}

/* Every paper's title and abstract are the property, which may be any text. */
static void
fetch_papers(void *source, HgArena *arena, const HgText *ids, uint32_t count, HgPaperText *papers)
{
    HgText text = *(const HgText *) source;

    for (uint32_t i = 0; i < count; i++)
        papers[i] = (HgPaperText){text, text, ids[i], text};
}

static void
write_report(Asking *asking)
{
    const HgMethod *method = hg_random(&asking->state) % 2 ? draw_method(asking) : hg_methods[0];
    HgQuestion question;

    if (draw_question(asking, method->options, &question))
        require(
            is_sql_text(hg_report(&question, method, 2, &(HgPaperTexts){fetch_papers, &asking->property})));
}

static void
ignore_progress(double done, double total)
{
}

static void
train(Asking *asking)
{
    uint64_t bits = hg_random(&asking->state);
    HgRecipe recipe = {.kind = hg_random_below(&asking->state, HG_MF + 1),
                       .before = asking->cut.before,
                       .threads = 1,
                       .dimensions = DIMENSIONS,
                       .window_size = 2,
                       .negative = 1,
                       .epochs = 1,
                       .min_count = 1,
                       .sample = HG_AUTOMATIC,
                       .author_weighting = bits & 1,
                       .alpha = 1,
                       .alternate = bits & 2,
                       .walks = 20,
                       .length = 8,
                       .memory = 5,
                       .factors = DIMENSIONS,
                       .iterations = 1,
                       .regularization = 1,
                       .binary_links = bits & 4,
                       .min_keyword_papers = 1};
    HgText property = recipe.kind == HG_DEEPWALK && bits & 8 ? asking->property : (HgText){NULL, 0};

    HgCut cut = hg_cut(asking->cut.corpus, recipe.before);
    HgModel *model = recipe.kind == HG_MF ? hg_mf_model(asking->arena, &cut, &recipe)
                                          : hg_word_model(asking->arena, &cut, &recipe, property, NULL);

    model->train(asking->arena, model, ignore_progress);
    hg_model_digest(model);
}

static void
list_discoveries(Asking *asking)
{
    HgProperty property = hg_asked_property(asking->arena, &asking->cut, asking->property);
    HgDiscoveries found = hg_discoveries(asking->arena, &asking->cut, &property, HG_SUBJECT_LINKS);

    for (size_t i = 0; i < found.count; i++)
    {
        read_term(&asking->cut, HG_ENTITY, found.items[i].entity);
        read_term(&asking->cut, HG_PAPER, found.items[i].paper);
    }
}

static void
list_roles(Asking *asking)
{
    const HgCut *cut = &asking->cut;
    HgProperty property = hg_asked_property(asking->arena, cut, asking->property);
    const uint8_t *own = hg_property_roles(asking->arena, cut, &property, property.papers);
    const uint8_t *roles = hg_entity_roles(asking->arena, cut);
    HgLists entities = hg_paper_lists(cut, HG_ENTITY, hg_all_papers(cut));

    read_text((HgText){(const char *) own, property.papers.count});
    for (uint32_t paper = 0; paper < cut->count[HG_PAPER]; paper++)
        read_text((HgText){(const char *) roles + entities.starts[paper], hg_list(entities, paper).count});
}

static void
list_similar(Asking *asking)
{
    HgArena *arena = asking->arena;
    const HgCut *cut = &asking->cut;
    HgProperty term = hg_asked_property(arena, cut, asking->property);
    HgIds others = hg_others(arena, cut, draw_options(asking, NULL), &term);
    double *cosines = hg_new(arena, double, cut->count[HG_ENTITY]);

    read_best(asking,
              hg_similar_entities(arena, cut, hg_keyword_profile(arena, cut, term.papers), others, cosines),
              cosines);
}

static void
list_trends(Asking *asking)
{
    HgProperty property = hg_asked_property(asking->arena, &asking->cut, asking->property);
    const HgOptions *options = draw_options(asking, hg_trend_options);
    HgTrends trends =
        hg_trends(asking->arena, &asking->cut, options, hg_random(&asking->state) % 2 ? &property : NULL);

    read_best(asking, trends.rising, trends.scores);
}

static void
list_property_terms(Asking *asking)
{
    HgCut cut = hg_cut(asking->cut.corpus, HG_ALL_YEARS);
    HgProperty property = hg_asked_property(asking->arena, &cut, asking->property);
    HgPropertyTerms terms = hg_property_terms(asking->arena, &cut, &property);

    for (size_t i = 0; i < terms.count; i++)
        read_text(terms.items[i].spelling);
}

static void
list_contents(Asking *asking)
{
    const HgCut *cut = &asking->cut;
    HgNode node = hg_random_below(&asking->state, HG_AUTHOR + 1);
    HgLists lists = hg_paper_lists(cut, node, hg_all_papers(cut));
    uint32_t named = hg_find_entity(asking->arena, cut, asking->property);

    for (uint32_t paper = 0; paper < cut->count[HG_PAPER]; paper++)
        for (uint32_t at = lists.starts[paper]; at < lists.starts[paper + 1]; at++)
            read_term(cut, node, lists.items[at]);
    if (node != HG_AUTHOR)
        read_text((HgText){(const char *) hg_paper_counts(asking->arena, cut, node),
                           cut->count[node] * sizeof(uint32_t)});
    if (named != HG_NONE)
        read_text(hg_kind_name(cut->corpus, hg_entity_kinds(asking->arena, cut)[named]));
}

void
ask(HgArena *arena, HgCorpus *corpus, HgText property, uint64_t choice)
{
    static void (*const questions[])(Asking *) = {
        predict_and_backtest, predict_and_backtest, predict_and_backtest,
        predict_and_backtest, list_discoveries,     list_property_terms,
        list_contents,        predict_links,        train,
        list_evidence,        list_groups,          list_discoverers,
        write_report,         list_roles,           list_similar,
        list_trends,
    };
    static const int cut_offs[] = {HG_ALL_YEARS, HG_ALL_YEARS, 2000, 2001, 2005, 2009, 2010, 2030};
    Asking asking = {.arena = hg_arena_create(arena), .property = property, .state = choice};

    asking.cut = hg_cut(corpus, cut_offs[hg_random_below(&asking.state, HG_LENGTH(cut_offs))]);
    questions[hg_random_below(&asking.state, HG_LENGTH(questions))](&asking);
    hg_arena_destroy(asking.arena);
    if (hg_random_below(&asking.state, 4) == 0)
    {
        hg_cache_release(0);
        hg_cache_trim(0);
    }
}
