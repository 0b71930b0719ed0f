import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import rollwright
from rollwright.cli.chart import chart
from tests.support.redis_server import free_port
from tests.support.seats import Seat, ok

COMMAND = [sys.executable, "-m", "rollwright"]


@pytest.fixture
def table(server):
    return Seat.of_new_campaign(server, allow_supplied_dice=True)


@pytest.mark.parametrize(
    "text",
    ["wod 7 diff 8", "dca check +5 dc 15", "dca check -2 dc 15", "-1d4 -2d20kh1 + 3", "help"],
)
def test_a_command_is_the_same_quoted_unquoted_and_by_url(cli, server, text):
    expected = rollwright.command(text, seed="7")
    assert cli("roll", text, "--seed", 7).stdout == expected["text"] + "\n"
    assert json.loads(cli("roll", "--seed=7", *text.split(), "--json").stdout) == expected
    served = cli("roll", *text.split(), "--seed", 7, "--json", "--url", f"{server.url}/")
    assert json.loads(served.stdout) == expected


def test_faces_and_house_rules_reach_the_rule(cli):
    rules = ["--house-rules", '{"storyteller": {"botch": "more_ones"}}']
    for flags, outcome in (([], "failure"), (rules, "botch")):
        answer = json.loads(cli("roll", "wod 3", "--faces", "1,1, 8", "--json", *flags).stdout)
        assert answer["result"]["outcome"] == outcome


@pytest.mark.parametrize(
    ("arguments", "exits", "cause"),
    [
        (["wod 7 dif 8x"], 1, "position"),
        (["wod 2", "--faces", "7"], 1, "faces"),
        (["d6 \x1b[2J"], 1, "rollwright: "),
        (["d6 # x", "--hiden"], 2, "no option --hiden"),
        (["d6", "--hidden"], 2, "--hidden needs --campaign"),
        (["d6", "--faces", "six"], 2, "commas"),
        (["d6", "--house-rules", "{"], 2, "not JSON"),
        (["d6", "--campaign", "../x"], 2, "32 hexadecimal digits"),
        (["d6", "--token", "a\nb"], 2, "printable ASCII"),
        (["d6", "--url", "localhost"], 2, "--url takes an address"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, exits, cause):
    result = cli("roll", *arguments, exits=exits)
    assert cause in result.stderr.lower() or cause in result.stderr
    assert result.stdout == ""


def test_a_refusal_is_json_too(cli, server):
    for place in ([], ["--url", server.url]):
        problem = json.loads(cli("roll", "wod 700", "--json", *place, exits=1).stdout)
        assert (problem["code"], problem["errors"][0]["pointer"]) == ("invalid_input", "/text")


def test_a_dead_server_is_one_line(cli):
    url = f"http://127.0.0.1:{free_port()}"
    for command in (["roll", "d6"], ["campaign", "follow"], ["campaign", "export"]):
        result = cli(*command, "--url", url, "--campaign", "0" * 32, exits=3)
        assert result.stderr.startswith(f"rollwright: Cannot reach {url}")
        assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("text", ["2d2", "odds 2d2", "/roll odds 2d2", "!r 2d2"])
def test_odds_are_a_bar_chart(cli, text):
    assert cli("odds", text).stdout.splitlines() == [
        "Total",
        f"  2  25%  {'█' * 20}",
        f"  3  50%  {'█' * 40}",
        f"  4  25%  {'█' * 20}",
    ]


@pytest.mark.parametrize("expression", ["d2000", "30d20", "d6!", "d40", "d41", "3"])
def test_a_long_chart_fits_a_screen_and_loses_no_chance(expression):
    odds = rollwright.odds("dice/roll", {"expression": expression})["odds"]
    _, *bars = chart({"total": odds["total"]}, columns=60, blocks=False)
    assert len(bars) <= 42
    assert all(bar.isascii() and len(bar) < 60 for bar in bars)
    shares = [float(bar.partition("%")[0].split()[-1]) for bar in bars]
    assert sum(shares) == pytest.approx(100, abs=1)
    assert ("or more" in bars[-1]) == expression.endswith("!")


def test_a_campaign_roll_is_logged_once(cli, table):
    player = table.invite()
    roll = ["roll", "wod 5 # sneak", "--actor", "Selina", "--action", "post-1"]
    first = cli(*roll, "--idempotency-key", "k", seat=player).stdout
    assert first.endswith("Logged as entry 4.\n")
    assert cli(*roll, "--idempotency-key", "k", seat=player).stdout == first
    assert "see entry 4" in cli(*roll, seat=player, exits=1).stderr
    body = table.log()[-1]["body"]
    assert (body["member"], body["actor"], body["label"]) == (player.member, "Selina", "sneak")
    blind = cli("roll", "d20", "--hidden", seat=player).stdout
    assert blind == "Rolled blind: only a game master sees it.\nLogged as hidden entry 5.\n"
    assert "Not logged" in cli("roll", "d20", "--token", player.token).stderr


def test_odds_of_a_reroll_rest_on_the_log_and_write_nothing(cli, table):
    player = table.invite()
    ok(player.say("dca check +0 dc 16", faces=[3]))
    answer = json.loads(cli("odds", "dca reroll", "--json", seat=player).stdout)
    assert {row["value"]: row["exact"] for row in answer["odds"]["success"]}[True] == "1/2"
    assert len(table.log()) == 4


def test_odds_of_a_reroll_give_a_player_nothing_of_a_hidden_roll(cli, table):
    player, refusals = table.invite(), set()
    for roller, text in ((player, "dca check +0 dc 16"), (player, "wod 3"), (table, "dca +1")):
        seq = ok(roller.say(text, hidden=True))["entry"]["seq"]
        for parent in ([], ["--parent", seq]):
            refusals.add(cli("odds", "dca reroll", "--json", *parent, seat=player, exits=1).output)
    (refusal,) = refusals
    assert '"forbidden"' in refusal
    assert "yes" in cli("odds", "dca reroll", "--parent", 4, seat=table).stdout


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run([*COMMAND, "odds", "3d6"], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")


def test_output_that_cannot_be_written_is_one_line():
    with Path(os.devnull).open("rb") as read_only:
        done = subprocess.run([*COMMAND, "--version"], stdout=read_only, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"rollwright: [Errno 9] Bad file descriptor\n")


def test_a_pipe_that_takes_only_ascii_gets_a_chart():
    env = {**os.environ, "PYTHONIOENCODING": "ascii", "FORCE_COLOR": "1"}
    shown = subprocess.run([*COMMAND, "odds", "d1"], capture_output=True, env=env, check=True)
    assert shown.stdout.splitlines() == [b"Total", b"  1  100%  " + b"#" * 40]


def test_help_loads_no_game():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "rollwright.cli" in done.stderr
    assert "pydantic" not in done.stderr
    assert "restore" in done.stdout


def test_version_and_a_misspelled_command(cli):
    assert cli("--version").stdout == f"rollwright {rollwright.__version__}\n"
    assert "Did you mean 'roll'" in cli("rol", exits=2).stderr
