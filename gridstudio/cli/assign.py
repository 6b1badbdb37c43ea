"""`gridstudio assign`: a variant of a lesson for each student, and the key."""

from argparse import ArgumentParser, Namespace

from gridstudio.cli.output import (
    add_output_options,
    add_overwrite_option,
    print_json,
    print_warnings,
    progress_bar,
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "lesson", metavar="LESSON", help="a lesson file, or the name or number of one that ships"
    )
    parser.add_argument(
        "--students",
        metavar="ROSTER",
        required=True,
        help="a CSV or xlsx file with the column student, and perhaps name",
    )
    parser.add_argument(
        "--out", metavar="DIR", required=True, help="write students/ID.toml and key.csv here"
    )
    add_overwrite_option(parser)
    parser.add_argument("--seed", metavar="N", default=0, help="another gives other variants")
    parser.add_argument(
        "--encoding", metavar="NAME", help="of the roster, if not UTF-8: gbk, cp1252"
    )
    add_output_options(parser, out=False)


def run(args: Namespace) -> int:
    from gridstudio.api.assign import assign

    options = {"seed": args.seed, "encoding": args.encoding, "overwrite": args.overwrite}
    with progress_bar("Making variants") as progress:
        made = assign(args.lesson, args.students, args.out, progress=progress, **options)
    if args.json:
        files = {student: str(path) for student, path in made.files.items()}
        print_json(
            {"title": made.title, "files": files, "varies": made.varies, "warnings": made.warnings}
        )
        return 0
    print(f"{made.title}\n" + "\n".join(made.questions))
    print(
        f"\nWrote {len(made.files):,} students' files to {made.folder / 'students'}. "
        "Hand out only those."
    )
    print(f"The key is {made.folder / 'key.csv'}. Keep the folder: 'gridstudio grade' needs it.")
    print("This is homework and not a secure exam: Grid Studio can work the answers out.")
    print_warnings(made.warnings)
    return 0
