"""Gamepads: which are plugged in, which player each is, and what their events mean."""

import contextlib
from collections.abc import Callable

import pygame
from pygame._sdl2 import controller

from tickwork.input.names import PAD_AXES, PAD_BUTTONS, PADS
from tickwork.platform import sdl

# SDL knows nothing of an unmapped joystick's layout. This order is the commonest.
_PLAIN_BUTTONS = ("a", "b", "x", "y", "left_shoulder", "right_shoulder", "back", "start")
_FAMILIES = dict.fromkeys((3, 4, 7), "playstation") | dict.fromkeys((5, 11, 12, 13), "nintendo")
"""By `SDL_GameControllerType`. Any other pad is labelled as an Xbox's is."""
_MAPPED_EVENTS = (
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERAXISMOTION,
)
_PLAIN_EVENTS = (
    pygame.JOYBUTTONDOWN,
    pygame.JOYBUTTONUP,
    pygame.JOYAXISMOTION,
    pygame.JOYHATMOTION,
)


class Pads:
    """Reports pad controls through `change(control, value)`. A pad takes the lowest free number."""

    def __init__(self, change: Callable[[str, float], None], release: Callable[[str], None]):
        self._change = change
        self._release = release
        """Lets go of every control whose name starts with the argument."""
        self._joysticks: dict[int, pygame.joystick.JoystickType] = {}
        self._mapped: dict[int, controller.Controller] = {}
        self._prefixes: dict[int, str] = {}
        self._families: dict[int, str] = {}
        self._started = contextlib.ExitStack()
        with contextlib.suppress(pygame.error):  # a machine without pad support still has keys
            for module in (pygame.joystick, controller):
                if not module.get_init():
                    module.init()
                    self._started.callback(module.quit)
            for index in range(pygame.joystick.get_count()):
                self._plug(index)

    def handle(self, event: pygame.event.Event) -> None:
        """Act on a pad's event, and ignore any other."""
        kind = event.type
        if kind in (pygame.JOYDEVICEADDED, pygame.CONTROLLERDEVICEADDED):
            self._plug(event.device_index)
        elif kind in (pygame.JOYDEVICEREMOVED, pygame.CONTROLLERDEVICEREMOVED):
            self._unplug(event.instance_id)
        elif kind in _MAPPED_EVENTS:
            if pad := self._prefix(event.instance_id):
                self._mapped_event(pad, event)
        # SDL reports a mapped pad twice, the second time as a plain joystick.
        elif (
            kind in _PLAIN_EVENTS
            and event.instance_id not in self._mapped
            and (pad := self._prefix(event.instance_id))
        ):
            self._plain_event(pad, event)

    def family(self, control: str) -> str:
        """Whose labels the pad of a control has."""
        found = (self._families.get(i) for i, p in self._prefixes.items() if control.startswith(p))
        return next(found, None) or "xbox"

    def rumble(self, pad: str, strength: float, seconds: float) -> None:
        """Run both motors of the pad with this prefix, if it is there and has any."""
        for instance, joystick in self._joysticks.items():
            if self._prefixes.get(instance) == pad:
                with contextlib.suppress(pygame.error):
                    # To SDL, no milliseconds means no end.
                    joystick.rumble(strength, strength, max(1, round(seconds * 1000)))

    def close(self) -> None:
        """Close every pad, and the SDL modules that were started for them."""
        for instance in [*self._joysticks, *self._prefixes]:
            self._unplug(instance)
        self._started.close()

    def _plug(self, index: int) -> None:
        with contextlib.suppress(pygame.error, IndexError):  # it may already be gone again
            joystick = pygame.joystick.Joystick(index)
            if not joystick.get_numbuttons():  # a throttle, pedals or a laptop's tilt sensor
                joystick.quit()
                return
            instance = joystick.get_instance_id()
            self._families[instance] = _FAMILIES.get(sdl.pad_type(index), "xbox")
            self._joysticks[instance] = joystick
            self._prefix(instance)
            if instance not in self._mapped and controller.is_controller(index):
                self._mapped[instance] = controller.Controller(index)

    def _unplug(self, instance: int) -> None:
        for device in (self._mapped.pop(instance, None), self._joysticks.pop(instance, None)):
            if device is not None:
                with contextlib.suppress(pygame.error):  # the game may have quit pygame itself
                    device.quit()
        self._families.pop(instance, None)
        if pad := self._prefixes.pop(instance, None):
            self._release(pad)

    def _prefix(self, instance: int) -> str | None:
        if instance not in self._prefixes:
            free = [pad for pad in PADS if pad not in self._prefixes.values()]
            if not free:
                return None
            self._prefixes[instance] = free[0]
        return self._prefixes[instance]

    def _mapped_event(self, pad: str, event: pygame.event.Event) -> None:
        if event.type == pygame.CONTROLLERAXISMOTION:
            if event.axis in PAD_AXES:
                self._axis(pad, PAD_AXES[event.axis], event.value / 32767)
        elif event.button in PAD_BUTTONS:
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            self._change(pad + PAD_BUTTONS[event.button], float(down))

    def _plain_event(self, pad: str, event: pygame.event.Event) -> None:
        if event.type == pygame.JOYAXISMOTION:
            if event.axis < 2:  # later axes may be throttles, which rest at one end
                self._axis(pad, PAD_AXES[event.axis], event.value)
        elif event.type == pygame.JOYHATMOTION:
            if event.hat == 0:
                self._axis(pad, ("left", "right"), event.value[0])
                self._axis(pad, ("down", "up"), event.value[1])
        elif event.button < len(_PLAIN_BUTTONS):
            down = event.type == pygame.JOYBUTTONDOWN
            self._change(pad + _PLAIN_BUTTONS[event.button], float(down))

    def _axis(self, pad: str, halves: tuple[str | None, str], value: float) -> None:
        for half, amount in zip(halves, (-value, value), strict=True):
            if half:
                self._change(pad + half, min(1.0, max(0.0, amount)))
