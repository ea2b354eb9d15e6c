rule always_fails:
    output:
        "never.txt",
    retries: 1
    resources:
        mem_mb=lambda wildcards, attempt: 100 * attempt,
    params:
        heap=lambda wildcards, resources: resources.mem_mb,
    shell:
        "echo resources {resources.mem_mb}, params {params.heap} >> attempts.txt; false"
