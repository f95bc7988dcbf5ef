#!/bin/sh
# Draws the rules of Gounki into the current folder, with one command a figure.
# Usage: rule-figures.sh [EXTENSION [OPTION...]], such as: rule-figures.sh pdf --language fr
set -eu
to=${1:-svg}
[ $# = 0 ] || shift
set -- --size 45mm --no-turn "$@"

gounki-diagram "$@" -o "01-legend.$to" --legend
gounki-diagram "$@" -o "02-start.$to" --position 'cscscscs/scscscsc/8/8/8/8/CSCSCSCS/SCSCSCSC w'

# The moves of each stack.
for stack in S C SS CC SC SSS CCC SSC CCS; do
    gounki-diagram "$@" -o "03-moves-$stack.$to" --position "8/8/8/8/8/3($stack)4/8/8 w" \
        --options d3 --crop a2:g6
done
gounki-diagram "$@" -o "04-three-stacks.$to" --position '8/5(sc)2/8/8/8/2(CC)5/5(SS)2/8 w' \
    --options c3 --options f2 --options f7

# The deployments of the mixed triples, by the shape that is dropped first.
for stack in CCS SSC; do
    for shape in circles squares; do
        gounki-diagram "$@" -o "05-deploy-$stack-$shape.$to" \
            --position "8/8/8/8/8/3($stack)4/8/8 w" --deployments "d3:$shape" --crop a2:g7
    done
done

gounki-diagram "$@" -o "06-rebounds.$to" --position '8/8/8/8/6(CC)1/1(CCC)6/6(SS)1/8 w' \
    --actions 'g4-g6 g2-g2 b3*a4,b5,c6'
gounki-diagram "$@" -o "07-three-actions.$to" --position '8/1(cc)4s1/8/3S4/5(SC)2/8/2C5/2S5 w' \
    --actions 'c1-c2+ b7xd5 f4*f5,e6'

# White gives up the circles to draw the guard away, and the squares run through.
gounki-diagram "$@" -o "08-sacrifice.$to" --position '8/5s2/8/2(CC)3(SS)1/8/8/8/8 w' \
    --then 'c5-e7 f7xe7 g5-g7 e7-f7 g7-OUT' --numbers all --crop auto

gounki-diagram "$@" -o "09-win.$to" --position '1s6/4(CC)3/6c1/8/8/2S5/8/8 w' --then e7-OUT
