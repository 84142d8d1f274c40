from scorekeeper.play.filters import per, percent_of, signed_per


def test_halves_round_as_they_do_on_paper():
    assert [percent_of(*each) for each in ((1, 8), (5, 8), (1, 3), (0, 0))] == ["13%", "63%", "33%", "–"]
    assert [per(*each) for each in ((1, 4), (4, 2), (0, 0))] == ["0.3", "2.0", "–"]
    assert [signed_per(*each) for each in ((1, 4), (-1, 4), (-1, 100))] == ["+0.3", "−0.3", "+0.0"]
