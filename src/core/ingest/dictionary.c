#include "core/ingest/dictionary.h"

#include "core/chemistry/chemistry.h"
#include "core/ingest/fields.h"
#include "core/ingest/forms.h"
#include "core/words/fold.h"

/* An entity is its own alias, unless it is as short as NO or lead, and so may well be a common word. */
#define MIN_IMPLIED_ALIAS 5

typedef struct Loader
{
    HgArena *arena;
    HgDictionary dictionary;
    HgTokenizer *tokenizer;
    HgTokenizerOptions options;
    /* Folded. */
    HgStringSet aliases;
    HgBuffer encoded;
    HgBuffer identity;
    HgBuffer word;
    HgBuffer exact_words;
} Loader;

static void
add_alias(Loader *loader, HgTermForm form, HgText alias, bool case_sensitive)
{
    HgArena *arena = loader->arena;
    HgDictionary *dictionary = &loader->dictionary;
    HgIds forms = hg_tokenize(loader->tokenizer, alias, loader->options);
    uint32_t step[2] = {HG_NONE};

    loader->exact_words.count = 0;
    for (uint32_t i = 0; i < forms.count; i++)
    {
        HgText spelling = hg_form(loader->tokenizer, forms.items[i]).spelling;

        loader->word.count = 0;
        hg_fold(arena, &loader->word, spelling);
        step[1] = hg_intern(arena, &dictionary->words, hg_buffer_text(&loader->word));
        step[0] = hg_intern(arena, &dictionary->nodes, (HgText){(const char *) step, sizeof step});
        if (step[0] == dictionary->first_entries.count)
            hg_push(arena, &dictionary->first_entries, HG_NONE);
        hg_append(arena, &loader->exact_words, spelling.bytes, spelling.length);
        hg_push(arena, &loader->exact_words, ' ');
    }
    if (forms.count == 0)
        return;
    form.spelling = alias;
    hg_encode_form(arena, &loader->encoded, &form);

    HgDictionaryEntry entry = {hg_text_copy(arena, hg_buffer_text(&loader->encoded)),
                               case_sensitive ? hg_text_copy(arena, hg_buffer_text(&loader->exact_words))
                                              : hg_text(""),
                               dictionary->first_entries.items[step[0]]};

    dictionary->first_entries.items[step[0]] = (uint32_t) dictionary->entries.count;
    hg_push(arena, &dictionary->entries, entry);
}

static void
add_row(Loader *loader, const HgAlias *row, HgText alias, bool case_sensitive)
{
    HgText entity = hg_trim(row->entity);
    HgText kind = hg_trim(row->kind);

    hg_poll();
    hg_check_length("entity", entity);
    hg_check_length("alias", alias);
    hg_check_length("kind", kind);
    if (entity.length)
        add_alias(loader,
                  hg_supplied_entity_form(loader->arena, &loader->identity, loader->tokenizer, entity, kind),
                  alias, case_sensitive);
}

static bool
is_new_alias(Loader *loader, HgText alias)
{
    uint32_t known = hg_strings_count(&loader->aliases.strings);

    loader->word.count = 0;
    hg_fold(loader->arena, &loader->word, alias);
    return hg_intern(loader->arena, &loader->aliases, hg_buffer_text(&loader->word)) == known;
}

HgDictionary
hg_dictionary(HgArena *arena, const HgAlias *aliases, size_t count, HgTokenizerOptions options)
{
    Loader loader = {.arena = arena,
                     .options = options,
                     .tokenizer = count ? hg_tokenizer_create(arena, &hg_chemistry) : NULL};

    for (size_t i = 0; i < count; i++)
    {
        HgText alias = hg_trim(hg_trim(aliases[i].alias).length ? aliases[i].alias : aliases[i].entity);

        add_row(&loader, &aliases[i], alias, aliases[i].case_sensitive);
        is_new_alias(&loader, alias);
    }
    for (size_t i = 0; i < count; i++)
    {
        HgText entity = hg_trim(aliases[i].entity);

        if (entity.length >= MIN_IMPLIED_ALIAS && is_new_alias(&loader, entity))
            add_row(&loader, &aliases[i], entity, false);
    }
    return loader.dictionary;
}

uint32_t
hg_dictionary_word(HgArena *arena, HgBuffer *buffer, const HgDictionary *dictionary, HgText spelling)
{
    buffer->count = 0;
    hg_fold(arena, buffer, spelling);
    return hg_string_set_find(&dictionary->words, hg_buffer_text(buffer));
}

static bool
spelled_exactly(HgText words, const HgTokenizer *tokenizer, const uint32_t *forms)
{
    for (size_t at = 0; at < words.length; forms++)
    {
        HgText spelling = hg_form(tokenizer, *forms).spelling;

        if (!hg_text_starts_with((HgText){words.bytes + at, words.length - at - 1}, spelling) ||
            words.bytes[at + spelling.length] != ' ')
            return false;
        at += spelling.length + 1;
    }
    return true;
}

uint32_t
hg_dictionary_match(HgArena *arena, const HgDictionary *dictionary, const HgTokenizer *tokenizer, HgIds forms,
                    const uint32_t *word_of_form, HgIdVec *entries)
{
    uint32_t step[2] = {HG_NONE};
    uint32_t longest = 0;

    entries->count = 0;
    for (uint32_t length = 1; length <= forms.count; length++)
    {
        step[1] = word_of_form[forms.items[length - 1]];
        if (step[1] == HG_NONE)
            break;
        step[0] = hg_string_set_find(&dictionary->nodes, (HgText){(const char *) step, sizeof step});
        if (step[0] == HG_NONE)
            break;
        for (uint32_t entry = dictionary->first_entries.items[step[0]]; entry != HG_NONE;
             entry = dictionary->entries.items[entry].next)
        {
            if (!spelled_exactly(dictionary->entries.items[entry].exact_words, tokenizer, forms.items))
                continue;
            if (length > longest)
                entries->count = 0;
            longest = length;
            hg_push(arena, entries, entry);
        }
    }
    return longest;
}
