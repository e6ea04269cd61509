//! The kinds of value, and the ids that point into a checked game.

macro_rules! ids {
    ($($id:ident),* $(,)?) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub(crate) u32);

        impl $id {
            pub(crate) fn at(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    ActionId, DefineId, DieId, FieldId, KindId, LocalId, MarkId, OptionId, PileId, RouteId, RuleId, TableId,
    UnitId,
}

/// A missing value, of any type. Every value is one whole number.
pub const NONE: i32 = i32::MIN;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Number,
    Truth,
    Text,
    Player,
    /// With no kind, any piece of a game that has several kinds.
    Piece(Option<KindId>),
    Square,
    /// A marked line between two rows.
    Line,
    Row(TableId),
    /// With the type of its faces.
    Die(Box<Type>),
    Pile {
        table: TableId,
        concealed: bool,
    },
    List(Box<Type>),
    Way(RouteId),
    Step(RouteId),
    Track,
    /// The type of `none`, and of the items of `[]`: it fits everywhere.
    Nothing,
    /// The type of something already reported as wrong, about which nothing more is said.
    Unknown,
}

impl Type {
    pub fn list_of(item: Type) -> Type {
        Type::List(Box::new(item))
    }

    /// The type that holds both, if there is one.
    pub fn join(&self, other: &Type) -> Option<Type> {
        Some(match (self, other) {
            (Type::Unknown, _) | (_, Type::Unknown) => Type::Unknown,
            (Type::Nothing, other) | (other, Type::Nothing) => other.clone(),
            (Type::Piece(left), Type::Piece(right)) if left != right => Type::Piece(None),
            (Type::List(left), Type::List(right)) => Type::list_of(left.join(right)?),
            (Type::Pile { table, concealed }, Type::Pile { table: other, concealed: also })
                if table == other =>
            {
                Type::Pile { table: *table, concealed: *concealed || *also }
            }
            _ if self == other => self.clone(),
            _ => return None,
        })
    }

    /// Whether a value of this type may stand where `wanted` is needed.
    pub fn fits(&self, wanted: &Type) -> bool {
        match (self, wanted) {
            (Type::Piece(Some(kind)), Type::Piece(Some(wanted))) => kind == wanted,
            (Type::List(item), Type::List(wanted)) => item.fits(wanted),
            _ => self.join(wanted).is_some(),
        }
    }

    /// Whether a value of this type points at memory that is given back when its block ends.
    pub fn is_temporary(&self) -> bool {
        matches!(self, Type::List(_) | Type::Way(_))
    }

    /// The type of the items if this is a list, else this type itself.
    pub fn item(&self) -> &Type {
        match self {
            Type::List(item) => item,
            other => other,
        }
    }
}
