"""`twinflow exercise` and `twinflow check`."""

import argparse
from collections.abc import Callable
from pathlib import Path

from twinflow.errors import UserError
lazy from twinflow.course.check import check_attempt
lazy from twinflow.course.exercise import lay_out
lazy from twinflow.course.lessons import lesson_names, load_lesson

LESSON_HELP = "a name from `twinflow exercise --list`, or its number"


def add_commands(add: Callable[..., argparse.ArgumentParser]) -> None:
    command = add(
        "exercise", exercise, "lay out a lesson of the course", "twinflow exercise 1 ~/course/1"
    )
    command.add_argument("lesson", nargs="?", metavar="LESSON", help=LESSON_HELP)
    command.add_argument("folder", nargs="?", type=Path, metavar="DIR")
    command.add_argument("--solution", action="store_true", help="with the exercise solved")
    command.add_argument("--list", action="store_true", help="name the lessons, one a line")

    command = add(
        "check",
        check,
        "run your answer to a lesson; exit 0 right, 1 wrong",
        "twinflow check 1 ~/course/1 --engine snakemake",
    )
    command.add_argument("lesson", metavar="LESSON", help=LESSON_HELP)
    command.add_argument(
        "folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: this one"
    )
    command.add_argument("--engine", choices=["nextflow", "snakemake"], help="default: both")


def exercise(args: argparse.Namespace) -> int:
    if args.list:
        print("\n".join(lesson_names()))
        return 0
    if not args.folder:
        raise UserError("name a lesson and a folder, as in: twinflow exercise 1 ~/course/1")
    lesson = load_lesson(args.lesson)
    names = lay_out(lesson, args.folder, args.solution)
    print(f"Lesson {lesson.name} is in {args.folder}:\n  {'  '.join(names)}")
    return 0


def check(args: argparse.Namespace) -> int:
    verdicts = check_attempt(load_lesson(args.lesson), args.folder, args.engine)
    print("\n\n".join(map(str, verdicts)))
    return 1 if any(verdict.faults for verdict in verdicts) else 0
