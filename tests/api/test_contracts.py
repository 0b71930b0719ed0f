import jsonschema_rs
import orjson
import pytest
import yaml

from scripts.contracts import committed, contracts
from tests.support.seats import Seat, ok


def test_no_committed_contract_is_stale():
    stale = [name for name, text in contracts().items() if committed(name) != text]
    assert stale == [], "Run .venv/bin/python scripts/contracts.py"


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_the_served_document_is_the_committed_one(server, encoding):
    served = ok(server.http.get("/openapi.json", headers={"Accept-Encoding": encoding}))
    assert served == yaml.load(committed("openapi.yaml"), yaml.CSafeLoader)


def test_every_kind_of_entry_fits_the_entry_schema(server):
    gm = Seat.of_new_campaign(server)
    ok(gm.roll())
    ok(gm.roll(hidden=True))
    ok(gm.post("/notes", text="Play on."))
    ok(gm.post("/reveal"))
    ok(gm.send("PATCH", json={"public_log": True}))
    schema = jsonschema_rs.validator_for(orjson.loads(committed("schema/log-entry.schema.json")))
    entries = gm.log() + gm.log(view="player")
    assert len({entry["body"]["kind"] for entry in entries if entry["body"]}) == 6
    assert [str(error) for entry in entries for error in schema.iter_errors(entry)] == []
    assert not schema.is_valid({**entries[2], "body": {"kind": "roll"}})
