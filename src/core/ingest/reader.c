#include "core/ingest/reader.h"

#include "core/ingest/forms.h"
#include "core/names/authors.h"
#include "core/words/fold.h"

struct HgReader
{
    HgArena *arena;
    HgArena *scratch;
    HgReading *reading;
    const HgReaderOptions *options;
    HgTokenizer *tokenizer;

    /* For each of the tokenizer's forms: its code in the text, doubled, plus 1 for an entity. */
    HgIdVec form_codes;

    /* Listed terms as they were given, and the list of codes that each stands for. */
    HgStringSet listed;
    HgListsWriter listed_codes;

    /* Of the paper being read. */
    HgReadPaper paper;
    HgText title;
    HgText abstract;
    HgText kind;
    HgText name;
    /* Codes, doubled, plus 1 for one that was listed as an entity. */
    HgIdVec paper_listed;

    HgStrings items;
    HgBuffer encoded;
    HgBuffer buffer;
};

HgReader *
hg_reader_create(HgArena *arena, HgArena *scratch, HgReading *reading, const HgReaderOptions *options)
{
    HgReader *reader =
        hg_boxed(scratch, HgReader,
                 {arena, scratch, reading, options, hg_tokenizer_create(scratch, &hg_chemistry),
                  .listed_codes = hg_lists_writer(scratch)});

    if (options->dictionary->recogniser)
        hg_add_recogniser(reader->tokenizer, options->dictionary->recogniser);
    return reader;
}

static uint32_t
code_of_encoded(HgReader *reader, HgText encoded)
{
    uint32_t code = 1 + hg_intern(reader->arena, &reader->reading->forms, encoded);

    if (code >= HG_PACKED_LIMIT / 4)
        hg_fail(HG_PAST_LIMIT, "Use fewer papers.", "the corpus has more than %u different words", code - 1);
    return code;
}

static uint32_t
code_of_form(HgReader *reader, HgTermForm form)
{
    hg_encode_form(reader->scratch, &reader->encoded, &form);
    return code_of_encoded(reader, hg_buffer_text(&reader->encoded));
}

static HgText
encoded_alias(const HgReader *reader, HgForm form)
{
    return hg_strings_get(&reader->options->dictionary->forms, hg_alias_number(form));
}

static HgIds
tokenize(HgReader *reader, HgText text, HgTokenizerOptions options)
{
    options.aliases = options.keeps_words = true;

    HgIds forms = hg_tokenize(reader->tokenizer, text, options);

    for (uint32_t id = (uint32_t) reader->form_codes.count; id < hg_form_count(reader->tokenizer); id++)
    {
        HgForm form = hg_form(reader->tokenizer, id);
        uint32_t code = form.kind == HG_FORM_ALIAS ? code_of_encoded(reader, encoded_alias(reader, form))
                                                   : code_of_form(reader, hg_text_form(form));

        hg_poll();
        hg_push(reader->scratch, &reader->form_codes, 2 * code + (form.kind >= HG_FORM_ENTITY));
    }
    return forms;
}

static bool
is_tie(const HgReader *reader, HgIds forms, uint32_t at)
{
    return at < forms.count && hg_form(reader->tokenizer, forms.items[at]).key.length == 0;
}

/* Outside the field that counts, an entity leaves its words. If it kept none, a stop word takes its place. */
static void
write_without_entities(HgReader *reader, HgIds forms)
{
    HgTermForm pronoun = hg_text_form((HgForm){hg_text("it"), hg_text("it"), HG_FORM_FILLER});

    for (uint32_t i = 0; i < forms.count; i++)
    {
        uint32_t code = reader->form_codes.items[forms.items[i]];

        if (code % 2 ? !is_tie(reader, forms, i + 1) : !is_tie(reader, forms, i))
            hg_pack(reader->arena, &reader->reading->text,
                    code % 2 ? code_of_form(reader, pronoun) : code / 2);
    }
}

static void
write_forms(HgReader *reader, HgIds forms)
{
    HgPackedVec *text = &reader->reading->text;
    const uint32_t *codes = reader->form_codes.items;

    hg_reserve(reader->arena, text, 2 * (size_t) forms.count);

    uint16_t *at = text->items + text->count;

    for (uint32_t i = 0; i < forms.count; i++)
        at = hg_pack_at(at, codes[forms.items[i]] / 2);
    text->count = at - text->items;
}

static void
write_text(HgReader *reader, HgText text, bool keeps_entities)
{
    HgIds forms = tokenize(reader, text,
                           (HgTokenizerOptions){reader->options->materials,
                                                .joins_at_slash = reader->options->whole_heterostructures});

    if (keeps_entities)
        write_forms(reader, forms);
    else
        write_without_entities(reader, forms);
    hg_pack(reader->arena, &reader->reading->text, HG_BREAK);
}

/*
 * A keyword that is, whole, an alias stands for that entity. Plurals do not, since MeSH tells Tetracyclines
 * from Tetracycline. Returns whether it is spelled as the alias too.
 */
static bool
add_codes_of_aliases(HgReader *reader, HgText text)
{
    HgIds forms = tokenize(reader, text, (HgTokenizerOptions){.as_given = true});
    bool is_alias = false;

    for (uint32_t at = 1; at < forms.count; at += 2)
        if (!is_tie(reader, forms, at))
            return false;
    for (uint32_t at = 0; at < forms.count && reader->form_codes.items[forms.items[at]] % 2; at += 2)
    {
        HgText alias =
            hg_decode_form(encoded_alias(reader, hg_form(reader->tokenizer, forms.items[at]))).spelling;

        hg_push(reader->scratch, &reader->listed_codes.items, reader->form_codes.items[forms.items[at]] / 2);
        is_alias |= hg_text_equal(hg_fold_into(reader->scratch, &reader->buffer, text),
                                  hg_fold_into(reader->scratch, &reader->encoded, alias));
    }
    return is_alias;
}

static void
add_codes_of_term(HgReader *reader, bool is_entity, HgText text)
{
    hg_check_length("term", text);
    hg_check_length("kind", reader->kind);
    hg_check_length("name", reader->name);
    if (!is_entity && reader->options->dictionary->recogniser && add_codes_of_aliases(reader, text))
        return;

    HgTermForm form = is_entity ? hg_supplied_entity_form(reader->scratch, &reader->buffer, reader->tokenizer,
                                                          text, reader->kind)
                                : hg_listed_keyword_form(reader->scratch, &reader->buffer, text);

    if (reader->name.length)
        form.spelling = reader->name;
    if (form.identity.length)
        hg_push(reader->scratch, &reader->listed_codes.items, code_of_form(reader, form));
}

static void
read_term(HgReader *reader, bool is_entity, HgText text)
{
    HgTermForm given = {is_entity ? HG_SUPPLIED_ENTITY : HG_LISTED_KEYWORD,
                        hg_trim(text),
                        hg_text(""),
                        reader->name,
                        reader->kind,
                        hg_text("")};

    hg_poll();
    hg_encode_form(reader->scratch, &reader->encoded, &given);

    uint32_t id = hg_intern(reader->scratch, &reader->listed, hg_buffer_text(&reader->encoded));

    if (id + 1 == reader->listed_codes.starts.count)
    {
        add_codes_of_term(reader, is_entity, given.identity);
        hg_end_list(reader->scratch, &reader->listed_codes);
    }

    HgIds codes = hg_list(hg_written_lists(&reader->listed_codes), id);

    for (uint32_t i = 0; i < codes.count; i++)
        hg_push(reader->scratch, &reader->paper_listed, 2 * codes.items[i] + is_entity);
    reader->kind = reader->name = hg_text("");
}

static HgStrings *
no_items(HgReader *reader)
{
    reader->items.bytes.count = reader->items.ends.count = 0;
    return &reader->items;
}

static void
read_term_list(HgReader *reader, bool is_entity, HgText text)
{
    HgStrings *items = no_items(reader);

    hg_split_terms(reader->scratch, items, text);
    for (uint32_t i = 0; i < hg_strings_count(items); i++)
        read_term(reader, is_entity, hg_strings_get(items, i));
    reader->reading->lists += hg_strings_count(items) > 0;
    reader->reading->split_lists += hg_strings_count(items) > 1;
    reader->reading->comma_lists += hg_strings_count(items) == 1 && memchr(text.bytes, ',', text.length);
}

static void
read_author(HgReader *reader, HgText name)
{
    hg_check_length("author", name);
    hg_push(reader->arena, &reader->reading->signers,
            hg_intern(reader->arena, &reader->reading->signatures, hg_trim(name)));
}

static void
read_author_list(HgReader *reader, HgText text)
{
    HgStrings *items = no_items(reader);

    hg_split_authors(reader->scratch, items, text);
    for (uint32_t i = 0; i < hg_strings_count(items); i++)
        read_author(reader, hg_strings_get(items, i));
}

static void
read_field(HgReader *reader, const HgFieldHead *head, HgText text)
{
    switch (head->field)
    {
        case HG_FIELD_TITLE:
            reader->title = text;
            break;
        case HG_FIELD_ABSTRACT:
            reader->abstract = text;
            break;
        case HG_FIELD_VENUE:
            reader->paper.venue = hg_intern(reader->arena, &reader->reading->venues, text);
            break;
        case HG_FIELD_AUTHOR_LIST:
            read_author_list(reader, text);
            break;
        case HG_FIELD_ENTITY_LIST:
        case HG_FIELD_KEYWORD_LIST:
            read_term_list(reader, head->field == HG_FIELD_ENTITY_LIST, text);
            break;
        case HG_FIELD_AUTHOR:
            read_author(reader, text);
            break;
        case HG_FIELD_ENTITY:
        case HG_FIELD_KEYWORD:
            read_term(reader, head->field == HG_FIELD_ENTITY, text);
            break;
        case HG_FIELD_KIND:
            reader->kind = hg_trim(text);
            break;
        case HG_FIELD_NAME:
            reader->name = hg_trim(text);
            break;
    }
}

/* Listed terms are a set, so they are written in an order of their own, not that of some table's rows. */
static void
write_listed_terms(HgReader *reader)
{
    HgStrings *encoded = no_items(reader);

    for (size_t i = 0; i < reader->paper_listed.count; i++)
        hg_strings_add(
            reader->scratch, encoded,
            hg_strings_get(&reader->reading->forms.strings, reader->paper_listed.items[i] / 2 - 1));

    uint32_t *order = hg_strings_order(reader->scratch, encoded);
    uint32_t previous = HG_BREAK;

    for (size_t i = 0; i < reader->paper_listed.count; i++)
    {
        uint32_t code = reader->paper_listed.items[order[i]] / 2;

        if (reader->paper_listed.items[order[i]] % 2)
            hg_push(reader->arena, &reader->reading->entities, code);
        if (code == previous)
            continue;
        hg_pack(reader->arena, &reader->reading->text, code);
        hg_pack(reader->arena, &reader->reading->text, HG_BREAK);
        previous = code;
    }
    hg_free(order);
}

static void
begin_paper(HgReader *reader, uint32_t paper)
{
    reader->paper = (HgReadPaper){.paper = paper, .venue = HG_NONE};
    reader->paper.text.first = (uint32_t) reader->reading->text.count;
    reader->paper.signers.first = (uint32_t) reader->reading->signers.count;
    reader->paper.entities.first = (uint32_t) reader->reading->entities.count;
    reader->paper_listed.count = 0;
    reader->title = reader->abstract = reader->kind = reader->name = hg_text("");
}

static void
end_paper(HgReader *reader)
{
    write_text(reader, reader->title, reader->options->entities_in != HG_IN_ABSTRACT);
    write_text(reader, reader->abstract, reader->options->entities_in != HG_IN_TITLE);
    if (reader->paper_listed.count)
        write_listed_terms(reader);
    reader->paper.text.end = hg_checked_offset(reader->reading->text.count);
    reader->paper.entities.end = hg_checked_offset(reader->reading->entities.count);
    reader->paper.signers.end = hg_checked_offset(reader->reading->signers.count);
    hg_push(reader->arena, &reader->reading->papers, reader->paper);
}

void
hg_read_batch(HgReader *reader, HgText batch)
{
    HgFieldHead head;

    for (size_t at = 0; at < batch.length; at += sizeof head + head.length)
    {
        hg_poll();
        memcpy(&head, batch.bytes + at, sizeof head);
        if (at > 0 && head.paper != reader->paper.paper)
            end_paper(reader);
        if (at == 0 || head.paper != reader->paper.paper)
            begin_paper(reader, head.paper);
        read_field(reader, &head, (HgText){batch.bytes + at + sizeof head, head.length});
    }
    if (batch.length)
        end_paper(reader);
}
