import pytest

from counters.makers import bcf, count_files, vcf, write
from twinflow.dropout.counters import count_carried, count_file

COHORT = vcf(
    [(1, "C", "0/1", "0/0", "./."), (2, "C,G", "2|2", "0|0", "./1"), (3, "T", "1", "0", ".")],
    samples=["ann", "bob", "cy"],
)


@pytest.fixture(params=["vcf", "bcf"])
def save(request, tmp_path):
    def save(text):
        path = write(tmp_path / "calls.vcf", text)
        return path if request.param == "vcf" else bcf(tmp_path / "calls.bcf", path)

    return save


def test_each_sample_of_a_cohort_counts_what_it_carries(save):
    path = save(COHORT)
    assert count_file(path)[1:5] == (3, 3, "variants", "data")
    carried = {sample: found.count for sample, found in count_carried(path).items()}
    assert carried == {"ann": 3, "bob": 0, "cy": 1}


@pytest.mark.parametrize("alt", ["<*>", "<NON_REF>", "."])
def test_a_pileup_or_gvcf_holds_sites(save, alt):
    assert count_file(save(vcf([(1, alt), (2, "C"), (3, alt)])))[2:4] == (3, "sites")


def test_a_file_without_genotypes_has_no_carriers(save):
    assert count_carried(save(vcf([(1, "C")]))) == {}


def test_a_bcf_of_a_vcf_counts_once_and_regions_add_up(tmp_path):
    calls = write(tmp_path / "calls.vcf", COHORT)
    assert count_files([calls, bcf(tmp_path / "calls.bcf", calls)]).count == 3
    regions = [write(tmp_path / f"{at}.vcf", vcf([(at, "C")])) for at in (1, 2)]
    assert count_files(regions).count == 2
