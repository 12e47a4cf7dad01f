"""The window's pixels: the game, and the widgets over and under it."""

import pygame
from pygame import Surface

from tetrisprinter.show.draw.layout import Size
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.draw.renderer import Renderer
from tetrisprinter.show.draw.tiles import GREEN, WHITE
from tetrisprinter.show.window import overlay
from tetrisprinter.show.window.actions import Actions
from tetrisprinter.show.window.footer import Footer
from tetrisprinter.show.window.screen import BASE_SIZE
from tetrisprinter.show.window.ui.form import Form
from tetrisprinter.show.window.ui.widgets import Widget

_BEHIND_A_PANEL = (96, 96, 96)  # What the game's colors are multiplied by.


class View:
    def __init__(self, actions: Actions) -> None:
        self._actions, self._main_form = actions, Form()
        self._renderer: Renderer | None = None
        self._dimmed: Surface | None = None  # The game, as it lies behind the open panel.
        self._shown: tuple[object, object] | None = None
        self._fit(pygame.display.get_surface().get_size())

    @property
    def form(self) -> Form:
        """The widgets that the pointer is over: the open panel's, or else the window's own."""
        panel = self._actions.panels.top
        return panel.form if panel else self._main_form

    def redraw(self) -> None:
        self._shown = None

    def lay_out(self) -> None:
        """Make the widgets anew from the state of things."""
        actions, screen = self._actions, pygame.display.get_surface()
        if screen.get_size() != self.footer.box.bottomright:
            self._fit(screen.get_size())
        room = screen.get_rect()
        if panel := actions.panels.top:
            self._main_form.leave()
        widgets = panel.widgets(self._pen, room) if panel else self._own_widgets()
        message = overlay.message_box(self._pen, room, actions.session.notices)
        self.form.widgets = [*widgets, *message]

    def draw(self) -> None:
        """A frame that would be the same as the last costs no drawing."""
        self.lay_out()
        actions, screen, form = self._actions, pygame.display.get_surface(), self.form
        playback = actions.session.playback
        if self._renderer is None or self._renderer.stage is not playback.stage:
            self._renderer = Renderer(self.footer.game.size, playback.stage)
            actions.screen.name(playback.stage.title)
        game = (
            self._renderer,
            playback.scene(),
            actions.session.xray,
            actions.panels.top,
            actions.screen.full,
        )
        controls = form.widgets, form.hover, form.focus
        if (game, controls) == self._shown:
            return
        if self._dimmed and self._shown and game == self._shown[0]:
            screen.blit(self._dimmed, (0, 0))
        else:
            self._renderer.draw(screen.subsurface(self.footer.game), game[1], actions.session.xray)
            self._dimmed = self._dim(screen) if actions.panels.top else None
        self._shown = game, controls
        form.draw(screen, self._pen)
        pygame.display.flip()

    def _fit(self, size: Size) -> None:
        self._pen = Pen(max(1, min(size[0] // BASE_SIZE[0], size[1] // BASE_SIZE[1])))
        self.footer = Footer(size, self._pen)
        self._renderer = None

    def _dim(self, screen: Surface) -> Surface:
        screen.fill((0, 0, 0), self.footer.box)
        veil = Surface(screen.get_size(), depth=32)
        veil.fill(_BEHIND_A_PANEL)
        screen.blit(veil, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        return screen.copy()

    def _own_widgets(self) -> list[Widget]:
        actions, pen, game = self._actions, self._pen, self.footer.game
        flags = "   ".join(overlay.flags(actions))
        hint = self._main_form.hint
        return [
            *overlay.empty_well(game, actions),
            *self.footer.widgets(actions),
            *overlay.badge(pen, game, hint, WHITE, "bottomleft"),
            *overlay.badge(pen, game, flags, GREEN, "bottomright"),
            *overlay.planning_box(pen, game, actions),
        ]
