"""Text that is being typed."""

import pygame


class Entry:
    def __init__(self, text: str = "", *, most: int, lines: bool = False) -> None:
        self.text, self.caret = text, len(text)
        self.composing = ""  # What an input method has not yet turned into text.
        self._most, self.takes_lines = most, lines

    def insert(self, text: str) -> None:
        text = ("\n" if self.takes_lines else " ").join((text + "|").splitlines())[:-1]
        text = text[: max(0, self._most - len(self.text))]
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret, self.composing = self.caret + len(text), ""

    def edit(self, key: int) -> bool:
        """Obey a key that moves the caret or deletes. False for any other."""
        text, caret = self.text, self.caret
        before, after = max(0, caret - 1), min(len(text), caret + 1)
        outcomes = {
            pygame.K_LEFT: (text, before),
            pygame.K_RIGHT: (text, after),
            pygame.K_HOME: (text, 0),
            pygame.K_END: (text, len(text)),
            pygame.K_BACKSPACE: (text[:before] + text[caret:], before),
            pygame.K_DELETE: (text[:caret] + text[after:], caret),
        }
        self.text, self.caret = outcomes.get(key, (text, caret))
        return key in outcomes
