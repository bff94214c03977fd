#include "cli/commands.h"

enum exit_status fuzz_command(struct options *options)
{
    (void)options;
    quit(WRONG_CALL, "'fuzz' has no generator yet");
}
