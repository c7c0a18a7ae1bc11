#!/bin/bash
# manual.sh BILLOW OUTPUT: writes the man page from the command's own help, so that the two cannot disagree.
set -euo pipefail
billow=$1

escape() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g'
}

# A help page is paragraphs: the usage, the command's own options, then titled groups of options that commands share.
help_to_roff() {
    escape | awk -v RS= '
        function options(text,    lines, count, i, gap, roff) {
            gsub(/\n         +/, " ", text)
            count = split(text, lines, "\n")
            for (i = 1; i <= count; i++) {
                sub(/^ +/, "", lines[i])
                gap = lines[i] ~ /^\\-/ ? index(lines[i], "  ") : 0
                if (gap) {
                    roff = roff ".TP\n.B " substr(lines[i], 1, gap - 1) "\n"
                    lines[i] = substr(lines[i], gap)
                    sub(/^ +/, "", lines[i])
                }
                roff = roff (gap ? "" : ".PP\n") "\\&" lines[i] "\n"
            }
            return roff
        }
        { title = substr($0, 1, index($0, "\n") - 1); body = substr($0, length(title) + 2) }
        /^Usage: / { printf ".SS %s\n%s", substr(title, 8), options(body); next }
        title !~ /^[A-Z].*:$/ { printf "%s", options($0); next }
        {
            sub(/:$/, "", title)
            if (!(title in seen)) shared = shared ".SS " title "\n" options(body)
            seen[title]
            sub(/,.*/, "", title)
            print ".PP\nIt takes the \\fB" title "\\fP below."
        }
        END { printf ".SH SHARED OPTIONS\n%s", shared }'
}

overview=$("$billow" --help)
commands=$(awk '/^  billow / { print $2 }' <<<"$overview")
reference=$(for command in $commands; do "$billow" "$command" --help && echo; done | help_to_roff)

cat >"$2" <<END
.TH BILLOW 1 "" "$("$billow" --version)"
.nh
.ad l
.SH NAME
billow \- draw living skies, and make clouds from photographs
.SH SYNOPSIS
.B billow
.I COMMAND
[options]
.br
.B billow \-\-help
|
.B \-\-version
.SH DESCRIPTION
Billow draws moving clouds, the sun, the moon and the stars, from a preset, a weather report or a scene file.
Units are metres, seconds and degrees.
Azimuths run clockwise from north, and wind is named by where it comes from.
Messages and progress go to standard error.
.SH COMMANDS
$reference
.SH EXIT STATUS
0 when the job is done, 1 when it failed, and 2 when the input is wrong.
.SH EXAMPLES
.nf
billow render \-\-preset fair \-\-sun 250,6 \-\-look 230,15 \-o sky.png
billow cut holiday.jpg \-o my\-clouds
billow render \-\-clouds my\-clouds \-\-frames 240 \-o sky.mp4
.fi
.SH SEE ALSO
The manual, which also covers scene files and the C library, is installed in
.IR share/doc/billow .
END
