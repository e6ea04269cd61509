//! Tables of four people who choose at random, at each shipped game that seats four in turn.

use std::time::Duration;

use chicane::files::built_in_names;
use chicane::random::Stream;
use chicane::{BuiltIns, Driver, FileKind, Rules, Setup};
use chicane_protocol::{ClientMessage, Design, News, Reply, Request, ServerMessage, Token};
use futures_util::future::{join_all, select_all};
use futures_util::{SinkExt, StreamExt, stream};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::Message;

use crate::process::Process;
use crate::{Load, SEATS, SECOND, Socket};

pub struct Table {
    design: Design,
    game: u32,
    sockets: Vec<Socket>,
    /// For each seat, the id of its question and how many options that has.
    asked: [Option<(usize, usize)>; SEATS],
    /// When each seat first got a view after the latest move.
    shown_at: [Option<Instant>; SEATS],
    is_over: bool,
    bytes: usize,
    chance: Stream,
}

#[derive(Default)]
pub struct Measured {
    pub delays: Vec<Duration>,
    pub bytes: usize,
}

pub async fn open(server: &Process, load: Load) -> Vec<Table> {
    let games = built_in_names(FileKind::Rules).into_iter().map(|name| Rules::open(name, &BuiltIns).unwrap());
    let designs = games.filter(|rules| rules.players().contains(&SEATS)).map(|rules| {
        let tracks = Vec::from_iter(rules.default_track(&BuiltIns).unwrap());
        Design::new(&rules, &tracks, &Setup::new(SEATS, Driver::Human))
    });
    let designs: Vec<Design> = designs.collect();
    println!("{} tables of {} games, {} choices ahead", load.tables, designs.len(), load.ahead);
    let tables = (0..load.tables).zip(designs.iter().cycle()).map(|(number, design)| async move {
        let mut table = Table::open(server, design.clone(), number).await;
        for _ in 0..load.ahead {
            table.choose().await;
        }
        table
    });
    stream::iter(tables).buffered(4).collect().await
}

/// A move's delay runs from when it is due until it is confirmed, and every seat that can see it has its view.
pub async fn measure(tables: Vec<Table>, load: Load) -> (Vec<Table>, Measured) {
    let start = Instant::now() + SECOND;
    let tasks = (0..).zip(tables).map(|(number, mut table)| {
        tokio::spawn(async move {
            let mut delays = Vec::new();
            table.listen_until(start + SECOND * number / load.tables).await;
            table.bytes = 0;
            for tick in load.ticks(start, number) {
                table.choose().await;
                let confirmed_at = Instant::now();
                table.listen_until(tick + SECOND / 2).await;
                delays.push(table.shown_at.into_iter().flatten().fold(confirmed_at, Instant::max) - tick);
                table.restart_if_over().await;
                table.listen_until(tick + SECOND).await;
            }
            (table, delays)
        })
    });
    let mut measured = Measured::default();
    let tables = join_all(tasks).await.into_iter().map(Result::unwrap).map(|(table, delays)| {
        measured.delays.extend(delays);
        measured.bytes += table.bytes;
        table
    });
    (tables.collect(), measured)
}

impl Table {
    async fn open(server: &Process, design: Design, seed: u32) -> Self {
        let mut table = Self {
            design: design.clone(),
            game: 1,
            sockets: join_all((0..SEATS).map(|_| crate::connect(server))).await,
            asked: [None; SEATS],
            shown_at: [None; SEATS],
            is_over: false,
            bytes: 0,
            chance: Stream::new(seed.into()),
        };
        let opening = Request::Open { key: Token::fresh(), name: "Host".to_owned(), design };
        let Reply::Joined { table: invitation } = table.ask(0, opening).await else {
            panic!("no invitation")
        };
        for seat in 1..SEATS {
            table.ask(seat, Request::Join { table: invitation, key: Token::fresh() }).await;
            table.ask(seat, Request::Name { name: format!("Guest {seat}") }).await;
        }
        for seat in 0..SEATS {
            table.ask(seat, Request::Sit { seat: Some(seat) }).await;
        }
        table.ask(0, Request::Start { bot: Driver::Random }).await;
        table
    }

    async fn restart_if_over(&mut self) {
        if self.is_over {
            self.ask(0, Request::Restart { game: self.game, design: self.design.clone() }).await;
            self.ask(0, Request::Start { bot: Driver::Random }).await;
            self.game += 1;
        }
    }

    async fn choose(&mut self) {
        loop {
            self.restart_if_over().await;
            let asked = (0..SEATS).find_map(|seat| Some((seat, self.asked[seat].take()?)));
            if let Some((seat, (question, options))) = asked {
                let option = self.chance.below(options);
                self.shown_at = [None; SEATS];
                self.ask(seat, Request::Choose { question, option }).await;
                return;
            }
            timeout(60 * SECOND, self.hear()).await.expect("somebody is asked");
        }
    }

    async fn ask(&mut self, seat: usize, request: Request) -> Reply {
        self.sockets[seat].send(Message::text(ClientMessage::new(0, request).write())).await.unwrap();
        loop {
            if let Some(reply) = timeout(60 * SECOND, self.hear()).await.expect("the server answers") {
                return reply;
            }
        }
    }

    async fn listen_until(&mut self, end: Instant) {
        while timeout_at(end, self.hear()).await.is_ok() {}
    }

    /// Takes in the next message to any seat.
    async fn hear(&mut self) -> Option<Reply> {
        let (message, seat, _) = select_all(self.sockets.iter_mut().map(|socket| socket.next())).await;
        let Message::Text(text) = message.unwrap().unwrap() else { return None };
        self.bytes += text.len();
        match ServerMessage::read(&text).unwrap() {
            ServerMessage::Reply { reply, .. } => return Some(reply),
            ServerMessage::Refused { refusal, .. } => panic!("{refusal:?}"),
            ServerMessage::News(News::View(update)) => {
                let view = update.view;
                self.shown_at[seat].get_or_insert_with(Instant::now);
                if seat == 0 {
                    self.is_over = view.is_over();
                }
                self.asked[seat] = view.question.map(|asked| (asked.id, asked.decision.options.len()));
            }
            ServerMessage::News(_) => {}
        }
        None
    }
}
