/* Numbers the entities and keywords by first appearance, and rewrites the papers' text in those numbers. */
#include "core/chemistry/formula.h"
#include "core/ingest/forms.h"
#include "core/ingest/names.h"
#include "core/ingest/spellings.h"
#include "core/search/lookup.h"
#include "core/words/fold.h"
#include "core/words/stem.h"

/* What one of a reader's codes stands for. All zeroes until it is first met, which also suits HG_BREAK. */
typedef struct Code
{
    uint32_t token;
    /* 1 + the last paper that used it. */
    uint32_t seen_in;
    uint32_t spelling;
    uint32_t index_entry;
    /* Of a keyword, folded. */
    uint32_t spelling_number;
} Code;

typedef struct Terms
{
    HgStringSet identities;
    /* Two identities may have one key: PMMA is folded where it is listed, but not where it is recognised. */
    HgIdVec identity_terms;
    HgStringSet keys;
    HgNames names;
} Terms;

typedef struct Numbering
{
    HgAssembly *assembly;
    HgArena *arena;
    /* By HgNode. */
    Terms terms[2];
    Code **codes;
    /* For each entry of the index, as Code.seen_in. */
    HgIdVec entry_seen_in;

    /* Keys of materials, and for each the first supplied name, or else the recognised form. */
    HgStringSet materials;
    HG_VEC(HgTermForm) material_forms;

    HgStringSet folded_kinds;
    HgStrings kinds;
    /* Sets of elements, and the first entity with each. */
    HgStringSet families;
    HgIdVec family_founders;
    HG_VEC(HgEntityTraits) traits;
    /* By entity: whether its kind is the user's, and not the recogniser's. */
    HG_VEC(bool) is_listed;
    HG_VEC(HgKindChange) kind_changes;
    HgBuffer fillers;

    HgSpellingWriter spellings;
    HgIdVec token_starts;
    /* Room for one paper. */
    HgPackedVec tokens;
    HgBuffer buffer;
} Numbering;

static HgText
folded(Numbering *numbering, HgText text)
{
    return hg_fold_into(numbering->arena, &numbering->buffer, text);
}

static uint32_t
number_kind(Numbering *numbering, HgText name)
{
    uint32_t kind = hg_intern(numbering->arena, &numbering->folded_kinds, folded(numbering, name));

    if (kind == hg_strings_count(&numbering->kinds))
        hg_strings_add(numbering->arena, &numbering->kinds, name);
    return kind;
}

static void
add_traits(Numbering *numbering, const HgTermForm *form, uint32_t entity)
{
    HgEntityTraits traits = {.kind = number_kind(numbering, form->kind), .family = entity};
    HgComposition composition;

    if (form->origin != HG_SUPPLIED_ENTITY && hg_composition(form->key, &composition))
    {
        uint32_t family =
            hg_intern(numbering->arena, &numbering->families,
                      (HgText){(const char *) composition.elements, sizeof composition.elements});

        if (family == numbering->family_founders.count)
            hg_push(numbering->arena, &numbering->family_founders, entity);
        traits.family = numbering->family_founders.items[family];
        traits.nonstoichiometric = composition.nonstoichiometric;
    }
    hg_push(numbering->arena, &numbering->traits, traits);
    hg_push(numbering->arena, &numbering->is_listed, form->origin != HG_MATERIAL);
}

static void
take_listed_kind(Numbering *numbering, const HgTermForm *form, uint32_t entity, uint32_t paper)
{
    if (form->origin == HG_MATERIAL || numbering->is_listed.items[entity])
        return;
    numbering->is_listed.items[entity] = true;
    hg_push(numbering->arena, &numbering->kind_changes,
            (HgKindChange){entity, paper, number_kind(numbering, form->kind)});
}

static HgTermForm *
material_form(Numbering *numbering, HgText material, const HgTermForm *first)
{
    uint32_t id = hg_intern(numbering->arena, &numbering->materials, material);

    if (id == numbering->material_forms.count)
        hg_push(numbering->arena, &numbering->material_forms, *first);
    return &numbering->material_forms.items[id];
}

/*
 * A recognised Ca and a supplied Calcium are one entity, which keeps the key of the earlier: a later
 * paper must not change it. Names that the user tells apart, as Quartz and Silica, stay apart.
 */
static HgTermForm
earlier_form(Numbering *numbering, const HgTermForm *form)
{
    if (form->origin == HG_MATERIAL)
        return *material_form(numbering, form->key, form);
    if (form->material.length == 0)
        return *form;

    HgTermForm *first = material_form(numbering, form->material, form);
    HgTermForm earlier = first->origin == HG_MATERIAL ? *first : *form;

    if (first->origin == HG_MATERIAL)
        *first = *form;
    return earlier;
}

static uint32_t
add_term(Numbering *numbering, HgNode node, const HgTermForm *form, uint32_t paper)
{
    Terms *terms = &numbering->terms[node];
    uint32_t known = hg_strings_count(&terms->keys.strings);
    uint32_t id = hg_intern(numbering->arena, &terms->keys, form->key);
    uint32_t token = hg_token(node, id);

    if (id < known)
        return id;
    if (token >= HG_PACKED_LIMIT)
        hg_fail(HG_PAST_LIMIT, "Use fewer papers.", "the corpus has more than %u different terms", id);
    hg_draft_index(numbering->assembly, node == HG_ENTITY ? HG_INDEX_ENTITY : HG_INDEX_KEYWORD, form->key,
                   token, paper);
    if (node == HG_ENTITY)
        add_traits(numbering, form, id);
    else
        hg_push(numbering->arena, &numbering->fillers, (char) hg_is_filler(form->key));
    return id;
}

/* The term of this identity: HG_NONE until it is set. Valid until the next call. */
static uint32_t *
term_of_identity(Numbering *numbering, HgNode node, HgText text)
{
    Terms *terms = &numbering->terms[node];
    uint32_t identity = hg_intern(numbering->arena, &terms->identities, text);

    if (identity == terms->identity_terms.count)
        hg_push(numbering->arena, &terms->identity_terms, HG_NONE);
    return &terms->identity_terms.items[identity];
}

static uint32_t
number_term(Numbering *numbering, const HgTermForm *form, uint32_t paper)
{
    HgNode node = hg_is_entity_form(form) ? HG_ENTITY : HG_KEYWORD;
    uint32_t *term = term_of_identity(numbering, node, form->identity);

    if (*term != HG_NONE)
        return hg_token(node, *term);

    HgTermForm earlier = earlier_form(numbering, form);

    if (hg_text_equal(earlier.identity, form->identity))
        return hg_token(node, *term = add_term(numbering, node, form, paper));

    uint32_t token = number_term(numbering, &earlier, paper);

    *term_of_identity(numbering, node, form->identity) = hg_token_id(token);
    if (form->origin == HG_MATERIAL)
        hg_draft_index(numbering->assembly, HG_INDEX_ENTITY, form->key, token, paper);
    return token;
}

static void
learn_code(Numbering *numbering, Code *code, HgText encoded, uint32_t paper)
{
    HgAssembly *assembly = numbering->assembly;
    HgTermForm form = hg_decode_form(encoded);

    hg_poll();
    code->token = number_term(numbering, &form, paper);
    if (hg_is_entity_form(&form))
        take_listed_kind(numbering, &form, hg_token_id(code->token), paper);
    code->spelling = hg_spelling(&numbering->terms[hg_token_node(code->token)].names,
                                 hg_token_id(code->token), form.spelling);
    code->index_entry =
        hg_draft_index(assembly, HG_INDEX_SPELLING, folded(numbering, form.spelling), code->token, paper);
    if (!hg_is_entity_form(&form))
        code->spelling_number = hg_number_spelling(&numbering->spellings, hg_token_id(code->token),
                                                   folded(numbering, form.spelling));
    if (form.origin == HG_LISTED_KEYWORD)
        hg_draft_index(assembly, HG_INDEX_LISTED, hg_listed_text(numbering->arena, form.identity),
                       code->token, paper);
    if (form.origin == HG_SUPPLIED_ENTITY)
        hg_draft_index(assembly, HG_INDEX_ALIAS, folded(numbering, form.key), code->token, paper);
    while (numbering->entry_seen_in.count < assembly->index.entries.count)
        hg_push(numbering->arena, &numbering->entry_seen_in, 0);
}

static inline void
count_code(Numbering *numbering, Code *code, uint32_t paper)
{
    uint32_t *entry_seen_in = &numbering->entry_seen_in.items[code->index_entry];

    code->seen_in = paper + 1;
    hg_count_spelling(&numbering->terms[hg_token_node(code->token)].names, code->spelling, paper);
    numbering->assembly->index.entries.items[code->index_entry].papers += *entry_seen_in != paper + 1;
    *entry_seen_in = paper + 1;
}

static void
rewrite_paper(Numbering *numbering, uint32_t paper)
{
    HgAssembly *assembly = numbering->assembly;
    const HgOrderedPaper *source = &assembly->papers[paper];
    const HgReading *reading = &assembly->intake.readings[source->reading];
    Code *codes = numbering->codes[source->reading];
    HgRange text = source->read.text;

    hg_poll();
    hg_reserve(numbering->arena, &numbering->tokens, 2 * (size_t) (text.end - text.first));

    uint16_t *out = numbering->tokens.items;

    codes[HG_BREAK].seen_in = paper + 1;
    for (HgPacked packed = {reading->text.items + text.first, reading->text.items + text.end};
         hg_packed_more(&packed);)
    {
        uint32_t number = hg_unpack(&packed);
        Code *code = &codes[number];

        if (code->seen_in == 0)
            learn_code(numbering, code, hg_strings_get(&reading->forms.strings, number - 1), paper);
        if (code->seen_in != paper + 1)
            count_code(numbering, code, paper);
        out = hg_pack_at(out, code->token);
        hg_write_spelling(&numbering->spellings, code->spelling_number);
    }
    hg_end_spellings_of_paper(&numbering->spellings);

    size_t units = out - numbering->tokens.items;

    hg_store_append(assembly->store, HG_PAPER_TOKENS_ITEMS, numbering->tokens.items, units * sizeof *out);
    hg_push(assembly->arena, &numbering->token_starts,
            hg_checked_offset(hg_store_length(assembly->store, HG_PAPER_TOKENS_ITEMS) / sizeof *out));
}

static void
note_supplied_name(Numbering *numbering, HgText encoded)
{
    HgTermForm form = hg_decode_form(encoded);

    hg_poll();
    if (form.material.length)
        material_form(numbering, form.material, &form);
}

/* Within a year, lists are earlier than text. */
static void
note_listed_names(Numbering *numbering, const HgOrderedPaper *paper)
{
    const HgReading *reading = &numbering->assembly->intake.readings[paper->reading];

    for (uint32_t at = paper->read.entities.first; at < paper->read.entities.end; at++)
    {
        uint32_t number = reading->entities.items[at];

        if (numbering->codes[paper->reading][number].seen_in == 0)
            note_supplied_name(numbering, hg_strings_get(&reading->forms.strings, number - 1));
    }
}

/* So that an entity can be asked for by an alias that no paper uses. */
static void
index_aliases(Numbering *numbering)
{
    const HgDictionary *dictionary = numbering->assembly->dictionary;
    const Terms *entities = &numbering->terms[HG_ENTITY];

    for (uint32_t i = 0; i < hg_strings_count(&dictionary->forms); i++)
    {
        HgTermForm form = hg_decode_form(hg_strings_get(&dictionary->forms, i));
        uint32_t identity = hg_string_set_find(&entities->identities, form.identity);

        hg_poll();
        if (identity == HG_NONE)
            continue;

        uint32_t token = hg_token(HG_ENTITY, entities->identity_terms.items[identity]);
        uint32_t entry =
            hg_draft_index(numbering->assembly, HG_INDEX_ALIAS, folded(numbering, form.spelling), token, 0);
        HgText joined = hg_joined_text(numbering->arena, form.spelling);

        numbering->assembly->index.entries.items[entry].first_paper = 0;
        if (joined.length)
            hg_draft_index(numbering->assembly, HG_INDEX_JOINED, joined, token, 0);
    }
}

static void
put_sections(Numbering *numbering)
{
    HgAssembly *assembly = numbering->assembly;

    for (HgNode node = HG_ENTITY; node <= HG_KEYWORD; node++)
    {
        hg_put_keys(assembly, node, &numbering->terms[node].keys.strings);
        hg_put_names(assembly, node, &numbering->terms[node].names);
    }
    hg_put_spellings(assembly, &numbering->spellings);
    hg_put_strings(assembly, HG_KIND_NAMES, &numbering->kinds);
    hg_put_copy(assembly, HG_ENTITY_TRAITS, numbering->traits.items,
                numbering->traits.count * sizeof(HgEntityTraits));
    hg_put_copy(assembly, HG_KIND_CHANGES, numbering->kind_changes.items,
                numbering->kind_changes.count * sizeof(HgKindChange));
    hg_put_copy(assembly, HG_KEYWORD_FILLERS, numbering->fillers.items, numbering->fillers.count);
    hg_store_put(assembly->store, HG_PAPER_TOKENS, numbering->token_starts.items,
                 numbering->token_starts.count * sizeof(uint32_t));
}

void
hg_number_terms(HgAssembly *assembly)
{
    static const char *const kinds[] = {
        [HG_KIND_COMPOUND] = "compound", [HG_KIND_ELEMENT] = "element", [HG_KIND_NAMED] = "named"};
    HgArena *arena = hg_arena_create(assembly->scratch);
    HgIntake *intake = &assembly->intake;
    Numbering numbering = {.assembly = assembly,
                           .arena = arena,
                           .terms = {{.names.arena = arena}, {.names.arena = arena}},
                           .spellings.arena = arena,
                           .codes = hg_new(arena, Code *, intake->reading_count)};

    for (int i = 0; i < intake->reading_count; i++)
    {
        numbering.codes[i] = hg_new0(arena, Code, 1 + hg_strings_count(&intake->readings[i].forms.strings));
        hg_reserve(assembly->scratch, &intake->readings[i].text, 0);
    }
    for (size_t i = 0; i < HG_LENGTH(kinds); i++)
        number_kind(&numbering, hg_text(kinds[i]));
    /* A dictionary is earlier than every paper. */
    for (uint32_t i = 0; i < hg_strings_count(&assembly->dictionary->forms); i++)
        note_supplied_name(&numbering, hg_strings_get(&assembly->dictionary->forms, i));
    hg_push(assembly->arena, &numbering.token_starts, 0);
    hg_end_spellings_of_paper(&numbering.spellings);
    for (uint32_t row = 0; row < assembly->year_count; row++)
    {
        HgRange papers = hg_papers_of_row(assembly, row);

        for (uint32_t paper = papers.first; paper < papers.end; paper++)
            note_listed_names(&numbering, &assembly->papers[paper]);
        for (uint32_t paper = papers.first; paper < papers.end; paper++)
            rewrite_paper(&numbering, paper);
        for (HgNode node = HG_ENTITY; node <= HG_KEYWORD; node++)
        {
            hg_end_year_of_names(&numbering.terms[node].names, assembly, row);
            assembly->years[row].count[node] = hg_strings_count(&numbering.terms[node].keys.strings);
        }
    }
    for (int i = 0; i < intake->reading_count; i++)
        hg_free(intake->readings[i].text.items);
    index_aliases(&numbering);
    put_sections(&numbering);
    hg_arena_destroy(arena);
}
