# Reads two abidw files, the baseline and then today's, and prints each way in which today's structs and
# enumerators break it. abidiff cannot be told this rule: only a struct that leads with `size` may grow, and
# only past its old end, since a program leaves the padding before that end unset.

function attribute(name,    rest) {
    rest = substr($0, index($0, " " name "='") + length(name) + 3)
    return substr(rest, 1, index(rest, "'") - 1)
}

FNR == 1 { file++ }
/<class-decl .*size-in-bits/ { type = attribute("name"); bits[file, type] = attribute("size-in-bits") + 0 }
/<\/class-decl>/ { type = "" }
/<data-member / { offset = attribute("layout-offset-in-bits") + 0 }
/<enumerator / { facts[file, attribute("name")] = attribute("value") }

/<var-decl / && type != "" {
    member = type "." attribute("name")
    facts[file, member] = "offset " offset ", type " attribute("type-id")
    if (file == 2 && (1, type) in bits && !((1, member) in facts)) {
        if (facts[1, type ".size"] !~ /^offset 0,/)
            print member " is new in a struct that cannot grow"
        else if (offset < bits[1, type])
            print member " is new, and lies within the old struct or its padding"
    }
}

END {
    for (key in facts) {
        split(key, part, SUBSEP)
        if (part[1] == 1 && part[2] ~ /^(detent|DETENT)_/ && facts[2, part[2]] != facts[key])
            print part[2] " was " facts[key] " and is " ((facts[2, part[2]] != "") ? facts[2, part[2]] : "gone")
    }
}
