"""Saves the open file into an output folder."""

import uuid
from pathlib import Path

import bpy

from ..render.output import OutputFolder

BLEND_FILE = "glade.blend"


def save_blend(output: OutputFolder) -> Path:
    # Saved in its final folder, because the relative paths inside it start from there.
    unfinished = output.path / f".glade-{uuid.uuid4().hex}.blend"
    output.path.mkdir(parents=True, exist_ok=True)
    try:
        bpy.ops.wm.save_as_mainfile(filepath=str(unfinished), copy=True, compress=True)
        return output.publish(BLEND_FILE, {BLEND_FILE: unfinished})[0]
    except RuntimeError as error:
        raise OSError(f"{output.path / BLEND_FILE}: not saved. {str(error).strip()}") from error
    finally:
        unfinished.unlink(missing_ok=True)
