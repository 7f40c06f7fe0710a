"""How the player asks each system for OpenGL without a window."""

from types import SimpleNamespace

import pytest

from glade.glade_player import gl


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_only_linux_asks_for_egl(platform, monkeypatch):
    asked = []
    monkeypatch.setattr(gl, "open_context", lambda **options: asked.append(options))
    monkeypatch.setattr(gl, "sys", SimpleNamespace(platform=platform))
    gl.headless_context()
    assert asked == [{"standalone": True}]
