"""A highland in a scene: its snow, its far woods, and a material that exports can draw."""

import json

from glades import attribute, change, grown, only, with_role

from glade.glade_addon.export import export_glade

BARE = {f"{name}__enabled": False for name in ("grass", "flowers", "butterflies", "sky")}


def test_a_highland_has_snow_and_far_woods_until_they_are_switched_off():
    scene = grown("alpine_lake", terrain__size=60.0, trees__far_woods=300, **BARE)
    hills, woods = (with_role(scene, role)[0] for role in ("hills", "woods"))
    points = attribute(hills, "position")
    assert points[:, 0].max() > 5000
    assert points[attribute(hills, "ground_snow") > 0.5, 2].min() > 25
    assert min(max(map(abs, tree.co[:2])) for tree in woods.data.vertices) > 29.99
    assert attribute(hills, "ground_woods").max() > 0.9
    change(scene, terrain__peak_snow=0, trees__enabled=False)
    assert not attribute(hills, "ground_snow").any()
    assert not attribute(hills, "ground_woods").any()
    assert not with_role(scene, "woods")


def test_its_ground_exports_with_seasons_on_and_with_a_mask_of_its_snow(tmp_path):
    land = {"terrain__landform": "highland", "terrain__size": 300.0, "terrain__compose": False}
    scene = only("terrain", "season", terrain__resolution=41, timeline__loop=4, **land)
    export_glade(scene, tmp_path / "out", targets=["gltf", "player"])
    masks = json.loads((tmp_path / "out/glade.json").read_text())["terrain"]["masks"]
    assert {"ground_snow", "ground_scree"} <= masks.keys()
