# shellcheck shell=sh
# For test scripts. Sets $root (the checkout) and $work (a folder outside it, removed at the end).

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
passed=0
failed=0

# check FUNCTION [ARGUMENT...]: runs it with `set -e` in an empty folder, and shows its output if it fails.
check() {
    folder=$work/$((passed + failed))
    mkdir "$folder"
    set +e
    (
        set -ex
        cd "$folder"
        "$@"
    ) >"$folder.log" 2>&1
    status=$?
    set -e
    if [ $status -eq 0 ]; then
        passed=$((passed + 1))
        echo "ok      $*"
    else
        failed=$((failed + 1))
        tail -n 40 "$folder.log"
        echo "FAILED  $*"
    fi
}

finish() {
    echo "$passed passed, $failed failed"
    [ "$failed" -eq 0 ]
}

# Fails, and shows them, if there are any lines on standard input.
none() {
    ! grep .
}

# from_docs PAGE HEADING LANGUAGE: prints the code blocks of that language in one section of a page of docs/.
from_docs() {
    awk -v heading="$2" -v fence="\`\`\`$3" '
        /^```/ { fenced = !fenced; wanted = fenced && inside && $0 == fence; next }
        !fenced && /^#+ / { sub(/^#+ /, ""); inside = $0 == heading }
        wanted { print; found = 1 }
        END { exit !found }' "$root/docs/$1"
}

# Prints the names of the public functions, sorted.
declared_functions() {
    cc -E -P -DDETENT_API=@ -I"$root/include" "$root/include/detent/detent.h" | tr '\n@' ' \n' |
        sed -n '2,$s/^[^(]*\(detent_[a-z0-9_]*\)(.*/\1/p' | sort
}
