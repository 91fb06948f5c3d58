"""Build a deck over five fights, and play it against the Hollow King."""

from dataclasses import dataclass

from tickwork import (  # isort: skip
    Assets, Audio, Box, Bundle, Draggable, Dragged, Dropped, DropTarget, Emitter, Fade, Game,
    Group, Hitbox, Input, Lifetime, Overlay, PickedUp, Position, Preferences, Random, Sprite, Time,
    World, ui,
)  # fmt: skip
from tickwork.assets import ART
from tickwork.demos import _cards_looks as looks
from tickwork.demos._cards_looks import DISCARDS, HEIGHT, PILE, WIDTH

from tickwork.demos._cards_rules import (  # isort: skip
    ENERGY, FIGHTS, HAND, HEALTH, LARGEST_HAND, REST, Breed, Design, Fighter, Foe, Hero, Run,
    begin_turn, end_turn, perform,
)  # fmt: skip

HERO_X, FOES_X = 290, 900


@dataclass
class Card:
    """One that is in the hand."""

    name: str
    design: Design
    raised: bool = False


def hero() -> Bundle:
    tip = ui.Tooltip("Your wounds stay with you from fight to fight.", title="You")
    return Hero(), looks.fighter("hero", HERO_X, HEALTH, 220, tip)


def begin_fight(world: World, assets: Assets, run: Run, random: Random) -> None:
    names = FIGHTS[run.fight - 1]
    for number, name in enumerate(names):
        breed = assets.data("foes", Breed, key=name)
        x = FOES_X + 190 * (number - (len(names) - 1) / 2)
        moves = breed.moves[number:] + breed.moves[:number]  # so that they are out of step
        tip = ui.Tooltip("", title=breed.title, markup=True)
        target = DropTarget(enabled=False), Hitbox(Box(180, 300, offset=(0, -90)))
        body = looks.fighter(name, x, breed.health, breed.height, tip)
        looks.breathe(world, looks.pop_in(world, Foe(moves), body, target))
    _, _, me = world.single(Hero, Fighter)
    me.block = me.burn = me.weak = me.might = 0
    run.pile, run.discards = random.sample(run.deck, len(run.deck)), []
    run.energy, run.owed, run.waiting, run.over = ENERGY, HAND, [], False


def deal(world: World, assets: Assets, run: Run, random: Random, audio: Audio) -> None:
    run.pause = max(run.pause - 1, 0)
    if run.owed and run.my_turn and not run.pause:
        run.owed, run.pause = run.owed - 1, 6
        if world.count(Card) < LARGEST_HAND and (name := run.draw(random)):
            design = looks.design_of(assets, name)
            face = looks.card(assets, name), looks.explanation(design.keyword)
            place = Position(*PILE, angle=-40), Overlay(), Group(scale=0.3)
            world.spawn(Card(name, design), Draggable(focusable=True), place, face)
            audio.play("deal", pitch=random.uniform(0.9, 1.2))


def toward(value: float, goal: float, near: float) -> float:
    return goal if abs(goal - value) < near else value + 0.25 * (goal - value)


def fan_out(world: World, run: Run, audio: Audio) -> None:
    """Ease each card to its place in the fan. The one that is pointed at stands up."""
    hand = sorted(world.query(Card, Draggable, Position, Group), key=lambda row: row[0])
    raised = next((n for n, row in enumerate(hand) if row[2].hovered), None)
    _, _, me = world.single(Hero, Fighter)
    for number, (entity, card, grip, at, group) in enumerate(hand):
        if grip.hovered and not card.raised:
            audio.play("tick")
        card.raised, grip.enabled = grip.hovered, True
        halo, rules, *_ = world.children(entity)
        glow, affordable = world.get(halo, Sprite), card.design.cost <= run.energy
        glow.tint, glow.alpha = "#ffe08a" if card.raised else "#4fc8ff", 0.8 * affordable
        world.get(entity, Sprite).tint = "white" if affordable else "#9a94a8"
        words = world.get(rules, ui.Label)
        words.value = words.value | {"damage": me.damage(card.design.effect)}
        if world.has(entity, Dragged):
            at.angle, group.scale = toward(at.angle, 0, 0.1), toward(group.scale, 0.6, 0.005)
            continue
        side = number - (len(hand) - 1) / 2
        x, y = WIDTH / 2 + side * min(136, 680 / len(hand)), HEIGHT - 108 + 3.2 * side * side
        angle, scale, at.z = 3.5 * side, 1.0, 1 + number
        if number == raised:
            y, angle, scale, at.z = HEIGHT - 138, 0, 1.3, 20
        elif raised is not None:
            x += 34 / (number - raised)
        at.x, at.y = toward(at.x, x, 0.3), toward(at.y, y, 0.3)
        at.angle, group.scale = toward(at.angle, angle, 0.1), toward(group.scale, scale, 0.005)


def offer_targets(world: World, run: Run, audio: Audio) -> None:
    """Offer the places where the raised card can go, and refuse one that costs too much."""
    moves = [card.design.effect for _, card in world.query(Card) if card.raised]
    for entity, target in world.query(DropTarget):
        target.enabled = any(move.aimed == world.has(entity, Foe) for move in moves)
    for lift in world.events(PickedUp):
        card = world.try_get(lift.entity, Card)
        if card and card.design.cost > run.energy:
            world.get(lift.entity, Draggable).enabled = False  # which puts it down
            audio.play("refuse")


def discard(world: World, run: Run, entity: int, delay: float = 0) -> None:
    run.discards.append(world.get(entity, Card).name)
    world.remove(entity, Card, Draggable)
    world.add(entity, Lifetime(delay + 0.35))
    ends = (Position, "xy", DISCARDS), (Position, "angle", 90), (Group, "scale", 0.2)
    for kind, field, to in ends:
        world.spawn(Fade(kind, field, to, entity=entity, seconds=0.35, delay=delay, ease="in"))


def lunge(world: World, entity: int, pixels: float) -> None:
    x = HERO_X if world.has(entity, Hero) else world.get(entity, Position).x
    world.spawn(Fade(Position, "x", x + pixels, start=x, entity=entity, seconds=0.12, yoyo=True))


def play_cards(world: World, run: Run) -> None:
    for drop in world.events(Dropped):
        card = world.try_get(drop.entity, Card)
        if card and drop.target and card.design.cost <= run.energy:
            move, (me, _) = card.design.effect, world.single(Hero)
            run.energy += move.energy - card.design.cost
            run.owed += move.draw
            foes = [foe for foe, _ in world.query(Foe) if move.everyone or foe == drop.target]
            perform(world, me, move, foes)
            lunge(world, me, 50 * move.hostile)
            discard(world, run, drop.entity)


def discard_hand(world: World, run: Run) -> None:
    for number, entity in enumerate(sorted(entity for entity, _ in world.query(Card))):
        discard(world, run, entity, 0.04 * number)


def take_turns(world: World, run: Run) -> None:
    """The foes move one by one, and then the hero draws a new hand."""
    if run.over or run.pause or not run.waiting:
        return
    entity, (me, _) = run.waiting.pop(0), world.single(Hero)
    if not world.has(entity, Fighter):
        return
    begin_turn(world, entity)
    if entity == me:
        run.energy, run.owed = ENERGY, HAND
    elif (fighter := world.get(entity, Fighter)).health:
        moves = world.get(entity, Foe).moves
        perform(world, entity, moves[0], [me])
        lunge(world, entity, -70 * moves[0].hostile)
        moves.append(moves.pop(0))
        end_turn(fighter)
        run.pause = 40


def settle(world: World, assets: Assets, run: Run, random: Random, audio: Audio) -> None:
    """Take the fallen away, and end the fight a moment after the last blow."""
    for entity, _, fighter in world.query(Foe, Fighter):
        if not fighter.health:
            world.remove(entity, Foe, Fighter, DropTarget, ui.Tooltip)
            world.add(entity, Lifetime(0.5))
            world.spawn(Fade(Group, "alpha", 0, entity=entity, seconds=0.5))
    alive = world.single(Hero, Fighter)[2].health > 0
    if not run.over and not (alive and world.count(Foe)):
        run.over, run.pause = True, 60
        discard_hand(world, run)
    if run.over and run.pause == 1:
        if alive and run.fight < len(FIGHTS):
            prizes = [name for name in assets.data("cards") if name not in ("strike", "guard")]
            looks.pop_in(world, looks.rewards(assets, random.sample(prizes, 3)))
        else:
            won = "The wood is free", "The Hollow King has fallen."
            lost = "Your flame goes out", "The wood keeps its king, for now."
            title, text = won if alive else lost
            world.spawn(ui.dialog(text, "Play again", title=title, cancel=False))
        audio.play("won" if alive else "lost")


def answer(game: Game, world: World, assets: Assets, run: Run, random: Random, time: Time) -> None:
    me, _, fighter = world.single(Hero, Fighter)
    for press in world.events(ui.Pressed):
        match press.name:
            case "End turn" if run.my_turn:
                discard_hand(world, run)
                end_turn(fighter)
                run.waiting, run.pause = [*sorted(foe for foe, _ in world.query(Foe)), me], 30
            case "Deck":
                game.room("deck").spawn(looks.deck_list(assets, run.deck))
                game.push("deck")
            case "Language":
                preferences = game.resource(Preferences)
                preferences.language = "" if preferences.language else "ru"
            case "Options":
                game.push("options")
            case "Play again":
                game.restart(seed=time.tick)
            case prize if prize == "Rest" or prize in assets.data("cards"):
                if prize == "Rest":
                    fighter.health = min(fighter.health + REST, fighter.most)
                else:
                    run.deck.append(prize)
                run.fight += 1
                begin_fight(world, assets, run, random)


def close_deck(game: Game, world: World) -> None:
    if not world.count(ui.Modal):
        game.pop()


def build(seed: int = 0) -> Game:
    game = Game(
        "Cards", size=(WIDTH, HEIGHT), assets=ART / "cards", background="backdrop", icon="burn",
        native_resolution=True, seed=seed,
    )  # fmt: skip
    keys = game.resource(Input)
    keys.bind("end turn", "e", "pad_y")
    keys.bind("deck", "tab", "pad_x")
    keys.bind("language", "l", "pad_back")
    keys.bind("options", "o", "pad_start")
    translations = game.resource(ui.Translations)
    translations.add("ru", game.assets.data("ru", dict[str, str]))
    translations.names = {"": "English", "ru": "Русский"}
    game.add_resource(ui.Theme(size=18, move_sound="tick", press_sound="deal"), Run())
    game.resource(Audio).play_music("wood")

    glimmer = "#ffe08a00", "#ffe08a", "#ffe08a00"
    fireflies = Emitter(rate=4, radius=620, speed=(4, 16), life=(3, 6), size=4, colour=glimmer)
    looks.breathe(game.world, game.world.spawn(hero()))
    for bundle in looks.board(), *looks.hud(), (Position(WIDTH / 2, 300, z=-1), fireflies):
        game.world.spawn(bundle)
    game.on_start(begin_fight)
    game.add_system(answer, play_cards, take_turns, deal, settle, fan_out, offer_targets)
    game.add_system(looks.show_fighters, looks.show_prompts, looks.show_feelings)

    game.room("options").spawn(ui.options())
    game.room("deck")
    game.add_system(looks.show_preview, close_deck, room="deck")
    return game


if __name__ == "__main__":
    build().run()
