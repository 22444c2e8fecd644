# Draws the CSV files of the current folder. The first column of each is the x axis, and the others are series.
# Its argument is the property that has a panel of its own.

set datafile separator comma
set datafile missing ""
set border 3 linecolor "#666666"
set tics nomirror out scale 0.5
set grid ytics linecolor "#dddddd" linetype 1
set key autotitle columnhead noenhanced samplen 2 reverse Left
set style data linespoints
set pointsize 0.6

array colours = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999"]
array shapes = [7, 5, 9, 13, 11, 6, 4, 8]
do for [i = 1:|colours|] {
    set linetype i linecolor rgb colours[i] linewidth 1.6 pointtype shapes[i]
}

figure(name, height) = sprintf("set terminal svg size 900, %d font 'sans-serif,12' background 'white' noenhanced; \
                                set output '%s.svg'", height, name)
every_series(file) = sprintf("plot for [i = 2:*] '%s.csv' using 1:i", file)
named_series(file, names) = sprintf("plot for [name in '%s'] '%s.csv' using 1:name title name", names, file)

eval figure("precision", 420)
set multiplot layout 1, 3
set xlabel "years since the prediction"
set ylabel "cumulative precision@50"
set xtics 1
set yrange [0:0.5 < *]
set key top left
set title ARG1
eval named_series("precision_of_one", "embedding sd ysd embedding_sd random")
set title "all properties"
eval named_series("precision_of_all", "embedding sd ysd embedding_sd random")
set title "all properties, other methods"
eval named_series("precision_of_all", "transition item_mp user_mp popularity")
unset multiplot

eval figure("sweeps", 660)
set multiplot layout 2, 2
set xtics autofreq
set yrange [0:*]
set key below
set ylabel "precision@50"
set title "embedding_sd: the weight of the embedding"
set xlabel "beta"
eval every_series("beta")
set title "ysd: how many years count"
set xlabel "memory"
eval every_series("memory")
set ylabel "precision@50 after five years"
set title "embedding_sd: the choice of g"
set xlabel "beta"
eval every_series("g")
set title "the count threshold"
set xlabel "min_papers"
eval every_series("threshold")
unset multiplot

eval figure("dynamics", 340)
set title "how each year's discoveries were scored"
set xlabel "year of discovery, counted from the prediction"
set ylabel "AUROC against the undiscovered"
set xtics 1
set yrange [* < 0.5:*]
set key outside right center vertical
eval every_series("dynamics")

eval figure("discoverers", 400)
set multiplot layout 1, 2
set xtics 3
set xlabel "year"
set yrange [0:*]
set key below
set title "discoveries"
set ylabel "materials first studied with the property"
eval every_series("discoveries")
set title "what discoverers had written about before"
set ylabel "share"
eval every_series("experience")
unset multiplot

eval figure("groc", 420)
set multiplot layout 1, 2
set style data lines
set xtics autofreq
set key inside top left vertical
set xlabel "links recommended"
set title "revised GROC"
set ylabel "hits"
eval every_series("groc")
set title "precision"
set ylabel "hits per recommendation"
unset key
plot for [i = 2:*] "groc.csv" using 1:(column(i) / $1) title columnhead(i)
unset multiplot

eval figure("roc", 440)
set multiplot layout 1, 2
set xlabel "false positive rate"
set ylabel "true positive rate"
set key inside bottom right noreverse Right invert
do for [keyword in "antiferromagnet superconduct"] {
    set title keyword
    eval every_series("roc_".keyword)
}
unset multiplot

eval figure("mentions", 360)
set logscale xy
set yrange [0.8:*]
set key inside top right vertical
set title "how often materials are mentioned"
set xlabel "papers"
set ylabel "materials"
plot "mentions.csv" using 1:2 with points pointsize 0.4, "" using 1:3
