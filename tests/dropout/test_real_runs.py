"""What public pipelines do that a tracker could misread."""

import os
import shutil

import pytest

from counters.makers import SAM_HEADER, alignment, bam, vcf
from dropout.runs import FOUR, aligned, reads, report, sam, step, trimmed, variants


def test_no_tags_and_one_file_name_for_all(run):
    kept = {"gut": 90, "liver": 80, "lung": 70}
    outputs = {sample: trimmed(run, sample, kept[sample], tag="") for sample in kept}
    for sample in reversed(kept):  # so that an index means another sample here
        step(run, "ALIGN", "", [outputs[sample]], "sample.bam", sam(kept[sample] - 1))
    found = report(run)
    assert {sample: found.counts(sample) for sample in kept} == {
        "gut": ["100", "90", "89"],
        "liver": ["100", "80", "79"],
        "lung": ["100", "70", "69"],
    }


@pytest.mark.parametrize("tagged", [True, False])
def test_the_first_task_downloads(run, tagged):
    genome = step(run, "GET_GENOME", "", [], "tempfile", ">chr1\nACGT\n")
    for name, number in {"SRR1": 50, "SRR2": 0, "SRR3": 60}.items():
        fetched = step(run, "FETCH", name * tagged, [], f"{name}.fastq", reads(number))
        step(run, "ALIGN", name * tagged, [fetched, genome], f"{name}.bam", sam(number))
    found = report(run)
    assert found.steps == ["fetch", "align"]
    assert (found.fate("SRR2"), found.reason("SRR2")) == (
        ("dropped", "fetch", ""),
        "empty on arrival",
    )
    assert found.retention["SRR3"]["retained_pct"] == "100.0"


def test_only_mapped_fragments_count(run):
    mapped = "".join(alignment(f"r{n}", 67) + alignment(f"r{n}", 131) for n in range(15))
    unmapped = "".join(alignment(f"r{n}", 77) + alignment(f"r{n}", 141) for n in range(15, 90))
    step(run, "ALIGN", "gut", [trimmed(run, "gut")], "gut.bam", SAM_HEADER + mapped + unmapped)
    cell = report(run).cells["gut", "align"]
    assert (cell["count"], cell["records"], cell["unit"]) == ("15", "180", "fragments")


def test_reads_trimmed_to_no_bases_blame_the_trimmer(run):
    for sample in FOUR:
        aligned(run, sample)
    raw = run.file("data/dimer.fastq", reads(100))
    hollow = step(run, "TRIM", "dimer", [raw], "t.fastq", reads(12) + reads(88, "x", bases=""))
    step(run, "ALIGN", "dimer", [hollow], "aligned.sam", sam(11, 89))
    assert report(run).fate("dimer") == ("low", "trim", "input")


def test_a_sam_and_a_bam_of_the_same_reads_count_once(run):
    for sample in FOUR:
        folder = run.task(
            "ALIGN", sample, [trimmed(run, sample)], {"a.sam": sam(90)}, declared=["*.bam"]
        )
        bam(folder / "a.bam", sam(90), header="")
    assert report(run).counts("gut") == ["100", "90", "90"]


def test_a_task_that_links_its_input_and_adds_an_index(run):
    for sample in FOUR:
        source = aligned(run, sample)
        folder = run.task("INDEX", sample, [source], {"x.bam.bai": b"BAI\1\0"}, declared=["*.bam"])
        (folder / "x.bam").symlink_to(source)
        step(run, "CALL", sample, [folder / "x.bam"], "calls.vcf", variants(5))
    found = report(run)
    assert found.counts("gut") == ["100", "90", "80", "80", "5"]
    assert not found.troubled()


def test_deleted_intermediates_are_uncounted_and_bracket_the_loss(run):
    for sample in FOUR:
        source = aligned(run, sample, mapped=9 if sample == "gut" else 80)
        step(run, "SORT", sample, [source], "sorted.sam", source.read_text())
        source.unlink()
    found = report(run)
    assert found.cell("gut", "align") == ("", "uncounted")
    assert found.fate("gut") == ("low", "sort", "trim")
    assert "between trim and sort" in found.reason("gut")
    assert found.attrition["sort"]["parent"] == "trim"


def test_deleted_work_directories_of_one_step(run):
    for sample in FOUR:
        source = aligned(run, sample)
        step(run, "SORT", sample, [source], "sorted.sam", sam(80))
        if sample != "skin":
            shutil.rmtree(source.parent)
    found = report(run)
    assert not found.troubled()
    assert (found.counts("gut"), found.counts("skin")[2]) == (["100", "90", "", "80"], "80")


def test_results_moved_out_of_the_work_directory_are_not_missing(run):
    finals = [aligned(run, sample) for sample in FOUR]
    run.write_trace()
    for final in finals:
        final.unlink()
        os.utime(final.parent / ".exitcode", (0, 0))
    found = report(run)
    assert found.cell("gut", "align") == ("", "uncounted")
    assert not found.troubled()


@pytest.mark.parametrize("tagged", [True, False])
def test_a_bad_lane_is_named_and_pooling_is_no_gain(run, tagged):
    for sample in FOUR:
        lanes = []
        for lane in (f"{sample}_L1", f"{sample}_L2"):
            raw = run.file(f"data/{lane}.fq", reads(100, lane))
            kept = reads(10 if lane == "gut_L2" else 92, lane)
            lanes.append(step(run, "TRIM", lane * tagged, [raw], "t.fq", kept))
        step(run, "CAT", sample * tagged, lanes, "all.fq", "".join(p.read_text() for p in lanes))
    found = report(run)
    assert found.statuses == dict.fromkeys(FOUR, "retained")
    assert found.counts("gut") == ["200", "102", "102"]
    assert found.reason("gut") == "lane gut_L2 kept 10.0% at trim"
    assert found.attrition["cat"]["median_retained_pct"] == "100.0"


def test_samples_that_bypass_the_lane_merge_stay_apart(run):
    lanes = [trimmed(run, f"mouse_1_{lane}") for lane in (1, 2)]
    ready = {"mouse_1": step(run, "CAT", "mouse_1", lanes, "all.fq", reads(180))}
    ready |= {sample: trimmed(run, sample) for sample in ("mouse_2", "mouse_3")}
    for sample, clean in ready.items():
        step(run, "ALIGN", sample, [clean], "out.sam", sam(80))
    found = report(run)
    assert list(found.statuses) == list(ready)
    assert (found.statuses["mouse_2"], found.reason("mouse_2")) == ("retained", "")


def test_mates_are_told_by_their_read_names(run):
    mates = [run.file(f"mates/{side}.fq", reads(40)) for side in ("forward", "reverse")]
    repeats = [run.file(f"repeats/pool_{n}.fq", reads(40, f"run{n}_")) for n in (1, 2)]
    step(run, "ALIGN", "paired", mates, "out.sam", sam(40))
    step(run, "ALIGN", "repeated", repeats, "out.sam", sam(80))
    found = report(run)
    assert (found.counts("paired"), found.counts("repeated")) == (["40", "40"], ["80", "80"])


@pytest.mark.parametrize("samples", [["gut"], FOUR])
@pytest.mark.parametrize("parts", [["1", "2"], ["L001_R1", "L001_R2", "L002_R1", "L002_R2"]])
def test_mates_that_are_trimmed_apart_and_meet_in_no_alignment(run, samples, parts):
    for sample in samples:
        clean = []
        for part in parts:
            raw = run.file(f"data/{sample}_{part}.fq", reads(50, sample + part[:-1]))
            clean.append(step(run, "TRIM", "", [raw], "t.fq", raw.read_text()))
        step(run, "QUANT", "", clean, "genes.tsv", "gene\ttpm\na\t1\n")
    found = report(run)
    fragments = str(25 * len(parts))
    assert {s: found.counts(s) for s in found.statuses} == dict.fromkeys(
        samples, [fragments, fragments, "1"]
    )


def test_a_pileup_becoming_variants_is_no_loss_but_filtering_them_is(run):
    sites = "".join(f"chr1\t{n + 1}\tA\t3\t...\tIII\n" for n in range(3000))
    for sample in FOUR:
        pileup = step(run, "PILEUP", sample, [aligned(run, sample)], "x.pileup", sites)
        calls = step(run, "CALL", sample, [pileup], "raw.vcf", variants(50))
        step(run, "FILTER", sample, [calls], "ok.vcf", variants(11 if sample == "gut" else 48))
    found = report(run)
    assert (found.verdict("call"), found.attrition["call"]["median_retained_pct"]) == ("ok", "")
    assert found.fate("gut") == ("low", "filter", "call")


def test_a_cohort_vcf_is_counted_by_genotype_column(run):
    records = [(n + 1, "C", "0/1" if n < 37 else "0/0", "1/1", "./.") for n in range(214)]
    names = ["s1", "s10", "s2"]
    inputs = [aligned(run, sample) for sample in names]
    step(run, "JOINT", "", inputs, "all.vcf", vcf(records, names))
    found = report(run)
    assert [found.cell(sample, "joint")[0] for sample in names] == ["37", "214", "0"]
    assert found.fate("s2") == ("dropped", "joint", "align")


@pytest.mark.parametrize("columns, parent", [(FOUR, "joint"), (list("wxyz"), "align")])
def test_a_sample_is_followed_out_of_a_cohort_step(run, columns, parent):
    calls = vcf([(1, "C", *["0/1"] * 4)], columns)
    joint = step(run, "JOINT", "", [aligned(run, sample) for sample in FOUR], "all.vcf", calls)
    for sample in FOUR:
        step(run, "SPLIT", sample, [joint], "own.vcf", variants(1))
    found = report(run)
    assert (found.attrition["split"]["parent"], found.cell("gut", "split")[0]) == (parent, "1")


def test_steps_that_only_report_are_uncounted(run):
    for sample in FOUR:
        clean = trimmed(run, sample)
        run.task("FASTQC", sample, [clean], {"qc.html": "<html>", "qc.zip": b"PK\0"})
        run.task("NOTE", sample, [clean], {"n50.txt": "N50 length:\t2 KB\n"})
        folder = run.task("SALMON", sample, [clean], declared=[sample])
        run.file(folder / sample / "quant.sf", "Name\tTPM\ngene\t1.5\n")
    found = report(run)
    assert {found.cell("gut", name) for name in ("fastqc", "note", "salmon")} == {("", "uncounted")}
    assert not found.troubled()


def test_marked_duplicates_are_no_loss_unless_the_filter_asks(run):
    marked = sam(20) + sam(60, name="d", flag=1024).removeprefix(SAM_HEADER)
    for sample in FOUR:
        step(run, "MARKDUP", sample, [aligned(run, sample)], "marked.sam", marked)
    assert report(run).verdict("markdup") == "ok"
    found = report(run, "--no-duplicates")
    assert (found.cell("gut", "markdup")[0], found.verdict("markdup")) == ("20", "systemic")


def test_rejects_are_not_the_main_output_unless_only_they_go_on(run):
    for sample in FOUR:
        outputs = {"host.sam": sam(10), "unmapped.fq": reads(80)}
        microbes = run.task("HOST", sample, [trimmed(run, sample)], outputs) / "unmapped.fq"
        run.task(
            "MERGE", sample, [microbes], {"merged.fq": reads(50), "unmerged.fq": reads(30, "u")}
        )
    assert report(run).counts("gut") == ["100", "90", "80", "50"]


def test_scattered_tasks_add_up_and_intervals_are_no_samples(run):
    beds = [run.file(f"data/part{n}.bed", f"chr{n}\t1\t9\n") for n in range(6)]
    intervals = [step(run, "PAD", bed.stem, [bed], "padded.bed", bed.read_text()) for bed in beds]
    for sample in ("gut", "lung"):
        source = aligned(run, sample)
        parts = [
            step(run, "CALL", sample, [source, bed], "p.vcf", variants(2)) for bed in intervals
        ]
        step(run, "GATHER", sample, parts, "all.vcf", variants(12))
    found = report(run)
    assert list(found.statuses) == ["gut", "lung"]
    assert found.counts("gut") == ["100", "90", "80", "12", "12"]


def test_only_the_last_attempt_counts(run):
    clean = trimmed(run, "gut")
    run.task("ALIGN", "gut", [clean], {"half.sam": sam(3)}, status="FAILED")
    step(run, "ALIGN", "gut", [clean], "out.sam", sam(80))
    found = report(run)
    assert (found.statuses, found.counts("gut")) == ({"gut": "retained"}, ["100", "90", "80"])


def test_one_failed_chunk_is_no_retry_of_another(run):
    source = aligned(run, "gut")
    first, second = (run.file(f"data/chr{n}.bed", f"chr{n}\t1\t9\n") for n in (1, 2))
    run.task("CALL", "gut", [source, first], status="FAILED")
    step(run, "CALL", "gut", [source, second], "p.vcf", variants(2))
    assert report(run).fate("gut") == ("failed", "call", "align")


def test_samples_begin_where_a_pool_is_demultiplexed(run):
    pool = run.file("data/flowcell.fq", reads(150))
    outputs = {"gut.fq": reads(70, "g"), "lung.fq": reads(60, "l"), "skin.fq": ""}
    folder = run.task("SPLIT", "", [pool], outputs)
    for name, content in outputs.items():
        step(run, "TRIM", name.removesuffix(".fq"), [folder / name], "t.fq", content)
    found = report(run)
    assert found.statuses == {"gut": "retained", "lung": "retained", "skin": "dropped"}


def test_samples_need_not_be_reads(run):
    database = step(run, "MAKEDB", "", [run.file("db.fa", ">p\nMKV\n")], "db.idx", b"\0")
    for name in ("E. coli", "B. subtilis", "phage"):
        genome = run.file(f"genomes/{name}.fna", ">c\nACGT\n")
        genes = step(run, "GENES", name, [genome], "g.faa", ">g\nMKV\n" * (name != "phage"))
        step(run, "SEARCH", name, [genes, database], "hits.tsv", "query\thit\ng\t1\n")
    found = report(run)
    assert found.statuses == {"B. subtilis": "retained", "E. coli": "retained", "phage": "dropped"}


def test_a_bad_file_does_not_sink_the_report(run):
    for sample in FOUR:
        aligned(run, sample)
    step(run, "ALIGN", "cut", [trimmed(run, "cut")], "cut.bam", b"\x1f\x8b\x08\x04 cut short")
    found = report(run)
    assert found.cell("cut", "align") == ("", "unreadable")
    assert found.reason("cut") == "unreadable at align"


def test_steps_keep_their_prefix_only_where_two_collide(run):
    for sample in FOUR:
        first = step(run, "ALL:DNA:SORT", sample, [aligned(run, sample)], "s.sam", sam(80))
        step(run, "ALL:RNA:SORT", sample, [first], "s.sam", sam(80))
    assert report(run).steps == ["input", "trim", "align", "dna:sort", "rna:sort"]


@pytest.mark.parametrize(
    "ids",
    [
        ["sample_1", "sample_2", "sample_10"],
        ["ctrl_rep1", "treat_rep1"],
        ["A", "A_2", "A_2_b"],
        ["1", "2", "3"],
        ["S1.v2", "S2.v2"],
        ["only one"],
    ],
)
def test_ids_come_through_whole(run, ids):
    for sample in ids:
        aligned(run, sample)
    assert sorted(report(run).statuses) == sorted(ids)
