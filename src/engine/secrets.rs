//! Keeps track, in play, of who knows each name, field and pile.

use super::fault::Fallible;
use super::machine::Machine;
use super::{Event, Position, Watcher};
use crate::check::types::{FieldId, NONE};
use crate::compile::op::Slot;
use crate::compile::secrets::tables::{Alias, SecretName, SecretOp, Secrets, status};
use crate::limits;
use crate::syntax::tree::{Holder, Visibility};

/// Who knows a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeper {
    Everyone,
    /// Everyone once the `together` that is running has ended, and until then at most this seat.
    Sealed(Option<usize>),
    Seat(usize),
    Nobody,
}

impl Keeper {
    const NOBODY: i32 = limits::PLAYERS as i32 + 1;

    #[inline]
    pub(super) fn from_number(number: i32) -> Self {
        match number {
            0 => Self::Everyone,
            Self::NOBODY => Self::Nobody,
            1.. => Self::Seat(number as usize - 1),
            -1 => Self::Sealed(None),
            _ => Self::Sealed(Some((-2 - number) as usize)),
        }
    }

    #[inline]
    pub(super) fn number(self) -> i32 {
        match self {
            Self::Everyone => 0,
            Self::Nobody => Self::NOBODY,
            Self::Seat(seat) => seat as i32 + 1,
            Self::Sealed(None) => -1,
            Self::Sealed(Some(seat)) => -2 - seat as i32,
        }
    }

    fn only(seat: Option<usize>) -> Self {
        seat.map_or(Self::Nobody, Self::Seat)
    }

    /// Who knows both this value and another.
    #[inline]
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Everyone, keeper) | (keeper, Self::Everyone) => keeper,
            _ if self == other => self,
            (Self::Sealed(_), Self::Sealed(_)) => Self::Sealed(None),
            _ if self.seat() == other.seat() => Self::only(self.seat()),
            _ => Self::Nobody,
        }
    }

    /// The one seat that knows it, if it is not everyone's.
    pub fn seat(self) -> Option<usize> {
        match self {
            Self::Seat(seat) | Self::Sealed(Some(seat)) => Some(seat),
            Self::Everyone | Self::Sealed(None) | Self::Nobody => None,
        }
    }

    #[inline]
    pub fn includes(self, seat: usize) -> bool {
        self == Self::Everyone || self.seat() == Some(seat)
    }

    /// Whether it must be kept from some who read the log, which tells of a `together` only when that has ended.
    pub fn is_lasting(self) -> bool {
        matches!(self, Self::Seat(_) | Self::Nobody)
    }
}

impl Position<'_> {
    /// Who knows all that the running statement has read.
    pub(crate) fn reading(&self) -> Keeper {
        Keeper::from_number(self.get(self.program.tables.secrets.reading))
    }

    #[inline]
    pub(super) fn name_keeper(&self, name: &SecretName) -> Keeper {
        Keeper::from_number(self.get(name.keeper))
    }

    /// Who sees the cards of a pile.
    #[inline]
    pub(crate) fn pile_keeper(&self, pile: usize) -> Keeper {
        let pile = &self.program.tables.piles[pile];
        match pile.visibility {
            Visibility::Open => Keeper::Everyone,
            _ if self.get(pile.revealed) > 0 => Keeper::Everyone,
            Visibility::Secret => Keeper::only(pile.seat),
            Visibility::Hidden => Keeper::Nobody,
        }
    }

    /// Who is shown one owner's field.
    pub(crate) fn field_keeper(&self, field: FieldId, of: usize) -> Keeper {
        match self.program.tables.secrets.fields.iter().find(|secret| secret.field == field) {
            Some(secret) if self.get(secret.statuses.plus(of)) != status::REVEALED => {
                Keeper::only(secret.seats[of])
            }
            _ => Keeper::Everyone,
        }
    }
}

impl<'a, W: Watcher> Machine<'a, W> {
    fn secrets(&self) -> &'a Secrets {
        &self.program.tables.secrets
    }

    /// Says whether a guess has reached the end of its rerun, and must stop.
    #[inline(never)]
    pub fn secret_op(&mut self, op: usize) -> Fallible<bool> {
        let secrets = self.secrets();
        match secrets.ops[op] {
            SecretOp::ReadPile { pile } => self.read_pile(pile),
            SecretOp::ReadName { name } => self.read_name(name),
            SecretOp::ReadField { field, of } => self.read_field(field, of),
            SecretOp::ReadDrawn { card, from, into } => self.read_drawn(card, from, into),
            SecretOp::ReadSealed => self.read(Keeper::Sealed(None), None),
            SecretOp::ReadAgain { earlier } => self.narrow(Keeper::from_number(self.get(earlier))),
            SecretOp::Receive { name, passed, source, rerun } => {
                if self.get(secrets.guessing) != rerun as i32 {
                    self.set(source, self.get(passed));
                }
                let source = self.thing(source)?;
                self.set(secrets.names[name].value, self.get(secrets.names[source].value));
                self.narrow(self.position().name_keeper(&secrets.names[source]));
            }
            SecretOp::Chose { seat, secretly } => {
                if secretly || self.position().reading().is_lasting() {
                    self.set(secrets.reading, Keeper::Seat(self.thing(seat)?).number());
                }
            }
            SecretOp::EndRerun { rerun } => {
                self.end_rerun(rerun)?;
                return Ok(self.get(secrets.guessing) == rerun as i32);
            }
            SecretOp::Wrote { field, of } => {
                let is_plain = self.position().reading() == Keeper::Everyone;
                let slot = secrets.fields[field].statuses.plus(self.thing(of)?);
                self.set(slot, if is_plain { status::PLAIN } else { status::CONCEALED });
            }
            SecretOp::Laid { name, from, into } => {
                self.laid(name, self.thing(from).ok(), self.thing(into).ok())?
            }
            SecretOp::Forget { ref names, ref reruns } => {
                self.scan(names.len() + reruns.len())?;
                self.forget(&secrets.names[names.clone()]);
                secrets.reruns[reruns.clone()].iter().for_each(|rerun| self.set(rerun.time, 0));
            }
            SecretOp::RevealName { name } => {
                self.read_name(name);
                self.show(name)?
            }
            SecretOp::RevealField { field, of } => {
                self.read_field(field, of);
                self.reveal(secrets.fields[field].statuses.plus(self.thing(of)?), status::REVEALED)?
            }
            SecretOp::RevealPile { pile } => {
                self.read_pile(pile);
                self.reveal(self.program.tables.piles[self.thing(pile)?].revealed, 1)?
            }
        }
        Ok(false)
    }

    fn narrow(&mut self, keeper: Keeper) {
        self.set(self.secrets().reading, self.position().reading().and(keeper).number());
    }

    #[inline]
    fn read(&mut self, keeper: Keeper, pile: Option<usize>) {
        if keeper != Keeper::Everyone {
            self.narrow(keeper);
            self.tell(Event::Looked { keeper, pile });
        }
    }

    fn read_name(&mut self, name: usize) {
        self.read(self.position().name_keeper(&self.secrets().names[name]), None);
    }

    fn read_pile(&mut self, pile: Slot) {
        if let Ok(pile) = self.thing(pile) {
            self.read(self.position().pile_keeper(pile), Some(pile));
        }
    }

    fn read_field(&mut self, field: usize, of: Slot) {
        let field = &self.secrets().fields[field];
        if let Ok(of) = self.thing(of)
            && self.get(field.statuses.plus(of)) == status::CONCEALED
        {
            self.read(Keeper::only(field.seats[of]), None);
        }
    }

    fn read_drawn(&mut self, card: Slot, from: Slot, into: Slot) {
        let (Ok(from), Ok(into)) = (self.thing(from), self.thing(into)) else { return };
        if self.get(card) != NONE && self.is_face_down(Some(from), Some(into)) {
            let [giver, taker] = [from, into].map(|pile| self.position().pile_keeper(pile));
            self.narrow(if taker == Keeper::Nobody { giver } else { taker });
        }
    }

    /// Whether a card can pass unseen between two piles. An absent one is the box, where cards leave play face up.
    pub fn is_face_down(&self, from: Option<usize>, into: Option<usize>) -> bool {
        let conceals = |pile: usize| self.program.tables.piles[pile].visibility != Visibility::Open;
        into.is_some_and(conceals) && from.is_none_or(conceals)
    }

    fn end_rerun(&mut self, index: usize) -> Fallible {
        let secrets = self.secrets();
        let rerun = &secrets.reruns[index];
        let reading = self.position().reading();
        let time = self.get(secrets.clock).saturating_add(1);
        self.set(secrets.clock, time);
        self.set(rerun.time, time);
        for name in rerun.names.iter().map(|name| &secrets.names[*name]) {
            let before =
                if rerun.is_conditional { self.position().name_keeper(name) } else { Keeper::Everyone };
            self.set(name.keeper, before.and(reading).number());
            self.set(name.pile, NONE);
            self.set(name.last_rerun, index as i32);
        }
        for field in rerun.fields.iter().filter(|_| reading != Keeper::Everyone) {
            let field = &secrets.fields[*field];
            self.scan(field.seats.len())?;
            for slot in (0..field.seats.len()).map(|of| field.statuses.plus(of)) {
                if self.may_write(slot.index()).is_ok() {
                    self.set(slot, status::CONCEALED);
                }
            }
        }
        Ok(())
    }

    /// The name that this one is another word for.
    fn aliased(&self, name: usize) -> Option<usize> {
        match self.secrets().names[name].alias {
            Alias::None => None,
            Alias::Of(other) => Some(other),
            Alias::Passed(slot) => self.thing(slot).ok(),
        }
    }

    fn laid(&mut self, name: usize, from: Option<usize>, into: Option<usize>) -> Fallible {
        if !self.is_face_down(from, into) {
            return self.show(name);
        }
        let first = std::iter::successors(Some(name), |name| self.aliased(*name)).last().unwrap_or(name);
        let name = &self.secrets().names[first];
        let cards =
            if name.ty.is_temporary() { self.position().items(self.get(name.value)).len() } else { 1 };
        self.set(name.pile, into.map_or(NONE, |pile| pile as i32));
        self.set(name.cards, cards as i32);
        Ok(())
    }

    /// Makes a name public, with those that it is another word for and those worked out from them alone.
    fn show(&mut self, name: usize) -> Fallible {
        let names = &self.secrets().names;
        let part = self.thing(self.program.layout.branch).ok();
        let keeper = if part.is_some() { Keeper::Sealed(part) } else { Keeper::Everyone };
        let mut shown = Some(name);
        while let Some(name) = shown {
            self.scan(names.len())?;
            for other in names.iter().filter(|other| other.follows == Some(name)).chain([&names[name]]) {
                if self.position().name_keeper(other) != Keeper::Everyone {
                    self.set(other.keeper, keeper.number());
                    self.set(other.pile, NONE);
                }
            }
            shown = self.aliased(name);
        }
        Ok(())
    }

    fn reveal(&mut self, slot: Slot, value: i32) -> Fallible {
        self.may_write(slot.index())?;
        self.set(slot, value);
        Ok(())
    }

    /// The value goes too, since nothing would stop a guess from reading it any more.
    fn forget(&mut self, names: &[SecretName]) {
        for name in names {
            self.set(name.value, NONE);
            self.set(name.keeper, Keeper::Everyone.number());
            self.set(name.pile, NONE);
        }
    }

    /// All parts of a `together` have ended, so what they did is told.
    pub fn unseal_names(&mut self) {
        for name in &self.secrets().names {
            if matches!(self.position().name_keeper(name), Keeper::Sealed(_)) {
                self.set(name.keeper, Keeper::Everyone.number());
            }
        }
    }

    /// A new race leaves every action at once, and gives pieces and squares their first values again.
    pub fn forget_secrets_of_race(&mut self) -> Fallible {
        let secrets = self.secrets();
        self.scan(secrets.names.len() + secrets.reruns.len())?;
        self.forget(&secrets.names);
        secrets.reruns.iter().for_each(|rerun| self.set(rerun.time, 0));
        for field in &secrets.fields {
            if matches!(self.program.model().fields[field.field].holder, Holder::Piece | Holder::Square) {
                self.slots[field.statuses.index()..][..field.seats.len()].fill(status::PLAIN);
            }
        }
        for pile in self.program.tables.piles.iter().filter(|pile| pile.piece.is_some()) {
            self.set(pile.revealed, 0);
        }
        Ok(())
    }
}
