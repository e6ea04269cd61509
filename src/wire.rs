//! Values as bytes, for a program that shares no memory with this one, such as a browser's worker.
//!
//! Rules, tracks and programs travel as their texts, and each side remembers the latest, so that it compiles none twice.
//! The bytes are good only between two copies of one build, and are never stored.
//!
//! A field of a type that [`Travels`] is marked `#[serde(with = "crate::wire")]`.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::check::Rules;
use crate::compile::{Program, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics, Location, Source};
use crate::limits::{self, Budgets};
use crate::track::Track;

/// Enough for all the versions of a sweep, and the games at the table.
const MOST_REMEMBERED: usize = limits::VERSIONS + 8;

thread_local! {
    /// The files of the message that is being written or read. It holds each once, however many places point into it.
    static FILES: RefCell<Option<Vec<Arc<Source>>>> = const { RefCell::new(None) };
    static RULES: Recent<Rules> = const { Recent::new(MOST_REMEMBERED) };
    static TRACKS: Recent<Arc<Track>> = const { Recent::new(MOST_REMEMBERED) };
    static PROGRAMS: Recent<Arc<Program>> = const { Recent::new(MOST_REMEMBERED) };
}

pub fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>, Diagnostic> {
    FILES.set(Some(Vec::new()));
    let body = postcard::to_allocvec(value);
    let files: Vec<File> = FILES.take().iter().flatten().map(|source| File::of(source)).collect();
    let mut bytes = postcard::to_allocvec(&files).map_err(garbled)?;
    bytes.extend(body.map_err(garbled)?);
    Ok(bytes)
}

pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Diagnostic> {
    let (files, body): (Vec<File>, _) = postcard::take_from_bytes(bytes).map_err(garbled)?;
    FILES.set(Some(files.into_iter().map(File::into_source).collect()));
    let value = postcard::from_bytes(body);
    FILES.set(None);
    value.map_err(garbled)
}

fn garbled(cause: postcard::Error) -> Diagnostic {
    Diagnostic::error("the page and its background work do not understand each other")
        .hint("load the page again")
        .note(cause.to_string())
}

/// Something that is sent as what it is made from, and made again on arrival.
pub trait Travels: Sized {
    type Packed: Serialize + DeserializeOwned;

    fn pack(&self) -> Self::Packed;

    fn unpack(packed: Self::Packed) -> Result<Self, Diagnostics>;
}

pub fn serialize<T: Travels, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    value.pack().serialize(serializer)
}

pub fn deserialize<'de, T: Travels, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::unpack(T::Packed::deserialize(deserializer)?).map_err(D::Error::custom)
}

/// The latest few things of a kind that have been sent or received.
pub(crate) struct Recent<T> {
    most: usize,
    /// The latest last.
    things: RefCell<Vec<T>>,
}

impl<T: Clone> Recent<T> {
    pub const fn new(most: usize) -> Self {
        Self { most, things: RefCell::new(Vec::new()) }
    }

    /// Takes out the latest that fits.
    pub fn take(&self, fits: impl Fn(&T) -> bool) -> Option<T> {
        let mut things = self.things.borrow_mut();
        things.iter().rposition(fits).map(|index| things.remove(index))
    }

    /// Remembers `thing` in place of the latest that `is_alike`.
    pub fn replace(&self, thing: &T, is_alike: impl Fn(&T) -> bool) {
        self.take(is_alike);
        let mut things = self.things.borrow_mut();
        if things.len() >= self.most {
            things.remove(0);
        }
        things.push(thing.clone());
    }

    fn find_or_make(
        &self,
        fits: impl Fn(&T) -> bool,
        make: impl FnOnce() -> Result<T, Diagnostics>,
    ) -> Result<T, Diagnostics> {
        let thing = self.take(fits).map_or_else(make, Ok)?;
        self.replace(&thing, |_| false);
        Ok(thing)
    }
}

impl<T: Travels> Travels for Option<T> {
    type Packed = Option<T::Packed>;

    fn pack(&self) -> Self::Packed {
        self.as_ref().map(T::pack)
    }

    fn unpack(packed: Self::Packed) -> Result<Self, Diagnostics> {
        packed.map(T::unpack).transpose()
    }
}

impl<T: Travels> Travels for Vec<T> {
    type Packed = Vec<T::Packed>;

    fn pack(&self) -> Self::Packed {
        self.iter().map(T::pack).collect()
    }

    fn unpack(packed: Self::Packed) -> Result<Self, Diagnostics> {
        packed.into_iter().map(T::unpack).collect()
    }
}

/// One of the few words that the program itself holds. By this name, serde does not try to borrow it from the bytes.
pub type Word = &'static str;

impl Travels for Word {
    type Packed = String;

    fn pack(&self) -> String {
        (*self).to_owned()
    }

    fn unpack(packed: String) -> Result<Self, Diagnostics> {
        static WORDS: Mutex<BTreeSet<Word>> = Mutex::new(BTreeSet::new());
        let mut words = WORDS.lock().unwrap_or_else(PoisonError::into_inner);
        let word = words.get(&*packed).copied().unwrap_or_else(|| packed.leak());
        words.insert(word);
        Ok(word)
    }
}

#[derive(Serialize, Deserialize)]
pub struct File {
    name: String,
    path: Option<PathBuf>,
    text: String,
}

impl File {
    fn of(source: &Source) -> Self {
        Self {
            name: source.name().to_owned(),
            path: source.path().map(PathBuf::from),
            text: source.text().to_owned(),
        }
    }

    fn into_source(self) -> Arc<Source> {
        match self.path {
            Some(path) => Source::at_path(&path, self.text),
            None => Source::new(self.name, self.text),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum PackedSource {
    /// Its place among the files of the message.
    Listed(usize),
    /// For any other use of serde.
    Whole(File),
}

impl Travels for Arc<Source> {
    type Packed = PackedSource;

    fn pack(&self) -> PackedSource {
        FILES.with_borrow_mut(|files| {
            let Some(files) = files else { return PackedSource::Whole(File::of(self)) };
            PackedSource::Listed(files.iter().position(|file| file == self).unwrap_or_else(|| {
                files.push(Arc::clone(self));
                files.len() - 1
            }))
        })
    }

    fn unpack(packed: PackedSource) -> Result<Self, Diagnostics> {
        match packed {
            PackedSource::Whole(file) => Ok(file.into_source()),
            PackedSource::Listed(index) => FILES
                .with_borrow(|files| files.as_ref()?.get(index).cloned())
                .ok_or_else(|| Diagnostic::error("a file is missing from the message").into()),
        }
    }
}

impl Serialize for Location {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.source.pack(), &self.range).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Location {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (source, range) = Deserialize::deserialize(deserializer)?;
        Ok(Self::new(&Arc::<Source>::unpack(source).map_err(D::Error::custom)?, range))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PackedRules {
    #[serde(with = "self")]
    files: Vec<Arc<Source>>,
    budgets: Budgets,
}

impl PackedRules {
    fn stands_for(&self, rules: &Rules) -> bool {
        rules.files() == self.files && rules.budgets == self.budgets
    }
}

impl Travels for Rules {
    type Packed = PackedRules;

    fn pack(&self) -> PackedRules {
        PackedRules { files: self.files().to_vec(), budgets: self.budgets }
    }

    fn unpack(packed: PackedRules) -> Result<Self, Diagnostics> {
        let check = || Ok(Self::from_files(packed.files.clone())?.with_budgets(packed.budgets));
        RULES.with(|known| known.find_or_make(|rules| packed.stands_for(rules), check))
    }
}

impl Travels for Arc<Track> {
    type Packed = PackedSource;

    fn pack(&self) -> PackedSource {
        TRACKS.with(|known| known.replace(self, |track| track.source() == self.source()));
        self.source().pack()
    }

    fn unpack(packed: PackedSource) -> Result<Self, Diagnostics> {
        let source = Arc::<Source>::unpack(packed)?;
        let parse = || Track::parse(&source).map(Arc::new);
        TRACKS.with(|known| known.find_or_make(|track| *track.source() == source, parse))
    }
}

#[derive(Serialize, Deserialize)]
pub struct PackedProgram {
    rules: PackedRules,
    #[serde(with = "self")]
    track: Option<Arc<Track>>,
    setup: Setup,
}

impl PackedProgram {
    fn stands_for(&self, program: &Program) -> bool {
        *program.setup() == self.setup
            && self.rules.stands_for(program.rules())
            && program.track().map(|track| track.source()) == self.track.as_ref().map(|track| track.source())
    }
}

impl Travels for Arc<Program> {
    type Packed = PackedProgram;

    fn pack(&self) -> PackedProgram {
        let packed = PackedProgram {
            rules: self.rules().pack(),
            track: self.track().cloned(),
            setup: self.setup().clone(),
        };
        PROGRAMS.with(|known| known.replace(self, |program| packed.stands_for(program)));
        packed
    }

    fn unpack(packed: PackedProgram) -> Result<Self, Diagnostics> {
        let compile = || {
            let rules = Rules::unpack(packed.rules.clone())?;
            Ok(Arc::new(Program::new(&rules, packed.track.clone(), &packed.setup)?))
        };
        PROGRAMS.with(|known| known.find_or_make(|program| packed.stands_for(program), compile))
    }
}
