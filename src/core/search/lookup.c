#include "core/search/lookup.h"

#include "core/chemistry/amount.h"
#include "core/chemistry/chemistry.h"
#include "core/chemistry/formula.h"
#include "core/chemistry/material_words.h"
#include "core/words/fold.h"
#include "core/words/stem.h"
#include "core/words/unicode.h"
#include "core/words/variants.h"

#define MAX_AMBIGUOUS_BYTES 6
#define MIN_INFLECTED_BYTES 5

/* The tag and the text of an entry. */
static HgText
entry_text(const HgCorpus *corpus, uint32_t row, HgIndexTag *tag)
{
    HgText tagged = hg_stored_text(corpus, HG_INDEX_TEXTS, row);

    if (tagged.length == 0)
        hg_damaged("an entry of its index is empty");
    *tag = (HgIndexTag) (uint8_t) tagged.bytes[0];
    return (HgText){tagged.bytes + 1, tagged.length - 1};
}

HgIndexScan
hg_index_scan(const HgCut *cut, HgIndexTag tag, HgText prefix)
{
    uint32_t count =
        (uint32_t) (hg_store_length(cut->corpus->store, HG_INDEX_ENTRIES) / sizeof(HgIndexEntry));
    HgIndexScan scan = {.cut = cut, .tag = tag, .prefix = prefix, .end = count};

    for (uint32_t high = count; scan.next < high;)
    {
        uint32_t middle = scan.next + (high - scan.next) / 2;
        HgIndexTag found;
        HgText text = entry_text(cut->corpus, middle, &found);

        if (found != tag ? found < tag : hg_text_compare(text, prefix) < 0)
            scan.next = middle + 1;
        else
            high = middle;
    }
    return scan;
}

/* With `exact`, it stops at the first longer text instead of passing over those of later years. */
static bool
advance(HgIndexScan *scan, bool exact)
{
    const HgCut *cut = scan->cut;

    while (scan->next < scan->end)
    {
        HgIndexTag tag;

        hg_poll();
        scan->text = entry_text(cut->corpus, scan->next, &tag);
        if (tag != scan->tag || !hg_text_starts_with(scan->text, scan->prefix) ||
            (exact && scan->text.length != scan->prefix.length))
            break;
        scan->entry = *(const HgIndexEntry *) hg_store_read(cut->corpus->store, HG_INDEX_ENTRIES,
                                                            sizeof scan->entry, scan->next++, 1);
        if (scan->entry.first_paper < cut->count[HG_PAPER] &&
            hg_token_id(scan->entry.token) < cut->count[hg_token_node(scan->entry.token)])
            return true;
    }
    return false;
}

bool
hg_index_next(HgIndexScan *scan)
{
    bool found = advance(scan, false);

    /* The tie, whose text is empty, is nobody's term. */
    return found && scan->text.length == 0 ? advance(scan, false) : found;
}

void
hg_index_find(HgArena *arena, const HgCut *cut, HgIndexTag tag, HgText text, HgIdVec *tokens)
{
    for (HgIndexScan scan = hg_index_scan(cut, tag, text); advance(&scan, true);)
        hg_push(arena, tokens, scan.entry.token);
}

/* The one term of the node with this text; HG_NONE if there are several. */
static uint32_t
find_one(const HgCut *cut, HgIndexTag tag, HgText text, HgNode node)
{
    uint32_t id = HG_NONE;

    for (HgIndexScan scan = hg_index_scan(cut, tag, text); advance(&scan, true);)
    {
        if (hg_token_node(scan.entry.token) != node)
            continue;
        if (id != HG_NONE)
            return HG_NONE;
        id = hg_token_id(scan.entry.token);
    }
    return id;
}

uint32_t
hg_find_key(const HgCut *cut, HgNode node, HgText key)
{
    return find_one(cut, node == HG_ENTITY ? HG_INDEX_ENTITY : HG_INDEX_KEYWORD, key, node);
}

HgText
hg_folded(HgArena *arena, HgText text)
{
    return hg_fold_into(arena, &(HgBuffer){0}, text);
}

HgText
hg_listed_text(HgArena *arena, HgText text)
{
    HgBuffer folded = {0};

    hg_fold(arena, &folded, text);
    for (size_t i = 1; i + 1 < folded.count; i++)
        if (folded.items[i] == '-')
            folded.items[i] = ' ';
    return hg_buffer_text(&folded);
}

HgText
hg_joined_text(HgArena *arena, HgText text)
{
    HgBuffer joined = {0};
    HgBuffer plain = {0};

    for (size_t start = 0, at = 0; at < text.length; start = at)
    {
        int32_t character = hg_next_character(text, &at);
        bool parts_numbers = hg_is_digit(hg_byte_at(text, start - 1)) && hg_is_digit(hg_byte_at(text, at));

        if (hg_is_word_character(character) || character == '+' || parts_numbers)
            hg_append(arena, &joined, text.bytes + start, at - start);
    }
    hg_plain_word(arena, &plain, hg_buffer_text(&joined));
    return hg_buffer_text(&plain);
}

void
hg_find_alias(HgArena *arena, const HgCut *cut, HgText text, HgIdVec *tokens)
{
    size_t before = tokens->count;
    HgStrings spellings = {0};

    hg_index_find(arena, cut, HG_INDEX_ALIAS, hg_folded(arena, text), tokens);
    if (!cut->corpus->facts.dictionary_aliases || text.length > HG_MAX_TERM_BYTES)
        return;
    hg_strings_add(arena, &spellings, text);
    /* The index has no letter case to tell AIDs from AIDS. */
    if (text.length >= MIN_INFLECTED_BYTES)
        hg_inflect(arena, &spellings, text);
    for (uint32_t i = 0; i < hg_strings_count(&spellings) && tokens->count == before; i++)
        hg_index_find(arena, cut, HG_INDEX_JOINED, hg_joined_text(arena, hg_strings_get(&spellings, i)),
                      tokens);
}

static bool
has_former_keys(const HgCut *cut)
{
    return cut->corpus->facts.tokenizer_version != HG_TOKENIZER_VERSION;
}

static unsigned
variable_letters(HgText text)
{
    unsigned letters = 0;

    for (size_t i = 0; i < text.length; i++)
        letters |= hg_is_variable_letter(text.bytes[i]) ? 1U << (text.bytes[i] - 'x') : 0;
    return letters;
}

/*
 * The entity of an earlier tokeniser whose key, read afresh, is this key. Where several now are one, it is
 * that with the spelling's letters.
 */
static uint32_t
find_former_key(HgArena *arena, const HgCut *cut, HgText key, HgText spelling)
{
    size_t fixed = 0;
    uint32_t found = HG_NONE;
    HgBuffer fresh = {0};

    /* Keys with variables have changed from their first sum on. */
    while (fixed < key.length && !strchr("+-xyz", key.bytes[fixed]))
        fixed++;
    for (HgIndexScan scan = hg_index_scan(cut, HG_INDEX_ENTITY, hg_slice(key, 0, fixed));
         advance(&scan, fixed == key.length);)
    {
        fresh.count = 0;
        if (hg_formula_key(arena, &fresh, scan.text) && hg_text_equal(hg_buffer_text(&fresh), key) &&
            (found == HG_NONE || variable_letters(scan.text) == variable_letters(spelling)))
            found = hg_token_id(scan.entry.token);
    }
    return found;
}

/* Short formulas differ by their letter case alone: CO is not Co. */
static uint32_t
find_former(HgArena *arena, const HgCut *cut, HgText key, HgText spelling)
{
    uint32_t entity = hg_find_key(cut, HG_ENTITY, spelling);

    if (entity == HG_NONE && spelling.length > MAX_AMBIGUOUS_BYTES)
        entity = find_one(cut, HG_INDEX_SPELLING, hg_folded(arena, spelling), HG_ENTITY);
    return entity == HG_NONE ? find_former_key(arena, cut, key, spelling) : entity;
}

static HgForm *
read_forms(HgArena *arena, const HgCut *cut, HgText text, bool materials, uint32_t *count)
{
    HgTokenizer *tokenizer = hg_tokenizer_create(arena, &hg_chemistry);
    HgIds ids = hg_tokenize(
        tokenizer, text,
        (HgTokenizerOptions){materials, .joins_at_slash = cut->corpus->facts.whole_heterostructures});
    HgForm *forms = hg_new(arena, HgForm, ids.count);

    for (uint32_t i = 0; i < ids.count; i++)
        forms[i] = hg_form(tokenizer, ids.items[i]);
    *count = ids.count;
    return forms;
}

typedef HG_VEC(HgForm) Forms;

/* Appends a material under the key that the corpus has for it, or else as the words and elements that it was.
 */
static void
append_former(HgArena *arena, const HgCut *cut, HgForm form, Forms *forms)
{
    uint32_t entity = find_former(arena, cut, form.key, form.spelling);
    uint32_t count;
    const HgForm *words = read_forms(arena, cut, form.spelling, false, &count);

    /* Initials such as LFP were a word, even if the corpus has their material. */
    if (hg_leading_capitals(form.spelling) > 2 && !hg_text_equal(form.key, form.spelling) && count == 1 &&
        find_one(cut, HG_INDEX_SPELLING, hg_folded(arena, form.spelling), HG_ENTITY) == HG_NONE &&
        hg_find_key(cut, HG_KEYWORD, words[0].key) != HG_NONE)
        entity = HG_NONE;
    if (entity != HG_NONE)
        form.key = hg_key(cut, HG_ENTITY, entity);
    if (entity != HG_NONE || (count == 1 && hg_text_equal(form.key, form.spelling)))
    {
        hg_push(arena, forms, form);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
    {
        uint32_t alone;
        const HgForm *element = read_forms(arena, cut, words[i].spelling, true, &alone);

        hg_push(arena, forms, alone == 1 && element->kind == HG_FORM_CONSTITUENT ? *element : words[i]);
    }
}

HgForm *
hg_read_forms(HgArena *arena, const HgCut *cut, HgText text, bool materials, uint32_t *count)
{
    HgForm *forms = read_forms(arena, cut, text, materials, count);
    Forms former = {0};

    if (!materials || !has_former_keys(cut))
        return forms;
    for (uint32_t i = 0; i < *count; i++)
        if (forms[i].kind >= HG_FORM_ENTITY)
            append_former(arena, cut, forms[i], &former);
        else
            hg_push(arena, &former, forms[i]);
    *count = (uint32_t) former.count;
    return former.items;
}

static uint32_t
find_spelling(HgArena *arena, const HgCut *cut, HgText spelling)
{
    HgText folded = hg_folded(arena, spelling);
    uint32_t entity = find_one(cut, HG_INDEX_ALIAS, folded, HG_ENTITY);
    HgBuffer key = {0};
    uint32_t count;

    if (entity != HG_NONE)
        return entity;

    /* A formula that is not in the corpus must not be taken for another in a different case: CO is not Co. */
    bool is_material = hg_formula_key(arena, &key, spelling);

    if (is_material && !has_former_keys(cut))
        return hg_find_key(cut, HG_ENTITY, hg_buffer_text(&key));
    if (is_material && (entity = find_former(arena, cut, hg_buffer_text(&key), spelling)) != HG_NONE)
        return entity;

    const HgForm *forms = hg_read_forms(arena, cut, spelling, true, &count);

    /* "Amorphous carbon" was carbon. */
    bool has_modifier =
        is_material && count == 2 && hg_roles(hg_folded(arena, forms[0].spelling)) & HG_MODIFIER;

    if (count == 1U + has_modifier && forms[count - 1].kind >= HG_FORM_ENTITY)
        return hg_find_key(cut, HG_ENTITY, forms[count - 1].key);
    return is_material ? HG_NONE : find_one(cut, HG_INDEX_SPELLING, folded, HG_ENTITY);
}

uint32_t
hg_find_entity(HgArena *scratch, const HgCut *cut, HgText spelling)
{
    uint32_t entity = hg_find_key(cut, HG_ENTITY, spelling);

    if (entity == HG_NONE && spelling.length <= 4 * HG_MAX_TERM_BYTES)
    {
        HgArena *arena = hg_arena_create(scratch);
        HgIdVec aliased = {0};

        entity = find_spelling(arena, cut, spelling);
        if (entity == HG_NONE)
            hg_find_alias(arena, cut, spelling, &aliased);
        if (aliased.count == 1)
            entity = hg_token_id(aliased.items[0]);
        hg_arena_destroy(arena);
    }
    return entity;
}
