//! What a game calls the things that recipes speak of. They are found by what they do, never by their names.
//!
//! | role | what it is |
//! | --- | --- |
//! | `action`, `piece`, `way` | the first action that takes a way of a route, with its names for the piece and the way |
//! | `route`, `distance` | that route, and the action's name for the number of its steps |
//! | `kind`, `plural` | the piece's kind |
//! | `turn`, `turn_piece` | the action that `round` calls for each such piece, and its name for the piece, unless the round has a `together` |
//! | `owner` | there, if players own such pieces |
//! | `road` | there, if the route goes ahead along a road |
//! | `limit`, `pit_box` | the marks that `mean` these |

use std::collections::BTreeMap;

use crate::check::code::{Block, Expr, ExprKind, Statement, StatementKind, Summary};
use crate::check::model::{Action, Bearing, Count, Model, Reach};
use crate::check::types::{LocalId, RouteId, Type};
use crate::track::{MarkKind, MarkRole};

pub(super) type Roles = BTreeMap<&'static str, String>;

pub(super) fn of(model: &Model) -> Roles {
    let mut roles = model.actions.iter().find_map(|action| movement(model, action)).unwrap_or_default();
    for (role, meaning, kind) in
        [("limit", MarkRole::Limit, MarkKind::Number), ("pit_box", MarkRole::PitBox, MarkKind::Flag)]
    {
        let mark = model.marks.iter().find(|mark| mark.role == Some(meaning) && mark.kind == kind);
        roles.extend(mark.map(|mark| (role, mark.name.clone())));
    }
    roles
}

/// Only what stands outside any braces of the action is looked at, since an `after` rule sees no more.
fn movement(model: &Model, action: &Action) -> Option<Roles> {
    let (way, (id, arguments)) = action.body.iter().find_map(|statement| {
        let (way, source) = way_in(statement)?;
        Some((way, route_call(source, &action.body)?))
    })?;
    let route = &model.routes[id];
    let name_of = |value: &Expr| match value.kind {
        ExprKind::Local(local) => Some(model.locals[local].name.clone()),
        _ => None,
    };
    let piece = arguments.first()?;
    let Type::Piece(Some(kind)) = piece.ty else { return None };
    let mut roles = Roles::from([
        ("action", action.name.clone()),
        ("piece", name_of(piece)?),
        ("route", route.name.clone()),
        ("kind", model.kinds[kind].name.clone()),
        ("plural", model.kinds[kind].plural.clone()),
    ]);
    roles.extend(way.map(|way| ("way", model.locals[way].name.clone())));
    if !matches!(model.kinds[kind].count, Count::PerRow { each: false, .. }) {
        roles.insert("owner", String::new());
    }
    if let Some(Reach::Steps { most: steps, .. } | Reach::Jump(steps)) = &route.reach
        && let ExprKind::Local(steps) = &steps.kind
        && let Some(at) = route.parameters.iter().position(|parameter| parameter == steps)
    {
        roles.extend(name_of(&arguments[at]).map(|name| ("distance", name)));
    }
    if route.along.iter().any(|bearing| matches!(bearing, Bearing::Ahead | Bearing::NextRow)) {
        roles.insert("road", String::new());
    }
    let round = model.actions.iter().find(|action| action.name == "round")?;
    let statements = all_statements(&round.body);
    // Where players plan together, a turn that is missed would leave its plan lying for the next.
    if statements.iter().any(|statement| matches!(statement.kind, StatementKind::Together { .. })) {
        return Some(roles);
    }
    let turn = statements.into_iter().find_map(|statement| {
        let StatementKind::Call(called, arguments) = &statement.kind else { return None };
        arguments.first().filter(|first| first.ty == piece.ty).map(|_| &model.actions[*called])
    });
    if let Some(turn) = turn {
        roles.insert("turn", turn.name.clone());
        roles.insert("turn_piece", model.locals[turn.parameters[0]].name.clone());
    }
    Some(roles)
}

/// Where the way that this statement chooses, names or follows comes from, and the name that it gets.
fn way_in(statement: &Statement) -> Option<(Option<LocalId>, &Expr)> {
    let found = match &statement.kind {
        StatementKind::Choose(choice) => return Some((Some(choice.chosen), &choice.options)),
        StatementKind::Let(way, value) => (Some(*way), value),
        StatementKind::Move { goal, .. } => (None, goal),
        _ => return None,
    };
    matches!(found.1.ty, Type::Way(_)).then_some(found)
}

/// The call of a route that these ways come from, directly or through a `let`, a `where` or `first`.
fn route_call<'a>(options: &'a Expr, block: &'a Block) -> Option<(RouteId, &'a [Expr])> {
    match &options.kind {
        ExprKind::Route(id, arguments) => Some((*id, arguments)),
        ExprKind::Summary(Summary::First | Summary::Last, ways) => route_call(ways, block),
        ExprKind::Query(query) if query.result.is_none() => route_call(&query.list, block),
        ExprKind::Local(local) => block.iter().find_map(|statement| match &statement.kind {
            StatementKind::Let(bound, value) if bound == local => route_call(value, block),
            _ => None,
        }),
        _ => None,
    }
}

fn all_statements(block: &Block) -> Vec<&Statement> {
    let with_inner = |statement| {
        std::iter::once(statement).chain(Statement::blocks(statement).into_iter().flat_map(all_statements))
    };
    block.iter().flat_map(with_inner).collect()
}
