import codecs
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glade.glade_addon.errors import InputError
from glade.glade_addon.place.settings import Terrain
from glade.glade_addon.recipe import (
    FORMAT,
    SECTIONS,
    SETTINGS,
    apply_assignment,
    load_preset,
    load_recipe,
    presets,
    recipe_text,
)
from glade.glade_addon.recipe.reference import reference_page
from glade.glade_addon.systems.look.settings import Look
from glade.glade_addon.systems.sky.settings import Sky


def allowed(declared):
    match declared.kind:
        case "switch":
            return st.booleans()
        case "integer":
            return st.integers(*declared.limits)
        case "number":
            return st.floats(*declared.limits)
        case "choice":
            return st.sampled_from(list(declared.choices))
        case "swatch":
            return st.binary(min_size=3, max_size=3).map(lambda rgb: "#" + rgb.hex())
        case "file":
            return st.sampled_from(["", "/skies/a 'b\".exr", "/небо/🌙.png"])
        case "text":
            return st.sampled_from(["", 'Mill, "Old" Lane\\'])


def test_every_setting_is_described_and_allows_its_default():
    for key, declared in SETTINGS.items():
        assert declared.label, key
        assert declared.tooltip, key
        assert declared.accept(declared.default) == declared.default, key
    assert all(f"{section}.enabled" in SETTINGS for section in SECTIONS)


def test_presets_load_and_say_what_they_are():
    assert {"summer_day", "fairy_night"} <= presets().keys()
    for name, description in presets().items():
        assert load_preset(name.upper()).preset == name
        assert description[0].isupper()


@given(values=st.fixed_dictionaries({}, optional={k: allowed(s) for k, s in SETTINGS.items()}))
def test_a_recipe_survives_saving(values, tmp_path_factory):
    recipe = load_preset("summer_day").changed(values)
    path = tmp_path_factory.getbasetemp() / "saved.toml"
    path.write_text(recipe_text(recipe), "utf-8")
    assert load_recipe(path) == recipe


def test_a_recipe_as_windows_saves_it(tmp_path):
    path = tmp_path / "recipe.toml"
    text = 'preset = "Summer_Day"\r\n[terrain]\r\nsize = 60\r\n[grass]\r\nblades = 1e3\r\n'
    path.write_bytes(codecs.BOM_UTF8 + text.encode())
    expected = load_preset("summer_day").changed({"terrain.size": 60.0, "grass.blades": 1000})
    assert repr(load_recipe(path)) == repr(expected)


def test_a_path_starts_from_its_recipe_and_one_in_an_option_from_the_working_folder(
    tmp_path, monkeypatch
):
    (tmp_path / "森 a").mkdir()
    (tmp_path / "森 a/recipe.toml").write_text("sky.panorama = 'skies\\dusk.exr'")
    monkeypatch.chdir(tmp_path)
    recipe = apply_assignment(load_recipe(Path("森 a/recipe.toml")), "terrain.heightmap=hills.png")
    assert Path(recipe[Sky].panorama) == tmp_path / "森 a/skies/dusk.exr"
    assert Path(recipe[Terrain].heightmap) == tmp_path / "hills.png"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[grass]\nblade = 5", "Did you mean 'grass.blades'"),
        ("[gras]", "unknown key 'gras'"),
        ("grass = 5", r"\[grass\] has enabled"),
        ("[grass]\nblades = true", "grass.blades is True, but must be a whole number"),
        ("[grass]\nblades = -1", "from 0 to 5,000,000"),
        ("[grass]\nblades = 1.5", "whole number"),
        ("[sky]\nhour = nan", "sky.hour is nan"),
        ("[sky]\nhour = inf", "from 0 to 24"),
        ('[look]\nbark = "brown"', "sRGB colour"),
        ('[grass]\nstyle = "hair"', '"blades", "cards"'),
        ('preset = "../presets/summer_day"', "there is no preset"),
        ("seed = __import__('os').getpid()", "not valid TOML"),
        ("[grass]\nblades = 5_000_001", "from 0 to 5,000,000"),
        ('preset = "sumer_day"', "Did you mean 'summer_day'"),
        (f"format = {FORMAT + 1}", "Update Glade"),
        ("seed = 1\npreset =\xa0'first_snow'", r"That line is .preset =\\xa0"),
        ("[grass", "not valid TOML"),
        ('[sky]\npanorama = "C:\\Users\\sky.exr"', "backslashes in single quotes"),
        ('[sky]\npanorama = "skies\\night.exr"', "single quotes if it has backslashes"),
    ],
)
def test_a_fault_is_named_with_its_file(tmp_path, text, message):
    path = tmp_path / "faulty.toml"
    path.write_text(text, "utf-8")
    with pytest.raises(InputError, match=rf"faulty\.toml.*{message}"):
        load_recipe(path)


@given(key=st.sampled_from(list(SETTINGS)), text=st.text())
def test_any_assignment_is_applied_or_refused(key, text):
    try:
        value = apply_assignment(load_preset("summer_day"), f"{key}={text}").value(key)
    except InputError as error:
        assert key in str(error)  # noqa: PT017
    else:
        assert SETTINGS[key].accept(value) == value


def test_the_reference_page_is_current(repository):
    written = (repository / "docs/reference/settings.md").read_text("utf-8")
    assert written == reference_page(), "Run python3 tools/write_reference.py"


@pytest.mark.parametrize("typed", ["0.5", ".5", " 5e-1 ", "00.50"])
def test_a_number_can_be_typed_as_in_a_shell(typed):
    assert apply_assignment(load_preset("summer_day"), f"look.fog={typed}")[Look].fog == 0.5
