//! Turns events into the lines of the log.

use super::{BYTES_PER_WORK, Narrator};
use crate::check::types::{NONE, Type};
use crate::compile::program::Privacy;
use crate::diagnostic::words;
use crate::engine::{Event, Keeper, Position, Price, Watcher};
use crate::record::log::{Detail, Line, LineKind, Secret};
use crate::syntax::tree::Holder;
use crate::track::SquareId;

/// How far back the dice of a move are looked for.
const LINES_OF_A_TURN: usize = 20;

impl Watcher for Narrator {
    #[inline]
    fn see(&mut self, event: Event, position: Position<'_>) {
        match event {
            Event::Forbade { .. } | Event::Fired { quoted: false, .. } | Event::Shuffled { .. } => {}
            Event::Looked { .. } => self.end_players_line(),
            _ if is_left_out(event, position) => {}
            Event::Stored { column, .. }
                if self.at.cards.is_none() && !self.labelled.contains_key(&column) => {}
            _ if self.is_full() => {}
            _ => self.narrate(event, position),
        }
    }
}

impl Narrator {
    fn narrate(&mut self, event: Event, position: Position<'_>) {
        match event {
            Event::Drew { card, from, into } => {
                return self.card_passed(true, card, Some(from), into, position);
            }
            Event::Put { card, from, into } => return self.card_passed(false, card, from, into, position),
            _ => self.tell_cards(position),
        }
        let square = |piece| {
            position.show(position.square(piece).map_or(NONE, |square| square.0 as i32), &Type::Square, None)
        };
        match event {
            Event::Branch { seat } => self.begin_part(seat, position),
            Event::Round => {
                self.at.is_qualifying = position.is_qualifying();
                self.tell(LineKind::Heading, format!("Round {}", position.round()), position)
            }
            Event::NextRace => {
                let detail = Detail::NewRace { after_qualifying: self.at.is_qualifying };
                self.add(
                    Line { detail, ..self.line(LineKind::Heading, "Next race".to_owned(), position) },
                    None,
                )
            }
            Event::Rolled { die, face } => self.rolled(die, face, position),
            Event::Refilled { pile } => {
                self.tell(LineKind::Cards, format!("Refilled: {}.", position.pile_name(pile)), position)
            }
            Event::PileShuffled { pile } => {
                self.tell(LineKind::Cards, format!("Shuffled: {}.", position.pile_name(pile)), position)
            }
            Event::Chose { choice, option, forced } => self.chose(choice, option, forced, position),
            Event::Fired { rule, .. } => {
                let who = position.actor_name().map(|who| format!("{who}: ")).unwrap_or_default();
                let text = format!("{who}{}.", self.sentences[rule.index()].trim_end_matches('.'));
                self.add(self.line(LineKind::Rule, text, position), kept_by(position.reading()));
            }
            Event::Said { message } => {
                let filled = position.filled_in(message);
                self.count(BYTES_PER_WORK * filled.work);
                self.at.hidden_fault = self.at.hidden_fault.take().or(filled.fault);
                let is_remark = position.program.tables.messages[message].is_remark;
                let kind = if is_remark { LineKind::Remark } else { LineKind::Say };
                self.tell(kind, words::as_sentence(&filled.text), position)
            }
            Event::Stored { column, of, old } => self.stored(column, of, old, position),
            Event::Placed { piece } => {
                let detail = Detail::Path(position.square(piece).into_iter().collect());
                self.about_piece(
                    LineKind::Move,
                    piece,
                    &format!("starts on {}", square(piece)),
                    detail,
                    position,
                );
            }
            Event::Moved { piece, way } => self.moved(piece, way, position),
            Event::Carried { piece, by } => {
                let does = format!("rides along on {}", position.program.tables.pieces[by].name);
                let detail = Detail::Path(position.square(piece).into_iter().collect());
                self.about_piece(LineKind::Move, piece, &does, detail, position);
            }
            Event::WentUnder { piece } => self.about_piece(
                LineKind::Move,
                piece,
                "goes to the bottom of the stack",
                Detail::None,
                position,
            ),
            Event::ChangedHands { piece } => {
                let owner =
                    position.owner(piece).map_or("nobody", |seat| &position.program.setup.seats[seat].name);
                self.about_piece(
                    LineKind::Field,
                    piece,
                    &format!("now belongs to {owner}"),
                    Detail::None,
                    position,
                );
            }
            Event::SetAside { piece } => self.about_piece(
                LineKind::Move,
                piece,
                &format!("stands beside {}", square(piece)),
                Detail::None,
                position,
            ),
            Event::Left { piece, finished, .. } => self.about_piece(
                LineKind::Leave,
                piece,
                if finished { "finishes" } else { "is out" },
                Detail::None,
                position,
            ),
            Event::Drew { .. }
            | Event::Put { .. }
            | Event::Shuffled { .. }
            | Event::Forbade { .. }
            | Event::Looked { .. } => {}
        }
    }

    fn about_piece(
        &mut self,
        kind: LineKind,
        piece: usize,
        does: &str,
        detail: Detail,
        position: Position<'_>,
    ) {
        let text = format!("{} {does}.", position.program.tables.pieces[piece].name);
        self.add(
            Line {
                piece: Some(piece),
                seat: position.owner(piece),
                detail,
                ..self.line(kind, text, position)
            },
            None,
        );
    }

    fn moved(&mut self, piece: usize, way: Option<i32>, position: Position<'_>) {
        let square = position.square(piece).map_or(NONE, |square| square.0 as i32);
        let name = position.show(square, &Type::Square, None);
        let (does, path) = match way.map(|way| (position.way(way), position.show_tallies(way))) {
            None => (format!("is moved to {name}"), position.square(piece).into_iter().collect()),
            Some((way, tallies)) if way.steps() == 0 => {
                (format!("stays on {name}{tallies}"), vec![way.start()])
            }
            Some((way, tallies)) => (
                format!("moves {} to {name}{tallies}", way.steps()),
                [way.start()].into_iter().chain(way.path()).collect(),
            ),
        };
        self.about_piece(LineKind::Move, piece, &does, Detail::Path(path), position);
        let explanation = self.at.explanation.take().filter(|(chosen, _)| Some(*chosen) == way);
        if let Some(entry) = self.last_entry() {
            entry.line.explanation = explanation.map(|(_, explanation)| explanation);
        }
    }

    /// Why a way that is chosen into `slot` is as long as it is, unless that rests on a secret.
    fn explain_way(&self, way: i32, slot: usize, position: Position<'_>) -> Option<(i32, String)> {
        let blocked = (way != NONE && !position.reading().is_lasting())
            .then(|| position.way(way))
            .filter(|way| way.is_blocked());
        let blocked = blocked.map(|way| {
            if way.steps() == 0 { "blocked".to_owned() } else { format!("blocked after {}", way.steps()) }
        });
        let parts = self.sum_of(slot, position).into_iter().chain(blocked);
        Some((way, parts.reduce(|sum, blocked| format!("{sum}, {blocked}"))?))
    }

    /// The sum of the choice that fills `slot`, with the dice and the rules of the turn so far.
    fn sum_of(&self, slot: usize, position: Position<'_>) -> Option<String> {
        let lines = self.entries.iter().rev().take(LINES_OF_A_TURN).map(|entry| &entry.line);
        let turn = lines.take_while(|line| !matches!(line.kind, LineKind::Move | LineKind::Heading));
        let rolls = turn.clone().filter_map(|line| {
            if let Detail::Die { face, .. } = &line.detail { face.parse().ok() } else { None }
        });
        let mut rules =
            turn.filter(|line| line.seat == position.acting_seat()).filter_map(|line| line.rule.as_deref());
        let rule = rules.next().filter(|rule| rules.all(|other| other == *rule));
        self.sums.get(&slot)?.in_words(position, rolls, rule)
    }

    fn rolled(&mut self, die: usize, face: i32, position: Position<'_>) {
        let dice = &position.program.model().dice;
        let face = position.show(face, dice[die].faces.ty.item(), None);
        let which = if dice.len() > 1 { format!(" ({})", dice[die].label) } else { String::new() };
        let text = match position.actor_name() {
            Some(who) => format!("{who} rolls {face}{which}."),
            None => format!("The die shows {face}{which}."),
        };
        self.add(
            Line {
                detail: Detail::Die { die: dice[die].label.clone(), face },
                ..self.line(LineKind::Roll, text, position)
            },
            None,
        );
    }

    fn chose(&mut self, choice: usize, option: i32, forced: bool, position: Position<'_>) {
        let choice = &position.program.tables.choices[choice];
        let (seat, piece) = (position.get(choice.seat), choice.piece.map(|piece| position.get(piece)));
        let who = piece.map_or_else(
            || position.show(seat, &Type::Player, None),
            |piece| position.show(piece, &Type::Piece(None), None),
        );
        let budget = position.program.rules.budgets.work_between_decisions / 100;
        let mut work = budget;
        let price = position.price(choice, option, &mut work).filter(|price| !price.keeper.is_lasting());
        self.count(BYTES_PER_WORK * (budget - work));
        let option = match (position.show_option(choice, option), &choice.ty) {
            // The move that follows says it all.
            (_, Type::Way(_)) => {
                return self.at.explanation = self.explain_way(option, choice.chosen.index(), position);
            }
            (entry, _) if !choice.entries.is_empty() => format!("\"{entry}\""),
            (number, Type::Number | Type::Truth) if choice.unit.is_none() => {
                format!("{} {number}", choice.subject.replace('_', " "))
            }
            (option, _) => option,
        };
        let option = Price::after(price.as_ref(), option);
        let text =
            format!("{who} {} {option}.", if forced && seat != NONE { "can only choose" } else { "chooses" });
        let seat = usize::try_from(seat).ok();
        let line = Line {
            seat,
            piece: piece.map(|piece| piece as usize),
            detail: if forced { Detail::OnlyOption } else { Detail::None },
            ..self.line(LineKind::Choice, text, position)
        };
        let reading = position.reading();
        let cover = |cover| Some(Secret { cover, ..Secret::of(seat) });
        let secret = match choice.privacy {
            Privacy::Secret => cover(Some(format!("{who} chooses in secret."))),
            Privacy::Cards => cover(None),
            Privacy::FollowsOptions if reading.is_lasting() => cover(None),
            // That there was no other option is as secret as the reason why.
            Privacy::Public if forced && reading.is_lasting() => {
                cover(Some(format!("{who} chooses {option}.")))
            }
            Privacy::FollowsOptions | Privacy::Public => None,
        };
        self.at.cards_chosen = (choice.privacy == Privacy::Cards).then_some(self.entries.len());
        self.add(line, secret);
    }

    fn stored(&mut self, column: usize, of: i32, old: i32, position: Position<'_>) {
        let program = position.program;
        let Some(&index) = self.labelled.get(&column) else { return };
        let (field, (holding, new)) = (&program.model().fields[index], position.field(index, of as usize));
        let Some(label) = field.label.as_ref().filter(|_| new != old || field.ty.is_temporary()) else {
            return;
        };
        let show = |value| holding.show(value, &field.ty, field.unit);
        let change = if field.ty == Type::Number && old != NONE {
            format!("{} (was {})", show(new), show(old))
        } else {
            show(new)
        };
        let of_owner =
            |owner| format!("{}'s {}", position.show(of, &owner, None), words::within_sentence(label));
        let subject = match field.holder {
            Holder::State => label.clone(),
            Holder::Player => of_owner(Type::Player),
            Holder::Piece => of_owner(Type::Piece(None)),
            Holder::Square => of_owner(Type::Square),
        };
        let secret = program.tables.secrets.fields.iter().find(|secret| secret.field.index() == index);
        let secret = secret.map(|secret| Secret::of(secret.seats[of as usize]));
        let by = new.checked_sub(old).filter(|_| field.ty == Type::Number && old != NONE && new != NONE);
        let origin = program.origins[position.at];
        let is_overwritten = program.tables.assignments.overwriting.contains(&origin.span);
        let short = match by.filter(|_| !is_overwritten) {
            Some(by) => format!("{label} {}{}", if by < 0 { '−' } else { '+' }, show(by.saturating_abs())),
            None => format!("{label}: {}", show(new)),
        };
        let piece = (field.holder == Holder::Piece).then_some(of as usize);
        // A speed or a gear that is noted in every turn is no news.
        let detail = match is_overwritten && origin.rule.is_none() {
            _ if field.holder == Holder::Square && field.ty == Type::Truth => {
                Detail::OnSquare { square: SquareId(of as u32), label: label.clone(), is_there: new > 0 }
            }
            true => Detail::None,
            false => Detail::Change { piece, text: short, is_loss: by.is_some_and(|by| by < 0) },
        };
        self.add(
            Line { detail, ..self.line(LineKind::Field, format!("{subject}: {change}."), position) },
            secret,
        );
    }

    pub(super) fn result(&mut self, position: Position<'_>) {
        let seats = &position.program.setup.seats;
        let winners: Vec<&String> =
            (0..seats.len()).filter(|seat| position.has_won(*seat)).map(|seat| &seats[seat].name).collect();
        let heading = match winners[..] {
            [] if let Some(rival) = position.winning_rival() => {
                format!("{} wins", position.program.tables.pieces[rival].name)
            }
            [] => "Nobody wins".to_owned(),
            [winner] => format!("{winner} wins"),
            _ => format!("{} share the win", words::join(&winners, "and")),
        };
        self.tell(LineKind::Heading, heading, position);
        let mut order: Vec<usize> = (0..seats.len()).collect();
        order.sort_by_key(|seat| position.seat_rank(*seat));
        for seat in order {
            let text =
                format!("{} {}", words::ordinal(position.seat_rank(seat).unwrap_or(0)), seats[seat].name);
            self.add(Line { seat: Some(seat), ..self.line(LineKind::Result, text, position) }, None);
        }
    }
}

/// Who reads a line that rests on a value.
fn kept_by(keeper: Keeper) -> Option<Secret> {
    keeper.is_lasting().then(|| Secret::of(keeper.seat()))
}

/// Whether a `quiet` action or pile keeps an event out of the log.
fn is_left_out(event: Event, position: Position<'_>) -> bool {
    let program = position.program;
    let is_quiet = |pile: usize| program.model().piles[program.tables.piles[pile].declared].is_quiet;
    let in_quiet_action = position.get(program.layout.quiet) > 0;
    match event {
        Event::Said { .. } | Event::Left { .. } | Event::Round | Event::NextRace | Event::Branch { .. } => {
            false
        }
        Event::Drew { from, into, .. } => in_quiet_action || is_quiet(from) || into.is_some_and(is_quiet),
        Event::Put { from, into, .. } => in_quiet_action || from.into_iter().chain(into).any(is_quiet),
        Event::Refilled { pile } | Event::PileShuffled { pile } => in_quiet_action || is_quiet(pile),
        _ => in_quiet_action,
    }
}
