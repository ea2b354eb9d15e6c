params.samplesheet = 'samples.csv'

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
    samples = channel
        .fromPath(params.samplesheet, checkIfExists: true)
        .splitCsv(header: true)
        .map { row -> [row.sample, file(row.fastq)] }
    quality_trim(samples)
}
