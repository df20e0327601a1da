"""Sheets as people and services save them."""

import io
import zipfile

import pytest
from odf import opendocument, table, text

from score2048 import Contest, SheetError
from tests.check.exports import xlsx_bytes
from tests.command import blank_bytes, put, put_zip

ROWS = [["Name", "Picture", "Score"], ["Chloé", "a.png", 9700], ["Jürgen Müller", "b.png", ""]]
EXPECTED = [("Chloé", "a.png", "9700"), ("Jürgen Müller", "b.png", "")]
ADA = [("Ada", "a.png", "4")]
MICROSOFT = "ID,Start time,Completion time,Email,Name"


@pytest.fixture
def claims(tmp_path):
    def claims_in(content, **options):
        sheet = put(tmp_path, "sheet", data=content if isinstance(content, bytes) else content.encode())
        return Contest(sheet, **options)._claims

    return claims_in


@pytest.fixture
def read(claims):
    return lambda *given, **options: [
        (one.name, "|".join(one.pictures), one.score) for one in claims(*given, **options)
    ]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"])
def test_separators_and_encodings(read, separator, encoding):
    end = "\r" if encoding == "mac-roman" else "\r\n"
    assert read(end.join(separator.join(map(str, row)) for row in ROWS).encode(encoding)) == EXPECTED


def test_a_cyrillic_code_page(read):
    assert read("name;file;score\nДмитрий Петров;a.png;4".encode("cp1251")) == [("Дмитрий Петров", "a.png", "4")]


def test_a_title_empty_rows_and_extra_columns_keep_the_rows_numbers(claims):
    lines = ["Spring contest, final score", "", "Notes;CLAIM; Player ;File", '"two\nlines";9 700;Ada;a.png', ";;;", "x"]
    found = [(one.row, one.name, one.pictures, one.score) for one in claims("\n".join([*lines, ";8;Bo"]))]
    assert found == [(4, "Ada", ("a.png",), "9 700"), (7, "Bo", (), "8")]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Player name,File name,Claimed score,Best score", "Ada,a.png,4,8"),
        ("What is your name?,Upload a screenshot of your score,Your score,Timestamp", "Ada,a.png,4,8"),
        ("PlayerName,picture_file,Points,Team name", "Ada,a.png,4,Reds"),
        ("Your name,Screenshot,Score in the screenshot,May we publish your name and picture?", "Ada,a.png,4,Yes"),
        ("Name,Play at https://play.test and upload the screenshot as .png,Score", "Ada,a.png,4"),
        ("1. Name,2. Photo,3. Score,4. Notes", "Ada,a.png,4,new player"),
        ("Player e-mail,Player ID,Player's name,Picture,Score", "a@b.org,7,Ada,a.png,4"),
        ("Name,Show us your board,Score", "Ada,a.png,4"),
        ("Score,Name,Your name,Picture,Your final score", ",,Ada,a.png,4"),
        ("Timestamp,Username,Score,Your name,Picture,Your final score", "1/3/26,ada@example.org,0,Ada,a.png,4"),
        ("Timestamp,Score,Name,Picture,Score", "1/3/26,0 / 5,Ada,a.png,4"),
        ("Timestamp,Score,Name,Picture", "1/3/26,4,Ada,a.png"),
        (f"{MICROSOFT},Your name,Picture,Score", "1,,,anonymous,,Ada,a.png,4"),
        (f"{MICROSOFT},Total points,Name2,Picture,Points - Picture,Your score", "1,,,a@b.org,Smith,0,Ada,a.png,0,4"),
        (f"{MICROSOFT},Team name,Picture,Score", "1,,,a@b.org,Ada,Reds,a.png,4"),
        ("ID,Startzeit,Fertigstellungszeit,E-Mail,Name,Dein Name,Foto,Score", "1,,,a@b.org,Smith,Ada,a.png,4"),
        ("First name,Last name,Nickname,Picture,Score", "Augusta,King,Ada,a.png,4"),
        ("Timestamp,Score,Name,Picture,Highscore", "1/3/26,,Ada,a.png,4"),
        ("Name,Entry,\n,Screenshot,Score", "Ada,a.png,4"),
        ("Entrant,,Result,\nName,Town,Picture,Score", "Ada,Bath,a.png,4"),
    ],
)
def test_the_columns_are_found(read, header, row):
    assert read(f"{header}\n{row}") == ADA


@pytest.mark.parametrize("header", ["Timestamp,Score,Name,Picture", "Completion time,Total points,Name,Picture"])
def test_a_quiz_s_mark_is_no_claim(read, header):
    assert read(f"{header}\n1/3/26,{'0 / 5' if 'Score' in header else 0},Ada,a.png") == [("Ada", "a.png", "")]


@pytest.mark.parametrize(
    "header", ["First Name,Last Name,Picture", "Name (First),Name (Last),Picture", "Name,,Picture\nFirst,Last,"]
)
def test_first_and_last_names_are_joined(read, header):
    assert read(f"{header}\nAda,King,a.png") == [("Ada King", "a.png", "")]


def test_options_name_the_columns_in_any_language(read):
    sheet = "Конкурс\nИмя;Фамилия;Снимок;Счёт\nAda;King;a.png;4"
    options = {"name_column": ["имя", "Фамилия"], "picture_column": "Снимок", "score_column": "Сче\u0308т"}
    assert read(sheet, **options) == [("Ada King", "a.png", "4")]
    with pytest.raises(SheetError, match=r"no column headed 'Очки'\. Headers found: 'Имя'"):
        read(sheet, **options | {"score_column": "Очки"})


@pytest.mark.parametrize("header", ["name,score,picture", "name,score,picture,notes", "name,score,picture,,"])
def test_an_unquoted_comma_stays_in_the_score(read, header):
    assert read(f"{header}\nAda,9,700,a.png") == [("Ada", "a.png", "9,700")]


@pytest.mark.parametrize("header", ["Name,,Picture,DECISION\nFirst,Last,,", "Name,,Picture,\nFirst,Last,,Decision"])
def test_a_decision_may_be_headed_in_either_row(claims, header):
    assert [claim.decision for claim in claims(f"{header}\nAda,King,a.png,Rejected")] == ["reject"]


@pytest.mark.parametrize(
    ("headers", "cells", "decision"),
    [
        ("Decision of the judges is final", "Accept", None),
        ("Decision,Decision notes", "reject,edited", "reject"),
        ("Decisions", "reject", "reject"),
        ("Decision (accept or reject)", "reject", "reject"),
    ],
)
def test_only_the_organiser_s_column_holds_decisions(claims, headers, cells, decision):
    assert [claim.decision for claim in claims(f"Name,Picture,{headers}\nAda,a.png,{cells}")] == [decision]


def test_a_box_to_tick_is_no_claim(read):
    assert read("Name,Picture,I confirm that this score is mine\nAda,a.png,Yes") == [("Ada", "a.png", "")]


def test_an_unquoted_comma_makes_no_decision(claims):
    (claim,) = claims("name,picture,score,decision\nAda,a.png,26,200")
    assert (claim.score, claim.decision) == ("26,200", None)


@pytest.mark.parametrize(
    ("message", "claim"),
    [
        ("**26,200**!", "26,200"),
        ("Day 3: my score is 9.7k.", "9.7k"),
        ("got 2048 with 20180 points", "20180"),
        ("2048!!", ""),
        ("after 300 tries", ""),
        ("got 26200!", "26200"),
        ("26200 game over", "26200"),
        ("<@803511102246789120> new best 10k <:pog:1234567>", "10k"),
        ("Score:\n26 200", "26 200"),
        ("score 2048 tile, 20180 points", "20180"),
        ("reached 4096 in 2100 moves, 46924 on 2026-03-01", "46924"),
        ("my first win of 2026, see https://a.test/12345", ""),
        ("from 9700 to 26200", ""),
    ],
)
def test_a_chat_message_claims_only_what_reads_as_a_score(read, message, claim):
    sheet = f'AuthorID,Author,Date,Content,Attachments\n1,ada,,"{message}",a.png\n2,bo,,nice,'
    assert read(sheet) == [("ada", "a.png", claim)]


@pytest.mark.parametrize(
    ("cell", "pictures"),
    [
        ("a.png, b.JPEG;c.mp4\nd.png", "a.png|b.JPEG|c.mp4|d.png"),
        ("Won, at last.png", "Won, at last.png"),
        ("https://a.test/open?id=1, https://a.test/open?id=2", "https://a.test/open?id=1|https://a.test/open?id=2"),
        (("View", "https://a.test/a.png"), "https://a.test/a.png"),
        (("a.png", "https://a.test/open?id=1"), "a.png"),
        (("a.png", "https://a.test/7/a.png"), "https://a.test/7/a.png"),
        (("a (1).png", "https://a.test/7/a.png"), "a (1).png"),  # typed over, to settle a doubt
        (("a.png, b.png", "https://a.test/7/a.png"), "a.png|b.png"),
        ('=HYPERLINK("https://a.test/a.png","View")', "https://a.test/a.png"),
    ],
)
def test_a_cell_names_files_by_text_or_hyperlink(read, cell, pictures):
    assert read(xlsx_bytes([[], [None, *ROWS[0]], [None, "Ada", cell, 4]])) == [("Ada", pictures, "4")]


def test_a_message_with_a_comma_does_not_pass_for_the_header(read):
    sheet = 'Author;Content;Attachments\nada;"Best player, score 4, see the image";"a.png"'
    assert read(sheet) == [("ada", "a.png", "4")]


def test_a_note_beside_the_first_entry_does_not_make_it_a_header(read):
    assert read("Name,Picture,Score,\nBo,,,no show\nAda,a.png,4") == [("Bo", "", ""), *ADA]


def test_a_stray_quotation_mark_costs_no_other_row(read):
    rows = read('name,picture,score\n"Ada,a.png,4\nBo,b.png,8\n"Cy, Jr",c.png,12')
    assert rows == [('"Ada', "a.png", "4"), ("Bo", "b.png", "8"), ("Cy, Jr", "c.png", "12")]


def test_a_workbook_gives_its_visible_worksheet_of_entries(claims):
    book = xlsx_bytes([[], ["Contest"], *ROWS[:2], [42, "c.png", "#REF!"]], notes=[["Score rules"]], hidden=ROWS)
    assert [(one.row, one.name, one.score) for one in claims(book)] == [(4, "Chloé", "9700"), (5, "42", "#REF!")]


@pytest.mark.parametrize(("stored", "score"), [("<v />", "=2+2"), ("<v>4</v>", "4")])
def test_a_formula_gives_its_stored_value_or_its_text(read, tmp_path, stored, score):
    book = zipfile.ZipFile(io.BytesIO(xlsx_bytes([ROWS[0], ["Ada", "a.png", "=2+2"]])))
    parts = {name: book.read(name).decode().replace("<v></v>", "<v />") for name in book.namelist()}
    saved = put_zip(tmp_path / "a.xlsx", {name: part.replace("<v />", stored) for name, part in parts.items()})
    assert read(saved.read_bytes()) == [("Ada", "a.png", score)]


def test_an_open_document_spreadsheet(read, tmp_path):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Entries")
    book.spreadsheet.addElement(sheet)
    for values in ROWS:
        sheet.addElement(row := table.TableRow())
        for value in values:
            kind = {"valuetype": "float", "value": value} if isinstance(value, int) else {"valuetype": "string"}
            row.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=str(value)))
    book.save(tmp_path / "a.ods")
    assert read((tmp_path / "a.ods").read_bytes()) == EXPECTED


UNUSABLE = {
    "missing": ("Cup\nName;Bild;Punkte\nAda;a.png;4", "give --picture-column. .* found: 'Name', 'Bild', 'Punkte'$"),
    "ambiguous": ("name,file,score,claim\n", "score column could be 'score' or 'claim': choose with --score-column"),
    "two worksheets": (xlsx_bytes(ROWS, June=ROWS), "'Responses' and 'June' each hold entries"),
    "decision": ("name,file,Decision\nAda,a.png,rejct", "the decision in row 2 is 'rejct': write accept or reject"),
    "no header": ("Ada,ada@example.org,4", r"found: 'Ada', '\(e-mail\)', '4'"),
    "no rows": ("name,picture,score\n,,\n", "no entries"),
    "empty": ("", "the file is empty"),
    "picture": (blank_bytes(), "not a sheet"),
    "damaged": (b"PK\x03\x04 cut short", "cannot read the workbook"),
}


@pytest.mark.parametrize(("content", "message"), UNUSABLE.values(), ids=UNUSABLE)
def test_a_sheet_that_cannot_be_used_says_why(read, content, message):
    with pytest.raises(SheetError, match=message):
        read(content)


@pytest.mark.parametrize(("names", "message"), [(["a.png"], "no sheet"), (["a.csv", "b.xlsx"], "several sheets")])
def test_a_zip_must_hold_one_sheet(tmp_path, names, message):
    with pytest.raises(SheetError, match=message):
        Contest(put_zip(tmp_path / "a.zip", dict.fromkeys(names, "x")))


def test_the_limit_of_rows(read, monkeypatch):
    with pytest.raises(SheetError, match="limit of 100,000 rows"):
        read("name,picture,score\n" + "a,b,4\n" * 100_001)
    monkeypatch.setattr("score2048._contest.sheet.MAX_ROWS", 2)
    assert len(read("name,picture,score\n" + "a,b,4\n,,\n" * 2)) == 2
