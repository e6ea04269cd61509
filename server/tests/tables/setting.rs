//! Servers, games and tables for the tests to use.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use chicane::random::Stream;
use chicane::{BuiltIns, Driver, Match, Rules, Setup, Source, Viewer, Waiting};
use chicane_protocol::{Design, File, Holder, Phase, Request};
use chicane_server::{Server, Settings};
use tempfile::TempDir;

use crate::client::{Client, PATIENCE};

/// A server in this process, on a port of loopback.
pub struct Running {
    pub server: Server,
    pub settings: Settings,
    pub folder: TempDir,
}

pub fn server() -> Running {
    server_with(|_| {})
}

pub fn server_with(change: impl FnOnce(&mut Settings)) -> Running {
    let folder = TempDir::new().unwrap();
    let mut settings = Settings::new(folder.path());
    settings.limits.messages_per_second = 1_000_000;
    change(&mut settings);
    Running { server: Server::start(settings.clone()).unwrap(), settings, folder }
}

impl Running {
    pub fn address(&self) -> SocketAddr {
        self.server.address()
    }

    pub fn restarted(self) -> Self {
        let Self { server, settings, folder } = self;
        drop(server);
        Self { server: Server::start(settings.clone()).unwrap(), settings, folder }
    }
}

pub fn open(server: SocketAddr, design: &Design) -> Client {
    let mut host = Client::connect(server);
    host.try_to_open(design).unwrap();
    host
}

/// The host and then the guests take the first free seats, and random bots the others.
pub fn begin<const PEOPLE: usize>(server: SocketAddr, design: &Design) -> [Client; PEOPLE] {
    let mut people = vec![open(server, design)];
    for number in 1..PEOPLE {
        people.push(people[0].guest(&format!("Guest {number}")));
    }
    people.iter_mut().for_each(|person| person.does(Request::Sit { seat: None }));
    people[0].does(Request::Start { bot: Driver::Random });
    people.try_into().ok().unwrap()
}

/// `body` follows the two opening lines of a file.
pub fn design(body: &str, seats: usize) -> Design {
    Design {
        rules: vec![File {
            name: "test.rules".to_owned(),
            text: format!("language 2\ngame \"Test\"\n{body}"),
        }],
        tracks: Vec::new(),
        settings: Default::default(),
        seats: Setup::new(seats, Driver::Human).seats,
    }
}

/// For two if it can be, and over one lap if it has laps.
pub fn shipped(name: &str) -> Design {
    let rules = Rules::open(name, &BuiltIns).unwrap();
    let mut setup = Setup::new(2.max(*rules.players().start()), Driver::Human);
    let laps = rules.settings().into_iter().find(|setting| setting.name == "laps");
    setup.settings.extend(laps.map(|laps| (laps.name, 1)));
    let tracks = Vec::from_iter(rules.default_track(&BuiltIns).unwrap());
    if Match::new(&rules, tracks.clone(), &setup).is_err() {
        setup.settings.clear();
    }
    Design::new(&rules, &tracks, &setup)
}

/// In turn, each bets on a die that they have yet to roll.
pub const GAMBLE: &str = "players 1 to 4
    die d6 = 1 to 6
    player { purse = 0 \"Purse\" }
    action round {
      for player in players {
        player chooses stake from 1 to 3 \"Stake\"
        player.purse += stake * roll d6
      }
      if round_number == 100 { end }
    }";

/// Each is asked twice in one `together`, with a die in between.
pub const BIDS: &str = "players 2 to 4
    option rounds = 2 from 1 to 1000 \"Rounds\"
    die d6 = 1 to 6
    player { purse = 0 \"Purse\" }
    action round {
      together for player in players {
        player chooses opening from 1 to 9 \"Opening\"
        player.purse += opening * roll d6
        player chooses closing from 1 to 9 \"Closing\"
        player.purse += closing
      }
      if round_number == rounds { end }
    }";

/// People choose at random until they have made `most` choices, and then leave their seats to bots. The first is the host.
pub fn play_to_the_end(people: &mut [Client], mut most: usize) {
    let mut stream = Stream::new(1);
    while people[0].wait_until(Client::is_at_rest).room().phase == Phase::Playing {
        assert_eq!(people[0].room().fault, None);
        match people[0].view().waiting.clone() {
            Waiting::People(seats) if most == 0 => {
                people[0].does(Request::HandSeat { seat: seats[0], to: Holder::Bot(Driver::Random) });
            }
            Waiting::People(seats) => {
                let seat = Some(seats[stream.below(seats.len())]);
                let person = people.iter_mut().find(|person| person.room().your_seat() == seat).unwrap();
                let question = person.question();
                let option = stream.below(question.decision.options.len());
                person.does(Request::Choose { question: question.id, option });
                most -= 1;
            }
            Waiting::NextRace => {
                let race = people[0].view().race + 1;
                people[0].does(Request::NextRace { race });
            }
            other => panic!("{other:?}"),
        }
    }
    for person in people {
        person.catch_up();
    }
}

pub fn replayed(save: &str) -> Match {
    let (play, damage) = Match::load(&Source::new("table.chicane", save)).unwrap();
    assert_eq!(damage, None);
    play
}

/// What a client has pieced together from its updates is what the library shows that viewer of the save.
#[track_caller]
pub fn assert_has_seen(client: &Client, play: &Match) {
    let viewer = client.room().your_seat().map_or(Viewer::Onlooker, Viewer::Seat);
    let expected = play.view(viewer);
    assert_eq!(client.view().viewer, viewer);
    assert_eq!(client.log(), expected.log.iter().map(|line| &line.text).collect::<Vec<_>>());
    assert_eq!(client.view().table, expected.table);
}

#[track_caller]
pub fn eventually(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(2));
    }
}
