"""What a long render says of the time that is left."""

from glade.glade_addon.render.progress import Progress, duration_text


def test_time_left_ignores_skipped_frames_and_the_slow_first_one():
    progress = Progress(total=10, skipped=6)
    assert progress.advance(30) == "7 of 10 in 30.0 s, about 1 min 30 s left"
    assert progress.advance(2) == "8 of 10 in 2.0 s, about 4.0 s left"
    progress.advance(2)
    assert progress.advance(2) == "10 of 10 in 2.0 s"
    assert duration_text(7500) == "2 h 5 min"
