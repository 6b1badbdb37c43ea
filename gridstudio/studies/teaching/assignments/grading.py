"""Marking a class: whose each submission is, which one counts, and what each answer earns."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from gridstudio.core.errors import InputError
from gridstudio.core.numbers import AmbiguousNumber, parse_number
from gridstudio.core.progress import Progress
from gridstudio.core.text import first_few, tr
from gridstudio.studies.teaching.answers import agrees, bare_number, parse_answer
from gridstudio.studies.teaching.assignments.changes import Changes, changed_page
from gridstudio.studies.teaching.assignments.conditions import with_targets
from gridstudio.studies.teaching.assignments.mistakes import WrongAnswers
from gridstudio.studies.teaching.assignments.records import (
    Answer,
    Assigned,
    Marked,
    Problem,
    Submission,
    Variant,
    Verdict,
    letter,
    question_names,
)
from gridstudio.studies.teaching.assignments.wording import choice_texts
from gridstudio.studies.teaching.lesson import Lesson, Page, read
from gridstudio.studies.teaching.markup import plain

JudgeTask = Callable[[Page, Answer, Progress], Verdict]
_RIGHT = Verdict("right")
_LETTERED = re.compile(r"(?:option|choice|answer:?|选[项择]?|答案:?)?\(?([a-z])(?:[).:、。]+(.*))?")
_UNEXPLAINED = ("other", "other-student")


@dataclass(frozen=True)
class ClassMarks:
    lesson: Lesson
    students: list[Marked]  # in the roster's order
    problems: list[Problem]

    @property
    def questions(self) -> dict[str, Page]:
        pages = self.lesson.pages
        return {name: pages[index] for name, index in question_names(pages).items()}

    @property
    def out_of(self) -> float:
        return round(sum(page.points for page in self.questions.values()), 9)


class Marker:
    """Marks the submissions for one assignment. `usual` has each page as the lesson has it."""

    def __init__(
        self,
        lesson: Lesson,
        usual: Sequence[Variant],
        students: Sequence[Assigned],
        judge_task: JudgeTask,
        progress: Progress,
    ) -> None:
        self._lesson, self._usual, self._students = lesson, usual, students
        self._judge_task, self._progress = judge_task, progress
        self._questions = question_names(lesson.pages)
        self._by_id = {each.id: each for each in students}
        self._by_spelling = defaultdict[str, list[Assigned]](list)
        for each in students:
            self._by_spelling[_loosely(each.id)].append(each)
        self._by_setup = {_setup(each.fingerprint): each for each in students}
        self._wrong: dict[tuple[int, Changes], WrongAnswers] = {}
        self._problems: list[Problem] = []

    def mark(self, submissions: Iterable[Submission], problems: Iterable[Problem]) -> ClassMarks:
        self._problems = list(problems)
        handed_in = defaultdict[str, list[Submission]](list)
        for submission in submissions:
            if student := self._owner(submission):
                handed_in[student.id].append(submission)
        marked = []
        for done, student in enumerate(self._students):
            self._progress(done / len(self._students))
            marked.append(self._mark_student(student, handed_in[student.id]))
        return ClassMarks(self._lesson, marked, self._problems)

    def _report(self, kind: str, subject: str, text: str) -> None:
        self._problems.append(Problem(kind, subject, text))

    def _owner(self, submission: Submission) -> Assigned | None:
        source, claimed = submission.source, submission.student[:80]
        student = self._by_id.get(submission.student)
        # A form or a spreadsheet may have lost an id's leading zeros, or its capitals.
        if not (student or submission.fingerprint):
            alike = self._by_spelling.get(_loosely(claimed), [])
            if student := alike[0] if len(alike) == 1 else None:
                text = tr("'{typed}' was taken for {student}.", typed=claimed, student=student.id)
                self._report("note", source, text)
        made_for = self._by_setup.get(_setup(submission.fingerprint))
        if not student:
            text = tr("'{student}' is not on the roster. It is not marked.", student=claimed)
            self._report("foreign", source, text)
        elif submission.fingerprint and not made_for:
            text = tr(
                "It is by {student}, but for another assignment or version. It is not marked.",
                student=student.id,
            )
            self._report("foreign", source, text)
            return None
        elif made_for and made_for is not student:
            text = tr(
                "{source} is the file of {other} with the id changed. It is marked by the numbers "
                "of {student}.",
                source=source,
                other=made_for.id,
                student=student.id,
            )
            self._report("copied", student.id, text)
        elif made_for and submission.fingerprint != student.fingerprint:
            self._report("note", source, tr("Its questions were worded otherwise. It is marked."))
        return student

    def _mark_student(self, student: Assigned, submissions: list[Submission]) -> Marked:
        filled = [each for each in submissions if any(each.answers.values())]
        if not filled:
            text = tr("Nothing was handed in.")
            if submissions:
                text = tr("{source} holds no answers.", source=submissions[-1].source)
            self._report("missing", student.id, text)
            return Marked(student)
        *others, last = sorted(filled, key=lambda each: each.saved)
        marked, like = self._marked(student, last)
        if others:
            self._report("doubled", student.id, self._doubled(student, last, others))
        if unknown := [name for name in last.answers if name not in self._questions]:
            names = first_few(name[:20] for name in unknown)
            self._report("note", last.source, tr("There is no question {names}.", names=names))
        for name, verdict in marked.verdicts.items():
            if verdict.kind == "unjudged":
                self._report(
                    "note", student.id, f"{name}: {verdict.text} {verdict.details}".strip()
                )
            elif verdict.kind == "unreadable" and not self._page(name).task:
                typed = "".join(filter(str.isprintable, last.answers[name].text[:60]))
                text = tr("'{typed}' could not be read, and has no points.", typed=typed)
                self._report("note", student.id, f"{name}: {text}")
        unexplained = sum(each.kind in _UNEXPLAINED for each in marked.verdicts.values())
        # A few wrong numbers are some other student's answers by chance, in a class of any size.
        for other, count in like.most_common(1):
            if count > max(1, unexplained / 2):
                text = tr(
                    "{count} of the wrong answers are right for the numbers of {other}.",
                    count=count,
                    other=other,
                )
                self._report("copied", student.id, text)
        return marked

    def _page(self, question: str) -> Page:
        return self._lesson.pages[self._questions[question]]

    def _doubled(self, student: Assigned, last: Submission, others: list[Submission]) -> str:
        sources = first_few(each.source for each in others)
        if all(each.answers == last.answers for each in others):
            return tr(
                "{source} is marked. The same is in: {others}.", source=last.source, others=sources
            )
        scores = (
            f"{each.source} ({self._marked(student, each)[0].score:g})" for each in others[::-1]
        )
        return tr(
            "The latest, {source}, is marked. The others, with what they would score: {others}.",
            source=last.source,
            others=first_few(scores, 3),
        )

    def _marked(self, student: Assigned, submission: Submission) -> tuple[Marked, Counter[str]]:
        """Return the marks, and how many wrong answers are those of each other student."""
        marked, like = Marked(student, submission), Counter[str]()
        for name, index in self._questions.items():
            page, variant = self._lesson.pages[index], student.variants[index]
            if not (answer := submission.answers.get(name)):
                verdict = Verdict("blank", tr("There is no answer."))
            elif page.task:
                own = with_targets(changed_page(page, variant.changes), variant.targets)
                verdict = self._judge_task(own, answer, self._progress)
            elif variant.order:
                verdict = _judge_choice(page, variant, answer.text)
            else:
                verdict = self._judge_number(index, variant, answer.text, like)
            marked.verdicts[name] = verdict
            marked.points[name] = page.points if verdict.is_right else 0
        return marked, like

    def _judge_number(
        self, index: int, variant: Variant, typed: str, like: Counter[str]
    ) -> Verdict:
        assert variant.answer is not None
        try:
            readings = [parse_answer(typed)]
        except AmbiguousNumber:
            bare = bare_number(typed)
            readings = [parse_number(bare, ".,"), parse_number(bare.replace(",", ""))]
        except InputError:
            return Verdict("unreadable", tr("The answer is not a number."))
        if any(agrees(each, variant.answer, variant.decimals) for each in readings):
            return _RIGHT
        number = readings[0]
        owners = [
            each.id
            for each in self._students
            if agrees(number, each.variants[index].answer or 0, variant.decimals)
        ]
        verdict = self._wrong_answers(index, variant).diagnose(number)
        # An honest mistake, such as one discount too many, often gives a classmate's numbers.
        if owners and not verdict:
            like.update(owners)
            text = tr("This is the answer for another student's numbers, perhaps by chance.")
            return Verdict("other-student", text, tr("Each student has numbers of their own."))
        return verdict or Verdict("other", tr("None of the usual mistakes gives this number."))

    def _wrong_answers(self, index: int, variant: Variant) -> WrongAnswers:
        if (key := (index, variant.changes)) not in self._wrong:
            question = changed_page(self._lesson.pages[index], variant.changes).question
            assert question
            assert question.answer
            asked = replace(question.answer, decimals=variant.decimals)
            truths = variant.answer or 0.0, self._usual[index].answer or 0.0
            self._wrong[key] = WrongAnswers(asked, *truths, self._progress)
        return self._wrong[key]


def chosen(page: Page, variant: Variant, typed: str) -> int | None:
    """Return which of the lesson's choices is meant by a letter, its words, or its number."""
    texts, said = choice_texts(page, variant), _spelt(typed).rstrip(".。")
    places = range(len(texts))
    words = [{_spelt(plain(each)).rstrip(".。") for each in text.values()} for text in texts]
    # The window shows a choice as "B. Left". If letter and words disagree, neither is taken.
    lettered = _LETTERED.fullmatch(said)
    name, rest = (lettered[1], lettered[2]) if lettered else (said, "")
    by_letter = [
        at for at in places if name == letter(at).lower() and rest in {None, "", *words[at]}
    ]
    by_words = [at for at in places if said in words[at]]
    by_number = [at for at in places if said == str(at + 1)]
    found = by_letter or by_words or by_number
    return variant.order[found[0]] if found else None


def _judge_choice(page: Page, variant: Variant, typed: str) -> Verdict:
    assert page.question
    if (index := chosen(page, variant, typed)) is None:
        return Verdict("unreadable", tr("The answer is none of the choices."))
    if index in variant.right:
        return _RIGHT
    words = plain(read(page.question.choices[index].text))
    return Verdict(f"choice{index + 1}", tr("Chose “{choice}”.", choice=words))


def _spelt(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().replace("−", "-").split())


def _loosely(student: str) -> str:
    return _spelt(student).lstrip("'0")


def _setup(fingerprint: str) -> str:
    return fingerprint.partition("-")[0]
