include { read_samples } from './samples.nf'

process contaminant_filter {
    tag "${sample}"
    publishDir 'results_nf/filtered', mode: 'copy',
        saveAs: { "${sample}.fastq" }

    input:
    tuple val(sample), path(reads)
    path contaminant

    output:
    tuple val(sample), path('filtered.fastq')

    script:
    """
    bbduk.sh -Xmx200m threads=1 interleaved=t \\
        in=${reads} out=filtered.fastq \\
        ref=${contaminant} k=31 hdist=1
    """
}

process quality_trim {
    tag "${sample}"
    publishDir 'results_nf/clean', mode: 'copy',
        saveAs: { "${sample}.fastq" }

    input:
    tuple val(sample), path(reads)

    output:
    tuple val(sample), path('clean.fastq')

    script:
    """
    bbduk.sh -Xmx200m threads=1 interleaved=t \\
        in=${reads} out=clean.fastq \\
        qtrim=r trimq=20 minlen=50
    """
}

workflow {
    samples = read_samples('samples.csv')
    contaminant = file('contaminant.fa')
    contaminant_filter(samples, contaminant)
    quality_trim(contaminant_filter.out)
}
