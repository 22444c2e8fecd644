/* tokenize, materials, formula and elements */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "fmgr.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/memutils.h"

#include "core/base/string_set.h"
#include "core/text/elements.h"
#include "core/text/formula.h"
#include "core/text/tokenizer.h"
#include "pg/host.h"
#include "pg/values.h"

/* A connection's tokenizer starts afresh once it holds more than this. */
#define MAX_TOKENIZER_BYTES ((size_t) 48 << 20)

static HgArena *tokenizer_arena;
static HgTokenizer *tokenizer;

static void
drop_tokenizer(void)
{
    if (tokenizer_arena)
        hg_arena_destroy(tokenizer_arena);
    tokenizer_arena = NULL;
    tokenizer = NULL;
}

/* Makes the result of a call from the forms of its argument. */
typedef Datum (*FormsToArray)(HgIds forms);

static Datum
tokenize_argument(Datum argument, FormsToArray make_array)
{
    HgText text = hgpg_text(argument);
    volatile Datum result = 0;

    PG_TRY();
    {
        if (!tokenizer)
        {
            tokenizer_arena = hg_arena_create(NULL);
            tokenizer = hg_tokenizer_create(tokenizer_arena);
        }
        result = make_array(hg_tokenize(tokenizer, text, (HgTokenizerOptions){.materials = true}));
    }
    PG_CATCH();
    {
        /* It may have been left halfway through adding a word. */
        drop_tokenizer();
        PG_RE_THROW();
    }
    PG_END_TRY();
    if (hg_arena_size(tokenizer_arena) > MAX_TOKENIZER_BYTES)
        drop_tokenizer();
    return result;
}

static HgText *
form_keys(HgIds forms)
{
    HgText *keys = palloc_extended(forms.count * sizeof *keys, MCXT_ALLOC_HUGE);

    for (uint32_t i = 0; i < forms.count; i++)
    {
        CHECK_FOR_INTERRUPTS();
        keys[i] = hg_form(tokenizer, forms.items[i]).key;
    }
    return keys;
}

/* Writes the elements in place: making a datum of each first would take longer than tokenizing. */
static Datum
all_keys(HgIds forms)
{
    HgText *keys = form_keys(forms);
    size_t size = ARR_OVERHEAD_NONULLS(1);

    if (forms.count == 0 || GetDatabaseEncoding() != PG_UTF8)
        return hgpg_text_array(keys, forms.count);
    for (uint32_t i = 0; i < forms.count; i++)
        size += INTALIGN(VARHDRSZ + keys[i].length);
    if (!AllocSizeIsValid(size) || forms.count > MaxAllocSize / sizeof(Datum))
        ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
                errmsg("the %u terms of the text do not fit in an array", forms.count),
                errhint("Tokenize the text in parts."));

    ArrayType *array = palloc0(size);

    SET_VARSIZE(array, size);
    array->ndim = 1;
    array->elemtype = TEXTOID;
    ARR_DIMS(array)[0] = (int) forms.count;
    ARR_LBOUND(array)[0] = 1;

    char *element = ARR_DATA_PTR(array);

    for (uint32_t i = 0; i < forms.count; i++)
    {
        CHECK_FOR_INTERRUPTS();
        SET_VARSIZE(element, VARHDRSZ + keys[i].length);
        memcpy(VARDATA(element), keys[i].bytes, keys[i].length);
        element += INTALIGN(VARHDRSZ + keys[i].length);
    }
    return PointerGetDatum(array);
}

static Datum
distinct_entities(HgIds forms)
{
    HgArena *arena = hg_arena_create(tokenizer_arena);
    HgStringSet seen = {0};
    HG_VEC(HgText) keys = {0};

    for (uint32_t i = 0; i < forms.count; i++)
    {
        HgForm form = hg_form(tokenizer, forms.items[i]);

        CHECK_FOR_INTERRUPTS();
        if (form.kind >= HG_FORM_COMPOUND && hg_intern(arena, &seen, form.key) == keys.count)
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
