import pytest

from engines import run


@pytest.fixture(scope="session")
def one_sample(tmp_path_factory, cohort):
    """Parameters for the smallest run that uses every BBTools step."""
    sheet = tmp_path_factory.mktemp("sheet") / "sheet.csv"
    sheet.write_text(
        f'sample,fastq_1,fastq_2\ns,"{cohort}/healthy_1_1.fastq.gz","{cohort}/healthy_1_2.fastq.gz"\n'
    )
    return {"pipeline": "reads", "samplesheet": sheet, "multiqc": "false"}


@pytest.fixture(scope="session")
def local_run(tmp_path_factory, one_sample):
    return run("snakemake", tmp_path_factory.mktemp("local"), profiles=["standard"], **one_sample)
