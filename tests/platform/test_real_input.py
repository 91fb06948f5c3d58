"""Real keys, layouts, the clipboard and the cursor, from an X server."""

import ast
import shutil
import subprocess
import sys
import time

import pytest

GAME = """
import queue, sys, threading
import pygame
from tickwork import *

game = Game("Input", size=(320, 180), pixel_art=True, renderer="sdl", icon="dot")
dot = pygame.Surface((4, 4))
dot.fill("red")
game.assets.add("dot", dot)
keys, cursor = game.resource(Input), game.resource(Cursor)
questions, presses, strokes = queue.Queue(), [], []


def answer():
    presses.extend(keys.presses)
    strokes.extend(each.text or f"<{each.key}>" for each in keys.keystrokes)
    while not questions.empty():
        print(ascii(eval(questions.get())), flush=True)


threading.Thread(target=lambda: list(map(questions.put, sys.stdin)), daemon=True).start()
game.add_system(answer)
game.run()
"""
Q, W, MENU = 24, 25, 135  # X's key codes


def test_typing_layouts_the_clipboard_and_the_cursor(xvfb, tmp_path):
    if not shutil.which("setxkbmap"):
        pytest.skip("needs setxkbmap")

    def run(*command):
        words = list(map(str, command))
        return subprocess.check_output(words, env=xvfb, encoding="utf-8", timeout=20)

    def ask(question):
        print(question, file=child.stdin, flush=True)
        return ast.literal_eval(child.stdout.readline())

    def until(question, expected):
        deadline = time.monotonic() + 20
        while (found := ask(question)) != expected and time.monotonic() < deadline:
            time.sleep(0.02)
        assert found == expected

    (script := tmp_path / "game.py").write_text(GAME, encoding="utf-8")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    run("setxkbmap", "de")
    with subprocess.Popen([sys.executable, script], env=xvfb, **pipes) as child:
        try:
            window = run("xdotool", "search", "--sync", "--onlyvisible", "--pid", child.pid).strip()
            ask("keys.set_clipboard('pasted')")
            run("xdotool", "mousemove", 640, 400, "windowfocus", "--sync", window)
            until("pygame.key.get_focused()", True)
            run("xdotool", "type", "--delay", 0, "Zoö O'Neil-quick")
            run("xdotool", "key", "BackSpace", "ctrl+v")
            until("''.join(strokes)", "Zoö O'Neil-quick<backspace>pasted")

            for layout, code, control, label in [
                ("fr", W, "z", "Z"),
                ("il", W, "w", "W"),
                ("gr", Q, "q", "W"),
                ("us", MENU, "menu", "W"),
            ]:
                run("setxkbmap", layout)
                run("xdotool", "key", "shift", "sleep", 0.1, "key", code)
                until("presses[-1], keys.label('physical_w')", (control, label))

            ask("setattr(cursor, 'image', 'dot'), setattr(cursor, 'confined', True)")
            until("getattr(pygame.mouse.get_cursor().data[-1], 'size', None)", (12, 12))
            run("xdotool", "mousemove_relative", "--", -2000, 0)
            until("keys.screen_pointer[0]", 0)
            assert run("xdotool", "getmouselocation").startswith("x:160 ")
            ask("setattr(cursor, 'visible', False)")
            until("pygame.mouse.get_visible()", False)
        finally:
            child.kill()
