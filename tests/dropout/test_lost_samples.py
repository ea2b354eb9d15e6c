"""The ways in which real runs have lost samples, and the ways in which they only seem to."""

import gzip
import shutil

import pytest

from dropout.runs import FOUR, aligned, reads, report, sam, step, trimmed, variants
from twinflow.dropout.cli import main

PEAKS = "chr1\t10\t20\nchr1\t30\t40\n"


def test_too_few_reads_so_alignment_was_skipped(run, capsys):
    for sample in FOUR:
        aligned(run, sample)
    trimmed(run, "thin", kept=3)
    found = report(run)
    assert found.fate("thin") == ("dropped", "align", "trim")
    assert found.cell("thin", "align") == ("", "not_run")
    assert "3 at trim, then align never ran" in capsys.readouterr().out


@pytest.mark.parametrize("tag", ["{sample}", "{sample}-lane{n}", ""])
def test_chunks_exist_but_the_merge_never_ran(run, tag):
    for sample in FOUR:
        lanes = [run.file(f"data/{sample}_L{n}.fq", reads(50, f"L{n}_")) for n in (1, 2)]
        chunks = [
            step(
                run,
                "ALIGN",
                tag.format(sample=sample, n=n),
                [lane],
                "c.sam",
                sam(40, name=lane.stem),
            )
            for n, lane in enumerate(lanes)
        ]
        if sample != "lung":
            step(run, "MERGE", tag and sample, chunks, "merged.sam", sam(80))
    found = report(run)
    assert found.fate("lung") == ("dropped", "merge", "align")
    assert found.counts("lung") == ["100", "80", ""]
    assert found.troubled() == {"lung"}


def test_twenty_pass_and_one_goes_on(run, capsys):
    aligned(run, "s0")
    for number in range(1, 20):
        trimmed(run, f"s{number}")
    found = report(run)
    assert len(found.troubled()) == 19
    assert found.verdict("align") == "systemic"
    assert "queue channel" in capsys.readouterr().out


def test_a_join_skips_a_step_for_some(run):
    for sample in FOUR:
        bam = aligned(run, sample)
        run.task("FLAGSTAT", sample, [bam], {"flagstat.txt": "80 + 0 mapped\nall is well here\n"})
        if sample != "gut":
            step(run, "RECALIBRATE", sample, [bam], "recal.sam", sam(80))
    found = report(run)
    assert found.fate("gut") == ("dropped", "recalibrate", "align")
    assert found.verdict("recalibrate") == "sample_specific"


def test_an_ignored_error_is_named_with_exit_code_and_log(run, capsys):
    for sample in FOUR:
        aligned(run, sample)
    log = "reading\nError: index is corrupt\ncleaning up\n"
    broken = run.task("ALIGN", "bad", [trimmed(run, "bad")], status="FAILED", log=log, exit="7")
    found = report(run)
    assert found.fate("bad") == ("failed", "align", "trim")
    assert "sample bad at step align\n  cause: Error: index is corrupt" in capsys.readouterr().out
    main(["why", "bad", "--outdir", str(found.outdir)])
    said = capsys.readouterr().out
    assert "exit:    7" in said
    assert f"{broken}/.command.log" in said


def test_an_empty_gzip_is_blamed_and_not_the_step_it_crashed(run):
    for sample in FOUR:
        aligned(run, sample)
    raw = run.file("data/none.fastq", reads(100))
    empty = step(run, "TRIM", "none", [raw], "trimmed.fastq.gz", gzip.compress(b""))
    run.task("ALIGN", "none", [empty], status="FAILED")
    found = report(run)
    assert found.fate("none") == ("dropped", "trim", "input")
    assert found.cell("none", "trim") == ("0", "empty")
    assert "align then failed" in found.reason("none")
    assert found.verdict("align") == "ok"


def test_wrong_primers_empty_every_sample(run):
    for number in range(121):
        trimmed(run, f"s{number}", kept=0)
    found = report(run)
    assert set(found.statuses.values()) == {"dropped"}
    assert found.verdict("trim") == "systemic"


def test_a_filter_that_writes_no_file_is_missing_not_zero(run):
    for sample in FOUR:
        outputs = {"stats.tsv": "in\tout\n90\t0\n"} | (
            {} if sample == "gut" else {"f.fq": reads(80)}
        )
        run.task("FILTER", sample, [trimmed(run, sample)], outputs, declared=["*.fq"])
    found = report(run)
    assert found.fate("gut") == ("dropped", "filter", "trim")
    assert found.cell("gut", "filter") == ("", "missing")


def test_a_filter_that_writes_no_file_for_anyone(run):
    for sample in FOUR:
        run.task("FILTER", sample, [trimmed(run, sample)], {"f.log": "0 left\n"}, declared=["*.fq"])
    found = report(run)
    assert found.cell("gut", "filter") == ("", "missing")
    assert found.verdict("filter") == "systemic"


def test_one_of_three_callers_gives_a_header_only_vcf(run):
    for sample in FOUR:
        bam = aligned(run, sample)
        for caller in ("FREEBAYES", "GATK", "VARDICT"):
            number = 0 if (sample, caller) == ("lung", "GATK") else 20
            step(run, caller, sample, [bam], "calls.vcf", variants(number))
    found = report(run)
    assert found.fate("lung") == ("dropped", "gatk", "align")
    assert found.cell("lung", "gatk") == ("0", "header_only")
    assert "data kept in freebayes, vardict" in found.reason("lung")


def test_no_peaks_and_plotting_crashed_later(run):
    for sample in FOUR:
        bed = "" if sample == "skin" else PEAKS
        peaks = step(run, "PEAKS", sample, [aligned(run, sample)], "peaks.narrowPeak", bed)
        if bed:
            step(run, "PLOT", sample, [peaks], "plot.pdf", "%PDF-1.4\n")
        else:
            run.task("PLOT", sample, [peaks], status="FAILED", declared=["plot.pdf"])
    assert report(run).fate("skin") == ("dropped", "peaks", "align")


def test_an_empty_barcode_folder_is_still_listed(run):
    for barcode in ("barcode01", "barcode02", "barcode03"):
        folder = run.file(f"pass/{barcode}/0.fastq", reads(50)).parent
        step(run, "GATHER", "", [folder], "all.fastq", reads(50))
    (run.folder / "pass/barcode04").mkdir()
    run.task("GATHER", "", [run.folder / "pass/barcode04"], status="FAILED")
    found = report(run)
    assert found.fate("barcode04") == ("dropped", "input", "")
    assert found.cell("barcode01", "input") == ("50", "data")


def test_a_bam_with_only_one_of_two_merged_inputs_is_low(run):
    for sample in FOUR:
        lanes = [run.file(f"data/{sample}_L{n}.fq", reads(n * 50, f"L{n}_")) for n in (1, 2)]
        step(run, "ALIGN", sample, lanes, "out.sam", sam(50 if sample == "gut" else 148))
    found = report(run)
    assert found.fate("gut") == ("low", "align", "input")
    assert found.retention["gut"]["retained_pct"] == "33.3"


def test_three_of_96_at_zero_is_their_own_fault(run, capsys):
    for number in range(96):
        trimmed(run, f"well{number}", kept=0 if number in (5, 50, 95) else 90)
    found = report(run)
    assert found.troubled() == {"well5", "well50", "well95"}
    assert (found.verdict("trim"), found.attrition["trim"]["zero_samples"]) == (
        "sample_specific",
        "3",
    )
    assert "No systemic loss" in capsys.readouterr().out


def test_all_96_losing_60_percent_is_systemic(run, capsys):
    for number in range(96):
        trimmed(run, f"well{number}", kept=40)
    found = report(run)
    assert not found.troubled()
    assert (found.verdict("trim"), found.attrition["trim"]["median_retained_pct"]) == (
        "systemic",
        "40.0",
    )
    assert "check that step's parameters" in capsys.readouterr().out


def test_a_loss_among_two_is_undetermined(run):
    trimmed(run, "a", kept=0)
    trimmed(run, "b")
    assert report(run).verdict("trim") == "undetermined"


def test_controls_skip_peak_calling(run):
    control = aligned(run, "igg")
    for sample in FOUR:
        step(run, "PEAKS", sample, [aligned(run, sample), control], "peaks.bed", PEAKS)
    found = report(run)
    assert set(found.statuses) == {"igg", *FOUR}
    assert not found.troubled()
    assert (found.cell("gut", "peaks"), found.reason("igg")) == (("2", "data"), "skipped peaks")


def test_tumours_skip_germline_calling(run):
    for patient in ("p1", "p2"):
        normal, tumour = aligned(run, f"{patient}_N"), aligned(run, f"{patient}_T")
        step(run, "GERMLINE", f"{patient}_N", [normal], "g.vcf", variants(9))
        step(run, "SOMATIC", f"{patient}_T_vs_{patient}_N", [normal, tumour], "s.vcf", variants(3))
    found = report(run)
    assert found.statuses == dict.fromkeys(["p1_N", "p1_T", "p2_N", "p2_T"], "retained")


def test_samples_are_pooled(run):
    pool = step(run, "COMBINE", "", [trimmed(run, sample) for sample in FOUR], "all.fq", reads(360))
    step(run, "ASSEMBLE", "", [pool], "contigs.fa", ">c\nACGT\n")
    found = report(run)
    assert found.statuses == dict.fromkeys(FOUR, "retained")
    assert found.steps == ["input", "trim"]


def test_replicates_that_are_merged_late_stay_samples(run):
    for group in ("ko", "wt"):
        bams = [aligned(run, f"{group}_R{n}") for n in (1, 2)]
        step(run, "MERGE_REPLICATES", group, bams, "merged.sam", sam(160))
    assert report(run).statuses == dict.fromkeys(["ko_R1", "ko_R2", "wt_R1", "wt_R2"], "retained")


def test_a_side_branch_fails_while_the_sample_goes_on(run):
    for sample in FOUR:
        raw = run.file(f"data/{sample}.fastq", reads(100))
        if sample == "gut":
            run.task("FASTQC", sample, [raw], status="FAILED", declared=["*.html"])
        else:
            run.task("FASTQC", sample, [raw], {"qc.html": "<html>", "qc.zip": b"PK\0"})
        aligned(run, sample)
    for _ in ("with work directories", "with only the trace"):
        found = report(run)
        assert not found.troubled()
        assert found.reason("gut") == "fastqc failed"
        shutil.rmtree(run.folder / "work", ignore_errors=True)


def test_an_interrupted_run_leaves_samples_unfinished(run):
    aligned(run, "gut")
    run.task("ALIGN", "liver", [trimmed(run, "liver")], status="ABORTED")
    trimmed(run, "lung")
    found = report(run)
    assert found.statuses == {"gut": "retained", "liver": "unfinished", "lung": "unfinished"}
    assert found.fate("lung") == ("unfinished", "align", "trim")
    assert found.verdict("align") == "ok"


def test_a_killed_nextflow_leaves_no_open_row_but_its_log_stops(run):
    aligned(run, "gut")
    trimmed(run, "lung")
    run.file(".nextflow.log", "Workflow started -- trace file: /elsewhere/trace.txt\n")
    assert report(run).statuses["lung"] == "unfinished"
