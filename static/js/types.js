// @ts-check
// The shapes that the scripts pass around. No page loads this.

/** @typedef {number | string | null} Cell A bid or a trick count, as in the match file. */
/** @typedef {"bids" | "tricks"} Field */

/**
 * @typedef {object} Hand As in the match file.
 * @property {string} key
 * @property {Cell[]} bids
 * @property {Cell[]} tricks
 * @property {number} [dealer]
 * @property {number} [cards]
 * @property {number} [renege]
 * @property {boolean} [plays_on]
 * @property {number[]} [docked]
 * @property {boolean} [last]
 * @property {string} [trump]
 * @property {number[]} [out]
 * @property {Adjustment[]} [adjustments]
 * @property {Adjustment[]} [x_moved] Those that calling time moved onto it, for Undo to move back.
 */
/** @typedef {{side: number, points: number, note: string, starting?: boolean}} Adjustment */

/**
 * @typedef {object} State What comes with each board; scorekeeper/play/boards/keypad_state.py has all of it.
 * @property {string} id The match's handle.
 * @property {string} url
 * @property {number} version 0 until the server's first board has come.
 * @property {number} changedAt In seconds, by the server's clock.
 * @property {string[]} players
 * @property {number[][]} sides
 * @property {string[]} sideNames
 * @property {boolean} isOver
 * @property {string | null} ended How it was stopped early.
 * @property {number[]} [forfeited] The seats that walked out.
 * @property {Hand[]} hands
 * @property {string[]} deletedKeys
 * @property {number} firstDealer
 * @property {number | null} lastHand
 * @property {{totals: number[], bags: number[], sets?: number[], running?: number[]}} opening
 * @property {number[]} totals The server's.
 * @property {number | null} [winner] The server's too.
 * @property {string} prices The address of its price list.
 * @property {string | null} nextPrices That of a rematch's, if it differs.
 * @property {string} title
 * @property {string} build
 * @property {boolean} [isLocal] Begun on this phone, and not yet known to the server.
 * @property {"trick" | "book"} trick Which of two sentences the table is told.
 * @property {{mayBidBlind?: boolean[], trumps?: Record<string, string>, minTableBid?: number, renegeTricks?: number | null}} keys
 */

/**
 * @typedef {object} Deal A hand in its place in the match.
 * @property {Hand} hand
 * @property {number} number
 * @property {number} dealer
 * @property {number} cards
 * @property {boolean} hasBidding
 * @property {boolean} mayStop Whether a renege can end it before its tricks are counted.
 * @property {number[]} order The seats that play, from the dealer's left.
 */

/**
 * @typedef {object} Unit Whoever gives one number: a player, or a pair.
 * @property {Field} field
 * @property {number} side
 * @property {number[]} seats
 * @property {string} name
 * @property {Cell} value
 */

/**
 * @typedef {object} NewEntry One write. Phones keep these across upgrades, so no field may change its meaning.
 * @property {Hand | null} was Null to insert the hand, or to bring it back.
 * @property {Hand | null} hand Null only in an undo that takes a whole hand away, or puts a result back.
 * @property {string} words For a person to read, should it never be sent.
 * @property {string} [label] What Undo calls it.
 * @property {string} [undo] The id of the entry that this takes back.
 * @property {string} [before] The key of the hand that this one is inserted before.
 * @property {boolean} [isRepeat] The same key again, just after a tap that finished a hand.
 * @property {number} [at] When it was tapped, in milliseconds.
 * @property {string} [page] The match's address then.
 */
/** @typedef {NewEntry & {id: string, players: string[], slot: string}} Entry As it waits in storage. */

/** @typedef {{was: Hand, wanted: Hand}} NetChange All that the waiting entries say of one hand. */
/** @typedef {{id: string, label: string, before: Hand | null, after: Hand | null, isShared?: boolean}} Undoable */

/**
 * @typedef {object} ScorerDetails What only a scorer is told about a match.
 * @property {string} url
 * @property {string} title
 * @property {string} csrf
 * @property {Undoable[]} undoable
 * @property {{url: string, title: string} | null} newer The match that the table has moved on to.
 */

/**
 * @typedef {object} Draft A hand that does not yet add up. It stays on the phone, and is saved whole.
 * @property {Hand} was
 * @property {Hand} hand
 * @property {number} [seat] Whose count was given last.
 * @property {string[]} [players]
 */

/**
 * @typedef {object} Picked What the scorer has picked for the next tap. It lasts until that tap is made.
 * @property {Field} [field]
 * @property {number} [seat]
 * @property {number} [overruling] A struck-out key that has been tapped once.
 * @property {{title: string, choices: Choice[]}} [options] Shown in place of the numbers.
 */
/** @typedef {{number: number, entry: NewEntry, until: number}} Heard */
/**
 * @typedef {object} Choice A bid, a change to a hand, or a side that concedes.
 * @property {string} words
 * @property {string} [bid]
 * @property {number} [seat] Whose bid, in a pair.
 * @property {Partial<Hand>} [change] Its docking and points are added to the hand's.
 * @property {string} [key] Of the hand to change, if not the one on the keypad.
 * @property {string} [label] What Undo calls the change.
 * @property {number} [concedes]
 */

/**
 * @typedef {object} Session What this keypad remembers between taps. Times are in milliseconds.
 * @property {Picked} pick
 * @property {string | null} pastKey The earlier hand that is being corrected.
 * @property {{words: string, until: number} | null} notice
 * @property {number} heldUntil The keys pause until then.
 * @property {Heard[]} heard Other phones' last taps, oldest first.
 * @property {{number: number, until: number} | null} finishing The tap that has just finished a hand.
 */

/**
 * @typedef {object} Inputs Everything that the keypad depends on.
 * @property {State} state
 * @property {Entry[]} waiting
 * @property {Undoable[]} undoable
 * @property {boolean} isOffline
 * @property {(state: State, deals: Deal[]) => Reckoning | null} [reckon]
 * @property {Draft | null} draft
 * @property {Session} session
 * @property {number} at The time now.
 */

/**
 * @typedef {object} Situation What is asked and shown.
 * @property {State} state
 * @property {Session} session
 * @property {number} at
 * @property {Deal[]} deals With the waiting entries laid over them. The last is being played.
 * @property {Deal} deal The one on the keypad.
 * @property {Hand} hand That deal's, with any draft laid over it.
 * @property {Draft | null} draft
 * @property {boolean} isDraftSettled There is a draft, but its hand has since been settled some other way.
 * @property {Field} field
 * @property {Unit[]} units
 * @property {Unit | undefined} unit Whose number the next tap is.
 * @property {Picked} pick
 * @property {boolean} isPast
 * @property {boolean} isEnded
 * @property {boolean} isHeld
 * @property {boolean} mayStop A renege is recorded and no trick is, so play may have stopped.
 * @property {boolean} isUnderbid The bids come to too few, and counting has not begun.
 * @property {boolean} isPlacingHand An entry that only the server can place is waiting.
 * @property {string} notice
 * @property {number} surplus Tricks over, or under, in a miscount.
 * @property {string[]} blindBids
 * @property {Undoable | undefined} lastChange
 */

/**
 * @typedef {object} Step What comes of a tap. Whatever is left out stays as it is.
 * @property {Partial<Session>} [session]
 * @property {NewEntry} [entry]
 * @property {Draft | null} [draft]
 * @property {number} [concedes] That side does.
 */

/** @typedef {[points: number, overtricks: number, isSet: number, wins: number]} Price */
/**
 * @typedef {object} SpadesPrices See scorekeeper/rules/spades/price_list.py.
 * @property {Price[][]} contracts
 * @property {Price[][]} blind
 * @property {Price[]} noContract
 * @property {Record<string, Price[]>} nils
 * @property {Price[] | null} doubleNil
 * @property {Price[]} unbid
 * @property {Price | null} boston
 * @property {[points: number, left: number, sandbags: number][]} bags By the bags before and the new ones together.
 * @property {boolean} nilsHelp
 * @property {boolean} isDockingGiven
 * @property {number} blindBehind
 */
/**
 * @typedef {object} PriceList See scorekeeper/play/boards/price_lists.py.
 * @property {{game: string, rules: object}} match
 * @property {number} seats
 * @property {string} title In English.
 * @property {Record<string, string>} [titles] In the other languages.
 * @property {Pick<State, "sides" | "lastHand" | "trick" | "keys">} state
 * @property {Record<string, number | null>} endings
 * @property {number | null} bagLimit
 * @property {SpadesPrices} [spades]
 * @property {{bids: number[][], madeZero: number[]}} [nines]
 */
/** @typedef {{words: string, isGood?: boolean, spoken?: string}} Mark As in `rules/deal.py`. */
/**
 * @typedef {object} SideScore
 * @property {number} points
 * @property {number} bags The counter after the hand.
 * @property {number} sandbags
 * @property {boolean} isSet
 * @property {Cell} wins The bid by which it wins the match outright, or "boston", or null.
 * @property {number | null} took Before any docking. Null if play stopped.
 * @property {string} summary
 * @property {Mark[]} marks
 */
/**
 * @typedef {object} Reckoning A match's scores as the phone has looked them up.
 * @property {{deal: Deal, scores: SideScore[], totals: number[]}[]} rows One for each complete hand. No scores after the end.
 * @property {number[]} totals
 * @property {number[]} bags
 * @property {number[]} sandbags
 * @property {{winner: number, verdict: string, reason: string} | null} outcome
 * @property {number | null} unpriced The number of the first hand that the list has no price for.
 * @property {boolean[] | undefined} mayBidBlind
 */
/**
 * @typedef {object} Begun A match that was begun with no server. Later releases must go on reading these.
 * @property {string} id What its entries wait under, until the server has given it a handle.
 * @property {string} prices
 * @property {{players: string[], first_dealer: number, side_names: string[]}} match As in the match file.
 * @property {string} [after] The handle or id of the match that it is a rematch of.
 * @property {number} at
 * @property {{handle: string, url: string}} [known] Once the server has it.
 */
