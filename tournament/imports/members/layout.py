"""Finds the header of a member list or a list of exclusions, and what each of its columns holds."""

import re
from collections.abc import Collection

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.imports.players.layout import PERSON_HEADINGS, pair_names
from tournament.imports.sheet.columns import (
    Meanings,
    Vocabulary,
    find_header,
    keep_first,
    marked_header,
    width,
    without_reprints,
)
from tournament.imports.sheet.report import Doubts, Unreadable, excerpt
from tournament.imports.sheet.rows import Row
from tournament.languages import in_every_language
from tournament.wording.lists import listed

_OF_A_PERSON = {
    "name": gettext_lazy("Name"),
    "first_name": gettext_lazy("First name"),
    "middle_name": gettext_lazy("Middle name"),
    "last_name": gettext_lazy("Last name"),
    "card": gettext_lazy("Card"),
    "birth_date": gettext_lazy("Birth date"),
}
MEMBER_MEANINGS = _OF_A_PERSON | {
    "nickname": gettext_lazy("Nickname"),
    "country": gettext_lazy("Country"),
    "email": gettext_lazy("Email"),
    "phone": gettext_lazy("Phone"),
    "address": gettext_lazy("Address"),
    "postcode": gettext_lazy("Postcode"),
    "town": gettext_lazy("Town"),
    "notes": gettext_lazy("Notes"),
    "consent": gettext_lazy("Consent to publish"),
}
EXCLUSION_MEANINGS = _OF_A_PERSON | {
    "barred": gettext_lazy("Kind"),
    "reason": gettext_lazy("Reason"),
    "until": gettext_lazy("End"),
}
_HEADINGS = Vocabulary(
    {
        **PERSON_HEADINGS,
        "birth_date": "birth date, date of birth, dob, birthday, born, birth, date de naissance, naissance, né le, "
        "né(e) le, fecha de nacimiento, fecha nacimiento, nacimiento, geburtsdatum, geburtstag, geboren, geb datum, "
        "data de nascimento, data nascimento, nascimento, fecha nac, f nac, f nacimiento, date naissance, data nasc",
        "country": "country, country code, nationality, nation, pays, nationalité, país, nacionalidad, land, "
        "nationalität, staatsangehörigkeit, nacionalidade",
        "email": "email, email address, mail, courriel, adresse email, adresse mail, correo electrónico, correo, "
        "email adresse, correio eletrónico, endereço de email",
        "phone": "phone, phone number, mobile, mobile number, mobile phone, cell, cell phone, telephone, tel, "
        "telephone number, numéro de téléphone, portable, teléfono, móvil, celular, telefon, telefonnummer, handy, "
        "mobil, telefone, telemóvel, mobile no, phone no, tel no, telephone no, cell no, contact number, tlf, tfno",
        "address": "address, street address, home address, postal address, address 1, address line 1, street, adresse, "
        "adresse postale, rue, dirección, domicilio, calle, anschrift, straße, endereço, morada, rua",
        "postcode": "postcode, postal code, zip, zip code, code postal, cp, código postal, plz, postleitzahl, cep",
        "town": "town, city, ville, ciudad, localidad, población, ort, wohnort, stadt, cidade, localidade",
        "notes": "notes, note, comments, comment, remarks, remarques, commentaires, commentaire, notas, observaciones, "
        "comentarios, notizen, bemerkungen, bemerkung, anmerkungen, observações",
        "consent": "consent to publish, consent, publish, may publish, consentement, consentimiento, einwilligung, "
        "zustimmung, einverständnis, consentimento",
        "barred": "kind, exclusion type, type of exclusion, kind of exclusion, type, ban type, exclusion, excluded, "
        "type d'exclusion, tipo de exclusión, tipo, art der sperre, sperrart, art, typ, tipo de exclusão",
        "reason": "reason, cause, grounds, motif, raison, motivo, razón, grund, begründung, razão",
        "until": "end, end date, until, ends, expires, expiry, expiry date, expiration, expiration date, last day, "
        "excluded until, barred until, banned until, fin, date de fin, jusqu'au, fecha de fin, fecha fin, hasta, ende, "
        "enddatum, bis, gesperrt bis, fim, data de fim, data fim, até, término",
    }
)
# On a regulator's list these are not the room's cards, and whoever had such a card would be refused.
_DOCUMENTS = Vocabulary({"document": "id, id number, id no, id #, licence"})
_LOOKS = {
    "email": r"\S+@\S+",
    "birth_date": r"\d{1,4}[-/.]\w{1,9}[-/.]\d{2,4}",
    "card": r"[A-Za-z-]{0,4}\d+",
    "name": r"[^\d@]+",
}
_SAMPLE = 200  # rows


def heading_meaning(heading: str) -> str | None:
    return _HEADINGS.meaning(heading)


def split(rows: list[Row], marked: int | None, doubts: Doubts) -> tuple[Row | None, list[Row]]:
    """Returns the header, if there is one, and the rows below it."""
    at = _header_in(rows) if marked is None else marked_header(rows, marked)
    if at is None:
        return None, rows
    header = rows[at]
    doubts.saw([], header)
    if any(len(row.cells) >= len(header.cells) > 1 for row in rows[:at]):
        doubts.at(header.number, _("The headings are here, so the rows above were left out."))
    return header, without_reprints(header, rows[at + 1 :], heading_meaning)


def _header_in(rows: list[Row]) -> int | None:
    at = find_header(rows, heading_meaning)
    known = set() if at is None else set(map(heading_meaning, rows[at].cells)) - {None}
    return at if len(known) > 1 or known & {"name", "card"} else None  # one other word may be a member called Art


def guess(header: Row | None, body: list[Row], allowed: Collection[str], doubts: Doubts) -> Meanings:
    """Returns each column's meaning, from the headings or, without any, from the cells."""
    columns = [[cell for row in body[:_SAMPLE] if (cell := row.cell(index))] for index in range(width(header, body))]
    if not (header and any(map(heading_meaning, header.cells))):
        if len(columns) > 1:
            doubts.add(_("No known headings were found, so the columns are a guess. Check them."))
        return _by_content(columns, allowed)
    headings = [header.cell(index) for index in range(len(columns))]
    found = [None if "barred" in allowed and _DOCUMENTS.meaning(one) else heading_meaning(one) for one in headings]
    meanings = [meaning if meaning in allowed else None for meaning in found]
    unknown = [at for at, cells in enumerate(columns) if cells and not found[at]]
    for meaning in allowed:
        rivals = [index for index, other in enumerate(meanings) if other == meaning]
        rivals.sort(key=lambda index: (not columns[index], _HEADINGS.rank(header.cell(index))))
        keep_first(rivals, header, meanings, doubts)
    pair_names(meanings, body)
    _check_for_the_other_list(headings, body, allowed, doubts)
    if unknown:
        names = listed([f"“{excerpt(header.cell(at))}”" if header.cell(at) else str(at + 1) for at in unknown[:12]])
        doubts.add(_("These columns were left out: %(columns)s. To keep one, say what it holds.") % {"columns": names})
    if "card" in meanings and columns[meanings.index("card")][:20] == [str(n) for n in range(1, 21)][: len(body)]:
        doubts.add(_("The cards run 1, 2, 3. If they only number the rows, leave the column out."))
    return meanings


def _check_for_the_other_list(headings: list[str], body: list[Row], allowed: Collection[str], doubts: Doubts) -> None:
    """Our own download marks the excluded among all the members. As a list of exclusions, it would bar everyone."""
    ours = {word.casefold() for word in in_every_language(lambda: _("Excluded"))}
    at = next((index for index, heading in enumerate(headings) if heading.casefold() in ours), None)
    marked = sum(bool(row.cell(at)) for row in body)
    if "barred" in allowed and at is not None and marked < len(body):
        cause = _("This seems to be a member list, since some rows have nothing under “Excluded”. Take those out.")
        raise Unreadable("wrong_kind", cause)
    if "barred" not in allowed and marked:
        doubts.add(_("“Excluded” was left out, since a member list excludes nobody. Import exclusions apart."))


def _by_content(columns: list[list[str]], allowed: Collection[str]) -> Meanings:
    def kind_of(cells: list[str]) -> str | None:
        fitting = (k for k, look in _LOOKS.items() if sum(bool(re.fullmatch(look, c)) for c in cells) * 2 > len(cells))
        return next(fitting, None)

    kinds = [kind_of(cells) for cells in columns]
    meanings = [kind if kind in allowed and kinds.index(kind) == at else None for at, kind in enumerate(kinds)]
    words = [at for at, kind in enumerate(kinds) if kind == "name"]
    if len(words) > 1 and sum(" " in cell for cell in columns[words[0]]) * 2 < len(columns[words[0]]):
        meanings[words[0]] = "first_name"
        meanings[words[1]] = "last_name"
    return meanings
