"""Time twinflow beside the alternatives, check that the answers agree, and print the ratios.

example: python bench/run.py --peer ../workflow_tutorial books13 count
"""

import argparse
import tempfile
from pathlib import Path

import comparing
import object_storage
import tracker

import books
import engines
import reads

BENCHMARKS = {
    "books13": lambda work, args: books.compare_with_tutorial(work, args.peer, 13, args.repeats),
    "books39": lambda work, args: books.compare_with_tutorial(work, args.peer, 39, 1),
    "books130": lambda work, args: books.compare_with_tutorial(work, args.peer, 130, 1),
    "alone130": lambda work, _: books.alone(work, 130),
    "alone1300": lambda work, _: books.alone(work, 1300),
    "samples": lambda work, _: books.many_samples(work),
    "cohort": lambda work, args: reads.compare_with_plain(work, False, args.repeats),
    "large_reads": lambda work, _: reads.compare_with_plain(work, True, 1),
    "index": lambda work, args: reads.shared_index(work, args.repeats),
    "count": lambda work, args: tracker.count(work, args.repeats),
    "report": lambda work, args: tracker.report(work, args.repeats),
    "s3": lambda work, args: object_storage.beside_disk(work, args.repeats),
    "compare": lambda work, args: comparing.beside_shell(work, args.repeats),
    "start_up": lambda work, args: tracker.start_up(work, args.repeats),
    "engines": lambda work, args: engines.engine_against_engine(work, args.repeats),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"default: all of {', '.join(BENCHMARKS)}")
    parser.add_argument("--peer", type=Path, help="a checkout of marcsingleton/workflow_tutorial")
    parser.add_argument("--work", type=Path, help="keep the generated inputs here for next time")
    parser.add_argument("--repeats", type=int, default=3, help="for the quick ones")
    args = parser.parse_args()
    if unknown := set(args.names) - set(BENCHMARKS):
        parser.error(f"no such benchmark: {', '.join(unknown)}")

    print("| Work | Seconds | MB | Beside | Seconds | MB | Ratio |\n|---|--:|--:|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as temporary:
        work = (args.work or Path(temporary)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        for name in args.names or BENCHMARKS:
            if name.startswith("books") and not args.peer:
                print(f"| {name}: not run, since it needs --peer | | | | | | |")
            else:
                BENCHMARKS[name](work, args)


if __name__ == "__main__":
    main()
