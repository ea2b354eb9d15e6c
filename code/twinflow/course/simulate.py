"""Make the lessons' reads: few enough to read by eye, and the same every time."""

import random
from pathlib import Path

PAIRS, READ_LENGTH, FRAGMENT_LENGTH = 50, 100, 150
CONTAMINANT = "".join(random.Random(0).choices("ACGT", k=1000))
COMPLEMENT = str.maketrans("ACGT", "TGCA")
GOOD, FAIR, POOR, BAD = "D", ":", "&", ")"  # Phred 35, 25, 5 and 8
# Every other sample has one contaminant pair in five, and good reads that end badly.
ALL_CONTAMINANT, ALL_POOR, PARTLY_FAIR = "blank", "murky", "pond"


def write_reads(folder: Path, samples: list[str]) -> None:
    (folder / "reads").mkdir(exist_ok=True)
    rows = ["sample,fastq\n"]
    for lane, sample in enumerate(samples, 1):
        (folder / f"reads/lane{lane}.fastq").write_text(interleaved_fastq(sample))
        rows.append(f"{sample},reads/lane{lane}.fastq\n")
    (folder / "samples.csv").write_text("".join(rows))
    (folder / "contaminant.fa").write_text(f">contaminant\n{CONTAMINANT}\n")


def interleaved_fastq(sample: str) -> str:
    chance = random.Random(sample)
    records = []
    for pair in range(PAIRS):
        bases = fragment(sample, pair, chance)
        for mate, strand in enumerate([bases, bases.translate(COMPLEMENT)[::-1]], 1):
            read = strand[:READ_LENGTH]
            records.append(f"@{sample}.{pair}/{mate}\n{read}\n+\n{qualities(sample, pair)}\n")
    return "".join(records)


def fragment(sample: str, pair: int, chance: random.Random) -> str:
    if pair % 5 and sample != ALL_CONTAMINANT:
        return "".join(chance.choices("ACGT", k=FRAGMENT_LENGTH))
    start = chance.randrange(len(CONTAMINANT) - FRAGMENT_LENGTH)
    bases = list(CONTAMINANT[start : start + FRAGMENT_LENGTH])
    if pair % 10 == 5:  # with errors so close together that only a tolerant search finds it
        for position in range(FRAGMENT_LENGTH):
            if position % 20 < 2:
                bases[position] = bases[position].translate(COMPLEMENT)
    return "".join(bases)


def qualities(sample: str, pair: int) -> str:
    if sample == ALL_POOR:
        return POOR * READ_LENGTH
    usable = 40 if pair % 10 == 9 else 90
    scores = GOOD * 70 + (FAIR if sample == PARTLY_FAIR else GOOD) * 20
    return scores[:usable].ljust(READ_LENGTH, BAD)
