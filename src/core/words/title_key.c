#include "core/words/title_key.h"

#include "core/words/fold.h"
#include "core/words/markup.h"
#include "core/words/symbols.h"
#include "core/words/unicode.h"

void
hg_title_key(HgArena *arena, HgBuffer *out, HgText title)
{
    HgBuffer plain = {0};
    HgBuffer buffer = {0};

    hg_plain_text(arena, &plain, title);

    HgText folded = hg_fold_into(arena, &buffer, hg_buffer_text(&plain));

    for (size_t at = 0; at < folded.length;)
    {
        int32_t character = hg_next_character(folded, &at);
        const char *greek = character < 0x80 ? NULL : hg_greek_name(character);

        if (greek)
            hg_append(arena, out, greek, strlen(greek));
        else if (hg_is_word_character(character))
            hg_put_character(arena, out, character);
    }
    hg_free(plain.items);
    hg_free(buffer.items);
}
