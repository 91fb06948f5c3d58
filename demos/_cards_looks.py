"""What cards, fighters and screens are made of, and the systems that keep them up to date."""

from collections import Counter
from dataclasses import asdict, dataclass

from tickwork import (  # isort: skip
    Assets, Audio, Box, Bundle, Camera, Children, Dragged, DropTarget, Emitter, Fade, Group, Hitbox,
    Input, Lifetime, Overlay, Position, Sprite, Text, Velocity, World, ui,
)  # fmt: skip
from tickwork.demos._cards_rules import (  # isort: skip
    KEYWORDS, REST, Design, Felt, Fighter, Foe, Hero, Run,
)  # fmt: skip

WIDTH, HEIGHT, GROUND = 1280, 720, 420
PILE, DISCARDS = (70, 644), (WIDTH - 70, 644)
ART_SCALE = 0.5  # the art has twice the pixels, for large windows
COLOURS = {
    "sword": "#ff6b6b", "block": "#8fd0ff", "burn": "#ffab4a", "weak": "#d9a8ff",
    "might": "#ffe08a", "heal": "#8dffb0",
}  # fmt: skip
SOUNDS = {"sword": "hit", "block": "clang", "burn": "sizzle"}


@dataclass
class Listed:
    """A row of the deck list."""

    name: str


class Hint: ...


@dataclass
class Prompt:
    """A label that names an action's control."""

    action: str


@dataclass
class Preview:
    name: str = ""


def design_of(assets: Assets, name: str) -> Design:
    return assets.data("cards", Design, key=name)


def pop_in(world: World, *bundle: object) -> int:
    entity = world.spawn(*bundle)
    world.spawn(Fade(Group, "scale", 1, start=0.4, entity=entity, seconds=0.35, ease="back"))
    return entity


def breathe(world: World, entity: int) -> None:
    taller, time = (0.98, 1.03), 1 + entity % 5 / 10
    world.spawn(Fade(Sprite, "stretch", taller, entity=entity, seconds=time, loop=True, yoyo=True))


def card(assets: Assets, name: str) -> Bundle:
    """Its words are labels, so that they follow the player's language."""
    design = design_of(assets, name)
    rules = ui.Label(
        design.text, value=asdict(design.effect), markup=True,
        width=124, scale=0.72, align="centre", colour="#2e1c2c",
    )  # fmt: skip
    cost = Text(str(design.cost), size=20, anchor=(0.5, 0.5), outline=1.5)
    return (
        Sprite("attack" if design.effect.hostile else "skill", scale=ART_SCALE),
        Children(
            (Position(z=-1), Sprite("halo", alpha=0)),
            (Position(0, 56), rules),
            (Position(0, -30), Sprite(name, scale=ART_SCALE)),
            (Position(8, -87), ui.Label(design.title, scale=0.85, outline=1)),
            (Position(-64, -94), Sprite("orb", scale=0.2), cost),
        ),
    )


def explanation(keyword: str) -> Bundle:
    return (ui.Tooltip(KEYWORDS[keyword], title=keyword.title()),) if keyword else ()


def fighter(image: str, x: float, health: int, height: int, tip: ui.Tooltip) -> Bundle:
    bar = ui.Progress("{} / {}", high=health, value=health, width=140, colour="#d2384e")
    return (
        *(Fighter(health, health), Position(x, GROUND), Group(), tip),
        Sprite(image, scale=ART_SCALE, anchor=(0.5, 1)),
        Children(
            (Position(z=-1), Sprite.disc(76, "white", alpha=0.3, tint="black", stretch=(1, 0.18))),
            (Position(0, 30), bar),
            (Position(0, 56), ui.Label(markup=True, outline=1.5)),
            (Position(0, -height), ui.Label(markup=True, outline=2, scale=1.4)),
        ),
    )


def board() -> Bundle:
    ring = Sprite.disc(540, "white", alpha=0.12, tint="black", stretch=(1, 0.075))
    area = Hitbox(Box(WIDTH, 500)), DropTarget(enabled=False)
    return Position(WIDTH / 2, 250, z=-2), area, Children((Position(0, 185, z=-2), ring))


def counter(image: str, at: tuple[int, int], field: str, title: str, about: str) -> Bundle:
    number = ui.Label("{}", bind=(Run, field), scale=1.6, outline=2)
    look = Sprite(image, scale=ART_SCALE), ui.Tooltip(about, title=title)
    return Position(*at), Overlay(), Group(), look, Children(number)


def button(text: str, action: str, width: int | None = None) -> Bundle:
    """One that names its shortcut, for the device that the player is holding."""
    words = ui.Label(text), (Prompt(action), ui.Label(scale=0.7, colour="#f2c661"))
    layout = ui.Row(align="centre", justify="centre", gap=10, width=width)
    return ui.Button(name=text, shortcut=action), layout, Children(*words)


def hud() -> list[Bundle]:
    menu = button("Deck", "deck"), button("Language", "language"), button("Options", "options")
    about_pile = "When it runs out, the discards are shuffled in."
    about_discards = "The cards that you have played or passed over."
    return [
        counter("back", PILE, "left", "Draw pile", about_pile),
        counter("back", DISCARDS, "spent", "Discards", about_discards),
        counter("orb", (96, 520), "energy", "Energy", "Pays for cards, and fills again each turn."),
        (Position(WIDTH - 122, 534), button("End turn", "end turn", width=216)),
        (ui.Row(anchor="top_right"), Children(*menu)),
        (ui.Column(anchor="top_left", gap=0), Children(
            ui.Label("Fight {} of {}", bind=(Run, "progress"), scale=1.4, colour="#f2c661"),
            (Hint(), ui.Label(scale=0.85, colour="#c9bde8")),
        )),
    ]  # fmt: skip


def rewards(assets: Assets, names: list[str]) -> Bundle:
    def offer(name: str) -> Bundle:
        face = Group(scale=1.3), card(assets, name)
        tip = explanation(design_of(assets, name).keyword)
        return ui.Button(name=name, flat=True, width=236, height=316), tip, Children(face)

    rest = ui.Label("Rest instead, and heal {}", value=REST)
    return (
        *(ui.Modal(cancel=False), ui.Column(align="centre", gap=14), ui.Panel(), Group()),
        Children(
            ui.Label("Victory! Take a card", scale=1.6, colour="#f2c661"),
            (ui.Row(), Children(*map(offer, names))),
            (ui.Button(name="Rest"), ui.Row(), Children(rest)),
        ),
    )


def deck_list(assets: Assets, deck: list[str]) -> Bundle:
    def row(name: str) -> Bundle:
        design = design_of(assets, name)
        cost = ui.Label("[icon=orb] {}", value=design.cost, markup=True)
        parts = ui.Image(name, height=32), ui.Label(design.title, grow=1), cost
        layout = ui.Row(align="centre", padding=5, gap=12)
        return Listed(name), ui.Button(name=design.title, flat=True), layout, Children(*parts)

    rows = ui.Scroll(width=300, height=400, gap=2), Children(*map(row, sorted(deck)))
    about = ui.Label(name="about", scale=0.85, align="centre", height=60, colour="#c9bde8")
    preview = ui.Column(width=300), Children((ui.Spacer(height=332), Preview()), about)
    return ui.Modal(), ui.Column(gap=12), ui.Panel(), Children(
        ui.Label("Your deck: {}", value=len(deck), scale=1.4, align="centre", colour="#f2c661"),
        (ui.Row(gap=16), Children(rows, preview)),
        ui.Button("Back", shortcut="deck"),
    )  # fmt: skip


def show_preview(world: World, assets: Assets) -> None:
    """The card whose row has the focus."""
    row = (focused := ui.focused(world)) and world.try_get(focused, Listed)
    for entity, preview in world.query(Preview):
        if row and row.name != preview.name:
            preview.name = row.name
            world.kill(world.children(entity))
            world.add(entity, Children((Group(scale=1.45), card(assets, row.name))))
            about = KEYWORDS.get(design_of(assets, row.name).keyword, "")
            world.get(ui.find(world, "about"), ui.Label).text = about


def icons(**amounts: object) -> str:
    shown = (f"[icon={kind}][{COLOURS[kind]}]{n}[/]" for kind, n in amounts.items() if n)
    return "  ".join(shown)


def show_fighters(world: World, keys: Input) -> None:
    aimed_at = {dragged.target for _, dragged in world.query(Dragged)}
    for entity, target in world.query(DropTarget):
        lit = "#ffe08a" if entity in aimed_at else "#6fe0ff" if target.enabled else "black"
        world.get(world.children(entity)[0], Sprite).tint = lit
    for entity, own, tip in world.query(Fighter, ui.Tooltip):
        _, bar, marks, plan = world.children(entity)
        world.get(bar, ui.Progress).value = own.health
        world.get(marks, ui.Label).text = icons(**{word: getattr(own, word) for word in KEYWORDS})
        if foe := world.try_get(entity, Foe):
            move = foe.moves[0]
            times = f"\N{MULTIPLICATION SIGN}{move.hits}" * (move.hits > 1)
            blows = move.damage and f"{own.damage(move)}{times}"
            others = {kind: getattr(move, kind) for kind in (*KEYWORDS, "heal")}
            world.get(plan, ui.Label).text = icons(sword=blows, **others)
            attack = "Means to attack for [icon=sword][b]{}[/]."
            tip.text, tip.value = (attack, blows) if blows else ("Is gathering its strength.", None)
            tip.pinned = entity in aimed_at and keys.device == "pad"


def show_prompts(world: World, keys: Input, run: Run, translations: ui.Translations) -> None:
    for _, prompt, label in world.query(Prompt, ui.Label):
        label.text = keys.label(prompt.action)
    for _, each in world.query(ui.Button):
        each.disabled = each.name == "End turn" and not run.my_turn
    _, _, hint = world.single(Hint, ui.Label)
    if keys.device == "pad":
        hint.text = "Choose a card, then its target: {}"
        hint.value = translations.translate(keys.label("pad_a"))
    else:
        hint.text, hint.value = "Drag a card onto a foe, or onto the board", None


def show_feelings(world: World, audio: Audio, camera: Camera) -> None:
    """A number, sparks and a sound for each thing that has happened to a fighter."""
    above = Counter[int]()
    for felt in world.events(Felt):
        colour, at = COLOURS[felt.kind], world.get(felt.entity, Position)
        x, y = at.x + 26 * (above[felt.entity] % 2), at.y - 90 - 38 * above[felt.entity]
        above[felt.entity] += 1
        words = f"[icon={felt.kind}]{felt.amount:+}"
        number = Text(words, size=32, colour=colour, markup=True, outline=2.5, anchor=(0.5, 0.5))
        rising = world.spawn(Position(x, y, z=3), Velocity(0, -60), number, Lifetime(0.9))
        world.spawn(Fade(Text, "alpha", 0, entity=rising, seconds=0.3, delay=0.6))
        sparks = Emitter(burst=22, speed=(80, 380), drag=4, size=(9, 0), colour=("white", colour))
        world.spawn(Position(at.x, at.y - 70, z=2), sparks, Lifetime(0))
        audio.play(SOUNDS.get(felt.kind, "charm"))
        if felt.kind in ("sword", "burn") and felt.amount < 0:
            world.spawn(Fade(Sprite, "tint", "white", start="red", entity=felt.entity, seconds=0.4))
            camera.shake(min(-felt.amount, 10) if world.has(felt.entity, Hero) else 3, seconds=0.25)
