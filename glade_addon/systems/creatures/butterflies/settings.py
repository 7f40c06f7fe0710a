"""The settings of the section [butterflies]."""

from dataclasses import dataclass

from ....recipe import section, setting


@section("butterflies", page="life")
@dataclass(frozen=True)
class Butterflies:
    """Butterflies round the great tree, which scatter as the dragon comes down."""

    enabled: bool = setting(True, "Butterflies", "Let butterflies fly")
    count: int = setting(14, "Butterfly Count", "Butterflies in the flock", (0, 200))
    size: float = setting(
        0.3, "Wingspan", "Width from one wing tip to the other", (0.03, 2), unit="m"
    )
    face_camera: bool = setting(
        False, "Face Camera", "Show their wings to the camera, to read from afar", live=True
    )
    scatter: float = setting(5.0, "Scatter", "How far they flee", (0, 20), unit="m")
    wariness: float = setting(
        32.0, "Wariness", "They flee a dragon this near their tree", (1, 100), unit="m"
    )
