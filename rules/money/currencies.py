"""How many digits a currency's minor unit has, as in Babel 2.19's copy of the Unicode CLDR.

The counts are fixed here because Babel's next version can change them, and a drawer adds up amounts across events.
"""

_UNUSUAL = {
    0: """ADP AFN ALL BIF BYR CLP COP DJF ESP GNF HUF IDR IQD IRR ISK ITL JPY KMF KPW KRW LAK LBP LUF MGA MGF MMK MRO
        PYG RWF SLL SOS STD SYP TMM TRL UGX UYI VND VUV XAF XOF XPF YER ZMK ZWD""",
    3: "BHD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}
_DIGITS = {code: count for count, codes in _UNUSUAL.items() for code in codes.split()}


def digits(currency: str) -> int:
    return _DIGITS.get(currency, 2)


def same_figure(amount: int, digits_now: int, digits_then: int) -> int | None:
    """Returns the amount that reads the same in a currency of other digits, or None if it is too fine for that one."""
    figure, rest = divmod(amount * int(10**digits_then), int(10**digits_now))
    return None if rest else figure
