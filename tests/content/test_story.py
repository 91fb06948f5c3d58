from dataclasses import astuple

import pytest

from tickwork import Choices, Game, Story, TextBox, TickworkError, Topics

TEXT = '''
[items.key]
title = "Clé"
text = """
Brass.
Warm."""

[dialogue]
locked = "Locked."

[dialogue.cellar]
title = "The cellar?"
lines = [{ Ada = "Well?" }, "A pause."]
shows = "wine"
hides = ["cellar"]
'''


def game_in(folder, text=TEXT, encoding="utf-8"):
    (folder / "story.toml").write_bytes(text.encode(encoding))
    (folder / "more.story.toml").write_text('dialogue.wine = ["Red."]', encoding="utf-8")
    (folder / "history.toml").write_text("not ours", encoding="utf-8")
    return Game(assets=folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_files_read_the_same_from_any_editor(tmp_path, encoding, ending):
    story = game_in(tmp_path, TEXT.replace("\n", ending), encoding).resource(Story)
    assert astuple(story.item("key")) == ("Clé", "Brass.\nWarm.", None)
    assert astuple(story.dialogue("cellar"))[1] == (("Ada", "Well?"), ("", "A pause."))
    assert sorted(story.dialogues) == ["cellar", "locked", "wine"]
    story.perform("cellar", topics := Topics(["cellar"]))
    assert topics == Topics(["wine"], performed=["cellar"])


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('title = "Clé"', 'titel = "Clé"', "items.key: .*did you mean 'title'"),
        ('"Clé"', "3", "items.key: title must be text"),
        ('"Clé"', "“Clé”", "items.key: .*line 3.*straight quotes"),
        ('"A pause."', '"A pause.', "dialogue.cellar: .*line 13"),
        ('"A pause."', "{}", "dialogue.cellar: its line 2 must have one speaker"),
        ('"Well?"', "true", "dialogue.cellar: its line 1 must be text"),
        ('"wine"', '"whine"', "dialogue.cellar: .*did you mean 'wine'"),
        ('"Locked."', "[]", "dialogue.locked: it has no lines"),
        ("locked =", "wine =", "dialogue.wine: it is also in .*more.story.toml"),
        ("[items.key]", "[item.key]", "did you mean 'items'"),
        ("[items.key]", "[items]", "items.title: it must be a table"),
    ],
)
def test_a_mistake_names_the_file_and_the_entry(tmp_path, right, wrong, message):
    story = game_in(tmp_path, TEXT.replace(right, wrong)).resource(Story)
    with pytest.raises(TickworkError, match=rf"[/\\]story\.toml.*{message}"):
        story.item("key")


def test_a_bad_file_or_name_changes_nothing(tmp_path):
    story = game_in(tmp_path).resource(Story)
    with pytest.raises(TickworkError, match=r"history\.toml"):
        story.add("history.toml")
    with pytest.raises(TickworkError, match=r"story\.toml; did you mean 'key'"):
        story.item("keys")
    assert list(story.items) == ["key"]


def test_a_save_holds_names_so_it_survives_a_rewrite(tmp_path):
    old = game_in(tmp_path)
    old.world.spawn(TextBox(entry="cellar", line=1, speed=0), Choices(["key"], labels="items"))
    old.step(draw=True)
    old.save(tmp_path / "save")
    new = game_in(tmp_path, TEXT.replace('{ Ada = "Well?" }, "A pause."', '"Cut."'))
    new.load(tmp_path / "save")
    assert new.checksum() == old.checksum()
    plain = Game()
    plain.world.spawn(TextBox("Cut.", speed=0))
    plain.step()
    assert new.screenshot().get_buffer().raw == plain.screenshot().get_buffer().raw
