include { find_books ; remove_pg } from './steps.nf'
include { count_words } from './steps.nf'

params.books = 'books/*/*.txt'

process keywords {
    tag "${book}"
    publishDir 'results_nf/keywords', mode: 'copy',
        saveAs: { "${book}.tsv" }, overwrite: true

    input:
    tuple val(book), path(counts)

    output:
    path 'keywords.tsv'

    script:
    """
    grep -vwFf ../../../stopwords.txt ${counts} \\
        > keywords.tsv
    """
}

workflow {
    remove_pg(find_books(params.books))
    count_words(remove_pg.out)
    keywords(count_words.out)
}
