"""Lessons to hand out, and students who do them."""

from pathlib import Path

import gridstudio
from gridstudio.files.assignments.student_file import load_student_file
from gridstudio.studies.teaching.assignments.records import Answer

EVERY_KIND = Path(__file__).with_name("every_kind.toml")
CORRIDOR = '{ map = "S..G", rules = { gamma = 0.5, step_reward = 0, goal_reward = 8 } }'
DRAWING = "S#../.#../...G"


def ids(count):
    return [f"{number:03}" for number in range(count)]


def write_lesson(folder, *pages, world=CORRIDOR, learner='algorithm = "q-learning"', head=""):
    first = f"world = {world}\nlearners = [{{ {learner} }}]\n"
    body = "".join(f"\n[[page]]\n{first * (not at)}{page}\n" for at, page in enumerate(pages))
    path = folder / "lesson.toml"
    path.write_text(f'format = 2\ntitle = "A lesson"\n{head}\n{body}', "utf-8")
    return path


def assigned(folder, *pages, count=8, **lesson):
    return gridstudio.assign(write_lesson(folder, *pages, **lesson), ids(count), folder / "out")


def files_of(assignment):
    return {student: load_student_file(path) for student, path in assignment.files.items()}


def hand_in(assignment, student, path, saved="2027-01-01T00:00:00", **answers):
    """Write a submission, as the window does. An answer is a text, or the path of a file."""
    given = {
        name: Answer(each.name, each.read_bytes()) if isinstance(each, Path) else Answer(str(each))
        for name, each in answers.items()
    }
    file = load_student_file(assignment.files[student]).with_answers(given, saved)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file.as_bytes())
    return path


def table_file(world, folder, **rules):
    gridstudio.solve(gridstudio.load(world, **rules)).export(folder, overwrite=True)
    return folder / "q.csv"


def log_file(page, path, algorithm=None, steps=60):
    own, parameters, _ = page.learners[0]
    given = {name: parameters[name] for name in ("alpha", "epsilon")}
    run = gridstudio.train(page.world, algorithm or own.name, steps=steps, seed=5, **given)
    run.export_log(path, overwrite=True)
    return path


def right_answers(assignment, student, folder):
    """Return the answers of a student who gets all of `EVERY_KIND` right."""
    pages = [each.page for each in load_student_file(assignment.files[student]).pages]
    return assignment.key[student] | {
        "q4": DRAWING,
        "q6": table_file(pages[5].world, folder / "table"),
        "q7": log_file(pages[6], folder / "log.csv"),
    }
