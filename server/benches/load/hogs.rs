//! Tables that take all the time that they can get, one game after another, until the server goes.

use std::net::{SocketAddr, TcpStream};
use std::thread::JoinHandle;

use chicane::{BuiltIns, Driver, Rules, Setup, Source};
use chicane_protocol::{ClientMessage, Design, Request, SOCKET_PATH, Token};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

/// Uses up the limit on work whenever it is answered.
const SPINNING: &str = "player { count = 0 }
    action round { for player in players {
      player chooses { \"Stop\" { end }  \"Spin\" { repeat { player.count = 1 - player.count } } }
    } }";
/// Rolls and tells of it until its record is full.
const ENDLESS: &str = "die d6 = 1 to 6\naction round { repeat { let pips = roll d6\n say \"{pips}\" } }";

/// Each gives a line that says how much it has done.
pub fn start(server: SocketAddr) -> Vec<JoinHandle<String>> {
    let hog = move |what: &'static str, game: fn(SocketAddr, usize) -> Option<()>| {
        std::thread::spawn(move || {
            let games = (0..).map_while(|number| game(server, number)).count();
            format!("a hog has finished {games} {what}")
        })
    };
    vec![hog("games of ten spins", spin), hog("endless games", roll), hog("races of searching bots", think)]
}

fn spin(server: SocketAddr, _number: usize) -> Option<()> {
    let mut host = Host::open(server, solitaire(SPINNING))?;
    host.send(Request::Sit { seat: None })?;
    host.send(Request::Start { bot: Driver::Random })?;
    (0..10).try_for_each(|_| {
        host.send(Request::Choose { question: 0, option: 1 })?;
        host.read_up_to("\"kind\":\"rules\"")
    })
}

fn roll(server: SocketAddr, _number: usize) -> Option<()> {
    let mut host = Host::open(server, solitaire(ENDLESS))?;
    host.send(Request::Start { bot: Driver::Random })?;
    host.read_up_to("\"fault\":{")
}

fn think(server: SocketAddr, number: usize) -> Option<()> {
    let rules = Rules::open("motogp", &BuiltIns).unwrap();
    let tracks = Vec::from_iter(rules.default_track(&BuiltIns).unwrap());
    let mut design = Design::new(&rules, &tracks, &Setup::new(4, Driver::Search));
    // Rules that differ have to be learnt anew.
    design.rules[0].text += &"\n".repeat(number);
    let mut host = Host::open(server, design)?;
    host.send(Request::Start { bot: Driver::Search })?;
    host.read_up_to("\"phase\":\"over\"")
}

fn solitaire(body: &str) -> Design {
    let source = Source::new("hog.rules", format!("language 2\ngame \"Hog\"\nplayers 1\n{body}"));
    Design::new(&Rules::from_files(vec![source]).unwrap(), &[], &Setup::new(1, Driver::Human))
}

/// Its methods give nothing once the connection has ended.
struct Host(WebSocket<TcpStream>);

impl Host {
    fn open(server: SocketAddr, design: Design) -> Option<Self> {
        let stream = TcpStream::connect(server).ok()?;
        let mut host = Self(tungstenite::client(format!("ws://{server}{SOCKET_PATH}"), stream).ok()?.0);
        host.send(Request::Open { key: Token::fresh(), name: "Hog".to_owned(), design })?;
        Some(host)
    }

    fn send(&mut self, request: Request) -> Option<()> {
        self.0.send(Message::text(ClientMessage::new(0, request).write())).ok()
    }

    fn read_up_to(&mut self, words: &str) -> Option<()> {
        while !self.0.read().ok()?.to_text().is_ok_and(|text| text.contains(words)) {}
        Some(())
    }
}
