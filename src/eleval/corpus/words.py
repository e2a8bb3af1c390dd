"""What counts as a word, and as lower case."""

import re

# Scripts that are written without spaces: there, a run of letters is no word.
UNSPACED = re.compile(
    "[\u0e00-\u0eff"  # Thai, Lao
    "\u0f00-\u0fff"  # Tibetan
    "\u1000-\u109f\ua9e0-\ua9ff\uaa60-\uaa7f"  # Myanmar
    "\u1780-\u17ff\u19e0-\u19ff"  # Khmer
    "\u3040-\u30ff\u31f0-\u31ff\uff66-\uff9f\U0001aff0-\U0001b16f"  # Hiragana, Katakana
    "\u3005-\u3007\u3021-\u3029\u3038-\u303b\u3400-\u4dbf\u4e00-\u9fff"  # Han
    "\uf900-\ufaff\U00020000-\U0003ffff]"  # Han, rarer
)


def is_unspaced(character: str) -> bool:
    return UNSPACED.match(character) is not None


def joins_word(character: str) -> bool:
    """A letter or digit that forms one word with its neighbours."""
    return character.isalnum() and not is_unspaced(character)


def on_word_boundaries(text: str, start: int, end: int) -> bool:
    if not 0 <= start < end <= len(text) or text[start].isspace() or text[end - 1].isspace():
        return False
    return not (_cuts_word(text, start) or _cuts_word(text, end))


def is_lowercased(text: str) -> bool:
    """The first letter is not upper case, or there is no letter."""
    for character in text:
        if character.isalpha():
            return not character.isupper()
    return True


def _cuts_word(text: str, position: int) -> bool:
    return 0 < position < len(text) and all(map(joins_word, text[position - 1 : position + 1]))
