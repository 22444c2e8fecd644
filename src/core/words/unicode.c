#include "core/words/unicode.h"

int32_t
hg_plain_character(int32_t character)
{
    if (character < 0x7F)
        return HG_MAX(character, ' ');
    switch (character)
    {
        case 0x2212: /* minus sign */
            return '-';
        case 0x2014: /* The em dash parts words, where other dashes join them. */
            return character;
        case 0x02BC:
        case 0x2018:
        case 0x2019:
            return '\'';
        default:
            break;
    }
    switch (utf8proc_category(character))
    {
        case UTF8PROC_CATEGORY_CC:
        case UTF8PROC_CATEGORY_ZS:
        case UTF8PROC_CATEGORY_ZL:
        case UTF8PROC_CATEGORY_ZP:
            return ' ';
        case UTF8PROC_CATEGORY_PD:
            return '-';
        case UTF8PROC_CATEGORY_CF:
            return 0;
        default:
            return character;
    }
}
