"""The one error that a user is meant to see."""


class PrinterError(Exception):
    """Bad input or a failure, told in one line: the file, the cause and the remedy."""

    def __init__(self, cause: str, remedy: str, file: object = None) -> None:
        super().__init__(cause, remedy, file)
        self.cause, self.remedy, self.file = cause, remedy, file

    def about(self, file: object) -> "PrinterError":
        """Return this error, naming `file` unless it names one already."""
        return self if self.file is not None else PrinterError(self.cause, self.remedy, file)

    def __str__(self) -> str:
        subject = "" if self.file is None else f"{self.file}: "
        return printable(f"{subject}{self.cause}; {self.remedy}")


def printable(text: str) -> str:
    """Replace what would break a line of output: control codes and undecodable bytes."""
    return "".join(character if character.isprintable() else "?" for character in text)
