#!/usr/bin/env bash
# interleave.sh PAIRED FILE...
# Print a sample's FASTQ files, lane by lane, with the mates of a pair next to each other.
#
# BBTools cannot be given the files themselves: it takes one lane, may end without an error at a
# cut-off file, and in 40.02 loses step between two. This is not Python, which its image lacks.
set -euo pipefail

text_of() {
    case $1 in
        *.gz) gzip -cd "$1" || printf '\ndamaged\n' ;; # awk cannot see our exit code
        *) cat "$1" ;;
    esac
}

paired=$1
shift
while (($#)); do
    if [ "$paired" = true ]; then file1=$1 file2=$2; shift 2; else file1=$1 file2=/dev/null; shift; fi
    NAME1=$(readlink -f "$file1") NAME2=$(readlink -f "$file2") awk -v paired="$paired" '
        function fail(message) { print "Error: " message > "/dev/stderr"; exit 1 }

        function copy_read(mate,    name, bases, plus, qualities) {
            do { if ((getline name < ARGV[mate]) <= 0) return 0 } while (name == "" || name == "\r")
            getline bases < ARGV[mate]
            getline plus < ARGV[mate]
            getline qualities < ARGV[mate]
            if (substr(plus, 1, 1) != "+" || length(bases) != length(qualities))
                fail(ENVIRON["NAME" mate] " is cut off or damaged at read " (reads + 1))
            print name "\n" bases "\n+\n" qualities
            return 1
        }

        BEGIN {
            for (reads = 0; more = copy_read(1); reads++)
                if (paired == "true" && !copy_read(2)) break
            if (more || copy_read(2))
                fail(ENVIRON["NAME1"] " and " ENVIRON["NAME2"] " differ in their number of reads")
        }' <(text_of "$file1") <(text_of "$file2")
done
