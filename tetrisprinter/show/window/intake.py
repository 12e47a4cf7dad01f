"""Getting pictures from the file dialog and the clipboard, while the print goes on."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from tetrisprinter.show.window import clipboard, desktop
from tetrisprinter.show.window.tasks import Task, new_worker
from tetrisprinter.source import Source


class _Question(NamedTuple):
    task: Task[Any]
    then: Callable[[Any], None]


class Intake:
    """There is at most one dialog and one paste at a time. Answers come back through `poll`."""

    def __init__(self) -> None:
        self._questions: dict[str, _Question] = {}
        self._folder = Path()

    @property
    def dialog_is_open(self) -> bool:
        return "dialog" in self._questions

    def choose(self, title: str, then: Callable[[list[Path]], None]) -> None:
        def remember(paths: list[Path]) -> None:
            self._folder = paths[0].parent
            then(paths)

        folder = self._folder
        self._ask(
            "dialog", lambda progress: desktop.choose_files(title, folder, progress), remember
        )

    def paste(self, text: str, font: Path | None, then: Callable[[list[Source]], None]) -> None:
        self._ask("paste", lambda _progress: clipboard.copied_sources(text, font), then)

    def poll(self) -> None:
        """Pass on an answer that has come, or raise its PrinterError."""
        for kind, (task, then) in list(self._questions.items()):
            if not task.running:
                del self._questions[kind]
                if answer := task.result():
                    then(answer)

    def close(self) -> None:
        for question in self._questions.values():
            question.task.cancel()

    def _ask(self, kind: str, work: Callable[[Any], Any], then: Callable[[Any], None]) -> None:
        if kind not in self._questions:
            self._questions[kind] = _Question(Task(work, new_worker()), then)
