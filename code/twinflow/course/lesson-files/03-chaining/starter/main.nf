process remove_pg {
    tag "${book}"

    input:
    tuple val(book), path(text)

    output:
    tuple val(book), path('clean.txt')

    script:
    """
    twinflow-step remove_pg ${text} clean.txt
    """
}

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
    remove_pg(texts)
    count_words(remove_pg.out)
}
