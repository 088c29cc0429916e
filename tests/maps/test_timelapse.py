from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.maps.arranging import arrange_run
from bot.maps.diagrams import Frame, HauntedMap, HauntedPC
from bot.maps.drawing import draw
from bot.maps.geometry import HEIGHT
from bot.maps.names import Names
from bot.maps.rendering import PictureTooLarge
from bot.maps.timelapse import MOST_FRAMES, animate
from tests.maps.campaigns import NPCS, PCS, haunted, history, relationships, wastes

PLENTY = 8 * 2**20


def difference(gif, frame, row, diagram):
    gif.seek(frame)
    maps = gif.height // HEIGHT
    top = gif.height - HEIGHT * (maps - row)
    shown = gif.convert("RGB").crop((0, top, gif.width, top + HEIGHT))
    return max(ImageStat.Stat(ImageChops.difference(shown, Image.open(BytesIO(draw(diagram).data)))).rms)


def test_a_wastes_time_lapse_shows_both_maps_from_the_first_roll_to_the_last():
    frames = history(40, PCS[:3])[::13]
    gif = Image.open(BytesIO(animate(frames, PLENTY).data))
    assert (gif.format, gif.n_frames) == ("GIF", 4)
    for row in (0, 1):
        assert difference(gif, 0, row, frames[0].maps[row]) < 3.5
        assert difference(gif, 3, row, frames[-1].maps[row]) < 3.5 < difference(gif, 3, row, frames[0].maps[row])


def test_a_long_campaign_is_sampled_without_reading_every_frame():
    read = []

    class Campaign:
        def __len__(self):
            return 100_000

        def __getitem__(self, roll):
            read.append(roll)
            return Frame(f"Roll {roll}", (haunted(PCS[:2], 1, 2),))

    picture = animate(Campaign(), PLENTY)
    assert Image.open(BytesIO(picture.data)).n_frames == picture.frames == len(read) == MOST_FRAMES
    assert (min(read), max(read)) == (0, 99_999)


def test_frames_and_then_size_are_given_up_to_stay_under_the_limit():
    frames = [Frame(f"Roll {n}", (wastes([50 * 2**n, 100, 30 * 2**n]),)) for n in range(5)]
    whole, ends = animate(frames, PLENTY), animate(frames[::4], PLENTY)
    fewer, smaller = animate(frames, len(whole.data) - 1), animate(frames, len(ends.data) * 2 // 3)
    assert len(fewer.data) < len(whole.data)
    assert 2 <= fewer.frames < whole.frames
    assert len(smaller.data) <= len(ends.data) * 2 // 3
    assert Image.open(BytesIO(smaller.data)).width == 400


def test_an_impossible_limit_is_an_error():
    with pytest.raises(PictureTooLarge, match="1,000 are allowed"):
        animate(history(1), 1000)


def test_nobody_moves_aside_for_a_newcomer_or_into_the_place_of_the_dead():
    mara, theo, wren = (HauntedPC(n, name) for n, name in enumerate(PCS[:3]))
    diagrams = [HauntedMap(pcs, ()) for pcs in ((mara, theo), (mara, theo, wren), (theo, wren))]
    first, second, third = (sheet.places for sheet in arrange_run(diagrams, Names()))
    assert first.items() < second.items() > third.items()


def test_the_same_npcs_are_followed_throughout():
    last = relationships(PCS[:4], [*NPCS, "Fifth"], 1, 8)
    first = replace(last, people=last.people[::-1])
    before, after = arrange_run([first, last], Names())
    assert before.places == after.places


def test_a_marker_means_one_name_in_every_frame():
    frames = [Frame("", (wastes([50], ["ሰላም"]),)), Frame("Later", (wastes([50, 90], ["ሰላም", "ᚠᚢᚦ"]),))]
    assert animate(frames, PLENTY).markers == (("[1]", "ሰላም"), ("[2]", "ᚠᚢᚦ"))


def test_no_frames_or_frames_of_different_games_are_refused():
    with pytest.raises(ValueError, match="at least one"):
        animate([], PLENTY)
    with pytest.raises(ValueError, match="same kinds"):
        animate([Frame("", (wastes([50]),)), Frame("", (haunted(PCS[:2], 1, 2),))], PLENTY)
