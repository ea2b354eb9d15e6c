# Stands in for an aligner: a read maps unless it is all G.
BEGIN { OFS = "\t"; print "@SQ", "SN:chr1", "LN:100" }
/^@/ { next }
$10 !~ /^G+$/ { $2 = 0; $3 = "chr1"; $4 = 1; $5 = 60; $6 = length($10) "M" }
{ print }
