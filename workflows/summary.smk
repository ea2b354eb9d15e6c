# One page on the whole reads run, and the versions of its tools. The twin of summary.nf.

STATS = [file for file in READS_RESULTS if file.endswith(".txt")]


rule multiqc:
    input:
        stats=STATS,
        tracker_table=f"{OUT}/reads/dropout/dropout_mqc.tsv",
    output:
        f"{OUT}/reads/multiqc_report.html",
    log:
        f"{LOGS}/multiqc.log",
    benchmark:
        f"{BENCHMARKS}/multiqc.tsv"
    params:
        samples=[Path(file).parent.parent.name for file in STATS],
        code=plan["code"]["multiqc"],
    shell:
        "twinflow-step multiqc {output} {input.tracker_table}"
        " --samples {params.samples} --files {input.stats} &> {log}"


# A job of its own, so that it sees the same conda environment or container as the steps.
rule bbtools_versions:
    output:
        f"{OUT}/pipeline_info/bbtools_versions.txt",
    log:
        f"{LOGS}/bbtools_versions.log",
    benchmark:
        f"{BENCHMARKS}/bbtools_versions.tsv"
    conda:
        "bbtools.yml"
    container:
        BBTOOLS_IMAGE
    shell:
        """
        (bbduk.sh -Xmx100m --version && samtools version && java -version) &>{log}
        grep -E '^(BB.* version|samtools|.* version ")' {log} >{output}
        """


SUMMARY_RESULTS = rules.bbtools_versions.output + (
    rules.multiqc.output if config["multiqc"] else []
)
