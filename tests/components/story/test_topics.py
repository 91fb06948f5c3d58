import pytest

from tickwork import TickworkError, Topics


def test_visible_and_performed_are_independent():
    topics = Topics({"b", "a"})
    topics.show("c", "a")
    topics.perform("a", "d", "a")
    topics.hide("a", "z")
    assert (topics.visible, topics.performed) == (("b", "c"), ("a", "d"))


def test_one_string_is_not_taken_for_its_letters():
    with pytest.raises(TickworkError, match="list of strings"):
        Topics("cellar")
