#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "generator.h"

#define FIRST_YEAR 1992
#define YEARS 25
#define YEARLY_GROWTH 1.1
#define MOST_PAPERS 100000000

/* One paper in so many comes from a huge collaboration. */
#define COLLABORATION_INTERVAL 300000
#define COLLABORATION_SIZE 3000

uint64_t random_state = 1;

void *
resized(void *items, size_t count, size_t size)
{
    void *moved = realloc(items, count * size);

    if (!moved)
    {
        perror("generate");
        exit(1);
    }
    return moved;
}

static void
write_paper(uint32_t id, int year, uint32_t papers_this_year)
{
    static Line line;
    Group *group = draw_group(papers_this_year);
    Subject subject = next_subject(group, id);
    bool is_huge = id % COLLABORATION_INTERVAL == COLLABORATION_INTERVAL / 3;

    line.length = (size_t) snprintf(line.bytes, sizeof line.bytes, "%u,%d,\"", id, year);
    put_title(&line, &subject);
    put(&line, "\",\"");
    put_abstract(&line, &subject);
    put(&line, "\",\"");
    put_authors(&line, group, is_huge ? COLLABORATION_SIZE : chance(0.2));
    put(&line, "\",");
    if (chance(0.7))
    {
        put(&line, "J. ");
        put_invented_word(&line, 100 + subject.topic + below(8), true);
    }
    put(&line, "\n");
    fwrite(line.bytes, 1, line.length, stdout);
}

static bool
read_number(const char *text, uint64_t *number)
{
    char *end;

    errno = 0;
    *number = strtoull(text, &end, 10);
    return end != text && !*end && !errno;
}

int
main(int argc, char **argv)
{
    static char output[1 << 16];
    uint64_t papers;
    uint32_t written = 0;

    if (argc < 2 || argc > 3 || !read_number(argv[1], &papers) || papers > MOST_PAPERS ||
        (argc == 3 && !read_number(argv[2], &random_state)))
    {
        fprintf(stderr, "usage: generate PAPERS [SEED]\nWrites up to %d synthetic papers as CSV.\n",
                MOST_PAPERS);
        return 2;
    }
    setvbuf(stdout, output, _IOFBF, sizeof output);
    prepare_words();
    puts("id,year,title,abstract,authors,venue");
    for (int year = 0; year < YEARS; year++)
    {
        double share = (pow(YEARLY_GROWTH, year + 1) - 1) / (pow(YEARLY_GROWTH, YEARS) - 1);
        uint32_t this_year = (uint32_t) llround(share * (double) papers) - written;

        for (uint32_t i = 0; i < this_year; i++)
            write_paper(++written, FIRST_YEAR + year, this_year);
    }
    if (fflush(stdout) || ferror(stdout))
    {
        perror("generate");
        return 1;
    }
    return 0;
}
