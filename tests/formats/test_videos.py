"""Reading videos, and copying them."""

import csv
from datetime import datetime
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image, ImageOps

from benchmarks.harness.samples import reference
from photoapp.base.errors import Unreadable
from photoapp.formats import companions
from photoapp.formats.kinds import has_video_name
from photoapp.formats.video.encoding import encode_part, join_parts
from photoapp.formats.video.footage import open_container, open_footage
from photoapp.formats.video.reading import read_still, read_video
from photoapp.formats.video.shape import shape_of
from tests.videos.clips import number_of, ramp, write

KINDS = [
    ("a.mp4", "libx264", "aac", True),
    ("silent.mov", "libx264", None, True),
    ("pcm.mov", "libx264", "pcm_s16le", False),
    ("hevc.mp4", "libx265", "aac", False),
    ("a.mkv", "libx264", "ac3", False),
    ("a.webm", "libvpx-vp9", "libopus", False),
    ("a.avi", "mpeg4", "pcm_s16le", False),
    ("h264.avi", "libx264", None, False),
    ("a.mts", "libx264", "ac3", False),
    ("a.wmv", "wmv2", None, False),
]


def copy_of(path, stereo="", part_seconds=99):
    parts, start = [], 0
    while start is not None:
        parts.append(path.with_name(f"part{len(parts)}"))
        with open_footage(path) as footage:
            shape, stop = shape_of(footage, stereo), start + part_seconds
            start = encode_part(footage, shape, start, parts[-1], lambda at, stop=stop: at >= stop)
    with open_container(path) as original:
        join_parts(parts, original, path.with_name("copy.mp4"))
    return path.with_name("copy.mp4")


@pytest.mark.parametrize(("name", "codec", "sound", "plays"), KINDS)
def test_each_kind_is_read_sought_and_copied_in_parts(tmp_path, name, codec, sound, plays):
    path = write(tmp_path / name, ramp(), codec, sound=sound)
    video = read_video(path)
    assert (video.shape.width, video.shape.height) == (64, 48)
    assert video.duration == pytest.approx(3, abs=0.25)
    assert bool(video.browser_type) == plays
    with open_footage(path) as footage:
        times = [seconds for seconds, _ in footage.frames()]
    for number in (0, 9, 17, 29):
        assert number_of(read_still(path, "", times[number])) == number

    with open_footage(copy_of(path, part_seconds=0.7)) as copy:
        frames = list(copy.frames())
        assert [number_of(frame.to_image()) for _, frame in frames] == list(range(30))
        assert [seconds for seconds, _ in frames] == pytest.approx(times, abs=0.25)
        lengths = [float(s.duration * s.time_base) for s in copy.container.streams.audio]
        assert lengths == pytest.approx([3] if sound else [], abs=0.25)
    assert read_video(tmp_path / "copy.mp4").browser_type


def test_the_reference_videos_say_what_is_expected():
    with reference("formats/expected.csv").open() as table:
        rows = [list(row) for row in csv.reader(table) if has_video_name(row[0])]
    assert len(rows) >= 8
    for name, *expected, _ in rows:
        video = read_video(reference("formats") / name)
        said = video.metadata
        offset = said.utc_offset and f"{said.utc_offset // 60:+03}:{said.utc_offset % 60:02}"
        place = [f"{degrees or 0:.6f}" for degrees in (said.lat, said.lon)]
        found = [str(video.shape.width), str(video.shape.height), said.taken.isoformat(), offset]
        for wanted, got in zip(expected, found + place, strict=True):
            assert wanted in ("", got), name


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("mirrored", [False, True])
def test_poster_and_copy_are_upright(tmp_path, degrees, mirrored):
    path = tmp_path / "turned.mp4"
    write(path, ramp(2), prepare=lambda stream: stream.set_display_rotation(degrees, mirrored))
    upright = Image.fromarray(next(ramp())).rotate(degrees, expand=True)
    upright = np.asarray(ImageOps.mirror(upright) if mirrored else upright, int)
    for each in (path, copy_of(path)):
        assert np.abs(np.asarray(read_video(each).poster) - upright).mean() < 5


def test_apples_date_outranks_the_containers_and_no_tag_reaches_the_copy(tmp_path):
    tags = {"creation_time": "2021-07-01T22:30:00Z", "location": "+35.6800+139.7600/"}
    options = {"options": {"movflags": "use_metadata_tags"}}
    android = read_video(write(tmp_path / "a.mp4", ramp(2), tags=tags)).metadata
    assert (android.taken, android.utc_offset) == (datetime(2021, 7, 2, 7, 30), 540)

    tags["com.apple.quicktime.creationdate"] = "2021-06-05T10:00:00-0400"
    path = write(tmp_path / "b.mov", ramp(2), tags=tags, **options)
    apple = read_video(path).metadata
    assert (apple.taken, apple.utc_offset) == (datetime(2021, 6, 5, 10), -240)
    bare = read_video(copy_of(path)).metadata
    assert (bare.taken_source, bare.lat) == ("file", None)


@pytest.mark.parametrize(("transfer", "paper_white"), [(16, 0.58), (18, 0.75)])
def test_hdr_keeps_its_white_bright_and_its_highlights_apart(tmp_path, transfer, paper_white):
    def make_hdr(stream):
        stream.cctx.pix_fmt, stream.cctx.color_trc = "yuv420p10le", transfer

    steps = np.repeat(np.array([0, paper_white, 1]) * 255, 32).astype(np.uint8)
    path = write(tmp_path / "hdr.mkv", [np.tile(steps[:, None], (32, 1, 3))] * 2, prepare=make_hdr)
    for each in (path, copy_of(path)):
        black, white, highlight = np.asarray(read_video(each).poster)[16, 16::32, 1]
        assert black < 8 and 205 < white < 230 and highlight > 240


def test_pixels_that_are_not_square_are_made_so(tmp_path):
    def widen(stream):
        stream.cctx.sample_aspect_ratio = Fraction(4, 3)

    path = write(tmp_path / "tape.mp4", ramp(2), prepare=widen)
    assert read_video(path).poster.size == read_video(copy_of(path)).poster.size == (84, 48)


def test_an_interlaced_video_is_copied_whole_and_progressive(tmp_path):
    def interlace(stream):
        stream.cctx.options = {"x264-params": "tff=1"}

    path = write(tmp_path / "camcorder.mts", ramp(), prepare=interlace)
    with open_footage(path) as footage:
        assert footage.first.interlaced_frame
    with open_footage(copy_of(path, part_seconds=1)) as copy:
        assert not copy.first.interlaced_frame
        assert [number_of(frame.to_image()) for _, frame in copy.frames()] == list(range(30))
        assert copy.duration() == pytest.approx(3, abs=0.15)


@pytest.mark.parametrize(
    ("name", "said", "size", "layout", "view"),
    [
        ("a.mkv", "left_right", (256, 72), "sides", (128, 72)),
        ("a.mkv", "top_bottom", (128, 144), "stacked", (128, 72)),
        ("a.mp4", "frame-packing=3", (128, 72), "sides", (128, 72)),
        ("a.mp4", "frame-packing=4", (128, 72), "stacked", (128, 72)),
    ],
)
def test_a_video_that_says_it_is_stereo_shows_one_view(tmp_path, name, said, size, layout, view):
    def declare(stream):
        if "=" in said:
            stream.cctx.options = {"x264-params": said}
        else:
            stream.metadata["stereo_mode"] = said

    frame = np.zeros((size[1], size[0], 3), np.uint8)
    np.split(frame, 2, axis=int(layout == "sides"))[0][:] = 200
    path = write(tmp_path / name, [frame] * 2, prepare=declare)
    assert read_video(path).shape.stereo == layout
    for poster in (read_video(path).poster, read_video(copy_of(path, layout)).poster):
        assert poster.size == view and np.asarray(poster).mean() > 190


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.mts", "a.avi"])
def test_a_truncated_video_gives_what_it_can(tmp_path, name):
    noise = np.random.default_rng(0).integers(0, 256, (40, 48, 64, 3), np.uint8)
    index_first = {"movflags": "faststart"} if name == "a.mp4" else {}
    path = write(tmp_path / name, noise, sound="aac", options=index_first)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert read_video(path).poster.size == (64, 48)
    with open_footage(copy_of(path)) as copy:
        assert 10 < len(list(copy.frames())) < 30
    with open_footage(path, threads=2) as footage:
        assert 10 < len(list(footage.frames())) < 30


def test_recordings_that_were_joined_keep_a_rising_clock(tmp_path):
    path = write(tmp_path / "a.mts", ramp())
    path.write_bytes(path.read_bytes() * 2)
    with open_footage(path) as footage:
        assert [at for at, _ in footage.frames()] == pytest.approx(np.arange(60) / 10, abs=0.01)


def test_a_recording_with_no_stated_length_has_one(tmp_path):
    path = write(tmp_path / "a.webm", ramp(), "libvpx-vp9", options={"live": "1"})
    with av.open(path) as container:
        assert container.duration is None
    assert read_video(path).duration == pytest.approx(3, abs=0.15)


def test_what_is_no_video_is_refused_with_a_reason(tmp_path):
    real = write(tmp_path / "real.mp4", ramp())
    contents = {
        b"": "empty",
        b"words": "not a video",
        real.read_bytes()[:600]: "cut off",
        b"ffconcat version 1.0\nfile real.mp4\n": "not a video",
    }
    for content, reason in contents.items():
        (tmp_path / "bad.mp4").write_bytes(content)
        with pytest.raises(Unreadable, match=reason):
            read_video(tmp_path / "bad.mp4")


def test_any_file_name_will_do(tmp_path):
    path = write(tmp_path / "a.mp4", ramp(2)).rename(tmp_path / "pipe:1, %03d?\udce9.mp4")
    assert read_video(path).poster.size == (64, 48)


def test_the_reference_photos_companions_are_found():
    def content(name):
        return reference(f"formats/{name}").read_bytes()

    for name in ("samsung-one-ui-6.heic", "pixel-motion-photo-shortened.jpg"):
        offset = companions.motion_offset(content(f"live-motion/{name}"))
        with open_container(reference(f"formats/live-motion/{name}"), offset) as container:
            assert container.streams.video
    removed = content("live-motion/pixel-motion-photo-video-removed-shortened.jpg")
    assert companions.motion_offset(removed) is None
    clip = read_video(reference("formats/live-motion/IMG_7943_HEVC.MOV"))
    assert companions.live_photo_id(content("live-motion/IMG_7943.HEIC")) == clip.live_id != ""
    assert companions.other_view(content("other-formats/sugarshack.mpo")).startswith(b"\xff\xd8")
