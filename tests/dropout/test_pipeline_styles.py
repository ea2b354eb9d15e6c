"""Ways of writing a pipeline that must not change the answer."""

import pytest

from dropout.runs import FOUR, reads, report, sam, step, trimmed
from twinflow.dropout.cli import main

STATISTICS = "file\tnum_seqs\tavg_len\nreads\t90\t8\n"


def chunks_of(run, number, name, content, lines=200):
    """As splitFastq leaves them: in a folder of the work directory that no task owns."""
    rows = content.splitlines(keepends=True)
    stem, suffix = name.split(".")
    return [
        run.file(f"work/ff/{number:030}/{stem}.{n}.{suffix}", "".join(rows[start : start + lines]))
        for n, start in enumerate(range(0, len(rows), lines), start=1)
    ]


@pytest.mark.parametrize("tagged", [True, False])
def test_an_operators_chunks_are_no_new_input(run, tagged):
    for number, sample in enumerate(FOUR):
        raw = run.file(f"data/{sample}.fastq", reads(100, sample))
        step(run, "TRIM", sample * tagged, [raw], "trimmed.fastq", reads(90, sample))
        for n, chunk in enumerate(chunks_of(run, number, "trimmed.fastq", reads(90, sample))):
            step(run, "ALIGN", sample * tagged, [chunk], "out.sam", sam(40, name=f"c{n}_"))
    found = report(run)
    assert {s: found.counts(s) for s in found.statuses} == dict.fromkeys(FOUR, ["100", "90", "80"])


def test_a_failed_chunk_is_not_retried_by_the_next(run):
    for number, sample in enumerate(FOUR):
        raw = run.file(f"data/{sample}.fastq", reads(100, sample))
        step(run, "FASTQC", sample, [raw], "qc.html", "<html></html>")
        for n, chunk in enumerate(chunks_of(run, number, raw.name, reads(100, sample))):
            status = "FAILED" if (sample, n) == ("lung", 0) else "COMPLETED"
            step(run, "ALIGN", sample, [chunk], "out.sam", sam(50, name=f"c{n}_"), status=status)
    found = report(run)
    assert found.troubled() == {"lung"}
    assert found.fate("lung") == ("failed", "align", "input")
    assert found.cell("gut", "input") == ("100", "data")


def test_having_its_statistics_taken_is_not_going_on(run, capsys):
    for sample in FOUR:
        kept = trimmed(run, sample)
        step(run, "STATS", sample, [kept], "stats.tsv", STATISTICS)
        if sample != "lung":
            step(run, "ALIGN", sample, [kept], "out.sam", sam(80 * (sample != "skin"), 10))
    found = report(run)
    assert found.troubled() == {"lung", "skin"}
    assert found.fate("lung") == ("dropped", "align", "trim")
    assert "data kept" not in found.reason("lung") + found.reason("skin")
    main(["why", "lung", "--outdir", str(found.outdir)])
    assert "check the filter or join before it" in capsys.readouterr().out


def test_a_replicate_number_that_all_share_is_no_mate(run):
    for sample in ("KO_1", "WT_1"):
        raw = run.file(f"data/{sample}_S3.fastq", reads(10))
        step(run, "ALIGN", "", [raw], f"{sample}.sam", sam(10))
    assert list(report(run).statuses) == ["KO_1", "WT_1"]


def test_a_sample_that_wrote_nothing_is_named_by_what_it_was_to_write(run):
    for sample in FOUR:
        fetched = step(run, "FETCH", "", [], "reads.fastq", reads(10))
        if sample == "lung":
            run.task("FILTER", "", [fetched], declared=["lung.fastq"])
        else:
            step(run, "FILTER", "", [fetched], f"{sample}.fastq", reads(9))
    assert report(run).fate("lung") == ("dropped", "filter", "fetch")


def test_mates_in_folders_of_their_own(run):
    for sample in FOUR:
        mates = [run.file(f"data/{mate}/{sample}.fastq", reads(10)) for mate in ("R1", "R2")]
        step(run, "ALIGN", "", mates, "out.sam", sam(10))
    assert list(report(run).statuses) == FOUR


def test_a_genotype_column_spells_the_id_with_another_separator(run):
    header = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT"
    for patient in ("P1", "P10"):
        pair = []
        for tissue in ("tumour", "normal"):
            raw = run.file(f"data/{patient}/{tissue}.fastq", reads(10))
            pair.append(step(run, "ALIGN", f"{patient} {tissue}", [raw], "out.sam", sam(10)))
        columns = f"\t{patient}_tumour.bam\t{patient}_normal.bam\n"
        sites = "chr1\t1\t.\tA\tC\t9\t.\t.\tGT\t0/1\t0/1\nchr1\t2\t.\tA\tC\t9\t.\t.\tGT\t0/1\t0/0\n"
        step(run, "SOMATIC", patient, pair, "calls.vcf", header + columns + sites)
    found = report(run)
    assert [found.cell(f"P1 {t}", "somatic")[0] for t in ("tumour", "normal")] == ["2", "1"]


def test_no_lane_is_blamed_when_all_are_weak(run):
    for sample in FOUR:
        for lane in ("L001", "L002"):
            raw = run.file(f"data/{sample}_{lane}.fastq", reads(100, lane))
            step(
                run, "ALIGN", sample, [raw], "out.sam", sam(9 if sample == "lung" else 90, 0, lane)
            )
    assert report(run).reason("lung") == "kept 9.0%, the median sample 90.0%"


def test_a_failure_that_stops_the_run_is_no_loss_to_wonder_about(run, capsys):
    kept = [trimmed(run, sample) for sample in FOUR]
    run.task("ALIGN", FOUR[0], kept[:1], status="FAILED", declared=["out.sam"])
    run.task("ALIGN", FOUR[1], kept[1:2], status="ABORTED", declared=["out.sam"])
    report(run)
    assert "3 unfinished, 1 failed. No systemic loss." in capsys.readouterr().out


def test_a_line_without_words_in_a_samplesheet_is_no_sample(run):
    for sample in FOUR:
        trimmed(run, sample)
    sheet = run.file("sheet.csv", "\n".join(["```", "sample", "------", *FOUR, "```"]))
    assert list(report(run, "--samples", sheet).statuses) == FOUR
