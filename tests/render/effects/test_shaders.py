"""A game's own shaders, with their uniforms and textures, and their twins in NumPy."""

import os
import shutil
import subprocess
from dataclasses import dataclass

import numpy as np
import pygame
import pytest

import tickwork as tw
from tickwork import Effect, Fade, Game, Position, ScreenEffect, Sprite
from tickwork.content.asset_store import AssetStore
from tickwork.content.source import UnsupportedFeature
from tickwork.devtools.watch.asset_reload import AssetWatcher
from tickwork.render.effects.recipes import BUILT_IN
from tickwork.render.renderer import Renderer

NEGATIVE = """// The colours turned over: négatif, 反転
vec4 effect(vec2 uv) {
    vec4 colour = pixel(uv);
    return vec4(mix(colour.rgb, 1.0 - colour.rgb, amount), colour.a);
}
"""
DYE = """uniform vec3 colour;
uniform float share, unset = max(0.0, 1.0);
vec4 effect(vec2 uv) { return vec4(mix(pixel(uv).rgb, colour, share * unset), 1.0); }
"""


class PackedDye(tw.Packed):
    share: float = 1
    label: str = "no colour"
    colour: str = "blue"


@dataclass
class Dye:
    share: float = 1
    label: str = "no colour"
    colour: tuple | str = (0, 0, 255)


def dye(pixels, amount, phase, *, colour, share):
    return pixels + (np.array(colour) * 255 - pixels) * share


def new_game(folder=None, renderer="gpu", **options):
    """A red box from (10, 10) to (30, 20), which is entity 1, on black."""
    game = Game(size=(64, 32), renderer=renderer, background="black", assets=folder, **options)
    game.world.spawn(Position(20, 15), Sprite.box(20, 10, "red"))
    return game


def at(game, x=20, y=15):
    return tuple(game.screenshot().get_at((x, y)))[:3]


@pytest.mark.parametrize(
    "saved",
    [
        NEGATIVE.encode(),
        NEGATIVE.replace("\n", "\r\n").encode("utf-8-sig"),
        NEGATIVE.replace("\n", "\r").encode("cp1252", "replace"),
        NEGATIVE.replace("    ", "\xa0\t").rstrip().encode("utf-16"),
        b"/* C:\\ */\n #version 300 es\nprecision mediump float; // \\\n" + NEGATIVE.encode(),
        b"uniform float time;\nuniform highp float\namount;" + NEGATIVE.encode(),
    ],
)
def test_a_file_among_the_assets_however_it_was_saved(saved, tmp_path, opengl):
    (tmp_path / "negative.FRAG").write_bytes(saved)
    game = new_game(tmp_path)
    game.world.add(1, Effect("negative"))
    assert (at(game), at(game, 0, 0)) == ((0, 255, 255), (0, 0, 0))
    game.world.spawn(ScreenEffect("negative"))
    assert (at(game), at(game, 0, 0)) == ((255, 0, 0), (255, 255, 255))
    game.save(tmp_path / "save")


def test_uv_size_time_and_margin(opengl):
    game = new_game()
    probe = "vec4 effect(vec2 uv) { return vec4(uv, size.x / 100.0 + time, 1.0); }"
    game.assets.add_effect("probe", shader=probe, margin=2)
    game.world.add(1, Effect("probe"))
    game.step(6)
    assert at(game, 14, 18) == pytest.approx(np.array([4.5 / 20, 8.5 / 10, 0.3]) * 255, abs=1)
    painted = pygame.surfarray.array3d(game.screenshot())[..., 2].nonzero()
    assert [(each.min(), each.max()) for each in painted] == [(8, 31), (8, 21)]
    game.world.spawn(ScreenEffect("probe"))
    game.resource(tw.Camera).clip = 32, 0, 32, 16
    wanted = np.array([8.5 / 32, 12.5 / 16, 0.42]) * 255
    assert at(game, 40, 12) == pytest.approx(wanted, abs=1)
    assert game.screenshot(scale=3).get_at((121, 37))[:3] == pytest.approx(wanted, abs=1)


def test_a_margin_shows_while_its_sprite_is_out_of_view(opengl):
    game = new_game()
    game.assets.add_effect("aura", shader="vec4 effect(vec2 uv) { return vec4(1); }", margin=20)
    game.world.spawn(Position(-50, 15), Sprite.box(2, 2, "red", scale=3), Effect("aura"))
    assert at(game, 5) == (255, 255, 255)


def test_alpha_is_straight_and_no_neighbour_in_the_atlas_shows(opengl):
    game, sheet = new_game(), pygame.Surface((8, 4), pygame.SRCALPHA)
    sheet.fill((200, 100, 0, 64))
    sheet.fill("white", (4, 0, 4, 4))
    game.assets.add_sheet("sheet", sheet, cell=(4, 4))
    both = "pixel(uv).rgb + pixel(uv + vec2(1.0, 0.0)).rgb"
    game.assets.add_effect("solid", shader=f"vec4 effect(vec2 uv) {{ return vec4({both}, 1); }}")
    game.world.spawn(Position(50, 10), Sprite("sheet"), Effect("solid"))
    game.world.spawn(Position(60, 10), Sprite("sheet", frame=1))
    assert at(game, 50, 10) == pytest.approx((200, 100, 0), abs=3)


@pytest.mark.parametrize("kind", [Dye, PackedDye])
def test_uniforms_are_each_entitys_own_and_fade_and_are_saved(kind, renderer, tmp_path):
    game = new_game(renderer=renderer)
    game.assets.add_effect("dye", dye, shader=DYE, uniforms=kind)
    game.world.add(1, Effect("dye"))
    game.world.spawn(Position(-99, 0), Sprite.box(8, 8, "red"), Effect("dye"), kind(0.1))
    other = game.world.spawn(Position(50, 15), Sprite.box(8, 8, "red"), tw.ClipRect(0, 0, 64, 32))
    game.world.add(other, Effect("dye"), kind(0, colour="green"))
    game.world.spawn(Fade(kind, "share", 1, entity=other, seconds=1))
    game.step(12)
    game.save(tmp_path / "save")
    game.step(48)
    assert (at(game), at(game, 50)) == ((0, 0, 255), (0, 255, 0))
    game.load(tmp_path / "save")
    assert at(game, 50) == pytest.approx((204, 51, 0), abs=1)
    game.world.spawn(ScreenEffect("dye"), kind(0.5, colour="white"))
    game.world.spawn(ScreenEffect("dye"), kind(0.5, colour="black"))
    assert at(game, 0, 0) == pytest.approx((64, 64, 64), abs=1)


def test_a_texture_is_an_image_from_its_top_left_and_follows_a_new_one(opengl):
    game, image = new_game(pixel_art=True), pygame.Surface((2, 2))
    image.set_at((0, 0), "green")
    game.assets.add("spot", image)
    lookup = "uniform sampler2D {0}; vec4 effect(vec2 uv) {{ return texture({0}, uv + 1.0); }}"
    game.assets.add_effect("own name", shader=lookup.format("spot"))
    game.assets.add_effect("renamed", shader=lookup.format("map"), textures={"map": "spot"})
    game.world.add(1, Effect("own name"))
    assert (at(game, 12, 12), at(game, 12, 18)) == ((0, 255, 0), (0, 0, 0))
    image.fill("blue")
    game.assets.add("spot", image)
    game.world.spawn(ScreenEffect("renamed"))
    assert at(game, 60, 30) == (0, 0, 255)


def test_a_crowd_mixed_with_plain_sprites_is_a_few_draw_calls(opengl):
    game = new_game()
    game.assets.add_effect("dye", shader=DYE, uniforms=PackedDye)
    for n in range(60):
        own = (Effect("dye"), PackedDye(n / 100)) if n % 2 else ()
        game.world.spawn(Position(n, 30, z=n), Sprite.box(1, 2, "black"), *own)
    device = game.resource(Renderer).backend.device
    before, blues = device.draw_calls, pygame.surfarray.array3d(game.screenshot())[:60, 30, 2]
    assert device.draw_calls - before <= 3
    assert blues == pytest.approx([n % 2 * n * 2.55 for n in range(60)], abs=1)


def test_software_draws_without_a_shader_and_says_so_once():
    game = new_game(renderer="sdl")
    game.assets.add_effect("negative", shader=NEGATIVE)
    game.world.add(1, Effect("negative"), ScreenEffect("negative"))
    with pytest.warns(UnsupportedFeature, match="'negative'") as said:
        assert at(game) == at(game) == (255, 0, 0)
    assert len(said) == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#version 330\n/*\n*/" + NEGATIVE.replace("pixel(", "pixle("), "line 5: .*pixle"),
        ("uniform\nfloat time;\n" + NEGATIVE.replace("amount", "amonut"), "line 6: .*amonut"),
        (NEGATIVE.replace("}", ""), "line 4: "),
        (NEGATIVE.replace("vec2 uv", "vec2 uv, float more"), r"line 2: .*vec4 effect\(vec2 uv\)"),
        (NEGATIVE.replace("1.0 -", "1.0 \u2212"), "line 4: .*comment"),
        ("\nuniform float heat;\n" + NEGATIVE, "line 2: nothing sets .*'heat'"),
        ("uniform float heat[2];\n" + NEGATIVE, "line 1: .*array"),
        ("\n\nuniform sampler2D lost;\n" + NEGATIVE, "line 3: .*no image 'lost'"),
        ("\n/* " + NEGATIVE, "line 2: .*no end"),
        ("void main() {}", "vec4 effect"),
    ],
)
def test_a_mistake_names_the_file_and_the_line(text, words, tmp_path, opengl):
    (tmp_path / "own.frag").write_text(text, "utf-8")
    game = new_game(tmp_path)
    game.world.add(1, Effect("own"))
    with pytest.raises(tw.TickworkError, match=rf"own\.frag.*{words}"):
        game.screenshot()
    game.world.remove(1, Effect)
    assert at(game) == (255, 0, 0)


@pytest.mark.parametrize(
    "log",
    [
        "1:2(1): warning: unused\n1:3(9): error: no such thing\n",
        "1(2) : warning C7050: unused\n1(3) : error C1008: no such thing\n",
        "WARNING: 1:2: unused\nERROR: 1:3: no such thing\n",
    ],
)
def test_each_makers_log_is_read(log):
    from tickwork.content.glsl import parse
    from tickwork.render.gpu.effect_shaders import compile_error

    assert str(compile_error(parse(NEGATIVE, "a.frag"), log)) == "a.frag, line 3: no such thing"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "own.frag"),
        ({"shader": "lost.frag"}, "lost.frag"),
        ({"shader": DYE, "uniforms": Dye()}, "uniforms="),
        ({"shader": DYE, "uniforms": tw.Lifetime}, "default"),
        ({"shader": DYE.replace("vec3 colour", "vec2 colour"), "uniforms": Dye}, "line 1.*vec2"),
        ({"shader": DYE.replace("share", "shore"), "uniforms": Dye}, "'share'"),
        ({"shader": NEGATIVE, "textures": {"map": "spot"}}, "'map'"),
    ],
)
def test_wrong_arguments_are_refused(options, words):
    with pytest.raises(tw.TickworkError, match=words):
        Game().assets.add_effect("own", **options)


def test_a_reload_keeps_the_last_good_one(tmp_path, opengl):
    (file := tmp_path / "own.frag").write_text(NEGATIVE, "utf-8")
    game, said = new_game(tmp_path), []
    game.world.add(1, Effect("own"))
    watcher = AssetWatcher(game, said.append)
    assert at(game) == (0, 255, 255)
    for number, (new, shown, words) in enumerate(
        [
            ("oops -", (0, 255, 255), "own.frag, line 4"),
            ("1.2 -", (51, 255, 255), "Reloaded 'own'"),
            ("/*", (51, 255, 255), "Kept the old 'own'"),
        ]
    ):
        file.write_text(NEGATIVE.replace("1.0 -", new), "utf-8")
        os.utime(file, (number, number))
        watcher.look(), watcher.look()
        assert words in said[number]
        assert at(game) == shown


@pytest.mark.skipif(not shutil.which("glslangValidator"), reason="needs glslangValidator")
@pytest.mark.parametrize("version", ["330 core", "300 es"])
def test_each_built_in_and_the_wrapper_are_valid(version, tmp_path):
    from tickwork.render.gpu.effect_shaders import built_in_programs, programs_of

    game = Game()
    game.assets.add_effect("dye", shader=f"uniform sampler2D map;{DYE}", uniforms=Dye)
    every = {name: built_in_programs(name) for name in BUILT_IN}
    every["dye"] = programs_of(game.resource(AssetStore).effects["dye"])
    for name, pair in every.items():
        for place, shader in pair._asdict().items():
            (tmp_path / f"{name}-{place}.frag").write_text(
                shader.sources(version)[1], encoding="utf-8"
            )
    done = subprocess.run(
        ["glslangValidator", *tmp_path.iterdir()], capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("kind", [Effect, ScreenEffect])
@pytest.mark.parametrize(
    "start",
    [
        "uniform float share; float green = share * 2.0;",
        "float one = 1.0, green = amount * one;",
        "uniform float share;\nfloat f() { float x = share; return x; }\n"
        "float a[2] = float[2](f(), f());\nhighp float green = a[0] + a[1];",
        "#define WIDE \\\n sign(size.x)\n#if 0\nfloat gone = amount;\n"
        "#else\nfloat green = WIDE;\n#endif",
        "struct S { float x; }; const S s = S(1.0); float f(float); float green = s.x;",
        "uniform float share; uniform vec3 colour; const float green = 1.0;",
    ],
)
def test_a_global_variable_may_come_from_uniforms_and_they_may_go_unused(kind, start, opengl):
    game = new_game()
    shader = start + "\nvec4 effect(vec2 uv) { return vec4(0.0, green, 0.0, 1.0); }"
    game.assets.add_effect("green", shader=shader, uniforms=Dye)
    game.world.add(1, kind("green"), Dye(share=0.5))
    assert at(game) == (0, 255, 0)


def test_the_room_shows_as_it_now_is_where_its_shader_discards(opengl):
    game = new_game()
    shader = "vec4 effect(vec2 uv) { if (uv.x < 0.5) discard; return vec4(1.0); }"
    game.assets.add_effect("half", shader=shader)
    game.world.spawn(ScreenEffect("half"))
    assert (at(game), at(game, 50)) == ((255, 0, 0), (255, 255, 255))
    game.world.get(1, Position).teleport(20, 99)
    assert at(game) == (0, 0, 0)
