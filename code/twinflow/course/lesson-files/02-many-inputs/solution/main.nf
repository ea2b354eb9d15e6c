process count_words {
    tag "${book}"
    publishDir 'results_nf/counts', mode: 'copy',
        saveAs: { "${book}.tsv" }

    input:
    tuple val(book), path(text)

    output:
    tuple val(book), path('counts.tsv')

    script:
    """
    twinflow-step count_words ${text} counts.tsv
    """
}

workflow {
    texts = channel
        .fromPath('books/*/*.txt')
        .map { f -> ["${f.parent.name}/${f.baseName}", f] }
        .view()
    count_words(texts)
}
