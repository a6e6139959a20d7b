"""What every reader gives, and what the model and the chatbot learn from."""

from dataclasses import dataclass


@dataclass(slots=True)  # A frozen one takes five times as long to make, and an export has a million.
class Document:
    """A post, a message or a file's text, with what is known of where it came from."""

    text: str
    source: str = ""
    """A file's name, or its path inside the folder or archive that was given; never an absolute path."""
    line: int | None = None
    """The line, row or record of the source at which it begins, from 1. It always rises within a file."""
    author: str | None = None
    id: str | None = None
    time: str | None = None
    """As the source wrote it."""
    thread: str | None = None
    """Neighbours that share a source and a thread are turns of one dialogue."""
    service: str | None = None
    """Where `id` is unique, such as "mastodon". Without one, an id may be just a row's number."""
