"""One source for most tests of kernel files, so that a driver builds it once."""

SOURCE = """
kernel void copy(global const uchar *from, global uchar *to, uint bytes)
{
    for (uint i = 0; i < bytes; i++)
        to[i] = from[i];
}
kernel void copy_again(global const uchar *from, global uchar *to, uint bytes)
{
    while (bytes-- > 0)
        to[bytes] = from[bytes];
}
kernel void store(global int *to, int at, int value) { to[at] = value; }
kernel void take_ticket(global uint *next, global uint *tickets) { tickets[(*next)++] = 7; }
kernel void halve(global const float *x, global float *y) { *y = *x / 2; }
kernel void describe(global uint *out)
{
    if (get_global_id(0) == get_global_offset(0) && get_global_id(1) == get_global_offset(1))
        vstore4((uint4)(get_work_dim(), get_global_size(0), get_local_size(0),
                        get_global_offset(1)), 0, out);
}
"""


def section(name, kernel, *lines):
    return "\n".join(["[test]", f"name: {name}", f"kernel_name: {kernel}", *lines, ""])


def copying(name, given, expected, size, *more):
    """Copies `size` bytes. The two are what follows "buffer"."""
    arguments = [
        f"arg_in: 0 buffer {given}",
        f"arg_out: 1 buffer {expected}",
        f"arg_in: 2 uint {size}",
    ]
    return section(name, "copy", *arguments, *more)


def save_tests(runner, *sections, name="k"):
    """The sections start on line 3."""
    (runner.folder / "source.inc").write_text(SOURCE)
    path = runner.folder / f"{name}.program_test"
    path.write_text("[config]\nprogram_source_file: source.inc\n" + "".join(sections))
    return path.name


def by_name(outcome):
    return {case["name"].split("/", 2)[2]: case for case in outcome.cases}
