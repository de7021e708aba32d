import gzip

from games import catalog
from games.engine.memory import MemoryMatch
from games.engine.verifier import verify
from games.exports import json_file
from tests.frozen import matches
from tests.frozen.freeze_logs import freeze_missing, standard_samples


def test_a_game_whose_matches_end_within_60_moves_can_be_frozen(tmp_path, monkeypatch):
    def short_match(game, seed):
        return MemoryMatch(game, people=2, options={"setup": "random", "max_turns": 12}, seed=seed)

    monkeypatch.setattr(matches, "started", short_match)
    freeze_missing(standard_samples([catalog.find("rainboard", 1)], tries=1), tmp_path)
    logs = {path.name: json_file.read(gzip.decompress(path.read_bytes())) for path in tmp_path.iterdir()}
    assert {name: verify(log, catalog.find).table.status for name, log in logs.items()} == {
        "rainboard-1-finished.json.gz": "finished",
        "rainboard-1-fork.json.gz": "finished",
        "rainboard-1-unfinished.json.gz": "active",
    }


def test_a_frozen_log_is_never_written_again(tmp_path):
    (tmp_path / "old.json.gz").write_bytes(b"as it was")
    freeze_missing({"old": lambda seed: matches.unfinished(catalog.find("rainboard", 1), seed)}, tmp_path)
    assert (tmp_path / "old.json.gz").read_bytes() == b"as it was"
