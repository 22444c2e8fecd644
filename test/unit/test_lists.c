/* Lists of ids against a dense matrix. */
#include "core/base/lists.h"

#include "fixtures.h"

static void
lists_are_inverted_and_gathered(void **state)
{
    HgListsWriter writer = hg_lists_writer(*state);
    HgIdVec chosen = {0};
    HgIdVec wanted = {0};
    bool holds[100][20];
    uint64_t seed = 5;

    for (uint32_t list = 0; list < 100; list++)
    {
        for (uint32_t id = 0; id < 20; id++)
            if ((holds[list][id] = hg_random_below(&seed, 5) < list % 6))
                hg_push(*state, &writer.items, id);
        hg_end_list(*state, &writer);
    }

    HgLists lists = hg_written_lists(&writer);
    HgLists inverted = hg_invert(*state, lists, (HgRange){10, 90}, 20);

    for (uint32_t id = 0; id < 20; id++)
    {
        chosen.count = wanted.count = 0;
        for (uint32_t list = 10; list < 90; list++)
        {
            if (!holds[list][id])
                continue;
            hg_push(*state, &chosen, list);
            hg_append(*state, &wanted, hg_list(lists, list).items, hg_list(lists, list).count);
        }
        assert_same_ids(hg_list(inverted, id), hg_ids(&chosen));
        assert_same_ids(hg_gather(*state, lists, hg_ids(&chosen)), hg_ids(&wanted));
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(lists_are_inverted_and_gathered),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
