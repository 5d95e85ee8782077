# Doxygen's input filter, which keeps its markup out of the headers: a header's opening comment becomes a page
# for all that it declares, and that of detent.h the front page. Line numbers stay as they are.

FNR == 1 {
    name = FILENAME
    sub(/.*\//, "", name)
    page = name
    sub(/\.h$/, "", page)
    if (page == "detent")
        sub(/^\/\*\*/, "/** @mainpage API reference \\ilinebr")
    else
        sub(/^\/\*\*/, "/** @file */ /** @defgroup " page "_h " name " \\ilinebr")
}

page != "detent" && /^#define DETENT_[A-Z]*_H$/ { $0 = "/** @addtogroup " page "_h \\ilinebr @{ */" }

{ print }

END {
    if (page != "detent")
        print "/** @} */"
}
