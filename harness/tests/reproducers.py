"""Builds the stand-alone programs that --repro writes."""

import subprocess


def build_and_run(source):
    program = source.with_suffix("")
    subprocess.run(["cc", "-Wall", "-Werror", source, "-o", program, "-lOpenCL", "-lm"], check=True)
    return subprocess.run([program], capture_output=True, text=True, timeout=120, check=False)
