"""The desk finds the same people on both databases."""


def test_the_start_of_a_card_finds_its_holder_in_any_letter_case(deadbutton, database):
    api = deadbutton(**database).start().api()
    for name, card in {"Émile Roy": "AB1234", "Zoe Hart": "ab1299", "Pat Lee": "XAB12"}.items():
        api.post("/players/save", name=name, card=card)

    def found(typed):
        return [(player["name"], player["exact"]) for player in api.get(f"/players?q={typed}")["players"]]

    assert found("ab12") == found("AB12") == [("Émile Roy", False), ("Zoe Hart", False)]
    assert found("AB1234") == [("Émile Roy", True)]
    assert found("ab1234") == [("Émile Roy", False)], "only the card as it is on file sells an entry by itself"
