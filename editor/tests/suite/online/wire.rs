//! A line between the editors and a server, which a test can damage.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

pub struct Wire {
    pub address: SocketAddr,
    state: Arc<Mutex<State>>,
}

struct State {
    server: Option<SocketAddr>,
    loses_answers: bool,
    streams: Vec<TcpStream>,
    is_gone: bool,
}

impl Wire {
    pub fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let state = Arc::new(Mutex::new(State {
            server: Some(server),
            loses_answers: false,
            streams: Vec::new(),
            is_gone: false,
        }));
        let wire = Self { address: listener.local_addr().unwrap(), state: Arc::clone(&state) };
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let mut locked = state.lock().unwrap();
                if locked.is_gone {
                    return;
                }
                let Some(Ok(server)) = locked.server.map(TcpStream::connect) else { continue };
                let copy = |stream: &TcpStream| stream.try_clone().unwrap();
                locked.streams.extend([copy(&client), copy(&server)]);
                carry(copy(&client), copy(&server), || true);
                let state = Arc::clone(&state);
                carry(server, client, move || !state.lock().unwrap().loses_answers);
            }
        });
        wire
    }

    /// With no server, each new connection is closed at once.
    pub fn lead_to(&self, server: Option<SocketAddr>) {
        self.state.lock().unwrap().server = server;
    }

    /// Until it is cut, the server hears all and is not heard.
    pub fn lose_answers(&self) {
        self.state.lock().unwrap().loses_answers = true;
    }

    /// Breaks the connections that there are. New ones work.
    pub fn cut(&self) {
        let mut state = self.state.lock().unwrap();
        state.streams.drain(..).for_each(|stream| _ = stream.shutdown(Shutdown::Both));
        state.loses_answers = false;
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.state.lock().unwrap().is_gone = true;
        self.cut();
        // This wakes the listener, so that it sees that it is no longer wanted.
        TcpStream::connect(self.address).ok();
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, is_passed_on: impl Fn() -> bool + Send + 'static) {
    thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            if is_passed_on() && to.write_all(&bytes[..count]).is_err() {
                break;
            }
        }
        to.shutdown(Shutdown::Both).ok();
    });
}
