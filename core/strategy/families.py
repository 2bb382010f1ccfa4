"""The built-in systems are listed in families of those that bet alike, and any list can be searched."""

import unicodedata

# Each family has the ids of its systems, in the order that they are listed.
FAMILIES = {
    "Flat bets": ("pass", "dont-pass", "field"),
    "Line bets with odds": ("pass-odds", "dont-pass-odds", "three-point-molly", "three-point-dolly"),
    "Place bets": ("place-6-8", "inside", "across", "iron-cross", "place-6-8-two-come"),
    "Pressing and regressing": ("press-and-regress", "squeeze-play", "double-tap"),
    "Hedging and holding back": ("doey-dont", "hammerlock", "five-count", "risk-12"),
    "Progressions": (
        "dice-doctor",
        "martingale",
        "paroli",
        "one-three-two-six",
        "dalembert",
        "fibonacci",
        "oscars-grind",
        "labouchere",
    ),
}


def matches(search: str, *texts: str) -> bool:
    """Return whether every word of the search is somewhere in these texts. An empty search matches all."""
    searched = _plain(" ".join(texts))
    return all(word in searched for word in _plain(search).split())


def _plain(text: str) -> str:
    """Drop capitals, accents and punctuation, so that 'labouchere' and 'dont' find what they mean."""
    kept = []
    for character in unicodedata.normalize("NFKD", text.casefold()):
        if character.isalnum():
            kept.append(character)
        elif character not in "'’" and not unicodedata.combining(character):
            kept.append(" ")
    return "".join(kept)
