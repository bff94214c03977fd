#include "calls.h"

#include <float.h>

static const double counts[] = {1, 7, -1, 42, -42, 127, -128, 12345, -1234567, 0};
static const double ends[] = {255, 256, 65535, 65536, 0x7FFFFFFF, -0x1p31, 0x1p40, -0x1p63, 0};
static const double letters[] = {'a', 'Z', '%', ' ', 'a' + 256, 0};
static const double fractions[] = {1, -1.75, 0.1, 3.14159, -123.456, 9.9999, 1000, 0.0001234, 0};
static const double magnitudes[] = {1e-5, 100000, 999999.9, 1e6, -1e10, 1e30, FLT_MAX, FLT_MIN, 0};
static const double long_ones[] = {789456123, 0.1, -1.0 / 3, 123456.789012, 0x1.fffffffffp20, 0};
static const double far_ones[] = {1e100, -1e-100, DBL_MAX, DBL_MIN, 0};
static const double not_finite[] = {INFINITY, -INFINITY, NAN, 0};
static const double negative_zero[] = {-0.0};

const struct conversion conversions[] = {
    {"decimal", I32, "%d|%i", counts},
    {"decimal-ends", I32, "%d|%u|%o|%x", ends},
    {"decimal-width", I32, "%1d|%6d|%20d", counts},
    {"decimal-left", I32, "%-6d|%-06d", counts},
    {"decimal-sign", I32, "%+d|%+6d|%-+6d", counts},
    {"decimal-space", I32, "% d|% 6d|% +d", counts},
    {"decimal-zeros", I32, "%06d|%+06d|% 06d", counts},
    {"decimal-precision", I32, "%.4d|%8.4d|%-8.4d|%+.4d", counts},
    {"decimal-precision_and_zeros", I32, "%08.4d", counts},
    {"decimal-precision_0", I32, "%.0d|%.d|%3.0d", counts},
    {"unsigned", U32, "%u|%12u|%-12u|%012u|%.6u", counts},
    {"octal", U32, "%o|%8o|%.6o", counts},
    {"octal-alternative", U32, "%#o|%#8o|%#.6o|%#.0o", counts},
    {"hexadecimal", U32, "%x|%X|%10x|%010X|%.6x", counts},
    {"hexadecimal-alternative", U32, "%#x|%#X|%#12x|%#012x|%#.6x", counts},
    {"char", I8, "%hhd|%hhi|%d", counts},
    {"uchar", U8, "%hhu|%hhx|%hho|%u", counts},
    {"short", I16, "%hd|%hi|%d", counts},
    {"ushort", U16, "%hu|%hx|%ho|%u", counts},
    {"narrowed", I32, "%hhd|%hhu|%hd|%hx", ends},
    {"long", I64, "%ld|%li|%+24ld", ends},
    {"ulong", U64, "%lu|%lx|%lo|%#lX", ends},
    {"character", I32, "%c|%3c|%-3c", letters},

    {"fixed", F32, "%f|%F", fractions},
    {"fixed-magnitudes", F32, "%f", magnitudes},
    {"fixed-precision", F32, "%.1f|%.3f|%.9f", fractions},
    {"fixed-precision_0", F32, "%.0f|%#.0f", fractions},
    {"fixed-width", F32, "%12f|%-12f|%2.3f", fractions},
    {"fixed-flags", F32, "%+f|% f|%012f|%+012.3f", fractions},
    {"exponent", F32, "%e|%E", fractions},
    {"exponent-magnitudes", F32, "%e", magnitudes},
    {"exponent-precision", F32, "%.0e|%#.0e|%.3e|%.8e", fractions},
    {"exponent-flags", F32, "%15e|%-15e|%+e|% e|%015e", fractions},
    {"general", F32, "%g|%G", fractions},
    {"general-magnitudes", F32, "%g|%G", magnitudes},
    {"general-precision", F32, "%.0g|%.1g|%.4g|%.8g", fractions},
    {"general-alternative", F32, "%#g|%#.4g", fractions},
    {"general-flags", F32, "%12g|%-12g|%+g|% g|%012g", fractions},
    {"hexfloat", F32, "%a|%A", fractions},
    {"hexfloat-magnitudes", F32, "%a", magnitudes},
    {"hexfloat-precision", F32, "%.2a|%.8a", fractions},
    {"hexfloat-flags", F32, "%+.6a|%20.6a|%-20.6a|%020.6a", fractions},
    {"not_finite", F32, "%f|%e|%g|%a", not_finite},
    {"not_finite-capitals", F32, "%F|%E|%G|%A", not_finite},
    {"negative_zero", F32, "%f|%e|%g", negative_zero},
    {"half", F16, "%f|%e|%g", fractions},
    {"double", F64, "%f|%.3f|%.14e|%.15g", long_ones},
    {"double-magnitudes", F64, "%e|%g", far_ones},
    {"double-hexfloat", F64, "%a", long_ones},

    {"vector/flags", I32, "%+6v4hld|%-6v4hld|%#06v4hlx|%.3v4hli", counts, 4},
    {"vector/precision", F32, "%8.3v4hlf|%.3v4hle|%+v4hlg", fractions, 4},
    {0},
};

const struct conversion vector_conversions[] = {
    {"char", I8, "hhd", counts},      {"uchar", U8, "hhx", counts},
    {"short", I16, "hd", counts},     {"ushort", U16, "hu", counts},
    {"int", I32, "hld", counts},      {"uint", U32, "hlo", counts},
    {"long", I64, "ld", ends},        {"ulong", U64, "lX", ends},
    {"half", F16, "hf", fractions},   {"float", F32, "hlf", fractions},
    {"double", F64, "lf", fractions}, {0},
};

const struct text texts[] = {
    {"plain", "printf(\"^no conversion$\\n\");", "no conversion\n"},
    {"no_line_end", "printf(\"^one$\"); printf(\"^two$\");", "one\ntwo\n"},
    {"in_pieces", "printf(\"^%d\", x); printf(\" and %d$\\n\", -x);", "42 and -42\n"},
    {"escapes", "printf(\"^\\t\\\\\\\"\\x41\\101$\\n\");", "\t\\\"AA\n"},
    {"percent", "printf(\"^100%%$\\n\");", "100%\n"},
    {"percent-beside_conversions", "printf(\"^%%%s %d%%%%d$\\n\", \"abc\", x);", "%abc 42%%d\n"},
    {"string", "printf(\"^%s|%s$\\n\", \"abc\", \"a longer one\");", "abc|a longer one\n"},
    {"string-empty", "printf(\"^a%sb$\\n\", \"\");", "ab\n"},
    {"string-width", "printf(\"^%5s|%-5s|%2s$\\n\", \"abc\", \"abc\", \"abc\");",
     "  abc|abc  |abc\n"},
    {"string-precision", "printf(\"^%.2s|%5.1s|%.9s$\\n\", \"abc\", \"abc\", \"abc\");",
     "ab|    a|abc\n"},
    {"string-precision_0", "printf(\"^a%.0sb$\\n\", \"abc\");", "ab\n"},
    {"string-with_percent", "printf(\"^%s$\\n\", \"%d%%\");", "%d%%\n"},
    {"constants", "printf(\"^%d %u %c %.2f$\\n\", -3, 4000000000U, 'q', 0.25f);",
     "-3 4000000000 q 0.25\n"},
    {"mixed",
     "printf(\"^%hhd %ld %.1f %s %v2hd %c$\\n\", (char)x, (long)x << 32, x / 4.0f, \"s\", "
     "(short2)(x, -x), x);",
     "42 180388626432 10.5 s 42,-42 *\n", I64},
    {"many_arguments",
     "printf(\"^%d%d%d%d%d%d%d%d%d%d%d%d$\\n\", x, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, x);",
     "42123456789042\n"},
    {"spare_arguments", "printf(\"^%d$\\n\", x, 1, 2.0f); printf(\"^%d$\\n\", -x);", "42\n-42\n"},
    {"in_a_loop", "for (int i = 39; i < x; i++) printf(\"^%d$\\n\", i);", "39\n40\n41\n"},
    {"result", "int r = printf(\"^%d$\\n\", x); printf(\"^%d$\\n\", r);", "42\n0\n"},
    {"result-plain", "int r = printf(\"^text$\\n\"); printf(\"^%d$\\n\", r);", "text\n0\n"},
    {0},
};
