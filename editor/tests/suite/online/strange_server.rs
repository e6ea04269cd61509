//! Whatever a server sends, the editor does not panic. This one says what the test tells it to.

use std::collections::BTreeSet;
use std::net::{TcpListener, TcpStream};

use chicane::{BuiltIns, Driver, Match, MatchView, Rules, Setup, Source, Track, Viewer};
use chicane_editor::online::Bounds;
use chicane_protocol::{Design, Token};
use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::session::{OVAL, Session};

/// A little of all that a view can hold.
const MEDLEY: &str = r#"language 2
game "Medley"
players 2
die d6 = 1 to 6
table Card {
  | name  | copies |
  | hare  | 3      |
  | snail | 3      |
}
hidden pile deck of Card by copies
piece car {
  nerve = 5 "Nerve"
  secret pile hand of Card
}
action setup {
  for car in cars {
    place car on "Home:1a"
    draw 2 from deck into car.hand
  }
}
action round {
  for car in cars { turn(car) }
  for car in reversed(cars) { finish car }
  end
}
action turn(car) {
  car.nerve -= roll d6
  car chooses way from drive(car) "Move"
  move car along way
}
route drive(car) { steps 2 }
rule keep_left "Keep left"
forbids ending in drive when ending != "Home:3a" and ending != "Home:3b"
"#;

struct Stranger {
    socket: WebSocket<TcpStream>,
    guest: Session,
}

impl Stranger {
    /// The guest has been told of a game that is under way, and of a room that makes no sense.
    fn serving(design: &Design, play: &Match) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let table = Token::fresh().reveal();
        let guest = Session::visiting(&format!("http://{}/#table1.{table}", listener.local_addr().unwrap()));
        let mut stranger = Self { socket: tungstenite::accept(listener.accept().unwrap().0).unwrap(), guest };
        let seats = [json!({ "name": "\0", "colour": [0, 0, 0], "holder": { "person": 99 } })];
        let room = json!({
            "game": 1, "phase": "playing", "you": 99, "people": [], "visitors": u64::MAX, "seats": seats, "saves": [],
            "take_back": { "number": 1, "seat": 7, "awaited": [8] }, "fault": null, "learning": 255,
        });
        stranger.tell(
            json!({ "game": { "number": 1, "design": design, "how_to_play": play.game().how_to_play() } }),
        );
        stranger.tell(json!({ "room": room }));
        stranger.tell(json!({ "from a later release": [] }));
        stranger.tell(json!({ "notes": [{ "race": u64::MAX, "moves_made": u64::MAX, "author": "", "text": "\u{202e}" }] }));
        stranger.send(&json!({ "reply": { "id": 0, "reply": { "joined": { "table": table } } } }));
        stranger
            .send(&json!({ "reply": { "id": 5, "reply": { "save": { "game": 1, "text": "unasked" } } } }));
        stranger
    }

    fn send(&mut self, message: &Value) {
        self.socket.send(message.to_string().into()).unwrap();
    }

    fn tell(&mut self, news: Value) {
        self.send(&json!({ "news": news }));
    }

    /// Waits until it has been drawn. The seed tells it from the one before.
    fn show(&mut self, view: &MatchView, seed: u64) {
        let mut view = view.clone();
        view.seed = Some(seed);
        self.tell(json!({ "view": { "kept": 0, "is_jump": true, "view": view } }));
        let start = std::time::Instant::now();
        while self.guest.editor().table.online_view().is_none_or(|shown| shown.seed != Some(seed)) {
            assert!(start.elapsed().as_secs() < 120, "{:?}", self.guest.labels());
            self.guest.harness.step();
        }
    }
}

/// The first race of a championship, at the second seat's question and at its end.
fn medley(track: &str) -> (Design, Match, [MatchView; 2]) {
    let rules = Rules::load(Source::new("medley.rules", MEDLEY), &BuiltIns).unwrap();
    let track = std::sync::Arc::new(Track::parse(&Source::new("oval.toml", track)).unwrap());
    let (tracks, mut setup) = ([track.clone(), track], Setup::new(2, Driver::Random));
    setup.seats[1].driver = Driver::Human;
    let mut play = Match::new(&rules, tracks.clone(), &setup).unwrap();
    play.play_on().unwrap();
    let asked = play.view(Viewer::Seat(1));
    play.apply(asked.question.as_ref().unwrap().answer(0)).unwrap();
    play.play_on().unwrap();
    let over = play.view(Viewer::Seat(1));
    (Design::new(&rules, &tracks, &setup), play, [asked, over])
}

/// The pointer to one place of each kind, such as the square of some piece.
fn places(value: &Value, pointer: &str, kinds: &mut BTreeSet<String>) -> Vec<String> {
    let parts: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        _ => Vec::new(),
    };
    let is_worth_damaging =
        value.is_number() || value.is_null() || value.as_array().is_some_and(|items| !items.is_empty());
    let kind = pointer.replace(|letter: char| letter.is_ascii_digit(), "");
    let own = (is_worth_damaging && kinds.insert(kind)).then(|| pointer.to_owned());
    own.into_iter()
        .chain(parts.iter().flat_map(|(name, part)| places(part, &format!("{pointer}/{name}"), kinds)))
        .collect()
}

/// The view with as much damage as `bounds` lets through: each list emptied, and each number as extreme as it may be.
fn damaged(view: &MatchView, bounds: Bounds) -> Vec<MatchView> {
    let whole = json!(view);
    let numbers = [
        json!(u64::MAX),
        json!(i64::MIN),
        json!(i32::MAX),
        json!(i32::MIN),
        json!(1 << 28),
        json!(255),
        json!(2),
    ];
    let with = |pointer: &str, value: &Value| {
        let mut copy = whole.clone();
        *copy.pointer_mut(pointer)? = value.clone();
        serde_json::from_value(copy).ok().filter(|view| bounds.hold(view))
    };
    let worst = |pointer: String| {
        with(&pointer, &json!([])).or_else(|| numbers.iter().find_map(|number| with(&pointer, number)))
    };
    places(&whole, "", &mut BTreeSet::new()).into_iter().filter_map(worst).collect()
}

#[test]
fn every_view_that_is_let_through_can_be_drawn() {
    let (design, play, views) = medley(OVAL);
    let mut stranger = Stranger::serving(&design, &play);
    let views: Vec<MatchView> =
        views.iter().flat_map(|view| damaged(view, Bounds::of(play.game()))).collect();
    assert!(views.len() > 50, "{}", views.len());
    for (view, seed) in views.iter().filter(|view| view.race == 0).zip(0..) {
        stranger.show(view, seed);
    }
    stranger.guest.press("People");
    assert!(stranger.guest.shows("At this table") && !stranger.guest.shows("File name:"));
}

#[test]
fn a_view_of_a_square_that_is_not_there_closes_the_table_with_a_reason() {
    let (design, play, [mut view, _]) = medley(OVAL);
    let mut stranger = Stranger::serving(&design, &play);
    stranger.show(&view, 0);
    view.table.pieces[0].square = Some(chicane::SquareId(82));
    stranger.tell(json!({ "view": { "kept": 0, "is_jump": false, "view": view } }));
    stranger.guest.sees("does not fit this game");
}

#[test]
fn a_stranger_s_rules_find_no_file_of_the_visitor_s() {
    let (mut design, play, _) = medley(OVAL);
    let folder = tempfile::TempDir::new().unwrap();
    let private = folder.path().join("private.rules");
    std::fs::write(&private, MEDLEY).unwrap();
    design.rules[0].name = folder.path().join("variant.rules").display().to_string();
    design.rules[0].text = "language 2\ngame \"Variant\" extends \"private.rules\"\n".to_owned();
    let mut stranger = Stranger::serving(&design, &play);
    stranger.guest.sees("does not hold");
}

#[test]
fn no_honest_view_of_a_shipped_game_is_turned_away() {
    for name in chicane::files::built_in_names(chicane::FileKind::Rules) {
        let rules = Rules::open(name, &BuiltIns).unwrap();
        let mut setup = Setup::new(rules.usual_players(), Driver::Random);
        setup.seats[0].driver = Driver::Human;
        let mut play = Match::new(&rules, rules.default_track(&BuiltIns).unwrap(), &setup).unwrap();
        let bounds = Bounds::of(play.game());
        for turn in 0..30 {
            play.play_on().unwrap();
            let view = play.view(Viewer::Seat(0));
            assert!(bounds.hold(&view) && bounds.hold(&play.view(Viewer::Onlooker)), "{name}, turn {turn}");
            let Some(question) = view.question else { break };
            play.apply(question.answer(turn % question.decision.options.len())).unwrap();
        }
    }
}
