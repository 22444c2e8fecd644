#include "core/train/word_model.h"

#include "core/search/property.h"
#include "core/train/sketches.h"
#include "core/train/walks.h"

/* The automatic `sample` is mat2vec's, unless that would thin out words with fewer occurrences than this. */
#define USUAL_SAMPLE 1e-4
#define LEAST_THINNED 1000
#define PAPERS_AT_ONCE 8192

typedef struct Trainer
{
    HgTokenText text;
    /* The word of each token, or HG_NONE; and the token of each word. */
    uint32_t *words;
    HgIdVec tokens;
    HgSentences sentences;
    HgPairWeights weights;
    HgSkipgramOptions options;
} Trainer;

static void
add_papers(HgArena *scratch, const HgCut *cut, HgTokenText *text)
{
    HgIdVec tokens = {0};
    uint32_t tie = hg_tie(cut);

    for (uint32_t paper = 0; paper < cut->count[HG_PAPER]; paper++)
    {
        uint32_t kept = 0;

        hg_poll();
        if (paper % PAPERS_AT_ONCE == 0)
        {
            hg_forget_tokens(cut);
            hg_load_tokens(cut, (HgRange){paper, HG_MIN(paper + PAPERS_AT_ONCE, cut->count[HG_PAPER])});
        }
        hg_paper_tokens(scratch, cut, paper, &tokens);
        for (size_t i = 0; i < tokens.count; i++)
        {
            uint32_t token = tokens.items[i];

            tokens.items[kept] = token;
            kept += token != HG_BREAK && token != tie;
        }
        hg_add_sentence(text, (HgIds){tokens.items, kept});
    }
}

/* The property if there is one, or else each entity once for each of its papers. */
static HgIds
starting_nodes(HgArena *arena, const HgCut *cut, const HgHypergraph *graph, const HgProperty *property)
{
    HgIdVec starts = {0};

    if (property && hg_list(graph->sides, HG_PROPERTY_TOKEN).count > 0)
        hg_push(arena, &starts, HG_PROPERTY_TOKEN);
    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY] && !property; entity++)
        for (uint32_t i = 0; i < hg_list(graph->sides, hg_token(HG_ENTITY, entity)).count; i++)
            hg_push(arena, &starts, hg_token(HG_ENTITY, entity));
    return hg_ids(&starts);
}

static void
add_walks(HgArena *scratch, const HgCut *cut, const HgRecipe *recipe, const HgProperty *property,
          HgTokenText *text)
{
    hg_check_memory((size_t) recipe->walks * (recipe->length * sizeof(uint16_t) + sizeof(size_t)));

    HgHypergraph graph = hg_hypergraph(scratch, cut, hg_recent_papers(cut, recipe->memory),
                                       property ? &property->papers : NULL);
    HgWalkOptions options = {.starts = starting_nodes(scratch, cut, &graph, property),
                             .walks = recipe->walks,
                             .length = recipe->length,
                             .alpha = recipe->alpha,
                             .alternate = recipe->alternate,
                             .seed = recipe->seed};
    HgText wanted = property ? property->text : hg_text("an entity");

    if (options.starts.count == 0)
        hg_fail(HG_BAD_PARAMETER, "Walks need somewhere to start: check before, memory and property.",
                "no paper of the %d years before %d mentions %.*s", recipe->memory, cut->before,
                HG_SHOWN(wanted));
    hg_add_walks(&graph, &options, text);
}

static size_t
load_part(void *source, size_t part)
{
    return hg_load_part(&((Trainer *) source)->text, part);
}

static void
read_sentence(const void *source, size_t sentence, HgArena *arena, HgIdVec *words)
{
    const Trainer *trainer = source;
    HgPacked packed = hg_sentence(&trainer->text, sentence);

    hg_reserve(arena, words, (size_t) (packed.end - packed.at));
    while (hg_packed_more(&packed))
    {
        uint32_t word = trainer->words[hg_unpack(&packed)];

        words->items[words->count] = word;
        words->count += word != HG_NONE;
    }
}

/* Rare entities are what the user came for, so min_count spares them. Returns the words of the text. */
static double
choose_vocabulary(HgArena *arena, Trainer *trainer, uint64_t min_count)
{
    HgTokenText *text = &trainer->text;
    uint64_t *frequencies = hg_new(arena, uint64_t, text->token_count);
    double total = 0;

    trainer->words = hg_new(arena, uint32_t, text->token_count);
    for (uint32_t token = 0; token < text->token_count; token++)
    {
        uint64_t frequency = text->frequencies[token];

        trainer->words[token] = HG_NONE;
        if (frequency == 0 ||
            (frequency < min_count && token != HG_PROPERTY_TOKEN && !hg_is_entity_token(token)))
            continue;
        trainer->words[token] = (uint32_t) trainer->tokens.count;
        frequencies[trainer->tokens.count] = frequency;
        hg_push(arena, &trainer->tokens, token);
        total += (double) frequency;
    }
    trainer->sentences = (HgSentences){text->starts.count - 1,
                                       hg_finish_text(text),
                                       (uint32_t) trainer->tokens.count,
                                       frequencies,
                                       load_part,
                                       read_sentence,
                                       trainer};
    return total;
}

static void
check_vocabulary(HgArena *scratch, Trainer *trainer, const HgRecipe *recipe)
{
    HgIdVec words = {0};

    hg_reserve(scratch, &words, 2);
    for (size_t part = 0; part < trainer->sentences.parts && words.count < 2; part++)
        for (size_t sentence = 0, count = load_part(trainer, part); sentence < count && words.count < 2;
             sentence++)
        {
            hg_poll();
            words.count = 0;
            read_sentence(trainer, sentence, scratch, &words);
        }
    if (words.count < 2)
        hg_fail(HG_BAD_PARAMETER,
                recipe->kind == HG_WORD2VEC ? "Lower min_count, or use more papers."
                                            : "Raise alpha or length, or lower min_count.",
                "the vocabulary is empty: no %s holds two terms that pass min_count (%d)",
                recipe->kind == HG_WORD2VEC ? "paper" : "walk", recipe->min_count);
}

static HgSketch *
sketch_authors(HgArena *arena, const HgCut *cut, HgIds tokens, const HgProperty *property)
{
    HgLists authors = hg_paper_lists(cut, HG_AUTHOR, hg_all_papers(cut));
    HgSketch *sketches = hg_new(arena, HgSketch, tokens.count);
    HgIdVec papers = {0};

    if (cut->count[HG_AUTHOR] == 0)
        hg_fail(HG_BAD_PARAMETER, "Add the column authors, or turn author_weighting off.",
                "author_weighting needs authors, and these papers have none");
    for (uint32_t word = 0; word < tokens.count; word++)
    {
        uint32_t token = tokens.items[word];
        bool is_property = property && token == HG_PROPERTY_TOKEN;

        hg_poll();
        if (!is_property)
            hg_term_papers(arena, cut, hg_token_node(token), hg_token_id(token), &papers);
        hg_sketch(&sketches[word], authors, is_property ? property->papers : hg_ids(&papers));
    }
    hg_free(papers.items);
    return sketches;
}

static void
train(HgArena *arena, HgModel *model, HgProgress progress)
{
    Trainer *trainer = model->input;

    trainer->options.progress = progress;
    model->vectors = hg_skipgram(arena, &trainer->sentences, &trainer->options);
}

HgModel *
hg_word_model(HgArena *arena, const HgCut *cut, const HgRecipe *recipe, HgText property_text,
              const HgSpillFile *spill)
{
    HgModel *model = hg_new_model(arena, cut, recipe->kind, property_text);
    Trainer *trainer = hg_new0(arena, Trainer, 1);
    HgArena *scratch = hg_arena_create(arena);
    HgProperty parsed = property_text.bytes ? hg_property(scratch, cut, property_text) : (HgProperty){0};
    const HgProperty *property = property_text.bytes ? &parsed : NULL;

    trainer->text = hg_token_text(arena, hg_token_count(cut), spill);
    if (recipe->kind == HG_WORD2VEC)
        add_papers(scratch, cut, &trainer->text);
    else
        add_walks(scratch, cut, recipe, property, &trainer->text);

    double total = choose_vocabulary(arena, trainer, recipe->min_count);

    check_vocabulary(scratch, trainer, recipe);
    trainer->options = (HgSkipgramOptions){
        .dimensions = recipe->dimensions,
        .window = recipe->window_size,
        .negative = recipe->negative,
        .epochs = recipe->epochs,
        .sample = recipe->sample >= 0 ? recipe->sample : HG_MAX(USUAL_SAMPLE, LEAST_THINNED / total),
        .threads = recipe->threads,
        .seed = recipe->seed};
    hg_check_memory(hg_arena_size(arena) - hg_arena_size(scratch) +
                    hg_skipgram_bytes(trainer->sentences.vocabulary, &trainer->options) +
                    recipe->author_weighting * trainer->tokens.count * sizeof(HgSketch));
    if (recipe->author_weighting)
    {
        trainer->weights =
            (HgPairWeights){hg_apply_jaccard, sketch_authors(arena, cut, hg_ids(&trainer->tokens), property)};
        trainer->options.weights = &trainer->weights;
    }
    for (size_t word = 0; word < trainer->tokens.count; word++)
    {
        uint32_t token = trainer->tokens.items[word];

        hg_model_add(arena, model, hg_is_entity_token(token),
                     token == HG_PROPERTY_TOKEN ? property_text
                                                : hg_key(cut, hg_token_node(token), hg_token_id(token)));
    }
    hg_arena_destroy(scratch);
    model->train = train;
    model->input = trainer;
    return model;
}
