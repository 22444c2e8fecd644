/* Any bytes as a byline and as a name. */
#include "fuzz.h"

#include "core/names/authors.h"

static HgText
given_names_of(HgArena *arena, HgText name, bool is_valid)
{
    HgBuffer given = {0};

    for (HgAuthorMatch match = HG_MATCH_INITIAL; match <= HG_MATCH_GIVEN_NAME; match++)
    {
        HgBuffer key = {0};
        bool names_someone = hg_author_key(arena, &key, name, match);

        require(names_someone == (key.count > 0));
        require(is_sql_text(hg_buffer_text(&key)) || !is_valid);
    }
    hg_given_names(arena, &given, name);
    return hg_buffer_text(&given);
}

void
fuzz(HgArena *arena, HgText input)
{
    bool is_valid = is_sql_text(input);
    HgText previous = given_names_of(arena, input, is_valid);
    HgStrings names = {0};

    hg_split_authors(arena, &names, input);
    for (uint32_t i = 0; i < hg_strings_count(&names); i++)
    {
        HgText name = hg_strings_get(&names, i);
        HgText given = given_names_of(arena, name, is_valid);

        require(name.length > 0 && (is_sql_text(name) || !is_valid));
        require(!hg_given_names_conflict(given, given));
        require(hg_given_names_conflict(given, previous) == hg_given_names_conflict(previous, given));
        previous = given;
    }
}
