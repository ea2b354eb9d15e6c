// From lesson 6: a channel of ['gut', its reads].
def read_samples(sheet) {
    channel
        .fromPath(sheet, checkIfExists: true)
        .splitCsv(header: true)
        .map { row -> [row.sample, file(row.fastq)] }
}
