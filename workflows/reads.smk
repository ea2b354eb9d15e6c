# Read preprocessing with BBTools. The twin of reads.nf.
#
#   adapter_trim > contaminant_filter > quality_trim > map
#                                     > merge
#
# Between steps a sample is one file, with the mates of a pair next to each other (interleaved).
# `ordered=t` keeps the reads in order however many threads there are, and `-eoom` makes Java exit
# with 3 when its heap is full. `zl=1 forcebgzip=t` compresses with bgzip, twice as fast as Java.

# {"demo": {"paired": True, "files": [".../lane1_R1.fastq.gz", ".../lane1_R2.fastq.gz"]}}
SAMPLES = plan["reads"]["samples"]
BBTOOLS_IMAGE = f"docker://{config['bbtools_image']}"


wildcard_constraints:
    sample="[^/]+",


def raw_reads(wildcards):
    return SAMPLES[wildcards.sample]["files"]


def is_paired(wildcards):
    return str(SAMPLES[wildcards.sample]["paired"]).lower()


# Java gets 3/4 of this as heap. The shell works that out, since `params` are not redone on a retry.
def memory(wildcards, attempt):
    return config["memory_gb"] * 1024 * 2 ** (attempt - 1)


rule adapter_trim:
    input:
        raw=raw_reads,
        adapters=plan["reads"]["adapters"],
        interleave=plan["reads"]["interleave"],
    output:
        reads=f"{WORK}/reads/{{sample}}/adapter_trim/trimmed.fastq.gz",
        stats=f"{OUT}/reads/{{sample}}/adapter_trim/adapter_stats.txt",
    log:
        f"{LOGS}/adapter_trim/{{sample}}.log",
    benchmark:
        f"{BENCHMARKS}/adapter_trim/{{sample}}.tsv"
    conda:
        "bbtools.yml"
    container:
        BBTOOLS_IMAGE
    threads: config["threads"]
    resources:
        mem_mb=memory,
    params:
        paired=is_paired,
        k=config["adapter_k"],
        mink=config["adapter_mink"],
        hdist=config["hdist"],
        minlen=config["minlen"],
    shell:
        """
        exec &>{log}
        bash {input.interleave} {params.paired} {input.raw} \
            | bbduk.sh -Xmx$(({resources.mem_mb} * 3 / 4))m -eoom threads={threads} \
                ordered=t interleaved={params.paired} zl=1 forcebgzip=t \
                in=stdin.fastq out={output.reads} stats={output.stats} ref={input.adapters} \
                ktrim=r k={params.k} mink={params.mink} hdist={params.hdist} tpe tbo \
                minlen={params.minlen}
        """


rule contaminant_filter:
    input:
        reads=rules.adapter_trim.output.reads,
        contaminant=plan["reads"]["contaminant"],
    output:
        reads=f"{WORK}/reads/{{sample}}/contaminant_filter/filtered.fastq.gz",
        stats=f"{OUT}/reads/{{sample}}/contaminant_filter/contaminant_stats.txt",
    log:
        f"{LOGS}/contaminant_filter/{{sample}}.log",
    benchmark:
        f"{BENCHMARKS}/contaminant_filter/{{sample}}.tsv"
    conda:
        "bbtools.yml"
    container:
        BBTOOLS_IMAGE
    threads: config["threads"]
    resources:
        mem_mb=memory,
    params:
        paired=is_paired,
        k=config["contaminant_k"],
        hdist=config["hdist"],
    shell:
        """
        bbduk.sh -Xmx$(({resources.mem_mb} * 3 / 4))m -eoom threads={threads} \
            ordered=t interleaved={params.paired} zl=1 forcebgzip=t \
            in={input.reads} out={output.reads} stats={output.stats} ref={input.contaminant} \
            k={params.k} hdist={params.hdist} &>{log}
        """


rule quality_trim:
    input:
        reads=rules.contaminant_filter.output.reads,
    output:
        reads=f"{WORK}/reads/{{sample}}/quality_trim/clean.fastq.gz",
        stats=f"{OUT}/reads/{{sample}}/quality_trim/quality_stats.txt",
        lengths=f"{OUT}/reads/{{sample}}/quality_trim/read_lengths.txt",
    log:
        f"{LOGS}/quality_trim/{{sample}}.log",
    benchmark:
        f"{BENCHMARKS}/quality_trim/{{sample}}.tsv"
    conda:
        "bbtools.yml"
    container:
        BBTOOLS_IMAGE
    threads: config["threads"]
    resources:
        mem_mb=memory,
    params:
        paired=is_paired,
        trimq=config["trimq"],
        minlen=config["minlen"],
    shell:
        """
        bbduk.sh -Xmx$(({resources.mem_mb} * 3 / 4))m -eoom threads={threads} \
            ordered=t interleaved={params.paired} zl=1 forcebgzip=t \
            in={input.reads} out={output.reads} stats={output.stats} lhist={output.lengths} histbefore=f \
            qtrim=r trimq={params.trimq} minlen={params.minlen} &>{log}
        """


# No pipe into samtools: its exit code would hide that of a BBMap that ran out of memory.
rule map:
    input:
        reads=rules.quality_trim.output.reads,
        reference=plan["reads"]["reference"],
    output:
        bam=f"{OUT}/reads/{{sample}}/map/mapped.bam",
        index=f"{OUT}/reads/{{sample}}/map/mapped.bam.bai",
        coverage=f"{OUT}/reads/{{sample}}/map/coverage.txt",
        inserts=f"{OUT}/reads/{{sample}}/map/map_inserts.txt",
        stats=f"{OUT}/reads/{{sample}}/map/map_stats.txt",
    log:
        f"{LOGS}/map/{{sample}}.log",
    benchmark:
        f"{BENCHMARKS}/map/{{sample}}.tsv"
    conda:
        "bbtools.yml"
    container:
        BBTOOLS_IMAGE
    threads: config["threads"]
    resources:
        mem_mb=memory,
    params:
        paired=is_paired,
        k=plan["reads"]["map_k"],
        unsorted=f"{WORK}/reads/{{sample}}/unsorted.sam",
    shell:
        """
        exec &>{log}
        bbmap.sh -Xmx$(({resources.mem_mb} * 3 / 4))m -eoom threads={threads} \
            ordered=t interleaved={params.paired} deterministic=t \
            in={input.reads} ref={input.reference} k={params.k} nodisk trimreaddescriptions=t out={params.unsorted} \
            covstats={output.coverage} ihist={output.inserts} statsfile={output.stats}
        samtools sort -m $(({resources.mem_mb} * 3 / 4))m -T {params.unsorted} -o {output.bam} {params.unsorted}
        samtools index {output.bam}
        rm {params.unsorted}
        """


# Trimming removes the adapters, so they are looked for in the raw reads. Quality trimming
# shortens the overlap between mates, so the reads are merged from before it.
rule merge:
    input:
        raw=raw_reads,
        reads=rules.contaminant_filter.output.reads,
        interleave=plan["reads"]["interleave"],
    output:
        merged=f"{OUT}/reads/{{sample}}/merge/merged.fastq.gz",
        unmerged=f"{OUT}/reads/{{sample}}/merge/unmerged.fastq.gz",
        adapters=f"{OUT}/reads/{{sample}}/merge/adapters.fa",
        inserts=f"{OUT}/reads/{{sample}}/merge/merge_inserts.txt",
    log:
        f"{LOGS}/merge/{{sample}}.log",
    benchmark:
        f"{BENCHMARKS}/merge/{{sample}}.tsv"
    conda:
        "bbtools.yml"
    container:
        BBTOOLS_IMAGE
    threads: config["threads"]
    resources:
        mem_mb=memory,
    params:
        pairs=config["adapter_pairs"],
    shell:
        """
        exec &>{log}
        bbmerge.sh -Xmx$(({resources.mem_mb} * 3 / 4))m -eoom threads={threads} \
            interleaved=t in=stdin.fastq outa={output.adapters} reads={params.pairs} \
            < <(bash {input.interleave} true {input.raw})
        bbmerge.sh -Xmx$(({resources.mem_mb} * 3 / 4))m -eoom threads={threads} \
            ordered=t interleaved=t zl=1 forcebgzip=t \
            in={input.reads} out={output.merged} outu={output.unmerged} ihist={output.inserts}
        """


PAIRED = [name for name, sample in SAMPLES.items() if sample["paired"]]
READS_RESULTS = [
    *expand(rules.adapter_trim.output.stats, sample=list(SAMPLES)),
    *expand(rules.contaminant_filter.output.stats, sample=list(SAMPLES)),
    *expand(rules.quality_trim.output[1:], sample=list(SAMPLES)),
    *expand(rules.map.output, sample=list(SAMPLES)),
    *expand(rules.merge.output, sample=PAIRED),
]
