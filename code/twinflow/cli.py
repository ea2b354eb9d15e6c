"""The `twinflow` command. Each subcommand imports what it needs when it runs."""

import argparse
import os
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path

from twinflow import __version__
from twinflow.course import cli as course
from twinflow.errors import UserError
from twinflow.parity import cli as compare
from twinflow.setup.project import current_project, init_project
lazy from twinflow.demo import run_demo
lazy from twinflow.setup.cluster import run_on_practice_cluster
lazy from twinflow.setup.data import make_data
lazy from twinflow.setup.doctor import print_diagnosis
lazy from twinflow.setup.install import install_tools

USERS_PATH = os.environ.get("PATH", os.defpath)


def setup(args: argparse.Namespace) -> int:
    install_tools(current_project(), getattr(args, "also", []))
    make_data(current_project(), retry_download=False)
    return 0


def demo(args: argparse.Namespace) -> int:
    setup(args)
    return run_demo(args.cores)


def data(_args: argparse.Namespace) -> int:
    make_data(current_project(), retry_download=True)
    print("The example inputs are in data/.")
    return 0


def doctor(_args: argparse.Namespace) -> int:
    return print_diagnosis(Path.cwd(), USERS_PATH)


def cluster(args: argparse.Namespace) -> int:
    return run_on_practice_cluster(args.command)


def init(args: argparse.Namespace) -> int:
    init_project(args.folder)
    return 0


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="twinflow",
        description="Two analyses, each in Nextflow and in Snakemake, with the same results.",
        epilog="example: twinflow init my_project && cd my_project && twinflow demo",
    )
    parser.add_argument("--version", action="version", version=f"twinflow {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(
        name: str, run: Callable[[argparse.Namespace], int], about: str, example: str
    ) -> argparse.ArgumentParser:
        command = commands.add_parser(
            name,
            help=about,
            description=about,
            epilog=f"example:\n  {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.set_defaults(run=run)
        return command

    add(
        "demo", demo, "run both pipelines in both engines, and compare", "twinflow demo --cores 2"
    ).add_argument("--cores", type=int, default=os.cpu_count(), help="default: all")
    add(
        "setup", setup, "install the missing tools, and make the example inputs", "twinflow setup"
    ).add_argument("--also", nargs="+", default=[], metavar="COMMAND", help="more to get from apt")
    add("data", data, "make the example inputs", "TWINFLOW_BOOKS_MIRROR=/media/books twinflow data")
    add("doctor", doctor, "check the installation; exit 1 if it needs fixing", "twinflow doctor")
    add("init", init, "copy the workflows into a folder", "twinflow init my_project").add_argument(
        "folder", type=Path, metavar="DIR"
    )
    add(
        "cluster",
        cluster,
        "start a one-node practice Slurm, and stop it when COMMAND or your shell ends",
        "twinflow cluster nextflow run main.nf -profile test,slurm,practice",
    ).add_argument("command", nargs=argparse.REMAINDER, metavar="COMMAND")
    compare.add_arguments(
        add("compare", compare.run, "compare two result folders", "twinflow compare old new")
    )
    course.add_commands(add)
    return parser


def main() -> None:
    args = build_parser().parse_args()
    # What we install lies beside this command, whether or not its environment is active.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), USERS_PATH])
    try:
        sys.exit(args.run(args))
    except (UserError, OSError) as error:
        print(f"twinflow: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
