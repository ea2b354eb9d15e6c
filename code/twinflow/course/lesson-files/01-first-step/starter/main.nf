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

workflow {
    count_words(file('books/fables/heron.txt'))
}
