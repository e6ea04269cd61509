//! Online tables for any Chicane game. The server alone holds each match, and sends every seat its own view.
//!
//! `web` takes connections, and a `socket` passes each one's requests to its table. `tables` gives every table that is in
//! use a thread, on which a `table` applies a request, has the `store` commit it, and only then tells anybody. Bots and odds
//! run on the thinkers of `threads`. `docs/server.md` is the manual.

mod digest;
mod gate;
mod limits;
mod memory;
mod outbox;
mod socket;
mod store;
mod table;
mod tables;
mod threads;
mod web;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::runtime::Runtime;
use tokio::sync::watch;

pub use limits::Limits;
pub use store::back_up;

use crate::gate::{Allowance, Allowances, Gate};
use crate::store::Store;
use crate::table::Services;
use crate::tables::Tables;
use crate::threads::Thinkers;

const HOUR: Duration = Duration::from_secs(3600);
/// How long a server that stops waits for its tables, and then for its farewells to be sent.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    pub listen: SocketAddr,
    /// The only folder that the server writes to.
    pub data: PathBuf,
    /// The folder of the site to serve.
    pub site: Option<PathBuf>,
    /// Sites elsewhere, such as `https://example.org`, whose pages may connect.
    pub allowed_origins: Vec<String>,
    /// Whether a client's address is the last in `X-Forwarded-For`.
    pub is_behind_proxy: bool,
    pub limits: Limits,
}

impl Settings {
    /// On any free port of loopback, with no site.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            data: data.into(),
            site: None,
            allowed_origins: Vec::new(),
            is_behind_proxy: false,
            limits: Limits::default(),
        }
    }
}

/// A running server. Dropping it stops it cleanly.
pub struct Server {
    address: SocketAddr,
    shared: Arc<Shared>,
    runtime: Option<Runtime>,
}

/// What all connections have in common.
struct Shared {
    settings: Settings,
    allowed_origins: Vec<axum::http::Uri>,
    tables: Arc<Tables>,
    sockets: Arc<Gate>,
    uploads: Allowances,
    is_stopping: watch::Sender<bool>,
}

impl Server {
    /// Starts on threads of its own. An error is a sentence for whoever runs it.
    pub fn start(settings: Settings) -> Result<Self, String> {
        let allowed_origins = web::origins(&settings.allowed_origins)?;
        let cannot_listen = |error| format!("cannot listen on {}: {error}", settings.listen);
        let cannot_start = |error| format!("cannot start a thread: {error}");
        let listener = TcpListener::bind(settings.listen).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let runtime = tokio::runtime::Builder::new_multi_thread().thread_name("network").enable_all().build();
        let runtime = runtime.map_err(cannot_start)?;
        let listener = listener.set_nonblocking(true).and_then(|()| {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)
        });
        let listener = listener.map_err(cannot_listen)?;
        let store = Store::open(&settings.data)
            .map_err(|why| format!("cannot keep tables in {}: {why}", settings.data.display()))?;

        let limits = &settings.limits;
        let bots = Thinkers::start().map_err(cannot_start)?;
        let lookups = Thinkers::start().map_err(cannot_start)?;
        let shared = Arc::new(Shared {
            tables: Tables::new(Services { limits: limits.clone(), store, bots, lookups }),
            sockets: Gate::new(limits.connections, limits.connections_per_address),
            uploads: Allowances::new(Allowance::new(limits.uploads_per_hour.into(), HOUR)),
            is_stopping: watch::Sender::new(false),
            allowed_origins,
            settings,
        });
        shared.tables.delete_the_idle();
        runtime.spawn(web::serve(listener, Arc::clone(&shared)));
        runtime.spawn(memory::give_back_as_tables_go(Arc::clone(&shared.tables)));
        runtime.spawn(tidy_every_hour(Arc::clone(&shared)));
        Ok(Self { address, shared, runtime: Some(runtime) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// How many tables are in memory.
    pub fn live_tables(&self) -> usize {
        self.shared.tables.live()
    }

    pub fn connections(&self) -> usize {
        self.shared.sockets.inside()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.tables.stop();
        wait_until(|| self.live_tables() == 0);
        self.shared.is_stopping.send_replace(true);
        wait_until(|| self.connections() == 0);
        self.shared.tables.services.store.close();
        self.runtime.take().into_iter().for_each(|runtime| runtime.shutdown_timeout(PATIENCE));
    }
}

fn wait_until(is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(2));
    }
}

async fn tidy_every_hour(shared: Arc<Shared>) {
    loop {
        tokio::time::sleep(HOUR).await;
        shared.uploads.forget_the_full();
        let tables = Arc::clone(&shared.tables);
        tokio::task::spawn_blocking(move || tables.delete_the_idle());
    }
}
