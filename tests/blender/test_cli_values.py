"""The parsers of the command line take what they promise, and refuse the rest by name."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from glade.glade_addon.cli.arguments import COMMANDS, Request, parse_arguments
from glade.glade_addon.cli.values import (
    LAST_FRAME,
    parse_frames,
    parse_seed,
    parse_seeds,
    parse_size,
)
from glade.glade_addon.errors import InputError

pytestmark = [pytest.mark.every_blender, pytest.mark.quick]

PARSERS = {
    "--frames": parse_frames,
    "--seeds": parse_seeds,
    "--seed": parse_seed,
    "--size": parse_size,
}
OPTIONS = [*PARSERS, "--set", "--quality", "--target", "--profile", "--camera", "--video", "--"]
spans = st.tuples(st.integers(0, LAST_FRAME - 30), st.integers(0, 30))
near_misses = st.text("0123456789,-xX .+_e²٣", max_size=8) | st.text(max_size=8)


@seed(1)
@given(st.lists(spans, min_size=1, max_size=6), st.sampled_from([",", ", "]))
def test_a_list_gives_each_of_its_numbers_once_and_in_order(parts, comma):
    text = comma.join(f"{first}-{first + more}" if more else str(first) for first, more in parts)
    expected = sorted({first + step for first, more in parts for step in range(more + 1)})
    assert parse_frames(text) == parse_seeds(text) == expected


@seed(2)
@given(st.integers(4, 16_384), st.integers(4, 16_384), st.sampled_from(["x", "X", " × "]))
def test_a_size_is_read_as_written(width, height, times):
    assert parse_size(f"{width}{times}{height}") == (width, height)


@pytest.mark.parametrize(
    ("option", "text"),
    [
        *(("--frames", text) for text in ["", "1,", "5-3", "-1", "1-2-3", "1.5", "1048575"]),
        *(("--seeds", text) for text in ["1-1001", "1-600,701-1300", "0-2147483647", "all"]),
        *(("--seed", text) for text in ["-1", "2147483648", "1_0", "nan"]),
        *(("--size", text) for text in ["1280", "0x720", "16385x10", "64x36x2", "-64x36"]),
        pytest.param("--seed", "9" * 5000, id="thousands of digits"),
    ],
)
def test_a_bad_value_is_refused_with_what_is_allowed(option, text):
    with pytest.raises(InputError, match=f"^{option} is '.*', but must be "):
        PARSERS[option](text)


@seed(3)
@settings(max_examples=300)
@given(st.lists(st.sampled_from([*OPTIONS, *COMMANDS, "summer_day"]) | near_misses, max_size=4))
def test_any_command_line_is_either_a_request_or_refused(words):
    try:
        outcome = parse_arguments(words)
    except InputError as error:
        outcome = str(error)
    assert isinstance(outcome, Request) or outcome.strip().endswith((".", "?"))


def test_words_and_options_may_come_in_any_order_and_case(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    request = parse_arguments(["--quality", "Draft", "Render", "--frames=ALL", "my scene.TOML"])
    assert (request.command, request.quality, request.frames) == ("render", "draft", "all")
    assert (request.scene, request.out) == (tmp_path / "my scene.TOML", tmp_path / "out")
