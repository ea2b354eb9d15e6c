include { find_books ; remove_pg } from './steps.nf'
include { count_words } from './steps.nf'

workflow {
    remove_pg(find_books('books/*/*.txt'))
    count_words(remove_pg.out)
}
