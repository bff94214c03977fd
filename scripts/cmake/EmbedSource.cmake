# cmake -DINPUT=<file.cl> -DNAME=<name> -DOUTPUT=<file.c> -P EmbedSource.cmake
# Bytes rather than a string literal, which C compilers may limit to 4095 characters.
file(READ "${INPUT}" bytes HEX)
string(REGEX REPLACE "^efbbbf" "" bytes "${bytes}") # a byte-order mark
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE "${OUTPUT}" "#include <clvet/source.h>

static const unsigned char text[] = {${bytes}0};
static const struct clvet_source source = {\"${NAME}\", (const char *)text, sizeof text - 1};

__attribute__((constructor)) static void register_source(void)
{
    clvet_register_source(&source);
}
")
