/* The `options` argument. Each option is declared beside the code that reads it. */
#ifndef HG_OPTIONS_H
#define HG_OPTIONS_H

#include "core/base/common.h"

typedef enum HgOptionType
{
    HG_INTEGER,
    HG_NUMBER,
    HG_BOOLEAN,
    HG_CHOICE,
    HG_TEXTS
} HgOptionType;

typedef struct HgOption
{
    const char *name;
    HgOptionType type;
    /* The default, which may lie outside the range to mean "not given". For a choice, its index. */
    double fallback;
    double min;
    double max;
    /* Ends in NULL. */
    const char *const *choices;
} HgOption;

/* Ends in NULL. */
typedef const HgOption *const *HgOptionList;

#define HG_OPTIONS(...) ((const HgOption *const[]){__VA_ARGS__, NULL})
#define HG_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* What the user wrote for one option. values is NULL for a JSON null, which asks for the default. */
typedef struct HgSetting
{
    HgText name;
    const HgText *values;
    size_t count;
} HgSetting;

typedef struct HgOptions
{
    const HgSetting *settings;
    size_t count;
} HgOptions;

/* Fails on a setting that none of the lists declares, or that has a bad value. A list may be NULL. */
extern void hg_check_options(const HgOptions *options, const HgOptionList *lists, size_t count);

extern double hg_option_number(const HgOptions *options, const HgOption *option);

/* Also reads booleans, and choices as their index. */
static inline int
hg_option_int(const HgOptions *options, const HgOption *option)
{
    return (int) hg_option_number(options, option);
}

/* NULL if the option is not given. */
extern const HgSetting *hg_option_texts(const HgOptions *options, const HgOption *option);

/* Adds a name to a string of them with commas between, for a hint. What does not fit is cut off. */
#define HG_NAMES_BYTES 960
extern void hg_list_name(char names[static HG_NAMES_BYTES], HgText name);

#endif
