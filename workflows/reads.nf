// Read preprocessing with BBTools. The twin of reads.smk.
//
//   adapter_trim > contaminant_filter > quality_trim > map
//                                     > merge
//
// Between steps a sample is one file, with the mates of a pair next to each other (interleaved).
// `ordered=t` keeps the reads in order however many threads there are, and `-eoom` makes Java exit
// with 3 when its heap is full. `zl=1 forcebgzip=t` compresses with bgzip, twice as fast as Java.

process adapter_trim {
    tag "${sample.id}"
    label 'bbtools'
    publishDir { "${params.outdir}/reads/${sample.id}/adapter_trim" }, pattern: '*.txt', mode: 'copy', overwrite: true

    input:
    tuple val(sample), path(raw)
    path adapters
    path interleave

    output:
    tuple val(sample), path('trimmed.fastq.gz'), emit: reads
    tuple val(sample), path('adapter_stats.txt'), emit: stats

    script:
    """
    bash ${interleave} ${sample.paired} ${raw} \\
        | bbduk.sh -Xmx${heap(task)} -eoom threads=${task.cpus} \\
        ordered=t interleaved=${sample.paired} zl=1 forcebgzip=t \\
        in=stdin.fastq out=trimmed.fastq.gz stats=adapter_stats.txt ref=${adapters} \\
        ktrim=r k=${params.adapter_k} mink=${params.adapter_mink} hdist=${params.hdist} tpe tbo \\
        minlen=${params.minlen}
    """
}

process contaminant_filter {
    tag "${sample.id}"
    label 'bbtools'
    publishDir { "${params.outdir}/reads/${sample.id}/contaminant_filter" }, pattern: '*.txt', mode: 'copy', overwrite: true

    input:
    tuple val(sample), path(reads)
    path contaminant

    output:
    tuple val(sample), path('filtered.fastq.gz'), emit: reads
    tuple val(sample), path('contaminant_stats.txt'), emit: stats

    script:
    """
    bbduk.sh -Xmx${heap(task)} -eoom threads=${task.cpus} \\
        ordered=t interleaved=${sample.paired} zl=1 forcebgzip=t \\
        in=${reads} out=filtered.fastq.gz stats=contaminant_stats.txt ref=${contaminant} \\
        k=${params.contaminant_k} hdist=${params.hdist}
    """
}

process quality_trim {
    tag "${sample.id}"
    label 'bbtools'
    publishDir { "${params.outdir}/reads/${sample.id}/quality_trim" }, pattern: '*.txt', mode: 'copy', overwrite: true

    input:
    tuple val(sample), path(reads)

    output:
    tuple val(sample), path('clean.fastq.gz'), emit: reads
    tuple val(sample), path('{quality_stats,read_lengths}.txt'), emit: stats

    script:
    """
    bbduk.sh -Xmx${heap(task)} -eoom threads=${task.cpus} \\
        ordered=t interleaved=${sample.paired} zl=1 forcebgzip=t \\
        in=${reads} out=clean.fastq.gz stats=quality_stats.txt lhist=read_lengths.txt histbefore=f \\
        qtrim=r trimq=${params.trimq} minlen=${params.minlen}
    """
}

// No pipe into samtools: its exit code would hide that of a BBMap that ran out of memory.
process map {
    tag "${sample.id}"
    label 'bbtools'
    publishDir { "${params.outdir}/reads/${sample.id}/map" }, mode: 'copy', overwrite: true

    input:
    tuple val(sample), path(reads)
    path reference
    val k

    output:
    tuple val(sample), path('mapped.bam'), path('mapped.bam.bai'), emit: alignments
    tuple val(sample), path('{coverage,map_inserts,map_stats}.txt'), emit: stats

    script:
    """
    bbmap.sh -Xmx${heap(task)} -eoom threads=${task.cpus} \\
        ordered=t interleaved=${sample.paired} deterministic=t \\
        in=${reads} ref=${reference} k=${k} nodisk trimreaddescriptions=t out=unsorted.sam \\
        covstats=coverage.txt ihist=map_inserts.txt statsfile=map_stats.txt
    samtools sort -m ${heap(task)} -o mapped.bam unsorted.sam
    samtools index mapped.bam
    rm unsorted.sam
    """
}

// Trimming removes the adapters, so they are looked for in the raw reads. Quality trimming
// shortens the overlap between mates, so the reads are merged from before it.
process merge {
    tag "${sample.id}"
    label 'bbtools'
    publishDir { "${params.outdir}/reads/${sample.id}/merge" }, mode: 'copy', overwrite: true

    input:
    tuple val(sample), path(raw), path(reads)
    path interleave

    output:
    tuple val(sample), path('merged.fastq.gz'), path('unmerged.fastq.gz'), path('adapters.fa'), emit: reads
    tuple val(sample), path('merge_inserts.txt'), emit: stats

    script:
    """
    bbmerge.sh -Xmx${heap(task)} -eoom threads=${task.cpus} \\
        interleaved=t in=stdin.fastq outa=adapters.fa reads=${params.adapter_pairs} \\
        < <(bash ${interleave} true ${raw})
    bbmerge.sh -Xmx${heap(task)} -eoom threads=${task.cpus} \\
        ordered=t interleaved=t zl=1 forcebgzip=t \\
        in=${reads} out=merged.fastq.gz outu=unmerged.fastq.gz ihist=merge_inserts.txt
    """
}

// Java needs room beside its heap.
def heap(task) {
    "${(task.memory * 0.75).toMega()}m"
}

workflow reads {
    take:
    plan

    main:
    // [[id: 'demo', paired: true], [.../lane1_R1.fastq.gz, .../lane1_R2.fastq.gz]]
    raw = channel
        .fromList(plan.reads.samples.values())
        .map { row -> [row.subMap('id', 'paired'), row.files.collect { path -> file(path) }] }

    interleave = file(plan.reads.interleave)

    // A plain file, unlike a queue channel, is not used up: every sample gets it.
    adapter_trim(raw, file(plan.reads.adapters), interleave)
    contaminant_filter(adapter_trim.out.reads, file(plan.reads.contaminant))
    quality_trim(contaminant_filter.out.reads)
    map(quality_trim.out.reads, file(plan.reads.reference), plan.reads.map_k)

    pairs = raw.join(contaminant_filter.out.reads).filter { sample, _raw, _reads -> sample.paired }
    merge(pairs, interleave)

    emit:
    samples = raw.map { sample, files -> [sample.id, files] }
    stats = adapter_trim.out.stats.mix(contaminant_filter.out.stats, quality_trim.out.stats, map.out.stats, merge.out.stats)
}
