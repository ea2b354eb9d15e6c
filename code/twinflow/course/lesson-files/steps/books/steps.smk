# The steps of lessons 1 to 3.

BOOKS = sorted(glob_wildcards("books/{book}.txt").book)


rule remove_pg:
    input:
        "books/{book}.txt",
    output:
        "scratch/clean/{book}.txt",
    shell:
        "twinflow-step remove_pg {input} {output}"


rule count_words:
    input:
        "scratch/clean/{book}.txt",
    output:
        "results_smk/counts/{book}.tsv",
    shell:
        "twinflow-step count_words {input} {output}"


rule basic_stats:
    input:
        "results_smk/counts/{book}.tsv",
    output:
        "results_smk/stats/{book}.tsv",
    shell:
        "twinflow-step basic_stats {input} {output}"
