include { find_books ; remove_pg } from './steps.nf'
include { count_words ; basic_stats } from './steps.nf'

process merge_basic_stats {
    publishDir 'results_nf/tables', mode: 'copy'

    input:
    tuple val(genre), val(books),
        path(stats, stageAs: 'stats*.tsv')

    output:
    path "${genre}.tsv"

    script:
    """
    twinflow-step merge_basic_stats ${genre}.tsv \\
        --books ${books.join(' ')} --tables ${stats}
    """
}

workflow {
    remove_pg(find_books('books/*/*.txt'))
    count_words(remove_pg.out)
    basic_stats(count_words.out)

    gathered = basic_stats.out
        .map { book, f -> [book.split('/')[0], book, f] }
        .groupTuple()
    merge_basic_stats(gathered)
}
