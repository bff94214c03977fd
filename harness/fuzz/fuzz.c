#include "fuzz/fuzz.h"
