//! The `chicane-server` command.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use chicane_server::{Limits, Server, Settings};
use clap::Parser;

/// Where `web/build` leaves the site.
const BUILT_SITE: &str = "target/web";
/// Where a release has it, beside the program.
const RELEASED_SITE: &str = "web";

#[derive(Parser)]
#[command(name = "chicane-server", version, about = "Online tables for any Chicane game", long_about = None)]
struct Arguments {
    /// The address and port to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7420")]
    listen: SocketAddr,
    /// The folder that holds the tables [default: chicane-server, in your folder for programs' data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The folder of the site to serve [default: web beside this program, or else target/web]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Let the pages of a site elsewhere connect, such as https://example.org; can be given several times
    #[arg(long, value_name = "URL")]
    allow_origin: Vec<String>,
    /// Take each client's address from the X-Forwarded-For that your proxy adds
    #[arg(long)]
    behind_proxy: bool,
    /// Copy the tables to a new file and stop; a server may be using them
    #[arg(long, value_name = "FILE")]
    backup: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<(), String> {
    let data = arguments.data.or_else(|| Some(dirs::data_local_dir()?.join("chicane-server")));
    let data = data.ok_or("say where to keep the tables, with `--data DIR`")?;
    if let Some(copy) = arguments.backup {
        return chicane_server::back_up(&data, &copy);
    }
    let mut settings = Settings::new(&data);
    settings.listen = arguments.listen;
    settings.site = site(arguments.site)?;
    settings.allowed_origins = arguments.allow_origin;
    settings.is_behind_proxy = arguments.behind_proxy;
    settings.limits = arguments.limits;

    tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
    allow_many_sockets();
    let signals = tokio::runtime::Builder::new_current_thread().enable_io().build();
    let signals = signals.map_err(|error| error.to_string())?;
    let asked_to_stop = signals.block_on(async { stop_signal() }).map_err(|error| error.to_string())?;
    let site = settings.site.as_ref().map_or("none".to_owned(), |site| site.display().to_string());
    let server = Server::start(settings)?;
    tracing::info!(data = %data.display(), %site, "listening on http://{}", server.address());
    signals.block_on(asked_to_stop);
    drop(server);
    tracing::info!("stopped");
    Ok(())
}

fn site(given: Option<PathBuf>) -> Result<Option<PathBuf>, String> {
    let is_site = |folder: &Path| folder.join("index.html").is_file();
    match given {
        Some(folder) if !is_site(&folder) => {
            Err(format!("{} has no index.html; `web/build` makes the site", folder.display()))
        }
        Some(folder) => Ok(Some(folder)),
        None => {
            let released = std::env::current_exe().map(|program| program.with_file_name(RELEASED_SITE));
            Ok(released.into_iter().chain([PathBuf::from(BUILT_SITE)]).find(|folder| is_site(folder)))
        }
    }
}

/// Many systems begin with 1,024 open files to a process, and leave it to the process to ask for more.
fn allow_many_sockets() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Nofile);
        setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit }).ok();
    }
}

/// Listens from now on, so that a signal during the start is not lost.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or(()) })
}
