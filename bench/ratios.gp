# One dot for each comparison. Standard input has its ratio, and the place and name of its topic.
# The caller sets chart, topics and papers.

set terminal svg size 720, 90 + 26 * topics font "sans-serif,12" background "white" noenhanced
set output chart
set border 1 linecolor "#666666"
set tics nomirror out scale 0.5
set ytics scale 0
set grid xtics ytics linecolor "#dddddd" linetype 1
set logscale x
set format x "%gx"
set xrange [* < 0.5:10 < *]
set yrange [0.5 - topics:0.5]
set xlabel "times as fast as the peer, on " . papers
# The target.
set arrow from 2, graph 0 to 2, graph 1 nohead dashtype 2 linecolor "#d55e00"
plot "/dev/stdin" using 1:2:ytic(3) notitle pointtype 7 pointsize 0.7 linecolor "#0072b2"
