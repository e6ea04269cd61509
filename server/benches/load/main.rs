//! Many live tables on loopback, beside a bare WebSocket echo that carries as many bytes. `docs/server.md` has the figures.

mod echo;
mod hogs;
mod process;
mod tables;

use std::time::Duration;

use clap::Parser;
use tokio::net::TcpStream;
use tokio::time::Instant;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use crate::process::Process;
use crate::tables::Table;

const SEATS: usize = 4;
const SECOND: Duration = Duration::from_secs(1);

type Socket = WebSocketStream<TcpStream>;

#[derive(Clone, Copy, Parser)]
struct Load {
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=1000))]
    tables: u32,
    /// How long each table moves once a second
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=300))]
    seconds: u32,
    /// Choices that each table makes beforehand, so that the games are under way
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u32).range(0..=1000))]
    ahead: u32,
    /// Be the echo server
    #[arg(long, hide = true)]
    echo: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

impl Load {
    /// When a table moves. The tables are spread evenly over each second.
    fn ticks(self, start: Instant, table: u32) -> impl Iterator<Item = Instant> {
        (0..self.seconds).map(move |second| start + SECOND * second + SECOND * table / self.tables)
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let load = Load::parse();
    if load.echo {
        return echo::serve().await;
    }
    process::allow_many_sockets();
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Process::server(data.path());
    println!("with no table: {}", server.memory());

    let tables = tables::open(&server, load).await;
    let (tables, bytes) = measure_tables("tables", tables, load, &server).await;
    println!("each seat is sent {bytes} bytes a move");
    drop(tables);
    tokio::time::sleep(4 * SECOND).await;
    println!("once all have left: {}", server.memory());
    drop(server);

    let server = Process::server(data.path());
    println!("started again, with the tables in its database: {}", server.memory());
    let tables = tables::open(&server, load).await;
    let hogs = hogs::start(server.address);
    let tables = measure_tables("tables, beside hogs", tables, load, &server).await;
    drop((server, tables));
    hogs.into_iter().for_each(|hog| println!("{}", hog.join().unwrap()));

    let echo = Process::echo();
    let tables = echo::connect(&echo, load).await;
    let time_before = echo.time_used();
    let (_tables, delays) = echo::measure(tables, load, bytes).await;
    let share = (echo.time_used() - time_before).as_secs_f64() / f64::from(load.seconds);
    report("echo", delays, share, &echo);
}

/// Also gives how many bytes a seat is sent for a move.
async fn measure_tables(what: &str, tables: Vec<Table>, load: Load, server: &Process) -> (Vec<Table>, usize) {
    let time_before = server.time_used();
    let (tables, measured) = tables::measure(tables, load).await;
    let share = (server.time_used() - time_before).as_secs_f64() / f64::from(load.seconds);
    let bytes = measured.bytes / measured.delays.len() / SEATS;
    report(what, measured.delays, share, server);
    (tables, bytes)
}

fn report(what: &str, mut delays: Vec<Duration>, share_of_a_core: f64, process: &Process) {
    delays.sort();
    let at = |share: f64| 1000.0 * delays[((delays.len() - 1) as f64 * share).ceil() as usize].as_secs_f64();
    println!(
        "{what}: {} moves; half within {:.1} ms, 99% within {:.1} ms, all within {:.1} ms; {:.0}% of a core; {}",
        delays.len(),
        at(0.5),
        at(0.99),
        at(1.0),
        100.0 * share_of_a_core,
        process.memory()
    );
}

async fn connect(process: &Process) -> Socket {
    let stream = TcpStream::connect(process.address).await.unwrap();
    stream.set_nodelay(true).unwrap();
    let address = format!("ws://{}{}", process.address, chicane_protocol::SOCKET_PATH);
    let config = WebSocketConfig::default().read_buffer_size(16_384);
    tokio_tungstenite::client_async_with_config(address, stream, Some(config)).await.unwrap().0
}
