#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/streams.h"
#include "supervisor/children.h"

#include <signal.h>

int main(int argc, char **argv)
{
    static enum exit_status (*const commands[])(struct options *) = {
        [DEVICES] = devices_command, [LIST] = list_command, [RUN] = run_command,
        [BENCH] = run_command,       [TUNE] = tune_command, [STRESS] = stress_command,
        [FUZZ] = fuzz_command,       [SOAK] = soak_command, [COMPARE] = compare_command,
        [REPORT] = report_command,
    };
    static struct options options; /* its lists last as long as the program */
    secure_streams();
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, no worker could be waited for */
    parse_arguments(&options, argc, argv);
    if (!reads_result_files(&options))
        handle_interrupts(options.results ? "interrupted; the same command with --resume goes on"
                                          : "interrupted");
    return finish_output(commands[options.command](&options));
}
