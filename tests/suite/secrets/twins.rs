//! Plays a game twice, differing in all that one seat cannot see, and compares all that the seat is given.

use std::ops::Range;

use chicane::bots::Training;
use chicane::limits::Budgets;
use chicane::odds::odds;
use chicane::random::Stream;
use chicane::{Bots, Driver, Game, PileView, Rules, Status, Viewer};

use crate::table::{setup, start, try_rules};

#[derive(Default)]
pub struct Findings {
    /// How many of the seat's decisions were compared while the two games differed.
    pub decisions: usize,
    /// The first difference that the seat could notice.
    pub leak: Option<String>,
}

pub fn checked(text: &str) -> Rules {
    let rules = try_rules(text).unwrap_or_else(|errors| panic!("{errors}\n{text}"));
    // A small budget keeps the odds to a few trials, which would show a secret just as well.
    rules.with_budgets(Budgets { work_between_decisions: 4_000, ..Budgets::default() })
}

/// Compares each of these games that earns no warning, and gives how many decisions that came to.
pub fn assert_secrets_are_kept(seeds: Range<u64>, game: fn(u64) -> String, drivers: &[Driver]) -> usize {
    let mut compared = 0;
    for seed in seeds {
        let text = game(seed);
        let rules = checked(&text);
        if rules.warnings().is_empty() {
            let findings = compare(&rules, seed, drivers);
            assert!(findings.leak.is_none(), "game {seed}:\n{text}\n{}", findings.leak.unwrap());
            compared += findings.decisions;
        }
    }
    compared
}

pub fn compare(rules: &Rules, seed: u64, drivers: &[Driver]) -> Findings {
    let mut stream = Stream::new(seed);
    let players = 2 + stream.below(2);
    let seat = stream.below(players);
    let mut one = start(rules, &setup(players, Driver::Human, seed, &[]));
    let mut other = one.clone();
    let mut bots = Bots::with_training(Training::BRIEF);
    let mut findings = Findings::default();
    // Once the rules have shown something that differs, the seat may tell the games apart.
    while shown(&one).iter().zip(&shown(&other)).all(|(left, right)| left == right)
        && own_piles(&one, seat) == own_piles(&other, seat)
    {
        let differs = one.save() != other.save();
        if differs && one.chance().is_none() {
            let [left, right] = [&one, &other].map(|game| given_to(game, seat, drivers, &mut bots));
            findings.leak =
                left.iter().zip(&right).find(|(left, right)| left != right).map(|(left, right)| {
                    format!(
                        "seat {seat} gets\n{left}\nin\n{}\nbut\n{right}\nin\n{}",
                        one.transcript(),
                        other.transcript()
                    )
                });
            findings.decisions += usize::from(one.status() == Status::Decision { seat });
        } else if one.status() != other.status() {
            findings.leak =
                Some(format!("{:?} in one game, {:?} in the other", one.status(), other.status()));
        }
        if findings.leak.is_some() || move_both(&mut one, &mut other, seat, &mut stream).is_none() {
            break;
        }
    }
    findings
}

/// What the rules mean everyone to see. It is taken from the referee's log, which has no part in keeping secrets.
fn shown(game: &Game) -> Vec<String> {
    let lines = game.log(Viewer::Referee).into_iter().map(|line| line.text.to_lowercase());
    let lines = lines.filter(|line| line.contains("open") || line.contains("discards"));
    lines.map(|line| line.replace("can only choose", "chooses")).collect()
}

fn own_piles(game: &Game, seat: usize) -> Vec<PileView> {
    let piles = game.view(Viewer::Referee).piles.into_iter();
    piles.filter(|pile| pile.is_secret && pile.seat == Some(seat)).collect()
}

fn given_to(game: &Game, seat: usize, drivers: &[Driver], bots: &mut Bots) -> Vec<String> {
    let mut given = vec![format!("{:?}", game.status())];
    for viewer in [Viewer::Seat(seat), Viewer::Onlooker] {
        let log = game.log(viewer).into_iter().map(|line| {
            format!(
                "{line} {:?}\n",
                (line.kind, &line.detail, line.seat, line.moves_made, &line.location.range)
            )
        });
        given.push(log.collect());
        given.push(format!("{:?}", game.view(viewer)));
    }
    if game.status() == (Status::Decision { seat }) {
        let forbidden = game.forbidden().into_iter().map(|option| (option.label, option.reasons.len()));
        given.push(format!("{:?}", game.decision()));
        given.push(format!("{:?}", forbidden.collect::<Vec<_>>()));
        given.push(format!("{:?}", odds(game, 0)));
        given.extend(drivers.iter().map(|driver| format!("{driver}: {:?}", bots.choose(game, *driver))));
    }
    given
}

/// Makes a move in each game: the same one if the seat can see it. Gives nothing if the games cannot both go on.
fn move_both(one: &mut Game, other: &mut Game, seat: usize, stream: &mut Stream) -> Option<()> {
    if let Some(chance) = one.chance() {
        let seen = |game: &Game| own_piles(game, seat).iter().map(|pile| pile.size).collect::<Vec<_>>();
        let before = seen(one);
        let outcome = stream.below(chance.outcomes.len());
        one.enter(outcome).ok()?;
        let outcomes = other.chance()?.outcomes;
        let same = outcomes.iter().position(|other| other.label == chance.outcomes[outcome].label);
        return other.enter(if seen(one) == before { stream.below(outcomes.len()) } else { same? }).ok();
    }
    let decision = one.decision()?;
    let option = stream.below(decision.options.len());
    let options = other.decision()?.options;
    let is_unseen = decision.prompt == "Secret" || (decision.prompt == "Sealed" && stream.below(2) == 0);
    let same = options.iter().position(|other| other.name == decision.options[option].name);
    one.choose(option).ok()?;
    other.choose(if is_unseen && decision.seat != seat { stream.below(options.len()) } else { same? }).ok()
}
