/* Any bytes as a title. Keys are short UTF-8, and do not depend on what the tokeniser has seen before. */
#include "fuzz.h"

#include "core/chemistry/chemistry.h"

static HgText
keys_of(HgArena *arena, HgTokenizer *tokenizer, HgText input, HgTokenizerOptions options)
{
    HgIds forms = hg_tokenize(tokenizer, input, options);
    HgBuffer keys = {0};

    for (uint32_t i = 0; i < forms.count; i++)
    {
        HgForm form = hg_form(tokenizer, forms.items[i]);

        require(form.key.length > 0 && form.key.length <= HG_MAX_TERM_BYTES);
        require(form.spelling.length <= HG_MAX_TERM_BYTES);
        require(options.entities || form.kind < HG_FORM_ENTITY);
        require((is_sql_text(form.key) && is_sql_text(form.spelling)) || !is_sql_text(input));
        hg_append(arena, &keys, form.key.bytes, form.key.length);
        hg_push(arena, &keys, (char) form.kind);
    }
    return hg_buffer_text(&keys);
}

void
fuzz(HgArena *arena, HgText input)
{
    HgTokenizerOptions options = {input.length % 8 != 0, .joins_at_slash = input.length % 3 == 0};
    HgTokenizerOptions others = {input.length % 2 == 0, .joins_at_slash = !options.joins_at_slash};
    HgTokenizer *used = hg_tokenizer_create(arena, &hg_chemistry);

    keys_of(arena, used, input, others);
    require(hg_text_equal(keys_of(arena, used, input, options),
                          keys_of(arena, hg_tokenizer_create(arena, &hg_chemistry), input, options)));
}
