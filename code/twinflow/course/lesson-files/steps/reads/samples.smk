# From lesson 6: the names of the samples, and an input function for their reads.

import csv

with open("samples.csv") as sheet:
    FASTQ = {row["sample"]: row["fastq"] for row in csv.DictReader(sheet)}
SAMPLES = list(FASTQ)


def raw_reads(wildcards):
    return FASTQ[wildcards.sample]
