//! A client that keeps all that it is told, and the bytes that it came in.

use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use chicane::{HowToPlay, MatchView, Note, Question, Waiting};
use chicane_protocol::{
    Chat, ClientMessage, Design, News, Phase, Refusal, RefusalKind, Reply, Request, Room, SOCKET_PATH,
    ServerMessage, Token,
};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, HandshakeError, Message, WebSocket};

/// Only so that a test fails, and does not hang.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    requests: u32,
    pub key: Token,
    pub invitation: Option<Token>,
    pub game: Option<(Design, HowToPlay)>,
    room: Option<Room>,
    pub view: Option<MatchView>,
    pub notes: Vec<Note>,
    pub chat: Vec<Chat>,
    pub heard: Vec<String>,
}

impl Client {
    pub fn connect(server: SocketAddr) -> Self {
        Self::connect_with(server, &[]).unwrap()
    }

    /// An error is the status with which the server has answered.
    pub fn connect_with(server: SocketAddr, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = format!("ws://{server}{SOCKET_PATH}").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(server).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        let (socket, _) = tungstenite::client(request, stream).map_err(|error| match error {
            HandshakeError::Failure(tungstenite::Error::Http(response)) => response.status().as_u16(),
            other => panic!("{other}"),
        })?;
        Ok(Self {
            socket,
            requests: 0,
            key: Token::fresh(),
            invitation: None,
            game: None,
            room: None,
            view: None,
            notes: Vec::new(),
            chat: Vec::new(),
            heard: Vec::new(),
        })
    }

    pub fn try_to_open(&mut self, design: &Design) -> Result<Reply, Refusal> {
        self.ask(Request::Open { key: self.key, name: "Host".to_owned(), design: design.clone() })
    }

    pub fn try_to_join(&mut self, table: Token) -> Result<Reply, Refusal> {
        self.ask(Request::Join { table, key: self.key })
    }

    /// Another person, who has given no name yet.
    pub fn visitor(&self) -> Self {
        let mut visitor = Self::connect(self.socket.get_ref().peer_addr().unwrap());
        visitor.try_to_join(self.invitation.unwrap()).unwrap();
        visitor
    }

    pub fn guest(&self, name: &str) -> Self {
        let mut guest = self.visitor();
        guest.does(Request::Name { name: name.to_owned() });
        guest
    }

    /// The same person on a new connection, with nothing but their link.
    pub fn again(&self, server: SocketAddr) -> Self {
        let mut again = Self::connect(server);
        again.key = self.key;
        again.try_to_join(self.invitation.unwrap()).unwrap();
        again
    }

    /// Does not wait for the reply. Gives the request's id.
    pub fn send(&mut self, request: Request) -> u32 {
        self.requests += 1;
        self.send_text(ClientMessage::new(self.requests, request).write());
        self.requests
    }

    /// A connection that has been closed shows when it is next read.
    pub fn send_text(&mut self, text: impl Into<String>) {
        self.socket.send(Message::text(text.into())).ok();
    }

    /// Nothing once the connection has ended.
    pub fn hear(&mut self) -> Option<ServerMessage> {
        let text = loop {
            if let Message::Text(text) = self.socket.read().ok()? {
                break text.to_string();
            }
        };
        let message = ServerMessage::read(&text).unwrap();
        self.heard.push(text);
        match message.clone() {
            ServerMessage::News(News::Game { design, how_to_play, .. }) => {
                self.game = Some((*design, *how_to_play));
                self.view = None;
                self.notes.clear();
            }
            ServerMessage::News(News::Room(room)) => self.room = Some(*room),
            ServerMessage::News(News::View(update)) => self.view = Some(update.after(self.view.take())),
            ServerMessage::News(News::Notes(notes)) => self.notes = notes,
            ServerMessage::News(News::Chat(lines)) => self.chat.extend(lines),
            ServerMessage::Reply { reply: Reply::Joined { table }, .. } => self.invitation = Some(table),
            ServerMessage::Reply { .. } | ServerMessage::Refused { .. } => {}
        }
        Some(message)
    }

    /// The next reply or refusal, with its id.
    pub fn next_answer(&mut self) -> Option<(Option<u32>, Result<Reply, Refusal>)> {
        loop {
            match self.hear()? {
                ServerMessage::Reply { id, reply } => return Some((Some(id), Ok(reply))),
                ServerMessage::Refused { id, refusal } => return Some((id, Err(refusal))),
                ServerMessage::News(_) => {}
            }
        }
    }

    #[track_caller]
    pub fn ask(&mut self, request: Request) -> Result<Reply, Refusal> {
        let sent = self.send(request);
        let (id, outcome) = self.next_answer().expect("the server answers");
        assert!(id.is_none_or(|id| id == sent), "{outcome:?}");
        outcome
    }

    /// Also waits for the dice and the bots, since how many of their moves come before the reply depends on the machine.
    #[track_caller]
    pub fn does(&mut self, request: Request) {
        assert_eq!(self.ask(request), Ok(Reply::Done));
        while !self.is_at_rest() {
            self.hear().expect("the server goes on");
        }
    }

    pub fn is_at_rest(&self) -> bool {
        self.view.as_ref().is_none_or(|view| view.waiting != Waiting::Step)
            || self.room().fault.is_some()
            || self.room().phase == Phase::Ended
    }

    #[track_caller]
    pub fn is_refused(&mut self, request: Request) -> RefusalKind {
        self.ask(request).unwrap_err().kind
    }

    /// Hears all that the table has told so far. A ping would not do, since it never gets to the table.
    #[track_caller]
    pub fn catch_up(&mut self) -> &mut Self {
        assert_eq!(self.is_refused(Request::Join { table: self.key, key: self.key }), RefusalKind::NotNow);
        self
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        self.catch_up();
        while !is_so(self) {
            self.hear().expect("the server goes on");
        }
        self
    }

    pub fn room(&self) -> &Room {
        self.room.as_ref().unwrap()
    }

    pub fn view(&self) -> &MatchView {
        self.view.as_ref().unwrap()
    }

    pub fn log(&self) -> Vec<&str> {
        self.view().log.iter().map(|line| line.text.as_str()).collect()
    }

    /// Waits for one.
    #[track_caller]
    pub fn question(&mut self) -> Question {
        self.wait_until(|client| client.view().question.is_some()).view().question.clone().unwrap()
    }

    #[track_caller]
    pub fn choose(&mut self, option: usize) {
        let question = self.question().id;
        self.does(Request::Choose { question, option });
    }

    #[track_caller]
    pub fn save(&mut self, game: u32) -> String {
        match self.ask(Request::Save { game }) {
            Ok(Reply::Save { text, .. }) => text,
            other => panic!("{other:?}"),
        }
    }
}
