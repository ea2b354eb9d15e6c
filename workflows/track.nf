// Drop-in tracking for any Nextflow pipeline. Its twin is track.smk; the guide is docs/tracker.md.
//
//   include { track } from './track'
//   track(samples, finished, "results/dropout")
//
// samples:  a channel of [id, input files], such as ['gut', [gut_1.fq.gz, gut_2.fq.gz]]
// finished: the outputs of all last steps, mixed. The tracker only waits for them.
// The trace must be on: trace { enabled = true; overwrite = true; file = 'trace.txt' }

// Runs after every step, so its own row in the trace shows that theirs have been written.
process dropout_list {
    executor 'local'
    cache false

    input:
    val samples
    val _finished

    output:
    path 'listing.json'

    exec:
    task.workDir.resolve('listing.json').text = groovy.json.JsonOutput.toJson(
        [
            samples: samples,
            trace: workflow.session.config.trace?.file?.with { name -> file(name).toUriString() },
            launch: workflow.launchDir.toUriString(),
            work: workflow.workDir.toUriString(),
            folder: task.workDir.toUriString(),
        ]
    )
}

// Reads the trace once, and cuts the run into one plan per sample.
process dropout_plan {
    executor 'local'
    container null
    cache false
    errorStrategy 'finish'

    input:
    path listing

    output:
    path 'plans.jsonl', emit: plans
    path 'failures.txt', emit: failures

    script:
    """
    dropout plan ${listing}
    """
}

// The files are inputs so that Nextflow counts them again when, and only when, they change.
process dropout_track {
    tag "${sample}"
    errorStrategy 'finish'

    input:
    tuple val(sample), val(plan), path(files, stageAs: 'counted?/*')

    output:
    tuple val(sample), path('record.json')

    script:
    """
    dropout track /dev/stdin record.json <<'PLAN'
    ${plan}
    PLAN
    """
}

process dropout_aggregate {
    publishDir { outdir }, mode: 'copy', overwrite: true
    errorStrategy 'finish'

    input:
    path records, stageAs: 'records/?.json'
    val outdir

    output:
    path '{*.tsv,*.html,samples}', type: 'any', emit: tables
    stdout emit: summary

    script:
    """
    dropout aggregate records/*.json --outdir .
    """
}

workflow track {
    take:
    samples
    finished
    outdir

    main:
    listed = samples.map { id, files -> ["${id}", [files].flatten().collect { path -> file(path).toUriString() }] }
    dropout_plan(dropout_list(listed.toList(), finished.count()))

    plans = dropout_plan.out.plans
        .flatMap { path -> path.readLines() }
        .map { line -> new groovy.json.JsonSlurper().parseText(line) }
        .map { sample, plan, files -> [sample, plan, files.collect { path -> file(path, glob: false) }] }
    records = dropout_track(plans).toSortedList { a, b -> a[0] <=> b[0] }.filter { all -> all }
    dropout_aggregate(records.map { all -> all.collect { _sample, record -> record } }, "${outdir}")

    // Handlers run in the order they were added, so failures come after every summary.
    def run = workflow
    def summary = []
    run.onComplete = { summary.each { text -> println("\n${text}Tables and report: ${outdir}") } }
    dropout_aggregate.out.summary.subscribe { text -> summary << text }
    dropout_plan.out.failures.subscribe { path -> run.onComplete = { print(path.text ? "\n${path.text}" : '') } }

    emit:
    dropout_aggregate.out.tables
}
