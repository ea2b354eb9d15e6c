// One page on the whole reads run, and the versions of its tools. The twin of summary.smk.

process multiqc {
    errorStrategy 'finish'
    publishDir { "${params.outdir}/reads" }, mode: 'copy', overwrite: true

    input:
    tuple val(samples), path(stats, stageAs: 'stats*/*')
    path tracker_table
    val code

    output:
    path 'multiqc_report.html'

    script:
    """
    twinflow-step multiqc multiqc_report.html ${tracker_table} \\
        --samples ${samples.join(' ')} --files ${stats}
    """
}

// A task of its own, so that it sees the same conda environment or container as the steps.
process bbtools_versions {
    label 'bbtools'
    errorStrategy 'finish'
    publishDir { "${params.outdir}/pipeline_info" }, mode: 'copy', overwrite: true

    output:
    path 'bbtools_versions.txt'

    script:
    """
    { bbduk.sh -Xmx100m --version; samtools version; java -version; } 2>&1 \\
        | grep -E '^(BB.* version|samtools|.* version ")' > bbtools_versions.txt
    """
}

workflow summary {
    take:
    plan
    stats
    tracker_files

    main:
    bbtools_versions()

    // [[a sample id for each file], [the files]], but only if every step of every sample reported.
    all_stats = stats
        .toList()
        .filter { rows -> rows.size() == plan.reads.samples.values().sum { sample -> sample.paired ? 5 : 4 } }
        .map { rows -> rows.collectMany { sample, files -> [[sample.id], [files].flatten()].combinations() } }
        .map { rows -> rows.toSorted { row -> "${row[0]}/${row[1].name}" }.transpose() }
    tracker_table = tracker_files.flatten().filter { file -> file.name == 'dropout_mqc.tsv' }
    if (plan.params.multiqc) {
        multiqc(all_stats, tracker_table, plan.code.multiqc)
    }
}
