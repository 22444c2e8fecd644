#include "core/words/lexicon.h"
