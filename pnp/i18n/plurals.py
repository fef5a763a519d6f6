"""The plural rule of a catalogue that states none."""

# Languages, how many forms they have, and which form the whole number n takes: the Unicode CLDR's
# rules in gettext's notation. Catalogues without a header rely on these, so a row must never change.
_RULES = (
    (
        "adp bam bm bo bod bur chi cmn dz dzo hnj ibo id ig ii iii in ind ja jav jbo jpn jv jw kde kea "
        "khm km ko kor lao lkt lo may ms msa my mya nqo osa sag sah ses sg su sun th tha tib to ton tpi "
        "vi vie wo wol yo yor yue zh zho zsm",
        1,
        "0",
    ),
    (
        "ak aka am amh arm as asm ben bh bho bih bn csw dgo doi fa fas ff fuc ful gom gu guj hi hin hy "
        "hye kab kan kn kok lin ln mg mlg nso pa pan pcm per pes plt prp si sin ti tir tw twi wa wln zu "
        "zul",
        2,
        "(n > 1)",
    ),
    ("tzm", 2, "n >= 2 && (n < 11 || n > 99)"),
    ("ice is isl mac mk mkd", 2, "(n % 10 != 1 || n % 100 == 11)"),
    ("ceb fil tgl tl", 2, "n != 1 && n != 2 && n != 3 && (n % 10 == 4 || n % 10 == 6 || n % 10 == 9)"),
    ("blo chv cv ksh lag", 3, "(n == 0 ? 0 : n == 1 ? 1 : 2)"),
    ("he heb ike iku iu iw naq sat se sma sme smj smn sms", 3, "(n == 1 ? 0 : n == 2 ? 1 : 2)"),
    ("ces cs cze sk slk slo", 3, "(n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2)"),
    ("ca cat es it ita lld pt-PT scn spa vec", 3, "(n == 1 ? 0 : n != 0 && n % 1000000 == 0 ? 1 : 2)"),
    ("shi", 3, "(n == 0 || n == 1 ? 0 : n >= 2 && n <= 10 ? 1 : 2)"),
    ("fr fra fre por pt", 3, "(n == 0 || n == 1) ? 0 : n != 0 && n % 1000000 == 0 ? 1 : 2"),
    ("mo mol ro ron rum", 3, "(n == 1 ? 0 : n == 0 || n != 1 && n % 100 >= 1 && n % 100 <= 19 ? 1 : 2)"),
    ("pl pol", 3, "n == 1 ? 0 : n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 12 || n % 100 > 14) ? 1 : 2"),
    (
        "lav lv lvs prg",
        3,
        "(n % 10 == 0 || n % 100 >= 11 && n % 100 <= 19 ? 0 : n % 10 == 1 && n % 100 != 11 ? 1 : 2)",
    ),
    (
        "be bel bos bs cnr hr hrv ru rus scc scr sr srp uk ukr",
        3,
        "n % 10 == 1 && n % 100 != 11 ? 0 : n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 12 || n % 100 > 14) "
        "? 1 : 2",
    ),
    (
        "lit lt",
        3,
        "n % 10 == 1 && (n % 100 < 11 || n % 100 > 19) ? 0 : n % 10 >= 2 && n % 10 <= 9 && (n % 100 < 11 "
        "|| n % 100 > 19) ? 1 : 2",
    ),
    ("dsb hsb sl slv", 4, "n % 100 == 1 ? 0 : n % 100 == 2 ? 1 : (n % 100 == 3 || n % 100 == 4) ? 2 : 3"),
    (
        "gd gla",
        4,
        "(n == 1 || n == 11) ? 0 : (n == 2 || n == 12) ? 1 : (n >= 3 && n <= 10 || n >= 13 && n <= 19) ? "
        "2 : 3",
    ),
    (
        "glv gv",
        4,
        "n % 10 == 1 ? 0 : n % 10 == 2 ? 1 : (n % 100 == 0 || n % 100 == 20 || n % 100 == 40 || n % 100 "
        "== 60 || n % 100 == 80) ? 2 : 3",
    ),
    (
        "sgs",
        4,
        "n % 10 == 1 && n % 100 != 11 ? 0 : n == 2 ? 1 : n != 2 && n % 10 >= 2 && n % 10 <= 9 && (n % 100"
        " < 11 || n % 100 > 19) ? 2 : 3",
    ),
    ("ga gle", 5, "(n == 1 ? 0 : n == 2 ? 1 : n >= 3 && n <= 6 ? 2 : n >= 7 && n <= 10 ? 3 : 4)"),
    (
        "mlt mt",
        5,
        "(n == 1 ? 0 : n == 2 ? 1 : n == 0 || n % 100 >= 3 && n % 100 <= 10 ? 2 : n % 100 >= 11 && n % "
        "100 <= 19 ? 3 : 4)",
    ),
    (
        "br bre",
        5,
        "n % 10 == 1 && n % 100 != 11 && n % 100 != 71 && n % 100 != 91 ? 0 : n % 10 == 2 && n % 100 != "
        "12 && n % 100 != 72 && n % 100 != 92 ? 1 : ((n % 10 == 3 || n % 10 == 4) || n % 10 == 9) && (n %"
        " 100 < 10 || n % 100 > 19) && (n % 100 < 70 || n % 100 > 79) && (n % 100 < 90 || n % 100 > 99) ?"
        " 2 : n != 0 && n % 1000000 == 0 ? 3 : 4",
    ),
    ("cy cym wel", 6, "(n == 0 ? 0 : n == 1 ? 1 : n == 2 ? 2 : n == 3 ? 3 : n == 6 ? 4 : 5)"),
    (
        "ar ara arb",
        6,
        "(n == 0 ? 0 : n == 1 ? 1 : n == 2 ? 2 : n % 100 >= 3 && n % 100 <= 10 ? 3 : n % 100 >= 11 && n %"
        " 100 <= 99 ? 4 : 5)",
    ),
    (
        "cor kw",
        6,
        "n == 0 ? 0 : n == 1 ? 1 : (n % 100 == 2 || n % 100 == 22 || n % 100 == 42 || n % 100 == 62 || n "
        "% 100 == 82) || n % 1000 == 0 && (n % 100000 >= 1000 && n % 100000 <= 20000 || n % 100000 == "
        "40000 || n % 100000 == 60000 || n % 100000 == 80000) || n != 0 && n % 1000000 == 100000 ? 2 : (n"
        " % 100 == 3 || n % 100 == 23 || n % 100 == 43 || n % 100 == 63 || n % 100 == 83) ? 3 : n != 1 &&"
        " (n % 100 == 1 || n % 100 == 21 || n % 100 == 41 || n % 100 == 61 || n % 100 == 81) ? 4 : 5",
    ),
)
_LIKE_ENGLISH = "nplurals=2; plural=(n != 1);"


def usual_plural_header(tag: str) -> str:
    language, *rest = tag.split("-")
    name = "pt-PT" if language == "pt" and "PT" in rest else language
    for languages, count, rule in _RULES:
        if name in languages.split():
            return f"nplurals={count}; plural={rule};"
    return _LIKE_ENGLISH
