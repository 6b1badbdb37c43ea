"""`gridstudio.worksheet`."""

from typing import Any

from gridstudio.api.arguments import AlgorithmLike, WorldLike
from gridstudio.api.assign import Roster, refuse_encoding, to_roster
from gridstudio.api.train import train
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import expanded
from gridstudio.core.signatures import checked
from gridstudio.core.text import language as current_language
from gridstudio.core.text import tr
from gridstudio.drawing.language import in_language
from gridstudio.files.overwriting import Outputs, input_files
from gridstudio.files.safe import PathLike
from gridstudio.studies.teaching.worksheet import QUESTIONS, class_worksheets, make_worksheet


@checked
def worksheet(
    world: WorldLike,
    algorithm: AlgorithmLike,
    out: PathLike,
    questions: int = 8,
    seed: int = 0,
    *,
    students: Roster | None = None,
    language: str | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
    progress: Progress = no_progress,
    **parameters: Any,
) -> list[str]:
    """Write updates to work out by hand as a PDF, with their key. Return any warnings.

    Parameters:
        world, algorithm, seed, progress, parameters: as for `train`.
        out: the PDF file to write.
        questions: how many updates a sheet asks for, up to 100.
        students: a roster, or a list of ids. Each then gets a sheet of their own, and the keys go
            to a second file, whose name ends in -key.pdf.
        language: "en" or "zh".
        encoding: of the roster, if that is not UTF-8, such as "gbk".
        overwrite: also replace a file that may be a map.

    Example:
        gridstudio.worksheet("cliff-walking", "sarsa", "quiz.pdf", 3, students=["007", "008"])
    """
    from gridstudio.drawing.export.worksheet import key_path, save_worksheets

    count, notes = QUESTIONS.parse_int(questions), list[str]()
    path = expanded(out)
    if path.suffix.lower() != ".pdf":
        raise InputError(tr("A worksheet's name must end in .pdf: {path}", path=out))
    if students is None:
        refuse_encoding(encoding)
    roster = [] if students is None else to_roster(students, encoding, notes)
    outputs = Outputs(input_files(world, students), overwrite)
    for each in (path, key_path(path)) if roster else (path,):
        outputs.check_file(each, "picture")
    with in_language(language):
        run = train(world, algorithm, None, 0, seed, progress=progress, **parameters).run
        if roster:
            sheets = class_worksheets(run, roster, count, progress)
        else:
            sheets = [make_worksheet(run, count, progress)]
        save_worksheets(sheets, path, current_language())
    return [*notes, *run.notes]
