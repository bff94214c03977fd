"""The commands that pip installs. Each imports only what it needs."""

from .command import run_script


def page() -> None:
    from .page import main

    run_script(main)


def profile() -> None:
    from .profile import main

    run_script(main)
