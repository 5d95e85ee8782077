# Prints the files named on the command line with their includes from below `root` written in place.
# Includes of the public headers from any other root are dropped: detent.h has them all.

function readable(path,    line, found) {
    if (path in known)
        return 1
    found = (getline line < path) >= 0
    close(path)
    return found
}

function resolve(name, from,    folder) {
    folder = from
    sub(/[^\/]*$/, "", folder)
    if (readable(root "/" name))
        return root "/" name
    return readable(folder name) ? folder name : ""
}

# `conditional`: an #if surrounds the include, so a later one may be the first that counts.
function emit(path, conditional,    line, name, target, depth, guarded, macros, count, i, list) {
    if (path in done || path in active)
        return
    known[path] = active[path] = 1
    print "\n/* " path " */"
    while ((getline line < path) > 0) {
        if (line ~ /^#ifndef [A-Z0-9_]+_H$/ && !depth)
            guarded = 1
        if (line ~ /^#if/)
            depth++
        if (line ~ /^#endif/)
            depth--
        if (line ~ /^#define / && path ~ /\.c$/) {
            name = substr(line, 9)
            sub(/[^A-Za-z0-9_].*/, "", name)
            macros = macros " " name
        }
        if (line ~ /^#include ["<]/) {
            name = substr(line, 11)
            sub(/[">].*/, "", name)
            target = (line ~ /^#include "/ || name ~ /^detent\//) ? resolve(name, path) : ""
            if (target != "")
                emit(target, conditional || depth > guarded)
            if (target != "" || name ~ /^detent\//)
                continue
        }
        print line
    }
    close(path)
    delete active[path]
    if (guarded && !conditional)
        done[path] = 1
    count = split(macros, list, " ")
    for (i = 1; i <= count; i++)
        print "#undef " list[i]
}

BEGIN {
    for (argument = 1; argument < ARGC; argument++)
        emit(ARGV[argument], 0)
}
