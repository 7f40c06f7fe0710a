"""Reading the numbers of a height map, and telling what they mean. Needs no Blender."""

import io

import numpy as np
import pytest
from height_files import COMPRESSIONS, MAPPED, compressed, land, tiff
from hypothesis import given, seed
from hypothesis import strategies as st
from PIL import Image

from glade.glade_addon.place.heightmaps.compression import DECOMPRESSORS
from glade.glade_addon.place.heightmaps.geotiff import tiff_samples
from glade.glade_addon.place.heightmaps.levels import interpret
from glade.glade_addon.place.heightmaps.raw import raw_samples
from glade.glade_addon.place.heightmaps.samples import UnreadableError
from glade.glade_addon.place.heightmaps.tiff import Tiff, float_tiff

NUMBER_TYPES = ("u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8")
LAND = land(40, 56)
METRES = (250 + 800 * LAND).round()


def read(content, chosen_range="auto"):
    """Heights at a Map Height of 6, from the north, and the Levels."""
    parsed = Tiff.parse(content)
    shades, levels = interpret(tiff_samples(parsed, parsed.bands()), is_picture_format=False)
    values, scale = levels.heights(shades, chosen_range, 6)
    return values[::-1] * scale, levels


@seed(1)
@given(
    number_type=st.sampled_from(NUMBER_TYPES),
    shape=st.tuples(st.integers(1, 40), st.integers(1, 40), st.integers(1, 3)),
    order=st.sampled_from("<>"),
    compression=st.sampled_from([*COMPRESSIONS]),
    predictor=st.integers(1, 3),
    tile=st.sampled_from([None, (16, 16), (32, 16)]),
    planar=st.booleans(),
    big=st.booleans(),
)
def test_any_layout_of_a_tiff_gives_its_numbers(number_type, shape, predictor, **layout):
    numbers = np.random.default_rng(0).uniform(-100 * ("u" not in number_type), 120, shape)
    numbers = numbers.astype(number_type)
    predictor = min(predictor, 3 if "f" in number_type else 2)
    content = tiff(numbers, predictor=1 if layout["compression"] == "none" else predictor, **layout)
    assert np.array_equal(Tiff.parse(content).bands(), numbers.astype("f4"))


@pytest.mark.parametrize(("number_type", "predictor"), [("u2", 2), ("i4", 2), ("f4", 2), ("f4", 3)])
def test_a_tiff_that_libtiff_wrote_gives_its_numbers(number_type, predictor):
    numbers, file = (60_000 * land(150, 200)).astype(number_type), io.BytesIO()
    Image.fromarray(numbers).save(file, "TIFF", compression="tiff_lzw", tiffinfo={317: predictor})
    parsed = Tiff.parse(file.getvalue())
    assert parsed.tags[317] == predictor
    assert np.array_equal(parsed.bands()[..., 0], numbers)


@pytest.mark.parametrize("kinds", [1, 2, 256])
def test_lzw_is_read_across_many_tables_and_stops_once_it_has_enough(kinds):
    block = np.random.default_rng(0).integers(0, kinds, 300_000, np.uint8).tobytes()
    packed = compressed(block, "lzw")
    assert DECOMPRESSORS[5](packed, len(block)) == block
    assert kinds == 1 or len(DECOMPRESSORS[5](packed, 10)) < len(block) / 4


def test_the_packed_tiff_keeps_every_bit():
    values = LAND.astype("f4")
    assert np.array_equal(np.asarray(Image.open(io.BytesIO(float_tiff(values))))[::-1], values)


@seed(2)
@given(st.sampled_from([*COMPRESSIONS]), st.integers(1, 400), st.binary(min_size=1, max_size=4))
def test_a_damaged_tiff_is_refused_or_gives_finite_heights(compression, from_end, added):
    whole = tiff(METRES[:9, :12].astype("i2"), compression=compression, tags=MAPPED)
    with pytest.raises(UnreadableError, match="damaged or cut short"):
        read(whole[: -4 - from_end])
    damaged = bytearray(whole)
    damaged[-from_end : len(whole) - from_end + len(added)] = added
    try:
        heights = read(bytes(damaged))[0] if Tiff.parse(bytes(damaged)).is_plain else 0
    except UnreadableError:
        return
    assert np.isfinite(heights).all()


@pytest.mark.parametrize("number_type", NUMBER_TYPES[2:])
def test_a_survey_is_fitted_or_has_its_true_scale(number_type):
    content = tiff(METRES.astype(number_type))
    heights, levels = read(content)
    assert heights == pytest.approx((METRES - 250) * 6 / 800, abs=1e-4)
    assert "250 to 1050" in levels.doubt
    assert read(content, "metres")[0] == pytest.approx(METRES - 250, abs=1e-3)


@pytest.mark.parametrize(("number_type", "white"), [("u1", 255), ("u2", 65535), ("f4", 1)])
def test_a_picture_keeps_its_meaning_and_white_may_be_zero(number_type, white):
    numbers = ((0.3 + 0.2 * LAND) * white).astype(number_type)
    heights, levels = read(tiff(numbers))
    assert heights == pytest.approx(6.0 * numbers / white, abs=1e-5)
    assert (levels.note, levels.doubt) == ("", "")
    assert read(tiff(numbers, tags={262: 0}))[0] == pytest.approx(6 - heights, abs=1e-5)


def test_coordinates_mark_whole_numbers_as_a_survey_and_unit_overrides_the_guess():
    low = (20 + 30 * LAND).astype("u1")
    assert np.ptp(read(tiff(low, tags=MAPPED))[0]) == pytest.approx(6)
    assert read(tiff(low, tags=MAPPED), "unit")[0] == pytest.approx(low * (6 / 255))


@pytest.mark.parametrize(
    ("number_type", "void", "declared"),
    [
        ("i2", -32768, "-32768"),
        ("i2", -32767, None),
        ("i2", 0, "0"),
        ("u2", 65535, "65535"),
        ("u2", 65535, None),
        ("i4", -(2**31), None),
        ("f4", -9999, None),
        ("f4", 99.9, "99.9000015258789"),
        ("f4", -3.4028235e38, "-3.40282e+38"),
        ("f4", np.nan, "nan"),
        ("f8", -1.7976931348623157e308, "-1.7976931348623157e+308"),
    ],
)
def test_voids_are_filled_from_the_land_round_them(number_type, void, declared):
    is_void = np.zeros(LAND.shape, bool)
    is_void[10:14, 20:25] = is_void[:, -3:] = is_void[::7, ::9] = True
    numbers = np.where(is_void, void, METRES).astype(number_type)
    heights, levels = read(
        tiff(numbers, tags=MAPPED | ({42113: declared} if declared else {})), "metres"
    )
    error = np.abs(heights + METRES[~is_void].min() - METRES)
    assert error[~is_void].max() < 1e-3
    assert error[is_void].mean() < 40
    assert f"({is_void.sum()})" in levels.note


def test_a_real_depth_is_no_void_and_a_map_of_nothing_else_is_refused():
    sea = np.linspace(-1200, 99, 1300).reshape(26, 50)
    assert read(tiff(sea.astype("i2")), "metres")[1].note == ""
    with pytest.raises(UnreadableError, match="holds no heights"):
        read(tiff(np.full((4, 4), -5, "i2"), tags={42113: "-5"}))


def test_transparent_pixels_and_missing_blocks_are_voids():
    alpha = np.where(LAND > 0.2, 255, 0)
    numbers = np.dstack([METRES * (alpha > 0), alpha]).astype("u2")
    assert f"({(alpha == 0).sum()})" in read(tiff(numbers, tags=MAPPED | {338: 2}))[1].note
    sparse = tiff(METRES[:14].astype("f4"), tags={279: np.array([4 * 7 * 56, 0], "u4")})
    assert f"({7 * 56})" in read(sparse)[1].note


@pytest.mark.parametrize(
    ("tags", "metres"),
    [
        ({34735: [1, 1, 0, 2, 1024, 0, 1, 1, 4099, 0, 1, 9002]}, 0.3048),
        ({42112: '<Item name="SCALE" sample="0" role="scale">0.1</Item>'}, 0.1),
        ({42112: '<Item name="UNITTYPE" sample="0" role="unittype">ft</Item>'}, 0.3048),
    ],
)
def test_a_declared_unit_is_converted(tags, metres):
    heights, _ = read(tiff(METRES.astype("i2"), tags=tags), "metres")
    assert np.ptp(heights) == pytest.approx(800 * metres)


def test_north_is_where_the_file_says():
    stored = METRES.astype("f4")
    turns = {2: stored[:, ::-1], 3: stored[::-1, ::-1], 4: stored[::-1], 5: stored.T}
    turns |= {6: np.rot90(stored), 7: stored[::-1, ::-1].T, 8: np.rot90(stored, -1)}
    files = [tiff(turned, tags={274: orientation}) for orientation, turned in turns.items()]
    files.append(tiff(stored[::-1], tags={34264: np.diag([30.0, 30, 0, 1]).ravel()}))
    for content in files:
        assert read(content, "metres")[0] == pytest.approx(METRES - 250, abs=1e-3)


RAW_FORMS = [
    *((order + "u2", 0, 65535) for order in "<>"),
    *((order + "u2", 250, 1050) for order in "<>"),
    *((order + "u2", 300, 380) for order in "<>"),
    *((order + "i2", -80, 900) for order in "<>"),
    *((order + "f4", low, high) for order in "<>" for low, high in ((0, 1), (250, 1050))),
]


@seed(3)
@given(
    form=st.sampled_from(RAW_FORMS),
    shape=st.sampled_from([(65, 65), (64, 64), (64, 256), (256, 64), (33, 129), (90, 120)]),
    which=st.integers(0, 1000),
    ruggedness=st.floats(1, 2),
)
def test_a_raw_file_is_read_in_its_own_type_order_and_shape(form, shape, which, ruggedness):
    number_type, low, high = form
    numbers = (low + (high - low) * land(*shape, which, ruggedness)).astype(number_type)
    samples = raw_samples(numbers.tobytes(), ".raw")
    assert np.array_equal(samples.values[::-1], numbers)
    assert bool(samples.notes) == (shape[0] != shape[1] or number_type[:1] == ">" or "f" in form[0])


def test_plain_squares_stay_little_endian_squares():
    y, x = np.mgrid[:64, :64]
    noise = np.random.default_rng(0).integers(0, 65536, (64, 64))
    steps = (land(64, 64) * 255).astype(int)
    mask = 65535 * (np.hypot(x - 30, y - 20) < 15)
    waves = 30_000 + 20_000 * np.sin(x * np.pi / 16)
    for numbers in (
        0 * x,
        1000 * x,
        1000 * y,
        256 * x + y,
        noise,
        mask,
        waves,
        256 * steps,
        257 * steps,
    ):
        samples = raw_samples(numbers.astype("<u2").tobytes(), ".raw")
        assert np.array_equal(samples.values[::-1], numbers.astype("u2"))
        assert [note[:17] for note in samples.notes] == ["It reads as noise"] * (numbers is noise)


def test_other_raw_files():
    eight = (255 * land(128, 128)).astype("u1")
    assert np.array_equal(raw_samples(eight.tobytes(), ".raw").values[::-1], eight)
    y, x = np.mgrid[:64, :256]
    for ramp in (200 * x, 900 * y, 200 * x.T, 900 * y.T, 100 * x + 300 * y):
        assert np.array_equal(raw_samples(ramp.astype("<u2").tobytes(), ".r16").values[::-1], ramp)
    tile = np.where(LAND[:, :40] < 0.25, -32768, METRES[:, :40]).astype(">i2")
    for suffix in (".hgt", ".raw"):
        _, levels = interpret(raw_samples(tile.tobytes(), suffix), is_picture_format=True)
        assert (levels.is_survey, f"({(tile < 0).sum()})" in levels.note) == (True, True)


@pytest.mark.parametrize("lost", [1, 2, 14, 1000, 3000, 258 * 20 + 2, 10_000])
def test_a_raw_file_that_was_cut_short_is_refused(lost):
    whole = (65535 * land(129, 129)).astype("<u2").tobytes()
    with pytest.raises(UnreadableError, match="show no other width"):
        raw_samples(whole[:-lost], ".raw")
