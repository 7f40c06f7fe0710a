"""Renders frames into an output folder, and skips those that are already there."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
from bpy.types import Scene

from ..blender import compat
from ..errors import InputError
from .output import RECORDS, OutputFolder
from .overrides import on_frame, overridden
from .scene_digest import scene_digest
from .video import encode_video

FRAMES_FOLDER = "frames"
VIDEO_FILE = "glade.mp4"
_PROOFS_FOLDER = f"{RECORDS}/proofs"
_PNG = compat.output_format("PNG") | {"color_mode": "RGB", "color_depth": "8"}


def whole_range(scene: Scene) -> range:
    return range(scene.frame_start, scene.frame_end + 1, scene.frame_step)


def check_camera(scene: Scene) -> None:
    if scene.camera is None and not any(marker.camera for marker in scene.timeline_markers):
        raise InputError(f"The scene {scene.name!r} has no active camera to render through.")


class FrameJob:
    """Renders some frames of a scene as it stands when the job is made, and leaves it unchanged.

    Call `render` for each of `missing()`, then ask for a `picture` or `write_video`. A frame
    is reused if it has the same `origin`, which by default is a digest of the scene.
    """

    def __init__(
        self, scene: Scene, frames: Sequence[int], output: OutputFolder, origin: str = ""
    ) -> None:
        check_camera(scene)
        self._scene = scene
        self._frames = frames
        self._output = output
        self._digest = origin or scene_digest(scene)

    def missing(self) -> list[int]:
        """The frames that the folder does not hold, intact, from this scene and these settings."""
        return [frame for frame in self._frames if not self._files(frame)]

    def count_stale(self) -> int:
        """How many frames in the folder are of another scene, or have other settings."""
        return self._output.count_from_elsewhere(FRAMES_FOLDER, self._digest)

    def render(self, frame: int) -> Path:
        """Render one frame, and return its file."""
        # Blender writes to a scratch folder, and so never reads a meaning into the user's path.
        with TemporaryDirectory() as scratch, on_frame(self._scene, frame):
            files = _render_files(self._scene, Path(scratch), f"{frame:04}")
            return self._output.publish(_product(frame), files, self._digest)[0]

    def picture(self, frame: int) -> Path:
        """A PNG of a rendered frame as the screen shows it, whatever the frame's own format."""
        files = self._files(frame)
        if not files:
            folder = self._output.path / FRAMES_FOLDER
            raise OSError(f"{folder}: something else changed frame {frame} during this run.")
        return next(file for file in files if file.suffix == ".png")

    def write_video(self) -> Path:
        pictures = [self.picture(frame) for frame in self._frames]
        with TemporaryDirectory() as scratch:
            video = Path(scratch, VIDEO_FILE)
            encode_video(pictures, self._scene.render.fps, self._scene.render.fps_base, video)
            for frame in self._frames:  # Another run may have replaced one meanwhile.
                self.picture(frame)
            return self._output.publish(VIDEO_FILE, {VIDEO_FILE: video})[0]

    def _files(self, frame: int) -> list[Path]:
        return self._output.intact_files(_product(frame), self._digest)


def _product(frame: int) -> str:
    return f"{FRAMES_FOLDER}/{frame:04}"


def _render_files(scene: Scene, scratch: Path, stem: str) -> dict[str, Path]:
    """Render the current frame into `scratch`. Returns each file by its name in the output."""
    destination = {
        "filepath": compat.literal_output_path(scratch / stem),
        "use_file_extension": True,
    }
    # A movie could not be resumed, so its frames are kept as pictures.
    still_format = _PNG if scene.render.is_movie_format else {}
    with (
        overridden(scene.render, destination),
        overridden(scene.render.image_settings, still_format),
    ):
        bpy.ops.render.render(write_still=True, scene=scene.name)
    written = sorted(scratch.iterdir())
    if not written:
        raise OSError(f"Blender wrote no picture for frame {scene.frame_current}.")
    files = {f"{FRAMES_FOLDER}/{path.name}": path for path in written}
    if written[0].suffix != ".png":
        files[f"{_PROOFS_FOLDER}/{stem}.png"] = _save_proof(scene, scratch / "proof.png")
    return files


def _save_proof(scene: Scene, path: Path) -> Path:
    """Save the last render as the screen shows it, for the video and the contact sheet."""
    if scene.render.use_multiview:  # Python cannot save a render that has several views.
        with overridden(scene.render, {"use_multiview": False}):
            bpy.ops.render.render(scene=scene.name)
    result = next(image for image in bpy.data.images if image.type == "RENDER_RESULT")
    with overridden(scene.render.image_settings, _PNG | {"color_management": "FOLLOW_SCENE"}):
        result.save_render(str(path), scene=scene)
    return path
