#!/usr/bin/env nextflow
// The twin of Snakefile. `nextflow run main.nf --help` lists the parameters.

include { books } from './workflows/books.nf'
include { reads } from './workflows/reads.nf'
include { summary } from './workflows/summary.nf'
include { track as track_books ; track as track_reads } from './workflows/track.nf'

// Python checks the parameters and inputs once, for both engines, before any work starts.
def make_plan() {
    def mode = workflow.preview ? 'preview' : 'run'
    def given = groovy.json.JsonOutput.toJson(params)
    def python = ['twinflow-step', 'plan', projectDir, workDir, nextflow.version, mode, given].execute()
    def json = python.in.getText('UTF-8')
    if (python.waitFor() != 0) {
        error(python.err.getText('UTF-8') - 'Error: ')
    }
    new groovy.json.JsonSlurperClassic().parseText(json)
}

workflow {
    plan = make_plan()
    log.info(plan.banner)

    if ('books' in plan.pipelines) {
        books(plan)
        track_books(books.out.samples, books.out.finished, "${params.outdir}/books/dropout")
    }
    if ('reads' in plan.pipelines) {
        reads(plan)
        track_reads(reads.out.samples, reads.out.stats, "${params.outdir}/reads/dropout")
        summary(plan, reads.out.stats, track_reads.out)
    }
}
