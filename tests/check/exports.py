"""One contest, as each service exports it. The layouts are from the services' public code and documentation."""

import csv
import io
from urllib.parse import quote

import openpyxl

from tests.command import put, put_zip
from tests.screenshots import FIXTURES

ENTRANTS = (  # name, address, picture, claim
    ("Ada Lovelace", "countess@example.org", "original-over-2048.png", "26,200"),
    ("Chloé Martin", "cm77@example.org", "original-over-512.png", "5120"),
    ("Emil Berg", "emil.b@example.com", "original-over-256.png", "5236"),  # the screen shows 3,236
)


def csv_bytes(rows):
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode()


def xlsx_bytes(rows, merged=(), **other_sheets):
    """A cell that is a pair has a text and a hyperlink."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, lines in ({"Responses": rows} | other_sheets).items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for number, line in enumerate(lines, 1):
            for place, value in enumerate(line, 1):
                text, link = value if isinstance(value, tuple) else (value, None)
                sheet.cell(number, place, text).hyperlink = link
    for cells in merged:
        book["Responses"].merge_cells(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()


def google(folder, entrants=ENTRANTS):
    """A quiz. Both the responses and the uploads come as zips."""
    questions = ["Your name", "Your final score", "Upload a screenshot of your score"]
    marks = ("", " [Score]", " [Feedback]")
    rows = [["Timestamp", "Username", "Total score", *(each + mark for each in questions for mark in marks)]]
    files = {}
    for number, (name, address, picture, claim) in enumerate(entrants):
        answers = [name, claim, f"https://drive.google.com/u/0/open?usp=forms_web&id=1AbC{number}"]
        cells = [cell for answer in answers for cell in (answer, "-- / 0", "")]
        rows.append(["2026/03/01 9:14:07 PM GMT+1", address, "0.00 / 0", *cells])
        files[f"{questions[2]} (File responses)/IMG_041{number} - {name}.PNG"] = (FIXTURES / picture).read_bytes()
    return put_zip(folder / "Cup.csv.zip", {"Cup.csv": csv_bytes(rows)}), put_zip(folder / "drive.zip", files)


def microsoft(folder, entrants=ENTRANTS):
    """A quiz for people who are signed in, so its own Name column is filled."""
    questions = ["Which name shall we publish?", "Your score", "Screenshot"]
    own = ["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Quiz feedback"]
    rows = [[*own, *(mark + each for each in questions for mark in ("", "Points - ", "Feedback - "))]]
    site = "https://contoso-my.sharepoint.com/personal/host_contoso_com/Documents/Apps/Microsoft%20Forms/Cup/Question/"
    for number, (name, address, picture, claim) in enumerate(entrants, 1):
        file = f"IMG_041{number}_{name}.PNG"
        cells = [cell for answer in (name, claim, site + quote(file)) for cell in (answer, 0, None)]
        rows.append([number, "3/1/26 21:10", "3/1/26 21:14", address, f"Account {number}", 0, None, *cells])
        put(folder, f"Question/{file}", data=(FIXTURES / picture).read_bytes())
    return put(folder, "Cup.xlsx", data=xlsx_bytes(rows)), folder / "Question"


def jotform(folder, entrants=ENTRANTS):
    """A header of two rows, links behind their text, and uploads that all have one name."""
    rows = [["Submission Date", "Name", None, "Email", "Score", "File Upload"], [None, "First Name", "Last Name"]]
    files = {}
    for number, (name, address, picture, claim) in enumerate(entrants, 5900):
        link = f"https://www.jotform.com/uploads/host/2400/{number}/image.png"
        rows.append(["Mar 1, 2026", *name.split(maxsplit=1), address, claim, ("image.png", link)])
        files[f"Cup/{number}/image.png"] = (FIXTURES / picture).read_bytes()
    sheet = xlsx_bytes(rows, merged=["A1:A2", "B1:C1", "D1:D2", "E1:E2", "F1:F2"])
    return put(folder, "Cup.xlsx", data=sheet), put_zip(folder / "uploads.zip", files)


def discord(folder, entrants=ENTRANTS):
    """Made on Windows, with chat between the entries."""
    rows = [["AuthorID", "Author", "Date", "Content", "Attachments", "Reactions"]]
    for number, (name, _, picture, claim) in enumerate(entrants):
        author, file = [f"80351110224678912{number}", name, "2026-03-01T21:14:07.1230000+01:00"], f"image-{number}F.png"
        rows.append([*author, f"Took me 3 tries, score: {claim}", f"Cup [77].csv_Files\\{file}", "🎉 (2)"])
        rows.append([*author, "gg everyone", "", ""])
        put(folder, f"Cup [77].csv_Files/{file}", data=(FIXTURES / picture).read_bytes())
    return (put(folder, "Cup [77].csv", data=csv_bytes(rows)),)
