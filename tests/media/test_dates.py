"""When a picture was taken, from its metadata or its name."""

import pytest
from PIL import ExifTags, Image, PngImagePlugin

import score2048
from score2048._media.load import load
from score2048._media.name_dates import date_in_name
from tests.image_files import blocks, saved


def with_exif(kind, moment, offset=None):
    exif = Image.Exif()
    exif[ExifTags.Base.DateTime] = "2025:01:01 00:00:00"  # when it was edited
    tags = {ExifTags.Base.DateTimeOriginal: moment, ExifTags.Base.OffsetTimeOriginal: offset}
    exif[ExifTags.IFD.Exif] = {tag: value for tag, value in tags.items() if value}
    return saved(blocks(), kind, exif=exif.tobytes())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF"])
def test_exif_in_every_format(kind):
    assert load(with_exif(kind, "2020:12:15 09:06:26", "+05:30")).taken_at == "2020-12-15T09:06:26+05:30"


@pytest.mark.parametrize(
    ("moment", "offset", "expected"),
    [
        ("2020:12:15 09:06:26", None, "2020-12-15T09:06:26"),
        ("2020:12:15 09:06:26", "   :  ", "2020-12-15T09:06:26"),
        ("2020:12:15 09:06:26", "+99:00", "2020-12-15T09:06:26"),
        ("0000:00:00 00:00:00", None, None),
        ("1970:01:01 00:00:00", None, None),
        (None, "+01:00", None),
    ],
)
def test_exif_that_is_partly_filled_in(moment, offset, expected):
    assert load(with_exif("JPEG", moment, offset)).taken_at == expected


@pytest.mark.parametrize(
    ("packet", "expected"),
    [
        ("<photoshop:DateCreated>2024-03-01T18:02:11</photoshop:DateCreated>", "2024-03-01T18:02:11"),
        ('<rdf:Description xmp:CreateDate="2024-03-01T18:02:11.25Z"/>', "2024-03-01T18:02:11+00:00"),
        ("<xmp:ModifyDate>2024-03-01T18:02:11</xmp:ModifyDate>", None),
    ],
)
def test_xmp(packet, expected):
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", packet)
    assert load(saved(blocks(), "PNG", pnginfo=text)).taken_at == expected
    assert load(saved(blocks(), "JPEG", xmp=packet.encode())).taken_at == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Screenshot_20201215-090626.png", "2020-12-15T09:06:26"),
        ("Screenshot_2020-12-15-09-06-26-123_com.game2048.jpg", "2020-12-15T09:06:26"),
        ("PXL_20201215_090626123.jpg", "2020-12-15T09:06:26"),
        ("Screenshot 2026-04-23 at 06.35.22.png", "2026-04-23T06:35:22"),
        ("Screenshot 2026-04-23 at 6.35.22\u202fPM.png", "2026-04-23T18:35:22"),
        ("Screen Shot 2019-04-23 at 12.35.22 AM (2).png", "2019-04-23T00:35:22"),
        ("Captura de pantalla 2026-04-23 a la(s) 6.35.22 p. m..png", "2026-04-23T18:35:22"),
        ("스크린샷 2026-04-23 오후 6.35.22.png", "2026-04-23T18:35:22"),
        ("Screenshot_20201215_130626_Amaze.jpg", "2020-12-15T13:06:26"),
        ("Screenshot 2024-01-02 153045.png", "2024-01-02T15:30:45"),
        ("IMG-20240102-WA0007.jpg", "2024-01-02"),
        ("2024-01-02 score 120340.png", "2024-01-02"),
        ("Στιγμιότυπο οθόνης 2024-03-01, 3.07.51 μμ.png", "2024-03-01T15:07:51"),
        ("Ảnh màn hình 2024-03-01 lúc 3.07.51 CH.png", "2024-03-01T15:07:51"),
        ("Ekran Resmi 2024-03-01 ÖS 3.07.51.png", "2024-03-01T15:07:51"),
        ("Ekran Resmi 2024-03-01 O\u0308O\u0308 12.07.51.png", "2024-03-01T00:07:51"),
        ("Screen-Shot-2024-03-01-at-3.07.51-PM.png", "2024-03-01T15:07:51"),
        ("Näyttökuva 2024-03-01 kello 3.07.51 ip..png", "2024-03-01"),
        ("Screenshot_2024-03-01_at_3.07.51_E2_80_AFPM.png", "2024-03-01"),
        ("Näyttökuva 2024-03-01 kello 15.07.51.png", "2024-03-01T15:07:51"),
        ("Bildschirmfoto 2024-03-01 um 09.07.51.png", "2024-03-01T09:07:51"),
        ("Screenshot_20240301_090751_CH Play.jpg", "2024-03-01T09:07:51"),
        ("Screenshot_2024-03-01-09-07-51-78_e4424258c8b8649f6e67d283a50a2cbc.jpg", "2024-03-01T09:07:51"),
        ("Screenshot 2026-03-01 at 10.05.10 - Account Name.png", "2026-03-01T10:05:10"),
        ("Screenshot 2026-03-01 at 10.05.10 PM - Sa Name.png", "2026-03-01T22:05:10"),
        ("Screenshot 2026-03-01 at 10.05.10_Account Name.png", "2026-03-01T10:05:10"),
        ("Screenshot 2026-03-01 at 10.05.10-edited.png", "2026-03-01T10:05:10"),
        ("Screenshot 2026-03-01 at 10.05.10 PM-edited.png", "2026-03-01T22:05:10"),
        ("Screenshot_2026-03-01-10-05-10-edited.png", "2026-03-01T10:05:10"),
        ("Bildschirmfoto 2026-03-01 um 10.05.10-bearbeitet.png", "2026-03-01T10:05:10"),
        ("Näyttökuva 2026-03-01 10.05.10 ip. - Account Name.png", "2026-03-01"),
        ("Bildschirmfoto_2026-03-01_um_10.05.10_nachm..png", "2026-03-01"),
        ("IMG20240301090751.jpg", "2024-03-01T09:07:51"),
        ("Screenshot 25.12.2023.09.15.30.png", None),
        ("12-25-2023-09-15.png", None),
        ("25-Dec-2023-09-15-30.png", None),
        ("Dec_25_2023_09_15_30.png", None),
        ("received_2012031412345678.jpeg", None),
        ("201203141234567.jpg", None),
        ("20120314923456.jpg", None),
        ("20120314_10155123456789012_123456789_n.jpg", None),
        ("20120314-1234-4abc-8def-0123456789ab.png", None),
        ("e3b20120314f9a7c55d1.png", None),
        ("IMG_0412.PNG", None),
        ("2048_10_24.png", None),
        ("20241350_120000.png", None),
        ("2024-01-02/IMG_1.png", None),
    ],
)
def test_names(name, expected):
    assert date_in_name(name) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fri, 01 Mar 2024 15:07:51 +0100", "2024-03-01T15:07:51+01:00"),
        ("1 Mar 2024 15:07:51 GMT", "2024-03-01T15:07:51+00:00"),
        ("Fri 01 Mar 2024 03:07:51 PM CST", "2024-03-01T15:07:51"),
        ("Fri 01 Mar 2024 03:07:51 nachm.", "2024-03-01"),
        ("2024-03-01T15:07:51Z", "2024-03-01T15:07:51+00:00"),
        ("2024:03:01 15:07:51", "2024-03-01T15:07:51"),
        ("2024-03-01 03:07:51 PM", "2024-03-01"),
        ("03/01/2024 3:07:51 PM", None),
        ("31 Feb 2024 15:07:51", None),
    ],
)
def test_the_creation_time_of_a_png(text, expected):
    (chunks := PngImagePlugin.PngInfo()).add_text("Creation Time", text)
    assert score2048.read(saved(blocks(), "PNG", pnginfo=chunks)).taken_at == expected


def test_when_a_file_was_saved_is_used_only_if_its_name_has_no_date(tmp_path):
    (path := tmp_path / "Screenshot_20210101-000000.jpg").write_bytes(data := with_exif("JPEG", None))
    assert [score2048.read(each).taken_at for each in (data, path)] == ["2025-01-01T00:00:00", "2021-01-01T00:00:00"]


def test_metadata_comes_before_the_name_and_the_modification_time_is_not_used(tmp_path):
    files = {
        "Screenshot_20210101-000000.jpg": with_exif("JPEG", "2020:12:15 09:06:26"),
        "Screenshot_20210101-000000.png": saved(blocks(), "PNG"),
        "IMG_1.png": saved(blocks(), "PNG"),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    dates = [score2048.read(tmp_path / name).taken_at for name in files]
    assert dates == ["2020-12-15T09:06:26", "2021-01-01T00:00:00", None]
