"""Backups under a passphrase. Each try of one takes a second or more, on purpose."""

import errno
import gzip
import io
import unicodedata
import zipfile

import pyrage
import pytest

from tests.support.backups import EAGER, PASSPHRASE, copied, files_on
from tests.support.processes import one_line
from tournament.bench.scratch import until
from tournament.operations import encryption, packing
from tournament.operations.formats import Damaged, NotABackup


def test_what_leaves_the_data_folder_is_encrypted_and_the_passphrase_is_kept_nowhere(deadbutton, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    room = deadbutton(prelude=EAGER).start()
    api = room.api()
    event = api.seated(3, name="Secret Game")
    api.post("/backups/folder", folder=str(stick))
    copied(api)
    assert api.refused("/backups/passphrase", passphrase="short") == (422, "short_passphrase")
    assert api.request("POST", "/backups/passphrase", {"passphrase": PASSPHRASE}, key="once").status_code == 200
    until(lambda: [path.suffix for path in files_on(stick)] == [".zip"])
    download = api.request("GET", "/backup")
    assert download.headers["Content-Disposition"].endswith('.zip"')
    assert "encrypted" in room.run("backup", tmp_path / "by-hand").stdout
    for content in (download.content, (tmp_path / "by-hand").read_bytes(), files_on(stick)[0].read_bytes()):
        archive = zipfile.ZipFile(io.BytesIO(content))
        assert [archive.read(name)[:21] for name in archive.namelist()] == [b"age-encryption.org/v1"] * 2
    room.stop()
    kept = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"Secret Game" in kept
    assert b"card at 2" not in kept
    assert b"AGE-SECRET-KEY" not in kept

    spare = deadbutton("spare")
    assert "Give its passphrase" in one_line(spare.run("restore", stick))
    assert "not this backup’s passphrase" in one_line(spare.run("restore", stick, input="another one\n"))
    assert not (spare.home / "deadbutton.sqlite3").exists()
    assert spare.run("restore", stick, input=unicodedata.normalize("NFD", PASSPHRASE)).returncode == 0
    assert event.by(spare.start().api(api.token)).sizes() == {1: 3}
    assert "encrypted" in spare.run("backup", tmp_path / "again").stdout
    assert spare.run("backup", "--plain", tmp_path / "again").returncode == 0
    assert b"Secret Game" in (tmp_path / "again").read_bytes()


@pytest.fixture
def quick_key(monkeypatch, settings, tmp_path):
    """A key that takes no time to unlock."""
    settings.HOME = tmp_path
    private = pyrage.x25519.Identity.generate()
    monkeypatch.setattr(pyrage.passphrase, "decrypt", lambda _locked, _passphrase: str(private).encode())
    return {"public": str(private.to_public()), "locked": b"the locked key".hex(), "since": 0}


def test_damage_anywhere_is_never_taken_for_a_wrong_passphrase(quick_key, tmp_path):
    plain, bad, out = tmp_path / "plain", tmp_path / "bad", tmp_path / "out"
    plain.write_bytes(b"data" * 100)
    with packing.packed(plain, quick_key) as packed:
        good = packed.read_bytes()
    flipped = [good[:at] + bytes([good[at] ^ 0x41]) + good[at + 1 :] for at in range(4, len(good), 7)]
    refused = 0
    for content in (*flipped, good[:-1], good[: len(good) // 2]):
        bad.write_bytes(content)
        try:
            encryption.Unlocker(lambda: "right").unlock(bad, out)
        except (Damaged, NotABackup):
            refused += 1
        else:  # ZIP says some things twice
            assert gzip.decompress(out.read_bytes()) == plain.read_bytes()
    assert refused > len(flipped) / 2


def test_a_disk_that_fills_at_the_last_write_is_noticed(quick_key, tmp_path, monkeypatch):
    write = zipfile._ZipWriteFile.write

    def filling(member, data):
        if member._zinfo.filename != "key.age":
            raise OSError(errno.ENOSPC, "full")
        return write(member, data)

    monkeypatch.setattr(zipfile._ZipWriteFile, "write", filling)
    (tmp_path / "small").write_bytes(b"data")
    with pytest.raises(OSError, match="full"):
        encryption.lock(tmp_path / "small", tmp_path / "locked", quick_key)
