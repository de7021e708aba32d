import gc
import io
import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from games.exports.verifying import splitting
from games.exports.verifying.summary import Summary
from games.exports.verifying.verdicts import Verdict
from tests.frozen.forgeries import cut_end, edited_name, other_seat_wins, signed
from tests.frozen.signed_samples import ACTIVE, GAMES, KEYS, STRANGER, export_of, heads_of, path_of

ROOT = Path(__file__).parents[3]
EXPORTS = [export_of(game) for game in GAMES]
LINES = [f"{json.dumps(each)}\n" for each in EXPORTS]
FILES = [path_of(game) for game in GAMES]
LIVE = signed(cut_end(export_of("rainboard")), ACTIVE)
FORGED = edited_name(export_of("rainbow-world"))


def count(name, out):
    return next(int(line.split()[-1]) for line in out.splitlines() if line.startswith(f"{name}  "))


@pytest.fixture
def piped(verify, monkeypatch):
    def run(text, encoding="utf-8"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))
        return verify("-", "--keys", KEYS)

    return run


def test_many_files_get_a_summary(verify):
    status, out, err = verify(FILES[0], "--keys", KEYS, *FILES[1:])
    assert (status, err, count("Proved", out), out.splitlines()[-1]) == (0, "", 3, "PROVED")
    assert f"Signed by key {ACTIVE.kid} (active): 2." in out


def test_a_summary_says_if_the_origin_is_unchecked(verify):
    assert "The origin is unchecked" in verify(*FILES)[1]


def test_a_folder_is_searched_without_its_hidden_files_and_the_keys(tmp_path, save, verify):
    save(EXPORTS[0], name="a.JSON")
    save(*EXPORTS[1:], name="spring/b.ndjson")
    for name in ("._a.json", ".git/c.json", "notes.txt"):
        save("not an export", name=name)
    status, out, _ = verify(tmp_path, "--keys", save(json.loads(KEYS.read_bytes()), name="keys.json"))
    assert (status, count("Exports", out)) == (0, 3)


def test_an_empty_folder_gives_no_verdict(tmp_path, verify):
    status, out, _ = verify(tmp_path)
    assert status == 2
    assert "has no file that ends in .json" in out


@pytest.mark.parametrize(
    ("documents", "status"),
    [([], 0), ([LIVE], 3), ([LIVE, "junk"], 2), (["junk", FORGED, LIVE], 1)],
    ids=["proved", "unproved", "unreadable", "failed"],
)
def test_the_worst_result_is_the_status_and_the_rest_is_still_verified(documents, status, save, verify):
    result = verify(save(*documents, *EXPORTS), "--keys", KEYS)
    assert (result[0], count("Proved", result[1])) == (status, 3)


def test_a_missing_file_does_not_stop_the_rest(tmp_path, verify):
    status, out, _ = verify(tmp_path / "missing", *FILES)
    assert (status, count("Proved", out), count("Unreadable", out)) == (2, 3, 1)


def test_a_fault_is_named_with_its_line_and_match(save, verify):
    path = save(EXPORTS[0], FORGED)
    place = f"{path}:2: match {FORGED['events'][0]['match']}"
    assert verify(path, "--keys", KEYS)[1].startswith(f"{place}: FAILED: The file's signature")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "".join(LINES).rstrip(),
        "\r\n" + "\r\n".join(LINES),
        "".join(f"{json.dumps(each, indent=2, ensure_ascii=False)}\n" for each in EXPORTS),
        "".join(f"\ufeff{file.read_text()}" for file in FILES),
    ],
    ids=["no last newline", "blank lines", "jq", "cat"],
)
def test_a_stream_that_was_saved_again_still_verifies(text, encoding, piped):
    status, out, _ = piped(text, encoding)
    assert (status, count("Proved", out)) == (0, 3)


@pytest.mark.parametrize("length", [1, 11, 13, 5000, -2])
def test_a_stream_that_was_cut_off_does_not_pass(length, piped):
    status, out, _ = piped(LINES[0] + LINES[1][:length])
    assert status == 2
    assert "-:2 is not an export" in out
    assert "cut off" in out


@pytest.mark.parametrize("damaged", ['{"format": 1,\n', "<html>\n", '{"detail": "Try later."}\n'])
def test_a_damaged_line_costs_only_that_line(damaged, piped):
    status, out, _ = piped(LINES[0] + damaged + LINES[1] + LINES[2])
    assert (status, count("Proved", out), count("Unreadable", out)) == (2, 3, 1)


def test_one_damaged_export_of_many_lines_gets_one_error(piped):
    status, out, err = piped(FILES[0].read_text().replace("},\n", "}\n"))
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_the_size_limit_is_for_each_export(tmp_path, verify, monkeypatch):
    monkeypatch.setattr(splitting, "MAX_MEGABYTES", 1)
    (tmp_path / "long").write_text("".join(line.replace(" ", " " * 600_000, 1) for line in LINES))
    status, out, _ = verify(tmp_path / "long")
    assert (status, count("Proved", out)) == (0, 3)


def test_earlier_exports_are_not_kept_in_memory(save, verify, monkeypatch):
    held, summary = [], Summary.lines

    def counting_summary(self):
        held.append(sum(type(each) is Verdict for each in gc.get_objects()))
        return summary(self)

    monkeypatch.setattr(Summary, "lines", counting_summary)
    for repeats in (2, 10):
        assert verify(save(*EXPORTS * repeats), "--keys", KEYS)[0] == 0
    assert held[1] <= held[0]


@pytest.mark.parametrize("order", [1, -1])
def test_signed_exports_that_part_ways_prove_two_stories(order, save, verify):
    rival = other_seat_wins(export_of("rainboard"))
    status, out, _ = verify(save(*[LIVE, signed(rival, ACTIVE), *EXPORTS][::order]), "--keys", KEYS)
    assert (status, out.splitlines()[-1]) == (1, "FAILED: The server told two stories.")
    assert f"FAILED at event {len(LIVE['events']) + 1}: " in out


@pytest.mark.parametrize("keys", [[], ["--keys", KEYS]], ids=["no keys", "keys"])
def test_a_strangers_export_is_no_proof_of_two_stories(keys, save, verify):
    rival = signed(other_seat_wins(export_of("rainboard")), STRANGER)
    status, out, _ = verify(save(rival, EXPORTS[0]), *keys)
    assert status == 1
    assert "The server told two stories" not in out


def test_each_head_is_looked_for_in_its_own_match(verify):
    heads = [heads_of("rainboard")[5], heads_of("rainbow-world")[4], EXPORTS[1]["events"][-1]["hash"]]
    assert verify(*FILES, "--keys", KEYS, *(f"--head={each}" for each in heads))[0] == 0


@pytest.mark.parametrize("head", ["0" * 64, heads_of("rainbow-world")[4]], ids=["hash", "signed"])
def test_a_head_that_no_export_holds_fails(head, verify):
    status, out, _ = verify(*FILES[:2], "--head", head)
    assert status == 1
    assert "no export" in out.lower()


def test_a_terminal_gets_a_bar_and_the_report_still_goes_to_its_file(save):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "config", "verify", save(LIVE, *EXPORTS)]
    environment, drawn = {"TERM": "xterm", "PYTHONPATH": str(ROOT)}, b""
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        with os.fdopen(screen, "rb", buffering=0) as display, suppress(OSError):
            while chunk := display.read(4096):
                drawn += chunk
        out = process.stdout.read()
    assert b"Exports: 4" in drawn
    assert b":1: match" in out
    assert b"\x1b" not in out
