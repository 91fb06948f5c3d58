"""Slots."""

import sys
from datetime import UTC, datetime

import pytest

import tickwork as tw
from tickwork.testing import record


@pytest.fixture
def game(tmp_path):
    game = tw.Game(size=(320, 180), background="red", renderer="sdl")
    game.resource(tw.Saves).folder = tmp_path / "new" / "saves"
    return game


def test_slots_have_a_date_play_time_and_thumbnail(game):
    saves, began = game.resource(tw.Saves), datetime.now(UTC)
    assert saves.slots() == []
    game.step(30)
    before = game.checksum()
    saves.save("a")
    game.step(600)
    saves.load("a")
    assert game.checksum() == before
    game.step(60)
    saves.save("Zoë 2")
    newer, older = saves.slots()
    assert [(s.name, s.play_time) for s in (newer, older)] == [("Zoë 2", 1.5), ("a", 0.5)]
    assert began <= older.date <= newer.date <= datetime.now(UTC)
    assert newer.thumbnail.get_size() == (160, 90)
    assert tuple(newer.thumbnail.get_at((80, 45))[:3]) == pytest.approx((255, 0, 0), abs=3)
    saves.delete("a")
    saves.delete("a")
    assert [slot.name for slot in saves.slots()] == ["Zoë 2"]


def test_a_summary_is_read_without_the_state(game):
    saves, words = game.resource(tw.Saves), "Crypte, 5 ♥, 43%\n[red]"
    game.add_system(lambda: saves.save("a", summary=words))
    game.step()
    path = saves.folder / "a.save"
    path.write_bytes(path.read_bytes()[:-9] + bytes(9))
    for bad in 5, "x" * 10_001:
        with pytest.raises(tw.TickworkError, match="summary"):
            saves.save("a", summary=bad)
    saves.save("b")
    assert {slot.name: slot.summary for slot in saves.slots()} == {"a": words, "b": ""}


def test_damaged_and_missing_slots(game):
    saves = game.resource(tw.Saves)
    saves.save("quick")
    (saves.folder / "bad.save").write_bytes(b"TICKSAVE")
    problems = {slot.name: slot.problem for slot in saves.slots()}
    assert problems == {"quick": None, "bad": "it is truncated"}
    with pytest.raises(tw.SaveError, match=r"quikc.*quick"):
        saves.load("quikc")


@pytest.mark.parametrize(
    "name",
    ["", "../up", "a/b", "a\\b", "NUL", "con .a", "CONIN$", "com\xb9", "end.", "x" * 61, "a\0", 1],
)
def test_a_name_must_suit_any_system(game, tmp_path, name):
    with pytest.raises(tw.TickworkError, match="name"):
        game.resource(tw.Saves).save(name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["Level 1: boss", "", "../saves/quick", "a\0", "x" * 300])
def test_a_name_that_no_slot_can_have_is_not_in_saves(game, name):
    (saves := game.resource(tw.Saves)).save("quick")
    assert name not in saves


def test_asking_for_a_slot_opens_no_file(game, monkeypatch):
    (saves := game.resource(tw.Saves)).save("quick")
    with monkeypatch.context() as patch:
        patch.delattr("builtins.open")
        answers = "quick" in saves, "slow" in saves
    assert answers == (True, False)


@pytest.mark.parametrize(("title", "folder"), [("Aux", "_Aux"), ("Who? Me.", "Who_ Me")])
def test_a_title_becomes_a_folder_that_suits_any_system(title, folder):
    assert tw.Game(title).resource(tw.Saves).folder.parent.name == folder


@pytest.mark.skipif(sys.platform == "win32", reason="its file names can hold anything")
def test_a_character_that_file_names_cannot_hold_is_a_clear_error(game, tmp_path):
    name = "a\ud800"  # as any letter is that the locale's encoding lacks
    assert name not in game.resource(tw.Saves)
    with pytest.raises(tw.TickworkError, match="slot's name"):
        game.resource(tw.Saves).save(name)
    for call in game.save, game.load, lambda path: record(game, path).__enter__():
        with pytest.raises(tw.SaveError, match="file names cannot hold"):
            call(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("system", "same"), [("linux", False), ("win32", True), ("darwin", True)])
def test_a_name_that_would_overwrite_a_slot_is_in_saves(game, monkeypatch, system, same):
    (saves := game.resource(tw.Saves)).save("Quick")
    monkeypatch.setattr(sys, "platform", system)
    assert ("quick" in saves) == same
