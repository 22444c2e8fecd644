/* tokenize, materials, formula and elements */
#include "postgres.h"

#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/memutils.h"

#include "core/base/string_set.h"
#include "core/chemistry/chemistry.h"
#include "core/chemistry/formula.h"
#include "pg/statement.h"
#include "pg/values.h"

/* A connection's tokenizer starts afresh once it holds more than this. */
#define MAX_TOKENIZER_BYTES ((size_t) 48 << 20)

/* A key as an element of a text array, padded or cut to a size that is quick to copy. */
typedef struct ShortElement
{
    uint32 header;
    char bytes[12];
} ShortElement;

/* Holds the two below. */
static HgCached cached;
static HgTokenizer *tokenizer;
/* By form. */
static HG_VEC(ShortElement) short_elements;

/* Makes the result of a call from the forms of its argument. */
typedef Datum (*FormsToArray)(HgIds forms);

static Datum
tokenize_argument(Datum argument, FormsToArray make_array)
{
    HgText text = hgpg_text(argument);
    volatile Datum result = 0;

    /* So that the cache is not trimmed to hypgen.cache_size between rows. */
    hgpg_statement();
    PG_TRY();
    {
        if (!hg_cache_use(&cached))
        {
            hg_cache_put(hgpg_connection_cache(), &cached, hg_cache_arena(hgpg_connection_cache()));
            memset(&short_elements, 0, sizeof short_elements);
            tokenizer = hg_tokenizer_create(cached.arena, &hg_chemistry);
        }
        result = make_array(hg_tokenize(tokenizer, text, (HgTokenizerOptions){.entities = true}));
    }
    PG_CATCH();
    {
        /* It may have been left halfway through adding a word. */
        hg_arena_destroy(cached.arena);
        PG_RE_THROW();
    }
    PG_END_TRY();
    if (hg_arena_size(cached.arena) > MAX_TOKENIZER_BYTES)
        hg_arena_destroy(cached.arena);
    return result;
}

static void
add_short_elements(void)
{
    while (short_elements.count < hg_form_count(tokenizer))
    {
        HgText key = hg_form(tokenizer, (uint32_t) short_elements.count).key;
        ShortElement element = {0};

        CHECK_FOR_INTERRUPTS();
        SET_VARSIZE(&element, VARHDRSZ + key.length);
        memcpy(element.bytes, key.bytes, Min(key.length, sizeof element.bytes));
        hg_push(cached.arena, &short_elements, element);
    }
}

/* Writes the elements in place: making a datum of each first would take longer than tokenizing. */
static Datum
utf8_key_array(HgIds forms)
{
    size_t size = ARR_OVERHEAD_NONULLS(1);

    add_short_elements();
    for (uint32_t i = 0; i < forms.count; i++)
        size += INTALIGN(VARSIZE(&short_elements.items[forms.items[i]]));
    if (!AllocSizeIsValid(size + sizeof(ShortElement)))
        ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
                errmsg("the %u terms of the text do not fit in an array", forms.count),
                errhint("Tokenize the text in parts."));

    /* The last element is copied whole, and may reach past the end. */
    ArrayType *array =
        hgpg_new_array(TEXTOID, forms.count, size - ARR_OVERHEAD_NONULLS(1) + sizeof(ShortElement));
    char *out = ARR_DATA_PTR(array);

    SET_VARSIZE(array, size);
    for (uint32_t i = 0; i < forms.count; i++)
    {
        const ShortElement *element = &short_elements.items[forms.items[i]];
        size_t length = INTALIGN(VARSIZE(element));

        CHECK_FOR_INTERRUPTS();
        memcpy(out, element, sizeof *element);
        if (length > sizeof *element)
        {
            HgText key = hg_form(tokenizer, forms.items[i]).key;

            memset(out + length - sizeof(int), 0, sizeof(int));
            memcpy(out + VARHDRSZ, key.bytes, key.length);
        }
        out += length;
    }
    return PointerGetDatum(array);
}

static Datum
all_keys(HgIds forms)
{
    if (forms.count > 0 && GetDatabaseEncoding() == PG_UTF8)
        return utf8_key_array(forms);

    HgText *keys = palloc(forms.count * sizeof *keys);

    for (uint32_t i = 0; i < forms.count; i++)
        keys[i] = hg_form(tokenizer, forms.items[i]).key;
    return hgpg_text_array(keys, forms.count);
}

static Datum
distinct_entities(HgIds forms)
{
    HgArena *arena = hg_arena_create(cached.arena);
    HgStringSet seen = {0};
    HG_VEC(HgText) keys = {0};

    for (uint32_t i = 0; i < forms.count; i++)
    {
        HgForm form = hg_form(tokenizer, forms.items[i]);

        CHECK_FOR_INTERRUPTS();
        if (form.kind >= HG_FORM_ENTITY && hg_intern(arena, &seen, form.key) == keys.count)
            hg_push(arena, &keys, form.key);
    }

    Datum array = hgpg_text_array(keys.items, keys.count);

    hg_arena_destroy(arena);
    return array;
}

PG_FUNCTION_INFO_V1(hypgen_tokenize);

Datum
hypgen_tokenize(PG_FUNCTION_ARGS)
{
    return tokenize_argument(PG_GETARG_DATUM(0), all_keys);
}

PG_FUNCTION_INFO_V1(hypgen_materials);

Datum
hypgen_materials(PG_FUNCTION_ARGS)
{
    return tokenize_argument(PG_GETARG_DATUM(0), distinct_entities);
}

PG_FUNCTION_INFO_V1(hypgen_formula);

Datum
hypgen_formula(PG_FUNCTION_ARGS)
{
    HgBuffer key = {0};

    if (!hg_formula_key(hgpg_arena(CurrentMemoryContext), &key, hgpg_text(PG_GETARG_DATUM(0))))
        PG_RETURN_NULL();
    return hgpg_text_datum(hg_buffer_text(&key));
}

PG_FUNCTION_INFO_V1(hypgen_elements);

Datum
hypgen_elements(PG_FUNCTION_ARGS)
{
    uint8_t numbers[HG_ELEMENT_COUNT];
    HgText symbols[HG_ELEMENT_COUNT];
    size_t count =
        hg_material_elements(hgpg_arena(CurrentMemoryContext), hgpg_text(PG_GETARG_DATUM(0)), numbers);

    if (count == 0)
        PG_RETURN_NULL();
    for (size_t i = 0; i < count; i++)
        symbols[i] = hg_text(hg_element(numbers[i])->symbol);
    return hgpg_text_array(symbols, count);
}
