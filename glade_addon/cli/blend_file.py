"""Saves the open file into an output folder."""

from pathlib import Path

import bpy

from ..files.scratch import scratch_folder
from ..render.output import OutputFolder

BLEND_FILE = "glade.blend"


def save_blend(output: OutputFolder) -> Path:
    output.path.mkdir(parents=True, exist_ok=True)
    with scratch_folder(output.path) as scratch:
        # Saved in its final folder, because the relative paths inside it start from there.
        unfinished = scratch.with_suffix(".blend")
        try:
            bpy.ops.wm.save_as_mainfile(filepath=str(unfinished), copy=True, compress=True)
            return output.publish(BLEND_FILE, {BLEND_FILE: unfinished})[0]
        except RuntimeError as error:
            reason = str(error).strip()
            raise OSError(f"{output.path / BLEND_FILE}: not saved. {reason}") from error
        finally:
            unfinished.unlink(missing_ok=True)
