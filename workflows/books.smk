# Word counts, and how far apart they put books and genres. The twin of books.nf.

BOOKS = plan["books"]["files"]  # {"scifi/frankenstein": ".../book.txt"}
BLOCKS = plan["books"]["blocks"]  # [[the books of block 0], [those of block 1]]


# Quicker to run than to submit to a cluster, whose command line would not keep a title as text.
localrules:
    remove_pg,
    count_words,
    basic_stats,


wildcard_constraints:
    book="[^/]+/[^/]+",


rule remove_pg:
    input:
        lambda wildcards: BOOKS[wildcards.book],
    output:
        f"{WORK}/books/{{book}}/clean.txt",
    log:
        f"{LOGS}/remove_pg/{{book}}.log",
    benchmark:
        f"{BENCHMARKS}/remove_pg/{{book}}.tsv"
    params:
        code=plan["code"]["remove_pg"],  # a hash of the step's Python: an edit makes it run again
    shell:
        "twinflow-step remove_pg {input} {output:q} 2> {log:q}"


rule count_words:
    input:
        rules.remove_pg.output,
    output:
        f"{OUT}/books/counts/{{book}}.tsv",
    log:
        f"{LOGS}/count_words/{{book}}.log",
    benchmark:
        f"{BENCHMARKS}/count_words/{{book}}.tsv"
    params:
        code=plan["code"]["count_words"],
    shell:
        "twinflow-step count_words {input:q} {output:q} 2> {log:q}"


rule basic_stats:
    input:
        rules.count_words.output,
    output:
        f"{WORK}/books/{{book}}/stats.tsv",
    log:
        f"{LOGS}/basic_stats/{{book}}.log",
    benchmark:
        f"{BENCHMARKS}/basic_stats/{{book}}.tsv"
    params:
        code=plan["code"]["basic_stats"],
    shell:
        "twinflow-step basic_stats {input:q} {output:q} 2> {log:q}"


rule merge_basic_stats:
    input:
        expand(rules.basic_stats.output, book=list(BOOKS)),
    output:
        f"{OUT}/books/basic_stats.tsv",
    log:
        f"{LOGS}/merge_basic_stats.log",
    benchmark:
        f"{BENCHMARKS}/merge_basic_stats.tsv"
    params:
        books=list(BOOKS),
        code=plan["code"]["merge_basic_stats"],
    shell:
        "twinflow-step merge_basic_stats {output}"
        " --books {params.books:q} --tables {input:q} 2> {log}"


def counts_of(block):
    return expand(rules.count_words.output, book=BLOCKS[int(block)])


rule jsd_divergence:
    input:
        counts1=lambda wildcards: counts_of(wildcards.block1),
        counts2=lambda wildcards: counts_of(wildcards.block2),
    output:
        f"{WORK}/pairs/{{block1}}-{{block2}}.tsv",
    log:
        f"{LOGS}/jsd_divergence/{{block1}}-{{block2}}.log",
    benchmark:
        f"{BENCHMARKS}/jsd_divergence/{{block1}}-{{block2}}.tsv"
    params:
        books1=lambda wildcards: BLOCKS[int(wildcards.block1)],
        books2=lambda wildcards: BLOCKS[int(wildcards.block2)],
        code=plan["code"]["jsd_divergence"],
    shell:
        "twinflow-step jsd_divergence {output}"
        " --books1 {params.books1:q} --counts1 {input.counts1:q}"
        " --books2 {params.books2:q} --counts2 {input.counts2:q} 2> {log}"


rule merge_jsd:
    input:
        [f"{WORK}/pairs/{block1}-{block2}.tsv" for block1, block2 in plan["books"]["block_pairs"]],
    output:
        f"{OUT}/books/jsd_divergence.tsv",
    log:
        f"{LOGS}/merge_jsd.log",
    benchmark:
        f"{BENCHMARKS}/merge_jsd.tsv"
    params:
        code=plan["code"]["merge_jsd"],
    shell:
        "twinflow-step merge_jsd {output} --tables {input} 2> {log}"


rule group_jsd_stats:
    input:
        rules.merge_jsd.output,
    output:
        f"{OUT}/books/grouped_jsd.txt",
        f"{OUT}/books/genre_jsd.tsv",
        f"{OUT}/books/permutation_test.txt",
    log:
        f"{LOGS}/group_jsd_stats.log",
    benchmark:
        f"{BENCHMARKS}/group_jsd_stats.tsv"
    params:
        permutations=config["permutations"],
        code=plan["code"]["group_jsd_stats"],
    shell:
        "twinflow-step group_jsd_stats {input} {output} {params.permutations} 2> {log}"


rule heatmap:
    input:
        rules.merge_jsd.output,
    output:
        f"{OUT}/books/jsd_heatmap.png",
    log:
        f"{LOGS}/heatmap.log",
    benchmark:
        f"{BENCHMARKS}/heatmap.tsv"
    params:
        code=plan["code"]["heatmap"],
    shell:
        "twinflow-step heatmap {input} {output} 2> {log}"


# Snakemake works backward from these. It would not miss a deleted table of counts unless asked.
BOOKS_RESULTS = [
    *expand(rules.count_words.output, book=list(BOOKS)),
    *rules.merge_basic_stats.output,
    *rules.merge_jsd.output,
    *rules.group_jsd_stats.output,
    *rules.heatmap.output,
]
