// The five steps as one would first write them: two threads each, and no tracker.

process adapter_trim {
    input:
    val sample

    output:
    tuple val(sample), path('trimmed.fastq.gz')

    script:
    """
    bbduk.sh -Xmx1536m threads=2 in=${params.data}/${sample}_#.fastq.gz out=trimmed.fastq.gz \\
        ref=${params.data}/adapters.fa ktrim=r k=23 mink=11 hdist=1 tpe tbo minlen=50
    """
}

process contaminant_filter {
    input:
    tuple val(sample), path(reads)

    output:
    tuple val(sample), path('filtered.fastq.gz')

    script:
    """
    bbduk.sh -Xmx1536m threads=2 interleaved=t in=${reads} out=filtered.fastq.gz \\
        ref=${params.data}/phix174_ill.ref.fa.gz k=31 hdist=1
    """
}

process quality_trim {
    input:
    tuple val(sample), path(reads)

    output:
    tuple val(sample), path('clean.fastq.gz')

    script:
    """
    bbduk.sh -Xmx1536m threads=2 interleaved=t in=${reads} out=clean.fastq.gz qtrim=r trimq=20 minlen=50
    """
}

process map {
    publishDir { "results/${sample}" }, mode: 'copy'

    input:
    tuple val(sample), path(reads)

    output:
    path '*.{bam,bai,txt}'

    script:
    """
    bbmap.sh -Xmx1536m threads=2 interleaved=t in=${reads} ref=${params.reference} nodisk out=stdout.sam \\
        covstats=coverage.txt ihist=inserts.txt | samtools sort -o mapped.bam
    samtools index mapped.bam
    """
}

process merge {
    publishDir { "results/${sample}" }, mode: 'copy'

    input:
    tuple val(sample), path(reads)

    output:
    path '{merged.fastq.gz,unmerged.fastq.gz,adapters.fa}'

    script:
    """
    bbmerge.sh -Xmx1536m threads=2 in=${params.data}/${sample}_#.fastq.gz outa=adapters.fa reads=1m
    bbmerge.sh -Xmx1536m threads=2 interleaved=t in=${reads} out=merged.fastq.gz outu=unmerged.fastq.gz
    """
}

workflow {
    filtered = contaminant_filter(adapter_trim(channel.fromList(params.samples.tokenize(','))))
    map(quality_trim(filtered))
    merge(filtered)
}
