//! The real program, and killing it.

use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

use chicane::random::Stream;
use chicane::{LineKind, Viewer};
use chicane_protocol::{Phase, RefusalKind, Reply, Request};
use tempfile::TempDir;

use crate::setting::{BIDS, begin, design, replayed};

pub struct Process {
    pub child: Child,
    pub address: SocketAddr,
    log: BufReader<ChildStderr>,
}

pub fn command(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chicane-server"));
    command.args(["--listen", "127.0.0.1:0", "--messages-per-second", "1000000", "--data"]).arg(data);
    command
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(child.stderr.take().unwrap());
        let mut line = String::new();
        log.read_line(&mut line).unwrap();
        let address = line.split_once("http://").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
        Self { child, address: address.expect(&line), log }
    }

    /// All but its first line, once it has ended.
    pub fn log(&mut self) -> String {
        let mut log = String::new();
        self.log.read_to_string(&mut log).unwrap();
        log
    }
}

/// As by `kill -9`.
impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Two people play `rounds` rounds of simultaneous choices. About one move in `one_in` is followed by a kill, after a seeded
/// delay, and is then sent again. In the end the save holds each move once.
pub fn play_through_kills(seed: u64, rounds: usize, one_in: usize) -> usize {
    let folder = TempDir::new().unwrap();
    let mut stream = Stream::new(seed);
    let mut server = Process::start(&mut command(folder.path()));
    let mut game = design(BIDS, 3);
    game.settings.insert("rounds".to_owned(), rounds as i32);
    let mut people = begin::<2>(server.address, &game);
    let mut chosen = [Vec::new(), Vec::new()];
    let mut kills = 0;
    for _ in 0..rounds {
        for seat in [[0, 1, 0, 1], [1, 1, 0, 0], [1, 0, 0, 1]][stream.below(3)] {
            let option = stream.below(9);
            let request = Request::Choose { question: people[seat].question().id, option };
            chosen[seat].push(option + 1);
            if stream.below(one_in) > 0 {
                people[seat].does(request);
                continue;
            }
            let mut was_confirmed = false;
            people[seat].send(request.clone());
            match stream.below(3) {
                0 => was_confirmed = people[seat].next_answer().unwrap().1 == Ok(Reply::Done),
                _ => std::thread::sleep(Duration::from_micros(stream.below(2000) as u64)),
            }
            drop(server);
            kills += 1;
            was_confirmed |= people[seat].next_answer().is_some_and(|(_, outcome)| outcome.is_ok());
            let seen_before = people[seat].view().clone();

            server = Process::start(&mut command(folder.path()));
            people = people.map(|person| person.again(server.address));
            assert!(people[seat].view().log.starts_with(&seen_before.log));
            match people[seat].ask(request) {
                Ok(_) => assert!(!was_confirmed, "a confirmed move was lost"),
                Err(refusal) => assert_eq!(refusal.kind, RefusalKind::Stale),
            }
        }
    }
    people[0].wait_until(|host| host.room().phase == Phase::Over);
    let log = replayed(&people[0].save(1)).game().log(Viewer::Referee);
    for (seat, chosen) in chosen.iter().enumerate() {
        let own = log.iter().filter(|line| line.kind == LineKind::Choice && line.seat == Some(seat));
        let digit = |text: &str| text.chars().rev().find_map(|letter| letter.to_digit(10)).unwrap() as usize;
        assert_eq!(own.map(|line| digit(&line.text)).collect::<Vec<_>>(), *chosen);
    }
    kills
}
