params.plot = true
params.copies = 1

workflow {
    plot = params.plot.toString().toBoolean()
    copies = params.copies as Integer
    println("plot: ${plot ? 'yes' : 'no'}, twice the copies: ${copies * 2}")
}
