#include "core/ingest/forms.h"

#include "core/chemistry/formula.h"
#include "core/words/fold.h"
#include "core/words/markup.h"
#include "core/words/unicode.h"

void
hg_encode_form(HgArena *arena, HgBuffer *out, const HgTermForm *form)
{
    const HgText parts[] = {form->identity, form->key, form->spelling, form->kind, form->material};

    out->count = 0;
    hg_push(arena, out, (char) form->origin);
    for (size_t i = 0; i < HG_LENGTH(parts); i++)
    {
        hg_append(arena, out, parts[i].bytes, parts[i].length);
        hg_push(arena, out, '\0');
    }
}

HgTermForm
hg_decode_form(HgText encoded)
{
    HgTermForm form = {.origin = (HgOrigin) encoded.bytes[0], .identity = hg_text(encoded.bytes + 1)};

    form.key = hg_text(form.identity.bytes + form.identity.length + 1);
    form.spelling = hg_text(form.key.bytes + form.key.length + 1);
    form.kind = hg_text(form.spelling.bytes + form.spelling.length + 1);
    form.material = hg_text(form.kind.bytes + form.kind.length + 1);
    return form;
}

HgTermForm
hg_text_form(HgForm form)
{
    static const char *const kinds[] = {[HG_FORM_WORD] = "",
                                        [HG_FORM_FILLER] = "",
                                        [HG_FORM_ENTITY] = "compound",
                                        [HG_FORM_CONSTITUENT] = "element",
                                        [HG_FORM_NAMED] = "named"};

    return (HgTermForm){form.kind >= HG_FORM_ENTITY ? HG_MATERIAL : HG_TEXT_WORD,
                        form.key,
                        form.key,
                        form.spelling,
                        hg_text(kinds[form.kind]),
                        hg_text("")};
}

void
hg_check_length(const char *what, HgText text)
{
    if (text.length > HG_MAX_TERM_BYTES)
        hg_fail(HG_PAST_LIMIT, "If it is a list, put semicolons between its items, or use an array.",
                "%s \"%.60s...\" is longer than %d bytes", what, text.bytes, HG_MAX_TERM_BYTES);
}

HgTermForm
hg_listed_keyword_form(HgArena *arena, HgBuffer *buffer, HgText text)
{
    HgText key = hg_fold_into(arena, buffer, text);

    hg_check_length("term", key);
    return (HgTermForm){HG_LISTED_KEYWORD, key, key, text, hg_text(""), hg_text("")};
}

/*
 * Only a bare formula counts. "Zinc Oxide" is a heading, "ZnO:Al" and "alpha-Fe2O3" make a distinction that
 * the user wants, and gene symbols that happen to parse are turned down by the recogniser.
 */
static bool
read_as_compound(HgArena *arena, HgBuffer *buffer, HgTokenizer *tokenizer, HgText text, HgForm *form)
{
    HgIds forms = hg_tokenize(tokenizer, text, (HgTokenizerOptions){.entities = true});

    if (forms.count != 1)
        return false;
    *form = hg_form(tokenizer, forms.items[0]);
    buffer->count = 0;
    hg_plain_text(arena, buffer, text);
    return form->kind == HG_FORM_ENTITY && hg_count_bytes(form->spelling, hg_is_upper) >= 2 &&
           !memchr(text.bytes, ' ', text.length) && hg_text_equal(form->spelling, hg_buffer_text(buffer));
}

/* Co must not be folded into CO. */
static bool
is_element_symbol(HgArena *arena, HgBuffer *buffer, HgText text)
{
    buffer->count = 0;
    return text.length == 2 && hg_count_bytes(text, hg_is_upper) == 1 &&
           hg_formula_key(arena, buffer, text) && hg_text_equal(hg_buffer_text(buffer), text);
}

/* Only a whole name counts: "Porous Silicon" is not Si. */
static HgText
material_named(HgTokenizer *tokenizer, HgText name)
{
    HgIds forms = hg_tokenize(tokenizer, name, (HgTokenizerOptions){.entities = true});
    HgForm form = forms.count == 1 ? hg_form(tokenizer, forms.items[0]) : (HgForm){0};

    return form.kind >= HG_FORM_ENTITY && hg_text_equal(form.spelling, name) ? form.key : hg_text("");
}

HgTermForm
hg_supplied_entity_form(HgArena *arena, HgBuffer *buffer, HgTokenizer *tokenizer, HgText text, HgText kind)
{
    HgTermForm form = {HG_SUPPLIED_ENTITY, text, text, text, hg_text("named"), hg_text("")};
    HgForm compound;

    if (read_as_compound(arena, buffer, tokenizer, text, &compound))
    {
        buffer->count = 0;
        hg_append(arena, buffer, compound.key.bytes, compound.key.length);
        form = (HgTermForm){HG_SUPPLIED_FORMULA,    hg_buffer_text(buffer),
                            hg_buffer_text(buffer), text,
                            hg_text("compound"),    hg_text("")};
    }
    else if (!is_element_symbol(arena, buffer, text))
    {
        form.identity = hg_fold_into(arena, buffer, text);
        form.material = material_named(tokenizer, form.identity);
    }
    if (kind.length)
        form.kind = kind;
    return form;
}
