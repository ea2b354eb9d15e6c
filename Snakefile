# The twin of main.nf. `snakemake --config help=true` lists the parameters.

from twinflow.plan.snakemake import plan_or_exit, start_run

# Python checks the parameters and inputs once, for both engines, before any work starts.
plan = plan_or_exit(workflow, {"outdir": "results_smk", **config})
config.update(plan["params"])

OUT = config["outdir"]
WORK = plan["scratch"]  # the twin of Nextflow's work/
LOGS = f"{OUT}/pipeline_info/logs"
BENCHMARKS = f"{OUT}/pipeline_info/benchmarks"
targets = []


include: "workflows/track.smk"


if "books" in plan["pipelines"]:

    include: "workflows/books.smk"

    inputs = {book: [file] for book, file in BOOKS.items()}
    targets += BOOKS_RESULTS
    targets += track(inputs, BOOKS_RESULTS, f"{OUT}/books/dropout", f"{WORK}/dropout/books")


if "reads" in plan["pipelines"]:

    include: "workflows/reads.smk"
    include: "workflows/summary.smk"

    inputs = {name: sample["files"] for name, sample in SAMPLES.items()}
    targets += READS_RESULTS + SUMMARY_RESULTS
    targets += track(inputs, READS_RESULTS, f"{OUT}/reads/dropout", f"{WORK}/dropout/reads")


rule all:
    default_target: True
    input:
        targets,


onstart:
    start_run(workflow, plan)
