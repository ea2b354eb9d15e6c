include { read_samples } from './samples.nf'

process quality_trim {
    tag "${sample}"
    cpus 1
    memory 1.GB
    time 10.min
    publishDir { "results_nf/${sample}" }, mode: 'copy'

    input:
    tuple val(sample), path(reads)

    output:
    tuple path('clean.fastq'), path('bbduk.log')

    script:
    """
    bbduk.sh -Xmx${(task.memory * 0.75).toMega()}m \\
        threads=${task.cpus} interleaved=t \\
        in=${reads} out=clean.fastq \\
        qtrim=r trimq=20 minlen=50 2>&1 | tee bbduk.log
    """
}

workflow {
    quality_trim(read_samples('samples.csv'))
}
