//! The baseline: the same libraries and as many sockets, with no game and no disk.

use std::time::Duration;

use axum::Router;
use axum::extract::WebSocketUpgrade;
use axum::extract::ws::WebSocket;
use axum::routing::get;
use axum::serve::ListenerExt;
use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpListener;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::Message;

use crate::process::Process;
use crate::{Load, SEATS, SECOND, Socket};

pub async fn serve() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    eprintln!("listening on http://{}", listener.local_addr().unwrap());
    let repeat = async |mut socket: WebSocket| {
        while let Some(Ok(message)) = socket.recv().await {
            socket.send(message).await.ok();
        }
    };
    let upgrade =
        move |upgrade: WebSocketUpgrade| async move { upgrade.read_buffer_size(16_384).on_upgrade(repeat) };
    let routes = Router::new().route(chicane_protocol::SOCKET_PATH, get(upgrade));
    axum::serve(listener.tap_io(|stream| stream.set_nodelay(true).unwrap()), routes).await.unwrap();
}

pub async fn connect(echo: &Process, load: Load) -> Vec<Vec<Socket>> {
    let mut tables = Vec::new();
    for _ in 0..load.tables {
        tables.push(join_all((0..SEATS).map(|_| crate::connect(echo))).await);
    }
    tables
}

/// For each move, every seat sends `bytes` and gets them back.
pub async fn measure(
    tables: Vec<Vec<Socket>>,
    load: Load,
    bytes: usize,
) -> (Vec<Vec<Socket>>, Vec<Duration>) {
    let start = Instant::now() + SECOND;
    let message = Message::text("x".repeat(bytes));
    let tasks = (0..).zip(tables).map(|(number, mut seats)| {
        let message = message.clone();
        tokio::spawn(async move {
            let mut delays = Vec::new();
            for tick in load.ticks(start, number) {
                sleep_until(tick).await;
                for seat in &mut seats {
                    seat.send(message.clone()).await.unwrap();
                }
                for seat in &mut seats {
                    seat.next().await.unwrap().unwrap();
                }
                delays.push(tick.elapsed());
            }
            (seats, delays)
        })
    });
    let (tables, delays): (Vec<_>, Vec<_>) = join_all(tasks).await.into_iter().map(Result::unwrap).unzip();
    (tables, delays.concat())
}
