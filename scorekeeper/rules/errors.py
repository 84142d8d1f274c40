from scorekeeper.words import Words, phrase


class RuleError(ValueError):
    """Something that cannot have happened at a table, with where it was said."""

    def __init__(self, message: Words, *, field: str = "", seat: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.seat = seat
        self.hand: int | None = None  # Counted from 1; the replay fills it in.

    @property
    def words(self) -> Words:
        """The message, after the hand that it is about."""
        if self.hand is None:
            return self.message
        return phrase("Hand %(number)s: %(message)s", number=self.hand, message=self.message)

    def __str__(self) -> str:
        return str(self.words)
