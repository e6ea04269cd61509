//! A WebSocket that carries text, and wakes the window when something arrives.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};

use ewebsock::{Options, WsEvent, WsMessage, WsSender};

/// Dropping it closes it.
pub struct Socket {
    /// Absent if it could not even begin to open.
    sender: Option<WsSender>,
    events: Receiver<SocketEvent>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum SocketEvent {
    Opened,
    Text(String),
    /// It has been closed, has broken, or could not be opened. A browser does not say which.
    Closed,
}

impl Socket {
    /// Begins to open a `ws:` or `wss:` address.
    pub fn open(ctx: &egui::Context, address: &str) -> Self {
        let (window, (inbox, events)) = (ctx.clone(), mpsc::channel());
        let tell = move |event| {
            // The window is woken afterwards, or it could look too early and go back to sleep.
            let is_heard = inbox.send(event).is_ok();
            window.request_repaint();
            if is_heard { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let tell_of_failure = tell.clone();
        let on_event = move |event| match event {
            WsEvent::Opened => tell(SocketEvent::Opened),
            WsEvent::Message(WsMessage::Text(text)) => tell(SocketEvent::Text(text)),
            WsEvent::Message(_) => ControlFlow::Continue(()),
            WsEvent::Error(_) | WsEvent::Closed => tell(SocketEvent::Closed),
        };
        let sender = ewebsock::ws_connect(address.to_owned(), Options::default(), Box::new(on_event)).ok();
        if sender.is_none() {
            _ = tell_of_failure(SocketEvent::Closed);
        }
        Self { sender, events }
    }

    /// Only after [`SocketEvent::Opened`]. Nothing says whether it arrives.
    pub fn send(&mut self, text: String) {
        if let Some(sender) = &mut self.sender {
            sender.send(WsMessage::Text(text));
        }
    }

    pub fn next_event(&self) -> Option<SocketEvent> {
        self.events.try_recv().ok()
    }
}
