process count_words {
    publishDir 'results_nf', mode: 'copy'

    input:
    path text

    output:
    path 'counts.tsv'

    script:
    """
    twinflow-step count_words ${text} counts.tsv
    """
}

process remove_pg {
    publishDir 'results_nf', mode: 'copy'

    input:
    path text

    output:
    path 'clean.txt'

    script:
    """
    twinflow-step remove_pg ${text} clean.txt
    """
}

workflow {
    count_words(file('books/fables/heron.txt'))
    remove_pg(file('books/fables/heron.txt'))
}
