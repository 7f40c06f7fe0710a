"""Several assets with their shares, as one line of text such as "rock: 3, log"."""

import json
import re
from collections.abc import Mapping

# A name, in quotes if it has a comma or a colon, then perhaps a share, then a comma or the end.
_MEMBER = re.compile(r'\s*("(?:[^"\\]|\\["\\])*"|[^,:"]+?)\s*(?::\s*(\d*\.?\d+)\s*)?(?:,|$)')


def mix_of(text: str) -> dict[str, float]:
    """By name, each asset's share. Text that is no such list is taken for one name."""
    mix: dict[str, float] = {}
    at = 0
    while at < len(text):
        if not (found := _MEMBER.match(text, at)):
            return {text: 1.0}
        name = json.loads(found[1]) if found[1].startswith('"') else found[1]
        mix[name], at = mix.get(name, 0.0) + float(found[2] or 1), found.end()
    return mix or {text: 1.0}


def mix_text(mix: Mapping[str, float]) -> str:
    """The text from which `mix_of` gives these shares, to six decimals."""

    def member(name: str, share: float) -> str:
        is_plain = name == name.strip() and not re.search('[,:"]', name)
        written = name if is_plain else json.dumps(name, ensure_ascii=False)
        return written if share == 1 else f"{written}: {share:f}".rstrip("0").rstrip(".")

    return ", ".join(member(name, share) for name, share in mix.items())


def as_mix_text(given: object) -> object:
    """A recipe's list of names, or its table of shares, as text. All else is left as it is."""
    if isinstance(given, list | tuple) and all(isinstance(name, str) for name in given):
        given = {name: given.count(name) for name in given}
    if not (isinstance(given, dict) and given):
        return given
    is_mix = all(type(share) in (int, float) and 0 <= share < 1e9 for share in given.values())
    return mix_text(given) if is_mix else given
