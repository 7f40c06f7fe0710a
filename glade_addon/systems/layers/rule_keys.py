"""Which of a layer's settings make up each rule, so that a panel can show only those in use."""

from ...recipe import Value, settings_of
from .asset import Asset
from .settings import FAR, Layer

# By rule, the value that its first key gets when it is added. An empty name must be chosen.
STARTS: dict[str, Value] = {
    "slope": (0.0, 20.0),
    "height": (1.0, FAR),
    "aspect": (315.0, 45.0),
    "hollow": (0.1, 100.0),
    "wetness": (0.5, 1.0),
    "shade": (0.5, 1.0),
    "water": (-1.0, 2.0),
    "path": (0.5, 3.0),
    "feature": "",
    "area": "",
    "noise": (0.6, 1.0),
    "painted": True,
    "vertex_group": "",
    "image": "",
    "near": "",
}
# By rule, its keys. The first is the rule's own name, and has its label and its tooltip.
RULE_KEYS = {
    rule: tuple(key for key in settings_of(Layer) if key == rule or key.startswith(f"{rule}_"))
    for rule in STARTS
}


def rules_in_use(layer: Layer) -> list[str]:
    """The rules whose own key is set, or which are ranges and are inverted."""
    return [
        rule
        for rule, start in STARTS.items()
        if getattr(layer, rule) != getattr(Layer, rule)
        or (isinstance(start, tuple) and getattr(layer, f"{rule}_invert"))
    ]


def without_rule(rule: str) -> dict[str, Value]:
    """The changes that take a rule off a layer."""
    return {key: getattr(Layer, key) for key in RULE_KEYS[rule]}


def starting_values(asset: Asset) -> dict[str, Value]:
    """What a layer of this asset starts from when it is added in the panel."""
    is_small = asset.group in ("plants", "flowers") and not asset.is_woody
    return {"density": asset.density, "shrink": 0.4, "tint_variation": 0.3, "give_way": is_small}
