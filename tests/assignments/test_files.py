"""Rosters, submissions and marks, as people and course sites really save them."""

import csv
import json
import re
import shutil
import subprocess
import zipfile
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridstudio
from gridstudio import InputError
from gridstudio.cli.main import main
from gridstudio.files.assignments.roster import file_stems, read_roster
from gridstudio.files.assignments.student_file import load_student_file
from tests.assignments.classroom import EVERY_KIND, assigned, hand_in, write_lesson

PAGE = 'question = "V?"\nanswer = { quantity = "value" }'
FROZEN = Path(__file__).with_name("format_1")


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def zipped(members):
    with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "student,name\n007,李 明\n8,Ann\n",
        "\ufeffStudents, spring\r\n\r\nRoom;NAME;Student ID\r\n1;李 明;007\r\n;;\r\n2;Ann;8\r\n",
        "序号\t学号\t姓名\n1\t007\t李 明\n2\t8\tAnn\n3\t8\tAnn\n",
        'ID,Student,Name\n1," 007 ","李 明"\n2,8,Ann',
    ],
)
def test_a_roster_is_read_however_it_was_saved(tmp_path, text):
    (tmp_path / "roster.csv").write_bytes(text.encode())
    assert read_roster(tmp_path / "roster.csv", []) == [("007", "李 明"), ("8", "Ann")]


def test_a_workbook_s_ids_are_read_as_they_are_shown(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Class 2"], ["Student"], [7], ["0042"], [202301010001]):
        book.active.append(row)
    book.active["A3"].number_format = "000"
    book.save(tmp_path / "roster.xlsx")
    found = [each.id for each in read_roster(tmp_path / "roster.xlsx", [])]
    assert found == ["007", "0042", "202301010001"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"name\nAnn\n", "header needs: student"),
        (b"student\n", "no students"),
        (b"student\n2.02301E+11\n", "Line 2: A spreadsheet has cut"),
        (b"student,name\n1,Ann\n1,Bo\n", "both Ann and Bo"),
        (b"student,name\n1,Li, Ann\n", "Line 2: It has more cells"),
        ("student\n李明\n".encode("gbk"), "--encoding gbk"),
    ],
)
def test_an_unclear_roster_is_refused(tmp_path, data, message):
    (tmp_path / "roster.csv").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_roster(tmp_path / "roster.csv", [])


@given(st.lists(st.text("aA./\\:*~ 李CON", min_size=1, max_size=60), unique=True))
def test_every_id_has_a_file_of_its_own_on_every_system(ids):
    stems = file_stems(ids).values()
    assert len({stem.casefold() for stem in stems}) == len(ids)
    assert not any(re.search(r"[/\\:*]|^[. ]|[. ]$|(?i:^con(\.|$))", stem) for stem in stems)


def test_ids_stay_text_from_the_roster_to_the_marks(tmp_path):
    students = ["007", "7", "李明", "=1+1", "-3", "ab", "AB", "../x", "NUL", "1e5"]
    made = gridstudio.assign(write_lesson(tmp_path, PAGE), students, tmp_path / "out")
    assert {path.parent for path in made.files.values()} == {tmp_path / "out" / "students"}
    assert made.files["李明"].name == "李明.toml"
    marks = gridstudio.grade(made.folder, made.folder / "key.csv", tmp_path / "marks.csv")
    assert (marks.scores, marks.problems) == (dict.fromkeys(students, 1), [])
    header, *rows = rows_of(tmp_path / "marks.csv")
    assert header == ["student", "score", "out_of", "q1"]
    assert [row[0] for row in rows] == [f"'{s}" if s[0] == "=" else s for s in students]
    cells = openpyxl.load_workbook(tmp_path / "marks.xlsx")["marks"]["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(each, "s") for each in students]
    assert len(list((tmp_path / "marks-feedback").glob("*.txt"))) == len(students)


@pytest.mark.parametrize("packed", [False, True])
def test_what_is_missing_doubled_damaged_or_foreign_is_reported_and_stops_nothing(tmp_path, packed):
    made = assigned(tmp_path, PAGE, count=8)
    other = gridstudio.assign(EVERY_KIND, ["005", "nobody"], tmp_path / "other")

    def work(student, saved="2027-01-02", by=made, answer=None):
        typed = answer or by.key[student]["q1"]
        return hand_in(by, student, tmp_path / "x", saved, q1=typed).read_bytes()

    members = {
        "Li_123_assignsubmission_file_/homework (1).toml.txt": work("000").replace(b"\n", b"\r\n"),
        "__MACOSX/._000.toml": b"\0\5",
        ".DS_Store": b"\0",
        "a/late.toml": work("001"),
        "b/early.toml": work("001", "2027-01-01", answer=99),
        "002.zip": zipped({"in/002.toml": b"\xef\xbb\xbf" + work("002")}),
        "003.toml": work("003")[:260],
        "004.toml": made.files["004"].read_bytes(),
        "005.toml": work("005", by=other),
        "nobody.toml": work("nobody", by=other),
        "006.toml": work("000").replace(b'"000"', b'"006"'),
        "essay.pdf": b"%PDF-1.4\xff",
        "empty.toml": b"",
        "cut.zip": zipped({"a": "b"})[:40],
        "bomb.zip": zipped({"a.toml": bytes(17 << 20)}),
        "deep.toml": b"[assignment]\n" + b"a." * 50_000 + b"a = 1\n[[page]]\n",
    }
    (source := tmp_path / "in.zip").write_bytes(zipped(members))
    if not packed:
        shutil.unpack_archive(source, source := tmp_path / "in")
    marks = gridstudio.grade(made.folder, [source, tmp_path / "typo"], tmp_path / "marks.csv")
    assert list(marks.scores.values()) == [1, 1, 1, 0, 0, 0, 0, 0]
    assert sorted((each.kind, Path(each.subject).name) for each in marks.problems) == [
        ("copied", "006"),
        *[
            ("damaged", n)
            for n in ("003.toml", "a.toml", "cut.zip", "deep.toml", "empty.toml", "typo")
        ],
        ("doubled", "001"),
        *[("foreign", name) for name in ("005.toml", "essay.pdf", "nobody.toml")],
        *[("missing", student) for student in ("003", "004", "005", "007")],
    ]
    assert rows_of(tmp_path / "marks.csv")[-2:] == [["006", "0", "1", "0"], ["007", "0", "1", ""]]


def test_a_form_is_read_row_by_row(tmp_path):
    made = assigned(tmp_path, PAGE, count=4)
    first, second, third, _ = (key["q1"].replace(".", ",") for key in made.key.values())
    lines = [
        "Week 3;;;",
        "Timestamp;Answer;Student ID;Question",
        f"9:00;{first};000;Question 1",
        f"9:01;{second};1;Q1",
        "9:02;1;002;1",
        f"9:03;{third};002;1",
        "9:04;1;5;003;1",
        "9:05;1;999;1",
    ]
    (tmp_path / "form.csv").write_text("\r\n".join(lines), "utf-8-sig")
    marks = gridstudio.grade(made.folder, tmp_path / "form.csv")
    assert list(marks.scores.values()) == [1, 1, 1, 0]
    kinds = sorted(each.kind for each in marks.problems)
    assert kinds == ["damaged", "doubled", "foreign", "missing", "note"]


def test_only_what_an_earlier_export_left_unchanged_is_replaced(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_lesson(tmp_path, PAGE)
    Path("roster.csv").write_text("student\n007\n008\n")
    assign = ["assign", "lesson.toml", "--students", "roster.csv", "--out", "week"]
    grade = ["grade", "week", "week", "--out", "week/marks.csv"]
    assert [main(each) for each in (assign, assign, grade, grade)] == [0, 0, 0, 0]
    assert "not a secure exam" in capsys.readouterr().out
    assert [row[1] for row in rows_of(Path("week/marks.csv"))] == ["score", "0", "0"]
    for command, name in ((assign, "week/students/007.toml"), (grade, "week/marks.csv")):
        Path(name).write_text("mine")
        assert (main(command), Path(name).read_text()) == (2, "mine")
        assert "--overwrite" in capsys.readouterr().err
        assert (main([*command, "--overwrite"]), Path(name).read_bytes() == b"mine") == (0, False)
    shutil.copy("week/key.csv", "form.csv")
    assert main(["grade", "week", "form.csv", "--out", "form.csv", "--overwrite"]) == 2
    assert main(["grade", "week", "form.csv", "--out", "roster.csv"]) == 2
    assert main(["grade", "week", "nowhere", "--out", "week/marks.csv"]) == 2
    capsys.readouterr()
    assert main(["grade", "week", "form.csv", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["scores"] == {"007": 1, "008": 1}


def test_the_first_format_keeps_opening_and_is_still_what_is_drawn(tmp_path):
    marks = gridstudio.grade(FROZEN, FROZEN / "submission.toml")
    assert (marks.scores, marks.mistakes["007"]) == ({"007": 7, "李明": 0}, {"q1": "sign"})
    assert len(load_student_file(FROZEN / "submission.toml").submission.answers) == 7
    assert len(load_student_file(FROZEN / "students" / "007.toml").pages) == 7
    gridstudio.assign(EVERY_KIND, ["007", "李明"], tmp_path)
    assert rows_of(tmp_path / "key.csv") == rows_of(FROZEN / "key.csv")
    assert gridstudio.grade(tmp_path, FROZEN / "submission.toml").scores["007"] == 7


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_a_class_s_worksheets_differ_and_their_keys_are_in_another_file(tmp_path, qapp):
    (tmp_path / "roster.csv").write_text("student,name\n007,Ann\n008,<b>Bo\n")
    options = ["--students", str(tmp_path / "roster.csv"), "--out", str(tmp_path / "quiz.pdf")]
    assert (
        main(["worksheet", "cliff-walking", "--algorithm", "sarsa", "--questions", "3", *options])
        == 0
    )
    sheets, keys = (
        subprocess.check_output(["pdftotext", tmp_path / name, "-"]).decode()
        for name in ("quiz.pdf", "quiz-key.pdf")
    )
    first, second, _ = sheets.split("\f")
    assert ("007 Ann" in first, "008 <b>Bo" in second) == (True, True)
    assert re.findall(r"\(\d+,\d+\)", first) != re.findall(r"\(\d+,\d+\)", second)
    assert ("Answer key" in sheets, "007 Ann" in keys, "008 <b>Bo" in keys) == (False, True, True)
