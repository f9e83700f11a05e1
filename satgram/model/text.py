"""Text from users stays text."""


def printable(text: str) -> str:
    """One harmless line: line breaks become spaces, and other control codes are spelt out."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() else " " if char.isspace() else ascii(char)[1:-1]
        for char in text
    )


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
