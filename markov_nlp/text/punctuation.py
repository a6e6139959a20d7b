"""The marks that end a sentence, and those that stand around one."""

FULL_WIDTH_STOPS = "。！？．｡‼⁉।؟"
"""Terminators that need no space after them."""
TERMINATORS = ".!?…" + FULL_WIDTH_STOPS
CLOSERS = "\"'”’»›)]}」』）】〉》〕］｝｣〗〟"
BULLETS = "•⁃*-"
OPENERS = "\"'“‘„«»([¿¡_*"
