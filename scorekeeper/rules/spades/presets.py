from scorekeeper.rules.game import Preset
from scorekeeper.rules.spades.prices import Price

FOUR = range(4, 5)

PRESETS = (
    Preset("spades", "Spades", "Two pairs play to 500, with nil, blind nil and bags.", FOUR),
    Preset(
        "board",
        "Board",
        "Books and jokers. Each pair bids 4 or more, with no nil. Ten is 200, and two sets in a row lose.",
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
        "Tournament",
        "To 350, with no nil or bags. Ten wins 200 or loses 100, a renege costs 3, and two sets lose.",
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
    Preset("quick-spades", "Quick Spades", "Two pairs play to 250.", FOUR, lambda players: {"target": 250}),
    Preset("cutthroat", "Cutthroat", "Three players, 17 cards each, no partners.", range(3, 4)),
    Preset(
        "solo", "Solo", "Four or five players, no partners.", range(4, 6), lambda players: {"partners": False}
    ),
    Preset("two-hand", "Two-hand", "Two players, 13 cards each.", range(2, 3)),
    Preset("six-hand", "Six-hand", "Three pairs and two decks, 17 cards each.", range(6, 7)),
    Preset(
        "whiz",
        "Whiz",
        "Bid the number of spades you hold, or nil.",
        FOUR,
        lambda players: {"style": "whiz", "blind_nil": None},
    ),
    Preset(
        "mirror",
        "Mirror",
        "Bid exactly the number of spades you hold.",
        FOUR,
        lambda players: {"style": "mirror", "blind_nil": None},
    ),
    Preset(
        "suicide",
        "Suicide",
        "One of each pair bids nil; the other bids 4 or more.",
        FOUR,
        lambda players: {"style": "suicide", "min_bid": 4},
    ),
)
