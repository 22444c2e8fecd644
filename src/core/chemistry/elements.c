#include "core/chemistry/elements.h"

#include <pthread.h>

#include "core/words/unicode.h"

/* By atomic number: symbol, rank, valence, highest valence, traits. */
static const HgElement elements[HG_DEUTERIUM] = {
    {"H", 108, 1, 1, HG_NONMETAL | HG_PEROXIDE},
    {"He", 6, 0, 2, HG_NOBLE},
    {"Li", 12, 1, 1, HG_PEROXIDE},
    {"Be", 64, 2, 2, 0},
    {"B", 102, 3, 3, HG_NONMETAL},
    {"C", 103, 0, 4, HG_NONMETAL},
    {"N", 107, 0, 5, HG_NONMETAL},
    {"O", 114, 0, 2, HG_NONMETAL},
    {"F", 119, 0, 1, HG_NONMETAL | HG_HALOGEN},
    {"Ne", 5, 0, 2, HG_NOBLE},
    {"Na", 11, 1, 1, HG_PEROXIDE},
    {"Mg", 63, 2, 2, 0},
    {"Al", 95, 3, 3, 0},
    {"Si", 101, 4, 4, 0},
    {"P", 106, 0, 5, HG_NONMETAL},
    {"S", 113, 0, 6, HG_NONMETAL},
    {"Cl", 118, 0, 7, HG_NONMETAL | HG_HALOGEN},
    {"Ar", 4, 0, 2, HG_NOBLE},
    {"K", 10, 1, 1, HG_PEROXIDE},
    {"Ca", 62, 2, 2, 0},
    {"Sc", 65, 3, 3, 0},
    {"Ti", 68, 4, 4, HG_TRANSITION},
    {"V", 71, 0, 5, HG_TRANSITION},
    {"Cr", 74, 0, 6, HG_TRANSITION},
    {"Mn", 77, 0, 4, HG_TRANSITION},
    {"Fe", 78, 0, 4, HG_TRANSITION},
    {"Co", 81, 0, 4, HG_TRANSITION},
    {"Ni", 84, 2, 3, HG_TRANSITION},
    {"Cu", 87, 0, 3, HG_TRANSITION},
    {"Zn", 92, 2, 2, 0},
    {"Ga", 96, 3, 3, 0},
    {"Ge", 100, 0, 4, 0},
    {"As", 105, 3, 5, 0},
    {"Se", 112, 0, 6, HG_NONMETAL},
    {"Br", 117, 0, 7, HG_NONMETAL | HG_HALOGEN},
    {"Kr", 3, 0, 2, HG_NOBLE},
    {"Rb", 9, 1, 1, HG_PEROXIDE},
    {"Sr", 61, 2, 2, 0},
    {"Y", 28, 3, 3, 0},
    {"Zr", 67, 4, 4, HG_TRANSITION},
    {"Nb", 70, 0, 5, HG_TRANSITION},
    {"Mo", 73, 0, 6, HG_TRANSITION},
    {"Tc", 76, 0, 7, HG_TRANSITION | HG_RARE},
    {"Ru", 80, 0, 6, HG_TRANSITION},
    {"Rh", 83, 0, 4, HG_TRANSITION},
    {"Pd", 86, 0, 4, HG_TRANSITION},
    {"Ag", 88, 1, 2, 0},
    {"Cd", 91, 2, 2, 0},
    {"In", 94, 3, 3, 0},
    {"Sn", 98, 2, 4, 0},
    {"Sb", 104, 3, 5, 0},
    {"Te", 111, 0, 6, 0},
    {"I", 116, 0, 7, HG_NONMETAL | HG_HALOGEN},
    {"Xe", 2, 0, 8, HG_NOBLE},
    {"Cs", 8, 1, 1, HG_PEROXIDE},
    {"Ba", 60, 2, 2, HG_PEROXIDE},
    {"La", 13, 3, 3, 0},
    {"Ce", 14, 0, 4, 0},
    {"Pr", 15, 3, 4, 0},
    {"Nd", 16, 3, 3, 0},
    {"Pm", 17, 0, 3, HG_RARE},
    {"Sm", 18, 3, 3, 0},
    {"Eu", 19, 2, 3, 0},
    {"Gd", 20, 3, 3, 0},
    {"Tb", 21, 3, 4, 0},
    {"Dy", 22, 3, 3, 0},
    {"Ho", 23, 3, 3, 0},
    {"Er", 24, 3, 3, 0},
    {"Tm", 25, 3, 3, 0},
    {"Yb", 26, 3, 3, 0},
    {"Lu", 27, 3, 3, 0},
    {"Hf", 66, 4, 4, HG_TRANSITION},
    {"Ta", 69, 0, 5, HG_TRANSITION},
    {"W", 72, 0, 6, HG_TRANSITION},
    {"Re", 75, 0, 7, HG_TRANSITION},
    {"Os", 79, 0, 8, HG_TRANSITION},
    {"Ir", 82, 0, 6, HG_TRANSITION},
    {"Pt", 85, 0, 6, HG_TRANSITION},
    {"Au", 89, 0, 5, 0},
    {"Hg", 90, 2, 2, HG_HEAVY_CATION},
    {"Tl", 93, 0, 3, HG_HEAVY_CATION},
    {"Pb", 97, 2, 4, HG_HEAVY_CATION},
    {"Bi", 99, 3, 5, HG_HEAVY_CATION},
    {"Po", 110, 0, 6, HG_RARE},
    {"At", 115, 0, 7, HG_RARE},
    {"Rn", 1, 0, 4, HG_NOBLE | HG_RARE},
    {"Fr", 7, 0, 1, HG_RARE},
    {"Ra", 59, 0, 2, HG_RARE},
    {"Ac", 29, 0, 3, HG_RARE},
    {"Th", 30, 4, 4, 0},
    {"Pa", 31, 0, 5, HG_RARE},
    {"U", 32, 0, 6, 0},
    {"Np", 33, 0, 7, 0},
    {"Pu", 34, 0, 6, 0},
    {"Am", 35, 0, 6, HG_RARE},
    {"Cm", 36, 0, 4, HG_RARE},
    {"Bk", 37, 0, 4, HG_RARE},
    {"Cf", 38, 0, 4, HG_RARE},
    {"Es", 39, 0, 4, HG_FLEETING},
    {"Fm", 40, 0, 4, HG_FLEETING},
    {"Md", 41, 0, 4, HG_FLEETING},
    {"No", 42, 0, 4, HG_FLEETING},
    {"Lr", 43, 0, 4, HG_FLEETING},
    {"Rf", 44, 0, 4, HG_FLEETING},
    {"Db", 45, 0, 4, HG_FLEETING},
    {"Sg", 46, 0, 4, HG_FLEETING},
    {"Bh", 47, 0, 4, HG_FLEETING},
    {"Hs", 48, 0, 4, HG_FLEETING},
    {"Mt", 49, 0, 4, HG_FLEETING},
    {"Ds", 50, 0, 4, HG_FLEETING},
    {"Rg", 51, 0, 4, HG_FLEETING},
    {"Cn", 52, 0, 4, HG_FLEETING},
    {"Nh", 53, 0, 4, HG_FLEETING},
    {"Fl", 54, 0, 4, HG_FLEETING},
    {"Mc", 55, 0, 4, HG_FLEETING},
    {"Lv", 56, 0, 4, HG_FLEETING},
    {"Ts", 57, 0, 4, HG_FLEETING},
    {"Og", 58, 0, 4, HG_FLEETING},
    {"D", 109, 0, 1, HG_NONMETAL | HG_PEROXIDE},
};

/* By first letter, then by second letter counted from 1. */
static uint8_t numbers[26][27];
static pthread_once_t numbers_filled = PTHREAD_ONCE_INIT;

static void
fill_numbers(void)
{
    for (int number = 1; number <= HG_DEUTERIUM; number++)
    {
        const char *symbol = hg_element(number)->symbol;

        numbers[symbol[0] - 'A'][symbol[1] ? symbol[1] - 'a' + 1 : 0] = (uint8_t) number;
    }
}

const HgElement *
hg_element(int number)
{
    return &elements[number - 1];
}

int
hg_element_number(int first, int second)
{
    if (!hg_is_upper(first) || (second && !hg_is_lower(second)))
        return 0;
    pthread_once(&numbers_filled, fill_numbers);
    return numbers[first - 'A'][second ? second - 'a' + 1 : 0];
}
