# The twin of main.nf. `snakemake --config help=true` lists the parameters.

from twinflow.plan.snakemake import clear_stale_results, plan_or_exit

# Python checks the parameters and inputs once, for both engines, before any work starts.
plan = plan_or_exit(workflow, {"outdir": "results_smk", **config})
config.update(plan["params"])
workflow.register_resource("mem_mb", plan["max_memory_mb"])

OUT = config["outdir"]
WORK = plan["scratch"]  # the twin of Nextflow's work/
LOGS = f"{OUT}/pipeline_info/logs"
BENCHMARKS = f"{OUT}/pipeline_info/benchmarks"
targets = []

if "books" in plan["pipelines"]:

    include: "workflows/books.smk"

    targets += BOOKS_RESULTS

if "reads" in plan["pipelines"]:

    include: "workflows/reads.smk"

    targets += READS_RESULTS


rule all:
    default_target: True
    input:
        targets,


onstart:
    clear_stale_results(workflow, plan)
