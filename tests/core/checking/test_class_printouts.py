"""A class of printouts, in a folder or a zip."""

import io
import json
import random
import struct
import zipfile
from dataclasses import replace

import pytest

from core.checking.classes.marking import marking, open_class, source_as_json, source_from_json
from core.checking.classes.printouts import files
from core.checking.classes.printouts.hand_ins import Printouts
from core.checking.classes.sheet.source import SheetSource
from core.checking.referee.key import Meaning, settled_as_json
from core.checking.referee.ruling import referee
from core.text.errors import InputError
from core.work.jobs import finish
from tests.helpers import CASES

RIGHT, ALSO_RIGHT, WRONG = (
    (CASES / "printouts" / f"{name}.txt").read_bytes()
    for name in ("right-made-your-point", "right-faces-in-brackets", "point-overwritten")
)
CODE = b"import random\n\ndef roll():\n    return random.randint(1, 6) + random.randint(1, 6)\n"


def zipped(contents, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for path, content in contents.items():
            archive.writestr(path, content)
    return packed.getvalue()


@pytest.fixture(params=["zip", "folder"])
def mark(request, craps, tmp_path):
    def run(contents, *flags):
        place = tmp_path / "class"
        if request.param == "zip":
            place.write_bytes(zipped(contents))
        else:
            for path, content in contents.items():
                (place / path).parent.mkdir(parents=True, exist_ok=True)
                (place / path).write_bytes(content)
        status, out, err = craps(["check", "--class", str(place), "--json", *flags])
        assert status == 0, err
        return json.loads(out)

    return run


@pytest.fixture
def opened(tmp_path):
    def run(content):
        (tmp_path / "class.zip").write_bytes(content)
        return open_class(tmp_path / "class.zip")

    return run


def rulings(document):
    return [(student["name"], student["ruling"]) for student in document["students"]]


CANVAS = {
    "leeann_101_999_out.txt": WRONG,
    "leeann_LATE_101_1002_out-1.txt": RIGHT,
    "leeann_LATE_101_1003_craps.py": CODE,
    "leeann_LATE_101_1004_notes.txt": b"Homework 3",
    "leeann_102_1005_my_run_2.txt": WRONG,
    "иванов_103_1006_вывод.txt": RIGHT.decode().encode("utf-16"),
    "ngcy_104_1007_Craps.java": CODE,
    "__MACOSX/._leeann_101_999_out.txt": b"\0\5\26\7",
    ".DS_Store": b"\0",
}


def test_a_canvas_download(mark):
    document = mark(CANVAS)
    students = [(each["identity"]["ID"], each["ruling"]) for each in document["students"]]
    assert students == [("101", "right"), ("102", "wrong"), ("103", "right")]
    assert [row["name"] for row in document["bad_rows"]] == ["ngcy"]
    assert {each["file"]: each["cause"] for each in document["left_alone"]} == {
        "leeann_101_999_out.txt": "handed in earlier",
        "leeann_LATE_101_1003_craps.py": "source code",
        "leeann_LATE_101_1004_notes.txt": "no games in it",
        "ngcy_104_1007_Craps.java": "source code",
    }
    assert document["matches"] == [["leeann", "иванов"]]
    assert "leeann: Handed in late." in document["notes"]


def test_hidden_names_are_nowhere_in_the_report(mark):
    text = json.dumps(mark(CANVAS, "--hide-names"), ensure_ascii=False)
    assert "Student 1 and Student 3 have the same dice" in text
    assert [name for name in ("leeann", "иванов", "ngcy", '"101"') if name in text] == []


def test_a_moodle_download(mark):
    document = mark(
        {
            "CS1/Ann Lee_11_assignsubmission_file/out.txt": RIGHT,
            "CS1/Ann Lee_11_assignsubmission_onlinetext/onlinetext.html": b"<p>49%</p>",
            "CS1/Chloe\u0301 Roy_12_assignsubmission_file_/hw/run_1_2_a.txt": WRONG,
            "CS1/王伟_13_assignsubmission_file_out.txt": ALSO_RIGHT,
        }
    )
    assert rulings(document) == [("Ann Lee", "right"), ("Chloé Roy", "wrong"), ("王伟", "right")]


def test_a_file_or_a_folder_for_each_student(mark):
    document = mark(
        {
            "week 3/README.md": b"Marks are due soon.",
            "week 3/work/J. Ann.txt": RIGHT,
            "week 3/work/Bo/run/out.log": WRONG,
            "week 3/work/Bo/shot.dat": b"\0\1\2",
            "week 3/work/Cy/a.txt": WRONG,
            "week 3/work/Cy/b.txt": ALSO_RIGHT,
        }
    )
    assert rulings(document) == [("Bo", "wrong"), ("Cy", "unsure"), ("J. Ann", "right")]


def test_code_and_prose_in_text_files_are_left_alone(mark):
    essay = "".join(f"Chapter {at % 9 + 2} is about {'o' * at}.\n" for at in range(50)).encode()
    document = mark({"Ann.txt": RIGHT, "code.txt": CODE, "essay.txt": essay, "README.md": b"Homework 3"})
    assert rulings(document) == [("Ann", "right")]
    assert {each["file"] for each in document["left_alone"]} == {"code.txt", "essay.txt", "README.md"}


@pytest.mark.slow
def test_every_sample_gets_the_ruling_and_the_feedback_that_it_gets_alone():
    source = open_class(CASES / "printouts")
    result = finish(marking(source))
    assert list(result.left_alone) == ["README.md"]
    for each in result.marks:
        alone = referee(source.texts[each.path])
        assert (each.ruling, each.feedback) == (alone.ruling, alone.feedback)


def test_a_settled_key_changes_the_ruling():
    source = Printouts({"Ann.txt": RIGHT.decode()})
    settled = {entry.shape: Meaning(won=False) for entry in referee(RIGHT.decode()).key if entry.meaning.won}
    corrected = replace(source, keys={"Ann.txt": settled_as_json(settled)})
    before, after = (finish(marking(each)).marks[0] for each in (source, corrected))
    assert before.ruling != after.ruling
    assert after.feedback == referee(RIGHT.decode(), settled=settled).feedback


def test_a_stored_class_is_marked_alike(opened):
    source = opened(zipped(CANVAS))
    stored = source_from_json(json.loads(json.dumps(source_as_json(source))))
    assert finish(marking(stored)) == finish(marking(source))


@pytest.mark.parametrize(("name", "encoding"), [("Иван", "utf-8"), ("José", "cp437")])
def test_a_name_whose_encoding_the_zip_does_not_state(opened, name, encoding):
    written = name.encode(encoding)
    stand_in = "Q" * len(written)
    content = zipped({f"{stand_in}.txt": RIGHT}).replace(stand_in.encode(), written)
    assert list(opened(content).texts) == [f"{name}.txt"]


def test_a_workbook_is_a_sheet():
    assert isinstance(open_class(CASES / "classes" / "percent-cells.xlsx"), SheetSource)


def with_field(content, offset, form, value):
    changed = bytearray(content)
    struct.pack_into(form, changed, content.index(b"PK\1\2") + offset, value)
    return bytes(changed)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({}), "No printout"),
        (lambda: zipped({"a.py": CODE}), "a.py is not a printout: source code"),
        (lambda: zipped({"a.txt": RIGHT})[:-30], "damaged"),
        (lambda: with_field(zipped({"a.txt": RIGHT}), 8, "<H", 1), "password"),
        (lambda: with_field(zipped({"a.txt": RIGHT}), 24, "<I", 10), "damaged"),
        (lambda: with_field(zipped({"a.txt": RIGHT}), 24, "<I", files.MOST_BYTES + 1), "too large"),
        (lambda: zipped({"a.txt": RIGHT}, zipfile.ZIP_BZIP2), "unusual way"),
        (lambda: zipped({f"{at}.txt": b"" for at in range(files.MOST_FILES + 1)}), "too many files"),
    ],
)
def test_a_zip_that_is_refused(opened, make, cause):
    with pytest.raises(InputError, match=cause):
        opened(make())


def test_damage_to_a_zip_is_an_error_and_never_a_misread():
    whole, chance = zipped({"a.txt": RIGHT[:200], "b.txt": WRONG[:200]}), random.Random(1)
    refused = 0
    for _ in range(1500):
        content = bytearray(whole)
        content[chance.randrange(4, len(whole))] = chance.randrange(256)
        try:
            found = files.is_zip_of_files(bytes(content)) and files.files_in_zip(bytes(content))
        except InputError:
            refused += 1
        else:
            assert found == {"a.txt": RIGHT[:200], "b.txt": WRONG[:200]}
    assert refused > 500
