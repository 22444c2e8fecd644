#include "core/ingest/dictionary.h"

#include "core/ingest/forms.h"
#include "core/words/fold.h"

typedef struct Loader
{
    HgArena *arena;
    HgTokenizer *tokenizer;
    HgAliases *aliases;
    HgStrings forms;
    HgStringSet folded_aliases;
    HgBuffer encoded;
    HgBuffer buffer;
} Loader;

static void
add_row(Loader *loader, const HgAlias *row, HgText alias, bool case_sensitive)
{
    HgText entity = hg_trim(row->entity);
    HgText kind = hg_trim(row->kind);

    hg_poll();
    hg_check_length("entity", entity);
    hg_check_length("alias", alias);
    hg_check_length("kind", kind);
    if (entity.length == 0)
        return;

    HgTermForm form =
        hg_supplied_entity_form(loader->arena, &loader->buffer, loader->tokenizer, entity, kind);

    form.spelling = alias;
    hg_encode_form(loader->arena, &loader->encoded, &form);
    hg_strings_add(loader->arena, &loader->forms, hg_buffer_text(&loader->encoded));
    hg_add_alias(loader->aliases, alias, case_sensitive);
}

static bool
is_new_alias(Loader *loader, HgText alias)
{
    uint32_t known = hg_strings_count(&loader->folded_aliases.strings);

    return hg_intern(loader->arena, &loader->folded_aliases,
                     hg_fold_into(loader->arena, &loader->buffer, alias)) == known;
}

HgDictionary
hg_dictionary(HgArena *arena, const HgAlias *aliases, size_t count)
{
    Loader loader = {.arena = arena, .tokenizer = hg_tokenizer_create(arena, &hg_chemistry)};

    loader.aliases = hg_aliases_create(arena, loader.tokenizer);
    for (size_t i = 0; i < count; i++)
    {
        HgText alias = hg_trim(hg_trim(aliases[i].alias).length ? aliases[i].alias : aliases[i].entity);

        add_row(&loader, &aliases[i], alias, aliases[i].case_sensitive);
        is_new_alias(&loader, alias);
    }
    /* An entity is its own alias. */
    for (size_t i = 0; i < count; i++)
    {
        HgText entity = hg_trim(aliases[i].entity);

        if (entity.length >= HG_MIN_SAFE_NAME && is_new_alias(&loader, entity))
            add_row(&loader, &aliases[i], entity, false);
    }
    return (HgDictionary){hg_strings_count(&loader.forms) ? hg_alias_recogniser(loader.aliases) : NULL,
                          loader.forms};
}
