include { find_books ; remove_pg } from './steps.nf'
include { count_words } from './steps.nf'

process jsd_divergence {
    tag "${a} ${b}"

    input:
    tuple val(a), path('a.tsv'), val(b), path('b.tsv')

    output:
    path 'pair.tsv'

    script:
    """
    twinflow-step jsd_divergence pair.tsv \\
        --books1 ${a} --counts1 a.tsv \\
        --books2 ${b} --counts2 b.tsv
    """
}

process merge_jsd {
    publishDir 'results_nf', mode: 'copy'

    input:
    path tables, stageAs: 'pair*.tsv'

    output:
    path 'jsd.tsv'

    script:
    """
    twinflow-step merge_jsd jsd.tsv --tables ${tables}
    """
}

workflow {
    remove_pg(find_books('books/*/*.txt'))
    counts = count_words(remove_pg.out)

    pairs = counts
        .combine(counts)
        .filter { a, _file_a, b, _file_b -> a < b }
    jsd_divergence(pairs)
    merge_jsd(jsd_divergence.out.collect())
}
