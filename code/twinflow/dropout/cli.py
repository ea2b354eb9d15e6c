"""The `dropout` command. It starts once per sample, so each subcommand imports only its own."""

import os
import sys
lazy import json

from twinflow.dropout.errors import DropoutError
from twinflow.dropout.text import printable
lazy from twinflow.dropout import arguments, commands
lazy from twinflow.dropout.records.count import make_record
lazy from twinflow.dropout.records.store import write_record


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's would only spin
    try:
        # The pipelines' own call. Building the parser would cost more than counting a small file.
        if len(argv) == 3 and argv[0] == "track" and not any(a.startswith("-") for a in argv):
            return track(argv[1], argv[2])
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
        args = arguments.make_parser().parse_args(argv)
        if args.command == "track":
            return track(args.plan, args.record)
        status: int = getattr(commands, args.command)(args)
        return status
    except BrokenPipeError:  # as in `dropout count ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except DropoutError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except KeyboardInterrupt:
        return 130
    print(printable(f"dropout: {message}"), file=sys.stderr)
    return 2


def track(plan_path: str, record_path: str) -> int:
    try:
        with open(plan_path, "rb") as stream:
            plan = json.load(stream)
        plan["steps"], plan["tracker"]
    except ValueError, KeyError, TypeError:
        raise DropoutError(f"{plan_path} is not a plan from track.nf or track.smk") from None
    write_record(record_path, make_record(plan))
    return 0
