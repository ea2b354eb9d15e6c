process count_words {
    tag "${genre} ${title}"
    publishDir 'results_nf', mode: 'copy',
        saveAs: { "${genre}/${title}.tsv" }

    input:
    tuple val(genre), val(title), path(text)

    output:
    path 'counts.tsv'

    script:
    """
    twinflow-step count_words ${text} counts.tsv
    """
}

workflow {
    texts = channel
        .fromPath('inbox/*.txt')
        .map { f ->
            def parts = f.baseName.split('_')
            [parts[0], parts[1], f]
        }
    count_words(texts)
}
