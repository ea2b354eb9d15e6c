// A pipeline that is neither of ours: no tags, one file name for all, two lanes to merge.
params.tracked = false
params.fail = 'nobody'

include { track } from '../../../workflows/track.nf'

process INDEX {
    input:
    path genome

    output:
    path 'index'

    script:
    """
    mkdir index && cp ${genome} index/
    """
}

process TRIM {
    input:
    tuple val(id), path(reads)

    output:
    tuple val(id), path('*.fq'), emit: reads
    path 'trim.log'

    script:
    """
    paste - - - - < ${reads} | awk '\$2 !~ /N/' | tr '\\t' '\\n' > trimmed.fq
    echo done > trim.log
    """
}

process MERGE {
    input:
    tuple val(id), path(lanes, stageAs: 'lane?.fq')

    output:
    tuple val(id), path('out')

    script:
    """
    mkdir out && cat ${lanes} > out/merged.fq
    """
}

// The first attempt always fails.
process ALIGN {
    errorStrategy { task.attempt == 1 ? 'retry' : 'ignore' }

    input:
    tuple val(id), path(folder)
    path index
    path aligner

    output:
    tuple val(id), path('sample.bam')

    script:
    """
    [ ${task.attempt} = 2 -a '${id}' != ${params.fail} ] || { echo 'Error: no luck' >&2; exit 1; }
    samtools import ${folder}/merged.fq | awk -f ${aligner} | samtools view -b > sample.bam
    """
}

workflow {
    lanes = channel.fromPath('my data/*.fq').map { path -> [path.name - ~/_L\d.fq/, path] }
    TRIM(lanes)
    MERGE(TRIM.out.reads.groupTuple(sort: true))
    ALIGN(MERGE.out, INDEX(file('my data/genome.fa')), file('place.awk'))

    def run = workflow
    run.onComplete = { println('its own handler ran') }
    if (params.tracked) {
        track(lanes, ALIGN.out, 'results/dropout')
    }
}
