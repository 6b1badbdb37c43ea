"""`gridstudio grade`: marks, feedback and a report on the class."""

from argparse import ArgumentParser, Namespace

from gridstudio.cli.output import add_output_options, add_overwrite_option, print_json, progress_bar


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="DIR", help="the folder that assign wrote")
    parser.add_argument(
        "submissions",
        metavar="SUBMISSION",
        nargs="+",
        help="a student's file, a folder or zip of them, or a CSV of student,question,answer",
    )
    parser.add_argument(
        "--out",
        metavar="MARKS.csv",
        help="write the marks here, and beside them a workbook, the feedback and the report",
    )
    add_overwrite_option(parser)
    parser.add_argument(
        "--language", choices=("en", "zh"), default="en", help="of the feedback; default: en"
    )
    parser.add_argument("--encoding", metavar="NAME", help="of a CSV, if not UTF-8: gbk, cp1252")
    add_output_options(parser, out=False)


def run(args: Namespace) -> int:
    from gridstudio.api.grade import grade

    options = {"encoding": args.encoding, "overwrite": args.overwrite, "language": args.language}
    with progress_bar("Marking") as progress:
        marks = grade(args.assignment, args.submissions, args.out, progress=progress, **options)
    if args.json:
        problems = [each._asdict() for each in marks.problems]
        found = {"scores": marks.scores, "out_of": marks.out_of, "mistakes": marks.mistakes}
        print_json(found | {"problems": problems})
        return 0
    print(marks.report)
    if args.out:
        print("Wrote", ", ".join(map(str, marks.written)))
    else:
        print("Nothing was written. For the marks and the feedback, give --out marks.csv.")
    return 0
