// Word counts, and how far apart they put books and genres. The twin of books.smk.

// The three steps of one book are quicker to run than to submit to a cluster, so they stay local.
process remove_pg {
    tag "${book}"
    executor 'local'

    input:
    tuple val(book), path('book.txt')
    val code

    output:
    tuple val(book), path('clean.txt')

    script:
    """
    twinflow-step remove_pg book.txt clean.txt
    """
}

process count_words {
    tag "${book}"
    executor 'local'
    publishDir { "${params.outdir}/books/counts" }, saveAs: { "${book}.tsv" }, mode: 'copy', overwrite: true

    input:
    tuple val(book), path(text)
    val code

    output:
    tuple val(book), path('counts.tsv')

    script:
    """
    twinflow-step count_words ${text} counts.tsv
    """
}

process basic_stats {
    tag "${book}"
    executor 'local'

    input:
    tuple val(book), path(counts)
    val code

    output:
    tuple val(book), path('stats.tsv')

    script:
    """
    twinflow-step basic_stats ${counts} stats.tsv
    """
}

process merge_basic_stats {
    publishDir { "${params.outdir}/books" }, mode: 'copy', overwrite: true

    input:
    tuple val(books), path(tables, stageAs: 'stats*.tsv')
    val code

    output:
    path 'basic_stats.tsv'

    script:
    """
    twinflow-step merge_basic_stats basic_stats.tsv --books ${quote(books)} --tables ${tables}
    """
}

process jsd_divergence {
    input:
    tuple val(block1), val(books1), path(counts1, stageAs: 'first*.tsv'),
          val(block2), val(books2), path(counts2, stageAs: 'second*.tsv')
    val code

    output:
    path 'pairs.tsv'

    script:
    """
    twinflow-step jsd_divergence pairs.tsv \\
        --books1 ${quote(books1)} --counts1 ${counts1} \\
        --books2 ${quote(books2)} --counts2 ${counts2}
    """
}

process merge_jsd {
    publishDir { "${params.outdir}/books" }, mode: 'copy', overwrite: true

    input:
    path tables, stageAs: 'pairs*.tsv'
    val code

    output:
    path 'jsd_divergence.tsv'

    script:
    """
    twinflow-step merge_jsd jsd_divergence.tsv --tables ${tables}
    """
}

process group_jsd_stats {
    publishDir { "${params.outdir}/books" }, mode: 'copy', overwrite: true

    input:
    path table
    val code

    output:
    tuple path('grouped_jsd.txt'), path('genre_jsd.tsv'), path('permutation_test.txt')

    script:
    """
    twinflow-step group_jsd_stats ${table} \\
        grouped_jsd.txt genre_jsd.tsv permutation_test.txt ${params.permutations}
    """
}

process heatmap {
    publishDir { "${params.outdir}/books" }, mode: 'copy', overwrite: true

    input:
    path table
    val code

    output:
    path 'jsd_heatmap.png'

    script:
    """
    twinflow-step heatmap ${table} jsd_heatmap.png
    """
}

// Titles are the user's text. Quoted, the shell leaves them alone.
def quote(words) {
    words.collect { word -> "'" + word.replace("'", "'\\''") + "'" }.join(' ')
}

workflow books {
    take:
    plan

    main:
    // ['scifi/frankenstein', .../book.txt]
    texts = channel.fromList(plan.books.files.collect { book, path -> [book, file(path)] })

    // `code` is a hash of a step's Python, so that an edit makes -resume run the step again.
    remove_pg(texts, plan.code.remove_pg)
    count_words(remove_pg.out, plan.code.count_words)
    basic_stats(count_words.out, plan.code.basic_stats)

    // A book that failed is just not in the channel, so check that all have come.
    all_stats = basic_stats.out
        .toSortedList { row -> row[0] }
        .filter { rows -> rows.size() == plan.books.files.size() }
        .map { rows -> rows.transpose() }
    merge_basic_stats(all_stats, plan.code.merge_basic_stats)

    // [0, [the books of block 0], [their counts]]
    blocks = count_words.out
        .map { book, counts -> [plan.books.blocks.findIndexOf { block -> book in block }, [book, counts]] }
        .groupTuple(sort: { row -> row[0] })
        .filter { index, rows -> rows.size() == plan.books.blocks[index].size() }
        .map { index, rows -> [index] + rows.transpose() }
    block_pairs = blocks.combine(blocks).filter { pair -> pair[0] <= pair[3] }
    jsd_divergence(block_pairs, plan.code.jsd_divergence)

    all_pairs = jsd_divergence.out
        .toSortedList()
        .filter { tables -> tables.size() == plan.books.block_pairs.size() }
    merge_jsd(all_pairs, plan.code.merge_jsd)
    group_jsd_stats(merge_jsd.out, plan.code.group_jsd_stats)
    heatmap(merge_jsd.out, plan.code.heatmap)

    emit:
    samples = texts
    finished = merge_basic_stats.out.mix(group_jsd_stats.out, heatmap.out)
}
