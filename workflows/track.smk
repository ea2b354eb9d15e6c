# Drop-in tracking for any Snakemake workflow. Its twin is track.nf; the guide is docs/tracker.md.
#
#   include: "track.smk"
#   rule all:
#       input: targets, track(samples, targets, "results/dropout", "scratch/dropout")
#
# samples: a dict of id and input files, such as {"gut": ["gut_1.fq.gz", "gut_2.fq.gz"]}
# targets: the outputs of all last steps. The tracker follows the rules back from them.

from twinflow.dropout.live.snakemake import Trackers

TRACKERS = Trackers(workflow)


def track(samples, targets, outdir, scratch):
    """Add the tracker's two rules, and return the files to ask for."""
    # Writes one plan per sample. After a failure, it also writes the tables that the rules cannot.
    tracker = TRACKERS.add(samples, targets, outdir, scratch)
    first_rule = workflow.default_target

    # The files are inputs so that Snakemake counts them again when they change, and keeps
    # temp() files until they are counted.
    rule:
        name:
            f"dropout_track{tracker.suffix}"
        input:
            tracker.inputs,
        output:
            f"{tracker.outdir}/samples/{{stem}}.json",
        log:
            f"{tracker.scratch}/{{stem}}.log",
        wildcard_constraints:
            stem="[^/]+",
        shell:
            "dropout track {input[0]:q} {output:q} 2> {log:q}"

    rule:
        name:
            f"dropout_aggregate{tracker.suffix}"
        input:
            tracker.records,
        output:
            tracker.tables,
        log:
            f"{tracker.scratch}/aggregate.txt",
        params:
            outdir=tracker.outdir,
        shell:
            "dropout aggregate {input:q} --outdir {params.outdir:q} > {log:q} 2>&1"

    workflow.default_target = first_rule
    return tracker.tables + tracker.records
