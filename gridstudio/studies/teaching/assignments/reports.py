"""The marks as a table, the feedback for each student, and the report on the class."""

from collections import Counter
from statistics import fmean, median
from typing import NamedTuple

from gridstudio.core.text import later, tr
from gridstudio.studies.teaching.answers import written
from gridstudio.studies.teaching.assignments.grading import ClassMarks, chosen
from gridstudio.studies.teaching.assignments.records import (
    Answer,
    Marked,
    Variant,
    letter,
    question_names,
)
from gridstudio.studies.teaching.assignments.wording import (
    as_plain,
    choice_texts,
    remark,
    student_text,
)
from gridstudio.studies.teaching.lesson import Page, read

PROBLEM_TITLES = {
    "missing": later("Missing"),
    "doubled": later("Doubled"),
    "damaged": later("Damaged"),
    "foreign": later("Foreign"),
    "copied": later("Perhaps copied"),
    "note": later("Note"),
}
Cell = str | float | None


class QuestionSummary(NamedTuple):
    name: str
    title: str
    right: int
    handed_in: int
    mistakes: list[tuple[str, str, int]]  # each one's kind, text and count, the commonest first


def mark_rows(marks: ClassMarks) -> tuple[list[str], list[list[Cell]]]:
    """Return the header and the rows. Who handed in nothing scores 0, and has empty cells."""
    names = list(marks.questions)
    named = any(each.student.name for each in marks.students)
    rows: list[list[Cell]] = [
        [
            each.student.id,
            *map(_tidy, (each.score, marks.out_of, *map(each.points.get, names))),
            *([each.student.name] if named else []),
        ]
        for each in marks.students
    ]
    return ["student", "score", "out_of", *names, *(["name"] if named else [])], rows


def _tidy(number: float | None) -> float | None:
    return int(number) if number is not None and number == int(number) else number


def question_summaries(marks: ClassMarks) -> list[QuestionSummary]:
    summaries = []
    for name, page in marks.questions.items():
        verdicts = [each.verdicts[name] for each in marks.students if each.submission]
        wrong = {verdict.kind: verdict.text for verdict in verdicts if not verdict.is_right}
        counts = Counter(verdict.kind for verdict in verdicts)
        mistakes = [(kind, wrong[kind], n) for kind, n in counts.most_common() if kind in wrong]
        title = read(page.title)
        summaries.append(QuestionSummary(name, title, counts["right"], len(verdicts), mistakes))
    return summaries


def overview(marks: ClassMarks) -> str:
    scores = [each.score for each in marks.students if each.submission]
    text = tr(
        "Marked: {marked} of {count} students.", marked=len(scores), count=len(marks.students)
    )
    if not scores:
        return text
    middle = tr(
        "Out of {out_of}, the mean is {mean} and the median {median}.",
        out_of=written(float(marks.out_of), 2),
        mean=written(fmean(scores), 2),
        median=written(float(median(scores)), 2),
    )
    return f"{text} {middle}"


def question_lines(marks: ClassMarks) -> list[str]:
    """Return what the class got wrong, with the question that went worst first."""
    lines = []
    for each in sorted(question_summaries(marks), key=lambda summary: summary.right):
        tally = tr("{right} of {count} right", right=each.right, count=each.handed_in)
        lines += ["", f"{f'{each.name} {each.title}'.strip()}: {tally}"]
        lines += [f"{count:5} × {text}" for _, text, count in each.mistakes]
    return lines


def problem_lines(marks: ClassMarks) -> list[str]:
    lines = []
    for kind, title in PROBLEM_TITLES.items():
        if found := [each for each in marks.problems if each.kind == kind]:
            lines += ["", f"{tr(title)} ({len(found)})"]
            lines += [f"  {each.subject}: {each.text}" for each in found]
    return lines


def class_report(marks: ClassMarks) -> str:
    lines = [read(marks.lesson.title), overview(marks), *question_lines(marks)]
    return "\n".join([*lines, *problem_lines(marks), ""])


def feedback(marks: ClassMarks, marked: Marked) -> str:
    """Return the text for one student. It names nobody else."""
    score = tr("Score: {score:g} out of {out_of:g}", score=marked.score, out_of=marks.out_of)
    lines = [read(marks.lesson.title), marked.student.label, score]
    if not marked.submission:
        return "\n".join([*lines, "", tr("Nothing was handed in."), ""])
    for number, (name, index) in enumerate(question_names(marks.lesson.pages).items(), 1):
        page, variant = marks.lesson.pages[index], marked.student.variants[index]
        asked, verdict = page.question or page.task, marked.verdicts[name]
        assert asked
        answer = marked.submission.answers.get(name, Answer())
        heading = tr("Question {number}", number=number)
        lines += ["", f"{heading} ({marked.points[name]:g}/{page.points:g})"]
        said = [as_plain(student_text(asked.text, page, variant))]
        if answer and not (page.task and page.task.kind == "world"):
            said.append(tr("Your answer: {answer}", answer=_shown(page, variant, answer.text)))
        if verdict.is_right:
            said.append(tr("Right."))
        else:
            said += _correction(page, variant, answer, verdict.text, verdict.details)
        lines += [f"  {line}" for each in said for line in each.splitlines() if line]
    return "\n".join([*lines, ""])


def _correction(page: Page, variant: Variant, answer: Answer, *mistake: str) -> list[str]:
    asked = page.question or page.task
    assert asked
    said = list(mistake)
    if (
        page.question
        and variant.order
        and (index := chosen(page, variant, answer.text)) is not None
    ):
        said = [remark(page.question.choices[index].reply, page, variant)]
    if variant.key:
        text = later("One answer: {answer}") if page.task else later("The answer: {answer}")
        said.append(tr(text, answer=_shown(page, variant, variant.key)))
    return [*said, remark(asked.explanation, page, variant) or remark(asked.hint, page, variant)]


def _shown(page: Page, variant: Variant, typed: str) -> str:
    if variant.order and (index := chosen(page, variant, typed)) is not None:
        position = variant.order.index(index)
        return f"{letter(position)}. {as_plain(choice_texts(page, variant)[position])}"
    return "".join(each if each.isprintable() else " " for each in typed[:400])
