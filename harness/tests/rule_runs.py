"""Runs the tests of faulty/rules.c."""

SHARED, PLAIN = "api/rules/shared", "api/rules/plain"
RULES = ["a", "b", "c", "d", "e", "f/4"]


def run_rules(faulty, faults, *arguments):
    """Adds `verdicts`, by rule, and `calls`, as (process, what, rule)."""
    log = faulty.folder / "calls"
    log.write_text("")
    outcome = faulty.recorded("run", *(arguments or [SHARED]), FAULTY_RULES=faults)
    outcome.verdicts = {
        case["name"].removeprefix(case.get("test", "") + "/"): case["status"]
        for case in outcome.cases
    }
    outcome.calls = [tuple(line.split()) for line in log.read_text().splitlines()]
    outcome.batches = [rule for _, what, rule in outcome.calls if what == "prepare"]
    outcome.processes = {process for process, _, _ in outcome.calls}
    return outcome


def passing_but(**verdicts):
    return dict.fromkeys(RULES, "pass") | verdicts
