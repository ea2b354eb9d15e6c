set -eu
bbduk="bbduk.sh -Xmx200m threads=1 interleaved=t overwrite=t"
mkdir -p results_sh/filtered results_sh/clean

tail -n +2 samples.csv | while IFS=, read -r sample fastq; do
    filtered=results_sh/filtered/$sample.fastq
    clean=results_sh/clean/$sample.fastq
    $bbduk in=$fastq out=$filtered ref=contaminant.fa k=31 hdist=1
    $bbduk in=$filtered out=$clean qtrim=r trimq=20 minlen=50
done 2> original.log
