// The steps of lessons 1 to 3.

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

process basic_stats {
    tag "${book}"
    publishDir 'results_nf/stats', mode: 'copy',
        saveAs: { "${book}.tsv" }

    input:
    tuple val(book), path(counts)

    output:
    tuple val(book), path('stats.tsv')

    script:
    """
    twinflow-step basic_stats ${counts} stats.tsv
    """
}

// A channel of ['fables/heron', its file].
def find_books(pattern) {
    channel
        .fromPath(pattern)
        .map { f -> ["${f.parent.name}/${f.baseName}".toString(), f] }
}
