"""Small integers that stand for the text in packed fields.

The table belongs to the process, because a component has its text before it has a world. It only
grows, and a code depends on what else the process has run: never save, hash or sort on one.
"""

import threading

_texts = [""]
_codes = {"": 0}
_lock = threading.Lock()


def code_of(text: str) -> int:
    """The code for `text`, which is given one if it is new."""
    code = _codes.get(text)
    if code is None:
        with _lock:
            code = _codes.setdefault(text, len(_texts))
            if code == len(_texts):
                _texts.append(text)
    return code


def text_of(code: int) -> str:
    """The text that `code` stands for."""
    return _texts[code]


def code_count() -> int:
    """One more than the highest code: the length of a table indexed by codes."""
    return len(_texts)
