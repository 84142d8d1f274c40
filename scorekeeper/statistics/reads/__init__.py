"""The figures. `game_histories` is where they begin, and all that is remembered."""
