"""The pages of the Glade tab."""

from typing import Literal

Page = Literal["place", "plants", "life", "sky", "output"]
# By page: its label and its tooltip.
PAGES: dict[Page, tuple[str, str]] = {
    "place": ("Place", "The land, and the streams, paths and buildings that you draw on it"),
    "plants": ("Plants", "Grass, trees, flowers, and whatever else is painted or scattered"),
    "life": ("Life", "Creatures, and your own characters"),
    "sky": ("Sky and Look", "The hour, the wind, the weather, the shading and the palette"),
    "output": ("Output", "Cameras, renders, exports, and your edits"),
}
# By the name of a section, the page that it is on.
SECTION_PAGES: dict[str, Page] = {}
