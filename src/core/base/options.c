#include "core/base/options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void
hg_list_name(char names[static HG_NAMES_BYTES], HgText name)
{
    size_t length = strlen(names);

    snprintf(names + length, HG_NAMES_BYTES - length, "%s%.*s", length ? ", " : "", HG_SHOWN(name));
}

const HgSetting *
hg_option_texts(const HgOptions *options, const HgOption *option)
{
    for (size_t i = 0; i < options->count; i++)
        if (options->settings[i].values && hg_is_name(options->settings[i].name, option->name))
            return &options->settings[i];
    return NULL;
}

static const char *const *
choices_of(const HgOption *option)
{
    static const char *const booleans[] = {"false", "true", NULL};

    return option->type == HG_BOOLEAN ? booleans : option->choices;
}

static _Noreturn void
reject(const HgOption *option, HgText value)
{
    const char *const *choices = choices_of(option);
    char hint[256];
    int length = choices ? snprintf(hint, sizeof hint, "Use one of:")
                         : snprintf(hint, sizeof hint, "Use %s from %.10g to %.10g.",
                                    option->type == HG_INTEGER ? "a whole number" : "a number", option->min,
                                    option->max);

    for (; choices && *choices && length < (int) sizeof hint; choices++)
        length += snprintf(hint + length, sizeof hint - length, " %s%c", *choices, choices[1] ? ',' : '.');
    hg_fail(HG_BAD_PARAMETER, hint, "invalid value \"%.*s\" for option \"%s\"", HG_SHOWN(value),
            option->name);
}

static double
parse_value(const HgOption *option, HgText value)
{
    const char *const *choices = choices_of(option);
    char digits[400];
    char *end;

    for (int i = 0; choices && choices[i]; i++)
        if (hg_is_name(value, choices[i]))
            return i;
    if (choices || value.length == 0 || value.length >= sizeof digits)
        reject(option, value);
    snprintf(digits, sizeof digits, "%.*s", (int) value.length, value.bytes);

    double number = strtod(digits, &end);
    bool in_range = number >= option->min && number <= option->max;

    if (*end || !in_range || (option->type == HG_INTEGER && number != floor(number)))
        reject(option, value);
    return number;
}

double
hg_option_number(const HgOptions *options, const HgOption *option)
{
    const HgSetting *setting = hg_option_texts(options, option);

    if (!setting)
        return option->fallback;
    if (setting->count != 1)
        reject(option, hg_text("[...]"));
    return parse_value(option, setting->values[0]);
}

static const HgOption *
find_option(HgText name, const HgOptionList *lists, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (HgOptionList option = lists[i]; option && *option; option++)
            if (hg_is_name(name, (*option)->name))
                return *option;
    return NULL;
}

static _Noreturn void
reject_name(HgText name, const HgOptionList *lists, size_t count)
{
    char valid[HG_NAMES_BYTES] = "";
    char hint[1024];

    for (size_t i = 0; i < count; i++)
        for (HgOptionList option = lists[i]; option && *option; option++)
            if (!find_option(hg_text((*option)->name), lists, i))
                hg_list_name(valid, hg_text((*option)->name));
    snprintf(hint, sizeof hint, "Valid options here are: %s.", *valid ? valid : "none");
    hg_fail(HG_BAD_PARAMETER, hint, "unknown option \"%.*s\"", HG_SHOWN(name));
}

void
hg_check_options(const HgOptions *options, const HgOptionList *lists, size_t count)
{
    for (size_t i = 0; i < options->count; i++)
    {
        const HgSetting *setting = &options->settings[i];
        const HgOption *option = find_option(setting->name, lists, count);

        if (!option)
            reject_name(setting->name, lists, count);
        if (setting->values && hg_option_texts(options, option) != setting)
            hg_fail(HG_BAD_PARAMETER, "Give it once.", "option \"%s\" is given twice", option->name);
        if (option->type != HG_TEXTS)
            hg_option_number(options, option);
    }
}
