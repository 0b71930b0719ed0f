"""Loaded by Schemathesis: which 422s valid data may get, and a record of the rolls reached."""

import os
from pathlib import Path

import schemathesis

from rollwright.rules.catalog import OPERATIONS, PLAYS

ACROSS_FIELDS = {"needed", "excluded", "inconsistent", "faces"}
# A schema cannot hold a grammar, nor the cost of an answer.
TAKES_TEXT = ("/dice/roll", "/dice/roll/odds", "/command", "/convert-aps", "/convert-ranks")


def allowed_rules(path):
    operation = OPERATIONS.get(path.removeprefix("/v1/"))
    is_heavy = path.endswith("/odds") or getattr(operation, "heavy", False)
    return (
        ACROSS_FIELDS
        | ({"limit"} if is_heavy else set())
        | ({"unreadable"} if path.endswith(TAKES_TEXT) else set())
    )


@schemathesis.check
def valid_data_is_refused_only_by_a_listed_rule(ctx, response, case):
    if response.status_code == 422 and case.meta and case.meta.generation.mode.is_positive:
        problem = response.json()
        rules = {error.get("rule") for error in problem["errors"]}
        is_listed = rules and rules <= allowed_rules(case.path)
        assert problem["code"] == "illegal_action" or is_listed, problem["detail"]


@schemathesis.check
def no_rule_fails_after_its_first_draw(ctx, response, case):
    if response.status_code == 200 and case.method == "POST":
        assert response.json().get("aborted") != "error"
        assert "could not be put into words" not in (response.json().get("text") or "")


@schemathesis.hook
def map_case(ctx, case):
    """No made-up id names a campaign, so without this no logged roll would be fuzzed."""
    is_valid = case.meta.generation.mode.is_positive
    if is_valid and case.path.removeprefix("/v1/") in PLAYS and len(str(case.body)) % 2:
        unlogged_only = ("seed", "revision", "faces")
        roll = {k: v for k, v in (case.body.get("roll") or {}).items() if k not in unlogged_only}
        case.body["roll"] = {**roll, "campaign": os.environ["FUZZ_CAMPAIGN"]}
    return case


@schemathesis.hook
def after_call(ctx, case, response):
    if response.status_code == 200 and case.method == "POST":
        with Path("reached").open("a") as reached:
            print(case.path, file=reached)
