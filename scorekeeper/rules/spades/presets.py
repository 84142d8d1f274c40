from scorekeeper.rules.game import Preset
from scorekeeper.rules.spades.prices import Price
from scorekeeper.words import (
    phrase,
    phrase_in,
)

FOUR = range(4, 5)

PRESETS = (
    Preset(
        "spades",
        phrase_in("game", "Spades"),
        phrase("Two pairs play to 500, with nil, blind nil and bags."),
        FOUR,
    ),
    Preset(
        "board",
        phrase_in("game", "Board"),
        phrase(
            "Books and jokers. Each pair bids 4 or more, with no nil. Ten is 200, and two sets in a row lose."
        ),
        FOUR,
        lambda players: {
            "bidding": "side",
            "min_bid": 4,
            "nil": None,
            "ten_for_200": True,
            "blind_min": 6,
            "blind_loss": "single",
            "first_hand_bids_itself": True,
            "sets_to_lose": 2,
        },
        {"trick_word": "books", "trumps": "joker_joker_deuce"},
        is_own_game=True,
    ),
    Preset(
        "tournament",
        phrase_in("game", "Tournament"),
        phrase(
            "To 350, with no nil or bags. Ten wins 200 or loses 100, a renege costs 3, and two sets lose."
        ),
        FOUR,
        lambda players: {
            "bidding": "side",
            "min_bid": 4,
            "nil": None,
            "target": 350,
            "floor": None,
            "overtrick": 0,
            "bag_limit": None,
            "sets_in_all": 2,
            "renege_tricks": 3,
            "prices": (Price(10, 13, made=200, set=-100),),
        },
    ),
    Preset(
        "quick-spades",
        phrase_in("game", "Quick Spades"),
        phrase("Two pairs play to 250."),
        FOUR,
        lambda players: {"target": 250},
    ),
    Preset(
        "cutthroat",
        phrase_in("game", "Cutthroat"),
        phrase("Three players, 17 cards each, no partners."),
        range(3, 4),
    ),
    Preset(
        "solo",
        phrase_in("game", "Solo"),
        phrase("Four or five players, no partners."),
        range(4, 6),
        lambda players: {"partners": False},
    ),
    Preset("two-hand", phrase_in("game", "Two-hand"), phrase("Two players, 13 cards each."), range(2, 3)),
    Preset(
        "six-hand",
        phrase_in("game", "Six-hand"),
        phrase("Three pairs and two decks, 17 cards each."),
        range(6, 7),
    ),
    Preset(
        "whiz",
        phrase_in("game", "Whiz"),
        phrase("Bid the number of spades you hold, or nil."),
        FOUR,
        lambda players: {"style": "whiz", "blind_nil": None},
    ),
    Preset(
        "mirror",
        phrase_in("game", "Mirror"),
        phrase("Bid exactly the number of spades you hold."),
        FOUR,
        lambda players: {"style": "mirror", "blind_nil": None},
    ),
    Preset(
        "suicide",
        phrase_in("game", "Suicide"),
        phrase("One of each pair bids nil; the other bids 4 or more."),
        FOUR,
        lambda players: {"style": "suicide", "min_bid": 4},
    ),
)
