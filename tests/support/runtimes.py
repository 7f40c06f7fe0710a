"""The first frame of an export in each runtime, for tests that take the runtime as a parameter.

A `place` has the export's `folder`, the name of a `camera` and the picture's `size`.
"""

import json

import player_runs
from browser import chromium, served
from engines import pictures_of, probe


def in_player(place, _scratch):
    return player_runs.run(player_runs.from_camera, place.folder, place.camera, place.size)


def in_godot(place, scratch):
    cameras = json.loads((place.folder / "glade.json").read_bytes())["cameras"]
    shots = {"still": {"camera": [each["name"] for each in cameras].index(place.camera)}}
    return pictures_of(probe(place.folder / "godot", scratch, shots, size=place.size))["still"]


def on_the_web(place, _scratch):
    with served(place.folder) as server, chromium() as page:
        assert page.open(server.url, place.size, frame=1) == ""
        return page.show(place.camera, 1)
