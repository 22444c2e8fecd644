/*
 * Research groups. Each runs two projects, which drift to nearby topics, and now and then tries a material of
 * one project in the other. So shared authors foretell discoveries, as they do in real literatures.
 */
#include <math.h>

#include "generator.h"

#define SEATS 10
#define PAPERS_A_YEAR 4

typedef struct Project
{
    uint32_t topic;
    Formula materials[PAPER_MATERIALS];
} Project;

struct Group
{
    uint32_t members[SEATS]; /* the first one leads, and stays */
    Project projects[2];
};

static Group *groups;
static uint32_t group_count;
static uint32_t author_count;

static Project
project_near(uint32_t topic)
{
    uint32_t step = 1 + below(chance(0.8) ? 3 : TOPIC_COUNT / 2);
    Project project = {.topic = (chance(0.5) ? topic + step : topic + TOPIC_COUNT - step) % TOPIC_COUNT};

    for (int i = 0; i < PAPER_MATERIALS; i++)
        project.materials[i] = draw_material(project.topic);
    return project;
}

static void
found_groups(uint32_t wanted)
{
    groups = resized(groups, wanted, sizeof(Group));
    for (; group_count < wanted; group_count++)
    {
        Group *group = &groups[group_count];

        for (int seat = 0; seat < SEATS; seat++)
            group->members[seat] = author_count++;
        group->projects[0] = project_near(below(TOPIC_COUNT));
        group->projects[1] = project_near(group->projects[0].topic);
    }
}

static uint32_t
someone_elsewhere(void)
{
    const Group *group = &groups[below(group_count)];

    return ANY(group->members);
}

/* Older groups write more. With most papers, someone leaves and a student or a visitor takes the seat. */
Group *
draw_group(uint32_t papers_this_year)
{
    uint32_t wanted = papers_this_year / PAPERS_A_YEAR + 1;
    Group *group;

    if (wanted > group_count)
        found_groups(wanted);
    group = &groups[below(chance(0.3) ? 1 + below(group_count) : group_count)];
    if (chance(0.7))
    {
        uint32_t newcomer = chance(0.15) ? someone_elsewhere() : author_count++;

        group->members[1 + below(SEATS - 1)] = newcomer;
    }
    return group;
}

Subject
next_subject(Group *group, uint32_t papers_so_far)
{
    uint32_t which = below(2);
    Project *project = &group->projects[which];
    const Project *other = &group->projects[!which];
    uint32_t first = below(PAPER_MATERIALS);
    Subject subject;

    if (chance(0.04))
        *project = project_near(other->topic);

    /* New materials get rarer as the literature grows (Heaps' law). */
    if (chance(1.6 * pow(papers_so_far + 1000.0, -0.2)))
        project->materials[first] = invent_material();
    else if (chance(0.1))
        project->materials[first] = ANY(other->materials);
    else if (chance(0.15))
        project->materials[first] = draw_material(project->topic);

    subject = (Subject){.topic = project->topic};
    subject.material_count = chance(0.15) ? 0 : 1 + below(PAPER_MATERIALS);
    for (uint32_t i = 0; i < subject.material_count; i++)
    {
        subject.materials[i] = project->materials[(first + i) % PAPER_MATERIALS];
        record_material(subject.topic, &subject.materials[i]);
    }
    return subject;
}

/* Two in five names have only an initial. */
static void
put_name(Line *line, uint32_t author)
{
    uint64_t state = author;
    uint32_t given = hg_random_below(&state, 5000);
    size_t initial;

    put_invented_word(line, 100 + author, true);
    put(line, ", ");
    initial = line->length;
    put_invented_word(line, 100 + given, true);
    if (given % 5 < 2)
    {
        line->length = initial + 1;
        put(line, ".");
    }
}

void
put_authors(Line *line, const Group *group, uint32_t guests)
{
    double share = chance(0.5) ? 0.2 : 0.5;

    for (int seat = SEATS - 1; seat > 0; seat--)
    {
        if (chance(share))
        {
            put_name(line, group->members[seat]);
            put(line, "; ");
        }
    }
    for (uint32_t guest = 0; guest < guests; guest++)
    {
        put_name(line, someone_elsewhere());
        put(line, "; ");
    }
    put_name(line, group->members[0]);
}
