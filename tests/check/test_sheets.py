"""Sheets as people save them."""

import openpyxl
import pytest
from odf import opendocument, table, text

from score2048 import SheetError
from score2048._contest.claims import Claim
from score2048._contest.sheet import read_sheet
from tests.command import blank_bytes

ROWS = [["Name", "Picture", "Score"], ["Chloé", "a.png", 9700], ["Jürgen Müller", "b.png", ""]]
EXPECTED = [("Chloé", "a.png", "9700"), ("Jürgen Müller", "b.png", "")]


@pytest.fixture
def read(tmp_path):
    def cells(content):
        (tmp_path / "sheet").write_bytes(content if isinstance(content, bytes) else content.encode())
        return [(claim.name, claim.picture, claim.score) for claim in read_sheet(tmp_path / "sheet")]

    return cells


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"])
def test_separators_and_encodings(read, separator, encoding):
    end = "\r" if encoding == "mac-roman" else "\r\n"
    assert read(end.join(separator.join(map(str, row)) for row in ROWS).encode(encoding)) == EXPECTED


def test_a_cyrillic_code_page(read):
    assert read("name;file;score\nДмитрий Петров;a.png;4".encode("cp1251")) == [("Дмитрий Петров", "a.png", "4")]


def test_a_title_empty_rows_and_extra_columns_keep_the_rows_numbers(tmp_path):
    lines = ["Spring contest, final score", "", "Notes;CLAIM; Player ;File", '"two\nlines";9 700;Ada;a.png', ";;;", "x"]
    (tmp_path / "a.csv").write_text("\n".join([*lines, ";8;Bo"]))
    assert read_sheet(tmp_path / "a.csv") == [Claim(4, "Ada", "a.png", "9 700"), Claim(7, "Bo", "", "8")]


@pytest.mark.parametrize(
    "header",
    [
        "Player name,File name,Claimed score,Best score",
        "What is your name?,Upload a screenshot of your score,Your score,Timestamp",
        "PlayerName,picture_file,Points,Team name",
    ],
)
def test_usual_headers(read, header):
    assert read(f"{header}\nAda,a.png,4,8") == [("Ada", "a.png", "4")]


@pytest.mark.parametrize(("typed", "score"), [("9,700", "9,700"), ('"9,700.00"', "9,700"), ("9.700 pts", "9.700")])
def test_scores_as_typed(read, typed, score):
    assert read(f"name,score,picture\nAda,{typed},a.png") == [("Ada", "a.png", score)]


def test_a_stray_quotation_mark_costs_no_other_row(read):
    rows = read('name,picture,score\n"Ada,a.png,4\nBo,b.png,8\n"Cy, Jr",c.png,12')
    assert rows == [('"Ada', "a.png", "4"), ("Bo", "b.png", "8"), ("Cy, Jr", "c.png", "12")]


def test_a_workbook_gives_its_visible_worksheet_of_entries(tmp_path):
    rows = [[], ["Contest"], *ROWS[:2], [42, "c.png", "#REF!"]]
    path = workbook(tmp_path / "a.xlsx", notes=[["Score rules"]], hidden=ROWS, entries=rows)
    assert read_sheet(path) == [Claim(4, "Chloé", "a.png", "9700"), Claim(5, "42", "c.png", "#REF!")]


def test_two_worksheets_of_entries_are_ambiguous(tmp_path):
    with pytest.raises(SheetError, match="'May' and 'June' each hold entries"):
        read_sheet(workbook(tmp_path / "a.xlsx", May=ROWS, June=ROWS))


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


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Contest\nName;Bild;Score\nAda;a.png;4", "no picture column .* found: 'Name', 'Bild', 'Score'$"),
        ("Name,Picture,Punkte\nAda,a.png,4", "no score column"),
        ("name,file,score,claim\n", "score column could be 'score' or 'claim'.* found: 'name', 'file'"),
        ("name,picture,score\n,,\n", "no entries"),
        ("", "the file is empty"),
        (blank_bytes(), "not a sheet"),
        (b"PK\x03\x04 cut short", "cannot read the workbook"),
    ],
    ids=["missing", "unknown", "ambiguous", "no rows", "empty", "picture", "damaged"],
)
def test_a_sheet_that_cannot_be_used_says_why(read, content, message):
    with pytest.raises(SheetError, match=message):
        read(content)


def test_the_limit_of_rows(read, monkeypatch):
    with pytest.raises(SheetError, match="limit of 100,000 rows"):
        read("name,picture,score\n" + "a,b,4\n" * 100_001)
    monkeypatch.setattr("score2048._contest.sheet.MAX_ROWS", 2)
    assert len(read("name,picture,score\n" + "a,b,4\n,,\n" * 2)) == 2
