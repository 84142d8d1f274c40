"""A whole hand as a plain form. It works without JavaScript, and holds what the keypad does not ask."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.formats.decoding import decode
from scorekeeper.formats.names import LONGEST_NOTE, isolated
from scorekeeper.formats.writer import hand_json
from scorekeeper.play.forms.fields import Data, Form, NumberField, PickField, TextField
from scorekeeper.play.forms.seated import seated_field
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import (
    BLIND_NIL,
    MOST_CARDS,
    MOST_POINTS,
    NIL,
    PARTNER,
    TRUMP_NAMES,
    Adjustment,
    Cell,
    Hand,
    blind_number,
    is_nil,
    total,
)
from scorekeeper.rules.match import Match
from scorekeeper.tables import tokens
from scorekeeper.tables.writes.hand_writes import read_seen

PICKED = ("dealer", "cards", "trump", "renege", "last")
ADJUSTED = ("side", "points", "note")
FormRow = tuple[str, BoundField | None, BoundField]  # A name, its bid and its tricks.


def _cells(hand: Hand, seat: int) -> tuple[Cell, Cell]:
    return hand.bids[seat], hand.tricks[seat]


def _choice_for(cell: Cell) -> str:
    if cell == PARTNER:
        return _("With partner")
    if cell == NIL:
        return _("Nil")
    if cell == BLIND_NIL:
        return _("Blind nil")
    if (number := blind_number(cell)) is not None:
        return _("Blind %(number)s") % {"number": number}
    return str(cell)


def hand_seen(posted: Mapping[str, Any], match: Match) -> Hand:
    """The hand as it was when the page was drawn."""
    hand = read_seen(decode(str(posted.get("was", "")).encode()), match)
    # The form has a choice for each card, so it must not be built for any number that is sent.
    return replace(hand, cards=hand.cards and min(hand.cards, MOST_CARDS))


def seen_as_text(hand: Hand) -> str:
    return json.dumps(hand_json(hand))


class HandForm(Form):
    was = forms.CharField(widget=forms.HiddenInput)
    write_id = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, rules: Rules, deal: Deal, data: Data = None, shown: Hand | None = None) -> None:
        """`deal` has the hand as it is stored; `shown` is what to fill in, if that differs."""
        hand = shown or deal.hand
        initial: dict[str, object] = {
            "was": seen_as_text(deal.hand),
            "write_id": tokens.new_link(),
            "out": hand.out,
        }
        # Bids, a renege and no tricks, all typed at once, are the record of a hand that was stopped.
        was_stopped = hand.renege is not None and not (hand.plays_on or hand.has_all(hand.tricks))
        initial["stopped"] = was_stopped or not (hand.is_begun or hand.plays_on)
        super().__init__(data, initial={**initial, **{name: getattr(hand, name) for name in PICKED}})
        self.rules, self.deal, self.shown = rules, deal, hand
        self.players = [isolated(name) for name in deal.players]
        self.fields["seated"] = seated_field(deal.players)
        self._add_cells(hand)
        self._add_details(hand)
        for place, adjustment in enumerate([*hand.adjustments, None]):
            self._add_adjustment(place, adjustment)

    def _add_cells(self, hand: Hand) -> None:
        shared: list[Cell] = [PARTNER] if self.rules.has_partners else []
        numbers = range(max(self.deal.cards, self.rules.cards, hand.cards or 0) + 1)
        keys = self.rules.keypad(self.deal)
        blind: list[Cell] = [BLIND_NIL] if keys.get("blindNil") else []
        blind += [f"blind_{number}" for number in numbers[1:] if keys.get("blindMin")]
        columns = [("tricks", _("%(name)s took"), [*numbers, *shared])]
        if self.rules.has_bidding(self.deal.number):
            columns.append(
                ("bids", _("%(name)s bid"), [*map(self.rules.plain_bid, numbers), *blind, *shared])
            )
        for field, label, cells in columns:
            choices = [(None, "–"), *((cell, _choice_for(cell)) for cell in cells)]
            for seat, name in enumerate(self.players):
                self.fields[f"{field}_{seat}"] = PickField(label % {"name": name}, choices)
                self.initial[f"{field}_{seat}"] = getattr(hand, field)[seat]

    def _add_details(self, hand: Hand) -> None:
        usual_cards = str(self.rules.cards_in(self.deal.number))
        self.fields["dealer"] = PickField(_("Dealer"), [(None, _("Next in turn")), *enumerate(self.players)])
        self.fields["cards"] = NumberField(
            _("Cards each"), 1, MOST_CARDS, usual_cards, _("For this hand only.")
        )
        if "trump" in self.rules.hand_fields:
            self.fields["trump"] = PickField(_("Trump"), [(None, _("Not recorded")), *TRUMP_NAMES.items()])
        if "renege" in self.rules.hand_fields:
            sides = [(None, _("Nobody")), *enumerate(self.deal.side_names)]
            self.fields["renege"] = PickField(_("Reneged"), sides)
            if self.rules.has_bidding(self.deal.number) and self.rules.values["renege_tricks"] is None:
                self.fields["stopped"] = PickField(
                    _("Did play stop at the renege?"),
                    [(False, _("No, it went on")), (True, _("Yes, it stopped"))],
                    _("If it stopped, leave all the tricks blank."),
                )
        for side, name in enumerate(self.deal.side_names if "docked" in self.rules.hand_fields else ()):
            label = _("Tricks docked from %(name)s") % {"name": name}
            self.fields[f"docked_{side}"] = NumberField(label, 0, MOST_CARDS, "0")
            self.initial[f"docked_{side}"] = dict(enumerate(hand.docked)).get(side) or None
        self.fields["last"] = forms.BooleanField(label=_("Time was called: the last hand"), required=False)
        if "out" in self.rules.hand_fields:
            self.fields["out"] = forms.TypedMultipleChoiceField(
                label=_("Sitting out, from this hand on"),
                choices=list(enumerate(self.players)),
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def _add_adjustment(self, place: int, adjustment: Adjustment | None) -> None:
        self.fields[f"side_{place}"] = PickField(
            pgettext("whose points", "For"), enumerate(self.deal.side_names)
        )
        self.fields[f"points_{place}"] = NumberField(_("Points"), -MOST_POINTS, MOST_POINTS, _("+10 or -10"))
        self.fields[f"note_{place}"] = TextField(_("Note"), LONGEST_NOTE, placeholder=_("misdeal"))
        if adjustment:
            shown = (adjustment.side, adjustment.points, str(adjustment.reason))
            self.initial.update({f"{name}_{place}": each for name, each in zip(ADJUSTED, shown, strict=True)})

    @property
    def seats(self) -> list[FormRow]:
        """In bidding order, and then whoever is out. A pair that speaks as one has one row."""
        pairs = {pair[0]: pair for pair in self._pairs_as_one()}
        return [
            self._row(self.deal.side_names[self.rules.side_of(seat)], pairs[seat], 0)
            if seat in pairs
            else self._row(self.players[seat], (seat,), 0)
            for seat in [*self.deal.bidding_order, *self.deal.hand.out]
            if not any(seat in pair[1:] for pair in pairs.values())
        ]

    @property
    def partners(self) -> list[FormRow]:
        """The other row of each such pair, for when they bid apart after all."""
        return [self._row(self.players[pair[1]], pair, 1) for pair in self._pairs_as_one()]

    def _row(self, name: str, seats: tuple[int, ...], which: int) -> FormRow:
        bid = f"bids_{seats[which]}"
        return name, self[bid] if bid in self.fields else None, self[f"tricks_{seats[which]}"]

    def _pairs_as_one(self) -> list[tuple[int, ...]]:
        """The seat that holds the pair's numbers, and then the other."""
        if not self.rules.keypad(self.deal).get("pairBids"):
            return []
        hand, order = self.deal.hand, self.deal.bidding_order
        in_turn = [tuple(sorted(seats, key=order.index)) for seats in self.rules.sides]
        pairs = [min(pair, pair[::-1], key=lambda each: PARTNER in _cells(hand, each[0])) for pair in in_turn]
        return [
            pair
            for pair in pairs
            if set(_cells(hand, pair[1])) <= {None, PARTNER}
            and not (PARTNER in _cells(hand, pair[0]) or is_nil(hand.bids[pair[0]]))
        ]

    @property
    def details(self) -> list[BoundField]:
        names = ("dealer", "cards", "trump", "renege", "stopped")
        return [
            *(self[name] for name in names if name in self.fields),
            *self.numbered("docked"),
            self["last"],
        ]

    @property
    def adjustments(self) -> list[tuple[BoundField, ...]]:
        return list(zip(*map(self.numbered, ADJUSTED), strict=True))

    def clean(self) -> None:
        for _side, points, note in self.adjustments:
            if self.cleaned_data.get(note.name) and self.cleaned_data.get(points.name, 0) is None:
                self.add_error(points.name, _("Give the points, or clear the note to remove this."))

    def hand(self) -> Hand:
        data, seats = self.cleaned_data, range(len(self.players))
        bids = tuple(data.get(f"bids_{seat}", self.deal.hand.bids[seat]) for seat in seats)
        starting = {(place, each.side) for place, each in enumerate(self.shown.adjustments) if each.starting}
        # The note that the app gives a latecomer is shown in the reader's language, and stored as it was.
        notes = {str(each.reason): each.note for each in self.shown.adjustments if each.starting}
        adjustments = tuple(
            Adjustment(
                data[side.name] or 0,
                data[points.name],
                notes.get(data[note.name], data[note.name]),
                (place, data[side.name]) in starting,
            )
            for place, (side, points, note) in enumerate(self.adjustments)
            if data[points.name] is not None
        )
        docked = tuple(each or 0 for each in self.cleaned("docked"))
        picked: dict[str, Any] = {name: data.get(name) for name in PICKED}
        hand = replace(
            self.deal.hand,
            bids=bids,
            tricks=tuple(data[f"tricks_{seat}"] for seat in seats),
            out=tuple(sorted(set(data.get("out", ())))),
            adjustments=adjustments,
            docked=docked if any(docked) else (),
            **picked,
        )
        hand = self._with_pairs_counted(self._with_pairs_bid(hand))
        if hand.renege is None or not hand.has_all(hand.tricks):
            plays_on = data.get("stopped", not self.deal.hand.plays_on) is False or (
                "stopped" in data and not hand.has_all(bids)
            )
            return replace(hand, plays_on=plays_on and hand.renege is not None)
        return hand

    def _with_pairs_bid(self, hand: Hand) -> Hand:
        """A number in a pair's row is for both, and clearing it clears both."""
        columns = {"bids": list(hand.bids), "tricks": list(hand.tricks)}
        for holder, other in self._pairs_as_one():
            for field, cells in columns.items():
                is_changed = cells[holder] != getattr(self.deal.hand, field)[holder]
                if is_changed and cells[other] in (None, PARTNER):
                    is_apart = cells[holder] is None or is_nil(hand.bids[holder]) or is_nil(hand.bids[other])
                    cells[other] = None if is_apart else PARTNER
        return replace(hand, bids=tuple(columns["bids"]), tricks=tuple(columns["tricks"]))

    def _with_pairs_counted(self, hand: Hand) -> Hand:
        """Once every trick is accounted for, a blank beside a partner's number means "with partner"."""
        if not self.rules.has_partners or total(hand.tricks) != (hand.cards or self.rules.cards):
            return hand
        tricks = list(hand.tricks)
        for seats in self.rules.sides:
            blanks = [seat for seat in seats if tricks[seat] is None]
            if len(blanks) == 1 and not any(is_nil(hand.bids[seat]) for seat in seats):
                tricks[blanks[0]] = PARTNER
        return replace(hand, tricks=tuple(tricks))

    def add_rule_error(self, error: RuleError, place: int) -> None:
        name = error.field if error.seat is None else f"{error.field}_{error.seat}"
        if error.hand and error.hand != place:
            number = self.deal.number + error.hand - place
            words = _("That would not fit hand %(number)s.") % {"number": number}
            self.add_error(None, f"{words} {error.message}")
        else:
            self.add_error(name if name in self.fields else None, str(error.message))
