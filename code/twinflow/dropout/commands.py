"""The subcommands of `dropout`."""

import argparse


def run(argv: list[str]) -> int:
    parser = argparse.ArgumentParser()
    sub = parser.add_subparsers(dest="command", required=True)
    sub.add_parser("plan").add_argument("listing")
    aggregate = sub.add_parser("aggregate")
    aggregate.add_argument("records", nargs="+")
    aggregate.add_argument("--outdir", default="dropout")
    args = parser.parse_args(argv)
    if args.command == "plan":
        from twinflow.dropout.engines.nextflow_live import write_plans

        write_plans(args.listing)
        return 0
    from twinflow.dropout.publish import publish
    from twinflow.dropout.records import read_record
    from twinflow.dropout.report.terminal import summary
    from twinflow.dropout.tables import Results

    results = Results([read_record(path) for path in args.records])
    publish(results, args.outdir)
    print(summary(results), end="")
    return 0
